//! The line through a grid's numbers in order: a tour's path, its strands, or a walk's arrows.

use super::board::Board;
use crate::figure::{Marks, Show};
use crate::maths::check::{square, tour};
use crate::maths::grid::{Cell, Grid};
use crate::maths::matrix::Matrix;
use crate::scene::{Point, Role, Scene, Shape};

pub struct Route {
    /// As far as `first=` lets it go.
    cells: Vec<Cell>,
    is_closed: bool,
}

impl Route {
    pub fn of(matrix: &Matrix, marks: &Marks) -> Option<Self> {
        let wanted =
            [Show::Path, Show::Strands, Show::Arrows].iter().any(|&show| marks.shows(show));
        let board = matrix.small().filter(|board| {
            wanted && board.cells().len() <= 1 << 14 && square::normal(board).is_ok()
        })?;
        let mut cells = vec![(0, 0); matrix.area()];
        board.positions().for_each(|cell| cells[board[cell] as usize - 1] = cell);
        cells.truncate(marks.first.unwrap_or(usize::MAX).max(1));
        Some(Self { is_closed: cells.len() == matrix.area() && tour::closed(board).is_ok(), cells })
    }

    /// With `ground`, the colours under the cells, each number gets a disc so that no line crosses a digit.
    pub fn draw(
        &self,
        scene: &mut Scene,
        board: &Board,
        marks: &Marks,
        ground: Option<&Grid<Role>>,
    ) {
        let points: Vec<Point> = self.cells.iter().map(|&cell| board.centre(cell)).collect();
        let (first, last) = (points[0], points[points.len() - 1]);
        let radius = if ground.is_some() { board.pitch.1 / 3 } else { (board.pitch.1 / 6).max(2) };
        let width = if ground.is_some() || board.pitch.1 < 16 { 1 } else { 2 };
        if marks.shows(Show::Strands) {
            let quarter = (board.rows * board.columns).div_ceil(4);
            for (strand, from) in (0..4).zip((0..points.len()).step_by(quarter)) {
                scene.add(
                    Role::Strand(strand),
                    Shape::Line(points[from..points.len().min(from + quarter + 1)].to_vec(), 2),
                );
            }
        } else if marks.shows(Show::Path) {
            scene.add(Role::Path, Shape::Line(points.clone(), width));
        } else {
            self.arrows(scene, board, radius);
        }
        if self.is_closed {
            scene.add(Role::Closing, Shape::Line(vec![last, first], 2));
        }
        if let Some(ground) = ground {
            let is_bead = |cell: Cell| ground[cell] == Role::Paper && !marks.shows(Show::Arrows);
            let colours = self
                .cells
                .iter()
                .map(|&cell| if is_bead(cell) { Role::Heat(1) } else { ground[cell] });
            let mut discs: Vec<(Role, Point)> = colours.zip(points).collect();
            discs.sort_by_key(|(role, _)| crate::scene::palette::class(*role));
            let radius = if marks.shows(Show::Arrows) { radius - 3 } else { radius };
            discs.into_iter().for_each(|(role, at)| scene.add(role, Shape::Disc(at, radius)));
            scene.add(Role::Path, Shape::Ring(first, board.pitch.1 / 3 + 1, 2));
        } else {
            scene.add(Role::Path, Shape::Disc(first, radius));
            scene.add(
                Role::Paper,
                Shape::Rectangle(
                    (last.0 - radius, last.1 - radius),
                    (last.0 + radius, last.1 + radius),
                ),
            );
        }
        if !marks.shows(Show::Arrows) {
            scene.add(
                Role::Path,
                Shape::Frame(
                    (last.0 - radius, last.1 - radius),
                    (last.0 + radius, last.1 + radius),
                    2,
                ),
            );
        }
    }

    /// A move that wraps round the edge is drawn as two stubs: one leaving, and one arriving.
    fn arrows(&self, scene: &mut Scene, board: &Board, radius: i32) {
        let shortest = |from: usize, to: usize, side: usize| {
            ((to + side - from + side / 2) % side) as i32 - side as i32 / 2
        };
        let moves: Vec<Point> = self
            .cells
            .windows(2)
            .map(|m| {
                (shortest(m[0].1, m[1].1, board.columns), shortest(m[0].0, m[1].0, board.rows))
            })
            .collect();
        for (pair, &(right, down)) in self.cells.windows(2).zip(&moves) {
            let role = if (right, down) == moves[0] { Role::Path } else { Role::Miss };
            let (from, to) = (board.centre(pair[0]), board.centre(pair[1]));
            let (dx, dy) = (f64::from(right * board.pitch.0), f64::from(down * board.pitch.1));
            let length = (dx * dx + dy * dy).sqrt();
            let along = |(x, y): Point, forward: f64, sideways: f64| {
                (
                    x + ((dx * forward - dy * sideways) / length).round() as i32,
                    y + ((dy * forward + dx * sideways) / length).round() as i32,
                )
            };
            let near = f64::from(radius - 2);
            if along(from, length, 0.0) == to {
                scene.add(
                    role,
                    Shape::Line(vec![along(from, near, 0.0), along(to, -near - 4.0, 0.0)], 1),
                );
            } else {
                let edge = length / f64::from(2 * right.abs().max(down.abs()));
                scene.add(
                    role,
                    Shape::Line(vec![along(from, near, 0.0), along(from, edge, 0.0)], 1),
                );
                scene.add(
                    role,
                    Shape::Line(vec![along(to, -edge, 0.0), along(to, -near - 4.0, 0.0)], 1),
                );
            }
            scene.add(
                role,
                Shape::Polygon(vec![
                    along(to, -near, 0.0),
                    along(to, -near - 8.0, 3.5),
                    along(to, -near - 8.0, -3.5),
                ]),
            );
        }
    }
}
