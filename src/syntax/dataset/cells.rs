//! Pasted data or a file as rows of cells, which may hold text. Nothing is taken for a heading.

use super::allowance::DatasetAllowance;
use super::datum::Datum;
use super::scalar;
use super::separator::TableDialect;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::syntax::pasted::{
    Data, Decimal, EntryNotation, SeparatedRows, doubts, is_matlab_notice, is_transcript, trimmed,
    wiki,
};
use crate::syntax::tex;

/// One cell of some data.
#[derive(Debug, Clone)]
pub struct DataCell {
    pub datum: Datum,
    /// As it is typed.
    pub text: Box<str>,
    pub span: Span,
}

impl DataCell {
    /// Whether it is neither a number, a truth value nor a blank.
    pub fn is_text(&self) -> bool {
        matches!(self.datum, Datum::Text(_))
    }
}

/// The most that a reader of cells can use, so that longer data is not read to its end.
#[derive(Clone, Copy)]
pub struct CellLimit {
    pub count: usize,
    /// What is counted: "points".
    pub noun: &'static str,
    /// The most filled cells that one of those takes, besides the first of its row.
    pub cells_each: usize,
}

/// The rows of some data, which has at least one cell. They may differ in length.
pub fn cells(data: &Data, limit: CellLimit) -> Outcome<Vec<Vec<DataCell>>> {
    let mut reader = CellReading { data, allowance: DatasetAllowance::default(), limit, filled: 0 };
    let rows = if data.is_sheet { reader.of_sheet()? } else { of_text(data, &mut reader)? };

    if rows.iter().flatten().all(|cell| cell.datum == Datum::Blank) {
        bail!((data.offset..data.offset) => "this data is empty");
    }
    Ok(rows)
}

fn of_text(data: &Data, reader: &mut CellReading) -> Outcome<Vec<Vec<DataCell>>> {
    let first = data.text.lines().map(trimmed).find(|line| !line.is_empty()).unwrap_or("");
    let opening: String = data.text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    if opening == "[{" || (opening.starts_with('{') && !["{{", "{|"].contains(&&*opening)) {
        return Err(Diagnostic::error("this data is records, and not rows of cells")
            .at(data.offset..data.offset)
            .help("read it with `value=\"data('FILE')\"`"));
    }

    // What is inside a formula, as in `$\gcd(a, b)$`, parts no cells.
    let mut first = first.to_string();
    for formula in tex::formulas_in(&first).into_iter().rev() {
        first.replace_range(formula.whole, "x");
    }

    let has_decimal_commas = commas_are_in_numbers(&first, data.decimal);
    let is_separated = first.contains([';', '\t']) || (first.contains(',') && !has_decimal_commas);
    let has_bars = first.contains(" | ") || (first.contains('|') && !is_separated);
    let is_one_column = data.text.lines().all(|line| !trimmed(line).contains(char::is_whitespace));

    if has_bars || is_marked_up(&first, data.text) {
        reader.marked_up()
    } else if is_separated || (is_one_column && !has_decimal_commas) {
        reader.separated()
    } else {
        reader.spaced()
    }
}

/// Whether data is a Markdown, wiki, HTML or LaTeX table, or a program's list of rows.
fn is_marked_up(first_line: &str, text: &str) -> bool {
    match first_line.chars().next() {
        _ if wiki::has_table(first_line) || first_line.contains("atrix(") => true,
        _ if is_transcript(text) || text.lines().take(5).any(is_matlab_notice) => true,
        Some('|' | '{') => true,
        Some('%') => text.contains('['),
        Some('\\') => text.contains("\\begin"),
        Some('<') => text.to_ascii_lowercase().contains("<tr"),
        Some('[') => !first_line[1..].starts_with(char::is_alphabetic),
        _ => false,
    }
}

/// Whether the commas of a line belong to its numbers, as they do in `1 2,5`.
fn commas_are_in_numbers(line: &str, decimal: Option<Decimal>) -> bool {
    let is_between_digits = |(at, _): (usize, &str)| {
        line[..at].ends_with(char::is_numeric) && line[at + 1..].starts_with(char::is_numeric)
    };
    let is_spaced_numbers =
        line.contains(' ') && line.chars().all(|c| c.is_numeric() || " ,.-−".contains(c));

    line.contains(',')
        && line.match_indices(',').all(is_between_digits)
        && (decimal == Some(Decimal::Comma) || is_spaced_numbers)
}

/// Whether nothing at all is typed in a row, not even a `.` for a blank.
pub fn is_empty_row(row: &[DataCell]) -> bool {
    row.iter().all(|cell| cell.text.is_empty())
}

