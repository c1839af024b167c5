//! Which rectangles have tours, and from which cells.

use super::count;
use crate::maths::budget::Budget;
use crate::maths::grid::{At, Cell, MAX_SIDE};
use crate::maths::{Made, Refusal};

/// Only boards this small have starts that fail for no general reason.
const SEARCHED_IN_FULL: usize = 24;

/// Refuses a tour that does not exist, with the reason.
pub fn admit(size: (usize, usize), closed: bool, start: Cell, budget: &Budget) -> Made<()> {
    let (rows, columns) = size;
    if rows.min(columns) == 0 || rows.max(columns) > MAX_SIDE {
        return Err(Refusal::new(format!("each side of the board must be from 1 to {MAX_SIDE}")));
    }
    if start.0 >= rows || start.1 >= columns {
        let reason = format!("the start {} is off the {rows}×{columns} board", At(start));
        return Err(Refusal::new(reason));
    }

    if closed { admit_closed(size) } else { admit_open(size, start, budget) }
}

/// Chia and Ong's theorem.
fn has_tour((rows, columns): (usize, usize)) -> bool {
    let sides = (rows.min(columns), rows.max(columns));
    !matches!(sides, (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4))
}

/// Schwenk's theorem.
fn admit_closed((rows, columns): (usize, usize)) -> Made<()> {
    let (short, long) = (rows.min(columns), rows.max(columns));
    let why = if short % 2 == 1 && long % 2 == 1 {
        "both sides are odd".into()
    } else if matches!(short, 1 | 2 | 4) {
        format!("its shorter side is {short}")
    } else if short == 3 && matches!(long, 4 | 6 | 8) {
        format!("it is 3 by {long}")
    } else {
        return Ok(());
    };

    let refusal = Refusal::new(format!(
        "the {rows}×{columns} board has no closed tour: {why} (Schwenk's theorem)"
    ));
    if has_tour((rows, columns)) {
        return Err(refusal.help("it has an open tour; leave out `closed=true`"));
    }
    Err(refusal)
}

fn admit_open(size: (usize, usize), start: Cell, budget: &Budget) -> Made<()> {
    let (rows, columns) = size;
    if !has_tour(size) {
        return Err(Refusal::new(format!(
            "the {rows}×{columns} board has no knight's tour: by Chia and Ong's theorem, \
             the boards without one are 1×n, 2×n, 3×3, 3×5, 3×6 and 4×4"
        )));
    }

    let (r, c) = start;
    let cells = rows * columns;
    let across = if rows == 4 { r } else { c };
    let why = if cells % 2 == 1 && (r + c) % 2 == 1 {
        "a knight changes colour at every move, and the corners' colour has one cell more"
    } else if rows.min(columns) == 4 && matches!(across, 1 | 2) {
        "on a board 4 wide, both ends lie on the long edges (Sainte-Marie's theorem)"
    } else if cells <= SEARCHED_IN_FULL && count::open_from(size, start, budget)? == 0 {
        "every path from it has been tried"
    } else {
        return Ok(());
    };

    let reason = format!("no tour of the {rows}×{columns} board starts at {}: {why}", At(start));
    Err(Refusal::new(reason).help("a corner will do"))
}
