//! The claims that a grid is a knight's tour, and a tour's other numberings.

use super::checking::{Effort, GRID, checked, copied};
use super::leapers::refuse_other_rules;
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Inputs, Type};
use crate::eval::{Value, grids};
use crate::maths::check::{Verdict, square, tour as check};
use crate::maths::matrix::Matrix;
use crate::maths::tour::{self, Board};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "tour",
        inputs: &[GRID],
        doc: "Holds if the grid holds the numbers from 1 up, each a knight's move from the next.",
        example: ("magic(5).tour", "false"),
        code: |inputs| decide(inputs, check::tour),
    },
    Function {
        name: "closed",
        inputs: &[GRID],
        doc: "Holds if the grid is a tour whose two ends are a knight's move apart.",
        example: ("tour(euler).closed", "true"),
        code: |inputs| decide(inputs, check::closed),
    },
    Function {
        name: "magic_starts",
        inputs: &[GRID],
        doc: "The numbers above 1 from which a closed tour can be renumbered to be semimagic.",
        example: ("tour(euler).magic_starts", "[]"),
        code: |inputs| {
            refuse_other_rules(inputs)?;
            let Some(board) = checked(inputs, Effort::Walk)?.small() else {
                bail!("only a closed tour can be renumbered")
            };
            match check::magic_starts(board) {
                Ok(starts) => Value::list(starts),
                Err(witness) => bail!("only a closed tour can be renumbered: {}", witness.text),
            }
        },
    },
    Function {
        name: "cyclic",
        inputs: &[GRID],
        doc: "Holds if the grid is a closed, semimagic tour, and is semimagic too when it \
              is numbered from some other cell.",
        example: ("tour(jaenisch).cyclic", "true"),
        code: |inputs| {
            refuse_other_rules(inputs)?;
            decide(inputs, check::cyclic)
        },
    },
    Function {
        name: "reverse",
        inputs: &[GRID],
        doc: "A tour numbered from its other end.",
        example: ("tour(3x4).reverse[1, 1]", "12"),
        code: |inputs| Ok(tour::reversed(as_tour(copied(inputs)?)?).into()),
    },
    Function {
        name: "renumber",
        inputs: &[GRID, Type::NUMBER.named("k"), Type::NUMBER.named("c").optional()],
        doc: "A closed tour numbered from the cell that holds `k`. With `c`, it is numbered from \
              the cell in row `k` and column `c`.",
        example: ("tour(euler).renumber(1, 1)[1, 1]", "1"),
        code: |inputs| {
            let matrix = copied(inputs)?;
            let board = require(matrix, "a closed tour", check::closed)?;
            let first = match inputs.values.get(2) {
                Some(column) => board[grids::cell(matrix, &inputs[1], column)?],
                None => inputs[1].between(1, matrix.area())? as i32,
            };
            Ok(tour::renumbered(board, first).into())
        },
    },
    Function {
        name: "same_path",
        inputs: &[GRID, Type::GRID.named("other")],
        doc: "Holds if two tours draw the same lines, whatever their starts and directions.",
        example: ("same_path(tour(euler).renumber(9), tour(euler).reverse)", "true"),
        code: |inputs| {
            refuse_other_rules(inputs)?;
            let (one, other) = (as_tour(copied(inputs)?)?, as_tour(inputs[1].matrix()?)?);
            let otherwise = "one tour makes a move that the other does not";
            Ok(Value::holds_if(tour::same_path(one, other), otherwise))
        },
    },
];

/// The board of a grid that must be a tour.
pub fn as_tour(matrix: &Matrix) -> Outcome<&Board> {
    require(matrix, "a tour", check::tour)
}

fn require<'m>(
    matrix: &'m Matrix,
    wanted: &str,
    checker: fn(&Board) -> Verdict,
) -> Outcome<&'m Board> {
    let Some(board) = matrix.small() else { bail!("this needs {wanted}") };
    match checker(board) {
        Ok(()) => Ok(board),
        Err(witness) => bail!("this needs {wanted}, but {}", witness.text),
    }
}

fn decide(inputs: &Inputs, checker: fn(&Board) -> Verdict) -> Outcome<Value> {
    let matrix = checked(inputs, Effort::Walk)?;
    if let Some(board) = matrix.small() {
        return Ok(checker(board).into());
    }

    // Some entry is no small integer, and `normal` says which.
    let witness = square::normal(&matrix.scalars()?).err();
    Ok(Value::fails(witness.unwrap_or_else(|| "its entries are not 1, 2, 3, …".to_string().into())))
}
