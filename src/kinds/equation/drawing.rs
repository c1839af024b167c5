//! An equation of grids, broken into lines before its `=`, `+` and `−` signs.

use super::term::{GIVEN, Term, written};
use crate::base::labels::Labels;
use crate::eval::Equality;
use crate::figure::Marks;
use crate::kinds::grid;
use crate::maths::matrix::Matrix;
use crate::scene::{Face, Role, Scene, text_width};

const LINE_WIDTH: i32 = 740;
const LINE_GAP: i32 = 18;
const SIGN_SIZE: i32 = 22;
const NAME_SIZE: i32 = 18;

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
    let mut lines = fill_lines(unbroken_phrases(terms, marks, labels));
    lines.extend(fill_lines(condition_phrases(conditions, labels)));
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

fn fill_lines(phrases: Vec<Phrase>) -> Vec<Phrase> {
    let mut lines: Vec<Phrase> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if width(line) + width(&phrase) <= LINE_WIDTH => line.extend(phrase),
            _ => lines.push(phrase),
        }
    }
    lines
}

/// A side of the equation is one phrase if it fits a line, and else one for each summand.
fn unbroken_phrases(terms: &[Term], marks: &Marks, labels: &Labels) -> Vec<Phrase> {
    // Marks count the stored rows, of which each term has one before any of its grid.
    let mut row = 0;
    let mut piece = |term: &Term| {
        row += 1;
        let Term::Grid { name, matrix } = term else { return sign_piece(&term.text()) };
        let piece = grid_piece(name, matrix, &marks_from_row(marks, row), labels);
        row += matrix.size().0;
        piece
    };

    let mut phrases = Vec::new();
    for side in terms.chunk_by(|_, next| !next.is_sign("=")) {
        let summands = side.chunk_by(|_, next| !next.is_sign("+") && !next.is_sign("−"));
        let summands: Vec<Phrase> =
            summands.map(|summand| summand.iter().map(&mut piece).collect()).collect();

        if summands.iter().map(|summand| width(summand)).sum::<i32>() <= LINE_WIDTH {
            phrases.push(summands.into_iter().flatten().collect());
        } else {
            phrases.extend(summands);
        }
    }
    phrases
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
        phrase.push(text_piece(&text.replace('-', "−"), NAME_SIZE, Face::Maths, 4));
        phrases.push(phrase);
    }
    phrases
}

fn marks_from_row(marks: &Marks, first_row: usize) -> Marks {
    let mut highlights = marks.highlights.clone();
    for highlight in &mut highlights {
        highlight.cells.retain(|(r, _)| *r >= first_row);
        for (r, _) in &mut highlight.cells {
            *r -= first_row;
        }
    }
    Marks { show: [grid::NUMBERS].into(), highlights, ..Marks::default() }
}

fn sign_piece(sign: &str) -> Piece {
    let padding = if sign == "·" { 4 } else { 12 };
    text_piece(&sign.replace('-', "−"), SIGN_SIZE, Face::Maths, padding)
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
