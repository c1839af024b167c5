//! What one cell means: a blank, an exact number, or a polynomial.

use super::field::is_missing_value;
use super::numeral::{self, Decimal};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text;
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::{self, Expr, Form, Operator};
use unicode_normalization::UnicodeNormalization;

const MAX_TERMS: usize = 1000;
/// The steps that multiplying out one cell may take.
const CELL_STEPS: u64 = 5_000_000;

/// How the cells of one grid are written.
#[derive(Clone, Copy)]
pub struct EntryNotation {
    /// Whether letters are symbols.
    pub symbolic: bool,
    /// The decimal mark, if the author says.
    pub decimal: Option<Decimal>,
    /// Whether the data may come from a country where `1.234` is over a thousand.
    pub commas_may_be_decimal: bool,
}

/// A cell as Quadrille itself prints it. `None` is a blank.
pub fn printed(text: &str) -> Outcome<Option<Scalar>> {
    let decimal = Some(Decimal::Point);
    read(text, EntryNotation { symbolic: true, decimal, commas_may_be_decimal: false })
}

/// A cell as an author has it. `None` is a blank.
pub fn read(text: &str, notation: EntryNotation) -> Outcome<Option<Scalar>> {
    if let Ok(small) = text.parse::<i64>() {
        return Ok(Some(small.into()));
    }

    let bare = undecorated(text);
    if matches!(bare.as_str(), "." | "·" | "_") {
        return Ok(None);
    }
    if bare.get(..10).is_some_and(text::is_date) {
        return Err(Diagnostic::error(format!("`{}` is a date", text::shorten(&bare, 40)))
            .help("in a spreadsheet, format the cell as a number or as text, and type it again"));
    }
    if is_overflow(&bare) {
        return Err(overflow());
    }
    if !notation.symbolic && is_rounded(&bare) {
        let message =
            format!("`{bare}` has been rounded for display, and its last digits are lost");
        return Err(Diagnostic::error(message)
            .help("write the number in full; in a spreadsheet, format the cell as text"));
    }

    if let Some(number) = number(&bare, notation)? {
        return Ok(Some(number.into()));
    }
    if !notation.symbolic {
        return Err(not_a_number(text, &bare));
    }

    let typed = with_plain_subscripts(&bare.replace("\\*", "*"));
    polynomial(&expression::parse(&typed, 0)?, &Budget::new(CELL_STEPS)).map(Some)
}

/// The usual form of a full-width character. Superscripts must not become plain digits, so nothing
/// else changes.
pub fn narrow(c: char) -> char {
    if ('\u{ff01}'..='\u{ff5e}').contains(&c) { compatible(c) } else { c }
}

/// The plain character that Unicode gives for a fancy one.
fn compatible(c: char) -> char {
    c.nfkc().next().unwrap_or(c)
}

/// A cell without emphasis, and with typed signs for typeset ones.
fn undecorated(mut text: &str) -> String {
    for mark in ["**", "__", "*", "`", "$", "'"] {
        text = text.strip_prefix(mark).and_then(|inner| inner.strip_suffix(mark)).unwrap_or(text);
    }
    // A spreadsheet marks text with a leading apostrophe.
    with_typed_signs(text.trim_start_matches('\'').trim())
}

/// Text with typed signs and digits for typeset ones.
pub fn with_typed_signs(text: &str) -> String {
    let typed = |c: char| match c {
        '−' | '–' | '‐' | '‑' => '-',
        '⁄' => '/',
        _ => narrow(c),
    };
    let bare: String = match text {
        "¼" | "½" | "¾" => text.nfkc().map(typed).collect(),
        _ => text.chars().map(typed).collect(),
    };

    match bare.strip_prefix("- ") {
        Some(size) => format!("-{size}"),
        None => bare,
    }
}

/// Whether a number is like `1.23457E+15`: too long to be typed so, and too short to be exact.
pub fn is_rounded(text: &str) -> bool {
    let Some((digits, power)) = text.split_once(['e', 'E']) else { return false };
    let Ok(power) = power.parse::<usize>() else { return false };

    let shortest = if power >= 11 { 3 } else { 7 };
    let longest = power.saturating_add(1).min(16);
    (shortest..=longest).contains(&digits.len())
}

/// Whether a cell is the `###` that a spreadsheet shows for a number that does not fit.
pub fn is_overflow(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b'#')
}

/// The error for such a cell.
pub fn overflow() -> Diagnostic {
    Diagnostic::error(
        "this is not a number, but what a spreadsheet shows for one that does not fit",
    )
    .help("widen its column, and copy it again")
}

