//! The book with everything computed.

use super::chapter::Chapter;
use super::evaluate::Product;
use super::manuscript::{DirectiveId, Manuscript};
use super::mathematics::ChapterMathematics;
use super::outline::{self, Landmark, Outline};
use crate::base::diagnostic::Diagnostic;
use crate::base::labels::Labels;
use crate::directive::finish::Finished;
use rayon::prelude::*;

/// A manuscript, what its directives gave, and its numbers and anchors.
pub struct Book {
    pub manuscript: Manuscript,
    /// By chapter and directive. A directive that failed has no product.
    pub products: Vec<Vec<Option<Product>>>,
    /// By chapter.
    pub mathematics: Vec<ChapterMathematics>,
    pub outline: Outline,
}

impl Book {
    /// Parses the formulas, now that their values are known, and then numbers everything.
    pub fn new(
        manuscript: Manuscript,
        products: Vec<Vec<Option<Product>>>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let chapters = manuscript.chapters.par_iter().zip(&products);
        let parse = |(chapter, products): (&Chapter, &Vec<_>)| {
            let macros =
                manuscript.macros.share(manuscript.chapters.len(), chapter.source.text.len());
            ChapterMathematics::parse(chapter, products, macros)
        };
        let mathematics: Vec<ChapterMathematics> = chapters.map(parse).collect();

        let outline = outline::survey(&manuscript, &products, &mathematics, problems);
        Self { manuscript, products, mathematics, outline }
    }

    /// What a directive gave.
    pub fn product(&self, id: DirectiveId) -> Option<&Product> {
        self.products[id.chapter][id.index].as_ref()
    }

    /// A directive's figure, if it passed its checks.
    pub fn figure(&self, id: DirectiveId) -> Option<&Finished> {
        if let Product::Figure(finished) = self.product(id)? { Some(finished) } else { None }
    }

    /// Every figure that passed its checks.
    pub fn figures(&self) -> impl Iterator<Item = (DirectiveId, &Finished)> {
        self.manuscript.calls().filter_map(|(id, _)| Some((id, self.figure(id)?)))
    }

    /// The name of a figure's snapshot. It is empty for any other directive.
    pub fn key(&self, id: DirectiveId) -> &str {
        &self.manuscript.chapters[id.chapter].keys[id.index]
    }

    /// A directive's anchor and number.
    pub fn landmark(&self, id: DirectiveId) -> Option<&Landmark> {
        self.outline.chapters[id.chapter].directives.get(&id.index)
    }

    /// The words that Quadrille adds, in the book's language.
    pub fn labels(&self) -> &Labels {
        &self.manuscript.settings.labels
    }
}
