//! A depth-first walk through the values that the rules leave. It can be paused and taken up again.

use super::network::Network;
use super::propagation::{Examiner, Propagation};
use super::store::{Checkpoint, Store, Var};
use crate::maths::budget::Budget;
use crate::maths::random::Random;
use crate::maths::{Made, Refusal};
use std::cmp::Reverse;

/// An unknown with more values than this is halved, and not tried value by value.
const MOST_BRANCHES: u64 = 256;
/// Past this, every unknown is halved, which leaves less to remember.
const MOST_UNTRIED: usize = 100_000;
const MOST_TRAIL_BYTES: usize = 24 << 20;
const BRANCH_STEPS: u64 = 12;

/// One way to go on: an unknown is taken to lie between two ends.
#[derive(Debug, Clone, Copy)]
pub struct Assumption {
    pub var: Var,
    pub low: i64,
    pub high: i64,
}

/// Where a walk has stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WalkStop {
    /// Every unknown is fixed.
    AtASolution,
    Paused,
    /// Everything has been tried.
    AtTheEnd,
}

/// A point at which the walk has more than one way to go on.
#[derive(Clone, Copy)]
struct Junction {
    checkpoint: Checkpoint,
    /// How many of the untried ways belong to earlier junctions.
    earlier_ways: usize,
}

/// What makes a walk take its ways by chance, and turn first to the unknowns that give trouble.
#[derive(Clone)]
struct Wandering {
    random: Random,
    /// For each variable, how many dead ends it has had a part in.
    blame: Vec<u64>,
}

/// One walk.
#[derive(Clone)]
pub struct SearchWalk<'n> {
    state: Propagation<'n>,
    junctions: Vec<Junction>,
    /// The next to be tried is the last.
    untried: Vec<Assumption>,
    /// Whether it stands where the rules have found nothing wrong, and has yet to go on from there.
    is_at_open_point: bool,
    wandering: Option<Wandering>,
    pub dead_ends: u64,
}

impl<'n> SearchWalk<'n> {
    /// A walk that has applied the rules, and made no choice.
    pub fn new(network: &'n Network, examiner: &mut impl Examiner, budget: &Budget) -> Made<Self> {
        let mut walk = Self {
            state: Propagation::new(network),
            junctions: Vec::new(),
            untried: Vec::new(),
            is_at_open_point: false,
            wandering: None,
            dead_ends: 0,
        };
        walk.is_at_open_point =
            !network.is_impossible && walk.state.settle(examiner, budget).is_ok();
        walk.pay(budget)?;
        Ok(walk)
    }

    /// A copy of a walk that has made no choice, which is to keep to some assumptions.
    pub fn assuming(
        &self,
        assumptions: &[Assumption],
        examiner: &mut impl Examiner,
        budget: &Budget,
    ) -> Made<Self> {
        let mut walk = self.clone();
        walk.state.store.steps += 100 + 2 * walk.state.store.count() as u64;
        for &assumption in assumptions {
            walk.is_at_open_point =
                walk.is_at_open_point && walk.assume(assumption, examiner, budget);
        }
        walk.pay(budget)?;
        Ok(walk)
    }

    /// Makes it take its ways by chance.
    pub fn wander(&mut self, seed: u64) {
        let blame = vec![1; self.state.store.count()];
        self.wandering = Some(Wandering { random: Random::new(seed), blame });
    }

    /// Goes back to before its first choice.
    pub fn restart(&mut self) {
        if let Some(first) = self.junctions.first() {
            self.state.go_back(first.checkpoint);
            self.is_at_open_point = true;
        }
        self.junctions.clear();
        self.untried.clear();
        self.dead_ends = 0;
    }

    pub fn store(&self) -> &Store {
        &self.state.store
    }

    /// At a solution, the values of the unknowns.
    pub fn values(&self) -> Vec<i64> {
        (0..self.state.network.unknowns).map(|var| self.store()[var].low).collect()
    }

    /// At a solution, whether some test has given no verdict, so that it may be none.
    pub fn is_in_doubt(&self) -> bool {
        self.store()[self.state.network.doubt].is_fixed()
    }

    /// For a walk that has made no choice, the ways to go on. `None` if it is at a solution.
    pub fn first_ways(mut self) -> Option<Vec<Assumption>> {
        if self.is_at_open_point {
            let var = self.next_unknown()?;
            self.add_ways(var);
        }
        Some(self.untried)
    }

