//! The claims that a grid is some kind of square. `maths::check` decides them.

use super::checking::{Effort, GRID, checked, on_entries};
use super::sums::squared;
use crate::eval::function::Function;
use crate::maths::check::square;

/// The code of a claim that one checker decides.
macro_rules! decided_by {
    ($checker:path, $effort:expr) => {
        |inputs| Ok(on_entries!(checked(inputs, $effort)?, |grid| $checker(grid)).into())
    };
}

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "equal_lines",
        inputs: &[GRID],
        doc: "Holds if the rows have one sum and the columns have one sum, which in a square are \
              the same.",
        example: ("grid(franklin).equal_lines", "true"),
        code: decided_by!(square::equal_lines, Effort::Sums),
    },
    Function {
        name: "equal_sums",
        inputs: &[GRID],
        doc: "Holds if the rows, the columns and both diagonals of a square have one sum.",
        example: ("grid(franklin).equal_sums", "false"),
        code: decided_by!(square::equal_sums, Effort::Sums),
    },
    Function {
        name: "semimagic",
        inputs: &[GRID],
        doc: "Holds if the grid's rows have one sum, its columns have one sum, and no entry \
              comes twice.",
        example: ("grid(franklin).semimagic", "true"),
        code: decided_by!(square::semimagic, Effort::Sums),
    },
    Function {
        name: "magic",
        inputs: &[GRID],
        doc: "Holds if the grid's rows, columns and two diagonals have one sum, and no entry \
              comes twice.",
        example: ("grid(sagrada-familia).magic", "false"),
        code: decided_by!(square::magic, Effort::Sums),
    },
    Function {
        name: "normal",
        inputs: &[GRID],
        doc: "Holds if the entries are the numbers from 1 to the number of cells.",
        example: ("(magic(3) + 1).normal", "false"),
        code: decided_by!(square::normal, Effort::Sums),
    },
    Function {
        name: "pandiagonal",
        inputs: &[GRID],
        doc: "Holds if the grid's rows, columns and diagonals have one sum, broken diagonals \
              too. Entries may repeat.",
        example: ("magic(khajuraho).pandiagonal", "true"),
        code: decided_by!(square::pandiagonal, Effort::Sums),
    },
    Function {
        name: "associative",
        inputs: &[GRID],
        doc: "Holds if all pairs of cells that are opposite through the centre have one sum. It \
              says nothing of lines.",
        example: ("magic(durer).associative", "true"),
        code: decided_by!(square::associative, Effort::Sums),
    },
    Function {
        name: "most_perfect",
        inputs: &[GRID],
        doc: "Holds if the grid is magic, all its wrapped 2×2 blocks have one sum, and so do all \
              pairs of cells that are half a diagonal apart.",
        example: ("magic(khajuraho).most_perfect", "true"),
        code: decided_by!(square::most_perfect, Effort::Walk),
    },
    Function {
        name: "bordered",
        inputs: &[GRID],
        doc: "Holds if the grid is magic, and stays so as each frame is taken off, down to order \
              3 or 4. It is false at order 4, which has no inner square.",
        example: ("magic(7, method=bordered).bordered", "true"),
        code: decided_by!(square::bordered, Effort::Sums),
    },
    Function {
        name: "bimagic",
        inputs: &[GRID],
        doc: "Holds if the grid is magic, and its lines still have one sum when each entry is \
              squared.",
        example: ("magic(pfeffermann).bimagic", "true"),
        code: |inputs| {
            let matrix = checked(inputs, Effort::Sums)?;
            let squares = squared(matrix, inputs)?.scalars()?;
            Ok(on_entries!(matrix, |grid| square::bimagic(grid, &squares)).into())
        },
    },
    Function {
        name: "latin",
        inputs: &[GRID],
        doc: "Holds if each entry is in every row and every column exactly once.",
        example: ("grid(3, formula=mod(i + j, 3)).latin", "true"),
        code: decided_by!(square::latin, Effort::Lookup),
    },
    Function {
        name: "partial_latin",
        inputs: &[GRID],
        doc: "Holds if each entry other than 0 is in every row and every column exactly once.",
        example: ("grid([[1, 0], [0, 1]]).partial_latin", "true"),
        code: decided_by!(square::partial_latin, Effort::Lookup),
    },
    Function {
        name: "satin",
        inputs: &[GRID],
        doc: "Holds if each row and each column has one entry other than 0, and all those are \
              equal.",
        example: ("grid([[0, 5], [5, 0]]).satin", "true"),
        code: decided_by!(square::satin, Effort::Lookup),
    },
];
