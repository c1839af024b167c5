//! Decides one link in one case: by algebra, and then at numbers.

use super::conditions::FormulaConditions;
use super::points::TrialPoints;
use super::reckoner::{LetterScope, PI, Reckoner, Sightings};
use super::relations::LinkFinding;
use super::series::PLACE_MARK;
use super::verdict::Refutation;
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::source::Span;
use crate::eval::conditions::Conditions;
use crate::eval::findings::Findings;
use crate::eval::machine::Machine;
use crate::eval::provisos::Provisos;
use crate::eval::value::Value;
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::scalar::{Scalar, Symbol};
use crate::syntax::tex::meaning::{FormulaLink, RelationKind};
use std::collections::{BTreeSet, HashSet};

/// The steps that working a link out at one point may take, and at all of them.
const POINT_STEPS: u64 = 20_000_000;
const ALL_POINTS_STEPS: u64 = 100_000_000;
/// The steps that starting to work a link out takes.
const START_STEPS: u64 = 200;
/// At how many points a link that is proved is confirmed.
const SECOND_OPINIONS: usize = 2;

/// One case of a formula.
pub struct CaseTrial<'s, 'a> {
    pub scope: &'s LetterScope<'s, 'a>,
    pub given: &'s FormulaConditions,
    /// The values of the variables of its `for`.
    pub case: &'s [Value],
    pub budget: &'s Budget,
    pub findings: &'s Findings,
}

/// What working a link out at numbers has shown.
#[derive(Default)]
struct PointsTried {
    refutation: Option<Refutation>,
    /// How many points met all the conditions, and at how many of those the link held.
    admitted: usize,
    agreed: usize,
    /// The first error in the conditions themselves.
    fault: Option<Diagnostic>,
}

impl Sightings {
    /// Adds what another working out has met.
    pub fn absorb(&mut self, mut other: Self) {
        self.symbols.append(&mut other.symbols);
        self.constants.append(&mut other.constants);
        self.defined.append(&mut other.defined);
    }
}

impl Reckoner<'_, '_> {
    /// What it has met, with the symbols of every value that was named.
    pub fn take_sightings(&mut self) -> Sightings {
        let seen = self.machine.symbols_seen.replace(HashSet::new()).into_iter().flatten();
        self.sightings.symbols.extend(seen.filter(|name| !name.starts_with(PLACE_MARK)));
        std::mem::take(&mut self.sightings)
    }
}

