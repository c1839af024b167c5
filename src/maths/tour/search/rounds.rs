//! A search for many tours.
//!
//! Work goes in rounds. A fixed number of lanes each advance by a fixed number of steps, on any
//! threads, and their finds are taken in lane order. So the result depends on the seed alone.

use super::job::{Harvest, LISTED_SIDE, PlanJob};
use super::options::{Options, admit, diagonals, distance, line_sum, magic_constant};
use super::plan::{QuadPlan, all_paths};
use super::refill;
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::Line;
use crate::maths::random::Random;
use crate::maths::tour::board::{Board, renumbered};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

const LANES: usize = 16;

/// The pool holds many pairs of diagonal sums, so that one crowded pair cannot stall it.
const KEPT_PAIRS: usize = 400;
const KEPT_WITH_EACH_PAIR: usize = 200;

/// A widened search forgets what it has printed when it remembers this many tours.
const REMEMBERED: usize = 20_000_000;

/// The diagonal sums of some tours in the pool. Those nearest to the aim come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DiagonalPair {
    distance: i64,
    sums: [i64; 2],
}

/// A search that is under way.
pub struct TourSearch {
    options: Options,
    random: Random,
    /// Listed plans that have yet to start.
    waiting: Vec<PlanJob>,
    running: Vec<PlanJob>,
    /// Tours to refill.
    pool: BTreeMap<DiagonalPair, Vec<Board>>,
    /// The hashes of the tours found.
    seen: FxHashSet<u64>,
    /// The work done so far.
    pub steps: u64,
}

/// Whether a search lists its whole family, and so comes to an end.
fn is_finite(options: &Options) -> bool {
    !options.widen && options.order / 4 <= LISTED_SIDE
}

/// A job for each four-strand plan of the shard, with the diagonals taken each way round.
fn listed_jobs(options: &Options, random: &mut Random) -> Vec<PlanJob> {
    let side = options.order / 4;
    let (shard, shards) = options.shard;

    // Shards are dealt before the shuffle, so that they add up whatever their seeds.
    let mut paths: Vec<_> = all_paths(side).into_iter().skip(shard).step_by(shards).collect();
    random.shuffle(&mut paths);

    let mut aims = vec![options.diagonals, options.diagonals.map(|[a, b]| [b, a])];
    aims.dedup();

    let mut jobs = Vec::new();
    for path in &paths {
        for &aim in &aims {
            jobs.push(PlanJob::listed(QuadPlan::four_strands(side, path), aim, random.fork()));
        }
    }
    jobs
}

impl TourSearch {
    /// A search that has yet to start.
    pub fn new(options: Options) -> Made<Self> {
        admit(options.order)?;

        let mut random = Random::new(options.seed);
        let waiting =
            if is_finite(&options) { listed_jobs(&options, &mut random) } else { Vec::new() };

        // From here on, each shard has random numbers of its own.
        let (shard, _) = options.shard;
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
        is_finite(&self.options)
    }

    /// The tours of the next round, or `None` when the family is exhausted.
    pub fn round(&mut self) -> Option<Vec<Board>> {
        self.fill_lanes();
        if self.running.is_empty() {
            return None;
        }

        let parents: Vec<(Board, Random)> = (0..LANES).filter_map(|_| self.parent()).collect();
        let most = if self.options.widen { 50 } else { usize::MAX };
        let solved = self.running.par_iter_mut().map(|job| job.advance(most));
        let refilled = parents
            .into_par_iter()
            .map(|(board, mut random)| refill::neighbours(&board, &mut random));
        let harvests: Vec<Harvest> = solved.chain(refilled).collect();

        let mut found = Vec::new();
        for Harvest { boards, steps } in harvests {
            self.steps += steps;
            if self.is_finite() {
                // Listed plans all differ, so their tours cannot repeat.
                found.extend(boards);
            } else {
                found.extend(boards.into_iter().flat_map(|board| self.take(board)));
            }
        }
        Some(found)
    }

