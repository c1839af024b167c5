//! Lays a board out. One too large to read has a shade for each thing that its cells show.

use super::model::CellBoard;
use crate::eval::Value;
use crate::figure::ruling::Ruling;
use crate::figure::{Marks, Show, wording};
use crate::maths::grid::{Cell, Grid};
use crate::maths::lattice::{Lattice, LatticePoint, SharedSide};
use crate::scene::curve::{Curve, FinePoint};
use crate::scene::{Align, Lettering, Role, Scene, Shape, palette};
use std::collections::{BTreeMap, HashSet};

pub const ENTRIES: Show = Show("entries");
pub const CHEQUER: Show = Show("chequer");
pub const REGIONS: Show = Show("regions");
pub const COLOURS: Show = Show("colours");
pub const COORDINATES: Show = Show("coordinates");

pub const SHOW_WORDS: &[(&str, Show)] = &[
    ("entries", ENTRIES),
    ("chequer", CHEQUER),
    ("regions", REGIONS),
    ("colours", COLOURS),
    ("coordinates", COORDINATES),
    ("checker", CHEQUER),
    ("colors", COLOURS),
    ("numbers", ENTRIES),
];

const READABLE_SIDE: usize = 32;
const TEXT_SIZE: i32 = 17;
const PIECE_SIZE: i32 = 36;
const STONE_SIZE: i32 = 26;
const CORNER_SIZE: i32 = 11;
const TILES: u8 = 6;
/// The symbol that fills its cell.
const BLOCK: &str = "█";

/// Whether a board is small enough to be drawn with its entries.
pub fn is_readable(board: &CellBoard) -> bool {
    let (height, width) = board.layout.size();
    board.layout.lattice != Lattice::Square || height.max(width) <= READABLE_SIDE
}

/// The picture of a board.
pub fn scene(board: &CellBoard, marks: &Marks) -> Scene {
    if !is_readable(board) {
        return shaded(board, marks);
    }

    BoardPlan::new(board, marks).scene()
}

/// The picture of a board whose regions are pieces. It keeps their outlines at any size, and has
/// small cells unless something is written in them.
pub fn scene_of_pieces(board: &CellBoard, marks: &Marks) -> Scene {
    const WIDEST: f64 = 640.0;

    let mut plan = BoardPlan::new(board, marks);
    if !marks.shows(ENTRIES) {
        let (height, width) = board.layout.size();
        let side = (WIDEST / height.max(width) as f64).floor().clamp(8.0, 24.0);
        (plan.step, plan.is_compact) = ((side, side), true);
    }
    plan.scene()
}

struct BoardPlan<'a> {
    board: &'a CellBoard,
    marks: &'a Marks,
    /// What is drawn in each cell.
    shown: BTreeMap<Cell, Lettering>,
    /// The length of one step of the lattice, to the right and down.
    step: FinePoint,
    /// Whether the cells hold only marks, such as stones, and so can be small.
    is_compact: bool,
}

fn is_piece(shown: &Lettering) -> bool {
    shown.written().chars().count() == 1
        && shown.written().starts_with(|c| ('♔'..='♟').contains(&c))
}

fn is_stone(shown: &Lettering) -> bool {
    ["", BLOCK, "●", "○", "■", "□"].contains(&shown.written())
}

impl<'a> BoardPlan<'a> {
    fn new(board: &'a CellBoard, marks: &'a Marks) -> Self {
        let is_seen = |cell: &Cell| marks.shows(ENTRIES) && !marks.hides(*cell);
        let shown: BTreeMap<Cell, Lettering> =
            board.cells().filter(is_seen).map(|cell| (cell, board.shown(cell))).collect();

        let is_compact =
            !board.symbols.is_empty() && board.corners.is_none() && shown.values().all(is_stone);
        let words = shown.values().filter(|own| !is_piece(own) && !is_stone(own));
        let inks = words.map(|own| own.bounds(TEXT_SIZE));
        let widest = inks.map(|ink| ink.width().max(ink.height())).fold(0.0, f64::max);

        let corners = board.corners.iter().flatten().flatten().map(corner_text);
        let widest_corner = corners.map(|own| own.width(CORNER_SIZE)).fold(0.0, f64::max);
        let least: f64 = match (is_compact, &board.corners) {
            (true, _) => 22.0,
            (false, None) => 34.0,
            (false, Some(_)) => 42.0,
        };

        let room = least.max(widest + 12.0).max(widest_corner + 9.0);
        let step = match board.layout.lattice {
            Lattice::Square => ((room / 2.0).ceil() * 2.0, (room / 2.0).ceil() * 2.0),
            Lattice::Hex => ((room * 0.6).round(), (room * 0.6 / 3f64.sqrt()).round()),
            Lattice::Triangle => ((room * 0.85).round(), (room * 0.85 * 3f64.sqrt()).round()),
        };
        Self { board, marks, shown, step, is_compact }
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        let ground = self.draw_ground(&mut scene);
        self.draw_rules(&mut scene);
        self.draw_entries(&mut scene, &ground);
        self.draw_corners(&mut scene, &ground);
        if self.marks.shows(COORDINATES) && self.board.layout.lattice == Lattice::Square {
            self.draw_coordinates(&mut scene);
        }
        scene.fitted(1)
    }

