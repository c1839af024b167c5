//! Keeps every published anchor and number leading somewhere: to its thing, or to a trace of it.

use super::history::{Fate, History};
use super::lineage::Lineage;
use crate::guard::format2::{Thing, ThingForm, Trace};
use crate::guard::matching::ThingPlace;
use crate::guard::recording::things::hosts;
use std::collections::{HashMap, HashSet};

/// What one article keeps of its past.
#[derive(Default)]
pub struct Legacy {
    /// The former anchors of things that it still has, by their pairs.
    pub anchors: Vec<(usize, String)>,
    pub traces: Vec<Trace>,
    /// The published anchors and numbers that other things have now.
    pub usurped: Vec<Usurpation>,
}

/// A thing that has what was published for another.
pub struct Usurpation {
    pub pair: usize,
    /// Such as "the id `x`".
    pub what: String,
    /// Such as "figure 2".
    pub owner: String,
}

/// The pair that has each number now, by its scope and series.
pub type NumberHolders<'a> = HashMap<(usize, &'a str, &'a str), usize>;

/// Works out the legacy of one released article.
pub struct Heir<'a> {
    history: &'a History,
    lineage: &'a Lineage<'a>,
    of_published: &'a HashMap<ThingPlace, usize>,
    holders: &'a NumberHolders<'a>,
    former: usize,
    article: usize,
    /// The pair that has each anchor of the page.
    owners: HashMap<&'a str, usize>,
    /// The former anchors that have been given a place.
    placed: HashSet<String>,
    legacy: Legacy,
}

/// Finds who has each number.
pub fn number_holders<'a>(history: &'a History, lineage: &Lineage) -> NumberHolders<'a> {
    let holding = |pair: usize| {
        let (thing, scope) = (history.after(pair)?, lineage.scope(history.pairs[pair].article));
        Some(((scope, thing.series.as_str(), thing.number.as_deref()?), pair))
    };
    (0..history.pairs.len()).filter_map(holding).collect()
}

impl<'a> Heir<'a> {
    /// Starts on the published article at the place `former`.
    pub fn new(
        history: &'a History,
        lineage: &'a Lineage,
        of_published: &'a HashMap<ThingPlace, usize>,
        holders: &'a NumberHolders,
        former: usize,
    ) -> Self {
        let article = lineage.successors[former];
        let first = history.first_pairs.get(article).copied().unwrap_or(0);

        let mut owners = HashMap::new();
        for (thing, pair) in history.articles[article].things.iter().zip(first..) {
            owners.extend(thing.anchors.iter().map(|anchor| (anchor.as_str(), pair)));
        }
        let (placed, legacy) = (HashSet::new(), Legacy::default());
        Self { history, lineage, of_published, holders, former, article, owners, placed, legacy }
    }

    /// Goes through the article as it was, so that the traces keep their order.
    pub fn legacy(mut self) -> Legacy {
        let old = &self.lineage.published.articles[self.former];
        let hosts = hosts(&old.things);
        let with_parts = self.groups_with_parts_left(&hosts);

        let ids: HashSet<&str> = old.things.iter().map(|thing| thing.id.as_str()).collect();
        let mut earlier: HashMap<Option<&str>, Vec<&Trace>> = HashMap::new();
        for trace in &old.traces {
            earlier
                .entry(trace.after.as_deref().filter(|id| ids.contains(id)))
                .or_default()
                .push(trace);
        }
        for trace in earlier.remove(&None).unwrap_or_default() {
            self.carry(trace, None);
        }

        let mut survivor = None;
        for (place, thing) in old.things.iter().enumerate() {
            let pair = self.pair_at(place);
            let host = hosts[place].map(|host| self.pair_at(host));
            let after = survivor.map(|survivor| self.beside(survivor, host));

            let is_spoken_for = with_parts.contains(&place)
                || hosts[place].is_some_and(|host| {
                    old.things[host].form == ThingForm::Group
                        && !with_parts.contains(&host)
                        && !self.is_here(self.pair_at(host))
                });
            self.bequeath(thing, pair, after, is_spoken_for);

            let stays = self.is_here(pair) && thing.is_in_flow();
            if stays && self.history.pairs[pair].fate != Fate::Moved {
                survivor = Some(pair);
            }
            for trace in earlier.remove(&Some(thing.id.as_str())).unwrap_or_default() {
                self.carry(trace, if stays { Some(pair) } else { after });
            }
        }
        self.legacy
    }

    fn pair_at(&self, thing: usize) -> usize {
        self.of_published[&ThingPlace { article: self.former, thing }]
    }

