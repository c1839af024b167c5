//! What a grid can show, and how much of that fits one of its size.

use crate::figure::{Marks, Show};
use crate::maths::check::square;
use crate::maths::grid::Cell;
use crate::maths::matrix::Matrix;

/// The entries themselves.
pub const NUMBERS: Show = Show("numbers");
pub const PATH: Show = Show("path");
pub const ARROWS: Show = Show("arrows");
pub const SUMS: Show = Show("sums");
pub const QUADS: Show = Show("quads");
pub const FRAMES: Show = Show("frames");
pub const COORDINATES: Show = Show("coordinates");
pub const STRANDS: Show = Show("strands");
pub const HEAT: Show = Show("heat");

pub const SHOW_WORDS: &[(&str, Show)] = &[
    ("numbers", NUMBERS),
    ("path", PATH),
    ("arrows", ARROWS),
    ("sums", SUMS),
    ("quads", QUADS),
    ("frames", FRAMES),
    ("coordinates", COORDINATES),
    ("strands", STRANDS),
    ("heat", HEAT),
];

const READABLE_SIDE: usize = 32;
const PATH_SIDE: usize = 128;
const LETTERS: usize = 26;

/// Whether a grid is small enough to be drawn with its numbers.
pub fn is_readable(matrix: &Matrix) -> bool {
    let (rows, columns) = matrix.size();
    rows.max(columns) <= READABLE_SIDE
}

/// Whether a line can run through its numbers in order.
pub fn has_route(matrix: &Matrix) -> bool {
    matrix.small().is_some_and(|board| square::normal(board).is_ok())
}

/// Whether `mask=` or `first=` hides a cell.
pub fn is_hidden(matrix: &Matrix, marks: &Marks, cell: Cell) -> bool {
    let is_later = |first: usize| {
        matrix.get(cell).and_then(|entry| entry.small()).is_some_and(|number| number > first as i64)
    };
    marks.first.is_some_and(is_later) || marks.hides(cell)
}

/// What is drawn. The picture and the warnings about what it lacks both follow this.
pub struct Plan<'a> {
    matrix: &'a Matrix,
    marks: &'a Marks,
    /// Whether there is a board with a cell for each entry. Otherwise there is only a heat map.
    pub has_board: bool,
}

impl<'a> Plan<'a> {
    pub fn new(matrix: &'a Matrix, marks: &'a Marks) -> Self {
        let (rows, columns) = matrix.size();
        let has_board = if is_readable(matrix) {
            marks.show.iter().any(|show| *show != HEAT)
        } else {
            rows.max(columns) <= PATH_SIDE && (marks.shows(PATH) || marks.shows(STRANDS))
        };
        Self { matrix, marks, has_board }
    }

    /// Whether something is both asked for and drawn.
    pub fn draws(&self, show: Show) -> bool {
        let is_readable = is_readable(self.matrix);
        let fits = if show == HEAT {
            (is_readable || !self.has_board) && !self.matrix.is_symbolic()
        } else if show == COORDINATES {
            is_readable && self.matrix.size().1 <= LETTERS
        } else if show == NUMBERS || show == SUMS {
            is_readable
        } else {
            self.has_board
        };
        fits && self.marks.shows(show)
    }
}
