//! Solving one plan, a slice of steps at a time.

use super::model::QuadModel;
use super::options::admit;
use super::plan::{QuadPlan, serpentine, stirred, there_and_back};
use super::solver::QuadSolver;
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::random::Random;
use crate::maths::tour::board::Board;

/// Past this many quads along a side, paths are drawn at random and not listed.
pub const LISTED_SIDE: usize = 4;

/// The steps by which a job advances at a time.
const SLICE: u64 = 4_000_000;

/// The steps after which a randomly drawn plan is given up.
const PATIENCE: u64 = 60_000_000;

/// The tours that some work found, and the steps that it took.
#[derive(Default)]
pub struct Harvest {
    /// In the order in which they were found.
    pub boards: Vec<Board>,
    /// The work done.
    pub steps: u64,
}

/// A plan to solve. Its model is built on the thread that first runs it.
pub struct PlanJob {
    plan: QuadPlan,
    diagonals: Option<[i64; 2]>,
    slack: Option<i64>,
    patience: u64,
    random: Random,
    solver: Option<QuadSolver>,
}

impl PlanJob {
    /// A plan that is to be solved in full.
    pub fn listed(plan: QuadPlan, diagonals: Option<[i64; 2]>, random: Random) -> Self {
        Self { plan, diagonals, slack: None, patience: u64::MAX, random, solver: None }
    }

    /// A random plan, which is given up if it takes long.
    pub fn drawn(
        side: usize,
        two_strands: bool,
        diagonals: Option<[i64; 2]>,
        mut random: Random,
    ) -> Self {
        let path = serpentine(side);
        let plan = if two_strands {
            QuadPlan::two_strands(side, &stirred(side, there_and_back(&path), &mut random))
        } else {
            QuadPlan::four_strands(side, &stirred(side, path, &mut random))
        };

        // On large boards, only fillings that miss by little keep the sums easy to filter.
        let slack = (side > LISTED_SIDE).then(|| random.pick(&[2, 4, 8]));
        Self { plan, diagonals, slack, patience: PATIENCE, random, solver: None }
    }

    /// Works for one slice, or until it has found `most` tours.
    pub fn advance(&mut self, most: usize) -> Harvest {
        let before = self.solver.as_ref().map_or(0, |solver| solver.steps);
        let solver = self.solver.get_or_insert_with(|| {
            let model = QuadModel::new(&self.plan, self.diagonals, self.slack);
            QuadSolver::new(model, &mut self.random)
        });

        let boards = solver.advance(SLICE, most);
        Harvest { boards, steps: solver.steps - before }
    }

    /// Whether it is finished or given up.
    pub fn is_over(&self) -> bool {
        self.solver.as_ref().is_some_and(|solver| solver.is_done() || solver.steps > self.patience)
    }
}

/// One closed magic tour. The 8×8 board has none with four strands, so it takes two.
pub fn magic_tour(order: usize, seed: u64, budget: &Budget) -> Made<Board> {
    admit(order)?;

    let mut random = Random::new(seed);
    loop {
        let mut job = PlanJob::drawn(order / 4, order == 8, None, random.fork());
        while !job.is_over() {
            let Harvest { boards, steps } = job.advance(1);
            budget.spend(steps as usize)?;
            if let Some(board) = boards.into_iter().next() {
                return Ok(board);
            }
        }
    }
}
