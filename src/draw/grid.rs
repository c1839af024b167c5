//! Grids: entries, margin sums and coordinates. One too large to read becomes a bare path or a heat map.

use super::board::{Board, MARGIN};
use super::route;
use crate::figure::{Marks, Show};
use crate::maths::check::{Entry, commonest, square};
use crate::maths::grid::{Grid, Line};
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use crate::scene::{Align, Face, Role, Scene, Shape, text_width};

const READABLE_SIDE: usize = 32;
const PATH_SIDE: usize = 128;
const HEAT_SIDE: usize = 48;
const SIZE: i32 = 17;
const SUM_SIZE: i32 = 14;

/// Whether a grid is small enough to be drawn with its numbers.
pub fn is_readable((rows, columns): (usize, usize)) -> bool {
    rows.max(columns) <= READABLE_SIDE
}

/// With a true minus sign.
fn typeset(entry: &Scalar) -> String {
    crate::base::text::shorten(&entry.to_string(), 120).replace('-', "−").replace('·', "")
}

pub fn scene(matrix: &Matrix, marks: &Marks) -> Scene {
    let (rows, columns) = matrix.size();
    let route = route::Route::of(matrix, marks);
    let has_path = route.is_some() && (marks.shows(Show::Path) || marks.shows(Show::Strands));
    let has_numbers = marks.shows(Show::Numbers) && is_readable(matrix.size());
    if !(has_numbers || (has_path && rows.max(columns) <= PATH_SIDE)) {
        return heat_map(matrix, marks);
    }
    let on_discs = has_numbers && route.is_some();
    let size = if on_discs && matrix.area() > 99 { 15 } else { SIZE };
    let mut texts = Grid::from_fn(rows, columns, |r, c| match matrix {
        _ if !has_numbers => None,
        Matrix::Small(grid)
            if marks.first.is_some_and(|first| i64::from(grid[(r, c)]) > first as i64) =>
        {
            None
        }
        Matrix::Small(grid) if grid[(r, c)] >= 0 => Some(grid[(r, c)].to_string()),
        _ => matrix.get((r, c)).as_ref().map(typeset),
    });
    marks
        .hidden
        .iter()
        .filter(|&&(r, c)| r < rows && c < columns)
        .for_each(|&cell| texts[cell] = None);
    let sums = Sums::of(matrix).filter(|_| marks.shows(Show::Sums) && is_readable(matrix.size()));
    let widest =
        texts.cells().iter().flatten().map(|text| text_width(text, size)).max().unwrap_or(0);
    let sum_width = sums.as_ref().map_or(0, |sums| {
        sums.all().map(|(text, _)| text_width(text, SUM_SIZE) + 2).max().unwrap_or(0)
    });
    let least = match (has_numbers, on_discs, &sums) {
        (_, true, _) => 40.max(widest * 3 / 2 + 6),
        (false, _, None) => (640 / rows.max(columns) as i32).clamp(6, 32),
        _ => 34,
    };
    let fitting =
        |text: i32| (least.max(text + 12 * i32::from(has_numbers)).max(sum_width + 4) + 1) / 2 * 2;
    let width = fitting(widest);
    let ranks = if marks.shows(Show::Coordinates) && columns <= 26 && is_readable(matrix.size()) {
        22
    } else {
        0
    };
    let origin = (MARGIN + ranks, MARGIN + if sums.is_some() && rows == columns { 20 } else { 0 });
    // Expressions differ too much in length for all columns to be as wide as the widest.
    let is_ragged = matrix.is_symbolic() && width > 60;
    let own_width = |c| {
        fitting(
            texts
                .line(Line::Column(c))
                .flatten()
                .map(|text| text_width(text, size))
                .max()
                .unwrap_or(0),
        )
    };
    let widths: Vec<i32> =
        (0..columns).map(|c| if is_ragged { own_width(c) } else { width }).collect();
    let is_square = on_discs || (width <= 50 && !matrix.is_symbolic());
    let board = Board::new(origin, &widths, rows, if is_square { width } else { 34 });
    let mut scene = board.scene();
    let ground = board.tint(&mut scene, marks);
    if width >= 12 {
        board.rule(&mut scene, (1, 1), Role::Rule, 1);
    }
    if marks.shows(Show::Quads) {
        board.rule(&mut scene, (4, 4), Role::Faint, 2);
    }
    let frames = if marks.shows(Show::Frames) { (rows.min(columns) - 1) / 2 } else { 0 };
    (0..frames.max(1)).for_each(|depth| board.frame(&mut scene, depth, 2));
    route
        .into_iter()
        .for_each(|route| route.draw(&mut scene, &board, marks, on_discs.then_some(&ground)));
    let face = if matrix.is_symbolic() { Face::Maths } else { Face::Upright };
    for (cell, text) in texts.positions().zip(texts.cells_mut()) {
        text.take()
            .into_iter()
            .for_each(|text| scene.text(Role::Entry, board.centre(cell), text, size, face));
    }
    if ranks > 0 {
        coordinates(&mut scene, &board);
    }
    sums.into_iter().for_each(|sums| sums.draw(&mut scene, &board, sum_width, face));
    scene
}

