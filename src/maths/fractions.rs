//! Arithmetic on long fractions, after Knuth (The Art of Computer Programming, 4.5.1).
//!
//! Common divisors are sought before the parts are multiplied out. So adding a short fraction to a
//! long one takes one pass over the long one, where reducing the result would take its square.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

/// The greatest common divisor, which is never negative.
fn common_divisor(a: &BigInt, b: &BigInt) -> BigInt {
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    if short.is_zero() {
        return long.abs();
    }

    // The binary method takes a pass for each bit or two, so divisions even out the lengths first.
    let (mut long, mut short) = (short.clone(), long % short);
    while !short.is_zero() && long.bits() > short.bits() + 64 {
        (long, short) = (short.clone(), long % short);
    }
    long.gcd(&short)
}

/// `a + b`, in its lowest terms.
pub fn sum(a: &BigRational, b: &BigRational) -> BigRational {
    let shared = common_divisor(a.denom(), b.denom());
    if shared.is_one() {
        let above = a.numer() * b.denom() + b.numer() * a.denom();
        return BigRational::new_raw(above, a.denom() * b.denom());
    }

    let only_in_a = a.denom() / &shared;
    let above = a.numer() * (b.denom() / &shared) + b.numer() * &only_in_a;
    let common = common_divisor(&above, &shared);
    BigRational::new_raw(above / &common, only_in_a * (b.denom() / &common))
}

/// `a - b`, in its lowest terms.
pub fn difference(a: &BigRational, b: &BigRational) -> BigRational {
    sum(a, &-b)
}

/// `a * b`, in its lowest terms.
pub fn product(a: &BigRational, b: &BigRational) -> BigRational {
    let one = common_divisor(a.numer(), b.denom());
    let other = common_divisor(b.numer(), a.denom());

    let above = (a.numer() / &one) * (b.numer() / &other);
    BigRational::new_raw(above, (a.denom() / &other) * (b.denom() / &one))
}

/// The whole number nearest to `above / below`, where `below` is positive. A half goes away from 0.
pub fn nearest(above: &BigInt, below: &BigInt) -> BigInt {
    (above.abs() * 2 + below) / (below * 2) * above.signum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::random::Random;

    /// A product of small factors, so that common divisors are common.
    fn smooth(random: &mut Random) -> BigInt {
        let factors = random.below(60);
        (0..factors).map(|_| BigInt::from(1 + random.below(40))).product()
    }

    fn fraction(random: &mut Random) -> BigRational {
        let sign = BigInt::from(random.below(5)) - 2;
        BigRational::new(sign * smooth(random), smooth(random))
    }

    #[test]
    fn results_have_the_same_parts_as_those_that_are_reduced_afterwards() {
        let mut random = Random::new(7);
        for round in 0..2000 {
            let a = fraction(&mut random);
            let b = if round % 10 == 0 { a.clone() } else { fraction(&mut random) };

            assert_eq!(sum(&a, &b).into_raw(), (&a + &b).into_raw());
            assert_eq!(difference(&a, &b).into_raw(), (&a - &b).into_raw());
            assert_eq!(product(&a, &b).into_raw(), (&a * &b).into_raw());
            assert_eq!(nearest(a.numer(), a.denom()), a.round().to_integer());
        }
    }
}
