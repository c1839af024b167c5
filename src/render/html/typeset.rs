//! Formulas as MathML and listings as highlighted HTML, each made once for all media.

use super::code;
use super::maths::MathsConverter;
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::parallel::map_reporting;
use crate::document::{Document, Listing, Page, TexFormula};

/// Every formula and listing of a document, set.
pub struct Typeset {
    chapters: Vec<TypesetChapter>,
}

struct TypesetChapter {
    formulas: Vec<String>,
    listings: Vec<String>,
}

impl Typeset {
    /// Sets a document. A formula with bad TeX goes into `problems`, and is left empty.
    pub fn of(document: &Document, problems: &mut Vec<Diagnostic>) -> Self {
        let converter = MathsConverter::new(document, problems);
        let chapters = map_reporting(&document.chapters, problems, |page, problems| {
            TypesetChapter::of(page, &converter, problems)
        });
        Self { chapters }
    }

    /// A formula's `<math>` element.
    pub(super) fn formula(&self, formula: &TexFormula) -> &str {
        &self.chapters[formula.place.chapter].formulas[formula.place.index]
    }

    /// A listing's `<pre>` element.
    pub(super) fn listing(&self, listing: &Listing) -> &str {
        &self.chapters[listing.place.chapter].listings[listing.place.index]
    }
}

impl TypesetChapter {
    fn of(page: &Page, converter: &MathsConverter, problems: &mut Vec<Diagnostic>) -> Self {
        let mut formulas = Vec::with_capacity(page.formulas.len());
        for formula in &page.formulas {
            let mathml = converter.convert(formula).map_err(|error| match page.source {
                Some(source) => error.at(formula.span.clone()).within(source),
                None => error,
            });
            formulas.push(mathml.report(problems).unwrap_or_default());
        }

        let listings =
            page.listings.iter().map(|listing| code::block(&listing.code, &listing.info));
        Self { formulas, listings: listings.collect() }
    }
}
