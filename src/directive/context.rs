//! What a kind may ask for while it constructs a figure: its arguments, data, expressions and memory.

use super::call::{Call, Size};
use super::figure::{Draft, Search};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::{self, Source};
use crate::eval::{Environment, Evaluator};
use crate::figure::Subject;
use crate::maths::budget::Budget;
use crate::maths::matrix::Matrix;
use crate::maths::named::Named;
use crate::syntax::pasted::{Data, Decimal, workbook};
use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

/// The place that a directive stands in.
pub trait Surroundings: Environment {
    fn source(&self) -> &Arc<Source>;
    /// Where a path that the author wrote leads, and how messages show it.
    fn locate(&self, path: &str) -> Outcome<(PathBuf, String)>;
}

/// The rows that a search, described by the argument, found on an earlier build.
pub type Memory<'a> = &'a dyn Fn(&str) -> Option<Vec<String>>;

pub struct Context<'a> {
    pub call: &'a Call,
    pub surroundings: &'a dyn Surroundings,
    pub budget: &'a Budget,
    pub memory: Memory<'a>,
    pub warnings: RefCell<Vec<Diagnostic>>,
}

impl Context<'_> {
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.surroundings.source().text, self.surroundings, self.budget)
    }

    pub fn has_data(&self) -> bool {
        self.call.has("file") || self.call.data.is_some()
    }

    /// Reads the author's data, from `file=` or from the block after the directive.
    pub fn read<T>(&self, reader: impl Fn(&Data) -> Outcome<T>) -> Outcome<T> {
        let header = self.call.flag("header")?;
        let decimal =
            self.call.choice("decimal", &[("point", Decimal::Point), ("comma", Decimal::Comma)])?;
        let Some(file) = self.call.get("file") else {
            let Some(pasted) = &self.call.data else {
                return Err(Diagnostic::error(format!("this `{}` has nothing to draw", self.call.kind.name))
                    .help("give it a size, a name or `file=`, or put its data in a fenced block or a table right after it"));
            };
            return reader(&Data { text: &pasted.text, offset: pasted.offset, header, decimal });
        };
        let (path, shown) = self.surroundings.locate(&file.text()).at(&file.span)?;
        let bytes = source::read_bytes(&path, &shown, source::MAX_FILE_BYTES)
            .map_err(Diagnostic::unplaced)
            .at(&file.span)?;
        let source = if workbook::is_workbook(&bytes) {
            Source::new(
                shown,
                workbook::sheet(
                    &bytes,
                    self.call.get("sheet").map(|sheet| sheet.text()).as_deref(),
                )
                .at(&file.span)?,
            )
        } else {
            self.call.forbid(&["sheet"], "to a file that is not a workbook")?;
            Source::decode(bytes, &shown, &mut self.warnings.borrow_mut())?
        };
        reader(&Data { text: &source.text, offset: 0, header, decimal }).map_err(|error| {
            let chapter = self.surroundings.source();
            error.at(0..0).within(&source).note(format!(
                "read at {}:{}",
                chapter.path,
                chapter.line(file.span.start).0
            ))
        })
    }

    /// The author's grid, which must have any size that the directive states.
    pub fn own_grid(
        &self,
        size: Option<&Size>,
        reader: impl Fn(&Data) -> Outcome<Matrix>,
    ) -> Outcome<Draft> {
        let matrix = self.read(reader)?;
        if let Some(size) = size.filter(|size| size.pair() != matrix.size()) {
            bail!(size.span => "the data is {}×{}, not {}×{}", matrix.size().0, matrix.size().1, size.rows, size.columns);
        }
        Ok(Draft::new(Subject::grid(matrix)))
    }

    /// A named figure knows its size, so another size beside it is only a warning.
    pub fn sized(&self, matrix: Matrix, name: &str, size: Option<&Size>) -> Draft {
        let (rows, columns) = matrix.size();
        if let Some(size) = size.filter(|size| size.pair() != (rows, columns)) {
            let warning = Diagnostic::warning(format!(
                "`{name}` is {rows}×{columns}, not {}×{}",
                size.rows, size.columns
            ));
            self.warnings.borrow_mut().push(
                warning
                    .at(size.span.clone())
                    .help("it is drawn whole; leave the size out, or correct it"),
            );
        }
        Draft::new(Subject::grid(matrix))
    }

    /// A stored grid, or the author's own copy in its place. Either is held to the name's claims.
    pub fn stored(
        &self,
        named: &Named,
        size: Option<&Size>,
        reader: impl Fn(&Data) -> Outcome<Matrix>,
    ) -> Outcome<Draft> {
        let is_stored = !self.has_data();
        let matrix = if is_stored { Matrix::Small(named.grid()) } else { self.read(reader)? };
        if let (rows, columns) = named.grid().size()
            && matrix.size() != (rows, columns)
        {
            bail!(
                "`{}` is {rows}×{columns}, but this data is {}×{}",
                named.name,
                matrix.size().0,
                matrix.size().1
            );
        }
        Ok(Draft {
            held_to: named.claims.into(),
            origin: is_stored.then(|| named.origin()),
            stand_in: is_stored && named.is_stand_in(),
            ..self.sized(matrix, named.name, size)
        })
    }

    /// What the same search found before, if `recall` still accepts it, or else what it finds now.
    pub fn search(
        &self,
        description: String,
        recall: impl FnOnce(&[String]) -> Option<Subject>,
        find: impl FnOnce() -> Outcome<Subject>,
    ) -> Outcome<Draft> {
        let subject =
            (self.memory)(&description).and_then(|rows| recall(&rows)).map_or_else(find, Ok)?;
        Ok(Draft {
            search: Some(Search { description, found: subject.clone() }),
            ..Draft::new(subject)
        })
    }
}
