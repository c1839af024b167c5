//! Functions of numbers. Most of them work entry by entry on lists and grids too.

use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{Value, arithmetic};
use crate::maths::number::Number;
use crate::maths::puzzle::digits;
use crate::syntax::expression::Operator;
use num_bigint::BigInt;
use num_integer::Integer;

const X: Input = Type::NUMBERS.named("x");
const NUMERAL: Type =
    Type::new("text or a number", |value| matches!(value, Value::Text(_) | Value::Scalar(_)));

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
        name: "gcd",
        inputs: &[Type::NUMBER.named("a"), Type::NUMBER.named("b")],
        doc: "The greatest common divisor of two whole numbers of at most 18 digits.",
        example: ("gcd(12, 18)", "6"),
        code: |inputs| {
            let divisor = BigInt::from(inputs[0].integer()?).gcd(&inputs[1].integer()?.into());
            Ok(Number::from(divisor).into())
        },
    },
    Function {
        name: "abs",
        inputs: &[X],
        doc: "A number without its sign.",
        example: ("abs([-3, 2])", "[3, 2]"),
        code: |inputs| each_number(inputs, Number::abs),
    },
    Function {
        name: "floor",
        inputs: &[X],
        doc: "The greatest whole number that is not above `x`.",
        example: ("floor(7/2)", "3"),
        code: |inputs| each_number(inputs, Number::floor),
    },
    Function {
        name: "ceil",
        inputs: &[X],
        doc: "The least whole number that is not below `x`.",
        example: ("ceil(7/2)", "4"),
        code: |inputs| each_number(inputs, |x| -&(-x).floor()),
    },
    Function {
        name: "round",
        inputs: &[X],
        doc: "The nearest whole number. A half goes away from zero.",
        example: ("round([5/2, -5/2])", "[3, -3]"),
        code: |inputs| each_number(inputs, Number::round),
    },
    Function {
        name: "dozenal",
        inputs: &[NUMERAL.named("digits")],
        doc: "The number that some digits make in base twelve, where ten is X and eleven is Y.",
        example: ("dozenal(\"1X\")", "22"),
        code: dozenal,
    },
];

fn each_number(inputs: &Inputs, change: fn(&Number) -> Number) -> Outcome<Value> {
    arithmetic::map(&inputs[0], inputs.budget, &|scalar| {
        Ok(change(Value::from(scalar.clone()).number()?).into())
    })
}

fn dozenal(inputs: &Inputs) -> Outcome<Value> {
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
