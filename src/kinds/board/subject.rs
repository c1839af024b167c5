//! A board as the subject of a figure.

use super::drawing::{self, CHEQUER, COLOURS, COORDINATES, ENTRIES, REGIONS, SHOW_WORDS};
use super::model::CellBoard;
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::{
    Marks, Selection, Selector, Show, Subject, Table, fill_with_size, wording, words,
};
use crate::maths::grid::{At, Cell};
use crate::maths::lattice::Lattice;
use crate::scene::Scene;
use std::any::Any;
use std::sync::Arc;

const ALT: Label = Label::new("alt_board", "{A} {rows} by {columns} board. Rows: {data}");
const ALT_HEX: Label = Label::new("alt_hexagons", "A board of hexagons. Rows: {data}");
const ALT_TRIANGLE: Label = Label::new("alt_triangles", "A board of triangles. Rows: {data}");
const ALT_REGIONS: Label = Label::new("alt_regions", "Regions: {data}");
const ALT_CORNERS: Label = Label::new("alt_corners", "In the corners: {data}");
const EMPTY: Label = Label::new("alt_empty", "empty");
const HOLE: Label = Label::new("alt_hole", "hole");

pub const LABELS: &[Label] = &[ALT, ALT_HEX, ALT_TRIANGLE, ALT_REGIONS, ALT_CORNERS, EMPTY, HOLE];

/// Alt text has room for no more of a board's rows.
const MOST_DESCRIBED: usize = 40;

/// The figure of a board.
#[derive(Debug)]
pub struct BoardFigure(pub Arc<CellBoard>);

impl BoardFigure {
    fn rows_in_words(&self, word: impl Fn(Cell) -> String) -> String {
        let row = |(r, &length): (usize, &usize)| {
            (0..length).map(|c| word((r, c))).collect::<Vec<_>>().join(" ")
        };
        wording::abridged(self.0.layout.lengths.iter().enumerate().map(row), MOST_DESCRIBED, "; ")
    }

    /// What each cell shows, row by row.
    pub fn entries_in_words(&self, marks: &Marks, labels: &Labels) -> String {
        self.rows_in_words(|cell| {
            let is_hidden = marks.hides(cell);
            match self.0.shown(cell) {
                _ if self.0.entry(cell).is_none() => labels.fill(HOLE, &[]),
                shown if shown.is_empty() || is_hidden => labels.fill(EMPTY, &[]),
                shown => shown.words(),
            }
        })
    }

    /// All that a cell has, as it is stored.
    fn contents(&self, (r, c): Cell) -> Option<[String; 4]> {
        let board = &self.0;
        let of = |layer: &Option<Vec<Vec<Value>>>| {
            layer.as_ref().map_or(".".into(), |rows| words::of_value(&rows[r][c]))
        };
        let entry = words::of_value(board.entry((r, c))?);
        Some([entry, board.shown((r, c)).written().into(), of(&board.regions), of(&board.corners)])
    }
}

impl Subject for BoardFigure {
    fn noun(&self) -> &'static str {
        "a board"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(self.0.clone()))
    }

    fn size(&self) -> (usize, usize) {
        self.0.layout.size()
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        drawing::scene(&self.0, marks)
    }

    fn description(&self, marks: &Marks, labels: &Labels) -> String {
        let board = &self.0;
        let data = self.entries_in_words(marks, labels);

        let label = match board.layout.lattice {
            Lattice::Square => ALT,
            Lattice::Hex => ALT_HEX,
            Lattice::Triangle => ALT_TRIANGLE,
        };

        let mut sentences = vec![fill_with_size(labels, label, self.size(), &[("data", &data)])];

        if board.regions.is_some() {
            let data = self.rows_in_words(|cell| wording::spoken(board.region_name(cell)));
            sentences.push(labels.fill(ALT_REGIONS, &[("data", &data)]));
        }
        if let Some(corners) = &board.corners {
            let filled = board.cells().filter(|&(r, c)| !matches!(corners[r][c], Value::Blank));
            let corner =
                |(r, c): Cell| format!("{} {}", At((r, c)), wording::spoken(&corners[r][c]));
            let data = wording::abridged(filled.map(corner), MOST_DESCRIBED, "; ");
            sentences.push(labels.fill(ALT_CORNERS, &[("data", &data)]));
        }
        sentences.join(". ")
    }

    fn table(&self, marks: &Marks) -> Table {
        let cell = |cell: Cell| {
            let entry = self.0.entry(cell).filter(|_| !marks.hides(cell));
            wording::exact_cell(entry.unwrap_or(&Value::Blank))
        };
        let row = |(r, &length): (usize, &usize)| (0..length).map(|c| cell((r, c))).collect();
        Table { rows: self.0.layout.lengths.iter().enumerate().map(row).collect() }
    }

    fn stored(&self) -> Stored {
        self.0.record()
    }

    fn properties(&self) -> Vec<&'static str> {
        vec!["regions"]
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        SHOW_WORDS
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight", "mark", "differs", "mask"]
    }

    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        let board = &self.0;
        if selector.selection == Selection::Number {
            let is_listed = |cell: &Cell| {
                let entry = board.entry(*cell).and_then(|entry| entry.between(0, usize::MAX).ok());
                entry.is_some_and(|number| selector.numbers.contains(&number))
            };
            return Ok(board.cells().filter(is_listed).collect());
        }

        let mut cells = selector.by_place(self.size())?;
        cells.retain(|&cell| board.entry(cell).is_some());
        Ok(cells)
    }

    fn complete(&self, marks: &mut Marks) -> Outcome<()> {
        if marks.shows(CHEQUER) && marks.shows(COLOURS) {
            bail!("a cell has one colour, so ask for `chequer` or for `colours`");
        }

        // Entries that name regions are not for readers.
        let are_names = self.0.regions.is_none() && (marks.shows(REGIONS) || marks.shows(COLOURS));
        if !are_names {
            marks.show.insert(ENTRIES);
        }
        if self.0.regions.is_some() {
            marks.show.insert(REGIONS);
        }
        Ok(())
    }

    fn omission(&self, show: Show, _: &Marks) -> Option<String> {
        let board = &self.0;
        if show == COORDINATES && board.layout.lattice != Lattice::Square {
            return Some("only a board of squares has coordinates".into());
        }
        let is_lost = !drawing::is_readable(board) || (show == COORDINATES && self.size().1 > 26);
        is_lost.then(|| format!("this board is too large to be drawn with its {}", show.0))
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        let other = (other as &dyn Any).downcast_ref::<Self>()?;
        let differs = |cell: &Cell| self.contents(*cell) != other.contents(*cell);
        Some(self.0.cells().filter(differs).collect())
    }

    fn is_abridged(&self) -> bool {
        !drawing::is_readable(&self.0)
    }
}
