//! Evaluates expressions, and gives claims their verdicts: a claim holds, fails with a witness, or is an error.

mod arithmetic;
mod compare;
mod conditions;
mod evaluate;
mod functions;
mod grids;
mod loops;
pub mod names;
mod objects;
mod properties;
pub mod summary;
mod value;

pub use evaluate::{Environment, Evaluator};
pub use value::Value;

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text;
use crate::syntax::expression::{Expr, Form};

/// A claim that holds.
#[derive(Debug, Clone)]
pub struct Checked {
    /// As written, with runs of spaces closed up.
    pub text: String,
    /// For `not x`, why x fails.
    pub evidence: Option<String>,
    /// Whether it proves nothing, as when it tested no case. Such a claim gets no tick.
    pub is_idle: bool,
}

/// Every property and function, for suggestions and for the reference's test.
pub fn vocabulary() -> impl Iterator<Item = &'static str> {
    [properties::NAMES, grids::NAMES, objects::NAMES, functions::NAMES]
        .into_iter()
        .flat_map(str::split_whitespace)
}

impl Evaluator<'_> {
    pub fn wording(&self, claim: &Expr) -> String {
        self.source(&claim.span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Why a claim fails, or `None` if it holds.
    pub fn refute(&self, claim: &Expr) -> Outcome<Option<value::Failure>> {
        Ok(self.truth(claim)?.map(|failure| *failure))
    }

    /// A false claim is an error that carries its witness.
    pub fn check(&self, claim: &Expr) -> Outcome<Checked> {
        let text = self.wording(claim);
        let (failure, evidence) = match &claim.form {
            Form::Not(inner) => match self.refute(inner)? {
                Some(failure) => (None, Some(failure.witness.text)),
                None => (Some(self.not_so(inner, claim)?), None),
            },
            _ => (self.refute(claim)?, None),
        };
        let Some(failure) = failure else { return Ok(Checked { text, evidence, is_idle: false }) };
        let error = Diagnostic::error(format!("claim `{}` is false", text::shorten(&text, 80)));
        Err(failure
            .witness
            .note
            .into_iter()
            .fold(error.at(failure.span).label(failure.witness.text), Diagnostic::note))
    }
}
