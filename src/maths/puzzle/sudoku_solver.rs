//! Solves a Sudoku by two deductions and guessing.
//!
//! A cell with one candidate takes it, and so does the only cell of a unit that can hold some
//! digit. When neither applies, guess in the cell with the fewest candidates, weighted by how often
//! its units have failed: that steers the search to the part of the puzzle that is really hard.

use super::sudoku::MAX_ORDER;
use crate::maths::Made;
use crate::maths::bits::{all_below, bits, set_of};
use crate::maths::budget::Budget;
use std::sync::OnceLock;

const MAX_CELLS: usize = MAX_ORDER * MAX_ORDER;

/// For each cell in reading order, one bit for each digit that it may hold.
type Candidates = [u16; MAX_CELLS];

/// The tables for one shape of box. Units are numbered with rows first, then columns, then boxes.
pub struct SudokuSolver {
    order: usize,
    /// The cells of each unit.
    units: Vec<Vec<u8>>,
    /// The row, column and box of each cell.
    units_of: Vec<[usize; 3]>,
    /// The same, as one bit for each unit.
    touching: [u64; MAX_CELLS],
    /// For each cell, the others that share a unit with it.
    peers: Vec<Vec<u8>>,
}

/// A unit that cannot be filled.
struct FailedUnit(usize);

/// One search for the answers to one puzzle.
struct SudokuSearch<'a> {
    solver: &'a SudokuSolver,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[u8]) -> bool,
    /// For each unit, one more than the times that it has failed.
    failures: [u32; 3 * MAX_ORDER],
    /// Cells that have just come down to one candidate.
    settled: Vec<u8>,
    /// The steps taken since the budget was last charged.
    steps: usize,
}

/// Whether a set of digits has more than one member.
fn has_several(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) != 0
}

