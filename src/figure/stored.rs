//! A subject as snapshots and edition records hold it. It is enough to draw the subject again.
//!
//! Stored text is compared with new text, so nothing here may ever change what it writes. That is
//! why it does not use the `Display` of numbers and expressions, which is free to.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text::{self, put};
use crate::maths::grid::{Cell, MAX_SIDE};
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;
use crate::maths::scalar::{Monomial, Scalar, Symbol};
use crate::syntax::pasted;
use std::collections::{BTreeMap, HashMap};

/// A subject's data, as text.
#[derive(Debug, Clone, Default)]
pub struct Stored {
    /// What the rows need in order to be read, such as a puzzle's digits.
    pub settings: BTreeMap<String, String>,
    /// Words, parted by single spaces.
    pub rows: Vec<String>,
    /// The conditions under which the subject is true, if it is not always.
    pub given: Option<String>,
}

impl Stored {
    /// Rows that need no settings.
    pub fn of_rows(rows: Vec<String>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// Adds a setting.
    pub fn with(mut self, key: &str, value: impl Into<String>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// Adds a setting, if it has a value.
    pub fn with_optional(self, key: &str, value: Option<impl Into<String>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Its settings and then its rows, as an edition records a value.
    pub fn lines(self) -> Vec<String> {
        let settings = self.settings.into_iter().map(|(key, value)| format!("{key}: {value}"));
        settings.chain(self.rows).collect()
    }

    /// Reads a setting that must be there.
    pub fn setting<T>(&self, key: &str, read: impl Fn(&str) -> Option<T>) -> Outcome<T> {
        let value = self.settings.get(key).and_then(|value| read(value));
        value.ok_or_else(|| Diagnostic::error(format!("its `{key}` is missing or wrong")))
    }
}

/// A polynomial, with spaces round its signs: `Z - A/2 - 1`, `n^2*x + n`.
pub fn scalar(scalar: &Scalar) -> String {
    let power = |(name, times): &(Symbol, u32)| match times {
        1 => name.to_string(),
        _ => format!("{name}^{times}"),
    };
    let name = |term: &Monomial| term.powers().iter().map(power).collect::<Vec<_>>().join("*");

    let mut terms: Vec<(String, &Number)> =
        scalar.terms().iter().map(|(term, coefficient)| (name(term), coefficient)).collect();
    if terms.is_empty() || !scalar.constant().is_zero() {
        terms.push((String::new(), scalar.constant()));
    }
    terms.sort_by_key(|(_, coefficient)| **coefficient < Number::ZERO);

    let mut text = String::new();
    for (name, coefficient) in terms {
        text.push_str(match (text.is_empty(), *coefficient < Number::ZERO) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        });

        let size = coefficient.abs().ratio();
        if name.is_empty() || *size.numer() != 1.into() {
            // `2e+1` would read back as twenty.
            put!(text, "{}{}", size.numer(), if name.starts_with(['e', 'E']) { "·" } else { "" });
        }
        text.push_str(&name);
        if !size.is_integer() {
            put!(text, "/{}", size.denom());
        }
    }
    text
}

/// A number or a polynomial as one word.
pub fn word(entry: &Scalar) -> String {
    scalar(entry).replace(' ', "")
}

/// The rows of a grid, with `.` for a blank.
pub fn rows(matrix: &Matrix) -> Vec<String> {
    let (rows, columns) = matrix.size();
    let row = |r| {
        let mut row = String::with_capacity(4 * columns);
        for c in 0..columns {
            match matrix {
                Matrix::Small(grid) => text::push_integer(&mut row, grid[(r, c)]),
                Matrix::Exact(grid) => row += &grid[(r, c)].as_ref().map_or(".".into(), word),
            }
            row.push(' ');
        }
        row.pop();
        row
    };
    (0..rows).map(row).collect()
}

/// Reads what [`word`] wrote. `None` is a blank.
pub fn read_word(word: &str) -> Outcome<Option<Scalar>> {
    pasted::printed(word).map_err(Diagnostic::unplaced)
}

/// Reads what [`rows`] wrote.
pub fn read_rows(rows: &[String]) -> Outcome<Matrix> {
    let width = |row: &String| row.split_whitespace().count();
    let columns = rows.first().map_or(0, width);
    let is_oblong = rows.iter().all(|row| width(row) == columns);
    if columns == 0 || columns.max(rows.len()) > MAX_SIDE || !is_oblong {
        bail!("the rows do not make a grid");
    }

    let mut words = rows.iter().flat_map(|row| row.split_whitespace());
    Matrix::build((rows.len(), columns), |_| read_word(words.next().unwrap_or(".")))
}

/// The words in which two lists of rows differ. `None` if their shapes differ.
pub fn changed_cells(before: &[String], after: &[String]) -> Option<Vec<Cell>> {
    if before.len() != after.len() {
        return None;
    }

    let mut changed = Vec::new();
    for (r, (old, new)) in before.iter().zip(after).enumerate() {
        let (old, new) = (old.split_whitespace(), new.split_whitespace());
        if old.clone().count() != new.clone().count() {
            return None;
        }
        let differing = old.zip(new).enumerate().filter(|(_, (old, new))| old != new);
        changed.extend(differing.map(|(c, _)| (r, c)));
    }
    Some(changed)
}

/// The places of the rows that another list lacks. If it has the same rows, they are the places
/// where the order differs.
pub fn changed_rows(own: &[String], other: &[String]) -> Vec<usize> {
    let mut unmatched: HashMap<&str, usize> = HashMap::new();
    for row in other {
        *unmatched.entry(row).or_default() += 1;
    }

    let mut changed = Vec::new();
    for (place, row) in own.iter().enumerate() {
        match unmatched.get_mut(row.as_str()) {
            Some(count) if *count > 0 => *count -= 1,
            _ => changed.push(place),
        }
    }

    if changed.is_empty() && own.len() == other.len() {
        changed.extend((0..own.len()).filter(|&place| own[place] != other[place]));
    }
    changed
}
