//! A sheet of a workbook, as one record a row. Its cells keep their types.

use super::datum::Datum;
use super::headings::{DatasetHeadings, no_headings};
use super::records::RecordList;
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::syntax::pasted::trimmed;
use crate::syntax::pasted::workbook::{self, SheetCell, SheetValue};

/// The list of a sheet's rows, keyed by the headings in the first.
pub fn records(
    bytes: &[u8],
    wanted: Option<&str>,
    warnings: &mut Vec<Diagnostic>,
) -> Outcome<Datum> {
    let mut cells = workbook::sheet_cells(bytes, wanted, warnings)?;
    cells.retain(|cell| !matches!(&cell.value, SheetValue::Text(text) if trimmed(text).is_empty()));

    if let Some(cell) = cells.iter().find(|cell| cell.has_lost_digits()) {
        let warning = cell.fault("has more digits than a spreadsheet keeps, and is read to 15");
        let help = "keep long numbers in a .csv or .json file";
        warnings.push(warning.with_severity(Severity::Warning).help(help));
    }

    let mut rows = cells.chunk_by(|left, right| left.row == right.row);
    let mut headings = DatasetHeadings::default();
    for cell in rows.next().ok_or_else(no_headings)? {
        let heading = match value(cell)? {
            Datum::Text(text) => text,
            Datum::Truth(truth) => truth.to_string(),
            _ => cell.numeral().unwrap_or_default(),
        };
        headings.add(cell.column as usize, &heading).map_err(|error| in_cell(error, cell))?;
    }

    let mut records = RecordList::default();
    for row in rows {
        let mut record = headings.blank_record();
        for cell in row {
            let slot = headings.slot(cell.column as usize).map_err(|error| in_cell(error, cell))?;
            record[slot].1 = value(cell)?;
        }

        let doubt = records.push(record, row[0].row as usize)?;
        warnings.extend(doubt.map(|warning| in_cell(warning, &row[0])));
    }
    Ok(records.into())
}

fn in_cell(error: Diagnostic, cell: &SheetCell) -> Diagnostic {
    error.label(format!("see row {}, column {}", cell.row + 1, cell.column + 1))
}

fn value(cell: &SheetCell) -> Outcome<Datum> {
    match &cell.value {
        SheetValue::Truth(truth) => Ok(Datum::Truth(*truth)),
        SheetValue::Decimal(_) | SheetValue::Fraction(_) => {
            cell.number().map(Datum::Number).ok_or_else(|| cell.fault("holds no exact number"))
        }
        SheetValue::Text(text) | SheetValue::Moment(text) => Ok(Datum::Text(trimmed(text).into())),
        SheetValue::Error(error) => Err(cell.fault(&format!("holds the error `{error}`"))),
    }
}