impl SudokuSolver {
    /// The tables of each shape of box are made once, since they cost as much as an easy puzzle.
    pub fn of((tall, wide): (usize, usize)) -> &'static Self {
        static SHAPES: [[OnceLock<SudokuSolver>; MAX_ORDER]; MAX_ORDER] =
            [const { [const { OnceLock::new() }; MAX_ORDER] }; MAX_ORDER];
        SHAPES[tall - 1][wide - 1].get_or_init(|| Self::new(tall, wide))
    }

    fn new(tall: usize, wide: usize) -> Self {
        let order = tall * wide;
        let mut units = vec![Vec::new(); 3 * order];
        let mut units_of = Vec::new();
        let mut touching = [0; MAX_CELLS];

        for (cell, touching) in touching.iter_mut().enumerate().take(order * order) {
            let (r, c) = (cell / order, cell % order);
            let own = [r, order + c, 2 * order + r / tall * tall + c / wide];
            for unit in own {
                units[unit].push(cell as u8);
            }
            units_of.push(own);
            *touching = set_of(own);
        }

        let peers_of = |cell: usize| {
            let [row, column, own_box] = units_of[cell];
            let is_in_line = |peer: &u8| units[row].contains(peer) || units[column].contains(peer);
            let rest_of_box = units[own_box].iter().filter(|peer| !is_in_line(peer));

            let all = rest_of_box.chain(&units[row]).chain(&units[column]);
            all.copied().filter(|&peer| usize::from(peer) != cell).collect()
        };
        let peers = (0..order * order).map(peers_of).collect();

        Self { order, units, units_of, touching, peers }
    }

    fn all_digits(&self) -> u16 {
        u16::MAX >> (16 - self.order)
    }

    /// Visits the answers, each as its digits in reading order, until `visit` returns false.
    pub fn solve(
        &self,
        givens: &[Option<u8>],
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Made<()> {
        self.solve_without(givens, &[], budget, visit)
    }

    /// Like [`Self::solve`], but each cell of `barred` may not hold the digit paired with it.
    pub fn solve_without(
        &self,
        givens: &[Option<u8>],
        barred: &[(usize, u8)],
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Made<()> {
        let mut candidates: Candidates = [0; MAX_CELLS];
        for (cell, given) in givens.iter().enumerate() {
            candidates[cell] = given.map_or(self.all_digits(), |digit| 1 << digit);
        }
        for &(cell, digit) in barred {
            candidates[cell] &= !(1 << digit);
        }

        let settled = (0..givens.len()).filter(|&cell| candidates[cell].is_power_of_two());
        let mut search = SudokuSearch {
            solver: self,
            budget,
            visit,
            failures: [1; 3 * MAX_ORDER],
            settled: settled.map(|cell| cell as u8).collect(),
            steps: 0,
        };
        search.explore(&mut candidates, all_below(self.units.len()))?;
        Ok(())
    }
}

impl SudokuSearch<'_> {
    /// Makes every deduction, from the settled cells and the set of `changed` units onwards.
    fn deduce(&mut self, candidates: &mut Candidates, mut changed: u64) -> Result<(), FailedUnit> {
        loop {
            while let Some(cell) = self.settled.pop() {
                changed |= self.bar_from_peers(candidates, cell.into())?;
            }

            let Some(unit) = bits(changed).next() else { return Ok(()) };
            changed &= changed - 1;
            self.place_lone_digits(candidates, unit)?;
        }
    }

    /// Takes a settled cell's digit from its peers, and returns the set of units that changed.
    fn bar_from_peers(
        &mut self,
        candidates: &mut Candidates,
        cell: usize,
    ) -> Result<u64, FailedUnit> {
        let SudokuSolver { order, touching, peers, .. } = self.solver;
        let peers = &peers[cell];
        let digit = candidates[cell];
        self.steps += 7 * order;

        // Which peers still hold the digit is unpredictable, so it is gathered without branches.
        let mut holders = 0;
        for (place, &peer) in peers.iter().enumerate() {
            holders |= u64::from(candidates[usize::from(peer)] & digit != 0) << place;
        }

        let mut changed = touching[cell];
        for peer in bits(holders).map(|place| usize::from(peers[place])) {
            candidates[peer] ^= digit;
            changed |= touching[peer];

            if candidates[peer] == 0 {
                let shared = touching[cell] & touching[peer];
                return Err(FailedUnit(shared.trailing_zeros() as usize));
            } else if !has_several(candidates[peer]) {
                self.settled.push(peer as u8);
            }
        }
        Ok(changed)
    }

    /// Settles each cell that is the only one in a unit that can hold some digit.
    fn place_lone_digits(
        &mut self,
        candidates: &mut Candidates,
        unit: usize,
    ) -> Result<(), FailedUnit> {
        let cells = &self.solver.units[unit];
        self.steps += 2 * self.solver.order;

        let (mut somewhere, mut in_several, mut placed) = (0, 0, 0);
        for digits in cells.iter().map(|&cell| candidates[usize::from(cell)]) {
            in_several |= somewhere & digits;
            somewhere |= digits;
            placed |= if has_several(digits) { 0 } else { digits };
        }
        if somewhere != self.solver.all_digits() {
            return Err(FailedUnit(unit));
        }

        let lone = somewhere & !in_several & !placed;
        if lone == 0 {
            return Ok(());
        }
        for &cell in cells {
            let own = candidates[usize::from(cell)] & lone;
            if has_several(own) {
                return Err(FailedUnit(unit));
            } else if own != 0 {
                candidates[usize::from(cell)] = own;
                self.settled.push(cell);
            }
        }
        Ok(())
    }

    /// The open cell with the least square of its candidates for each failure of its units.
    fn cell_to_guess(&self, candidates: &[u16]) -> Option<usize> {
        // The open cells, again without branches: a settled one is overwritten by the next.
        let mut open = [0u8; MAX_CELLS + 1];
        let mut count = 0;
        for (cell, &digits) in candidates.iter().enumerate() {
            open[count] = cell as u8;
            count += usize::from(has_several(digits));
        }

        let mut best = None;
        let (mut best_options, mut best_weight) = (1, 0);
        for cell in open[..count].iter().map(|&cell| usize::from(cell)) {
            let options = u64::from(candidates[cell].count_ones()).pow(2);
            let units = self.solver.units_of[cell];
            let weight: u64 = units.iter().map(|&unit| u64::from(self.failures[unit])).sum();

            if options * best_weight < best_options * weight {
                best = Some(cell);
                (best_options, best_weight) = (options, weight);
            }
        }
        best
    }

    /// Visits the answers within `candidates`. Returns false once the visitor has had enough.
    fn explore(&mut self, candidates: &mut Candidates, changed: u64) -> Made<bool> {
        let cells = self.solver.units_of.len();
        let outcome = self.deduce(candidates, changed);
        self.budget.spend(std::mem::take(&mut self.steps) + 3 * cells)?;

        if let Err(FailedUnit(unit)) = outcome {
            self.failures[unit] = self.failures[unit].saturating_add(1);
            self.settled.clear();
            return Ok(true);
        }

        let Some(cell) = self.cell_to_guess(&candidates[..cells]) else {
            let answer: Vec<u8> =
                candidates[..cells].iter().map(|only| only.trailing_zeros() as u8).collect();
            return Ok((self.visit)(&answer));
        };

        for digit in bits(candidates[cell].into()) {
            let mut guess = *candidates;
            guess[cell] = 1 << digit;
            self.settled.push(cell as u8);
            if !self.explore(&mut guess, 0)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
