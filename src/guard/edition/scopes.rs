//! Which changes one erratum may account for.

use super::history::{Fate, History};
use crate::guard::format2::{Thing, ThingForm};
use std::collections::HashMap;

/// What an erratum names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A thing, by its pair.
    Thing(usize),
    /// The block that the erratum follows, by its pair.
    Block(usize),
    Article(usize),
}

/// Finds the things that go with a thing.
pub struct ErratumScopes<'a> {
    history: &'a History,
    /// The pairs that each holds.
    held: HashMap<usize, Vec<usize>>,
    /// The outermost things that have gone, by their article and what they followed.
    removed: HashMap<(usize, Option<usize>), Vec<usize>>,
    /// By article, the pairs that differ.
    differing: HashMap<usize, Vec<usize>>,
    /// The text around each printed value that has changed, by the names in its expression.
    printers: HashMap<&'a str, Vec<usize>>,
}

impl<'a> ErratumScopes<'a> {
    /// Sorts out the pairs of a history.
    pub fn new(history: &'a History) -> Self {
        let mut scopes = Self {
            history,
            held: HashMap::new(),
            removed: HashMap::new(),
            differing: HashMap::new(),
            printers: HashMap::new(),
        };

        for (place, pair) in history.pairs.iter().enumerate() {
            let thing = history.known(place);
            match pair.host {
                Some(host) => scopes.held.entry(host).or_default().push(place),
                None if pair.fate == Fate::Removed && !thing.is_value() => {
                    scopes.removed.entry((pair.article, pair.follows)).or_default().push(place);
                }
                None => {}
            }
            if pair.fate.nature().is_some() {
                scopes.differing.entry(pair.article).or_default().push(place);
            }

            if let Some(host) =
                pair.host.filter(|_| pair.fate == Fate::Changed && thing.is_value() && !thing.named)
            {
                for name in thing.key.split(|c: char| !c.is_alphanumeric() && c != '_') {
                    scopes.printers.entry(name).or_default().push(host);
                }
            }
        }
        scopes
    }

    /// A thing, and all that lies in it.
    pub fn with_held(&self, pair: usize) -> Vec<usize> {
        let mut all = Vec::new();
        let mut unseen = vec![pair];
        while let Some(next) = unseen.pop() {
            all.push(next);
            unseen.extend(self.held.get(&next).into_iter().flatten().rev());
        }
        all
    }

    /// The text around each printed value that has changed, and whose expression named a value.
    pub fn printers_of(&self, value: &Thing) -> &[usize] {
        self.printers.get(value.key.as_str()).map_or(&[], Vec::as_slice)
    }

    /// Whether an erratum with an aim has any change before it.
    pub fn has_change(&self, aim: Aim) -> bool {
        let differs = |pair: usize| self.history.pairs[pair].fate.nature().is_some();
        self.of(aim, differs).into_iter().any(differs)
    }

    /// The things that an erratum would cover. `is_open` tells those that no other has covered.
    pub fn of(&self, aim: Aim, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        match aim {
            Aim::Thing(pair) => self.of_thing(pair, is_open(pair)),
            Aim::Block(pair) => self.of_block(pair, is_open),
            Aim::Article(article) => self.differing.get(&article).cloned().unwrap_or_default(),
        }
    }

    /// A value or an equation is shown in the text that has it.
    fn of_thing(&self, pair: usize, is_open: bool) -> Vec<usize> {
        let thing = self.history.known(pair);
        let mut all = self.with_held(pair);

        let is_equation = matches!(thing.form, ThingForm::Equation(_));
        if is_equation || (thing.is_inline() && is_open) {
            all.extend(self.history.pairs[pair].host);
        }
        if thing.is_value() && thing.named && is_open {
            all.extend(self.printers_of(thing));
        }
        all
    }

    /// The block, the new blocks just before it, and what has gone from beside it. A numbered thing
    /// is taken as withdrawn only by an erratum that has nothing else to be about.
    fn of_block(&self, block: usize, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        let pairs = &self.history.pairs;
        let own = &pairs[block];
        let is_new = |pair: &usize| matches!(pairs[*pair].fate, Fate::Added | Fate::Restored);

        let mut outermost = vec![block];
        let mut earlier = (self.history.first_pairs[own.article]..block)
            .rev()
            .filter(|&pair| pairs[pair].host.is_none() && self.history.known(pair).is_in_flow());
        if own.host.is_none() && is_new(&block) {
            outermost.extend(earlier.clone().take_while(|pair| is_new(pair) && is_open(*pair)));
            outermost.reverse();
        }

        let mut all: Vec<usize> =
            outermost.into_iter().flat_map(|pair| self.with_held(pair)).collect();
        let has_own = all.iter().any(|&pair| is_open(pair));

        let mut places = vec![own.follows];
        if own.fate == Fate::Changed {
            places.insert(0, earlier.next().and_then(|pair| pairs[pair].follows));
        }
        let gone = places.iter().filter_map(|place| self.removed.get(&(own.article, *place)));
        let gone = gone.flatten().copied().filter(|&pair| is_open(pair));

        let mut takes_numbered = !has_own;
        for pair in gone {
            let held = self.with_held(pair);
            let is_numbered = held.iter().any(|&own| self.history.known(own).number.is_some());
            if !is_numbered || std::mem::take(&mut takes_numbered) {
                all.extend(held);
            }
        }
        all
    }
}
