//! Stored squares and tours. They are data: each says where it came from, and is checked whenever it is used.

use super::check;
use super::grid::{Grid, Symmetry};
use super::matrix::Matrix;

#[derive(Debug)]
pub struct Named {
    pub name: &'static str,
    /// The claims that it is held to, in the expression language.
    pub claims: &'static str,
    text: &'static str,
}

impl Named {
    pub fn grid(&self) -> Grid<i32> {
        let rows =
            self.text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty());
        let cells: Vec<i32> =
            rows.clone().flat_map(str::split_whitespace).flat_map(str::parse).collect();
        let rows = rows.count();
        Grid::new(rows, cells.len() / rows, cells)
    }

    pub fn origin(&self) -> String {
        self.text.lines().filter_map(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ")
    }

    /// Whether this was computed to fit a published description, and is not the published diagram.
    pub fn is_stand_in(&self) -> bool {
        self.name.starts_with("kumar-")
    }
}

macro_rules! stored {
    ($folder:literal: $($name:literal => $claims:expr,)*) => {
        &[$(Named { name: $name, claims: $claims, text: include_str!(concat!("../data/", $folder, "/", $name, ".txt")) },)*]
    };
}

pub const SQUARES: &[Named] = stored! { "squares":
    "devil4" => "magic, pandiagonal, most_perfect",
    "durer" => "magic, associative",
    "euler-squares" => "magic, not normal",
    "franklin" => "semimagic, not magic",
    "hire6-root" => "equal_sums, not magic",
    "hire8-printed" => "equal_sums, not magic",
    "hire8-root-transposed" => "equal_sums, not magic",
    "horse9" => "magic",
    "khajuraho" => "magic, pandiagonal",
    "lo-shu" => "magic",
    "loubere7" => "magic",
    "magic3" => "magic",
    "magic9" => "magic",
    "merzirac5" => "magic",
    "pfeffermann" => "magic, bimagic",
    "sagrada-familia" => "equal_sums, not magic",
    "spring4" => "magic",
    "strachey6" => "magic",
    "yinmagic6" => "magic",
};

const TOURS: &[Named] = stored! { "tours":
    "beverley" => "semimagic, not closed",
    "de-moivre" => "not closed",
    "dudeney" => "closed, semimagic",
    "eight-off" => "closed, semimagic, cyclic, sort(diagonal_sums) == [870, 878]",
    "euler" => "closed",
    "euler-6x6" => "closed",
    "jaenisch" => "closed, semimagic, cyclic",
    "roget" => "closed",
    "wenzelides" => "closed, semimagic, cyclic",
};

/// What Kumar's text says of all his tours, and then of one alone.
macro_rules! kumar {
    ($($more:literal)?) => {
        concat!("closed, semimagic, cyclic, count(diagonal_sums, 870) == 1" $(, ", ", $more)?)
    };
}

const KUMAR: &[Named] = stored! { "tours/kumar":
    "kumar-fig1" => kumar!("(for x in magic_diagonal: mod(x, 2) == 0)"),
    "kumar-fig2" => kumar!(),
    "kumar-fig3" => kumar!(),
    "kumar-fig4" => kumar!(),
    "kumar-fig5" => kumar!(),
    "kumar-fig6" => kumar!(),
    "kumar-fig7" => kumar!(),
    "kumar-fig8" => kumar!(),
    "kumar-fig9" => kumar!(),
    "kumar-fig10" => kumar!(),
    "kumar-fig11" => kumar!(),
    "kumar-fig12" => kumar!(),
    "kumar-fig13" => kumar!(),
    "kumar-fig14" => kumar!(),
    "kumar-fig15" => kumar!(),
    "kumar-fig16" => kumar!(),
    "kumar-fig17" => kumar!(),
    "kumar-fig18" => kumar!(),
    "kumar-fig19" => kumar!("886 in diagonal_sums"),
    "kumar-fig20" => kumar!("858 in diagonal_sums"),
    "kumar-fig21" => kumar!("858 in diagonal_sums, 870 in broken_sums"),
    "kumar-fig22" => kumar!("858 in diagonal_sums, 870 in broken_sums"),
    "kumar-fig23" => kumar!("870 in adjacent_sums"),
    "kumar-fig24" => kumar!("870 in adjacent_sums"),
    "kumar-fig25" => kumar!("870 in adjacent_sums"),
    "kumar-fig26" => kumar!("83810 in squared.row_sums, 83810 in reverse.squared.row_sums"),
    "kumar-fig27" => kumar!("83812 in squared.broken_sums"),
};

pub fn tours() -> impl Iterator<Item = &'static Named> + Clone {
    TOURS.iter().chain(KUMAR)
}

pub fn square(name: &str) -> Option<&'static Named> {
    SQUARES.iter().find(|square| square.name == name)
}

pub fn tour(name: &str) -> Option<&'static Named> {
    tours().find(|tour| tour.name == name)
}

/// Ernest Bergholt's general magic square of order 4 (Nature, 1910).
pub const BERGHOLT: &str = "\
A-a    C+a+c  B+b-c  D-b
D+a-d  B      C      A-a+d
C-b+d  A      D      B+b-d
B+b    D-a-c  A-b+c  C+a
";

pub const BERGHOLT_ORIGIN: &str =
    "After Ernest Bergholt, 1910. It passes its checks, but has not been compared with his paper.";

/// Whether a grid is a stand-in, however turned, reversed or renumbered.
pub fn is_copy_of_stand_in(matrix: &Matrix) -> bool {
    let Some(board) = matrix
        .small()
        .filter(|board| board.size() == (12, 12) && check::tour::closed(board).is_ok())
    else {
        return false;
    };
    let turns: Vec<Grid<i32>> = Symmetry::all().map(|symmetry| board.turned(symmetry)).collect();
    KUMAR
        .iter()
        .map(Named::grid)
        .any(|stand_in| turns.iter().any(|turned| super::tour::same_path(&stand_in, turned)))
}
