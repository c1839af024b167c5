//! Sudoku and Kakuro, with or without their answers.

use super::board::Board;
use crate::figure::{Marks, Show};
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::puzzle::Puzzle;
use crate::maths::puzzle::kakuro::{KakuroCell, written};
use crate::scene::{Face, Role, Scene, Shape};

pub fn scene(puzzle: &Puzzle, marks: &Marks) -> Scene {
    let pitch = if matches!(puzzle, Puzzle::Sudoku(_)) { 36 } else { 42 };
    let board = Board::of_squares(puzzle.size(), pitch);
    let mut scene = board.scene();
    // `None` for a block; otherwise the given digit, if any.
    let cells: Grid<Option<Option<u8>>> = match puzzle {
        Puzzle::Sudoku(sudoku) => sudoku.givens.map(|&given| Some(given)),
        Puzzle::Kakuro(kakuro) => kakuro.cells.map(|square| {
            if let KakuroCell::Open { given } = square { Some(*given) } else { None }
        }),
    };
    cells
        .positions()
        .filter(|&cell| cells[cell].is_none())
        .for_each(|cell| board.fill(&mut scene, Role::Block, cell, 0));
    let ground = board.tint(&mut scene, marks);
    // A tinted block keeps its own colour inside, or the puzzle's shape would be lost.
    cells
        .positions()
        .filter(|&cell| cells[cell].is_none() && ground[cell] != Role::Paper)
        .for_each(|cell| board.fill(&mut scene, Role::Block, cell, 4));
    match puzzle {
        Puzzle::Sudoku(sudoku) => {
            board.rule(&mut scene, (1, 1), Role::Rule, 1);
            board.rule(&mut scene, sudoku.boxes, Role::Ink, 2);
        }
        Puzzle::Kakuro(kakuro) => {
            board.rule(&mut scene, (1, 1), Role::Faint, 1);
            let clue = |cell: Cell| match kakuro.cells[cell] {
                KakuroCell::Block { down, across } if down.or(across).is_some() => {
                    Some((cell, [(down, -9), (across, 9)]))
                }
                _ => None,
            };
            let clues: Vec<_> = kakuro.cells.positions().filter_map(clue).collect();
            for &((r, c), _) in &clues {
                scene.add(
                    Role::Faint,
                    Shape::Line(vec![board.corner((r, c)), board.corner((r + 1, c + 1))], 1),
                );
            }
            for (cell, totals) in clues {
                let (x, y) = board.centre(cell);
                for (total, side) in
                    totals.into_iter().filter_map(|(total, side)| Some((total?, side)))
                {
                    scene.text(
                        Role::Ink,
                        (x + side, y - side * 11 / 9),
                        written(total, kakuro.base),
                        14,
                        Face::Upright,
                    );
                }
            }
        }
    }
    board.frame(&mut scene, 0, 3);
    let digits = puzzle.digits();
    let mut write = |cell: Cell, digit: u8, role, face| {
        scene.text(role, board.centre(cell), digits[usize::from(digit)], 20, face)
    };
    cells
        .positions()
        .filter_map(|cell| Some((cell, cells[cell]??)))
        .for_each(|(cell, digit)| write(cell, digit, Role::Ink, Face::Bold));
    // The puzzle's claims have already paid for this search, under whatever budget they needed.
    let answers = if marks.shows(Show::Solution) {
        puzzle.answers(1, &Budget::new(u64::MAX)).unwrap_or_default()
    } else {
        Vec::new()
    };
    for answer in answers {
        cells
            .positions()
            .filter(|&cell| cells[cell] == Some(None))
            .for_each(|cell| write(cell, answer[cell], Role::Path, Face::Upright));
    }
    scene
}
