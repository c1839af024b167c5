//! Solves a Kakuro by the sets of digits that each run can still use.
//!
//! A set survives if every cell of the run can take a digit of it, and every digit of it has a
//! cell. Cells keep only digits of surviving sets, and a digit that all of them need goes to its
//! only cell. Cells go by their places in reading order, and a set has bit d for the digit d.

use super::kakuro::{Kakuro, KakuroCell};
use super::kakuro_sets::combinations;
use crate::maths::Made;
use crate::maths::bits::bits;
use crate::maths::budget::Budget;
use std::collections::VecDeque;

/// The candidates of the cells of one run, which has fewer cells than the greatest base.
type RunCandidates = [u16; 16];

/// A run that has a total.
pub struct TotalledRun {
    /// In order along the run.
    pub cells: Vec<usize>,
    /// What their digits must add up to.
    pub total: u32,
}

/// The runs of one puzzle. The composer changes their totals as it goes.
pub struct KakuroSolver {
    base: usize,
    /// In the order of [`Kakuro::runs`].
    pub runs: Vec<TotalledRun>,
    /// For each cell, the runs through it.
    pub runs_of: Vec<Vec<usize>>,
    /// For each cell, the digits that it may hold at first. Blocks hold the digit 0.
    pub start: Vec<u16>,
}

/// What the settled cells of a run leave to the open ones, which have several candidates.
struct RunRest {
    /// The digits of the settled cells.
    placed: u16,
    /// The digits that some open cell may hold.
    somewhere: u16,
    /// The digits that two or more open cells may hold.
    in_several: u16,
    /// How many cells are open.
    open: usize,
    /// What the open cells must add up to.
    owed: u32,
}

impl RunRest {
    /// `None` if the settled cells repeat a digit or pass the total.
    fn of(candidates: &[u16], total: u32) -> Option<Self> {
        let mut rest = Self { placed: 0, somewhere: 0, in_several: 0, open: 0, owed: total };
        for &own in candidates {
            if is_open(own) {
                rest.in_several |= rest.somewhere & own;
                rest.somewhere |= own;
                rest.open += 1;
            } else if rest.placed & own == 0 {
                rest.placed |= own;
                rest.owed = rest.owed.checked_sub(own.trailing_zeros())?;
            } else {
                return None;
            }
        }
        Some(rest)
    }
}

fn is_open(candidates: u16) -> bool {
    !candidates.is_power_of_two()
}

/// The digits that make `total` with one of `digits`.
fn partners(digits: u16, total: u32) -> u16 {
    // Reversing the bits takes d to 15 − d, and the shifts then add total − 15.
    ((u64::from(digits.reverse_bits()) << total.min(40)) >> 15) as u16
}

impl KakuroSolver {
    /// Reads the runs and the givens of a puzzle.
    pub fn new(kakuro: &Kakuro) -> Self {
        let columns = kakuro.cells.columns();
        let mut runs = Vec::new();
        let mut runs_of = vec![Vec::new(); kakuro.cells.cells().len()];
        for run in kakuro.runs() {
            let Some(total) = run.total else { continue };
            let cells: Vec<usize> = run.cells.iter().map(|&(r, c)| r * columns + c).collect();
            for &cell in &cells {
                runs_of[cell].push(runs.len());
            }
            runs.push(TotalledRun { cells, total });
        }

        let all_but_zero = (u16::MAX >> (16 - kakuro.base)) - 1;
        let candidates = |cell: &KakuroCell| match *cell {
            KakuroCell::Open { given: Some(digit) } => 1 << digit,
            KakuroCell::Open { given: None } => all_but_zero,
            KakuroCell::Block { .. } => 1,
        };
        let start = kakuro.cells.cells().iter().map(candidates).collect();

        Self { base: kakuro.base, runs, runs_of, start }
    }

    /// Makes every deduction from the `pending` runs onwards. Returns false on a clash.
    pub fn deduce(
        &self,
        candidates: &mut [u16],
        pending: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Made<bool> {
        let mut pending: VecDeque<usize> = pending.collect();
        let mut is_pending = vec![false; self.runs.len()];
        for &run in &pending {
            is_pending[run] = true;
        }

        while let Some(number) = pending.pop_front() {
            is_pending[number] = false;
            let run = &self.runs[number];
            let Some(narrowed) = self.narrow(run, candidates, budget)? else { return Ok(false) };

            for (&cell, left) in run.cells.iter().zip(narrowed) {
                if left == 0 {
                    return Ok(false);
                }
                if left == candidates[cell] {
                    continue;
                }

                candidates[cell] = left;
                for &affected in &self.runs_of[cell] {
                    if !is_pending[affected] {
                        is_pending[affected] = true;
                        pending.push_back(affected);
                    }
                }
            }
        }
        Ok(true)
    }

    /// The candidates that one run leaves its cells, or `None` on a clash.
    fn narrow(
        &self,
        run: &TotalledRun,
        candidates: &[u16],
        budget: &Budget,
    ) -> Made<Option<RunCandidates>> {
        let length = run.cells.len();
        if length >= self.base {
            return Ok(None);
        }

        let mut narrowed: RunCandidates = [0; 16];
        for (own, &cell) in narrowed.iter_mut().zip(&run.cells) {
            *own = candidates[cell];
        }
        let cells = &mut narrowed[..length];
        let Some(rest) = RunRest::of(cells, run.total) else { return Ok(None) };

        let sets = combinations(self.base, rest.open, rest.owed);
        budget.spend(40 + 6 * length + 4 * sets.len())?;

        let unavailable = rest.placed | !rest.somewhere;
        let (mut in_some_set, mut in_every_set) = (0, u16::MAX);
        let mut any_survives = false;
        for &set in sets.iter().filter(|&&set| set & unavailable == 0) {
            if cells.iter().all(|&own| !is_open(own) || own & set != 0) {
                in_some_set |= set;
                in_every_set &= set;
                any_survives = true;
            }
        }
        if !any_survives {
            return Ok(None);
        }

        let lone = in_every_set & !rest.in_several;
        for own in cells.iter_mut().filter(|own| is_open(**own)) {
            // If just two cells are open, the other has the digits that this lacks or shares.
            let of_other = (rest.somewhere & !*own) | rest.in_several;

            *own &= in_some_set;
            if *own & lone != 0 {
                *own &= lone;
            }
            if rest.open == 2 {
                *own &= partners(of_other, rest.owed);
            }
        }
        Ok(Some(narrowed))
    }

    /// Visits the answers, each as the digits of all the cells, until `visit` returns false.
    pub fn solve(&self, budget: &Budget, visit: &mut dyn FnMut(&[u8]) -> bool) -> Made<()> {
        let every_run: Vec<usize> = (0..self.runs.len()).collect();
        let mut guesses = vec![(self.start.clone(), &every_run)];

        while let Some((mut candidates, changed_runs)) = guesses.pop() {
            budget.spend(100 + 3 * candidates.len())?;
            if !self.deduce(&mut candidates, changed_runs.iter().copied(), budget)? {
                continue;
            }

            let open = (0..candidates.len()).filter(|&cell| is_open(candidates[cell]));
            if let Some(cell) = open.min_by_key(|&cell| candidates[cell].count_ones()) {
                for digit in bits(candidates[cell].into()) {
                    let mut guess = candidates.clone();
                    guess[cell] = 1 << digit;
                    guesses.push((guess, &self.runs_of[cell]));
                }
                continue;
            }

            let answer: Vec<u8> =
                candidates.iter().map(|only| only.trailing_zeros() as u8).collect();
            if !visit(&answer) {
                break;
            }
        }
        Ok(())
    }
}
