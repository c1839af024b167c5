//! Checks the formulas that have a mark, from the very trees that are typeset.

use super::chapter::Chapter;
use super::inquiries::{Inquiries, InquiryLog};
use super::mathematics::ParsedFormula;
use super::printing;
use super::reuse::Reuse;
use super::scope::Scope;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::labels::{self, Labels};
use crate::base::source::Span;
use crate::base::text;
use crate::directive::argument::{Given, Givens};
use crate::directive::host::Host;
use crate::eval::formula::{FormulaChecker, FormulaVerdict, Standing};
use crate::eval::{NameUse, Supplies};
use crate::maths::budget::DEFAULT_STEPS;
use crate::syntax::tex::meaning::{self, FormulaMeaning, Vocabulary};
use crate::syntax::{directive, expression};
use std::sync::Arc;

/// No more conditions or letters than this are spelt out in a mark.
const MOST_LISTED: usize = 8;

/// The languages in which a comma among digits always marks thousands.
const POINT_LANGUAGES: [&str; 10] = ["en", "zh", "ja", "ko", "he", "hi", "th", "ms", "ga", "cy"];

/// A formula that is as its mark says.
#[derive(Clone)]
pub struct CheckedFormula {
    pub standing: Standing,
    /// How far it holds, as in "for all x, where x ≠ 1". It may be empty.
    pub extent: String,
    /// That of its mark, and of its row in the list of checks.
    pub anchor: String,
    pub names: Vec<NameUse>,
    /// The data that its check has read.
    pub supplies: Supplies,
    /// If the evaluation keeps its workings.
    pub inquiries: Option<Arc<Inquiries>>,
}

/// One formula of a chapter, with all that checking it needs.
pub struct FormulaTask<'a> {
    pub chapter: &'a Chapter,
    pub index: usize,
    pub parsed: &'a ParsedFormula,
    pub scope: Scope<'a>,
}

impl FormulaTask<'_> {
    /// Where its TeX stands, without the spaces around it.
    pub fn span(&self) -> Span {
        let tex = &self.chapter.formulas[self.index].tex;
        let written = self.chapter.source.slice(tex);
        let start = tex.end - written.trim_start().len();
        start..start + written.trim().len()
    }

    /// What it says, in numerals of some base. `None` if its TeX or one of its values has failed.
    pub fn meaning(&self, checker: &FormulaChecker, base: usize) -> Option<FormulaMeaning> {
        let tree = self.parsed.tree.as_ref().filter(|_| !self.parsed.lacks_a_value)?;
        let language = self.scope.manuscript.settings.language().to_lowercase();
        let vocabulary = Vocabulary {
            place: &|span| self.parsed.places.of(span),
            arity: &|letter| checker.arity(letter),
            base,
            has_decimal_comma: !POINT_LANGUAGES.contains(&language.split(['-', '_']).next()?),
            is_lenient: self.chapter.formulas[self.index].check.is_none(),
        };
        Some(meaning::read(tree, &self.span(), &vocabulary))
    }

    /// Checks it, if it has a mark.
    pub fn check(&self, problems: &mut Vec<Diagnostic>) -> Option<CheckedFormula> {
        let mark = self.chapter.formulas[self.index].check.as_ref()?;
        let source = &self.chapter.source;

        let log = self.scope.logs.map(|_| InquiryLog::default());
        let scope = Scope { log: log.as_ref(), ..self.scope };
        let (verdict, warnings, supplies) = scope.with_host(source, |host| {
            (scope.timed(|| self.verdict(mark, host)), host.take_warnings(), host.take_supplies())
        });
        if !warnings.is_empty() {
            scope.require_rerun();
        }

        let messages = warnings.into_iter().chain(verdict.as_ref().err().cloned());
        problems.extend(messages.map(|message| message.at(self.span()).within(source)));

        let verdict = verdict.ok()?;
        Some(CheckedFormula {
            extent: extent(&verdict, &self.scope.manuscript.settings.labels),
            standing: verdict.standing,
            names: verdict.names,
            supplies,
            anchor: self.anchor(),
            inquiries: log.map(|log| Arc::new(log.take())),
        })
    }

    /// The verdict on a formula that was worded as this one is, if that still stands.
    pub fn kept(&self, earlier: &CheckedFormula, reuse: &Reuse) -> Option<CheckedFormula> {
        let asked = earlier.inquiries.as_ref()?;
        if !reuse.stands(asked, self.scope.chapter) {
            return None;
        }

        let inquiries = Some(reuse.renumbered(asked));
        let mut kept = CheckedFormula { anchor: self.anchor(), inquiries, ..earlier.clone() };
        reuse.renumber(&mut kept.names);
        Some(kept)
    }

    fn anchor(&self) -> String {
        let address = format!("{}#{}", self.chapter.page, self.index);
        format!("f{:x}", text::fingerprint(address.as_bytes()) >> 16)
    }

    fn verdict(&self, mark: &Span, host: &Host) -> Outcome<FormulaVerdict> {
        let text = &self.chapter.source.text;
        let head = expression::parse_check(&text[mark.clone()], mark.start)?;
        let options = options(text, head.span.end..mark.end)?;

        let budget = options.budget(DEFAULT_STEPS)?;
        let evaluator = host.workshop().evaluator(&budget);
        let checker = FormulaChecker::new(&evaluator, &head).at(mark)?;

        let meaning = self.meaning(&checker, printing::base_of(&options)?);
        let links = meaning.ok_or_else(Diagnostic::consequence)?.links;
        checker.check(&links.into_iter().collect::<Outcome<Vec<_>>>()?, &self.span())
    }
}

