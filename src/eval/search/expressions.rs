//! Follows each kind of expression.

use super::partial::{CompoundForm, Partial};
use super::translator::{ClaimTranslator, NO_RULE, Stuck, Translated};
use crate::eval::code::{Code, Operation, RangeCode};
use crate::maths::search::Literal;
use crate::syntax::expression::Operator;

const NODE_STEPS: usize = 40;

impl ClaimTranslator<'_> {
    /// The value of some code.
    pub fn value(&mut self, code: &Code) -> Translated<Partial> {
        let outer = std::mem::replace(&mut self.place, code.span.clone());
        let value = self.spend(NODE_STEPS).and_then(|()| self.operate(code));
        self.place = outer;
        value
    }

    /// The values of some codes, in order.
    pub fn values<'c>(
        &mut self,
        codes: impl IntoIterator<Item = &'c Code>,
    ) -> Translated<Vec<Partial>> {
        codes.into_iter().map(|code| self.value(code)).collect()
    }

    /// The value of some code that has to be a claim.
    pub fn claim(&mut self, code: &Code) -> Translated<Literal> {
        let value = self.value(code)?;
        self.place = code.span.clone();
        self.as_claim(&value)
    }

    fn operate(&mut self, code: &Code) -> Translated<Partial> {
        match &code.operation {
            Operation::Local(slot) | Operation::Take(slot) => {
                Ok(self.frame.variables[*slot].clone())
            }
            Operation::Constant(value) => Ok(value.clone().into()),
            Operation::Global(..)
            | Operation::Symbol(_)
            | Operation::Own
            | Operation::OwnProperty(_)
            | Operation::OwnPropertyOr(..) => {
                self.without_rule(code.operation.clone(), Vec::new(), NO_RULE)
            }
            Operation::Unknown(_) | Operation::Refused(_) => self.error(),
            Operation::Outer(_) | Operation::Given(..) => {
                Err(self.stuck(&code.span, "a `given` cannot prune"))
            }

            Operation::List(items) => {
                let items = self.values(items)?;
                self.compound(CompoundForm::List, items)
            }
            Operation::Record(fields) => {
                let names = fields.iter().map(|(name, _)| name.clone()).collect();
                let values = self.values(fields.iter().map(|(_, code)| code))?;
                self.compound(CompoundForm::Record(names), values)
            }
            Operation::Lambda(routine, kept) => {
                let kept = self.values(kept)?;
                self.compound(CompoundForm::Function(routine.clone()), kept)
            }
            Operation::Range(range) => {
                let ends = self.ends(range)?;
                self.listed_range(ends, range.is_watched)
            }
            Operation::Index(target, indices) => {
                let indices = self.values(indices)?;
                let target = self.value(target)?;
                self.index(target, indices)
            }
            Operation::Negate(inner) => {
                let value = self.value(inner)?;
                self.arithmetic(Operator::Multiply, Partial::from(-1_i64), value)
            }
            Operation::Arithmetic(first, rest) => {
                let mut result = self.value(first)?;
                for (operator, operand) in rest {
                    let right = self.value(operand)?;
                    result = self.arithmetic(*operator, result, right)?;
                }
                Ok(result)
            }

            Operation::Compare(first, rest) => self.chain(first, rest).map(Partial::of_claim),
            Operation::Not(inner) => Ok(Partial::of_claim(!self.claim(inner)?)),
            Operation::And(claims) => self.connective(claims, false),
            Operation::Or(claims) => self.connective(claims, true),
            Operation::If(parts) => self.conditional(parts),
            Operation::Loop(looped) => self.looped(looped, code),

            Operation::Call(call) => self.call(call, code),
            Operation::Invoke(slot, arguments) => self.invoke(*slot, arguments),
            Operation::Block(block) if block.is_whole_body => self.block(&block.body),
            Operation::Block(block) => self.inner_block(block),
            Operation::Pop(_) => Err(self.stuck(&code.span, "`pop` cannot prune")),
        }
    }

    /// The first and the last number of a range, and its step.
    pub fn ends(&mut self, range: &RangeCode) -> Translated<[Partial; 3]> {
        let (from, to) = (self.value(&range.from)?, self.value(&range.to)?);
        let step = range.step.as_ref().map_or(Ok(Partial::from(1_i64)), |step| self.value(step))?;
        Ok([from, to, step])
    }

    /// A range as a list.
    pub fn listed_range(&mut self, ends: [Partial; 3], is_watched: bool) -> Translated<Partial> {
        let [from, to, step] = [0, 1, 2].map(|slot| self.operand(slot));
        let range = RangeCode { from, to, step: Some(step), is_watched };
        self.without_rule(Operation::Range(Box::new(range)), ends.into(), NO_RULE)
    }

    /// `a or b` is `not (not a and not b)`.
    fn connective(&mut self, claims: &[Code], is_or: bool) -> Translated<Partial> {
        let all = self.conjunction(|own| {
            for code in claims {
                let claim = own.claim(code)?;
                own.need(if is_or { !claim } else { claim }, is_or)?;
            }
            Ok(())
        })?;
        Ok(Partial::of_claim(if is_or { !all } else { all }))
    }

    fn conditional(&mut self, [condition, yes, no]: &[Code; 3]) -> Translated<Partial> {
        let condition = self.claim(condition)?;
        if let Some(holds) = condition.truth() {
            return self.value(if holds { yes } else { no });
        }

        let yes = self.guarded(condition, |own| own.value(yes))?;
        let no = self.guarded(!condition, |own| own.value(no))?;
        match (yes, no) {
            (Some(yes), Some(no)) => self.choose(condition, yes, no),
            (yes, no) => yes.or(no).ok_or(Stuck::Error),
        }
    }
}
