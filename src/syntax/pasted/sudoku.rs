//! The digits of a Sudoku, as it is typed or saved by a spreadsheet.

use super::data::Data;
use super::field::Field;
use super::{entry, sudoku_layout};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::maths::grid::Grid;
use crate::maths::puzzle::digits;
use crate::maths::puzzle::sudoku::Sudoku;

/// A Sudoku but for its boxes, which data does not show.
pub struct Unboxed {
    digits: Vec<char>,
    givens: Grid<Option<u8>>,
}

impl Unboxed {
    /// The number of rows, and of digits.
    pub fn order(&self) -> usize {
        self.givens.rows()
    }

    /// The puzzle, with boxes of so many rows and columns.
    pub fn in_boxes(self, boxes: (usize, usize)) -> Sudoku {
        Sudoku { boxes, digits: self.digits, givens: self.givens }
    }
}

/// 1 to 9 and then letters, but dozenal for order 12.
pub fn usual_digits(order: usize) -> Vec<char> {
    if order == 12 { digits(12) } else { digits_from_one(order) }
}

fn digits_from_one(order: usize) -> Vec<char> {
    digits(order + 1)[1..].to_vec()
}

/// Reads a Sudoku. Without the author's `own` digits, the data shows whether they start from 0 or
/// from 1.
pub fn read(data: &Data, own: Option<&[char]>) -> Outcome<Unboxed> {
    let fields = sudoku_layout::fields(data, own.unwrap_or_default())?;
    let order = fields.rows();

    let has_two_figures =
        |field: &Field| field.text.len() == 2 && decimal(&field.text, order).is_some();
    let in_decimal = order > 9 && fields.cells().iter().any(has_two_figures);
    let digits = match own {
        Some(own) => own.to_vec(),
        None => evident_digits(&fields, in_decimal),
    };

    let givens = fields.try_map(|field| {
        // A spreadsheet may save 7 as 7.0.
        let whole = field.text.strip_suffix(".0").filter(|whole| !whole.is_empty());
        let text = whole.unwrap_or(&field.text);

        let number = if in_decimal { decimal(text, order) } else { None };
        match number.or_else(|| place_among(&digits, text)) {
            Some(digit) => Ok(Some(digit)),
            None if is_blank(text) || matches!(text, "0" | "０") => Ok(None),
            None => Err(not_a_digit(text, &digits).at(field.span.clone())),
        }
    })?;
    Ok(Unboxed { digits, givens })
}

/// The digits that a puzzle's cells show it to have.
fn evident_digits(fields: &Grid<Field>, in_decimal: bool) -> Vec<char> {
    let has = |test: fn(&str) -> bool| fields.cells().iter().any(|field| test(&field.text));
    let has_zero = has(|text| text == "0");
    let has_first_letters = has(|text| matches!(text, "A" | "B" | "C"));

    match fields.rows() {
        12 if in_decimal || (has_first_letters && !has_zero) => digits_from_one(12),
        // With another mark for a blank, 0 is a digit.
        16 if !in_decimal && has_zero && has(is_blank) => digits(16),
        order => usual_digits(order),
    }
}

fn is_blank(text: &str) -> bool {
    matches!(text, "" | "." | "_" | "…" | "·" | "-" | "*" | "?" | "None" | "．" | "・")
}

/// The place, from 0, of one of `1 2 … 16`, which have two figures from ten.
fn decimal(text: &str, order: usize) -> Option<u8> {
    let number: u8 = text.parse().ok()?;
    (1..=order).contains(&usize::from(number)).then(|| number - 1)
}

/// The place, from 0, of one character among the digits, whatever its case or width.
fn place_among(digits: &[char], text: &str) -> Option<u8> {
    let typed: char = text.parse().ok()?;
    let spellings = [typed, entry::narrow(typed), typed.to_uppercase().next()?];
    let place = spellings.iter().find_map(|c| digits.iter().position(|digit| digit == c))?;
    Some(place as u8)
}

fn not_a_digit(text: &str, digits: &[char]) -> Diagnostic {
    let digits = String::from_iter(digits);
    Diagnostic::error(format!("`{text}` is not a digit of this Sudoku"))
        .help(format!("its digits are {digits}; name others with `digits=`"))
}
