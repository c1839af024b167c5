//! Applies the rules of a network until none can strike out any more.

use super::differences;
use super::network::Network;
use super::store::{Checkpoint, DeadEnd, Pruned, Shrinkage, Store, Var};
use crate::maths::Refusal;
use crate::maths::budget::Budget;
use std::collections::VecDeque;

/// Ends that close in on each other by small steps could take for ever, so the budget is looked at
/// after this many.
const STEPS_BETWEEN_LOOKS: u64 = 1 << 16;

/// Decides what the rules cannot.
pub trait Examiner {
    /// What can go wrong.
    type Error: From<Refusal>;

    /// The verdict of a test, on the values of its inputs. `None` leaves it open.
    fn test(&mut self, number: usize, inputs: &[i64], budget: &Budget) -> Option<bool>;

    /// Whether the values of the unknowns solve the problem, by its own statement.
    fn is_solution(&mut self, unknowns: &[i64], budget: &Budget) -> Result<bool, Self::Error>;
}

/// The state of a network's variables, with the rules that are waiting to be applied.
#[derive(Clone)]
pub struct Propagation<'n> {
    pub network: &'n Network,
    pub store: Store,
    quick: VecDeque<usize>,
    slow: VecDeque<usize>,
    is_waiting: Vec<bool>,
    /// Tests of which an input has been fixed.
    due: Vec<usize>,
    /// The rule that was applied last, which after a dead end is the one to blame.
    pub last_rule: Option<usize>,
}

impl<'n> Propagation<'n> {
    /// The state before any choice, in which everything has yet to be looked at.
    pub fn new(network: &'n Network) -> Self {
        let mut store = network.start.clone();
        store.steps += 4 * (store.count() + network.rules.len()) as u64;
        for var in 0..store.count() {
            store.announce(var);
        }

        Self {
            network,
            store,
            quick: (0..network.rules.len()).collect(),
            slow: VecDeque::new(),
            is_waiting: vec![true; network.rules.len()],
            due: (0..network.tests.len()).collect(),
            last_rule: None,
        }
    }

    /// Undoes every change since a checkpoint.
    #[inline(always)]
    pub fn go_back(&mut self, checkpoint: Checkpoint) {
        self.store.go_back(checkpoint);
        while let Some(rule) = self.quick.pop_front().or_else(|| self.slow.pop_front()) {
            self.is_waiting[rule] = false;
        }
        self.due.clear();
    }

    /// Follows up every change. It also reports a dead end if the budget is spent.
    pub fn settle(&mut self, examiner: &mut impl Examiner, budget: &Budget) -> Pruned {
        self.last_rule = None;
        loop {
            while let Some((var, news)) = self.store.take_news() {
                self.follow_up(var, news)?;
            }

            if self.store.steps > STEPS_BETWEEN_LOOKS {
                budget.spend(std::mem::take(&mut self.store.steps) as usize).or(Err(DeadEnd))?;
            }
            if let Some(rule) = self.quick.pop_front().or_else(|| self.slow.pop_front()) {
                self.is_waiting[rule] = false;
                self.last_rule = Some(rule);
                self.network.rules[rule].apply(&mut self.store)?;
            } else if self.due.is_empty() {
                return Ok(());
            } else {
                self.run_tests(examiner, budget)?;
            }
        }
    }

    #[inline(always)]
    fn follow_up(&mut self, var: Var, news: Shrinkage) -> Pruned {
        let dependents = &self.network.dependents[var];
        if news == Shrinkage::ToOneValue {
            let value = self.store[var].low;
            self.store.steps += dependents.partners.len() as u64;
            for partners in &dependents.partners {
                partners.keep_those_of(value, &mut self.store)?;
            }
            for &(group, place) in &dependents.groups {
                differences::strike(&self.network.groups[group], place, &mut self.store)?;
            }
            if !dependents.tests.is_empty() {
                self.due.extend(&dependents.tests);
            }
        }

        self.store.steps += 2 + dependents.rules.len() as u64 / 2;
        for &(rule, _) in dependents.rules.iter().take_while(|(_, least)| *least <= news) {
            if !std::mem::replace(&mut self.is_waiting[rule], true) {
                let is_slow = self.network.rules[rule].is_slow();
                if is_slow { &mut self.slow } else { &mut self.quick }.push_back(rule);
            }
        }
        Ok(())
    }

    /// Runs the tests whose inputs are all fixed, in the order in which they were stated.
    #[inline(never)]
    fn run_tests(&mut self, examiner: &mut impl Examiner, budget: &Budget) -> Pruned {
        let mut due = std::mem::take(&mut self.due);
        due.sort_unstable();
        due.dedup();

        let store = &mut self.store;
        for test in due.into_iter().map(|number| &self.network.tests[number]) {
            store.steps += 8 + test.inputs.len() as u64;
            let guard = store[test.guard.term];
            if !store.has(test.guard.term, test.guard.holding_value()) {
                store.fix(test.truth, 0)?;
            } else if guard.is_fixed() && test.inputs.iter().all(|&var| store[var].is_fixed()) {
                let inputs: Vec<i64> = test.inputs.iter().map(|&var| store[var].low).collect();
                match examiner.test(test.number, &inputs, budget) {
                    Some(holds) => store.fix(test.truth, holds.into())?,
                    None => store.fix(self.network.doubt, 1)?,
                }
            }
            if budget.is_spent() {
                return Err(DeadEnd);
            }
        }
        Ok(())
    }
}
