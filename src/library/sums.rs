//! The sums of a grid's lines, and what it is as a matrix.

use super::checking::{Effort, GRID, checked, copied, on_entries, order};
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Inputs, Type};
use crate::eval::{Value, arithmetic, determinants, grids};
use crate::maths::check::{self, Entry, square};
use crate::maths::grid::{Grid, Line};
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::maths::{algebra, form, spectrum};
use crate::syntax::expression::Operator;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "constant",
        inputs: &[GRID],
        doc: "The common sum of a square's rows and columns. There is none if they differ.",
        example: ("magic(4).constant", "34"),
        code: |inputs| {
            on_entries!(summed_square(inputs)?, |grid| Ok(constant(grid, inputs)?.into()))
        },
    },
    Function {
        name: "row_sums",
        inputs: &[GRID],
        doc: "The sum of each row.",
        example: ("grid([[1, 2], [3, 4]]).row_sums", "[3, 7]"),
        code: |inputs| on_entries!(summed(inputs)?, |grid| sums(grid, square::row_sums)),
    },
    Function {
        name: "column_sums",
        inputs: &[GRID],
        doc: "The sum of each column.",
        example: ("grid([[1, 2], [3, 4]]).column_sums", "[4, 6]"),
        code: |inputs| on_entries!(summed(inputs)?, |grid| sums(grid, square::column_sums)),
    },
    Function {
        name: "diagonal_sums",
        inputs: &[GRID],
        doc: "The sums of the main diagonal and of the antidiagonal.",
        example: ("grid(franklin).diagonal_sums", "[228, 292]"),
        code: |inputs| {
            on_entries!(summed_square(inputs)?, |grid| sums(grid, square::diagonal_sums))
        },
    },
    Function {
        name: "broken_sums",
        inputs: &[GRID],
        doc: "The sums of the broken diagonals, in the order of `broken_diagonals`.",
        example: ("magic(3).broken_sums", "[12, 18, 24, 6]"),
        code: |inputs| on_entries!(summed_square(inputs)?, |grid| sums(grid, square::broken_sums)),
    },
    Function {
        name: "magic_diagonal",
        inputs: &[GRID],
        doc: "The main diagonal, or else the antidiagonal, whichever sums to the constant.",
        example: ("magic(3).magic_diagonal", "[8, 5, 2]"),
        code: |inputs| {
            let matrix = summed_square(inputs)?;
            grids::line(matrix, on_entries!(matrix, |grid| magic_diagonal(grid, inputs)?))
        },
    },
    Function {
        name: "adjacent_sums",
        inputs: &[GRID],
        doc: "The sums of the two broken diagonals that run beside a diagonal \
              whose sum is the constant.",
        example: ("magic(3).adjacent_sums", "[12, 18]"),
        code: |inputs| on_entries!(summed_square(inputs)?, |grid| adjacent_sums(grid, inputs)),
    },
    Function {
        name: "squared",
        inputs: &[GRID],
        doc: "The grid with each entry squared.",
        example: ("magic(3).squared.row_sums", "[101, 83, 101]"),
        code: |inputs| Ok(squared(copied(inputs)?, inputs)?.into()),
    },
    Function {
        name: "rank",
        inputs: &[GRID],
        doc: "The rank of a grid of numbers, as a matrix.",
        example: ("magic(4).rank", "3"),
        code: |inputs| Ok(rank_and_determinant(inputs)?.0.into()),
    },
    Function {
        name: "determinant",
        inputs: &[GRID],
        doc: "The determinant of a square grid, which may hold symbols.",
        example: ("magic(3).determinant", "-360"),
        code: |inputs| {
            order(inputs)?;
            if inputs[0].has_symbols() {
                return determinants::determinant(&entries(inputs)?, inputs.budget);
            }
            Ok(rank_and_determinant(inputs)?.1.limited()?.into())
        },
    },
    Function {
        name: "trace",
        inputs: &[GRID],
        doc: "The sum of the main diagonal of a square grid.",
        example: ("magic(3).trace", "15"),
        code: |inputs| {
            on_entries!(summed_square(inputs)?, |grid| Ok(line_sum(grid, Line::Diagonal(0)).into()))
        },
    },
    Function {
        name: "inverse",
        inputs: &[GRID],
        doc: "The inverse of a square grid of numbers. It is `grid^-1`.",
        example: ("grid([[2, 1], [1, 1]]).inverse", "1 -1; -1 2"),
        code: |inputs| Ok(arithmetic::inverse(&square_of_numbers(inputs)?, inputs.budget)?.into()),
    },
    Function {
        name: "charpoly",
        inputs: &[GRID, Type::NUMBER.named("x").optional()],
        doc: "The characteristic polynomial det(xI − A) at `x`, which may be a symbol. Without \
              `x`, its coefficients from the highest power down.",
        example: ("magic(3).charpoly(sym(x))", "x^3 - 15x^2 - 24x + 360"),
        code: charpoly,
    },
    Function {
        name: "eigenvalues",
        inputs: &[GRID],
        doc: "The real eigenvalues, ascending and with repeats. Fractions and the roots of \
              quadratics are exact.",
        example: ("magic(3).eigenvalues", "[-2√6, 2√6, 15]"),
        code: |inputs| {
            Value::list(spectrum::eigenvalues(&square_of_numbers(inputs)?, inputs.budget)?)
        },
    },
    Function {
        name: "dimension",
        inputs: &[GRID],
        doc: "The number of independent ways in which the entries of a form can vary.",
        example: ("form(4, conditions=pandiagonal).dimension", "5"),
        code: |inputs| Ok(form::dimension(&summed(inputs)?.scalars()?, inputs.budget)?.into()),
    },
];

