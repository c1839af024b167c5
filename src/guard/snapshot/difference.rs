//! What changed in a figure, for a terminal.

use crate::base::text;
use crate::figure::stored::{changed_cells, changed_rows};
use crate::guard::format1::snapshot::{self, aligned};
use crate::maths::grid::{At, Cell};

const WIDEST: usize = 50;
const TALLEST: usize = 32;
const MOST_NAMED_CELLS: usize = 4;

/// A figure's rows, or their number if they would fill the screen.
pub fn picture(rows: &[String]) -> String {
    if is_small(rows) {
        aligned(rows).join("\n")
    } else {
        format!("({})", text::count(rows.len(), "row"))
    }
}

/// Compares two snapshot bodies.
pub fn describe(before: &str, after: &str) -> String {
    let mut lines = of_rows(&snapshot::data(before), &snapshot::data(after));
    lines.append(&mut beside_data(before, after));

    if lines.is_empty() {
        return "only the order or layout of the snapshot's lines differs".into();
    }
    lines.join("\n")
}

/// The settings, marks and claims that only one of two snapshot bodies has, after `-` or `+`.
pub fn beside_data(before: &str, after: &str) -> Vec<String> {
    let (old, new) = (snapshot::head(before), snapshot::head(after));
    let gone = only_in(&old, &new).map(|line| format!("- {line}"));
    gone.chain(only_in(&new, &old).map(|line| format!("+ {line}"))).collect()
}

/// The changed cells in words, and both versions with those cells in brackets.
pub fn of_rows(before: &[String], after: &[String]) -> Vec<String> {
    let changed = changed_cells(before, after);
    let mut lines = match changed.as_deref() {
        Some([]) => return Vec::new(),
        Some(cells) => vec![in_words(cells, before, after)],
        None => vec!["its size changed".into()],
    };

    if is_small(before) && is_small(after) {
        let changed = changed.unwrap_or_default();
        lines.extend(side_by_side(
            marked("before", before, &changed),
            marked("after", after, &changed),
        ));
    } else if changed.is_none() {
        for (sign, own, other) in [('-', before, after), ('+', after, before)] {
            let rows = changed_rows(own, other).into_iter().take(MOST_NAMED_CELLS);
            lines.extend(rows.map(|r| format!("{sign} {}", text::shorten(&own[r], 100))));
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

fn is_small(rows: &[String]) -> bool {
    rows.len() <= TALLEST && rows.iter().all(|row| row.len() <= 3 * WIDEST)
}

/// The first few lines of one list that the other lacks.
fn only_in(own: &[&str], other: &[&str]) -> impl Iterator<Item = String> {
    let missing = own.iter().take(200).filter(|line| !other.contains(line));
    missing.take(10).map(|line| text::shorten(line, 100))
}

fn in_words(cells: &[Cell], before: &[String], after: &[String]) -> String {
    let change = |&(r, c): &Cell| {
        let [old, new] = [before, after].map(|rows| rows[r].split(' ').nth(c).unwrap_or(""));
        format!("{} was {old}, is {new}", At((r, c)))
    };

    let mut changes: Vec<String> = cells.iter().take(MOST_NAMED_CELLS).map(change).collect();
    if cells.len() > MOST_NAMED_CELLS {
        changes.push("…".into());
    }
    format!("{} changed: {}", text::count(cells.len(), "cell"), changes.join("; "))
}

/// Rows in columns under a title, with some cells in brackets.
fn marked(title: &str, rows: &[String], changed: &[Cell]) -> Vec<String> {
    // A no-break space takes the place of the closing bracket, and keeps its word whole.
    let word = |cell: Cell, word: &str| {
        if changed.binary_search(&cell).is_ok() {
            format!("[{word}]")
        } else {
            format!("{word}\u{a0}")
        }
    };
    let row = |(r, row): (usize, &String)| {
        row.split(' ').enumerate().map(|(c, text)| word((r, c), text)).collect::<Vec<_>>().join(" ")
    };

    let rows = aligned(&rows.iter().enumerate().map(row).collect::<Vec<_>>());
    [title.into()].into_iter().chain(rows.iter().map(|row| row.replace('\u{a0}', " "))).collect()
}

/// Or one above the other, if they are too wide for that.
fn side_by_side(left: Vec<String>, right: Vec<String>) -> Vec<String> {
    let width = left.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    if width > WIDEST {
        return [left, right].concat();
    }

    let line = |r: usize| {
        let [left, right] = [&left, &right].map(|rows| rows.get(r).map_or("", String::as_str));
        format!("{left:width$}    {right}")
    };
    (0..left.len().max(right.len())).map(line).collect()
}
