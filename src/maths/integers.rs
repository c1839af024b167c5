//! Functions of whole numbers, and what arithmetic on long ones costs.

use super::budget::Budget;
use super::number::{MAX_DIGITS, Number};
use super::{Made, Refusal};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// The steps that it takes to multiply numbers of so many bits, and to add the product to a sum.
pub fn product_cost(a_bits: u64, b_bits: u64) -> usize {
    let (a, b) = (a_bits as usize / 64 + 1, b_bits as usize / 64 + 1);
    a.saturating_mul(b).saturating_add(50 + 2 * (a + b))
}

/// The steps that it takes to divide numbers of so many bits.
pub(super) fn quotient_cost(dividend_bits: u64, divisor_bits: u64) -> usize {
    let quotient_bits = dividend_bits.saturating_sub(divisor_bits);
    product_cost(quotient_bits, divisor_bits + 128).saturating_mul(2)
}

/// The most steps that it takes to find the common divisor of numbers of so many bits.
pub fn gcd_cost(a_bits: u64, b_bits: u64) -> usize {
    let (long, short) = (a_bits.max(b_bits), a_bits.min(b_bits));
    quotient_cost(long, short) + binary_gcd_cost(short)
}

fn binary_gcd_cost(bits: u64) -> usize {
    (bits as usize).saturating_mul(20 + bits as usize / 128)
}

/// Refuses a number of so many bits, if that is past the size limit.
pub(super) fn room_for(bits: u64) -> Made<()> {
    if bits <= 3 * MAX_DIGITS as u64 {
        return Ok(());
    }
    Number::Small(2).power(i64::try_from(bits - 1).unwrap_or(i64::MAX)).map(drop)
}

fn limited(n: BigInt) -> Made<BigInt> {
    room_for(n.bits())?;
    Ok(n)
}

/// The quotient of a number by one that is not 0, in its lowest terms.
pub(super) fn lowest_terms(above: &BigInt, below: &BigInt, budget: &Budget) -> Made<Number> {
    let common = gcd(above, below, budget)? * below.signum();
    budget.spend(2 * quotient_cost(above.bits().max(below.bits()), common.bits()))?;
    Number::from(BigRational::new_raw(above / &common, below / &common)).limited()
}

/// The greatest common divisor, which is never negative. That of 0 and 0 is 0.
pub fn gcd(a: &BigInt, b: &BigInt, budget: &Budget) -> Made<BigInt> {
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    if short.is_zero() {
        budget.spend(product_cost(long.bits(), 0))?;
        return Ok(long.abs());
    }

    // The binary method takes a pass for each bit or two, so one division goes first.
    budget.spend(quotient_cost(long.bits(), short.bits()))?;
    let rest = long % short;
    if rest.is_zero() {
        return Ok(short.abs());
    }
    if let (Some(a), Some(b)) = (short.magnitude().to_u64(), rest.magnitude().to_u64()) {
        budget.spend(2 * short.bits() as usize)?;
        return Ok(a.gcd(&b).into());
    }

    budget.spend(binary_gcd_cost(short.bits()))?;
    Ok(short.gcd(&rest))
}

/// The least common multiple, which is never negative, and is 0 if either number is.
pub fn lcm(a: &BigInt, b: &BigInt, budget: &Budget) -> Made<BigInt> {
    let common = gcd(a, b, budget)?;
    if common.is_zero() {
        return Ok(common);
    }

    budget.spend(quotient_cost(a.bits(), common.bits()) + product_cost(a.bits(), b.bits()))?;
    limited((a / common * b).abs())
}

/// The bits in the least common multiple of some denominators, or `most` if that is fewer.
pub fn common_length(denominators: &[&BigInt], most: u64, budget: &Budget) -> Made<u64> {
    let mut multiple = BigInt::one();
    for &denominator in denominators {
        let new_part = denominator / gcd(&multiple, denominator, budget)?;
        multiple *= new_part;
        if multiple.bits() >= most {
            return Ok(most);
        }
    }
    Ok(multiple.bits())
}

/// The product of the numbers from 1 to `n`.
pub fn factorial(n: &BigInt, budget: &Budget) -> Made<BigInt> {
    if n.is_negative() {
        return Err(Refusal::new("a negative number has no factorial"));
    }

    // n! is at least (n/4)ⁿ.
    let last = n.to_u64().unwrap_or(u64::MAX);
    room_for(last.saturating_mul(n.bits().saturating_sub(3)))?;

    let mut product = BigInt::one();
    for factor in 2..=last {
        budget.spend(10 + product.bits() as usize / 64)?;
        product *= factor;
    }
    limited(product)
}

