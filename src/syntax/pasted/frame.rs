//! Takes off what surrounds a grid: titles, notes, empty rows and columns, headings and row labels.
//!
//! A row goes only if it cannot be a mistyped row of numbers.

use super::{Data, Field, Row, row_span};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::maths::check::commonest;

/// Whether text has three letters together, or one of a script whose letters are words.
pub fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.len() >= 3 && (word.chars().count() >= 3 || word.chars().any(|c| c >= '\u{2e80}'))
    })
}

fn is_numeric(field: &Field) -> bool {
    let text = field.text.trim_matches(['*', '$', '`', '\'']);
    text == "."
        || (text.contains(char::is_numeric)
            && text.chars().all(|c| c.is_numeric() || "+-−–.,/eE ".contains(c))
            && !text.starts_with(['e', 'E']))
}

/// A heading such as `a`, `V1` or `[,1]`. `1O` is not one: it is a mistyped number.
fn is_label(field: &Field) -> bool {
    !is_numeric(field)
        && !field.text.starts_with(|c: char| c.is_numeric() || "-−#=?&".contains(c))
        && !super::entry::is_missing_value(&field.text)
        && !matches!(field.text.to_lowercase().as_str(), "true" | "false")
}

pub fn usual_width(rows: &[Row]) -> Option<usize> {
    let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    (!widths.is_empty()).then(|| *commonest(&widths))
}

/// Whether fields count up from 0 or 1, or down to 1.
pub fn is_counting<'a>(fields: impl Iterator<Item = &'a Field<'a>>) -> bool {
    let numbers: Option<Vec<usize>> =
        fields.map(|field| field.text.trim_matches(['*', '.']).parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        let n = numbers.len();
        n > 1
            && (numbers.iter().copied().eq(0..n)
                || numbers.iter().copied().eq(1..=n)
                || numbers.iter().copied().eq((1..=n).rev()))
    })
}

fn filled<'a>(row: &'a Row) -> impl Iterator<Item = &'a Field<'a>> {
    row.iter().filter(|field| !field.text.is_empty())
}

pub fn strip<'a>(mut rows: Vec<Row<'a>>, data: &Data, symbolic: bool) -> Outcome<Vec<Row<'a>>> {
    rows.retain(|row| filled(row).next().is_some());
    let counts: Vec<usize> = rows
        .iter()
        .map(|row| row.iter().filter(|f| is_numeric(f)).count())
        .filter(|&n| n > 0)
        .collect();
    let width = counts.iter().copied().max().unwrap_or(0);
    let usual = usual_width(&rows);
    let is_prose = |row: &Row| {
        let (numbers, all) =
            (filled(row).filter(|field| is_numeric(field)).count(), filled(row).count());
        let has_name = row.iter().any(|field| has_word(&field.text) || field.text.ends_with('='));
        match () {
            () if symbolic => {
                2 * row.iter().filter(|field| has_word(&field.text) || field.text == "=").count()
                    > all
                    && Some(all) != usual
            }
            () if !has_name
                || filled(row)
                    .any(|field| field.text.len() > 1 && field.text.starts_with(['#', '='])) =>
            {
                false
            }
            () if all == width => {
                filled(row).all(|field| is_label(field) || field.text == "=") && width > 1
                    || 2 * numbers < all && numbers > 0 && filled(row).next().is_some_and(is_label)
            }
            () => {
                numbers <= 1
                    || (2 * numbers < all
                        && (numbers + 1 < width || all > 2 * width && is_label(&row[0])))
            }
        }
    };
    let first = rows.iter().take(50).take_while(|row| is_prose(row)).count();
    let last =
        rows.len() - rows[first..].iter().rev().take(50).take_while(|row| is_prose(row)).count();
    if first == last {
        // With nothing but words, the first of them is the place of the fault.
        return Ok(rows);
    }
    let mut headed = first > 0
        && filled(&rows[first - 1]).count() + 1 == width
        && filled(&rows[first - 1]).count() > 1;
    let had_headings = first > 0
        && rows[first - 1].len() > 1
        && (width.saturating_sub(1)..=width).contains(&filled(&rows[first - 1]).count())
        && !rows[first - 1].iter().any(is_numeric)
        && rows.get(first).is_some_and(|next| !is_counting(next.iter()));
    rows.truncate(last);
    rows.drain(..first);
    trim_empty_columns(&mut rows);
    if symbolic {
        rows.drain(..usize::from(data.header == Some(true)));
        return Ok(rows);
    }
    let full = usual_width(&rows).unwrap_or(0);
    let lacks_corner = |row: &Row| {
        filled(row).count() + 1 == full && (row.len() + 1 == full || row[0].text.is_empty())
    };
    let labels_rows = |rows: &[Row]| {
        let names: std::collections::HashSet<&str> =
            rows.iter().filter(|row| is_label(&row[0])).map(|row| &*row[0].text).collect();
        is_counting(rows.iter().filter_map(|row| row.first())) || names.len() == rows.len()
    };
    let is_heading = |row: &Row, rest: &[Row]| {
        filled(row).all(is_label)
            || (lacks_corner(row) && is_counting(filled(row)) && labels_rows(rest))
    };
    // A chessboard has its letters below it, and sometimes above as well.
    while rows.len() > 1
        && filled(&rows[rows.len() - 1])
            .zip('a'..='z')
            .all(|(field, letter)| field.text.eq_ignore_ascii_case(&letter.to_string()))
    {
        headed |= rows.pop().is_some_and(|row| lacks_corner(&row));
    }
    let wants_header = data.header == Some(true) && !had_headings;
    let mut has_headings = had_headings;
    if rows.len() > 1
        && data.header != Some(false)
        && (wants_header || is_heading(&rows[0], &rows[1..]))
    {
        headed |= lacks_corner(&rows.remove(0));
        has_headings = true;
    } else if data.header.is_none()
        && full > 2
        && is_counting(rows[0].iter())
        && !headed
        && (rows.len() == full + 1
            || (rows[0][0].text == "0" && rows.len() != full && rows.len() > 1))
    {
        return Err(Diagnostic::error(
            "this row could be column headings, or the first row of the grid",
        )
        .at(row_span(&rows[0]))
        .help("say which with `header=true` or `header=false`"));
    }
    let is_one_too_wide = full > 2 && rows.len() + 1 == full;
    if full > 1 && data.header != Some(false) && labels_rows(&rows) {
        if headed
            || (has_headings && is_one_too_wide)
            || (is_label(&rows[0][0]) && (has_headings || rows.len() > 1))
        {
            rows.iter_mut().for_each(|row| drop(row.remove(0)));
        } else if is_one_too_wide && rows.len() > 2 {
            return Err(Diagnostic::error(
                "this column could be row numbers, or the first column of the grid",
            )
            .at(rows[0][0].span.clone())
            .help("delete the row numbers, or keep them as data with `header=false`"));
        }
    }
    trim_empty_columns(&mut rows);
    Ok(rows)
}

fn trim_empty_columns(rows: &mut [Row]) {
    let leading = rows
        .iter()
        .map(|row| row.iter().take_while(|field| field.text.is_empty()).count())
        .min()
        .unwrap_or(0);
    for row in rows {
        row.truncate(
            row.iter().rposition(|field| !field.text.is_empty()).map_or(0, |last| last + 1),
        );
        row.drain(..leading.min(row.len()));
    }
}
