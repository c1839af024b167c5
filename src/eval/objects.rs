//! The properties of solids and puzzles.

use super::Value;
use crate::base::diagnostic::{Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;
use crate::maths::puzzle::Puzzle;
use crate::maths::puzzle::kakuro::KakuroCell;
use crate::maths::solid::Solid;
use crate::maths::solid::shape::dot;
use std::sync::Arc;

pub const NAMES: &str = "total sums sets labels opposite_sums count_rotations labellings faces edges vertices nodes \
    circles degrees angles mirror_image rotation_of solutions unique givens solution clues digit_counts run_lengths";

pub fn apply(name: &str, first: &Value, rest: &[Value], budget: &Budget) -> Outcome<Option<Value>> {
    budget.spend(20_000)?;
    match (first, rest) {
        (Value::Solid(solid), []) => of_solid(name, solid, budget),
        (Value::Solid(a), [Value::Solid(b)]) if matches!(name, "congruent" | "rotation_of") => {
            budget.spend(1_000_000)?;
            let failure = format!(
                "no {} makes one from the other",
                if name == "congruent" { "rotation or reflection" } else { "rotation" }
            );
            Ok(Some(if a.is_congruent(b, name == "congruent") {
                Value::True
            } else {
                Value::fails(failure)
            }))
        }
        (Value::Puzzle(puzzle), []) => of_puzzle(name, puzzle, budget),
        _ => Ok(None),
    }
}

fn of_solid(name: &str, solid: &Solid, budget: &Budget) -> Outcome<Option<Value>> {
    let (scheme, shape) = (&solid.scheme, solid.scheme.shape.polyhedron());
    let sums =
        || solid.sets().into_iter().map(|set| set.into_iter().sum::<i64>()).collect::<Vec<_>>();
    Ok(Some(match name {
        "magic" => solid.magic().into(),
        "total" | "sums" | "sets" | "opposite_sums" if solid.labels.is_empty() => {
            match scheme.total.filter(|_| name == "total") {
                Some(total) => total.into(),
                None => bail!("this solid has no labelling"),
            }
        }
        "total" => match &sums()[..] {
            [first, rest @ ..] if rest.iter().all(|sum| sum == first) => (*first).into(),
            _ => bail!("the sums of this solid differ, so it has no one total; see `sums`"),
        },
        "sums" => Value::list(sums())?,
        "sets" => Value::try_list(solid.sets().into_iter().map(|mut set| {
            set.sort_unstable();
            Value::list(set)
        }))?,
        "labels" => Value::list(solid.labels.iter().copied())?,
        "opposite_sums" => {
            let centres: Vec<_> =
                scheme.label.of(scheme.shape).iter().map(|site| shape.centre(site)).collect();
            let opposite = |a| {
                centres.iter().position(|&b| {
                    (dot(a, b) + dot(a, a)).abs() + (dot(b, b) - dot(a, a)).abs() < 1e-9
                })
            };
            let Some(opposites) = centres.iter().map(|&a| opposite(a)).collect::<Option<Vec<_>>>()
            else {
                bail!("the {} of a {} have no opposites", scheme.label.name(), scheme.shape.name())
            };
            Value::list(
                solid
                    .labels
                    .iter()
                    .zip(opposites)
                    .map(|(label, other)| label + solid.labels[other]),
            )?
        }
        "count" => scheme.counts(budget)?.distinct.len().into(),
        "count_rotations" => scheme.counts(budget)?.up_to_rotation.into(),
        "labellings" => scheme.counts(budget)?.labellings.into(),
        "faces" => shape.faces.len().into(),
        "edges" => shape.edges.len().into(),
        "vertices" | "nodes" => shape.vertices.len().into(),
        "circles" => shape.circles.len().into(),
        "degrees" => Value::list(
            (0..shape.vertices.len())
                .map(|v| shape.edges.iter().filter(|edge| edge.contains(&v)).count()),
        )?,
        // Angles are irrational, so they alone are rounded: to a thousandth of a degree.
        "angles" => Value::try_list(shape.angles().into_iter().map(|angle| {
            Ok(Number::Small((angle * 1000.0).round() as i64).divide(&Number::Small(1000))?.into())
        }))?,
        "mirror_image" => Value::Solid(Arc::new(solid.reflected())),
        _ => return Ok(None),
    }))
}

fn of_puzzle(name: &str, puzzle: &Puzzle, budget: &Budget) -> Outcome<Option<Value>> {
    let digits = puzzle.digits();
    // In a grid, a Sudoku's digits count from 0 if its first is 0, and otherwise from 1.
    let number = |digit: u8| i64::from(digit) + i64::from(digits[0] != '0');
    let givens: Grid<Option<u8>> = match puzzle {
        Puzzle::Sudoku(sudoku) => sudoku.givens.clone(),
        Puzzle::Kakuro(kakuro) => kakuro
            .cells
            .map(|square| if let KakuroCell::Open { given } = square { *given } else { None }),
    };
    let grid = |digits: &Grid<Option<u8>>| {
        Matrix::build(digits.size(), |cell| {
            Outcome::Ok(digits[cell].map(|digit| number(digit).into()))
        })
    };
    Ok(Some(match (name, puzzle) {
        ("solutions", _) => (puzzle.count(budget)? as usize).into(),
        ("unique", _) => puzzle.unique(budget)?.into(),
        ("givens", _) => givens.cells().iter().flatten().count().into(),
        ("clues", _) => grid(&givens)?.into(),
        ("digit_counts", _) => Value::list(
            (0..digits.len() as u8)
                .map(|d| givens.cells().iter().filter(|&&given| given == Some(d)).count()),
        )?,
        ("solution", _) => match &puzzle.answers(2, budget)?[..] {
            [answer] => grid(&answer.map(|&digit| {
                Some(digit).filter(|&d| d > 0 || matches!(puzzle, Puzzle::Sudoku(_)))
            }))?
            .into(),
            _ => bail!("this puzzle does not have exactly one solution"),
        },
        ("order", Puzzle::Sudoku(_)) => digits.len().into(),
        ("run_lengths", Puzzle::Kakuro(kakuro)) => {
            Value::list(kakuro.runs().iter().map(|run| run.cells.len()))?
        }
        _ => return Ok(None),
    }))
}
