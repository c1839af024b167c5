//! Works out the sides of a formula, once, under one set of conditions.

use super::amounts::{Amount, matrix_of};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::definition::{Definition, Nearness};
use crate::eval::machine::Machine;
use crate::eval::resolve::Setting;
use crate::eval::value::Value;
use crate::eval::{arithmetic, determinants};
use crate::maths::budget::Budget;
use crate::maths::real::Real;
use crate::maths::scalar::{Scalar, Symbol};
use crate::syntax::expression::Operator;
use crate::syntax::tex::meaning::{Fold, Quantity, QuantityKind};
use std::collections::{BTreeMap, BTreeSet};

/// The steps that one node of a formula takes.
const NODE_STEPS: usize = 20;

/// The name of π as a symbol.
pub const PI: &str = "π";

/// What the letters of a formula can mean.
pub struct LetterScope<'s, 'a> {
    pub setting: &'s Setting<'a>,
    /// The variables of its `for`.
    pub variables: Vec<String>,
    /// The names that `for all` sets free.
    pub generic: Vec<String>,
    /// Whether every usual reading is allowed, since nobody has asked for a tick.
    pub is_lenient: bool,
    /// Whether a quotient of whole numbers is rounded down, as in a program.
    pub divides_down: bool,
}

impl LetterScope<'_, '_> {
    /// What this chapter or a `.qd` file defines. Another chapter's letters are its own.
    pub fn definition(&self, name: &str) -> Option<Definition> {
        let found = self.setting.environment.names().find(name)?.ok()?;
        let is_generic = self.generic.iter().any(|own| own == name);
        (found.nearness != Nearness::OtherChapter && !is_generic).then_some(found)
    }
}

/// What has been met while some sides were worked out.
#[derive(Default)]
pub struct Sightings {
    pub symbols: BTreeSet<Symbol>,
    /// The letters that the chapter has defined as numbers, and their values.
    pub constants: BTreeMap<String, String>,
    /// The slot of each letter that has a definition.
    pub defined: BTreeMap<String, usize>,
    /// How things were read, for an author who meant something else.
    pub notes: BTreeSet<String>,
    /// Whether numbers in the places of the letters would only hide a fault.
    pub is_meaningless: bool,
    pub has_pi: bool,
}

/// One working out. Its methods are in the files beside this one, by subject.
pub struct Reckoner<'s, 'a> {
    pub scope: &'s LetterScope<'s, 'a>,
    pub machine: Machine<'s, 'a>,
    pub budget: &'s Budget,
    /// The values of the scope's variables.
    pub case: &'s [Value],
    /// The indices of the sums that are under way, the innermost last.
    pub indices: Vec<(String, Value)>,
    /// The values of what changes in the term of some dots.
    pub varying: Vec<Value>,
    /// How many sums are being put in closed form.
    pub open_sums: usize,
    /// Whether every free letter has been given a number.
    pub is_plain: bool,
    /// Whether π is taken for a symbol. What then holds for any number holds for π.
    pub is_pi_free: bool,
    pub sightings: Sightings,
}

/// The error for something that algebra cannot do with a free letter.
pub fn beyond(span: &Span, what: impl Into<String>) -> Diagnostic {
    Diagnostic::error("undecided: this is beyond the algebra").at(span.clone()).label(what)
}

impl Reckoner<'_, '_> {
    /// The value of a quantity.
    pub fn amount(&mut self, quantity: &Quantity) -> Outcome<Amount> {
        self.budget.spend(NODE_STEPS).at(&quantity.span)?;
        self.work_out(quantity).at(&quantity.span)
    }

    /// The same, where it must be a number or an expression.
    pub fn number(&mut self, quantity: &Quantity) -> Outcome<Value> {
        self.amount(quantity)?.number().at(&quantity.span)
    }

    /// The same, where it must have no free letter. `role` is as in "under a root".
    pub fn known(&mut self, quantity: &Quantity, role: &str) -> Outcome<Value> {
        let value = self.number(quantity).and_then(|value| self.machine.settled(value))?;
        if value.has_symbols() {
            return Err(beyond(&quantity.span, format!("a free letter stands {role}")));
        }
        Ok(value)
    }

    /// An operator on two numbers or expressions.
    pub fn apply(&self, operator: Operator, left: &Value, right: &Value) -> Outcome<Value> {
        self.machine.note_divisor(operator, left, right)?;
        arithmetic::apply(operator, left, right, self.budget)
    }

    /// The number π, or its symbol.
    pub fn pi(&mut self) -> Value {
        self.sightings.has_pi = true;
        if self.is_pi_free { Scalar::symbol(PI).into() } else { Real::pi().into() }
    }

    /// Calls a function of the library.
    pub fn library(&self, name: &str, values: &[Value]) -> Outcome<Value> {
        self.scope.setting.environment.functions().call(name, values, self.budget)
    }

    /// The sum or the product of two.
    pub fn join(&self, fold: Fold, left: Amount, right: Amount) -> Outcome<Amount> {
        match fold {
            Fold::Sum => left.plus(right, self.budget),
            Fold::Product => left.times(right, self.budget),
        }
    }

