//! Holds rows to one length, and guesses what went wrong with a row that has another.

use super::data::{Data, side_too_long};
use super::field::{Field, Row, row_span, usual_width};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text;
use crate::maths::grid::{Grid, MAX_SIDE};

/// Every way to join a row's fields is tried, so a longer row gets no guess.
const LONGEST_MENDED_ROW: usize = 16;

/// The rows as a grid, or an error at the first that is not as long as most.
pub fn of<'a>(rows: Vec<Row<'a>>, data: &Data) -> Outcome<Grid<Field<'a>>> {
    let width = usual_width(&rows).filter(|&width| width > 0).ok_or_else(|| data.nothing())?;
    let height = rows.len();

    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
        let cells = text::count(row.len(), "cell");
        let message = format!("row {number} has {cells}, where {width} are expected");
        let error = Diagnostic::error(message).at(row_span(row));
        let Some(mended) = rejoined(row, width, height) else { return Err(error) };
        let help = format!("a number may have been split in two; did you mean `{mended}`?");
        return Err(error.help(help));
    }
    if width.max(height) > MAX_SIDE {
        return Err(side_too_long(row_span(&rows[0])));
    }

    Ok(Grid::new(height, width, rows.into_iter().flatten().collect()))
}

/// A row with too many numbers, joined up so that each fits a magic square of this size, and
/// their sum is as near as can be to that of its rows.
fn rejoined(row: &[Field], width: usize, height: usize) -> Option<String> {
    if row.len() > LONGEST_MENDED_ROW {
        return None;
    }
    let surplus = row.len().checked_sub(width)?;
    let largest = (width * height) as u64;
    let magic_sum = width as u64 * (largest + 1) / 2;

    let miss = |line: &str| {
        let entry = |word: &str| word.parse::<u64>().ok().filter(|&n| n <= largest);
        let sum: u64 = line.split(' ').map(entry).sum::<Option<u64>>()?;
        Some(sum.abs_diff(magic_sum))
    };
    let ways = (0..1u32 << (row.len() - 1)).filter(|gaps| gaps.count_ones() as usize == surplus);
    let lines = ways.map(|gaps| joined(row, gaps));
    let (_, best) = lines.filter_map(|line| Some((miss(&line)?, line))).min()?;
    Some(best)
}

/// A row as one line, with no space after field k if bit k of `closed_gaps` is set.
fn joined(row: &[Field], closed_gaps: u32) -> String {
    let mut line = String::new();
    for (k, field) in row.iter().enumerate() {
        line.push_str(&field.text);
        if closed_gaps >> k & 1 == 0 {
            line.push(' ');
        }
    }
    line.trim_end().into()
}
