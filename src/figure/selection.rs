//! The items of `highlight=`, such as `row 2` or `numbers 1-9`, and their keys.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::Value;
use crate::maths::grid::{Cell, Grid, Line};

const MOST_NUMBERS: usize = 100_000;

/// The word that an item starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    Row,
    Column,
    Diagonal,
    Antidiagonal,
    Diagonals,
    Broken,
    Cell,
    Block,
    Quad,
    Frame,
    Number,
    Repeats,
    Swapped,
    MagicDiagonal,
    Sum,
    BrokenSum,
    SquareSum,
}

const WORDS: [(&str, Selection); 17] = [
    ("row", Selection::Row),
    ("column", Selection::Column),
    ("diagonal", Selection::Diagonal),
    ("antidiagonal", Selection::Antidiagonal),
    ("diagonals", Selection::Diagonals),
    ("broken", Selection::Broken),
    ("cell", Selection::Cell),
    ("block", Selection::Block),
    ("quad", Selection::Quad),
    ("frame", Selection::Frame),
    ("number", Selection::Number),
    ("repeats", Selection::Repeats),
    ("swapped", Selection::Swapped),
    ("magic-diagonal", Selection::MagicDiagonal),
    ("sum", Selection::Sum),
    ("broken-sum", Selection::BrokenSum),
    ("square-sum", Selection::SquareSum),
];

/// Declares labels, and the list of them all.
macro_rules! key_labels {
    ($($name:ident = $key:literal: $english:literal,)*) => {
        $(pub(super) const $name: Label = Label::new($key, $english);)*

        /// The labels that say what tints mean.
        pub const KEY_LABELS: &[Label] = &[$($name),*];
    };
}

key_labels! {
    ROW = "key_row": "row {list}",
    ROWS = "key_rows": "rows {list}",
    COLUMN = "key_column": "column {list}",
    COLUMNS = "key_columns": "columns {list}",
    CELL = "key_cell": "cell {list}",
    CELLS = "key_cells": "cells {list}",
    QUAD = "key_quad": "quad {list}",
    QUADS = "key_quads": "quads {list}",
    FRAME = "key_frame": "frame {list}",
    FRAMES = "key_frames": "frames {list}",
    NUMBER = "key_number": "number {list}",
    NUMBERS = "key_numbers": "numbers {list}",
    DIAGONAL = "key_diagonal": "the main diagonal",
    ANTIDIAGONAL = "key_antidiagonal": "the antidiagonal",
    DIAGONALS = "key_diagonals": "the diagonals",
    MAGIC_DIAGONAL = "key_magic_diagonal": "the magic diagonal",
    BROKEN_DIAGONAL = "key_broken_diagonal": "a broken diagonal",
    BROKEN_DIAGONALS = "key_broken_diagonals": "broken diagonals",
    BLOCK = "key_block": "a block",
    REPEATS = "key_repeats": "repeated numbers",
    SWAPPED = "key_swapped": "swapped cells",
    SUM = "key_sum": "lines with sum {list}",
    BROKEN_SUM = "key_broken_sum": "broken diagonals with sum {list}",
    SQUARE_SUM = "key_square_sum": "lines whose squares sum to {list}",
    DIFFERENCES = "key_differences": "cells that differ",
}

/// One item of `highlight=`.
#[derive(Debug, Clone)]
pub struct Selector {
    pub selection: Selection,
    /// Its numbers as they are written.
    pub listed: String,
    /// Its numbers, with ranges spread out.
    pub numbers: Vec<usize>,
}

impl Selector {
    /// Splits at semicolons, and at commas that come before a new word: `row 2, cell 1,3`.
    pub fn split(text: &str) -> Vec<&str> {
        let mut items = Vec::new();
        let mut start = 0;
        let mut depth = 0;
        for (at, c) in text.char_indices() {
            depth += i32::from(c == '(') - i32::from(c == ')');
            let is_before_word = || text[at + 1..].trim_start().starts_with(char::is_alphabetic);
            if c == ';' || (c == ',' && depth == 0 && is_before_word()) {
                items.push(text[start..at].trim());
                start = at + 1;
            }
        }

        items.push(text[start..].trim());
        items.retain(|item| !item.is_empty());
        items
    }

