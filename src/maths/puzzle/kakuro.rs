//! A Kakuro and its rules.

use super::{Answer, digits};
use crate::maths::grid::{At, Cell, Grid};
use crate::maths::number::Number;

pub const MAX_SIDE: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KakuroCell {
    Block { down: Option<u32>, across: Option<u32> },
    Open { given: Option<u8> },
}

impl KakuroCell {
    pub const BLOCK: Self = Self::Block { down: None, across: None };
    pub const OPEN: Self = Self::Open { given: None };

    pub fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }

    pub fn text(self, base: usize) -> String {
        let write = |n: Option<u32>| n.map(|n| written(n, base)).unwrap_or_default();
        match self {
            Self::BLOCK => "#".into(),
            Self::Block { down, across } => format!("{}\\{}", write(down), write(across)),
            Self::Open { given: None } => ".".into(),
            Self::Open { given } => write(given.map(u32::from)),
        }
    }
}

pub fn written(number: u32, base: usize) -> String {
    Number::Small(number.into()).in_base(&digits(base))
}

/// The cells include the top and left border of totals. Digits run from 1 to one less than the base.
#[derive(Debug, Clone, PartialEq)]
pub struct Kakuro {
    pub base: usize,
    pub cells: Grid<KakuroCell>,
}

/// An unbroken line of open cells. It may lack a total only if it is a single cell.
#[derive(Debug, Clone)]
pub struct Run {
    pub cells: Vec<Cell>,
    pub is_across: bool,
    pub total: Option<u32>,
}

impl Run {
    pub fn name(&self) -> String {
        format!(
            "the run {} from {}",
            if self.is_across { "across" } else { "down" },
            At(self.cells[0])
        )
    }
}

impl Kakuro {
    pub fn runs(&self) -> Vec<Run> {
        let (rows, columns) = self.cells.size();
        let is_open = |&(r, c): &Cell| r < rows && c < columns && self.cells[(r, c)].is_open();
        let mut runs = Vec::new();
        for ((r, c), (down, right)) in
            self.cells.positions().filter(is_open).flat_map(|at| [(at, (0, 1)), (at, (1, 0))])
        {
            let total = match r
                .checked_sub(down)
                .zip(c.checked_sub(right))
                .map(|before| self.cells[before])
            {
                Some(KakuroCell::Open { .. }) => continue,
                Some(KakuroCell::Block { down, across }) => [down, across][right],
                None => None,
            };
            let cells = (0..).map(|k| (r + k * down, c + k * right)).take_while(is_open).collect();
            runs.push(Run { cells, is_across: right == 1, total });
        }
        runs
    }

    /// Whether an answer keeps the givens, and each run has different digits that make its total.
    pub fn accepts(&self, answer: &Answer) -> bool {
        self.runs().iter().all(|run| {
            let mut digits: Vec<u32> = run.cells.iter().map(|&cell| answer[cell].into()).collect();
            digits.sort_unstable();
            digits.dedup();
            digits.len() == run.cells.len()
                && digits.iter().all(|&digit| (1..self.base as u32).contains(&digit))
                && run.total.is_none_or(|total| digits.iter().sum::<u32>() == total)
                && run
                    .cells
                    .iter()
                    .all(|&at| !matches!(self.cells[at], KakuroCell::Open { given: Some(d) } if d != answer[at]))
        })
    }

    /// A total out of reach, totals that disagree across and down, or a cell whose two runs share no digit.
    pub fn clash(&self) -> Option<String> {
        let runs = self.runs();
        let write = |total: u32| written(total, self.base);
        let mut allowed = self.cells.map(|_| u16::MAX);
        for (run, total) in runs.iter().filter_map(|run| Some((run, run.total?))) {
            let usable = combinations(self.base, run.cells.len(), total)
                .iter()
                .fold(0, |all, set| all | set);
            if usable == 0 {
                return Some(format!(
                    "{} has {} cells, which cannot make {}",
                    run.name(),
                    run.cells.len(),
                    write(total)
                ));
            }
            run.cells.iter().for_each(|&cell| allowed[cell] &= usable);
        }
        let total = |across: bool| {
            runs.iter()
                .filter(|run| run.is_across == across)
                .map(|run| run.total)
                .sum::<Option<u32>>()
        };
        match (allowed.positions().find(|&cell| allowed[cell] == 0), total(true).zip(total(false)))
        {
            (Some(cell), _) => {
                Some(format!("the two runs through {} have no digit in common", At(cell)))
            }
            (_, Some((across, down))) if across != down => Some(format!(
                "the totals across come to {}, but those down to {}",
                write(across),
                write(down)
            )),
            _ => None,
        }
    }
}

/// The sets of `length` different digits that make `total`. Bit d stands for the digit d.
pub fn combinations(base: usize, length: usize, total: u32) -> &'static [u16] {
    const TOTALS: usize = 121;
    static TABLE: std::sync::LazyLock<Vec<Vec<u16>>> = std::sync::LazyLock::new(|| {
        let mut table = vec![Vec::new(); 16 * TOTALS];
        for set in (0..=u16::MAX).step_by(2) {
            let total: usize = crate::maths::tour::bits(set.into()).sum();
            table[set.count_ones() as usize * TOTALS + total].push(set);
        }
        table
    });
    if length >= 16 || total as usize >= TOTALS {
        return &[];
    }
    let sets = &TABLE[length * TOTALS + total as usize];
    &sets[..sets.partition_point(|&set| u32::from(set) < 1 << base)]
}
