//! Sums of whole multiples of terms.

/// The place of a term among all the terms of a problem. A term is made of earlier ones only.
pub type TermId = usize;

/// No term can pass this in size, nor can the parts of a sum together. So no rule overflows.
pub const LARGEST: i64 = 1 << 60;

/// The least and the greatest value that something can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extremes {
    pub low: i64,
    pub high: i64,
}

impl Extremes {
    /// `None` if they pass [`LARGEST`].
    pub fn new(low: i128, high: i128) -> Option<Self> {
        let fits = low.abs().max(high.abs()) <= i128::from(LARGEST);
        fits.then_some(Self { low: low as i64, high: high as i64 })
    }

    /// The greatest size.
    pub fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    /// How many numbers lie between them, with both.
    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low) + 1
    }
}

/// `constant + Σ weight · term`. Its terms ascend, and none has the weight 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct WeightedSum {
    pub parts: Vec<(TermId, i64)>,
    pub constant: i64,
}

impl WeightedSum {
    /// A known number.
    pub fn of_number(constant: i64) -> Self {
        Self { parts: Vec::new(), constant }
    }

    /// One term.
    pub fn of_term(term: TermId) -> Self {
        Self { parts: vec![(term, 1)], constant: 0 }
    }

    /// The sum of some multiples of sums. `None` if it overflows.
    pub fn combining<'s>(multiples: impl IntoIterator<Item = (&'s Self, i64)>) -> Option<Self> {
        let mut all = Vec::new();
        let mut constant: i64 = 0;
        for (sum, factor) in multiples {
            constant = constant.checked_add(sum.constant.checked_mul(factor)?)?;
            for &(term, weight) in &sum.parts {
                all.push((term, weight.checked_mul(factor)?));
            }
        }
        all.sort_by_key(|&(term, _)| term);

        let mut parts = Vec::with_capacity(all.len());
        for alike in all.chunk_by(|a, b| a.0 == b.0) {
            let weight = alike.iter().try_fold(0_i64, |sum, part| sum.checked_add(part.1))?;
            parts.extend((weight != 0).then_some((alike[0].0, weight)));
        }
        Some(Self { parts, constant })
    }

    /// `self - other`.
    pub fn minus(&self, other: &Self) -> Option<Self> {
        Self::combining([(self, 1), (other, -1)])
    }

    /// `factor · self + constant`.
    pub fn scaled(&self, factor: i64, constant: i64) -> Option<Self> {
        Self::combining([(self, factor), (&Self::of_number(constant), 1)])
    }

    /// Its value, if it has no terms.
    pub fn number(&self) -> Option<i64> {
        self.parts.is_empty().then_some(self.constant)
    }

    /// Its value, given those of its terms.
    pub fn value(&self, of: impl Fn(TermId) -> i64) -> i64 {
        self.parts.iter().fold(self.constant, |sum, &(term, weight)| sum + weight * of(term))
    }

    /// What it lies between, given what its terms do. `None` if its parts pass [`LARGEST`].
    pub fn extremes(&self, of: impl Fn(TermId) -> Extremes) -> Option<Extremes> {
        let (mut low, mut high) = (i128::from(self.constant), i128::from(self.constant));
        let mut size = low.abs();
        for &(term, weight) in &self.parts {
            let (own, weight) = (of(term), i128::from(weight));
            size += weight.abs() * i128::from(own.magnitude().max(1));
            Extremes::new(0, size)?;

            let ends = [own.low, own.high].map(|end| weight * i128::from(end));
            low += ends[0].min(ends[1]);
            high += ends[0].max(ends[1]);
        }
        Extremes::new(low, high)
    }

    /// The greatest common divisor of its weights.
    pub fn common_factor(&self) -> i64 {
        self.parts.iter().fold(0, |common, &(_, weight)| num_integer::gcd(common, weight))
    }

    /// Divides each weight by a factor that they all have. The constant stays as it is.
    pub fn divide_weights(&mut self, factor: i64) {
        for (_, weight) in &mut self.parts {
            *weight /= factor;
        }
    }
}
