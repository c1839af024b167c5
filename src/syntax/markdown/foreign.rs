//! Markup of mdBook, Quarto and GitHub that means nothing here, and would be published as it is
//! typed.

use super::islands::opens_line;
use super::node::Node;
use crate::base::diagnostic::Diagnostic;
use pulldown_cmark::{Event, Tag, TagEnd};

const BLOCK_OPENERS: [&str; 7] =
    ["::: {", ":::{", "[!NOTE]", "[!TIP]", "[!IMPORTANT]", "[!WARNING]", "[!CAUTION]"];

const INCLUDE_HELP: &str = "put the text in the chapter; a figure reads its data with `file=`";
const BLOCK_HELP: &str = "write `<<note>>` or `<<theorem>>`, and close it with `<<end>>`";
const ATTRIBUTES_HELP: &str =
    "only headings and formulas take braces, and only as `{#id}`; see `<<image>>` and `<<table>>`";
const MATHS_HELP: &str = "write mathematics between `$` signs, or with single backslashes";

/// A warning for each piece of another program's markup outside code.
pub fn warnings(nodes: &[Node], text: &str) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut in_code = false;
    for node in nodes {
        match node.event() {
            Some(Event::Start(Tag::CodeBlock(_))) => in_code = true,
            Some(Event::End(TagEnd::CodeBlock)) => in_code = false,
            Some(Event::Text(_)) if !in_code => {
                let could_open = |&at: &usize| {
                    matches!(text.as_bytes().get(at), Some(b'{' | b':' | b'[' | b'\\'))
                };
                let marks = node.span.clone().filter(could_open);
                warnings.extend(marks.filter_map(|at| warning_at(text, at)));
            }
            _ => {}
        }
    }
    warnings
}

fn warning_at(text: &str, at: usize) -> Option<Diagnostic> {
    // The parser leaves an escaping backslash out of the span.
    let at = if text[..at].ends_with('\\') { at - 1 } else { at };
    let help = way_out(&text[..at], &text[at..])?;

    let message = "this is another program's markup, and is published as it is typed";
    Some(Diagnostic::warning(message).at(at..at + 2).help(help))
}

/// What to write in place of the markup that `rest` starts with, if it starts with any.
fn way_out(before: &str, rest: &str) -> Option<&'static str> {
    let starts = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));

    if starts(&["{{#", "{{<"]) {
        Some(INCLUDE_HELP)
    } else if starts(&BLOCK_OPENERS) && opens_line(before) {
        Some(BLOCK_HELP)
    } else if starts(&["{.unnumbered", "{-}"])
        || (starts(&["{#", "{width="]) && are_attributes(before, rest))
    {
        Some(ATTRIBUTES_HELP)
    } else if starts(&["\\\\( ", "\\\\[ "]) {
        Some(MATHS_HELP)
    } else {
        None
    }
}

/// Whether the braces that `rest` starts with follow an image, hold a class, or name a table.
fn are_attributes(before: &str, rest: &str) -> bool {
    let near = &rest[..rest.floor_char_boundary(200)];
    let Some((inside, _)) = near.split_once('}') else { return false };
    before.ends_with(')') || inside.contains(" .") || rest.starts_with("{#tbl-")
}
