//! Lays a grid out. One too large to read becomes a bare path or a heat map.

use super::margins::{MARGIN_TEXT_SIZE, RANKS_WIDTH, Sums, typeset};
use super::plan::{self, COORDINATES, FRAMES, HEAT, NUMBERS, Plan, QUADS, SUMS};
use super::route::Route;
use super::{heat, rules, wrapping};
use crate::base::labels::{Label, Labels};
use crate::figure::Marks;
use crate::figure::ruling::{MARGIN, Ruling};
use crate::maths::grid::{Grid, Line};
use crate::maths::matrix::Matrix;
use crate::maths::tour::rules::LeaperRules;
use crate::scene::{Face, Role, Scene, text_width};

pub const ROUNDED: Label = Label::new("rounded", "rounded to {places} d.p.");

const TEXT_SIZE: i32 = 17;
/// For numbers of three digits that stand on discs.
const SMALL_TEXT_SIZE: i32 = 15;
const USUAL_CELL: i32 = 34;

/// The picture of a grid.
pub fn scene(matrix: &Matrix, marks: &Marks, labels: &Labels) -> Scene {
    board_scene(matrix, None, marks, labels)
}

/// The same for a grid that may be a leaper's tour, whose rules are then stated under it.
pub fn with_rules(
    matrix: &Matrix,
    rules: Option<LeaperRules>,
    marks: &Marks,
    labels: &Labels,
) -> Scene {
    let scene = board_scene(matrix, rules, marks, labels);
    match rules {
        Some(rules) => scene.with_legend(
            &rules::legend(rules, labels),
            Role::Faint,
            MARGIN_TEXT_SIZE,
            Face::Upright,
        ),
        None => scene,
    }
}

fn board_scene(
    matrix: &Matrix,
    rules: Option<LeaperRules>,
    marks: &Marks,
    labels: &Labels,
) -> Scene {
    let plan = Plan::new(matrix, marks);
    if !plan.has_board {
        return heat::map(matrix, marks, labels);
    }

    let route = Route::of(matrix, rules, marks);
    let entries = Entries::of(matrix, marks, plan.draws(NUMBERS), route.is_some());
    let sums = if plan.draws(SUMS) { Sums::of(matrix, marks.places) } else { None };
    let board = ruling(matrix, &plan, &entries, sums.as_ref());
    let mut scene = board.scene();
    scene.shapes.reserve(2 * entries.texts.cells().iter().flatten().count());

    if rules.is_some() {
        for hole in matrix.positions().filter(|&cell| matrix.get(cell).is_none()) {
            board.fill(&mut scene, Role::Block, hole, 0);
        }
    }

    let shades = plan.draws(HEAT).then(|| heat::shade_board(&mut scene, &board, matrix, marks));
    let mut ground = board.tint(&mut scene, marks);
    if let Some(shades) = &shades {
        for cell in ground.positions() {
            if let (Role::Paper, Some(shade)) = (ground[cell], shades[cell]) {
                ground[cell] = Role::Heat(shade);
            }
        }
    }

    draw_rules(&mut scene, &board, &plan, rules);
    if let Some(route) = route {
        route.draw(&mut scene, &board, marks, entries.are_on_discs.then_some(&ground));
    }

    let face = if matrix.is_symbolic() { Face::Maths } else { Face::Upright };
    entries.draw(&mut scene, &board, face);
    if plan.draws(COORDINATES) {
        board.coordinates(&mut scene);
        scene.height += 20;
    }
    if let Some(sums) = sums {
        sums.draw(&mut scene, &board, face);
    }

    if let Some(places) = marks.places.filter(|&places| is_rounded(matrix, places)) {
        let legend = labels.fill(ROUNDED, &[("places", &places.to_string())]);
        scene = scene.with_legend(&legend, Role::Faint, MARGIN_TEXT_SIZE, Face::Upright);
    }
    if shades.is_some() { heat::with_legend(scene, matrix, 1, labels) } else { scene }
}

