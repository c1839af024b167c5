//! Functions of whole numbers: primes, divisors, digits and counting.

use super::lists::items_or_inputs;
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{Value, arithmetic};
use crate::maths::budget::Budget;
use crate::maths::{Made, integers, primes};
use crate::syntax::expression::Operator;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

const N: Input = Type::NUMBER.named("n");
const MOST_WIDTH: usize = 100_000;
const BASE: Input = Type::NUMBER.named("base").optional();
const NUMBER_OR_LIST: Type =
    Type::new("a number or a list", |value| value.is_numeric() || matches!(value, Value::List(_)));
const SEVERAL: &[Input] = &[NUMBER_OR_LIST.named("numbers"), Type::NUMBER.named("more").repeated()];
/// The steps that may go into finding a factor to show.
const WITNESS_STEPS: u64 = 2_000_000;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "is_prime",
        inputs: &[N],
        doc: "Holds if a whole number is prime. Above 24 digits it may be undecided, as it never \
              settles for probably.",
        example: ("[is_prime(97), is_prime(91)]", "[true, false]"),
        code: is_prime,
    },
    Function {
        name: "primes",
        inputs: &[N],
        doc: "The primes up to `n`.",
        example: ("primes(20)", "[2, 3, 5, 7, 11, 13, 17, 19]"),
        code: |inputs| {
            let all = primes::up_to(inputs[0].integer()?.max(0) as u64, inputs.budget)?;
            Value::list(all.into_iter().map(|prime| prime as i64))
        },
    },
    Function {
        name: "factors",
        inputs: &[N],
        doc: "The prime factors of a positive number, ascending and with repeats.",
        example: ("factors(360)", "[2, 2, 2, 3, 3, 5]"),
        code: |inputs| Value::list(primes::factors(&*inputs[0].whole()?, inputs.budget)?),
    },
    Function {
        name: "divisors",
        inputs: &[N],
        doc: "The divisors of a positive number, from 1 up to itself.",
        example: ("divisors(28)", "[1, 2, 4, 7, 14, 28]"),
        code: |inputs| Value::list(primes::divisors(&*inputs[0].whole()?, inputs.budget)?),
    },
    Function {
        name: "gcd",
        inputs: SEVERAL,
        doc: "The greatest common divisor of several whole numbers, or of a list of them.",
        example: ("gcd(12, 18)", "6"),
        code: |inputs| match inputs.values {
            [Value::Integer(a), Value::Integer(b)] => {
                Ok(BigInt::from(a.unsigned_abs().gcd(&b.unsigned_abs())).into())
            }
            _ => combined(inputs, 0, integers::gcd),
        },
    },
    Function {
        name: "lcm",
        inputs: SEVERAL,
        doc: "The least common multiple of several whole numbers, or of a list of them.",
        example: ("lcm(1..10)", "2520"),
        code: |inputs| combined(inputs, 1, integers::lcm),
    },
    Function {
        name: "factorial",
        inputs: &[N],
        doc: "The product of the numbers from 1 to `n`.",
        example: ("factorial(20)", "2432902008176640000"),
        code: |inputs| Ok(integers::factorial(&*inputs[0].whole()?, inputs.budget)?.into()),
    },
    Function {
        name: "binomial",
        inputs: &[N, Type::NUMBER.named("k")],
        doc: "The number of ways to choose `k` things from `n`. If `n` is a fraction or has \
              symbols, it is n(n − 1)…(n − k + 1)/k!.",
        example: ("binomial(52, 5)", "2598960"),
        code: binomial,
    },
    Function {
        name: "isqrt",
        inputs: &[N],
        doc: "The greatest whole number whose square is at most `n`.",
        example: ("isqrt(99)", "9"),
        code: |inputs| Ok(integers::isqrt(&*inputs[0].whole()?, inputs.budget)?.into()),
    },
    Function {
        name: "is_square",
        inputs: &[N],
        doc: "Holds if a whole number is the square of another.",
        example: ("is_square(sum([k^2 for k in 1..24]))", "true"),
        code: is_square,
    },
    Function {
        name: "pow_mod",
        inputs: &[
            Type::NUMBER.named("base"),
            Type::NUMBER.named("exponent"),
            Type::NUMBER.named("m"),
        ],
        doc: "`base^exponent % m`, without the large power. An exponent of -1 gives the inverse.",
        example: ("pow_mod(2, 340, 341)", "1"),
        code: |inputs| {
            let (base, exponent, modulus) =
                (inputs[0].whole()?, inputs[1].whole()?, inputs[2].whole()?);
            Ok(integers::pow_mod(&base, &exponent, &modulus, inputs.budget)?.into())
        },
    },
    Function {
        name: "xor",
        inputs: SEVERAL,
        doc: "The sum in binary without carries, or nim-sum, of whole numbers or of a list.",
        example: ("xor(3, 5, 7)", "1"),
        code: |inputs| match inputs.values {
            [Value::Integer(a), Value::Integer(b)] => Ok(Value::Integer(a ^ b)),
            _ => combined(inputs, 0, |a, b, budget| {
                budget.spend(30 + (a.bits() + b.bits()) as usize / 64)?;
                Ok(a ^ b)
            }),
        },
    },
    Function {
        name: "digits",
        inputs: &[N, BASE, Type::NUMBER.named("width").by_key()],
        doc: "The digits of a whole number that is not negative, from the left. The base is 10 \
              unless one is given. Zeros in front make up a `width`.",
        example: ("[digits(1729), digits(6, base=2, width=4)]", "[[1, 7, 2, 9], [0, 1, 1, 0]]"),
        code: |inputs| {
            let digits = integers::digits(&*inputs[0].whole()?, base(inputs)?, inputs.budget)?;
            let width = inputs.option("width").map(|own| own.between(1, MOST_WIDTH)).transpose()?;
            let zeros = width.unwrap_or(0).saturating_sub(digits.len());
            inputs.spend(zeros)?;
            Value::list(std::iter::repeat_n(0, zeros).chain(digits).map(|digit| digit as i64))
        },
    },
    Function {
        name: "from_digits",
        inputs: &[Type::LIST.named("digits"), BASE],
        doc: "The number that some digits make.",
        example: ("from_digits(reverse(digits(1089)))", "9801"),
        code: |inputs| {
            let base = base(inputs)?;
            let digit = |digit: &Value| Ok(digit.between(0, base as usize - 1)? as u64);
            let digits: Vec<u64> = inputs[0].items()?.iter().map(digit).collect::<Outcome<_>>()?;
            Ok(integers::from_digits(&digits, base, inputs.budget)?.into())
        },
    },
];

