//! A linear expression such as `Z - A - 2B + 1`. A plain number is one without symbols.

use super::number::Number;
use super::{Made, Refusal};
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

/// The name of an unknown.
pub type Symbol = Arc<str>;

/// A constant plus multiples of symbols.
///
/// Terms are sorted by symbol and none is zero, so equal expressions are equal values.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Scalar {
    terms: Vec<(Symbol, Number)>,
    constant: Number,
}

impl Scalar {
    /// The number 0.
    pub const ZERO: Self = Self { terms: Vec::new(), constant: Number::ZERO };

    /// One symbol by itself.
    pub fn symbol(name: &str) -> Self {
        Self { terms: vec![(name.into(), Number::ONE)], constant: Number::ZERO }
    }

    /// Each symbol with its coefficient, in order of their names.
    pub fn terms(&self) -> &[(Symbol, Number)] {
        &self.terms
    }

    /// How many times it has a symbol, which may be 0.
    pub fn coefficient(&self, symbol: &str) -> Number {
        match self.terms.binary_search_by(|(name, _)| (**name).cmp(symbol)) {
            Ok(place) => self.terms[place].1.clone(),
            Err(_) => Number::ZERO,
        }
    }

    /// The terms in some symbols, without the constant.
    pub fn part(&self, wanted: impl Fn(&str) -> bool) -> Self {
        let terms = self.terms.iter().filter(|(name, _)| wanted(name)).cloned().collect();
        Self { terms, constant: Number::ZERO }
    }

    /// The term without a symbol.
    pub fn constant(&self) -> &Number {
        &self.constant
    }

    /// Its value, if it has no symbols.
    pub fn number(&self) -> Option<&Number> {
        self.terms.is_empty().then_some(&self.constant)
    }

    /// Its value, if that is an integer that fits a machine word.
    pub fn small(&self) -> Option<i64> {
        self.number()?.small()
    }

    /// Whether it is 0 whatever its symbols stand for.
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

    /// Multiplies it by a number, however large the result.
    pub fn scaled(&self, factor: &Number) -> Self {
        if factor.is_zero() {
            return Self::ZERO;
        }

        let terms = self.terms.iter().map(|(name, k)| (name.clone(), k * factor)).collect();
        Self { terms, constant: &self.constant * factor }
    }

    /// The product, which is linear only if one side is a number.
    pub fn times(&self, other: &Self) -> Made<Self> {
        match (self.number(), other.number()) {
            (Some(factor), _) => other.scaled(factor).limited(),
            (None, Some(factor)) => self.scaled(factor).limited(),
            (None, None) => Err(Refusal::new(format!("({self}) × ({other}) is not linear"))
                .help("symbols can be added, and multiplied by numbers")),
        }
    }

    /// The quotient, which is linear only if the divisor is a number.
    pub fn over(&self, divisor: &Self) -> Made<Self> {
        match (self.number(), divisor.number()) {
            (Some(a), Some(b)) => Ok(a.divide(b)?.limited()?.into()),
            (None, Some(b)) => self.scaled(&Number::ONE.divide(b)?).limited(),
            (_, None) => Err(Refusal::new(format!("dividing by {divisor} is not linear"))),
        }
    }

    /// Refuses an expression with a number past the size limit.
    pub fn limited(self) -> Made<Self> {
        for number in self.terms.iter().map(|(_, k)| k).chain([&self.constant]) {
            number.clone().limited()?;
        }
        Ok(self)
    }

    /// The expression in TeX. A plain fraction is stacked, but `x/2` stays on the line.
    pub fn tex(&self) -> String {
        let text = self.to_string();
        if self.number().is_some()
            && let Some((top, bottom)) = text.split_once('/')
        {
            let sign = if top.starts_with('-') { "-" } else { "" };
            let top = top.trim_start_matches('-');
            return format!("{sign}\\frac{{{top}}}{{{bottom}}}");
        }

        let words: Vec<String> = text.split(' ').map(term_in_tex).collect();
        words.join(" ")
    }

    /// The expression without spaces, as it stands in a row of cells.
    pub fn compact(&self) -> String {
        self.to_string().replace(' ', "")
    }
}

/// Sets what follows a term's last letter as a subscript, so that `3a1_2/4` is `3a_{1,2}/4`.
fn term_in_tex(term: &str) -> String {
    let (term, divisor) = term.split_at(term.find('/').unwrap_or(term.len()));
    let name_end = match term.rfind(char::is_alphabetic) {
        Some(last_letter) => term.ceil_char_boundary(last_letter + 1),
        None => term.len(),
    };
    let (name, index) = term.split_at(name_end);

    let name = name.replace('_', "\\_").replace('·', "");
    if index.is_empty() {
        return format!("{name}{divisor}");
    }
    let index = index.trim_matches('_').replace('_', ",");
    format!("{name}_{{{index}}}{divisor}")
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
        terms.sort_by(|(a, _), (b, _)| a.cmp(b));

        // Like terms are now neighbours, and the later is gathered into the earlier.
        terms.dedup_by(|(name, more), (earlier_name, coefficient)| {
            let alike = name == earlier_name;
            if alike {
                *coefficient = &*coefficient + &*more;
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

        // The constant is a term with an empty name.
        let mut terms: Vec<(&str, &Number)> =
            self.terms.iter().map(|(name, k)| (&**name, k)).collect();
        if !self.constant.is_zero() {
            terms.push(("", &self.constant));
        }
        terms.sort_by_key(|(_, k)| **k < Number::ZERO);

        for (place, (name, k)) in terms.into_iter().enumerate() {
            let is_negative = *k < Number::ZERO;
            f.write_str(match (place, is_negative) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            write_term(f, &k.abs(), name)?;
        }
        Ok(())
    }
}

/// Writes a positive multiple of a symbol, as in `3A/2`, or with an empty name a number.
fn write_term(f: &mut fmt::Formatter<'_>, multiple: &Number, name: &str) -> fmt::Result {
    let multiple = multiple.ratio();
    if name.is_empty() || *multiple.numer() != 1.into() {
        // `2e+1` would read back as twenty.
        let times = if name.starts_with(['e', 'E']) { "·" } else { "" };
        write!(f, "{}{times}", multiple.numer())?;
    }

    f.write_str(name)?;
    if !multiple.is_integer() {
        write!(f, "/{}", multiple.denom())?;
    }
    Ok(())
}