    /// Goes on to the next solution. It pauses when told to, which it asks after each dead end.
    pub fn advance(
        &mut self,
        examiner: &mut impl Examiner,
        budget: &Budget,
        should_pause: impl Fn(&Self) -> bool,
    ) -> Made<WalkStop> {
        loop {
            if std::mem::take(&mut self.is_at_open_point) {
                let Some(var) = self.next_unknown() else { return Ok(WalkStop::AtASolution) };
                self.open_junction(var)?;
            }

            let Some(way) = self.untried.pop() else { return Ok(WalkStop::AtTheEnd) };
            while self.junctions.pop_if(|last| last.earlier_ways > self.untried.len()).is_some() {}
            if let Some(junction) = self.junctions.last() {
                self.state.go_back(junction.checkpoint);
            }

            self.is_at_open_point = self.assume(way, examiner, budget);
            self.pay(budget)?;
            if !self.is_at_open_point {
                self.note_dead_end(way.var);
                if should_pause(self) {
                    return Ok(WalkStop::Paused);
                }
            }
        }
    }

    #[inline(always)]
    fn pay(&mut self, budget: &Budget) -> Made<()> {
        budget.spend((BRANCH_STEPS + std::mem::take(&mut self.state.store.steps)) as usize)
    }

    #[inline(always)]
    fn assume(&mut self, way: Assumption, examiner: &mut impl Examiner, budget: &Budget) -> bool {
        self.state.store.confine(way.var, way.low, way.high).is_ok()
            && self.state.settle(examiner, budget).is_ok()
    }

    fn open_junction(&mut self, var: Var) -> Made<()> {
        if self.store().trail_weight() + size_of_val(&self.untried[..]) > MOST_TRAIL_BYTES {
            let limit = MOST_TRAIL_BYTES >> 20;
            let reason = format!(
                "undecided: this search would have to remember more than {limit} MiB of choices"
            );
            return Err(Refusal::new(reason).help("state it with fewer unknowns"));
        }

        let checkpoint = self.state.store.checkpoint();
        self.junctions.push(Junction { checkpoint, earlier_ways: self.untried.len() });
        self.add_ways(var);
        Ok(())
    }

    fn add_ways(&mut self, var: Var) {
        let (store, start) = (&self.state.store, self.untried.len());
        if store.size(var) > MOST_BRANCHES || start > MOST_UNTRIED {
            let (low, high) = (store[var].low, store[var].high);
            let middle = low + (high - low) / 2;
            let halves = [(low, middle), (middle + 1, high)];
            self.untried.extend(halves.map(|(low, high)| Assumption { var, low, high }));
        } else {
            self.untried.extend(store.values(var).map(|low| Assumption { var, low, high: low }));
        }

        match &mut self.wandering {
            Some(wandering) => wandering.random.shuffle(&mut self.untried[start..]),
            None => self.untried[start..].reverse(),
        }
    }

    /// The open unknown with the fewest values, and of those the one that bears on the most. When
    /// wandering, it is the one with the fewest for its blame.
    fn next_unknown(&mut self) -> Option<Var> {
        let (store, network) = (&self.state.store, self.state.network);
        let open = (0..network.unknowns).filter(|&var| !store[var].is_fixed());

        let mut steps = network.unknowns as u64;
        let mut size = |var: Var| {
            steps += store.steps_for_size(var);
            store.size(var)
        };
        let next = match &mut self.wandering {
            None => open.min_by_key(|&var| (size(var), Reverse(network.dependents[var].influence))),
            Some(Wandering { random, blame }) => {
                let salt = random.word() | 1;
                let shuffled = |var: Var| (var as u64 + 1).wrapping_mul(salt);
                open.min_by_key(|&var| ((size(var).min(1 << 32) << 24) / blame[var], shuffled(var)))
            }
        };
        self.state.store.steps += steps * if self.wandering.is_some() { 2 } else { 1 };
        next
    }

    #[inline(always)]
    fn note_dead_end(&mut self, chosen: Var) {
        self.dead_ends += 1;
        let Some(wandering) = &mut self.wandering else { return };

        wandering.blame[chosen] += 1;
        if let Some(rule) = self.state.last_rule {
            let (vars, _) = self.state.network.rules[rule].watched(&self.state.store);
            self.state.store.steps += 10 + vars.len() as u64;
            for var in vars {
                wandering.blame[var] += 1;
            }
        }
    }
}
