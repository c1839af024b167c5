//! A tiling as the subject of a figure. It is drawn as a board is, with its regions coloured.

use super::model::Tiling;
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::{Marks, Selector, Show, Subject, Table, fill_with_size};
use crate::kinds::board::{self, BoardFigure, CHEQUER, COLOURS, COORDINATES, ENTRIES, REGIONS};
use crate::maths::grid::Cell;
use crate::scene::Scene;
use std::any::Any;
use std::sync::Arc;

pub const ALT: Label = Label::new(
    "alt_tiling",
    "{A} {rows} by {columns} board, cut into pieces. The piece of each cell, by rows: {data}",
);

/// Thick rules alone.
const PLAIN: Show = Show("plain");

const SHOW_WORDS: &[(&str, Show)] = &[
    ("colours", COLOURS),
    ("plain", PLAIN),
    ("chequer", CHEQUER),
    ("entries", ENTRIES),
    ("coordinates", COORDINATES),
    ("regions", REGIONS),
    ("colors", COLOURS),
    ("checker", CHEQUER),
    ("letters", ENTRIES),
    ("numbers", ENTRIES),
];

impl Tiling {
    fn figure(&self) -> BoardFigure {
        BoardFigure(self.board.clone())
    }
}

impl Subject for Tiling {
    fn noun(&self) -> &'static str {
        "a tiling"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(Arc::new(self.clone())))
    }

    fn size(&self) -> (usize, usize) {
        self.board.layout.size()
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        board::scene_of_pieces(&self.board, marks)
    }

    fn description(&self, marks: &Marks, labels: &Labels) -> String {
        let data = self.figure().entries_in_words(marks, labels);
        fill_with_size(labels, ALT, self.size(), &[("data", &data)])
    }

    fn table(&self, marks: &Marks) -> Table {
        self.figure().table(marks)
    }

    fn stored(&self) -> Stored {
        self.record()
    }

    fn properties(&self) -> Vec<&'static str> {
        vec!["tiles", "regions"]
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        SHOW_WORDS
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight", "mark"]
    }

    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        self.figure().select(selector)
    }

    fn complete(&self, marks: &mut Marks) -> Outcome<()> {
        let grounds = [COLOURS, PLAIN, CHEQUER].into_iter().filter(|&own| marks.shows(own)).count();
        if grounds > 1 {
            bail!("a cell has one colour, so ask for only one of `colours`, `chequer` and `plain`");
        }

        // A highlight would be lost among colours.
        if grounds == 0 && marks.highlights.is_empty() {
            marks.show.insert(COLOURS);
        }
        marks.show.insert(REGIONS);
        Ok(())
    }

    fn omission(&self, show: Show, marks: &Marks) -> Option<String> {
        self.figure().omission(show, marks).filter(|_| show == COORDINATES)
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        // Pieces are numbered in order, so a small change renames many that have not moved.
        let earlier = (other as &dyn Any).downcast_ref::<Self>()?.board.regions();
        let is_new = |region: &Vec<Cell>| earlier.binary_search(region).is_err();
        let mut cells =
            self.board.regions().into_iter().filter(is_new).flatten().collect::<Vec<_>>();
        cells.sort_unstable();
        Some(cells)
    }

    fn latex(&self, marks: &Marks) -> String {
        self.figure().latex(marks)
    }
}
