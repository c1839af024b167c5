//! Sudoku and Kakuro, with or without their answers.

use crate::figure::ruling::Ruling;
use crate::figure::{Marks, Show};
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::puzzle::Puzzle;
use crate::maths::puzzle::kakuro::{Kakuro, KakuroCell, written};
use crate::maths::puzzle::sudoku::Sudoku;
use crate::scene::{Face, Role, Scene, Shape};

const DIGIT_SIZE: i32 = 20;
const TOTAL_SIZE: i32 = 18;

/// The picture of a puzzle.
pub fn scene(puzzle: &Puzzle, marks: &Marks) -> Scene {
    // A Sudoku's cells are like the open ones of a Kakuro.
    let (cells, (board, mut scene)) = match puzzle {
        Puzzle::Sudoku(sudoku) => {
            (sudoku.givens.map(|&given| KakuroCell::Open { given }), sudoku_board(sudoku, marks))
        }
        Puzzle::Kakuro(kakuro) => (kakuro.cells.clone(), kakuro_board(kakuro, marks)),
    };
    board.frame(&mut scene, 0, 3);

    let digits = puzzle.digits();
    let mut write = |cell: Cell, digit: u8, role: Role, face: Face| {
        scene.text(role, board.centre(cell), digits[usize::from(digit)], DIGIT_SIZE, face);
    };
    for cell in cells.positions() {
        if let KakuroCell::Open { given: Some(digit) } = cells[cell] {
            write(cell, digit, Role::Ink, Face::Bold);
        }
    }

    if let Some(answer) = answer(puzzle, marks) {
        for cell in cells.positions().filter(|&cell| cells[cell] == KakuroCell::OPEN) {
            write(cell, answer[cell], Role::Path, Face::Upright);
        }
    }
    scene
}

/// Each row of the answer, if the marks ask for it. A block is `#`.
pub fn answer_rows(puzzle: &Puzzle, marks: &Marks) -> Option<Vec<String>> {
    let (answer, digits) = (answer(puzzle, marks)?, puzzle.digits());
    let entry = |cell: Cell| match puzzle {
        Puzzle::Kakuro(kakuro) if !kakuro.cells[cell].is_open() => "#".to_string(),
        _ => digits[usize::from(answer[cell])].to_string(),
    };

    let (rows, columns) = puzzle.size();
    let row = |r| (0..columns).map(|c| entry((r, c))).collect::<Vec<_>>().join(" ");
    Some((0..rows).map(row).collect())
}

fn answer(puzzle: &Puzzle, marks: &Marks) -> Option<Grid<u8>> {
    if !marks.shows(Show::SOLUTION) {
        return None;
    }
    // The puzzle's claims have already paid for this search, under whatever budget they needed.
    puzzle.answers(1, &Budget::new(u64::MAX)).ok()?.pop()
}

fn sudoku_board(sudoku: &Sudoku, marks: &Marks) -> (Ruling, Scene) {
    let board = Ruling::of_squares(sudoku.givens.size(), 36);
    let mut scene = board.scene();

    board.tint(&mut scene, marks);
    board.rule(&mut scene, (1, 1), Role::Rule, 1);
    board.rule(&mut scene, sudoku.boxes, Role::Ink, 2);
    (board, scene)
}

fn kakuro_board(kakuro: &Kakuro, marks: &Marks) -> (Ruling, Scene) {
    let cells = &kakuro.cells;
    let board = Ruling::of_squares(cells.size(), 42);
    let mut scene = board.scene();

    let blocks: Vec<Cell> = cells.positions().filter(|&cell| !cells[cell].is_open()).collect();
    for &cell in &blocks {
        board.fill(&mut scene, Role::Block, cell, 0);
    }
    // A tinted block keeps its own colour inside, or the puzzle's shape would be lost.
    let ground = board.tint(&mut scene, marks);
    for &cell in blocks.iter().filter(|&&cell| ground[cell] != Role::Paper) {
        board.fill(&mut scene, Role::Block, cell, 4);
    }

    board.rule(&mut scene, (1, 1), Role::Faint, 1);
    for &(r, c) in blocks.iter().filter(|&&cell| cells[cell] != KakuroCell::BLOCK) {
        let stroke = vec![board.corner((r, c)), board.corner((r + 1, c + 1))];
        scene.add(Role::Faint, Shape::Line(stroke, 1));
    }

    for &cell in &blocks {
        let KakuroCell::Block { down, across } = cells[cell] else { continue };
        let (x, y) = board.centre(cell);
        for (total, at) in [(down, (x - 8, y + 12)), (across, (x + 8, y - 11))] {
            if let Some(total) = total {
                scene.text(Role::Ink, at, written(total, kakuro.base), TOTAL_SIZE, Face::Upright);
            }
        }
    }
    (board, scene)
}
