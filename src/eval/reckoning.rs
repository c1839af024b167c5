//! Arithmetic on single numbers, each sort in its quickest way, and what it costs.

use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::integers;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};
use std::borrow::Cow;

/// The steps that any operation on whole numbers takes, once they pass a machine word.
const WHOLE_STEPS: usize = 30;
/// Those that one on small fractions takes.
const FRACTION_STEPS: usize = 80;

/// `None` where a machine word will not do.
#[inline(always)]
pub fn small(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Remainder => floor_divide(a, b).map(|(_, remainder)| remainder),
        Operator::Divide if b < 0 => a.checked_div(b).filter(|quotient| quotient * b == a),
        Operator::Divide => {
            floor_divide(a, b).and_then(|(quotient, rest)| (rest == 0).then_some(quotient))
        }
        Operator::Power if b == 2 => a.checked_mul(a),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        _ => None,
    }
}

/// The quotient, rounded down, and the remainder. `None` unless the divisor is positive.
#[inline(always)]
pub fn floor_divide(a: i64, b: i64) -> Option<(i64, i64)> {
    if b <= 0 {
        return None;
    }
    // Processors take several times as long to divide as to shift.
    if b & (b - 1) == 0 {
        return Some((a >> b.trailing_zeros(), a & (b - 1)));
    }
    Some((a.div_euclid(b), a.rem_euclid(b)))
}

/// An operator on two numbers of any sort.
pub fn apply(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<Value> {
    let cheap = match (whole(left), whole(right)) {
        (Some(a), Some(b)) => wholes(operator, &a, &b, budget)?,
        _ => None,
    };
    if let Some(result) = cheap {
        return Ok(result);
    }

    if matches!(left, Value::Real(_)) || matches!(right, Value::Real(_)) {
        return reals(operator, left, right, budget);
    }
    if !left.has_symbols()
        && !right.has_symbols()
        && let Some(result) = fractions(operator, &left.number()?, &right.number()?, budget)?
    {
        return Ok(result);
    }

    let needs_quotient = left.is_quotient()
        || right.is_quotient()
        || (operator == Operator::Divide && right.has_symbols())
        || (operator == Operator::Power && left.has_symbols());
    if needs_quotient {
        return quotients(operator, left, right, budget);
    }
    scalars(operator, &*left.scalar()?, &*right.scalar()?, budget).map(Value::from)
}

fn quotients(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<Value> {
    let (a, b) = (left.quotient()?, right.quotient()?);
    Ok(Value::from(match operator {
        Operator::Add => a.plus(&b, budget)?,
        Operator::Subtract => a.minus(&b, budget)?,
        Operator::Multiply => a.times(&b, budget)?,
        Operator::Divide => a.over(&b, budget)?,
        Operator::Power if !right.has_symbols() => a.power(exponent(right)?, budget)?,
        _ => return Err(needs_numbers(operator)),
    }))
}

fn needs_numbers(operator: Operator) -> Diagnostic {
    Diagnostic::error(match operator {
        Operator::Power => "an exponent cannot have symbols".into(),
        _ => format!("`{}` needs numbers, and not symbols", operator.sign()),
    })
    .help("the algebra knows polynomials and their quotients; test anything else with `for`")
}

/// A whole number of any size. Cloning a small one allocates nothing.
fn whole(value: &Value) -> Option<Cow<'_, BigInt>> {
    match value {
        Value::Integer(word) => Some(Cow::Owned((*word).into())),
        Value::Big(big) if big.denom().is_one() => Some(Cow::Borrowed(big.numer())),
        _ => None,
    }
}

/// The work on whole numbers that needs no search for a common divisor.
fn wholes(operator: Operator, a: &BigInt, b: &BigInt, budget: &Budget) -> Outcome<Option<Value>> {
    let [left, right] = [a, b].map(|whole| whole.iter_u64_digits().len().max(1));
    let spend = |steps: usize| budget.spend(WHOLE_STEPS + steps);

    let result = match operator {
        Operator::Add => spend(left.max(right) / 2).map(|()| a + b)?,
        Operator::Subtract => spend(left.max(right) / 2).map(|()| a - b)?,
        Operator::Multiply => spend(left * right).map(|()| a * b)?,
        Operator::Remainder if !b.is_zero() => spend(left * right).map(|()| a.mod_floor(b))?,
        Operator::Divide if !b.is_zero() && left > 1 => {
            let (quotient, remainder) = a.div_rem(b);
            if !remainder.is_zero() {
                return Ok(None);
            }
            spend(left * right).map(|()| quotient)?
        }
        _ => return Ok(None),
    };
    Ok(Some(Number::from(result).limited()?.into()))
}

/// The work on fractions, but for powers and the remainders of long ones.
fn fractions(
    operator: Operator,
    a: &Number,
    b: &Number,
    budget: &Budget,
) -> Outcome<Option<Value>> {
    let Some(steps) = fraction_steps(operator, a, b) else { return Ok(None) };
    budget.spend(steps)?;

    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a.divide(b)?,
        Operator::Remainder => a.modulo(b)?,
        _ => return Ok(None),
    };
    Ok(Some(result.limited()?.into()))
}

