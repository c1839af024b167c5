//! Making and changing lists, records, sets and dictionaries within the limits.

use super::shapes::{Bulk, Dictionary, Fields, Key, KeyType, List, Value};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::maths::grid::Cell;
use crate::maths::matrix::ENTRY_WEIGHT;
use crate::syntax::dataset::Datum;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// What a field or a key takes besides its values.
const ENTRY: Bulk = Bulk { weight: ENTRY_WEIGHT, depth: 0, symbolic: 0 };

impl Value {
    /// A list of some items.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Outcome<Self> {
        Self::try_list(items.into_iter().map(|item| Ok(item.into())))
    }

    /// A list of some items, or the first error among them.
    pub fn try_list(items: impl IntoIterator<Item = Outcome<Self>>) -> Outcome<Self> {
        const MOST_RESERVED: usize = 1 << 16;

        let items = items.into_iter();
        let mut list = List::with_room(items.size_hint().0.min(MOST_RESERVED));
        for item in items {
            list.push(item?)?;
        }
        Ok(list.into())
    }

    /// Cells as pairs that count from 1.
    pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Outcome<Self> {
        Self::try_list(cells.into_iter().map(|(r, c)| Self::list([r + 1, c + 1])))
    }

    /// The values directly inside a collection, keys included, in no order that means anything.
    pub fn parts(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match self {
            Self::List(list) => Box::new(list.items.iter()),
            Self::Record(fields) => Box::new(fields.entries.iter().map(|(_, value)| value)),
            Self::Set(set) => Box::new(set.entries.keys().map(|key| &key.0)),
            Self::Dictionary(dictionary) => {
                Box::new(dictionary.entries.iter().flat_map(|(key, value)| [&key.0, value]))
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    /// Whether any of it points into the text that made it: a function, or the witness of a claim.
    pub fn holds_places(&self) -> bool {
        match self {
            Self::False(failure) => failure.is_some(),
            Self::Object(object) => object.holds_places(),
            _ => self.parts().any(Self::holds_places),
        }
    }
}

impl List {
    /// An empty list that has room for some items.
    pub fn with_room(items: usize) -> Self {
        Self { items: Vec::with_capacity(items), bulk: Bulk::default() }
    }

    /// A list of two small integers, such as a cell.
    pub fn of_two_words(first: i64, second: i64) -> Self {
        let bulk = Bulk { weight: 2 * Bulk::OF_WORD.weight, ..Bulk::OF_WORD };
        Self { items: vec![Value::Integer(first), Value::Integer(second)], bulk }
    }

    /// Any other item weighs more than a word.
    #[inline(always)]
    fn are_all_words(&self) -> bool {
        self.bulk.weight == self.items.len().wrapping_mul(Bulk::OF_WORD.weight)
    }

    /// Puts a value that points to nothing in the place of another such.
    #[inline(always)]
    pub fn replace_word(&mut self, k: usize, word: Value) -> Option<()> {
        // A sieve then need not wait for memory to say what was there.
        let are_all_words = self.are_all_words();
        let old = self.items.get_mut(k).filter(|old| are_all_words || old.is_word())?;
        std::mem::forget(std::mem::replace(old, word));
        Some(())
    }

    /// Adds a value that points to nothing, unless the list is full.
    #[inline(always)]
    pub fn push_word(&mut self, word: Value) -> Option<()> {
        (!self.bulk.is_full()).then(|| {
            self.bulk.weight += Bulk::OF_WORD.weight;
            self.items.push(word);
        })
    }

    /// A row of a grid, which is never too long for a list.
    pub fn of_integers(row: &[i32]) -> Self {
        let items = row.iter().map(|&entry| Value::Integer(entry.into())).collect();
        Self { items, bulk: Bulk { weight: Bulk::OF_WORD.weight * row.len(), ..Bulk::default() } }
    }

    /// One item several times. One that would be too large is refused before it is made.
    pub fn repeated(item: Value, times: usize) -> Outcome<Self> {
        let Bulk { weight, depth, symbolic } = item.bulk();
        let mut bulk = Bulk::default();
        bulk.add(Bulk { weight: weight.saturating_mul(times), depth, symbolic: symbolic * times })?;
        Ok(Self { items: (0..times).map(|_| item.copied()).collect(), bulk })
    }

    /// Several lists end to end, refused in the same way.
    pub fn joined(lists: &[&[Value]]) -> Outcome<Self> {
        let mut bulk = Bulk::default();
        for item in lists.iter().copied().flatten() {
            bulk.add(item.bulk())?;
        }
        Ok(Self { items: lists.concat(), bulk })
    }

    /// Adds an item, unless the list would become too large or too deep.
    #[inline]
    pub fn push(&mut self, item: Value) -> Outcome<()> {
        self.bulk.add(item.bulk())?;
        self.items.push(item);
        Ok(())
    }

    /// Takes off the last item.
    #[inline]
    pub fn pop(&mut self) -> Option<Value> {
        let last = self.items.pop()?;
        self.bulk.remove(last.bulk());
        Some(last)
    }
}

impl Drop for List {
    /// Words need no freeing, so a list of them need not be read again.
    fn drop(&mut self) {
        if self.are_all_words() {
            std::mem::forget(self.items.drain(..));
        }
    }
}

impl Fields {
    /// Adds a field that it does not have yet.
    pub fn push(&mut self, name: Arc<str>, value: Value) -> Outcome<()> {
        self.bulk.add(ENTRY)?;
        self.bulk.add(value.bulk())?;
        self.entries.push((name, value));
        Ok(())
    }

    /// The value of a field.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.entries.iter().find(|(own, _)| **own == *name).map(|(_, value)| value)
    }

    /// The error for a field that it lacks.
    pub fn lacks(&self, name: &str) -> Diagnostic {
        Diagnostic::unknown("field", name, self.entries.iter().map(|(name, _)| &**name))
    }

    /// Its fields in the order of their names, which is the same for equal records.
    pub fn by_name(&self) -> Vec<&(Arc<str>, Value)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(name, _)| name);
        entries
    }
}

