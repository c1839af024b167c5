//! Finds and counts the labellings of a scheme.

use super::polyhedron::Motion;
use super::scheme::Scheme;
use crate::maths::budget::Budget;
use crate::maths::labelling::{LabellingProblem, SiteGroup};
use crate::maths::{Made, Refusal};
use num_rational::Ratio;

/// Past this many sites a labelling is sought by local search, as listing them all is out of reach.
const LISTED_SITES: usize = 14;

/// A listing this short still settles the large schemes whose sums are contradictory.
const SHORT_LISTING: u64 = 20_000_000;

/// How many labellings a scheme has.
#[derive(Default)]
pub struct LabellingCounts {
    /// All of them.
    pub labellings: usize,
    /// Counting as one those that turn into one another.
    pub up_to_rotation: usize,
    /// The least of each set of labellings that turn or reflect into one another, ascending.
    pub distinct: Vec<Vec<i64>>,
}

/// Whether a labelling comes no later than its image, in the order of a dictionary.
fn precedes_image(labels: &[i64], motion: &Motion) -> bool {
    labels.iter().le(motion.images.iter().map(|&site| &labels[site]))
}

impl Scheme {
    /// The sites that touch each part summed around.
    pub(super) fn groups(&self) -> Vec<Vec<usize>> {
        let sites = self.label.of(self.shape);
        let within = |a: &[usize], b: &[usize]| a.iter().all(|vertex| b.contains(vertex));

        let touching = |part: &Vec<usize>| {
            let touches = |&k: &usize| within(&sites[k], part) || within(part, &sites[k]);
            (0..sites.len()).filter(touches).collect()
        };
        self.around.of(self.shape).iter().map(touching).collect()
    }

    /// What a group of so many sites must sum to.
    fn share(&self, sites: usize) -> Ratio<i64> {
        let mean = Ratio::new(self.numbers.iter().sum(), self.numbers.len() as i64);
        match self.total {
            Some(total) => total.into(),
            None => mean * sites as i64,
        }
    }

    /// `None` if some group's share is not a whole number.
    fn problem(&self) -> Option<LabellingProblem> {
        let mut groups = Vec::new();
        for sites in self.groups() {
            let share = self.share(sites.len());
            if !share.is_integer() {
                return None;
            }
            groups.push(SiteGroup { sites, sum: share.to_integer() });
        }
        Some(LabellingProblem { numbers: self.numbers.clone(), groups })
    }

    /// Why there is no labelling, given that there is none.
    pub(super) fn obstacle(&self) -> String {
        let mut shares: Vec<_> =
            self.groups().iter().map(|sites| self.share(sites.len())).collect();
        shares.sort();
        shares.dedup();

        let place = self.around.singular();
        if let Some(share) = shares.iter().find(|share| !share.is_integer()) {
            return format!(
                "no labelling has these sums, since each {place} would need {share}; \
                 other `numbers=` may serve"
            );
        }

        let sums = shares.iter().map(Ratio::to_string).collect::<Vec<_>>().join(" or ");
        format!(
            "no labelling has these sums: a complete search finds none with {sums} at every {place}"
        )
    }

    /// Counts the labellings, by listing them all.
    pub fn counts(&self, budget: &Budget) -> Made<LabellingCounts> {
        let mut counts = LabellingCounts::default();
        let Some(problem) = self.problem() else { return Ok(counts) };

        let symmetries = self.symmetries();
        budget.spend(1_000_000)?;
        let (rotations, reflections): (Vec<_>, Vec<_>) =
            symmetries.iter().partition(|motion| motion.is_rotation);

        // Each set of images is counted at its least member.
        let listed = problem.each(budget, |labels| {
            counts.labellings += 1;
            if rotations.iter().all(|motion| precedes_image(labels, motion)) {
                counts.up_to_rotation += 1;
                if reflections.iter().all(|motion| precedes_image(labels, motion)) {
                    counts.distinct.push(labels.to_vec());
                }
            }
        });
        listed.map_err(|refusal| self.out_of_reach(refusal))?;

        // Labels all differ, so no symmetry but the identity keeps a labelling as it is.
        if counts.labellings != counts.distinct.len() * symmetries.len()
            || counts.up_to_rotation != counts.distinct.len() * 2
        {
            return Err(Refusal::fault("the labellings do not fall into whole sets of images"));
        }

        counts.distinct.sort();
        Ok(counts)
    }

    fn out_of_reach(&self, Refusal { reason, help }: Refusal) -> Refusal {
        let what = format!("{} of the {}", self.label.name(), self.shape.name());
        let reason = format!("counting the labellings of the {what} is out of reach; {reason}");
        Refusal { reason, help }
    }

    /// The labelling at `place` in the list of distinct ones, from 0. Without a place it is any
    /// one, or empty if there is none.
    pub fn labelling(&self, place: Option<usize>, seed: u64, budget: &Budget) -> Made<Vec<i64>> {
        let Some(place) = place else { return self.any_labelling(seed, budget) };

        let mut distinct = self.counts(budget)?.distinct;
        if place >= distinct.len() {
            return Err(Refusal::new(format!(
                "there is no solution {}: there are {}, up to rotation and reflection",
                place + 1,
                distinct.len()
            )));
        }
        Ok(distinct.swap_remove(place))
    }

    fn any_labelling(&self, seed: u64, budget: &Budget) -> Made<Vec<i64>> {
        let Some(problem) = self.problem() else { return Ok(Vec::new()) };
        let least =
            |counts: LabellingCounts| counts.distinct.into_iter().next().unwrap_or_default();
        if self.numbers.len() <= LISTED_SITES {
            return self.counts(budget).map(least);
        }

        let short = Budget::new(SHORT_LISTING);
        match self.counts(&short) {
            Err(_) if short.is_spent() => problem.find(seed, budget),
            listed => listed.map(least),
        }
    }
}
