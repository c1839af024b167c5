//! The whole document, and its pages.

use super::formula::{Listing, TexFormula};
use super::numbering::Numbering;
use super::tree::{Block, Inline};
use crate::base::labels::Labels;
use crate::base::source::Source;
use serde::Serialize;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

/// A book, resolved.
pub struct Document<'a> {
    pub title: &'a str,
    pub description: &'a str,
    pub authors: &'a [String],
    pub language: &'a str,
    /// Where the site is published, with a final slash.
    pub base_url: Option<String>,
    pub journal: Option<Masthead<'a>>,
    pub labels: &'a Labels,
    pub numbering: Numbering,
    /// Whether print holds the list of checks.
    pub prints_checks: bool,
    /// The latest day that a journal, chapter or correction names.
    pub last_change: Option<String>,

    pub parts: Vec<Division<'a>>,
    pub chapters: Vec<Page<'a>>,
    pub solutions: Option<Page<'a>>,
    /// The page and anchor of everything that has left its chapter for the solutions.
    pub moved_anchors: Vec<(&'a str, &'a str)>,
    /// Without any errata, this page says so, and only the site has it.
    pub errata: Page<'a>,
    pub has_errata: bool,
    pub checks: Page<'a>,
    /// What stands at the addresses of articles that have moved or gone. Only the site has them.
    pub former_pages: Vec<Page<'a>>,

    /// The folder of the author's files.
    pub folder: PathBuf,
    /// The files that are published as they are, as paths from that folder.
    pub assets: Vec<&'a str>,
    pub data_files: Vec<DataFile>,
}

impl<'a> Document<'a> {
    /// The journal that a chapter is in: that of its part, or else of the book.
    pub fn journal_of(&self, page: &Page) -> Option<&Masthead<'a>> {
        let of_part = page.part.and_then(|part| self.parts[part].journal.as_ref());
        of_part.or(self.journal.as_ref())
    }

    /// Where the site is published, if that is a whole address.
    pub fn public_address(&self) -> Option<&str> {
        self.base_url.as_deref().filter(|url| url.starts_with("http"))
    }

    /// The chapters, and then the solutions and errata if there are any.
    pub fn reading_order(&self) -> Vec<&Page<'a>> {
        let errata = self.has_errata.then_some(&self.errata);
        self.chapters.iter().chain(&self.solutions).chain(errata).collect()
    }
}

/// A run of chapters under one title: a part of a book, or an issue of a journal.
pub struct Division<'a> {
    pub title: &'a str,
    pub journal: Option<Masthead<'a>>,
}

/// What a journal says of itself. Anything that it does not say is empty.
#[derive(Debug, Serialize)]
pub struct Masthead<'a> {
    pub title: &'a str,
    pub volume: &'a str,
    pub issue: &'a str,
    pub date: &'a str,
    pub editor: &'a str,
    pub issn: &'a str,
    pub note: &'a str,
}

/// A chapter, or a page that Quadrille writes itself.
#[derive(Debug, Default)]
pub struct Page<'a> {
    /// From the top of the site.
    pub path: &'a str,
    pub title: Cow<'a, str>,
    /// That of a chapter. The articles of a journal have none.
    pub number: &'a str,
    /// The chapter's file.
    pub source: Option<&'a Arc<Source>>,
    /// Its place in [`Document::parts`].
    pub part: Option<usize>,
    pub byline: Byline<'a>,
    /// Its title then says so too.
    pub is_retracted: bool,
    /// Every heading, in order.
    pub sections: Vec<SectionTitle<'a>>,

    /// The blocks up to the end of the title. The byline goes after them.
    pub opening: Vec<Block<'a>>,
    pub content: Vec<Block<'a>>,

    /// Every formula of the chapter, each at the index that its `place` gives.
    pub formulas: Vec<Arc<TexFormula>>,
    /// Every listing, in the same way.
    pub listings: Vec<Arc<Listing>>,
}

impl<'a> Page<'a> {
    /// A page whose template gives all that it shows.
    pub fn blank(path: &'a str, title: &'a str) -> Self {
        Self { path, title: title.into(), ..Self::default() }
    }
}

/// What a chapter's front matter says. Anything that it does not say is empty.
#[derive(Debug, Default)]
pub struct Byline<'a> {
    /// As plain text, like the abstract and the description.
    pub subtitle: &'a str,
    pub subtitle_content: Vec<Inline<'a>>,
    pub authors: &'a [String],
    /// The abstract.
    pub summary: &'a str,
    pub summary_content: Vec<Inline<'a>>,
    pub description: &'a str,
    pub date: &'a str,
    pub doi: &'a str,
}

/// A heading, as lists of contents need it.
#[derive(Debug)]
pub struct SectionTitle<'a> {
    pub level: usize,
    pub title: &'a str,
    pub anchor: &'a str,
}

/// The data of a figure that is too large to draw in full.
pub struct DataFile {
    /// From the top of the site.
    pub path: String,
    pub csv: String,
}
