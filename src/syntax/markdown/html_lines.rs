//! Markdown hands over a block of HTML line by line. This joins the lines that a tag, a comment or
//! a script runs across, so that each piece can be read alone.

use super::node::{Item, Node};
use crate::base::source::Span;
use crate::syntax::html::{self, HtmlTokenKind};
use pulldown_cmark::Event;

/// The same nodes, with no token cut in two.
pub fn joined(nodes: Vec<Node>) -> Vec<Node> {
    if !nodes.iter().any(|node| html_of(node).is_some()) {
        return nodes;
    }

    let mut whole = Vec::with_capacity(nodes.len());
    for run in nodes.chunk_by(|left, right| html_of(left).and(html_of(right)).is_some()) {
        match run {
            [alone] => whole.push(alone.clone()),
            lines => join(lines, &mut whole),
        }
    }
    whole
}

fn html_of(node: &Node) -> Option<&str> {
    if let Event::Html(html) = node.event()? { Some(html) } else { None }
}

fn join(lines: &[Node], whole: &mut Vec<Node>) {
    let html: String = lines.iter().filter_map(html_of).collect();
    let unbroken = unbroken_parts(&html);

    let mut piece = 0..0;
    let mut first = 0;
    for (number, line) in lines.iter().enumerate() {
        piece.end += html_of(line).map_or(0, str::len);
        let next = unbroken.get(unbroken.partition_point(|part| part.end <= piece.end));
        if next.is_some_and(|part| part.start < piece.end) {
            continue;
        }

        let item = Item::Markdown(Event::Html(html[piece.clone()].to_string().into()));
        whole.push(Node { item, span: lines[first].span.start..line.span.end });
        piece.start = piece.end;
        first = number + 1;
    }
}

/// In order. Code is one part with the tags around it.
fn unbroken_parts(html: &str) -> Vec<Span> {
    let mut parts: Vec<Span> = Vec::new();
    let mut follows_code = false;

    for token in html::tokens(html) {
        let is_code = matches!(token.kind, HtmlTokenKind::Code);
        match parts.last_mut() {
            _ if matches!(token.kind, HtmlTokenKind::Text(_)) => {}
            Some(last) if is_code || follows_code => last.end = token.span.end,
            _ => parts.push(token.span),
        }
        follows_code = is_code;
    }
    parts
}