/// From a row's first cell to its last.
pub fn span_of_row(row: &[DataCell]) -> Span {
    row.first().zip(row.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// Refuses rows that are not all as long as the first.
pub fn require_oblong(rows: &[Vec<DataCell>]) -> Outcome<()> {
    let width = rows.first().map_or(0, Vec::len);
    let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.len() != width) else {
        return Ok(());
    };

    Err(ragged(number, row.len(), width).at(span_of_row(row)))
}

/// The error for a row, counted from 1, whose length is not that of the first.
pub fn ragged(row: usize, length: usize, width: usize) -> Diagnostic {
    let cells = crate::base::text::count(length, "cell");
    Diagnostic::error(format!("row {row} has {cells}, but the first has {width}"))
}

struct CellReading<'a> {
    data: &'a Data<'a>,
    allowance: DatasetAllowance,
    limit: CellLimit,
    filled: usize,
}

impl CellReading<'_> {
    fn cell(&mut self, text: &str, span: Span, commas_may_be_decimal: bool) -> Outcome<DataCell> {
        let decimal = self.data.decimal;
        let notation = EntryNotation { symbolic: false, decimal, commas_may_be_decimal };
        let text = trimmed(text);

        let datum = if text == "." { Ok(Datum::Blank) } else { scalar::read(text, notation) };
        let datum = datum.map_err(Diagnostic::unplaced).at(&span)?;
        self.allowance.admit_number(&datum).at(&span)?;
        self.allowance.admit_items(1).at(&span)?;
        Ok(DataCell { datum, text: text.into(), span })
    }

    /// Adds a row to those that are read. The first may be headings, and so is not counted.
    fn keep(&mut self, mut row: Vec<DataCell>, rows: &mut Vec<Vec<DataCell>>) -> Outcome<()> {
        let filled = row.iter().filter(|cell| cell.datum != Datum::Blank).count();
        if !rows.is_empty() {
            self.filled += if filled > 1 { filled - 1 } else { filled };
        }

        let CellLimit { count, noun, cells_each } = self.limit;
        if self.filled > count * cells_each {
            bail!(span_of_row(&row) => "this data has more {noun} than the limit of {count}");
        }
        row.shrink_to_fit();
        rows.push(row);
        Ok(())
    }

    fn marked_up(&mut self) -> Outcome<Vec<Vec<DataCell>>> {
        let mut rows = Vec::new();
        for fields in self.data.fields()? {
            let cell =
                |(text, span): (String, Span)| self.cell(&text.replace("\\|", "|"), span, false);
            let row = fields.into_iter().map(cell).collect::<Outcome<_>>()?;
            self.keep(row, &mut rows)?;
        }
        Ok(rows)
    }

    /// Without the empty rows and columns around the data.
    fn of_sheet(&mut self) -> Outcome<Vec<Vec<DataCell>>> {
        let data = self.data;
        let is_filled = |line: &&str| !trimmed(line).is_empty();
        let indent = |line: &str| line.len() - line.trim_start_matches('\t').len();
        let margin = data.text.lines().filter(is_filled).map(indent).min().unwrap_or(0);

        let mut rows = Vec::new();
        for line in data.text.lines().skip_while(|line| !is_filled(line)) {
            let cells = line.split('\t').skip(margin);
            let row = cells.map(|text| self.cell(text, data.span_of(text), false));
            let row = row.collect::<Outcome<_>>()?;
            self.keep(row, &mut rows)?;
        }
        Ok(rows)
    }

    fn spaced(&mut self) -> Outcome<Vec<Vec<DataCell>>> {
        let data = self.data;
        let mut rows = Vec::new();
        for line in data.text.lines().map(trimmed).filter(|line| !line.is_empty()) {
            let row = line.split_whitespace().map(|word| self.cell(word, data.span_of(word), true));
            let row = row.collect::<Outcome<_>>()?;
            self.keep(row, &mut rows)?;
        }

        doubts::warn_of_other_cells(data, data.text.lines().filter(|line| !line.trim().is_empty()));
        Ok(rows)
    }

    fn separated(&mut self) -> Outcome<Vec<Vec<DataCell>>> {
        let Data { text, offset, decimal, .. } = *self.data;
        let moved = |span: &Span| span.start + offset..span.end + offset;
        let located = |error: Diagnostic| match error.place().map(moved) {
            Some(span) => error.unplaced().at(span),
            None => error,
        };

        let TableDialect { separator, start } = TableDialect::of(text, decimal).map_err(located)?;
        let mut reader = SeparatedRows::new(text, start, separator);
        let mut rows = Vec::new();

        while let Some(fields) = reader.next_line().map_err(located)? {
            let mut row = Vec::with_capacity(fields.len());
            for field in &fields {
                row.push(self.cell(&field.text, moved(&field.span), separator != b',')?);
            }
            self.keep(row, &mut rows)?;
        }

        // A separator at the end of every line starts no column.
        let ends_empty = |row: &Vec<DataCell>| row.len() > 1 && row[row.len() - 1].text.is_empty();
        while !rows.is_empty() && rows.iter().all(ends_empty) {
            for row in &mut rows {
                row.pop();
            }
        }
        Ok(rows)
    }
}
