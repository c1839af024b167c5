//! Composes a Sudoku: fill a grid at random, then strike out givens while one solution remains.
//! If too many are left, put a few back and strike out others.

use super::sudoku::Sudoku;
use super::sudoku_solver::Solver;
use crate::maths::budget::Budget;
use crate::maths::grid::{Grid, Symmetry};
use crate::maths::random::Random;
use crate::maths::{Made, Refusal};

/// Rounds of putting back without progress, before a new grid is tried.
const PATIENCE: usize = 300;
/// A given whose removal takes longer than this to prove safe stays in.
const PROOF_STEPS: u64 = 3_000_000;

#[derive(Debug, Clone)]
pub struct SudokuRequest {
    pub boxes: (usize, usize),
    pub digits: Vec<char>,
    /// Without a number, as few as one pass of striking out leaves.
    pub givens: Option<usize>,
    pub symmetry: Symmetry,
    /// For each digit, the most times that it may be given.
    pub most: Vec<usize>,
    /// Cells to leave blank, by index.
    pub blank: Vec<usize>,
}

struct Draft<'a> {
    order: &'a SudokuRequest,
    solver: &'a Solver,
    answer: Vec<u8>,
    givens: Vec<Option<u8>>,
}

impl SudokuRequest {
    /// The sets of cells that the symmetry gives or strikes out together.
    fn orbits(&self) -> Vec<Vec<usize>> {
        let n = self.digits.len();
        let next = Grid::from_fn(n, n, |r, c| r * n + c).turned(self.symmetry);
        let orbit = |first: usize| {
            let mut cells: Vec<usize> =
                std::iter::successors(Some(first), |&k| Some(next.cells()[k])).take(4).collect();
            cells.sort_unstable();
            cells.dedup();
            (cells[0] == first).then_some(cells)
        };
        (0..n * n).filter_map(orbit).collect()
    }

    /// Whether a puzzle is what was ordered, apart from having one solution.
    pub fn is_met_by(&self, sudoku: &Sudoku) -> bool {
        let givens = sudoku.givens.cells();
        (sudoku.boxes, &sudoku.digits) == (self.boxes, &self.digits)
            && self.givens.is_none_or(|count| givens.iter().flatten().count() == count)
            && self.excess(givens) == 0
            && self.blank.iter().all(|&cell| givens[cell].is_none())
            && self.orbits().iter().all(|orbit| {
                orbit.iter().all(|&k| givens[k].is_some() == givens[orbit[0]].is_some())
            })
    }

    fn excess(&self, givens: &[Option<u8>]) -> usize {
        let times =
            |digit: usize| givens.iter().filter(|&&given| given == Some(digit as u8)).count();
        self.most.iter().enumerate().map(|(digit, &most)| times(digit).saturating_sub(most)).sum()
    }

    fn admit(&self, orbits: &[Vec<usize>]) -> Made<()> {
        let n = self.digits.len();
        if self.most.iter().filter(|&&most| most == 0).count() > 1 {
            return Err(Refusal::new(
                "two digits that are never given could change places in the solution",
            ));
        }
        let Some(givens) = self.givens else { return Ok(()) };
        // For orders 4, 6 and 9 the least number is known; any puzzle needs all its digits but one.
        let least = [(4, 4), (6, 8), (9, 17)]
            .iter()
            .find(|known| known.0 == n)
            .map_or(n - 1, |known| known.1);
        let most = orbits
            .iter()
            .map(Vec::len)
            .sum::<usize>()
            .min(self.most.iter().map(|&most| most.min(n)).sum());
        if !(least..=most).contains(&givens) {
            return Err(Refusal::new(format!(
                "this Sudoku needs from {least} to {most} givens, not {givens}"
            )));
        }
        let mut possible = vec![false; givens + 1];
        possible[0] = true;
        for size in orbits.iter().map(Vec::len) {
            (size..=givens).rev().for_each(|total| possible[total] |= possible[total - size]);
        }
        if possible[givens] {
            Ok(())
        } else {
            Err(Refusal::new(format!("no pattern of {givens} givens has this symmetry")))
        }
    }

