//! The properties of puzzles.

use crate::base::diagnostic::{Outcome, bail};
use crate::eval::Value;
use crate::eval::function::{Function, Input, Inputs, Topic, Type};
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::maths::puzzle::Puzzle;
use crate::maths::puzzle::kakuro::KakuroCell;

const PUZZLE: &[Input] =
    &[Type::figure("a puzzle", |value| value.object::<Puzzle>().is_some()).named("puzzle")];
const SUDOKU: Type =
    Type::figure("a Sudoku", |value| matches!(value.object(), Some(Puzzle::Sudoku(_))));
const KAKURO: Type =
    Type::figure("a Kakuro", |value| matches!(value.object(), Some(Puzzle::Kakuro(_))));

pub const TOPIC: Topic = Topic { title: "Puzzles", functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "unique",
        inputs: PUZZLE,
        doc: "Holds if the puzzle has exactly one solution.",
        example: ("sudoku(4).unique", "true"),
        code: |inputs| Ok(puzzle(inputs)?.unique(inputs.budget)?.into()),
    },
    Function {
        name: "solutions",
        inputs: PUZZLE,
        doc: "The number of solutions.",
        example: ("kakuro(3x3).solutions", "1"),
        code: |inputs| Ok((puzzle(inputs)?.count(inputs.budget)? as usize).into()),
    },
    Function {
        name: "solution",
        inputs: PUZZLE,
        doc: "The one solution, as a grid. Digits count from 0 if the first is `0`, and otherwise \
              from 1.",
        example: ("sudoku(4).solution.latin", "true"),
        code: |inputs| {
            let puzzle = puzzle(inputs)?;
            let [answer] = &puzzle.answers(2, inputs.budget)?[..] else {
                bail!("this puzzle does not have exactly one solution")
            };
            let is_block = |digit: u8| digit == 0 && matches!(puzzle, Puzzle::Kakuro(_));
            as_grid(puzzle, &answer.map(|&digit| (!is_block(digit)).then_some(digit)))
        },
    },
    Function {
        name: "givens",
        inputs: PUZZLE,
        doc: "The number of digits that are given.",
        example: ("sudoku(6, givens=14).givens", "14"),
        code: |inputs| Ok(givens(puzzle(inputs)?).cells().iter().flatten().count().into()),
    },
    Function {
        name: "clues",
        inputs: PUZZLE,
        doc: "The given digits, as a grid with blanks. They count as in `solution`.",
        example: ("len(sudoku(6, givens=14).clues)", "14"),
        code: |inputs| {
            let puzzle = puzzle(inputs)?;
            as_grid(puzzle, &givens(puzzle))
        },
    },
    Function {
        name: "digit_counts",
        inputs: PUZZLE,
        doc: "How often each digit is given.",
        example: ("sum(sudoku(6, givens=14).digit_counts)", "14"),
        code: |inputs| {
            let puzzle = puzzle(inputs)?;
            let mut counts: Vec<usize> = vec![0; puzzle.digits().len()];
            for &digit in givens(puzzle).cells().iter().flatten() {
                counts[usize::from(digit)] += 1;
            }
            Value::list(counts)
        },
    },
    Function {
        name: "order",
        inputs: &[SUDOKU.named("sudoku")],
        doc: "The number of digits of a Sudoku, which is also its side.",
        example: ("sudoku(6).order", "6"),
        code: |inputs| Ok(puzzle(inputs)?.digits().len().into()),
    },
    Function {
        name: "run_lengths",
        inputs: &[KAKURO.named("kakuro")],
        doc: "The length of each run of a Kakuro.",
        example: ("min(kakuro(3x3).run_lengths) >= 2", "true"),
        code: |inputs| match puzzle(inputs)? {
            Puzzle::Kakuro(kakuro) => Value::list(kakuro.runs().iter().map(|run| run.cells.len())),
            Puzzle::Sudoku(_) => Err(inputs[0].mismatch(KAKURO.noun)),
        },
    },
];

/// The puzzle, once a look at it is paid for.
fn puzzle<'a>(inputs: &'a Inputs) -> Outcome<&'a Puzzle> {
    inputs.spend(20_000)?;
    inputs[0].object().ok_or_else(|| inputs[0].mismatch("a puzzle"))
}

fn givens(puzzle: &Puzzle) -> Grid<Option<u8>> {
    match puzzle {
        Puzzle::Sudoku(sudoku) => sudoku.givens.clone(),
        Puzzle::Kakuro(kakuro) => kakuro.cells.map(|cell| match *cell {
            KakuroCell::Open { given } => given,
            KakuroCell::Block { .. } => None,
        }),
    }
}

/// The grid of numbers for some places among a puzzle's digits.
fn as_grid(puzzle: &Puzzle, places: &Grid<Option<u8>>) -> Outcome<Value> {
    let first = i64::from(puzzle.digits()[0] != '0');
    let entry = |cell| Ok(places[cell].map(|place| (first + i64::from(place)).into()));
    Matrix::build(places.size(), entry).map(Value::from)
}
