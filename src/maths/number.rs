//! Exact rational numbers that stay in a machine word for as long as they can.

use super::{Made, Refusal, fractions};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

/// The most digits in a number, numerator and denominator together.
pub const MAX_DIGITS: usize = 20_000;

/// A decimal digit is worth log₂ 10 bits, which is just under 3.322.
const MAX_BITS: u64 = MAX_DIGITS as u64 * 3322 / 1000 + 1;

/// A rational number.
///
/// `Big` never holds what `Small` can, so the derived equality is numeric equality.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Number {
    /// An integer that fits a machine word.
    Small(i64),
    /// Any other number, in its lowest terms.
    Big(Arc<BigRational>),
}

impl Number {
    /// The number 0.
    pub const ZERO: Self = Self::Small(0);
    /// The number 1.
    pub const ONE: Self = Self::Small(1);

    /// Reads `12`, `-0.25` or `1.6e+01` exactly. `Ok(None)` means that the text is no number.
    pub fn parse(text: &str) -> Made<Option<Self>> {
        if let Ok(small) = text.parse() {
            return Ok(Some(Self::Small(small)));
        }

        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = format!("{whole}{fraction}");

        let Ok(exponent) = exponent.parse::<i32>() else { return Ok(None) };
        if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Ok(None);
        }
        if digits.len() > MAX_DIGITS {
            return Err(too_large());
        }

