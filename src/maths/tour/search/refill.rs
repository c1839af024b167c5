//! New magic tours from old: lift some numbers off the board, and find every other way to put them
//! back with the same row and column sums.
//!
//! At most 64 cells are cleared. Here a cell is a place in the list of those, and a set is a word.

use super::job::Harvest;
use crate::maths::bits::{all_below, bits, set_of};
use crate::maths::grid::Cell;
use crate::maths::random::Random;
use crate::maths::tour::board::Board;
use crate::maths::tour::knight::leaps;

/// The steps after which a refilling stops looking for more.
const PATIENCE: u64 = 3_000_000;

/// A number to put back.
#[derive(Clone, Copy)]
struct LiftedNumber {
    number: i64,
    /// Where it may go: near enough to both fixed ends of its run.
    allowed: u64,
    /// Whether the number before it was lifted too.
    continues: bool,
    /// The cells next to the fixed ends of this run and the runs after it.
    anchored: u64,
}

/// What a row or column lacks.
#[derive(Clone, Copy, Default)]
struct Debt {
    sum: i64,
    cells: u32,
}

struct Refill {
    board: Board,
    /// Where the cleared cells are on the board.
    cells: Vec<Cell>,
    /// For each cell, the cells a move away.
    reach: Vec<u64>,
    /// In the order of the tour.
    lifted: Vec<LiftedNumber>,
    /// For each row, and then each column.
    debts: Vec<Debt>,
    /// For each number, whether it is off the board.
    is_unplaced: Vec<bool>,
    harvest: Harvest,
}

/// The tours that are found from a closed one.
pub fn neighbours(board: &Board, random: &mut Random) -> Harvest {
    let mut is_lifted = vec![false; board.cells().len() + 1];
    let numbers =
        if random.below(2) == 0 { along_strands(board, random) } else { in_quads(board, random) };
    for number in numbers {
        is_lifted[number] = true;
    }

    let Some(mut refill) = Refill::new(board, is_lifted) else { return Harvest::default() };
    refill.place(0, 0, all_below(refill.cells.len()));
    refill.harvest
}

/// The numbers in 9 to 13 steps of the four strands.
fn along_strands(board: &Board, random: &mut Random) -> Vec<usize> {
    let total = board.cells().len();
    let first = random.below(total);
    let length = 9 + random.below(5);

    let mut numbers = Vec::new();
    for step in (first..first + length).map(|step| step % total) {
        let places = [step, total + total / 2 - 1 - step, total / 2 + step, total - 1 - step];
        numbers.extend(places.map(|place| place % total + 1));
    }
    numbers
}

/// The numbers in two or three neighbouring quads.
fn in_quads(board: &Board, random: &mut Random) -> Vec<usize> {
    let side = board.rows() / 4;
    let (mut row, mut column) = (random.below(side), random.below(side));

    let mut numbers = Vec::new();
    for _ in 0..2 + random.below(2) {
        let cells = (0..16).map(|k| (4 * row + k / 4, 4 * column + k % 4));
        numbers.extend(cells.map(|cell| board[cell] as usize));

        let along = if random.below(2) == 0 { &mut row } else { &mut column };
        let goes_on = *along == 0 || (*along + 1 < side && random.below(2) == 0);
        *along = if goes_on { *along + 1 } else { *along - 1 };
    }
    numbers
}

/// Where each of the lifted `numbers` may go. `beside` gives the cells a move from where a number
/// stood, and `reach` those a move from a cell.
fn constrain(
    numbers: &[usize],
    is_lifted: &[bool],
    beside: impl Fn(usize) -> u64,
    reach: &[u64],
) -> Vec<LiftedNumber> {
    let total = is_lifted.len() - 1;
    let mut lifted = Vec::new();

    // Work backwards, keeping the cells from which the fixed end ahead can be reached in time.
    let mut in_time = 0;
    let mut anchored = 0;
    for &number in numbers.iter().rev() {
        let before = if number == 1 { total } else { number - 1 };
        let after = if number == total { 1 } else { number + 1 };

        if is_lifted[after] {
            in_time = bits(in_time).fold(0, |all, cell| all | reach[cell]);
        } else {
            in_time = beside(after);
            anchored |= in_time;
        }

        let continues = is_lifted[before];
        let allowed = if continues { in_time } else { in_time & beside(before) };
        lifted.push(LiftedNumber { number: number as i64, allowed, continues, anchored });
        if !continues {
            anchored |= beside(before);
        }
    }

    lifted.reverse();
    lifted
}

