//! Looks over a manuscript that need have no marks: tries its arithmetic, lists the numbers that
//! are typed into captions, and counts what is checked.

use super::chapter::Chapter;
use super::chapter_formulas::ChapterFormulas;
use super::evaluate::{Evaluation, EvaluationAids};
use super::formula_checks::FormulaTask;
use super::manuscript::Manuscript;
use super::product::Product;
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::parallel::gather;
use crate::base::source::{Source, Span};
use crate::base::text;
use crate::eval::formula::FormulaChecker;
use crate::maths::budget::Budget;
use crate::syntax::expression::CheckHead;
use crate::syntax::markdown::{Item, Node};
use crate::syntax::tex::meaning::{Fold, FormulaLink, Quantity, QuantityKind, RelationKind};
use pulldown_cmark::{Event, Tag};
use rayon::prelude::*;
use std::sync::Arc;

/// The steps that a relation may take, which nobody has asked to have checked.
const RELATION_STEPS: u64 = 20_000_000;

/// Words that may give a quotient no remainder.
const ROUNDING_WORDS: [&str; 4] = ["integer division", "rounded down", "rounding down", "truncat"];
/// Words that may take a formula out of ordinary arithmetic, or say that it is false.
const OTHER_SENSES: [&str; 10] = [
    "modulo",
    "modular",
    " mod ",
    "in base",
    "in binary",
    "finite field",
    "contradiction",
    "fallacy",
    "misprint",
    "wrongly",
];

/// A number after one of these is a name.
const NAMING_WORDS: [&str; 6] = ["figure", "fig.", "table", "issue", "page", "chapter"];

/// What an audit has found in one chapter.
pub struct ChapterAudit {
    pub source: Arc<Source>,
    pub counts: AuditCounts,
    /// Each relation that is false.
    pub faults: Vec<Diagnostic>,
    /// Where each number stands that is typed into a caption.
    pub typed_numbers: Vec<Span>,
}

/// How much of some chapters is checked.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub struct AuditCounts {
    pub formulas: usize,
    /// The formulas that state a relation.
    pub relations: usize,
    /// Those of them that a build checks.
    pub checked_formulas: usize,
    /// The others in which the audit could decide something.
    pub tried_formulas: usize,
    /// Computed figures, and pictures from files.
    pub figures: usize,
    /// The figures of which some claim holds.
    pub checked_figures: usize,
}

impl std::ops::AddAssign for AuditCounts {
    fn add_assign(&mut self, other: Self) {
        self.formulas += other.formulas;
        self.relations += other.relations;
        self.checked_formulas += other.checked_formulas;
        self.tried_formulas += other.tried_formulas;
        self.figures += other.figures;
        self.checked_figures += other.checked_figures;
    }
}

/// Audits each chapter. What else is wrong with the book goes into `problems`.
pub fn audit(
    manuscript: &Manuscript,
    aids: EvaluationAids,
    problems: &mut Vec<Diagnostic>,
) -> Vec<ChapterAudit> {
    let evaluation = Evaluation::of_values(manuscript, aids, problems);
    let products = evaluation.finish(problems);

    let of_chapter = |(index, chapter): (usize, &Arc<Chapter>)| {
        let mut faults = Vec::new();
        let formulas = ChapterFormulas::of(&evaluation, index, &products[index], None, &mut faults);
        faults.retain(Diagnostic::is_error);

        let mut audit = ChapterAudit {
            source: chapter.source.clone(),
            counts: figure_counts(chapter, &products[index]),
            faults,
            typed_numbers: typed_numbers(chapter),
        };
        audit.try_formulas(chapter, &formulas, &evaluation, index);
        (audit, formulas.mathematics.problems.clone())
    };

    let audits: Vec<_> = manuscript.chapters.par_iter().enumerate().map(of_chapter).collect();
    gather(audits, problems)
}

impl ChapterAudit {
    fn try_formulas(
        &mut self,
        chapter: &Chapter,
        formulas: &ChapterFormulas,
        evaluation: &Evaluation,
        number: usize,
    ) {
        let scope = evaluation.scope(number);
        for (index, parsed) in formulas.mathematics.formulas.iter().enumerate() {
            self.counts.formulas += 1;
            if chapter.formulas[index].check.is_some() {
                self.counts.relations += 1;
                self.counts.checked_formulas += usize::from(formulas.checks.contains_key(&index));
            } else {
                self.try_formula(&FormulaTask { chapter, index, parsed, scope });
            }
        }
    }

    fn try_formula(&mut self, task: &FormulaTask) {
        task.scope.with_host(&task.chapter.source, |host| {
            let (head, budget) = (CheckHead::default(), Budget::new(RELATION_STEPS));
            let evaluator = host.workshop().evaluator(&budget);
            let Ok(mut checker) = FormulaChecker::new(&evaluator, &head) else { return };
            let Some(meaning) = task.meaning(&checker, 10) else { return };

            self.counts.relations += usize::from(meaning.has_relation);
            let links = meaning.links.iter().flatten().filter(|_| !meaning.has_context);
            let prose = prose_around(task);
            let judge = |link| judged(link, &mut checker, &prose);
            let verdicts: Vec<_> =
                links.filter(|link| is_arithmetic(link)).filter_map(judge).collect();

            self.counts.tried_formulas += usize::from(!verdicts.is_empty());
            let faults = verdicts.into_iter().filter_map(Result::err);
            self.faults.extend(faults.map(|fault| fault.within(&task.chapter.source)));
        });
    }
}

