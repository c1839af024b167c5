//! Solves a Kakuro by the sets of digits that each run can still use.
//!
//! A set survives if every cell of the run can take a digit of it, and every digit of it has a cell.
//! Cells keep only digits of surviving sets, and a digit that all of them need goes to its only cell.

use super::kakuro::{Kakuro, KakuroCell, combinations};
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::tour::bits;

pub struct Solver {
    base: usize,
    /// The cells of each run that has a total, by index, and that total.
    pub runs: Vec<(Vec<usize>, u32)>,
    pub runs_of: Vec<Vec<usize>>,
    /// For each cell, one bit for each digit that it may hold. Blocks hold the digit 0.
    pub start: Vec<u16>,
}

impl Solver {
    pub fn new(kakuro: &Kakuro) -> Self {
        let index = |&(r, c): &(usize, usize)| r * kakuro.cells.columns() + c;
        let runs: Vec<(Vec<usize>, u32)> = kakuro
            .runs()
            .iter()
            .filter_map(|run| Some((run.cells.iter().map(index).collect(), run.total?)))
            .collect();
        let mut runs_of = vec![Vec::new(); kakuro.cells.cells().len()];
        for (run, (cells, _)) in runs.iter().enumerate() {
            cells.iter().for_each(|&cell| runs_of[cell].push(run));
        }
        let candidates = |square: &KakuroCell| match *square {
            KakuroCell::Open { given } => {
                given.map_or((u16::MAX >> (16 - kakuro.base)) - 1, |digit| 1 << digit)
            }
            KakuroCell::Block { .. } => 1,
        };
        Self {
            base: kakuro.base,
            runs,
            runs_of,
            start: kakuro.cells.cells().iter().map(candidates).collect(),
        }
    }

    /// Makes every deduction from the `pending` runs onwards. Returns false on a clash.
    pub fn deduce(
        &self,
        candidates: &mut [u16],
        pending: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Made<bool> {
        let mut pending: std::collections::VecDeque<usize> = pending.collect();
        let mut queued = vec![false; self.runs.len()];
        pending.iter().for_each(|&run| queued[run] = true);
        while let Some(run) = pending.pop_front() {
            queued[run] = false;
            let Some(narrowed) = self.narrow(run, candidates, budget)? else { return Ok(false) };
            for (&cell, left) in self.runs[run].0.iter().zip(narrowed) {
                if left == 0 {
                    return Ok(false);
                }
                if std::mem::replace(&mut candidates[cell], left) != left {
                    pending.extend(
                        self.runs_of[cell]
                            .iter()
                            .filter(|&&run| !std::mem::replace(&mut queued[run], true)),
                    );
                }
            }
        }
        Ok(true)
    }

    /// The candidates that one run leaves its cells, or `None` on a clash.
    fn narrow(&self, run: usize, candidates: &[u16], budget: &Budget) -> Made<Option<[u16; 16]>> {
        let (cells, total) = &self.runs[run];
        if cells.len() >= self.base {
            return Ok(None);
        }
        let mut left = [0u16; 16];
        cells.iter().zip(&mut left).for_each(|(&cell, left)| *left = candidates[cell]);
        let (mut placed, mut once, mut twice, mut open, mut owed) = (0u16, 0u16, 0u16, 0, *total);
        for &own in &left[..cells.len()] {
            if !own.is_power_of_two() {
                (once, twice, open) = (once | own, twice | (once & own), open + 1);
            } else if placed & own != 0 || own.trailing_zeros() > owed {
                return Ok(None);
            } else {
                (placed, owed) = (placed | own, owed - own.trailing_zeros());
            }
        }
        let sets = combinations(self.base, open, owed);
        budget.spend(40 + 6 * cells.len() + 4 * sets.len())?;
        let is_open = |own: &&u16| !own.is_power_of_two();
        let (mut usable, mut needed, mut any) = (0, u16::MAX, false);
        for &set in sets.iter().filter(|&&set| set & (placed | !once) == 0) {
            if left[..cells.len()].iter().filter(is_open).all(|own| own & set != 0) {
                (usable, needed, any) = (usable | set, needed & set, true);
            }
        }
        let before = left;
        for (k, own) in
            left[..cells.len()].iter_mut().enumerate().filter(|(_, own)| !own.is_power_of_two())
        {
            *own &= usable;
            if *own & needed & !twice != 0 {
                *own &= needed & !twice;
            }
            // With two cells open, each digit needs its partner in the other.
            if open == 2
                && let Some(other) =
                    (0..cells.len()).find(|&j| j != k && !before[j].is_power_of_two())
            {
                *own &= (u64::from(before[other].reverse_bits()) << owed.min(40) >> 15) as u16;
            }
        }
        Ok(any.then_some(left))
    }

    pub fn solve(&self, budget: &Budget, visit: &mut dyn FnMut(&[u8]) -> bool) -> Made<()> {
        let everything: Vec<usize> = (0..self.runs.len()).collect();
        let mut stack = vec![(self.start.clone(), &everything)];
        while let Some((mut candidates, pending)) = stack.pop() {
            budget.spend(100 + 3 * candidates.len())?;
            if !self.deduce(&mut candidates, pending.iter().copied(), budget)? {
                continue;
            }
            let open = (0..candidates.len()).filter(|&cell| !candidates[cell].is_power_of_two());
            let Some(cell) = open.min_by_key(|&cell| candidates[cell].count_ones()) else {
                if visit(
                    &candidates.iter().map(|left| left.trailing_zeros() as u8).collect::<Vec<_>>(),
                ) {
                    continue;
                }
                break;
            };
            for digit in bits(candidates[cell].into()) {
                let mut guess = candidates.clone();
                guess[cell] = 1 << digit;
                stack.push((guess, &self.runs_of[cell]));
            }
        }
        Ok(())
    }
}
