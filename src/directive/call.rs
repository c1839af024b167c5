//! A directive whose kind is known and whose arguments are read.

use super::argument::{Given, Givens};
use super::insertions::{READ_EARLY, ValueInsertion};
use super::kind::{DataWanted, DirectiveKind};
use super::parameter::Reading;
use super::prose::Prose;
use super::registry::Registry;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::eval::Evaluator;
use crate::syntax::directive::{self, Directive, is_name_char};
use crate::syntax::expression::{self, Expr, Form, Lambda, Lead};
use crate::syntax::markdown::blocks::Pasted;
use std::borrow::Cow;
use std::sync::Arc;

const LONGEST_ID: usize = 100;

/// One directive. It derefs to its arguments, so `call.flag("closed")` reads one.
#[derive(Clone)]
pub struct Call {
    pub kind: Arc<DirectiveKind>,
    pub span: Span,
    pub arguments: Givens,
    /// The parsed values of the parameters that take expressions, by their keys.
    pub expressions: Vec<(&'static str, Expr)>,
    /// The values in its other arguments, in order.
    pub insertions: Vec<ValueInsertion>,
    /// The expression that a `let`, `value`, `check` or `equation` starts with.
    pub lead: Option<Expr>,
    /// The name that it defines, and where.
    pub name: Option<(String, Span)>,
    /// The block after it, if that is its data.
    pub data: Option<Pasted>,
}

impl std::ops::Deref for Call {
    type Target = Givens;

    fn deref(&self) -> &Givens {
        &self.arguments
    }
}

impl Call {
    /// Reads a directive of `text`.
    pub fn parse(directive: &Directive, text: &str, registry: &Registry) -> Outcome<Self> {
        let Some(kind) = registry.get(&directive.kind) else {
            let written = &text[directive.kind_span.clone()];
            return Err(Diagnostic::unknown("directive", written, registry.names())
                .at(directive.kind_span.clone())
                .note("to show `<<` as text, write `\\<<`"));
        };

        let mut body = directive.body.clone();
        let mut name = None;
        let is_equation = kind.figure().is_some_and(|figure| figure.has_lead);
        let mut opening = if is_equation { Lead::Equation } else { Lead::Expression };

        if kind.prose() == Some(Prose::Let) {
            let rest = text[body.clone()].trim_start();
            let start = body.end - rest.len();
            let (length, after) =
                match (directive::key_at(rest), text::split_while(rest, is_name_char)) {
                    (Some(key), _) => key,
                    (None, (word, after))
                        if word.starts_with(char::is_alphabetic) && after.starts_with('(') =>
                    {
                        opening = Lead::Function;
                        (word.len(), word.len())
                    }
                    _ => bail!(directive.span => "a `let` is written `<<let name = expression>>`"),
                };
            name = Some((rest[..length].to_string(), start..start + length));
            body.start = start + after;
        }

        let mut lead = None;
        if is_equation || kind.prose().is_some_and(Prose::has_lead) {
            let (expr, rest) = expression::parse_leading(&text[body.clone()], body.start, opening)?;
            lead = Some(expr);
            body.start = rest;
        }

        let mut arguments =
            Givens(directive::arguments(text, body)?.into_iter().map(Given::from).collect());
        arguments.0.shrink_to_fit();
        let kind = registry.namesake_for(kind, &arguments);
        let call = Self::new(kind, arguments, directive.span.clone())?;
        if let (Some(extra), Some(_)) = (call.positional().next(), &lead) {
            bail!(extra.span => "expected `key=value` here");
        }
        let insertions = call.find_insertions()?;
        Ok(Self { lead, insertions, name: name.or(call.name), ..call })
    }

    fn find_insertions(&self) -> Outcome<Vec<ValueInsertion>> {
        let mut insertions = Vec::new();
        for (place, given) in self.all().enumerate().filter(|_| self.kind.is_figure()) {
            let reading = self.kind.parameter(&given.key).map(|parameter| parameter.reading);
            if matches!(reading, Some(Reading::Plain)) && !READ_EARLY.contains(&&*given.key) {
                insertions.extend(ValueInsertion::all_in(given, place)?);
            }
        }
        Ok(insertions)
    }

    /// The same directive, with the values in its arguments written out.
    pub fn with_values(&self, evaluator: &Evaluator) -> Outcome<Cow<'_, Self>> {
        let mut call = Cow::Borrowed(self);
        for insertion in self.insertions.iter().rev() {
            let given = &mut call.to_mut().arguments.0[insertion.argument];
            given.raw.replace_range(insertion.place.clone(), &insertion.words(evaluator)?);
        }
        Ok(call)
    }

