//! The checker and the solver against each other, on seeded puzzles of every outcome.

use super::kakuro::{Kakuro, KakuroCell};
use super::sudoku::Sudoku;
use super::sudoku_maker::SudokuRequest;
use super::verdict::{Judge, agree};
use super::{Puzzle, check, digits, kakuro_maker};
use crate::maths::budget::Budget;
use crate::maths::grid::{Grid, Symmetry};
use crate::maths::random::Random;

/// Solutions are compared one by one when there are fewer than this.
const LISTED: usize = 200;

/// How many puzzles had no solution, one, and several.
#[derive(Debug, Default)]
struct Outcomes {
    none: usize,
    one: usize,
    several: usize,
}

impl Outcomes {
    fn compare(&mut self, puzzle: &Puzzle) {
        let sorted = |judge: Judge| {
            let mut answers = puzzle.first_answers(judge, LISTED, &Budget::default()).unwrap();
            answers.sort();
            answers
        };
        let (checked, solved) = (sorted(Judge::Checker), sorted(Judge::Solver));

        assert_eq!(checked.len(), solved.len(), "{:#?}", puzzle.rows());
        if checked.len() < LISTED {
            assert_eq!(checked, solved, "{:#?}", puzzle.rows());
            assert_eq!(puzzle.count(&Budget::default()), Ok(checked.len() as u64));
        }
        assert_eq!(puzzle.unique(&Budget::default()).unwrap().is_ok(), checked.len() == 1);

        match puzzle.confirmed(checked).unwrap().len() {
            0 => self.none += 1,
            1 => self.one += 1,
            _ => self.several += 1,
        }
    }

    fn assert_varied(&self) {
        assert!(self.none.min(self.one).min(self.several) >= 20, "{self:?}");
    }
}

fn composed_sudoku(boxes: (usize, usize), seed: u64) -> Sudoku {
    let n = boxes.0 * boxes.1;
    let request = SudokuRequest {
        boxes,
        digits: digits(n),
        givens: (n > 9).then_some(n * n / 2),
        symmetry: Symmetry::Identity,
        most: vec![n; n],
        blank: Vec::new(),
    };
    request.compose(seed, &Budget::default()).unwrap()
}

#[test]
fn the_checker_and_the_solver_find_the_same_sudoku_solutions() {
    let shapes = [(2, 2), (1, 4), (5, 1), (2, 3), (3, 2), (4, 2), (3, 3), (3, 4), (4, 4)];
    let mut outcomes = Outcomes::default();

    for seed in 0..90 {
        let mut random = Random::new(seed);
        let mut sudoku = composed_sudoku(shapes[seed as usize % shapes.len()], seed);
        let n = sudoku.digits.len();

        // Wander from the composed puzzle, by striking out givens and adding others.
        for _ in 0..6 {
            outcomes.compare(&Puzzle::Sudoku(sudoku.clone()));
            let given = &mut sudoku.givens.cells_mut()[random.below(n * n)];
            *given = if given.is_some() { None } else { Some(random.below(n) as u8) };
        }
    }
    outcomes.assert_varied();
}

/// Moves both totals through an open cell by the same amount, so that they still add up.
fn shift_totals(kakuro: &mut Kakuro, cell: (usize, usize), amount: i32) {
    for run in kakuro.runs().iter().filter(|run| run.cells.contains(&cell)) {
        if let KakuroCell::Block { down, across } = &mut kakuro.cells[run.head()] {
            let total = if run.is_across { across } else { down };
            *total = total.map(|total| total.saturating_add_signed(amount));
        }
    }
}

#[test]
fn the_checker_and_the_solver_find_the_same_kakuro_solutions() {
    let mut outcomes = Outcomes::default();

    for seed in 0..70 {
        let mut random = Random::new(seed);
        let size = (3 + random.below(3), 3 + random.below(3));
        let base = 10 + seed as usize % 7;
        let mut kakuro = kakuro_maker::compose(size, base, seed, &Budget::default()).unwrap();
        let open: Vec<_> =
            kakuro.cells.positions().filter(|&c| kakuro.cells[c].is_open()).collect();

        for _ in 0..8 {
            outcomes.compare(&Puzzle::Kakuro(kakuro.clone()));
            let cell = random.pick(&open);
            if random.below(6) == 0 {
                let given = Some(1 + random.below(base - 1) as u8);
                kakuro.cells[cell] = KakuroCell::Open { given };
            } else {
                shift_totals(&mut kakuro, cell, random.pick(&[-3, -2, -1, 1, 2, 3]));
            }
        }
    }
    outcomes.assert_varied();
}

#[test]
fn the_checker_rejects_a_solution_with_any_one_digit_changed() {
    let sudoku = composed_sudoku((2, 3), 1);
    let kakuro = kakuro_maker::compose((5, 5), 10, 1, &Budget::default()).unwrap();

    for puzzle in [Puzzle::Sudoku(sudoku), Puzzle::Kakuro(kakuro)] {
        let is_solution = |digits: &[u8]| match &puzzle {
            Puzzle::Sudoku(sudoku) => check::sudoku::is_solution(sudoku, digits),
            Puzzle::Kakuro(kakuro) => check::kakuro::is_solution(kakuro, digits),
        };
        let answer = puzzle.answers(2, &Budget::default()).unwrap().remove(0);

        for cell in answer.positions() {
            for digit in 0..=10 {
                let mut changed = answer.clone();
                changed[cell] = digit;
                assert_eq!(is_solution(changed.cells()), changed == answer);
            }
        }
    }
}

#[test]
fn a_latin_square_with_a_wrong_box_is_no_solution() {
    let blank = Sudoku { boxes: (2, 2), digits: digits(4), givens: Grid::filled(4, 4, None) };
    let cyclic = Grid::from_fn(4, 4, |r, c| ((r + c) % 4) as u8);
    assert!(!check::sudoku::is_solution(&blank, cyclic.cells()));
    assert!(Puzzle::Sudoku(blank).confirmed(vec![cyclic]).is_err());
}

#[test]
fn a_repeated_answer_or_a_disagreement_is_an_error() {
    let puzzle = Puzzle::Sudoku(composed_sudoku((2, 2), 1));
    let answer = puzzle.answers(2, &Budget::default()).unwrap().remove(0);
    assert!(puzzle.confirmed(vec![answer.clone(), answer]).is_err());
    assert!(agree(1, 2).is_err());

    // No reader lets a total without cells through. The solver overlooks it; the checker does not.
    let head = KakuroCell::Block { down: Some(3), across: Some(5) };
    let cells = Grid::new(1, 2, vec![head, KakuroCell::OPEN]);
    let puzzle = Puzzle::Kakuro(Kakuro { base: 10, cells });
    assert!(puzzle.unique(&Budget::default()).is_err());
    assert!(puzzle.count(&Budget::default()).is_err());
}

#[test]
fn a_search_that_runs_out_of_steps_decides_nothing() {
    let puzzle = Puzzle::Sudoku(composed_sudoku((3, 3), 1));
    for limit in (0..200_000).step_by(997) {
        let budget = Budget::new(limit);
        match puzzle.unique(&budget) {
            Ok(verdict) => assert!(verdict.is_ok() && !budget.is_spent()),
            Err(refusal) => assert!(refusal.reason.contains(&format!("budget of {limit} steps"))),
        }
    }
}
