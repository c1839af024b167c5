//! A plan as a constraint problem, with one variable a quad and its fillings as the values.

use super::plan::QuadPlan;
use super::quad::{FILLINGS, Filling, numbered, on_board, reach, within};
use crate::maths::bits::has;
use crate::maths::grid::Grid;
use crate::maths::tour::board::Board;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Where runs pass between two quads. Fillings that agree on the cells concerned share a key.
pub struct QuadLink {
    /// The quads at its two ends.
    pub quads: [usize; 2],
    /// For each end, the key of each filling.
    pub keys: [Vec<u16>; 2],
    /// For each end and key, the set of keys at the other end that fit it, 64 to a word.
    pub fits: [Vec<Vec<u64>>; 2],
}

/// The amounts of some quads must add up to a total.
pub struct QuadSum {
    /// Those of one band, or of one diagonal.
    pub quads: Vec<usize>,
    /// For each of the quads, the amount of each filling.
    pub amounts: Vec<Vec<i64>>,
    /// What one amount from each must come to.
    pub total: i64,
}

/// All that the fillings of a plan's quads must satisfy.
pub struct QuadModel {
    side: usize,
    /// For each quad, its four runs.
    runs: Vec<Vec<usize>>,
    /// For each quad, the fillings that are not ruled out by the plan alone.
    pub fillings: Vec<Vec<Filling>>,
    /// They make the runs join into a tour.
    pub links: Vec<QuadLink>,
    /// They make the tour magic.
    pub sums: Vec<QuadSum>,
}

/// One end of a move from one run to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RunEnd {
    quad: usize,
    /// The run's place among its quad's four.
    slot: usize,
    /// 0 for the run's first cell, and 3 for its last.
    step: usize,
}

impl RunEnd {
    fn cell(self, filling: &Filling) -> usize {
        filling[self.slot][self.step].into()
    }
}

/// The moves between runs, by the pair of quads that they join, each with the lower quad first.
type Joins = BTreeMap<[usize; 2], Vec<[RunEnd; 2]>>;

fn joins(plan: &QuadPlan, runs: &[Vec<usize>]) -> Joins {
    let end = |run: usize, step: usize| {
        let quad = plan.quad_of[run];
        let slot = runs[quad].iter().take_while(|&&earlier| earlier != run).count();
        RunEnd { quad, slot, step }
    };

    let mut joins = Joins::new();
    for run in 0..plan.quad_of.len() {
        let next = (run + 1) % plan.quad_of.len();
        let mut ends = [end(run, 3), end(next, 0)];
        ends.sort_unstable();
        joins.entry(ends.map(|end| end.quad)).or_default().push(ends);
    }
    joins
}

/// The fillings of a quad from which each run can reach the next, or at least the next one's quad.
fn joinable(side: usize, quad: usize, joins: &Joins) -> Vec<&'static Filling> {
    let mut fillings: Vec<&Filling> = FILLINGS.iter().collect();

    for (&[lower, higher], moves) in joins.iter().filter(|(quads, _)| quads.contains(&quad)) {
        let reach = reach(side, quad, if lower == quad { higher } else { lower });
        for &[a, b] in moves {
            let (near, far) = if a.quad == quad { (a, b) } else { (b, a) };
            fillings.retain(|filling| {
                let landings = reach[near.cell(filling)];
                if far.quad == quad { has(landings, far.cell(filling)) } else { landings != 0 }
            });
        }
    }
    fillings
}

/// By how much the lines of a filled quad miss its share of the magic constant.
struct QuadMisses {
    rows: [i64; 4],
    columns: [i64; 4],
}

/// Three misses as the digits of one integer, in a base too large for any sum of them to carry.
/// Such integers add up to zero just when each of the three does, and then so does the fourth,
/// since the runs of a quad come in complementary pairs and its four misses cancel.
fn packed(misses: [i64; 4]) -> i64 {
    misses[..3].iter().fold(0, |all, miss| all * (1 << 20) + miss)
}

impl QuadModel {
    /// `slack` drops the fillings in which a line misses its share by more than that.
    pub fn new(plan: &QuadPlan, diagonals: Option<[i64; 2]>, slack: Option<i64>) -> Self {
        let side = plan.side;
        let mut runs = vec![Vec::new(); side * side];
        for (run, &quad) in plan.quad_of.iter().enumerate() {
            runs[quad].push(run);
        }
        let joins = joins(plan, &runs);

        let mut model =
            Self { side, runs, fillings: Vec::new(), links: Vec::new(), sums: Vec::new() };
        for quad in 0..side * side {
            let mut fillings = joinable(side, quad, &joins);
            if let Some(most) = slack {
                fillings.retain(|filling| model.worst_miss(quad, filling) <= most);
            }
            model.fillings.push(fillings.into_iter().copied().collect());
        }

        for (&quads, moves) in joins.iter().filter(|([a, b], _)| a != b) {
            model.links.push(model.link(quads, moves));
        }

        model.sums = model.band_sums();
        if let Some(totals) = diagonals {
            model.sums.extend(model.diagonal_sums(totals));
        }
        model
    }

