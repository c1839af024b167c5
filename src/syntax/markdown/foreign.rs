//! Markup of mdBook, Quarto and GitHub that means nothing here, and would be published as it is typed.

use super::{Item, Node};
use crate::base::diagnostic::Diagnostic;
use pulldown_cmark::{Event, Tag, TagEnd};

const INCLUDE: &str = "put the text in the chapter; a figure reads its data with `file=`";
const BLOCK: &str = "write `<<note>>` or `<<theorem>>`, and close it with `<<end>>`";
const ATTRIBUTES: &str =
    "only headings and formulas take braces, and only as `{#id}`; see `<<image>>` and `<<table>>`";

/// The markup that starts here, and what to write in its place.
fn markup_at(before: &str, rest: &str) -> Option<&'static str> {
    let starts = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
    let opens_line =
        || before.trim_end_matches([' ', '>']).chars().next_back().is_none_or(|c| c == '\n');
    let has_attributes = || {
        let inside =
            rest.get(..rest.floor_char_boundary(200)).and_then(|near| near.split_once('}'));
        inside.is_some_and(|(inside, _)| {
            before.ends_with(')') || inside.contains(" .") || starts(&["{#tbl-"])
        })
    };
    match () {
        () if starts(&["{{#", "{{<"]) => Some(INCLUDE),
        () if starts(&[
            "::: {",
            ":::{",
            "[!NOTE]",
            "[!TIP]",
            "[!IMPORTANT]",
            "[!WARNING]",
            "[!CAUTION]",
        ]) && opens_line() =>
        {
            Some(BLOCK)
        }
        () if starts(&["{.unnumbered", "{-}"])
            || starts(&["{#", "{width="]) && has_attributes() =>
        {
            Some(ATTRIBUTES)
        }
        () if starts(&["\\\\( ", "\\\\[ "]) => {
            Some("write mathematics between `$` signs, or with single backslashes")
        }
        () => None,
    }
}

pub fn warnings(nodes: &[Node], text: &str) -> Vec<Diagnostic> {
    let (mut warnings, mut in_code) = (Vec::new(), false);
    for Node { item, span } in nodes {
        match item {
            Item::Markdown(Event::Start(Tag::CodeBlock(_))) => in_code = true,
            Item::Markdown(Event::End(TagEnd::CodeBlock)) => in_code = false,
            Item::Markdown(Event::Text(_)) if !in_code => {
                let marks = span.clone().filter(|&at| {
                    matches!(text.as_bytes().get(at), Some(b'{' | b':' | b'[' | b'\\'))
                });
                // The parser leaves an escaping backslash out of the span.
                for at in marks.map(|at| at - usize::from(text[..at].ends_with('\\'))) {
                    warnings.extend(markup_at(&text[..at], &text[at..]).map(|help| {
                        Diagnostic::warning(
                            "this is another program's markup, and is published as it is typed",
                        )
                        .at(at..at + 2)
                        .help(help)
                    }));
                }
            }
            _ => {}
        }
    }
    warnings
}
