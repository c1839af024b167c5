//! What one cell means: a blank, an exact number, or a linear expression.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::{self, Expr, Form, Operator};
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// The usual form of a full-width character. Superscripts must not become plain digits, so nothing else changes.
pub fn narrow(c: char) -> char {
    if ('\u{ff01}'..='\u{ff5e}').contains(&c) { c.nfkc().next().unwrap_or(c) } else { c }
}

/// `a₁` is the symbol `a1`. After a digit, as in `101₂`, a subscript stays, to be refused.
fn with_plain_subscripts(text: &str) -> String {
    let mut in_name = false;
    let plain = |c: char| {
        let is_subscript = in_name && ('₀'..='₉').contains(&c);
        in_name = is_subscript || c.is_alphabetic();
        if is_subscript { c.nfkc().next().unwrap_or(c) } else { c }
    };
    text.chars().map(plain).collect()
}

pub fn read(
    text: &str,
    symbolic: bool,
    decimal: Option<Decimal>,
    commas_may_be_decimal: bool,
) -> Outcome<Option<Scalar>> {
    if let Ok(small) = text.parse::<i64>() {
        return Ok(Some(small.into()));
    }
    let bare = ["**", "__", "*", "`", "$", "'"].iter().fold(text, |text, mark| {
        text.strip_prefix(mark).and_then(|inner| inner.strip_suffix(mark)).unwrap_or(text)
    });
    let plain = |c: char| match c {
        '−' | '–' | '‐' | '‑' => '-',
        _ => narrow(c),
    };
    // A spreadsheet marks text with a leading apostrophe.
    let bare: String = bare.trim_start_matches('\'').trim().chars().map(plain).collect();
    let bare = if bare.contains(['¼', '½', '¾']) && bare.chars().count() == 1 {
        bare.nfkc().collect()
    } else {
        bare
    }
    .replace('⁄', "/");
    let bare = bare.strip_prefix("- ").map_or(bare.clone(), |size| format!("-{size}"));
    if matches!(bare.as_str(), "." | "·" | "_") {
        return Ok(None);
    }
    let is_rounded = bare.split_once(['e', 'E']).is_some_and(|(digits, power)| {
        power.parse::<usize>().is_ok_and(|power| {
            (if power >= 11 { 3 } else { 7 }..=(power + 1).min(16)).contains(&digits.len())
        })
    });
    if is_rounded && !symbolic {
        return Err(Diagnostic::error(format!(
            "`{bare}` has been rounded for display, and its last digits are lost"
        ))
        .help("write the number in full; in a spreadsheet, format the cell as text"));
    }
    if let Some(number) = number(&bare, decimal, commas_may_be_decimal)?
        .filter(|_| !symbolic || !bare.contains(['e', 'E']))
    {
        return Ok(Some(number.into()));
    }
    if let Some((top, bottom)) = bare.split_once('/')
        && let (Some(top), Some(bottom)) =
            (Number::parse(top.trim())?, Number::parse(bottom.trim())?)
    {
        return Ok(Some(top.divide(&bottom)?.limited()?.into()));
    }
    if symbolic {
        return linear(&expression::parse(&with_plain_subscripts(&bare.replace("\\*", "*")), 0)?)
            .map(Some);
    }
    let error = Diagnostic::error(format!("`{}` is not a number", text::shorten(text, 40)));
    let mended = bare.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    Err(if mended.parse::<i64>().is_ok() {
        error.help(format!("a letter stands for a digit; did you mean `{mended}`?"))
    } else if is_missing_value(&bare) {
        error.help(
            "the program that saved this had no value here; give it one, or write `.` for a blank",
        )
    } else if bare.contains(char::is_alphabetic) {
        error.help("for a grid of symbols, use `<<form>>`")
    } else {
        error
    })
}

/// What programs and spreadsheets write where a number should be.
pub fn is_missing_value(text: &str) -> bool {
    text.starts_with('#')
        || text.starts_with("Err:")
        || ["nan", "na", "n/a", "null", "inf", "infinity", "none"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
}

/// A cell as Quadrille itself prints it.
pub fn printed(text: &str) -> Outcome<Option<Scalar>> {
    read(text, true, Some(Decimal::Point), false)
}

/// Whether digits are in threes, parted by a mark.
pub fn could_be_thousands(whole: &str, mark: char) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+']).split(mark);
    let is_digits = |group: &str| group.bytes().all(|b| b.is_ascii_digit());
    whole.contains(mark)
        && groups.next().is_some_and(|first| {
            (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0')
        })
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// A number with any marks for thousands and decimals.
fn number(
    text: &str,
    decimal: Option<Decimal>,
    commas_may_be_decimal: bool,
) -> Outcome<Option<Number>> {
    let once = |mark: char| text.matches(mark).count() == 1;
    let could_be_either = |mark: char| once(mark) && could_be_thousands(text, mark);
    let decimal = match decimal {
        Some(decimal) => decimal,
        None if could_be_either(',') || (could_be_either('.') && commas_may_be_decimal) => {
            return Err(Diagnostic::error(format!(
                "`{text}` could be a decimal, or a number over a thousand"
            ))
            .help("name the decimal mark with `decimal=point` or `decimal=comma`"));
        }
        None if (once(',') && text.rfind(',') > text.rfind('.'))
            || text.matches('.').count() > 1 =>
        {
            Decimal::Comma
        }
        None => Decimal::Point,
    };
    let (point, thousands) = if decimal == Decimal::Comma { (',', '.') } else { ('.', ',') };
    let (whole, fraction) =
        text.split_once(point).map_or((text, None), |(whole, fraction)| (whole, Some(fraction)));
    let mark = [thousands, '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', ' ']
        .into_iter()
        .find(|&mark| could_be_thousands(whole, mark));
    let whole = mark.map_or(whole.into(), |mark| whole.replace(mark, ""));
    if whole.contains('.') {
        return Ok(None);
    }
    Ok(Number::parse(&fraction.map_or(whole.clone(), |fraction| format!("{whole}.{fraction}")))?)
}

fn linear(expression: &Expr) -> Outcome<Scalar> {
    match &expression.form {
        Form::Number(number) => Ok(number.clone().into()),
        Form::Name(name) => Ok(Scalar::symbol(name)),
        Form::Negate(inner) => Ok(-&linear(inner)?),
        Form::Chain(_, rest) if rest.len() > 1000 => bail!("a cell may have at most 1000 terms"),
        Form::Chain(first, rest) => {
            rest.iter().try_fold(linear(first)?, |left, (operator, right)| {
                let right = linear(right)?;
                Ok(match operator {
                    Operator::Add => (&left + &right).limited()?,
                    Operator::Subtract => (&left - &right).limited()?,
                    Operator::Multiply => left.times(&right)?,
                    Operator::Divide => left.over(&right)?,
                    _ => bail!(
                        "`{}` cannot stand in a cell, which holds a linear expression",
                        operator.sign()
                    ),
                })
            })
        }
        _ => bail!("a cell holds a linear expression, such as `Z - A - 2B`"),
    }
}