fn base(inputs: &Inputs) -> Outcome<u64> {
    match inputs.values.get(1).map(Value::integer).transpose()? {
        None => Ok(10),
        Some(base @ 2..) => Ok(base as u64),
        Some(base) => bail!("a base is at least 2, not {base}"),
    }
}

fn combined(
    inputs: &Inputs,
    start: i64,
    combine: fn(&BigInt, &BigInt, &Budget) -> Made<BigInt>,
) -> Outcome<Value> {
    let mut result = BigInt::from(start);
    for number in &items_or_inputs(inputs)?.items {
        result = combine(&result, &*number.whole()?, inputs.budget)?;
    }
    Ok(result.into())
}

fn is_prime(inputs: &Inputs) -> Outcome<Value> {
    let n = inputs[0].whole()?;
    Ok(inputs.verdict(primes::is_prime(&n, inputs.budget)?, || {
        let factors = primes::factors(&n, &Budget::new(WITNESS_STEPS)).unwrap_or_default();
        match factors.first() {
            Some(least) => {
                format!("{} = {least} × {}", inputs[0].brief(), Value::from(&*n / least).brief())
            }
            None => format!("{} is not prime", inputs[0].brief()),
        }
    }))
}

fn is_square(inputs: &Inputs) -> Outcome<Value> {
    let n = inputs[0].whole()?;
    if n.is_negative() {
        return Ok(inputs.verdict(false, || format!("{} is negative", inputs[0].brief())));
    }

    let root = integers::isqrt(&n, inputs.budget)?;
    Ok(inputs.verdict(&root * &root == *n, || {
        let [below, above] = [root.clone(), &root + 1].map(|root| Value::from(root).brief());
        format!("{} lies between {below}² and {above}²", inputs[0].brief())
    }))
}

fn binomial(inputs: &Inputs) -> Outcome<Value> {
    let budget = inputs.budget;
    if let Ok(n) = inputs[0].whole() {
        return Ok(integers::binomial(&n, &*inputs[1].whole()?, budget)?.into());
    }

    let k = inputs[1].integer()?;
    let mut ways = Value::Integer((k >= 0).into());
    for taken in 0..k {
        let factor = arithmetic::apply(Operator::Subtract, &inputs[0], &taken.into(), budget)?;
        let share = arithmetic::apply(Operator::Divide, &factor, &(taken + 1).into(), budget)?;
        ways = arithmetic::apply(Operator::Multiply, &ways, &share, budget)?;
    }
    Ok(ways)
}
