//! Reads a heading: its extent, its id, and the words that its anchor is made from.

use super::landmarks::Title;
use crate::base::source::Span;
use crate::book::chapter::Chapter;
use crate::book::product::Product;
use crate::book::{files, first_words};
use crate::syntax::markdown::{Item, Node, attribute_id};
use pulldown_cmark::{Event, TagEnd};
use std::ops::Range;

/// A heading as it is written.
pub struct WrittenHeading<'a> {
    /// The nodes inside it, up to the one in which its id starts.
    pub content: Range<usize>,
    pub words: String,
    /// The id, and where the `{#id}` stands with the spaces before it.
    pub id: Option<(&'a str, Span)>,
}

/// Reads the heading that the node `at` opens.
pub fn read<'a>(
    chapter: &'a Chapter,
    at: usize,
    products: &[Option<Product>],
) -> WrittenHeading<'a> {
    let is_end = |node: &Node| matches!(node.item, Item::Markdown(Event::End(TagEnd::Heading(_))));
    let following = &chapter.nodes[at + 1..];
    let mut inside = &following[..following.iter().position(is_end).unwrap_or(0)];

    let words: String =
        inside.iter().map(|node| first_words::of_node(node, chapter, products)).collect();
    let mut words = words.trim();

    let id = final_id(&chapter.source.text, chapter.nodes[at].span.start, inside);
    if let Some((id, span)) = &id {
        let brace = span.end - id.len() - "{#}".len();
        let holds_brace = |node: &Node| is_text(node) && node.span.start <= brace;
        inside = &inside[..inside.iter().rposition(holds_brace).map_or(0, |last| last + 1)];
        words = words.rsplit_once("{#").map_or(words, |(before, _)| before.trim_end());
    }

    WrittenHeading { content: at + 1..at + 1 + inside.len(), words: words.into(), id }
}

fn is_text(node: &Node) -> bool {
    matches!(node.item, Item::Markdown(Event::Text(_)))
}

/// The `{#id}` that ends a heading which starts at the offset `start`.
fn final_id<'a>(text: &'a str, start: usize, inside: &[Node]) -> Option<(&'a str, Span)> {
    let end = inside.last().filter(|last| is_text(last))?.span.end;
    let written = &text[start..end];

    let (before, attribute) = written.split_at(written.rfind("{#")?);
    let id = attribute_id(attribute).filter(|id| id.len() + "{#}".len() == attribute.len())?;
    Some((id, start + before.trim_end().len()..end))
}

/// The title in a chapter's front matter, or else its first heading, or else the name of its file.
pub fn chapter_title(chapter: &Chapter, first_heading: Option<&Title>) -> Title {
    if !chapter.front.title.0.is_empty() {
        return Title::new(&chapter.front.title.0);
    }
    if let Some(title) = first_heading.filter(|title| !title.words.is_empty()) {
        return title.clone();
    }

    let name = chapter.path.rsplit('/').next().unwrap_or("");
    Title::new(files::markdown_stem(name).unwrap_or(""))
}