    /// Checks arguments against the parameters of a kind, and parses those that are expressions.
    pub fn new(kind: &Arc<DirectiveKind>, arguments: Givens, span: Span) -> Outcome<Self> {
        refuse_unquoted_wording(&arguments.0)?;

        let mut expressions = Vec::new();
        let mut name = None;
        for argument in arguments.all().filter(|argument| !argument.key.is_empty()) {
            let Some(parameter) = kind.parameter(&argument.key) else {
                let what = format!("`{}` parameter", kind.name);
                let known = kind.accepted().map(|parameter| parameter.name);
                let error = Diagnostic::unknown(&what, &argument.key, known);
                return Err(error.at(argument.key_span.clone()));
            };

            for expr in parse_expressions(argument, parameter.reading)? {
                expressions.push((parameter.name, expr));
            }
            if argument.key == "id" {
                name = Some(id(argument)?);
            }
        }

        let kind = kind.clone();
        Ok(Self {
            kind,
            span,
            arguments,
            expressions,
            insertions: Vec::new(),
            lead: None,
            name,
            data: None,
        })
    }

    /// What it makes of a fenced block or a table that follows it.
    pub fn wants_data(&self) -> DataWanted {
        match self.kind.figure() {
            Some(figure) if !self.has_any(&["file", "value"]) => (figure.wants_data)(self),
            _ => DataWanted::Never,
        }
    }

    /// The function that it defines, if it is a `let` that is written as one.
    pub fn function(&self) -> Option<&Lambda> {
        match (&self.lead.as_ref()?.form, self.kind.prose()) {
            (Form::Lambda(lambda), Some(Prose::Let)) => Some(lambda),
            _ => None,
        }
    }

    /// The expression of a parameter.
    pub fn expression(&self, key: &str) -> Option<&Expr> {
        self.expressions.iter().find(|(name, _)| *name == key).map(|(_, expr)| expr)
    }

    /// Each expression of a parameter, with the way in which that is read.
    pub fn readings(&self) -> impl Iterator<Item = (Reading, &Expr)> {
        let expressions = self.expressions.iter();
        expressions.filter_map(|(key, expr)| Some((self.kind.parameter(key)?.reading, expr)))
    }

    /// The claims of `expect=`, or of an erratum's `claim=`.
    pub fn claims(&self) -> impl Iterator<Item = &Expr> {
        let claims = self.readings().filter(|(reading, _)| matches!(reading, Reading::Claims));
        claims.map(|(_, claim)| claim)
    }
}

/// `caption=Two words` would lose its second word.
fn refuse_unquoted_wording(arguments: &[Given]) -> Outcome<()> {
    for (wording, next) in arguments.iter().zip(arguments.iter().skip(1)) {
        let is_wording =
            matches!(&*wording.key, "caption" | "alt" | "note" | "title" | "xlabel" | "ylabel");
        let is_unquoted = wording.span.start == wording.key_span.end + 1;
        if is_wording && is_unquoted && next.key.is_empty() {
            return Err(Diagnostic::error(format!("`{}=` ends at the first space", wording.key))
                .at(wording.span.start..next.span.end)
                .help("put a value that holds spaces in quotes"));
        }
    }
    Ok(())
}

fn parse_expressions(argument: &Given, reading: Reading) -> Outcome<Vec<Expr>> {
    if argument.is_computed {
        return Ok(Vec::new());
    }

    let (raw, offset) = (&argument.raw, argument.span.start);
    match reading {
        Reading::Plain | Reading::Word(_) | Reading::WordOrValue(_) | Reading::Markdown => {
            Ok(Vec::new())
        }
        Reading::Claims => expression::parse_list(raw, offset),
        Reading::Input | Reading::Formula | Reading::Graphed | Reading::Late => {
            match expression::parse(raw, offset) {
                Ok(expr) if matches!(reading, Reading::Graphed) => Ok(vec![expr.in_terms_of_x()]),
                Ok(expr) => Ok(vec![expr]),
                Err(error) if expression::parse_list(raw, 0).is_ok_and(|items| items.len() > 1) => {
                    Err(error.help("a list stands in brackets: `[1, 2, 3]`"))
                }
                Err(error) => Err(error),
            }
        }
    }
}

fn id(argument: &Given) -> Outcome<(String, Span)> {
    let id = &argument.raw;
    if id.is_empty() || id.len() > LONGEST_ID || !id.chars().all(is_name_char) {
        bail!(argument.span => "an id is up to {LONGEST_ID} letters, digits, `_` and `-`");
    }
    Ok((id.clone(), argument.span.clone()))
}
