//! The search for closed magic tours on boards whose side is a multiple of 4.
//!
//! Work goes in rounds. A fixed number of lanes each advance by a fixed number of steps, on any
//! threads, and their finds are taken in lane order. So the result depends on the seed alone.

mod model;
mod plan;
mod refill;
mod solver;

use super::{Board, renumbered};
use crate::maths::budget::Budget;
use crate::maths::grid::Line;
use crate::maths::random::Random;
use crate::maths::{Made, Refusal};
use model::Model;
use plan::Plan;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use solver::Solver;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

pub const MAX_ORDER: usize = 64;
const LANES: usize = 16;
const SLICE: u64 = 4_000_000;
/// Past this many quads along a side, paths are drawn at random and not listed.
const LISTED_SIDE: usize = 4;
/// The steps after which a randomly drawn plan is given up.
const PATIENCE: u64 = 60_000_000;
/// The pool holds many pairs of diagonal sums, so that one crowded pair cannot stall it.
const KEPT_PAIRS: usize = 400;
const KEPT_WITH_EACH_PAIR: usize = 200;
/// A widened search forgets what it has printed when it remembers this many tours.
const REMEMBERED: usize = 20_000_000;

#[derive(Debug, Clone)]
pub struct Options {
    pub order: usize,
    pub seed: u64,
    /// Also try two strands, refilling and renumbering.
    pub widen: bool,
    /// This search takes part `shard.0`, from 0, of `shard.1`.
    pub shard: (usize, usize),
    /// Sums of the two diagonals to steer towards.
    pub diagonals: Option<[i64; 2]>,
}

fn admit(order: usize) -> Made<()> {
    let why = match order {
        _ if order % 2 == 1 => "no board with odd sides has a magic tour (Jelliss, 2003)".into(),
        _ if order % 4 == 2 => {
            "no board with sides 2 more than a multiple of 4 has a magic tour (Jelliss, 2003)"
                .into()
        }
        0 | 4 => "it has no knight's tour".into(),
        8..=MAX_ORDER => return Ok(()),
        _ => format!("the search stops at {MAX_ORDER}×{MAX_ORDER}"),
    };
    Err(Refusal::new(format!("no magic tour of the {order}×{order} board can be made: {why}"))
        .help(format!("the side must be 8, 12, 16, … up to {MAX_ORDER}")))
}

fn diagonals(board: &Board) -> [i64; 2] {
    Line::main_diagonals(board.rows()).map(|line| board.line(line).map(|&n| i64::from(n)).sum())
}

/// How far the diagonals are from two sums, taken either way round.
pub fn distance(board: &Board, [a, b]: [i64; 2]) -> i64 {
    let [main, anti] = diagonals(board);
    ((main - a).abs() + (anti - b).abs()).min((main - b).abs() + (anti - a).abs())
}

impl Options {
    pub fn aim(&self) -> [i64; 2] {
        self.diagonals.unwrap_or([(self.order * (self.order * self.order + 1) / 2) as i64; 2])
    }
}

/// A plan to solve. Its model is built on the thread that first runs it.
struct Job {
    plan: Plan,
    diagonals: Option<[i64; 2]>,
    slack: Option<i64>,
    patience: u64,
    random: Random,
    solver: Option<Solver>,
}

impl Job {
    fn advance(&mut self, most: usize) -> (Vec<Board>, u64) {
        let before = self.solver.as_ref().map_or(0, |solver| solver.steps);
        let solver = self.solver.get_or_insert_with(|| {
            Solver::new(Model::new(&self.plan, self.diagonals, self.slack), &mut self.random)
        });
        (solver.advance(SLICE, most), solver.steps - before)
    }

    fn is_over(&self) -> bool {
        self.solver.as_ref().is_some_and(|solver| solver.is_done() || solver.steps > self.patience)
    }

    /// A random plan. On large boards, only fillings that miss by little keep the sums easy to filter.
    fn drawn(
        side: usize,
        two_strands: bool,
        diagonals: Option<[i64; 2]>,
        mut random: Random,
    ) -> Self {
        let path = plan::serpentine(side);
        let plan = if two_strands {
            Plan::two_strands(side, &plan::stirred(side, plan::there_and_back(&path), &mut random))
        } else {
            Plan::four_strands(side, &plan::stirred(side, path, &mut random))
        };
        let slack = (side > LISTED_SIDE).then(|| random.pick(&[2, 4, 8]));
        Self { plan, diagonals, slack, patience: PATIENCE, random, solver: None }
    }
}

pub struct TourSearch {
    options: Options,
    random: Random,
    /// Listed plans that have yet to start.
    waiting: Vec<Job>,
    running: Vec<Job>,
    /// Tours to refill, by the distance of their diagonals from the aim, and then by those sums.
    pool: BTreeMap<(i64, [i64; 2]), Vec<Board>>,
    seen: FxHashSet<u64>,
    pub steps: u64,
}

impl TourSearch {
    pub fn new(options: Options) -> Made<Self> {
        admit(options.order)?;
        let (side, (shard, shards)) = (options.order / 4, options.shard);
        let mut random = Random::new(options.seed);
        let mut paths =
            if side <= LISTED_SIDE && !options.widen { plan::all_paths(side) } else { Vec::new() };
        // Shards are dealt before the shuffle, so that they add up whatever their seeds.
        paths = paths.into_iter().skip(shard).step_by(shards).collect();
        random.shuffle(&mut paths);
        let mut aims = vec![options.diagonals, options.diagonals.map(|[a, b]| [b, a])];
        aims.dedup();
        let mut waiting = Vec::new();
        for (path, &diagonals) in
            paths.iter().flat_map(|path| aims.iter().map(move |aim| (path, aim)))
        {
            let plan = Plan::four_strands(side, path);
            waiting.push(Job {
                plan,
                diagonals,
                slack: None,
                patience: u64::MAX,
                random: random.fork(),
                solver: None,
            });
        }
        let random = Random::new(random.word() ^ Random::new(shard as u64).word());
        Ok(Self {
            options,
            random,
            waiting,
            running: Vec::new(),
            pool: BTreeMap::new(),
            seen: FxHashSet::default(),
            steps: 0,
        })
    }

