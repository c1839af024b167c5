//! Pairs the things of one article by their sure signs.

use super::signs::{ThingFamily, ThingSigns, digest};
use crate::guard::format2::{Thing, ThingForm};
use crate::guard::recording::current::ThingSite;
use std::collections::{HashMap, VecDeque};

/// One thing of a book or of an edition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ThingPlace {
    pub article: usize,
    /// Its place among the things of that article.
    pub thing: usize,
}

/// Some released things and some present ones, of which only the author knows which is which.
pub struct Doubt {
    pub old: Vec<ThingPlace>,
    pub new: Vec<ThingPlace>,
    /// Whether they have been paired all the same, as the first release paired them.
    pub is_guessed: bool,
}

/// One version of an article.
pub struct AlignedSide<'a> {
    pub article: usize,
    pub things: &'a [Thing],
    pub signs: Vec<ThingSigns>,
    pub hosts: Vec<Option<usize>>,
    /// For each thing, what it is on the other side.
    pub partners: Vec<Option<ThingPlace>>,
}

impl<'a> AlignedSide<'a> {
    /// One in which nothing is paired yet.
    pub fn new(article: usize, things: &'a [Thing], hosts: Vec<Option<usize>>) -> Self {
        let signs = things.iter().map(ThingSigns::of).collect();
        Self { article, things, signs, hosts, partners: vec![None; things.len()] }
    }

    /// The things that have no partner yet.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.things.len()).filter(|&thing| self.partners[thing].is_none())
    }

    /// Names one of its things.
    pub fn place(&self, thing: usize) -> ThingPlace {
        ThingPlace { article: self.article, thing }
    }

    /// Each free thing that has a sign, by that sign and its family.
    fn by_sign(&self, sign: impl Sign) -> HashMap<(ThingFamily, u64), VecDeque<usize>> {
        let mut groups: HashMap<_, VecDeque<usize>> = HashMap::new();
        for thing in self.free() {
            let signs = &self.signs[thing];
            if let Some(own) = sign(&self.things[thing], signs) {
                groups.entry((signs.family, own)).or_default().push_back(thing);
            }
        }
        groups
    }
}

/// What two things share if they are one. `None` if it does not apply to a thing.
pub trait Sign: Fn(&Thing, &ThingSigns) -> Option<u64> + Copy {}
impl<F: Fn(&Thing, &ThingSigns) -> Option<u64> + Copy> Sign for F {}

/// The sign of a number.
pub fn number_sign(thing: &Thing, _: &ThingSigns) -> Option<u64> {
    Some(digest((&thing.series, thing.number.as_ref()?)))
}

/// An article, then and now.
pub struct ArticleAlignment<'s, 'a> {
    pub old: &'s mut AlignedSide<'a>,
    pub new: &'s mut AlignedSide<'a>,
    pub sites: &'a [ThingSite],
    /// Whether the old side is of format 1, and so has only figures and values.
    pub lacks_text: bool,
}

impl ArticleAlignment<'_, '_> {
    /// Makes two things one.
    pub fn link(&mut self, old: usize, new: usize) {
        self.old.partners[old] = Some(self.new.place(new));
        self.new.partners[new] = Some(self.old.place(old));
    }

    /// What a present thing was in this same article.
    pub fn former(&self, new: usize) -> Option<usize> {
        self.new.partners[new].filter(|old| old.article == self.old.article).map(|old| old.thing)
    }

    /// Pairs the free things that share a sign, in their order.
    pub fn link_in_order(&mut self, sign: impl Sign) {
        let mut later = self.new.by_sign(sign);
        for (shared, earlier) in self.old.by_sign(sign) {
            for (old, new) in earlier.into_iter().zip(later.remove(&shared).unwrap_or_default()) {
                self.link(old, new);
            }
        }
    }

    /// Pairs the free things that alone have a sign on their side, if `allows` agrees.
    fn link_unique(&mut self, sign: impl Sign, allows: impl Fn(&Self, usize, usize) -> bool) {
        let later = self.new.by_sign(sign);
        for (shared, earlier) in self.old.by_sign(sign) {
            if let Some(later) = later.get(&shared)
                && (earlier.len(), later.len()) == (1, 1)
                && allows(self, earlier[0], later[0])
            {
                self.link(earlier[0], later[0]);
            }
        }
    }