    fn work_out(&mut self, quantity: &Quantity) -> Outcome<Amount> {
        let (parts, span) = (&quantity.parts[..], &quantity.span);

        let value = match &quantity.kind {
            QuantityKind::Numeral(numeral) if numeral.is_cut => {
                return Err(Diagnostic::error("a decimal that ends in dots has no exact value")
                    .help("make it a whole side, as in `\\pi = 3.14\\ldots`"));
            }
            QuantityKind::Numeral(numeral) => numeral.value.clone().into(),
            QuantityKind::Letter(letter) => return self.letter(letter, parts, span),
            QuantityKind::Call(letter) => return self.call(letter, parts, span),
            QuantityKind::BuiltIn(name) => self.built_in(name, parts)?,
            QuantityKind::Varying(place) => self.varying[*place].clone(),

            QuantityKind::All(fold) => return self.all(*fold, parts),
            QuantityKind::Negative => {
                return self.amount(&parts[0])?.times(Amount::Single((-1i64).into()), self.budget);
            }
            QuantityKind::Ratio { .. } => return self.ratio(&parts[0], &parts[1]),
            QuantityKind::Remainder => {
                let dividend = self.known(&parts[0], "in a remainder")?;
                let modulus = self.known(&parts[1], "in a remainder")?;
                self.apply(Operator::Remainder, &dividend, &modulus)?
            }
            QuantityKind::Power => return self.power(&parts[0], &parts[1]),
            QuantityKind::Root => self.root(&parts[0], &parts[1])?,
            QuantityKind::Logarithm => self.logarithm(&parts[0], &parts[1])?,

            QuantityKind::Matrix(columns) => {
                let size = (parts.len() / columns, *columns);
                return matrix_of(size, |r, c| self.number(&parts[r * columns + c]))
                    .map(Amount::Matrix);
            }
            QuantityKind::Bars => self.between_bars(&parts[0])?,
            QuantityKind::Determinant => {
                determinants::determinant(&self.amount(&parts[0])?.square()?, self.budget)?
            }
            QuantityKind::Trace => self.trace(&parts[0])?,
            QuantityKind::Transpose => return transposed(self.amount(&parts[0])?),

            QuantityKind::Series(fold, index) => return self.series(*fold, index, parts, span),
            QuantityKind::OverDivisors(fold, index) => {
                return self.over_divisors(*fold, index, parts);
            }
            QuantityKind::Dots(fold) => return self.dots(*fold, parts, span),
        };
        Ok(Amount::Single(value))
    }

    fn all(&mut self, fold: Fold, parts: &[Quantity]) -> Outcome<Amount> {
        let mut total = self.amount(&parts[0])?;
        for part in &parts[1..] {
            let next = self.amount(part)?;
            total = self.join(fold, total, next)?;
        }
        Ok(total)
    }

    fn ratio(&mut self, above: &Quantity, below: &Quantity) -> Outcome<Amount> {
        let dividend = self.amount(above)?;
        let divisor = self.number(below).and_then(|value| self.machine.settled(value))?;
        let quotient = self.divide(dividend, &divisor).at(&below.span)?;
        if self.scope.divides_down {
            return self.library("floor", &[quotient.number()?]).map(Amount::Single);
        }
        Ok(quotient)
    }

    /// An amount over a number or an expression.
    pub fn divide(&self, dividend: Amount, divisor: &Value) -> Outcome<Amount> {
        let divide = |entry: &Value| self.apply(Operator::Divide, entry, divisor);
        match dividend {
            Amount::Matrix(grid) => {
                matrix_of(grid.size(), |r, c| divide(&grid[(r, c)])).map(Amount::Matrix)
            }
            single => divide(&single.number()?).map(Amount::Single),
        }
    }

    fn built_in(&mut self, name: &str, parts: &[Quantity]) -> Outcome<Value> {
        let values = match (name, parts) {
            ("binomial", [n, k]) => {
                vec![self.number(n)?, self.known(k, "in the lower part of a binomial coefficient")?]
            }
            ("pi", _) => return Ok(self.pi()),
            ("min" | "max", [only]) => return self.number(only),
            ("rank", [matrix]) => vec![self.amount(matrix)?.into_value()?],
            _ => {
                let role = format!("in `{name}`");
                parts.iter().map(|part| self.known(part, &role)).collect::<Outcome<_>>()?
            }
        };
        self.library(name, &values)
    }

    fn between_bars(&mut self, inside: &Quantity) -> Outcome<Value> {
        match self.amount(inside)? {
            matrix @ Amount::Matrix(_) => determinants::determinant(&matrix.square()?, self.budget),
            Amount::Single(value) if value.has_symbols() => {
                Err(beyond(&inside.span, "a free letter stands in an absolute value"))
            }
            Amount::Single(set @ Value::Set(_)) => self.library("len", &[set]),
            single => self.library("abs", &[single.number()?]),
        }
    }

    fn trace(&mut self, matrix: &Quantity) -> Outcome<Value> {
        let grid = self.amount(matrix)?.square()?;
        let add = |sum: Value, k| self.apply(Operator::Add, &sum, &grid[(k, k)]);
        (0..grid.rows()).try_fold(Value::Integer(0), add)
    }
}

/// A matrix with its rows for columns.
pub fn transposed(amount: Amount) -> Outcome<Amount> {
    let Amount::Matrix(grid) = amount else { bail!("only a matrix has a transpose") };
    matrix_of((grid.columns(), grid.rows()), |r, c| Ok(grid[(c, r)].clone())).map(Amount::Matrix)
}
