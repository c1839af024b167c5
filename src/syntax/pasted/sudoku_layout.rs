//! Finds the cells of a Sudoku. Its rows may be parted into cells, or be strings of digits, or all
//! be on one line; and unlike other grids, it may have empty cells.

use super::data::Data;
use super::field::{Field, Row, has_text, has_word, is_counting, row_span, usual_width};
use super::lines::{HashSign, is_rule};
use super::{layout, rectangle};
use crate::base::diagnostic::{Outcome, bail};
use crate::maths::grid::Grid;
use crate::maths::puzzle::sudoku::{MAX_ORDER, usual_box};
use std::borrow::Cow;
use std::ops::Range;

const MIN_ORDER: usize = 4;
const USUAL_ORDERS: [usize; 5] = [4, 6, 9, 12, 16];
/// Far more rows, fields or characters than any Sudoku has. The rest are not looked at.
const PLENTY: usize = 1000;

/// One field for each cell. `own_digits` are any that the author names.
pub fn fields<'a>(data: &Data<'a>, own_digits: &[char]) -> Outcome<Grid<Field<'a>>> {
    let mut rows = layout::split(data, false, HashSign::StartsComment)?.rows;
    let had_title = strip_titles(&mut rows, own_digits);
    strip_headings(&mut rows, if had_title { None } else { data.header });
    strip_margins(&mut rows);
    strip_final_separators(&mut rows);

    if !is_square(&rows) {
        rows.retain(|row| has_text(row));
    }
    if !is_parted_into_cells(&rows) {
        let cells = |row: &Row<'a>| row.iter().take(PLENTY).flat_map(characters).collect();
        rows = rows.iter().take(PLENTY).map(cells).collect();
    }
    if let [line] = &rows[..] {
        rows = folded(line)?;
    }

    restore_dashed_rows(&mut rows, data);
    let order = rows.len();
    for row in rows.iter_mut().filter(|row| row.len() < order) {
        *row = with_ellipses_spread(row);
    }

    let fields = rectangle::of(rows, data)?;
    if !fields.is_square() || order > MAX_ORDER {
        let size = format!("{order}×{}", fields.columns());
        bail!(fields[(0, 0)].span => "a Sudoku is square and at most 16×16, but this is {size}");
    }
    Ok(fields)
}

/// Takes off titles and notes, and says whether there was a title.
fn strip_titles(rows: &mut Vec<Row>, own_digits: &[char]) -> bool {
    let is_no_digit = |c: &char| {
        c.is_alphabetic() && !own_digits.contains(c) && !"ABCDEFGXYabcdefgxy".contains(*c)
    };
    let is_word =
        |field: &Field| has_word(&field.text) && field.text.chars().filter(is_no_digit).count() > 1;
    let is_prose = |row: &&Row| row.iter().any(is_word);

    let titles = rows.iter().take_while(is_prose).count();
    rows.drain(..titles);
    let notes = rows.iter().rev().take_while(is_prose).count();
    rows.truncate(rows.len() - notes);
    titles > 0
}

/// Takes off column headings, and the row numbers that come with them.
fn strip_headings(rows: &mut Vec<Row>, header: Option<bool>) {
    let Some((first, rest)) = rows.split_first() else { return };
    if header == Some(false) {
        return;
    }
    let order = rest.len();

    let has_corner = first.first().is_some_and(Field::is_empty);
    let is_numbered = rest.iter().all(|row| row.len() == order + 1)
        && is_counting(rest.iter().map(|row| &row[0]))
        && are_headings(&first[usize::from(has_corner)..], order);
    // An empty last row may be the sheet's and not the puzzle's, and then no row is left over for
    // headings.
    let has_spare_row = order >= MIN_ORDER && has_text(&rest[order - 1]);

    if is_numbered || header == Some(true) || (has_spare_row && are_headings(first, order)) {
        rows.remove(0);
    }
    if is_numbered {
        for row in rows {
            row.remove(0);
        }
    }
}

/// Whether fields count, or go through the alphabet, or are names such as `V1`.
fn are_headings(row: &[Field], order: usize) -> bool {
    let is_name =
        |field: &Field| field.text.len() > 1 && field.text.starts_with(char::is_alphabetic);
    let are_names =
        || row.iter().zip('a'..).all(|(field, letter)| field.is_letter(letter) || is_name(field));
    row.len() == order && (is_counting(row) || are_names())
}

