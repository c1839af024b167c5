//! Composes a Kakuro in a newspaper's style: a connected pattern with half-turn symmetry, and no givens.
//!
//! Digits are changed one at a time, and a change stays if deduction then leaves no more candidates.
//! When it leaves one in every cell, the puzzle has one solution and needs no guessing.

use super::kakuro::{Kakuro, KakuroCell};
use super::kakuro_solver::Solver;
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::random::Random;
use crate::maths::{Made, Refusal};

const LONGEST_SIDE: usize = 20;
const LONGEST_RUN: usize = 8;
/// Changes without progress, for each open cell, before a new pattern is tried.
const PATIENCE: usize = 25;

/// `size` does not count the top and left border.
pub fn compose(size: (usize, usize), base: usize, seed: u64, budget: &Budget) -> Made<Kakuro> {
    let shortest = if size.0.max(size.1) > 5 { 4 } else { 2 };
    if [size.0, size.1].iter().any(|side| !(shortest..=LONGEST_SIDE).contains(side)) {
        return Err(Refusal::new(format!(
            "to be composed, each side of this Kakuro must be from {shortest} to {LONGEST_SIDE}"
        )));
    }
    let mut random = Random::new(seed);
    loop {
        if let Some(cells) = pattern(size, &mut random, budget)?
            && let Some(kakuro) = fill(Kakuro { base, cells }, &mut random, budget)?
        {
            return Ok(kakuro);
        }
    }
}

/// The open cells in line with an open cell, across and down.
fn run_lengths(open: &Grid<bool>, (r, c): Cell) -> [usize; 2] {
    let reach = |down: isize, right: isize| {
        let cells =
            (1..).map(|k| (r.wrapping_add_signed(k * down), c.wrapping_add_signed(k * right)));
        cells.take_while(|&(r, c)| r < open.rows() && c < open.columns() && open[(r, c)]).count()
    };
    [1 + reach(0, -1) + reach(0, 1), 1 + reach(-1, 0) + reach(1, 0)]
}

/// Whether the open cells hang together and reach every row and column.
fn is_whole(open: &Grid<bool>) -> bool {
    let mut left = open.clone();
    let mut pending: Vec<Cell> = open.positions().filter(|&cell| open[cell]).take(1).collect();
    while let Some((r, c)) = pending.pop() {
        if r < open.rows() && c < open.columns() && std::mem::take(&mut left[(r, c)]) {
            pending.extend([
                (r.wrapping_sub(1), c),
                (r + 1, c),
                (r, c.wrapping_sub(1)),
                (r, c + 1),
            ]);
        }
    }
    !left.cells().contains(&true)
        && crate::maths::grid::Line::rows_and_columns(open.size())
            .all(|line| open.line(line).any(|&cell| cell))
}

/// How far a pattern is from a newspaper's: runs of 2 to 8, no wide open field, and under a third blocked.
fn flaws(open: &Grid<bool>) -> usize {
    let (mut flaws, mut count) = (0, 0usize);
    for cell in open.positions().filter(|&cell| open[cell]) {
        let [across, down] = run_lengths(open, cell);
        flaws += 3 * usize::from(across.min(down) == 1)
            + usize::from(across.max(down) > LONGEST_RUN || across * down > 30);
        count += 1;
    }
    let least = if open.rows().min(open.columns()) < 7 { 55 } else { 70 };
    let (least, most) = (open.cells().len() * least / 100, (open.cells().len() * 4 / 5).max(7));
    flaws + least.saturating_sub(count) + count.saturating_sub(most)
}

