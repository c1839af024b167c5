//! A table in the forms that other programs take.

use super::table::{Table, TableCell};
use crate::base::text::put;
use crate::maths::matrix::Matrix;
use crate::syntax::tex::writing::characters;
use serde_json::Value as Json;

/// One row a line, with single spaces. A table with gaps is set in columns, to keep its shape.
pub fn text(table: &Table) -> String {
    let has_gaps = table.rows.iter().flatten().any(|cell| *cell == TableCell::Gap);
    let columns = if has_gaps { table.rows[0].len() } else { 0 };
    let width = |c: usize| {
        let column = table.rows.iter().filter_map(|row| row.get(c));
        column.map(|cell| cell.to_string().chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(width).collect();

    let mut text = String::new();
    for row in &table.rows {
        for (c, cell) in row.iter().enumerate() {
            match widths.get(c) {
                Some(&width) => put!(text, "{:>width$} ", cell.to_string()),
                None => put!(text, "{cell} "),
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// Comma-separated values.
pub fn csv(table: &Table) -> String {
    let mut csv = String::new();
    for row in &table.rows {
        for (c, cell) in row.iter().enumerate() {
            csv.push_str(if c > 0 { "," } else { "" });
            match cell {
                TableCell::Text(text) => csv.push_str(&csv_field(text)),
                TableCell::Integer(_) | TableCell::Blank | TableCell::Gap => put!(csv, "{cell}"),
            }
        }
        csv.push('\n');
    }
    csv
}

/// A spreadsheet would run a cell such as `-a+b` as a formula, so it gets an apostrophe.
fn csv_field(text: &str) -> String {
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    let is_number = text.strip_prefix('-').is_some_and(|size| size.splitn(2, '.').all(is_digits));
    let guard =
        if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { "'" } else { "" };

    if text.contains([',', '"', '\n', '\r', ';', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// Rows of cells. Integers that JSON readers keep exact are numbers, and empty cells are null.
pub fn json(table: &Table) -> Json {
    table.rows.iter().map(|row| row.iter().map(json_cell).collect::<Json>()).collect()
}

/// One cell, as in [`json`].
pub fn json_cell(cell: &TableCell) -> Json {
    match cell {
        TableCell::Integer(integer) if integer.unsigned_abs() < 1 << 53 => (*integer).into(),
        TableCell::Integer(_) | TableCell::Text(_) => cell.to_string().into(),
        TableCell::Blank | TableCell::Gap => Json::Null,
    }
}

/// A table as a ruled `array`, for use in mathematics. Anything but a whole number is set as text.
pub fn latex(table: &Table) -> String {
    let cell = |cell: &TableCell| match cell {
        TableCell::Integer(integer) => integer.to_string(),
        TableCell::Blank | TableCell::Gap => String::new(),
        TableCell::Text(text) => format!("\\mbox{{{}}}", characters::escape(text)),
    };
    array(table.rows.iter().map(|row| row.iter().map(cell).collect()).collect())
}

/// A grid as a ruled `array`, with its entries set as mathematics.
pub fn latex_of_matrix(matrix: &Matrix) -> String {
    let (rows, columns) = matrix.size();
    let entry = |cell| {
        matrix.get(cell).map_or(".".into(), |entry| characters::with_signs_named(&entry.tex()))
    };
    array((0..rows).map(|r| (0..columns).map(|c| entry((r, c))).collect()).collect())
}

fn array(rows: Vec<Vec<String>>) -> String {
    let columns = "c|".repeat(rows.iter().map(Vec::len).max().unwrap_or(1));
    let body: String = rows.iter().map(|row| row.join(" & ") + " \\\\ \\hline\n").collect();
    format!("\\begin{{array}}{{|{columns}}} \\hline\n{body}\\end{{array}}\n")
}
