//! Every normal magic square of a small order.

use super::budget::Budget;
use super::grid::{Grid, Line, Symmetry};
use super::labelling::Problem;
use super::{Made, Refusal};

/// In reading order of their entries. With `distinct`, one of each set of eight turns and reflections.
pub fn magic_squares(order: usize, distinct: bool, budget: &Budget) -> Made<Vec<Grid<i32>>> {
    if order > 4 {
        return Err(Refusal::new(format!(
            "the magic squares of order {order} are too many to list"
        ))
        .help("orders 1 to 4 can be listed"));
    }
    let size = (order, order);
    let constant = (order * (order * order + 1) / 2) as i64;
    let groups = Line::rows_and_columns(size)
        .chain(Line::main_diagonals(order))
        .map(|line| (line.cells(size).map(|(r, c)| r * order + c).collect(), constant))
        .collect();
    let mut squares = Vec::new();
    Problem { numbers: (1..=(order * order) as i64).collect(), groups }.each(budget, |labels| {
        let square = Grid::new(order, order, labels.iter().map(|&label| label as i32).collect());
        if !distinct || Symmetry::all().all(|symmetry| square <= square.turned(symmetry)) {
            squares.push(square);
        }
    })?;
    squares.sort();
    Ok(squares)
}
