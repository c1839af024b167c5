//! Plain reasons why a Kakuro has no solution. They word a witness, and decide nothing.

use super::kakuro::{Kakuro, KakuroRun, written};
use super::kakuro_sets::combinations;
use crate::maths::grid::At;

impl Kakuro {
    /// A total out of reach, a cell whose two runs share no digit, or totals that do not add up.
    pub(super) fn clash(&self) -> Option<String> {
        let runs = self.runs();
        self.lack_of_digits(&runs).or_else(|| self.imbalance(&runs))
    }

    fn lack_of_digits(&self, runs: &[KakuroRun]) -> Option<String> {
        let mut allowed = self.cells.map(|_| u16::MAX);
        for run in runs {
            let Some(total) = run.total else { continue };
            let length = run.cells.len();
            let usable =
                combinations(self.base, length, total).iter().fold(0, |all, set| all | set);
            if usable == 0 {
                let (name, total) = (run.name(), written(total, self.base));
                return Some(format!("{name} has {length} cells, which cannot make {total}"));
            }

            for &cell in &run.cells {
                allowed[cell] &= usable;
            }
        }

        let cell = allowed.positions().find(|&cell| allowed[cell] == 0)?;
        Some(format!("the two runs through {} have no digit in common", At(cell)))
    }

    /// If every run has a total, those across and those down both add up all the digits.
    fn imbalance(&self, runs: &[KakuroRun]) -> Option<String> {
        let grand_total = |is_across: bool| -> Option<u32> {
            runs.iter().filter(|run| run.is_across == is_across).map(|run| run.total).sum()
        };
        let (across, down) = (grand_total(true)?, grand_total(false)?);
        if across == down {
            return None;
        }

        let (across, down) = (written(across, self.base), written(down, self.base));
        Some(format!("the totals across come to {across}, but those down to {down}"))
    }
}
