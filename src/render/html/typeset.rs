//! Formulas as MathML and listings as highlighted HTML, each made once for all media.

use super::code;
use super::mathml::{self, SetFormula};
use crate::document::{Document, Listing, Page, TexFormula};
use rayon::prelude::*;
use std::borrow::Cow;

/// Every formula and listing of a document, set.
#[derive(Default)]
pub struct Typeset {
    chapters: Vec<TypesetChapter>,
}

struct TypesetChapter {
    formulas: Vec<SetFormula>,
    listings: Vec<String>,
}

impl Typeset {
    /// Sets a document.
    pub fn of(document: &Document) -> Self {
        Self { chapters: document.chapters.par_iter().map(TypesetChapter::of).collect() }
    }

    /// A formula's markup.
    pub(super) fn formula(&self, formula: &TexFormula) -> Cow<'_, SetFormula> {
        match self.chapters.get(formula.place.chapter) {
            Some(chapter) => Cow::Borrowed(&chapter.formulas[formula.place.index]),
            None => Cow::Owned(mathml::set(formula)),
        }
    }

    /// A listing's `<pre>` element.
    pub(super) fn listing(&self, listing: &Listing) -> &str {
        &self.chapters[listing.place.chapter].listings[listing.place.index]
    }
}

impl TypesetChapter {
    fn of(page: &Page) -> Self {
        let formulas = page.formulas.iter().map(|formula| mathml::set(formula)).collect();
        let listings =
            page.listings.iter().map(|listing| code::block(&listing.code, &listing.info));
        Self { formulas, listings: listings.collect() }
    }
}