impl<'s, 'a> CaseTrial<'s, 'a> {
    /// One that has nothing in force but `conditions`.
    pub fn reckoner<'r>(
        &self,
        conditions: Conditions,
        budget: &'r Budget,
        findings: &'r Findings,
    ) -> Reckoner<'r, 'a>
    where
        's: 'r,
    {
        budget.count(START_STEPS);
        let slots = self.given.frame.max(self.case.len());
        let mut machine = Machine::new(self.scope.setting, budget, findings, slots);
        machine.conditions = conditions;
        machine.symbols_seen = Some(HashSet::new());
        machine.is_proving = true;

        Reckoner {
            scope: self.scope,
            machine,
            budget,
            case: self.case,
            indices: Vec::new(),
            varying: Vec::new(),
            open_sums: 0,
            is_plain: false,
            is_pi_free: false,
            sightings: Sightings::default(),
        }
    }

    /// Values at which a link fails, or `None` if it holds. It adds to `seen`, which has the
    /// symbols of the conditions.
    pub fn link(
        &self,
        link: &FormulaLink,
        conditions: &Conditions,
        seen: &mut Sightings,
    ) -> Outcome<Option<Refutation>> {
        let (finding, mut own) = self.by_algebra(link, conditions);
        own.symbols.extend(self.given_symbols(conditions));

        let defined = |(name, value)| format!("this chapter defines {name} as {value}");
        let mut notes: Vec<String> = own.constants.iter().map(defined).collect();
        notes.extend(std::mem::take(&mut own.notes));

        // An audit has no use for values of free letters.
        let is_hopeless = self.scope.is_lenient
            || own.is_meaningless
            || own.symbols.is_empty()
            || self.budget.is_spent();
        let symbols = own.symbols.clone();
        seen.absorb(own);

        let is_proved = matches!(finding, Ok(LinkFinding { holds: Some(true), .. }));
        let finding = match finding {
            Err(error) if is_hopeless || error.severity() == Severity::Consequence => {
                return Err(error);
            }
            Ok(LinkFinding { sides: reason, .. }) if symbols.is_empty() => {
                let span = self.span_of(link);
                return Ok((!is_proved).then(|| Refutation {
                    span,
                    values: Vec::new(),
                    reason,
                    notes,
                }));
            }
            Ok(_) if self.scope.is_lenient => return Ok(None),
            finding => finding,
        };

        let letter = symbols.iter().find(|name| &***name == "n").or(symbols.first());
        let help = format!(
            "test it over a range, as in `{{check for {} in 1..40}}`",
            letter.map_or("n", |own| own)
        );

        let mut tried = self.at_points(link, conditions, symbols, &finding);
        let Some(refutation) = tried.refutation.take() else {
            let verdict = finding.and_then(|finding| self.unrefuted(link, finding, tried));
            return verdict.map(|()| None).map_err(|error| error.or_help(help));
        };
        if let Some(difference) = finding.ok().and_then(|finding| finding.difference) {
            notes.insert(0, format!("the left side less the right is {difference}"));
        }
        Ok(Some(Refutation { notes, ..refutation }))
    }

    /// Works a link out with symbols. Algebra cannot use an interval, so π may be a symbol too.
    fn by_algebra(
        &self,
        link: &FormulaLink,
        conditions: &Conditions,
    ) -> (Outcome<LinkFinding>, Sightings) {
        let mut reckoner = self.reckoner(conditions.clone(), self.budget, self.findings);
        let first = (reckoner.link(link), reckoner.take_sightings());
        if first.0.is_ok() || !first.1.has_pi {
            return first;
        }

        let aside = Findings::default();
        let mut reckoner = self.reckoner(conditions.clone(), self.budget, &aside);
        reckoner.is_pi_free = true;
        let (finding, mut sightings) = (reckoner.link(link), reckoner.take_sightings());

        let mut provisos = aside.provisos.take();
        let holds = matches!(finding, Ok(LinkFinding { holds: Some(true), .. }));
        if !holds || provisos.wholes.contains(PI) || aside.idleness().is_some() {
            return first;
        }

        // It is the root of no polynomial.
        provisos.divisors.retain(|divisor| divisor.symbols().iter().any(|name| &**name != PI));
        self.findings.provisos.borrow_mut().extend(&provisos);
        sightings.symbols.remove(PI);
        (finding, sightings)
    }

    /// The symbols that the conditions tie to others.
    fn given_symbols(&self, conditions: &Conditions) -> BTreeSet<Symbol> {
        let sides =
            conditions.equalities.iter().flat_map(|equality| [&equality.left, &equality.right]);
        sides.flat_map(Scalar::symbols).chain(self.given.symbols()).collect()
    }

    /// Fails unless a link that no numbers refute has been proved.
    fn unrefuted(
        &self,
        link: &FormulaLink,
        finding: LinkFinding,
        tried: PointsTried,
    ) -> Outcome<()> {
        if let Some(fault) = tried.fault.filter(|_| tried.admitted == 0) {
            return Err(fault);
        }

        let has_sums = !self.findings.provisos.borrow().counts.is_empty();
        let what = match (finding.holds, link.relation) {
            (Some(true), _) if tried.admitted > 0 || !has_sums => return Ok(()),
            (Some(true), _) => "no values were found at which all its sums run forwards".into(),
            _ if tried.admitted == 0 => "no values were found that meet the conditions".into(),
            (_, RelationKind::Equal) if !link.is_denied => {
                format!(
                    "the conditions leave a difference of {}",
                    finding.difference.unwrap_or(finding.sides)
                )
            }
            _ => "no small values refute it, but algebra does not prove it".to_string(),
        };
        Err(Diagnostic::error("undecided: this is neither proved nor refuted")
            .at(self.span_of(link))
            .label(what))
    }

    /// From its left side, or from its sign if that starts a line, to the end of its right.
    fn span_of(&self, link: &FormulaLink) -> Span {
        let (start, sign) = (link.left.span.start.min(link.span.start), link.span.start);
        let is_one_line =
            self.scope.setting.text.get(start..sign).is_some_and(|own| !own.contains('\n'));
        (if is_one_line { start } else { sign })..link.right.span.end.max(link.span.end)
    }

    /// Works a link out at numbers that meet the conditions, until it fails or is confirmed.
    fn at_points(
        &self,
        link: &FormulaLink,
        conditions: &Conditions,
        mut symbols: BTreeSet<Symbol>,
        finding: &Outcome<LinkFinding>,
    ) -> PointsTried {
        let is_proved = matches!(finding, Ok(LinkFinding { holds: Some(true), .. }));
        let provisos = self.findings.provisos.borrow().clone();
        let mut landmarks = self.given.landmarks.clone();
        let bounds = provisos.counts.iter().map(|count| count.constant().abs());
        landmarks.extend(bounds.filter(|bound| *bound > Number::ONE));

        // Nobody means a factorial or a term of a sequence to be taken below 1, unless they say so.
        let is_for_counting = finding.is_err() && self.given.is_empty();
        let mut points = TrialPoints::new(&landmarks, is_for_counting);
        let mut tried = PointsTried::default();
        let mut steps = 0;
        while points.advance(symbols.len())
            && steps < ALL_POINTS_STEPS
            && tried.refutation.is_none()
        {
            if is_proved
                && (tried.agreed >= SECOND_OPINIONS || tried.admitted >= 3 * SECOND_OPINIONS)
            {
                break;
            }

            // A point at which the link has no value tells nothing.
            let budget = Budget::new(POINT_STEPS);
            if let Ok(Some(point)) = points.fix(&symbols, conditions.clone(), &budget) {
                self.at_point(link, &point, &provisos, &mut symbols, &budget, &mut tried).ok();
            }
            steps += budget.used();
        }

        self.budget.count(steps);
        tried
    }

    /// Symbols that algebra gave up before it met join `symbols`.
    fn at_point(
        &self,
        link: &FormulaLink,
        point: &[(Symbol, Number)],
        provisos: &Provisos,
        symbols: &mut BTreeSet<Symbol>,
        budget: &Budget,
        tried: &mut PointsTried,
    ) -> Outcome<()> {
        let is_arithmetic =
            matches!(link.relation, RelationKind::Congruent | RelationKind::Divides);
        if is_arithmetic && !point.iter().all(|(_, number)| number.is_integer()) {
            return Ok(());
        }

        let mut fixed = Conditions::default();
        for (symbol, number) in point {
            fixed.equate(&Scalar::symbol(symbol).into(), &number.clone().into(), budget)?;
        }
        if !fixed.meet(provisos, budget)? {
            return Ok(());
        }

        let findings = Findings::default();
        let mut reckoner = self.reckoner(fixed, budget, &findings);
        reckoner.is_plain = true;
        match self.given.are_met(&mut reckoner) {
            Ok(true) => tried.admitted += 1,
            Ok(false) => return Ok(()),
            Err(fault) => return Err(tried.fault.get_or_insert(fault).clone()),
        }

        let finding = reckoner.link(link);
        let count = symbols.len();
        symbols.append(&mut reckoner.take_sightings().symbols);
        match finding? {
            _ if symbols.len() > count => {}
            LinkFinding { holds: Some(false), sides, .. } => {
                let values =
                    point.iter().map(|(symbol, number)| format!("{symbol} = {number}")).collect();
                tried.refutation = Some(Refutation {
                    span: self.span_of(link),
                    values,
                    reason: sides,
                    notes: Vec::new(),
                });
            }
            LinkFinding { holds, .. } => tried.agreed += usize::from(holds.is_some()),
        }
        Ok(())
    }
}
