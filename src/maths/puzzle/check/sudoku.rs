//! The solutions of a Sudoku, as the exact covers of its needs.
//!
//! A Sudoku of order n has 4n² *needs*: each cell needs a digit, and each row, column and box needs
//! each digit. A *placement* of one digit in one cell meets four of them. A solution is a set of
//! placements that includes the givens and meets every need exactly once.
//!
//! So take any need, and try in turn each placement that could still meet it. The cases are
//! disjoint and leave nothing out, so every solution is found once, whichever need is taken.

use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::puzzle::sudoku::Sudoku;

/// The most ways to meet one need, which is the greatest order.
const MOST_WAYS: usize = u16::BITS as usize;

/// Whether `digits`, in reading order, keep the givens and fill each row, column and box.
pub fn is_solution(sudoku: &Sudoku, digits: &[u8]) -> bool {
    let (tall, wide) = sudoku.boxes;
    let n = tall * wide;

    // Rows and columns are just boxes of another shape, and n cells with every digit repeat none.
    let tiles_are_full = |tall: usize, wide: usize| {
        let is_full = |top: usize, left: usize| {
            let rows = (top..top + tall).map(|row| &digits[row * n + left..][..wide]);
            rows.flatten().fold(0, |seen, &digit| seen | (1u32 << digit)) == (1 << n) - 1
        };
        (0..n).step_by(tall).all(|top| (0..n).step_by(wide).all(|left| is_full(top, left)))
    };
    let mut pairs = sudoku.givens.cells().iter().zip(digits);

    digits.len() == n * n
        && pairs.all(|(given, digit)| given.is_none_or(|given| given == *digit))
        && tiles_are_full(1, n)
        && tiles_are_full(n, 1)
        && tiles_are_full(tall, wide)
}

/// One of the n ways to meet a need.
#[derive(Clone, Copy)]
struct Way {
    need: u16,
    /// The bit that stands for this way among those of the need.
    bit: u16,
}

/// Which placements meet which needs. Digit d in the kth cell is placement number kn + d.
struct Needs {
    order: usize,
    /// For each placement, the four needs that it meets.
    met_by: Vec<[Way; 4]>,
    /// For each need, the placement behind each of its bits.
    placements: Vec<[u16; MOST_WAYS]>,
}

impl Needs {
    fn new((tall, wide): (usize, usize)) -> Self {
        let n = tall * wide;
        let mut met_by = Vec::with_capacity(n * n * n);
        let mut placements = vec![[0; MOST_WAYS]; 4 * n * n];

        for row in 0..n {
            for column in 0..n {
                let box_number = (row / tall) * (n / wide) + column / wide;
                let place_in_box = (row % tall) * wide + column % wide;

                for digit in 0..n {
                    let mut way = |need: usize, place: usize| {
                        placements[need][place] = met_by.len() as u16;
                        Way { need: need as u16, bit: 1 << place }
                    };
                    let ways = [
                        way(row * n + column, digit),
                        way((n + row) * n + digit, column),
                        way((2 * n + column) * n + digit, row),
                        way((3 * n + box_number) * n + digit, place_in_box),
                    ];
                    met_by.push(ways);
                }
            }
        }
        Self { order: n, met_by, placements }
    }

    /// The placement behind the lowest bit of `ways`.
    fn first(&self, need: usize, ways: u16) -> usize {
        self.placements[need][ways.trailing_zeros() as usize].into()
    }
}

/// A need that nothing can meet any more.
struct Unmet(usize);

struct CoverSearch<'a> {
    needs: &'a Needs,
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[u8]) -> bool,
    /// The digit last placed in each cell.
    digits: Vec<u8>,
    /// A stack of the needs that have come down to one way, which each does at most once.
    forced: Vec<u16>,
    forced_count: usize,
    /// For each need, one more than the number of dead ends that it has had a part in.
    blame: Vec<u64>,
    /// The steps taken since the budget was last charged.
    steps: usize,
}

