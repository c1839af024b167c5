//! Finds one labelling by tabu search: make the swap that leaves the least sum of squared misses,
//! and let the two sites rest for a while. It never proves that there is none.

use super::problem::LabellingProblem;
use crate::maths::Made;
use crate::maths::bits::set_of;
use crate::maths::budget::Budget;
use crate::maths::random::Random;

/// Turns after which the search starts afresh.
const RESTART: usize = 2000;

/// How far a labelling is from its sums.
struct Misses {
    /// The sum of the squares of the groups' misses.
    error: i64,
    /// For each site, the sum of the misses of its groups.
    pull: Vec<i64>,
}

impl LabellingProblem {
    /// One labelling, as the label of each site. If there is none, the budget runs out.
    pub fn find(&self, seed: u64, budget: &Budget) -> Made<Vec<i64>> {
        let sites = self.numbers.len();
        let groups_of: Vec<u64> = (0..sites).map(|site| self.groups_of(site)).collect();

        let mut random = Random::new(seed);
        let mut labels = self.numbers.clone();
        let mut resting_until = vec![0; sites];

        for turn in 1.. {
            budget.spend(3 * sites * sites + 200)?;
            if turn % RESTART == 1 {
                random.shuffle(&mut labels);
            }

            let misses = self.misses(&labels);
            if misses.error == 0 {
                break;
            }

            let is_rested = |site: usize| resting_until[site] < turn;
            let [a, b] = best_swap(&labels, &misses, &groups_of, is_rested);
            labels.swap(a, b);
            for site in [a, b] {
                resting_until[site] = turn + 1 + random.below(sites / 6 + 1);
            }
        }
        Ok(labels)
    }

    /// The set of the groups that a site is in.
    fn groups_of(&self, site: usize) -> u64 {
        set_of((0..self.groups.len()).filter(|&group| self.groups[group].sites.contains(&site)))
    }

    fn misses(&self, labels: &[i64]) -> Misses {
        let mut misses = Misses { error: 0, pull: vec![0; labels.len()] };
        for group in &self.groups {
            let miss = group.sites.iter().map(|&site| labels[site]).sum::<i64>() - group.sum;
            misses.error += miss * miss;
            for &site in &group.sites {
                misses.pull[site] += miss;
            }
        }
        misses
    }
}

/// The two sites whose swap lowers the error most. A resting site may move only to finish.
fn best_swap(
    labels: &[i64],
    Misses { error, pull }: &Misses,
    groups_of: &[u64],
    is_rested: impl Fn(usize) -> bool,
) -> [usize; 2] {
    let mut best = [0, 0];
    let mut least_change = i64::MAX;

    for a in 0..labels.len() {
        for b in 0..a {
            // The miss m of a group with just one of the two sites moves by the gap g, one way or
            // the other, and (m ± g)² − m² = ±2gm + g².
            let gap = labels[b] - labels[a];
            let touched = i64::from((groups_of[a] ^ groups_of[b]).count_ones());
            let change = 2 * gap * (pull[a] - pull[b]) + gap * gap * touched;

            if change < least_change && ((is_rested(a) && is_rested(b)) || error + change == 0) {
                best = [a, b];
                least_change = change;
            }
        }
    }
    best
}
