//! Conditions and ranges as a reader is shown them.

use crate::base::text::split_while;
use crate::maths::scalar::{subscript, superscript};
use crate::syntax::tex::meaning::Letter;

const SIGNS: [(&str, &str); 8] = [
    ("==", "="),
    ("!=", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
    ("-", "−"),
    (" * ", "·"),
    ("*", "·"),
    ("..", "…"),
];

/// Some of the language, with the signs and letters of the formula: `phi_1^2 != 3` is φ₁² ≠ 3.
pub fn as_printed(code: &str, letters: &[Letter]) -> String {
    let code = SIGNS.iter().fold(code.to_string(), |text, (typed, own)| text.replace(typed, own));

    let has_tower = code
        .split('^')
        .skip(1)
        .zip(code.split('^').skip(2))
        .any(|(between, _)| between.chars().all(char::is_alphanumeric));

    let mut printed = String::new();
    let mut rest = code.as_str();
    while let Some(first) = rest.chars().next() {
        let (name, after_name) = split_while(rest, |c| c.is_alphabetic());
        let (digits, after_digits) = split_while(&rest[first.len_utf8()..], |c| c.is_ascii_digit());

        if !name.is_empty() {
            let letter = letters.iter().find(|own| own.spellings.iter().any(|own| own == name));
            let (index, after) = split_while(after_name, |c| c.is_ascii_digit() || c == '_');
            let is_letter = letter.is_some() || name.chars().count() == 1;

            if is_letter && !after.starts_with(char::is_alphabetic) {
                printed += letter.map_or(name, Letter::name);
                printed += &subscript(&index.trim_matches('_').replace('_', ","));
                rest = after;
            } else {
                let (whole, after) = split_while(rest, |c| c.is_alphanumeric() || c == '_');
                printed += whole;
                rest = after;
            }
        } else if first == '^' && !digits.is_empty() && !has_tower {
            printed += &superscript(digits);
            rest = after_digits;
        } else {
            printed.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    printed
}

/// Takes a bound such as "n ≥ 0" out of some conditions, to stand in the place of its letter.
pub fn with_bound(letter: String, conditions: &mut Vec<String>) -> String {
    let is_bound = |condition: &String| {
        let number = condition.strip_prefix(&letter).and_then(|rest| rest.strip_prefix(" ≥ "));
        number.is_some_and(|number| number.chars().all(|c| c.is_ascii_digit() || c == '−'))
    };
    conditions.iter().position(is_bound).map_or(letter.clone(), |at| conditions.remove(at))
}
