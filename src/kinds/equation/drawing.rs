//! An equation of grids, broken into lines before its `=`, `+` and `−` signs.

use super::term::{GIVEN, Term, exponent_levels, written};
use crate::base::labels::Labels;
use crate::eval::Equality;
use crate::figure::wording::true_minus;
use crate::figure::{FigurePanel, Marks};
use crate::kinds::grid;
use crate::maths::matrix::Matrix;
use crate::scene::{Face, Role, Scene, text_width};

const LINE_WIDTH: i32 = 740;
const PANEL_WIDTH: i32 = 440;
const LINE_GAP: i32 = 18;
const SIGN_SIZE: i32 = 22;
const NAME_SIZE: i32 = 18;
const EXPONENT_SIZE: i32 = 15;
const EXPONENT_RISE: i32 = 9;

/// A term, and what its neighbours make of it.
struct PlacedTerm<'a> {
    term: &'a Term,
    /// How many exponents it is in.
    level: usize,
    /// Whether it is a `+` or `−` between two summands on the line.
    starts_summand: bool,
    /// The room round it.
    padding: i32,
}

/// A term's picture, and the height in it that lines up with its neighbours'.
struct Piece {
    scene: Scene,
    axis: i32,
}

/// Pieces that stay on one line.
type Phrase = Vec<Piece>;

fn width(phrase: &[Piece]) -> i32 {
    phrase.iter().map(|piece| piece.scene.width).sum()
}

/// The picture of an equation, with its conditions below it.
pub fn scene(terms: &[Term], conditions: &[Equality], marks: &Marks, labels: &Labels) -> Scene {
    let mut phrases = Vec::new();
    for summands in sides(terms, marks, labels) {
        // A side is one phrase if it fits a line.
        if summands.iter().map(|summand| width(summand)).sum::<i32>() <= LINE_WIDTH {
            phrases.push(summands.into_iter().flatten().collect());
        } else {
            phrases.extend(summands);
        }
    }

    let mut lines = fill_lines(phrases, LINE_WIDTH);
    lines.extend(fill_lines(condition_phrases(conditions, labels), LINE_WIDTH));
    stacked(lines)
}

/// The same in parts that a page can break between: each summand, and then the conditions.
pub fn panels(
    terms: &[Term],
    conditions: &[Equality],
    marks: &Marks,
    labels: &Labels,
) -> Vec<FigurePanel> {
    let summands: Vec<Phrase> = sides(terms, marks, labels).into_iter().flatten().collect();
    let pieces = || summands.iter().flatten();
    let axis = pieces().map(|piece| piece.axis).max().unwrap_or(0);
    let depth = pieces().map(|piece| piece.scene.height - piece.axis).max().unwrap_or(0);

    // A strut gives all of them one height, so that their signs line up.
    let strut = || Piece { scene: Scene { height: axis + depth, ..Scene::default() }, axis };
    let with_strut =
        |summand: Phrase| stacked(vec![summand.into_iter().chain([strut()]).collect()]);
    let mut scenes: Vec<Scene> = summands.into_iter().map(with_strut).collect();

    if !conditions.is_empty() {
        scenes.push(stacked(fill_lines(condition_phrases(conditions, labels), PANEL_WIDTH)));
    }
    scenes.into_iter().map(|scene| FigurePanel { scene, alt: String::new() }).collect()
}

/// Lines centred under one another.
fn stacked(lines: Vec<Phrase>) -> Scene {
    let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);

    let mut whole = Scene::default();
    for line in lines {
        let top = if whole.height > 0 { whole.height + LINE_GAP } else { 0 };
        let axis = line.iter().map(|piece| piece.axis).max().unwrap_or(0);

        let mut left = (widest - width(&line)) / 2;
        for piece in line {
            let advance = piece.scene.width;
            whole.place(piece.scene, (left, top + axis - piece.axis));
            left += advance;
        }
    }
    whole
}

fn fill_lines(phrases: Vec<Phrase>, most: i32) -> Vec<Phrase> {
    let mut lines: Vec<Phrase> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if width(line) + width(&phrase) <= most => line.extend(phrase),
            _ => lines.push(phrase),
        }
    }
    lines
}

