//! Data files as values: JSON as it stands, and a table or a sheet as one record a row.
//!
//! Numbers are exact, and whatever could be read in two ways is an error that names the way out.

mod allowance;
mod cells;
mod datum;
mod first_row;
mod headings;
mod json_tokens;
mod json_value;
mod records;
mod scalar;
mod separator;
mod sheet;
mod table;
#[cfg(test)]
mod tests;

pub use cells::{CellLimit, DataCell, cells, is_empty_row, ragged, require_oblong, span_of_row};
pub use datum::Datum;
pub use first_row::{FirstRow, HeadedRows, first_row_by_columns, warn_of_title};
pub use json_tokens::JsonTokens;
pub use json_value::{json, json_text};

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Source;
use crate::syntax::pasted::{Data, Decimal, doubts, workbook};
use std::path::Path;

/// What an author says about a data file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DatasetOptions {
    /// Which sheet of a workbook to read.
    pub sheet: Option<String>,
    /// The decimal mark of a table that is saved as text.
    pub decimal: Option<Decimal>,
}

/// The value of a data file. Messages call the file `shown`, and its ending gives the format.
pub fn read(
    bytes: Vec<u8>,
    shown: &str,
    options: &DatasetOptions,
    warnings: &mut Vec<Diagnostic>,
) -> Outcome<Datum> {
    if workbook::is_workbook(&bytes) {
        let mut doubts = Vec::new();
        let records = sheet::records(&bytes, options.sheet.as_deref(), &mut doubts);
        warnings.extend(doubts.into_iter().map(|doubt| doubt.in_file(shown)));
        return records.map_err(|error| error.in_file(shown));
    }

    let ending = Path::new(shown).extension().unwrap_or_default().to_ascii_lowercase();
    if !["csv", "tsv", "txt", "json"].iter().any(|known| ending == *known) {
        return Err(Diagnostic::error(format!("cannot read `{shown}` as data")).help(
            "data is a .csv, .tsv, .txt or .json file, or a workbook such as an .xlsx or .ods",
        ));
    }
    if options.sheet.is_some() {
        return Err(Diagnostic::error(format!("`{shown}` is not a workbook, and has no sheets"))
            .help("leave out `sheet`"));
    }

    let source = Source::decode(bytes, shown, warnings)?;
    if ending == "json" {
        return json(&source);
    }

    let mut doubts = Vec::from_iter(doubts::rounded_fraction(&Data::new(&source.text, 0)));
    let records = table::records(&source.text, options.decimal, &mut doubts);
    warnings.extend(doubts.into_iter().map(|doubt| doubt.within(&source)));
    records.map_err(|error| error.within(&source))
}
