//! Solves a Sudoku by two deductions and guessing.
//!
//! A cell with one candidate takes it, and so does the only cell of a unit that can hold some digit.
//! When neither applies, guess in the cell with the fewest candidates, weighted by how often its units
//! have failed: that steers the search to the part of the puzzle that is really hard.

use super::sudoku::MAX_ORDER;
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::tour::bits;
use std::sync::OnceLock;

/// For each cell, one bit for each digit that it may hold.
type Candidates = [u16; 256];

pub struct Solver {
    order: usize,
    /// Rows, columns and boxes, as their cells.
    units: Vec<Vec<u8>>,
    units_of: Vec<[usize; 3]>,
    /// The same, as one bit for each unit.
    touching: [u64; 256],
    peers: Vec<Vec<u8>>,
}

struct Run<'a> {
    solver: &'a Solver,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[u8]) -> bool,
    failures: [u32; 48],
    /// Cells that have just come down to one candidate.
    settled: Vec<u8>,
    steps: usize,
}

impl Solver {
    /// The tables of each shape of box are made once, since they cost as much as an easy puzzle.
    pub fn of((tall, wide): (usize, usize)) -> &'static Self {
        static SHAPES: [[OnceLock<Solver>; MAX_ORDER]; MAX_ORDER] =
            [const { [const { OnceLock::new() }; MAX_ORDER] }; MAX_ORDER];
        SHAPES[tall - 1][wide - 1].get_or_init(|| Self::new((tall, wide)))
    }

    fn new((tall, wide): (usize, usize)) -> Self {
        let order = tall * wide;
        let three = |k: usize| {
            [k / order, order + k % order, 2 * order + k / order / tall * tall + k % order / wide]
        };
        let units_of: Vec<[usize; 3]> = (0..order * order).map(three).collect();
        let (mut units, mut touching) = (vec![Vec::new(); 3 * order], [0; 256]);
        for (cell, own) in units_of.iter().enumerate() {
            own.iter().for_each(|&unit| units[unit].push(cell as u8));
            touching[cell] = own.iter().fold(0, |all, unit| all | 1 << unit);
        }
        let peers = |(cell, &[row, column, square]): (usize, &[usize; 3])| {
            let off_lines = |peer: &&u8| {
                units_of[usize::from(**peer)][0] != row
                    && units_of[usize::from(**peer)][1] != column
            };
            let all =
                units[square].iter().filter(off_lines).chain(&units[row]).chain(&units[column]);
            all.copied().filter(|&peer| usize::from(peer) != cell).collect()
        };
        let peers = units_of.iter().enumerate().map(peers).collect();
        Self { order, units, units_of, touching, peers }
    }

    fn all_digits(&self) -> u16 {
        u16::MAX >> (16 - self.order)
    }

    pub fn solve(
        &self,
        givens: &[Option<u8>],
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Made<()> {
        self.solve_without(givens, &[], budget, visit)
    }

    /// Solves with some digits barred from some cells.
    pub fn solve_without(
        &self,
        givens: &[Option<u8>],
        barred: &[(usize, u8)],
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Made<()> {
        let mut candidates: Candidates = [0; 256];
        for (cell, given) in givens.iter().enumerate() {
            candidates[cell] = given.map_or(self.all_digits(), |digit| 1 << digit);
        }
        barred.iter().for_each(|&(cell, digit)| candidates[cell] &= !(1 << digit));
        let settled = (0..givens.len())
            .filter(|&cell| candidates[cell].is_power_of_two())
            .map(|cell| cell as u8)
            .collect();
        Run { solver: self, budget, visit, failures: [1; 48], settled, steps: 0 }
            .search(&mut candidates, true)
            .map(drop)
    }
}

impl Run<'_> {
    /// Makes every deduction, or gives the unit in which they clash.
    fn deduce(&mut self, candidates: &mut Candidates, everywhere: bool) -> Result<(), usize> {
        let solver = self.solver;
        let mut changed: u64 = if everywhere { (1 << solver.units.len()) - 1 } else { 0 };

        loop {
            while let Some(cell) = self.settled.pop().map(usize::from) {
                let digit = candidates[cell];
                changed |= solver.touching[cell];
                self.steps += 7 * solver.order;
                // Which peers still hold the digit is unpredictable, so it is gathered without branches.
                let peers = &solver.peers[cell];
                let holds = |(k, &peer): (usize, &u8)| {
                    u64::from(candidates[usize::from(peer)] & digit != 0) << k
                };
                for peer in bits(peers.iter().enumerate().map(holds).fold(0, |all, bit| all | bit))
                    .map(|k| peers[k])
                {
                    let left = &mut candidates[usize::from(peer)];
                    *left ^= digit;
                    changed |= solver.touching[usize::from(peer)];
                    if *left == 0 {
                        let shared = solver.touching[cell] & solver.touching[usize::from(peer)];
                        return Err(shared.trailing_zeros() as usize);
                    } else if *left & (*left - 1) == 0 {
                        self.settled.push(peer);
                    }
                }
            }
            let Some(unit) = bits(changed).next() else { return Ok(()) };
            changed &= changed - 1;
            self.steps += 2 * solver.order;
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for left in solver.units[unit].iter().map(|&cell| candidates[usize::from(cell)]) {
                (once, twice) = (once | left, twice | (once & left));
                placed |= if left & left.wrapping_sub(1) == 0 { left } else { 0 };
            }
            if once != solver.all_digits() {
                return Err(unit);
            }
            let alone = once & !twice & !placed;
            for &cell in if alone == 0 { &[][..] } else { &solver.units[unit] } {
                let own = candidates[usize::from(cell)] & alone;
                if own.count_ones() > 1 {
                    return Err(unit);
                } else if own != 0 {
                    candidates[usize::from(cell)] = own;
                    self.settled.push(cell);
                }
            }
        }
    }

    /// Returns false once the visitor has had enough.
    fn search(&mut self, candidates: &mut Candidates, first: bool) -> Made<bool> {
        let cells = self.solver.units_of.len();
        let outcome = self.deduce(candidates, first);
        self.budget.spend(std::mem::take(&mut self.steps) + 3 * cells)?;
        if let Err(unit) = outcome {
            self.failures[unit] = self.failures[unit].saturating_add(1);
            self.settled.clear();
            return Ok(true);
        }
        let (mut best, mut fewest, mut heaviest) = (None, 1, 0);
        // The open cells, again without branches: a settled one is overwritten by the next.
        let (mut open, mut count) = ([0u8; 257], 0);
        for (cell, left) in candidates[..cells].iter().enumerate() {
            open[count] = cell as u8;
            count += usize::from(left & left.wrapping_sub(1) != 0);
        }
        for cell in open[..count].iter().map(|&cell| usize::from(cell)) {
            let options = u64::from(candidates[cell].count_ones()).pow(2);
            let weight: u64 =
                self.solver.units_of[cell].iter().map(|&unit| u64::from(self.failures[unit])).sum();
            if options * heaviest < fewest * weight {
                (best, fewest, heaviest) = (Some(cell), options, weight);
            }
        }
        let Some(cell) = best else {
            let answer: Vec<u8> =
                candidates[..cells].iter().map(|left| left.trailing_zeros() as u8).collect();
            return Ok((self.visit)(&answer));
        };
        for digit in bits(candidates[cell].into()) {
            let mut guess = *candidates;
            guess[cell] = 1 << digit;
            self.settled.push(cell as u8);
            if !self.search(&mut guess, false)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
