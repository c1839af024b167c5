//! Text that a browser would take for a tag, and hide: a directive that is only shown, or `<title>` in a sentence.

use super::{Item, Node};
use crate::base::diagnostic::Diagnostic;
use crate::syntax::directive::is_name_char;
use pulldown_cmark::Event;

/// Elements that take in everything up to their closing tag.
const GREEDY: [&str; 7] =
    ["title", "script", "style", "textarea", "iframe", "noscript", "template"];

fn opens_directive(text: &str, kinds: &[&str]) -> bool {
    let name = text.strip_prefix("<<").and_then(|rest| rest.split(|c| !is_name_char(c)).next());
    name.is_some_and(|name| kinds.iter().any(|kind| kind.eq_ignore_ascii_case(name)))
}

fn with_directives_escaped(html: &str, kinds: &[&str]) -> String {
    let escaped = |(at, c): (usize, char)| {
        let starts = [Some(at), at.checked_sub(1)].into_iter().flatten();
        let opens = c == '<'
            && starts
                .filter_map(|start| html.get(start..))
                .any(|rest| opens_directive(rest, kinds));
        if opens { "&lt;" } else { &html[at..at + c.len_utf8()] }
    };
    html.char_indices().map(escaped).collect()
}

/// Follows raw HTML, a piece at a time, in and out of elements whose content is code.
#[derive(Default)]
pub struct CodeTracker {
    is_open: bool,
}

impl CodeTracker {
    /// Whether any of this next piece is inside one of the elements.
    pub fn touches(&mut self, html: &str, elements: &[&str]) -> bool {
        let lower = html.to_ascii_lowercase();
        let last = |mark: &str| {
            elements.iter().filter_map(|name| lower.rfind(&format!("{mark}{name}"))).max()
        };
        let opened = last("<").max(self.is_open.then_some(0));
        self.is_open = opened > last("</");
        opened.is_some()
    }
}

pub fn defuse(nodes: &mut [Node], text: &str, kinds: &[&str], problems: &mut Vec<Diagnostic>) {
    let last_closings = std::cell::LazyCell::new(|| {
        let lower = text.to_ascii_lowercase();
        GREEDY.map(|name| lower.rfind(&format!("</{name}")))
    });
    let is_never_closed = |html: &str, at: usize| {
        let name = html
            .strip_prefix('<')
            .and_then(|rest| rest.split(|c| !is_name_char(c)).next())
            .unwrap_or("");
        let known = GREEDY.iter().position(|greedy| greedy.eq_ignore_ascii_case(name));
        known.is_some_and(|k| last_closings[k] < Some(at))
    };
    let mut scripts = CodeTracker::default();
    for Node { item, span } in nodes {
        match item {
            Item::Markdown(Event::InlineHtml(tag)) => {
                // Markdown reads a shown `<<ref a>>` as `<`, the tag `<ref a>`, and `>`.
                let from_before =
                    span.start.checked_sub(1).and_then(|at| text.get(at..)).unwrap_or("");
                if opens_directive(from_before, kinds) || is_never_closed(tag, span.start) {
                    *item = Item::Markdown(Event::Text(tag.clone()));
                }
            }
            Item::Markdown(Event::Html(html)) => {
                if is_never_closed(html.trim_start(), span.start) {
                    problems.push(
                        Diagnostic::warning(
                            "this element is never closed, and hides the rest of the page",
                        )
                        .at(span.clone()),
                    );
                }
                // Scripts keep their shifts.
                if !scripts.touches(html, &["script"]) && html.contains("<<") {
                    *html = with_directives_escaped(html, kinds).into();
                }
            }
            _ => {}
        }
    }
}
