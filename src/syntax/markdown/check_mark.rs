//! The braces after a formula that ask for it to be checked: `{check}`, `{#id check for …}`.

use super::ids::split_id;
use super::node::Node;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;
use pulldown_cmark::{Event, Tag, TagEnd};

const MOST_BYTES: usize = 2000;

/// Where the parts of a mark stand.
#[derive(Debug, Clone)]
pub struct CheckMark {
    pub id: Option<Span>,
    /// What follows the word `check`.
    pub head: Span,
    /// After its last brace.
    pub end: usize,
}

/// The mark after a formula that ends at an offset. It may be on the next line.
pub fn after(text: &str, formula_end: usize, is_display: bool) -> Option<Outcome<CheckMark>> {
    let text = &text[..text.floor_char_boundary(formula_end + MOST_BYTES)];
    let offset = |rest: &str| text.len() - rest.len();

    let mut rest = text[formula_end..].trim_start_matches([' ', '\t', '\u{a0}']);
    if let Some(next_line) = rest.strip_prefix('\n') {
        rest = next_line.trim_start_matches([' ', '\t', '>']);
    }
    let start = offset(rest);
    rest = rest.strip_prefix('{')?.trim_start_matches(' ');

    let mut id = None;
    if let Some((name, after)) = id_in(rest) {
        id = Some(offset(rest) + 1..offset(rest) + 1 + name.len());
        rest = match after.strip_prefix('}') {
            Some(outside) => outside.trim_start_matches(' ').strip_prefix('{')?,
            None => after.strip_prefix(',').unwrap_or(after),
        };
    }

    // Another tool's classes steer its theme.
    let mut rest = rest.trim_start_matches(' ');
    while let Some((class, after)) =
        rest.strip_prefix('.').map(|own| split_while(own, is_name_char))
        && class != "check"
    {
        rest = after.trim_start_matches(' ');
    }

    let (word, rest) = split_while(rest.strip_prefix('.').unwrap_or(rest), char::is_alphanumeric);
    if !word.eq_ignore_ascii_case("check") || rest.starts_with(is_name_char) {
        return None;
    }

    let rest = rest.strip_prefix([':', ',']).unwrap_or(rest);
    let Some(length) = closing_brace(rest) else {
        return Some(Err(Diagnostic::error("this mark is never closed")
            .at(start..offset(rest))
            .help("end it with `}` on the same line")));
    };
    let mut head = offset(rest)..offset(rest) + length;
    let mut end = head.end + 1;

    // The id may also come after the word, or in braces of its own.
    if let Some((name, after)) = id_in(rest.trim_start_matches(' ')).filter(|_| id.is_none()) {
        let id_start = offset(rest.trim_start_matches(' ')) + 1;
        (id, head.start) = (Some(id_start..id_start + name.len()), offset(after));
    }
    let later = text[end..].trim_start_matches(' ');
    if let Some((name, after)) = later.strip_prefix('{').and_then(id_in).filter(|_| id.is_none())
        && is_display
        && after.starts_with('}')
    {
        (id, end) = (Some(offset(later) + 2..offset(later) + 2 + name.len()), offset(after) + 1);
    }
    Some(Ok(CheckMark { id, head, end }))
}

/// A warning for each mark that is left in the prose. Released books may have such text.
pub fn strays(nodes: &[Node], text: &str) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut is_in_code = false;

    for node in nodes {
        match node.event() {
            Some(Event::Start(Tag::CodeBlock(_))) => is_in_code = true,
            Some(Event::End(TagEnd::CodeBlock)) => is_in_code = false,
            Some(Event::Text(words)) if !is_in_code && words.contains('{') => {
                let braces = text.get(node.span.clone()).unwrap_or("").match_indices('{');
                for start in braces.map(|(at, _)| node.span.start + at) {
                    if let Some(Ok(mark)) =
                        after(text, start, true).filter(|_| !text[..start].ends_with('\\'))
                    {
                        let warning =
                            Diagnostic::warning("this mark follows no formula, so it is text")
                                .at(start..mark.end)
                                .help("put it straight after the formula's closing `$`");
                        warnings.push(warning.advisory());
                    }
                }
            }
            _ => {}
        }
    }
    warnings
}

/// The id in text that starts with `#`, and what comes after it and any spaces.
fn id_in(text: &str) -> Option<(&str, &str)> {
    let (id, after) = split_id(text)?;
    Some((id, after.trim_start_matches(' ')))
}

/// Where the first brace on a line is that closes none of those before it.
fn closing_brace(text: &str) -> Option<usize> {
    let mut open = 0_usize;
    for (at, c) in text.char_indices().take_while(|(_, c)| *c != '\n') {
        match c {
            '{' => open += 1,
            '}' if open == 0 => return Some(at),
            '}' => open -= 1,
            _ => {}
        }
    }
    None
}
