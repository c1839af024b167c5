//! A figure's data as rows of cells, from which its exports are written.

use crate::base::text::{push_integer, put};
use crate::maths::matrix::Matrix;
use std::fmt;

/// Rows of cells.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub rows: Vec<Vec<TableCell>>,
}

/// What one cell holds.
#[derive(Debug, Clone, PartialEq)]
pub enum TableCell {
    Integer(i64),
    Text(String),
    /// A cell of the figure with nothing in it.
    Blank,
    /// Room between the parts of a figure.
    Gap,
}

impl TableCell {
    /// A word of data: a whole number, `.` for a blank, or anything else.
    pub fn read(word: &str) -> Self {
        match word.parse() {
            Ok(integer) => Self::Integer(integer),
            Err(_) if word == "." => Self::Blank,
            Err(_) => Self::Text(word.into()),
        }
    }
}

impl fmt::Display for TableCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::Blank => f.write_str("."),
            Self::Gap => Ok(()),
        }
    }
}

impl Table {
    /// The entries of a grid.
    pub fn of_matrix(matrix: &Matrix) -> Self {
        let cell = |cell| match matrix {
            Matrix::Small(grid) => TableCell::Integer(grid[cell].into()),
            Matrix::Exact(_) => TableCell::read(&matrix.text(cell)),
        };

        let (rows, columns) = matrix.size();
        Self { rows: (0..rows).map(|r| (0..columns).map(|c| cell((r, c))).collect()).collect() }
    }

    /// Rows of words that spaces part.
    pub fn of_words(rows: &[String], cell: fn(&str) -> TableCell) -> Self {
        Self { rows: rows.iter().map(|row| row.split(' ').map(cell).collect()).collect() }
    }

    /// Whether [`Self::lines`] loses nothing, since no text in it holds a space or a separator.
    pub fn is_in_words(&self) -> bool {
        let is_apart = |c: char| c.is_whitespace() || ",;|\"".contains(c);
        let is_word =
            |cell: &TableCell| !matches!(cell, TableCell::Text(text) if text.contains(is_apart));
        self.rows.iter().flatten().all(is_word)
    }

    /// Each row as text, with single spaces between its cells.
    pub fn lines(&self) -> Vec<String> {
        let line = |row: &Vec<TableCell>| {
            let mut line = String::with_capacity(4 * row.len());
            for cell in row {
                match cell {
                    TableCell::Integer(integer) => push_integer(&mut line, *integer),
                    other => put!(line, "{other}"),
                }
                line.push(' ');
            }
            line.pop();
            line
        };
        self.rows.iter().map(line).collect()
    }
}