/// A numeral or a fraction, or `None` if the text is neither.
pub fn number(text: &str, notation: EntryNotation) -> Outcome<Option<Number>> {
    let decimal = match notation.decimal {
        Some(decimal) => decimal,
        None => Decimal::evident_in(text, notation.commas_may_be_decimal)?,
    };

    // Among symbols, `2e+1` is a sum.
    let has_symbol = notation.symbolic && text.contains(['e', 'E']);
    if let Some(number) = numeral::read(text, decimal)?
        && !has_symbol
    {
        return Ok(Some(number));
    }

    if let Some(mixed) = mixed_fraction(text).filter(|_| !notation.symbolic) {
        return Ok(Some(mixed));
    }

    // Julia writes `1//2`.
    let parts = text.split_once("//").or(text.split_once('/'));
    let Some((top, bottom)) = parts else { return Ok(None) };
    match (Number::parse(top.trim())?, Number::parse(bottom.trim())?) {
        (Some(top), Some(bottom)) => Ok(Some(top.divide(&bottom)?.limited()?)),
        _ => Ok(None),
    }
}

/// A whole number and a proper fraction, as a spreadsheet shows them: `-1 1/3` is −4/3.
pub fn mixed_fraction(text: &str) -> Option<Number> {
    let size = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = size.split_once(' ')?;
    let (top, bottom) = fraction.trim_start().split_once('/')?;

    let part = |digits: &str| {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_plain).map(Number::Small)
    };
    let (whole, top, bottom) = (part(whole)?, part(top)?, part(bottom)?);
    let sum = &whole + &top.divide(&bottom).ok().filter(|_| top < bottom)?;
    Some(if size.len() < text.len() { -&sum } else { sum })
}

/// `bare` is `text` without its decoration.
fn not_a_number(text: &str, bare: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("`{}` is not a number", text::shorten(text, 40)));
    let mended = bare.replace(['O', 'o'], "0").replace(['l', 'I'], "1");

    if mended.parse::<i64>().is_ok() {
        error.help(format!("a letter stands for a digit; did you mean `{mended}`?"))
    } else if is_missing_value(bare) {
        error.help(
            "the program that saved this had no value here; give it one, or write `.` for a blank",
        )
    } else if let Some(share) = bare.strip_suffix('%') {
        error.help(format!("write `{}/100`", text::shorten(share.trim(), 40)))
    } else if bare.ends_with(['¼', '½', '¾', '⅓', '⅔']) {
        error.help("write a fraction such as `3/2`")
    } else if bare.contains(char::is_alphabetic) {
        error.help("for a grid of symbols, use `<<form>>`")
    } else {
        error
    }
}

/// `a₁` is the symbol `a1`. After a digit, as in `101₂`, a subscript stays, to be refused.
fn with_plain_subscripts(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut in_name = false;
    for c in text.chars() {
        let is_subscript = in_name && ('₀'..='₉').contains(&c);
        in_name = is_subscript || c.is_alphabetic();
        plain.push(if is_subscript { compatible(c) } else { c });
    }
    plain
}

/// The value of an expression in which every name is a symbol.
fn polynomial(expression: &Expr, budget: &Budget) -> Outcome<Scalar> {
    match &expression.form {
        Form::Number(number) => Ok(number.clone().into()),
        Form::Name(name) => Ok(Scalar::symbol(name)),
        Form::Negate(inner) => Ok(-&polynomial(inner, budget)?),
        Form::Chain(_, rest) if rest.len() > MAX_TERMS => {
            bail!("a cell may have at most {MAX_TERMS} terms")
        }
        Form::Chain(first, rest) => {
            let mut value = polynomial(first, budget)?;
            for (operator, operand) in rest {
                value = apply(&value, *operator, &polynomial(operand, budget)?, budget)?;
            }
            Ok(value)
        }
        _ => bail!("a cell holds a polynomial, such as `Z - A - 2B`"),
    }
}

fn apply(left: &Scalar, operator: Operator, right: &Scalar, budget: &Budget) -> Outcome<Scalar> {
    let result = match (operator, right.number()) {
        (Operator::Add, _) => (left + right).bounded(),
        (Operator::Subtract, _) => (left - right).bounded(),
        (Operator::Multiply, _) => left.times(right, budget),
        (Operator::Divide, Some(divisor)) => left.over(divisor),
        (Operator::Power, Some(&Number::Small(times @ 0..))) => left.power(times as u64, budget),
        _ => bail!("this `{}` cannot stand in a cell, which holds a polynomial", operator.sign()),
    };

    if budget.is_spent() {
        bail!("this cell is too large to multiply out");
    }
    Ok(result?)
}
