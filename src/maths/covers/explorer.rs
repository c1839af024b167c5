//! Goes through the ways to finish a cover, depth first, and remembers what positions come to.

use super::memory::{Completions, PositionMemory};
use super::position::PartialCover;
use super::problem::CoverProblem;
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::{Made, Refusal};
use std::ops::ControlFlow;

/// The bytes that the memory of an explorer which works alone may take.
pub const MEMORY_BYTES: usize = 72 << 20;
/// A position that is settled in fewer steps is not worth remembering.
const WORTH_REMEMBERING: u64 = 300;
const STEPS_BETWEEN_QUESTIONS: u64 = 100_000;

/// A position that is being explored.
struct OpenPosition {
    /// How many of the untried ways belong to earlier positions.
    earlier_ways: usize,
    so_far: Completions,
}

/// What an explorer tells its caller.
pub enum Sighting<'s> {
    /// The options of a whole cover.
    Cover(&'s [usize]),
    /// Time has passed. It has saved so many steps by its memory.
    Progress { saved: u64 },
}

/// One search.
pub struct CoverExplorer<'p> {
    cover: PartialCover<'p>,
    memory: PositionMemory,
    /// If so, only dead ends are remembered.
    shows_every_cover: bool,
    saved: u64,
}

impl<'p> CoverExplorer<'p> {
    /// An explorer that starts from some options, and may remember so many bytes.
    pub fn new(problem: &'p CoverProblem, start: &[usize], room: usize) -> Self {
        let memory = PositionMemory::new(room);
        Self { cover: PartialCover::of(problem, start), memory, shows_every_cover: false, saved: 0 }
    }

    /// The number of ways to finish, unless the watcher breaks off.
    pub fn explore<E: From<Refusal>>(
        mut self,
        budget: &Budget,
        mut watcher: impl FnMut(Sighting) -> Result<ControlFlow<()>, E>,
    ) -> Result<Option<Number>, E> {
        let (mut open, mut ways) = (Vec::<OpenPosition>::new(), Vec::new());
        let mut next_question = budget.used();

        loop {
            let earlier_ways = ways.len();
            let mut settled = self.arrive(&mut ways);
            let steps = std::mem::take(&mut self.cover.steps);
            budget.spend(steps as usize)?;

            if self.shows_every_cover
                && settled.as_ref().is_some_and(|own| !own.count.is_zero())
                && watcher(Sighting::Cover(&self.cover.chosen))?.is_break()
            {
                return Ok(None);
            }
            if budget.used() > next_question {
                next_question = budget.used().saturating_add(STEPS_BETWEEN_QUESTIONS);
                if watcher(Sighting::Progress { saved: self.saved })?.is_break() {
                    return Ok(None);
                }
            }
            if settled.is_none() {
                open.push(OpenPosition {
                    earlier_ways,
                    so_far: Completions { count: Number::ZERO, steps },
                });
            }

            // It goes back until some position has a way that is untried.
            while let Some(done) = settled.take() {
                let Some(last) = open.last_mut() else { return Ok(Some(done.count)) };
                self.cover.take_back();
                if !done.count.is_zero() {
                    self.cover.steps += done.count.cost() as u64;
                    last.so_far.count = &last.so_far.count + &done.count;
                }
                last.so_far.steps = last.so_far.steps.saturating_add(done.steps);

                settled = open.pop_if(|last| last.earlier_ways == ways.len()).map(|own| own.so_far);
                if let Some(done) = &settled {
                    self.remember(done);
                }
            }
            if let Some(option) = ways.pop() {
                self.cover.add(option);
            }
        }
    }

    /// What the position comes to, if that is plain. If not, it adds the ways on.
    #[inline(always)]
    fn arrive(&mut self, ways: &mut Vec<usize>) -> Option<Completions> {
        let earlier_ways = ways.len();
        self.cover.steps += 4 + self.cover.key.len() as u64;
        if !self.cover.add_ways_on(ways) {
            return Some(Completions { count: Number::ONE, steps: self.cover.steps });
        }
        if ways.len() == earlier_ways {
            return Some(Completions { count: Number::ZERO, steps: self.cover.steps });
        }

        self.cover.steps += 10;
        let known = self.memory.recall(&self.cover.key)?;
        ways.truncate(earlier_ways);
        self.saved = self.saved.saturating_add(known.steps);
        Some(known)
    }

    fn remember(&mut self, done: &Completions) {
        if done.steps < WORTH_REMEMBERING || (self.shows_every_cover && !done.count.is_zero()) {
            return;
        }

        self.cover.steps += 40 + self.cover.key.len() as u64;
        self.memory.remember(&self.cover.key, done.clone());
    }
}

/// Visits each cover that has some options, until a visit breaks off.
pub fn each<E: From<Refusal>>(
    problem: &CoverProblem,
    start: &[usize],
    budget: &Budget,
    mut visit: impl FnMut(&[usize]) -> Result<ControlFlow<()>, E>,
) -> Result<(), E> {
    let explorer = CoverExplorer {
        shows_every_cover: true,
        ..CoverExplorer::new(problem, start, MEMORY_BYTES / 2)
    };
    let watcher = |sighting: Sighting| match sighting {
        Sighting::Cover(options) => visit(options),
        Sighting::Progress { .. } => Ok(ControlFlow::Continue(())),
    };
    explorer.explore(budget, watcher).map(drop)
}

/// So many different covers, or all that there are if those are fewer.
pub fn some(problem: &CoverProblem, wanted: usize, budget: &Budget) -> Made<Vec<Vec<usize>>> {
    let mut found = Vec::new();
    each(problem, &[], budget, |options| -> Made<_> {
        found.push(options.to_vec());
        Ok(if found.len() == wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(found)
}
