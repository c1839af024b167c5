//! Patterns of blocks in a newspaper's style: connected, and the same after half a turn.
//! A pattern says of each cell whether it is open, and leaves out the top and left border.

use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid, Line};
use crate::maths::random::Random;

const LONGEST_RUN: usize = 8;

/// If the lengths of a cell's two runs multiply to more, it lies in a wide open field.
const WIDEST_FIELD: usize = 30;

/// Blocks and frees cells until no flaw is left. `None` means that this attempt got stuck.
pub fn pattern(
    (rows, columns): (usize, usize),
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<Grid<bool>>> {
    let mut open = Grid::filled(rows, columns, true);
    let mut flaws_left = flaws(&open);

    for _ in 0..40 * rows * columns {
        if flaws_left == 0 {
            return Ok(Some(open));
        }
        budget.spend(12 * rows * columns)?;

        // Now and then a slightly worse change is kept, to get out of dead ends.
        let trial = altered(&open, random);
        let found = flaws(&trial);
        let leeway = if random.below(10) == 0 { 4 } else { 0 };
        if found <= flaws_left + leeway && is_whole(&trial) {
            open = trial;
            flaws_left = found;
        }
    }
    Ok(None)
}

/// Blocks or frees one cell, or two side by side, and does the same opposite them.
fn altered(open: &Grid<bool>, random: &mut Random) -> Grid<bool> {
    let (rows, columns) = open.size();
    let (top, left) = (random.below(rows), random.below(columns));
    let (tall, wide) = random.pick(&[(1, 1), (1, 1), (1, 2), (2, 1)]);
    let becomes_open = !open[(top, left)];

    let mut altered = open.clone();
    for r in top..rows.min(top + tall) {
        for c in left..columns.min(left + wide) {
            altered[(r, c)] = becomes_open;
            altered[(rows - 1 - r, columns - 1 - c)] = becomes_open;
        }
    }
    altered
}

/// How far a pattern is from having runs of 2 to 8, no wide open field, and the usual share open.
fn flaws(open: &Grid<bool>) -> usize {
    let mut flaws = 0;
    let mut open_cells = 0usize;
    for cell in open.positions().filter(|&cell| open[cell]) {
        let [across, down] = run_lengths(open, cell);
        flaws += 3 * usize::from(across.min(down) == 1);
        flaws += usize::from(across.max(down) > LONGEST_RUN || across * down > WIDEST_FIELD);
        open_cells += 1;
    }

    let area = open.cells().len();
    let least_percent = if open.rows().min(open.columns()) < 7 { 55 } else { 70 };
    let least = area * least_percent / 100;
    let most = (area * 4 / 5).max(7);
    flaws + least.saturating_sub(open_cells) + open_cells.saturating_sub(most)
}

/// Whether a cell is open. A step off the top or left wraps round to a place far off the grid.
fn is_open(open: &Grid<bool>, (r, c): Cell) -> bool {
    r < open.rows() && c < open.columns() && open[(r, c)]
}

/// The lengths of the runs through an open cell, across and down.
fn run_lengths(open: &Grid<bool>, (r, c): Cell) -> [usize; 2] {
    let reach = |down: isize, right: isize| {
        let cell = |k: isize| (r.wrapping_add_signed(k * down), c.wrapping_add_signed(k * right));
        (1..).take_while(|&k| is_open(open, cell(k))).count()
    };
    [1 + reach(0, -1) + reach(0, 1), 1 + reach(-1, 0) + reach(1, 0)]
}

/// Whether the open cells hang together and reach every row and column.
fn is_whole(open: &Grid<bool>) -> bool {
    let mut unreached = open.clone();
    let mut pending: Vec<Cell> = open.positions().filter(|&cell| open[cell]).take(1).collect();
    while let Some((r, c)) = pending.pop() {
        if is_open(&unreached, (r, c)) {
            unreached[(r, c)] = false;
            let (above, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
            pending.extend([(above, c), (r + 1, c), (r, left), (r, c + 1)]);
        }
    }

    let has_open_cell = |line: Line| open.line(line).any(|&is_open| is_open);
    !unreached.cells().contains(&true) && Line::rows_and_columns(open.size()).all(has_open_cell)
}