    fn is_here(&self, pair: usize) -> bool {
        self.history.pairs[pair].after.is_some_and(|new| new.article == self.article)
    }

    /// The groups of which some part is still in the article.
    fn groups_with_parts_left(&self, hosts: &[Option<usize>]) -> HashSet<usize> {
        let things = &self.lineage.published.articles[self.former].things;
        let left = (0..things.len())
            .filter(|&part| things[part].is_figure() && self.is_here(self.pair_at(part)));
        left.filter_map(|part| hosts[part])
            .filter(|&host| things[host].form == ThingForm::Group)
            .collect()
    }

    /// The thing that is, or holds, `survivor`, and stands where the things in `host` do.
    fn beside(&self, mut survivor: usize, host: Option<usize>) -> usize {
        while let Some(outer) =
            self.history.pairs[survivor].host.filter(|&outer| Some(outer) != host)
        {
            survivor = outer;
        }
        survivor
    }

    fn id_of(&self, pair: Option<usize>) -> Option<String> {
        Some(self.history.after(pair?)?.id.clone())
    }

    /// Passes on the anchors and the number of a released thing.
    fn bequeath(&mut self, old: &Thing, pair: usize, after: Option<usize>, quiet: bool) {
        let mut trace = Trace {
            of: old.id.clone(),
            series: old.series.clone(),
            number: old.number.clone(),
            anchors: old.anchors.clone(),
            after: self.id_of(after),
            quiet,
            renumbered: false,
        };

        // One that is still here leaves a trace only if it is now counted among other things.
        if self.is_here(pair)
            && self.history.after(pair).is_some_and(|new| new.series == old.series)
        {
            trace.number = None;
        }
        self.leave(trace);
    }

    fn carry(&mut self, trace: &Trace, after: Option<usize>) {
        let mut trace = Trace { after: self.id_of(after), ..trace.clone() };

        let present = self.history.present(&trace.of).filter(|&pair| self.is_here(pair));
        let is_back = |new: &Thing| {
            new.series == trace.series && (trace.renumbered || new.number == trace.number)
        };
        if present.and_then(|pair| self.history.after(pair)).is_some_and(is_back) {
            trace.number = None;
        }
        self.leave(trace);
    }

    /// Gives a trace's anchors to its thing if that is here, and keeps whatever is left of it.
    fn leave(&mut self, mut trace: Trace) {
        let present = self.history.present(&trace.of);
        let owner = self.numbered_name(&trace, present);

        for anchor in std::mem::take(&mut trace.anchors) {
            match self.owners.get(anchor.as_str()) {
                Some(&pair) => {
                    self.note_usurper(pair, present, format!("the id `{anchor}`"), &owner)
                }
                None if !self.placed.insert(anchor.clone()) => {}
                None => match present.filter(|&pair| self.is_here(pair)) {
                    Some(pair) => self.legacy.anchors.push((pair, anchor)),
                    None => trace.anchors.push(anchor),
                },
            }
        }

        if let Some(number) = trace.number.as_ref().filter(|_| !trace.renumbered) {
            let holder =
                self.holders.get(&(self.lineage.scope(self.article), &trace.series, number));
            let other = holder.copied().filter(|&pair| Some(pair) != present);
            trace.renumbered = self.lineage.renumbers || other.is_some();

            let had_it = |&pair: &usize| {
                self.history.pairs[pair]
                    .before
                    .is_some_and(|old| self.lineage.published.thing(old).number == trace.number)
            };
            if let Some(pair) = other.filter(|pair| !self.lineage.renumbers && !had_it(pair)) {
                self.note_usurper(pair, present, format!("the number {number}"), &owner);
            }
        }

        if trace.number.is_some() || !trace.anchors.is_empty() {
            self.legacy.traces.push(trace);
        }
    }

    /// "figure 2", if the thing of a trace has, or had, a number.
    fn numbered_name(&self, trace: &Trace, present: Option<usize>) -> Option<String> {
        let number_now = || self.history.after(present?)?.number.as_ref();
        Some(format!("{} {}", trace.series, trace.number.as_ref().or_else(number_now)?))
    }

    /// A new group may take what one of its parts had, since that is still found in it.
    fn note_usurper(
        &mut self,
        pair: usize,
        rightful: Option<usize>,
        what: String,
        owner: &Option<String>,
    ) {
        let leads_there = |own: usize| own == pair || self.history.pairs[own].host == Some(pair);
        if let Some(owner) = owner.clone().filter(|_| !rightful.is_some_and(leads_there)) {
            self.legacy.usurped.push(Usurpation { pair, what, owner });
        }
    }
}
