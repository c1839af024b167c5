//! What the XML of an .xlsx or an .ods says of its size, and of what it hides.

use super::cell::unreadable;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::MAX_FILE_BYTES;
use crate::syntax::pasted::data::MAX_FIELDS;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read};
use std::ops::Range;
use zip::ZipArchive;

const MAX_UNPACKED_BYTES: u64 = 2 * MAX_FILE_BYTES;

/// What is known of a sheet before its cells are read. Rows and columns count from 0.
#[derive(Default)]
pub struct SheetSurvey {
    pub hidden_rows: Vec<Range<u32>>,
    pub hidden_columns: Vec<Range<u32>>,
    /// In an .ods, the rows and columns of the cells that show a fraction, in order.
    pub fractions: Vec<(u32, u32)>,
}

/// The parts of a workbook. An .xls has none.
pub struct WorkbookParts<'a>(Option<ZipArchive<Cursor<&'a [u8]>>>);

/// The error for more cells than any data may have.
pub fn too_many_cells() -> Diagnostic {
    Diagnostic::error(format!(
        "this sheet spans more cells than the limit of {MAX_FIELDS} for data"
    ))
}

/// The error for more text than any data file may have. A workbook can repeat text at no cost.
pub fn too_much_text() -> Diagnostic {
    let limit = MAX_FILE_BYTES >> 20;
    Diagnostic::error(format!("this sheet has more text than the limit of {limit} MiB"))
}

impl<'a> WorkbookParts<'a> {
    /// A small archive can unpack to gigabytes, so its parts are measured first.
    pub fn admit(bytes: &'a [u8]) -> Outcome<Self> {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(Self(None)) };

        let mut room = MAX_UNPACKED_BYTES;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(unreadable)?;
            room -=
                std::io::copy(&mut part.take(room), &mut std::io::sink()).map_err(unreadable)?;
            if room == 0 {
                let limit = MAX_UNPACKED_BYTES >> 20;
                bail!("this workbook unpacks to more than the limit of {limit} MiB");
            }
        }
        Ok(Self(Some(archive)))
    }

    /// Goes through a part, if there is one of that name.
    fn walk(&mut self, part: &str, mut visit: impl FnMut(Event) -> Outcome<()>) -> Outcome<()> {
        let Some(Ok(xml)) = self.0.as_mut().map(|archive| archive.by_name(part)) else {
            return Ok(());
        };
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(xml));
        reader.config_mut().check_end_names = false;

        let mut buffer = Vec::new();
        loop {
            match reader.read_event_into(&mut buffer).map_err(unreadable)? {
                Event::Eof => return Ok(()),
                Event::Empty(element) => visit(Event::Start(element))?,
                event => visit(event)?,
            }
            buffer.clear();
        }
    }

    /// The `wanted` attribute of the first element of a part that passes a test.
    fn find(
        &mut self,
        part: &str,
        wanted: &str,
        test: impl Fn(&BytesStart) -> bool,
    ) -> Option<String> {
        let mut found = None;
        let search = self.walk(part, |event| {
            if let Event::Start(element) = event
                && found.is_none()
                && test(&element)
            {
                found = attribute(&element, wanted);
            }
            Ok(())
        });
        search.ok().and(found)
    }

    /// Whether an .xlsx asks to be calculated when it is opened.
    pub fn awaits_calculation(&mut self) -> bool {
        let is_settings = |element: &BytesStart| element.local_name().as_ref() == "calcPr";
        is_true(self.find("xl/workbook.xml", "fullCalcOnLoad", is_settings))
    }

    /// Looks through one sheet of an .xlsx.
    pub fn survey_xlsx(&mut self, sheet: &str) -> Outcome<SheetSurvey> {
        let mut survey = SheetSurvey::default();
        let Some(part) = self.part_of(sheet) else { return Ok(survey) };

        let (mut row, mut values) = (0u32, 0);
        self.walk(&part, |event| {
            let Event::Start(element) = event else { return Ok(()) };
            let number = |name: &str| attribute(&element, name)?.parse::<u32>().ok();
            let is_hidden = || is_true(attribute(&element, "hidden"));

            match element.local_name().as_ref() {
                "v" | "is" => values += 1,
                "row" => {
                    row = number("r").unwrap_or(row.saturating_add(1));
                    survey.hidden_rows.extend(is_hidden().then(|| row.saturating_sub(1)..row));
                }
                "col" if is_hidden() => {
                    let first = number("min").unwrap_or(1).saturating_sub(1);
                    survey.hidden_columns.push(first..number("max").unwrap_or(0));
                }
                _ => {}
            }
            if values > MAX_FIELDS { Err(too_many_cells()) } else { Ok(()) }
        })?;
        Ok(survey)
    }

    fn part_of(&mut self, sheet: &str) -> Option<String> {
        let has = |element: &BytesStart, key: &str, value: &str| {
            attribute(element, key).is_some_and(|own| own == value)
        };
        let id = self.find("xl/workbook.xml", "id", |own| has(own, "name", sheet))?;
        let target =
            self.find("xl/_rels/workbook.xml.rels", "Target", |own| has(own, "Id", &id))?;
        Some(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from))
    }

    /// Looks through every sheet of an .ods, as calamine reads them all at once.
    pub fn survey_ods(&mut self) -> Outcome<HashMap<String, SheetSurvey>> {
        let mut walk = OdsWalk::default();
        self.walk("content.xml", |event| match event {
            Event::Start(element) => walk.enter(&element),
            Event::Text(text) => walk.read(&text),
            _ => Ok(()),
        })?;
        Ok(walk.sheets.into_iter().collect())
    }
}

