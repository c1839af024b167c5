//! Shades a grid's cells by the size of their entries.

use super::margins::MARGIN_TEXT_SIZE;
use super::plan::{self, HEAT, SUMS};
use crate::base::labels::{Label, Labels};
use crate::figure::Marks;
use crate::figure::ruling::Ruling;
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::scene::{Face, Role, Scene, Shape};

pub const SHADED: Label = Label::new("shaded", "{rows}×{columns}, shaded by size");
pub const SAMPLED: Label =
    Label::new("shaded_sample", "{rows}×{columns}, shaded by size, one cell in {stride} each way");

const MOST_SAMPLES: usize = 48;
const SHADES: u8 = 10;
/// Digits and lines stay legible on these.
const LIGHT_SHADES: u8 = 5;

/// A picture of shades alone, with one sample for each patch of a very large grid.
pub fn map(matrix: &Matrix, marks: &Marks, labels: &Labels) -> Scene {
    let (rows, columns) = matrix.size();
    let stride = rows.max(columns).div_ceil(MOST_SAMPLES);
    let shades = shades(matrix, marks, stride, SHADES);

    let side = if stride > 1 { 400 } else { 230 };
    let cell = (side / shades.rows().max(shades.columns()) as i32).min(28);
    let board = Ruling::of_squares(shades.size(), cell);
    let mut scene = board.scene();
    paint(&mut scene, &board, &shades);

    let mut coarse = marks.clone();
    for highlight in &mut coarse.highlights {
        for (r, c) in &mut highlight.cells {
            (*r, *c) = (*r / stride, *c / stride);
        }
        highlight.cells.sort_unstable();
        highlight.cells.dedup();
    }
    board.tint(&mut scene, &coarse);
    board.frame(&mut scene, 0, 2);
    with_legend(scene, matrix, stride, labels)
}

/// Shades a board that has a cell for each entry, and returns the shades.
pub fn shade_board(
    scene: &mut Scene,
    board: &Ruling,
    matrix: &Matrix,
    marks: &Marks,
) -> Grid<Option<u8>> {
    let is_bare = marks.show.iter().all(|show| [HEAT, SUMS, plan::COORDINATES].contains(show));
    let shades = shades(matrix, marks, 1, if is_bare { SHADES } else { LIGHT_SHADES });
    paint(scene, board, &shades);
    shades
}

/// Says below a scene what its shades mean.
pub fn with_legend(scene: Scene, matrix: &Matrix, stride: usize, labels: &Labels) -> Scene {
    let (rows, columns) = matrix.size();
    let label = if stride > 1 { SAMPLED } else { SHADED };
    let [rows, columns, stride] = [rows, columns, stride].map(|number| number.to_string());

    let legend = labels.fill(label, &[("rows", &rows), ("columns", &columns), ("stride", &stride)]);
    scene.with_legend(&legend, Role::Faint, MARGIN_TEXT_SIZE, Face::Upright)
}

/// One of `count` shades for every `stride`th cell each way, unless it is hidden or no number.
fn shades(matrix: &Matrix, marks: &Marks, stride: usize, count: u8) -> Grid<Option<u8>> {
    let (rows, columns) = matrix.size();
    let samples = Grid::from_fn(rows.div_ceil(stride), columns.div_ceil(stride), |r, c| {
        let cell = (r * stride, c * stride);
        let entry = matrix.get(cell).filter(|_| !plan::is_hidden(matrix, marks, cell))?;
        Some(entry.number()?.approximate())
    });

    let low = samples.cells().iter().flatten().copied().fold(f64::MAX, f64::min);
    let high = samples.cells().iter().flatten().copied().fold(f64::MIN, f64::max);
    let count = f64::from(count);
    let shade = |x: f64| ((x - low) / (high - low) * count).clamp(0.0, count - 1.0) as u8;
    samples.map(|sample| sample.map(shade))
}

/// Shade by shade, with one rectangle for each run in a row, since that makes the smallest SVG.
fn paint(scene: &mut Scene, board: &Ruling, shades: &Grid<Option<u8>>) {
    for shade in 0..SHADES {
        for (r, row) in shades.each_row().enumerate() {
            let mut c = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] == Some(shade) {
                    let (near, far) = (board.corner((r, c)), board.corner((r + 1, c + run.len())));
                    scene.add(Role::Heat(shade), Shape::Rectangle(near, far));
                }
                c += run.len();
            }
        }
    }
}
