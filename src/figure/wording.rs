//! Values as the text and the coordinates of a figure.

use super::table::TableCell;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::Value;
use crate::maths::number::Number;
use crate::maths::scalar::Script;
use crate::scene::Lettering;

/// Numbers are drawn up to this size, and down to its reciprocal.
const LARGEST: f64 = 1e150;

/// How a value reads in a label or a cell. `places` rounds its numbers.
pub fn lettering(value: &Value, places: Option<usize>) -> Outcome<Lettering> {
    match value {
        Value::List(list) => Lettering::parse(&listed(&list.items, places)?),
        other => Lettering::parse(&written(other, places)?),
    }
}

/// The steps that it takes to word or place the numbers in a value, beyond those of small ones.
pub fn steps(value: &Value) -> usize {
    match value {
        Value::Big(big) => ((big.numer().bits() + big.denom().bits()) as usize / 64).pow(2),
        Value::Real(real) => real.writing_cost(),
        Value::Symbolic(_) => 40 * value.cost(),
        Value::Text(text) => text.len(),
        other => other.parts().map(steps).sum(),
    }
}

fn listed<'v>(
    items: impl IntoIterator<Item = &'v Value>,
    places: Option<usize>,
) -> Outcome<String> {
    let items = items.into_iter().map(|item| written(item, places));
    Ok(items.collect::<Outcome<Vec<_>>>()?.join(", "))
}

fn written(value: &Value, places: Option<usize>) -> Outcome<String> {
    Ok(match (value, places) {
        (Value::Blank, _) => String::new(),
        (Value::Text(_) | Value::True | Value::False(_), _) => value.to_string(),
        (Value::Integer(_) | Value::Big(_), Some(places)) => {
            true_minus(&value.number()?.decimal(places))
        }
        (Value::Integer(_) | Value::Big(_), None) => true_minus(&value.to_string()),
        (Value::Real(real), Some(places)) => true_minus(&real.decimal(places)?),
        (Value::Real(real), None) => format!("\\({}\\)", real.tex()),
        (Value::Symbolic(quotient), _) => format!("\\({}\\)", quotient.written(Script::Tex)),
        (Value::List(list), _) => format!("({})", listed(&list.items, places)?),
        (Value::Set(set), _) => {
            format!("{{{}}}", listed(set.in_order().into_iter().map(|own| own.0), places)?)
        }
        (Value::Grid(_) | Value::Record(_) | Value::Dictionary(_) | Value::Object(_), _) => {
            return Err(value.mismatch("a number, text or a list of them"));
        }
    })
}

fn approximate(value: &Value) -> Outcome<f64> {
    match value {
        Value::Integer(integer) => Ok(*integer as f64),
        Value::Big(_) => Ok(value.number()?.approximate()),
        Value::Real(real) => Ok(real.approximate()),
        other => Err(other.mismatch("a number")),
    }
}

/// A number as a place in a picture. It is for drawing, and never for a verdict.
pub fn coordinate(value: &Value) -> Outcome<f64> {
    let number = approximate(value)?;
    if number.abs() > LARGEST {
        let message = format!("{} is too large to draw", value.brief());
        return Err(Diagnostic::error(message).help("the limit is 10^150; draw its `ln` instead"));
    }
    Ok(if number.abs() < LARGEST.recip() { 0.0 } else { number })
}

/// A pair of numbers that can be drawn.
pub fn place(pair: &Value) -> Outcome<[Value; 2]> {
    let Ok([x, y]) = pair.items() else {
        bail!("a place is two numbers, as in `[3, 4]`, and this is {}", pair.brief())
    };
    coordinate(x).and(coordinate(y))?;
    Ok([x.clone(), y.clone()])
}

/// A number or an expression with each hyphen set as a minus sign.
pub fn true_minus(written: &str) -> String {
    written.replace('-', "−")
}

/// A number to twelve significant digits, with no exponent.
pub fn decimal(number: f64) -> String {
    let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}

/// A coordinate as a spreadsheet would read it.
pub fn decimal_cell(value: &Value) -> TableCell {
    match value {
        Value::Blank => TableCell::Gap,
        Value::Integer(integer) => TableCell::Integer(*integer),
        Value::Big(big) if big.is_integer() => TableCell::Text(big.to_string()),
        other => TableCell::Text(approximate(other).map_or_else(|_| other.to_string(), decimal)),
    }
}

/// A number or text as it is exported.
pub fn exact_cell(value: &Value) -> TableCell {
    match value {
        Value::Blank => TableCell::Blank,
        Value::Integer(integer) => TableCell::Integer(*integer),
        other => TableCell::Text(other.to_string()),
    }
}

/// A number or text as alt text has it: exactly if that is short, and else rounded.
pub fn spoken(value: &Value) -> String {
    if let Value::Text(text) = value {
        return Lettering::parse(text).map_or_else(|_| text.to_string(), |own| own.words());
    }

    let exact = value.to_string();
    let is_short = exact.chars().count() <= if value.whole().is_ok() { 30 } else { 12 };
    let (false, Ok(number)) = (is_short, approximate(value)) else { return exact };

    let digits = decimal(number);
    let is_exact =
        Number::parse(&digits).is_ok_and(|own| own.is_some() && own == value.number().ok());
    let rounded = format!("{number:.3e}");
    match rounded.parse().map(decimal) {
        _ if is_exact && digits.len() <= 30 => digits,
        Ok(short) if short.len() <= 12 => format!("≈{short}"),
        _ => format!("≈{rounded}"),
    }
}

/// Some items joined, with `…` for those that alt text has no room for.
pub fn abridged(items: impl Iterator<Item = String>, most: usize, between: &str) -> String {
    let mut items: Vec<String> = items.take(most + 1).collect();
    if items.len() > most {
        items[most] = "…".into();
    }
    items.join(between)
}

/// The names of some records' fields as headings, and their values as rows.
pub fn columns_of_records(items: &[Value]) -> Outcome<(Vec<Lettering>, Vec<Vec<Value>>)> {
    let Some(Value::Record(first)) = items.first() else { bail!("this is no list of records") };
    let headings = first.entries.iter().map(|(name, _)| Lettering::parse(name));

    let mut rows = Vec::new();
    for (item, number) in items.iter().zip(1..) {
        let Value::Record(fields) = item else {
            bail!("row {number} is no record, as the first is")
        };
        let row = first.entries.iter().map(|(name, _)| fields.get(name).cloned());
        match row.collect::<Option<Vec<_>>>() {
            Some(row) if row.len() == fields.entries.len() => rows.push(row),
            _ => bail!("row {number} does not have the same fields as the first"),
        }
    }
    Ok((headings.collect::<Outcome<_>>()?, rows))
}
