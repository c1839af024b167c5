//! How much memory a value takes, and how many steps a pass over it.

use super::shapes::{Bulk, Shared, Value};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::maths::matrix::{COLLECTION_WEIGHT, ITEM_WEIGHT, MAX_WEIGHT, too_heavy};
use crate::syntax::expression::MAX_NESTING;
use std::sync::Arc;

impl Bulk {
    /// That of a small integer, and of anything else that points to nothing.
    pub const OF_WORD: Self = Self { weight: ITEM_WEIGHT, depth: 0, symbolic: 0 };

    /// Counts in an item, unless the whole would become too large or too deep.
    #[inline]
    pub fn add(&mut self, item: Self) -> Outcome<()> {
        self.weight += item.weight;
        self.symbolic += item.symbolic;
        self.depth = self.depth.max(item.depth);

        if self.weight > MAX_WEIGHT || self.depth > MAX_NESTING {
            return Err(self.refusal());
        }
        Ok(())
    }

    /// Whether one more word would be too many.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.weight > MAX_WEIGHT - ITEM_WEIGHT
    }

    /// Counts out an item that was counted in.
    #[inline]
    pub fn remove(&mut self, item: Self) {
        self.weight = self.weight.saturating_sub(item.weight);
        self.symbolic = self.symbolic.saturating_sub(item.symbolic);
    }

    /// The bulk of a collection of these items, as an item itself.
    pub fn enclosed(self) -> Self {
        Self {
            weight: COLLECTION_WEIGHT + self.weight,
            depth: self.depth + 1,
            symbolic: self.symbolic.min(1),
        }
    }

    #[cold]
    fn refusal(&self) -> Diagnostic {
        if self.weight > MAX_WEIGHT {
            return too_heavy().into();
        }
        Diagnostic::error(format!("this list is nested deeper than the limit of {MAX_NESTING}"))
    }
}

impl Value {
    /// Its size as an item of some collection.
    #[inline]
    pub fn bulk(&self) -> Bulk {
        match self {
            Self::Blank | Self::True | Self::Integer(_) | Self::False(None) => Bulk::OF_WORD,
            _ => self.bulk_behind_pointer(),
        }
    }

    fn bulk_behind_pointer(&self) -> Bulk {
        let plain = |weight: usize| Bulk { weight: ITEM_WEIGHT + weight, ..Bulk::OF_WORD };
        match self {
            Self::Blank | Self::True | Self::Integer(_) | Self::False(None) => Bulk::OF_WORD,
            Self::False(Some(_)) => plain(104),
            Self::Big(big) => plain(160 + (big.numer().bits() + big.denom().bits()) as usize / 8),
            Self::Real(real) => plain(100 + 2 * real.weight()),
            Self::Symbolic(scalar) => Bulk { symbolic: 1, ..plain(scalar.weight()) },
            Self::Text(text) => plain(80 + text.len()),
            Self::Grid(matrix) => {
                Bulk { weight: matrix.weight(), depth: 0, symbolic: matrix.is_symbolic().into() }
            }
            Self::List(list) => list.bulk.enclosed(),
            Self::Record(fields) => fields.bulk.enclosed(),
            Self::Set(dictionary) | Self::Dictionary(dictionary) => dictionary.bulk.enclosed(),
            Self::Object(object) => object.bulk,
        }
    }

    /// Roughly the bytes that it takes.
    #[inline]
    pub fn weight(&self) -> usize {
        self.bulk().weight
    }

    /// Whether the conditions of a `given` could change it.
    #[inline]
    pub fn has_symbols(&self) -> bool {
        match self {
            Self::Grid(matrix) => matrix.is_symbolic(),
            other => other.bulk().symbolic > 0,
        }
    }

    /// The steps that one pass over it takes.
    #[inline]
    pub fn cost(&self) -> usize {
        if let Self::Integer(_) = self { 4 } else { self.cost_behind_pointer() }
    }

    fn cost_behind_pointer(&self) -> usize {
        match self {
            Self::Blank | Self::True | Self::False(_) | Self::Integer(_) => 4,
            Self::Big(big) => {
                let words = |bits: u64| bits as usize / 64 + 1;
                40 + words(big.numer().bits()) * words(big.denom().bits())
            }
            Self::Symbolic(scalar) => scalar.cost(),
            Self::Text(text) => 8 + text.len() / 4,
            Self::Grid(matrix) => matrix.cost(),
            Self::List(list) => 10 + list.items.iter().map(Self::cost).sum::<usize>(),
            Self::Record(_) => 10 + self.parts().map(|part| 4 + part.cost()).sum::<usize>(),
            Self::Set(_) | Self::Dictionary(_) => {
                10 + self.parts().map(|part| 10 + part.cost()).sum::<usize>()
            }
            Self::Real(_) | Self::Object(_) => self.weight() / 4,
        }
    }

    /// Where it is in memory and how many values point there, if it is one that can be large.
    pub fn sharing(&self) -> Option<(usize, usize)> {
        fn of<T>(pointer: &Arc<T>) -> Option<(usize, usize)> {
            Some((Arc::as_ptr(pointer).addr(), Arc::strong_count(pointer)))
        }
        fn of_collection<T>(pointer: &Shared<T>) -> Option<(usize, usize)> {
            Some((Shared::as_ptr(pointer).addr(), Shared::count(pointer)))
        }

        match self {
            Self::Blank | Self::True | Self::False(_) | Self::Integer(_) => None,
            Self::Big(big) => of(big),
            Self::Real(real) => of(real),
            Self::Symbolic(scalar) => of(scalar),
            Self::Text(text) => of(text),
            Self::List(list) => of_collection(list),
            Self::Grid(matrix) => of(matrix),
            Self::Record(fields) => of_collection(fields),
            Self::Set(dictionary) | Self::Dictionary(dictionary) => of_collection(dictionary),
            Self::Object(object) => of(object),
        }
    }
}
