//! Keeps Markdown shallow enough that its tree can be walked by recursion.

use crate::base::diagnostic::Diagnostic;
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::{Event, Tag};

/// The deepest that quotes, lists, emphasis and blocks may nest. Browsers stop near twice this.
pub const MAX_DEPTH: usize = 250;

/// Takes out the quotes, lists and emphasis that nest too deep, and keeps their text.
pub fn limit(nodes: &mut Vec<Node>, problems: &mut Vec<Diagnostic>) {
    // For each tag that is open, whether it stays.
    let mut open: Vec<bool> = Vec::new();
    let mut first_dropped = None;

    nodes.retain(|node| match &node.item {
        Item::Markdown(Event::Start(tag)) => {
            let stays = match tag {
                Tag::Item => open.last() == Some(&true),
                _ => open.len() < MAX_DEPTH || !can_hold_itself(tag),
            };
            if !stays {
                first_dropped.get_or_insert(node.span.start);
            }
            open.push(stays);
            stays
        }
        Item::Markdown(Event::End(_)) => open.pop().unwrap_or(true),
        _ => true,
    });

    if let Some(at) = first_dropped {
        let message = format!("this is nested deeper than the limit of {MAX_DEPTH}");
        let warning = Diagnostic::warning(message).at(at..at + 1);
        problems.push(warning.note("its text is shown, without the deeper levels"));
    }
}

fn can_hold_itself(tag: &Tag) -> bool {
    matches!(
        tag,
        Tag::BlockQuote(_)
            | Tag::List(_)
            | Tag::Emphasis
            | Tag::Strong
            | Tag::Strikethrough
            | Tag::Link { .. }
            | Tag::Image { .. }
    )
}
