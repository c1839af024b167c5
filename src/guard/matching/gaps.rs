//! Pairs what is left of an article, within the gaps between the things that are known.

use super::alignment::{AlignedSide, ArticleAlignment, Doubt};
use super::order::longest_rising;
use super::signs::{ThingFamily, WordBag};
use crate::guard::format2::{Thing, ThingForm};
use std::collections::{BTreeMap, HashMap, VecDeque};

/// Texts that share this much of their words may be one.
const ALIKE: f64 = 0.5;
/// But only if no rival comes within this much of it.
const CLEAR_LEAD: f64 = 0.15;
/// Texts that share less than this have nothing to do with each other.
const UNRELATED: f64 = 0.2;
/// The most words that are compared in one gap. Beyond that, nothing is alike.
const MOST_COMPARED: usize = 20_000_000;

/// The free things of one family and series that lie in one place, then and now.
#[derive(Default)]
struct FreeRun {
    old: Vec<usize>,
    new: Vec<usize>,
}

/// What the things of a run have in common.
#[derive(Clone, Copy)]
enum RunExtent {
    /// They lie between the same two known things.
    Gap,
    /// They lie in the same thing.
    Host,
    Article,
}

/// Which things a stage of the pairing is about.
type Tier = fn(&Thing) -> bool;

impl ArticleAlignment<'_, '_> {
    /// Pairs all that can be. Text comes first, since it bounds the gaps of the rest.
    pub fn link_the_rest(&mut self) -> Vec<Doubt> {
        if self.old.free().next().is_none() {
            return Vec::new();
        }
        let is_text: Tier = |thing| thing.is_in_flow() && thing.number.is_none();
        let is_numbered: Tier = |thing| thing.is_in_flow() && is_counted(thing);
        let is_held: Tier = |thing| !thing.is_in_flow();
        let is_held_and_shown: Tier = |thing| !thing.is_in_flow() && !thing.is_value();

        // Any paragraph may be the first to cite a work.
        let is_telling = |family| family != ThingFamily::Work;

        self.link_hosts(is_telling);
        self.link_tier(is_text, RunExtent::Gap);
        self.link_tier(is_numbered, RunExtent::Gap);
        self.link_hosts(is_telling);
        self.link_tier(|thing| thing.form == ThingForm::Group, RunExtent::Gap);
        if !self.lacks_text {
            self.link_tier(is_held, RunExtent::Host);
        }
        self.link_tier(is_held_and_shown, RunExtent::Gap);

        // What is left may have moved. A mere likeness is not enough to take a number along.
        for run in self.runs(|thing| !thing.is_value(), RunExtent::Article) {
            self.link_equal(&run);
        }
        for run in
            self.runs(|thing| !thing.is_value() && thing.number.is_none(), RunExtent::Article)
        {
            self.link_alike(&run);
        }

        let mut doubts = if self.lacks_text { self.link_by_count() } else { Vec::new() };
        self.link_hosts(is_telling);
        doubts.extend(self.doubts());
        doubts
    }

    fn link_tier(&mut self, tier: Tier, extent: RunExtent) {
        for step in [Self::link_equal, Self::link_alike, Self::link_by_place] {
            for run in self.runs(tier, extent) {
                step(self, &run);
            }
        }
    }

    /// The runs that have things on both sides.
    fn runs(&self, tier: Tier, extent: RunExtent) -> Vec<FreeRun> {
        let known: Vec<(usize, usize)> = (0..self.new.things.len())
            .filter(|&new| self.new.things[new].is_in_flow())
            .filter_map(|new| Some((self.former(new)?, new)))
            .collect();
        let in_order = longest_rising(&known.iter().map(|pair| pair.0).collect::<Vec<_>>());
        let (old_bounds, new_bounds): (Vec<usize>, Vec<usize>) =
            known.into_iter().zip(in_order).filter(|own| own.1).map(|own| own.0).unzip();

        let of_old = |old: usize| match extent {
            RunExtent::Gap => Some(old_bounds.partition_point(|&bound| bound < old)),
            RunExtent::Host => self.old.hosts[old],
            RunExtent::Article => Some(0),
        };
        let of_new = |new: usize| match extent {
            RunExtent::Gap => Some(new_bounds.partition_point(|&bound| bound < new)),
            RunExtent::Host => self.former(self.new.hosts[new]?),
            RunExtent::Article => Some(0),
        };

        let mut runs: BTreeMap<(usize, ThingFamily, &str), FreeRun> = BTreeMap::new();
        for (old, family, series) in self.candidates(self.old, tier) {
            if let Some(place) = of_old(old) {
                runs.entry((place, family, series)).or_default().old.push(old);
            }
        }
        for (new, family, series) in self.candidates(self.new, tier) {
            if let Some(run) = of_new(new).and_then(|place| runs.get_mut(&(place, family, series)))
            {
                run.new.push(new);
            }
        }
        runs.into_values().filter(|run| !run.new.is_empty()).collect()
    }

