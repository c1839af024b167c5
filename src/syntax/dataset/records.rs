//! The rows of a table or a sheet, as they are gathered.

use super::allowance::DatasetAllowance;
use super::datum::Datum;
use crate::base::diagnostic::{Diagnostic, Outcome};
use std::sync::Arc;

type DatumRecord = Vec<(Arc<str>, Datum)>;

/// Records that all have the same names.
#[derive(Default)]
pub struct RecordList {
    records: Vec<Datum>,
    allowance: DatasetAllowance,
    last_line: usize,
    has_numbers: bool,
}

impl RecordList {
    /// Adds the record of a line, and gives any doubt about it.
    pub fn push(&mut self, record: DatumRecord, line: usize) -> Outcome<Option<Diagnostic>> {
        let values = || record.iter().map(|(_, value)| value);
        self.allowance.admit_items(record.len())?;
        self.allowance.admit_collection(0, record.len())?;
        values().try_for_each(|value| self.allowance.admit_number(value))?;

        let follows_gap = line > self.last_line + 1;
        let is_heading = self.has_numbers && values().all(|own| matches!(own, Datum::Text(_)));
        self.has_numbers |= values().any(|value| matches!(value, Datum::Number(_)));
        self.last_line = line;

        self.records.push(Datum::Record(record));
        Ok((follows_gap && is_heading).then(second_table))
    }
}

impl From<RecordList> for Datum {
    fn from(list: RecordList) -> Self {
        Self::List(list.records)
    }
}

/// The warning for a row of nothing but words, after numbers and an empty row.
pub fn second_table() -> Diagnostic {
    Diagnostic::warning("a second table seems to start here, but both are read as one")
        .help("give each table a file of its own, or remove the empty row")
}
