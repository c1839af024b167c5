//! Reads Markdown's flat list of events as the tree that it stands for.

use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::Event;

/// A place in a list of nodes.
pub struct NodeCursor<'a> {
    pub nodes: &'a [Node],
    pub at: usize,
}

impl<'a> NodeCursor<'a> {
    /// The next node, whatever it is.
    pub fn peek(&self) -> Option<&'a Node> {
        self.nodes.get(self.at)
    }

    /// The next node, unless it closes the tag that the cursor is in.
    pub fn peek_inside(&self) -> Option<&'a Node> {
        self.peek().filter(|node| !matches!(node.item, Item::Markdown(Event::End(_))))
    }

    /// Passes the next node.
    pub fn advance(&mut self) {
        self.at += 1;
    }

    /// Passes the next node and returns it, unless it closes the tag that the cursor is in.
    pub fn next_inside(&mut self) -> Option<&'a Node> {
        let node = self.peek_inside()?;
        self.advance();
        Some(node)
    }

    /// Passes what is left inside the tag that the cursor is in.
    pub fn skip_to_end(&mut self) {
        let mut depth = 0usize;
        while let Some(node) = self.peek() {
            match node.item {
                Item::Markdown(Event::Start(_)) => depth += 1,
                Item::Markdown(Event::End(_)) if depth == 0 => return,
                Item::Markdown(Event::End(_)) => depth -= 1,
                _ => {}
            }
            self.advance();
        }
    }

    /// Passes what is left of the tag that the cursor is in, and its end.
    pub fn leave(&mut self) {
        self.skip_to_end();
        self.advance();
    }
}
