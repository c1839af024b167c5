//! The one reader for grids as people have them: typed, pasted from a program, or saved by a spreadsheet.
//!
//! `layout` splits text into rows of fields, `frame` takes off titles and headings, and the readers
//! here say what a field means. Whatever could be read in two ways is an error that names the way out.

mod entry;
mod frame;
pub mod kakuro;
mod layout;
mod literal;
mod markup;
pub mod sudoku;
pub mod tour;
pub mod workbook;

pub use entry::{Decimal, printed};
pub use frame::has_word;

use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::maths::grid::{Grid, MAX_SIDE};
use crate::maths::matrix::Matrix;
use std::borrow::Cow;

pub const MAX_FIELDS: usize = 1_500_000;

#[derive(Debug, Clone, Copy)]
pub struct Data<'a> {
    pub text: &'a str,
    /// Where the text starts in its source.
    pub offset: usize,
    /// Whether the first row is headings, if the author says.
    pub header: Option<bool>,
    pub decimal: Option<Decimal>,
}

#[derive(Debug, Clone)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

pub type Row<'a> = Vec<Field<'a>>;

fn row_span(row: &[Field]) -> Span {
    row.first().zip(row.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

impl<'a> Data<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset, header: None, decimal: None }
    }

    /// The span of a part of the text.
    fn span_of(&self, part: &str) -> Span {
        let start = self.offset + (part.as_ptr() as usize - self.text.as_ptr() as usize);
        start..start + part.len()
    }

    fn field(&self, part: &'a str) -> Field<'a> {
        let part = part.trim_matches(|c: char| {
            c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{200e}')
        });
        Field { text: part.into(), span: self.span_of(part) }
    }

    fn nothing(&self) -> Diagnostic {
        Diagnostic::error("there is no grid here")
            .at(self.offset..self.offset)
            .help("write one row on each line")
    }

    /// A grid of numbers, or with `symbolic`, of linear expressions. A `.` is a blank.
    pub fn matrix(&self, symbolic: bool) -> Outcome<Matrix> {
        let table = layout::split(self, symbolic, false)?;
        let rows = if table.is_literal {
            table.rows.into_iter().skip((self.header == Some(true)).into()).collect()
        } else {
            frame::strip(table.rows, self, symbolic)?
        };
        if let Some(field) = rows.iter().flatten().find(|field| field.text.is_empty()) {
            return Err(Diagnostic::error("this cell is empty")
                .at(field.span.clone())
                .help("write `.` for a blank"));
        }
        let fields = self.rectangle(rows)?;
        Matrix::build(fields.size(), |cell| {
            entry::read(&fields[cell].text, symbolic, self.decimal, table.commas_may_be_decimal)
                .map_err(Diagnostic::unplaced)
                .at(&fields[cell].span)
        })
    }

    /// The rows as a grid, or an error at the first that is not as long as most.
    fn rectangle(&self, rows: Vec<Row<'a>>) -> Outcome<Grid<Field<'a>>> {
        let width =
            frame::usual_width(&rows).filter(|&width| width > 0).ok_or_else(|| self.nothing())?;
        if let Some((number, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
            let message = format!(
                "row {} has {}, where {width} are expected",
                number + 1,
                text::count(row.len(), "cell")
            );
            let error = Diagnostic::error(message).at(row_span(row));
            return Err(match rejoined(row, width, rows.len()) {
                Some(mended) => error
                    .help(format!("a number may have been split in two; did you mean `{mended}`?")),
                None => error,
            });
        }
        if width.max(rows.len()) > MAX_SIDE {
            bail!(row_span(&rows[0]) => "this grid has a side longer than the limit of {MAX_SIDE}");
        }
        Ok(Grid::new(rows.len(), width, rows.into_iter().flatten().collect()))
    }
}

/// A row with too many numbers, joined up so that it has the sum of a magic square's row,
/// or else so that every number fits such a square.
fn rejoined(row: &[Field], width: usize, height: usize) -> Option<String> {
    let surplus = row.len().checked_sub(width).filter(|_| row.len() <= 16)?;
    let last = (width * height) as u64;
    let joined = |gaps: u32| {
        let pieces = row.iter().enumerate().map(|(k, field)| {
            format!("{}{}", field.text, if gaps >> k & 1 == 1 { "" } else { " " })
        });
        let line = pieces.collect::<String>().trim_end().to_string();
        let numbers: Vec<u64> = line
            .split(' ')
            .map(|n| n.parse().ok().filter(|&n| n <= last))
            .collect::<Option<_>>()?;
        Some((numbers.iter().sum::<u64>().abs_diff(width as u64 * (last + 1) / 2), line))
    };
    let ways = (0..1u32 << (row.len() - 1)).filter(|gaps| gaps.count_ones() as usize == surplus);
    ways.filter_map(joined).min().map(|(_, line)| line)
}
