//! Takes off what surrounds a grid: titles, notes, empty rows and columns, headings and row labels.

use super::data::Data;
use super::field::{Field, Row, filled, has_text, is_counting, row_span, usual_width};
use super::titles;
use crate::base::diagnostic::{Diagnostic, Outcome};
use std::collections::HashSet;

const CHOOSE_LABELS: &str =
    "leave it out with `row-labels=true`, or keep it with `row-labels=false`";

/// The rows of the grid itself.
pub fn strip<'a>(mut rows: Vec<Row<'a>>, data: &Data, symbolic: bool) -> Outcome<Vec<Row<'a>>> {
    let header = data.header;
    rows.retain(|row| has_text(row));
    let numbers_in = |row: &Row| row.iter().filter(|field| field.is_numeric()).count();
    let most_numbers = rows.iter().map(numbers_in).max().unwrap_or(0);

    let body = titles::body(&rows, most_numbers, symbolic);
    if body.is_empty() {
        // With nothing but words, the first of them is the place of the fault.
        return Ok(rows);
    }
    let headings = match rows[..body.start].last() {
        Some(title) => ColumnHeadings::in_title(title, &rows[body.start], most_numbers),
        None => ColumnHeadings::default(),
    };
    rows.truncate(body.end);
    rows.drain(..body.start);
    trim_empty_columns(&mut rows);

    // Symbols look just like headings, so only the author can tell.
    if symbolic {
        rows.drain(..usize::from(header == Some(true)));
        return Ok(without_declared_labels(rows, data));
    }

    let width = usual_width(&rows).unwrap_or(0);
    let mut framed = FramedRows { rows, width, header, headings };
    framed.strip_file_letters();
    framed.strip_headings()?;
    if data.row_labels.is_none() {
        framed.strip_row_labels(data)?;
    }

    let mut rows = without_declared_labels(framed.rows, data);
    trim_empty_columns(&mut rows);
    Ok(rows)
}

/// Takes off the first column, if the author says that it labels the rows.
pub fn without_declared_labels<'a>(mut rows: Vec<Row<'a>>, data: &Data) -> Vec<Row<'a>> {
    for row in rows.iter_mut().filter(|row| data.row_labels == Some(true) && !row.is_empty()) {
        row.remove(0);
    }
    rows
}

/// What is known of the headings that have been taken off.
#[derive(Default)]
struct ColumnHeadings {
    found: bool,
    /// Whether they had nothing over the first column, which shows that it labels the rows.
    lack_corner: bool,
}

impl ColumnHeadings {
    /// The last title may really be headings for the row below it.
    fn in_title(title: &[Field], below: &[Field], most_numbers: usize) -> Self {
        let words = filled(title).count();
        let has_one_a_column = (most_numbers.saturating_sub(1)..=most_numbers).contains(&words);
        Self {
            found: title.len() > 1
                && has_one_a_column
                && !title.iter().any(Field::is_numeric)
                && !is_counting(below),
            lack_corner: words > 1 && words + 1 == most_numbers,
        }
    }
}

/// Rows of numbers that may still have headings and labels.
struct FramedRows<'a> {
    rows: Vec<Row<'a>>,
    /// The usual number of fields in a row, its label included.
    width: usize,
    header: Option<bool>,
    headings: ColumnHeadings,
}

impl FramedRows<'_> {
    /// Whether a row has a field over every column but the first.
    fn lacks_corner(&self, row: &[Field]) -> bool {
        filled(row).count() + 1 == self.width && (row.len() + 1 == self.width || row[0].is_empty())
    }

    /// A chessboard has its letters below it, and sometimes above as well.
    fn strip_file_letters(&mut self) {
        while let [_, .., last] = &self.rows[..]
            && filled(last).zip('a'..='z').all(|(field, letter)| field.is_letter(letter))
        {
            self.headings.lack_corner |= self.lacks_corner(last);
            self.rows.pop();
        }
    }

    fn strip_headings(&mut self) -> Outcome<()> {
        if self.starts_with_headings() {
            let headings = self.rows.remove(0);
            self.headings.lack_corner |= self.lacks_corner(&headings);
            self.headings.found = true;
        } else if self.header.is_none() && self.may_start_with_column_numbers() {
            let message = "this row could be column headings, or the first row of the grid";
            return Err(Diagnostic::error(message)
                .at(row_span(&self.rows[0]))
                .help("say which with `header=true` or `header=false`"));
        }
        Ok(())
    }

    fn starts_with_headings(&self) -> bool {
        let (first, rest) = (&self.rows[0], &self.rows[1..]);
        if rest.is_empty() || self.header == Some(false) {
            return false;
        }

        let is_announced = self.header == Some(true) && !self.headings.found;
        is_announced
            || filled(first).all(Field::is_label)
            || (self.lacks_corner(first) && is_counting(filled(first)) && have_labels(rest))
    }

    /// Whether the first row counts, and the grid's shape suggests that it is one row too many.
    fn may_start_with_column_numbers(&self) -> bool {
        let (first, height) = (&self.rows[0], self.rows.len());
        let is_square_without_it = height == self.width + 1;
        let is_oblong_from_zero = first[0].text == "0" && height != self.width && height > 1;

        self.width > 2
            && is_counting(first)
            && !self.headings.lack_corner
            && (is_square_without_it || is_oblong_from_zero)
    }

    fn strip_row_labels(&mut self, data: &Data) -> Outcome<()> {
        if self.width <= 1 || self.header == Some(false) || !have_labels(&self.rows) {
            return Ok(());
        }

        let (first, height) = (&self.rows[0][0], self.rows.len());
        let is_square_without_them = self.width > 2 && height + 1 == self.width;
        let are_certain = self.headings.lack_corner
            || (self.headings.found && is_square_without_them)
            || (first.is_label() && (self.headings.found || height > 1));

        if are_certain {
            if !self.headings.lack_corner && !first.is_label() {
                let message = "this column is taken for row numbers, and left out of the grid";
                data.warn(Diagnostic::warning(message).at(first.span.clone()).help(CHOOSE_LABELS));
            }
            for row in &mut self.rows {
                row.remove(0);
            }
        } else if is_square_without_them && height > 2 {
            let message = "this column could be row numbers, or the first column of the grid";
            return Err(Diagnostic::error(message).at(first.span.clone()).help(CHOOSE_LABELS));
        }
        Ok(())
    }
}

/// Whether the first fields of some rows count, or are labels that all differ.
fn have_labels(rows: &[Row]) -> bool {
    let firsts = || rows.iter().filter_map(|row| row.first());
    let names: HashSet<&str> =
        firsts().filter(|field| field.is_label()).map(|field| &*field.text).collect();
    is_counting(firsts()) || names.len() == rows.len()
}

/// Takes off the empty columns on the left, and the empty fields at the end of each row.
fn trim_empty_columns(rows: &mut [Row]) {
    let indent = |row: &Row| row.iter().take_while(|field| field.is_empty()).count();
    let margin = rows.iter().map(indent).min().unwrap_or(0);

    for row in rows {
        let last = row.iter().rposition(|field| !field.is_empty());
        row.truncate(last.map_or(0, |last| last + 1));
        row.drain(..margin.min(row.len()));
    }
}
