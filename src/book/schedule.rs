//! The order in which definitions are computed, from what each of them needs.

use crate::eval::{Definition, Prerequisites};
use std::collections::{HashSet, VecDeque};

/// What each slot names, before that is followed through functions.
#[derive(Default)]
pub struct Mentions {
    named: Vec<Vec<Definition>>,
}

impl Mentions {
    /// A rival of a built-in is waited for, unless it waits for its user, as `let primes =
    /// primes(99)` does. It then cannot be the function that is meant.
    pub fn of(all: Vec<Prerequisites>) -> Self {
        let both = |own: &Prerequisites| [&own.definitions[..], &own.rivals].concat();
        let widest = Self { named: all.iter().map(both).collect() };

        let settle =
            |(slot, Prerequisites { mut definitions, mut rivals }): (usize, Prerequisites)| {
                rivals.sort_by_key(|rival| rival.slot);
                rivals.dedup_by_key(|rival| rival.slot);
                rivals.retain(|rival| {
                    rival.slot != slot && !widest.reach(rival.slot, |_| true).contains(&slot)
                });
                definitions.append(&mut rivals);
                definitions
            };
        Self { named: all.into_iter().enumerate().map(settle).collect() }
    }

    /// The slots that one names, and those that they name in turn if they pass a test.
    fn reach(&self, start: usize, is_followed: impl Fn(&Definition) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting: VecDeque<&Definition> = self.named[start].iter().collect();

        while let Some(next) = waiting.pop_front() {
            if seen.insert(next.slot) {
                found.push(next.slot);
                if is_followed(next) {
                    waiting.extend(&self.named[next.slot]);
                }
            }
        }
        found
    }

    /// What a value needs: all that it names, itself or through functions.
    pub fn needs(&self, slot: usize) -> Vec<usize> {
        self.reach(slot, |definition| definition.is_function)
    }

    /// For each slot, whether it is one of some `sources` or names one, however indirectly.
    pub fn resting_on(&self, sources: Vec<usize>) -> Vec<bool> {
        let mut users = vec![Vec::new(); self.named.len()];
        for (user, named) in self.named.iter().enumerate() {
            for definition in named {
                users[definition.slot].push(user);
            }
        }
        spread(sources, &users)
    }

    /// A function that one slot names, and through which it needs another that it does not name.
    pub fn go_between(&self, user: usize, needed: usize) -> Option<usize> {
        let named = &self.named[user];
        if named.iter().any(|own| own.slot == needed) {
            return None;
        }
        named
            .iter()
            .find(|own| own.is_function && self.needs(own.slot).contains(&needed))
            .map(|own| own.slot)
    }
}

/// For each slot, whether it is one of some `sources` or uses one, however indirectly.
pub fn spread(mut sources: Vec<usize>, users: &[Vec<usize>]) -> Vec<bool> {
    let mut is_reached = vec![false; users.len()];
    while let Some(slot) = sources.pop() {
        if !std::mem::replace(&mut is_reached[slot], true) {
            sources.extend(&users[slot]);
        }
    }
    is_reached
}

/// Slots in an order that works, and the cycles that keep the others out of it.
pub struct Schedule {
    /// The slots of a wave need only those of earlier waves, so they can be computed at once.
    pub waves: Vec<Vec<usize>>,
    /// In each, every slot needs the next, and the last needs the first.
    pub cycles: Vec<Vec<usize>>,
}

impl Schedule {
    /// `needs[slot]` are the slots that must be computed before that one.
    pub fn of(needs: &[Vec<usize>]) -> Self {
        let mut users = vec![Vec::new(); needs.len()];
        for (slot, needed) in needs.iter().enumerate() {
            for &other in needed {
                users[other].push(slot);
            }
        }

        let mut lacking: Vec<usize> = needs.iter().map(Vec::len).collect();
        let mut waves = Vec::new();
        let mut wave: Vec<usize> = (0..needs.len()).filter(|&slot| lacking[slot] == 0).collect();
        while !wave.is_empty() {
            let mut next = Vec::new();
            for &user in wave.iter().flat_map(|&slot| &users[slot]) {
                lacking[user] -= 1;
                if lacking[user] == 0 {
                    next.push(user);
                }
            }
            waves.push(std::mem::replace(&mut wave, next));
        }

        Self { waves, cycles: cycles(needs, |slot| lacking[slot] > 0) }
    }
}

/// Whatever is stuck needs something else that is stuck, so following that ends in a cycle.
fn cycles(needs: &[Vec<usize>], is_stuck: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let mut cycles = Vec::new();
    let mut is_visited = vec![false; needs.len()];

    for start in (0..needs.len()).filter(|&slot| is_stuck(slot)) {
        let mut trail = Vec::new();
        let mut next = Some(start);
        while let Some(slot) = next.filter(|&slot| !is_visited[slot]) {
            is_visited[slot] = true;
            trail.push(slot);
            next = needs[slot].iter().copied().find(|&other| is_stuck(other));
        }

        // A trail that runs into an earlier one has found nothing new.
        if let Some(first) = trail.iter().position(|&slot| Some(slot) == next) {
            cycles.push(trail.split_off(first));
        }
    }
    cycles
}