    /// Replaces the jobs that are over. A widened search runs fewer, to leave time for refilling.
    fn fill_lanes(&mut self) {
        self.running.retain(|job| !job.is_over());

        let lanes = if self.options.widen { LANES / 2 } else { LANES };
        while self.running.len() < lanes {
            let Some(job) = self.next_job() else { break };
            self.running.push(job);
        }
    }

    fn next_job(&mut self) -> Option<PlanJob> {
        if self.is_finite() {
            return self.waiting.pop();
        }
        let Options { order, widen, diagonals, .. } = self.options;
        let two_strands = widen && self.random.below(2) == 0;

        // Half of a widened search runs free, to give the refilling something to start from.
        let mut diagonals = diagonals.filter(|_| !widen || self.random.below(2) == 0);
        if let Some(pair) = &mut diagonals {
            self.random.shuffle(pair);
        }

        Some(PlanJob::drawn(order / 4, two_strands, diagonals, self.random.fork()))
    }

    /// A tour to refill, with random numbers for doing so. The nearer to the aim, the likelier.
    fn parent(&mut self) -> Option<(Board, Random)> {
        let pairs = self.pool.len();
        let rank = self.random.below(pairs).min(self.random.below(pairs));
        let boards = self.pool.values().nth(rank)?;

        let board = boards[self.random.below(boards.len())].clone();
        Some((board, self.random.fork()))
    }

    /// The board if it is new, and in a widened search its magic renumberings.
    fn take(&mut self, board: Board) -> Vec<Board> {
        if !self.is_new(&board) {
            return Vec::new();
        }
        if !self.options.widen {
            return vec![board];
        }

        let renumberings = self.new_renumberings(&board);
        let mut boards = vec![board];
        boards.extend(renumberings);
        for board in &boards {
            self.add_to_pool(board);
        }
        boards
    }

    fn new_renumberings(&mut self, board: &Board) -> Vec<Board> {
        let (order, cells) = (board.rows(), board.cells().len());
        self.steps += 2 * (cells * order) as u64;

        // A renumbering keeps the sums only if it passes equally many cells in every row.
        let firsts = (1 + order..cells).step_by(order);
        let renumberings = firsts.map(|first| renumbered(board, first as i32));
        renumberings.filter(|other| is_level(other) && self.is_new(other)).collect()
    }

    fn add_to_pool(&mut self, board: &Board) {
        let distance = distance(board, self.options.aim());
        let kept = self.pool.entry(DiagonalPair { distance, sums: diagonals(board) }).or_default();

        if kept.len() == KEPT_WITH_EACH_PAIR {
            kept.swap_remove(self.random.below(kept.len()));
        }
        kept.push(board.clone());

        if self.pool.len() > KEPT_PAIRS {
            self.pool.pop_last();
        }
    }

    /// Remembers a tour, and says whether it was unknown.
    fn is_new(&mut self, board: &Board) -> bool {
        if self.seen.len() == REMEMBERED {
            self.seen.clear();
        }

        let mut hasher = DefaultHasher::new();
        board.hash(&mut hasher);
        self.seen.insert(hasher.finish())
    }
}

/// Whether every row and column has the magic constant.
fn is_level(board: &Board) -> bool {
    let constant = magic_constant(board.rows());
    Line::rows_and_columns(board.size()).all(|line| line_sum(board, line) == constant)
}

/// Counts the tours of the basic family, on a board small enough for its plans to be listed.
pub fn count_family(order: usize, budget: &Budget) -> Made<usize> {
    let options = Options { order, seed: 0, widen: false, shard: (0, 1), diagonals: None };
    let mut search = TourSearch::new(options)?;

    let mut count = 0;
    let mut paid = 0;
    while let Some(boards) = search.round() {
        count += boards.len();
        budget.spend((search.steps - paid) as usize)?;
        paid = search.steps;
    }
    Ok(count)
}
