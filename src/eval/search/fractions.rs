//! Numbers that depend on unknowns. Their arithmetic gives `None` where they grow too large.

use crate::eval::value::Value;
use crate::maths::number::Number;
use crate::maths::search::{BinaryFunction, Literal, TermId, Terms, WeightedSum};
use num_integer::Integer;

/// A fraction of two whole numbers. Its bottom is positive, and is nearly always 1.
#[derive(Clone, PartialEq)]
pub struct OpenNumber {
    pub top: WeightedSum,
    pub bottom: WeightedSum,
}

impl From<WeightedSum> for OpenNumber {
    fn from(top: WeightedSum) -> Self {
        Self { top, bottom: WeightedSum::of_number(1) }
    }
}

fn times(terms: &mut Terms, a: &WeightedSum, b: &WeightedSum) -> Option<WeightedSum> {
    terms.binary(BinaryFunction::Product, a, b)
}

impl OpenNumber {
    /// A known whole number or fraction.
    pub fn of_value(value: &Value) -> Option<Self> {
        let (top, bottom) = match value {
            Value::Integer(whole) => (i128::from(*whole), 1),
            Value::Big(_) => value.number().ok()?.small_ratio()?,
            _ => return None,
        };
        let modest = |end: i128| (end.abs() < 1 << 60).then(|| WeightedSum::of_number(end as i64));
        Some(Self { top: modest(top)?, bottom: modest(bottom)? })
    }

    fn new(terms: &Terms, mut top: WeightedSum, mut bottom: WeightedSum) -> Option<Self> {
        terms.extremes_of(&top).and(terms.extremes_of(&bottom))?;
        if let Some(divisor @ 2..) = bottom.number() {
            let common = divisor.gcd(&top.common_factor()).gcd(&top.constant);
            top.divide_weights(common);
            top.constant /= common;
            bottom.constant /= common;
        }
        Some(Self { top, bottom })
    }

    /// Its value, if it has no terms.
    pub fn known(&self) -> Option<Value> {
        (self.top.parts.is_empty() && self.bottom.parts.is_empty()).then(|| self.value(&|_| 0))
    }

    /// Its value, given those of its terms.
    pub fn value(&self, of: &dyn Fn(TermId) -> i64) -> Value {
        match (self.top.value(of), self.bottom.value(of)) {
            (top, 1) => top.into(),
            // A table may try values of the terms that never come together.
            (top, bottom) => {
                Number::Small(top).divide(&Number::Small(bottom)).map_or(Value::Blank, Value::from)
            }
        }
    }

    /// As a whole number, if it is sure to be one.
    pub fn whole(self) -> Option<WeightedSum> {
        (self.bottom.number() == Some(1)).then_some(self.top)
    }

    /// The tops of some numbers over one bottom, and that bottom.
    pub fn over_one_bottom(
        terms: &mut Terms,
        all: &[Self],
    ) -> Option<(Vec<WeightedSum>, WeightedSum)> {
        let mut known: i64 = 1;
        let mut open: Vec<&WeightedSum> = Vec::new();
        for Self { bottom, .. } in all {
            match bottom.number() {
                Some(own) => known = (known / known.gcd(&own)).checked_mul(own)?,
                None if open.contains(&bottom) => {}
                None if open.len() < 8 => open.push(bottom),
                None => return None,
            }
        }

        let mut widened = |number: &Self| {
            let top = number.top.scaled(known / number.bottom.number().unwrap_or(1), 0)?;
            let mut others = open.iter().filter(|other| ***other != number.bottom);
            others.try_fold(top, |top, other| times(terms, &top, other))
        };
        let tops = all.iter().map(&mut widened).collect::<Option<_>>()?;
        Some((tops, widened(&WeightedSum::of_number(1).into())?))
    }

    /// The sum of some numbers.
    pub fn sum(terms: &mut Terms, all: &[Self]) -> Option<Self> {
        let (tops, bottom) = Self::over_one_bottom(terms, all)?;
        Self::new(terms, WeightedSum::combining(tops.iter().map(|top| (top, 1)))?, bottom)
    }

    pub fn negated(&self) -> Option<Self> {
        Some(Self { top: self.top.scaled(-1, 0)?, bottom: self.bottom.clone() })
    }

    pub fn times(&self, terms: &mut Terms, other: &Self) -> Option<Self> {
        let top = times(terms, &self.top, &other.top)?;
        let bottom = times(terms, &self.bottom, &other.bottom)?;
        Self::new(terms, top, bottom)
    }

    /// One over it. Where it is 0, this is some other number.
    pub fn inverse(&self, terms: &mut Terms) -> Option<Self> {
        let (zero, one) = (WeightedSum::default(), WeightedSum::of_number(1));
        let is_positive = terms.at_most(&zero, &self.top)?;
        let sign = terms.indicator(is_positive).scaled(2, -1)?;

        let mut size = terms.magnitude(&self.top, 1)?;
        if terms.extremes_of(&size)?.low == 0 {
            size = terms.binary(BinaryFunction::Greatest, &size, &one)?;
        }
        let top = times(terms, &self.bottom, &sign)?;
        Self::new(terms, top, size)
    }

    pub fn power(&self, terms: &mut Terms, exponent: u32) -> Option<Self> {
        let (top, bottom) =
            (terms.power(&self.top, exponent)?, terms.power(&self.bottom, exponent)?);
        Self::new(terms, top, bottom)
    }

    pub fn absolute(&self, terms: &mut Terms) -> Option<Self> {
        Some(Self { top: terms.magnitude(&self.top, 1)?, bottom: self.bottom.clone() })
    }

    pub fn floor(&self, terms: &mut Terms) -> Option<WeightedSum> {
        self.clone()
            .whole()
            .or_else(|| terms.binary(BinaryFunction::Quotient, &self.top, &self.bottom))
    }

    /// The lesser, the greater or the remainder of two numbers, each of which scales as they do.
    pub fn with(&self, terms: &mut Terms, function: BinaryFunction, other: &Self) -> Option<Self> {
        let (tops, bottom) = Self::over_one_bottom(terms, &[self.clone(), other.clone()])?;
        let top = terms.binary(function, &tops[0], &tops[1])?;
        Self::new(terms, top, bottom)
    }

    /// The claim that it is a whole number.
    pub fn is_whole(&self, terms: &mut Terms) -> Option<Literal> {
        let rest = terms.binary(BinaryFunction::Remainder, &self.top, &self.bottom)?;
        terms.equal(&rest, &WeightedSum::default())
    }

    /// One of some numbers, by a position from 0 that is among them.
    pub fn pick(terms: &mut Terms, position: &WeightedSum, all: &[Self]) -> Option<Self> {
        let (tops, bottom) = Self::over_one_bottom(terms, all)?;
        let top = terms.pick(position, &tops)?;
        Self::new(terms, top, bottom)
    }
}
