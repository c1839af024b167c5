//! Composes a Sudoku: fill a grid at random, then strike out givens while one solution remains.
//! If too many are left, put a few back and strike out others.

pub use super::sudoku_request::SudokuRequest;

use super::sudoku::Sudoku;
use super::sudoku_request::count_givens;
use super::sudoku_solver::SudokuSolver;
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::Grid;
use crate::maths::random::Random;

/// Rounds of putting back without progress, before a new grid is tried.
const PATIENCE: usize = 300;

/// A given whose removal takes longer than this to prove safe stays in.
const PROOF_STEPS: u64 = 3_000_000;

/// How far some givens are from a request. The lesser is the nearer, and the excess counts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Surplus {
    /// How many givens are over the limits of their digits.
    excess: usize,
    givens: usize,
}

/// A full grid, and givens that have it as their only solution.
struct SudokuDraft<'a> {
    request: &'a SudokuRequest,
    solver: &'a SudokuSolver,
    answer: Vec<u8>,
    givens: Vec<Option<u8>>,
}

impl SudokuRequest {
    /// A puzzle with one solution that meets the request. A seed always gives the same one.
    pub fn compose(&self, seed: u64, budget: &Budget) -> Made<Sudoku> {
        let has_blank = |orbit: &Vec<usize>| orbit.iter().any(|cell| self.blank.contains(cell));
        let (blank, mut orbits): (Vec<_>, Vec<_>) = self.orbits().into_iter().partition(has_blank);
        self.admit(&orbits)?;

        let n = self.digits.len();
        let solver = SudokuSolver::of(self.boxes);
        let mut random = Random::new(seed);
        loop {
            let answer = full_grid(n, solver, &mut random, budget)?;
            let givens = answer.iter().copied().map(Some).collect();
            let mut draft = SudokuDraft { request: self, solver, answer, givens };

            if draft.strike(&blank.concat(), budget)?
                && draft.refine(&mut orbits, &mut random, budget)?
            {
                let givens = Grid::new(n, n, draft.givens);
                return Ok(Sudoku { boxes: self.boxes, digits: self.digits.clone(), givens });
            }
        }
    }
}

/// A full grid of order `n`, grown from one of each digit scattered at random.
fn full_grid(
    n: usize,
    solver: &SudokuSolver,
    random: &mut Random,
    budget: &Budget,
) -> Made<Vec<u8>> {
    loop {
        let mut givens = vec![None; n * n];
        for (cell, digit) in random.order(n * n).into_iter().zip(0..n as u8) {
            givens[cell] = Some(digit);
        }

        // A start that is slow to complete is given up, like one that cannot be completed.
        let attempt = Budget::new(PROOF_STEPS);
        let mut answer = None;
        let _ = solver.solve(&givens, &attempt, &mut |found| {
            answer = Some(found.to_vec());
            false
        });
        budget.spend(attempt.used() as usize)?;

        // The solver tries low digits first, which renaming them hides.
        if let Some(answer) = answer {
            let names = random.order(n);
            return Ok(answer.into_iter().map(|digit| names[usize::from(digit)] as u8).collect());
        }
    }
}

impl SudokuDraft<'_> {
    fn surplus(&self) -> Surplus {
        let excess = self.request.excesses(&self.givens).iter().sum();
        Surplus { excess, givens: count_givens(&self.givens) }
    }

    /// Thins the givens again and again, and says whether they came to meet the request.
    fn refine(
        &mut self,
        orbits: &mut [Vec<usize>],
        random: &mut Random,
        budget: &Budget,
    ) -> Made<bool> {
        let mut least = Surplus { excess: usize::MAX, givens: 0 };
        let mut best_givens = self.givens.clone();
        let mut restored = Vec::new();
        let mut idle = 0;

        while idle < PATIENCE {
            self.thin(orbits, &restored, random, budget)?;
            let surplus = self.surplus();
            if surplus.excess == 0 && self.request.givens.is_none_or(|n| n == surplus.givens) {
                return Ok(true);
            }

            // A grid that cannot keep to the limits on digits is soon given up.
            if surplus < least {
                idle = 0;
            } else {
                idle += if surplus.excess > 0 { PATIENCE / 4 } else { 1 };
            }

            if surplus <= least {
                least = surplus;
                best_givens.clone_from(&self.givens);
            } else {
                self.givens.clone_from(&best_givens);
            }

            restored = (0..3).flat_map(|_| orbits[random.below(orbits.len())].clone()).collect();
            for &cell in &restored {
                self.givens[cell] = Some(self.answer[cell]);
            }
        }
        Ok(false)
    }

    /// Tries to strike out each orbit once: first those with the digit that is most over its
    /// limit, and last those that were just restored.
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
        let fewest_givens = self.request.givens.unwrap_or(0);

        loop {
            budget.spend(10 * self.givens.len())?;
            let excesses = self.request.excesses(&self.givens);
            let urgency = |orbit: &[usize]| {
                let excess = orbit.iter().map(|&cell| excesses[usize::from(self.answer[cell])]);
                (excess.max(), !restored.contains(&orbit[0]))
            };
            let Some(place) = (0..pending.len()).max_by_key(|&k| urgency(pending[k])) else {
                return Ok(());
            };

            let orbit = pending.swap_remove(place);
            if count_givens(&self.givens) >= fewest_givens + orbit.len() {
                self.strike(orbit, budget)?;
            }
        }
    }

    /// Strikes out all the cells, or none if that might let in another solution, and says which.
    fn strike(&mut self, cells: &[usize], budget: &Budget) -> Made<bool> {
        let mut givens = self.givens.clone();
        for &cell in cells {
            // There was one solution with this given, so any other must differ from it here.
            givens[cell] = None;
            let barred = [(cell, self.answer[cell])];

            let proof = Budget::new(PROOF_STEPS);
            let mut has_rival = false;
            let finished = self.solver.solve_without(&givens, &barred, &proof, &mut |_| {
                has_rival = true;
                false
            });
            budget.spend(proof.used() as usize)?;

            if has_rival || finished.is_err() {
                return Ok(false);
            }
        }

        self.givens = givens;
        Ok(true)
    }
}