/// The coefficient of xᵏ in (1 + x)ⁿ, for any whole `n` and `k`.
pub fn binomial(n: &BigInt, k: &BigInt, budget: &Budget) -> Made<BigInt> {
    budget.spend(2 * product_cost(n.bits().max(k.bits()), 0))?;
    if k.is_negative() || (!n.is_negative() && n < k) {
        return Ok(BigInt::zero());
    }
    if n.is_negative() {
        let size = binomial(&(k - n - 1), k, budget)?;
        return Ok(if k.is_odd() { -size } else { size });
    }

    // With k at most n/2, the answer is at least (n/k)ᵏ, and so at least 2ᵏ.
    let k = (n - k).min(k.clone());
    let count = k.to_u64().unwrap_or(u64::MAX);
    room_for(count.saturating_mul(n.bits().saturating_sub(k.bits() + 1).max(1)))?;

    let mut ways = BigInt::one();
    for taken in 0..count {
        budget.spend(product_cost(ways.bits(), n.bits()) + quotient_cost(ways.bits(), 0))?;
        ways = ways * (n - taken) / (taken + 1);
    }
    limited(ways)
}

/// The greatest integer whose square is not above `n`.
pub fn isqrt(n: &BigInt, budget: &Budget) -> Made<BigInt> {
    if n.is_negative() {
        return Err(Refusal::new("a negative number has no real square root"));
    }
    if let Some(small) = n.to_u128() {
        budget.spend(50)?;
        return Ok(small.isqrt().into());
    }

    // Newton's method divides about once for each doubling of the length.
    let rounds = n.bits().ilog2() as usize - 3;
    budget.spend(quotient_cost(n.bits(), n.bits() / 2).saturating_mul(rounds))?;
    Ok(n.sqrt())
}

/// The square root of `n`, if that is whole.
pub(super) fn whole_root(n: &BigInt, budget: &Budget) -> Made<Option<BigInt>> {
    if n.is_negative() {
        return Ok(None);
    }

    let root = isqrt(n, budget)?;
    Ok((&root * &root == *n).then_some(root))
}

/// A power's remainder, from 0 to one less than the modulus. A negative exponent means a power of
/// the inverse.
pub fn pow_mod(
    base: &BigInt,
    exponent: &BigInt,
    modulus: &BigInt,
    budget: &Budget,
) -> Made<BigInt> {
    if !modulus.is_positive() {
        return Err(Refusal::new("the modulus must be 1 or more"));
    }

    let bits = modulus.bits();
    budget.spend(quotient_cost(base.bits(), bits))?;
    let mut base = base.mod_floor(modulus);

    if exponent.is_negative() {
        budget.spend((bits as usize).saturating_mul(150 + bits as usize / 6))?;
        let none = || Refusal::new("the base has no inverse: it shares a factor with the modulus");
        base = base.modinv(modulus).ok_or_else(none)?;
    }

    let small = (base.to_u64(), exponent.magnitude().to_u64(), modulus.to_u64());
    if let (Some(base), Some(exponent), Some(modulus)) = small {
        budget.spend(10 * exponent.checked_ilog2().unwrap_or(0) as usize)?;
        return Ok(small_pow_mod(base, exponent, modulus).into());
    }

    // An odd modulus allows Montgomery's multiplication, which needs no division.
    let each_bit = product_cost(bits, bits).saturating_mul(if modulus.is_odd() { 2 } else { 4 });
    budget.spend(each_bit.saturating_mul(exponent.bits() as usize + 64))?;
    Ok(base.modpow(&exponent.abs(), modulus))
}

/// A product's remainder, in machine words. The modulus is not 0.
pub(super) fn small_times_mod(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// A power's remainder, in machine words. The modulus is not 0.
pub(super) fn small_pow_mod(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut power = 1 % modulus;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = small_times_mod(power, base, modulus);
        }
        base = small_times_mod(base, base, modulus);
        exponent /= 2;
    }
    power
}

fn require_base(base: u64) -> Made<()> {
    if base < 2 { Err(Refusal::new("the base must be 2 or more")) } else { Ok(()) }
}

/// The digits of `n`, the most significant first. The number 0 has one digit.
pub fn digits(n: &BigInt, base: u64, budget: &Budget) -> Made<Vec<u64>> {
    require_base(base)?;
    if n.is_negative() {
        return Err(Refusal::new("a negative number has no digits"));
    }

    // Each long division takes off as many digits as fit a machine word.
    let width = u64::MAX.ilog(base);
    let block = BigInt::from(base.pow(width));

    let mut digits = Vec::new();
    let mut rest = n.clone();
    while rest >= block {
        budget.spend(quotient_cost(rest.bits(), 64) + 5 * width as usize)?;
        let (quotient, remainder) = rest.div_rem(&block);
        push_digits(&mut digits, &remainder, base, width as usize);
        rest = quotient;
    }

    push_digits(&mut digits, &rest, base, 1);
    budget.spend(50 + 3 * digits.len())?;
    digits.reverse();
    Ok(digits)
}

/// Adds the digits of a number that fits a word, the least first, and at least `fewest` of them.
fn push_digits(digits: &mut Vec<u64>, word: &BigInt, base: u64, fewest: usize) {
    let end = digits.len() + fewest;
    let mut rest = word.iter_u64_digits().next().unwrap_or(0);
    while rest > 0 || digits.len() < end {
        digits.push(rest % base);
        rest /= base;
    }
}

