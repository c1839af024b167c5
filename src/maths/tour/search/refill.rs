//! New magic tours from old: lift some numbers off the board, and find
//! every other way to put them back with the same row and column sums.

use crate::maths::grid::Cell;
use crate::maths::random::Random;
use crate::maths::tour::{Board, bits, leaps};

const STEPS: u64 = 3_000_000;

/// One lifted number. Cells are indices into the at most 64 that were cleared.
struct Slot {
    number: i64,
    /// Where it may go: near enough to both fixed ends of its run.
    allowed: u64,
    /// Whether the number before it was lifted too.
    continues: bool,
    /// The cells next to the fixed ends of this run and the runs after it.
    anchored: u64,
}

struct Refill {
    board: Board,
    cells: Vec<Cell>,
    reach: Vec<u64>,
    slots: Vec<Slot>,
    /// For each row and then each column: the sum still owed, and the cells still empty.
    lines: Vec<(i64, u32)>,
    unplaced: Vec<bool>,
    found: Vec<Board>,
    steps: u64,
}

/// Two or three neighbouring quads, or 9 to 13 steps of the four strands.
fn lifted(board: &Board, random: &mut Random) -> Vec<bool> {
    let (total, side) = (board.cells().len(), board.rows() / 4);
    let mut lifted = vec![false; total + 1];
    if random.below(2) == 0 {
        let first = random.below(total);
        for i in (first..first + 9 + random.below(5)).map(|i| i % total) {
            for place in [i, total + total / 2 - 1 - i, total / 2 + i, total - 1 - i] {
                lifted[place % total + 1] = true;
            }
        }
        return lifted;
    }
    let mut quad = (random.below(side), random.below(side));
    for _ in 0..2 + random.below(2) {
        (0..16)
            .for_each(|k| lifted[board[(4 * quad.0 + k / 4, 4 * quad.1 + k % 4)] as usize] = true);
        let along = if random.below(2) == 0 { &mut quad.0 } else { &mut quad.1 };
        let onward = *along == 0 || (*along + 1 < side && random.below(2) == 0);
        *along = if onward { *along + 1 } else { *along - 1 };
    }
    lifted
}

/// The tours found from a closed one, and the steps taken.
pub fn neighbours(board: &Board, random: &mut Random) -> (Vec<Board>, u64) {
    let (total, n) = (board.cells().len(), board.rows());
    let lifted = lifted(board, random);
    let mut place = vec![(0, 0); total + 1];
    board.positions().for_each(|cell| place[board[cell] as usize] = cell);
    let Some(fixed) = (1..=total).find(|&number| !lifted[number]) else { return (Vec::new(), 0) };
    let after = |number: usize| number % total + 1;
    let before = |number: usize| (number + total - 2) % total + 1;
    let numbers: Vec<usize> =
        (fixed..fixed + total).map(after).filter(|&number| lifted[number]).collect();
    let cells: Vec<Cell> = numbers.iter().map(|&number| place[number]).collect();
    let near = |cell: Cell| -> u64 {
        leaps(cell, (n, n))
            .filter_map(|to| cells.iter().position(|&c| c == to))
            .map(|k| 1 << k)
            .sum()
    };
    let reach: Vec<u64> = cells.iter().map(|&cell| near(cell)).collect();
    let mut slots: Vec<Slot> = Vec::new();
    let (mut allowed, mut anchored) = (0, 0);
    for &number in numbers.iter().rev() {
        if lifted[after(number)] {
            allowed = bits(allowed).fold(0, |all, k| all | reach[k]);
        } else {
            allowed = near(place[after(number)]);
            anchored |= allowed;
        }
        let continues = lifted[before(number)];
        let from = if continues { u64::MAX } else { near(place[before(number)]) };
        slots.push(Slot { number: number as i64, allowed: allowed & from, continues, anchored });
        anchored |= if continues { 0 } else { from };
    }
    slots.reverse();
    let mut lines = vec![(0, 0); 2 * n];
    for (&(r, c), &number) in cells.iter().zip(&numbers) {
        for line in [r, n + c] {
            lines[line] = (lines[line].0 + number as i64, lines[line].1 + 1);
        }
    }
    let free = u64::MAX >> (64 - cells.len());
    let mut refill = Refill {
        board: board.clone(),
        cells,
        reach,
        slots,
        lines,
        unplaced: lifted,
        found: Vec::new(),
        steps: 20_000,
    };
    refill.place(0, 0, free);
    (refill.found, refill.steps)
}

impl Refill {
    fn place(&mut self, depth: usize, previous: usize, free: u64) {
        let Some(&Slot { number, allowed, continues, anchored }) = self.slots.get(depth) else {
            self.steps += 2000;
            return self.found.push(self.board.clone());
        };
        let onward = if continues { self.reach[previous] } else { u64::MAX };
        self.unplaced[number as usize] = false;
        for k in bits(allowed & onward & free) {
            self.steps += 25;
            // A cell that the path has just passed by still needs a way in and a way out.
            let passed = if continues { onward & free & !anchored & !(1 << k) } else { 0 };
            if self.steps > STEPS
                || bits(passed).any(|other| (self.reach[other] & free).count_ones() < 2)
            {
                continue;
            }
            let lines = [self.cells[k].0, self.board.rows() + self.cells[k].1];
            let saved = lines.map(|line| self.lines[line]);
            lines.iter().for_each(|&line| {
                self.lines[line] = (self.lines[line].0 - number, self.lines[line].1 - 1)
            });
            if lines.iter().all(|&line| self.can_be_paid(self.lines[line])) {
                self.board[self.cells[k]] = number as i32;
                self.place(depth + 1, k, free & !(1 << k));
            }
            lines.iter().zip(saved).for_each(|(&line, saved)| self.lines[line] = saved);
        }
        self.unplaced[number as usize] = true;
    }

    fn can_be_paid(&self, (owed, empty): (i64, u32)) -> bool {
        let most = self.board.cells().len() as i64;
        match empty {
            0 => owed == 0,
            1 => (1..=most).contains(&owed) && self.unplaced[owed as usize],
            _ => owed > 0 && owed <= most * i64::from(empty),
        }
    }
}