        let Ok(digits) = digits.parse::<BigInt>() else { return Ok(None) };
        let scale = Self::Small(10).power(i64::from(exponent) - fraction.len() as i64)?;
        let size = (&Self::from(digits) * &scale).limited()?;
        Ok(Some(if mantissa.starts_with('-') { -&size } else { size }))
    }

    /// The number as a fraction of big integers.
    pub fn ratio(&self) -> BigRational {
        match self {
            Self::Small(n) => BigRational::from_integer((*n).into()),
            Self::Big(big) => (**big).clone(),
        }
    }

    fn as_ratio(&self) -> Cow<'_, BigRational> {
        match self {
            Self::Small(_) => Cow::Owned(self.ratio()),
            Self::Big(big) => Cow::Borrowed(big),
        }
    }

    /// The number, if it is whole.
    pub fn whole(&self) -> Option<Cow<'_, BigInt>> {
        match self {
            Self::Small(n) => Some(Cow::Owned((*n).into())),
            Self::Big(big) => big.is_integer().then(|| Cow::Borrowed(big.numer())),
        }
    }

    /// Its denominator, unless it is whole.
    pub fn denominator(&self) -> Option<&BigInt> {
        match self {
            Self::Big(big) if !big.is_integer() => Some(big.denom()),
            _ => None,
        }
    }

    /// Its numerator and denominator, if each fits a machine word. Products of two then fit these.
    pub fn small_ratio(&self) -> Option<(i128, i128)> {
        match self {
            Self::Small(n) => Some(((*n).into(), 1)),
            Self::Big(big) => Some((big.numer().to_i64()?.into(), big.denom().to_i64()?.into())),
        }
    }

    /// A fraction in its lowest terms. The denominator must not be 0.
    fn reduced(numerator: i128, denominator: i128) -> Self {
        let divisor = numerator.gcd(&denominator) * denominator.signum();
        let (numerator, denominator) = (numerator / divisor, denominator / divisor);
        match i64::try_from(numerator) {
            Ok(small) if denominator == 1 => Self::Small(small),
            _ => Self::Big(Arc::new(BigRational::new_raw(numerator.into(), denominator.into()))),
        }
    }

    /// The number, if it is an integer that fits a machine word.
    pub fn small(&self) -> Option<i64> {
        match self {
            Self::Small(n) => Some(*n),
            Self::Big(_) => None,
        }
    }

    /// A floating-point number near it, for drawing and never for a verdict.
    pub fn approximate(&self) -> f64 {
        self.as_ratio().to_f64().unwrap_or(0.0)
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    /// Whether it is whole.
    pub fn is_integer(&self) -> bool {
        match self {
            Self::Small(_) => true,
            Self::Big(big) => big.is_integer(),
        }
    }

    /// About how many binary digits it has, numerator and denominator together.
    pub fn bits(&self) -> u64 {
        match self {
            Self::Small(n) => u64::from(64 - n.unsigned_abs().leading_zeros()),
            Self::Big(big) => big.numer().bits() + big.denom().bits() - 1,
        }
    }

    /// The binary digits of its numerator, and those of its denominator.
    pub fn part_bits(&self) -> [u64; 2] {
        match self {
            Self::Small(_) => [self.bits(), 1],
            Self::Big(big) => [big.numer().bits(), big.denom().bits()],
        }
    }

    /// The steps that one operation on this number takes. Reducing a fraction is quadratic.
    pub fn cost(&self) -> usize {
        let words = self.bits() as usize / 64 + 1;
        match self {
            Self::Small(_) => 10,
            Self::Big(big) if big.is_integer() => 300 + words * words,
            Self::Big(_) => 1000 + 1000 * words + 60 * words * words,
        }
    }

    /// Refuses a number past the size limit.
    pub fn limited(self) -> Made<Self> {
        if self.bits() > MAX_BITS { Err(too_large()) } else { Ok(self) }
    }

    /// The exact quotient.
    pub fn divide(&self, divisor: &Self) -> Made<Self> {
        match (self, divisor) {
            (_, Self::Small(0)) => Err(Refusal::new("division by zero")),
            (Self::Small(a), Self::Small(b)) if a.checked_rem(*b) == Some(0) => {
                Ok(Self::Small(a / b))
            }
            _ => Ok(match (self.small_ratio(), divisor.small_ratio()) {
                (Some((a, b)), Some((c, d))) => Self::reduced(a * d, b * c),
                _ => fractions::product(&self.as_ratio(), &divisor.as_ratio().recip()).into(),
            }),
        }
    }

    /// The greatest integer that is not above it.
    pub fn floor(&self) -> Self {
        match self {
            Self::Big(big) if !big.is_integer() => big.numer().div_floor(big.denom()).into(),
            whole => whole.clone(),
        }
    }

    /// The least integer that is not below it.
    pub fn ceiling(&self) -> Self {
        match self {
            Self::Big(big) if !big.is_integer() => big.numer().div_ceil(big.denom()).into(),
            whole => whole.clone(),
        }
    }

    /// The nearest integer. A half goes away from zero.
    pub fn round(&self) -> Self {
        match self {
            Self::Big(big) if !big.is_integer() => {
                fractions::nearest(big.numer(), big.denom()).into()
            }
            whole => whole.clone(),
        }
    }

    /// The remainder takes the sign of the modulus: −1 mod 5 is 4.
    pub fn modulo(&self, modulus: &Self) -> Made<Self> {
        match (self, modulus) {
            (Self::Small(a), Self::Small(b)) if *b > 0 => Ok(Self::Small(a.rem_euclid(*b))),
            _ => Ok(match (self.whole(), modulus.whole()) {
                (Some(a), Some(b)) if !modulus.is_zero() => a.mod_floor(&b).into(),
                _ => self - &(modulus * &self.divide(modulus)?.floor()),
            }),
        }
    }

    /// Raises it to a whole power, which may be negative. Here 0⁰ is 1.
    pub fn power(&self, exponent: i64) -> Made<Self> {
        let times = match self {
            // Only the parity of the exponent matters, however large it is.
            Self::Small(-1..=1) if exponent != 0 => 2 - exponent.unsigned_abs() % 2,
            _ => exponent.unsigned_abs(),
        };

        let fewest_bits = self.bits().saturating_sub(1).saturating_mul(times);
        if fewest_bits > MAX_BITS {
            return Err(too_large());
        }

        let raised = match self.small().and_then(|n| n.checked_pow(times as u32)) {
            Some(small) => Self::Small(small),
            None => Self::from(Pow::pow(self.ratio(), times)).limited()?,
        };
        if exponent < 0 { Self::ONE.divide(&raised) } else { Ok(raised) }
    }

    /// Its size, without its sign.
    pub fn abs(&self) -> Self {
        let is_negative = match self {
            Self::Small(n) => *n < 0,
            Self::Big(big) => big.is_negative(),
        };
        if is_negative { -self } else { self.clone() }
    }

    /// Writes the number with the given digits, the first of which is zero.
    pub fn in_base(&self, digits: &[char]) -> String {
        let write = |n: &BigInt| -> String {
            let (_sign, places) = n.to_radix_be(digits.len() as u32);
            places.iter().map(|&place| digits[usize::from(place)]).collect()
        };

        let ratio = self.ratio();
        let sign = if ratio.is_negative() { "-" } else { "" };
        if ratio.is_integer() {
            format!("{sign}{}", write(ratio.numer()))
        } else {
            format!("{sign}{}/{}", write(ratio.numer()), write(ratio.denom()))
        }
    }

    /// Whether some decimal places hold all of it.
    pub fn is_exact_to(&self, places: usize) -> bool {
        let scale: BigInt = Pow::pow(BigInt::from(10), places);
        scale.is_multiple_of(self.as_ratio().denom())
    }

    /// Rounds to a number of decimal places, and keeps the trailing zeros.
    pub fn decimal(&self, places: usize) -> String {
        let ratio = self.as_ratio();
        let scale: BigInt = Pow::pow(BigInt::from(10), places);
        let scaled = fractions::nearest(&(ratio.numer() * scale), ratio.denom());

        let digits = format!("{:0>width$}", scaled.abs().to_string(), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);

        let sign = if scaled.is_negative() { "-" } else { "" };
        let point = if places > 0 { "." } else { "" };
        format!("{sign}{whole}{point}{fraction}")
    }
}

