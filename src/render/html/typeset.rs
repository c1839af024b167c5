//! Formulas as MathML and listings as highlighted HTML, each made once for all media.

use super::code;
use super::mathml::{self, SetFormula};
use crate::document::{Document, Listing, Page, TexFormula};
use std::borrow::Cow;
use std::sync::OnceLock;

/// The formulas and listings of a document. Each is set when it is first written.
#[derive(Default)]
pub struct Typeset {
    chapters: Vec<TypesetChapter>,
}

struct TypesetChapter {
    formulas: Vec<OnceLock<SetFormula>>,
    listings: Vec<OnceLock<String>>,
}

impl Typeset {
    /// With room for all of a document.
    pub fn of(document: &Document) -> Self {
        Self { chapters: document.chapters.iter().map(TypesetChapter::of).collect() }
    }

    /// A formula's markup.
    pub(super) fn formula(&self, formula: &TexFormula) -> Cow<'_, SetFormula> {
        match self.chapters.get(formula.place.chapter) {
            Some(chapter) => Cow::Borrowed(
                chapter.formulas[formula.place.index].get_or_init(|| mathml::set(formula)),
            ),
            None => Cow::Owned(mathml::set(formula)),
        }
    }

    /// A listing's `<pre>` element.
    pub(super) fn listing(&self, listing: &Listing) -> &str {
        let room = &self.chapters[listing.place.chapter].listings[listing.place.index];
        room.get_or_init(|| code::block(&listing.code, &listing.info))
    }
}

impl TypesetChapter {
    fn of(page: &Page) -> Self {
        Self {
            formulas: page.formulas.iter().map(|_| OnceLock::new()).collect(),
            listings: page.listings.iter().map(|_| OnceLock::new()).collect(),
        }
    }
}
