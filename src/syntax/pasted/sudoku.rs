//! A Sudoku as it is typed, or saved by a spreadsheet.

use super::{Data, Field, Row, entry, frame, layout};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::grid::Grid;
use crate::maths::puzzle::digits;
use crate::maths::puzzle::sudoku::{self, Sudoku};
use std::borrow::Cow;

const USUAL_ORDERS: [usize; 5] = [4, 6, 9, 12, 16];

/// A Sudoku but for its boxes, which data does not show.
pub struct Unboxed {
    digits: Vec<char>,
    givens: Grid<Option<u8>>,
}

impl Unboxed {
    pub fn order(&self) -> usize {
        self.givens.rows()
    }

    pub fn in_boxes(self, boxes: (usize, usize)) -> Sudoku {
        Sudoku { boxes, digits: self.digits, givens: self.givens }
    }
}

/// 1 to 9 and then letters, but dozenal for order 12.
pub fn usual_digits(order: usize) -> Vec<char> {
    if order == 12 { digits(12) } else { digits(order + 1)[1..].to_vec() }
}

/// `1 2 … 16`, which pictures and data write with two figures from ten.
fn as_decimal(text: &str, order: usize) -> Option<u8> {
    text.parse::<u8>().ok().filter(|&n| (1..=order).contains(&usize::from(n))).map(|n| n - 1)
}

/// Takes off column headings, and the row numbers that come with them.
fn strip_headings(rows: &mut Vec<Row>, header: Option<bool>) {
    let Some((first, rest)) = rows.split_first().filter(|_| header != Some(false)) else { return };
    let is_name = |(field, letter): (&Field, char)| {
        field.text.eq_ignore_ascii_case(&letter.to_string())
            || field.text.len() > 1 && field.text.starts_with(char::is_alphabetic)
    };
    let are_headings = |row: &[Field]| {
        row.len() == rest.len()
            && (frame::is_counting(row.iter()) || row.iter().zip('a'..).all(is_name))
    };
    let has_corner = first.first().is_some_and(|corner| corner.text.is_empty());
    let is_numbered = rest.iter().all(|row| row.len() == rest.len() + 1)
        && frame::is_counting(rest.iter().map(|row| &row[0]))
        && are_headings(&first[usize::from(has_corner)..]);
    // An empty last row may be the sheet's and not the puzzle's, and then no row is left over for headings.
    let has_spare_row =
        rest.len() >= 4 && rest[rest.len() - 1].iter().any(|field| !field.text.is_empty());
    if is_numbered || header == Some(true) || has_spare_row && are_headings(first) {
        rows.remove(0);
        rows.iter_mut().for_each(|row| drop(row.drain(..usize::from(is_numbered))));
    }
}

/// Takes off the empty cells around a puzzle that does not start at a spreadsheet's corner. A puzzle's
/// own edge may be empty too, so this is done only where the whole could be no Sudoku.
fn strip_margins(rows: &mut Vec<Row>) {
    let filled = |row: &Row| {
        let is_filled = |field: &Field| !field.text.is_empty();
        Some(row.iter().position(is_filled)?..row.iter().rposition(is_filled)? + 1)
    };
    let used = || rows.iter().enumerate().filter_map(|(r, row)| Some((r..r + 1, filled(row)?)));
    let Some((down, across)) =
        used().reduce(|(a, b), (c, d)| (a.start..c.end, b.start.min(d.start)..b.end.max(d.end)))
    else {
        return;
    };
    let order = down.len();
    let has_tenth_digit =
        || rows.iter().flatten().any(|field| matches!(&*field.text, "10" | "A" | "a"));
    let could_be_whole = frame::usual_width(rows) == Some(rows.len())
        && sudoku::usual_box(rows.len()).is_some()
        && (rows.len() != 10 || has_tenth_digit());
    if !could_be_whole && across.len() == order && USUAL_ORDERS.contains(&order) {
        *rows = rows[down]
            .iter()
            .map(|row| row.iter().skip(across.start).take(order).cloned().collect())
            .collect();
    }
}

/// Where `-` is a blank, an empty row looks like a rule. It is a row if the puzzle is short of just those.
fn restore_dashed_rows<'a>(rows: &mut Vec<Row<'a>>, data: &Data<'a>) {
    let Some(order) = frame::usual_width(rows).filter(|&order| order <= sudoku::MAX_ORDER) else {
        return;
    };
    let dashes = |line: &'a str| -> Row<'a> {
        line.match_indices('-').take(order + 1).map(|(_, dash)| data.field(dash)).collect()
    };
    let is_dashed = |line: &&str| layout::is_rule(line) && !line.contains(['+', '=', ':']);
    let dashed = data.text.lines().filter(is_dashed).map(dashes).filter(|row| row.len() == order);
    if rows.len() + dashed.clone().count() == order
        && rows.iter().flatten().any(|field| field.text == "-")
    {
        rows.extend(dashed);
        rows.sort_by_key(|row| super::row_span(row).start);
    }
}

/// Word processors turn three blanks into one ellipsis.
fn with_ellipses_spread<'a>(row: &[Field<'a>]) -> Row<'a> {
    row.iter()
        .flat_map(|field| vec![field.clone(); if field.text == "…" { 3 } else { 1 }])
        .collect()
}

