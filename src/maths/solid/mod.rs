//! Magic solids: what is labelled, what is summed, and the labellings up to symmetry.

mod check;
pub mod shape;
#[cfg(test)]
mod tests;

use super::budget::Budget;
use super::check::{Verdict, require};
use super::labelling::Problem;
use super::{Made, Refusal};
use num_rational::Ratio;
use shape::SolidShape;

/// Keeps every sum of labels, and every squared miss, within a machine word.
pub const MAX_LABEL: i64 = 1_000_000;
/// Past this many sites a labelling is sought by local search, since listing them all is out of reach.
const LISTED_SITES: usize = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolidPart {
    Faces,
    Vertices,
    Edges,
    Circles,
}

impl SolidPart {
    pub const ALL: [(&str, Self); 5] = [
        ("faces", Self::Faces),
        ("vertices", Self::Vertices),
        ("edges", Self::Edges),
        ("circles", Self::Circles),
        ("nodes", Self::Vertices),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn singular(self) -> &'static str {
        ["face", "vertex", "edge", "circle"][self as usize]
    }

    /// Each such part of a shape, as its vertices.
    pub fn of(self, shape: SolidShape) -> Vec<Vec<usize>> {
        let solid = shape.polyhedron();
        match self {
            Self::Faces => solid.faces.clone(),
            Self::Vertices => (0..solid.vertices.len()).map(|v| vec![v]).collect(),
            Self::Edges => solid.edges.clone(),
            Self::Circles => solid.circles.clone(),
        }
    }
}

/// The question that a magic solid answers.
#[derive(Debug, Clone, PartialEq)]
pub struct Scheme {
    pub shape: SolidShape,
    pub label: SolidPart,
    pub around: SolidPart,
    /// Ascending, one for each site.
    pub numbers: Vec<i64>,
    /// Without one, each group sums to its share: its size times the mean of the numbers.
    pub total: Option<i64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Solid {
    pub scheme: Scheme,
    /// Empty when the scheme has no labelling.
    pub labels: Vec<i64>,
}

pub struct Counts {
    pub labellings: usize,
    pub up_to_rotation: usize,
    /// The least of each set of labellings that turn or reflect into one another, ascending.
    pub distinct: Vec<Vec<i64>>,
}

impl Scheme {
    pub fn new(
        shape: SolidShape,
        label: Option<SolidPart>,
        around: Option<SolidPart>,
    ) -> Made<Self> {
        let label = label.unwrap_or(if shape == SolidShape::Cube {
            SolidPart::Vertices
        } else {
            SolidPart::Faces
        });
        let around = around.unwrap_or(match (label, shape) {
            (SolidPart::Vertices, SolidShape::Compass) => SolidPart::Circles,
            (SolidPart::Vertices, _) => SolidPart::Faces,
            _ => SolidPart::Vertices,
        });
        let sites = label.of(shape).len();
        if label == SolidPart::Circles
            || around == SolidPart::Edges
            || label == around
            || around.of(shape).is_empty()
        {
            return Err(Refusal::new(format!("{} of the {} cannot be summed around {}", label.name(), shape.name(), around.name()))
                .help("label faces, vertices or edges, and sum them around vertices, faces, or the compass's circles"));
        }
        if sites > 64 || (around == SolidPart::Circles && label != SolidPart::Vertices) {
            return Err(Refusal::new("the compass is labelled by faces, or by nodes"));
        }
        Ok(Self { shape, label, around, numbers: (1..=sites as i64).collect(), total: None })
    }

    /// The sites that touch each part summed around.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let sites = self.label.of(self.shape);
        let within = |a: &[usize], b: &[usize]| a.iter().all(|v| b.contains(v));
        let touching = |part: &Vec<usize>| {
            (0..sites.len())
                .filter(|&k| within(&sites[k], part) || within(part, &sites[k]))
                .collect()
        };
        self.around.of(self.shape).iter().map(touching).collect()
    }

    /// `None` if some group's share is not a whole number.
    fn problem(&self) -> Option<Problem> {
        let (all, sites) = (self.numbers.iter().sum::<i64>(), self.numbers.len() as i64);
        let share =
            |size: i64| self.total.or((all * size % sites == 0).then_some(all * size / sites));
        let groups = self
            .groups()
            .into_iter()
            .map(|group| share(group.len() as i64).map(|sum| (group, sum)));
        Some(Problem { numbers: self.numbers.clone(), groups: groups.collect::<Option<_>>()? })
    }

