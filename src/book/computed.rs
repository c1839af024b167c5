//! The book with everything computed.

use super::evaluate::{Evaluation, Product, Recall};
use super::formula_checks::{CheckedFormula, FormulaTask};
use super::manuscript::{DirectiveId, Manuscript};
use super::mathematics::ChapterMathematics;
use super::outline::{self, ChapterPlan, Landmark, Outline};
use super::provenance::Provenance;
use crate::base::diagnostic::Diagnostic;
use crate::base::labels::Labels;
use crate::base::parallel::gather;
use crate::directive::finish::Finished;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A manuscript, what its directives gave, and its numbers and anchors.
pub struct Book {
    pub manuscript: Manuscript,
    /// By chapter and directive. A directive that failed has no product.
    pub products: Vec<Vec<Option<Product>>>,
    /// By chapter.
    pub mathematics: Vec<ChapterMathematics>,
    /// By chapter, and by their places among its formulas.
    pub checked_formulas: Vec<BTreeMap<usize, CheckedFormula>>,
    pub provenance: Provenance,
    pub outline: Outline,
}

/// The formulas of one chapter, parsed, and the verdicts on those that have marks.
pub struct ChapterFormulas {
    pub mathematics: ChapterMathematics,
    /// By their places among the chapter's formulas.
    pub checks: BTreeMap<usize, CheckedFormula>,
}

/// Parses the formulas of a chapter, now that their values are known, and checks them.
pub fn formulas_of(
    evaluation: &Evaluation,
    number: usize,
    products: &[Option<Product>],
    problems: &mut Vec<Diagnostic>,
) -> ChapterFormulas {
    let scope = evaluation.scope(number);
    let (chapters, macros) = (&scope.manuscript.chapters, &scope.manuscript.macros);
    let chapter = &chapters[number];

    let macros = macros.share(chapters.len(), chapter.source.text.len());
    let mathematics = ChapterMathematics::parse(chapter, products, macros);

    let marked =
        (0..chapter.formulas.len()).filter(|&index| chapter.formulas[index].check.is_some());
    let check = |index: usize| {
        let mut problems = Vec::new();
        let task = FormulaTask { chapter, index, parsed: &mathematics.formulas[index], scope };
        (task.check(&mut problems).map(|checked| (index, checked)), problems)
    };
    let checks = marked.collect::<Vec<_>>().into_par_iter().map(check).collect();
    let checks = gather(checks, problems).into_iter().flatten().collect();
    ChapterFormulas { mathematics, checks }
}

impl Book {
    /// Runs the directives, then parses and checks the formulas, and then numbers everything.
    pub fn compute(
        manuscript: Manuscript,
        recall: Recall,
        tick: &(dyn Fn() + Sync),
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let evaluation = Evaluation::of_values(&manuscript, recall, tick, problems);
        let products = evaluation.finish(tick, problems);

        let of_chapter = |(number, products): (usize, &Vec<_>)| {
            let mut problems = Vec::new();
            let own = formulas_of(&evaluation, number, products, &mut problems);
            ((own.mathematics, own.checks), problems)
        };
        let formulas = gather(products.par_iter().enumerate().map(of_chapter).collect(), problems);
        let (mathematics, checked_formulas): (Vec<_>, Vec<_>) = formulas.into_iter().unzip();

        let claims = products.iter().flatten().flatten().flat_map(Product::claims);
        let in_formulas = checked_formulas.iter().flat_map(BTreeMap::values);
        let names = claims.map(|own| &own.names).chain(in_formulas.map(|own| &own.names));
        let provenance = Provenance::of(&evaluation, names.flatten());
        drop(evaluation);

        let outline = outline::survey(&manuscript, &products, &mathematics, &[], problems);
        Self { manuscript, products, mathematics, checked_formulas, provenance, outline }
    }

    /// Numbers the book again, with a plan for each chapter. Its titles must then be resolved anew.
    pub fn renumber(&mut self, plans: &[ChapterPlan]) {
        // All but the clashes have been reported once.
        let again = &mut Vec::new();
        self.outline =
            outline::survey(&self.manuscript, &self.products, &self.mathematics, plans, again);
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
