//! Ranges, quantifiers, lists made by loops, and grids made by formulas.

use super::claims::WITNESS_STEPS;
use super::{Flow, Machine};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::code::{Code, LoopCode, Operation, RangeCode, Variable};
use crate::eval::progression::Progression;
use crate::eval::value::{List, Value};
use crate::eval::{compile, sequence};
use crate::maths::matrix::Matrix;
use crate::syntax::expression::Quantifier;
use std::ops::ControlFlow;

/// The most numbers of a range that is kept as a list. A loop can run through any number.
const MAX_RANGE: i64 = 1_000_000;
/// The steps that giving a variable its next value takes.
const PASS_STEPS: u64 = 8;

/// What a variable runs through.
enum Items {
    Numbers(Progression),
    /// A list, or a grid, which might be too heavy as a list.
    Collection(Value),
}

/// How many places a list or a grid has.
pub fn length(collection: &Value) -> usize {
    match collection {
        Value::Grid(matrix) => matrix.area(),
        list => list.items().map_or(0, <[Value]>::len),
    }
}

/// What is in one of them, from 0. `None` for a blank of a grid.
pub fn item(collection: &Value, k: usize) -> Option<Value> {
    match collection {
        Value::Grid(matrix) => {
            let (_, columns) = matrix.size();
            matrix.get((k / columns, k % columns)).map(Value::from)
        }
        list => list.items().ok()?.get(k).cloned(),
    }
}

impl Items {
    fn count(&self) -> i64 {
        match self {
            Self::Numbers(numbers) => numbers.count,
            Self::Collection(collection) => length(collection) as i64,
        }
    }

    fn get(&self, k: i64) -> Option<Value> {
        match self {
            Self::Numbers(numbers) => Some(numbers.get(k).into()),
            Self::Collection(collection) => item(collection, k as usize),
        }
    }
}

impl Machine<'_, '_> {
    pub(super) fn range(&mut self, range: &RangeCode, place: &Span) -> Outcome<Progression> {
        let mut end = |code: &Code| self.run(code)?.integer().map(Value::from).at(&code.span);
        let ends = [
            end(&range.from)?,
            end(&range.to)?,
            range.step.as_ref().map_or(Ok(Value::Integer(1)), end)?,
        ];
        self.progression(ends, range.is_watched, place)
    }

    /// The numbers between two ends, by a step.
    pub(super) fn progression(
        &self,
        [from, to, step]: [Value; 3],
        is_watched: bool,
        place: &Span,
    ) -> Outcome<Progression> {
        let Some(numbers) = Progression::new(from.integer()?, to.integer()?, step.integer()?)
        else {
            bail!(place => "the step of a range cannot be 0");
        };
        if is_watched {
            self.findings.count_cases(&self.site(place), numbers.count > 0);
        }
        Ok(numbers)
    }

    pub(super) fn listed(&self, numbers: Progression, place: &Span) -> Outcome<Value> {
        if numbers.count > MAX_RANGE {
            bail!(place => "this range is longer than the limit of {MAX_RANGE} numbers");
        }
        self.budget.spend(16 + 3 * numbers.count as usize)?;
        Value::list((0..numbers.count).map(|k| numbers.get(k)))
    }

    /// What a loop runs through, as a list or a grid.
    pub(super) fn collection(
        &self,
        source: Value,
        is_watched: bool,
        place: &Span,
    ) -> Outcome<Value> {
        if let Value::Grid(matrix) = &source {
            // An entry that has symbols is copied term by term.
            if matrix.is_symbolic() {
                self.budget.spend(matrix.cost()).at(place)?;
            }
            return Ok(source);
        }

        let list = sequence::items(&source, self.budget).at(place)?;
        if is_watched {
            self.findings.count_cases(&self.site(place), !list.items.is_empty());
        }
        Ok(Value::List(list))
    }

    /// It leaves a collection on the stack, where a census can see it.
    #[inline(never)]
    fn items(&mut self, Variable { source, is_watched, .. }: &Variable) -> Outcome<Items> {
        if let Operation::Range(range) = &source.operation {
            return self.range(range, &source.span).map(Items::Numbers);
        }

        let value = self.run(source)?;
        let collection = self.collection(value, *is_watched, &source.span)?;
        self.stack.push(collection.clone());
        Ok(Items::Collection(collection))
    }

    /// Visits each case that passes the filters, until a visit breaks off or returns.
    pub(super) fn each_case(
        &mut self,
        variables: &[Variable],
        visit: &mut dyn FnMut(&mut Self) -> Outcome<Flow>,
    ) -> Outcome<Flow> {
        let [variable, inner @ ..] = variables else { return visit(self) };

        let (height, judged, judgements) =
            (self.stack.len(), self.judged_slots.len(), self.judgements);
        let items = self.items(variable)?;
        self.inherit_verdicts(variable, self.judgements > judgements);

        let mut flow = Flow::Onward;
        for k in 0..items.count() {
            self.budget.count(PASS_STEPS);
            let Some(item) = items.get(k) else { continue };

            // The body may change the variable, so messages look at the item.
            let case = |machine: &Self| {
                machine.worded_case(&variable.span, &items.get(k).unwrap_or_default())
            };
            let passed = self.pass(variable, item, inner, visit);
            flow =
                passed.map_err(|error: Diagnostic| error.traced(format!("when {}", case(self))))?;

            if flow == Flow::Return && !self.is_quiet {
                self.budget.count(WITNESS_STEPS);
                self.case.push(case(self));
            }
            if matches!(flow, Flow::Break | Flow::Return) {
                break;
            }
        }

        self.stack.truncate(height);
        self.judged_slots.truncate(judged);
        Ok(flow)
    }

