//! Functions of numbers. Most of them work entry by entry on lists and grids too.

use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{Value, arithmetic};
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::puzzle::digits;
use crate::maths::real::Real;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;

const X: Input = Type::NUMBERS.named("x");
const NUMERAL: Type =
    Type::new("text or a number", |value| value.is_numeric() || matches!(value, Value::Text(_)));

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "mod",
        inputs: &[X, Type::NUMBERS.named("m")],
        doc: "The remainder of `x` on division by `m`, with the sign of `m`. It is `x % m`.",
        example: ("mod(-1, 5)", "4"),
        code: |inputs| {
            arithmetic::apply(Operator::Remainder, &inputs[0], &inputs[1], inputs.budget)
        },
    },
    Function {
        name: "abs",
        inputs: &[X],
        doc: "A number without its sign.",
        example: ("abs([-3, 2])", "[3, 2]"),
        code: |inputs| each_number(inputs, Number::abs, |x, budget| x.abs(budget)),
    },
    Function {
        name: "floor",
        inputs: &[X],
        doc: "The greatest whole number that is not above `x`.",
        example: ("floor(7/2)", "3"),
        code: |inputs| each_number(inputs, Number::floor, |x, budget| Ok(x.floor(budget)?.into())),
    },
    Function {
        name: "ceil",
        inputs: &[X],
        doc: "The least whole number that is not below `x`.",
        example: ("ceil(7/2)", "4"),
        code: |inputs| {
            each_number(inputs, Number::ceiling, |x, budget| {
                let negated = Real::from(Number::ZERO).minus(x, budget)?;
                Ok((-&negated.floor(budget)?).into())
            })
        },
    },
    Function {
        name: "round",
        inputs: &[X],
        doc: "The nearest whole number. A half goes away from zero.",
        example: ("round([5/2, -5/2])", "[3, -3]"),
        code: |inputs| each_number(inputs, Number::round, |x, budget| Ok(x.round(budget)?.into())),
    },
    Function {
        name: "numerator",
        inputs: &[X],
        doc: "The numerator of a fraction or a quotient in its lowest terms, which has its sign.",
        example: ("numerator(-6/4)", "-3"),
        code: |inputs| each_fraction(inputs, |(above, _)| above),
    },
    Function {
        name: "denominator",
        inputs: &[X],
        doc: "The denominator of a fraction or a quotient in its lowest terms, which is positive.",
        example: ("denominator(-6/4)", "2"),
        code: |inputs| each_fraction(inputs, |(_, below)| below),
    },
    Function {
        name: "dozenal",
        inputs: &[NUMERAL.named("digits")],
        doc: "The number that some digits make in base twelve, where ten is X and eleven is Y.",
        example: ("dozenal(\"1X\")", "22"),
        code: dozenal,
    },
];

/// A whole number or a fraction, once the copies of a big one's parts are paid for.
fn taken_apart(value: &Value, inputs: &Inputs) -> Outcome<Number> {
    let number = value.number()?;
    if number.small().is_none() {
        inputs.spend(20)?;
    }
    Ok(number)
}

fn each_number(
    inputs: &Inputs,
    of_fraction: fn(&Number) -> Number,
    of_real: fn(&Real, &Budget) -> Made<Real>,
) -> Outcome<Value> {
    arithmetic::map(&inputs[0], inputs.budget, &|x| match x {
        Value::Real(real) => Ok(of_real(real, inputs.budget)?.into()),
        other => Ok(of_fraction(&taken_apart(other, inputs)?).into()),
    })
}

fn each_fraction(inputs: &Inputs, part: fn((Scalar, Scalar)) -> Scalar) -> Outcome<Value> {
    arithmetic::map(&inputs[0], inputs.budget, &|x| {
        let parts = match x {
            Value::Integer(whole) => ((*whole).into(), Scalar::ONE),
            Value::Symbolic(quotient) => quotient.whole_parts(inputs.budget)?,
            other => {
                let (above, below) = taken_apart(other, inputs)?.ratio().into_raw();
                (Number::from(above).into(), Number::from(below).into())
            }
        };
        Ok(part(parts).into())
    })
}

fn dozenal(inputs: &Inputs) -> Outcome<Value> {
    inputs.spend(10 * inputs[0].cost())?;
    let written = inputs[0].to_string();
    let digits = digits(12);
    let append = |number: i64, letter: char| {
        let digit = digits.iter().position(|&digit| digit == letter)?;
        number.checked_mul(12)?.checked_add(digit as i64)
    };

    match written.chars().try_fold(0, append) {
        Some(number) if !written.is_empty() => Ok(number.into()),
        _ => bail!("`{}` is not a dozenal number of at most 17 digits", inputs[0].brief()),
    }
}
