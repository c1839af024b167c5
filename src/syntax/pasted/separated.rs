//! Rows of separated fields, each with its place. csv-core undoes the quoting.

use super::data::{MAX_FIELDS, trimmed};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// One field of a row.
pub struct SeparatedField {
    /// Without its quotes, and trimmed. If those are faulty, it is as it was written.
    pub text: String,
    pub span: Span,
    pub quoting: FieldQuoting,
}

/// How a field uses quotes.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldQuoting {
    Bare,
    Whole,
    ClosedEarly,
    NeverClosed,
}

/// Takes the rows of a text one at a time.
pub struct SeparatedRows<'a> {
    text: &'a str,
    at: usize,
    separator: u8,
    reader: Reader,
    /// Long enough for any field.
    buffer: Vec<u8>,
}

impl<'a> SeparatedRows<'a> {
    /// The rows from the offset `start` on.
    pub fn new(text: &'a str, start: usize, separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { text, at: start, separator, reader, buffer: vec![0; text.len() + 1] }
    }

    /// Goes on with another text, no longer than the first. A reader is costly to make.
    pub fn restart(&mut self, text: &'a str) {
        (self.text, self.at) = (text, 0);
        self.reader.reset();
    }

    /// The next row that is not wholly empty.
    pub fn next_row(&mut self) -> Outcome<Option<Vec<SeparatedField>>> {
        while let Some(row) = self.next_line()? {
            if row.iter().any(|field| !field.text.is_empty()) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The next row, even if it is nothing but separators.
    pub fn next_line(&mut self) -> Outcome<Option<Vec<SeparatedField>>> {
        let row = self.next_as_written()?;
        row.iter().flatten().try_for_each(check_quotes)?;
        Ok(row)
    }

    /// The same, whatever faults its quotes have.
    pub fn next_as_written(&mut self) -> Outcome<Option<Vec<SeparatedField>>> {
        self.skip(&[' ', '\n']);
        if self.at == self.text.len() {
            return Ok(None);
        }

        let mut row = Vec::new();
        while self.read_field(&mut row) {
            if row.len() > MAX_FIELDS {
                bail!(row[0].span => "this row has more fields than the limit of {MAX_FIELDS}");
            }
        }
        Ok(Some(row))
    }

    fn skip(&mut self, marks: &[char]) {
        self.at = self.text.len() - self.text[self.at..].trim_start_matches(marks).len();
    }

    /// Adds a field to a row, and says whether the row has more.
    fn read_field(&mut self, row: &mut Vec<SeparatedField>) -> bool {
        // A quote opens a field only as its first character, and people type `a, "b"`.
        self.skip(&[' ']);
        let start = self.at;

        let rest = &self.text.as_bytes()[start..];
        let (result, taken, length) = self.reader.read_field(rest, &mut self.buffer);
        self.at += taken;

        let has_more = result == ReadFieldResult::Field { record_end: false };
        let ending = if has_more { char::from(self.separator) } else { '\n' };
        let written = &self.text[start..self.at];
        let written = written.strip_suffix(ending).unwrap_or(written).trim_end();

        let quoting = FieldQuoting::of(written);
        let text = match quoting {
            FieldQuoting::Whole => String::from_utf8_lossy(&self.buffer[..length]),
            _ => written.into(),
        };

        let span = start..start + written.len();
        row.push(SeparatedField { text: trimmed(&text).into(), span, quoting });
        has_more
    }
}

impl FieldQuoting {
    fn of(written: &str) -> Self {
        let Some(opened) = written.strip_prefix('"') else { return Self::Bare };
        match opened.replace("\"\"", "").split_once('"') {
            Some((_, "")) => Self::Whole,
            Some(_) => Self::ClosedEarly,
            None => Self::NeverClosed,
        }
    }
}

/// csv-core refuses nothing, so an unclosed quote would swallow the rows after it.
fn check_quotes(field: &SeparatedField) -> Outcome<()> {
    let message = match field.quoting {
        FieldQuoting::Bare | FieldQuoting::Whole => return Ok(()),
        FieldQuoting::ClosedEarly => "this quote is not closed at the end of its field",
        FieldQuoting::NeverClosed => "this quote is never closed",
    };
    Err(Diagnostic::error(message)
        .at(field.span.clone())
        .help("put the whole field in quotes, and write a quote inside it as `\"\"`"))
}
