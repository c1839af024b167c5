//! Answers the questions of a search whose solutions are exact covers.

use crate::base::diagnostic::Outcome;
use crate::eval::firsts::ChosenSolution;
use crate::eval::function::Inputs;
use crate::eval::question::{self, BestSoFar, Question};
use crate::eval::{Bulk, Object, Value};
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::shares::Crew;
use crate::maths::{Made, Refusal};
use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A solution as numbers, which order the solutions, and by which a snapshot knows one.
pub type CoverNumbers = Vec<i64>;

/// A problem whose solutions are exact covers.
pub trait CoverPuzzle: Any + Send + Sync {
    /// What it is, in words. Snapshots rest on them, so they must never change.
    fn description(&self) -> String;

    fn count(&self, crew: Crew, budget: &Budget) -> Made<Number>;

    /// So many different solutions, or all that there are if those are fewer.
    fn some(&self, wanted: usize, budget: &Budget) -> Made<Vec<CoverNumbers>>;

    fn each(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(CoverNumbers) -> Outcome<()>,
    ) -> Outcome<()>;

    /// The value of a solution, once code other than the search's has found that it is one.
    fn checked(&self, numbers: &[i64], budget: &Budget) -> Outcome<Option<Value>>;
}

/// Such a problem as a value.
pub struct CoverSolutions {
    puzzle: Box<dyn CoverPuzzle>,
    weight: usize,
    /// The count, and the steps that it took, which everyone who asks for it pays.
    counted: OnceLock<(Number, u64)>,
}

impl CoverSolutions {
    /// `weight` is roughly the bytes that the puzzle takes.
    pub fn value(puzzle: impl CoverPuzzle, weight: usize) -> Value {
        Value::of_object(Arc::new(Self {
            puzzle: Box::new(puzzle),
            weight,
            counted: OnceLock::new(),
        }))
    }

    /// The puzzle, if it is a `T`.
    pub fn puzzle<T: CoverPuzzle>(&self) -> Option<&T> {
        (&*self.puzzle as &dyn Any).downcast_ref()
    }

    /// The number of solutions.
    pub fn count(&self, inputs: &Inputs) -> Made<Number> {
        if let Some((count, steps)) = self.counted.get() {
            return inputs.budget.spend(*steps as usize).map(|()| count.clone());
        }

        let start = inputs.budget.used();
        let count =
            question::with_crew(inputs.threads(), |crew| self.puzzle.count(crew, inputs.budget))?;
        Ok(self.counted.get_or_init(|| (count, inputs.budget.used() - start)).0.clone())
    }

    /// The answer to a question, in the form that `search` gives it.
    pub fn answer(&self, question: Question, inputs: &Inputs) -> Outcome<Value> {
        match question {
            Question::Count => Ok(self.count(inputs)?.into()),
            Question::All => self.all(inputs.budget),
            Question::Two => {
                let found = self.puzzle.some(2, inputs.budget)?;
                Value::try_list(found.iter().map(|numbers| self.solution(numbers, inputs.budget)))
            }
            Question::One | Question::Best(..) => self.choose(question, inputs),
        }
    }

    fn solution(&self, numbers: &[i64], budget: &Budget) -> Outcome<Value> {
        let fault = || Refusal::fault("the search has found a cover that is none").into();
        self.puzzle.checked(numbers, budget)?.ok_or_else(fault)
    }

    fn all(&self, budget: &Budget) -> Outcome<Value> {
        let (mut found, mut bulk) = (Vec::new(), Bulk::default());
        self.puzzle.each(budget, &mut |numbers| {
            let solution = self.solution(&numbers, budget)?;
            bulk.add(solution.bulk()).map_err(question::too_many)?;
            found.push((numbers, solution));
            Ok(())
        })?;

        found.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Value::list(found.into_iter().map(|(_, solution)| solution))
    }

    /// One solution, or a best one. That of an earlier build is kept if it still will do.
    fn choose(&self, question: Question, inputs: &Inputs) -> Outcome<Value> {
        let (description, budget) = (self.puzzle.description(), inputs.budget);
        budget.spend(2 * description.len())?;
        let key = inputs.search_key(&description, question)?;

        let mut best = BestSoFar::of(question);
        let mut consider = |numbers: CoverNumbers, solution: Value| {
            let score = match question {
                Question::Best(function, _) => inputs.call(function, [solution.clone()])?,
                _ => Value::Blank,
            };
            best.consider((numbers, solution), score, budget)
        };

        let recalled = inputs.with_firsts(|firsts| firsts.recall(key).map(Vec::from)).flatten();
        let checked =
            recalled.as_ref().map(|numbers| self.puzzle.checked(numbers, budget)).transpose()?;
        let recalled = recalled.zip(checked.flatten());
        let is_recalled = recalled.is_some();
        if let Some((numbers, solution)) = recalled {
            consider(numbers, solution)?;
        }

        let mut consider_new = |numbers: CoverNumbers| {
            let solution = self.solution(&numbers, budget)?;
            consider(numbers, solution)
        };
        match question {
            Question::Best(..) => self.puzzle.each(budget, &mut consider_new)?,
            _ if is_recalled => {}
            _ => self.puzzle.some(1, budget)?.into_iter().try_for_each(consider_new)?,
        }

        Value::list(best.best.map(|((numbers, solution), _)| {
            inputs.with_firsts(|firsts| {
                firsts.remember(
                    key,
                    ChosenSolution::new(&description, numbers, Some(inputs.site.clone())),
                )
            });
            solution
        }))
    }
}

impl fmt::Debug for CoverSolutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

impl Object for CoverSolutions {
    fn noun(&self) -> &'static str {
        Value::SEARCH
    }

    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn stored_rows(&self) -> Vec<String> {
        vec![self.noun().into()]
    }

    fn bulk(&self) -> Bulk {
        Bulk { weight: self.weight, ..Bulk::default() }
    }
}