impl Refill {
    /// Clears the lifted numbers, unless that would leave nothing fixed.
    fn new(board: &Board, is_lifted: Vec<bool>) -> Option<Self> {
        let total = board.cells().len();
        let mut cell_of = vec![(0, 0); total + 1];
        for cell in board.positions() {
            cell_of[board[cell] as usize] = cell;
        }

        // Going round from a fixed number cuts no run of lifted ones in two.
        let fixed = (1..=total).find(|&number| !is_lifted[number])?;
        let round = (fixed + 1..=total).chain(1..fixed);
        let numbers: Vec<usize> = round.filter(|&number| is_lifted[number]).collect();
        let cells: Vec<Cell> = numbers.iter().map(|&number| cell_of[number]).collect();

        let beside = |number: usize| {
            let landings = leaps(cell_of[number], board.size());
            set_of(landings.filter_map(|to| cells.iter().position(|&cell| cell == to)))
        };
        let reach: Vec<u64> = numbers.iter().map(|&number| beside(number)).collect();
        let lifted = constrain(&numbers, &is_lifted, beside, &reach);

        let mut debts = vec![Debt::default(); 2 * board.rows()];
        for (&(r, c), &number) in cells.iter().zip(&numbers) {
            for line in [r, board.rows() + c] {
                debts[line].sum += number as i64;
                debts[line].cells += 1;
            }
        }

        Some(Self {
            board: board.clone(),
            cells,
            reach,
            lifted,
            debts,
            is_unplaced: is_lifted,
            harvest: Harvest { boards: Vec::new(), steps: 20_000 },
        })
    }

    /// Puts the lifted numbers from `next` onwards on the `free` cells, in every way. The one
    /// before stands on `previous`.
    fn place(&mut self, next: usize, previous: usize, free: u64) {
        let Some(&LiftedNumber { number, allowed, continues, anchored }) = self.lifted.get(next)
        else {
            self.harvest.steps += 2000;
            self.harvest.boards.push(self.board.clone());
            return;
        };

        let onward = if continues { self.reach[previous] & free } else { free };
        let loose = if continues { onward & !anchored } else { 0 };
        self.is_unplaced[number as usize] = false;

        for cell in bits(allowed & onward) {
            self.harvest.steps += 25;

            // A cell that the path has just passed by still needs a way in and a way out.
            let passed = loose & !(1 << cell);
            let is_stranded = |other: usize| (self.reach[other] & free).count_ones() < 2;
            if self.harvest.steps > PATIENCE || bits(passed).any(is_stranded) {
                continue;
            }

            let (r, c) = self.cells[cell];
            let (row, column) = (r, self.board.rows() + c);
            let before = (self.debts[row], self.debts[column]);
            let paid = |debt: Debt| Debt { sum: debt.sum - number, cells: debt.cells - 1 };
            let after = (paid(before.0), paid(before.1));

            if self.can_be_paid(after.0) && self.can_be_paid(after.1) {
                self.board[(r, c)] = number as i32;
                (self.debts[row], self.debts[column]) = after;
                self.place(next + 1, cell, free & !(1 << cell));
                (self.debts[row], self.debts[column]) = before;
            }
        }
        self.is_unplaced[number as usize] = true;
    }

    fn can_be_paid(&self, Debt { sum, cells }: Debt) -> bool {
        let highest = self.board.cells().len() as i64;
        match cells {
            0 => sum == 0,
            1 => (1..=highest).contains(&sum) && self.is_unplaced[sum as usize],
            2.. => sum > 0 && sum <= highest * i64::from(cells),
        }
    }
}