/// Whether some decimal places lose anything of an entry.
fn is_rounded(matrix: &Matrix, places: usize) -> bool {
    let mut entries = matrix.positions().filter_map(|cell| matrix.get(cell));
    entries.any(|entry| entry.number().is_some_and(|number| !number.is_exact_to(places)))
}

/// The text in the cells.
struct Entries {
    texts: Grid<Option<String>>,
    size: i32,
    are_shown: bool,
    /// Whether a line runs through them, from which discs keep them apart.
    are_on_discs: bool,
}

impl Entries {
    fn of(matrix: &Matrix, marks: &Marks, are_shown: bool, has_route: bool) -> Self {
        let (rows, columns) = matrix.size();
        let text = |r, c| match matrix {
            _ if !are_shown || plan::is_hidden(matrix, marks, (r, c)) => None,
            Matrix::Small(grid) if grid[(r, c)] >= 0 && marks.places.is_none() => {
                Some(grid[(r, c)].to_string())
            }
            _ => matrix.get((r, c)).map(|entry| typeset(&entry, marks.places)),
        };

        let are_on_discs = are_shown && has_route;
        let size = if are_on_discs && matrix.area() > 99 { SMALL_TEXT_SIZE } else { TEXT_SIZE };
        Self { texts: Grid::from_fn(rows, columns, text), size, are_shown, are_on_discs }
    }

    fn widest<'a>(&self, texts: impl Iterator<Item = &'a Option<String>>) -> i32 {
        texts.flatten().map(|text| text_width(text, self.size)).max().unwrap_or(0)
    }

    fn draw(mut self, scene: &mut Scene, board: &Ruling, face: Face) {
        for cell in self.texts.positions() {
            if let Some(text) = self.texts[cell].take() {
                scene.text(Role::Entry, board.centre(cell), text, self.size, face);
            }
        }
    }
}

/// A board whose cells fit the widest entry and the widest sum.
fn ruling(matrix: &Matrix, plan: &Plan, entries: &Entries, sums: Option<&Sums>) -> Ruling {
    let (rows, columns) = matrix.size();
    let widest = entries.widest(entries.texts.cells().iter());

    let least = if entries.are_on_discs {
        40.max(widest * 3 / 2 + 6)
    } else if entries.are_shown || sums.is_some() {
        USUAL_CELL
    } else {
        (640 / rows.max(columns) as i32).clamp(6, 32)
    };
    let padding = if entries.are_shown { 12 } else { 0 };
    let for_sums = sums.map_or(0, Sums::width) + 4;
    // An even width puts the centre on a whole unit.
    let fitting = |text: i32| (least.max(text + padding).max(for_sums) + 1) / 2 * 2;

    // Expressions differ too much in length for all columns to be as wide as the widest.
    let width = fitting(widest);
    let widths: Vec<i32> = if matrix.is_symbolic() && width > 60 {
        (0..columns).map(|c| fitting(entries.widest(entries.texts.line(Line::Column(c))))).collect()
    } else {
        vec![width; columns]
    };
    let is_square = entries.are_on_discs || (width <= 50 && !matrix.is_symbolic());

    let left = MARGIN + if plan.draws(COORDINATES) { RANKS_WIDTH } else { 0 };
    let top = MARGIN + if sums.is_some() && rows == columns { 20 } else { 0 };
    Ruling::new((left, top), &widths, rows, if is_square { width } else { USUAL_CELL })
}

fn draw_rules(scene: &mut Scene, board: &Ruling, plan: &Plan, rules: Option<LeaperRules>) {
    if board.cell_width >= 12 {
        board.rule(scene, (1, 1), Role::Rule, 1);
    }
    if plan.draws(QUADS) {
        board.rule(scene, (4, 4), Role::Faint, 2);
    }

    let frames = if plan.draws(FRAMES) { (board.rows.min(board.columns) - 1) / 2 } else { 0 };
    let joined = rules.filter(|rules| rules.rows_wrap || rules.columns_wrap);
    for depth in usize::from(joined.is_some())..frames.max(1) {
        board.frame(scene, depth, 2);
    }
    if let Some(rules) = joined {
        wrapping::draw_edges(scene, board, rules);
    }
}