    /// Reads one item, in lower case.
    pub fn parse(item: &str) -> Outcome<Self> {
        let is_in_word = |c: char| c.is_alphabetic() || c == '-' || c == ' ';
        let (word, rest) = item.split_at(item.find(|c| !is_in_word(c)).unwrap_or(item.len()));

        Ok(Self {
            selection: selection(&word.trim_matches([' ', '-']).replace(' ', "-"))?,
            listed: rest.trim_matches([' ', ':', '=']).into(),
            numbers: numbers(rest)?,
        })
    }

    /// Whether an entry is one of its numbers.
    pub fn lists(&self, entry: i64) -> bool {
        usize::try_from(entry).is_ok_and(|entry| self.numbers.contains(&entry))
    }

    /// The words that explain its tint.
    pub fn key(&self, labels: &Labels) -> String {
        let count = self.numbers.len();
        let by_count = |one: Label, several: Label| if count > 1 { several } else { one };

        let label = match self.selection {
            Selection::Row => by_count(ROW, ROWS),
            Selection::Column => by_count(COLUMN, COLUMNS),
            Selection::Quad => by_count(QUAD, QUADS),
            Selection::Frame => by_count(FRAME, FRAMES),
            Selection::Number => by_count(NUMBER, NUMBERS),
            Selection::Cell if count > 2 => CELLS,
            Selection::Cell => CELL,
            Selection::Diagonal if count == 0 => DIAGONAL,
            Selection::Antidiagonal if count == 0 => ANTIDIAGONAL,
            Selection::Diagonals if count == 0 => DIAGONALS,
            Selection::Diagonal
            | Selection::Antidiagonal
            | Selection::Diagonals
            | Selection::Broken => by_count(BROKEN_DIAGONAL, BROKEN_DIAGONALS),
            Selection::MagicDiagonal => MAGIC_DIAGONAL,
            Selection::Block => BLOCK,
            Selection::Repeats => REPEATS,
            Selection::Swapped => SWAPPED,
            Selection::Sum => SUM,
            Selection::BrokenSum => BROKEN_SUM,
            Selection::SquareSum => SQUARE_SUM,
        };
        labels.fill(label, &[("list", &self.listed)])
    }

    /// The cells that it names by their places alone, on a board of some rows and columns.
    pub fn by_place(&self, size: (usize, usize)) -> Outcome<Vec<Cell>> {
        use Selection::{Antidiagonal, Broken, Diagonal, Diagonals};

        let (rows, columns) = size;
        let line = |line: Line| line.cells(size).collect::<Vec<_>>();

        match (self.selection, &self.numbers[..]) {
            (Diagonal | Antidiagonal | Diagonals | Broken, _) if rows != columns => {
                bail!("a {rows}×{columns} grid has no diagonals")
            }
            (Diagonal, []) => Ok(line(Line::Diagonal(0))),
            (Antidiagonal, []) => Ok(line(Line::Antidiagonal(columns - 1))),
            (Diagonals, []) => Ok(Line::main_diagonals(rows).map(line).concat()),
            (Diagonal | Diagonals | Broken, [_, ..]) => {
                self.each(columns, |c| line(Line::Diagonal(c)))
            }
            (Antidiagonal, _) => self.each(columns, |c| line(Line::Antidiagonal(c))),
            (Selection::Row, [_, ..]) => self.each(rows, |r| line(Line::Row(r))),
            (Selection::Column, [_, ..]) => self.each(columns, |c| line(Line::Column(c))),

            (Selection::Cell, numbers @ [_, ..]) if numbers.len().is_multiple_of(2) => {
                let cell = |pair: &[usize]| Ok((place(pair[0], rows)?, place(pair[1], columns)?));
                numbers.chunks(2).map(cell).collect()
            }
            (Selection::Block, &[r, c, tall, wide]) => {
                let corner = (place(r, rows)?, place(c, columns)?);
                Ok(block(size, corner, (place(tall, rows)? + 1, place(wide, columns)? + 1)))
            }
            (Selection::Quad, [_, ..]) if rows % 4 == 0 && columns % 4 == 0 => {
                let across = columns / 4;
                let quad = |k| block(size, (k / across * 4, k % across * 4), (4, 4));
                self.each(rows * columns / 16, quad)
            }
            (Selection::Frame, [_, ..]) => {
                self.each(rows.min(columns).div_ceil(2), |depth| frame(size, depth))
            }
            _ => Err(self.misfit()),
        }
    }

