//! A cover that is being made: which items it has covered, and which options still fit.

use super::problem::{CoverProblem, ItemOrder, Offer, PieceUse};
use crate::maths::bits::has;

/// Some options that do not overlap.
pub struct PartialCover<'p> {
    problem: &'p CoverProblem,
    /// A bit for each item, and then the counts of pieces. It is all that the rest depends on.
    pub key: Vec<u64>,
    pub chosen: Vec<usize>,
    /// For [`ItemOrder::Hardest`]: how many covered items each option has, and for each item how
    /// many of its options have none.
    clashes: Vec<u32>,
    fitting: Vec<u32>,
    /// Work that has not been charged to a budget yet.
    pub steps: u64,
}

impl<'p> PartialCover<'p> {
    /// The cover that has some options, which must fit together.
    pub fn of(problem: &'p CoverProblem, options: &[usize]) -> Self {
        let mut cover = Self {
            problem,
            key: vec![0; problem.words],
            chosen: Vec::new(),
            clashes: Vec::new(),
            fitting: Vec::new(),
            steps: 100,
        };
        if problem.order == ItemOrder::Hardest {
            cover.clashes = vec![0; problem.options.len()];
            cover.fitting = problem.offers.iter().map(|offers| offers.len() as u32).collect();
            cover.steps += (problem.options.len() + problem.items) as u64;
        }
        for &option in options {
            cover.add(option);
        }
        cover
    }

    fn is_covered(&self, item: usize) -> bool {
        has(self.key[item / 64], item % 64)
    }

    #[inline(always)]
    fn has_stock(&self, option: usize) -> bool {
        self.problem.options[option].uses.is_none_or(|PieceUse { kind, copies }| {
            let field = self.problem.stocks[kind];
            (self.key[field.word] >> field.shift & field.mask) + copies <= field.stock
        })
    }

    /// Adds the options that fit, for the item that is to be covered next. False if there is none.
    #[inline]
    pub fn add_ways_on(&mut self, ways: &mut Vec<usize>) -> bool {
        let next = match self.problem.order {
            ItemOrder::First => self.first_bare(),
            ItemOrder::Hardest => self.hardest_bare(),
        };
        let Some(item) = next else { return false };

        let offers = &self.problem.offers[item];
        self.steps += 4 + offers.len() as u64 / 2;
        let two_words = u128::from(self.key[item / 64]) | u128::from(self.key[item / 64 + 1]) << 64;
        let window = (two_words >> (item % 64)) as u64;

        for &Offer { option, head, has_more } in offers {
            let fits = match self.problem.order {
                ItemOrder::First => head & window == 0 && !(has_more && self.overlaps(option)),
                ItemOrder::Hardest => self.clashes[option] == 0,
            };
            if fits && self.has_stock(option) {
                ways.push(option);
            }
        }
        true
    }

    fn overlaps(&mut self, option: usize) -> bool {
        let items = &self.problem.options[option].items;
        self.steps += items.len() as u64;
        items.iter().any(|&item| self.is_covered(item))
    }

    fn first_bare(&self) -> Option<usize> {
        let word = self.key.iter().position(|&word| word != u64::MAX)?;
        let item = 64 * word + self.key[word].trailing_ones() as usize;
        (item < self.problem.items).then_some(item)
    }

    fn hardest_bare(&mut self) -> Option<usize> {
        self.steps += self.problem.items as u64 / 2;
        let bare = (0..self.problem.items).filter(|&item| !self.is_covered(item));
        bare.min_by_key(|&item| self.fitting[item])
    }

    /// Adds an option that fits.
    #[inline]
    pub fn add(&mut self, option: usize) {
        self.chosen.push(option);
        self.flip(option, 1);
    }

    /// Takes the last option out again.
    #[inline]
    pub fn take_back(&mut self) {
        if let Some(option) = self.chosen.pop() {
            self.flip(option, -1);
        }
    }

    #[inline(always)]
    fn flip(&mut self, option: usize, change: i32) {
        let (problem, own) = (self.problem, &self.problem.options[option]);
        self.steps += 2 + own.items.len() as u64 / 2;
        for &item in &own.items {
            self.key[item / 64] ^= 1 << (item % 64);
        }
        if let Some(PieceUse { kind, copies }) = own.uses {
            let field = problem.stocks[kind];
            let (word, pieces) = (&mut self.key[field.word], copies << field.shift);
            *word = if change > 0 { *word + pieces } else { *word - pieces };
        }

        if problem.order == ItemOrder::Hardest {
            for &item in &own.items {
                self.count_clashes(item, change);
            }
        }
    }

    fn count_clashes(&mut self, item: usize, change: i32) {
        let offers = &self.problem.offers[item];
        self.steps += offers.len() as u64 / 2;
        for offer in offers {
            let before = self.clashes[offer.option];
            let after = before.wrapping_add_signed(change);
            self.clashes[offer.option] = after;

            if before == 0 || after == 0 {
                let items = &self.problem.options[offer.option].items;
                self.steps += 2 + items.len() as u64 / 2;
                for &other in items {
                    self.fitting[other] = self.fitting[other].wrapping_add_signed(-change);
                }
            }
        }
    }
}
