//! The way in: checks every link of a formula, in every case that its mark names.

use super::conditions::{FormulaConditions, conjuncts, letters_of};
use super::reckoner::{LetterScope, Sightings};
use super::trial::CaseTrial;
use super::verdict::{FormulaVerdict, Refutation, Standing};
use super::wording::{as_printed, with_bound};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::code::Variable;
use crate::eval::conditions::Conditions;
use crate::eval::evaluator::Evaluator;
use crate::eval::findings::Findings;
use crate::eval::machine::Machine;
use crate::eval::name_uses::{self, NameMeaning, NameUse};
use crate::eval::provisos::Provisos;
use crate::eval::resolve::Uses;
use crate::eval::value::Value;
use crate::maths::scalar::Symbol;
use crate::syntax::expression::{self, CheckHead};
use crate::syntax::tex::meaning::{Arity, FormulaLink, Letter};
use std::ops::ControlFlow;

/// Checks one formula.
pub struct FormulaChecker<'e, 'a> {
    evaluator: &'e Evaluator<'a>,
    head: &'e CheckHead,
    scope: LetterScope<'e, 'a>,
    /// The head of its `for`, and the slots that this needs.
    generators: Vec<Variable>,
    frame: usize,
    /// The definitions that its `for` names.
    names: Vec<NameUse>,
}

/// What has been found in the cases so far.
#[derive(Default)]
struct CaseTally {
    cases: u64,
    seen: Sightings,
    refutation: Option<Refutation>,
}

impl<'e, 'a> FormulaChecker<'e, 'a> {
    /// One for a formula whose mark says `head`.
    pub fn new(evaluator: &'e Evaluator<'a>, head: &'e CheckHead) -> Outcome<Self> {
        let ((generators, variables), mut uses) =
            evaluator.resolve_with(|resolver| resolver.noting_names().cases(&head.generators));
        let mut names = name_uses::settle(uses.names.take().unwrap_or_default());
        names.retain(|own| matches!(own.meaning, NameMeaning::Defined(_)));
        let generic = head.generic.iter().map(|(name, _)| name.clone()).collect();

        let scope = LetterScope {
            setting: &evaluator.setting,
            variables,
            generic,
            is_lenient: false,
            divides_down: false,
        };
        let checker = Self { evaluator, head, scope, generators, frame: uses.frame, names };
        checker.report(uses)?;
        Ok(checker)
    }

    fn report(&self, uses: Uses) -> Outcome<()> {
        for warning in uses.warnings {
            self.evaluator.warn(warning);
        }
        uses.error.map_or(Ok(()), Err)
    }

    /// What a name is here, which decides whether `f(x)` is a call or a product.
    pub fn arity(&self, letter: &Letter) -> Arity {
        let names = self.scope.setting.environment.names();
        let mut own = self.scope.variables.iter().chain(&self.scope.generic);
        if own.any(|name| letter.spellings.contains(name)) {
            return Arity::Value;
        }

        match letter.spellings.iter().find_map(|name| self.scope.definition(name)) {
            None => Arity::Undefined,
            Some(definition) if definition.is_function => {
                Arity::Function(names.routine(definition.slot).ok().map(|own| own.parameters.len()))
            }
            Some(definition) => match names.value(definition) {
                Ok(defined) if defined.value.is_function() => Arity::Function(None),
                _ => Arity::Value,
            },
        }
    }

    /// The verdict on a formula, or an error if it is not as its mark says. `whole` is its TeX.
    pub fn check(&self, links: &[FormulaLink], whole: &Span) -> Outcome<FormulaVerdict> {
        let letters = letters_of(links);
        self.require_named_letters(&letters)?;

        let mut given = FormulaConditions::default();
        if let Some(conditions) = &self.head.conditions {
            let uses;
            (given, uses) = FormulaConditions::new(conditions, &letters, &self.scope);
            self.report(uses)?;
        }

        let (findings, budget) = (Findings::default(), self.evaluator.budget);
        let mut tally = CaseTally::default();
        let mut machine = Machine::new(self.scope.setting, budget, &findings, self.frame);
        machine.with_each_case(&self.generators, self.scope.variables.len(), &mut |case| {
            let trial =
                CaseTrial { scope: &self.scope, given: &given, case, budget, findings: &findings };
            self.try_case(&trial, links, &mut tally)
        })?;

        if tally.cases == 0 {
            bail!(self.head.span => "this has no cases, so it checks nothing");
        }
        match (tally.refutation.take(), self.head.is_denied) {
            (Some(refutation), false) => Err(refutation.into_error(links.len() > 1)),
            (None, true) => Err(Diagnostic::error("this formula is marked as false, but it holds")
                .at(whole.clone())),
            (refutation, _) => Ok(self.verdict(tally, refutation, &findings, &letters)),
        }
    }

