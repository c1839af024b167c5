//! A plan as a constraint problem, with one variable a quad and its fillings as the values.

use super::plan::{FILLINGS, Filling, Plan, within};
use crate::maths::grid::{Cell, Grid};
use crate::maths::tour::{Board, leaps};
use rustc_hash::FxHashMap;

/// Where runs pass between two quads. Fillings that agree on the cells concerned share a key.
pub struct Link {
    pub quads: [usize; 2],
    /// For each end, the key of each filling.
    pub keys: [Vec<u16>; 2],
    /// For each end and key, the set of keys at the other end that fit it.
    pub fits: [Vec<Vec<u64>>; 2],
}

/// The amounts of some quads must add up to a total.
pub struct Sum {
    pub quads: Vec<usize>,
    /// For each of the quads, the amount of each filling.
    pub amounts: Vec<Vec<i64>>,
    pub total: i64,
}

pub struct Model {
    side: usize,
    runs: Vec<Vec<usize>>,
    pub fillings: Vec<Vec<Filling>>,
    pub links: Vec<Link>,
    pub sums: Vec<Sum>,
}

/// One end of a move between runs: the run's place among its quad's four, and its step.
type End = (usize, usize);

/// For each cell of quad `from`, the set of cells of quad `to` that are a move away.
fn reach(side: usize, from: usize, to: usize) -> [u16; 16] {
    std::array::from_fn(|cell| {
        let landings = leaps(on_board(side, from, cell as u8), (4 * side, 4 * side));
        landings
            .filter(|(r, c)| r / 4 * side + c / 4 == to)
            .map(|(r, c)| 1 << (r % 4 * 4 + c % 4))
            .sum()
    })
}

fn on_board(side: usize, quad: usize, cell: u8) -> Cell {
    (quad / side * 4 + within(cell).0, quad % side * 4 + within(cell).1)
}

/// Each cell of a filling, with its number.
fn numbered<'a>(runs: &'a [usize], filling: &'a Filling) -> impl Iterator<Item = (u8, i64)> + 'a {
    runs.iter()
        .zip(filling)
        .flat_map(|(&run, cells)| cells.iter().copied().zip(4 * run as i64 + 1..))
}

impl Model {
    /// `slack` drops the fillings in which a line misses its share by more than that.
    pub fn new(plan: &Plan, diagonals: Option<[i64; 2]>, slack: Option<i64>) -> Self {
        let side = plan.side;
        let mut runs = vec![Vec::new(); side * side];
        plan.quad_of.iter().enumerate().for_each(|(run, &quad)| runs[quad].push(run));
        let slot = |run: usize| runs[plan.quad_of[run]].iter().position(|&r| r == run).unwrap_or(0);
        let mut moves = std::collections::BTreeMap::<[usize; 2], Vec<[End; 2]>>::new();
        for run in 0..plan.quad_of.len() {
            let next = (run + 1) % plan.quad_of.len();
            let mut ends =
                [(plan.quad_of[run], (slot(run), 3)), (plan.quad_of[next], (slot(next), 0))];
            ends.sort_unstable();
            moves.entry(ends.map(|end| end.0)).or_default().push(ends.map(|end| end.1));
        }
        let mut model =
            Self { side, runs, fillings: Vec::new(), links: Vec::new(), sums: Vec::new() };
        for quad in 0..side * side {
            let mut fillings: Vec<&Filling> = FILLINGS.iter().collect();
            for (pair, moves) in moves.iter().filter(|(pair, _)| pair.contains(&quad)) {
                let own = usize::from(pair[0] != quad);
                let reach = reach(side, quad, pair[1 - own]);
                for ends in moves {
                    let ((slot, step), (far_slot, far_step)) = (ends[own], ends[1 - own]);
                    fillings.retain(|f| {
                        let landings = reach[usize::from(f[slot][step])];
                        if pair[0] == pair[1] {
                            landings >> f[far_slot][far_step] & 1 == 1
                        } else {
                            landings != 0
                        }
                    });
                }
            }
            fillings.retain(|f| slack.is_none_or(|most| model.worst_miss(quad, f) <= most));
            model.fillings.push(fillings.into_iter().copied().collect());
        }
        model.links = moves
            .iter()
            .filter(|(p, _)| p[0] != p[1])
            .map(|(&pair, moves)| model.link(pair, moves))
            .collect();
        model.add_sums(diagonals);
        model
    }

