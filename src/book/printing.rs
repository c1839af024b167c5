//! How `<<value>>` writes a value, in text and in TeX.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::Labels;
use crate::base::text;
use crate::directive::call::Call;
use crate::eval::Value;
use crate::maths::number::Number;
use crate::maths::puzzle::digits;
use crate::maths::scalar::Scalar;

const MAX_WEIGHT: usize = 200_000;

pub struct Printed {
    pub value: Value,
    pub text: String,
    pub tex: String,
    /// Symbols and grids are set as mathematics, even in prose.
    pub is_maths: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Words,
    Grouped,
    Sum,
}

struct Style<'a> {
    base: usize,
    places: Option<usize>,
    format: Option<Format>,
    and: &'a str,
}

pub fn print(value: &Value, call: &Call, labels: &Labels) -> Outcome<Printed> {
    let named = call.choice("digits", &[("decimal", 10), ("dozenal", 12), ("hex", 16)])?;
    let style = Style {
        base: call.integer("base", 2..=36)?.or(named).unwrap_or(10) as usize,
        places: call.integer("places", 0..=100)?.map(|places| places as usize),
        format: call.choice(
            "format",
            &[("words", Format::Words), ("grouped", Format::Grouped), ("sum", Format::Sum)],
        )?,
        and: labels.get("and"),
    };
    if style.base != 10 {
        call.forbid(&["places"], "outside base 10")?;
    }
    if has_symbols(value) {
        call.forbid(&["digits", "base", "places"], "to an expression in symbols")?;
    }
    if value.weight() > MAX_WEIGHT || value.matrix().is_ok_and(|matrix| matrix.area() > 400) {
        return Err(Diagnostic::error("this value is too large to print in a line of text")
            .help("draw a grid with `<<grid value=…>>`"));
    }
    Ok(Printed {
        value: value.clone(),
        text: style.write(value, false, true)?,
        tex: style.write(value, true, true)?,
        is_maths: is_maths(value),
    })
}

fn has_symbols(value: &Value) -> bool {
    match value {
        Value::List(list) => list.items.iter().any(has_symbols),
        Value::Grid(matrix) => matrix.is_symbolic(),
        other => is_maths(other),
    }
}

fn is_maths(value: &Value) -> bool {
    match value {
        Value::Scalar(scalar) => scalar.number().is_none(),
        Value::List(list) => list.items.iter().any(is_maths),
        other => matches!(other, Value::Grid(_)),
    }
}

/// Whether a value would change its meaning in a formula: −3 before `^2`, A + B after a factor, ½ after a 2.
pub fn needs_brackets(before: &str, value: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim_start());
    let multiplies = |command: &str| ["cdot", "times", "div", "bmod"].contains(&command);
    let last_command = before.rsplit_once('\\').map(|(_, rest)| rest);
    let stands_apart = before.is_empty()
        || before.ends_with(['=', '<', '>', '(', '[', '{', ',', '&', ':', ';', '^', '_', '\\'])
        || last_command.is_some_and(|rest| {
            let is_whole = rest.chars().all(char::is_alphabetic)
                && ["le", "ge", "ne", "equiv", "approx", "quad", "qquad", "in", "to"]
                    .iter()
                    .any(|name| rest.starts_with(name));
            is_whole
                || ((rest.starts_with("begin{") || rest.starts_with("text{"))
                    && rest.find('}') == Some(rest.len() - 1))
        });
    let next_command = after
        .strip_prefix('\\')
        .map(|rest| rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or(""));
    let is_raised = after.starts_with(['^', '!']);
    let is_multiplied = after.starts_with(|c: char| c.is_alphanumeric() || "(/*".contains(c))
        || after.starts_with("<<")
        || next_command.is_some_and(multiplies);
    let is_sum = !value.starts_with("\\begin") && (value.contains(" + ") || value.contains(" - "));
    let is_number = value.starts_with(|c: char| c.is_ascii_digit()) || value.starts_with("\\frac");
    (is_raised
        && (is_sum
            || value.starts_with('-')
            || value.contains("\\frac")
            || (is_number && value.contains(|c: char| c.is_alphabetic()))))
        || (is_sum && (is_multiplied || !(stands_apart || before.ends_with('+'))))
        || (value.starts_with('-') && !stands_apart)
        || (is_number && before.trim_end_matches('}').ends_with(|c: char| c.is_ascii_digit()))
}

