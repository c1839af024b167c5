//! The solutions of a Kakuro.
//!
//! Each stretch of open cells, across or down, holds different digits that make the total written
//! before it. So it holds one of a short list of sets of digits, one digit to a cell. A digit stays
//! possible in a cell only while, in both its stretches, some set can be laid out with it there.
//! When that rules out nothing more, take a cell and try each of its digits in turn.

use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::puzzle::kakuro::{Kakuro, KakuroCell};
use std::collections::VecDeque;

/// A set of digits, in which bit d stands for the digit d.
type Digits = u16;

/// No stretch is longer than this and still holds different digits.
const LONGEST: usize = Digits::BITS as usize;

/// Open cells in a line, with a block or the edge at each end.
struct Stretch {
    /// By their places in reading order.
    cells: Vec<usize>,
    total: Option<u32>,
    /// Every set of as many digits as there are cells that makes the total.
    sets: Vec<Digits>,
}

/// The sets of `count` digits from 1 to `highest` that make `total`, or anything if there is none.
fn sets_of(count: usize, highest: u32, total: Option<u32>) -> Vec<Digits> {
    if count == 0 {
        return if total.is_none_or(|total| total == 0) { vec![0] } else { Vec::new() };
    }

    let mut sets = Vec::new();
    for greatest in count as u32..=highest {
        // The other digits are smaller, which bounds the total both ways.
        let others = count as u32 - 1;
        let least = greatest + (1..=others).sum::<u32>();
        let most = (greatest - others..=greatest).sum::<u32>();
        if total.is_none_or(|total| (least..=most).contains(&total)) {
            let rests = sets_of(count - 1, greatest - 1, total.map(|total| total - greatest));
            sets.extend(rests.into_iter().map(|rest| rest | (1 << greatest)));
        }
    }
    sets
}

/// Cuts every row and every column at its blocks.
fn stretches(kakuro: &Kakuro) -> Vec<Stretch> {
    let (rows, columns) = kakuro.cells.size();
    let mut stretches = Vec::new();

    let mut cut = |line: Vec<usize>, is_row: bool| {
        let mut total = None;
        let mut cells = Vec::new();
        let contents = line.into_iter().map(|cell| (cell, kakuro.cells.cells()[cell]));
        let edge = (0, KakuroCell::Block { down: None, across: None });

        for (cell, content) in contents.chain([edge]) {
            match content {
                KakuroCell::Open { .. } => cells.push(cell),
                KakuroCell::Block { down, across } => {
                    if total.is_some() || !cells.is_empty() {
                        let sets = sets_of(cells.len(), kakuro.base as u32 - 1, total);
                        stretches.push(Stretch { cells: std::mem::take(&mut cells), total, sets });
                    }
                    total = if is_row { across } else { down };
                }
            }
        }
    };

    for r in 0..rows {
        cut((0..columns).map(|c| r * columns + c).collect(), true);
    }
    for c in 0..columns {
        cut((0..rows).map(|r| r * columns + c).collect(), false);
    }
    stretches
}

/// Whether `digits`, in reading order, keep the givens and fill each stretch by the rules.
pub fn is_solution(kakuro: &Kakuro, digits: &[u8]) -> bool {
    let fits = |(cell, &digit): (&KakuroCell, &u8)| match *cell {
        KakuroCell::Block { .. } => digit == 0,
        KakuroCell::Open { given } => {
            (1..kakuro.base).contains(&digit.into()) && given.is_none_or(|given| given == digit)
        }
    };
    let is_filled = |stretch: &Stretch| {
        let own: Vec<u32> = stretch.cells.iter().map(|&cell| digits[cell].into()).collect();
        let all_differ = (0..own.len()).all(|k| !own[..k].contains(&own[k]));
        all_differ && stretch.total.is_none_or(|total| total == own.iter().sum::<u32>())
    };

    digits.len() == kakuro.cells.cells().len()
        && kakuro.cells.cells().iter().zip(digits).all(fits)
        && stretches(kakuro).iter().all(is_filled)
}

/// Narrows `cells`, which hold only digits of `set`, on the supposition that they hold one digit of
/// it each. Returns false if they plainly cannot.
fn lay_out(set: Digits, cells: &mut [Digits]) -> bool {
    loop {
        let (mut taken, mut somewhere, mut in_several) = (0, 0, 0);
        for &digits in cells.iter() {
            if digits.is_power_of_two() {
                taken |= digits;
            }
            in_several |= somewhere & digits;
            somewhere |= digits;
        }
        if somewhere != set || cells.contains(&0) {
            return false;
        }

        // A cell gives up the digits that others have taken, and takes one that no other can.
        let mut has_changed = false;
        for digits in cells.iter_mut().filter(|digits| !digits.is_power_of_two()) {
            let only_here = *digits & !in_several;
            if only_here != 0 && !only_here.is_power_of_two() {
                return false;
            }
            let narrowed = if only_here != 0 { only_here } else { *digits & !taken };
            has_changed |= narrowed != *digits;
            *digits = narrowed;
        }
        if !has_changed {
            return true;
        }
    }
}

