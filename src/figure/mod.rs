//! What a figure shows: exact data and marks, with nothing of how it looks.

pub mod formats;
pub mod record;

use crate::maths::Made;
use crate::maths::grid::Cell;
use crate::maths::matrix::Matrix;
use crate::maths::puzzle::Puzzle;
use crate::maths::scalar::Scalar;
use crate::maths::solid::Solid;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Figure {
    pub kind: String,
    pub subject: Subject,
    pub marks: Marks,
}

#[derive(Debug, Clone)]
pub enum Subject {
    Grid(Arc<Matrix>),
    Solid(Arc<Solid>),
    Puzzle(Arc<Puzzle>),
    Equation(Arc<[Term]>),
}

/// One piece of an equation of figures.
#[derive(Debug, Clone)]
pub enum Term {
    Sign(String),
    Grid { name: String, matrix: Arc<Matrix> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Show {
    Numbers,
    Path,
    Arrows,
    Sums,
    Quads,
    Frames,
    Coordinates,
    Strands,
    Heat,
    Solution,
    Flat,
}

impl Show {
    pub const ALL: [(&str, Self); 12] = [
        ("numbers", Self::Numbers),
        ("path", Self::Path),
        ("arrows", Self::Arrows),
        ("sums", Self::Sums),
        ("quads", Self::Quads),
        ("frames", Self::Frames),
        ("coordinates", Self::Coordinates),
        ("strands", Self::Strands),
        ("heat", Self::Heat),
        ("solution", Self::Solution),
        ("flat", Self::Flat),
        ("schlegel", Self::Flat),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

/// Edition records hold these as they are, with cells counted from 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub show: BTreeSet<Show>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<Highlight>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<Cell>,
    /// Only the numbers up to this one are shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<usize>,
    /// The figure was computed to fit a description of Kumar's, and has to say so.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Highlight {
    pub meaning: String,
    pub cells: Vec<Cell>,
}

impl Marks {
    /// The numbers and nothing else.
    pub fn plain() -> Self {
        Self { show: [Show::Numbers].into(), ..Self::default() }
    }

    pub fn shows(&self, show: Show) -> bool {
        self.show.contains(&show)
    }
}

impl Figure {
    /// The figure with blanks for the cells that `first=` and `mask=` hide, as exports give it.
    pub fn visible(&self) -> Self {
        let marks = &self.marks;
        let (Subject::Grid(matrix), true) =
            (&self.subject, marks.first.is_some() || !marks.hidden.is_empty())
        else {
            return self.clone();
        };
        let is_later = |entry: &Scalar| {
            marks.first.zip(entry.small()).is_some_and(|(first, n)| n > first as i64)
        };
        let entry = |cell| {
            Made::Ok(
                matrix
                    .get(cell)
                    .filter(|entry| !is_later(entry) && marks.hidden.binary_search(&cell).is_err()),
            )
        };
        Self {
            subject: Matrix::build(matrix.size(), entry)
                .map_or_else(|_| self.subject.clone(), Subject::grid),
            ..self.clone()
        }
    }
}

impl Subject {
    pub fn grid(matrix: Matrix) -> Self {
        Self::Grid(Arc::new(matrix))
    }

    /// The data as text that reads back as the same kind: one string a row, with single spaces.
    pub fn rows(&self) -> Vec<String> {
        match self {
            Self::Grid(matrix) => matrix.lines(),
            Self::Solid(solid) if solid.labels.is_empty() => Vec::new(),
            Self::Solid(solid) => {
                vec![solid.labels.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")]
            }
            Self::Puzzle(puzzle) => puzzle.rows(),
            Self::Equation(terms) => terms.iter().flat_map(Term::rows).collect(),
        }
    }

    /// The rows and columns that marks refer to.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Grid(matrix) => matrix.size(),
            Self::Solid(solid) => (1, solid.labels.len()),
            Self::Puzzle(puzzle) => puzzle.size(),
            Self::Equation(_) => (0, 0),
        }
    }
}

impl Term {
    pub fn rows(&self) -> Vec<String> {
        match self {
            Self::Sign(sign) => vec![format!("{{{sign}}}")],
            Self::Grid { name, matrix } => {
                [format!("[{name}]")].into_iter().chain(matrix.lines()).collect()
            }
        }
    }
}
