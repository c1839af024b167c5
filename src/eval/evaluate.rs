//! Walks an expression's tree.

use super::value::{Failure, Value};
use super::{arithmetic, compare, functions, grids, names, objects, properties};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::maths::algebra::System;
use crate::maths::budget::Budget;
use crate::maths::scalar::Scalar;
use crate::syntax::directive::Argument;
use crate::syntax::expression::{Expr, Form, Operator};
use std::cell::{Cell, RefCell};

/// The steps that one node of an expression takes.
const NODE_STEPS: usize = 25;

/// What the book, or the command line, gives to expressions.
pub trait Environment {
    /// The value of a `let` or a figure.
    fn lookup(&self, name: &str) -> Option<Outcome<Value>>;
    /// Whether the expression's own chapter defines a name.
    fn is_local(&self, name: &str) -> bool;
    fn names(&self) -> Vec<&str>;
    /// Whether a name is a kind of figure, and so a function too.
    fn is_construction(&self, name: &str) -> bool;
    fn construct(
        &self,
        kind: &str,
        arguments: Vec<Argument>,
        span: Span,
        budget: &Budget,
    ) -> Outcome<Value>;
}

pub struct Evaluator<'a> {
    /// The source that spans point into.
    text: &'a str,
    pub environment: &'a dyn Environment,
    pub budget: &'a Budget,
    /// The figure whose `expect=` this is.
    own: Option<Value>,
    pub(super) locals: RefCell<Vec<(String, Value)>>,
    /// Whether short names are symbols.
    pub(super) symbolic: Cell<bool>,
    /// Whether a witness would go unread.
    pub(super) quiet: Cell<bool>,
    pub(super) assumed: RefCell<System>,
}

impl<'a> Evaluator<'a> {
    pub fn new(text: &'a str, environment: &'a dyn Environment, budget: &'a Budget) -> Self {
        let (locals, assumed) = Default::default();
        Self {
            text,
            environment,
            budget,
            own: None,
            locals,
            symbolic: false.into(),
            quiet: false.into(),
            assumed,
        }
    }

    /// An evaluator for claims about one figure.
    pub fn about(self, own: Option<Value>) -> Self {
        self.symbolic.set(matches!(&own, Some(Value::Grid(matrix)) if matrix.is_symbolic()));
        Self { own, ..self }
    }