/// The grid with each entry squared.
pub fn squared(matrix: &Matrix, inputs: &Inputs) -> Outcome<Matrix> {
    inputs.spend(3 * matrix.cost() + 60 * matrix.area())?;
    let entry = |cell| matrix.get(cell).map(|entry| entry.times(&entry, inputs.budget)).transpose();
    Ok(Matrix::build(matrix.size(), entry)?)
}

fn summed<'a>(inputs: &'a Inputs) -> Outcome<&'a Matrix> {
    checked(inputs, Effort::Sums)
}

fn summed_square<'a>(inputs: &'a Inputs) -> Outcome<&'a Matrix> {
    order(inputs)?;
    summed(inputs)
}

fn square_of_numbers(inputs: &Inputs) -> Outcome<Grid<Number>> {
    order(inputs)?;
    grids::numbers(copied(inputs)?)
}

fn entries(inputs: &Inputs) -> Outcome<Grid<Value>> {
    Ok(copied(inputs)?.scalars()?.map(|entry| entry.clone().into()))
}

fn charpoly(inputs: &Inputs) -> Outcome<Value> {
    let budget = inputs.budget;
    let coefficients = if inputs[0].has_symbols() {
        order(inputs)?;
        determinants::characteristic(&entries(inputs)?, budget)?
    } else {
        let numbers = spectrum::charpoly(&square_of_numbers(inputs)?, budget)?;
        numbers.into_iter().map(Value::from).collect()
    };

    let Some(x) = inputs.values.get(1) else { return Value::list(coefficients) };
    coefficients.iter().try_fold(Value::Integer(0), |sum, coefficient| {
        let raised = arithmetic::apply(Operator::Multiply, &sum, x, budget)?;
        arithmetic::apply(Operator::Add, &raised, coefficient, budget)
    })
}

fn sums<T: Entry>(grid: &Grid<T>, add_up: fn(&Grid<T>) -> Vec<T::Sum>) -> Outcome<Value> {
    Value::try_list(add_up(grid).iter().map(|sum| Ok(T::exact(sum).limited()?.into())))
}

fn line_sum<T: Entry>(grid: &Grid<T>, line: Line) -> Scalar {
    T::exact(&check::sum(grid.line(line)))
}

fn constant<T: Entry>(grid: &Grid<T>, inputs: &Inputs) -> Outcome<Scalar> {
    match square::equal_lines(grid) {
        Ok(()) => Ok(line_sum(grid, Line::Row(0))),
        Err(witness) => {
            Err(inputs.undefined(format!("this grid has no constant: {}", witness.text)))
        }
    }
}

fn magic_diagonal<T: Entry>(grid: &Grid<T>, inputs: &Inputs) -> Outcome<Line> {
    let constant = constant(grid, inputs)?;
    let diagonals = Line::main_diagonals(grid.rows());
    match diagonals.into_iter().find(|&line| line_sum(grid, line) == constant) {
        Some(line) => Ok(line),
        None => bail!("neither diagonal sums to {constant}"),
    }
}

fn adjacent_sums<T: Entry>(grid: &Grid<T>, inputs: &Inputs) -> Outcome<Value> {
    let n = grid.rows();
    let beside = if magic_diagonal(grid, inputs)? == Line::Diagonal(0) {
        [1 % n, n - 1].map(Line::Diagonal)
    } else {
        [0, n.saturating_sub(2)].map(Line::Antidiagonal)
    };
    Value::list(beside.map(|line| line_sum(grid, line)))
}

fn rank_and_determinant(inputs: &Inputs) -> Outcome<(usize, Number)> {
    let matrix = summed(inputs)?;
    inputs.spend(40 * matrix.area())?;

    Ok(algebra::rank_and_determinant(&grids::numbers(matrix)?, inputs.budget)?)
}
