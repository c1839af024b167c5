//! The trait for what a figure shows.

use super::formats;
use super::marks::{Marks, Show};
use super::presentation::Presentation;
use super::selection::Selector;
use super::stored::{self, Stored};
use super::table::Table;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::labels::{Label, Labels};
use crate::eval::{Evaluator, Value};
use crate::maths::grid::Cell;
use crate::scene::Scene;
use serde_json::Value as Json;
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// Alt text is cut off after this many characters.
pub const LONGEST_DESCRIPTION: usize = 700;

/// What a figure shows. Nothing outside a kind's own files knows which type is behind it.
///
/// The first seven methods are all that a new kind needs. The rest have defaults that refuse
/// every mark and transform.
pub trait Subject: Any + Debug + Send + Sync {
    /// What messages call it: "a puzzle".
    fn noun(&self) -> &'static str;

    /// What its id stands for in expressions, and so what its claims are about.
    fn value(&self) -> Option<Value>;

    /// The rows and columns of the parts that marks address.
    fn size(&self) -> (usize, usize);

    /// Its picture.
    fn scene(&self, marks: &Marks, labels: &Labels) -> Scene;

    /// Its alt text, without a final stop. It says what is drawn, and not what is claimed.
    fn description(&self, marks: &Marks, labels: &Labels) -> String;

    /// Its data for export, less what the marks hide.
    fn table(&self, marks: &Marks) -> Table;

    /// Its data for snapshots and editions. Its kind's `restore` reads this back.
    fn stored(&self) -> Stored;

    /// The names of the properties that its JSON export lists.
    fn properties(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The words that `show=` takes, and what each of them asks for.
    fn show_words(&self) -> &'static [(&'static str, Show)] {
        &[]
    }

    /// Which of `highlight`, `mark`, `differs`, `mask` and `first` it takes.
    fn mark_parameters(&self) -> &'static [&'static str] {
        &[]
    }

    /// The parts that one item of `highlight=` names.
    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        selector.by_place(self.size())
    }

    /// The parts that the items of `mark=` name, if it does not take rows and columns.
    fn parts_named(&self, _items: &[Value]) -> Option<Outcome<Vec<Cell>>> {
        None
    }

    /// Adds what it shows unless told otherwise, and refuses marks that make no sense for it.
    fn complete(&self, _marks: &mut Marks) -> Outcome<()> {
        Ok(())
    }

    /// Why something that the marks ask for is missing from its picture, if it is.
    fn omission(&self, _show: Show, _marks: &Marks) -> Option<String> {
        None
    }

    /// The subject after one step of `transform=`, or `None` if it takes no such step.
    fn transformed(&self, _step: &str, _with: &Evaluator) -> Outcome<Option<Arc<dyn Subject>>> {
        Ok(None)
    }

    /// The steps of `transform=` that it takes, in words.
    fn transforms(&self) -> &'static str {
        "no transform"
    }

    /// Its parts that differ from those of another version. `None` if the two cannot be lined up.
    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        stored::changed_cells(&other.stored().rows, &self.stored().rows)
    }

    /// Whether its parts are called cells.
    fn has_cells(&self) -> bool {
        true
    }

    /// Whether it is numbered among the tables.
    fn is_table(&self) -> bool {
        false
    }

    /// How it is set on a line of its own.
    fn presentation(&self, _marks: &Marks, _labels: &Labels) -> Presentation {
        Presentation::Whole
    }

    /// A warning about its picture, such as that its labels are crowded.
    fn flaw(&self, _marks: &Marks) -> Option<Diagnostic> {
        None
    }

    /// Whether it is too large for its picture to give all its data.
    fn is_abridged(&self) -> bool {
        false
    }

    /// Whether a reader can step through its numbers in order.
    fn has_steps(&self, _marks: &Marks) -> bool {
        false
    }

    /// Words that a search should find it by.
    fn keywords(&self, _labels: &Labels) -> Option<String> {
        None
    }

    /// Its data for a spreadsheet, with headings if the cells alone would say too little.
    fn sheet(&self, marks: &Marks) -> Table {
        self.table(marks)
    }

    /// TeX for use in mathematics, which needs no package.
    fn latex(&self, marks: &Marks) -> String {
        formats::latex(&self.table(marks))
    }

    /// What its JSON export has besides the table and the properties.
    fn json_fields(&self) -> Vec<(&'static str, Json)> {
        Vec::new()
    }
}

/// Fills a label that has the gaps `{A}`, `{rows}` and `{columns}` ("An 8 by 8"), and `others`.
pub fn fill_with_size(
    labels: &Labels,
    label: Label,
    (rows, columns): (usize, usize),
    others: &[(&str, &str)],
) -> String {
    let opens_with_vowel = matches!(rows, 11 | 18) || rows.to_string().starts_with('8');
    let article = if opens_with_vowel { "An" } else { "A" };
    let (rows, columns) = (rows.to_string(), columns.to_string());

    let size = [("A", article), ("rows", &rows), ("columns", &columns)];
    labels.fill(label, &[&size[..], others].concat())
}
