//! Turns the claims of a problem into variables and rules.

use super::implied::{Echelon, in_lowest_terms};
use super::network::Network;
use super::pairs::{Partners, Tryout};
use super::rule::{OutsideTest, PruningRule};
use super::store::{DeadEnd, Pruned, Var};
use super::terms::{Literal, SearchTerm, Shifted, Support, Terms};
use super::weighted::{Extremes, TermId, WeightedSum};
use crate::maths::Made;
use crate::maths::budget::Budget;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The most steps that go on trying claims out, and the most tables that this makes.
const TRYING_STEPS: u64 = 40_000_000;
const MOST_TABLES: usize = 20_000;
/// The steps that making a variable or a rule takes.
const MAKING_STEPS: u64 = 100;

impl Network {
    /// The problem of making some claims hold, and perhaps of making a term small.
    pub fn new(
        terms: &Terms,
        claims: &[Literal],
        objective: Option<TermId>,
        budget: &Budget,
    ) -> Made<Self> {
        let mut builder = NetworkBuilder {
            terms,
            network: Self { unknowns: terms.unknowns.len(), ..Self::default() },
            variables: FxHashMap::default(),
            values: vec![0; terms.count()],
            trying_steps: 0,
            tables: 0,
        };
        let is_impossible = builder.build(claims, objective).is_err();

        let mut network = builder.network;
        network.is_impossible |= is_impossible;
        let made = (network.start.count() + network.rules.len()) as u64;
        let steps = std::mem::take(&mut network.start.steps) + builder.trying_steps;
        budget.spend((steps + MAKING_STEPS * made) as usize + terms.count())?;
        Ok(network)
    }
}

struct NetworkBuilder<'t> {
    terms: &'t Terms,
    network: Network,
    variables: FxHashMap<TermId, Var>,
    /// Room for the value of each term, while claims are tried out.
    values: Vec<i64>,
    trying_steps: u64,
    tables: usize,
}

