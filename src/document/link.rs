//! Where links lead, and the pages that every book has.

use crate::base::text;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::borrow::Cow;

/// The title page and contents, which a chapter may share.
pub const INDEX_PAGE: &str = "index.html";
/// The whole book on one page.
pub const PRINT_PAGE: &str = "print.html";
/// The list of every claim.
pub const CHECKS_PAGE: &str = "checks.html";
/// The corrections.
pub const ERRATA_PAGE: &str = "errata.html";
/// The solutions of puzzles.
pub const SOLUTIONS_PAGE: &str = "solutions.html";
/// What a server shows for a wrong address.
pub const NOT_FOUND_PAGE: &str = "404.html";

/// Where a link or an image leads. Each medium spells the address in its own way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Destination<'a> {
    /// Another site, which is not checked.
    Outside(&'a str),
    Email(&'a str),
    /// A page of the book, and an anchor that may be empty.
    Page {
        page: &'a str,
        anchor: Cow<'a, str>,
    },
    /// A file of `content/`, and a fragment that may be empty.
    File {
        path: &'a str,
        fragment: String,
    },
    /// An address that leads nowhere, as it is written. A book may choose only to warn of these.
    Dead(&'a str),
}

impl<'a> Destination<'a> {
    /// A place on a page of the book.
    pub fn page(page: &'a str, anchor: impl Into<Cow<'a, str>>) -> Self {
        Self::Page { page, anchor: anchor.into() }
    }
}

/// Why a link is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkRole {
    /// The author wrote it in Markdown.
    Authored,
    /// To something with a number.
    Reference,
    /// To a heading or a chapter, by its title.
    Section,
    /// To a cited work, by its authors and year.
    Citation,
    /// To a cited work, by its number.
    NumberedCitation,
    /// To an entry of the errata.
    Erratum,
    /// From a page of Quadrille's own to the directive that it speaks of.
    Place,
    /// From a name in a claim to its meaning.
    Meaning,
    /// From a puzzle to its solution.
    Solution,
    /// From a mark to its footnote.
    Footnote,
    /// From a footnote to its mark.
    Back,
}

/// The anchor among the solutions of something that was written for another page.
pub fn moved_anchor(page: &str, anchor: &str) -> String {
    format!("_{:06x}-{anchor}", text::fingerprint(page.as_bytes()) >> 40)
}

/// The address of a DOI, however much of one it has already.
pub fn doi_url(doi: &str) -> String {
    // A DOI may hold any of these, and they would end or break an address.
    const RESERVED: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>').add(b'?');
    const WITH_PERCENT: &AsciiSet = &RESERVED.add(b'%');

    let (before, name) = doi.split_at(doi.find("10.").unwrap_or(0));
    let before = before.to_ascii_lowercase();

    match (doi.starts_with("http"), before.contains("doi.org/")) {
        (true, false) => doi.into(),
        (true, true) => format!("{before}{}", utf8_percent_encode(name, RESERVED)),
        (false, true) => format!("https://doi.org/{}", utf8_percent_encode(name, RESERVED)),
        (false, false) => {
            // What has lost its slash was copied from an address, and is encoded already.
            let reserved = if name.contains('/') { WITH_PERCENT } else { RESERVED };
            let name = name.trim_start_matches("doi:");
            format!("https://doi.org/{}", utf8_percent_encode(name, reserved))
        }
    }
}
