//! A matrix, an array or a table in LaTeX.

use super::data::Data;
use super::field::{Field, Row};
use super::latex_cell::{group, plain};
use crate::base::diagnostic::Outcome;

/// The rows of the innermost environment, or of the whole text if it has none.
pub fn rows<'a>(data: &Data<'a>) -> Outcome<Vec<Row<'a>>> {
    if let Some(part) = calculation(data.text) {
        return Err(data.outside_rows(part));
    }

    let body = body(data.text);
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut cell = data.field(&body[..0]);

    // A cell may run over several lines, and a line may hold several rows.
    for line in body.lines() {
        for (k, part) in row_parts(line).enumerate() {
            if k > 0 {
                row.push(finished(&mut cell));
                rows.push(std::mem::take(&mut row));
            }

            let part = if k > 0 { without_option(part) } else { part };
            for (j, piece) in part.split('&').enumerate() {
                if j > 0 {
                    row.push(finished(&mut cell));
                }
                if cell.text.trim().is_empty() {
                    cell.span = data.field(piece).span;
                }
                cell.text.to_mut().extend([piece, " "]);
            }
        }
    }

    row.push(finished(&mut cell));
    rows.push(row);
    Ok(rows)
}

/// Takes the text that a cell has gathered.
fn finished<'a>(cell: &mut Field<'a>) -> Field<'a> {
    let written = std::mem::take(&mut cell.text);
    Field { text: plain(&written).into(), span: cell.span.clone() }
}

/// A line without its comment, split at the ends of rows.
fn row_parts(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split_once('%').map_or(line, |(code, _)| code);
    code.split("\\\\")
        .flat_map(|part| part.split("\\cr"))
        .flat_map(|part| part.split("\\tabularnewline"))
}

/// Text without the `[…]` that it starts with, such as the `[2pt]` after a row.
fn without_option(text: &str) -> &str {
    let option = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    option.map_or(text, |(_, after)| after)
}

/// The part of the text that holds the cells.
fn body(text: &str) -> &str {
    let text = text.split_once("\\end{").map_or(text, |(before, _)| before);

    if let Some(begin) = text.rfind("\\begin{") {
        let (environment, rest) = group(&text[begin + "\\begin".len()..]);
        let rest = without_option(rest);
        if !environment.contains("array") && !environment.contains("tabular") {
            return rest;
        }
        let (_columns, cells) = group(rest.trim_start());
        return cells;
    }

    // Plain TeX has `\pmatrix{…}`.
    match text.find("matrix{") {
        Some(begin) => group(&text[begin + "matrix".len()..]).0,
        None => text,
    }
}

/// A factor before a matrix, or a power or further term after it.
fn calculation(text: &str) -> Option<&str> {
    let end = text.find("\\end{")?;
    let begin = text[..end].rfind("\\begin{")?;
    let is_fence = |c: char| c.is_whitespace() || "()[]|.$".contains(c);

    let line = text[..begin].lines().last().unwrap_or("");
    let before = line.trim_end_matches(is_fence).trim_end_matches("\\left").trim_end();
    let is_factor = before.ends_with(|c: char| c.is_ascii_digit() || c == '-')
        || ["frac", "\\cdot", "\\times"].iter().any(|mark| before.contains(mark));
    if is_factor {
        return Some(before);
    }

    let (_environment, rest) = group(&text[end + "\\end".len()..]);
    let after = rest.trim_start().trim_start_matches("\\right").trim_start_matches(is_fence);
    let goes_on = after.starts_with(['^', '+', '-', '*', '\''])
        || after.starts_with("\\cdot")
        || after.starts_with("\\times")
        || after.contains("\\begin{");
    goes_on.then_some(after)
}
