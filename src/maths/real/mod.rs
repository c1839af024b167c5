//! Real numbers: exact where square roots are enough, and otherwise intervals that are certain to
//! contain them. No machine float takes part, so every machine gives the same digits.

mod dyadic;
mod elementary;
mod interval;
mod surd;
#[cfg(test)]
mod tests;
mod writing;

use super::budget::Budget;
use super::integers::{product_cost, room_for};
use super::number::Number;
use super::{Made, Refusal};
use dyadic::{Dyadic, Towards};
use interval::{Interval, PRECISION};
use num_bigint::BigInt;
use num_rational::BigRational;
use std::cmp::Ordering;
use std::fmt;
use surd::Surd;
use writing::{RealNotation, pointed};

/// The most decimal places that can be asked for.
const MAX_PLACES: usize = 100;

/// The steps that it takes to reduce an argument and sum one power series.
const SERIES_COST: usize = 12_000;

/// The steps that it takes to find the square roots of an interval's ends.
const ROOT_COST: usize = 3000;

/// A real number. `==` tells whether two are held alike, and [`Self::compare`] compares values.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Real(RealForm);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum RealForm {
    Exact(Surd),
    Within(Interval),
}

impl From<Number> for Real {
    fn from(number: Number) -> Self {
        Self(RealForm::Exact(number.ratio().into()))
    }
}

impl Real {
    /// The number π.
    pub fn pi() -> Self {
        Self(RealForm::Within(elementary::PI.rounded(PRECISION)))
    }

    /// A number that is known to lie between two fractions with one positive denominator.
    pub(super) fn between(low: &BigInt, high: &BigInt, denominator: &BigInt) -> Made<Self> {
        let ends =
            Interval { low: Dyadic::new(low.clone(), 0), high: Dyadic::new(high.clone(), 0) };
        Self::within(&ends.over(&Interval::whole(denominator.clone()), PRECISION))
    }

    fn exact(surd: Surd) -> Made<Self> {
        Ok(Self(RealForm::Exact(surd.limited()?)))
    }

    fn within(interval: &Interval) -> Made<Self> {
        Ok(Self(RealForm::Within(interval.limited()?)))
    }

    fn surd(&self) -> Option<&Surd> {
        match &self.0 {
            RealForm::Exact(surd) => Some(surd),
            RealForm::Within(_) => None,
        }
    }

    /// An interval around it, paying for one operation on that interval.
    fn interval(&self, budget: &Budget) -> Made<Interval> {
        let interval = match &self.0 {
            RealForm::Exact(surd) => surd.interval(budget)?,
            RealForm::Within(interval) => interval.clone(),
        };
        budget.spend(interval.cost())?;
        Ok(interval)
    }

    fn is_zero(&self) -> bool {
        self.surd().is_some_and(Surd::is_zero)
    }

    /// The number, if it is known to be rational.
    pub fn number(&self) -> Option<Number> {
        self.surd()?.number()
    }

    /// A floating-point number near it, for drawing and never for a verdict.
    pub fn approximate(&self) -> f64 {
        match self.interval(&Budget::default()) {
            Ok(interval) if !interval.holds_zero() => interval.low.approximate(),
            _ => 0.0,
        }
    }

    /// Whether it is held exactly, and not as an interval.
    pub fn is_exact(&self) -> bool {
        self.surd().is_some()
    }

