//! How many solutions a puzzle has. The checker decides, and the solver must not contradict it.

use super::check;
use super::digits::Answer;
use super::either::Puzzle;
use super::kakuro_solver::KakuroSolver;
use super::sudoku_solver::SudokuSolver;
use crate::maths::budget::Budget;
use crate::maths::check::{Verdict, Witness};
use crate::maths::grid::{At, Grid};
use crate::maths::{Made, Refusal};

/// The most cells that a witness lists.
const LISTED_CELLS: usize = 8;

/// The steps that the checker takes alone, before the solver is asked too.
const GLANCE_STEPS: u64 = 2_000_000;

/// The two searches for a puzzle's answers, which share no code.
#[derive(Debug, Clone, Copy)]
pub enum Judge {
    /// Decides claims.
    Checker,
    /// Serves the composers.
    Solver,
}

impl Puzzle {
    /// Visits the answers that one of the two searches finds, until `visit` returns false.
    fn each_answer(
        &self,
        judge: Judge,
        budget: &Budget,
        visit: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Made<()> {
        match (self, judge) {
            (Self::Sudoku(sudoku), Judge::Checker) => {
                check::sudoku::each_solution(sudoku, budget, visit)
            }
            (Self::Kakuro(kakuro), Judge::Checker) => {
                check::kakuro::each_solution(kakuro, budget, visit)
            }
            (Self::Sudoku(sudoku), Judge::Solver) => {
                SudokuSolver::of(sudoku.boxes).solve(sudoku.givens.cells(), budget, visit)
            }
            (Self::Kakuro(kakuro), Judge::Solver) => KakuroSolver::new(kakuro).solve(budget, visit),
        }
    }

    /// The first `most` answers that one of the two searches finds.
    pub(super) fn first_answers(
        &self,
        judge: Judge,
        most: usize,
        budget: &Budget,
    ) -> Made<Vec<Answer>> {
        let (rows, columns) = self.size();
        let mut answers = Vec::new();
        self.each_answer(judge, budget, &mut |digits| {
            answers.push(Grid::new(rows, columns, digits.to_vec()));
            answers.len() < most
        })?;
        Ok(answers)
    }

    /// Up to `most` answers. That they are answers, and that there are no more if they are fewer
    /// than `most`, is the checker's verdict.
    ///
    /// Where there are several, these are the solver's first, so that the figures and witnesses
    /// that show them do not depend on the checker's order of search.
    pub fn answers(&self, most: usize, budget: &Budget) -> Made<Vec<Answer>> {
        // Nearly every puzzle has one solution, which the checker soon proves by itself.
        let glance = Budget::new(budget.left().min(GLANCE_STEPS));
        let glanced = self.first_answers(Judge::Checker, 2, &glance).ok();
        if let Some([only]) = glanced.as_deref() {
            budget.spend(glance.used() as usize)?;
            return self.confirmed(vec![only.clone()]);
        }

        let (solved, mut steps) =
            budget.beside(|own| self.first_answers(Judge::Solver, most, own))?;
        let solved = self.confirmed(solved)?;
        if let Some(glanced) = glanced {
            agree(glanced.len().min(most) as u64, solved.len().min(2) as u64)?;
        }

        // Once confirmed, `most` answers speak for themselves. Fewer need proof that that is all.
        if solved.len() < most {
            let (checked, checkers_steps) =
                budget.beside(|own| self.first_answers(Judge::Checker, most, own))?;
            agree(checked.len() as u64, solved.len() as u64)?;
            steps = steps.max(checkers_steps);
        }
        budget.spend(steps)?;
        Ok(solved)
    }

    /// Refuses answers that repeat, or that either reading of the rules rejects.
    pub(super) fn confirmed(&self, answers: Vec<Answer>) -> Made<Vec<Answer>> {
        for (place, answer) in answers.iter().enumerate() {
            let obeys = match self {
                Self::Sudoku(sudoku) => {
                    sudoku.accepts(answer) && check::sudoku::is_solution(sudoku, answer.cells())
                }
                Self::Kakuro(kakuro) => {
                    kakuro.accepts(answer) && check::kakuro::is_solution(kakuro, answer.cells())
                }
            };
            if !obeys {
                return Err(Refusal::fault("the solver gave an answer that breaks the rules"));
            }
            if answers[..place].contains(answer) {
                return Err(Refusal::fault("the solver gave the same answer twice"));
            }
        }
        Ok(answers)
    }

    /// The number of solutions. The checker and the solver each count them, and must agree.
    pub fn count(&self, budget: &Budget) -> Made<u64> {
        let count_by = |judge: Judge| {
            budget.beside(|own| {
                let mut count = 0;
                self.each_answer(judge, own, &mut |_| {
                    count += 1;
                    true
                })?;
                Ok(count)
            })
        };

        let (checked, checkers_steps) = count_by(Judge::Checker)?;
        let (solved, solvers_steps) = count_by(Judge::Solver)?;
        budget.spend(checkers_steps.max(solvers_steps))?;
        agree(checked, solved)?;
        Ok(checked)
    }

    /// Whether there is exactly one solution, by the checker.
    pub fn unique(&self, budget: &Budget) -> Made<Verdict> {
        Ok(match &self.answers(2, budget)?[..] {
            [] => Err(self.impossibility()),
            [_] => Ok(()),
            [first, second, ..] => Err(self.ambiguity(first, second)),
        })
    }

    fn impossibility(&self) -> Witness {
        let clash = match self {
            Self::Sudoku(sudoku) => sudoku.clash(),
            Self::Kakuro(kakuro) => kakuro.clash(),
        };
        let clash = clash.unwrap_or_else(|| "every way to fill it ends in a clash".into());
        format!("it has no solution: {clash}").into()
    }

    fn ambiguity(&self, first: &Answer, second: &Answer) -> Witness {
        let digits = self.digits();
        let choice = |cell| {
            let [one, other] = [first, second].map(|answer| digits[usize::from(answer[cell])]);
            format!("{} is {one} or {other}", At(cell))
        };

        let count = first.differences(second).count();
        let mut choices: Vec<_> =
            first.differences(second).take(LISTED_CELLS).map(choice).collect();
        if count > LISTED_CELLS {
            choices.push("…".into());
        }

        Witness {
            text: format!("it has more than one solution; two of them differ in {count} cells"),
            note: Some(choices.join("; ")),
        }
    }
}

/// Refuses to choose between two searches that find different numbers of solutions.
pub fn agree(checked: u64, solved: u64) -> Made<()> {
    if checked != solved {
        return Err(Refusal::fault(format!(
            "the checker and the solver disagree: they find {checked} and {solved} solutions"
        )));
    }
    Ok(())
}