    pub fn source(&self, span: &Span) -> &'a str {
        self.text.get(span.clone()).unwrap_or("")
    }

    pub fn evaluate(&self, expr: &Expr) -> Outcome<Value> {
        let mut value = self
            .budget
            .spend(NODE_STEPS)
            .map_err(Diagnostic::from)
            .and_then(|()| self.form(expr))
            .at(&expr.span)?;
        if let Value::False(Some(failure)) = &mut value
            && (failure.span.is_empty()
                || matches!(expr.form, Form::Name(_) | Form::Index(..) | Form::Call { .. }))
        {
            failure.span = expr.span.clone();
        }
        Ok(value)
    }

    /// Runs `work` with a flag set.
    pub(super) fn with<T>(flag: &Cell<bool>, work: impl FnOnce() -> T) -> T {
        let before = flag.replace(true);
        let result = work();
        flag.set(before);
        result
    }

    /// Whether a condition holds, without the cost of saying why not.
    pub fn test(&self, expr: &Expr) -> Outcome<bool> {
        Self::with(&self.quiet, || self.evaluate(expr))?.holds().at(&expr.span)
    }

    /// `None` if a claim holds.
    pub(super) fn truth(&self, expr: &Expr) -> Outcome<Option<Box<Failure>>> {
        let bare = || {
            Box::new(Failure {
                witness: format!("`{}` is false", self.wording(expr)).into(),
                span: expr.span.clone(),
            })
        };
        match self.evaluate(expr)? {
            Value::True => Ok(None),
            Value::False(failure) => Ok(Some(failure.unwrap_or_else(bare))),
            other => Err(other
                .mismatch("a claim that is true or false")
                .at(expr.span.clone())
                .help("compare it with `==`")),
        }
    }

    /// Why `not inner` fails.
    pub(super) fn not_so(&self, inner: &Expr, whole: &Expr) -> Outcome<Failure> {
        let detail = match &inner.form {
            Form::Chain(first, rest) if rest[0].0.is_comparison() => {
                format!(": the left side is {}", self.evaluate(first)?.brief())
            }
            Form::Loop { .. } => {
                self.example(inner)?.map(|example| format!(", for {example}")).unwrap_or_default()
            }
            _ => String::new(),
        };
        Ok(Failure {
            witness: format!("`{}` does hold{detail}", self.wording(inner)).into(),
            span: whole.span.clone(),
        })
    }

    fn form(&self, expr: &Expr) -> Outcome<Value> {
        match &expr.form {
            Form::Number(number) => Ok(number.clone().into()),
            Form::Text(text) => Ok(text.as_str().into()),
            Form::Name(name) => self.name(name),
            Form::List(items) => Value::try_list(items.iter().map(|item| self.evaluate(item))),
            Form::Negate(inner) => arithmetic::apply(
                Operator::Multiply,
                &(-1i64).into(),
                &self.evaluate(inner)?,
                self.budget,
            ),
            Form::Not(inner) => Ok(match self.test(inner)? {
                true if !self.quiet.get() => {
                    Value::False(Some(Box::new(self.not_so(inner, expr)?)))
                }
                holds => (!holds).into(),
            }),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::Range { .. } => Value::try_list(
                self.sequence(expr)?
                    .map(|item| self.budget.spend(NODE_STEPS).map(|()| item).map_err(Into::into)),
            ),
            Form::Property(target, name, span) => {
                self.apply(name, &[self.evaluate(target)?]).at(span)
            }
            Form::Index(target, indices) => {
                let indices = indices
                    .iter()
                    .map(|index| self.evaluate(index))
                    .collect::<Outcome<Vec<_>>>()?;
                grids::index(&self.evaluate(target)?, &indices)
            }
            Form::Call { name, name_span, arguments, options } => {
                self.call(name, name_span, arguments, options, &expr.span)
            }
            Form::If(parts) => self.evaluate(&parts[if self.test(&parts[0])? { 1 } else { 2 }]),
            Form::Loop { .. } => self.looped(expr),
            Form::Given { claim, conditions } => self.given(conditions, || self.evaluate(claim)),
        }
    }

    fn name(&self, name: &str) -> Outcome<Value> {
        if let Some((_, value)) = self.locals.borrow().iter().rev().find(|(local, _)| local == name)
        {
            return Ok(value.clone());
        }
        let is_short = names::could_be_symbol(name);
        let value = match (name, &self.own) {
            ("true" | "false", _) => return Ok((name == "true").into()),
            ("self", Some(own)) => own.clone(),
            (_, Some(own)) if super::vocabulary().any(|known| known == name) => {
                match self.apply(name, &[self.assume(own.clone())?]) {
                    Err(error) => self
                        .environment
                        .lookup(name)
                        .filter(|_| !self.budget.is_spent())
                        .unwrap_or(Err(error))?,
                    Ok(value) => return Ok(value),
                }
            }
            _ if self.symbolic.get() && is_short && !self.environment.is_local(name) => {
                Scalar::symbol(name).into()
            }
            _ => self.environment.lookup(name).unwrap_or_else(|| {
                let own = super::vocabulary().filter(|_| self.own.is_some());
                let known: Vec<&str> = self
                    .environment
                    .names()
                    .into_iter()
                    .chain(own.map(|name| -> &str { name }))
                    .collect();
                let error = Diagnostic::error(format!("unknown name `{name}`"));
                Err(match crate::base::text::nearest(name, known).filter(|_| !is_short) {
                    Some(near) => error.help(format!("did you mean `{near}`?")),
                    None if names::is_word("solid", "", name) => {
                        error.help(format!("write `solid({name})`, or give a figure `id={name}`"))
                    }
                    None if is_short => {
                        error.help("define it with `<<let>>`, or write symbols inside `sym(…)`")
                    }
                    None => error.help(
                        "a name comes from `<<let>>` or from a figure's `id=`, with `_` for `-`",
                    ),
                })
            })?,
        };
        self.assume(value)
    }

    fn chain(&self, first: &Expr, rest: &[(Operator, Expr)]) -> Outcome<Value> {
        let operands = || [first].into_iter().chain(rest.iter().map(|(_, operand)| operand));
        match rest[0].0 {
            Operator::And | Operator::Or if self.quiet.get() => {
                let stop_at = rest[0].0 == Operator::Or;
                let stopped = operands()
                    .map(|operand| self.test(operand))
                    .find(|holds| !matches!(holds, Ok(h) if *h != stop_at));
                Ok(stopped.transpose()?.unwrap_or(!stop_at).into())
            }
            Operator::And => {
                let failure =
                    operands().find_map(|operand| self.truth(operand).transpose()).transpose()?;
                Ok(failure.map_or(Value::True, |failure| Value::False(Some(failure))))
            }
            Operator::Or => {
                let mut reasons = Vec::new();
                for operand in operands() {
                    let Some(failure) = self.truth(operand)? else { return Ok(Value::True) };
                    reasons.push(failure.witness.text);
                }
                Ok(Value::fails(reasons.join("; and ")))
            }
            _ => {
                let mut left = self.evaluate(first)?;
                for (operator, operand) in rest {
                    let right = self.evaluate(operand)?;
                    if !operator.is_comparison() {
                        let place = if *operator == Operator::Divide {
                            operand.span.clone()
                        } else {
                            first.span.start..operand.span.end
                        };
                        left =
                            arithmetic::apply(*operator, &left, &right, self.budget).at(&place)?;
                    } else if compare::holds(*operator, &left, &right, self.budget)? {
                        left = right;
                    } else {
                        return Ok(if self.quiet.get() {
                            false.into()
                        } else {
                            Value::fails(compare::witness(*operator, &left, &right))
                        });
                    }
                }
                Ok(if rest[0].0.is_comparison() { Value::True } else { left })
            }
        }
    }

    /// A property or function, by the type of its first argument.
    pub fn apply(&self, name: &str, arguments: &[Value]) -> Outcome<Value> {
        let found = match arguments {
            [Value::Grid(matrix), rest @ ..] => {
                match properties::apply(name, matrix, self.budget).filter(|_| rest.is_empty()) {
                    Some(found) => Some(found),
                    None => grids::apply(name, matrix, rest, self.budget).transpose(),
                }
            }
            [first @ (Value::Solid(_) | Value::Puzzle(_)), rest @ ..] => {
                objects::apply(name, first, rest, self.budget).transpose()
            }
            _ => None,
        };
        found.or_else(|| functions::apply(name, arguments, self.budget).transpose()).unwrap_or_else(
            || {
                if !super::vocabulary().any(|known| known == name) {
                    return Err(Diagnostic::unknown(
                        "property or function",
                        name,
                        super::vocabulary(),
                    ));
                }
                let kinds: Vec<String> =
                    arguments.iter().map(|argument| argument.kind().into()).collect();
                bail!(
                    "`{name}` does not apply to {}",
                    if kinds.is_empty() {
                        "nothing".into()
                    } else {
                        crate::base::text::list(&kinds, "and")
                    }
                )
            },
        )
    }

    fn call(
        &self,
        name: &str,
        name_span: &Span,
        arguments: &[Expr],
        options: &[(String, Expr)],
        span: &Span,
    ) -> Outcome<Value> {
        match (name, arguments, options) {
            ("sym", [inner], []) => return Self::with(&self.symbolic, || self.evaluate(inner)),
            ("grid", [rows, ..], [(key, formula)]) if key == "formula" && arguments.len() <= 2 => {
                let side = |side: &Expr| {
                    self.evaluate(side)?.between(1, crate::maths::grid::MAX_SIDE).at(&side.span)
                };
                return self
                    .tabulate((side(rows)?, side(&arguments[arguments.len() - 1])?), formula)
                    .map(Value::from);
            }
            _ => {}
        }
        let evaluate = |key: &str, argument: &Expr| match self.source(&argument.span) {
            text if names::is_word(name, key, text) && !matches!(argument.form, Form::Text(_)) => {
                Ok(text.into())
            }
            _ => self.evaluate(argument),
        };
        let mut values =
            arguments.iter().map(|argument| evaluate("", argument)).collect::<Outcome<Vec<_>>>()?;
        if self.environment.is_construction(name)
            && !matches!(values.first(), Some(Value::Grid(_) | Value::Solid(_) | Value::List(_)))
        {
            let written = |key: &str, value: Value, span: &Span| {
                let raw =
                    if matches!(value, Value::Grid(_)) { value.brief() } else { value.to_string() };
                Argument {
                    key: crate::base::text::fold(key),
                    key_span: span.clone(),
                    raw,
                    span: span.clone(),
                }
            };
            let mut all: Vec<Argument> = values
                .into_iter()
                .zip(arguments)
                .map(|(value, e)| written("", value, &e.span))
                .collect();
            for (key, option) in options {
                all.push(written(key, evaluate(key, option)?, &option.span));
            }
            self.budget.spend(2000)?;
            return self.assume(self.environment.construct(
                name,
                all,
                span.clone(),
                self.budget,
            )?);
        }
        if let Some((key, option)) = options.first() {
            bail!(option.span => "`{name}` takes no `{key}=`");
        }
        // In `expect=`, `row(2)` is the figure's own row.
        if let Some(own @ Value::Grid(_)) = &self.own
            && grids::NAMES.split_whitespace().any(|known| known == name)
            && !matches!(values[..], [Value::Grid(_) | Value::List(_), _, ..] | [Value::List(_)])
            && (values.len() != 1 || !matches!(values[0], Value::Grid(_)) || grids::is_binary(name))
        {
            values.insert(0, self.assume(own.clone())?);
        }
        self.apply(name, &values).at(&(name_span.start..span.end))
    }
}
