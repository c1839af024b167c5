//! Resolves formulas: gives them their numbers, and the numbers that they refer to.

use super::claims;
use super::evidence::Explanation;
use super::resolver::ChapterResolver;
use crate::base::text;
use crate::book::mathematics::{FrontPhrase, ParsedFormula, PhrasePart};
use crate::book::printing::Printed;
use crate::document::{
    CHECKS_PAGE, Destination, Evidence, FormulaNumber, Inline, PagePlace, TexFormula, Tick,
};
use crate::syntax::tex::{Macros, TexLabel};
use std::sync::Arc;

/// A reference in a formula quotes no more characters of a title than this.
const LONGEST_REFERENCE: usize = 200;

impl<'a> ChapterResolver<'a> {
    /// A formula where it stands in the text.
    pub fn formula_inline(&mut self, index: usize) -> Inline<'a> {
        let lines = self.outline.formulas.get(&index).filter(|_| !self.is_copy);
        let anchors = lines.into_iter().flatten().flat_map(|line| &line.anchors);
        let formula = self.formula(index);
        Inline::Formula {
            anchors: anchors.map(String::as_str).collect(),
            mark: self.formula_mark(index, &formula).map(Box::new),
            formula,
        }
    }

    /// A copy of a formula, as in a title, has none.
    fn formula_mark(&self, index: usize, formula: &Arc<TexFormula>) -> Option<Tick<'a>> {
        let checked =
            self.book.checked_formulas[self.index].get(&index).filter(|_| !self.is_copy)?;
        let written = &self.book.mathematics[self.index].formulas[index].written;
        let claim = claims::of_formula(checked, written);
        let explain = || Explanation::of_formula(self.book, checked, claim, Some(formula.clone()));

        Some(Tick {
            anchor: Some(&checked.anchor),
            claim,
            evidence: if self.is_sketch() {
                Evidence::default()
            } else {
                explain().into_evidence()
            },
            destination: Destination::page(CHECKS_PAGE, checked.anchor.as_str()),
        })
    }

    /// One of the chapter's formulas.
    pub fn formula(&mut self, index: usize) -> Arc<TexFormula> {
        let offset = self.chapter.formulas[index].tex.start;
        self.formula_once(offset, |resolver| resolver.resolve_formula(index))
    }

    /// The value of a directive in prose, as mathematics.
    pub fn symbolic_value(&mut self, index: usize, printed: &Printed) -> Inline<'a> {
        let span = &self.chapter.spans[index];
        Inline::Symbolic(self.formula_once(span.start, |resolver| {
            let parsed = ParsedFormula::apart(&printed.tex, &mut Macros::default());
            let parsed = resolver.report(parsed, span).unwrap_or_default();
            TexFormula { words: printed.text.clone(), ..resolver.unnumbered(&parsed) }
        }))
    }

    /// Text from front matter, with its formulas.
    pub fn front_phrase(&mut self, phrase: &'a FrontPhrase) -> Vec<Inline<'a>> {
        let inline = |part: &'a PhrasePart| match part {
            PhrasePart::Text(text) => Inline::Text(text),
            PhrasePart::Formula(parsed) => self.formula_apart(parsed),
        };
        phrase.parts.iter().map(inline).collect()
    }

    /// A formula that is not in the chapter's text.
    pub fn formula_apart(&mut self, parsed: &ParsedFormula) -> Inline<'a> {
        let formula = Arc::new(self.unnumbered(parsed));
        self.formulas.push(formula.clone());
        Inline::Formula { anchors: Vec::new(), formula, mark: None }
    }

    /// Makes the formula that starts at an offset, unless it is made already. Copies share it.
    fn formula_once(
        &mut self,
        offset: usize,
        make: impl FnOnce(&mut Self) -> TexFormula,
    ) -> Arc<TexFormula> {
        let next = self.formulas.len();
        let index = *self.formula_at.entry(offset).or_insert(next);
        if index == next {
            let formula = make(self);
            self.formulas.push(Arc::new(formula));
        }
        self.formulas[index].clone()
    }

    /// The page's next formula, in running text.
    fn unnumbered(&mut self, parsed: &ParsedFormula) -> TexFormula {
        let tree = parsed.tree.clone().unwrap_or_default();
        let references: Vec<String> = tree.references.iter().map(|id| self.quoted(id)).collect();

        TexFormula {
            place: PagePlace { chapter: self.index, index: self.formulas.len() },
            written: parsed.written.clone(),
            words: tree.words(&references),
            tree,
            references,
            is_display: false,
            numbers: Vec::new(),
        }
    }

    fn quoted(&mut self, reference: &TexLabel) -> String {
        let words = self.book.referent_words(self.index, &reference.id);
        text::shorten(self.report(words, &reference.span).unwrap_or(""), LONGEST_REFERENCE)
    }

    fn resolve_formula(&mut self, index: usize) -> TexFormula {
        let parsed = &self.book.mathematics[self.index].formulas[index];
        let mut formula = self.unnumbered(parsed);
        formula.is_display = self.chapter.formulas[index].display;

        let lines = self.outline.formulas.get(&index).filter(|_| parsed.tree.is_some());
        for own in lines.into_iter().flatten() {
            let number = FormulaNumber::new(
                &formula.tree,
                own.line,
                &own.number,
                formula.numbers.is_empty(),
            );
            let start = formula.numbers.last().map_or(0, |last| last.anchors.end);
            formula
                .numbers
                .push(FormulaNumber { anchors: start..start + own.anchors.len(), ..number });
        }
        formula
    }
}
