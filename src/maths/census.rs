//! Every normal magic square of a small order.

use super::budget::Budget;
use super::grid::{Grid, Line, Symmetry};
use super::labelling::{LabellingProblem, SiteGroup};
use super::{Made, Refusal};

/// The squares of an order, sorted by their entries in reading order. With `distinct`, only the
/// least of each set of eight turns and reflections.
pub fn magic_squares(order: usize, distinct: bool, budget: &Budget) -> Made<Vec<Grid<i32>>> {
    if order > 4 {
        let reason = format!("the magic squares of order {order} are too many to list");
        return Err(Refusal::new(reason).help("orders 1 to 4 can be listed"));
    }

    let mut squares = Vec::new();
    as_labelling(order).each(budget, |labels| {
        let square = Grid::new(order, order, labels.iter().map(|&label| label as i32).collect());
        if !distinct || Symmetry::all().all(|symmetry| square <= square.turned(symmetry)) {
            squares.push(square);
        }
    })?;

    squares.sort();
    Ok(squares)
}

/// The cells are the sites, and each row, column and main diagonal is a group.
fn as_labelling(order: usize) -> LabellingProblem {
    let size = (order, order);
    let cells = (order * order) as i64;
    let constant = order as i64 * (cells + 1) / 2;

    let group = |line: Line| SiteGroup {
        sites: line.cells(size).map(|(r, c)| r * order + c).collect(),
        sum: constant,
    };
    let lines = Line::rows_and_columns(size).chain(Line::main_diagonals(order));
    LabellingProblem { numbers: (1..=cells).collect(), groups: lines.map(group).collect() }
}
