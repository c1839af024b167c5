//! Tells the titles above a grid, and the notes below it, from its rows.
//!
//! A row is prose only if it cannot be a mistyped row of numbers.

use super::field::{Field, Row, filled, has_word, usual_width};
use std::ops::Range;

/// The most rows of prose at either end.
const MOST_TITLES: usize = 50;

/// The rows between the titles and the notes. `width` is the most numbers in any row.
pub fn body(rows: &[Row], width: usize, symbolic: bool) -> Range<usize> {
    let usual = usual_width(rows);
    let is_prose = |row: &&Row| {
        if symbolic {
            is_prose_among_symbols(row, usual)
        } else {
            is_prose_among_numbers(row, width)
        }
    };

    let titles = rows.iter().take(MOST_TITLES).take_while(is_prose).count();
    let notes = rows[titles..].iter().rev().take(MOST_TITLES).take_while(is_prose).count();
    titles..rows.len() - notes
}

/// Symbols may be words too, so prose is mostly words and also has a length of its own.
fn is_prose_among_symbols(row: &[Field], usual_width: Option<usize>) -> bool {
    let all = filled(row).count();
    let words = row.iter().filter(|field| has_word(&field.text) || field.text == "=").count();
    2 * words > all && Some(all) != usual_width
}

fn is_prose_among_numbers(row: &[Field], width: usize) -> bool {
    let has_name = row.iter().any(|field| has_word(&field.text) || field.text.ends_with('='));
    // `#N/A` and `=A1+1` are a spreadsheet's cells.
    let has_cell =
        row.iter().any(|field| field.text.len() > 1 && field.text.starts_with(['#', '=']));
    if !has_name || has_cell {
        return false;
    }

    let all = filled(row).count();
    let numbers = filled(row).filter(|field| field.is_numeric()).count();
    let is_mostly_words = 2 * numbers < all;

    if all == width {
        let is_all_labels = filled(row).all(|field| field.is_label() || field.text == "=");
        let starts_with_label = filled(row).next().is_some_and(Field::is_label);
        return (is_all_labels && width > 1)
            || (is_mostly_words && numbers > 0 && starts_with_label);
    }

    let has_too_few_numbers = numbers + 1 < width;
    let is_sentence = all > 2 * width && row[0].is_label();
    numbers <= 1 || (is_mostly_words && (has_too_few_numbers || is_sentence))
}