/// `n = 7` says which case is meant, whatever the chapter has called n. `0 = 1` ends an argument.
fn is_arithmetic(link: &FormulaLink) -> bool {
    let is_name = |side: &Quantity| {
        matches!(&side.kind, QuantityKind::Letter(letter) if letter.name() != "π")
            && side.parts.is_empty()
    };
    let is_whole = |side: &Quantity| side.numeral().is_some_and(|own| own.places == Some(0));

    // (12)(23) may be cycles, and (2/7)(3/7) Legendre symbols.
    let is_doubtful = &mut |part: &Quantity| {
        let is_symbol = |own: &Quantity| {
            own.is_bracketed
                && (own.numeral().is_some()
                    || own.kind == (QuantityKind::Ratio { is_stacked: true }))
        };
        part.kind == QuantityKind::All(Fold::Product) && part.parts.iter().any(is_symbol)
    };

    match link.relation {
        _ if link.left.any(is_doubtful) || link.right.any(is_doubtful) => false,
        RelationKind::Near => true,
        _ if is_name(&link.left) || is_name(&link.right) => false,
        RelationKind::Congruent | RelationKind::Divides => true,
        RelationKind::Equal | RelationKind::Less | RelationKind::Greater => {
            !(is_whole(&link.left) && is_whole(&link.right))
        }
    }
}

/// The text from a few sentences before a formula to the one after it.
fn prose_around<'t>(task: &FormulaTask<'t>) -> [&'t str; 2] {
    let (text, span) = (task.chapter.source.text.as_str(), task.span());
    [
        &text[text.floor_char_boundary(span.start.saturating_sub(300))..span.start],
        &text[span.end..text.floor_char_boundary(span.end + 100)],
    ]
}

/// The verdict on a link, in the light of the words around it.
fn judged(link: &FormulaLink, checker: &mut FormulaChecker, prose: &[&str]) -> Option<Outcome<()>> {
    let Err(fault) = checker.audit(link, false)? else { return Some(Ok(())) };

    let prose = text::single_spaced(&prose.join(" ")).to_lowercase();
    let says = |phrase: &&str| prose.contains(phrase);
    if ROUNDING_WORDS.iter().any(says) && matches!(checker.audit(link, true), Some(Ok(()))) {
        return Some(Ok(()));
    }

    Some(Err(match OTHER_SENSES.into_iter().find(says) {
        Some(phrase) => fault
            .with_severity(Severity::Warning)
            .note(format!("the text says “{}”, so this may be meant", phrase.trim())),
        None => fault,
    }))
}

fn figure_counts(chapter: &Chapter, products: &[Option<Product>]) -> AuditCounts {
    let is_image =
        |node: &&Node| matches!(node.item, Item::Markdown(Event::Start(Tag::Image { .. })));
    let computed = chapter.each_call().filter(|(_, call)| call.kind.is_figure()).count();

    let is_checked = |product: &&Product| match product {
        Product::Figure(finished) => finished.claims.iter().any(|claim| !claim.is_idle),
        _ => false,
    };
    AuditCounts {
        figures: computed + chapter.nodes.iter().filter(is_image).count(),
        checked_figures: products.iter().flatten().filter(is_checked).count(),
        ..AuditCounts::default()
    }
}

/// The numbers in captions that are neither computed nor in a checked formula.
fn typed_numbers(chapter: &Chapter) -> Vec<Span> {
    let nodes = chapter.each_call().flat_map(|(index, _)| chapter.phrase(index, "caption"));

    let mut typed = Vec::new();
    for node in nodes {
        match node.item {
            Item::Markdown(Event::Text(_)) => typed.extend(numbers_in(chapter, node.span.clone())),
            Item::Formula(index) if chapter.formulas[index].check.is_none() => {
                let formula = &chapter.formulas[index];
                let is_computed = |number: &Span| {
                    chapter.spans[formula.directives.clone()]
                        .iter()
                        .any(|own| own.contains(&number.start))
                };
                typed.extend(
                    numbers_in(chapter, formula.tex.clone()).filter(|own| !is_computed(own)),
                );
            }
            _ => {}
        }
    }
    typed.sort_by_key(|span| span.start);
    typed
}

/// Those that are no part of a name, and no script.
fn numbers_in(chapter: &Chapter, span: Span) -> impl Iterator<Item = Span> {
    let text = chapter.source.text.get(span.clone()).unwrap_or("");
    let mut at = 0;

    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(|c: char| c.is_ascii_digit())?;
            let rest = &text[start..];
            let length =
                rest.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(rest.len());
            at = start + rest[..length].trim_end_matches(['.', ',']).len();

            let before = text[..start].trim_end_matches('{');
            let follows_command = before.trim_end_matches(char::is_alphabetic).ends_with('\\');
            let word = before.trim_end().rsplit(' ').next().unwrap_or("").to_lowercase();
            if NAMING_WORDS.contains(&word.as_str()) {
                continue;
            }
            if follows_command || !before.ends_with(|c: char| c.is_alphabetic() || "_^".contains(c))
            {
                return Some(span.start + start..span.start + at);
            }
        }
    })
}
