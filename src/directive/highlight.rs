//! Which cells a figure tints or hides.

use super::call::Call;
use super::figure::Draft;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::eval::{Evaluator, Value};
use crate::figure::{Highlight, Subject};
use crate::maths::grid::{Cell, Grid, Line};
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Expr;

const WORDS: [&str; 17] = [
    "row",
    "column",
    "diagonal",
    "antidiagonal",
    "diagonals",
    "broken",
    "cell",
    "block",
    "quad",
    "frame",
    "number",
    "repeats",
    "swapped",
    "magic-diagonal",
    "sum",
    "broken-sum",
    "square-sum",
];

/// Splits at commas and semicolons that are followed by a new word or cell: `row 2, cell 1,3`.
fn items(text: &str) -> Vec<&str> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let next = text[at + c.len_utf8()..].trim_start();
        if c == ';' || (c == ',' && depth == 0 && next.starts_with(|c: char| c.is_alphabetic())) {
            items.push(text[start..at].trim());
            start = at + 1;
        }
    }
    items.into_iter().chain([text[start..].trim()]).filter(|item| !item.is_empty()).collect()
}

/// The numbers in text, with `2-4` and `2..4` spread out.
fn numbers(text: &str) -> Outcome<Vec<usize>> {
    let mut numbers = Vec::new();
    let text = text.replace("..", "-").replace(" to ", "-").replace('–', "-");
    for word in text
        .split(|c: char| c.is_whitespace() || ",:()=".contains(c))
        .filter(|word| !word.is_empty())
    {
        let (from, to) = word.split_once('-').unwrap_or((word, word));
        match (from.parse::<usize>(), to.parse::<usize>()) {
            (Ok(from), Ok(to)) if from <= to && to - from + numbers.len() < 100_000 => {
                numbers.extend(from..=to)
            }
            _ => bail!("`{word}` is not a number, or a range such as `2-4`"),
        }
    }
    Ok(numbers)
}

fn item(text: &str, draft: &Draft) -> Outcome<Highlight> {
    let split =
        text.find(|c: char| !c.is_alphabetic() && c != '-' && c != ' ').unwrap_or(text.len());
    let written = text[..split].trim_matches([' ', '-']).replace(' ', "-");
    let word = match written.as_str() {
        "" => "cell",
        "col" | "cols" => "column",
        "main" | "main-diagonal" => "diagonal",
        "anti" | "anti-diagonal" | "broken-antidiagonal" => "antidiagonal",
        "broken-diagonal" | "broken-diagonals" => "broken",
        word if WORDS.contains(&word) => word,
        word => word
            .strip_suffix('s')
            .filter(|one| WORDS.contains(one))
            .ok_or_else(|| Diagnostic::unknown("highlight", word, WORDS))?,
    };
    let numbers = numbers(&text[split..])?;
    let cells = match (word, &draft.subject) {
        ("number", Subject::Solid(solid)) => (0..solid.labels.len())
            .filter(|&k| numbers.contains(&(solid.labels[k] as usize)))
            .map(|k| (0, k))
            .collect(),
        (_, Subject::Solid(_)) => {
            bail!("a solid is highlighted by its labels, as in `numbers 1-6`")
        }
        (
            "number" | "repeats" | "swapped" | "magic-diagonal" | "sum" | "broken-sum"
            | "square-sum",
            Subject::Grid(matrix),
        ) => by_entries(word, &numbers, matrix, draft)?,
        _ => by_place(word, &numbers, draft.subject.size())?,
    };
    if cells.is_empty() {
        bail!("`{text}` highlights no cell");
    }
    let listed = text[split..].trim_matches([' ', ':', '=']);
    let meaning = match (word, listed) {
        ("diagonal", "") => "the main diagonal".into(),
        ("antidiagonal" | "diagonals" | "magic-diagonal", "") => {
            format!("the {}", word.replace('-', " "))
        }
        ("diagonal" | "broken" | "antidiagonal", _) => {
            if numbers.len() > 1 { "broken diagonals" } else { "a broken diagonal" }.into()
        }
        ("repeats", _) => "repeated numbers".into(),
        ("swapped", _) => "swapped cells".into(),
        ("block", _) => "a block".into(),
        ("sum" | "broken-sum", _) => {
            format!(
                "{} with sum {listed}",
                if word == "sum" { "lines" } else { "broken diagonals" }
            )
        }
        ("square-sum", _) => format!("lines whose squares sum to {listed}"),
        _ => format!(
            "{word}{} {listed}",
            if numbers.len() > 1 + usize::from(word == "cell") { "s" } else { "" }
        ),
    };
    Ok(Highlight { meaning, cells })
}

