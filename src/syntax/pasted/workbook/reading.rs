//! Reads the cells of one sheet with calamine.

use super::cell::{SheetCell, SheetValue, fault_at, unreadable};
use super::survey::{SheetSurvey, too_many_cells, too_much_text};
use crate::base::diagnostic::Outcome;
use crate::base::source::MAX_FILE_BYTES;
use crate::syntax::pasted::data::MAX_FIELDS;
use calamine::{Data, Reader, Sheets, Style, Xlsx};
use std::io::Cursor;

pub type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The cells that have been read, within the limits.
#[derive(Default)]
struct GatheredCells {
    cells: Vec<SheetCell>,
    text_bytes: u64,
}

impl GatheredCells {
    fn add(&mut self, place: (u32, u32), data: Data, is_fraction: bool) -> Outcome<()> {
        let Some(mut cell) = SheetCell::of(place, data)? else { return Ok(()) };
        match &cell.value {
            SheetValue::Decimal(number) if is_fraction => {
                cell.value = SheetValue::Fraction(*number)
            }
            SheetValue::Text(text) => self.text_bytes += text.len() as u64,
            _ => {}
        }

        if self.cells.len() == MAX_FIELDS {
            return Err(too_many_cells());
        }
        if self.text_bytes > MAX_FILE_BYTES {
            return Err(too_much_text());
        }
        self.cells.push(cell);
        Ok(())
    }
}

/// Row by row. `awaits_calculation` is whether the workbook asks to be calculated when it opens.
pub fn cells(
    book: &mut Workbook,
    name: &str,
    survey: &SheetSurvey,
    awaits_calculation: bool,
) -> Outcome<Vec<SheetCell>> {
    let Sheets::Xlsx(xlsx) = book else {
        let range = book.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();

        let mut gathered = GatheredCells::default();
        let fractions: std::collections::HashSet<_> = survey.fractions.iter().collect();
        for (r, c, data) in range.used_cells() {
            let place = (top + r as u32, left + c as u32);
            gathered.add(place, data.clone(), fractions.contains(&place))?;
        }
        return Ok(gathered.cells);
    };

    let mut cells = xlsx_cells(xlsx, name)?;
    cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
    require_calculated(xlsx, name, &cells, awaits_calculation)?;
    Ok(cells)
}

/// A range of an .xlsx is dense, and one stray far cell would make it huge. So its cells are read
/// one at a time.
fn xlsx_cells(book: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Outcome<Vec<SheetCell>> {
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    let shows_fraction: Vec<bool> = reader.styles().iter().map(is_fraction_style).collect();

    let mut gathered = GatheredCells::default();
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
        let is_fraction = shows_fraction.get(style) == Some(&true);
        gathered.add(cell.get_position(), cell.get_value().clone().into(), is_fraction)?;
    }
    Ok(gathered.cells)
}

/// Such as `# ?/?` or `0/12`.
fn is_fraction_style(style: &Style) -> bool {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    ["?/", "#/", "0/"].iter().any(|mark| code.contains(mark))
}

/// Libraries that write workbooks save nothing for a formula, or else 0 for every one.
fn require_calculated(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    cells: &[SheetCell],
    awaits_calculation: bool,
) -> Outcome<()> {
    const HELP: &str = "open the workbook in a spreadsheet, recalculate it, and save it again";

    let mut first = None;
    let mut are_all_zero = true;
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        if cell.formula.is_none() {
            continue;
        }

        let Ok(index) = cells.binary_search_by_key(&cell.pos, |own| (own.row, own.column)) else {
            let (row, column) = cell.pos;
            return Err(fault_at(row, column, "has a formula with no saved value").help(HELP));
        };
        are_all_zero &= cells[index].value == SheetValue::Decimal(0.0);
        first.get_or_insert(&cells[index]);
    }

    match first.filter(|_| are_all_zero && awaits_calculation) {
        Some(cell) => Err(cell.fault("has a formula that was never worked out").help(HELP)),
        None => Ok(()),
    }
}