/// Takes off the empty cells around a puzzle that does not start at a spreadsheet's corner. A
/// puzzle's own edge may be empty too, so this is done only where the whole could be no Sudoku.
fn strip_margins(rows: &mut Vec<Row>) {
    let Some(down) = stretch(rows, |row| has_text(row)) else { return };
    let used_columns = rows.iter().filter_map(|row| stretch(row, |field| !field.is_empty()));
    let Some(across) = used_columns.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
        return;
    };

    let order = down.len();
    if !could_be_whole(rows) && across.len() == order && USUAL_ORDERS.contains(&order) {
        let inner = rows[down].iter().map(|row| row.iter().skip(across.start).take(order));
        *rows = inner.map(|fields| fields.cloned().collect()).collect();
    }
}

/// From the first item that passes a test to the last.
fn stretch<T>(items: &[T], test: impl Fn(&T) -> bool) -> Option<Range<usize>> {
    Some(items.iter().position(&test)?..items.iter().rposition(&test)? + 1)
}

fn could_be_whole(rows: &[Row]) -> bool {
    let order = rows.len();
    // Ten rows are far more often nine and a margin.
    let has_tenth_digit =
        || rows.iter().flatten().any(|field| matches!(&*field.text, "10" | "A" | "a"));
    usual_width(rows) == Some(order)
        && usual_box(order).is_some()
        && (order != 10 || has_tenth_digit())
}

/// A spreadsheet may end each row with one separator too many.
fn strip_final_separators(rows: &mut [Row]) {
    let order = rows.len();
    if order >= MIN_ORDER && rows.iter().all(|row| row.len() > order && !has_text(&row[order..])) {
        for row in rows {
            row.truncate(order);
        }
    }
}

fn is_square(rows: &[Row]) -> bool {
    rows.len() >= MIN_ORDER && usual_width(rows) == Some(rows.len())
}

fn is_square_number(n: usize) -> bool {
    n.isqrt().pow(2) == n
}

fn is_parted_into_cells(rows: &[Row]) -> bool {
    match rows {
        [line] => line.len() >= MIN_ORDER * MIN_ORDER && is_square_number(line.len()),
        _ => is_square(rows),
    }
}

/// A string of digits as one field each, without the marks between boxes.
fn characters<'a>(field: &Field<'a>) -> Row<'a> {
    let character = |(at, c): (usize, char)| {
        let text = match field.text {
            Cow::Borrowed(text) => text[at..at + c.len_utf8()].into(),
            Cow::Owned(_) => c.to_string().into(),
        };
        let start = field.span.start + at;
        Field { text, span: start..start + 1 }
    };

    let is_cell = |c: char| !c.is_whitespace() && !"|│+!".contains(c);
    field.text.char_indices().filter(|&(_, c)| is_cell(c)).map(character).take(PLENTY).collect()
}

/// The rows of a puzzle that is all on one line.
fn folded<'a>(line: &[Field<'a>]) -> Outcome<Vec<Row<'a>>> {
    let cells =
        if is_square_number(line.len()) { line.to_vec() } else { with_ellipses_spread(line) };
    let count = cells.len();
    if count == 0 || !is_square_number(count) {
        bail!(row_span(&cells) => "this line has {count} cells, which do not make a square");
    }
    Ok(cells.chunks(count.isqrt()).map(<[Field]>::to_vec).collect())
}

/// Word processors turn three blanks into one ellipsis.
fn with_ellipses_spread<'a>(row: &[Field<'a>]) -> Row<'a> {
    let cells = |field: &Field| if field.text == "…" { 3 } else { 1 };
    row.iter().flat_map(|field| std::iter::repeat_n(field.clone(), cells(field))).collect()
}

/// Where `-` is a blank, an empty row looks like a rule. It is a row if the puzzle is short of just
/// those.
fn restore_dashed_rows<'a>(rows: &mut Vec<Row<'a>>, data: &Data<'a>) {
    let Some(order) = usual_width(rows).filter(|&order| order <= MAX_ORDER) else { return };

    let is_dashed = |line: &&str| is_rule(line) && !line.contains(['+', '=', ':']);
    let dashes = |line: &'a str| -> Row<'a> {
        line.matches('-').take(order + 1).map(|dash| data.field(dash)).collect()
    };
    let dashed = data.text.lines().filter(is_dashed).map(dashes).filter(|row| row.len() == order);

    let dash_is_blank = rows.iter().flatten().any(|field| field.text == "-");
    if dash_is_blank && rows.len() + dashed.clone().count() == order {
        rows.extend(dashed);
        rows.sort_by_key(|row| row_span(row).start);
    }
}
