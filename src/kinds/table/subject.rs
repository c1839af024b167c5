//! A table as a value, and as the subject of a figure.

use super::drawing;
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::function::{Function, Input, Inputs, Topic, Type};
use crate::eval::{Bulk, Object, Value};
use crate::figure::stored::{self, Stored};
use crate::figure::{
    Marks, Presentation, Subject, Table, TableCell, TableView, ViewedCell, formats, wording, words,
};
use crate::maths::grid::Cell;
use crate::scene::{Lettering, Scene};
use std::sync::Arc;

pub const ALT: Label = Label::new("alt_table", "A table of {rows} by {columns} cells: {data}");

/// A longer table shows only its ends, and the rows that are tinted.
const MOST_ROWS_SHOWN: usize = 300;
const ROWS_AT_AN_END: usize = 10;

const TABLE: Input =
    Type::figure("a table", |value| value.object::<ValueTable>().is_some()).named("table");

pub const TOPIC: Topic = Topic {
    title: "Tables",
    functions: &[
        Function {
            name: "rows",
            inputs: &[TABLE],
            doc: "The values of each row, without the headings and before any rounding.",
            example: ("table([[1, 2], [3, 4]]).rows", "[[1, 2], [3, 4]]"),
            code: |inputs| Ok(inputs.object::<ValueTable>(0)?.values.clone()),
        },
        Function {
            name: "column",
            inputs: &[TABLE, Type::ANY.named("c")],
            doc: "The values of a column, by its position or its heading.",
            example: ("table([{n: 1, f: 1}, {n: 3, f: 6}]).column(\"f\")", "[1, 6]"),
            code: column,
        },
    ],
};

/// Rows of values, and how each reads.
#[derive(Debug, Clone)]
pub struct ValueTable {
    /// One for each column, or none.
    pub headings: Vec<Lettering>,
    pub is_numeric: Vec<bool>,
    pub cells: Arc<Vec<Vec<Lettering>>>,
    /// A list of rows. A stored table has lost them.
    pub values: Value,
}

fn column(inputs: &Inputs) -> Outcome<Value> {
    let table: &ValueTable = inputs.object(0)?;
    let c = match &inputs[1] {
        Value::Text(name) => match table.headings.iter().position(|own| own.written() == **name) {
            Some(c) => c,
            None => bail!("this table has no column `{name}`"),
        },
        other => other.position(table.is_numeric.len())?,
    };

    inputs.spend(10 * table.cells.len())?;
    Value::try_list(table.values.items()?.iter().map(|row| Ok(row.items()?[c].clone())))
}

/// Reads a stored table.
pub fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    let cell = |word: &str| {
        if word == "." { Ok(Lettering::default()) } else { words::read_lettering(word) }
    };
    let row = |row: &String| row.split_whitespace().map(cell).collect::<Outcome<Vec<_>>>();

    let is_numeric: Vec<bool> = stored
        .setting("columns", |own| Some(own.split(' ').map(|word| word == "numbers").collect()))?;
    let headings = stored.settings.get("headings").map(row).transpose()?.unwrap_or_default();
    let cells: Vec<_> = stored.rows.iter().map(row).collect::<Outcome<_>>()?;
    if cells.iter().any(|row| row.len() != is_numeric.len()) || headings.len() > is_numeric.len() {
        bail!("the rows do not make a table");
    }
    Ok(Arc::new(ValueTable { headings, is_numeric, cells: Arc::new(cells), values: Value::Blank }))
}

fn stored_row(row: &[Lettering]) -> String {
    let word = |cell: &Lettering| match cell.written() {
        "" => ".".into(),
        digits
            if digits.starts_with(|c: char| c.is_ascii_digit())
                && digits.chars().all(|c| c.is_ascii_digit() || "./".contains(c)) =>
        {
            digits.into()
        }
        _ => words::of_lettering(cell),
    };
    row.iter().map(word).collect::<Vec<_>>().join(" ")
}

impl ValueTable {
    /// The rows that a reader sees. `None` stands for some that are left out.
    fn shown_rows(&self, marks: &Marks) -> Vec<Option<usize>> {
        let count = self.cells.len();
        if count <= MOST_ROWS_SHOWN {
            return (0..count).map(Some).collect();
        }

        let tinted = marks.highlights.iter().flat_map(|own| &own.cells).map(|cell| cell.0);
        let mut rows: Vec<usize> = tinted.filter(|&r| r < count).take(MOST_ROWS_SHOWN).collect();
        rows.extend((0..ROWS_AT_AN_END).chain(count - ROWS_AT_AN_END..count));
        rows.sort_unstable();
        rows.dedup();

        let mut shown = Vec::new();
        for run in rows.chunk_by(|a, b| a + 1 == *b) {
            shown.extend(run.iter().copied().map(Some).chain([None]));
        }
        shown.pop();
        shown
    }

