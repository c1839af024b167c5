//! Lines whose fields are parted by bars, tabs, semicolons, commas or spaces.

use super::data::Data;
use super::field::{Field, Row, has_word};
use super::lines::BARS;
use super::numeral::{Decimal, could_be_thousands};
use super::separated::{FieldQuoting, SeparatedRows};

/// How many lines are looked at to choose the delimiter.
const SAMPLE_LINES: usize = 50;
const WIDE_COMMA: char = '，';

/// What parts the fields of a line.
#[derive(Clone, Copy)]
pub enum Delimiter {
    Bar,
    Tab,
    Semicolon,
    Comma,
    Space,
}

impl Delimiter {
    /// Titles may hold any punctuation, so the delimiter is the one that most lines of data share.
    pub fn of<'a>(
        lines: impl Iterator<Item = &'a str> + Clone,
        decimal: Option<Decimal>,
        symbolic: bool,
    ) -> Self {
        let is_data =
            |line: &&str| symbolic || !has_word(line) || line.matches(char::is_numeric).count() > 4;
        let mut sample: Vec<&str> = lines.clone().filter(is_data).take(SAMPLE_LINES).collect();
        if sample.is_empty() {
            sample.extend(lines.take(SAMPLE_LINES));
        }

        if most(&sample, |line| line.contains(BARS)) {
            Self::Bar
        } else if most(&sample, |line| line.contains('\t')) {
            Self::Tab
        } else if most(&sample, |line| without_final_semicolon(line).contains(';')) {
            Self::Semicolon
        } else if commas_part_fields(&sample, decimal, symbolic) {
            Self::Comma
        } else {
            Self::Space
        }
    }
}

fn most(lines: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line)).count() > lines.len()
}

fn without_final_semicolon(line: &str) -> &str {
    line.trim_end().trim_end_matches(';')
}

/// Whether lines have commas, and those are not parts of their numbers.
fn commas_part_fields(lines: &[&str], decimal: Option<Decimal>, symbolic: bool) -> bool {
    let are_inside_words = !symbolic && most(lines, has_commas_inside_words);
    let are_decimal = decimal == Some(Decimal::Comma) && !most(lines, |line| line.contains('"'));
    // `1,000` is hardly a 1 and a 000.
    let mark_thousands =
        lines.iter().all(|line| could_be_thousands(line.trim(), ',') && line.contains(",0"));

    most(lines, |line| line.contains([',', WIDE_COMMA]))
        && !are_inside_words
        && !are_decimal
        && !mark_thousands
}

/// `1,5 2,5` or `4,624 841`: spaces part the cells, and the commas belong to the numbers.
fn has_commas_inside_words(line: &str) -> bool {
    let has_two_numbers = |part: &str| {
        part.trim().contains(' ') && !part.contains(|c: char| c.is_alphabetic() || c == '/')
    };
    !line.contains(", ") && !line.contains('"') && line.split(',').any(has_two_numbers)
}

/// Splits each line at a delimiter.
pub fn rows<'a>(
    data: &Data<'a>,
    lines: impl Iterator<Item = &'a str>,
    delimiter: Delimiter,
    symbolic: bool,
) -> Vec<Row<'a>> {
    let rows: Vec<Row> = match delimiter {
        Delimiter::Bar => lines.map(|line| between_bars(data, line)).collect(),
        Delimiter::Tab => separated(data, lines, b'\t'),
        Delimiter::Semicolon => separated(data, lines, b';'),
        Delimiter::Comma => separated(data, lines, b','),
        Delimiter::Space => {
            lines.map(|line| words(data, without_final_semicolon(line), symbolic)).collect()
        }
    };

    // Bars that mark off boxes or coordinates have several cells between them, and a stray tab is
    // a space.
    let may_group = matches!(delimiter, Delimiter::Bar | Delimiter::Tab) && !symbolic;
    if !may_group || !fields_are_groups(data, &rows) {
        return rows;
    }
    let spread = |row: &Row<'a>| row.iter().flat_map(|field| words_in(data, field)).collect();
    rows.iter().map(spread).collect()
}

/// Whether most rows have a field of several words, and none of those could be one number.
fn fields_are_groups(data: &Data, rows: &[Row]) -> bool {
    let is_one_number =
        |field: &Field| could_be_thousands(&field.text, ' ') || field.text.contains('/');
    let has_group = |row: &&Row| row.iter().any(|field| words_in(data, field).len() > 1);

    !rows.iter().flatten().any(is_one_number)
        && 2 * rows.iter().filter(has_group).count() > rows.len()
}

fn words_in<'a>(data: &Data<'a>, field: &Field) -> Row<'a> {
    words(data, data.text_at(&field.span), false)
}

fn between_bars<'a>(data: &Data<'a>, line: &'a str) -> Row<'a> {
    let line = line.trim();
    let line = line.strip_prefix(BARS).unwrap_or(line);
    let line = line.strip_suffix(BARS).unwrap_or(line);

    // `\|` is a bar inside a cell.
    let mut previous = ' ';
    let parts = line.split(|c| std::mem::replace(&mut previous, c) != '\\' && BARS.contains(&c));
    parts.map(|part| data.field(part)).collect()
}

/// A title may use quotes as it likes, so faulty ones stay in the text of their field.
fn separated<'a>(data: &Data<'a>, lines: impl Iterator<Item = &'a str>, mark: u8) -> Vec<Row<'a>> {
    let mut reader = SeparatedRows::new(data.text, 0, mark);

    let row = |line: &'a str| {
        reader.restart(line);
        let mut row = Vec::new();
        for field in reader.next_as_written().ok().flatten().unwrap_or_default() {
            let written = &line[field.span];
            if field.quoting == FieldQuoting::Whole {
                let inside = data.field(&written[1..written.len() - 1]);
                row.push(Field { text: field.text.into(), ..inside });
            } else {
                let parts = written.split(|c| mark == b',' && c == WIDE_COMMA);
                row.extend(parts.map(|part| data.field(without_text_guard(part.trim()))));
            }
        }
        row
    };
    lines.map(row).collect()
}

/// What is inside the `="…"` with which a spreadsheet keeps text as it is.
fn without_text_guard(part: &str) -> &str {
    part.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"')).unwrap_or(part)
}

/// Splits at spaces. Among symbols, a sign with space on both sides joins its neighbours: `Z - A`.
pub fn words<'a>(data: &Data<'a>, line: &'a str, symbolic: bool) -> Row<'a> {
    let is_sign = |c: char| "+-−–*·×/".contains(c);
    // Thin spaces mark thousands, and the tall brackets are those of a pretty-printed matrix.
    let is_gap = |c: char| {
        (c.is_whitespace() && !matches!(c, '\u{2009}' | '\u{202f}')) || ('⎡'..='⎦').contains(&c)
    };

    let mut row: Row = Vec::new();
    let mut follows_sign = false;
    for word in line.split(is_gap).filter(|word| !word.is_empty()) {
        let joins = symbolic && (follows_sign || word.chars().all(is_sign));
        follows_sign = word.ends_with(is_sign);

        if joins && let Some(last) = row.last_mut() {
            let both = last.span.start..data.span_of(word).end;
            *last = data.field(data.text_at(&both));
        } else {
            row.push(data.field(word.trim_matches('"')));
        }
    }
    row
}
