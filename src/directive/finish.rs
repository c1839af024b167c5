//! The second of a figure's two phases: once every figure has its data, its claims and marks.

use super::call::Call;
use super::construct::{Workshop, figure_kind};
use super::draft::{Draft, Search};
use super::marking;
use crate::base::diagnostic::{Diagnostic, Locate, OrReport, Outcome};
use crate::eval::{Checked, Evaluator, Value};
use crate::figure::{Figure, Show};
use crate::maths::budget::DEFAULT_STEPS;
use std::sync::Arc;

/// A figure whose claims all hold.
#[derive(Clone)]
pub struct Finished {
    pub figure: Arc<Figure>,
    pub claims: Vec<Checked>,
    /// Where stored data came from.
    pub origin: Option<String>,
    pub search: Option<Search>,
    pub solution: SolutionPlace,
}

/// Where a puzzle's solution goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolutionPlace {
    Nowhere,
    Shown,
    Folded,
    End,
}

impl SolutionPlace {
    fn of(call: &Call) -> Outcome<Self> {
        if !figure_kind(call)?.has_solution {
            return Ok(Self::Nowhere);
        }
        let places = [
            ("none", Self::Nowhere),
            ("shown", Self::Shown),
            ("folded", Self::Folded),
            ("end", Self::End),
        ];
        Ok(call.choice("solution", &places)?.unwrap_or(Self::Nowhere))
    }
}

impl Workshop<'_> {
    /// Checks a figure's claims and adds its marks. Every false claim goes into `problems`.
    pub fn finish(
        self,
        call: &Call,
        draft: Draft,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Finished> {
        let budget = call.budget(DEFAULT_STEPS).report(problems)?;
        let call = &*call.with_values(&self.evaluator(&budget)).report(problems)?;
        let evaluator = self.evaluator(&budget).about(draft.subject.value());
        let claims = self.claims(call, &draft, &evaluator, problems);

        let mut marks = marking::marks(call, &draft, &evaluator).at(&call.span).report(problems)?;
        let solution = SolutionPlace::of(call).report(problems)?;
        if solution == SolutionPlace::Shown {
            marks.show.insert(Show::SOLUTION);
        }

        let kind = draft.kind.unwrap_or(call.kind.name).into();
        let figure = Figure { kind, subject: draft.subject, marks };
        problems.extend(figure.subject.flaw(&figure.marks).map(|flaw| flaw.at(call.span.clone())));
        problems.extend(marking::omissions(call, &figure));
        Some(Finished {
            figure: Arc::new(figure),
            claims: claims?,
            origin: draft.origin,
            search: draft.search,
            solution,
        })
    }

    /// The kind's own claim, those that came with the data, and those of `expect=`, if all hold.
    fn claims(
        self,
        call: &Call,
        draft: &Draft,
        evaluator: &Evaluator,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Vec<Checked>> {
        let problems_before = problems.len();
        let kind = draft.kind.and_then(|name| self.registry.get(name)).unwrap_or(&call.kind);
        let own = kind.figure()?.claim.filter(|_| !draft.is_unfinished);
        let is_named = |property: &str| {
            call.claims().any(|claim| evaluator.own_properties(claim).contains(&property))
        };
        let replaced = own.filter(|own| {
            is_named(own) || draft.alternatives.iter().any(|other| is_named(other.0))
        });

        let mut all = Vec::new();
        if let (Some(own), None) = (own, replaced) {
            let way_out = format!("to show a figure that fails, write `expect=\"not {own}\"`");
            let checked = self.check_unasked(own, &*draft.subject, evaluator.budget);
            let checked = checked.map_err(|error| error.or_help(way_out)).at(&call.span);
            all.extend(checked.report(problems).unwrap_or_default());
        }
        all.extend(draft.checked.iter().cloned());
        all.extend(call.claims().filter_map(|claim| evaluator.check(claim).report(problems)));
        if problems.len() > problems_before {
            return None;
        }

        if let Some(own) = replaced {
            problems.extend(self.unspoken_failure(call, draft, own, &all));
        }

        let mut claims: Vec<Checked> = Vec::with_capacity(all.len());
        for claim in all {
            let is_same = |earlier: &Checked| {
                earlier.text == claim.text
                    && earlier.is_before_transform == claim.is_before_transform
            };
            if !claims.iter().any(is_same) {
                claims.push(claim);
            }
        }
        Some(claims)
    }

    /// A warning if `expect=` has replaced a claim that fails, without saying that it fails.
    ///
    /// A claim says so just when it would be false if the replaced one were true.
    fn unspoken_failure(
        self,
        call: &Call,
        draft: &Draft,
        own: &'static str,
        checked: &[Checked],
    ) -> Option<Diagnostic> {
        if checked.iter().any(|claim| claim.text == own && !claim.is_before_transform) {
            return None;
        }

        let budget = call.budget(DEFAULT_STEPS).ok()?;
        let mut supposed = draft.alternatives.clone();
        supposed.push((own, Value::True));
        let evaluator = self.evaluator(&budget).about(draft.subject.value()).supposing(&supposed);
        let speaks_of_it = |claim: &&_| {
            let properties = evaluator.own_properties(claim);
            supposed.iter().any(|(name, _)| properties.contains(name))
        };
        if call
            .claims()
            .filter(speaks_of_it)
            .any(|claim| matches!(evaluator.refute(claim), Ok(Some(_))))
        {
            return None;
        }

        let budget = call.budget(DEFAULT_STEPS).ok()?;
        let failure = self.check_unasked(own, &*draft.subject, &budget).err()?;
        let message = format!("`{own}` does not hold for this figure, and no claim says so");
        Some(
            Diagnostic::warning(message)
                .at(call.get("expect")?.span.clone())
                .note(failure.reason())
                .help(format!("if that is meant, add `not {own}` to `expect=`")),
        )
    }
}