/// What that work costs. `None` for the operators that it leaves out.
fn fraction_steps(operator: Operator, a: &Number, b: &Number) -> Option<usize> {
    if a.small_ratio().and(b.small_ratio()).is_some() {
        return (operator != Operator::Power).then_some(FRACTION_STEPS);
    }

    // Each pair of parts is searched for a common divisor.
    let ([above_a, below_a], [above_b, below_b]) = (a.part_bits(), b.part_bits());
    let pairs = match operator {
        Operator::Add | Operator::Subtract => {
            [(below_a, below_b), (a.bits() + b.bits(), below_a.min(below_b))]
        }
        Operator::Multiply => [(above_a, below_b), (above_b, below_a)],
        Operator::Divide => [(above_a, above_b), (below_a, below_b)],
        _ => return None,
    };

    let divisors: usize = pairs.iter().map(|&(one, other)| integers::gcd_cost(one, other)).sum();
    Some(FRACTION_STEPS + divisors + 2 * integers::product_cost(a.bits(), b.bits()))
}

fn reals(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<Value> {
    if left.has_symbols() || right.has_symbols() {
        bail!("undecided: the algebra joins symbols only with whole numbers and fractions");
    }

    let (a, b) = (left.real()?, right.real()?);
    let result = match operator {
        Operator::Add => a.plus(&b, budget)?,
        Operator::Subtract => a.minus(&b, budget)?,
        Operator::Multiply => a.times(&b, budget)?,
        Operator::Divide => a.over(&b, budget)?,
        Operator::Remainder => {
            let times = a.over(&b, budget)?.floor(budget)?;
            a.minus(&b.times(&times.into(), budget)?, budget)?
        }
        Operator::Power => a.power(exponent(right)?, budget)?,
        _ => bail!("`{}` does not apply to numbers", operator.sign()),
    };
    Ok(result.into())
}

fn exponent(value: &Value) -> Outcome<i64> {
    match value {
        Value::Integer(exponent) => Ok(*exponent),
        Value::Big(big) if big.is_integer() => {
            bail!("this exponent is past the limit: it must fit in 64 bits")
        }
        _ => Err(Diagnostic::error(
            "an exponent must be a whole number, so that the result is exact",
        )
        .help("write `sqrt(x)` for a square root, or `exp(y * ln(x))` for any other power")),
    }
}

/// An operator on two fractions or polynomials, whose result is one too.
pub fn scalars(operator: Operator, a: &Scalar, b: &Scalar, budget: &Budget) -> Outcome<Scalar> {
    if let (Some(a), Some(b)) = (a.small(), b.small())
        && let Some(result) = small(operator, a, b)
    {
        return Ok(result.into());
    }

    let terms = 1 + a.terms().len().max(b.terms().len());
    budget.spend(a.cost() + b.cost() + terms * a.constant().cost().max(b.constant().cost()))?;

    let result = match (operator, a.number(), b.number()) {
        (Operator::Add, ..) => (a + b).bounded()?,
        (Operator::Subtract, ..) => (a - b).bounded()?,
        (Operator::Multiply, ..) => a.times(b, budget)?,
        (Operator::Divide, _, Some(divisor)) => {
            // Even whole numbers are searched for a common divisor.
            let words = (a.constant().bits() + divisor.bits()) as usize / 64;
            budget.spend(60 * words * words)?;
            a.over(divisor)?
        }
        (Operator::Divide, _, None) => match a.exactly_over(b, budget)? {
            Some(quotient) => quotient,
            None => bail!("a grid holds polynomials, and {b} does not divide {a}"),
        },
        (Operator::Remainder, Some(a), Some(b)) => a.modulo(b)?.into(),
        (Operator::Power, Some(a), Some(b)) => a.power(exponent(&b.clone().into())?)?.into(),
        (Operator::Power, None, Some(&Number::Small(times @ 0..))) => {
            a.power(times as u64, budget)?
        }
        _ => return Err(needs_numbers(operator)),
    };

    budget.spend(result.cost())?;
    Ok(result)
}