    /// The cells of each thing that is listed, out of `count` such things.
    fn each(&self, count: usize, cells: impl Fn(usize) -> Vec<Cell>) -> Outcome<Vec<Cell>> {
        let mut places: Vec<usize> =
            self.numbers.iter().map(|&number| place(number, count)).collect::<Outcome<_>>()?;
        places.sort_unstable();
        places.dedup();
        Ok(places.into_iter().flat_map(cells).collect())
    }

    fn misfit(&self) -> Diagnostic {
        let word = WORDS.iter().find(|word| word.1 == self.selection).map_or("", |word| word.0);
        let message =
            format!("this `{word}` highlight does not fit the figure, or lacks its numbers");
        Diagnostic::error(message).help(
            "write `row 2`, `columns 1-3`, `broken 4`, `cell 2,3`, \
             or `block ROW COLUMN HEIGHT WIDTH`",
        )
    }
}

fn selection(word: &str) -> Outcome<Selection> {
    let usual = match word {
        "" => "cell",
        "col" | "cols" => "column",
        "main" | "main-diagonal" => "diagonal",
        "anti" | "anti-diagonal" | "broken-antidiagonal" => "antidiagonal",
        "broken-diagonal" | "broken-diagonals" => "broken",
        other => other,
    };

    let find = |word: &str| WORDS.iter().find(|known| known.0 == word).map(|known| known.1);
    find(usual)
        .or_else(|| find(usual.strip_suffix('s')?))
        .ok_or_else(|| Diagnostic::unknown("highlight", word, WORDS.map(|known| known.0)))
}

/// The numbers in text, with `2-4` and `2..4` spread out.
fn numbers(text: &str) -> Outcome<Vec<usize>> {
    let text = text.replace("..", "-").replace(" to ", "-").replace('–', "-");
    let words = text.split(|c: char| c.is_whitespace() || ",:()=".contains(c));

    let mut numbers = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        let (from, to) = word.split_once('-').unwrap_or((word, word));
        match (from.parse::<usize>(), to.parse::<usize>()) {
            (Ok(from), Ok(to)) if from <= to && to - from < MOST_NUMBERS - numbers.len() => {
                numbers.extend(from..=to);
            }
            _ => bail!("`{word}` is not a number, or a range such as `2-4`"),
        }
    }
    Ok(numbers)
}

fn place(number: usize, count: usize) -> Outcome<usize> {
    Value::from(number).position(count)
}

/// A block wraps round the edges of its board.
fn block((rows, columns): (usize, usize), (top, left): Cell, size: (usize, usize)) -> Vec<Cell> {
    let cell = |r, c| ((top + r) % rows, (left + c) % columns);
    Grid::from_fn(size.0, size.1, cell).cells().to_vec()
}

fn frame((rows, columns): (usize, usize), depth: usize) -> Vec<Cell> {
    let (bottom, right) = (rows - 1 - depth, columns - 1 - depth);
    let sides = (depth..=bottom).flat_map(|r| [(r, depth), (r, right)]);
    sides.chain((depth..=right).flat_map(|c| [(depth, c), (bottom, c)])).collect()
}
