//! Pasted text, with what its author says about it.

use super::field::Field;
use super::numeral::Decimal;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::maths::grid::MAX_SIDE;
use std::cell::RefCell;

/// The most cells that any data may have.
pub const MAX_FIELDS: usize = 1_500_000;

/// Text that should hold a grid.
#[derive(Debug, Clone, Copy)]
pub struct Data<'a> {
    pub text: &'a str,
    /// Where the text starts in its source.
    pub offset: usize,
    /// Whether the first row is headings, if the author says.
    pub header: Option<bool>,
    /// The decimal mark, if the author says.
    pub decimal: Option<Decimal>,
    /// Whether the first column labels the rows, if the author says.
    pub row_labels: Option<bool>,
    /// Whether the text is that of a workbook's sheet, whose cells tabs part.
    pub is_sheet: bool,
    /// Where warnings go, if anyone wants them.
    pub warnings: Option<&'a RefCell<Vec<Diagnostic>>>,
}

impl<'a> Data<'a> {
    /// Text about which its author says nothing.
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self {
            text,
            offset,
            header: None,
            decimal: None,
            row_labels: None,
            is_sheet: false,
            warnings: None,
        }
    }

    /// Tells the author of a reading that may not be the one that was meant.
    pub fn warn(&self, warning: Diagnostic) {
        if let Some(warnings) = self.warnings {
            warnings.borrow_mut().push(warning);
        }
    }

    /// The place for a message about the whole of the data.
    pub(super) fn start(&self) -> Span {
        self.offset..self.offset
    }

    /// The span of a part, which must be a slice of the text.
    pub fn span_of(&self, part: &str) -> Span {
        let start = self.offset + (part.as_ptr() as usize - self.text.as_ptr() as usize);
        start..start + part.len()
    }

    /// The part of the text at a span.
    pub fn text_at(&self, span: &Span) -> &'a str {
        &self.text[span.start - self.offset..span.end - self.offset]
    }

    /// A slice of the text as a field, without the spaces and invisible marks around it.
    pub(super) fn field(&self, part: &'a str) -> Field<'a> {
        let part = trimmed(part);
        Field { text: part.into(), span: self.span_of(part) }
    }

    /// The error for data with no cells.
    pub(super) fn nothing(&self) -> Diagnostic {
        Diagnostic::error("there is no grid here")
            .at(self.start())
            .help("write one row on each line; comments, and commands after a prompt, are skipped")
    }

    /// The error for a part of the text that would change the grid's value.
    pub(super) fn outside_rows(&self, part: &str) -> Diagnostic {
        Diagnostic::error("this stands outside the grid's rows, and would be ignored")
            .at(self.span_of(part))
            .help("paste the grid itself, not a calculation on it")
    }
}

/// Text without the spaces and invisible marks around it.
pub fn trimmed(text: &str) -> &str {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{200e}');
    text.trim_matches(is_blank)
}

/// The error for a grid with too many rows or columns.
pub fn side_too_long(place: Span) -> Diagnostic {
    Diagnostic::error(format!("this grid has a side longer than the limit of {MAX_SIDE}")).at(place)
}