impl Stretch {
    /// For each cell, the digits that it has in some layout of some set, or `None` if no set can
    /// be laid out. Adds the work to `steps`.
    fn supported(&self, possible: &[Digits], steps: &mut usize) -> Option<[Digits; LONGEST]> {
        let length = self.cells.len();
        let (mut settled, mut anywhere) = (0, 0);
        for digits in self.cells.iter().map(|&cell| possible[cell]) {
            anywhere |= digits;
            if digits.is_power_of_two() {
                settled |= digits;
            }
        }
        *steps += 20 + 3 * length + self.sets.len();

        let mut supported = None;
        for &set in self.sets.iter().filter(|&&set| settled & !set == 0 && set & !anywhere == 0) {
            let mut layout = [0; LONGEST];
            for (digits, &cell) in layout.iter_mut().zip(&self.cells) {
                *digits = possible[cell] & set;
            }
            *steps += length;

            let adds_nothing = |known: &[Digits; LONGEST]| {
                (0..LONGEST).fold(0, |news, k| news | (layout[k] & !known[k])) == 0
            };
            if supported.as_ref().is_some_and(adds_nothing) {
                continue;
            }

            *steps += 4 * length;
            if lay_out(set, &mut layout[..length]) {
                let known = supported.get_or_insert([0; LONGEST]);
                for (known, digits) in known.iter_mut().zip(layout) {
                    *known |= digits;
                }
            }
        }
        supported
    }
}

struct DigitSearch<'a> {
    stretches: &'a [Stretch],
    /// For each cell, the stretches through it.
    through: &'a [Vec<usize>],
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[u8]) -> bool,
    /// For each stretch, one more than the number of dead ends in it.
    blame: Vec<u64>,
}

/// Visits the solutions until `visit` returns false. Each is the digits of all the cells in reading
/// order, with 0 for a block.
pub fn each_solution(
    kakuro: &Kakuro,
    budget: &Budget,
    visit: &mut dyn FnMut(&[u8]) -> bool,
) -> Made<()> {
    let stretches = stretches(kakuro);
    budget.spend(stretches.iter().map(|stretch| 100 + 100 * stretch.sets.len()).sum())?;

    let mut through = vec![Vec::new(); kakuro.cells.cells().len()];
    for (number, stretch) in stretches.iter().enumerate() {
        for &cell in &stretch.cells {
            through[cell].push(number);
        }
    }

    let at_first = |cell: &KakuroCell| match *cell {
        KakuroCell::Block { .. } => 1 << 0,
        KakuroCell::Open { given: Some(digit) } => 1 << digit,
        KakuroCell::Open { given: None } => (1..kakuro.base).map(|digit| 1 << digit).sum(),
    };
    let possible = kakuro.cells.cells().iter().map(at_first).collect();

    let blame = vec![1; stretches.len()];
    let mut search = DigitSearch { stretches: &stretches, through: &through, budget, visit, blame };
    search.explore(possible, (0..stretches.len()).collect())?;
    Ok(())
}

impl DigitSearch<'_> {
    /// Rules out digits in the `stale` stretches, and in all that this affects. Returns false at a
    /// dead end.
    fn rule_out(&mut self, possible: &mut [Digits], mut stale: VecDeque<usize>) -> Made<bool> {
        while let Some(number) = stale.pop_front() {
            let stretch = &self.stretches[number];
            let mut steps = 0;
            let supported = stretch.supported(possible, &mut steps);
            self.budget.spend(steps)?;
            let Some(supported) = supported else {
                self.blame[number] += 1;
                return Ok(false);
            };

            for (&cell, digits) in stretch.cells.iter().zip(supported) {
                if possible[cell] == digits {
                    continue;
                }
                possible[cell] = digits;
                for &crossing in &self.through[cell] {
                    if crossing != number && !stale.contains(&crossing) {
                        stale.push_back(crossing);
                    }
                }
            }
        }
        Ok(true)
    }

    /// The cell to split into cases, or `None` if all are settled. Few digits make few cases, and
    /// much blame marks the hard part of the puzzle. The choice affects only the time taken.
    fn tightest(&self, possible: &[Digits]) -> Option<usize> {
        let mut tightest = None;
        let (mut least_cases, mut most_blame) = (1, 0);
        for cell in (0..possible.len()).filter(|&cell| !possible[cell].is_power_of_two()) {
            let cases = u64::from(possible[cell].count_ones());
            let blame: u64 = self.through[cell].iter().map(|&number| self.blame[number]).sum();
            if cases * most_blame < least_cases * blame {
                tightest = Some(cell);
                (least_cases, most_blame) = (cases, blame);
            }
        }
        tightest
    }

    /// Visits the solutions within `possible`. Returns false once the visitor has had enough.
    fn explore(&mut self, mut possible: Vec<Digits>, stale: VecDeque<usize>) -> Made<bool> {
        self.budget.spend(60 + possible.len() / 4)?;
        if !self.rule_out(&mut possible, stale)? {
            return Ok(true);
        }

        self.budget.spend(2 * possible.len())?;
        let Some(cell) = self.tightest(&possible) else {
            let digits: Vec<u8> = possible.iter().map(|only| only.ilog2() as u8).collect();
            return Ok((self.visit)(&digits));
        };

        for digit in (1..Digits::BITS).filter(|digit| possible[cell] & (1 << digit) != 0) {
            let mut case = possible.clone();
            case[cell] = 1 << digit;
            if !self.explore(case, self.through[cell].iter().copied().collect())? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