impl Dictionary {
    /// The value of a key that is a small integer.
    #[inline]
    pub fn of_word(&self, key: i64) -> Option<&Value> {
        self.entries.get(&Key(Value::Integer(key)))
    }

    /// Whether a number could be one of its keys.
    pub fn takes_numbers(&self) -> bool {
        self.key_type.takes_numbers()
    }

    /// A value as one of its keys. One of another type is an error, so that it is not missed by
    /// mistake.
    #[inline]
    pub fn key(&self, value: Value) -> Outcome<Key> {
        self.key_type.admit(&value).map(|()| Key(value))
    }

    /// Gives a key a value, in place of any that it has.
    pub fn insert(&mut self, key: Key, value: Value) -> Outcome<()> {
        match self.entries.entry(key) {
            Entry::Occupied(mut entry) => {
                self.bulk.remove(entry.get().bulk());
                self.bulk.add(value.bulk())?;
                entry.insert(value);
            }
            Entry::Vacant(entry) => {
                self.bulk.add(ENTRY)?;
                self.bulk.add(entry.key().0.bulk())?;
                self.key_type.widen(&entry.key().0);
                self.bulk.add(value.bulk())?;
                entry.insert(value);
            }
        }
        Ok(())
    }

    /// Takes out a key, and says whether it was there.
    pub fn remove(&mut self, key: &Key) -> bool {
        let Some((key, value)) = self.entries.remove_entry(key) else { return false };
        for part in [ENTRY, key.0.bulk(), value.bulk()] {
            self.bulk.remove(part);
        }

        if self.entries.is_empty() {
            self.key_type = KeyType::Unknown;
        }

        // A pass over it takes as long as its room, and is paid for by its entries.
        if self.entries.capacity() > 8 * self.entries.len() + 64 {
            self.entries.shrink_to_fit();
        }
        true
    }
}

impl TryFrom<Datum> for Value {
    type Error = Diagnostic;

    fn try_from(datum: Datum) -> Outcome<Self> {
        Ok(match datum {
            Datum::Blank => Self::Blank,
            Datum::Truth(holds) => holds.into(),
            Datum::Number(number) => number.into(),
            Datum::Text(text) => text.into(),
            Datum::List(items) => Self::try_list(items.into_iter().map(Self::try_from))?,
            Datum::Record(entries) => {
                let mut fields = Fields::default();
                for (name, entry) in entries {
                    fields.push(name, entry.try_into()?)?;
                }
                fields.into()
            }
        })
    }
}
