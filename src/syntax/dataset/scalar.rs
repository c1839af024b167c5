//! What one field of a text table means.

use super::datum::Datum;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::syntax::pasted::{self, Decimal, EntryNotation};
use rustc_hash::{FxHashMap, FxHashSet};

/// The value of a trimmed field.
pub fn read(text: &str, notation: EntryNotation) -> Outcome<Datum> {
    if text.is_empty() {
        return Ok(Datum::Blank);
    }
    if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
        return Ok(Datum::Truth(text.eq_ignore_ascii_case("true")));
    }
    // This is how a spreadsheet is told to keep text as it is.
    if let Some(kept) = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')) {
        return Ok(Datum::Text(kept.into()));
    }

    let typed = pasted::with_typed_signs(text);
    if typed.split('/').any(has_leading_zero) {
        return Ok(Datum::Text(text.into()));
    }

    let decimal = match notation.decimal {
        Some(decimal) => decimal,
        None => Decimal::evident_in(&typed, notation.commas_may_be_decimal).map_err(|error| {
            error.help("name the decimal mark: add `decimal=\"point\"` or `decimal=\"comma\"`")
        })?,
    };

    match pasted::number(&typed, EntryNotation { decimal: Some(decimal), ..notation })? {
        Some(_) if typed.contains("E+") && pasted::is_rounded(&typed) => Err(rounded(text)),
        Some(number) => Ok(Datum::Number(number)),
        None => Ok(Datum::Text(text.into())),
    }
}

/// Refuses a spreadsheet's `###` in a column of numbers. In any other it is text.
#[derive(Default)]
pub struct OverflowWatch {
    numeric_columns: FxHashSet<usize>,
    overflows: FxHashMap<usize, Span>,
}

impl OverflowWatch {
    /// Takes note of one more cell.
    pub fn see(&mut self, column: usize, datum: &Datum, span: &Span) -> Outcome<()> {
        match datum {
            Datum::Number(_) => drop(self.numeric_columns.insert(column)),
            Datum::Text(text) if pasted::is_overflow(text) => {
                self.overflows.entry(column).or_insert(span.clone());
            }
            _ => return Ok(()),
        }

        match self.overflows.get(&column).filter(|_| self.numeric_columns.contains(&column)) {
            Some(place) => Err(pasted::overflow().at(place.clone())),
            None => Ok(()),
        }
    }
}

/// `007` is a code, and would lose its zeros as a number.
fn has_leading_zero(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['-', '+', ' ']);
    matches!(unsigned.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Spreadsheets save a long number as they show it. Other programs write a small `e`.
fn rounded(text: &str) -> Diagnostic {
    let message = format!("`{text}` has been rounded for display, and its last digits are lost");
    Diagnostic::error(message).help("write the number in full, or with a small `e` if it is exact")
}
