//! A sheet as lines of text, for the readers of pasted data.

use super::cell::{SheetCell, SheetValue};
use super::survey::too_many_cells;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::syntax::pasted::data::MAX_FIELDS;
use crate::syntax::pasted::numeral::Decimal;

/// Tabs part the cells, and line numbers are the sheet's row numbers. `decimal` is the mark that
/// the author says its text has, and its numbers are written with the same.
pub fn tab_separated(cells: Vec<SheetCell>, decimal: Option<Decimal>) -> Outcome<String> {
    let width = cells.iter().map(|cell| cell.column as usize + 1).max().unwrap_or(0);
    let height = cells.last().map_or(0, |cell| cell.row as usize + 1);
    if width.saturating_mul(height) > MAX_FIELDS {
        return Err(too_many_cells());
    }

    let mut text = String::new();
    let mut cells = cells.into_iter().peekable();
    for row in 0..height as u32 {
        for column in 0..width as u32 {
            while let Some(cell) = cells.next_if(|own| (own.row, own.column) == (row, column)) {
                text += &written(&cell, decimal)?;
            }
            text.push(if column as usize + 1 < width { '\t' } else { '\n' });
        }
    }
    Ok(text)
}

fn written(cell: &SheetCell, decimal: Option<Decimal>) -> Outcome<String> {
    let in_cell = |error: Diagnostic| error.label(cell.fault("holds it as text").reason());

    Ok(match &cell.value {
        SheetValue::Decimal(_) | SheetValue::Fraction(_) if cell.has_lost_digits() => {
            return Err(cell.fault("has more digits than a spreadsheet keeps; format it as text"));
        }
        SheetValue::Decimal(_) | SheetValue::Fraction(_) => {
            let numeral = cell.numeral().unwrap_or_default();
            if decimal == Some(Decimal::Comma) { numeral.replace('.', ",") } else { numeral }
        }
        SheetValue::Truth(truth) => truth.to_string(),
        SheetValue::Text(text) => {
            // Once it is written out, nothing will tell the text `1.234` from the number.
            if decimal.is_none() && !text.contains(',') {
                Decimal::evident_in(text.trim(), true).map_err(in_cell)?;
            }
            text.replace(['\t', '\n', '\r'], " ")
        }
        SheetValue::Moment(text) | SheetValue::Error(text) => text.to_string(),
    })
}
