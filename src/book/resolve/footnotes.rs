//! Numbers footnotes in the order of their marks, and gathers them.

use super::cursor::NodeCursor;
use super::resolver::{ChapterResolver, FootnoteOrder};
use crate::base::diagnostic::Diagnostic;
use crate::document::{Block, BlockBody, Destination, Footnote, Hyperlink, Inline, LinkRole};
use crate::syntax::markdown::Item;
use pulldown_cmark::{Event, Tag};
use std::collections::HashMap;

impl FootnoteOrder {
    /// Gives a label the next number. Returns false if it has one already.
    fn add(&mut self, label: &str) -> bool {
        let is_new = !self.numbers.contains_key(label);
        if is_new {
            self.labels.push(label.into());
            self.numbers.insert(label.into(), self.labels.len());
        }
        is_new
    }
}

/// The footnotes that a chapter defines.
#[derive(Default)]
struct FootnoteDefinitions {
    /// In the order of the source, and in lower case.
    labels: Vec<String>,
    /// The node that opens each.
    nodes: HashMap<String, usize>,
}

impl<'a> ChapterResolver<'a> {
    /// The mark of a footnote. A copy has none, since the note is not beside it.
    pub fn footnote_mark(&mut self, label: &str) -> Option<Inline<'a>> {
        if self.is_copy {
            return None;
        }

        let label = label.to_lowercase();
        let is_first = self.footnotes.add(&label);
        let number = self.footnotes.numbers[&label];

        let note = Destination::page(&self.chapter.page, note_anchor(number));
        Some(Inline::FootnoteMark {
            anchor: is_first.then(|| mark_anchor(number)),
            link: Box::new(Hyperlink::new(LinkRole::Footnote, note, number.to_string())),
        })
    }

    /// The footnotes, if there are any. Those without a mark come last, so that nothing is lost.
    pub fn gathered_footnotes(&mut self) -> Option<Block<'a>> {
        let definitions = self.footnote_definitions();
        let mut in_source_order = definitions.labels.iter();
        let mut notes = Vec::new();

        // A note may hold the mark of another, so the order grows as it is followed.
        for number in 1.. {
            let has_mark = number <= self.footnotes.labels.len();
            if !has_mark && !in_source_order.any(|label| self.footnotes.add(label)) {
                break;
            }
            if let Some(&node) = definitions.nodes.get(&self.footnotes.labels[number - 1]) {
                notes.push(self.footnote(node, number, has_mark));
            }
        }

        (!notes.is_empty()).then(|| self.identities.block(BlockBody::Footnotes(notes)))
    }

    fn footnote_definitions(&mut self) -> FootnoteDefinitions {
        let mut definitions = FootnoteDefinitions::default();

        for (at, node) in self.chapter.nodes.iter().enumerate() {
            if let Item::Markdown(Event::Start(Tag::FootnoteDefinition(label))) = &node.item {
                let label = label.to_lowercase();
                if *definitions.nodes.entry(label.clone()).or_insert(at) != at {
                    let error = Diagnostic::error(format!("footnote `{label}` is defined twice"));
                    self.complain(error, &node.span);
                }
                definitions.labels.push(label);
            }
        }
        definitions
    }

    fn footnote(&mut self, node: usize, number: usize, has_mark: bool) -> Footnote<'a> {
        let mark = Destination::page(&self.chapter.page, mark_anchor(number));
        Footnote {
            anchor: note_anchor(number),
            content: self.blocks(&mut NodeCursor { nodes: &self.chapter.nodes, at: node + 1 }),
            back: has_mark.then(|| Hyperlink::new(LinkRole::Back, mark, "↑")),
        }
    }
}

fn note_anchor(number: usize) -> String {
    format!("_note{number}")
}

fn mark_anchor(number: usize) -> String {
    format!("_mark{number}")
}
