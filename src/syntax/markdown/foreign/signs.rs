//! Quick looks at a chapter, so that one with no other tool's markup is parsed only once.

use super::lines::{TextLine, lines_of};
use super::{citations, prose_tex, roles};
use crate::syntax::markdown::attributes::Attributes;
use crate::syntax::markdown::ids::attribute_id;

/// False if no block of another tool's comes after `start`.
pub fn may_have_blocks(text: &str, start: usize) -> bool {
    has_attributes_after_address(&text[start..])
        || lines_of(text, start..text.len()).any(|line| may_open_block(&line))
}

fn may_open_block(line: &TextLine) -> bool {
    const MARKS: [&str; 7] = [":::", "!!!", "???", "=== ", "===+", "===!", "[!"];

    let words = line.words();
    let is_fence =
        words.starts_with(['`', '~']) && (words.contains('{') || words.ends_with("math"));
    is_fence
        || (words.ends_with('}') && may_end_in_attributes(words))
        || words.ends_with(")=")
        || words.ends_with("></div>")
        || MARKS.iter().any(|mark| words.starts_with(mark))
}

/// An id alone after a heading or a formula is Quadrille's own.
fn may_end_in_attributes(words: &str) -> bool {
    let Some(brace) = words.rfind('{') else { return false };
    let before = words[..brace].trim_end();
    if words.starts_with(": ") || words.starts_with("Table: ") {
        return true;
    }

    let takes_id = (before.starts_with('#') && !before.ends_with('#')) || before.ends_with("$$");
    let is_own = takes_id && attribute_id(&words[brace..]).is_some();
    !is_own && Attributes::at(words, brace).is_some_and(|found| found.are_plainly_markup())
}

fn has_attributes_after_address(text: &str) -> bool {
    let follows_address = |at: usize| text[..at].ends_with(')');
    let mut braces = text.match_indices('{').map(|(at, _)| at);
    braces.any(|at| follows_address(at) && Attributes::at(text, at).is_some())
}

/// False if a text has no citation, reference, role or formula of another tool's.
pub fn may_have_inlines(text: &str) -> bool {
    let places = |mark: char| text.match_indices(mark).map(|(at, _)| at);
    let ends_role =
        |at: usize| text[at + 1..].starts_with('`') && roles::name_before(&text[..=at]).is_some();

    places('@').any(|at| citations::key_after(text, at).is_some())
        || places('}').any(ends_role)
        || places('\\').any(|at| prose_tex::may_start_markup(&text[at..]))
        || has_attributes_after_address(text)
}