fn by_place(word: &str, numbers: &[usize], size: (usize, usize)) -> Outcome<Vec<Cell>> {
    let (rows, columns) = size;
    let place = |number: usize, count: usize| Value::from(number).between(1, count).map(|k| k - 1);
    let each = |count: usize, cells: &dyn Fn(usize) -> Vec<Cell>| {
        Ok(numbers
            .iter()
            .take(count + 1)
            .map(|&number| place(number, count).map(cells))
            .collect::<Outcome<Vec<_>>>()?
            .concat())
    };
    let line = |line: Line| line.cells(size).collect::<Vec<_>>();
    let block = |(top, left): Cell, tall, wide| {
        Grid::from_fn(tall, wide, |r, c| ((top + r) % rows, (left + c) % columns)).cells().to_vec()
    };
    match (word, numbers) {
        ("diagonal" | "antidiagonal" | "diagonals" | "broken", _) if rows != columns => {
            bail!("a {rows}×{columns} grid has no diagonals")
        }
        ("diagonal", []) => Ok(line(Line::Diagonal(0))),
        ("antidiagonal", []) => Ok(line(Line::Antidiagonal(columns - 1))),
        ("diagonals", []) => Ok(Line::main_diagonals(rows).map(line).concat()),
        ("row", [_, ..]) => each(rows, &|r| line(Line::Row(r))),
        ("column", [_, ..]) => each(columns, &|c| line(Line::Column(c))),
        ("diagonal" | "diagonals" | "broken", [_, ..]) => each(columns, &|c| line(Line::Diagonal(c))),
        ("antidiagonal", _) => each(columns, &|c| line(Line::Antidiagonal(c))),
        ("cell", [_, ..]) if numbers.len().is_multiple_of(2) => {
            numbers.chunks(2).map(|cell| Ok((place(cell[0], rows)?, place(cell[1], columns)?))).collect()
        }
        ("block", &[r, c, tall, wide]) => Ok(block(
            (place(r, rows)?, place(c, columns)?),
            place(tall, rows)? + 1,
            place(wide, columns)? + 1,
        )),
        ("quad", [_, ..]) if rows % 4 + columns % 4 == 0 => {
            each(rows * columns / 16, &|k| block((k / (columns / 4) * 4, k % (columns / 4) * 4), 4, 4))
        }
        ("frame", [_, ..]) => each(rows.min(columns).div_ceil(2), &|k| {
            let inside = block((k, k), rows - 2 * k, columns - 2 * k).into_iter();
            inside.filter(|&(r, c)| r == k || c == k || r == rows - 1 - k || c == columns - 1 - k).collect()
        }),
        _ => Err(Diagnostic::error(format!(
            "this `{word}` highlight does not fit the figure, or lacks its numbers"
        ))
        .help("write `row 2`, `columns 1-3`, `broken 4`, `cell 2,3`, or `block ROW COLUMN HEIGHT WIDTH`")),
    }
}

