//! An equation of grids, broken into lines before its `=` and `+` signs.

use super::grid;
use crate::figure::{Marks, Term};
use crate::scene::{Face, Role, Scene, text_width};

const LINE_WIDTH: i32 = 740;
const SIGN_SIZE: i32 = 22;

pub fn scene(terms: &[Term], marks: &Marks) -> Scene {
    // Each phrase is a run of pieces that stays on one line. A piece has its middle at some height.
    let mut phrases: Vec<Vec<(Scene, i32)>> = vec![Vec::new()];
    let (mut first_row, mut sides) = (0, vec![0]);
    for term in terms {
        let piece = match term {
            Term::Sign(sign) => {
                sides.extend((sign == "=").then_some(phrases.len()));
                phrases.extend(["=", "+", "−"].contains(&sign.as_str()).then(Vec::new));
                let mut scene = Scene {
                    width: text_width(sign, SIGN_SIZE) + if sign == "·" { 4 } else { 12 },
                    height: 30,
                    shapes: Vec::new(),
                };
                scene.text(
                    Role::Ink,
                    (scene.width / 2, 15),
                    sign.replace('-', "−"),
                    SIGN_SIZE,
                    Face::Maths,
                );
                (scene, 15)
            }
            Term::Grid { name, matrix } => {
                // Marks count the rows of the whole equation, in which a grid's name has a row too.
                let mut own = Marks { highlights: marks.highlights.clone(), ..Marks::plain() };
                for highlight in &mut own.highlights {
                    highlight.cells = highlight
                        .cells
                        .iter()
                        .filter_map(|&(r, c)| Some((r.checked_sub(first_row + 1)?, c)))
                        .collect();
                }
                first_row += matrix.size().0;
                let scene = grid::scene(matrix, &own);
                let middle = scene.height / 2;
                (
                    if name.is_empty() {
                        scene
                    } else {
                        scene.with_legend(name, Role::Ink, 18, Face::Maths)
                    },
                    middle,
                )
            }
        };
        first_row += 1;
        phrases.last_mut().into_iter().for_each(|phrase| phrase.push(piece.clone()));
    }
    let width = |pieces: &[(Scene, i32)]| pieces.iter().map(|(scene, _)| scene.width).sum::<i32>();
    let mut lines: Vec<Vec<(Scene, i32)>> = Vec::new();
    sides.push(phrases.len());
    // A side that fits on one line is not broken either.
    let unbroken = |ends: &[usize]| {
        let side = &phrases[ends[0]..ends[1]];
        if side.iter().map(|phrase| width(phrase)).sum::<i32>() <= LINE_WIDTH {
            vec![side.concat()]
        } else {
            side.to_vec()
        }
    };
    for phrase in sides.windows(2).flat_map(unbroken) {
        match lines.last_mut().filter(|line| width(line) + width(&phrase) <= LINE_WIDTH) {
            Some(line) => line.extend(phrase),
            None => lines.push(phrase),
        }
    }
    let widest = lines.iter().map(|line| width(line)).max().unwrap_or(0);
    let mut whole = Scene::default();
    for line in lines {
        let top = whole.height + if whole.height > 0 { 18 } else { 0 };
        let axis = line.iter().map(|(_, middle)| *middle).max().unwrap_or(0);
        let mut left = (widest - width(&line)) / 2;
        for (scene, middle) in line {
            let advance = scene.width;
            whole.place(scene, (left, top + axis - middle));
            left += advance;
        }
    }
    whole
}
