//! Rules out the fillings that one constraint of a model leaves no room for.

use super::model::{QuadLink, QuadSum};
use crate::maths::bits::has;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A sum is not filtered while that would take more pairs than this.
const MOST_PAIRS: usize = 20_000;

/// For each quad, the fillings still possible. The branches of a search share those that are alike.
pub type Domains = Vec<Arc<[u16]>>;

/// Domains that are being filtered.
pub struct Narrowing {
    /// What is left.
    pub domains: Domains,
    /// The quads that have lost fillings since this list was last emptied.
    pub narrowed: Vec<usize>,
    /// The work done so far.
    pub steps: usize,
}

/// A quad of a sum whose amount is not yet fixed.
struct OpenQuad {
    /// Its place in the sum.
    place: usize,
    /// The different amounts that it may have.
    amounts: Vec<i64>,
}

impl Narrowing {
    fn keep(&mut self, quad: usize, is_allowed: impl Fn(usize) -> bool) {
        let domain = &mut self.domains[quad];
        if !domain.iter().all(|&filling| is_allowed(filling.into())) {
            *domain =
                domain.iter().copied().filter(|&filling| is_allowed(filling.into())).collect();
            self.narrowed.push(quad);
        }
    }

    /// Keeps the fillings that some filling across the link fits.
    pub fn filter_link(&mut self, link: &QuadLink) {
        self.steps += 60;
        for (near, far) in [(0, 1), (1, 0)] {
            let key = |end: usize, filling: usize| usize::from(link.keys[end][filling]);
            let across = &self.domains[link.quads[far]];

            let mut fitting = vec![0u64; link.fits[near].len().div_ceil(64)];
            for &filling in across.iter() {
                for (all, more) in fitting.iter_mut().zip(&link.fits[far][key(far, filling.into())])
                {
                    *all |= more;
                }
            }
            self.steps += across.len() * (5 + fitting.len());

            self.keep(link.quads[near], |filling| {
                let key = key(near, filling);
                has(fitting[key / 64], key % 64)
            });
        }
    }

    /// Keeps the fillings whose amount the other quads can complete.
    pub fn filter_sum(&mut self, sum: &QuadSum) {
        self.steps += 40;
        let (open, owed) = self.open_quads(sum);
        if open.is_empty() && owed != 0 {
            self.keep(sum.quads[0], |_| false);
        }
        let Some(reached) = self.partial_sums(&open) else { return };

        // Work backwards: `goals` are the sums of the quads so far that lead on to the total.
        let mut goals = FxHashSet::from_iter([owed]);
        for (OpenQuad { place, amounts }, reached_before) in open.iter().zip(&reached).rev() {
            let mut useful = FxHashSet::default();
            let mut goals_before = FxHashSet::default();
            for goal in &goals {
                for &amount in amounts {
                    if reached_before.contains(&(goal - amount)) {
                        useful.insert(amount);
                        goals_before.insert(goal - amount);
                    }
                }
            }
            self.steps += 100 + 5 * goals.len() * amounts.len();

            if useful.len() < amounts.len() {
                let amount_of = &sum.amounts[*place];
                self.keep(sum.quads[*place], |filling| useful.contains(&amount_of[filling]));
            }
            goals = goals_before;
        }
    }

    /// The open quads of a sum, with the fewest amounts first, and what they must add up to.
    fn open_quads(&mut self, sum: &QuadSum) -> (Vec<OpenQuad>, i64) {
        let mut open = Vec::new();
        let mut owed = sum.total;

        for (place, &quad) in sum.quads.iter().enumerate() {
            let domain = &self.domains[quad];
            let amount = |&filling: &u16| sum.amounts[place][usize::from(filling)];
            self.steps += 8 * domain.len();

            let first = domain.first().map_or(0, amount);
            if domain.iter().all(|filling| amount(filling) == first) {
                owed -= first;
            } else {
                let amounts: FxHashSet<i64> = domain.iter().map(amount).collect();
                open.push(OpenQuad { place, amounts: amounts.into_iter().collect() });
            }
        }

        open.sort_by_key(|quad| quad.amounts.len());
        (open, owed)
    }

    /// For each open quad, the sums that those before it can reach, unless they are too many.
    fn partial_sums(&mut self, open: &[OpenQuad]) -> Option<Vec<FxHashSet<i64>>> {
        let mut reached = vec![FxHashSet::from_iter([0])];
        let all_but_last = &open[..open.len().saturating_sub(1)];

        for (k, OpenQuad { amounts, .. }) in all_but_last.iter().enumerate() {
            let pairs = reached[k].len() * amounts.len();
            if pairs > MOST_PAIRS {
                return None;
            }
            self.steps += 15 * pairs;

            let sums = reached[k].iter().flat_map(|sum| amounts.iter().map(move |more| sum + more));
            reached.push(sums.collect());
        }
        Some(reached)
    }
}
