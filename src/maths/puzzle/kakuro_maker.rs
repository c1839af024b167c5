//! Composes a Kakuro without givens.
//!
//! Digits are changed one at a time, and a change stays if deduction then leaves no more
//! candidates. When it leaves one in every cell, the puzzle has one solution and needs no guessing.

use super::kakuro::{Kakuro, KakuroCell};
use super::kakuro_pattern::pattern;
use super::kakuro_solver::KakuroSolver;
use crate::maths::budget::Budget;
use crate::maths::grid::Grid;
use crate::maths::random::Random;
use crate::maths::{Made, Refusal};

const LONGEST_SIDE: usize = 20;

/// Changes without progress, for each open cell, before a new pattern is tried.
const PATIENCE: usize = 25;

/// A puzzle with one solution. A seed always gives the same one. `size` does not count the top and
/// left border.
pub fn compose(size: (usize, usize), base: usize, seed: u64, budget: &Budget) -> Made<Kakuro> {
    let (rows, columns) = size;
    let shortest = if rows.max(columns) > 5 { 4 } else { 2 };
    if rows.min(columns) < shortest || rows.max(columns) > LONGEST_SIDE {
        return Err(Refusal::new(format!(
            "to be composed, each side of this Kakuro must be from {shortest} to {LONGEST_SIDE}"
        )));
    }

    let mut random = Random::new(seed);
    loop {
        let Some(open) = pattern(size, &mut random, budget)? else { continue };
        let mut draft = KakuroDraft::new(&open, base);

        if let Some(digits) = draft.first_digits(&mut random)
            && let Some(digits) = draft.refine(digits, &mut random, budget)?
        {
            return Ok(draft.with_totals(&digits));
        }
    }
}

/// A pattern to be filled. A filling is a digit for each cell in reading order, or 0 for none.
struct KakuroDraft {
    /// Every block has totals of 0, so that the solver takes in every run.
    blank: Kakuro,
    solver: KakuroSolver,
    open: Vec<usize>,
}

impl KakuroDraft {
    fn new(is_open: &Grid<bool>, base: usize) -> Self {
        let cells = Grid::from_fn(is_open.rows() + 1, is_open.columns() + 1, |r, c| {
            if r > 0 && c > 0 && is_open[(r - 1, c - 1)] {
                KakuroCell::OPEN
            } else {
                KakuroCell::Block { down: Some(0), across: Some(0) }
            }
        });
        let open = (0..cells.cells().len()).filter(|&k| cells.cells()[k].is_open()).collect();

        let blank = Kakuro { base, cells };
        Self { solver: KakuroSolver::new(&blank), blank, open }
    }

    /// A digit that is likelier to be low or high, since those make the totals that say the most.
    fn draw(&self, random: &mut Random) -> u32 {
        let highest = self.blank.base - 1;
        let from_end = random.below(highest).min(random.below(highest));
        let digit = if random.below(2) == 0 { 1 + from_end } else { highest - from_end };
        digit as u32
    }

    /// The cell in one of this cell's runs that has the digit.
    fn holder(&self, digits: &[u32], cell: usize, digit: u32) -> Option<usize> {
        let runs = self.solver.runs_of[cell].iter().map(|&run| &self.solver.runs[run]);
        runs.flat_map(|run| &run.cells).copied().find(|&other| digits[other] == digit)
    }

    /// A filling without repeats, unless some cell is left with no digit to draw.
    fn first_digits(&self, random: &mut Random) -> Option<Vec<u32>> {
        let mut digits = vec![0; self.solver.start.len()];
        for &cell in &self.open {
            let mut draws = (0..100).map(|_| self.draw(random));
            digits[cell] = draws.find(|&digit| self.holder(&digits, cell, digit).is_none())?;
        }
        Some(digits)
    }

    /// A new digit at or near a `doubtful` cell, unless it cannot be had without a repeat.
    fn altered(&self, digits: &[u32], doubtful: &[usize], random: &mut Random) -> Option<Vec<u32>> {
        let mut cell = random.pick(doubtful);
        if random.below(3) == 0 {
            let run = self.solver.runs_of[cell][0];
            cell = random.pick(&self.solver.runs[run].cells);
        }
        let (old, new) = (digits[cell], self.draw(random));

        // If a neighbour has the digit, the two change places.
        let mut altered = digits.to_vec();
        altered[cell] = 0;
        if let Some(other) = self.holder(&altered, cell, new) {
            altered[other] = 0;
            if self.holder(&altered, cell, new).or(self.holder(&altered, other, old)).is_some() {
                return None;
            }
            altered[other] = old;
        }
        altered[cell] = new;
        Some(altered)
    }

    /// The candidates that deduction leaves, given the totals of a filling.
    fn deduced(&mut self, digits: &[u32], budget: &Budget) -> Made<Vec<u16>> {
        for run in &mut self.solver.runs {
            run.total = run.cells.iter().map(|&cell| digits[cell]).sum();
        }

        let mut candidates = self.solver.start.clone();
        self.solver.deduce(&mut candidates, 0..self.solver.runs.len(), budget)?;
        Ok(candidates)
    }

    /// Alters a filling until its totals leave no cell in doubt, or until patience runs out.
    fn refine(
        &mut self,
        mut digits: Vec<u32>,
        random: &mut Random,
        budget: &Budget,
    ) -> Made<Option<Vec<u32>>> {
        let mut doubtful = self.open.clone();
        // The candidates to spare, which are not known until the first deduction.
        let mut doubt = u32::MAX;
        let mut idle = 0;

        while !doubtful.is_empty() {
            if idle > PATIENCE * self.open.len().max(40) {
                return Ok(None);
            }
            idle += 1;
            budget.spend(100)?;

            let Some(trial) = self.altered(&digits, &doubtful, random) else { continue };
            if trial == digits && doubt != u32::MAX {
                continue;
            }
            let candidates = self.deduced(&trial, budget)?;
            let new_doubt: u32 = candidates.iter().map(|left| left.count_ones() - 1).sum();

            // Now and then a slightly worse change is kept, to get out of dead ends.
            let leeway = if random.below(40) == 0 { 3 } else { 0 };
            if new_doubt > doubt.saturating_add(leeway) {
                continue;
            }
            if new_doubt + 3 < doubt {
                idle = 0;
            }

            digits = trial;
            doubt = new_doubt;
            doubtful.clone_from(&self.open);
            doubtful.retain(|&cell| !candidates[cell].is_power_of_two());
        }
        Ok(Some(digits))
    }

    /// The puzzle that has the totals of a filling.
    fn with_totals(&self, digits: &[u32]) -> Kakuro {
        let bare = |cell: &KakuroCell| if cell.is_open() { *cell } else { KakuroCell::BLOCK };
        let mut cells = self.blank.cells.map(bare);

        for run in self.blank.runs() {
            let total = run.cells.iter().map(|&(r, c)| digits[r * cells.columns() + c]).sum();
            if let KakuroCell::Block { down, across } = &mut cells[run.head()] {
                let written = if run.is_across { across } else { down };
                *written = Some(total);
            }
        }
        Kakuro { base: self.blank.base, cells }
    }
}
