//! What changed in a figure, for a terminal.

use super::format;
use crate::base::text;
use crate::figure::record::changed_cells;
use crate::maths::grid::{At, Cell};

const WIDEST: usize = 50;
const TALLEST: usize = 32;

/// Rows in columns, with some cells in brackets.
fn marked(rows: &[String], changed: &[Cell]) -> Vec<String> {
    let row = |(r, row): (usize, &String)| {
        let cell = |(c, cell): (usize, &str)| {
            if changed.binary_search(&(r, c)).is_ok() {
                format!("[{cell}]")
            } else {
                format!("{cell}\u{a0}")
            }
        };
        row.split(' ').enumerate().map(cell).collect::<Vec<_>>().join(" ")
    };
    text::aligned(&rows.iter().enumerate().map(row).collect::<Vec<_>>())
        .iter()
        .map(|row| row.replace('\u{a0}', " "))
        .collect()
}

fn is_small(rows: &[String]) -> bool {
    rows.len() <= TALLEST && rows.iter().all(|row| row.len() <= 3 * WIDEST)
}

/// A figure's rows, or their number if they would fill the screen.
pub fn picture(rows: &[String]) -> String {
    if is_small(rows) {
        text::aligned(rows).join("\n")
    } else {
        format!("({})", text::count(rows.len(), "row"))
    }
}

/// The changed cells in words, and both versions with those cells in brackets.
pub fn of_rows(before: &[String], after: &[String]) -> Vec<String> {
    let changed = changed_cells(before, after);
    let cell = |rows: &[String], (r, c): Cell| rows[r].split(' ').nth(c).unwrap_or("").to_string();
    let mut lines = vec![match changed.as_deref() {
        Some([]) => return Vec::new(),
        Some(cells) => {
            let some = cells
                .iter()
                .take(4)
                .map(|&at| format!("{} was {}, is {}", At(at), cell(before, at), cell(after, at)));
            format!(
                "{} changed: {}{}",
                text::count(cells.len(), "cell"),
                some.collect::<Vec<_>>().join("; "),
                if cells.len() > 4 { "; …" } else { "" }
            )
        }
        None => "its size changed".into(),
    }];
    if is_small(before) && is_small(after) {
        let [old, new] = [("before", before), ("after", after)].map(|(title, rows)| {
            [vec![title.into()], marked(rows, changed.as_deref().unwrap_or(&[]))].concat()
        });
        let width = old.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let side = |rows: &[String], r: usize| rows.get(r).cloned().unwrap_or_default();
        if width <= WIDEST {
            lines.extend(
                (0..old.len().max(new.len()))
                    .map(|r| format!("{:width$}    {}", side(&old, r), side(&new, r))),
            );
        } else {
            lines.extend(old.into_iter().chain(new));
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// Compares two snapshot bodies.
pub fn describe(before: &str, after: &str) -> String {
    let ((old_head, old_rows), (new_head, new_rows)) =
        (format::split(before), format::split(after));
    let only = |sign: char, own: &[&str], other: &[&str]| -> Vec<String> {
        own.iter()
            .take(200)
            .filter(|line| !other.contains(line))
            .take(10)
            .map(|line| format!("{sign} {}", text::shorten(line, 100)))
            .collect()
    };
    let lines = [
        of_rows(&old_rows, &new_rows),
        only('-', &old_head, &new_head),
        only('+', &new_head, &old_head),
    ]
    .concat();
    if lines.is_empty() {
        "only the order or layout of the snapshot's lines differs".into()
    } else {
        lines.join("\n")
    }
}