    /// By how much the four rows, and the four columns, miss the quad's share of the constant.
    fn misses(&self, quad: usize, filling: &Filling) -> [[i64; 4]; 2] {
        let mut misses = [[-2 * (16 * (self.side * self.side) as i64 + 1); 4]; 2];
        for (cell, number) in numbered(&self.runs[quad], filling) {
            misses[0][within(cell).0] += number;
            misses[1][within(cell).1] += number;
        }
        misses
    }

    pub fn worst_miss(&self, quad: usize, filling: &Filling) -> i64 {
        self.misses(quad, filling).as_flattened().iter().map(|miss| miss.abs()).max().unwrap_or(0)
    }

    fn add_sums(&mut self, diagonals: Option<[i64; 2]>) {
        let side = self.side;
        let sum = |quads: Vec<usize>, total, amount: &dyn Fn(usize, &Filling) -> i64| Sum {
            amounts: quads
                .iter()
                .map(|&q| self.fillings[q].iter().map(|f| amount(q, f)).collect())
                .collect(),
            quads,
            total,
        };
        let mut sums = Vec::new();
        for (band, way) in (0..side).flat_map(|band| [(band, 0), (band, 1)]) {
            let quads = (0..side).map(|k| [band * side + k, k * side + band][way]).collect();
            // Three misses in one integer; the fourth is minus their sum.
            sums.push(sum(quads, 0, &|q, f| {
                self.misses(q, f)[way][..3].iter().fold(0, |all, m| all * (1 << 20) + m)
            }));
        }
        for (way, total) in diagonals.into_iter().flatten().enumerate() {
            let column = |k: usize, width: usize| [k, width - 1 - k][way];
            let quads = (0..side).map(|k| k * side + column(k, side)).collect();
            let on_diagonal = |cell: u8| within(cell).1 == column(within(cell).0, 4);
            sums.push(sum(quads, total, &|q, f| {
                numbered(&self.runs[q], f)
                    .filter(|&(cell, _)| on_diagonal(cell))
                    .map(|(_, number)| number)
                    .sum()
            }));
        }
        self.sums = sums;
    }

    fn link(&self, quads: [usize; 2], moves: &[[End; 2]]) -> Link {
        // The cells of one end, packed four bits each.
        let mut patterns: [Vec<u32>; 2] = Default::default();
        let keys = [0, 1].map(|end| {
            let mut known = FxHashMap::default();
            let key = |filling: &Filling| {
                let pattern = moves
                    .iter()
                    .rev()
                    .fold(0, |all, m| all << 4 | u32::from(filling[m[end].0][m[end].1]));
                *known.entry(pattern).or_insert_with(|| {
                    patterns[end].push(pattern);
                    patterns[end].len() as u16 - 1
                })
            };
            self.fillings[quads[end]].iter().map(key).collect()
        });
        let reach = reach(self.side, quads[0], quads[1]);
        let mut fits = [0, 1]
            .map(|end| vec![vec![0u64; patterns[1 - end].len().div_ceil(64)]; patterns[end].len()]);
        for (a, near) in patterns[0].iter().enumerate() {
            for (b, far) in patterns[1].iter().enumerate() {
                if (0..moves.len()).all(|k| {
                    reach[(near >> (4 * k) & 15) as usize] >> (far >> (4 * k) & 15) & 1 == 1
                }) {
                    fits[0][a][b / 64] |= 1 << (b % 64);
                    fits[1][b][a / 64] |= 1 << (a % 64);
                }
            }
        }
        Link { quads, keys, fits }
    }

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