    fn candidates<'t>(
        &self,
        side: &AlignedSide<'t>,
        tier: Tier,
    ) -> Vec<(usize, ThingFamily, &'t str)> {
        // Format 1 has no tables of text, so none of those can be what it has.
        let is_wanted =
            |own: &Thing| tier(own) && !(self.lacks_text && own.form == ThingForm::Table);
        let things = side.things;
        let wanted = side.free().filter(|&thing| is_wanted(&things[thing]));
        wanted
            .map(|thing| (thing, side.signs[thing].family, things[thing].series.as_str()))
            .collect()
    }

    fn link_equal(&mut self, run: &FreeRun) {
        let mut later: HashMap<u64, VecDeque<usize>> = HashMap::new();
        for &new in &run.new {
            later.entry(self.new.signs[new].content).or_default().push_back(new);
        }
        let partner =
            |&old: &usize| Some((old, later.get_mut(&self.old.signs[old].content)?.pop_front()?));
        let mut pairs: Vec<(usize, usize)> = run.old.iter().filter_map(partner).collect();

        // Figures that only data tells apart have stayed where they are, and swapped that.
        let is_bare =
            |&old: &usize| self.old.things[old].is_figure() && !self.old.things[old].named;
        let is_shuffled = !pairs.is_sorted_by_key(|pair| pair.1) && run.old.len() == run.new.len();
        if is_shuffled && run.old.iter().all(is_bare) {
            pairs = run.old.iter().copied().zip(run.new.iter().copied()).collect();
        }

        for (old, new) in pairs {
            self.link(old, new);
        }
    }

    /// How alike each old thing of a run is to each new one. `None` if that is too much work.
    fn likenesses(&self, run: &FreeRun, bag: fn(&Thing) -> WordBag) -> Option<Vec<Vec<f64>>> {
        let old: Vec<WordBag> = run.old.iter().map(|&old| bag(&self.old.things[old])).collect();
        let new: Vec<WordBag> = run.new.iter().map(|&new| bag(&self.new.things[new])).collect();

        let size = |bags: &[WordBag]| bags.iter().map(|bag| bag.size() + 1).sum::<usize>();
        let row = |one: &WordBag| new.iter().map(|other| one.likeness(other)).collect();
        let work = size(&old) * new.len() + size(&new) * old.len();
        (work <= MOST_COMPARED).then(|| old.iter().map(row).collect())
    }

    /// Figures are never paired so: two squares of one order have much in common by nature.
    fn link_alike(&mut self, run: &FreeRun) {
        let Some(scores) = self.likenesses(run, WordBag::of_words) else { return };

        for (r, &old) in run.old.iter().enumerate() {
            let best = (0..run.new.len()).max_by(|&a, &b| scores[r][a].total_cmp(&scores[r][b]));
            if let Some(c) =
                best.filter(|&c| scores[r][c] >= ALIKE && leads(&scores, r, c, CLEAR_LEAD))
                && !self.old.things[old].is_figure()
                && !self.are_named_apart(old, run.new[c])
                && !self.sites[run.new[c]].is_pinned
            {
                self.link(old, run.new[c]);
            }
        }
    }

    /// The run without what its author has spoken for. A figure whose id is gone is gone, and one
    /// with a number that was never released is new.
    fn undeclared(&self, run: &FreeRun) -> FreeRun {
        let is_open = |old: &Thing| !old.named || old.is_value();
        FreeRun {
            old: run.old.iter().copied().filter(|&old| is_open(&self.old.things[old])).collect(),
            new: run.new.iter().copied().filter(|&new| !self.sites[new].is_pinned).collect(),
        }
    }

    /// As many things as there were, in the same place, are those things with changes.
    fn link_by_place(&mut self, run: &FreeRun) {
        let run = self.undeclared(run);
        if run.old.len() == run.new.len()
            && self.is_plain_by_place(&run)
            && run.old.iter().zip(&run.new).all(|(&old, &new)| self.follow_one_line(old, new))
        {
            for (old, new) in run.old.into_iter().zip(run.new) {
                self.link(old, new);
            }
        }
    }

    /// Whether nothing speaks against that. It matters only where a number is at stake.
    fn is_plain_by_place(&self, run: &FreeRun) -> bool {
        let (Some(&old), Some(&new)) = (run.old.first(), run.new.first()) else { return true };
        if self.old.things[old].number.is_none() || self.lacks_text {
            return true;
        }

        let bags: [fn(&Thing) -> WordBag; 2] = [WordBag::of_words, WordBag::of_cells];
        let mut scores = bags.into_iter().filter_map(|bag| self.likenesses(run, bag));
        if run.old.len() > 1 {
            return scores.any(|own| (0..own.len()).all(|k| leads(&own, k, k, f64::EPSILON)));
        }

        let have_words = self.old.signs[old].words.is_some() && self.new.signs[new].words.is_some();
        !have_words || scores.any(|own| own[0][0] >= UNRELATED)
    }

    /// Whether two things come after the same known line of their formulas, or after none.
    fn follow_one_line(&self, old: usize, new: usize) -> bool {
        let known_before = |side: &AlignedSide, thing: usize| {
            let beside = (0..thing).rev().take_while(|&own| side.hosts[own] == side.hosts[thing]);
            beside.into_iter().find(|&own| {
                side.signs[own].family == ThingFamily::Equation && side.partners[own].is_some()
            })
        };

        self.old.signs[old].family != ThingFamily::Equation
            || known_before(self.old, old)
                == known_before(self.new, new).and_then(|own| self.former(own))
    }

    /// The first release knew a figure without an id by the number that counting gave it. Its books
    /// are still read so, unless figures have also gone from that place.
    fn link_by_count(&mut self) -> Vec<Doubt> {
        let gaps = self.runs(Thing::is_figure, RunExtent::Gap);
        let shrunk =
            gaps.iter().map(|run| self.undeclared(run)).filter(|run| run.old.len() > run.new.len());
        let in_doubt: Vec<usize> = shrunk.flat_map(|run| run.new).collect();

        let mut doubts = Vec::new();
        for run in self.runs(Thing::is_figure, RunExtent::Article) {
            let run = self.undeclared(&run);
            let later = run.new.iter().filter(|new| !in_doubt.contains(new));
            let later: HashMap<&String, usize> = later
                .filter_map(|&new| Some((self.new.things[new].number.as_ref()?, new)))
                .collect();

            for old in run.old {
                let number = self.old.things[old].number.as_ref();
                if let Some(&new) = number.and_then(|number| later.get(number)) {
                    self.link(old, new);
                    let (old, new) = (vec![self.old.place(old)], vec![self.new.place(new)]);
                    doubts.push(Doubt { old, new, is_guessed: true });
                }
            }
        }
        doubts
    }

    fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for run in self.runs(is_counted, RunExtent::Gap) {
            let FreeRun { old, new } = self.undeclared(&run);
            if !old.is_empty() && !new.is_empty() {
                doubts.push(Doubt {
                    old: old.into_iter().map(|old| self.old.place(old)).collect(),
                    new: new.into_iter().map(|new| self.new.place(new)).collect(),
                    is_guessed: false,
                });
            }
        }
        doubts
    }
}

/// Whether a thing has a number, and is known by its own content. A group is known by its parts.
fn is_counted(thing: &Thing) -> bool {
    thing.number.is_some() && thing.form != ThingForm::Group
}

/// Whether a score is ahead of all others in its row and its column, by at least a margin.
fn leads(scores: &[Vec<f64>], r: usize, c: usize, margin: f64) -> bool {
    let in_row = scores[r].iter().enumerate().filter(|(k, _)| *k != c).map(|(_, score)| *score);
    let in_column = scores.iter().enumerate().filter(|(k, _)| *k != r).map(|(_, row)| row[c]);
    in_row.chain(in_column).all(|rival| rival + margin <= scores[r][c])
}
