//! The ruled board under grids and puzzles.

use crate::figure::Marks;
use crate::maths::grid::{Cell, Grid};
use crate::scene::{Point, Role, Scene, Shape};

pub struct Board {
    pub rows: usize,
    pub columns: usize,
    pub origin: Point,
    /// The width of the widest cell, and the height of all.
    pub pitch: Point,
    /// Where each column starts, and at last where the board ends.
    edges: Vec<i32>,
}

/// Room for the heavy frame.
pub const MARGIN: i32 = 2;

impl Board {
    pub fn new(origin: Point, widths: &[i32], rows: usize, height: i32) -> Self {
        let edges =
            (0..=widths.len()).map(|c| origin.0 + widths[..c].iter().sum::<i32>()).collect();
        Self {
            rows,
            columns: widths.len(),
            origin,
            pitch: (widths.iter().copied().max().unwrap_or(0), height),
            edges,
        }
    }

    pub fn of_squares((rows, columns): (usize, usize), side: i32) -> Self {
        Self::new((MARGIN, MARGIN), &vec![side; columns], rows, side)
    }

    pub fn corner(&self, (r, c): Cell) -> Point {
        (self.edges[c], self.origin.1 + r as i32 * self.pitch.1)
    }

    pub fn centre(&self, (r, c): Cell) -> Point {
        ((self.edges[c] + self.edges[c + 1]) / 2, self.corner((r, c)).1 + self.pitch.1 / 2)
    }

    pub fn far(&self) -> Point {
        self.corner((self.rows, self.columns))
    }

    pub fn scene(&self) -> Scene {
        Scene { width: self.far().0 + MARGIN, height: self.far().1 + MARGIN, shapes: Vec::new() }
    }

    pub fn fill(&self, scene: &mut Scene, role: Role, (r, c): Cell, inset: i32) {
        let (near, far) = (self.corner((r, c)), self.corner((r + 1, c + 1)));
        scene.add(
            role,
            Shape::Rectangle((near.0 + inset, near.1 + inset), (far.0 - inset, far.1 - inset)),
        );
    }

    /// Tints the highlighted cells, and returns the colour under each centre. Overlapping tints nest.
    pub fn tint(&self, scene: &mut Scene, marks: &Marks) -> Grid<Role> {
        let mut ground = Grid::filled(self.rows, self.columns, Role::Paper);
        for (highlight, role) in marks.highlights.iter().zip((0..4).map(Role::Mark).cycle()) {
            for &cell in highlight.cells.iter().filter(|&&(r, c)| r < self.rows && c < self.columns)
            {
                let is_taken = std::mem::replace(&mut ground[cell], role) != Role::Paper;
                self.fill(scene, role, cell, if is_taken { self.pitch.1 / 8 } else { 0 });
            }
        }
        ground
    }

    /// Lines between every `tall` rows and `wide` columns.
    pub fn rule(&self, scene: &mut Scene, (tall, wide): (usize, usize), role: Role, width: u32) {
        for r in (tall..self.rows).step_by(tall) {
            scene.add(
                role,
                Shape::Line(vec![self.corner((r, 0)), self.corner((r, self.columns))], width),
            );
        }
        for c in (wide..self.columns).step_by(wide) {
            scene.add(
                role,
                Shape::Line(vec![self.corner((0, c)), self.corner((self.rows, c))], width),
            );
        }
    }

    /// A heavy frame, `depth` cells in from the edge.
    pub fn frame(&self, scene: &mut Scene, depth: usize, width: u32) {
        scene.add(
            Role::Ink,
            Shape::Frame(
                self.corner((depth, depth)),
                self.corner((self.rows - depth, self.columns - depth)),
                width,
            ),
        );
    }
}
