//! Bounds on the time and memory that one data file can take.

use super::datum::Datum;
use crate::base::diagnostic::{Outcome, bail};
use crate::maths::matrix::{COLLECTION_WEIGHT, ENTRY_WEIGHT, ITEM_WEIGHT, MAX_WEIGHT, too_heavy};
use crate::syntax::pasted::MAX_FIELDS;

/// `1e19999` is short to write and long to hold, so a file's size does not bound its numbers. This
/// is enough for the largest file to be full of floating-point numbers.
const MAX_NUMBER_WEIGHT: u64 = 6_000_000_000;

/// How much of a file has been read.
#[derive(Default)]
pub struct DatasetAllowance {
    items: usize,
    number_weight: u64,
    /// No more than what they will weigh as a value.
    bytes: usize,
}

impl DatasetAllowance {
    /// Counts some values of JSON, or cells of a table.
    pub fn admit_items(&mut self, count: usize) -> Outcome<()> {
        self.items += count;
        if self.items > MAX_FIELDS {
            bail!("this data has more items than the limit of {MAX_FIELDS}");
        }
        Ok(())
    }

    /// Counts a list or a record, so that one too heavy to be a value is not read to its end.
    pub fn admit_collection(&mut self, items: usize, fields: usize) -> Outcome<()> {
        self.bytes += COLLECTION_WEIGHT + ITEM_WEIGHT * (items + fields) + ENTRY_WEIGHT * fields;
        if self.bytes > MAX_WEIGHT { Err(too_heavy().into()) } else { Ok(()) }
    }

    /// Weighs a value, if it is a number.
    pub fn admit_number(&mut self, datum: &Datum) -> Outcome<()> {
        let Datum::Number(number) = datum else { return Ok(()) };

        self.number_weight += number.cost() as u64 + 10 * number.bits();
        if self.number_weight > MAX_NUMBER_WEIGHT {
            bail!("this data has too many very long numbers");
        }
        Ok(())
    }
}