    /// A mark that names only letters which the formula lacks has a misprint in it.
    fn require_named_letters(&self, letters: &[Letter]) -> Outcome<()> {
        let is_used = |name: &String| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
            letters
                .iter()
                .flat_map(|letter| &letter.spellings)
                .any(|own| own == stem || own == name)
        };

        if let Some((name, span)) = self.head.generic.iter().find(|(name, _)| !is_used(name)) {
            bail!(span => "the formula has no letter `{name}`");
        }
        match (&self.scope.variables[..], self.head.generators.first()) {
            (names @ [name, ..], Some(first)) if !names.iter().any(is_used) => {
                bail!(first.pattern.span() => "the formula has no letter `{name}`")
            }
            _ => Ok(()),
        }
    }

    fn try_case(
        &self,
        trial: &CaseTrial,
        links: &[FormulaLink],
        tally: &mut CaseTally,
    ) -> Outcome<ControlFlow<()>> {
        let mut reckoner =
            trial.reckoner(Conditions::with_definitions(), trial.budget, trial.findings);
        if !trial.given.suppose(&mut reckoner)? {
            return Ok(ControlFlow::Continue(()));
        }
        let conditions = reckoner.machine.conditions.clone();

        // What it divides by is no proviso of the formula's.
        let aside = Findings::default();
        trial.given.admit_others(&mut trial.reckoner(conditions.clone(), trial.budget, &aside))?;
        tally.cases += 1;

        for link in links {
            if let Some(mut refutation) = trial.link(link, &conditions, &mut tally.seen)? {
                let named =
                    |(name, value): (&String, &Value)| format!("{name} = {}", value.brief());
                let case = self.scope.variables.iter().zip(trial.case).map(named);
                refutation.values = case.chain(refutation.values).collect();

                tally.refutation = Some(refutation);
                return Ok(ControlFlow::Break(()));
            }
            conditions.admit(&trial.findings.provisos.borrow(), trial.budget).at(&link.span)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn verdict(
        &self,
        tally: CaseTally,
        refutation: Option<Refutation>,
        findings: &Findings,
        letters: &[Letter],
    ) -> FormulaVerdict {
        let printed = |code: &str| as_printed(code, letters);
        let quoted = |span: &Span| printed(&expression::wording(self.scope.setting.text, span));
        let Sightings { mut symbols, constants, defined, .. } = tally.seen;

        let standing = if let Some(doubt) = findings.idleness() {
            self.evaluator.warn(self.evaluator.placed(doubt).note("the formula gets no mark"));
            Standing::Idle
        } else if let Some(refutation) = refutation {
            Standing::Refuted(printed(&refutation.witness()))
        } else if let Some(range) = &self.head.range {
            Standing::Tested(tally.cases, quoted(range))
        } else if symbols.is_empty() {
            Standing::Holds
        } else {
            Standing::Proved
        };

        let mut provisos = findings.provisos.take();
        if matches!(standing, Standing::Refuted(_) | Standing::Idle) {
            provisos = Provisos::default();
            symbols.clear();
        }

        let mut conditions: Vec<String> = Vec::new();
        let constants = constants.iter().map(|(name, value)| printed(&format!("{name} = {value}")));
        let given = self.head.conditions.iter().flat_map(conjuncts).map(|part| quoted(&part.span));
        for condition in
            constants.chain(given).chain(provisos.written().iter().map(|own| printed(own)))
        {
            if !conditions.contains(&condition) {
                conditions.push(condition);
            }
        }

        let (wholes, others): (Vec<&Symbol>, Vec<_>) =
            symbols.iter().partition(|own| provisos.wholes.contains(*own));
        let whole_letters =
            wholes.iter().map(|own| with_bound(printed(own), &mut conditions)).collect();
        let letters = others.iter().map(|own| printed(own)).collect();

        let of_letter =
            |(name, slot)| NameUse { name, place: 0..0, meaning: NameMeaning::Defined(slot) };
        let names = defined.into_iter().map(of_letter).chain(self.names.clone()).collect();
        FormulaVerdict { standing, letters, whole_letters, conditions, names }
    }

    /// Tries a link that nobody has marked. `None` if it has a free letter or cannot be decided,
    /// and otherwise the error that it would be.
    pub fn audit(&mut self, link: &FormulaLink, divides_down: bool) -> Option<Outcome<()>> {
        (self.scope.is_lenient, self.scope.divides_down) = (true, divides_down);
        let (given, findings) = (FormulaConditions::default(), Findings::default());
        let budget = self.evaluator.budget;
        let trial =
            CaseTrial { scope: &self.scope, given: &given, case: &[], budget, findings: &findings };

        let mut seen = Sightings::default();
        let refutation = trial.link(link, &Conditions::default(), &mut seen).ok()?;
        seen.symbols.is_empty().then(|| refutation.map_or(Ok(()), |own| Err(own.into_error(false))))
    }
}
