//! Lifts the directives that stand alone on their lines out of their paragraphs.

use crate::syntax::markdown::node::{Item, Node};
use pulldown_cmark::{Event, Tag, TagEnd};

/// Turns the directives on lines that hold nothing else into blocks, and splits their paragraphs
/// around them. `can_stand_alone` is asked about each by its index.
pub fn lift(mut nodes: Vec<Node>, can_stand_alone: impl Fn(usize) -> bool) -> Vec<Node> {
    let fits = |node: &&Node| {
        is_blank(node) || matches!(node.item, Item::Inline(index) if can_stand_alone(index))
    };

    let mut any_lifted = false;
    // How many open elements can hold only text.
    let mut inline_depth = 0;
    let mut at = 0;
    while at < nodes.len() {
        let end = at + nodes[at..].iter().take_while(fits).count();
        let is_whole_line = at > 0
            && starts_line_after(&nodes[at - 1])
            && nodes.get(end).is_some_and(ends_line_before);

        if is_whole_line && inline_depth == 0 {
            for node in &mut nodes[at..end] {
                if let Item::Inline(index) = node.item {
                    node.item = Item::Block(index);
                    any_lifted = true;
                }
            }
        }

        match nodes.get(end).and_then(Node::event) {
            Some(Event::Start(tag)) if holds_only_text(tag.to_end()) => inline_depth += 1,
            Some(Event::End(tag)) if holds_only_text(*tag) => inline_depth -= 1,
            _ => {}
        }
        at = end + 1;
    }

    if any_lifted { split_paragraphs(nodes) } else { nodes }
}

fn is_blank(node: &Node) -> bool {
    let Some(Event::Text(text) | Event::Html(text)) = node.event() else { return false };
    text.trim_matches([' ', '\t', '\u{a0}']).is_empty()
}

fn is_heading(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Heading(_))
}

fn holds_only_text(tag: TagEnd) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
    is_heading(tag) || matches!(tag, Emphasis | Strong | Strikethrough | Link | Image)
}

fn holds_blocks(tag: TagEnd) -> bool {
    !holds_only_text(tag) && tag != TagEnd::TableCell
}

/// Whether a line that could be a block starts after this node.
fn starts_line_after(node: &Node) -> bool {
    match node.event() {
        Some(Event::SoftBreak | Event::HardBreak | Event::Rule) => true,
        Some(Event::Start(tag)) => holds_blocks(tag.to_end()),
        Some(Event::End(tag)) => holds_blocks(*tag) || is_heading(*tag),
        Some(Event::Html(html)) => html.ends_with('\n'),
        _ => false,
    }
}

/// Whether a line that could be a block ends before this node.
fn ends_line_before(node: &Node) -> bool {
    match node.event() {
        Some(Event::SoftBreak | Event::HardBreak | Event::Rule) => true,
        Some(Event::Start(tag)) => holds_blocks(tag.to_end()) || is_heading(tag.to_end()),
        Some(Event::End(tag)) => holds_blocks(*tag),
        Some(Event::Html(html)) => html.trim_start_matches(' ').starts_with('\n'),
        _ => false,
    }
}

/// Closes a paragraph before each block in it, and opens another once there is more text.
fn split_paragraphs(nodes: Vec<Node>) -> Vec<Node> {
    let mut split: Vec<Node> = Vec::with_capacity(nodes.len());
    // Whether the source is in a paragraph, and whether `split` is.
    let mut in_paragraph = false;
    let mut is_open = false;

    for node in nodes {
        let here = node.span.start..node.span.start;
        let is_block = matches!(node.item, Item::Block(_));
        let ends_paragraph = node.event() == Some(&Event::End(TagEnd::Paragraph));
        if is_open && (is_block || ends_paragraph) {
            split.push(Node::markdown(Event::End(TagEnd::Paragraph), here.clone()));
            is_open = false;
        }

        let is_gap =
            is_blank(&node) || matches!(node.event(), Some(Event::SoftBreak | Event::HardBreak));
        let follows_block = matches!(split.last(), Some(Node { item: Item::Block(_), .. }));
        let is_idle_gap = is_gap && !is_open && (in_paragraph || follows_block);

        if node.event() == Some(&Event::Start(Tag::Paragraph)) {
            in_paragraph = true;
        } else if ends_paragraph {
            in_paragraph = false;
        } else if !is_idle_gap {
            if in_paragraph && !is_open && !is_block {
                split.push(Node::markdown(Event::Start(Tag::Paragraph), here));
                is_open = true;
            }
            split.push(node);
        }
    }
    split
}
