//! The properties of a grid: what the checkers say of it, and its sums.

use super::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::check::{self, Entry, square, tour};
use crate::maths::grid::{Grid, Line};
use crate::maths::matrix::Matrix;
use crate::maths::{algebra, form};

pub const NAMES: &str = "order height width constant row_sums column_sums diagonal_sums broken_sums \
    equal_lines equal_sums magic semimagic normal pandiagonal associative most_perfect bordered bimagic \
    latin partial_latin satin magic_diagonal adjacent_sums rank determinant dimension \
    tour closed cyclic magic_starts";

pub fn apply(name: &str, matrix: &Matrix, budget: &Budget) -> Option<Outcome<Value>> {
    NAMES.split_whitespace().any(|known| known == name).then(|| property(name, matrix, budget))
}

pub fn squared(matrix: &Matrix, budget: &Budget) -> Outcome<Matrix> {
    budget.spend(3 * matrix.cost() + 60 * matrix.area())?;
    Matrix::build(matrix.size(), |cell| {
        matrix.get(cell).map(|entry| entry.times(&entry)).transpose()
    })
    .map_err(Into::into)
}

fn property(name: &str, matrix: &Matrix, budget: &Budget) -> Outcome<Value> {
    let (rows, columns) = matrix.size();
    let needs_square = [
        "order",
        "constant",
        "diagonal_sums",
        "broken_sums",
        "determinant",
        "magic_diagonal",
        "adjacent_sums",
    ];
    if rows != columns && needs_square.contains(&name) {
        bail!("a {rows}×{columns} grid is not square, so it has no `{name}`");
    }
    match name {
        "order" | "height" => return Ok(rows.into()),
        "width" => return Ok(columns.into()),
        _ => {}
    }
    // Symbolic sums grow with the line, and some checks look entries up in tables.
    let passes = match (name, matrix) {
        (_, Matrix::Exact(_)) if matrix.is_symbolic() => 8 + rows.max(columns),
        ("latin" | "partial_latin" | "satin", _) => 80,
        ("most_perfect" | "cyclic" | "magic_starts" | "tour" | "closed", _)
        | (_, Matrix::Exact(_)) => 16,
        _ => 5,
    };
    budget.spend(passes * matrix.cost() + 500)?;
    match (name, matrix) {
        ("rank" | "determinant", _) => {
            budget.spend(40 * matrix.area())?;
            let numbers =
                matrix.scalars()?.try_map(|entry| Value::from(entry.clone()).number().cloned())?;
            let (rank, determinant) = algebra::rank_and_determinant(&numbers, budget)?;
            Ok(if name == "rank" { rank.into() } else { determinant.limited()?.into() })
        }
        ("dimension", _) => Ok(form::dimension(&matrix.scalars()?, budget)?.into()),
        ("tour", Matrix::Small(board)) => Ok(tour::tour(board).into()),
        ("closed", Matrix::Small(board)) => Ok(tour::closed(board).into()),
        ("cyclic", Matrix::Small(board)) => Ok(tour::cyclic(board).into()),
        ("magic_starts", Matrix::Small(board)) => match tour::magic_starts(board) {
            Ok(starts) => Value::list(starts),
            Err(witness) => bail!("only a closed tour can be renumbered: {}", witness.text),
        },
        ("magic_starts", _) => bail!("only a closed tour can be renumbered"),
        ("tour" | "closed" | "cyclic", _) => Ok(square::normal(&matrix.scalars()?).into()),
        (_, Matrix::Small(grid)) => of_entries(name, grid, matrix, budget),
        (_, Matrix::Exact(_)) => of_entries(name, &matrix.scalars()?, matrix, budget),
    }
}

fn of_entries<T: Entry>(
    name: &str,
    grid: &Grid<T>,
    matrix: &Matrix,
    budget: &Budget,
) -> Outcome<Value> {
    let sums = |sums: Vec<T::Sum>| Value::list(sums.iter().map(T::exact));
    let constant = || match square::equal_lines(grid) {
        Ok(()) => Ok(check::sum(grid.line(Line::Row(0)))),
        Err(witness) => {
            Err(Diagnostic::error(format!("this grid has no constant: {}", witness.text)))
        }
    };
    let n = grid.rows();
    let magic_diagonal = || {
        let wanted = constant()?;
        let line =
            Line::main_diagonals(n).into_iter().find(|&line| check::sum(grid.line(line)) == wanted);
        line.ok_or_else(|| Diagnostic::error(format!("neither diagonal sums to {wanted}")))
    };
    Ok(match name {
        "constant" => T::exact(&constant()?).into(),
        "row_sums" => sums(square::row_sums(grid))?,
        "column_sums" => sums(square::column_sums(grid))?,
        "diagonal_sums" => sums(square::diagonal_sums(grid))?,
        "broken_sums" => sums(square::broken_sums(grid))?,
        "magic_diagonal" => super::grids::line(matrix, magic_diagonal()?)?,
        "adjacent_sums" => {
            let beside = match magic_diagonal()? {
                Line::Diagonal(_) => [1 % n, n - 1].map(Line::Diagonal),
                _ => [0, n.saturating_sub(2)].map(Line::Antidiagonal),
            };
            sums(beside.map(|line| check::sum(grid.line(line))).to_vec())?
        }
        "equal_lines" => square::equal_lines(grid).into(),
        "equal_sums" => square::equal_sums(grid).into(),
        "semimagic" => square::semimagic(grid).into(),
        "normal" => square::normal(grid).into(),
        "pandiagonal" => square::pandiagonal(grid).into(),
        "associative" => square::associative(grid).into(),
        "most_perfect" => square::most_perfect(grid).into(),
        "bordered" => square::bordered(grid).into(),
        "bimagic" => square::bimagic(grid, &squared(matrix, budget)?.scalars()?).into(),
        "latin" => square::latin(grid).into(),
        "partial_latin" => square::partial_latin(grid).into(),
        "satin" => square::satin(grid).into(),
        _ => square::magic(grid).into(),
    })
}
