//! Hides the islands of a text from the Markdown parser, and keeps every offset.

use super::islands::{Found, IslandScanner};
use super::shield;
use crate::base::source::Span;
use pulldown_cmark::Options;

/// Stands for the first byte of an island.
pub const MASK: char = '\u{1}';
/// Stands for each of its other bytes.
pub const FILLER: char = '\u{2}';
/// Punctuation that opens no block, and lets emphasis open right after it.
pub const LEAD: &str = ";";

/// A part of a source as the Markdown parser is to see it.
pub struct Masked {
    pub text: String,
    /// In order.
    pub islands: Vec<Found>,
}

/// Masks a span of `source`. Whatever comes before `from` is only a lead, and is blotted out.
pub fn mask(source: &str, span: &Span, from: usize, kinds: &[&str], options: Options) -> Masked {
    let lead = from - span.start;
    let mut plain = source[span.clone()].replace([MASK, FILLER], " ");
    plain.replace_range(..lead, &LEAD.repeat(lead));
    if !["<<", "$", "\\(", "\\[", "\\begin{"].iter().any(|opener| plain.contains(opener)) {
        return Masked { text: plain, islands: Vec::new() };
    }

    // Code is told from prose by a first reading of `draft`.
    let mask_by = |draft: &str| {
        let shields = shield::find(draft, span.start, options);
        let scanner = IslandScanner { text: &source[..span.end], kinds, shields: &shields };
        let islands = scanner.islands(from);
        Masked { text: covered(&plain, span.start, &islands), islands }
    };
    let masked = mask_by(&plain);

    // A lone backtick in a directive pairs with a later one and misplaces the code after it.
    let misleads = |found: &Found| source[found.span.clone()].matches('`').count() % 2 == 1;
    if masked.islands.iter().any(misleads) { mask_by(&masked.text) } else { masked }
}

/// Whether emphasis opens with a hyphen, as after the formula in `$k$**-connected**`. Markdown
/// allows that only after punctuation, so such an island's mask ends in a `LEAD`.
pub fn opens_suffix(after: &str) -> bool {
    let rest = after.strip_prefix("**").or(after.strip_prefix(['*', '_']));
    rest.is_some_and(|rest| rest.starts_with('-'))
}

/// `text` starts at `offset` in its source.
fn covered(text: &str, offset: usize, islands: &[Found]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for Found { span, .. } in islands {
        bytes[span.start - offset..span.end - offset].fill(FILLER as u8);
        bytes[span.start - offset] = MASK as u8;
        if opens_suffix(&text[span.end - offset..]) {
            bytes[span.end - offset - 1] = LEAD.as_bytes()[0];
        }
    }
    String::from_utf8(bytes).unwrap_or_default()
}
