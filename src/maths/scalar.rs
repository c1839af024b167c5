//! A linear expression such as `Z - A - 2B + 1`. A plain number is one without symbols.

use super::number::Number;
use super::{Made, Refusal};
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

pub type Symbol = Arc<str>;

/// Terms are sorted by symbol and none is zero, so equal expressions are equal values.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Scalar {
    terms: Vec<(Symbol, Number)>,
    constant: Number,
}

impl Scalar {
    pub const ZERO: Self = Self { terms: Vec::new(), constant: Number::ZERO };

    pub fn symbol(name: &str) -> Self {
        Self { terms: vec![(name.into(), Number::ONE)], constant: Number::ZERO }
    }

    pub fn terms(&self) -> &[(Symbol, Number)] {
        &self.terms
    }

    pub fn coefficient(&self, symbol: &str) -> Number {
        let place = self.terms.binary_search_by(|(name, _)| (**name).cmp(symbol));
        place.map_or(Number::ZERO, |k| self.terms[k].1.clone())
    }

    /// The terms in some symbols, without the constant.
    pub fn part(&self, wanted: impl Fn(&str) -> bool) -> Self {
        Self {
            terms: self.terms.iter().filter(|(name, _)| wanted(name)).cloned().collect(),
            constant: Number::ZERO,
        }
    }

    pub fn constant(&self) -> &Number {
        &self.constant
    }

    pub fn number(&self) -> Option<&Number> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn small(&self) -> Option<i64> {
        self.number()?.small()
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    /// The steps that one operation on this expression takes.
    pub fn cost(&self) -> usize {
        15 + self.constant.cost() + self.terms.iter().map(|(_, k)| 30 + k.cost()).sum::<usize>()
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        let big = |n: &Number| if n.small().is_some() { 0 } else { 160 + n.bits() as usize / 8 };
        40 + big(&self.constant) + self.terms.iter().map(|(_, k)| 40 + big(k)).sum::<usize>()
    }

    pub fn scaled(&self, factor: &Number) -> Self {
        if factor.is_zero() {
            return Self::ZERO;
        }
        let terms = self.terms.iter().map(|(name, k)| (name.clone(), k * factor)).collect();
        Self { terms, constant: &self.constant * factor }
    }

    pub fn times(&self, other: &Self) -> Made<Self> {
        match (self.number(), other.number()) {
            (Some(factor), _) => other.scaled(factor).limited(),
            (_, Some(factor)) => self.scaled(factor).limited(),
            _ => Err(Refusal::new(format!("({self}) × ({other}) is not linear"))
                .help("symbols can be added, and multiplied by numbers")),
        }
    }

    pub fn over(&self, divisor: &Self) -> Made<Self> {
        match (self.number(), divisor.number()) {
            (Some(a), Some(b)) => Ok(a.divide(b)?.limited()?.into()),
            (_, Some(b)) => self.scaled(&Number::ONE.divide(b)?).limited(),
            _ => Err(Refusal::new(format!("dividing by {divisor} is not linear"))),
        }
    }

    /// Refuses an expression with a number past the size limit.
    pub fn limited(self) -> Made<Self> {
        for number in self.terms.iter().map(|(_, k)| k).chain([&self.constant]) {
            number.clone().limited()?;
        }
        Ok(self)
    }

    /// In TeX, `a1_2` is a subscript, and `x/2` stays on the line.
    pub fn tex(&self) -> String {
        if let Some((top, bottom)) =
            self.number().map(Number::to_string).as_deref().and_then(|text| text.split_once('/'))
        {
            return format!(
                "{}\\frac{{{}}}{{{bottom}}}",
                if top.starts_with('-') { "-" } else { "" },
                top.trim_start_matches('-')
            );
        }
        let term = |term: &str| {
            let (term, divisor) = term.split_at(term.find('/').unwrap_or(term.len()));
            let name_end = term
                .rfind(char::is_alphabetic)
                .map_or(term.len(), |at| term.ceil_char_boundary(at + 1));
            let (name, index) = term.split_at(name_end);
            let index = if index.is_empty() {
                String::new()
            } else {
                format!("_{{{}}}", index.trim_matches('_').replace('_', ","))
            };
            format!("{}{index}{divisor}", name.replace('_', "\\_").replace('·', ""))
        };
        self.to_string().split(' ').map(term).collect::<Vec<_>>().join(" ")
    }

    /// The expression without spaces, as it stands in a row of cells.
    pub fn compact(&self) -> String {
        self.to_string().replace(' ', "")
    }
}

impl From<Number> for Scalar {
    fn from(constant: Number) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl From<i64> for Scalar {
    fn from(n: i64) -> Self {
        Number::Small(n).into()
    }
}

impl Add for &Scalar {
    type Output = Scalar;

    fn add(self, other: Self) -> Scalar {
        let mut terms: Vec<(Symbol, Number)> =
            self.terms.iter().chain(&other.terms).cloned().collect();
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        terms.dedup_by(|later, earlier| {
            let alike = later.0 == earlier.0;
            if alike {
                earlier.1 = &earlier.1 + &later.1;
            }
            alike
        });
        terms.retain(|(_, k)| !k.is_zero());
        Scalar { terms, constant: &self.constant + &other.constant }
    }
}

impl Neg for &Scalar {
    type Output = Scalar;

    fn neg(self) -> Scalar {
        self.scaled(&Number::Small(-1))
    }
}

impl Sub for &Scalar {
    type Output = Scalar;

    fn sub(self, other: Self) -> Scalar {
        self + &-other
    }
}

/// What is added comes before what is taken away, as people write it: `Z - A - B`.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.number() {
            return number.fmt(f);
        }
        let mut terms: Vec<(&str, &Number)> =
            self.terms.iter().map(|(name, k)| (&**name, k)).collect();
        terms.extend((!self.constant.is_zero()).then_some(("", &self.constant)));
        terms.sort_by_key(|(_, k)| **k < Number::ZERO);
        for (place, (name, k)) in terms.into_iter().enumerate() {
            f.write_str(match (place, *k < Number::ZERO) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            let size = k.abs().ratio();
            if name.is_empty() || *size.numer() != 1.into() {
                // `2e+1` would read back as twenty.
                let times = if name.starts_with(['e', 'E']) { "·" } else { "" };
                write!(f, "{}{times}", size.numer())?;
            }
            f.write_str(name)?;
            if !size.is_integer() {
                write!(f, "/{}", size.denom())?;
            }
        }
        Ok(())
    }
}
