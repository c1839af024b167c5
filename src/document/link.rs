//! Where links lead, and the pages that every book has.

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
    Citation,
    /// To an entry of the errata.
    Erratum,
    /// From a page of Quadrille's own to the directive that it speaks of.
    Place,
    /// From a puzzle to its solution.
    Solution,
    /// From a mark to its footnote.
    Footnote,
    /// From a footnote to its mark.
    Back,
}

/// The address of a DOI, unless it is one already.
pub fn doi_url(doi: &str) -> String {
    if doi.starts_with("http") {
        doi.into()
    } else {
        format!("https://doi.org/{}", doi.trim_start_matches("doi:"))
    }
}