    fn point(&self, (x, y): LatticePoint) -> FinePoint {
        (f64::from(x) * self.step.0, f64::from(y) * self.step.1)
    }

    fn centre(&self, cell: Cell) -> FinePoint {
        let corners = self.board.layout.corners(cell);
        let (x, y) =
            self.point(corners.iter().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1)));
        (x / corners.len() as f64, y / corners.len() as f64)
    }

    /// Adds a cell's outline to a curve, shrunk to a share of its size.
    fn outlined(&self, curve: Curve, cell: Cell, share: f64) -> Curve {
        let (x, y) = self.centre(cell);
        let corners = self.board.layout.corners(cell).into_iter().map(|corner| self.point(corner));
        let shrunk = corners.map(|own| (x + share * (own.0 - x), y + share * (own.1 - y)));
        shrunk.fold(curve, Curve::line_to).close()
    }

    /// Fills the cells, and returns the colour of each.
    fn draw_ground(&self, scene: &mut Scene) -> Grid<Role> {
        let (board, marks) = (self.board, self.marks);
        let (height, width) = board.layout.size();
        let mut ground = Grid::filled(height, width, Role::Paper);
        if marks.shows(COLOURS) {
            ground = region_colours(board).map(|&colour| Role::Tile(colour));
        }

        let mut fills: BTreeMap<(bool, &str), (Role, Curve)> = BTreeMap::new();
        let mut fill = |is_tint: bool, role: Role, cell: Cell, share: f64| {
            let (_, curve) =
                fills.entry((is_tint, palette::class(role))).or_insert((role, Curve::default()));
            *curve = self.outlined(std::mem::take(curve), cell, share);
        };

        let has_pieces = self.shown.values().any(is_piece);
        for cell in board.cells() {
            let is_block = self.shown.get(&cell).is_some_and(|own| own.written() == BLOCK);
            if is_block {
                ground[cell] = Role::Ink;
            } else if marks.shows(CHEQUER) {
                ground[cell] = chequer(board, cell, has_pieces);
            }
            if ground[cell] != Role::Paper {
                fill(false, ground[cell], cell, 1.0);
            }
            if let Some(tint) = marks.tint_of(cell) {
                fill(true, Role::Mark(tint), cell, if is_block { 0.55 } else { 1.0 });
                ground[cell] = Role::Mark(tint);
            }
        }

        for (role, curve) in fills.into_values() {
            scene.add(role, Shape::Area(curve));
        }
        ground
    }

    fn draw_rules(&self, scene: &mut Scene) {
        let name = |cell| crate::figure::words::of_value(self.board.region_name(cell));
        let (mut thin, mut thick) = (Vec::new(), Vec::new());
        for SharedSide { ends, cell, other } in self.board.sides() {
            let is_thick =
                other.is_none_or(|other| self.marks.shows(REGIONS) && name(cell) != name(other));
            if is_thick { &mut thick } else { &mut thin }.push(ends);
        }

        if !self.marks.shows(CHEQUER) {
            scene.add(Role::Rule, Shape::Stroke(self.joined(thin, 0.0), 1.0));
        }
        let (width, overshoot) =
            if self.board.layout.lattice == Lattice::Square { (2.0, 1.0) } else { (2.0, 0.5) };
        scene.add(Role::Ink, Shape::Stroke(self.joined(thick, overshoot), width));
    }

    /// Sides as a curve, with those that run on in a line as one. Overshooting fills the joints.
    fn joined(&self, mut sides: Vec<[LatticePoint; 2]>, overshoot: f64) -> Curve {
        sides.sort_unstable();
        let mut left: HashSet<[LatticePoint; 2]> = sides.iter().copied().collect();

        let mut curve = Curve::default();
        for [from, next] in sides {
            let (right, down) = (next.0 - from.0, next.1 - from.1);
            let mut to = from;
            while left.remove(&[to, (to.0 + right, to.1 + down)]) {
                to = (to.0 + right, to.1 + down);
            }

            if to != from {
                let (from, to) =
                    (kurbo::Vec2::from(self.point(from)), kurbo::Vec2::from(self.point(to)));
                let more = crate::scene::placing::unit(to - from) * overshoot;
                curve = curve.move_to((from - more).into()).line_to((to + more).into());
            }
        }
        curve
    }

    fn draw_entries(&self, scene: &mut Scene, ground: &Grid<Role>) {
        let lowered = if self.board.corners.is_some() { 3.0 } else { 0.0 };
        for (&cell, shown) in self.shown.iter().filter(|(_, own)| own.written() != BLOCK) {
            let size = if is_piece(shown) && self.board.layout.lattice != Lattice::Triangle {
                PIECE_SIZE
            } else if is_stone(shown) && !self.is_compact {
                STONE_SIZE
            } else {
                TEXT_SIZE
            };

            // A piece or a stone is centred by its ink, and words by the height of a digit.
            let (x, y) = self.centre(cell);
            let is_by_ink = is_piece(shown) || is_stone(shown);
            let raised = if is_by_ink { shown.bounds(size).center().y } else { 0.0 };
            shown.draw(scene, ink_on(ground[cell]), (x, y + lowered - raised), size, Align::Middle);
        }
    }

    fn draw_corners(&self, scene: &mut Scene, ground: &Grid<Role>) {
        let Some(corners) = &self.board.corners else { return };
        for (r, c) in self.board.cells() {
            let ((x, y), (across, down)) = (self.centre((r, c)), self.step);
            let (at, align) = match self.board.layout.lattice {
                Lattice::Square => ((x - across / 2.0 + 3.0, y - down / 2.0 + 8.0), Align::Start),
                Lattice::Hex | Lattice::Triangle => ((x, y - 13.0), Align::Middle),
            };
            let role =
                if ground[(r, c)] == Role::Ink { Role::Paper } else { ink_on(ground[(r, c)]) };
            corner_text(&corners[r][c]).draw(scene, role, at, CORNER_SIZE, align);
        }
    }

    fn draw_coordinates(&self, scene: &mut Scene) {
        let (height, width) = self.board.layout.size();
        if width <= 26 {
            Ruling::new((0, 0), &vec![self.step.0 as i32; width], height, self.step.1 as i32)
                .coordinates(scene);
        }
    }
}

