//! Text that a browser would take for a tag, and hide: a directive that is only shown, or `<title>`
//! in a sentence.

use super::node::{Item, Node};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;
use crate::syntax::html;
use pulldown_cmark::Event;
use std::cell::LazyCell;

/// Elements that take in everything up to their closing tag.
const GREEDY: [&str; 7] =
    ["title", "script", "style", "textarea", "iframe", "noscript", "template"];

/// Turns false tags into text, and warns of an element that would hide the rest of the page.
pub fn defuse(nodes: &mut [Node], text: &str, kinds: &[&str], problems: &mut Vec<Diagnostic>) {
    let last_closings = LazyCell::new(|| {
        let lower = text.to_ascii_lowercase();
        GREEDY.map(|name| lower.rfind(&format!("</{name}")))
    });
    let is_never_closed = |html: &str, at: usize| {
        let name = name_after("<", html);
        let greedy = GREEDY.iter().position(|greedy| greedy.eq_ignore_ascii_case(name));
        greedy.is_some_and(|k| last_closings[k].is_none_or(|closing| closing < at))
    };

    for Node { item, span } in nodes {
        match item {
            Item::Markdown(Event::InlineHtml(tag)) => {
                let is_directive = is_second_bracket(text, span.start, kinds);
                if is_directive || is_never_closed(tag, span.start) {
                    *item = Item::Markdown(Event::Text(tag.clone()));
                }
            }
            Item::Markdown(Event::Html(html)) => {
                if is_never_closed(html.trim_start(), span.start) {
                    let message = "this element is never closed, and hides the rest of the page";
                    problems.push(Diagnostic::warning(message).at(span.clone()));
                }

                // Scripts keep their shifts.
                if html.contains("<<") && !html::tokens(html).any(|own| own.tag() == Some("script"))
                {
                    *html = with_directives_escaped(html, kinds).into();
                }
            }
            _ => {}
        }
    }
}

/// The name after the mark that text starts with, or nothing.
fn name_after<'a>(mark: &str, text: &'a str) -> &'a str {
    text.strip_prefix(mark).map_or("", |rest| split_while(rest, is_name_char).0)
}

fn opens_directive(text: &str, kinds: &[&str]) -> bool {
    let name = name_after("<<", text);
    kinds.iter().any(|kind| kind.eq_ignore_ascii_case(name))
}

/// Whether `at` is in the middle of the `<<` of a directive. Markdown reads a shown `<<ref a>>` as
/// `<`, the tag `<ref a>`, and `>`.
fn is_second_bracket(text: &str, at: usize, kinds: &[&str]) -> bool {
    let from_before = at.checked_sub(1).and_then(|before| text.get(before..));
    from_before.is_some_and(|rest| opens_directive(rest, kinds))
}

fn with_directives_escaped(html: &str, kinds: &[&str]) -> String {
    let mut escaped = String::with_capacity(html.len());
    for (at, c) in html.char_indices() {
        let is_opener =
            c == '<' && (opens_directive(&html[at..], kinds) || is_second_bracket(html, at, kinds));
        if is_opener {
            escaped.push_str("&lt;");
        } else {
            escaped.push(c);
        }
    }
    escaped
}