fn place(terms: &[Term]) -> Vec<PlacedTerm<'_>> {
    // A grid cannot be raised, so where one is an exponent every `^` is drawn.
    let mut levels = exponent_levels(terms);
    if terms
        .iter()
        .zip(&levels)
        .any(|(term, level)| *level > 0 && matches!(term, Term::Grid { .. }))
    {
        levels.fill(0);
    }

    let is_infix = |k: usize| k > 0 && terms[k - 1].ends_operand();
    let clings = |k: usize| {
        let is_one_of = |signs: &[&str]| signs.iter().any(|sign| terms[k].is_sign(sign));
        is_one_of(&["(", ")", "^"]) || (is_one_of(&["−"]) && !is_infix(k))
    };

    let place = |(k, term): (usize, &'_ Term)| {
        let mut neighbours = k.saturating_sub(1)..terms.len().min(k + 2);
        let is_tight = clings(k) || (term.ends_operand() && neighbours.any(clings));
        let padding = if is_tight || levels[k] > 0 {
            0
        } else if term.is_sign("·") {
            4
        } else {
            12
        };

        let is_addition = term.is_sign("+") || term.is_sign("−");
        let starts_summand = is_addition && is_infix(k) && levels[k] == 0;
        PlacedTerm { term: &terms[k], level: levels[k], starts_summand, padding }
    };
    terms.iter().enumerate().map(place).collect()
}

/// The summands of each side.
fn sides(terms: &[Term], marks: &Marks, labels: &Labels) -> Vec<Vec<Phrase>> {
    // Marks count the stored rows, of which each term has one before any of its grid.
    let mut row = 0;
    let mut piece = |placed: &PlacedTerm| {
        row += 1;
        let Term::Grid { name, matrix } = placed.term else { return sign_piece(placed) };
        let piece = grid_piece(name, matrix, &marks_from_row(marks, row), labels);
        row += matrix.size().0;
        piece
    };

    let mut sides = Vec::new();
    for side in place(terms).chunk_by(|_, next| !next.term.is_sign("=")) {
        let summands = side.chunk_by(|_, next| !next.starts_summand);
        sides.push(summands.map(|summand| summand.iter().map(&mut piece).collect()).collect());
    }
    sides
}

fn condition_phrases(conditions: &[Equality], labels: &Labels) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for (k, condition) in conditions.iter().enumerate() {
        let comma = if k + 1 < conditions.len() { "," } else { "" };
        let text = written(condition).replace('·', "") + comma;

        let mut phrase = Vec::new();
        if k == 0 {
            phrase.push(text_piece(&labels.fill(GIVEN, &[]), NAME_SIZE, Face::Upright, 4));
        }
        phrase.push(text_piece(&true_minus(&text), NAME_SIZE, Face::Maths, 4));
        phrases.push(phrase);
    }
    phrases
}

fn marks_from_row(marks: &Marks, first_row: usize) -> Marks {
    let highlights = marks.highlights.clone();
    let mut own = Marks { show: [grid::NUMBERS].into(), highlights, ..Marks::default() };
    own.keep_tints_of(first_row..usize::MAX);
    own
}

fn sign_piece(placed: &PlacedTerm) -> Piece {
    if placed.term.is_sign("^") && placed.level > 0 {
        return Piece { scene: Scene::default(), axis: 0 };
    }

    let size = if placed.level == 0 { SIGN_SIZE } else { EXPONENT_SIZE };
    let text = true_minus(&placed.term.text());
    let piece = text_piece(&text, size, Face::Maths, placed.padding);
    Piece { axis: piece.axis + EXPONENT_RISE * placed.level as i32, ..piece }
}

fn text_piece(text: &str, size: i32, face: Face, padding: i32) -> Piece {
    let width = text_width(text, size) + padding;
    let mut scene = Scene { width, height: 30, shapes: Vec::new() };
    scene.text(Role::Ink, (width / 2, 15), text, size, face);
    Piece { scene, axis: 15 }
}

fn grid_piece(name: &str, matrix: &Matrix, marks: &Marks, labels: &Labels) -> Piece {
    let scene = grid::scene(matrix, marks, labels);
    let axis = scene.height / 2;
    if name.is_empty() {
        return Piece { scene, axis };
    }
    Piece { scene: scene.with_legend(name, Role::Ink, NAME_SIZE, Face::Maths), axis }
}
