//! What ties the things of a record to the book that they were taken from.

use crate::book::outline::NumberSite;
use crate::document::BlockId;
use crate::guard::format2::{ArticleRecord, TextPiece};

/// A chapter as it is now.
pub struct CurrentArticle {
    /// It has no ids yet, and nothing of its past.
    pub record: ArticleRecord,
    pub sites: ArticleSites,
}

/// Where the things and the errata of a chapter stand.
#[derive(Default)]
pub struct ArticleSites {
    /// One for each thing.
    pub things: Vec<ThingSite>,
    pub errata: Vec<ErratumSite>,
}

/// Where a thing stands.
#[derive(Debug, Clone, Default)]
pub struct ThingSite {
    /// The block that shows it. The head of an article, and a name that shows nothing, have none.
    pub block: Option<BlockId>,
    /// Where it starts in its chapter.
    pub offset: usize,
    /// The directive or the line of a formula that it is.
    pub origin: Option<NumberSite>,
    /// The thing that holds it, by its place among those of the chapter.
    pub host: Option<usize>,
    /// Whether the author has given its number.
    pub is_pinned: bool,
    /// How many of its anchors the page has already. The others are former ones.
    pub own_anchors: usize,
}

impl ThingSite {
    /// Its directive, by its place among those of the chapter.
    pub fn directive(&self) -> Option<usize> {
        if let NumberSite::Directive(index) = self.origin? { Some(index) } else { None }
    }
}

/// An `<<erratum>>` that corrects this book.
pub struct ErratumSite {
    /// By its place among those of the chapter.
    pub directive: usize,
    /// Its block, if it stands on a line of its own.
    pub block: Option<BlockId>,
    /// The thing that it follows or stands in.
    pub after: usize,
    /// A footnote or solution that is written between the two.
    pub after_in_source: Option<usize>,
    pub note: Vec<TextPiece>,
    /// The note as format 1 has it.
    pub plain_note: String,
}
