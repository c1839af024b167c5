//! Edge cases in which a comparison or a search might pass by default.

use super::budget::Budget;
use super::check::{square, tour};
use super::grid::{Grid, Symmetry};
use super::labelling::{LabellingProblem, SiteGroup};
use super::matrix::Matrix;
use super::tour::{rectangle, same_path};

#[test]
fn a_grid_differs_from_a_larger_one_that_starts_alike() {
    let small = Grid::new(1, 2, vec![1, 2]);
    let large = Grid::new(2, 2, vec![1, 2, 3, 4]);
    assert_eq!(small.differences(&large).collect::<Vec<_>>(), [(1, 0), (1, 1)]);

    let (small, large) = (Matrix::Small(small), Matrix::Small(large));
    assert_eq!(small.differences(&large).count(), 2);
    assert_eq!(large.differences(&small).count(), 2);
}

#[test]
fn tours_of_different_boards_are_not_the_same_path() {
    let board = rectangle::tour((5, 6), true, (0, 0), 0, &Budget::default()).unwrap();
    assert!(same_path(&board, &board));
    assert!(!same_path(&board, &board.turned(Symmetry::Transpose)));
    assert!(!same_path(&board, &Grid::new(6, 5, board.cells().to_vec())));
}

#[test]
fn an_oblong_has_no_property_of_squares() {
    let level = Grid::filled(2, 4, 0);
    let checks = [
        square::equal_sums,
        square::magic,
        square::pandiagonal,
        square::most_perfect,
        square::bordered,
        square::latin,
        square::partial_latin,
        square::satin,
    ];
    assert!(checks.iter().all(|check| check(&level).is_err()));
}

#[test]
fn one_cell_is_a_tour_but_not_a_closed_one() {
    let board = Grid::filled(1, 1, 1);
    assert!(tour::tour(&board).is_ok());
    assert!(tour::closed(&board).is_err() && tour::cyclic(&board).is_err());
}

#[test]
fn sums_of_the_largest_entries_do_not_wrap() {
    let grid = Grid::filled(2, 2, i32::MIN);
    assert_eq!(square::row_sums(&grid), [-(1 << 32); 2]);
    let spread = Grid::new(2, 2, vec![i32::MIN, i32::MAX, 0, i32::MIN]);
    assert!(square::distinct(&spread).is_err());
}

#[test]
fn a_sum_too_large_to_solve_is_refused_and_not_taken_as_zero() {
    // The second site would need a label of twice the largest word.
    let groups = vec![
        SiteGroup { sites: vec![0], sum: -i64::MAX },
        SiteGroup { sites: vec![0, 1], sum: i64::MAX },
    ];
    let problem = LabellingProblem { numbers: vec![1, 2, 3], groups };
    assert!(problem.each(&Budget::default(), |_| {}).is_err());
}
