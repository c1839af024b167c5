//! Grids as values: their lines, blocks and turns, and tours renumbered.

use super::{Value, arithmetic, properties};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::check::tour as check;
use crate::maths::grid::{Cell, Line, MAX_SIDE, Symmetry};
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use crate::maths::tour::{self, Board, same_path};
use std::collections::BTreeMap;

pub const NAMES: &str = "row column diagonal antidiagonal rows columns broken_diagonals cells cell block quad quads \
    position squared repeated missing identity rotate90 rotate180 rotate270 mirror flip transpose antitranspose \
    rotate reverse renumber symmetries symmetric differences congruent same_path where part";

/// Whether a function takes a second grid.
pub fn is_binary(name: &str) -> bool {
    matches!(name, "differences" | "congruent" | "same_path" | "where")
}

fn entry(matrix: &Matrix, cell: Cell) -> Outcome<Value> {
    matrix
        .get(cell)
        .map(Value::from)
        .ok_or_else(|| Diagnostic::error(format!("cell ({}, {}) is blank", cell.0 + 1, cell.1 + 1)))
}

pub fn line(matrix: &Matrix, line: Line) -> Outcome<Value> {
    Value::try_list(line.cells(matrix.size()).map(|cell| entry(matrix, cell)))
}

/// `list[k]`, `grid[r]` or `grid[r, c]`, from 1.
pub fn index(target: &Value, indices: &[Value]) -> Outcome<Value> {
    match (target, indices) {
        (Value::List(list), [k]) if list.items.is_empty() => bail!("an empty list has no item {k}"),
        (Value::List(list), [k]) => Ok(list.items[k.between(1, list.items.len())? - 1].clone()),
        (Value::Grid(matrix), [r]) => line(matrix, Line::Row(r.between(1, matrix.size().0)? - 1)),
        (Value::Grid(matrix), [r, c]) => {
            entry(matrix, (r.between(1, matrix.size().0)? - 1, c.between(1, matrix.size().1)? - 1))
        }
        _ => bail!(
            "{} cannot take {} in brackets",
            target.kind(),
            crate::base::text::count(indices.len(), "position")
        ),
    }
}

/// A grid from a list of rows. An item that is itself a grid is a block of it.
pub fn from_rows(rows: &Value) -> Outcome<Matrix> {
    let rows = rows.items()?.iter().map(Value::items).collect::<Outcome<Vec<_>>>()?;
    let size = |item: &Value| item.matrix().map_or((1, 1), |block| block.size());
    let Some(first) = rows.first().and_then(|row| row.first()) else {
        bail!("a grid needs at least one entry")
    };
    let (tall, wide) = size(first);
    if rows
        .iter()
        .any(|row| row.len() != rows[0].len() || row.iter().any(|item| size(item) != (tall, wide)))
    {
        bail!("the rows of a grid must be equally long, and its blocks of one size");
    }
    let whole = (tall * rows.len(), wide * rows[0].len());
    if whole.0.max(whole.1) > MAX_SIDE {
        bail!("this grid has a side longer than the limit of {MAX_SIDE}");
    }
    Matrix::build(whole, |(r, c)| match &rows[r / tall][c / wide] {
        Value::Grid(block) => Ok(block.get((r % tall, c % wide))),
        item => item.entry().map(Some),
    })
}

/// A block wraps round the edges.
fn block(matrix: &Matrix, (top, left): Cell, size: (usize, usize)) -> Outcome<Value> {
    let (rows, columns) = matrix.size();
    Matrix::build(size, |(r, c)| Ok(matrix.get(((top + r) % rows, (left + c) % columns))))
        .map(Value::from)
}

fn as_tour(matrix: &Matrix, closed: bool) -> Outcome<&Board> {
    let wanted = if closed { "a closed tour" } else { "a tour" };
    let Some(board) = matrix.small() else { bail!("this needs {wanted}") };
    let verdict = if closed { check::closed(board) } else { check::tour(board) };
    verdict
        .map(|()| board)
        .map_err(|witness| Diagnostic::error(format!("this needs {wanted}, but {}", witness.text)))
}

/// The turns and reflections that leave a tour's path, or another grid's entries, as they are.
fn symmetries(matrix: &Matrix) -> Vec<&'static str> {
    let board = as_tour(matrix, false).ok();
    let keeps = |symmetry| {
        board.map_or_else(
            || matrix.turned(symmetry) == *matrix,
            |board| same_path(board, &board.turned(symmetry)),
        )
    };
    Symmetry::ALL
        .into_iter()
        .skip(1)
        .filter(|&(_, symmetry)| keeps(symmetry))
        .map(|(name, _)| name)
        .collect()
}