fn corner_text(corner: &Value) -> Lettering {
    wording::lettering(corner, None).unwrap_or_default()
}

/// The squares of a chessboard are light in every theme, so what is written on them is black.
fn ink_on(ground: Role) -> Role {
    if [Role::LightSquare, Role::DarkSquare].contains(&ground) { Role::Black } else { Role::Entry }
}

fn chequer(board: &CellBoard, cell: Cell, has_pieces: bool) -> Role {
    match (board.layout.colour(cell), has_pieces) {
        (0, true) => Role::LightSquare,
        (0, false) => Role::Paper,
        (1, true) => Role::DarkSquare,
        (1, false) => Role::Block,
        _ => Role::Heat(2),
    }
}

/// A colour for each cell, which its region shares with no neighbour.
fn region_colours(board: &CellBoard) -> Grid<u8> {
    let regions = board.regions();
    let (height, width) = board.layout.size();
    let mut region_of = Grid::filled(height, width, 0);
    for (number, region) in regions.iter().enumerate() {
        for &cell in region {
            region_of[cell] = number;
        }
    }

    let mut touching = vec![HashSet::new(); regions.len()];
    for SharedSide { cell, other, .. } in board.sides() {
        let (own, other) = (region_of[cell], region_of[other.unwrap_or(cell)]);
        if own != other {
            touching[own].insert(other);
            touching[other].insert(own);
        }
    }

    // Any map has a region with at most five neighbours. Colouring that last needs only six.
    let mut left: Vec<usize> = (0..regions.len()).collect();
    let mut degrees: Vec<usize> = touching.iter().map(HashSet::len).collect();
    let mut order = Vec::new();
    while let Some(place) = (0..left.len()).min_by_key(|&place| degrees[left[place]]) {
        let region = left.remove(place);
        for &other in &touching[region] {
            degrees[other] -= 1;
        }
        order.push(region);
    }

    let mut colours: Vec<Option<u8>> = vec![None; regions.len()];
    for &region in order.iter().rev() {
        let is_free =
            |colour: &u8| touching[region].iter().all(|&other| colours[other] != Some(*colour));
        colours[region] = (0..TILES).find(is_free);
    }
    region_of.map(|&region| colours[region].unwrap_or(0))
}

/// Shades the cells by what they show, from the least to the greatest.
fn shaded(board: &CellBoard, marks: &Marks) -> Scene {
    let (height, width) = board.layout.size();
    let side = (520 / height.max(width) as i32).min(12);
    let ruling = Ruling::of_squares((height, width), side);

    let is_seen = |cell: &Cell| !marks.hides(*cell) && !board.shown(*cell).is_empty();
    let key = |cell: Cell| {
        (board.entry(cell).and_then(|own| own.number().ok()), board.shown(cell).words())
    };
    let keys = Grid::from_fn(height, width, |r, c| Some((r, c)).filter(is_seen).map(key));
    let mut distinct: Vec<_> = keys.cells().iter().flatten().collect();
    distinct.sort();
    distinct.dedup();

    let shade = |key| match (distinct.binary_search(&key), distinct.len()) {
        (Ok(rank), count @ 2..) => 1 + (8 * rank / (count - 1)) as u8,
        _ => 9,
    };
    let shades = Grid::from_fn(height, width, |r, c| keys[(r, c)].as_ref().map(shade));

    let mut scene = ruling.scene();
    ruling.shade_in_runs(&mut scene, &shades);
    let ground = ruling.tint(&mut scene, marks);
    // A tint would hide whether its cell is filled.
    for cell in board.cells().filter(|&cell| ground[cell] != Role::Paper) {
        if let Some(shade) = shades[cell] {
            ruling.fill(&mut scene, Role::Heat(shade), cell, (side + 1) / 4);
        }
    }
    ruling.frame(&mut scene, 0, 2);
    scene
}
