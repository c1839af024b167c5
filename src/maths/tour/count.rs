//! Counts the tours of small boards by trying every path.

use super::{bits, leaps};
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::{Made, Refusal};

struct Counter<'a> {
    /// For each cell, the set of cells a move away.
    reach: Vec<u64>,
    budget: &'a Budget,
}

impl<'a> Counter<'a> {
    fn new((rows, columns): (usize, usize), budget: &'a Budget) -> Made<Self> {
        if rows * columns > 64 {
            return Err(Refusal::new(format!(
                "the tours of a {rows}×{columns} board are too many to count"
            ))
            .help("the limit is 64 cells, and boards past 6×6 need a large `budget=`"));
        }
        let set = |r, c| leaps((r, c), (rows, columns)).map(|(r, c)| 1 << (r * columns + c)).sum();
        Ok(Self { reach: Grid::from_fn(rows, columns, set).cells().to_vec(), budget })
    }

    fn all(&self) -> u64 {
        u64::MAX >> (64 - self.reach.len())
    }

    /// The paths from `at` through all of `free` that stop on one of `ends`.
    fn paths(&self, at: usize, free: u64, mut ends: u64) -> Made<u64> {
        if free == 0 {
            return Ok(ends >> at & 1);
        }
        self.budget.spend(30)?;
        let options = self.reach[at] & free;
        // A neighbour with one other way in or out is either the next cell or the last.
        let tight: u64 = bits(options)
            .filter(|&c| (self.reach[c] & free).count_ones() < 2)
            .map(|c| 1 << c)
            .sum();
        ends &= free;
        let mut total = 0;
        for next in bits(options) {
            let left_behind = tight & !(1 << next);
            let ends = if left_behind == 0 { ends } else { ends & left_behind };
            if left_behind.count_ones() < 2 && ends != 0 {
                total += self.paths(next, free & !(1 << next), ends)?;
            }
        }
        Ok(total)
    }
}

pub fn open_from(size: (usize, usize), start: Cell, budget: &Budget) -> Made<u64> {
    let counter = Counter::new(size, budget)?;
    let start = start.0 * size.1 + start.1;
    counter.paths(start, counter.all() & !(1 << start), counter.all())
}

/// Every numbering of the board that is a tour: a path counts once from each end.
pub fn directed(size: (usize, usize), budget: &Budget) -> Made<u64> {
    // Mirror images have equal counts, so one quarter of the starts is enough.
    let images = |k: usize, side: usize| if 2 * k + 1 == side { 1 } else { 2 };
    let mut total = 0;
    for (r, c) in Grid::filled(size.0.div_ceil(2), size.1.div_ceil(2), ()).positions() {
        total += images(r, size.0) * images(c, size.1) * open_from(size, (r, c), budget)?;
    }
    Ok(total)
}

/// Closed paths, whatever their start and direction. Each passes a corner by its only two moves.
pub fn closed(size: (usize, usize), budget: &Budget) -> Made<u64> {
    let counter = Counter::new(size, budget)?;
    let [first, last] = bits(counter.reach[0]).collect::<Vec<_>>()[..] else { return Ok(0) };
    counter.paths(first, counter.all() & !1 & !(1 << first), 1 << last)
}
