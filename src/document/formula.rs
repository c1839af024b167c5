//! Formulas and listings: the parts that are costly to set.

use crate::base::source::Span;

/// Where a formula or listing is among its page's, so that a medium can set each one once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PagePlace {
    pub chapter: usize,
    pub index: usize,
}

/// A piece of mathematics.
#[derive(Debug)]
pub struct TexFormula {
    pub place: PagePlace,
    /// The author's TeX, with its values filled in.
    pub written: String,
    /// The same, with numbers in place of `\eqref` and `\ref`. This is what is set.
    pub tex: String,
    /// What it says, as plain text.
    pub words: String,
    pub is_display: bool,
    pub number: Option<String>,
    /// Where it stands in its chapter's source.
    pub span: Span,
    /// How many bytes at the start of `tex` are those of the source, so that an error can point.
    pub exact: usize,
}

/// A macro from `book.toml`.
#[derive(Debug)]
pub struct TexMacro<'a> {
    /// Without a backslash.
    pub name: &'a str,
    pub body: &'a str,
    /// Where the body stands in `book.toml`.
    pub span: Span,
}

/// A block of code.
#[derive(Debug)]
pub struct Listing {
    pub place: PagePlace,
    pub code: String,
    /// What follows the fence, such as `rust,ignore`.
    pub info: String,
}

/// Roughly what some TeX says. Headings' anchors are made from this, so links depend on it.
pub fn plain_tex(tex: &str) -> String {
    const SIGNS: [(&str, &str); 7] = [
        ("\\times", "×"),
        ("\\cdot", "·"),
        ("\\ge", "≥"),
        ("\\le ", "≤ "),
        ("\\,", " "),
        ("^2", "²"),
        ("\\bmod", "mod"),
    ];

    let mut text = tex.to_string();
    for (command, sign) in SIGNS {
        if text.contains(command) {
            text = text.replace(command, sign);
        }
    }
    text.replace(['{', '}', '\\'], "")
}
