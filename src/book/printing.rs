//! How `<<value>>` writes a value, in text and in TeX.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{self, Labels};
use crate::base::text;
use crate::directive::argument::Givens;
use crate::directive::call::Call;
use crate::eval::{Value, sequence};
use crate::maths::budget::Budget;
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;
use crate::maths::puzzle::digits;
use crate::maths::real::Real;
use crate::maths::scalar::{Scalar, Script};
use crate::maths::symbolic::Quotient;
use std::sync::Arc;

const MAX_WEIGHT: usize = 200_000;
const MAX_CELLS: usize = 400;

/// A value as a reader sees it.
#[derive(Clone)]
pub struct Printed {
    pub value: Value,
    pub text: String,
    pub tex: String,
    /// Symbols and grids are set as mathematics, even in prose.
    pub is_maths: bool,
}

/// Writes a value as its directive asks.
pub fn print(value: &Value, call: &Call, labels: &Labels) -> Outcome<Printed> {
    let in_text = ValuePrinter::of(call, labels)?;
    let in_tex = ValuePrinter { is_tex: true, ..in_text };

    if value.has_symbols() {
        call.forbid(&["digits", "base", "places"], "to an expression in symbols")?;
    }
    if in_text.format == Some(ValueFormat::Factored) && !value.has_symbols() {
        return Err(Diagnostic::error("`format=factored` is for expressions in symbols")
            .help("`factors(n)` gives the primes of a number"));
    }
    if value.weight() > MAX_WEIGHT || value.matrix().is_ok_and(|matrix| matrix.area() > MAX_CELLS) {
        return Err(Diagnostic::error("this value is too large to print in a line of text")
            .help("draw a grid with `<<grid value=…>>`"));
    }

    Ok(Printed {
        value: value.clone(),
        text: in_text.write(value, true)?,
        tex: in_tex.write(value, true)?,
        is_maths: is_maths(value, call.has("places")),
    })
}

/// The base that `base=` or `digits=` asks for.
pub fn base_of(arguments: &Givens) -> Outcome<usize> {
    const BASES: [(&str, i64); 3] = [("decimal", 10), ("dozenal", 12), ("hex", 16)];

    let named_base = arguments.choice("digits", &BASES)?;
    Ok(arguments.integer("base", 2..=36)?.or(named_base).unwrap_or(10) as usize)
}

/// A square root is set as mathematics, unless it is rounded.
fn is_maths(value: &Value, is_rounded: bool) -> bool {
    match value {
        Value::Symbolic(_) | Value::Grid(_) => true,
        Value::Real(real) => real.is_exact() && !is_rounded,
        other => other.parts().any(|part| is_maths(part, is_rounded)),
    }
}

/// The choices of `format=`.
#[derive(Clone, Copy, PartialEq)]
enum ValueFormat {
    Words,
    Grouped,
    Sum,
    Factored,
}

#[derive(Clone, Copy)]
struct ValuePrinter<'a> {
    base: usize,
    places: Option<usize>,
    format: Option<ValueFormat>,
    labels: &'a Labels,
    is_tex: bool,
}

impl<'a> ValuePrinter<'a> {
    fn of(call: &Call, labels: &'a Labels) -> Outcome<Self> {
        const FORMATS: [(&str, ValueFormat); 4] = [
            ("words", ValueFormat::Words),
            ("grouped", ValueFormat::Grouped),
            ("sum", ValueFormat::Sum),
            ("factored", ValueFormat::Factored),
        ];

        let base = base_of(&call.arguments)?;
        let places = call.integer("places", 0..=100)?.map(|places| places as usize);
        let format = call.choice("format", &FORMATS)?;

        if base != 10 {
            call.forbid(&["places"], "outside base 10")?;
        }
        Ok(Self { base, places, format, labels, is_tex: false })
    }

    fn write(&self, value: &Value, is_outermost: bool) -> Outcome<String> {
        Ok(match value {
            Value::Integer(_) | Value::Big(_) => self.number(&value.number()?),
            Value::Symbolic(quotient) => self.symbolic(quotient)?,
            Value::Real(real) => self.real(real)?,
            Value::Blank => self.words(self.labels.get("none")),
            Value::Record(fields) => {
                let named =
                    |(name, field): &(Arc<str>, Value)| self.entry(&Value::from(&**name), field);
                self.braced(fields.entries.iter().map(named))?
            }
            Value::Dictionary(dictionary) => self
                .braced(dictionary.in_order().into_iter().map(|(key, own)| self.entry(key, own)))?,
            Value::Set(_) => {
                let members = sequence::items(value, &Budget::default())?;
                self.braced(members.items.iter().map(|member| self.write(member, false)))?
            }
            Value::List(list) => self.list(&list.items, is_outermost)?,
            Value::Grid(matrix) if self.is_tex => self.matrix(matrix)?,
            Value::Grid(_) | Value::Text(_) => self.words(&value.to_string()),
            Value::True => self.words(self.labels.get("true")),
            Value::False(_) => self.words(self.labels.get("false")),
            Value::Object(_) if value.is_function() => {
                bail!("a function cannot be printed in text; call it, or show it with `<<source>>`")
            }
            Value::Object(_) => {
                bail!("{} cannot be printed in text; print one of its properties", value.noun())
            }
        })
    }