    pub fn compose(&self, seed: u64, budget: &Budget) -> Made<Sudoku> {
        let (n, solver, mut random) =
            (self.digits.len(), Solver::of(self.boxes), Random::new(seed));
        let (blank, mut orbits): (Vec<_>, Vec<_>) = self
            .orbits()
            .into_iter()
            .partition(|orbit| orbit.iter().any(|cell| self.blank.contains(cell)));
        self.admit(&orbits)?;
        loop {
            let answer = self.fill(solver, &mut random, budget)?;
            let mut draft = Draft {
                order: self,
                solver,
                givens: answer.iter().copied().map(Some).collect(),
                answer,
            };
            let mut idle = 0;
            if !draft.strike(&blank.concat(), budget)? {
                continue;
            }
            let (mut best, mut kept) = ((usize::MAX, 0), draft.givens.clone());
            let mut restored = Vec::new();
            while idle < PATIENCE {
                draft.thin(&mut orbits, &restored, &mut random, budget)?;
                let (excess, count) = (self.excess(&draft.givens), draft.count());
                if excess == 0 && self.givens.is_none_or(|givens| givens == count) {
                    return Ok(Sudoku {
                        boxes: self.boxes,
                        digits: self.digits.clone(),
                        givens: Grid::new(n, n, draft.givens),
                    });
                }
                idle = if (excess, count) < best {
                    0
                } else {
                    idle + if excess > 0 { PATIENCE / 4 } else { 1 }
                };
                if (excess, count) <= best {
                    (best, kept) = ((excess, count), draft.givens.clone());
                }
                draft.givens.clone_from(&kept);
                restored =
                    (0..3).flat_map(|_| orbits[random.below(orbits.len())].clone()).collect();
                restored.iter().for_each(|&cell| draft.givens[cell] = Some(draft.answer[cell]));
            }
        }
    }

    /// A full grid, grown from a few digits scattered at random.
    fn fill(&self, solver: &Solver, random: &mut Random, budget: &Budget) -> Made<Vec<u8>> {
        let n = self.digits.len();
        loop {
            let mut givens = vec![None; n * n];
            random
                .order(n * n)
                .into_iter()
                .zip(0..n as u8)
                .for_each(|(cell, digit)| givens[cell] = Some(digit));
            let (attempt, mut answer) = (Budget::new(PROOF_STEPS), None);
            solver
                .solve(&givens, &attempt, &mut |found| answer.replace(found.to_vec()).is_some())
                .ok();
            budget.spend(attempt.used() as usize)?;
            if let Some(answer) = answer {
                let names = random.order(n);
                return Ok(answer
                    .into_iter()
                    .map(|digit| names[usize::from(digit)] as u8)
                    .collect());
            }
        }
    }
}

impl Draft<'_> {
    fn count(&self) -> usize {
        self.givens.iter().flatten().count()
    }

    /// Strikes out cells, unless that lets in an answer that differs in one of them.
    fn strike(&mut self, cells: &[usize], budget: &Budget) -> Made<bool> {
        let mut givens = self.givens.clone();
        for &cell in cells {
            givens[cell] = None;
            let (proof, mut rival) = (Budget::new(PROOF_STEPS), false);
            let finished = self.solver.solve_without(
                &givens,
                &[(cell, self.answer[cell])],
                &proof,
                &mut |_| {
                    rival = true;
                    false
                },
            );
            budget.spend(proof.used() as usize)?;
            if rival || finished.is_err() {
                return Ok(false);
            }
        }
        self.givens = givens;
        Ok(true)
    }

    /// Tries each given once: first those of the digit most over its limit, last those just restored.
    fn thin(
        &mut self,
        orbits: &mut [Vec<usize>],
        restored: &[usize],
        random: &mut Random,
        budget: &Budget,
    ) -> Made<()> {
        random.shuffle(orbits);
        let mut pending: Vec<&Vec<usize>> =
            orbits.iter().filter(|orbit| self.givens[orbit[0]].is_some()).collect();
        loop {
            let mut over: Vec<i64> = self.order.most.iter().map(|&most| -(most as i64)).collect();
            self.givens.iter().flatten().for_each(|&digit| over[usize::from(digit)] += 1);
            let urgency = |orbit: &[usize]| {
                (
                    orbit.iter().map(|&cell| over[usize::from(self.answer[cell])].max(0)).max(),
                    !restored.contains(&orbit[0]),
                )
            };
            budget.spend(10 * self.givens.len())?;
            let Some(place) = (0..pending.len()).max_by_key(|&k| urgency(pending[k])) else {
                return Ok(());
            };
            let orbit = pending.swap_remove(place);
            if self.count() >= self.order.givens.unwrap_or(0) + orbit.len() {
                self.strike(orbit, budget)?;
            }
        }
    }
}
