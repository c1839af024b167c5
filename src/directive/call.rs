//! A directive whose kind is known and whose arguments are read.

use super::prose::Prose;
use super::{Kind, Reading, Registry, Role};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::maths::budget::Budget;
use crate::syntax::directive::{self, Argument, Directive, is_name_char};
use crate::syntax::expression::{self, Expr};
use crate::syntax::markdown::blocks::Pasted;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub struct Call {
    pub kind: Arc<Kind>,
    pub span: Span,
    pub arguments: Vec<Argument>,
    /// The parsed values of the parameters that take expressions.
    pub expressions: Vec<(&'static str, Reading, Expr)>,
    /// The expression that a `let`, `value`, `check` or `equation` starts with.
    pub lead: Option<Expr>,
    /// The name that it defines, and where.
    pub name: Option<(String, Span)>,
    pub data: Option<Pasted>,
}

impl Call {
    pub fn parse(directive: &Directive, text: &str, registry: &Registry) -> Outcome<Self> {
        let Some(kind) = registry.get(&directive.kind) else {
            let error = Diagnostic::unknown(
                "directive",
                &text[directive.kind_span.clone()],
                registry.names(),
            );
            return Err(error
                .at(directive.kind_span.clone())
                .note("to show `<<` as text, write `\\<<`"));
        };
        let (mut body, mut name, mut lead) = (directive.body.clone(), None, None);
        if kind.prose() == Some(Prose::Let) {
            let start = body.end - text[body.clone()].trim_start().len();
            let Some((length, after)) = directive::key_at(&text[start..body.end]) else {
                bail!(directive.span => "a `let` is written `<<let name = expression>>`");
            };
            (name, body.start) = (
                Some((text[start..start + length].to_string(), start..start + length)),
                start + after,
            );
        }
        if matches!(kind.prose(), Some(Prose::Let | Prose::Value | Prose::Check))
            || kind.name == "equation"
        {
            let (expression, rest) =
                expression::parse_leading(&text[body.clone()], body.start, kind.is_figure())?;
            (lead, body.start) = (Some(expression), rest);
        }
        let call = Self::new(kind, directive::arguments(text, body)?, directive.span.clone())?;
        if let (Some(extra), Some(_)) = (call.positional().next(), &lead) {
            bail!(extra.span => "expected `key=value` here");
        }
        Ok(Self { lead, name: name.or(call.name), ..call })
    }

    pub fn new(kind: &Arc<Kind>, arguments: Vec<Argument>, span: Span) -> Outcome<Self> {
        let is_cut_short = |pair: &&[Argument]| {
            matches!(&*pair[0].key, "caption" | "alt" | "note" | "title")
                && pair[0].span.start == pair[0].key_span.end + 1
                && pair[1].key.is_empty()
        };
        if let Some([wording, rest]) = arguments.windows(2).find(is_cut_short) {
            return Err(Diagnostic::error(format!("`{}=` ends at the first space", wording.key))
                .at(wording.span.start..rest.span.end)
                .help("put a value that holds spaces in quotes"));
        }
        let (mut expressions, mut name) = (Vec::new(), None);
        for argument in arguments.iter().filter(|argument| !argument.key.is_empty()) {
            let Some(parameter) = kind.accepted().find(|parameter| parameter.name == argument.key)
            else {
                let what = format!("`{}` parameter", kind.name);
                return Err(Diagnostic::unknown(
                    &what,
                    &argument.key,
                    kind.accepted().map(|p| p.name),
                )
                .at(argument.key_span.clone()));
            };
            let parsed = match parameter.reading {
                Reading::Claims => expression::parse_list(&argument.raw, argument.span.start)?,
                Reading::Input | Reading::Late => {
                    let explain = |error: Diagnostic| match expression::parse_list(&argument.raw, 0)
                    {
                        Ok(items) if items.len() > 1 => {
                            error.help("a list stands in brackets: `[1, 2, 3]`")
                        }
                        _ => error,
                    };
                    vec![expression::parse(&argument.raw, argument.span.start).map_err(explain)?]
                }
                Reading::Plain | Reading::Markdown => Vec::new(),
            };
            expressions.extend(
                parsed
                    .into_iter()
                    .map(|expression| (parameter.name, parameter.reading, expression)),
            );
            if argument.key == "id" {
                if argument.raw.is_empty()
                    || argument.raw.len() > 100
                    || !argument.raw.chars().all(is_name_char)
                {
                    bail!(argument.span => "an id is up to 100 letters, digits, `_` and `-`");
                }
                name = Some((argument.raw.clone(), argument.span.clone()));
            }
        }
        Ok(Self { kind: kind.clone(), span, arguments, expressions, lead: None, name, data: None })
    }

    pub fn needs_data(&self) -> bool {
        matches!(self.kind.role, Role::Figure { needs_data, .. } if !self.has("file") && !self.has("value") && needs_data(self))
    }

    /// Whether it has a shape and nothing that steers a construction, as in `<<tour 8>>`, so that data could follow.
    pub fn could_take_data(&self) -> bool {
        let steering = [
            "file",
            "value",
            "formula",
            "method",
            "seed",
            "givens",
            "conditions",
            "start",
            "labels",
        ];
        let has_shape = match self.kind.name {
            "tour" | "sudoku" | "kakuro" => matches!(self.size_and_name(), Ok((Some(_), None))),
            name => name == "solid" && !self.has("solution"),
        };
        has_shape && !steering.iter().any(|key| self.has(key))
    }

    /// Whether it has neither a size nor a name.
    pub fn is_bare(&self) -> bool {
        self.positional().next().is_none()
    }

    pub fn positional(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| argument.key.is_empty())
    }

    pub fn get(&self, key: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.key == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn id(&self) -> Option<&str> {
        self.get("id").map(|id| id.raw.as_str())
    }

    pub fn expression(&self, key: &str) -> Option<&Expr> {
        self.expressions.iter().find(|(name, ..)| *name == key).map(|(.., expression)| expression)
    }

    pub fn claims(&self) -> impl Iterator<Item = &Expr> {
        self.expressions
            .iter()
            .filter(|(_, reading, _)| *reading == Reading::Claims)
            .map(|(.., claim)| claim)
    }

    /// Refuses parameters that would have no effect.
    pub fn forbid(&self, keys: &[&str], reason: &str) -> Outcome<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(argument) => {
                bail!(argument.key_span => "`{}=` does not apply {reason}", argument.key)
            }
            None => Ok(()),
        }
    }

    pub fn integer(&self, key: &str, range: RangeInclusive<i64>) -> Outcome<Option<i64>> {
        let read = |argument: &Argument| match argument
            .raw
            .trim()
            .replace('−', "-")
            .replace('_', "")
            .parse()
        {
            Ok(number) if range.contains(&number) => Ok(number),
            _ if *range.end() == i64::MAX => {
                bail!(argument.span => "`{key}` must be a whole number from {}", range.start())
            }
            _ => {
                bail!(argument.span => "`{key}` must be a whole number from {} to {}", range.start(), range.end())
            }
        };
        self.get(key).map(read).transpose()
    }

    pub fn count(&self, key: &str, least: usize) -> Outcome<Option<usize>> {
        Ok(self.integer(key, least as i64..=i64::MAX)?.map(|count| count as usize))
    }

    pub fn seed(&self) -> Outcome<u64> {
        Ok(self.count("seed", 0)?.unwrap_or(0) as u64)
    }

    pub fn budget(&self, usual: u64) -> Outcome<Budget> {
        Ok(Budget::new(self.count("budget", 1)?.map_or(usual, |steps| steps as u64)))
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Outcome<Option<T>> {
        self.get(key).map(|argument| choose(argument, &argument.word(), key, choices)).transpose()
    }

    /// Several choices, separated by commas.
    pub fn choices<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Outcome<Option<Vec<T>>> {
        let read = |argument: &Argument| {
            let words = argument.word();
            let words = words
                .split(|c: char| c.is_whitespace() || ",+[]()".contains(c))
                .filter(|word| !word.is_empty());
            words.map(|word| choose(argument, word, &format!("`{key}` option"), choices)).collect()
        };
        self.get(key).map(read).transpose()
    }

    pub fn flag(&self, key: &str) -> Outcome<Option<bool>> {
        self.choice(key, &[("true", true), ("false", false), ("yes", true), ("no", false)])
    }

    /// Two whole numbers, as `1,3` or `(1, 3)`.
    pub fn pair(&self, key: &str) -> Outcome<Option<(i64, i64)>> {
        let read = |argument: &Argument| {
            let text = argument.raw.replace(['−', '–'], "-");
            let numbers = text
                .trim_matches(['(', ')', '[', ']', ' '])
                .split(',')
                .map(|n| n.trim().parse::<i32>().ok());
            match numbers.collect::<Option<Vec<_>>>().as_deref() {
                Some(&[row, column]) => Ok((row.into(), column.into())),
                _ => bail!(argument.span => "`{key}` is a row and a column, as in `{key}=1,2`"),
            }
        };
        self.get(key).map(read).transpose()
    }

    /// The positional arguments: a size, such as `8` or `6x9`, and a name, in either order.
    pub fn size_and_name(&self) -> Outcome<(Option<Size>, Option<&Argument>)> {
        let (mut sides, mut name): (Vec<(usize, Span)>, _) = (Vec::new(), None);
        for argument in self.positional() {
            if let Some(found) = read_sides(&argument.raw) {
                sides.extend(found.into_iter().map(|side| (side, argument.span.clone())));
            } else if matches!(argument.raw.as_str(), "x" | "×" | "by") && sides.len() == 1 {
                continue;
            } else if argument.raw.starts_with(|c: char| c.is_ascii_digit() || "-−.".contains(c))
            {
                bail!(argument.span => "a size is a positive whole number, or rows and columns as in `6x9`");
            } else if name.replace(argument).is_some() {
                let error = Diagnostic::error(format!(
                    "unexpected argument `{}`",
                    text::shorten(&argument.raw, 40)
                ));
                return Err(error
                    .at(argument.span.clone())
                    .help("put a value that holds spaces in quotes"));
            }
        }
        let size = match &sides[..] {
            [] => None,
            [(rows, first)] | [(rows, first), _] => {
                let (columns, last) = &sides[sides.len() - 1];
                Some(Size { rows: *rows, columns: *columns, span: first.start..last.end })
            }
            [.., (_, extra)] => bail!(extra => "a size has at most two numbers"),
        };
        Ok((size, name))
    }
}

#[derive(Debug, Clone)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
    pub span: Span,
}

impl Size {
    pub fn pair(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn order(&self) -> Outcome<usize> {
        if self.rows != self.columns {
            bail!(self.span => "this figure is square, so its size is one number");
        }
        Ok(self.rows)
    }
}

/// Sides too large to multiply are cut down; they are still far past every limit.
pub fn read_sides(text: &str) -> Option<Vec<usize>> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX).min(1 << 15))
    };
    text.split(['x', 'X', '×']).map(|digits| side(digits.trim())).collect()
}

pub fn choose<T: Copy>(
    argument: &Argument,
    word: &str,
    what: &str,
    choices: &[(&str, T)],
) -> Outcome<T> {
    let found = choices
        .iter()
        .find(|(name, _)| name.replace('-', "") == word.replace(['-', ' '], ""))
        .map(|(_, value)| *value);
    found.ok_or_else(|| {
        Diagnostic::unknown(what, word, choices.iter().map(|(name, _)| *name))
            .at(argument.span.clone())
    })
}