    /// Gives some work the values of the first slots in each case, until it says to stop.
    pub fn with_each_case(
        &mut self,
        variables: &[Variable],
        slots: usize,
        work: &mut dyn FnMut(&[Value]) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<()> {
        let visit = &mut |machine: &mut Self| {
            Ok(Flow::return_if(work(&machine.frames[..slots])?.is_break()))
        };
        self.each_case(variables, visit).map(drop)
    }

    /// Gives a variable a value, and says whether that passes its filter.
    pub fn admits(&mut self, variable: &Variable, item: Value) -> Outcome<bool> {
        self.bind(&variable.binder, item)?;
        variable.filter.as_ref().map_or(Ok(true), |filter| self.test(filter))
    }

    /// Gives the first slots their values.
    pub fn set_variables(&mut self, values: &[Value]) {
        self.frames[..values.len()].clone_from_slice(values);
    }

    fn pass(
        &mut self,
        variable: &Variable,
        item: Value,
        inner: &[Variable],
        visit: &mut dyn FnMut(&mut Self) -> Outcome<Flow>,
    ) -> Outcome<Flow> {
        self.watch(&variable.source.span)?;
        if self.admits(variable, item)? { self.each_case(inner, visit) } else { Ok(Flow::Onward) }
    }

    /// "n = 7".
    #[cold]
    pub(super) fn worded_case(&self, variable: &Span, item: &Value) -> String {
        format!("{} = {}", self.wording(variable), item.brief())
    }

    /// The variables of the loop that has just stopped: "n = 7, k = 2".
    pub(super) fn take_case(&mut self) -> String {
        self.case.drain(..).rev().collect::<Vec<_>>().join(", ")
    }

    #[inline(never)]
    pub(super) fn looped(&mut self, looped: &LoopCode, place: &Span) -> Outcome<Value> {
        if self.uses_programs() && looped.can_be_compiled {
            let compile =
                || compile::looped(looped, place, self.innermost.variables, self.innermost.home);
            return self.run_inside(looped.compiled.get_or_init(compile));
        }

        match looped.quantifier {
            Quantifier::All => self.for_all(looped, place),
            Quantifier::Any => self.exists(looped, place),
            Quantifier::Collect => self.collect(looped),
        }
    }

    fn collect(&mut self, looped: &LoopCode) -> Outcome<Value> {
        let held = self.room.held;
        let mut list = List::default();
        self.each_case(&looped.variables, &mut |machine| {
            list.push(machine.run(&looped.body)?).at(&looped.body.span)?;
            machine.room.held = held + list.bulk.weight;
            Ok(Flow::Onward)
        })?;

        self.room.held = held;
        Ok(list.into())
    }

    /// `for n in 9..3` would prove anything. An inner loop may well be empty on some passes.
    pub(super) fn count_cases(
        &self,
        has_cases: bool,
        must_have_one: bool,
        place: &Span,
    ) -> Outcome<()> {
        if must_have_one && !has_cases {
            bail!("this `for` has no cases, so it checks nothing");
        }
        self.findings.count_cases(&self.site(place), has_cases);
        Ok(())
    }

    fn for_all(&mut self, looped: &LoopCode, place: &Span) -> Outcome<Value> {
        let mut has_cases = false;
        let mut failure = None;
        let flow = self.each_case(&looped.variables, &mut |machine| {
            has_cases = true;
            if machine.is_quiet {
                return Ok(Flow::return_if(!machine.test(&looped.body)?));
            }
            failure = machine.refute(&looped.body)?;
            machine.case.clear();
            Ok(Flow::return_if(failure.is_some()))
        })?;
        self.count_cases(has_cases, looped.is_outermost, place)?;

        if let Some(failure) = &mut failure {
            failure.witness.text = format!("at {}: {}", self.take_case(), failure.witness.text);
        }
        Ok(if flow == Flow::Return { Value::False(failure) } else { Value::True })
    }

    fn exists(&mut self, looped: &LoopCode, place: &Span) -> Outcome<Value> {
        let mut cases: u64 = 0;
        let flow = self.each_case(&looped.variables, &mut |machine| {
            cases += 1;
            machine.case.clear();
            Ok(Flow::return_if(machine.test(&looped.body)?))
        })?;
        self.count_cases(cases > 0, false, place)?;

        Ok(match flow {
            Flow::Return => Value::True,
            _ if self.is_quiet => false.into(),
            _ => Value::fails(format!("it fails in each of the {cases} cases")),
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
            for (offset, number) in [size.0, i, j].into_iter().enumerate() {
                self.slot_mut(slot + offset).put(number.into());
            }

            self.budget.count(PASS_STEPS);
            let entry = self.quietly(formula).and_then(|value| value.entry().at(&formula.span));
            entry.map_err(|error| error.traced(format!("when i = {i}, j = {j}")))
        })
    }
}

impl Flow {
    fn return_if(is_done: bool) -> Self {
        if is_done { Self::Return } else { Self::Onward }
    }
}
