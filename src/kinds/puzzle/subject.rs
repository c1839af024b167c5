//! A puzzle as a value, and as the subject of a figure.

use super::drawing;
use crate::base::diagnostic::Outcome;
use crate::base::labels::{Label, Labels};
use crate::directive::draft::Draft;
use crate::eval::{Evaluator, Object, Value};
use crate::figure::stored::Stored;
use crate::figure::{Marks, Show, Subject, Table, TableCell, fill_with_size};
use crate::maths::budget::Budget;
use crate::maths::grid::Symmetry;
use crate::maths::puzzle::Puzzle;
use crate::scene::Scene;
use std::sync::Arc;

const ALT_PUZZLE: Label =
    Label::new("alt_puzzle", "{A} {rows} by {columns} {name}. Rows as set: {data}");
const ALT_SOLVED: Label =
    Label::new("alt_solved", "{A} {rows} by {columns} {name}, with its solution. Rows: {data}");
pub const LABELS: &[Label] = &[ALT_PUZZLE, ALT_SOLVED];

impl Object for Puzzle {
    fn noun(&self) -> &'static str {
        "a puzzle"
    }

    fn equals(&self, other: &dyn Object) -> Option<bool> {
        Some(self == other.as_a::<Self>()?)
    }

    fn stored_rows(&self) -> Vec<String> {
        self.rows()
    }
}

#[derive(Debug)]
struct PuzzleFigure(Arc<Puzzle>);

/// The figure of a puzzle.
pub fn subject(puzzle: Puzzle) -> Arc<dyn Subject> {
    Arc::new(PuzzleFigure(Arc::new(puzzle)))
}

/// The figure of a stored puzzle, if it still has exactly one solution.
pub fn if_unique(puzzle: Puzzle, budget: &Budget) -> Option<Arc<dyn Subject>> {
    (puzzle.unique(budget) == Ok(Ok(()))).then(|| subject(puzzle))
}

/// Lets a claim about the number of solutions take the place of `unique`.
pub fn countable(draft: Draft) -> Draft {
    Draft { alternatives: vec![("solutions", 1i64.into())], ..draft }
}

impl Subject for PuzzleFigure {
    fn noun(&self) -> &'static str {
        self.0.noun()
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(self.0.clone()))
    }

    fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        drawing::scene(&self.0, marks)
    }

    fn description(&self, marks: &Marks, labels: &Labels) -> String {
        let label = if marks.shows(Show::SOLUTION) { ALT_SOLVED } else { ALT_PUZZLE };
        let data = drawing::answer_rows(&self.0, marks).unwrap_or_else(|| self.0.rows()).join("; ");
        fill_with_size(labels, label, self.size(), &[("name", self.0.name()), ("data", &data)])
    }

    fn table(&self, _: &Marks) -> Table {
        match *self.0 {
            Puzzle::Sudoku(_) => Table::of_words(&self.0.rows(), TableCell::read),
            // Its numbers may be in any base, so they stay text.
            Puzzle::Kakuro(_) => {
                Table::of_words(&self.0.rows(), |word| TableCell::Text(word.into()))
            }
        }
    }

    fn stored(&self) -> Stored {
        let stored = Stored::of_rows(self.0.stored_rows());
        match &*self.0 {
            Puzzle::Sudoku(sudoku) => stored
                .with("box", format!("{}x{}", sudoku.boxes.0, sudoku.boxes.1))
                .with("digits", String::from_iter(&sudoku.digits)),
            Puzzle::Kakuro(kakuro) => stored.with("base", kakuro.base.to_string()),
        }
    }

    fn properties(&self) -> Vec<&'static str> {
        vec!["solutions", "unique", "givens"]
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        &[("solution", Show::SOLUTION)]
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight", "mark"]
    }

    fn transformed(&self, step: &str, _: &Evaluator) -> Outcome<Option<Arc<dyn Subject>>> {
        let symmetry = Symmetry::named(&step.replace(['-', ' ', ')'], ""));
        Ok(symmetry.and_then(|symmetry| self.0.turned(symmetry)).map(subject))
    }

    fn transforms(&self) -> &'static str {
        match *self.0 {
            Puzzle::Sudoku(_) => "any turn or reflection",
            Puzzle::Kakuro(_) => "only `transpose`, which keeps each total before its run",
        }
    }
}