/// By its name without any prefix.
fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut all = element.attributes();
    let found =
        all.with_checks(false).flatten().find(|own| own.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn is_true(value: Option<String>) -> bool {
    matches!(value.as_deref(), Some("1" | "true"))
}

/// The rows and cells of an .ods say how often they repeat, and calamine writes them all out.
#[derive(Default)]
struct OdsWalk {
    sheets: Vec<(String, SheetSurvey)>,
    /// Those that the last row, and the last cell or column, stand for.
    rows: Range<u32>,
    columns: Range<u32>,
    widest: u32,
    /// The cells that this sheet spans so far, and those that the earlier ones span.
    extent: usize,
    earlier_extent: usize,
    text_bytes: usize,
    is_in_number: bool,
}

impl OdsWalk {
    fn enter(&mut self, element: &BytesStart) -> Outcome<()> {
        let after = |last: &Range<u32>, repeats: &str| {
            let times = attribute(element, repeats).and_then(|own| own.parse::<u64>().ok());
            last.end..last.end.saturating_add(times.unwrap_or(1).try_into().unwrap_or(u32::MAX))
        };
        let is_hidden = || attribute(element, "visibility").is_some_and(|own| own != "visible");

        match (element.local_name().as_ref(), self.sheets.last_mut()) {
            ("table", _) => {
                let mut sheets = std::mem::take(&mut self.sheets);
                sheets
                    .push((attribute(element, "name").unwrap_or_default(), SheetSurvey::default()));
                let earlier_extent = self.earlier_extent + self.extent;
                *self =
                    Self { sheets, earlier_extent, text_bytes: self.text_bytes, ..Self::default() };
            }
            ("table-column", Some((_, survey))) => {
                self.columns = after(&self.columns, "number-columns-repeated");
                survey.hidden_columns.extend(is_hidden().then(|| self.columns.clone()));
            }
            ("table-row", Some((_, survey))) => {
                self.rows = after(&self.rows, "number-rows-repeated");
                self.columns = 0..0;
                survey.hidden_rows.extend(is_hidden().then(|| self.rows.clone()));
            }
            ("table-cell" | "covered-table-cell", _) => {
                self.columns = after(&self.columns, "number-columns-repeated");
                self.is_in_number = attribute(element, "value").is_some();
                if element.contains("value") || element.contains("formula") {
                    return self.admit_cell(element.len());
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `bytes` bounds the formula or text that its attributes hold.
    fn admit_cell(&mut self, bytes: usize) -> Outcome<()> {
        const USUAL_ATTRIBUTES: usize = 200;

        self.widest = self.columns.end.max(self.widest);
        self.extent = (self.rows.end as usize).saturating_mul(self.widest as usize);
        if self.extent.saturating_add(self.earlier_extent) > MAX_FIELDS {
            return Err(too_many_cells());
        }
        self.admit_text(bytes.saturating_sub(USUAL_ATTRIBUTES))
    }

    fn admit_text(&mut self, bytes: usize) -> Outcome<()> {
        let copies = self.rows.len().saturating_mul(self.columns.len());
        self.text_bytes = self.text_bytes.saturating_add(bytes.saturating_mul(copies));
        if self.text_bytes as u64 > MAX_FILE_BYTES { Err(too_much_text()) } else { Ok(()) }
    }

    /// A cell holds the text that it shows.
    fn read(&mut self, text: &str) -> Outcome<()> {
        match self.sheets.last_mut() {
            Some((_, survey)) if self.is_in_number && text.contains('/') => {
                for row in self.rows.clone() {
                    survey.fractions.extend(self.columns.clone().map(|column| (row, column)));
                }
                self.is_in_number = false;
                Ok(())
            }
            _ if self.is_in_number || text.trim().is_empty() => Ok(()),
            _ => self.admit_text(text.len()),
        }
    }
}