/// The number that has these digits, the most significant first. No digits make 0.
pub fn from_digits(digits: &[u64], base: u64, budget: &Budget) -> Made<BigInt> {
    require_base(base)?;
    budget.spend(30 + digits.len())?;
    if let Some(digit) = digits.iter().find(|&&digit| digit >= base) {
        return Err(Refusal::new(format!("{digit} is not a digit in base {base}")));
    }

    let zeros = digits.iter().take_while(|&&digit| digit == 0).count();
    let digits = &digits[zeros..];
    room_for(digits.len().saturating_sub(1) as u64 * u64::from(base.ilog2()))?;

    let mut n = BigInt::zero();
    for &digit in digits {
        budget.spend(10 + n.bits() as usize / 64)?;
        n = n * base + digit;
    }
    limited(n)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::random::Random;

    fn big(n: i64) -> BigInt {
        n.into()
    }

    /// A number of up to four words, of either sign.
    fn any(random: &mut Random) -> BigInt {
        let size = (0..4).fold(big(0), |n, _| (n << 64) + random.word()) >> random.below(257);
        size * random.pick(&[-1, 1])
    }

    #[test]
    fn divisors_multiples_and_roots_meet_their_definitions() {
        let (mut random, budget) = (Random::new(1), &Budget::default());
        for _ in 0..500 {
            let shared = any(&mut random);
            let (a, b) = (any(&mut random) * &shared, any(&mut random) * &shared);

            let (mut x, mut y) = (a.abs(), b.abs());
            while !y.is_zero() {
                (x, y) = (y.clone(), x % y);
            }
            assert_eq!(gcd(&a, &b, budget).unwrap(), x);
            assert_eq!(lcm(&a, &b, budget).unwrap() * x, (&a * &b).abs());

            let root = isqrt(&a.abs(), budget).unwrap();
            assert!(root.pow(2) <= a.abs() && a.abs() < (root + 1u8).pow(2));
        }
    }

    #[test]
    fn binomials_follow_pascals_rule_and_factorials() {
        let budget = &Budget::default();
        let choose = |n, k| binomial(&big(n), &big(k), budget).unwrap();
        for n in -20..20 {
            assert_eq!((choose(n, -1), choose(n, 0)), (big(0), big(1)));
            for k in 0..25 {
                assert_eq!(choose(n + 1, k), choose(n, k) + choose(n, k - 1));
            }
        }

        let orders = |n| factorial(&big(n), budget).unwrap();
        assert_eq!((orders(0), orders(10)), (big(1), big(3_628_800)));
        assert_eq!(choose(300, 100) * orders(100) * orders(200), orders(300));
    }

    #[test]
    fn modular_powers_agree_with_plain_ones() {
        let (mut random, budget) = (Random::new(2), &Budget::default());
        for _ in 0..500 {
            let (base, modulus) = (any(&mut random), any(&mut random).abs() + 1);
            let times = random.below(20) as u32;
            let power = pow_mod(&base, &times.into(), &modulus, budget).unwrap();
            assert_eq!(power, base.pow(times).mod_floor(&modulus));

            match pow_mod(&base, &-BigInt::from(times), &modulus, budget) {
                Ok(inverse) => assert_eq!(inverse * power % &modulus, 1 % &modulus),
                Err(_) => assert!(!base.gcd(&modulus).is_one()),
            }
        }
    }

    #[test]
    fn digits_make_the_number_again() {
        let (mut random, budget) = (Random::new(3), &Budget::default());
        for _ in 0..500 {
            let n = any(&mut random).abs();
            let decimal: Vec<u64> = n.to_string().bytes().map(|b| u64::from(b - b'0')).collect();
            assert_eq!(digits(&n, 10, budget).unwrap(), decimal);

            let base = random.pick(&[2, 3, 60, 1 << 32, u64::MAX]);
            assert_eq!(from_digits(&digits(&n, base, budget).unwrap(), base, budget).unwrap(), n);
        }
    }

    #[test]
    fn what_is_undefined_or_too_large_is_refused() {
        let (budget, huge) = (&Budget::default(), big(10).pow(30));
        assert!(factorial(&big(-1), budget).is_err());
        assert!(isqrt(&big(-1), budget).is_err());
        assert!(pow_mod(&big(2), &big(2), &big(0), budget).is_err());
        assert!(digits(&big(-1), 10, budget).is_err());
        assert!(digits(&big(5), 1, budget).is_err());
        assert!(from_digits(&[1, 10], 10, budget).is_err());
        assert!(from_digits(&[1; 100_000], 10, budget).is_err());
        assert!(factorial(&huge, budget).is_err());
        assert!(binomial(&huge, &(&huge / 2), budget).is_err());
        assert!(budget.used() < 1_000_000);

        assert_eq!(binomial(&huge, &(&huge - 1), budget).unwrap(), huge);
        assert!(factorial(&big(5900), budget).is_ok());
        assert!(factorial(&big(6000), budget).is_err());
    }
}
