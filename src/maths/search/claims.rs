//! Makes the terms that stand for claims. A maker gives `None` if its numbers are too large.

use super::terms::{Literal, SearchTerm, Terms};
use super::weighted::{Extremes, TermId, WeightedSum};
use num_integer::Integer;

impl Terms {
    fn add_claim(&mut self, term: SearchTerm) -> Literal {
        Literal { term: self.add(term, Extremes { low: 0, high: 1 }), is_denied: false }
    }

    /// `left == right`.
    pub fn equal(&mut self, left: &WeightedSum, right: &WeightedSum) -> Option<Literal> {
        let difference = left.minus(right)?;
        let Extremes { low, high } = self.extremes_of(&difference)?;
        if low > 0 || high < 0 || low == high {
            return Some(Literal::of_truth(low == 0 && high == 0));
        }
        if difference.constant % difference.common_factor() != 0 {
            return Some(Literal::FALSE);
        }

        if let [(term, weight)] = difference.parts[..] {
            return self.term_equals(term, -difference.constant / weight);
        }
        self.extremes_of(left).and(self.extremes_of(right))?;
        Some(self.add_claim(SearchTerm::Equal(left.clone(), right.clone())))
    }

    fn term_equals(&mut self, term: TermId, number: i64) -> Option<Literal> {
        // `|a − b| ≠ 3` strikes two values out as soon as `a` is fixed, once it is put this way.
        if let &SearchTerm::Magnitude(inner, 1) = self.get(term)
            && let SearchTerm::Sum(sum) = self.get(inner).clone()
            && sum.parts.len() == 2
        {
            let mut equals = |number: i64| {
                let difference = sum.scaled(1, -number)?;
                let own = self.extremes_of(&difference)?;
                if own.low > 0 || own.high < 0 {
                    return Some(Literal::FALSE);
                }
                Some(self.add_claim(SearchTerm::Equal(difference, WeightedSum::default())))
            };
            let either = [equals(number)?, equals(-number)?];
            return Some(self.any(either));
        }
        self.among(&WeightedSum::of_term(term), [number])
    }

    /// `left <= right`.
    pub fn at_most(&mut self, left: &WeightedSum, right: &WeightedSum) -> Option<Literal> {
        let mut excess = left.minus(right)?;
        let Extremes { low, high } = self.extremes_of(&excess)?;
        if high <= 0 || low > 0 {
            return Some(Literal::of_truth(high <= 0));
        }

        let common = excess.common_factor();
        excess.divide_weights(common);
        excess.constant = Integer::div_ceil(&excess.constant, &common);
        Some(self.add_claim(SearchTerm::AtMostZero(excess)))
    }

    /// A number is one of some others.
    pub fn among(
        &mut self,
        number: &WeightedSum,
        others: impl IntoIterator<Item = i64>,
    ) -> Option<Literal> {
        let own = self.extremes_of(number)?;
        let mut others: Vec<i64> =
            others.into_iter().filter(|other| (own.low..=own.high).contains(other)).collect();
        others.sort_unstable();
        others.dedup();
        if others.is_empty() || others.len() as u64 == own.width() {
            return Some(Literal::of_truth(!others.is_empty()));
        }

        let shifted = self.shifted(number)?;
        let others = others.into_iter().map(|other| other - shifted.by).collect();
        Some(self.add_claim(SearchTerm::Among(shifted.term, others)))
    }

    /// Every one of some claims holds.
    pub fn all(&mut self, claims: impl IntoIterator<Item = Literal>) -> Literal {
        let mut claims: Vec<Literal> =
            claims.into_iter().filter(|claim| *claim != Literal::TRUE).collect();
        claims.sort_unstable();
        claims.dedup();

        match claims[..] {
            [Literal::FALSE, ..] => Literal::FALSE,
            [] => Literal::TRUE,
            [only] => only,
            _ if claims.windows(2).any(|two| two[0].term == two[1].term) => Literal::FALSE,
            _ => self.add_claim(SearchTerm::All(claims)),
        }
    }

    /// At least one of some claims holds.
    pub fn any(&mut self, claims: impl IntoIterator<Item = Literal>) -> Literal {
        !self.all(claims.into_iter().map(|claim| !claim))
    }

    /// `if condition then yes else no`.
    pub fn either(&mut self, condition: Literal, yes: Literal, no: Literal) -> Literal {
        match (yes.truth(), no.truth()) {
            (Some(false), _) => self.all([!condition, no]),
            (_, Some(false)) => self.all([condition, yes]),
            _ => {
                let both = [self.any([!condition, yes]), self.any([condition, no])];
                self.all(both)
            }
        }
    }

    /// No two of some numbers are equal.
    pub fn distinct(&mut self, numbers: &[WeightedSum]) -> Option<Literal> {
        match numbers {
            [] | [_] => Some(Literal::TRUE),
            [a, b] => Some(!self.equal(a, b)?),
            _ => {
                let members = numbers.iter().map(|own| self.shifted(own)).collect::<Option<_>>()?;
                Some(self.add_claim(SearchTerm::Distinct(members)))
            }
        }
    }

    /// A claim that an examiner knows by its number, and decides from the values of some terms.
    pub fn test(&mut self, number: usize, guard: Literal, inputs: Vec<TermId>) -> Literal {
        self.add_claim(SearchTerm::Test { number, guard, inputs })
    }
}