pub fn apply(
    name: &str,
    matrix: &Matrix,
    arguments: &[Value],
    budget: &Budget,
) -> Outcome<Option<Value>> {
    let (rows, columns) = matrix.size();
    let place = |value: &Value, count: usize| value.between(1, count).map(|k| k - 1);
    let lines =
        |lines: &mut dyn Iterator<Item = Line>| Value::try_list(lines.map(|one| line(matrix, one)));
    budget.spend(match name {
        "row" | "column" | "diagonal" | "antidiagonal" | "cell" | "quad" => 30 * (rows + columns),
        "block" => 0,
        "symmetries" | "symmetric" | "congruent" | "repeated" | "missing" => 150 * matrix.cost(),
        _ if Symmetry::named(name).is_some() => 8 * matrix.cost(),
        _ => 30 * matrix.area() + matrix.cost(),
    })?;
    let quads = if rows % 4 == 0 && columns % 4 == 0 { rows * columns / 16 } else { 0 };
    let quad = |k: usize| block(matrix, (k / (columns / 4) * 4, k % (columns / 4) * 4), (4, 4));
    Ok(Some(match (name, arguments) {
        ("diagonal" | "antidiagonal" | "broken_diagonals", _) if rows != columns => {
            bail!("a {rows}×{columns} grid has no diagonals")
        }
        ("quad" | "quads", _) if quads == 0 => {
            bail!("a {rows}×{columns} grid does not divide into 4×4 quads")
        }
        ("row", [r]) => line(matrix, Line::Row(place(r, rows)?))?,
        ("column", [c]) => line(matrix, Line::Column(place(c, columns)?))?,
        ("diagonal", []) => line(matrix, Line::Diagonal(0))?,
        ("diagonal", [c]) => line(matrix, Line::Diagonal(place(c, columns)?))?,
        ("antidiagonal", []) => line(matrix, Line::Antidiagonal(columns - 1))?,
        ("antidiagonal", [c]) => line(matrix, Line::Antidiagonal(place(c, columns)?))?,
        ("rows", []) => lines(&mut (0..rows).map(Line::Row))?,
        ("columns", []) => lines(&mut (0..columns).map(Line::Column))?,
        ("broken_diagonals", []) => lines(&mut Line::broken_diagonals(rows))?,
        ("cells", []) => Value::list(matrix.positions().filter_map(|cell| matrix.get(cell)))?,
        ("cell", [r, c]) => entry(matrix, (place(r, rows)?, place(c, columns)?))?,
        ("block", [r, c, tall, wide]) => {
            let size = (tall.between(1, rows)?, wide.between(1, columns)?);
            budget.spend(30 * size.0 * size.1)?;
            block(matrix, (place(r, rows)?, place(c, columns)?), size)?
        }
        ("quad", [k]) => quad(place(k, quads)?)?,
        ("quads", []) => Value::try_list((0..quads).map(quad))?,
        ("position", [wanted]) => {
            let sought = Some(wanted.scalar()?.clone());
            let Some((r, c)) = matrix.positions().find(|&cell| matrix.get(cell) == sought) else {
                bail!("{wanted} is not in this grid")
            };
            Value::list([r + 1, c + 1])?
        }
        ("squared", []) => properties::squared(matrix, budget)?.into(),
        ("repeated" | "missing", []) => {
            let mut times: BTreeMap<Scalar, usize> = BTreeMap::new();
            matrix
                .scalars()?
                .cells()
                .iter()
                .for_each(|entry| *times.entry(entry.clone()).or_default() += 1);
            if name == "repeated" {
                Value::list(
                    times.into_iter().filter(|(_, times)| *times > 1).map(|(entry, _)| entry),
                )?
            } else {
                Value::list((1..=matrix.area() as i64).filter(|&n| !times.contains_key(&n.into())))?
            }
        }
        ("rotate", [turns]) => {
            matrix.turned(Symmetry::ALL[turns.integer()?.rem_euclid(4) as usize].1).into()
        }
        ("reverse", []) => tour::reversed(as_tour(matrix, false)?).into(),
        ("renumber", [first]) => {
            tour::renumbered(as_tour(matrix, true)?, first.between(1, matrix.area())? as i32).into()
        }
        ("renumber", [r, c]) => {
            let board = as_tour(matrix, true)?;
            tour::renumbered(board, board[(place(r, rows)?, place(c, columns)?)]).into()
        }
        ("symmetries", []) => Value::list(symmetries(matrix))?,
        ("symmetric", []) if symmetries(matrix).is_empty() => {
            Value::fails("no turn or reflection leaves it as it is".to_string())
        }
        ("symmetric", []) => Value::True,
        ("differences" | "where", [Value::Grid(other)]) if other.size() != matrix.size() => {
            bail!("these grids differ in size")
        }
        ("differences", [Value::Grid(other)]) => Value::cells(matrix.differences(other))?,
        ("where", [Value::Grid(mask)]) => {
            let entry = |cell| {
                Ok::<_, Diagnostic>(
                    matrix.get(cell).filter(|_| mask.get(cell).is_some_and(|kept| !kept.is_zero())),
                )
            };
            Matrix::build(matrix.size(), entry)?.into()
        }
        ("congruent", [Value::Grid(other)])
            if Symmetry::all().any(|symmetry| matrix.turned(symmetry) == **other) =>
        {
            Value::True
        }
        ("congruent", [Value::Grid(_)]) => {
            Value::fails("none of the 8 turns and reflections makes one from the other".to_string())
        }
        ("same_path", [Value::Grid(other)])
            if same_path(as_tour(matrix, false)?, as_tour(other, false)?) =>
        {
            Value::True
        }
        ("same_path", [Value::Grid(_)]) => {
            Value::fails("one tour makes a move that the other does not".to_string())
        }
        ("part", [symbols]) => {
            let mut wanted = Vec::new();
            arithmetic::each_scalar(symbols, &mut |symbol| {
                wanted.extend(symbol.terms().iter().map(|(name, _)| name.clone()))
            })?;
            let part =
                |entry: Scalar| entry.part(|name| wanted.iter().any(|symbol| &**symbol == name));
            Matrix::build(matrix.size(), |cell| Ok::<_, Diagnostic>(matrix.get(cell).map(part)))?
                .into()
        }
        (_, []) => return Ok(Symmetry::named(name).map(|symmetry| matrix.turned(symmetry).into())),
        _ => return Ok(None),
    }))
}
