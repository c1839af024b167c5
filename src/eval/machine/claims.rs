//! Comparisons and connectives, and the witnesses of those that fail.

use super::Machine;
use crate::base::diagnostic::{Locate, Outcome};
use crate::base::source::Span;
use crate::base::text;
use crate::eval::code::{Code, Operation};
use crate::eval::compare;
use crate::eval::value::{Failure, Value};
use crate::syntax::expression::Operator;

impl Machine<'_, '_> {
    /// Runs some code without the cost of saying why a claim in it fails.
    pub(super) fn quietly(&mut self, code: &Code) -> Outcome<Value> {
        let was_quiet = std::mem::replace(&mut self.is_quiet, true);
        let result = self.run(code);
        self.is_quiet = was_quiet;
        result
    }

    /// Whether a claim holds.
    pub fn test(&mut self, claim: &Code) -> Outcome<bool> {
        self.quietly(claim)?.holds().at(&claim.span)
    }

    /// Why a claim fails, or `None` if it holds.
    pub fn refute(&mut self, claim: &Code) -> Outcome<Option<Box<Failure>>> {
        match self.run(claim)? {
            Value::True => Ok(None),
            Value::False(Some(failure)) => Ok(Some(failure)),
            Value::False(None) => {
                let witness = format!("`{}` is false", self.wording(claim)).into();
                Ok(Some(Box::new(Failure { witness, span: claim.span.clone() })))
            }
            other => Err(other
                .mismatch("a claim that is true or false")
                .at(claim.span.clone())
                .help("compare it with `==`")),
        }
    }

    /// Why `not claim` fails, given that the claim holds.
    pub fn why_true(&mut self, claim: &Code, negation: &Span) -> Outcome<Box<Failure>> {
        let mut reason = format!("`{}` does hold", self.wording(claim));
        if let Operation::Compare(first, _) = &claim.operation {
            reason += &format!(": the left side is {}", self.run(first)?.brief());
        } else if let Operation::Loop(looped) = &claim.operation
            && let Some(example) = self.example(looped)?
        {
            reason += &format!(", for {example}");
        }
        Ok(Box::new(Failure { witness: reason.into(), span: negation.clone() }))
    }

    fn wording(&self, code: &Code) -> String {
        text::single_spaced(self.source(&code.span))
    }

    pub(super) fn compare(&mut self, first: &Code, rest: &[(Operator, Code)]) -> Outcome<Value> {
        let mut left = self.run(first)?;
        for (operator, operand) in rest {
            let right = self.run(operand)?;
            if !compare::holds(*operator, &left, &right, self.budget)? {
                // What holds for all symbols does so under any conditions. What fails may not.
                self.judgements += usize::from(left.has_symbols() || right.has_symbols());
                if self.is_quiet {
                    return Ok(false.into());
                }
                return Ok(Value::fails(compare::witness(*operator, &left, &right)));
            }
            left = right;
        }
        Ok(Value::True)
    }

    pub(super) fn not(&mut self, claim: &Code, place: &Span) -> Outcome<Value> {
        let holds = self.test(claim)?;
        if holds && !self.is_quiet {
            return Ok(Value::False(Some(self.why_true(claim, place)?)));
        }
        Ok((!holds).into())
    }

    pub(super) fn and(&mut self, claims: &[Code]) -> Outcome<Value> {
        for claim in claims {
            if self.is_quiet {
                if !self.test(claim)? {
                    return Ok(false.into());
                }
            } else if let Some(failure) = self.refute(claim)? {
                return Ok(Value::False(Some(failure)));
            }
        }
        Ok(Value::True)
    }

    pub(super) fn or(&mut self, claims: &[Code]) -> Outcome<Value> {
        if self.is_quiet {
            for claim in claims {
                if self.test(claim)? {
                    return Ok(Value::True);
                }
            }
            return Ok(false.into());
        }

        let mut reasons = Vec::new();
        for claim in claims {
            let Some(failure) = self.refute(claim)? else { return Ok(Value::True) };
            reasons.push(failure.witness.text);
        }
        Ok(Value::fails(reasons.join("; and ")))
    }
}
