//! Warnings of data that is read in a way that its author may not have meant.

use super::data::{Data, trimmed};
use super::entry::mixed_fraction;
use super::field::has_word;
use super::numeral::could_be_thousands;
use super::workbook::rounded_from;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Warns of the first comment that looks like one of the rows, which have `width` cells.
pub fn warn_of_commented_row<'a>(
    data: &Data,
    mut comments: impl Iterator<Item = &'a str>,
    width: usize,
) {
    let is_like_row = |line: &&str| {
        let words = line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
        let numbers = words.filter(|word| word.contains(char::is_numeric)).count();
        // The mark may stand in place of the first cell.
        numbers > 0 && !has_word(line) && (numbers == width || numbers + 1 == width)
    };

    if let Some(line) = comments.find(is_like_row) {
        data.warn(commented_row(data.span_of(line.trim())));
    }
}

/// The warning for a line that was skipped.
pub fn commented_row(line: Span) -> Diagnostic {
    Diagnostic::warning("this line looks like a row, but is skipped as a comment")
        .at(line)
        .help("if it is a row, change its first sign; if not, remove it or reword it")
}

/// The places among some rows of those that come after an empty one.
pub fn rows_after_gaps(data: &Data, rows: &[Span]) -> Vec<usize> {
    let is_empty = |line: &str| trimmed(&line.replace([',', ';', '"'], "")).is_empty();
    let follows_gap = |&place: &usize| {
        let between = rows[place - 1].end..rows[place].start.max(rows[place - 1].end);
        let lines: Vec<&str> = data.text_at(&between).split('\n').collect();
        matches!(&lines[..], [_, whole @ .., _] if whole.iter().any(|line| is_empty(line)))
    };
    (1..rows.len()).filter(follows_gap).collect()
}

/// Warns if empty rows cut an oblong into several grids. Rows that are all spaced apart are one
/// grid, and so is a square with gaps between its boxes.
pub fn warn_of_second_grid(data: &Data, rows: &[Span], width: usize) {
    let starts = rows_after_gaps(data, rows);
    let bounds = [&[0], &starts[..], &[rows.len()]].concat();

    if let Some(&second) = starts.first()
        && rows.len() != width
        && bounds.windows(2).all(|part| part[1] - part[0] > 1)
    {
        let message = "a second grid seems to start here, but both are read as one";
        let help = "give each grid a file of its own, or remove the empty row";
        data.warn(Diagnostic::warning(message).at(rows[second].clone()).help(help));
    }
}

/// The warning for the first decimal that some program has rounded from a simple fraction. Averages
/// often look like that, so it never stops a build. A sheet has its own warning.
pub fn rounded_fraction(data: &Data) -> Option<Diagnostic> {
    const FEWEST_DIGITS: usize = 13;
    if data.is_sheet {
        return None;
    }

    // Where commas part the cells, none is a decimal mark.
    let commas_are_marks = data.text.contains([';', '\t']);
    let is_in_number = |c: char| c.is_ascii_digit() || c == '.' || (c == ',' && commas_are_marks);

    let numerals = data.text.split(|c| !is_in_number(c));
    numerals.filter(|own| own.len() > FEWEST_DIGITS).find_map(|numeral| {
        let fraction = rounded_from(numeral.replace(',', ".").parse().ok()?)?;
        let warning = Diagnostic::warning(format!("this is read as it stands, not as {fraction}"))
            .at(data.span_of(numeral))
            .help("if the fraction is meant, write it, or read the workbook that has it");
        Some(warning.advisory())
    })
}

/// Warns if some lines that were split at every space could as well be split another way.
pub fn warn_of_other_cells<'a>(data: &Data, lines: impl Iterator<Item = &'a str>) {
    let lines: Vec<&str> = lines.map(str::trim).filter(|line| !has_word(line)).collect();
    let is_grouped = |part: &str| data.decimal.is_none() && could_be_thousands(part, ' ');
    let is_mixed = |part: &str| mixed_fraction(part).is_some();

    if let Some(part) = spaced_number(&lines, ",", is_grouped) {
        let message = "commas are read as decimal marks here, but this could be one number";
        let help = "say `decimal=comma`, or take the spaces out of the numbers";
        data.warn(Diagnostic::warning(message).at(data.span_of(part)).help(help));
    }
    if let Some(part) = spaced_number(&lines, "  ", is_mixed) {
        let message = "this is read as two cells, but could be one mixed fraction";
        let help = "part the cells with commas or tabs";
        data.warn(Diagnostic::warning(message).at(data.span_of(part)).help(help));
    }
}

/// The first cell with a space in it, if a separator makes an oblong and all such are numbers.
fn spaced_number<'a>(
    lines: &[&'a str],
    separator: &'a str,
    is_number: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let cells = |line: &&'a str| line.split(separator).map(str::trim).filter(|own| !own.is_empty());
    let width = cells(lines.first()?).count();

    let spaced = || lines.iter().flat_map(cells).filter(|cell| cell.contains(' '));
    let is_oblong = width > 1 && lines.iter().all(|line| cells(line).count() == width);
    if is_oblong && spaced().all(is_number) { spaced().next() } else { None }
}