/// Blocks and frees cells in symmetric pairs until no flaw is left.
fn pattern(
    (rows, columns): (usize, usize),
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<Grid<KakuroCell>>> {
    let mut open = Grid::filled(rows, columns, true);
    let mut best = flaws(&open);
    for _ in 0..40 * rows * columns {
        if best == 0 {
            let square = |r: usize, c: usize| {
                if r > 0 && c > 0 && open[(r - 1, c - 1)] {
                    KakuroCell::OPEN
                } else {
                    KakuroCell::BLOCK
                }
            };
            return Ok(Some(Grid::from_fn(rows + 1, columns + 1, square)));
        }
        budget.spend(12 * rows * columns)?;
        let (mut trial, (r, c)) = (open.clone(), (random.below(rows), random.below(columns)));
        let (tall, wide) = random.pick(&[(1, 1), (1, 1), (1, 2), (2, 1)]);
        for (y, x) in
            (r..rows.min(r + tall)).flat_map(|y| (c..columns.min(c + wide)).map(move |x| (y, x)))
        {
            (trial[(y, x)], trial[(rows - 1 - y, columns - 1 - x)]) =
                (!open[(r, c)], !open[(r, c)]);
        }
        let found = flaws(&trial);
        if found <= best + if random.below(10) == 0 { 4 } else { 0 } && is_whole(&trial) {
            (open, best) = (trial, found);
        }
    }
    Ok(None)
}

fn fill(mut kakuro: Kakuro, random: &mut Random, budget: &Budget) -> Made<Option<Kakuro>> {
    for square in kakuro.cells.cells_mut().iter_mut().filter(|square| !square.is_open()) {
        *square = KakuroCell::Block { down: Some(0), across: Some(0) };
    }
    let mut solver = Solver::new(&kakuro);
    let mut digits = vec![0u32; solver.start.len()];
    let open: Vec<usize> =
        (0..digits.len()).filter(|&cell| kakuro.cells.cells()[cell].is_open()).collect();
    let mut doubtful = open.clone();
    let (mut best, mut idle) = (u32::MAX, 0);
    // Low and high digits make the totals that say the most.
    let top = kakuro.base as u32 - 1;
    let draw = |random: &mut Random| {
        let from_end = random.below(top as usize).min(random.below(top as usize)) as u32;
        if random.below(2) == 0 { 1 + from_end } else { top - from_end }
    };
    for &cell in &open {
        let Some(digit) = (0..100)
            .map(|_| draw(random))
            .find(|&digit| holder(&solver, &digits, cell, digit).is_none())
        else {
            return Ok(None);
        };
        digits[cell] = digit;
    }
    while !doubtful.is_empty() {
        if idle > PATIENCE * open.len().max(40) {
            return Ok(None);
        }
        idle += 1;
        budget.spend(100)?;
        let near = random.pick(&doubtful);
        let cell = if random.below(3) > 0 {
            near
        } else {
            random.pick(&solver.runs[solver.runs_of[near][0]].0)
        };
        let digit = draw(random);
        let mut trial = digits.clone();
        trial[cell] = 0;
        // If a neighbour has the digit, the two change places.
        if let Some(other) = holder(&solver, &trial, cell, digit) {
            trial[other] = 0;
            if holder(&solver, &trial, cell, digit)
                .or(holder(&solver, &trial, other, digits[cell]))
                .is_some()
            {
                continue;
            }
            trial[other] = digits[cell];
        }
        trial[cell] = digit;
        if trial == digits && best != u32::MAX {
            continue;
        }
        solver
            .runs
            .iter_mut()
            .for_each(|(cells, total)| *total = cells.iter().map(|&cell| trial[cell]).sum());
        let mut candidates = solver.start.clone();
        solver.deduce(&mut candidates, 0..solver.runs.len(), budget)?;
        let doubt: u32 = candidates.iter().map(|left| left.count_ones() - 1).sum();
        // Now and then a slightly worse change is kept, to get out of dead ends.
        if doubt <= best.saturating_add(if random.below(40) == 0 { 3 } else { 0 }) {
            idle = if doubt + 3 < best { 0 } else { idle };
            (best, digits) = (doubt, trial);
            doubtful =
                open.iter().copied().filter(|&cell| !candidates[cell].is_power_of_two()).collect();
        }
    }
    Ok(Some(with_totals(kakuro, &digits)))
}

/// The cell in one of this cell's runs that has the digit.
fn holder(solver: &Solver, digits: &[u32], cell: usize, digit: u32) -> Option<usize> {
    solver.runs_of[cell]
        .iter()
        .flat_map(|&run| &solver.runs[run].0)
        .copied()
        .find(|&other| digits[other] == digit)
}

fn with_totals(kakuro: Kakuro, digits: &[u32]) -> Kakuro {
    let mut cells = kakuro
        .cells
        .map(|square| if square.is_open() { KakuroCell::OPEN } else { KakuroCell::BLOCK });
    for run in kakuro.runs() {
        let total = Some(run.cells.iter().map(|&(r, c)| digits[r * cells.columns() + c]).sum());
        let (r, c) = run.cells[0];
        match &mut cells[if run.is_across { (r, c - 1) } else { (r - 1, c) }] {
            KakuroCell::Block { across, .. } if run.is_across => *across = total,
            KakuroCell::Block { down, .. } => *down = total,
            KakuroCell::Open { .. } => {}
        }
    }
    Kakuro { cells, ..kakuro }
}
