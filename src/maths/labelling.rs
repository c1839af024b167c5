//! One engine for every labelling: distinct numbers on sites, so that groups of sites have stated sums.

use crate::maths::algebra::System;
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::random::Random;
use crate::maths::scalar::Scalar;
use crate::maths::{Made, Refusal};
use num_integer::Integer;

/// Turns after which a local search starts afresh.
const RESTART: usize = 2000;

/// There are as many sites as numbers, and at most 64.
#[derive(Debug, Clone)]
pub struct Problem {
    /// Ascending, and all different.
    pub numbers: Vec<i64>,
    /// The sites of each group, and their sum.
    pub groups: Vec<(Vec<usize>, i64)>,
}

/// How a site gets its label: by trying each, or as (constant + Σ factor × earlier site) / divisor.
enum Step {
    Try(usize),
    Derive { site: usize, constant: i64, terms: Vec<(usize, i64)>, divisor: i64 },
}

impl Problem {
    /// Solves the sums as linear equations first, so that only the free sites are searched.
    /// `None` means that the equations have no solution at all.
    fn steps(&self, budget: &Budget) -> Made<Option<Vec<Step>>> {
        let sites = self.numbers.len();
        let symbols: Vec<Scalar> =
            (0..sites).map(|site| Scalar::symbol(&site.to_string())).collect();
        let site_of = |symbol: &str| symbol.parse::<usize>().unwrap_or(0);
        // Finishing the nearest group first lets each wrong choice fail early.
        let mut order: Vec<usize> = Vec::new();
        let missing = |group: &[usize], order: &[usize]| -> Vec<usize> {
            group.iter().copied().filter(|site| !order.contains(site)).collect()
        };
        let everything = ((0..sites).collect(), self.numbers.iter().sum());
        let groups = || self.groups.iter().chain([&everything]);
        while let Some(next) =
            groups().map(|g| missing(&g.0, &order)).filter(|m| !m.is_empty()).min_by_key(Vec::len)
        {
            order.extend(next);
        }
        let mut system = System::default();
        for (group, sum) in groups() {
            let miss = group.iter().fold(Scalar::from(-sum), |all, &site| &all + &symbols[site]);
            if system.reduce(&miss, budget)?.number().is_some_and(|rest| !rest.is_zero()) {
                return Ok(None);
            }
            system.require(
                &miss,
                |symbol| order.iter().position(|&site| site == site_of(symbol)),
                budget,
            )?;
        }
        let mut steps = Vec::new();
        for site in order {
            if !system.is_solved_for(&site.to_string()) {
                steps.push(Step::Try(site));
                continue;
            }
            let value = system.reduce(&symbols[site], budget)?;
            let parts = value.terms().iter().map(|(_, k)| k).chain([value.constant()]);
            let divisor = Number::from(parts.fold(1.into(), |all, k| k.ratio().denom().lcm(&all)));
            let whole = |k: &Number| {
                (k * &divisor)
                    .small()
                    .ok_or_else(|| Refusal::new("these sums are too large to solve"))
            };
            let mut terms = Vec::new();
            for (symbol, k) in value.terms() {
                terms.push((site_of(symbol), whole(k)?));
            }
            let (constant, divisor) = (whole(value.constant())?, whole(&Number::ONE)?);
            steps.push(Step::Derive { site, constant, terms, divisor });
        }
        // A derived site comes as soon as all that it depends on is known.
        let tried: Vec<usize> = steps
            .iter()
            .filter_map(|s| if let Step::Try(site) = s { Some(*site) } else { None })
            .collect();
        let rank = |site: &usize| tried.iter().position(|other| other == site);
        steps.sort_by_key(|step| match step {
            Step::Try(site) => (rank(site), 0),
            Step::Derive { terms, .. } => {
                (terms.iter().filter_map(|(site, _)| rank(site)).max(), 1)
            }
        });
        Ok(Some(steps))
    }

    /// Visits every labelling.
    pub fn each(&self, budget: &Budget, mut visit: impl FnMut(&[i64])) -> Made<()> {
        let Some(steps) = self.steps(budget)? else { return Ok(()) };
        self.extend(&steps, &mut vec![0; self.numbers.len()], 0, budget, &mut visit)
    }

    fn extend(
        &self,
        steps: &[Step],
        labels: &mut [i64],
        used: u64,
        budget: &Budget,
        visit: &mut impl FnMut(&[i64]),
    ) -> Made<()> {
        budget.spend(15)?;
        let (site, options) = match steps.first() {
            None => {
                visit(labels);
                return budget.spend(20 * labels.len());
            }
            Some(Step::Try(site)) => (*site, 0..self.numbers.len()),
            Some(Step::Derive { site, constant, terms, divisor }) => {
                let sum = constant + terms.iter().map(|&(site, k)| k * labels[site]).sum::<i64>();
                let place = self.numbers.binary_search_by(|number| (number * divisor).cmp(&sum));
                (*site, place.map_or(0..0, |k| k..k + 1))
            }
        };
        for k in options.filter(|k| used >> k & 1 == 0) {
            labels[site] = self.numbers[k];
            self.extend(&steps[1..], labels, used | 1 << k, budget, visit)?;
        }
        Ok(())
    }

    /// One labelling, by tabu search: make the swap that leaves the least squared
    /// miss, and let the two sites rest for a while. It never proves that there is none.
    pub fn find(&self, seed: u64, budget: &Budget) -> Made<Vec<i64>> {
        let (sites, mut random) = (self.numbers.len(), Random::new(seed));
        let mut labels = self.numbers.clone();
        let groups_of =
            |site| (0..self.groups.len()).filter(move |&g| self.groups[g].0.contains(&site));
        let membership: Vec<u64> =
            (0..sites).map(|site| groups_of(site).map(|g| 1 << g).sum()).collect();
        let mut resting = vec![0; sites];
        for turn in 1.. {
            budget.spend(3 * sites * sites + 200)?;
            if turn % RESTART == 1 {
                random.shuffle(&mut labels);
            }
            let mut pull = vec![0i64; sites];
            let mut error = 0;
            for (group, sum) in &self.groups {
                let miss = group.iter().map(|&site| labels[site]).sum::<i64>() - sum;
                group.iter().for_each(|&site| pull[site] += miss);
                error += miss * miss;
            }
            if error == 0 {
                break;
            }
            let mut best = (i64::MAX, 0, 0);
            for (a, b) in (0..sites).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let (gap, touched) =
                    (labels[b] - labels[a], (membership[a] ^ membership[b]).count_ones());
                let change = 2 * gap * (pull[a] - pull[b]) + gap * gap * i64::from(touched);
                if change < best.0 && (resting[a].max(resting[b]) < turn || error + change == 0) {
                    best = (change, a, b);
                }
            }
            labels.swap(best.1, best.2);
            for site in [best.1, best.2] {
                resting[site] = turn + 1 + random.below(sites / 6 + 1);
            }
        }
        Ok(labels)
    }
}
