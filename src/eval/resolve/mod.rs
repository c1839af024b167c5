//! Turns an expression into [`Code`], deciding once what each name means.
//!
//! Scopes are lexical. From the innermost, a name is a loop's or formula's variable; `true`,
//! `false` or `self`; a property of the figure whose `expect=` this is; a symbol, where symbols may
//! stand; or a definition of the book. The choice never depends on whether an evaluation succeeds.
//! Where a meaning that the author did not spell out hides a definition, there is a warning.

mod calls;
mod names;

use super::code::{
    Code, FORMULA_VARIABLES, LoopCode, Operation, RangeCode, Supposed, Supposition, Variable,
};
use super::conditions;
use super::environment::{Definition, Environment};
use super::value::Value;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::expression::{Expr, Form, Operator, Quantifier};

/// One letter, with any digits or `_` after it: `Z`, `x2`, `a1_3`.
pub fn could_be_symbol(name: &str) -> bool {
    name.chars().skip(1).all(|c| c.is_ascii_digit() || c == '_')
}

/// What surrounds an expression.
#[derive(Clone)]
pub struct Setting<'a> {
    /// The source that spans point into.
    pub text: &'a str,
    pub environment: &'a dyn Environment,
    /// The figure whose `expect=` this is.
    pub own: Option<Value>,
    pub symbols: Symbols,
    /// False for the claims that a kind makes unasked, which no name of an author's may sway.
    pub is_authors: bool,
    /// Whether this only chooses cells to mark, and so claims nothing.
    pub is_marking: bool,
    /// Properties of its own figure that are taken to have these values.
    pub supposed: &'a [(&'static str, Value)],
}

/// Whether short names are symbols.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbols {
    None,
    /// Under `given`, or in the `expect=` of a grid that holds symbols.
    Implied,
    /// Inside `sym(…)`.
    Asked,
}

/// A short name that is both defined and a possible symbol. The values at hand show which is meant.
pub struct Homonym {
    pub name: String,
    pub is_taken_as_symbol: bool,
    /// For when they show that the other meaning is likely.
    pub warning: Diagnostic,
}

/// What resolving found out, besides the code.
#[derive(Default)]
pub struct Uses {
    pub definitions: Vec<Definition>,
    pub own_properties: Vec<&'static str>,
    /// Definitions in an `expect=` that have the name of some other figure's property.
    pub look_alikes: Vec<Span>,
    pub homonyms: Vec<Homonym>,
    pub warnings: Vec<Diagnostic>,
}

struct Binding {
    name: String,
    /// Whether it is one of a formula's variables, which the author does not declare.
    is_implicit: bool,
}

/// Resolves the expressions of one setting.
pub struct Resolver<'s, 'a> {
    setting: &'s Setting<'a>,
    /// The variables in scope. The place of each is its slot.
    scope: Vec<Binding>,
    /// How many of them were bound outside the innermost `given`.
    outside_given: usize,
    symbols: Symbols,
    pub uses: Uses,
}

impl<'s, 'a> Resolver<'s, 'a> {
    /// A resolver with no variable in scope.
    pub fn new(setting: &'s Setting<'a>) -> Self {
        Self {
            setting,
            scope: Vec::new(),
            outside_given: 0,
            symbols: setting.symbols,
            uses: Uses::default(),
        }
    }

