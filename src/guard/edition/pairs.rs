//! Sets each present thing beside its published self, and finds what has become of it.

use super::history::{Fate, History, ThingPair};
use super::lineage::Lineage;
use crate::guard::format2::{Thing, ThingForm};
use crate::guard::matching::ThingPlace;
use crate::guard::matching::order::longest_rising;
use crate::guard::recording::things::hosts;
use std::collections::{HashMap, HashSet};

/// The pairs of a book, while they are being made.
pub struct PairMaker<'a> {
    history: &'a History,
    lineage: &'a Lineage<'a>,
    pub pairs: Vec<ThingPair>,
    pub first_pairs: Vec<usize>,
    /// The pair of each published thing.
    pub of_published: HashMap<ThingPlace, usize>,
}

impl<'a> PairMaker<'a> {
    /// Pairs the articles that a history has already.
    pub fn of(history: &'a History, lineage: &'a Lineage) -> Self {
        let (pairs, first_pairs, of_published) = (Vec::new(), Vec::new(), HashMap::new());
        let mut pairing = Self { history, lineage, pairs, first_pairs, of_published };

        for chapter in 0..history.sites.len() {
            pairing.present(chapter);
        }
        for former in 0..lineage.published.articles.len() {
            pairing.removed(former);
        }

        let open = lineage.matching.doubts.iter().filter(|doubt| !doubt.is_guessed);
        for doubt in open {
            let old = doubt.old.iter().map(|old| pairing.of_published[old]);
            let new = doubt.new.iter().map(|new| pairing.first_pairs[new.article] + new.thing);
            for pair in old.chain(new).collect::<Vec<_>>() {
                pairing.pairs[pair].fate = Fate::InDoubt;
            }
        }
        pairing
    }

    fn present(&mut self, chapter: usize) {
        let first = self.pairs.len();
        self.first_pairs.push(first);

        let things = &self.history.articles[chapter].things;
        let mut in_place = self.in_place(chapter, things, Thing::is_in_flow);
        in_place.extend(self.in_place(chapter, things, |own| own.form == ThingForm::Footnote));
        let mut follows = None;

        for (place, (thing, site)) in
            things.iter().zip(&self.history.sites[chapter].things).enumerate()
        {
            let new = ThingPlace { article: chapter, thing: place };
            let (before, host) =
                (self.lineage.former_place(new), site.host.map(|host| first + host));
            let fate = match before {
                Some(old) => self.fate_of_known(old, thing, host, in_place.contains(&place)),
                None => self.fate_of_new(new, thing),
            };

            if host.is_none() && thing.is_in_flow() && in_place.contains(&place) {
                follows = Some(first + place);
            }
            self.of_published.extend(before.map(|old| (old, first + place)));
            let after = Some(new);
            self.pairs.push(ThingPair { article: chapter, before, after, fate, host, follows });
        }
    }

    /// The things of a chapter that are in the order in which they were released there.
    fn in_place(
        &self,
        chapter: usize,
        things: &[Thing],
        is_wanted: fn(&Thing) -> bool,
    ) -> HashSet<usize> {
        let former = |place: usize| {
            let old = self.lineage.former_place(ThingPlace { article: chapter, thing: place })?;
            let is_here = self.lineage.successors[old.article] == chapter;
            (is_here && is_wanted(&things[place])).then_some((place, old.thing))
        };
        let (places, former): (Vec<usize>, Vec<usize>) =
            (0..things.len()).filter_map(former).unzip();

        let kept = places.into_iter().zip(longest_rising(&former));
        kept.filter(|(_, is_in_order)| *is_in_order).map(|(place, _)| place).collect()
    }

    fn fate_of_known(
        &self,
        old: ThingPlace,
        thing: &Thing,
        host: Option<usize>,
        is_in_place: bool,
    ) -> Fate {
        let before = self.lineage.published.thing(old);
        let of_host = host.map(|host| self.pairs[host].fate);

        let is_same = match thing.form {
            // Its words are only a likeness of its TeX, which is in the text that holds it.
            ThingForm::Equation(_)
                if before.within == thing.within
                    && matches!(of_host, Some(Fate::Kept | Fate::Moved)) =>
            {
                true
            }
            _ => before.is_kept_by(thing, self.lineage.renumbers),
        };

        let moves_with_host = of_host == Some(Fate::Moved);
        let stays = match thing.form {
            ThingForm::Footnote => {
                before.within == thing.within && (is_in_place || moves_with_host)
            }
            _ => is_in_place || moves_with_host || !thing.is_in_flow(),
        };

        if !is_same {
            Fate::Changed
        } else if stays {
            Fate::Kept
        } else {
            Fate::Moved
        }
    }

    fn fate_of_new(&self, new: ThingPlace, thing: &Thing) -> Fate {
        let lacks_text = self.lineage.published.lacks_text();
        let is_in_first_format =
            thing.is_figure() || thing.is_value() || thing.form == ThingForm::Group;

        if self.lineage.revived.contains_key(&new) {
            Fate::Restored
        } else if lacks_text && !is_in_first_format {
            Fate::Unrecorded
        } else if lacks_text || self.lineage.former_article(new.article).is_some() {
            Fate::Added
        } else {
            Fate::Unreleased
        }
    }

    fn removed(&mut self, former: usize) {
        let article = self.lineage.successors[former];
        let hosts = hosts(&self.lineage.published.articles[former].things);
        let mut follows = None;

        for (thing, host) in hosts.into_iter().enumerate() {
            let old = ThingPlace { article: former, thing };
            if let Some(&pair) = self.of_published.get(&old) {
                let is_here = self.pairs[pair].article == article;
                if is_here && self.pairs[pair].follows == Some(pair) {
                    follows = Some(pair);
                }
                continue;
            }

            let host = host.map(|thing| self.of_published[&ThingPlace { article: former, thing }]);
            self.of_published.insert(old, self.pairs.len());
            let (before, fate) = (Some(old), Fate::Removed);
            self.pairs.push(ThingPair { article, before, after: None, fate, host, follows });
        }
    }
}
