//! Counts the tours of small boards by trying every path. A set of cells is one word, with a bit
//! for each in reading order.

use super::knight::leaps;
use crate::maths::bits::{all_below, bits, has, set_of};
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::{Made, Refusal};

struct PathCounter<'a> {
    /// For each cell, the set of cells a move away.
    reach: Vec<u64>,
    budget: &'a Budget,
}

fn without(set: u64, cell: usize) -> u64 {
    set & !(1 << cell)
}

impl<'a> PathCounter<'a> {
    fn new(size: (usize, usize), budget: &'a Budget) -> Made<Self> {
        let (rows, columns) = size;
        if rows * columns > 64 {
            let reason = format!("the tours of a {rows}×{columns} board are too many to count");
            return Err(Refusal::new(reason)
                .help("the limit is 64 cells, and boards past 6×6 need a large `budget=`"));
        }

        let reach = |r, c| set_of(leaps((r, c), size).map(|(r, c)| r * columns + c));
        Ok(Self { reach: Grid::from_fn(rows, columns, reach).cells().to_vec(), budget })
    }

    fn every_cell(&self) -> u64 {
        all_below(self.reach.len())
    }

    /// The paths from `at` through all of `free` that stop on one of `ends`.
    fn paths(&self, at: usize, free: u64, ends: u64) -> Made<u64> {
        if free == 0 {
            return Ok(has(ends, at).into());
        }
        self.budget.spend(30)?;

        // A neighbour with one other way in or out is either the next cell or the last.
        let options = self.reach[at] & free;
        let tight =
            set_of(bits(options).filter(|&cell| (self.reach[cell] & free).count_ones() < 2));

        let mut total = 0;
        for next in bits(options) {
            let left_behind = without(tight, next);
            let ends = ends & if left_behind == 0 { free } else { left_behind };
            if left_behind.count_ones() < 2 && ends != 0 {
                total += self.paths(next, without(free, next), ends)?;
            }
        }
        Ok(total)
    }
}

/// The tours that start on one cell.
pub fn open_from(size: (usize, usize), (r, c): Cell, budget: &Budget) -> Made<u64> {
    let counter = PathCounter::new(size, budget)?;
    let start = r * size.1 + c;
    counter.paths(start, without(counter.every_cell(), start), counter.every_cell())
}

/// Every numbering of the board that is a tour: a path counts once from each end.
pub fn directed(size: (usize, usize), budget: &Budget) -> Made<u64> {
    // Mirror images have equal counts, so one quarter of the starts is enough.
    let (rows, columns) = size;
    let images = |k: usize, side: usize| if 2 * k + 1 == side { 1 } else { 2 };

    let mut total = 0;
    for r in 0..rows.div_ceil(2) {
        for c in 0..columns.div_ceil(2) {
            total += images(r, rows) * images(c, columns) * open_from(size, (r, c), budget)?;
        }
    }
    Ok(total)
}

/// Closed paths, whatever their start and direction. Each passes a corner by its only two moves.
pub fn closed(size: (usize, usize), budget: &Budget) -> Made<u64> {
    let counter = PathCounter::new(size, budget)?;
    let corner = 0;

    let neighbours: Vec<usize> = bits(counter.reach[corner]).collect();
    let [first, last] = neighbours[..] else { return Ok(0) };

    let free = counter.every_cell() & !set_of([corner, first]);
    counter.paths(first, free, set_of([last]))
}