    /// Whether the search lists its whole family, and so comes to an end.
    pub fn is_finite(&self) -> bool {
        !self.options.widen && self.options.order / 4 <= LISTED_SIDE
    }

    /// The tours of the next round, or `None` when the family is exhausted.
    pub fn round(&mut self) -> Option<Vec<Board>> {
        self.running.retain(|job| !job.is_over());
        let widen = self.options.widen;
        while self.running.len() < if widen { LANES / 2 } else { LANES } {
            let Some(job) = self.next_job() else { break };
            self.running.push(job);
        }
        if self.running.is_empty() {
            return None;
        }
        let parents: Vec<(Board, Random)> = (0..LANES).filter_map(|_| self.parent()).collect();
        let most = if widen { 50 } else { usize::MAX };
        let solved = self.running.par_iter_mut().map(|job| job.advance(most));
        let refilled = parents
            .into_par_iter()
            .map(|(board, mut random)| refill::neighbours(&board, &mut random));
        let (boards, steps): (Vec<Vec<Board>>, Vec<u64>) = solved.chain(refilled).unzip();
        self.steps += steps.iter().sum::<u64>();
        let boards = boards.into_iter().flatten();
        Some(if self.is_finite() {
            boards.collect()
        } else {
            boards.flat_map(|board| self.take(board)).collect()
        })
    }

    fn next_job(&mut self) -> Option<Job> {
        if self.is_finite() {
            return self.waiting.pop();
        }
        let Options { order, widen, diagonals, .. } = self.options;
        let two_strands = widen && self.random.below(2) == 0;
        // Half of a widened search runs free, to give the refilling something to start from.
        let mut diagonals = diagonals.filter(|_| !widen || self.random.below(2) == 0);
        diagonals.iter_mut().for_each(|pair| self.random.shuffle(pair));
        Some(Job::drawn(order / 4, two_strands, diagonals, self.random.fork()))
    }

    /// A tour to refill; the nearer to the aim, the likelier.
    fn parent(&mut self) -> Option<(Board, Random)> {
        let rank = self.random.below(self.pool.len()).min(self.random.below(self.pool.len()));
        let boards = self.pool.values().nth(rank)?;
        Some((boards[self.random.below(boards.len())].clone(), self.random.fork()))
    }

    /// The board if it is new, and in a widened search its magic renumberings.
    fn take(&mut self, board: Board) -> Vec<Board> {
        if !self.is_new(&board) {
            return Vec::new();
        }
        if !self.options.widen {
            return vec![board];
        }
        let cells = board.cells().len() as i32;
        // A renumbering keeps the sums only if it passes equally many cells in every row.
        let shifted =
            (1..cells).step_by(board.rows()).skip(1).map(|first| renumbered(&board, first));
        let mut boards: Vec<Board> =
            shifted.filter(|other| is_level(other) && self.is_new(other)).collect();
        self.steps += 2 * (cells as u64) * board.rows() as u64;
        boards.insert(0, board);
        for board in &boards {
            let kept = self
                .pool
                .entry((distance(board, self.options.aim()), diagonals(board)))
                .or_default();
            if kept.len() == KEPT_WITH_EACH_PAIR {
                kept.swap_remove(self.random.below(kept.len()));
            }
            kept.push(board.clone());
            if self.pool.len() > KEPT_PAIRS {
                self.pool.pop_last();
            }
        }
        boards
    }

    fn is_new(&mut self, board: &Board) -> bool {
        if self.seen.len() == REMEMBERED {
            self.seen.clear();
        }
        let mut hasher = DefaultHasher::new();
        board.hash(&mut hasher);
        self.seen.insert(hasher.finish())
    }
}

fn is_level(board: &Board) -> bool {
    let constant = (board.rows() * (board.cells().len() + 1) / 2) as i32;
    Line::rows_and_columns(board.size()).all(|line| board.line(line).sum::<i32>() == constant)
}

/// One closed magic tour. The 8×8 board has none with four strands, so it takes two.
pub fn magic_tour(order: usize, seed: u64, budget: &Budget) -> Made<Board> {
    admit(order)?;
    let mut random = Random::new(seed);
    loop {
        let mut job = Job::drawn(order / 4, order == 8, None, random.fork());
        while !job.is_over() {
            let (found, steps) = job.advance(1);
            budget.spend(steps as usize)?;
            if let Some(board) = found.into_iter().next() {
                return Ok(board);
            }
        }
    }
}

/// The tours of the basic family, on a board small enough for its plans to be listed.
pub fn count_family(order: usize, budget: &Budget) -> Made<usize> {
    let mut search =
        TourSearch::new(Options { order, seed: 0, widen: false, shard: (0, 1), diagonals: None })?;
    let (mut count, mut paid) = (0, 0);
    while let Some(boards) = search.round() {
        count += boards.len();
        budget.spend((search.steps - std::mem::replace(&mut paid, search.steps)) as usize)?;
    }
    Ok(count)
}