    /// Pairs the things that their author has named or numbered. Most articles have not changed at
    /// all, and are done here.
    pub fn link_declared(&mut self) {
        if self.old.signs == self.new.signs && !self.has_swapped_pins() {
            for thing in 0..self.new.things.len() {
                self.link(thing, thing);
            }
            return;
        }

        self.link_in_order(|thing, _| (thing.form == ThingForm::Head).then_some(0));
        self.link_in_order(|_, signs| signs.name);
        if !self.lacks_text {
            self.link_pinned();
        }

        // An equation is shown by the text that holds it, so that must go where the equation goes.
        self.link_hosts(|family| family == ThingFamily::Equation);
    }

    fn has_swapped_pins(&self) -> bool {
        let is_other =
            |thing: usize| self.old.things[thing].number != self.new.things[thing].number;
        (0..self.sites.len()).any(|thing| self.sites[thing].is_pinned && is_other(thing))
    }

    /// Any other present number comes only from counting, and says nothing.
    fn link_pinned(&mut self) {
        let mut earlier = self.old.by_sign(number_sign);

        for new in self.new.free().filter(|&new| self.sites[new].is_pinned).collect::<Vec<_>>() {
            let signs = self.new.signs[new];
            if let Some(number) = number_sign(&self.new.things[new], &signs)
                && let Some(same) = earlier.get_mut(&(signs.family, number))
                && same.len() == 1
            {
                self.link(same[0], new);
                same.clear();
            }
        }
    }

    /// Pairs the things whose text, caption or source nothing else has.
    pub fn link_distinctive(&mut self) {
        let always = |_: &Self, _, _| true;
        let of_figure =
            |thing: &Thing, signs: &ThingSigns| thing.is_figure().then_some(signs.content);

        self.link_unique(|thing, signs| signs.words.filter(|_| !thing.is_figure()), always);
        self.link_unique(|_, signs| signs.caption, |own, old, new| !own.are_named_apart(old, new));
        self.link_unique(
            |_, signs| (signs.family == ThingFamily::Equation).then_some(signs.content),
            always,
        );

        // Without an id, equal data could as well have been swapped between two figures.
        self.link_unique(of_figure, |own, old, new| {
            own.old.things[old].named || own.new.things[new].named
        });
        self.link_unique(
            |thing, signs| signs.key.filter(|_| !thing.is_value()),
            |own, old, new| own.old.signs[old].content != own.new.signs[new].content,
        );

        if self.lacks_text {
            self.link_in_order(|_, signs| Some(digest((signs.key?, signs.content))));
            self.link_in_order(of_figure);
            self.link_in_order(|thing, signs| signs.key.filter(|_| thing.is_value()));
            // Authors then had to move their pins by hand, so a pin says less than equal data.
            self.link_pinned();
        } else {
            let of_named_value = |thing: &Thing, signs: &ThingSigns| {
                (thing.is_value() && thing.named).then_some(signs.content)
            };
            self.link_unique(of_named_value, always);
        }
    }

    /// Whether two things have different ids and different content, and so are two.
    pub fn are_named_apart(&self, old: usize, new: usize) -> bool {
        let (old, new) = (&self.old.signs[old], &self.new.signs[new]);
        old.name.is_some() && new.name.is_some() && old.content != new.content
    }

    /// Pairs the free things that hold paired ones of some families.
    pub fn link_hosts(&mut self, is_telling: fn(ThingFamily) -> bool) {
        for new in (0..self.new.things.len()).rev() {
            if let Some(old) = self.former(new).filter(|_| is_telling(self.new.signs[new].family))
                && let (Some(old), Some(new)) = (self.old.hosts[old], self.new.hosts[new])
                && self.old.partners[old].is_none()
                && self.new.partners[new].is_none()
                && self.old.signs[old].family == self.new.signs[new].family
            {
                self.link(old, new);
            }
        }
    }
}
