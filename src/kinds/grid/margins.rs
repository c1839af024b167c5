//! What stands round a grid: the sums of its lines, and chess coordinates.

use crate::base::text;
use crate::figure::ruling::Ruling;
use crate::figure::wording::true_minus;
use crate::maths::check::{Entry, commonest, square};
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::maths::scalar::{Scalar, Script};
use crate::scene::{Align, Face, Point, Role, Scene, Shape, text_width};

/// The size of text in the margins.
pub const MARGIN_TEXT_SIZE: i32 = 14;
/// Room on the left for the numbers of the ranks.
pub const RANKS_WIDTH: i32 = 22;

/// An entry with a true minus sign. The font of figures has no raised digit past 3.
pub fn typeset(entry: &Scalar, places: Option<usize>) -> String {
    if let Some((number, places)) = entry.number().zip(places) {
        return true_minus(&text::shorten(&number.decimal(places), 120));
    }

    if let Some(number) = entry.number().filter(|number| number.is_integer()) {
        return true_minus(&text::shorten(&number.to_string(), 120));
    }

    let mut powers = entry.terms().iter().flat_map(|(monomial, _)| monomial.powers());
    let script = if powers.all(|(_, times)| *times <= 3) { Script::Plain } else { Script::Typed };

    let written = true_minus(&text::shorten(&entry.written(script), 120));
    if entry.is_linear() { written.replace('·', "") } else { written.replace('*', "·") }
}

struct MarginSum {
    text: String,
    /// Whether it differs from the sum that most lines have.
    misses: bool,
}

/// The sums of the rows, then of the columns, and then of any diagonals.
pub struct Sums(Vec<MarginSum>);

impl Sums {
    /// `None` for a grid with a blank.
    pub fn of(matrix: &Matrix, places: Option<usize>) -> Option<Self> {
        match matrix {
            Matrix::Small(grid) => Some(Self::of_entries(grid, places)),
            Matrix::Exact(_) => Some(Self::of_entries(&matrix.scalars().ok()?, places)),
        }
    }

    fn of_entries<T: Entry>(grid: &Grid<T>, places: Option<usize>) -> Self {
        let (rows, columns) = (square::row_sums(grid), square::column_sums(grid));
        if grid.is_square() {
            return Self(judged::<T>(
                &[rows, columns, square::diagonal_sums(grid)].concat(),
                places,
            ));
        }

        let mut all = judged::<T>(&rows, places);
        all.extend(judged::<T>(&columns, places));
        Self(all)
    }

    /// The room that the widest takes.
    pub fn width(&self) -> i32 {
        self.0.iter().map(|sum| text_width(&sum.text, MARGIN_TEXT_SIZE) + 2).max().unwrap_or(0)
    }

    /// Rows on the right, columns below, and each diagonal off the corner where it ends.
    pub fn draw(&self, scene: &mut Scene, board: &Ruling, face: Face) {
        let right = board.far_corner().0 + 8;
        let below = scene.height + 11;

        let rows = (0..board.rows).map(|r| (Align::Start, (right, board.centre((r, 0)).1)));
        let columns = (0..board.columns).map(|c| (Align::Middle, (board.centre((0, c)).0, below)));
        let diagonals = [below, board.origin.1 - 11].map(|y| (Align::Start, (right, y)));
        for (sum, (align, at)) in self.0.iter().zip(rows.chain(columns).chain(diagonals)) {
            sum.draw(scene, at, align, face);
        }

        scene.width = right + self.width() + 2;
        scene.height = below + 11;
    }
}

/// Sums that ought to agree, each compared with the commonest.
fn judged<T: Entry>(sums: &[T::Sum], places: Option<usize>) -> Vec<MarginSum> {
    let usual = commonest(sums);
    // Where few sums agree, there is no constant to miss.
    let agreeing = sums.iter().filter(|sum| *sum == usual).count();
    let has_constant = 2 * agreeing >= sums.len().saturating_sub(2);

    let judge = |sum| MarginSum {
        text: typeset(&T::exact(sum), places),
        misses: has_constant && sum != usual,
    };
    sums.iter().map(judge).collect()
}

impl MarginSum {
    fn draw(&self, scene: &mut Scene, at: Point, align: Align, face: Face) {
        let (text, size) = (self.text.clone(), MARGIN_TEXT_SIZE);
        if !self.misses {
            scene.add(Role::Faint, Shape::Text { at, text, size, align, face });
            return;
        }

        let width = text_width(&text, size);
        let left = if align == Align::Middle { at.0 - width / 2 } else { at.0 };
        scene.add(Role::Miss, Shape::Text { at, text, size, align, face: Face::Bold });
        scene.add(Role::Miss, Shape::Line(vec![(left, at.1 + 8), (left + width, at.1 + 8)], 1));
    }
}
