//! The sums along lines, and whether they agree. On symbols, agreement is an identity.

use super::entry::{Entry, commonest, sum};
use super::verdict::{Verdict, Witness, require};
use crate::maths::grid::{At, Grid, Line};

/// The sum of each row, from the top.
pub fn row_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    grid.each_row().map(sum).collect()
}

/// The sum of each column, from the left.
pub fn column_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    // A large grid that was read down its columns would miss the cache at every cell.
    let mut sums = vec![T::ZERO; grid.columns()];
    for row in grid.each_row() {
        add_each(row, &mut sums);
    }
    sums
}

/// The sums of a square's main diagonal and antidiagonal.
pub fn diagonal_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    Line::main_diagonals(grid.rows()).map(|line| sum(grid.line(line))).to_vec()
}

/// The sums of a square's broken diagonals, in the order of [`Line::broken_diagonals`].
pub fn broken_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    let n = grid.rows();
    let mut rightwards = vec![T::ZERO; n];
    let mut leftwards = vec![T::ZERO; n];

    // Turning row r round by r places stands the diagonals of one direction upright.
    let add_turned = |row: &[T], places: usize, sums: &mut [T::Sum]| {
        add_each(&row[places..], sums);
        add_each(&row[..places], &mut sums[n - places..]);
    };
    for (r, row) in grid.each_row().enumerate() {
        add_turned(row, r, &mut rightwards);
        add_turned(row, n - r, &mut leftwards);
    }

    // The first of one direction and the last of the other are the main diagonals.
    rightwards.into_iter().skip(1).chain(leftwards.into_iter().take(n - 1)).collect()
}

fn add_each<T: Entry>(entries: &[T], sums: &mut [T::Sum]) {
    for (entry, sum) in entries.iter().zip(sums) {
        entry.add_to(sum);
    }
}

/// The grid has as many rows as columns.
pub fn is_square<T>(grid: &Grid<T>) -> Verdict {
    let (rows, columns) = grid.size();
    require(rows == columns, || format!("the grid is {rows}×{columns}, not square"))
}

/// Says how a sum misses, and for symbols what is left over. `what` ends in "sum" or "sums".
pub fn miss<T: Entry>(what: &str, found: &T::Sum, wanted: &T::Sum) -> Witness {
    let rest = &T::exact(found) - &T::exact(wanted);
    let is_symbolic = T::exact(found).number().is_none() || rest.number().is_none();

    let left_over = if is_symbolic { format!(", which leaves {rest}") } else { String::new() };
    format!("{what} to {found}, not {wanted}{left_over}").into()
}

/// Says how the sum of a line misses.
fn line_misses<T: Entry>(grid: &Grid<T>, line: Line, found: &T::Sum, wanted: &T::Sum) -> Witness {
    miss::<T>(&format!("{} sums", line.name(grid.columns())), found, wanted)
}

/// The `sums` of some `lines` are all the same.
fn agree<T: Entry>(grid: &Grid<T>, lines: impl Iterator<Item = Line>, sums: &[T::Sum]) -> Verdict {
    let wanted = commonest(sums);
    let wrong: Vec<(Line, &T::Sum)> = lines.zip(sums).filter(|(_, sum)| *sum != wanted).collect();
    let Some(&(line, found)) = wrong.first() else { return Ok(()) };

    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    for (line, _) in &wrong {
        match *line {
            Line::Row(r) => rows.push(r),
            Line::Column(c) => columns.push(c),
            Line::Diagonal(_) | Line::Antidiagonal(_) => {}
        }
    }

    let mut witness = line_misses(grid, line, found, wanted);
    if let (&[r], &[c]) = (&rows[..], &columns[..]) {
        let crossing = At((r, c));
        witness.note = Some(format!("one row and one column miss; they cross at {crossing}"));
    } else if wrong.len() > 1 {
        witness.note = Some(format!("{} of the {} lines miss", wrong.len(), sums.len()));
    }
    Err(witness)
}

/// Rows agree with rows and columns with columns; in a square, all with all.
pub fn equal_lines<T: Entry>(grid: &Grid<T>) -> Verdict {
    let (rows, columns) = (row_sums(grid), column_sums(grid));
    if grid.is_square() {
        return agree(grid, Line::rows_and_columns(grid.size()), &[rows, columns].concat());
    }

    agree(grid, (0..).map(Line::Row), &rows)?;
    agree(grid, (0..).map(Line::Column), &columns)
}

/// The grid is square, and its rows, columns and main diagonals all agree.
pub fn equal_sums<T: Entry>(grid: &Grid<T>) -> Verdict {
    is_square(grid)?;

    let lines = Line::rows_and_columns(grid.size()).chain(Line::main_diagonals(grid.rows()));
    let sums = [row_sums(grid), column_sums(grid), diagonal_sums(grid)].concat();
    agree(grid, lines, &sums)
}

/// Equal sums, on the broken diagonals too. Entries may repeat.
pub fn pandiagonal<T: Entry>(grid: &Grid<T>) -> Verdict {
    equal_sums(grid)?;

    let wanted = sum(grid.line(Line::Row(0)));
    let sums = broken_sums(grid);
    let lines = Line::broken_diagonals(grid.rows());
    let mut wrong = lines.zip(&sums).filter(|(_, sum)| **sum != wanted);
    let Some((line, found)) = wrong.next() else { return Ok(()) };

    let note = format!("{} of the {} broken diagonals miss", 1 + wrong.count(), sums.len());
    Err(line_misses(grid, line, found, &wanted).noting(note))
}
