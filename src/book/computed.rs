//! The book with everything computed.

use super::chapter_formulas::{ChapterFormulas, EarlierFormulas};
use super::evaluate::{Evaluation, EvaluationAids};
use super::formula_checks::CheckedFormula;
use super::manuscript::{DirectiveId, Manuscript};
use super::mathematics::ChapterMathematics;
use super::outline::{ChapterPlan, Landmark, Outline, Surveyed};
use super::product::Product;
use super::provenance::Provenance;
use super::reuse::{EarlierWork, Workings};
use crate::base::diagnostic::Diagnostic;
use crate::base::labels::Labels;
use crate::base::parallel::map_reporting;
use crate::directive::finish::Finished;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A manuscript, what its directives gave, and its numbers and anchors.
pub struct Book {
    pub manuscript: Manuscript,
    /// By chapter and directive. A directive that failed has no product.
    pub products: Vec<Vec<Option<Product>>>,
    /// By chapter.
    pub mathematics: Vec<Arc<ChapterMathematics>>,
    /// By chapter, and by their places among its formulas.
    pub checked_formulas: Vec<BTreeMap<usize, CheckedFormula>>,
    pub provenance: Provenance,
    pub outline: Outline,
    /// If the evaluation was told to keep them.
    pub workings: Option<Workings>,
    /// Then also the outline before its titles were resolved, unless that had a fault.
    sound_outline: Option<Outline>,
    /// By chapter, whether it and all its results are those of the earlier book.
    pub is_untouched: Vec<bool>,
}

impl Book {
    /// Runs the directives, then parses and checks the formulas, and then numbers everything.
    /// Whatever still stands of an `earlier` book is taken over.
    pub fn compute(
        manuscript: Manuscript,
        aids: EvaluationAids,
        earlier: Option<&Self>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let earlier = earlier.filter(|book| book.is_worded_like(&manuscript));
        let aids = EvaluationAids { earlier: earlier.and_then(Self::as_earlier_work), ..aids };
        let evaluation = Evaluation::of_values(&manuscript, aids, problems);
        let products = evaluation.finish(problems);

        let formulas = map_reporting(0..products.len(), problems, |number, problems| {
            let before = earlier.and_then(|book| book.formulas_of_twin(&evaluation, number));
            let own = ChapterFormulas::of(&evaluation, number, &products[number], before, problems);
            (own.mathematics, own.checks)
        });
        let (mathematics, checked_formulas): (Vec<_>, Vec<_>) = formulas.into_iter().unzip();

        let claims = products.iter().flatten().flatten().flat_map(Product::claims);
        let in_formulas = checked_formulas.iter().flat_map(BTreeMap::values);
        let names = claims.map(|own| &own.names).chain(in_formulas.map(|own| &own.names));
        let provenance = Provenance::of(&evaluation, names.flatten());

        let is_untouched = products.iter().enumerate();
        let is_untouched: Vec<bool> = is_untouched
            .map(|(chapter, own)| evaluation.keeps_all(chapter, 0..own.len()))
            .collect();
        let workings = evaluation.into_workings();

        let surveyed =
            Surveyed { manuscript: &manuscript, products: &products, mathematics: &mathematics };
        let problems_before = problems.len();
        let outline = earlier
            .and_then(|book| surveyed.mended(book.sound_outline.as_ref()?, &is_untouched))
            .unwrap_or_else(|| surveyed.outline(&[], problems));

        let is_sound = problems.len() == problems_before && outline.clashes.is_empty();
        let sound_outline = (is_sound && workings.is_some()).then(|| outline.clone());
        Self {
            manuscript,
            products,
            mathematics,
            checked_formulas,
            provenance,
            outline,
            workings,
            sound_outline,
            is_untouched,
        }
    }

    /// Results hold words of the book's language, and no other settings bear on them.
    fn is_worded_like(&self, other: &Manuscript) -> bool {
        let (own, other) = (&self.manuscript.settings, &other.settings);
        own.language() == other.language() && own.labels == other.labels
    }

    fn as_earlier_work(&self) -> Option<EarlierWork<'_>> {
        let workings = self.workings.as_ref()?;
        Some(EarlierWork { manuscript: &self.manuscript, products: &self.products, workings })
    }

    /// What this book has for a chapter of a later one.
    fn formulas_of_twin(&self, later: &Evaluation, chapter: usize) -> Option<EarlierFormulas<'_>> {
        let number = later.reuse.as_ref()?.twins.of_chapter(chapter)?;
        Some(EarlierFormulas {
            chapter: self.manuscript.chapters.get(number)?,
            mathematics: &self.mathematics[number],
            checks: &self.checked_formulas[number],
        })
    }

    /// Numbers the book again, with a plan for each chapter. Its titles must then be resolved anew.
    pub fn renumber(&mut self, plans: &[ChapterPlan]) {
        // All but the clashes have been reported once.
        let again = &mut Vec::new();
        let Self { manuscript, products, mathematics, .. } = &*self;
        self.outline = Surveyed { manuscript, products, mathematics }.outline(plans, again);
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
        let of_chapters =
            self.manuscript.directives().take_while(|id| id.chapter < self.products.len());
        of_chapters.filter_map(|id| Some((id, self.figure(id)?)))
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