/// All that a check reads of its formula. The tree tells what the macros of its place have done.
pub fn wording(chapter: &Chapter, index: usize, parsed: &ParsedFormula) -> String {
    let formula = &chapter.formulas[index];
    let mark = formula.check.as_ref().map(|mark| chapter.source.slice(mark));
    let row = parsed.tree.as_ref().map(|tree| &tree.row);
    format!("{:?}", (mark, chapter.source.slice(&formula.tex), &parsed.written, row))
}

fn options(text: &str, span: Span) -> Outcome<Givens> {
    const KEYS: [&str; 3] = ["budget", "base", "digits"];

    let options: Vec<Given> =
        directive::arguments(text, span)?.into_iter().map(Given::from).collect();
    for option in &options {
        if option.key.is_empty() {
            bail!(option.span => "`for` and `given` come before any `key=value`");
        }
        if !KEYS.contains(&option.key.as_str()) {
            let error = Diagnostic::unknown("option of a check", &option.key, KEYS);
            return Err(error.at(option.key_span.clone()));
        }
    }
    Ok(Givens(options))
}

/// What a reader is told after the word "proved" or "tested".
fn extent(verdict: &FormulaVerdict, labels: &Labels) -> String {
    let list = |items: &[String]| match items.split_at_checked(MOST_LISTED) {
        Some((first, [_, ..])) => format!("{}, …", first.join(", ")),
        _ => text::list(items, labels.get("and")),
    };
    let cases = match &verdict.standing {
        Standing::Tested(count, range) => {
            let label = if *count == 1 { labels::ONE_CASE } else { labels::CASES };
            Some(labels.fill(label, &[("range", range), ("count", &count.to_string())]))
        }
        Standing::Refuted(witness) => Some(witness.clone()),
        Standing::Holds | Standing::Proved | Standing::Idle => None,
    };

    let (letters, wholes) = (list(&verdict.letters), list(&verdict.whole_letters));
    let letters = match (letters.is_empty(), wholes.is_empty()) {
        (true, true) => None,
        (false, true) => Some(labels.fill(labels::FOR_ALL, &[("letters", &letters)])),
        (true, false) => Some(labels.fill(labels::FOR_ALL_WHOLE, &[("letters", &wholes)])),
        (false, false) => {
            Some(labels.fill(labels::FOR_ALL_BOTH, &[("letters", &letters), ("wholes", &wholes)]))
        }
    };

    let conditions = Some(list(&verdict.conditions)).filter(|own| !own.is_empty());
    let conditions = conditions.map(|own| labels.fill(labels::WHERE, &[("conditions", &own)]));
    [cases, letters, conditions].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
