//! Data whose first row may be headings. Where it could be either, the author has to say.

use super::cells::{CellLimit, DataCell, cells, is_empty_row, require_oblong, span_of_row};
use super::datum::Datum;
use super::records::second_table;
use super::scalar::OverflowWatch;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::syntax::pasted::{Data, doubts, has_word, is_rule, trimmed};

/// Rows that are all of one length, and at least one of them.
pub struct HeadedRows {
    /// One for each column, or none.
    pub headings: Vec<DataCell>,
    pub rows: Vec<Vec<DataCell>>,
}

/// What the first row of some data is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstRow {
    Headings,
    Values,
    Unclear,
}

impl HeadedRows {
    /// Reads data, less its comments and empty rows. `judge` is asked about a first row that holds
    /// text, unless the author or the format has said what it is.
    pub fn of(
        data: &Data,
        limit: CellLimit,
        judge: fn(&[Vec<DataCell>]) -> FirstRow,
    ) -> Outcome<Self> {
        let text = if data.is_sheet { data.text.into() } else { without_comments(data.text) };
        let mut rows = cells(&Data { text: &text, ..*data }, limit)?;
        rows.retain(|row| row.len() == 1 || !is_empty_row(row));
        require_oblong(&rows)?;
        look_over(data, &rows)?;
        if data.row_labels == Some(true) && rows[0].len() > 1 {
            for row in &mut rows {
                row.remove(0);
            }
        }

        // On a board, `| - | - |` may be cells. Under headings it is Markdown's shortest rule.
        let is_markdown = has_markdown_headings(&text);
        let rule_is_kept = filled_lines(&text).nth(1).is_some_and(|line| !is_rule(line));
        if is_markdown && rule_is_kept && rows.len() > 1 {
            rows.remove(1);
        }

        let first_row = match data.header {
            Some(true) => FirstRow::Headings,
            Some(false) => FirstRow::Values,
            None if !rows[0].iter().any(DataCell::is_text) => FirstRow::Values,
            None if is_markdown => FirstRow::Headings,
            None => judge(&rows),
        };

        let place = span_of_row(&rows[0]);
        match first_row {
            FirstRow::Values => Ok(Self { headings: Vec::new(), rows }),
            FirstRow::Headings if rows.len() == 1 => {
                bail!(place => "this data is empty below its headings")
            }
            FirstRow::Headings => Ok(Self { headings: rows.remove(0), rows }),
            FirstRow::Unclear => Err(Diagnostic::error("this row could be headings, or data")
                .at(place)
                .help("say which with `header=true` or `header=false`")),
        }
    }
}

/// Words alone are headings. Words and numbers are data if the next row is like them, unless the
/// numbers could head columns, as in `year, 2020, 2021`.
pub fn first_row_by_columns(rows: &[Vec<DataCell>]) -> FirstRow {
    let number = |cell: &DataCell| match &cell.datum {
        Datum::Number(number) => Some(number.approximate()),
        _ => None,
    };
    let numbers: Vec<f64> = rows[0].iter().filter_map(number).collect();

    let could_head = match numbers[..] {
        [] => return FirstRow::Headings,
        [only] => only.fract() == 0.0 && (1000.0..3000.0).contains(&only),
        _ => numbers.windows(2).all(|pair| pair[0] < pair[1]),
    };
    let is_like_first = |row: &Vec<DataCell>| {
        row.iter().zip(&rows[0]).all(|(own, above)| own.is_text() || !above.is_text())
    };

    if !could_head && rows.get(1).is_none_or(is_like_first) {
        FirstRow::Values
    } else {
        FirstRow::Unclear
    }
}

/// Refuses, or warns of, what would be read in a way that its author may not expect.
fn look_over(data: &Data, rows: &[Vec<DataCell>]) -> Outcome<()> {
    let mut watch = OverflowWatch::default();
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        watch.see(column, &cell.datum, &cell.span)?;
    }

    warn_of_title(data, rows);

    let width = rows[0].len();
    let comments = data.text.lines().filter(|line| !data.is_sheet && is_comment(line));
    let is_parted_alike = |line: &&str| {
        let count = |line: &str, mark: char| line.matches(mark).count();
        let row = data.text_at(&span_of_row(&rows[0]));
        let is_shared = |mark| count(line, mark) + 1 == width && count(row, mark) + 1 >= width;
        width > 1 && [',', ';', '\t'].into_iter().any(is_shared)
    };
    match comments.clone().find(is_parted_alike) {
        Some(line) => data.warn(doubts::commented_row(data.span_of(line.trim()))),
        None => doubts::warn_of_commented_row(data, comments, width),
    }

    let is_number = |cell: &DataCell| matches!(cell.datum, Datum::Number(_));
    let first_numbers = rows.iter().position(|row| row.iter().any(is_number)).unwrap_or(rows.len());
    let is_heading = |&r: &usize| r > first_numbers && rows[r].iter().all(DataCell::is_text);
    let spans: Vec<Span> = rows.iter().map(|row| span_of_row(row)).collect();
    if let Some(second) = doubts::rows_after_gaps(data, &spans).into_iter().find(is_heading) {
        data.warn(second_table().at(spans[second].clone()));
    }
    Ok(())
}

/// Warns of a first row that has some words at its start, and is at least half empty.
pub fn warn_of_title(data: &Data, rows: &[Vec<DataCell>]) {
    let Some(first) = rows.first().filter(|_| data.header.is_none()) else { return };
    let filled = first.iter().filter(|cell| !cell.text.is_empty()).count();

    if 2 * filled <= first.len() && first.first().is_some_and(|cell| has_word(&cell.text)) {
        let warning = Diagnostic::warning("this row looks like a title, but is read with the rest")
            .at(span_of_row(first))
            .help("remove it, or say what the first row is with `header=true` or `header=false`");
        data.warn(warning);
    }
}

/// A line that starts with `#` and a space.
fn is_comment(line: &str) -> bool {
    let line = trimmed(line);
    let rest = line.trim_start_matches('#');
    let is_overflow = line.starts_with("###") && !rest.is_empty() && !has_word(rest);

    line.starts_with('#')
        && (rest.is_empty() || rest.starts_with(' '))
        && !rest.trim_start().starts_with(['|', ',', ';'])
        && !is_overflow
}

/// The text with spaces for each comment, so that places are kept.
fn without_comments(text: &str) -> String {
    let blanked = |line: &str| if is_comment(line) { " ".repeat(line.len()) } else { line.into() };
    text.split('\n').map(blanked).collect::<Vec<_>>().join("\n")
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(trimmed).filter(|line| !line.is_empty())
}

/// Whether the first line has text, and the second is the rule of a Markdown table.
fn has_markdown_headings(text: &str) -> bool {
    let is_bare = |line: &str| line.chars().all(|c| "|-: ".contains(c));
    let mut lines = filled_lines(text);

    lines.next().is_some_and(|first| !is_bare(first))
        && lines
            .next()
            .is_some_and(|rule| rule.contains('|') && rule.contains('-') && is_bare(rule))
}
