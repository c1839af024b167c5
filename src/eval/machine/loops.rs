//! Ranges, quantifiers, lists made by loops, and grids made by formulas.

use super::{Machine, NODE_STEPS, Slot};
use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::code::{Code, LoopCode, Operation, RangeCode};
use crate::eval::value::{List, Value};
use crate::maths::matrix::Matrix;
use crate::syntax::expression::Quantifier;

const MAX_RANGE: i128 = 1_000_000;
/// The steps that giving a variable its next value takes.
const PASS_STEPS: usize = 20;

/// What a loop does after a case.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Continue,
    Stop,
}

impl Next {
    fn stop_if(is_done: bool) -> Self {
        if is_done { Self::Stop } else { Self::Continue }
    }
}

type Items = Box<dyn Iterator<Item = Value>>;

impl Machine<'_, '_> {
    /// The numbers of a range, which includes both its ends.
    fn range(
        &mut self,
        range: &RangeCode,
        place: &Span,
    ) -> Outcome<impl ExactSizeIterator<Item = Value> + use<>> {
        let mut integer = |end: &Code| self.run(end)?.integer().map(i128::from).at(&end.span);
        let from = integer(&range.from)?;
        let to = integer(&range.to)?;
        let step = range.step.as_ref().map_or(Ok(1), integer)?;
        if step == 0 {
            bail!(place => "the step of a range cannot be 0");
        }

        let runs_away = (to - from).signum() == -step.signum();
        let count = if runs_away { 0 } else { (to - from) / step + 1 };
        if count > MAX_RANGE {
            bail!(place => "this range is longer than the limit of {MAX_RANGE} numbers");
        }
        self.findings.count_cases(place, count > 0);
        Ok((0..count as usize).map(move |k| Value::from((from + k as i128 * step) as i64)))
    }

    pub(super) fn range_as_list(&mut self, range: &RangeCode, place: &Span) -> Outcome<Value> {
        let numbers = self.range(range, place)?;
        self.budget.spend(NODE_STEPS * numbers.len())?;
        Value::list(numbers)
    }

    /// What a variable runs through: a range, the items of a list or the entries of a grid.
    fn items(&mut self, source: &Code) -> Outcome<Items> {
        if let Operation::Range(range) = &source.operation {
            return Ok(Box::new(self.range(range, &source.span)?));
        }

        match self.run(source)? {
            Value::List(list) => {
                self.findings.count_cases(&source.span, !list.items.is_empty());
                Ok(Box::new((0..list.items.len()).map(move |k| list.items[k].clone())))
            }
            Value::Grid(matrix) => {
                let entries = matrix.positions().filter_map(move |cell| matrix.get(cell));
                Ok(Box::new(entries.map(Value::from)))
            }
            other => Err(other.mismatch("a range or a list").at(source.span.clone())),
        }
    }

    /// Visits each case that passes the filter, with the variables from `depth` on still to set.
    fn each_case(
        &mut self,
        looped: &LoopCode,
        depth: usize,
        visit: &mut dyn FnMut(&mut Self) -> Outcome<Next>,
    ) -> Outcome<Next> {
        let Some(variable) = looped.variables.get(depth) else {
            return match &looped.filter {
                Some(filter) if !self.test(filter)? => Ok(Next::Continue),
                _ => visit(self),
            };
        };

        let slot = looped.first_slot + depth;
        let judgements_before = self.judgements;
        let items = self.items(&variable.source)?;
        let is_judged = self.judgements > judgements_before;

        for value in items {
            self.slots.truncate(slot);
            self.slots.push(Slot { value, is_judged });

            let spent = self.budget.spend(PASS_STEPS).map_err(Into::into);
            match spent.and_then(|()| self.each_case(looped, depth + 1, visit)) {
                Ok(Next::Continue) => {}
                Ok(Next::Stop) => return Ok(Next::Stop),
                Err(error) => {
                    let value = self.slots[slot].value.brief();
                    return Err(error.note(format!("when {} = {value}", variable.name)));
                }
            }
        }
        Ok(Next::Continue)
    }

    /// A loop's variables as they stand: "n = 7, k = 2".
    fn case(&self, looped: &LoopCode) -> String {
        let pairs = looped.variables.iter().zip(&self.slots[looped.first_slot..]);
        let shown =
            pairs.map(|(variable, slot)| format!("{} = {}", variable.name, slot.value.brief()));
        shown.collect::<Vec<_>>().join(", ")
    }

    /// The first case that bears out an `exists`.
    pub(super) fn example(&mut self, looped: &LoopCode) -> Outcome<Option<String>> {
        if looped.quantifier != Quantifier::Any {
            return Ok(None);
        }
        let next = self
            .each_case(looped, 0, &mut |machine| Ok(Next::stop_if(machine.test(&looped.body)?)))?;
        Ok((next == Next::Stop).then(|| self.case(looped)))
    }

    pub(super) fn looped(&mut self, looped: &LoopCode, place: &Span) -> Outcome<Value> {
        match looped.quantifier {
            Quantifier::All => self.for_all(looped, place),
            Quantifier::Any => self.exists(looped, place),
            Quantifier::Collect => {
                let mut list = List::default();
                self.each_case(looped, 0, &mut |machine| {
                    list.push(machine.run(&looped.body)?)?;
                    Ok(Next::Continue)
                })?;
                Ok(list.into())
            }
        }
    }

    fn for_all(&mut self, looped: &LoopCode, place: &Span) -> Outcome<Value> {
        let mut has_cases = false;
        let mut failure = None;
        let next = self.each_case(looped, 0, &mut |machine| {
            has_cases = true;
            if machine.is_quiet {
                return Ok(Next::stop_if(!machine.test(&looped.body)?));
            }
            failure = machine.refute(&looped.body)?;
            Ok(Next::stop_if(failure.is_some()))
        })?;

        // `for n in 9..3` would prove anything. An inner loop may well be empty on some passes.
        if !has_cases && looped.first_slot == 0 {
            bail!("this `for` has no cases, so it checks nothing");
        }
        self.findings.count_cases(place, has_cases);

        if let Some(failure) = &mut failure {
            failure.witness.text = format!("at {}: {}", self.case(looped), failure.witness.text);
        }
        Ok(if next == Next::Stop { Value::False(failure) } else { Value::True })
    }

    fn exists(&mut self, looped: &LoopCode, place: &Span) -> Outcome<Value> {
        let mut cases = 0;
        let next = self.each_case(looped, 0, &mut |machine| {
            cases += 1;
            Ok(Next::stop_if(machine.test(&looped.body)?))
        })?;
        self.findings.count_cases(place, cases > 0);

        Ok(match next {
            Next::Stop => Value::True,
            Next::Continue if self.is_quiet => false.into(),
            Next::Continue => Value::fails(format!("it fails in each of the {cases} cases")),
        })
    }

    /// The grid of a formula, whose variables `n`, `i` and `j` have the slots from `slot` on.
    pub fn tabulate(
        &mut self,
        formula: &Code,
        slot: usize,
        size: (usize, usize),
    ) -> Outcome<Matrix> {
        Matrix::build(size, |(r, c)| {
            let (i, j) = (r + 1, c + 1);
            self.slots.truncate(slot);
            for number in [size.0, i, j] {
                self.slots.push(Slot { value: number.into(), is_judged: false });
            }

            let entry = self.quietly(formula).and_then(|value| value.entry().at(&formula.span));
            entry.map(Some).map_err(|error| error.note(format!("when i = {i}, j = {j}")))
        })
    }
}