    /// Why there is no labelling, given that there is none.
    fn obstacle(&self) -> String {
        let mean = Ratio::new(self.numbers.iter().sum::<i64>(), self.numbers.len() as i64);
        let mut sums: Vec<Ratio<i64>> = self
            .groups()
            .iter()
            .map(|group| self.total.map_or(mean * group.len() as i64, Into::into))
            .collect();
        sums.sort();
        sums.dedup();
        let place = self.around.singular();
        match sums.iter().find(|sum| !sum.is_integer()) {
            Some(share) => format!(
                "no labelling has these sums, since each {place} would need {share}; other `numbers=` may serve"
            ),
            None => {
                let sums: Vec<String> = sums.iter().map(Ratio::to_string).collect();
                format!(
                    "no labelling has these sums: a complete search finds none with {} at every {place}",
                    sums.join(" or ")
                )
            }
        }
    }

    /// Every symmetry as a permutation of the sites, and whether it is a rotation.
    fn symmetries(&self) -> Vec<(Vec<usize>, bool)> {
        let sites = self.label.of(self.shape);
        let on_sites = |map: &[usize]| {
            let image = |site: &Vec<usize>| {
                sites.iter().position(|other| site.iter().all(|&v| other.contains(&map[v])))
            };
            sites.iter().filter_map(image).collect()
        };
        self.shape
            .polyhedron()
            .symmetries()
            .iter()
            .map(|(map, rotation)| (on_sites(map), *rotation))
            .collect()
    }

    pub fn counts(&self, budget: &Budget) -> Made<Counts> {
        let mut counts = Counts { labellings: 0, up_to_rotation: 0, distinct: Vec::new() };
        let Some(problem) = self.problem() else { return Ok(counts) };
        let symmetries = self.symmetries();
        budget.spend(1_000_000)?;
        let listed = problem.each(budget, |labels| {
            let is_least = |mirrors: bool| {
                let mut maps = symmetries.iter().filter(|(_, rotation)| mirrors || *rotation);
                maps.all(|(map, _)| labels.iter().le(map.iter().map(|&site| &labels[site])))
            };
            counts.labellings += 1;
            counts.up_to_rotation += usize::from(is_least(false));
            counts.distinct.extend(is_least(true).then(|| labels.to_vec()));
        });
        let what = format!("{} of the {}", self.label.name(), self.shape.name());
        listed.map_err(|spent| Refusal {
            reason: format!(
                "counting the labellings of the {what} is out of reach; {}",
                spent.reason
            ),
            ..spent
        })?;
        // Labels all differ, so no symmetry but the identity keeps a labelling as it is.
        if counts.labellings != counts.distinct.len() * symmetries.len()
            || counts.up_to_rotation != counts.distinct.len() * 2
        {
            return Err(Refusal::fault("the labellings do not fall into whole sets of images"));
        }
        counts.distinct.sort();
        Ok(counts)
    }

    /// The labelling at `place` in the list of distinct ones, or else any one; none if there is none.
    pub fn labelling(&self, place: Option<usize>, seed: u64, budget: &Budget) -> Made<Vec<i64>> {
        if place.is_none() && self.numbers.len() > LISTED_SITES {
            // A short listing settles the schemes whose sums are contradictory.
            match (self.counts(&Budget::new(20_000_000)), self.problem()) {
                (Err(_), Some(problem)) => return problem.find(seed, budget),
                (counts, _) => return Ok(counts?.distinct.into_iter().next().unwrap_or_default()),
            }
        }
        let mut all = self.counts(budget)?.distinct;
        match place {
            Some(place) if place >= all.len() => Err(Refusal::new(format!(
                "there is no solution {}: there are {}, up to rotation and reflection",
                place + 1,
                all.len()
            ))),
            _ if all.is_empty() => Ok(Vec::new()),
            _ => Ok(all.swap_remove(place.unwrap_or(0))),
        }
    }
}

impl Solid {
    /// The labels in each group.
    pub fn sets(&self) -> Vec<Vec<i64>> {
        check::sets(&self.scheme, &self.labels)
    }

    /// The labels are the scheme's numbers, and each group has the total or else an equal share.
    pub fn magic(&self) -> Verdict {
        require(!self.labels.is_empty(), || self.scheme.obstacle())?;
        check::magic(&self.scheme, &self.labels)
    }

    /// The mirror image.
    pub fn reflected(&self) -> Self {
        let mirror = self
            .scheme
            .symmetries()
            .into_iter()
            .find(|(_, rotation)| !rotation)
            .map(|(map, _)| map);
        let labels =
            mirror.iter().flatten().filter_map(|&site| self.labels.get(site).copied()).collect();
        Self { scheme: self.scheme.clone(), labels }
    }

    /// Whether some rotation, or with `mirrors` some reflection too, takes one labelling to the other.
    pub fn is_congruent(&self, other: &Self, mirrors: bool) -> bool {
        let alike = (self.scheme.shape, self.scheme.label, self.labels.len())
            == (other.scheme.shape, other.scheme.label, other.labels.len());
        alike
            && !self.labels.is_empty()
            && self.scheme.symmetries().iter().any(|(map, rotation)| {
                (mirrors || *rotation)
                    && self
                        .labels
                        .iter()
                        .zip(map)
                        .all(|(label, &site)| *label == other.labels[site])
            })
    }
}