fn by_entries(word: &str, numbers: &[usize], matrix: &Matrix, draft: &Draft) -> Outcome<Vec<Cell>> {
    if word == "swapped" {
        let Some(start) = &draft.first_stage else {
            bail!("only `doubly-even`, `spring` and `strachey` swap cells, before any transform")
        };
        return Ok(matrix.differences(start).collect());
    }
    let grid = matrix.scalars()?;
    let is_listed =
        |entry: &Scalar| entry.small().is_some_and(|n| n >= 0 && numbers.contains(&(n as usize)));
    let sum = |line: Line, squared: bool| {
        grid.line(line).try_fold(Scalar::ZERO, |sum, entry| {
            Outcome::Ok(&sum + &if squared { entry.times(entry)? } else { entry.clone() })
        })
    };
    let n = if grid.is_square() { grid.rows() } else { 0 };
    let mains = || (n > 0).then(|| Line::main_diagonals(n)).into_iter().flatten();
    let broken = || (n > 0).then(|| Line::broken_diagonals(n)).into_iter().flatten();
    let lines: Vec<Line> = match word {
        "number" => return Ok(grid.positions().filter(|&cell| is_listed(&grid[cell])).collect()),
        "repeats" => {
            let mut times = std::collections::HashMap::<&Scalar, usize>::new();
            grid.cells().iter().for_each(|entry| *times.entry(entry).or_default() += 1);
            return Ok(grid.positions().filter(|&cell| times[&grid[cell]] > 1).collect());
        }
        "magic-diagonal" => mains().collect(),
        "broken-sum" => broken().collect(),
        _ => Line::rows_and_columns(grid.size()).chain(mains()).chain(broken()).collect(),
    };
    let mut cells = Vec::new();
    for line in lines {
        let found = sum(line, word == "square-sum")?;
        if if word == "magic-diagonal" {
            found == sum(Line::Row(0), false)?
        } else {
            is_listed(&found)
        } {
            cells.extend(line.cells(grid.size()));
        }
    }
    Ok(cells)
}

/// The cells of a list of pairs, or those where a grid is not 0.
fn chosen(expression: &Expr, size: (usize, usize), evaluator: &Evaluator) -> Outcome<Vec<Cell>> {
    let pair = |item: &Value| match item.items()? {
        [r, c] => Ok((r.between(1, size.0)? - 1, c.between(1, size.1)? - 1)),
        _ => Err(item.mismatch("a row and a column")),
    };
    match evaluator.evaluate(expression)? {
        Value::Grid(mask) if mask.size() == size => Ok(mask
            .positions()
            .filter(|&cell| mask.get(cell).is_some_and(|n| !n.is_zero()))
            .collect()),
        Value::List(list) => list.items.iter().map(pair).collect(),
        other => Err(other.mismatch(&format!("a list of cells, or a {}×{} grid", size.0, size.1))),
    }
    .at(&expression.span)
}

pub fn highlights(call: &Call, draft: &Draft, evaluator: &Evaluator) -> Outcome<Vec<Highlight>> {
    let mut all = Vec::new();
    if let Some(argument) = call.get("highlight") {
        all = items(&argument.word())
            .into_iter()
            .map(|text| item(text, draft))
            .collect::<Outcome<_>>()
            .at(&argument.span)?;
    }
    if let Some(expression) = call.expression("mark") {
        all.push(Highlight {
            meaning: String::new(),
            cells: chosen(expression, draft.subject.size(), evaluator)?,
        });
    }
    if let (Some(expression), Subject::Grid(own)) = (call.expression("differs"), &draft.subject) {
        match evaluator.evaluate(expression)? {
            Value::Grid(other) if other.size() == own.size() => {
                all.push(Highlight {
                    meaning: "cells that differ".into(),
                    cells: own.differences(&other).collect(),
                });
            }
            other => {
                return Err(other.mismatch("a grid of the same size").at(expression.span.clone()));
            }
        }
    }
    for highlight in &mut all {
        highlight.cells.sort_unstable();
        highlight.cells.dedup();
    }
    if all.len() > 4 {
        bail!(
            "a figure has four tints, but this one asks for {}; one item can list several, as in `rows 1 3 5`",
            all.len()
        );
    }
    Ok(all)
}

pub fn hidden(call: &Call, subject: &Subject, evaluator: &Evaluator) -> Outcome<Vec<Cell>> {
    let Some(mask) = call.expression("mask") else { return Ok(Vec::new()) };
    let mut is_hidden = Grid::filled(subject.size().0, subject.size().1, true);
    chosen(mask, subject.size(), evaluator)?.into_iter().for_each(|cell| is_hidden[cell] = false);
    Ok(is_hidden.positions().filter(|&cell| is_hidden[cell]).collect())
}
