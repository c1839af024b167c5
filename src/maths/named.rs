//! Stored squares and tours. They are data, and all that is known of them is in `src/data`.

use super::check;
use super::grid::{Grid, Symmetry};
use super::matrix::Matrix;
use super::tour::same_path;
use serde::Deserialize;
use std::sync::LazyLock;

/// The named squares.
pub static SQUARES: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::read(include_str!("../data/squares.toml")));

/// The named knight's tours.
pub static TOURS: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::read(include_str!("../data/tours.toml")));

/// One file of stored grids.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    #[serde(rename = "grid")]
    pub grids: Vec<Named>,
    #[serde(rename = "notice", default)]
    pub notices: Vec<Notice>,
}

/// A stored grid.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
    /// Who made it, and where it was printed.
    pub origin: String,
    /// What is checked whenever it is drawn, in the language of claims.
    pub claims: String,
    /// The key of its notice.
    notice: Option<String>,
    rows: String,
}

/// What a reader must be told wherever a stored grid is shown, such as that it is not the original.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    pub key: String,
    /// Drawn under the figure.
    pub text: String,
    pub brief_key: String,
    /// Opens the alt text.
    pub brief: String,
}

impl Catalogue {
    fn read(text: &str) -> Self {
        toml::from_str(text).expect("the catalogues are compiled in, and the tests read both")
    }

    /// The grid of a name.
    pub fn get(&self, name: &str) -> Option<&Named> {
        self.grids.iter().find(|named| named.name == name)
    }

    /// Every name, in the order of the file.
    pub fn names(&self) -> Vec<&str> {
        self.grids.iter().map(|named| named.name.as_str()).collect()
    }
}

impl Named {
    /// Its entries.
    pub fn grid(&self) -> Grid<i32> {
        let cells: Vec<i32> = self.rows.split_whitespace().flat_map(str::parse).collect();
        let rows = self.rows.lines().count();
        Grid::new(rows, cells.len() / rows, cells)
    }

    /// What must be said beside it, if anything.
    pub fn notice(&self) -> Option<&'static Notice> {
        notice(self.notice.as_deref()?)
    }
}

/// The notices of every catalogue.
pub fn notices() -> impl Iterator<Item = &'static Notice> {
    SQUARES.notices.iter().chain(&TOURS.notices)
}

/// The notice with a key.
pub fn notice(key: &str) -> Option<&'static Notice> {
    notices().find(|notice| notice.key == key)
}

/// The notice of the stored tour that a grid is a copy of, however turned, reversed or renumbered.
pub fn notice_of_copy(matrix: &Matrix) -> Option<&'static Notice> {
    let board = matrix.small().filter(|board| check::tour::tour(board).is_ok())?;

    let is_copy = |named: &&Named| {
        let original = named.grid();
        original.cells().len() == board.cells().len()
            && Symmetry::all().any(|symmetry| same_path(&original, &board.turned(symmetry)))
    };
    TOURS.grids.iter().filter(|named| named.notice.is_some()).find(is_copy)?.notice()
}
