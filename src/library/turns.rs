//! The eight turns and reflections of a grid, and which of them leave it as it is.

use super::checking::{GRID, copied, searched};
use super::tours::as_tour;
use crate::base::diagnostic::Outcome;
use crate::eval::Value;
use crate::eval::function::{Function, Inputs, Type};
use crate::maths::grid::Symmetry;
use crate::maths::matrix::Matrix;
use crate::maths::tour::same_path;
use std::cmp::Ordering;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "identity",
        inputs: &[GRID],
        doc: "The grid as it is.",
        example: ("grid([[1, 2], [3, 4]]).identity", "1 2; 3 4"),
        code: |inputs| turned(inputs, Symmetry::Identity),
    },
    Function {
        name: "rotate90",
        inputs: &[GRID],
        doc: "The grid after a quarter turn clockwise.",
        example: ("grid([[1, 2], [3, 4]]).rotate90", "3 1; 4 2"),
        code: |inputs| turned(inputs, Symmetry::Rotate90),
    },
    Function {
        name: "rotate180",
        inputs: &[GRID],
        doc: "The grid after a half turn.",
        example: ("grid([[1, 2], [3, 4]]).rotate180", "4 3; 2 1"),
        code: |inputs| turned(inputs, Symmetry::Rotate180),
    },
    Function {
        name: "rotate270",
        inputs: &[GRID],
        doc: "The grid after a quarter turn anticlockwise.",
        example: ("grid([[1, 2], [3, 4]]).rotate270", "2 4; 1 3"),
        code: |inputs| turned(inputs, Symmetry::Rotate270),
    },
    Function {
        name: "mirror",
        inputs: &[GRID],
        doc: "The grid with left and right exchanged.",
        example: ("grid([[1, 2], [3, 4]]).mirror", "2 1; 4 3"),
        code: |inputs| turned(inputs, Symmetry::Mirror),
    },
    Function {
        name: "flip",
        inputs: &[GRID],
        doc: "The grid with top and bottom exchanged.",
        example: ("grid([[1, 2], [3, 4]]).flip", "3 4; 1 2"),
        code: |inputs| turned(inputs, Symmetry::Flip),
    },
    Function {
        name: "transpose",
        inputs: &[GRID],
        doc: "The grid reflected in its main diagonal.",
        example: ("grid([[1, 2], [3, 4]]).transpose", "1 3; 2 4"),
        code: |inputs| turned(inputs, Symmetry::Transpose),
    },
    Function {
        name: "antitranspose",
        inputs: &[GRID],
        doc: "The grid reflected in its antidiagonal.",
        example: ("grid([[1, 2], [3, 4]]).antitranspose", "4 2; 3 1"),
        code: |inputs| turned(inputs, Symmetry::Antitranspose),
    },
    Function {
        name: "rotate",
        inputs: &[GRID, Type::NUMBER.named("turns")],
        doc: "The grid after some quarter turns clockwise.",
        example: ("grid([[1, 2], [3, 4]]).rotate(-1)", "2 4; 1 3"),
        code: |inputs| {
            let turns =
                [Symmetry::Identity, Symmetry::Rotate90, Symmetry::Rotate180, Symmetry::Rotate270];
            let turn = turns[inputs[1].integer()?.rem_euclid(4) as usize];
            Ok(copied(inputs)?.turned(turn).into())
        },
    },
    Function {
        name: "canonical",
        inputs: &[GRID],
        doc: "The least of a grid's turns and reflections, by its entries in reading order. \
              Congruent grids have the same one.",
        example: ("magic(3).canonical", "2 7 6; 9 5 1; 4 3 8"),
        code: canonical,
    },
    Function {
        name: "symmetries",
        inputs: &[GRID],
        doc: "The names of the turns and reflections that keep a tour's path, or the entries of \
              any other grid.",
        example: ("grid([[1, 2], [2, 3]]).symmetries", "[transpose]"),
        code: |inputs| Value::list(symmetries(inputs)?),
    },
    Function {
        name: "symmetric",
        inputs: &[GRID],
        doc: "Holds if some turn or reflection keeps a tour's path, or the entries of any other \
              grid.",
        example: ("tour(beverley).symmetric", "false"),
        code: |inputs| {
            let has_any = !symmetries(inputs)?.is_empty();
            Ok(Value::holds_if(has_any, "no turn or reflection leaves it as it is"))
        },
    },
    Function {
        name: "congruent",
        inputs: &[GRID, Type::GRID.named("other")],
        doc: "Holds if some turn or reflection makes one grid from the other.",
        example: ("congruent(magic(3), magic(lo-shu))", "true"),
        code: |inputs| {
            let (matrix, other) = (searched(inputs)?, inputs[1].matrix()?);
            Ok(Value::holds_if(
                Symmetry::all().any(|symmetry| matrix.turned(symmetry) == **other),
                "none of the 8 turns and reflections makes one from the other",
            ))
        },
    },
];

fn turned(inputs: &Inputs, symmetry: Symmetry) -> Outcome<Value> {
    let matrix = inputs.grid()?;
    inputs.spend(8 * matrix.cost())?;
    Ok(matrix.turned(symmetry).into())
}

fn canonical(inputs: &Inputs) -> Outcome<Value> {
    let matrix = searched(inputs)?;
    let order = |a: &Matrix, b: &Matrix| {
        let first_difference = || a.differences(b).next().map(|cell| a.get(cell).cmp(&b.get(cell)));
        a.size().cmp(&b.size()).then_with(|| first_difference().unwrap_or(Ordering::Equal))
    };

    let least = Symmetry::all().map(|symmetry| matrix.turned(symmetry)).min_by(order);
    Ok(least.map_or_else(|| inputs[0].clone(), Value::from))
}

fn symmetries(inputs: &Inputs) -> Outcome<Vec<&'static str>> {
    let matrix = searched(inputs)?;
    let tour = as_tour(matrix).ok();
    let keeps = |symmetry: Symmetry| match tour {
        Some(board) => same_path(board, &board.turned(symmetry)),
        None => matrix.turned(symmetry) == *matrix,
    };

    let others = Symmetry::ALL.into_iter().filter(|(_, symmetry)| *symmetry != Symmetry::Identity);
    Ok(others.filter(|(_, symmetry)| keeps(*symmetry)).map(|(name, _)| name).collect())
}