fn too_large() -> Refusal {
    Refusal::new(format!("this number would pass the limit of {MAX_DIGITS} digits"))
}

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Self {
        match ratio.numer().to_i64() {
            Some(small) if ratio.is_integer() => Self::Small(small),
            _ => Self::Big(Arc::new(ratio)),
        }
    }
}

impl From<BigInt> for Number {
    fn from(integer: BigInt) -> Self {
        match integer.to_i64() {
            Some(small) => Self::Small(small),
            None => Self::Big(Arc::new(BigRational::from_integer(integer))),
        }
    }
}

/// Defines an operator that works in a machine word unless that would overflow.
macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident, $long:path, $numerator:expr) => {
        impl $name for &Number {
            type Output = Number;

            fn $method(self, other: Self) -> Number {
                if let (Number::Small(a), Number::Small(b)) = (self, other)
                    && let Some(small) = a.$checked(*b)
                {
                    return Number::Small(small);
                }

                // Integers skip the search for a common divisor.
                if let (Some(a), Some(b)) = (self.whole(), other.whole()) {
                    return (&*a).$method(&*b).into();
                }
                match (self.small_ratio(), other.small_ratio()) {
                    (Some((a, b)), Some((c, d))) => Number::reduced($numerator(a, b, c, d), b * d),
                    _ => $long(&self.as_ratio(), &other.as_ratio()).into(),
                }
            }
        }
    };
}
operator!(Add, add, checked_add, fractions::sum, |a, b, c, d| a * d + b * c);
operator!(Sub, sub, checked_sub, fractions::difference, |a, b, c, d| a * d - b * c);
operator!(Mul, mul, checked_mul, fractions::product, |a, _, c, _| a * c);

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        match self {
            Number::Small(_) => &Number::ZERO - self,
            Number::Big(big) => (-&**big).into(),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => {
                if let (Some(a), Some(b)) = (self.whole(), other.whole()) {
                    return a.cmp(&b);
                }

                // Denominators are positive, so multiplying across keeps the order.
                if let (Some((a, b)), Some((c, d))) = (self.small_ratio(), other.small_ratio()) {
                    return (a * d).cmp(&(c * b));
                }
                let (a, b) = (self.as_ratio(), other.as_ratio());
                (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
            }
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(n) => n.fmt(f),
            Self::Big(big) => big.fmt(f),
        }
    }
}
