//! Finds the formulas in text that is not Markdown, such as a title in front matter.

use crate::base::source::Span;

/// A formula in plain text.
pub struct PhraseFormula {
    /// With the marks around it.
    pub whole: Span,
    pub tex: Span,
}

/// Each `$…$`, `$$…$$` and `\(…\)`. As in a chapter, a single `$` has no space just inside it, and
/// no digit follows the closing one, so prices stay text.
pub fn formulas_in(text: &str) -> Vec<PhraseFormula> {
    let mut found = Vec::new();
    let mut at = 0;

    while at < text.len() {
        let closer = match text.as_bytes()[at..] {
            [b'$', b'$', ..] => "$$",
            [b'$', ..] => "$",
            [b'\\', b'(', ..] => "\\)",
            [first, ..] => {
                at += if first == b'\\' { 2 } else { 1 };
                continue;
            }
            [] => break,
        };

        let start = at + closer.len();
        let Some(end) = closing(text.as_bytes(), start, closer) else { break };
        let (tex, after) = (&text[start..end], &text[end + closer.len()..]);

        let is_price = tex.trim() != tex || after.starts_with(|c: char| c.is_ascii_digit());
        if closer == "$" && is_price {
            at = start;
        } else {
            found.push(PhraseFormula { whole: at..end + closer.len(), tex: start..end });
            at = end + closer.len();
        }
    }
    found
}

/// Where the first `closer` outside braces stands.
fn closing(text: &[u8], mut at: usize, closer: &str) -> Option<usize> {
    let mut depth = 0usize;
    while depth > 0 || !text.get(at..)?.starts_with(closer.as_bytes()) {
        match text.get(at)? {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            b'\\' => at += 1,
            _ => {}
        }
        at += 1;
    }
    Some(at)
}