    fn misses(&self, quad: usize, filling: &Filling) -> QuadMisses {
        // Four numbers of the mean size, which is half of one more than the number of cells.
        let cells = 16 * (self.side * self.side) as i64;
        let share = 2 * (cells + 1);

        let mut misses = QuadMisses { rows: [-share; 4], columns: [-share; 4] };
        for (cell, number) in numbered(&self.runs[quad], filling) {
            let (r, c) = within(cell);
            misses.rows[r] += number;
            misses.columns[c] += number;
        }
        misses
    }

    /// The most by which a row or column of a filled quad misses its share of the magic constant.
    pub fn worst_miss(&self, quad: usize, filling: &Filling) -> i64 {
        let QuadMisses { rows, columns } = self.misses(quad, filling);
        rows.iter().chain(&columns).fold(0, |worst, miss| worst.max(miss.abs()))
    }

    fn sum(
        &self,
        quads: impl Iterator<Item = usize>,
        total: i64,
        amount: impl Fn(usize, &Filling) -> i64,
    ) -> QuadSum {
        let quads: Vec<usize> = quads.collect();
        let amounts_of =
            |&quad: &usize| self.fillings[quad].iter().map(|f| amount(quad, f)).collect();
        QuadSum { amounts: quads.iter().map(amounts_of).collect(), quads, total }
    }

    /// In each band of four rows or columns, the misses cancel.
    fn band_sums(&self) -> Vec<QuadSum> {
        let side = self.side;
        let mut sums = Vec::new();
        for band in 0..side {
            let across = (0..side).map(|k| band * side + k);
            sums.push(self.sum(across, 0, |quad, filling| packed(self.misses(quad, filling).rows)));

            let down = (0..side).map(|k| k * side + band);
            sums.push(
                self.sum(down, 0, |quad, filling| packed(self.misses(quad, filling).columns)),
            );
        }
        sums
    }

    /// Each diagonal of the board is made of the like diagonals of the quads along it.
    fn diagonal_sums(&self, [main, anti]: [i64; 2]) -> [QuadSum; 2] {
        let along = |total: i64, column_in: fn(usize, usize) -> usize| {
            let quads = (0..self.side).map(|row| row * self.side + column_in(row, self.side));
            let is_on_it = |cell: u8| {
                let (r, c) = within(cell);
                c == column_in(r, 4)
            };
            self.sum(quads, total, |quad, filling| {
                let cells = numbered(&self.runs[quad], filling);
                cells.filter(|&(cell, _)| is_on_it(cell)).map(|(_, number)| number).sum()
            })
        };
        [along(main, |row, _| row), along(anti, |row, width| width - 1 - row)]
    }

    /// The key of each filling at one end of some moves, and the cells that each key stands for.
    /// Those are packed four bits each, with the first move lowest.
    fn keys(&self, moves: &[[RunEnd; 2]], end: usize) -> (Vec<u16>, Vec<usize>) {
        let mut keys = Vec::new();
        let mut patterns = Vec::new();
        let mut key_of = FxHashMap::default();

        for filling in &self.fillings[moves[0][end].quad] {
            let cells = moves.iter().map(|ends| ends[end].cell(filling));
            let pattern = cells.rev().fold(0, |pattern, cell| (pattern << 4) | cell);

            keys.push(*key_of.entry(pattern).or_insert_with(|| {
                patterns.push(pattern);
                patterns.len() as u16 - 1
            }));
        }
        (keys, patterns)
    }

    fn link(&self, quads: [usize; 2], moves: &[[RunEnd; 2]]) -> QuadLink {
        let (near_keys, near_patterns) = self.keys(moves, 0);
        let (far_keys, far_patterns) = self.keys(moves, 1);

        let reach = reach(self.side, quads[0], quads[1]);
        let cell = |pattern: usize, k: usize| (pattern >> (4 * k)) & 15;

        let mut near_fits = vec![vec![0; far_patterns.len().div_ceil(64)]; near_patterns.len()];
        let mut far_fits = vec![vec![0; near_patterns.len().div_ceil(64)]; far_patterns.len()];
        for (a, &near) in near_patterns.iter().enumerate() {
            for (b, &far) in far_patterns.iter().enumerate() {
                if (0..moves.len()).all(|k| has(reach[cell(near, k)], cell(far, k))) {
                    near_fits[a][b / 64] |= 1 << (b % 64);
                    far_fits[b][a / 64] |= 1 << (a % 64);
                }
            }
        }

        QuadLink { quads, keys: [near_keys, far_keys], fits: [near_fits, far_fits] }
    }

    /// The board that one filling of each quad makes, by their places in `fillings`.
    pub fn board(&self, choices: impl Iterator<Item = usize>) -> Board {
        let mut board = Grid::filled(4 * self.side, 4 * self.side, 0);
        for (quad, choice) in choices.enumerate() {
            for (cell, number) in numbered(&self.runs[quad], &self.fillings[quad][choice]) {
                board[on_board(self.side, quad, cell)] = number as i32;
            }
        }
        board
    }
}
