//! Lists and counts that come from a complete enumeration.

use crate::base::diagnostic::Outcome;
use crate::eval::Value;
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::maths::census;
use crate::maths::grid::MAX_SIDE;
use crate::maths::tour::{count, search};

const ORDER: Input = Type::NUMBER.named("order");
const BOARD: &[Input] = &[Type::NUMBER.named("rows"), Type::NUMBER.named("columns").optional()];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "magic_squares",
        inputs: &[ORDER],
        doc: "The normal magic squares of an order, one from each set of turns and reflections.",
        example: ("len(magic_squares(4))", "880"),
        code: |inputs| magic_squares(inputs, true),
    },
    Function {
        name: "all_magic_squares",
        inputs: &[ORDER],
        doc: "The normal magic squares of an order, with all their turns and reflections.",
        example: ("len(all_magic_squares(3))", "8"),
        code: |inputs| magic_squares(inputs, false),
    },
    Function {
        name: "count_tours",
        inputs: BOARD,
        doc: "The number of knight's tours of a board. A path counts once from each end.",
        example: ("count_tours(5)", "1728"),
        code: |inputs| Ok((count::directed(board(inputs)?, inputs.budget)? as usize).into()),
    },
    Function {
        name: "count_closed_tours",
        inputs: BOARD,
        doc: "The number of closed knight's tours of a board. A closed path counts once.",
        example: ("count_closed_tours(5, 6)", "8"),
        code: |inputs| Ok((count::closed(board(inputs)?, inputs.budget)? as usize).into()),
    },
    Function {
        name: "count_four_strand_tours",
        inputs: &[ORDER],
        doc: "The number of magic tours in the family that `quadrille search` lists, for an \
              order from 8 to 16.",
        example: ("count_four_strand_tours(8)", "0"),
        code: |inputs| Ok(search::count_family(inputs[0].between(8, 16)?, inputs.budget)?.into()),
    },
];

fn magic_squares(inputs: &Inputs, distinct: bool) -> Outcome<Value> {
    let order = inputs[0].between(1, MAX_SIDE)?;
    Value::list(census::magic_squares(order, distinct, inputs.budget)?)
}

/// Rows and columns. One number is a square.
fn board(inputs: &Inputs) -> Outcome<(usize, usize)> {
    let columns = inputs.values.get(1).unwrap_or(&inputs[0]);
    Ok((inputs[0].between(1, MAX_SIDE)?, columns.between(1, MAX_SIDE)?))
}
