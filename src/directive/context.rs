//! What a kind may ask for while it constructs a figure: arguments, data, values and memory.

use super::argument::Givens;
use super::draft::{Draft, Search};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::{self, Source, Span};
use crate::base::text;
use crate::eval::{Evaluator, Home, Tabulate, Value};
use crate::figure::Subject;
use crate::maths::budget::Budget;
use crate::maths::matrix::Matrix;
use crate::syntax::expression::Expr;
use crate::syntax::markdown::blocks::Pasted;
use crate::syntax::pasted::{Data, Decimal, doubts, workbook};
use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

/// Given a search's description, the rows that it found on an earlier build.
pub type Memory<'a> = &'a dyn Fn(&str) -> Option<Vec<String>>;

/// Where a path that the author wrote leads, and how messages show it.
pub type FindFile<'a> = &'a (dyn Fn(Home, &str) -> Outcome<(PathBuf, String)> + Sync);

/// One run of a construction, from a directive or from a call in an expression.
pub struct Context<'a> {
    /// The directive's word.
    pub kind: &'static str,
    pub arguments: &'a Givens,
    /// The whole directive or call.
    pub span: &'a Span,
    /// The expression that the directive starts with.
    pub lead: Option<&'a Expr>,
    pub budget: &'a Budget,
    pub evaluator: Evaluator<'a>,
    /// The draft of a value's figure, by whichever kind draws such values.
    pub adopt: &'a dyn Fn(&Value) -> Option<Draft>,
    pub(super) expressions: &'a [(&'static str, Expr)],
    pub(super) formula: Option<Tabulate<'a>>,
    pub(super) pasted: Option<&'a Pasted>,
    pub(super) chapter: &'a Source,
    pub(super) home: Home,
    pub(super) find_file: FindFile<'a>,
    pub(super) memory: Memory<'a>,
    /// In a call, where nothing is drawn that could show what they mean, these are errors.
    pub(super) warnings: RefCell<Vec<Diagnostic>>,
    /// Gives a warning about data, which stays a warning in a call.
    pub(super) doubt: &'a dyn Fn(Diagnostic),
}

