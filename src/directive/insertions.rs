//! `<<value …>>` inside an argument of a figure, as in `legend="<<value n>> seats"`.

use super::argument::Given;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::Evaluator;
use crate::figure::wording;
use crate::syntax::expression::{self, Expr};
use crate::syntax::tex;

const OPENING: &str = "<<value ";
const CLOSING: &str = ">>";

/// The parameters that are read before anything is computed.
pub const READ_EARLY: [&str; 4] = ["id", "number", "alt", "budget"];

/// One value in an argument.
#[derive(Clone)]
pub struct ValueInsertion {
    /// The argument, by its place among those of its directive.
    pub argument: usize,
    /// The part of its text that the value replaces.
    pub place: Span,
    pub expr: Expr,
    is_in_formula: bool,
}

impl ValueInsertion {
    /// Those of one argument, in order.
    pub fn all_in(given: &Given, argument: usize) -> Outcome<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        let in_source = |at: usize| given.span.start + at;

        let formulas = tex::formulas_in(&given.raw);

        let mut done = 0;
        while let Some(start) = given.raw[done..].find(OPENING).map(|at| done + at) {
            let inside = start + OPENING.len();
            if given.raw[..start].ends_with('\\') {
                done = inside;
                continue;
            }
            let Some(length) = given.raw[inside..].find(CLOSING) else {
                bail!(in_source(start)..in_source(inside) => "this `value` is never closed by `>>`")
            };

            let expr = expression::parse(&given.raw[inside..inside + length], in_source(inside))
                .map_err(|error| {
                    error.or_help("inside an argument, `value` takes only an expression")
                })?;
            done = inside + length + CLOSING.len();
            let is_in_formula = formulas.iter().any(|formula| formula.whole.contains(&start));
            all.push(Self { argument, place: start..done, expr, is_in_formula });
        }
        Ok(all)
    }

    /// The value as a label has it. The items of a list are parted by commas.
    pub fn words(&self, evaluator: &Evaluator) -> Outcome<String> {
        let value = evaluator.evaluate(&self.expr)?;
        evaluator.budget.spend(value.cost() + wording::steps(&value)).at(&self.expr.span)?;
        let words = wording::lettering(&value, None).at(&self.expr.span)?.written().to_string();
        if !self.is_in_formula {
            return Ok(words);
        }

        // Anything else might need brackets, as `-2` does before `^2`.
        if value.whole().is_err() || !words.chars().all(|c| c.is_ascii_digit()) {
            let message = "in a label's formula, a value must be a whole number from 0";
            let error = Diagnostic::error(message).label(format!("this is {}", value.brief()));
            return Err(error.at(self.expr.span.clone()).help("put it outside the `$…$`"));
        }
        Ok(format!("{{{words}}}"))
    }
}