/// One field for each cell: rows may be parted into cells, or be strings of digits, or all be on one line.
fn fields<'a>(data: &Data<'a>, own: Option<&[char]>) -> Outcome<Grid<Field<'a>>> {
    let is_title = |row: &Row| {
        row.iter().any(|field| {
            let foreign = field.text.chars().filter(|c| {
                c.is_alphabetic()
                    && !own.unwrap_or(&[]).contains(c)
                    && !"ABCDEFGXYabcdefgxy".contains(*c)
            });
            frame::has_word(&field.text) && foreign.count() > 1
        })
    };
    let mut rows = layout::split(data, false, false)?.rows;
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    rows.drain(..titles);
    rows.truncate(rows.len() - rows.iter().rev().take_while(|row| is_title(row)).count());
    strip_headings(&mut rows, data.header.filter(|_| titles == 0));
    strip_margins(&mut rows);
    // A spreadsheet may end each row with one separator too many.
    let height = rows.len();
    if height >= 4
        && rows.iter().all(|row| {
            row.len() > height && row[height..].iter().all(|field| field.text.is_empty())
        })
    {
        rows.iter_mut().for_each(|row| row.truncate(height));
    }
    let is_square = |rows: &[Row]| rows.len() >= 4 && frame::usual_width(rows) == Some(rows.len());
    if !is_square(&rows) {
        rows.retain(|row| row.iter().any(|field| !field.text.is_empty()));
    }
    let count = rows.iter().map(Vec::len).sum::<usize>();
    let is_parted =
        is_square(&rows) || (rows.len() == 1 && count >= 16 && count.isqrt().pow(2) == count);
    if !is_parted {
        let characters = |field: &Field<'a>| -> Row<'a> {
            let cells = field
                .text
                .char_indices()
                .filter(|(_, c)| !c.is_whitespace() && !"|│+!".contains(*c));
            let span = |at: usize| field.span.start + at..field.span.start + at + 1;
            let text = |at: usize, c: char| match field.text {
                Cow::Borrowed(text) => text[at..at + c.len_utf8()].into(),
                Cow::Owned(_) => c.to_string().into(),
            };
            cells.map(|(at, c)| Field { text: text(at, c), span: span(at) }).take(1000).collect()
        };
        rows = rows
            .iter()
            .take(1000)
            .map(|row| row.iter().take(1000).flat_map(characters).collect())
            .collect();
    }
    if let [line] = &rows[..] {
        let line = if line.len().isqrt().pow(2) == line.len() {
            line.clone()
        } else {
            with_ellipses_spread(line)
        };
        if line.is_empty() || line.len().isqrt().pow(2) != line.len() {
            bail!(super::row_span(&line) => "this line has {} cells, which do not make a square", line.len());
        }
        rows = line.chunks(line.len().isqrt()).map(<[Field]>::to_vec).collect();
    }
    restore_dashed_rows(&mut rows, data);
    let order = rows.len();
    for row in rows.iter_mut().filter(|row| row.len() < order) {
        *row = with_ellipses_spread(row);
    }
    let fields = data.rectangle(rows)?;
    if !fields.is_square() || order > sudoku::MAX_ORDER {
        bail!(fields[(0, 0)].span => "a Sudoku is square and at most 16×16, but this is {}×{}", order, fields.columns());
    }
    Ok(fields)
}

/// Without `own` digits, the data shows whether they start from 0 or from 1.
pub fn read(data: &Data, own: Option<&[char]>) -> Outcome<Unboxed> {
    let fields = fields(data, own)?;
    let order = fields.rows();
    let has = |test: &dyn Fn(&str) -> bool| fields.cells().iter().any(|field| test(&field.text));
    let is_blank = |text: &str| {
        matches!(text, "" | "." | "_" | "…" | "·" | "-" | "*" | "?" | "None" | "．" | "・")
    };
    let two_figures =
        order > 9 && has(&|text| text.len() == 2 && as_decimal(text, order).is_some());
    let from_one = digits(order + 1)[1..].to_vec();
    let digits = own.map(<[char]>::to_vec).unwrap_or_else(|| match order {
        12 if two_figures
            || has(&|text| matches!(text, "A" | "B" | "C")) && !has(&|text| text == "0") =>
        {
            from_one
        }
        16 if !two_figures && has(&|text| text == "0") && has(&is_blank) => digits(16),
        _ => usual_digits(order),
    });
    let givens = fields.try_map(|field| {
        let text =
            field.text.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(&field.text);
        let place = |wanted: &str| {
            let typed: char = wanted.parse().ok()?;
            let spellings = [typed, entry::narrow(typed), typed.to_uppercase().next()?];
            spellings
                .iter()
                .find_map(|c| digits.iter().position(|digit| digit == c))
                .map(|place| place as u8)
        };
        match as_decimal(text, order).filter(|_| two_figures).or_else(|| place(text)) {
            Some(digit) => Ok(Some(digit)),
            None if is_blank(text) || matches!(text, "0" | "０") => Ok(None),
            None => Err(Diagnostic::error(format!("`{text}` is not a digit of this Sudoku"))
                .at(field.span.clone())
                .help(format!(
                    "its digits are {}; name others with `digits=`",
                    String::from_iter(&digits)
                ))),
        }
    })?;
    Ok(Unboxed { digits, givens })
}