impl Context<'_> {
    /// Gives the author a warning.
    pub fn warn(&self, warning: Diagnostic) {
        self.warnings.borrow_mut().push(warning);
    }

    fn expression(&self, key: &str) -> Option<&Expr> {
        self.expressions.iter().find(|(name, _)| *name == key).map(|(_, expr)| expr)
    }

    /// The value of a parameter that takes an expression, as `read` takes it.
    pub fn input<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let Some(argument) = self.arguments.get(key) else { return Ok(None) };
        let (value, span) = match (&argument.value, self.expression(key)) {
            (Some(value), _) => (value.clone(), &argument.span),
            (None, Some(expr)) => (self.evaluator.evaluate(expr)?, &expr.span),
            (None, None) => (argument.raw.as_str().into(), &argument.span),
        };
        read(value).at(span).map(Some)
    }

    /// The value that is to be drawn: that of `value=`, or in a call the first argument.
    pub fn drawn<T>(&self, read: impl FnOnce(Value) -> Outcome<T>) -> Outcome<Option<T>> {
        let mut positional = self.arguments.positional();
        let first = positional.next();
        if let Some(stray) = first.filter(|first| !first.is_computed).or(positional.next()) {
            let message = format!("unexpected argument `{}`", text::shorten(&stray.raw, 40));
            let help = "what is drawn goes in `value=`, and in quotes if it holds spaces";
            return Err(Diagnostic::error(message).at(stray.span.clone()).help(help));
        }
        if first.is_some() || self.arguments.has("value") {
            self.arguments.forbid(&["file"], "beside a value")?;
        }

        let Some(first) = first else { return self.input("value", read) };
        let value = first.value.clone().unwrap_or_else(|| first.raw.as_str().into());
        self.budget.spend(value.cost())?;
        read(value).at(&first.span).map(Some)
    }

    /// The error for a directive that is given nothing to draw.
    pub fn lacks_data(&self, example: &str) -> Diagnostic {
        Diagnostic::error(format!("this `{}` has nothing to draw", self.kind))
            .help(format!("for example, `<<{} {example}>>`", self.kind))
    }

    /// The grid that `formula=` makes.
    pub fn tabulate(&self, size: (usize, usize)) -> Outcome<Matrix> {
        match (self.formula, self.expression("formula")) {
            (Some(tabulate), _) => tabulate(size),
            (None, Some(formula)) => self.evaluator.tabulate(formula, size),
            (None, None) => bail!("this needs a `formula=`"),
        }
    }

    /// Whether the author gives data, with `file=` or in a block after the directive.
    pub fn has_data(&self) -> bool {
        self.arguments.has("file") || self.pasted.is_some()
    }

    /// Reads the author's data.
    pub fn read<T>(&self, reader: impl Fn(&Data) -> Outcome<T>) -> Outcome<T> {
        let marks = [("point", Decimal::Point), ("comma", Decimal::Comma)];
        let reader = |data: &Data| {
            if let Some(warning) = doubts::rounded_fraction(data) {
                data.warn(warning);
            }
            reader(data)
        };
        let doubts = RefCell::default();
        let options = Data {
            header: self.arguments.flag("header")?,
            row_labels: self.arguments.flag("row-labels")?,
            decimal: self.arguments.choice("decimal", &marks)?,
            warnings: Some(&doubts),
            ..Data::new("", 0)
        };

        if let Some(file) = self.arguments.get("file") {
            let (source, is_sheet) = self.open(&file.text(), &file.span, options.decimal)?;
            let locate = |message: Diagnostic| {
                let (line, _) = self.chapter.line(file.span.start);
                message
                    .at(0..0)
                    .within(&source)
                    .note(format!("read at {}:{line}", self.chapter.path))
            };

            let read = reader(&Data { text: &source.text, is_sheet, ..options }).map_err(locate)?;
            doubts.take().into_iter().map(locate).for_each(self.doubt);
            return Ok(read);
        }

        let Some(pasted) = self.pasted else {
            return Err(Diagnostic::error(format!("this `{}` has nothing to draw", self.kind))
                .help(
                    "give it a size, a name or `file=`, \
                 or put its data in a fenced block or a table right after it",
                ));
        };
        let read = reader(&Data { text: &pasted.text, offset: pasted.offset, ..options })?;
        doubts.take().into_iter().for_each(self.doubt);
        Ok(read)
    }

    /// The text of a file or of a workbook's sheet, and whether it is the second.
    fn open(
        &self,
        written: &str,
        place: &Span,
        decimal: Option<Decimal>,
    ) -> Outcome<(Arc<Source>, bool)> {
        let (path, shown) = (self.find_file)(self.home, written).at(place)?;
        let bytes = source::read_bytes(&path, &shown, source::MAX_FILE_BYTES);
        let bytes = bytes.map_err(Diagnostic::unplaced).at(place)?;

        if !workbook::is_workbook(&bytes) {
            self.arguments.forbid(&["sheet"], "to a file that is not a workbook")?;
            return Ok((Source::decode(bytes, &shown, &mut self.warnings.borrow_mut())?, false));
        }

        let sheet = self.arguments.get("sheet").map(|sheet| sheet.text());
        let mut doubts = Vec::new();
        let cells = workbook::sheet_cells(&bytes, sheet.as_deref(), &mut doubts).at(place)?;
        doubts.into_iter().map(|doubt| doubt.at(place.clone())).for_each(self.doubt);
        Ok((Source::new(shown, workbook::tab_separated(cells, decimal).at(place)?), true))
    }

    /// What the same search found before, if `recall` still accepts it, or else what it finds now.
    pub fn search(
        &self,
        description: String,
        recall: impl FnOnce(&[String]) -> Option<Arc<dyn Subject>>,
        find: impl FnOnce() -> Outcome<Arc<dyn Subject>>,
    ) -> Outcome<Draft> {
        let found = match (self.memory)(&description).and_then(|rows| recall(&rows)) {
            Some(remembered) => remembered,
            None => find()?,
        };
        let search = Search { description, found: found.clone() };
        Ok(Draft { search: Some(search), ..Draft::new(found) })
    }
}
