//! Data as a grid of numbers or of linear expressions.

use super::data::Data;
use super::entry::{self, EntryNotation};
use super::field::{Field, has_text, row_span};
use super::layout::{self, PastedFormat, SplitRows};
use super::lines::{HashSign, is_comment};
use super::{doubts, frame, rectangle};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::base::source::Span;
use crate::maths::matrix::Matrix;

impl Data<'_> {
    /// The text and the place of each field, row by row, with no heading taken off.
    pub fn fields(&self) -> Outcome<Vec<Vec<(String, Span)>>> {
        let mut rows = layout::split(self, true, HashSign::IsCell)?.rows;
        // A Markdown table must have headings, even if they are empty.
        if rows.first().is_some_and(|first| !has_text(first)) {
            rows.remove(0);
        }

        let own = |field: Field| (field.text.into_owned(), field.span);
        Ok(rows.into_iter().map(|row| row.into_iter().map(own).collect()).collect())
    }

    /// A grid of numbers, or with `symbolic`, of linear expressions. A `.` is a blank.
    pub fn matrix(&self, symbolic: bool) -> Outcome<Matrix> {
        let SplitRows { rows, commas_may_be_decimal, format } =
            layout::split(self, symbolic, HashSign::StartsComment)?;
        let rows = if format == PastedFormat::Literal {
            let rows = rows.into_iter().skip(usize::from(self.header == Some(true)));
            frame::without_declared_labels(rows.collect(), self)
        } else {
            frame::strip(rows, self, symbolic)?
        };

        if let Some(field) = rows.iter().flatten().find(|field| field.is_empty()) {
            let error = Diagnostic::error("this cell is empty").at(field.span.clone());
            let merged = if self.is_sheet { "; a grid cannot have merged cells" } else { "" };
            return Err(error.help(format!("write `.` for a blank{merged}")));
        }

        let spans: Vec<Span> = rows.iter().map(|row| row_span(row)).collect();
        let fields = rectangle::of(rows, self)?;
        if format == PastedFormat::Lines {
            let comments = self.text.lines().filter(|own| is_comment(own, HashSign::StartsComment));
            doubts::warn_of_commented_row(self, comments, fields.columns());
            doubts::warn_of_second_grid(self, &spans, fields.columns());
        }

        let notation = EntryNotation { symbolic, decimal: self.decimal, commas_may_be_decimal };
        Matrix::build(fields.size(), |cell| {
            let field = &fields[cell];
            entry::read(&field.text, notation).map_err(Diagnostic::unplaced).at(&field.span)
        })
    }
}