/// Roughly what a formula says, for titles and search.
pub fn plain_tex(tex: &str) -> String {
    let signs = [
        ("\\times", "×"),
        ("\\cdot", "·"),
        ("\\ge", "≥"),
        ("\\le ", "≤ "),
        ("\\,", " "),
        ("^2", "²"),
        ("\\bmod", "mod"),
    ];
    signs
        .iter()
        .fold(tex.to_string(), |text, (command, sign)| text.replace(command, sign))
        .replace(['{', '}', '\\'], "")
}

fn words(number: &Number) -> Option<String> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let n = usize::try_from(number.small()?).ok()?;
    let small = |n: usize| SMALL.split(' ').nth(n);
    let tens = || TENS.split(' ').nth(n / 10 - 2);
    Some(match n {
        0..20 => small(n)?.into(),
        _ if n % 10 == 0 => tens()?.into(),
        _ => format!("{}-{}", tens()?, small(n % 10)?),
    })
}

fn grouped(written: &str, mark: &str) -> String {
    if let Some((top, bottom)) = written.split_once('/') {
        return format!("{}/{}", grouped(top, mark), grouped(bottom, mark));
    }
    let end = written.find('.').unwrap_or(written.len());
    let piece = |(at, c): (usize, char)| {
        let starts_group =
            at < end && at > 0 && (end - at).is_multiple_of(3) && !written[..at].ends_with('-');
        format!("{}{c}", if starts_group { mark } else { "" })
    };
    written.char_indices().map(piece).collect()
}

impl Style<'_> {
    fn scalar(&self, scalar: &Scalar, tex: bool) -> String {
        let Some(number) = scalar.number() else {
            return if tex { scalar.tex() } else { scalar.to_string().replace('-', "−") };
        };
        let written = self
            .places
            .map_or_else(|| number.in_base(&digits(self.base)), |places| number.decimal(places));
        let written = if self.format == Some(Format::Grouped) {
            grouped(&written, if tex { "{,}" } else { "," })
        } else {
            written
        };
        match words(number).filter(|_| self.format == Some(Format::Words)) {
            Some(words) if tex => format!("\\text{{{words}}}"),
            Some(words) => words,
            None if !tex => written.replace('-', "−"),
            None if self.base != 10 => format!("\\mathrm{{{written}}}"),
            None if written.contains('/') => scalar.tex(),
            None => written,
        }
    }

    fn write(&self, value: &Value, tex: bool, outermost: bool) -> Outcome<String> {
        Ok(match value {
            Value::Scalar(scalar) => self.scalar(scalar, tex),
            Value::List(list) => {
                let items = list
                    .items
                    .iter()
                    .map(|item| self.write(item, tex, false))
                    .collect::<Outcome<Vec<_>>>()?;
                let is_flat = !list.items.iter().any(|item| matches!(item, Value::List(_)));
                match (outermost, tex) {
                    _ if self.format == Some(Format::Sum) && is_flat => {
                        items.join(" + ").replace("+ -", "- ").replace("+ −", "− ")
                    }
                    (true, false) if items.is_empty() => "none".into(),
                    (true, false) => text::list(&items, self.and),
                    (true, true) => items.join(", "),
                    (false, _) => format!("({})", items.join(", ")),
                }
            }
            Value::Grid(matrix) if tex => {
                let entry = |cell| {
                    matrix.get(cell).map_or("\\cdot".into(), |entry| self.scalar(&entry, true))
                };
                let row =
                    |r| (0..matrix.size().1).map(|c| entry((r, c))).collect::<Vec<_>>().join(" & ");
                format!(
                    "\\begin{{pmatrix}}{}\\end{{pmatrix}}",
                    (0..matrix.size().0).map(row).collect::<Vec<_>>().join(" \\\\ ")
                )
            }
            Value::Solid(_) | Value::Puzzle(_) => {
                bail!("{} cannot be printed in text; print one of its properties", value.kind())
            }
            _ if tex => format!(
                "\\text{{{}}}",
                value.to_string().replace(['\\', '{', '}', '$', '%', '&', '#', '_', '^', '~'], " ")
            ),
            _ => value.to_string(),
        })
    }
}