    /// About how many bytes it takes.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.surd().map_or(PRECISION as usize / 4, Surd::weight)
    }

    /// The steps that it takes to write it, or to find a floating-point number near it.
    pub fn writing_cost(&self) -> usize {
        40 * self.weight()
    }

    fn negated(&self) -> Self {
        Self(match &self.0 {
            RealForm::Exact(surd) => RealForm::Exact(surd.negated()),
            RealForm::Within(interval) => RealForm::Within(interval.negated()),
        })
    }

    /// The sum.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Made<Self> {
        if let (Some(a), Some(b)) = (self.surd(), other.surd()) {
            let sum = a.plus(b, budget)?;
            if sum.is_short() {
                return Self::exact(sum);
            }
            return Self::within(&sum.interval(budget)?);
        }
        Self::within(&self.interval(budget)?.plus(&other.interval(budget)?))
    }

    /// The difference.
    pub fn minus(&self, other: &Self, budget: &Budget) -> Made<Self> {
        self.plus(&other.negated(), budget)
    }

    /// The product. An exact 0 times anything is an exact 0.
    pub fn times(&self, other: &Self, budget: &Budget) -> Made<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok(Number::ZERO.into());
        }
        if let (Some(a), Some(b)) = (self.surd(), other.surd())
            && let Some(product) = a.times(b, budget)?
        {
            return Self::exact(product);
        }
        Self::within(&self.interval(budget)?.times(&other.interval(budget)?))
    }

    /// The quotient, which is undecided if the divisor may be 0.
    pub fn over(&self, divisor: &Self, budget: &Budget) -> Made<Self> {
        if divisor.is_zero() {
            return Err(Refusal::new("division by zero"));
        }
        if let (Some(a), Some(b)) = (self.surd(), divisor.surd())
            && let Some(quotient) = a.over(b, budget)?
        {
            return Self::exact(quotient);
        }

        let divisor = divisor.interval(budget)?;
        if divisor.holds_zero() {
            return Err(Refusal::new("undecided: the divisor may be zero"));
        }
        if self.is_zero() {
            return Ok(self.clone());
        }
        Self::within(&self.interval(budget)?.over(&divisor, PRECISION))
    }

    /// Raises it to a whole power, which may be negative. Here 0⁰ is 1.
    pub fn power(&self, exponent: i64, budget: &Budget) -> Made<Self> {
        if let Some(number) = self.number()
            && exponent >= 0
        {
            let power = number.power(exponent)?;
            budget.spend(200 + product_cost(power.bits(), power.bits()))?;
            return Ok(power.into());
        }

        let mut power = Self::from(Number::ONE);
        let mut square = if exponent < 0 { power.over(self, budget)? } else { self.clone() };
        let mut times = exponent.unsigned_abs();
        while times > 0 {
            if times % 2 == 1 {
                power = power.times(&square, budget)?;
            }

            times /= 2;
            if times > 0 {
                square = square.squared(budget)?;
            }
        }
        Ok(power)
    }

    /// The square, which has no negative end even if its interval holds 0.
    fn squared(&self, budget: &Budget) -> Made<Self> {
        let base = if self.is_exact() { self } else { &self.abs(budget)? };
        base.times(base, budget)
    }

    /// Its size, without its sign.
    pub fn abs(&self, budget: &Budget) -> Made<Self> {
        budget.spend(100 + self.weight() / 8)?;
        match &self.0 {
            RealForm::Exact(surd) if surd.sign(budget)?.is_lt() => Ok(self.negated()),
            RealForm::Exact(_) => Ok(self.clone()),
            RealForm::Within(_) => Self::within(&self.interval(budget)?.abs()),
        }
    }

    /// The square root. That of a fraction is exact, as is that of a + b√c if it can be denested,
    /// unless the radicand is too large to be rid of its square factors.
    pub fn sqrt(&self, budget: &Budget) -> Made<Self> {
        if let Some(surd) = self.surd()
            && surd.sign(budget)?.is_ge()
            && let Some(root) = surd.sqrt(budget)?
        {
            return Self::exact(root);
        }

        let x = self.interval(budget)?;
        if x.high.sign().is_lt() {
            return Err(Refusal::new("a negative number has no real square root"));
        }
        if x.low.sign().is_lt() {
            return Err(Refusal::new("undecided: the number under the root may be negative"));
        }

        budget.spend(ROOT_COST)?;
        Self::within(&x.sqrt())
    }

    /// The number e to this power.
    pub fn exp(&self, budget: &Budget) -> Made<Self> {
        if self.is_zero() {
            return Ok(Number::ONE.into());
        }

        budget.spend(2 * SERIES_COST)?;
        Self::within(&elementary::exp(&self.interval(budget)?)?)
    }

    /// The natural logarithm.
    pub fn ln(&self, budget: &Budget) -> Made<Self> {
        if self.number() == Some(Number::ONE) {
            return Ok(Number::ZERO.into());
        }

        let x = self.interval(budget)?;
        if x.high.sign().is_le() {
            return Err(Refusal::new("only a positive number has a logarithm"));
        }
        if x.low.sign().is_le() {
            return Err(Refusal::new("undecided: the number in the logarithm may not be positive"));
        }

        budget.spend(2 * SERIES_COST)?;
        Self::within(&elementary::ln(&x))
    }

    /// The sine of an angle in radians.
    pub fn sin(&self, budget: &Budget) -> Made<Self> {
        if self.is_zero() {
            return Ok(self.clone());
        }

        budget.spend(SERIES_COST)?;
        Self::within(&elementary::sin(&self.interval(budget)?))
    }

    /// The cosine of an angle in radians.
    pub fn cos(&self, budget: &Budget) -> Made<Self> {
        if self.is_zero() {
            return Ok(Number::ONE.into());
        }

        budget.spend(SERIES_COST)?;
        Self::within(&elementary::cos(&self.interval(budget)?))
    }

    /// The tangent of an angle in radians, which is undecided if the cosine may be 0.
    pub fn tan(&self, budget: &Budget) -> Made<Self> {
        let cosine = self.cos(budget)?;
        if cosine.interval(budget)?.holds_zero() {
            return Err(Refusal::new("undecided: the tangent may be infinite"));
        }
        self.sin(budget)?.over(&cosine, budget)
    }

    /// How it compares with another, if that is certain. For two exact numbers it always is.
    pub fn compare(&self, other: &Self, budget: &Budget) -> Made<Option<Ordering>> {
        if let (Some(a), Some(b)) = (self.surd(), other.surd()) {
            return a.plus(&b.negated(), budget)?.sign(budget).map(Some);
        }
        Ok(self.interval(budget)?.compare(&other.interval(budget)?))
    }

    /// The greatest integer that is not above it, if that is certain.
    pub fn floor(&self, budget: &Budget) -> Made<Number> {
        if let Some(surd) = self.surd() {
            return Ok(surd.floor(budget)?.into());
        }

        let x = self.interval(budget)?;
        let floor = x.low.fixed(0, Towards::Below);
        if floor != x.high.fixed(0, Towards::Below) {
            return Err(Refusal::new(format!("undecided: the floor of {self} is not certain")));
        }
        Ok(floor.into())
    }

    /// The nearest integer, if that is certain. A half goes away from zero.
    pub fn round(&self, budget: &Budget) -> Made<Number> {
        let Some(nearest) = self.nearest(0, budget)? else {
            return Err(Refusal::new(format!("undecided: {self} may round either way")));
        };
        room_for(nearest.bits())?;
        Ok(nearest.into())
    }

    /// The integer nearest to its product with a power of ten, if that is certain.
    fn nearest(&self, places: usize, budget: &Budget) -> Made<Option<BigInt>> {
        let Some(surd) = self.surd() else {
            let x = self.interval(budget)?;
            let nearest = x.low.nearest(places as i64);
            return Ok((nearest == x.high.nearest(places as i64)).then_some(nearest));
        };

        // Count the halves in its size, and round that count up to a whole.
        let sign = if surd.sign(budget)?.is_lt() { -1 } else { 1 };
        let scale = BigRational::from(BigInt::from(10).pow(places as u32) * 2 * sign);
        let Some(halves) = surd.times(&scale.into(), budget)? else { return Ok(None) };
        Ok(Some((halves.floor(budget)? + 1) / 2 * sign))
    }

    /// Rounds to a number of decimal places, as [`Number::decimal`] does, if they are certain.
    pub fn decimal(&self, places: usize) -> Made<String> {
        if places > MAX_PLACES {
            return Err(Refusal::new(format!("a real number has at most {MAX_PLACES} places")));
        }

        let budget = Budget::default();
        if let Some(nearest) = self.nearest(places, &budget)? {
            return Ok(pointed(&nearest, places as i64));
        }

        for fewer in (0..places).rev() {
            if self.nearest(fewer, &budget)?.is_some() {
                let reason = format!("undecided: only {fewer} of {places} places are certain");
                return Err(Refusal::new(reason));
            }
        }
        Err(Refusal::new(format!("undecided: no decimal place of {self} is certain")))
    }

    /// The number in TeX, with the same digits as its text has.
    pub fn tex(&self) -> String {
        self.written(RealNotation::Tex)
    }

    fn written(&self, notation: RealNotation) -> String {
        match &self.0 {
            RealForm::Exact(surd) => notation.surd(surd),
            RealForm::Within(interval) => notation.interval(interval),
        }
    }
}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(RealNotation::Plain))
    }
}