    fn view(&self, marks: &Marks) -> TableView {
        let cell = |row: Option<usize>, c: usize| match row {
            Some(r) => ViewedCell {
                content: self.cells[r][c].clone(),
                tint: marks.tint_of((r, c)).map(usize::from),
            },
            None => ViewedCell { content: Lettering::plain("…"), tint: None },
        };
        let row = |row| (0..self.is_numeric.len()).map(|c| cell(row, c)).collect();
        let heading = |content: &Lettering| ViewedCell { content: content.clone(), tint: None };

        TableView {
            is_numeric: self.is_numeric.clone(),
            head: self.headings.iter().map(heading).collect(),
            rows: self.shown_rows(marks).into_iter().map(row).collect(),
        }
    }

    /// Its headings, if it has any, and then its rows.
    fn all_rows(&self) -> impl Iterator<Item = &Vec<Lettering>> {
        [&self.headings].into_iter().filter(|own| !own.is_empty()).chain(&*self.cells)
    }

    fn exported(&self, text_of: fn(&Lettering) -> String) -> Table {
        let cell = |cell: &Lettering| {
            let text = text_of(cell).replace('−', "-");
            match text.parse::<i64>() {
                Ok(integer) if integer.to_string() == text => TableCell::Integer(integer),
                _ if text.is_empty() => TableCell::Gap,
                _ => TableCell::Text(text),
            }
        };
        Table { rows: self.all_rows().map(|row| row.iter().map(cell).collect()).collect() }
    }

    fn in_words(&self, most_rows: usize) -> String {
        let row =
            |row: &Vec<Lettering>| row.iter().map(Lettering::words).collect::<Vec<_>>().join(", ");
        wording::abridged(self.all_rows().map(row), most_rows, "; ")
    }
}

impl Object for ValueTable {
    fn noun(&self) -> &'static str {
        "a table"
    }

    /// Two rounded tables may read alike and still differ, so authors compare their `rows`.
    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn holds_places(&self) -> bool {
        self.values.holds_places()
    }

    fn stored_rows(&self) -> Vec<String> {
        self.stored().lines()
    }

    fn bulk(&self) -> Bulk {
        let own = self.values.bulk();
        Bulk { weight: 5 * own.weight, ..own }
    }
}

impl Subject for ValueTable {
    fn noun(&self) -> &'static str {
        "a table"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(Arc::new(self.clone())))
    }

    fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.is_numeric.len())
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        drawing::scene(&self.view(marks))
    }

    fn presentation(&self, marks: &Marks, _: &Labels) -> Presentation {
        Presentation::Table(self.view(marks))
    }

    fn description(&self, _: &Marks, labels: &Labels) -> String {
        let [rows, columns] = [self.size().0, self.size().1].map(|count| count.to_string());
        labels.fill(ALT, &[("rows", &rows), ("columns", &columns), ("data", &self.in_words(100))])
    }

    fn table(&self, _: &Marks) -> Table {
        // An author's own TeX is kept, since plain words would lose some of it.
        self.exported(|cell| {
            if cell.written().contains('$') { cell.written().into() } else { cell.words() }
        })
    }

    fn stored(&self) -> Stored {
        let columns =
            self.is_numeric.iter().map(|&is_numeric| if is_numeric { "numbers" } else { "text" });
        let stored = Stored::of_rows(self.cells.iter().map(|row| stored_row(row)).collect())
            .with("columns", columns.collect::<Vec<_>>().join(" "));
        if self.headings.is_empty() {
            stored
        } else {
            stored.with("headings", stored_row(&self.headings))
        }
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight", "mark"]
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        let (own, other) = (self.stored().rows, other.stored().rows);
        let whole_row = |r| (0..self.is_numeric.len()).map(move |c| (r, c));
        let by_rows =
            || stored::changed_rows(&own, &other).into_iter().flat_map(whole_row).collect();
        Some(stored::changed_cells(&other, &own).unwrap_or_else(by_rows))
    }

    fn is_table(&self) -> bool {
        true
    }

    fn is_abridged(&self) -> bool {
        self.cells.len() > MOST_ROWS_SHOWN
    }

    fn keywords(&self, _: &Labels) -> Option<String> {
        Some(self.in_words(MOST_ROWS_SHOWN))
    }

    fn latex(&self, _: &Marks) -> String {
        formats::latex(&self.exported(Lettering::words))
    }
}