/// Visits the solutions, each as its digits in reading order, until `visit` returns false.
pub fn each_solution(
    sudoku: &Sudoku,
    budget: &Budget,
    visit: &mut dyn FnMut(&[u8]) -> bool,
) -> Made<()> {
    let needs = Needs::new(sudoku.boxes);
    let n = needs.order;
    assert_eq!(sudoku.givens.size(), (n, n), "the boxes of a Sudoku fit its grid");

    let mut search = CoverSearch {
        needs: &needs,
        budget,
        visit,
        digits: vec![0; n * n],
        forced: vec![0; 4 * n * n + 1],
        forced_count: 0,
        blame: vec![1; 4 * n * n],
        steps: 4 * n * n * n,
    };

    // For each need, the ways that are still open. A need that is met has none.
    let mut open = vec![u16::MAX >> (MOST_WAYS - n); 4 * n * n];
    for (cell, given) in sudoku.givens.cells().iter().enumerate() {
        let Some(digit) = *given else { continue };
        let is_open = open[cell] & (1 << digit) != 0;
        if !is_open || search.place(&mut open, cell * n + usize::from(digit)).is_err() {
            return budget.spend(search.steps);
        }
    }

    search.explore(&mut open)?;
    Ok(())
}

impl CoverSearch<'_> {
    /// Makes an open placement, and closes every other that meets one of its needs.
    fn place(&mut self, open: &mut [u16], placement: usize) -> Result<(), Unmet> {
        let needs = self.needs;
        let met = needs.met_by[placement];
        let [of_cell, ..] = met;
        self.digits[usize::from(of_cell.need)] = of_cell.bit.trailing_zeros() as u8;
        self.steps += 20;

        let rivals = met.map(|way| std::mem::take(&mut open[usize::from(way.need)]) & !way.bit);
        for (way, mut rivals) in met.into_iter().zip(rivals) {
            while rivals != 0 {
                self.close(open, needs.first(way.need.into(), rivals))?;
                rivals &= rivals - 1;
            }
        }
        Ok(())
    }

    /// Takes a placement from the ways of its four needs.
    fn close(&mut self, open: &mut [u16], placement: usize) -> Result<(), Unmet> {
        self.steps += 12;
        for Way { need, bit } in self.needs.met_by[placement] {
            let ways = &mut open[usize::from(need)];
            if *ways == bit {
                return Err(Unmet(need.into()));
            }
            let was_open = *ways & bit != 0;
            *ways &= !bit;

            // Writing always, and keeping only sometimes, spares a branch that cannot be predicted.
            self.forced[self.forced_count] = need;
            self.forced_count += usize::from(was_open & ways.is_power_of_two());
        }
        Ok(())
    }

    /// Meets each need that has only one way left.
    fn place_forced(&mut self, open: &mut [u16]) -> Result<(), Unmet> {
        while self.forced_count > 0 {
            self.forced_count -= 1;
            let need = usize::from(self.forced[self.forced_count]);
            if open[need] != 0 {
                self.place(open, self.needs.first(need, open[need]))?;
            }
        }
        Ok(())
    }

    /// The need to split into cases, or `None` if all are met. Few ways make few cases, and much
    /// blame marks the hard part of the puzzle. The choice affects only the time taken.
    fn tightest(&self, open: &[u16]) -> Option<usize> {
        let mut tightest = None;
        let (mut least_ways, mut most_blame) = (1, 0);
        for (need, (&ways, &blame)) in open.iter().zip(&self.blame).enumerate() {
            if ways != 0 {
                let ways = u64::from(ways.count_ones()).pow(2);
                if ways * most_blame < least_ways * blame {
                    tightest = Some(need);
                    (least_ways, most_blame) = (ways, blame);
                }
            }
        }
        tightest
    }

    fn note_dead_end(&mut self, Unmet(need): Unmet) {
        self.blame[need] += 1;
        self.forced_count = 0;
    }

    /// Visits the solutions within `open`. Returns false once the visitor has had enough.
    fn explore(&mut self, open: &mut [u16]) -> Made<bool> {
        let outcome = self.place_forced(open);
        self.budget.spend(std::mem::take(&mut self.steps) + 30)?;
        if let Err(unmet) = outcome {
            self.note_dead_end(unmet);
            return Ok(true);
        }

        self.steps += open.len();
        let Some(need) = self.tightest(open) else {
            return Ok((self.visit)(&self.digits));
        };

        let mut ways = open[need];
        while ways != 0 {
            let mut case = open.to_vec();
            if let Err(unmet) = self.place(&mut case, self.needs.first(need, ways)) {
                self.note_dead_end(unmet);
            } else if !self.explore(&mut case)? {
                return Ok(false);
            }
            ways &= ways - 1;
        }
        Ok(true)
    }
}