    fn entry(&self, key: &Value, value: &Value) -> Outcome<String> {
        let colon = if self.is_tex { "\\colon " } else { ": " };
        Ok(format!("{}{colon}{}", self.write(key, false)?, self.write(value, false)?))
    }

    fn braced(&self, parts: impl Iterator<Item = Outcome<String>>) -> Outcome<String> {
        let inside = parts.collect::<Outcome<Vec<_>>>()?.join(", ");
        Ok(if self.is_tex { format!("\\{{{inside}\\}}") } else { format!("{{{inside}}}") })
    }

    /// Only digits that are certain are ever printed.
    fn real(&self, real: &Real) -> Outcome<String> {
        if self.base != 10 {
            bail!("only whole numbers and fractions can be printed in another base");
        }

        let mut written = match self.places {
            Some(places) => real.decimal(places)?,
            None if self.is_tex => return Ok(real.tex()),
            None => real.to_string(),
        };
        if self.format == Some(ValueFormat::Grouped) && self.places.is_some() {
            written = grouped(&written, if self.is_tex { "{,}" } else { "," });
        }
        Ok(if self.is_tex { written } else { written.replace('-', "−") })
    }

    /// Text that stays text inside a formula.
    fn words(&self, words: &str) -> String {
        const SPECIAL: [char; 10] = ['\\', '{', '}', '$', '%', '&', '#', '_', '^', '~'];
        if self.is_tex {
            format!("\\text{{{}}}", words.replace(SPECIAL, " "))
        } else {
            words.into()
        }
    }

    fn symbolic(&self, quotient: &Quotient) -> Outcome<String> {
        let script = if self.is_tex { Script::Tex } else { Script::Plain };
        if self.format == Some(ValueFormat::Factored) {
            return Ok(quotient.factored(script, &Budget::default())?);
        }
        Ok(quotient.written(script))
    }

    fn number(&self, number: &Number) -> String {
        if self.format == Some(ValueFormat::Words)
            && let Some(name) = number_name(number, self.labels)
        {
            return self.words(&name);
        }

        let mut written = match self.places {
            Some(places) => number.decimal(places),
            None => number.in_base(&digits(self.base)),
        };
        if self.format == Some(ValueFormat::Grouped) {
            written = grouped(&written, if self.is_tex { "{,}" } else { "," });
        }

        if !self.is_tex {
            written.replace('-', "−")
        } else if self.base != 10 {
            format!("\\mathrm{{{written}}}")
        } else if written.contains('/') {
            Scalar::from(number.clone()).tex()
        } else {
            written
        }
    }

    fn list(&self, values: &[Value], is_outermost: bool) -> Outcome<String> {
        let items = values.iter().map(|item| self.write(item, false));
        let items = items.collect::<Outcome<Vec<_>>>()?;
        let is_flat = !values.iter().any(|item| matches!(item, Value::List(_)));

        Ok(if self.format == Some(ValueFormat::Sum) && is_flat {
            items.join(" + ").replace("+ -", "- ").replace("+ −", "− ")
        } else if !is_outermost {
            format!("({})", items.join(", "))
        } else if self.is_tex {
            items.join(", ")
        } else if items.is_empty() {
            self.labels.get("none").into()
        } else {
            text::list(&items, self.labels.get("and"))
        })
    }

    fn matrix(&self, matrix: &Matrix) -> Outcome<String> {
        let (height, width) = matrix.size();
        let entry = |cell| match matrix.get(cell) {
            Some(entry) => self.write(&entry.into(), false),
            None => Ok("\\cdot".into()),
        };
        let row = |r| (0..width).map(|c| entry((r, c))).collect::<Outcome<Vec<_>>>();

        let rows = (0..height).map(|r| Ok(row(r)?.join(" & "))).collect::<Outcome<Vec<_>>>()?;
        Ok(format!("\\begin{{pmatrix}}{}\\end{{pmatrix}}", rows.join(" \\\\ ")))
    }
}

/// The name of a whole number below 100. A language whose names are irregular lists them all.
fn number_name(number: &Number, labels: &Labels) -> Option<String> {
    let n = usize::try_from(number.small()?).ok().filter(|&n| n < 100)?;
    let listed = |key, place| labels.get(key).split(',').map(str::trim).nth(place);

    if let Some(name) = listed("numbers", n) {
        return Some(name.into());
    }
    let tens = listed("tens", (n / 10).checked_sub(2)?)?;
    if n % 10 == 0 {
        return Some(tens.into());
    }
    let units = listed("numbers", n % 10)?;
    Some(labels.fill(labels::TENS_AND_UNITS, &[("tens", tens), ("units", units)]))
}

/// Puts a mark between the thousands of a number, or of both parts of a fraction.
fn grouped(written: &str, mark: &str) -> String {
    if let Some((top, bottom)) = written.split_once('/') {
        return format!("{}/{}", grouped(top, mark), grouped(bottom, mark));
    }

    let first_digit = usize::from(written.starts_with('-'));
    let point = written.find('.').unwrap_or(written.len());

    let mut grouped = String::new();
    for (at, c) in written.char_indices() {
        if first_digit < at && at < point && (point - at).is_multiple_of(3) {
            grouped.push_str(mark);
        }
        grouped.push(c);
    }
    grouped
}