fn coordinates(scene: &mut Scene, board: &Board) {
    for r in 0..board.rows {
        scene.text(
            Role::Faint,
            (board.origin.0 - 12, board.centre((r, 0)).1),
            (board.rows - r).to_string(),
            SUM_SIZE,
            Face::Upright,
        );
    }
    for (c, file) in (0..board.columns).zip('a'..='z') {
        scene.text(
            Role::Faint,
            (board.centre((0, c)).0, scene.height + 9),
            file,
            SUM_SIZE,
            Face::Maths,
        );
    }
    scene.height += 20;
}

/// Each sum as text, with whether it misses the commonest.
struct Sums {
    rows: Vec<(String, bool)>,
    columns: Vec<(String, bool)>,
    diagonals: Vec<(String, bool)>,
}

impl Sums {
    fn of(matrix: &Matrix) -> Option<Self> {
        fn lines<T: Entry>(grid: &Grid<T>) -> Sums {
            let (rows, columns) = (square::row_sums(grid), square::column_sums(grid));
            let diagonals = if grid.is_square() { square::diagonal_sums(grid) } else { Vec::new() };
            let all = [&rows[..], &columns, &diagonals].concat();
            let judge = |sums: &[T::Sum]| -> Vec<(String, bool)> {
                let peers = if grid.is_square() { &all[..] } else { sums };
                // Where no two sums agree there is no constant to miss.
                let usual = (!peers.is_empty()).then(|| commonest(peers)).filter(|usual| {
                    2 * peers.iter().filter(|sum| sum == usual).count()
                        >= peers.len() - 2.min(peers.len())
                });
                sums.iter()
                    .map(|sum| (typeset(&T::exact(sum)), usual.is_some_and(|usual| usual != sum)))
                    .collect()
            };
            Sums { rows: judge(&rows), columns: judge(&columns), diagonals: judge(&diagonals) }
        }
        match matrix {
            _ if !is_readable(matrix.size()) => None,
            Matrix::Small(grid) => Some(lines(grid)),
            Matrix::Exact(_) => matrix.scalars().ok().as_ref().map(lines),
        }
    }

    fn all(&self) -> impl Iterator<Item = &(String, bool)> {
        self.rows.iter().chain(&self.columns).chain(&self.diagonals)
    }

    /// Rows on the right, columns below, and each diagonal off the corner where it ends.
    fn draw(&self, scene: &mut Scene, board: &Board, widest: i32, face: Face) {
        let (right, below) = (board.far().0 + 8, scene.height + 11);
        let places = (0..board.rows).map(|r| (Align::Start, (right, board.centre((r, 0)).1)));
        let places = places
            .chain((0..board.columns).map(|c| (Align::Middle, (board.centre((0, c)).0, below))));
        let places = places
            .chain([(Align::Start, (right, below)), (Align::Start, (right, board.origin.1 - 11))]);
        for ((text, misses), (align, at)) in self.all().zip(places) {
            let (role, face) = if *misses { (Role::Miss, Face::Bold) } else { (Role::Faint, face) };
            scene.add(role, Shape::Text { at, text: text.clone(), size: SUM_SIZE, align, face });
            if *misses {
                let width = text_width(text, SUM_SIZE);
                let left = at.0 - if align == Align::Middle { width / 2 } else { 0 };
                scene.add(role, Shape::Line(vec![(left, at.1 + 8), (left + width, at.1 + 8)], 1));
            }
        }
        (scene.width, scene.height) = (right + widest + 2, below + 11);
    }
}

/// Shades by size, with one sample for each patch of a very large grid.
fn heat_map(matrix: &Matrix, marks: &Marks) -> Scene {
    let (rows, columns) = matrix.size();
    let stride = rows.max(columns).div_ceil(HEAT_SIDE);
    let samples = Grid::from_fn(rows.div_ceil(stride), columns.div_ceil(stride), |r, c| {
        matrix.get((r * stride, c * stride)).and_then(|entry| Some(entry.number()?.approximate()))
    });
    let (low, high) = samples
        .cells()
        .iter()
        .flatten()
        .fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
    let pitch =
        (if stride > 1 { 400 } else { 230 } / samples.rows().max(samples.columns()) as i32).min(28);
    let board = Board::of_squares(samples.size(), pitch);
    let mut scene = board.scene();
    let shades = samples
        .map(|sample| sample.map(|x| ((x - low) / (high - low) * 10.0).clamp(0.0, 9.0) as u8));
    for shade in 0..10 {
        for (r, row) in shades.each_row().enumerate() {
            let mut c = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] == Some(shade) {
                    scene.add(
                        Role::Heat(shade),
                        Shape::Rectangle(
                            board.corner((r, c)),
                            board.corner((r + 1, c + run.len())),
                        ),
                    );
                }
                c += run.len();
            }
        }
    }
    let mut coarse = marks.clone();
    for highlight in &mut coarse.highlights {
        let patches: std::collections::BTreeSet<_> =
            highlight.cells.iter().map(|(r, c)| (r / stride, c / stride)).collect();
        highlight.cells = patches.into_iter().collect();
    }
    board.tint(&mut scene, &coarse);
    board.frame(&mut scene, 0, 2);
    let sampled =
        if stride > 1 { format!(", one cell in {stride} each way") } else { String::new() };
    scene.with_legend(
        &format!("{rows}×{columns}, shaded by size{sampled}"),
        Role::Faint,
        SUM_SIZE,
        Face::Upright,
    )
}
