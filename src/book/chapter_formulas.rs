//! Parses the formulas of a chapter, once their values are known, and checks those that have marks.

use super::chapter::Chapter;
use super::evaluate::Evaluation;
use super::formula_checks::{self, CheckedFormula, FormulaTask};
use super::mathematics::ChapterMathematics;
use super::product::Product;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::map_reporting;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The formulas of one chapter, parsed, and the verdicts on those that have marks.
pub struct ChapterFormulas {
    pub mathematics: Arc<ChapterMathematics>,
    /// By their places among the chapter's formulas.
    pub checks: BTreeMap<usize, CheckedFormula>,
}

/// The same for a chapter as it was before an edit.
#[derive(Clone, Copy)]
pub struct EarlierFormulas<'a> {
    pub chapter: &'a Chapter,
    pub mathematics: &'a Arc<ChapterMathematics>,
    pub checks: &'a BTreeMap<usize, CheckedFormula>,
}

impl<'a> EarlierFormulas<'a> {
    fn checks_by_wording(self) -> HashMap<String, &'a CheckedFormula> {
        let wording = |index: usize| {
            formula_checks::wording(self.chapter, index, &self.mathematics.formulas[index])
        };
        self.checks.iter().map(|(&index, checked)| (wording(index), checked)).collect()
    }
}

impl ChapterFormulas {
    /// Those of the chapter with a number.
    pub fn of(
        evaluation: &Evaluation,
        number: usize,
        products: &[Option<Product>],
        earlier: Option<EarlierFormulas>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let scope = evaluation.scope(number);
        let (chapters, macros) = (&scope.manuscript.chapters, &scope.manuscript.macros);
        let chapter = &*chapters[number];

        let values = chapter.formulas.iter().flat_map(|formula| formula.directives.clone());
        let unchanged = earlier.filter(|_| evaluation.keeps_all(number, values));
        let mathematics = match unchanged {
            Some(unchanged) => unchanged.mathematics.clone(),
            None => {
                let macros = macros.share(chapters.len(), chapter.source.text.len());
                Arc::new(ChapterMathematics::parse(chapter, products, macros))
            }
        };

        let changed = earlier.filter(|_| unchanged.is_none());
        let by_wording = changed.map(EarlierFormulas::checks_by_wording);
        let twin = |task: &FormulaTask| match &by_wording {
            Some(all) => {
                all.get(&formula_checks::wording(chapter, task.index, task.parsed)).copied()
            }
            None => unchanged?.checks.get(&task.index),
        };

        let has_mark = |&index: &usize| chapter.formulas[index].check.is_some();
        let marked: Vec<usize> = (0..chapter.formulas.len()).filter(has_mark).collect();
        let checks = map_reporting(marked, problems, |index, problems| {
            let task = FormulaTask { chapter, index, parsed: &mathematics.formulas[index], scope };
            let kept = twin(&task).and_then(|twin| task.kept(twin, evaluation.reuse.as_ref()?));
            Some((index, kept.or_else(|| task.check(problems))?))
        });
        Self { checks: checks.into_iter().flatten().collect(), mathematics }
    }
}
