//! A figure's data in the forms that other programs take.

use super::{Figure, Subject, Term};
use crate::maths::matrix::Matrix;
use serde_json::Value;

pub fn text(figure: &Figure) -> String {
    figure.subject.rows().iter().flat_map(|row| [row, "\n"]).collect()
}

/// A spreadsheet would run a cell such as `-a+b` as a formula, so it gets an apostrophe.
pub fn csv(figure: &Figure) -> String {
    let is_equation = matches!(figure.subject, Subject::Equation(_));
    let cell = |text: &str| {
        let text = if is_equation { text.trim_matches(['{', '}', '[', ']']) } else { text };
        let is_number = text
            .strip_prefix('-')
            .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()));
        let guard = if text.starts_with(['=', '+', '-', '@']) && !is_number { "'" } else { "" };
        if text.contains([',', '"']) {
            format!("\"{guard}{}\"", text.replace('"', "\"\""))
        } else {
            format!("{guard}{text}")
        }
    };
    figure
        .subject
        .rows()
        .iter()
        .map(|row| row.split(' ').map(cell).collect::<Vec<_>>().join(",") + "\n")
        .collect()
}

/// Rows of cells. Integers that JSON readers keep exact are numbers, blanks are null, and the rest is text.
pub fn cells(figure: &Figure) -> Value {
    let has_totals = figure.kind == "kakuro";
    let cell = |text: &str| match text.parse::<i64>() {
        Ok(number) if number.unsigned_abs() < 1 << 53 && !has_totals => number.into(),
        _ if text == "." && !has_totals => Value::Null,
        _ => text.into(),
    };
    figure.subject.rows().iter().map(|row| row.split(' ').map(cell).collect::<Value>()).collect()
}

fn array(rows: &[Vec<String>]) -> String {
    let body: String = rows.iter().map(|row| row.join(" & ") + " \\\\ \\hline\n").collect();
    format!(
        "\\begin{{array}}{{|{}}} \\hline\n{body}\\end{{array}}\n",
        "c|".repeat(rows.first().map_or(1, Vec::len))
    )
}

fn matrix_array(matrix: &Matrix) -> String {
    let entry = |cell| matrix.get(cell).map_or(".".into(), |entry| entry.tex());
    array(
        &(0..matrix.size().0)
            .map(|r| (0..matrix.size().1).map(|c| entry((r, c))).collect())
            .collect::<Vec<_>>(),
    )
}

/// An `array`, for use in mathematics. It needs no package.
pub fn latex(figure: &Figure) -> String {
    let plain = |text: &str| {
        if text == "#" {
            "\\#".into()
        } else {
            text.replace('$', "\\$").replace('\\', "\\backslash ")
        }
    };
    let notice = if figure.marks.stand_in {
        "% A computed stand-in, not Awani Kumar's diagram.\n"
    } else {
        ""
    };
    let term = |term: &Term| match term {
        Term::Sign(sign) => sign.replace('·', "\\cdot").replace('−', "-") + "\n",
        Term::Grid { matrix, .. } => matrix_array(matrix),
    };
    let body = match &figure.subject {
        Subject::Grid(matrix) => matrix_array(matrix),
        Subject::Equation(terms) => terms.iter().map(term).collect(),
        other => array(
            &other.rows().iter().map(|row| row.split(' ').map(plain).collect()).collect::<Vec<_>>(),
        ),
    };
    format!("{notice}{body}")
}
