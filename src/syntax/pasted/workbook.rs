//! A sheet of a spreadsheet workbook, as text for the one grid reader.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::MAX_FILE_BYTES;
use calamine::{Data, Reader, Sheets};
use std::io::{Cursor, Read};

/// Whether a file is a zip or an old Office document, whatever its name.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

fn unreadable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read this workbook: {error}"))
}

/// A small archive can unpack to gigabytes, so its parts are measured first.
fn admit(bytes: &[u8]) -> Outcome<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let mut room = 2 * MAX_FILE_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        room -= std::io::copy(&mut part.take(room), &mut std::io::sink()).map_err(unreadable)?;
        if room == 0 {
            bail!("this workbook unpacks to more than the limit of {} MiB", MAX_FILE_BYTES >> 19);
        }
    }
    let content =
        archive.by_name("content.xml").ok().and_then(|part| std::io::read_to_string(part).ok());
    if content.is_some_and(|xml| ods_extent(&xml) > super::MAX_FIELDS) {
        bail!("this workbook spans more cells than the limit of {} for data", super::MAX_FIELDS);
    }
    Ok(())
}

/// The most cells that a sheet of an .ods spans. Its rows and cells say how often they repeat, and are read densely.
fn ods_extent(xml: &str) -> usize {
    let (mut row, mut column, mut widest, mut extent) = (0usize, 0usize, 0, 0);
    for tag in xml.split('<').filter_map(|tag| tag.strip_prefix("table:")) {
        let times = tag
            .split_once("-repeated=")
            .and_then(|(_, rest)| rest.split(['"', '\'']).nth(1)?.parse().ok())
            .unwrap_or(1);
        match tag.split([' ', '>', '/']).next() {
            Some("table") => (row, widest) = (0, 0),
            Some("table-row") => (row, column) = (row.saturating_add(times), 0),
            Some("table-cell" | "covered-table-cell") => column = column.saturating_add(times),
            _ => continue,
        }
        if tag.contains("value") || tag.contains("formula") {
            widest = column.max(widest);
            extent = row.saturating_mul(widest).max(extent);
        }
    }
    extent
}

type Cells = Vec<((usize, usize), Data)>;

fn cells(book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Outcome<Cells> {
    let mut cells: Cells = Vec::new();
    // A range of an .xlsx is dense, and one stray far cell would make it huge.
    if let Sheets::Xlsx(book) = book {
        let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let (r, c) = cell.get_position();
            cells.push(((r as usize, c as usize), cell.get_value().clone().into()));
        }
        drop(reader);
        let filled: std::collections::HashSet<_> = cells
            .iter()
            .filter(|(_, value)| *value != Data::Empty)
            .map(|(place, _)| *place)
            .collect();
        let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = reader.next_formula().map_err(unreadable)? {
            let (r, c) = cell.get_position();
            if !cell.get_value().is_empty() && !filled.contains(&(r as usize, c as usize)) {
                bail!(
                    "row {}, column {} has a formula with no saved value; open the workbook and save it again",
                    r + 1,
                    c + 1
                );
            }
        }
    } else {
        let range = book.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        cells.extend(
            range
                .used_cells()
                .map(|(r, c, value)| ((top as usize + r, left as usize + c), value.clone())),
        );
    }
    cells.retain(|(_, value)| *value != Data::Empty);
    cells.sort_by_key(|(place, _)| *place);
    Ok(cells)
}

/// Tab-separated text in which line numbers are the sheet's row numbers.
pub fn sheet(bytes: &[u8], wanted: Option<&str>) -> Outcome<String> {
    admit(bytes)?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let names = book.sheet_names();
    if let Some(wanted) = wanted.filter(|wanted| !names.iter().any(|name| name == wanted)) {
        return Err(Diagnostic::unknown("sheet", wanted, names.iter().map(String::as_str)));
    }
    let mut sheets = Vec::new();
    for name in names.iter().filter(|name| wanted.is_none_or(|wanted| wanted == *name)) {
        sheets.extend(Some((name, cells(&mut book, name)?)).filter(|(_, cells)| !cells.is_empty()));
    }
    if let [(first, _), (second, _), ..] = &sheets[..] {
        return Err(Diagnostic::error(format!(
            "this workbook has data on several sheets, such as `{first}` and `{second}`"
        ))
        .help(format!("choose one with `sheet=\"{first}\"`")));
    }
    let cells = sheets.pop().map(|(_, cells)| cells).unwrap_or_default();
    let width = cells.iter().map(|((_, c), _)| *c).max().unwrap_or(0);
    let height = cells.last().map_or(0, |((r, _), _)| r + 1);
    if (width + 1) * height > super::MAX_FIELDS {
        bail!("this sheet spans more cells than the limit of {} for data", super::MAX_FIELDS);
    }
    let mut rows = vec![vec![String::new(); width + 1]; height];
    for ((r, c), value) in cells {
        rows[r][c] = match value {
            Data::Float(number) if number.abs() >= 1e15 => {
                bail!(
                    "row {}, column {} has more digits than a spreadsheet keeps; format it as text",
                    r + 1,
                    c + 1
                )
            }
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_)
                if !rows[r].iter().any(|cell| super::frame::has_word(cell)) =>
            {
                bail!(
                    "row {}, column {} holds a date; format it as a number or as text",
                    r + 1,
                    c + 1
                )
            }
            // A fourth decimal place keeps 1.125 from looking like a number over a thousand.
            Data::Float(number) if number.fract() != 0.0 => format!("{number}0000"),
            other => other.to_string().replace(['\t', '\n', '\r'], " "),
        };
    }
    Ok(rows.iter().map(|row| row.join("\t") + "\n").collect())
}
