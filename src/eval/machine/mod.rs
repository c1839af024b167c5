//! Runs resolved code.

mod calls;
mod claims;
mod loops;
mod names;

use super::code::{Code, Operation, Supposed, Supposition};
use super::conditions::Conditions;
use super::findings::Findings;
use super::resolve::Setting;
use super::value::Value;
use super::{arithmetic, grids};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::base::source::Span;
use crate::maths::budget::Budget;
use crate::maths::scalar::Symbol;
use crate::syntax::expression::Operator;
use std::collections::HashSet;

/// The steps that one node of an expression takes.
const NODE_STEPS: usize = 25;

/// The value of a variable.
#[derive(Clone)]
struct Slot {
    value: Value,
    /// Whether it rests on a verdict about symbols.
    is_judged: bool,
}

/// The state of one run.
pub struct Machine<'s, 'a> {
    setting: &'s Setting<'a>,
    budget: &'s Budget,
    /// The values of variables, by slot.
    slots: Vec<Slot>,
    /// How often a verdict about symbols has been reached or used. Conditions may overturn one.
    pub judgements: usize,
    /// Whether the figure of an `expect=` has been looked at.
    pub has_read_own: bool,
    /// Whether a witness would go unread.
    is_quiet: bool,
    pub conditions: Conditions,
    pub findings: Findings,
    /// The symbols in the values that were named or constructed, if anyone wants to know.
    pub symbols_seen: Option<HashSet<Symbol>>,
}

impl<'s, 'a> Machine<'s, 'a> {
    /// A machine that has run nothing yet.
    pub fn new(setting: &'s Setting<'a>, budget: &'s Budget) -> Self {
        Self {
            setting,
            budget,
            slots: Vec::new(),
            judgements: 0,
            has_read_own: false,
            is_quiet: false,
            conditions: Conditions::default(),
            findings: Findings::default(),
            symbols_seen: None,
        }
    }

    /// The value of some code.
    pub fn run(&mut self, code: &Code) -> Outcome<Value> {
        self.budget.spend(NODE_STEPS).at(&code.span)?;
        let mut value = self.operate(code).at(&code.span)?;

        // Only a connective passes on a place within this expression, more exact than its own.
        if let Value::False(Some(failure)) = &mut value {
            let is_connective = matches!(
                code.operation,
                Operation::And(_) | Operation::If(_) | Operation::Loop(_) | Operation::Given(..)
            );
            if failure.span.is_empty() || !is_connective {
                failure.span = code.span.clone();
            }
        }
        Ok(value)
    }

    fn operate(&mut self, code: &Code) -> Outcome<Value> {
        let place = &code.span;
        match &code.operation {
            Operation::Constant(value) => Ok(value.clone()),
            Operation::Local(slot) => Ok(self.local(*slot)),
            Operation::Outer(slot) => self.outer(*slot, &[], place),
            Operation::Global(definition) => self.global(*definition, place),
            Operation::Symbol(symbol) => self.conditions.reduce(symbol.clone(), self.budget),
            Operation::Own => self.own(),
            Operation::OwnProperty(function) => {
                let own = self.own()?;
                self.apply(function, &[own], place)
            }
            Operation::OwnPropertyOr(function, definition) => {
                let own = self.own()?;
                match self.apply(function, &[own], place) {
                    Err(_) if !self.budget.is_spent() => self.global(*definition, place),
                    property => property,
                }
            }
            Operation::Unknown(name) => Err(self.unknown_name(name)),
            Operation::Refused(error) => Err(error.clone()),

            Operation::List(items) => Value::try_list(items.iter().map(|item| self.run(item))),
            Operation::Range(range) => self.range_as_list(range, place),
            Operation::Index(target, indices) => {
                let indices: Vec<Value> =
                    indices.iter().map(|index| self.run(index)).collect::<Outcome<_>>()?;
                match target.operation {
                    Operation::Outer(slot) => self.outer(slot, &indices, &target.span),
                    _ => grids::index(&self.run(target)?, &indices),
                }
            }
            Operation::Negate(inner) => {
                let value = self.run(inner)?;
                arithmetic::apply(Operator::Multiply, &(-1i64).into(), &value, self.budget)
            }
            Operation::Arithmetic(first, rest) => self.arithmetic(first, rest),

            Operation::Compare(first, rest) => self.compare(first, rest),
            Operation::Not(inner) => self.not(inner, place),
            Operation::And(claims) => self.and(claims),
            Operation::Or(claims) => self.or(claims),
            Operation::If(parts) => {
                let [condition, yes, no] = &**parts;
                if self.test(condition)? { self.run(yes) } else { self.run(no) }
            }
            Operation::Loop(looped) => self.looped(looped, place),
            Operation::Given(suppositions, claim) => {
                let outer = self.conditions.clone();
                let result = self.suppose(suppositions).and_then(|()| self.run(claim));
                self.conditions = outer;
                result
            }

            Operation::Call(call) => self.call(call, place),
        }
    }

    /// The text of some code.
    fn source(&self, place: &Span) -> &'a str {
        self.setting.text.get(place.clone()).unwrap_or("")
    }

    fn arithmetic(&mut self, first: &Code, rest: &[(Operator, Code)]) -> Outcome<Value> {
        let mut result = self.run(first)?;
        for (operator, operand) in rest {
            let right = self.run(operand)?;
            let blamed = if *operator == Operator::Divide { operand } else { first };
            result = arithmetic::apply(*operator, &result, &right, self.budget)
                .at(&(blamed.span.start..operand.span.end))?;
        }
        Ok(result)
    }

    /// Puts conditions in force.
    pub fn suppose(&mut self, suppositions: &[Supposition]) -> Outcome<()> {
        for Supposition { supposed, span } in suppositions {
            self.suppose_one(supposed).at(span)?;
        }
        Ok(())
    }

    fn suppose_one(&mut self, supposed: &Supposed) -> Outcome<()> {
        match supposed {
            Supposed::Equal(sides) => {
                let sides: Vec<Value> =
                    sides.iter().map(|side| self.run(side)).collect::<Outcome<_>>()?;
                for other in &sides[1..] {
                    self.conditions.equate(&sides[0], other, self.budget)?;
                }
                Ok(())
            }
            Supposed::Sums(grid, conditions) => {
                let grid = self.run(grid)?;
                self.conditions.balance(grid.matrix()?, conditions, self.budget)
            }
            Supposed::NotLinear => {
                Err(Diagnostic::error("a condition is an equation, or a grid's property of sums")
                    .help("join conditions with `and`, as in `given a == b and f.pandiagonal`"))
            }
        }
    }
}