impl NetworkBuilder<'_> {
    fn build(&mut self, claims: &[Literal], objective: Option<TermId>) -> Pruned {
        for &unknown in &self.terms.unknowns {
            let var = self.network.add_variable(self.terms.extremes(unknown));
            self.variables.insert(unknown, var);
        }
        self.network.doubt = self.network.add_variable(Extremes { low: 0, high: 1 });

        let claims = self.conjuncts(claims)?;
        let claims = self.try_out(claims)?;

        let is_direct = |claim: &Literal| {
            let term = self.terms.get(claim.term);
            !claim.is_denied && matches!(term, SearchTerm::Equal(..) | SearchTerm::Distinct(_))
        };
        let (direct, others): (Vec<Literal>, Vec<Literal>) =
            claims.into_iter().partition(is_direct);

        let operands = direct.iter().flat_map(|claim| self.terms.get(claim.term).operands());
        let needed = operands.chain(others.iter().map(|claim| claim.term)).chain(objective);
        for term in self.terms.cone(needed) {
            self.define(term);
        }
        for claim in others {
            self.network.start.fix(self.variables[&claim.term], claim.holding_value())?;
        }
        self.require(&direct);

        self.network.objective = objective.map(|term| self.variables[&term]);
        self.network.connect();
        Ok(())
    }

    /// The claims, with every conjunction taken apart.
    fn conjuncts(&mut self, claims: &[Literal]) -> Result<Vec<Literal>, DeadEnd> {
        let mut seen = FxHashSet::default();
        let mut waiting = claims.to_vec();
        let mut conjuncts = Vec::new();
        while let Some(claim) = waiting.pop() {
            self.network.start.steps += 10;
            match self.terms.get(claim.term) {
                _ if claim == Literal::FALSE || seen.contains(&!claim) => return Err(DeadEnd),
                _ if !seen.insert(claim) => {}
                SearchTerm::All(parts) if !claim.is_denied => waiting.extend(parts),
                _ => conjuncts.push(claim),
            }
        }
        conjuncts.sort_unstable();
        Ok(conjuncts)
    }

    /// Settles the claims about one unknown, and makes tables of those about two. Gives the rest.
    fn try_out(&mut self, claims: Vec<Literal>) -> Result<Vec<Literal>, DeadEnd> {
        let mut of_one: BTreeMap<TermId, Vec<Literal>> = BTreeMap::new();
        let mut of_two: BTreeMap<[TermId; 2], Vec<Literal>> = BTreeMap::new();
        let mut rest = Vec::new();

        for claim in claims {
            let is_linear = match self.terms.get(claim.term) {
                SearchTerm::AtMostZero(_) => true,
                SearchTerm::Equal(..) => !claim.is_denied,
                _ => false,
            } && self.is_of_unknowns(claim.term);

            match self.terms.support(claim.term) {
                Support::One(only) => of_one.entry(only).or_default().push(claim),
                Support::Two(a, b) if !is_linear => of_two.entry([a, b]).or_default().push(claim),
                _ => rest.push(claim),
            }
        }

        for (unknown, claims) in of_one {
            if !self.filter(unknown, &claims)? {
                rest.extend(claims);
            }
        }
        for (unknowns, claims) in of_two {
            if !self.tabulate(unknowns, &claims) {
                rest.extend(claims);
            }
        }
        Ok(rest)
    }

    fn is_of_unknowns(&self, term: TermId) -> bool {
        let operands = self.terms.get(term).operands();
        operands.into_iter().all(|own| matches!(self.terms.get(own), SearchTerm::Unknown(_)))
    }

    /// Takes the steps for trying claims out, if enough are left.
    fn affords(&mut self, tryout: &Tryout, cases: u64) -> bool {
        self.network.start.steps += 20 * tryout.steps();
        let total = self.trying_steps + tryout.steps() * cases;
        if total <= TRYING_STEPS {
            self.trying_steps = total;
        }
        total <= TRYING_STEPS
    }

    fn filter(&mut self, unknown: TermId, claims: &[Literal]) -> Result<bool, DeadEnd> {
        let (var, tryout) = (self.variables[&unknown], Tryout::new(self.terms, claims));
        let store = &self.network.start;
        if !store.takes_holes(var) || !self.affords(&tryout, store.size(var)) {
            return Ok(false);
        }

        self.network.start.filter(var, |_, value| {
            self.values[unknown] = value;
            tryout.holds(&mut self.values)
        })?;
        Ok(true)
    }

    fn tabulate(&mut self, unknowns: [TermId; 2], claims: &[Literal]) -> bool {
        let [a, b] = unknowns.map(|unknown| self.variables[&unknown]);
        let store = &self.network.start;
        if !store[a].is_narrow() || !store[b].is_narrow() || self.tables == MOST_TABLES {
            return false;
        }
        let (tryout, cases) = (Tryout::new(self.terms, claims), store.size(a) * store.size(b));
        if !self.affords(&tryout, cases) {
            return false;
        }

        self.tables += 1;
        let tables = Partners::both_ways([a, b], &self.network.start, |x, y| {
            (self.values[unknowns[0]], self.values[unknowns[1]]) = (x, y);
            tryout.holds(&mut self.values)
        });

        let are_loose = tables.iter().all(|table| table.is_loose(&self.network.start));
        for table in tables {
            if are_loose {
                self.network.dependents[table.from].partners.push(table);
            } else {
                self.network.rules.push(PruningRule::Partners(table));
            }
        }
        true
    }

    /// The same sum, of variables.
    fn of_variables(&self, sum: &WeightedSum) -> WeightedSum {
        let parts = sum.parts.iter().map(|&(term, weight)| (self.variables[&term], weight));
        let mut parts: Vec<(Var, i64)> = parts.collect();
        parts.sort_unstable();
        WeightedSum { parts, constant: sum.constant }
    }

    fn shifted(&self, own: &Shifted) -> Shifted {
        Shifted { term: self.variables[&own.term], ..*own }
    }

    fn literal(&self, own: &Literal) -> Literal {
        Literal { term: self.variables[&own.term], ..*own }
    }

    /// Gives a term a variable, and a rule that ties that to the variables of its operands.
    fn define(&mut self, term: TermId) {
        if self.variables.contains_key(&term) {
            return;
        }
        let own = self.network.add_variable(self.terms.extremes(term));
        self.variables.insert(term, own);

        let var = |term: &TermId| self.variables[term];
        let rule = match self.terms.get(term) {
            SearchTerm::Unknown(_) => return,
            SearchTerm::Sum(sum) => {
                let mut sum = self.of_variables(sum);
                sum.parts.push((own, -1));
                PruningRule::Zero(sum)
            }
            SearchTerm::Binary(function, a, b) => {
                PruningRule::Binary(*function, [var(a), var(b), own])
            }
            SearchTerm::Magnitude(base, exponent) => {
                PruningRule::Magnitude(var(base), *exponent, own)
            }
            SearchTerm::Pick(at, entries) => {
                PruningRule::Pick(self.shifted(at), entries.iter().map(var).collect(), own)
            }
            SearchTerm::Lookup(at, entries) => {
                PruningRule::Lookup(self.shifted(at), entries.clone(), own)
            }
            SearchTerm::Equal(left, right) => {
                PruningRule::IfZero(self.of_variables(&difference(left, right)), own)
            }
            SearchTerm::AtMostZero(sum) => PruningRule::IfAtMostZero(self.of_variables(sum), own),
            SearchTerm::Among(term, numbers) => PruningRule::Among(var(term), numbers.clone(), own),
            SearchTerm::All(claims) => {
                PruningRule::All(claims.iter().map(|claim| self.literal(claim)).collect(), own)
            }
            SearchTerm::Distinct(members) => {
                PruningRule::IfDistinct(members.iter().map(|own| self.shifted(own)).collect(), own)
            }
            SearchTerm::Test { number, guard, inputs } => {
                let (guard, inputs) = (self.literal(guard), inputs.iter().map(var).collect());
                return self.add_test(OutsideTest { number: *number, guard, inputs, truth: own });
            }
        };
        self.network.rules.push(rule);
    }

    fn add_test(&mut self, test: OutsideTest) {
        for &var in test.inputs.iter().chain([&test.guard.term]) {
            self.network.dependents[var].tests.push(self.network.tests.len());
        }
        self.network.tests.push(test);
    }

    /// Adds the rules of equations and of groups that differ, and of what those imply together.
    fn require(&mut self, claims: &[Literal]) {
        let mut echelon = Echelon::default();
        let mut equations = Vec::new();
        for claim in claims {
            match self.terms.get(claim.term) {
                SearchTerm::Equal(left, right) => {
                    equations.push([left, right].map(|side| self.of_variables(side)));
                }
                SearchTerm::Distinct(members) => {
                    let members = members.iter().map(|own| self.shifted(own)).collect();
                    if let Some(total) = self.add_group(members) {
                        echelon.add(&total);
                    }
                }
                _ => {}
            }
        }
        if equations.is_empty() {
            return;
        }
        for [left, right] in &equations {
            echelon.add(&difference(left, right));
        }

        let mut sums = Vec::new();
        for [left, right] in &equations {
            let total = echelon.value_of(left).map(WeightedSum::of_number);
            let both = total.and_then(|total| Some([left.minus(&total)?, right.minus(&total)?]));
            match both.filter(|both| both.iter().all(|sum| self.is_within_limits(sum))) {
                Some(both) => sums.extend(both),
                None => sums.push(difference(left, right)),
            }
        }

        let longest = sums.iter().map(|sum| sum.parts.len()).max().unwrap_or(0);
        let is_useful =
            |row: &WeightedSum| row.parts.len() <= longest && self.is_within_limits(row);
        sums.extend(echelon.rows.into_iter().filter(is_useful));
        self.network.start.steps += 4 * echelon.work as u64;

        let mut seen = FxHashSet::from_iter([WeightedSum::default()]);
        let new = sums.into_iter().map(in_lowest_terms).filter(|sum| seen.insert(sum.clone()));
        self.network.rules.extend(new.map(PruningRule::Zero));
    }

    fn is_within_limits(&self, sum: &WeightedSum) -> bool {
        sum.extremes(|var| self.network.start[var].extremes()).is_some()
    }

    /// Adds members that must differ. If they must use up their values, it gives the equation that
    /// says what they add up to.
    fn add_group(&mut self, members: Vec<Shifted>) -> Option<WeightedSum> {
        let network = &mut self.network;
        for (place, member) in members.iter().enumerate() {
            network.dependents[member.term].groups.push((network.groups.len(), place));
        }
        network.groups.push(members.clone());

        let store = &network.start;
        let low = members.iter().map(|own| store[own.term].low + own.by).min()?;
        let high = members.iter().map(|own| store[own.term].high + own.by).max()?;
        if high - low >= 64.max(members.len() as i64) {
            return None;
        }

        let is_possible =
            |value: &i64| members.iter().any(|own| store.has(own.term, value - own.by));
        let values: Vec<i64> = (low..=high).filter(is_possible).collect();
        if values.len() > members.len() {
            return None;
        }
        network.is_impossible |= values.len() < members.len();
        if high - low < 64 {
            network.rules.push(PruningRule::ShareOut(members.clone(), low));
        }

        let each = |own: &Shifted| WeightedSum { parts: vec![(own.term, 1)], constant: own.by };
        let taken = values.into_iter().map(|value| WeightedSum::of_number(-value));
        let all: Vec<WeightedSum> = members.iter().map(each).chain(taken).collect();
        WeightedSum::combining(all.iter().map(|own| (own, 1)))
    }
}

/// `left - right`, for the sides of an equation, whose size was checked when it was made.
fn difference(left: &WeightedSum, right: &WeightedSum) -> WeightedSum {
    left.minus(right).expect("the sides of an equation are small")
}
