//! The exact number that a sheet means by one of its floating-point numbers.

use super::cell::{SheetCell, SheetValue};
use crate::maths::number::Number;

/// A sheet shows 15 digits, so a number may be out by this share of itself.
const PRECISION: f64 = 1e-14;
/// Some fraction is near any number. One counts only if it is this much nearer than luck would be.
const LUCK: f64 = 1e-5;

impl SheetCell {
    /// Its number as the sheet shows it: a fraction, or a decimal of at most 15 digits.
    pub fn numeral(&self) -> Option<String> {
        match self.value {
            SheetValue::Fraction(number) => {
                Some(fraction(number).unwrap_or_else(|| decimal(number)))
            }
            SheetValue::Decimal(number) => Some(decimal(number)),
            _ => None,
        }
    }

    /// The value of that numeral.
    pub fn number(&self) -> Option<Number> {
        let numeral = self.numeral()?;
        let (top, bottom) = numeral.split_once('/').unwrap_or((&numeral, "1"));
        Number::parse(top).ok()??.divide(&Number::parse(bottom).ok()??).ok()
    }

    /// The fraction that it was before it was rounded, if it is not formatted as one.
    pub(super) fn lost_fraction(&self) -> Option<String> {
        let SheetValue::Decimal(number) = self.value else { return None };
        rounded_from(number)
    }

    /// Whether it is formatted as a fraction, but its digits are too few to show which.
    pub(super) fn is_unclear_fraction(&self) -> bool {
        let SheetValue::Fraction(number) = self.value else { return false };
        fraction(number).is_none() && decimal(number).contains('.')
    }

    /// Whether it is too long for a sheet, and is not a round number such as 6.022 × 10²³.
    pub fn has_lost_digits(&self) -> bool {
        matches!(self.value, SheetValue::Decimal(n) | SheetValue::Fraction(n)
            if n.abs() >= 1e15 && !format!("{n:.14e}").contains("000e"))
    }
}

/// The simple fraction that a long decimal comes from, if there is one.
pub fn rounded_from(number: f64) -> Option<String> {
    let fraction = fraction(number)?;
    let digits = decimal(number).trim_start_matches(['-', '0', '.']).len();
    (digits > 12).then_some(fraction)
}

fn decimal(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

/// The simplest fraction that agrees with a number to the digits that are kept, unless that is a
/// whole number. It is a convergent of the number's continued fraction.
fn fraction(number: f64) -> Option<String> {
    let size = number.abs();
    let tolerance = size * PRECISION;
    let (mut earlier, mut latest) = ((1.0, 0.0), (size.floor(), 1.0));
    let mut rest = size.fract();

    while (latest.0 / latest.1 - size).abs() > tolerance {
        let term = rest.recip().floor();
        rest = rest.recip().fract();
        (earlier, latest) = (latest, (term * latest.0 + earlier.0, term * latest.1 + earlier.1));

        if !latest.1.is_finite() || latest.1 * latest.1 * tolerance > LUCK {
            return None;
        }
    }

    let sign = if number < 0.0 { "-" } else { "" };
    (latest.1 > 1.0).then(|| format!("{sign}{}/{}", latest.0, latest.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::random::Random;

    fn cell(value: SheetValue) -> SheetCell {
        SheetCell { row: 0, column: 0, value }
    }

    #[test]
    fn any_fraction_that_a_sheet_can_show_comes_back_however_it_was_saved() {
        let mut random = Random::new(20);
        for _ in 0..20_000 {
            let (top, bottom) =
                (random.below(20_000) as i64 - 10_000, 1 + random.below(999) as i64);
            let exact = Number::Small(top).divide(&Number::Small(bottom)).unwrap();

            let held = top as f64 / bottom as f64;
            for saved in [held, format!("{held:.14e}").parse().unwrap()] {
                assert_eq!(cell(SheetValue::Fraction(saved)).number(), Some(exact.clone()));
            }
        }
    }

    #[test]
    fn a_short_decimal_is_itself_and_no_rounded_fraction() {
        let mut random = Random::new(20);
        for _ in 0..20_000 {
            let typed = format!("{}.{}1", random.below(100_000), random.below(10_000));
            let own = cell(SheetValue::Decimal(typed.parse().unwrap()));
            assert_eq!((own.numeral(), own.lost_fraction()), (Some(typed), None));
        }
        assert_eq!(cell(SheetValue::Decimal(2.0 / 3.0)).lost_fraction().unwrap(), "2/3");
        assert_eq!(cell(SheetValue::Decimal(std::f64::consts::PI)).lost_fraction(), None);
    }
}