    /// The code of an expression.
    pub fn code(&mut self, expr: &Expr) -> Code<'a> {
        let operation = match &expr.form {
            Form::Number(number) => Operation::Constant(number.clone().into()),
            Form::Text(text) => Operation::Constant(text.as_str().into()),
            Form::Name(name) => self.name(name, &expr.span),
            Form::List(items) => Operation::List(self.all(items)),
            Form::Negate(inner) => Operation::Negate(self.boxed(inner)),
            Form::Not(inner) => Operation::Not(self.boxed(inner)),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::Range { from, to, step } => Operation::Range(Box::new(RangeCode {
                from: self.code(from),
                to: self.code(to),
                step: step.as_deref().map(|step| self.code(step)),
            })),
            Form::Index(target, indices) => Operation::Index(self.boxed(target), self.all(indices)),
            Form::If(parts) => {
                Operation::If(Box::new(parts.each_ref().map(|part| self.code(part))))
            }
            Form::Loop { quantifier, bindings, filter, body } => {
                self.looped(*quantifier, bindings, filter.as_deref(), body)
            }
            Form::Given { claim, conditions } => self.under_given(|resolver| {
                Operation::Given(resolver.suppositions(conditions), resolver.boxed(claim))
            }),
            Form::Property(target, name, place) => self.property(target, name, place),
            Form::Call { name, name_span, arguments, options } => {
                if let ("sym", [inner], []) = (name.as_str(), &arguments[..], &options[..]) {
                    return self.with_symbols(Symbols::Asked, |resolver| resolver.code(inner));
                }
                self.call(name, name_span.start..expr.span.end, arguments, options)
            }
        };
        Code { operation, span: expr.span.clone() }
    }

    /// The code of a formula in `n`, `i` and `j`, and the first of their slots.
    pub fn formula(&mut self, expr: &Expr) -> (Code<'a>, usize) {
        let first_slot = self.scope.len();
        for name in FORMULA_VARIABLES {
            self.scope.push(Binding { name: name.into(), is_implicit: true });
        }

        let code = self.code(expr);
        self.scope.truncate(first_slot);
        (code, first_slot)
    }

    /// Conditions joined by `and`, one by one.
    pub fn suppositions(&mut self, condition: &Expr) -> Vec<Supposition<'a>> {
        let is_chain_of = |wanted: Operator| match &condition.form {
            Form::Chain(_, rest) => rest.iter().all(|(operator, _)| *operator == wanted),
            _ => false,
        };
        if is_chain_of(Operator::And) {
            let parts = condition.children().into_iter();
            return parts.flat_map(|part| self.suppositions(part)).collect();
        }

        let supposed = if is_chain_of(Operator::Equal) {
            Supposed::Equal(self.all(condition.children()))
        } else if let Form::Property(target, name, _) = &condition.form
            && let Some(conditions) = conditions::behind(name)
        {
            Supposed::Sums(self.code(target), conditions)
        } else {
            Supposed::NotLinear
        };
        vec![Supposition { supposed, span: condition.span.clone() }]
    }

    fn boxed(&mut self, expr: &Expr) -> Box<Code<'a>> {
        Box::new(self.code(expr))
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Code<'a>> {
        exprs.into_iter().map(|expr| self.code(expr)).collect()
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Operation<'a> {
        let operator = rest[0].0;
        if matches!(operator, Operator::And | Operator::Or) {
            let others = rest.iter().map(|(_, operand)| operand);
            let all = self.all([first].into_iter().chain(others));
            return if operator == Operator::And {
                Operation::And(all)
            } else {
                Operation::Or(all)
            };
        }

        let first = self.boxed(first);
        let rest = rest.iter().map(|(operator, operand)| (*operator, self.code(operand))).collect();
        if operator.is_comparison() {
            Operation::Compare(first, rest)
        } else {
            Operation::Arithmetic(first, rest)
        }
    }

    fn looped(
        &mut self,
        quantifier: Quantifier,
        bindings: &[(String, Expr)],
        filter: Option<&Expr>,
        body: &Expr,
    ) -> Operation<'a> {
        let first_slot = self.scope.len();
        let mut variables = Vec::new();
        for (name, source) in bindings {
            variables.push(Variable { name: name.clone(), source: self.code(source) });
            self.scope.push(Binding { name: name.clone(), is_implicit: false });
        }

        let filter = filter.map(|filter| self.code(filter));
        let body = self.code(body);
        self.scope.truncate(first_slot);
        Operation::Loop(Box::new(LoopCode { quantifier, first_slot, variables, filter, body }))
    }

    fn under_given<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let symbols =
            if self.symbols == Symbols::Asked { Symbols::Asked } else { Symbols::Implied };
        let outer = std::mem::replace(&mut self.outside_given, self.scope.len());
        let resolved = self.with_symbols(symbols, resolve);
        self.outside_given = outer;
        resolved
    }

    fn with_symbols<T>(&mut self, symbols: Symbols, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.symbols, symbols);
        let resolved = resolve(self);
        self.symbols = outer;
        resolved
    }
}
