//! Chooses a sheet, and tells of whatever in it is not as it looks in a spreadsheet.

use super::cell::{SheetCell, SheetValue, unreadable};
use super::reading;
use super::survey::{SheetSurvey, WorkbookParts};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity, bail};
use crate::syntax::pasted::field::has_word;
use calamine::{Reader, Sheet, SheetType, SheetVisible};
use std::collections::HashMap;
use std::io::Cursor;
use std::ops::Range;

/// Whether a file is a zip or an old Office document, whatever its name.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// The cells of the `wanted` sheet, or else of the only one that shows data, row by row.
pub fn sheet_cells(
    bytes: &[u8],
    wanted: Option<&str>,
    warnings: &mut Vec<Diagnostic>,
) -> Outcome<Vec<SheetCell>> {
    let mut parts = WorkbookParts::admit(bytes)?;
    let mut surveys = parts.survey_ods()?;
    let awaits_calculation = parts.awaits_calculation();
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;

    let mut chosen: Option<(Sheet, SheetSurvey, Vec<SheetCell>)> = None;
    for sheet in candidates(book.sheets_metadata(), wanted)? {
        if chosen.is_some() && sheet.visible != SheetVisible::Visible {
            break;
        }

        let survey =
            surveys.remove(&sheet.name).map_or_else(|| parts.survey_xlsx(&sheet.name), Ok)?;
        let cells = reading::cells(&mut book, &sheet.name, &survey, awaits_calculation)?;
        match &chosen {
            _ if cells.is_empty() => {}
            Some((first, ..)) => return Err(several_sheets(&first.name, &sheet.name)),
            None => chosen = Some((sheet, survey, cells)),
        }
    }

    let Some((sheet, survey, cells)) = chosen else { return Ok(Vec::new()) };
    if wanted.is_none() && sheet.visible != SheetVisible::Visible {
        let message = format!("no sheet shows data, so the hidden sheet `{}` is read", sheet.name);
        warnings.push(Diagnostic::warning(message).help(format!("say `sheet=\"{}\"`", sheet.name)));
    }

    refuse_dates_among_numbers(&cells)?;
    warnings.extend(hidden_data(&cells, survey.hidden_rows, "row", |cell| cell.row));
    warnings.extend(hidden_data(&cells, survey.hidden_columns, "column", |cell| cell.column));
    warnings.extend(cells.iter().find_map(rounded_fraction));
    warnings.extend(cells.iter().find(|cell| cell.is_unclear_fraction()).map(unclear_fraction));
    Ok(cells)
}

/// The sheets that could be meant, with the hidden ones last.
fn candidates(all: &[Sheet], wanted: Option<&str>) -> Outcome<Vec<Sheet>> {
    let has_cells = |sheet: &&Sheet| sheet.typ == SheetType::WorkSheet;
    let Some(wanted) = wanted else {
        let mut sheets: Vec<Sheet> = all.iter().filter(has_cells).cloned().collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        return Ok(sheets);
    };

    match all.iter().find(|sheet| sheet.name == wanted) {
        Some(sheet) if has_cells(&sheet) => Ok(vec![sheet.clone()]),
        Some(_) => bail!("the sheet `{wanted}` is a chart or a macro, and has no cells"),
        None => {
            let names = all.iter().filter(has_cells).map(|sheet| sheet.name.as_str());
            Err(Diagnostic::unknown("sheet", wanted, names))
        }
    }
}

fn several_sheets(first: &str, second: &str) -> Diagnostic {
    let message =
        format!("this workbook has data on several sheets, such as `{first}` and `{second}`");
    Diagnostic::error(message).help(format!("choose one with `sheet=\"{first}\"`"))
}

/// A spreadsheet takes a typed 1/2 for a day. Titles and columns of dates are left alone.
fn refuse_dates_among_numbers(cells: &[SheetCell]) -> Outcome<()> {
    let is_date = |cell: &&SheetCell| matches!(cell.value, SheetValue::Moment(_));
    if !cells.iter().any(|cell| is_date(&cell)) {
        return Ok(());
    }

    let mut surplus_of_numbers: HashMap<u32, isize> = HashMap::new();
    let mut first_numbers: HashMap<u32, u32> = HashMap::new();
    for cell in cells {
        let own = isize::from(cell.is_number()) - isize::from(is_date(&cell));
        *surplus_of_numbers.entry(cell.column).or_default() += own;
        if cell.is_number() {
            first_numbers.entry(cell.column).or_insert(cell.row);
        }
    }

    for row in cells.chunk_by(|left, right| left.row == right.row) {
        let has_words =
            row.iter().any(|own| matches!(&own.value, SheetValue::Text(text) if has_word(text)));
        let is_stray = |date: &&SheetCell| {
            let is_title = has_words && first_numbers.get(&date.column) > Some(&date.row);
            surplus_of_numbers[&date.column] > 0 && !is_title
        };

        if row.iter().any(SheetCell::is_number)
            && let Some(date) = row.iter().filter(is_date).find(is_stray)
        {
            let help = "format the cell as a number, a fraction or text, and type it again";
            return Err(date.fault("holds a date, among numbers").help(help));
        }
    }
    Ok(())
}

/// A warning for the first of some hidden rows or columns that has a cell.
fn hidden_data(
    cells: &[SheetCell],
    mut hidden: Vec<Range<u32>>,
    noun: &str,
    line_of: fn(&SheetCell) -> u32,
) -> Option<Diagnostic> {
    hidden.sort_by_key(|lines| lines.end);
    let is_hidden = |line: &u32| {
        let next = hidden.partition_point(|lines| lines.end <= *line);
        hidden.get(next).is_some_and(|lines| lines.contains(line))
    };

    let line = cells.iter().map(line_of).filter(is_hidden).min()? + 1;
    let warning =
        Diagnostic::warning(format!("{noun} {line} of this sheet is hidden, but is read"));
    Some(warning.help(format!("show the {noun} in the spreadsheet, or delete it")))
}

/// Averages often look like this, and are none the worse for it, so it never stops a build.
fn rounded_fraction(cell: &SheetCell) -> Option<Diagnostic> {
    let (fraction, decimal) = (cell.lost_fraction()?, cell.numeral()?);
    let warning = cell
        .fault(&format!("is read as {decimal}, which is not quite {fraction}"))
        .help("to read such cells exactly, format them as fractions in an .xlsx or an .ods");
    Some(warning.with_severity(Severity::Warning).advisory())
}

fn unclear_fraction(cell: &SheetCell) -> Diagnostic {
    let decimal = cell.numeral().unwrap_or_default();
    cell.fault(&format!("is shown as a fraction, but is read as {decimal}"))
        .help("its 15 digits fit no simple fraction; to give one, type it as text")
        .with_severity(Severity::Warning)
}
