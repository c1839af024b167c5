//! Which results of an earlier evaluation still stand after an edit. Only a preview asks.
//!
//! A directive is *stale* if it has no twin, if a name or a file of its inquiries would now get
//! another answer, or if it names something stale. Any other gives what its twin gave.

use super::errata::ErratumForm;
use super::inquiries::{Inquiries, NameAnswer};
use super::manuscript::{DirectiveId, Manuscript};
use super::names::Slots;
use super::product::Product;
use super::schedule;
use super::scope::Computed;
use super::twins::Twins;
use crate::eval::{Checked, NameMeaning, NameUse, Supplies};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// What an evaluation leaves behind, besides its products.
pub struct Workings {
    /// The directive of each slot, and what it holds.
    pub slots: Vec<DirectiveId>,
    pub computed: Vec<OnceLock<Computed>>,
    pub supplies: FxHashMap<DirectiveId, Supplies>,
    /// By chapter and directive.
    pub inquiries: Vec<Vec<Arc<Inquiries>>>,
    /// If it built on an earlier one, how many directives it did not have to run.
    pub spared: Option<usize>,
}

/// A book as it was last evaluated.
#[derive(Clone, Copy)]
pub struct EarlierWork<'a> {
    pub manuscript: &'a Manuscript,
    pub products: &'a [Vec<Option<Product>>],
    pub workings: &'a Workings,
}

impl<'a> EarlierWork<'a> {
    fn slot(&self, id: DirectiveId) -> Option<usize> {
        self.workings.slots.binary_search(&id).ok()
    }

    fn inquiries(&self, id: DirectiveId) -> &'a Arc<Inquiries> {
        &self.workings.inquiries[id.chapter][id.index]
    }
}

/// An earlier evaluation, as it bears on the book now.
pub struct Reuse<'a> {
    earlier: EarlierWork<'a>,
    manuscript: &'a Manuscript,
    slots: Arc<Slots>,
    pub twins: Twins,
    /// By earlier slot, the slot of its twin.
    present_slots: Vec<Option<usize>>,
    /// Whether any of those is another number.
    have_slots_moved: bool,
    /// By present slot.
    is_stale: Vec<bool>,
    /// By chapter and directive, the twin whose result stands.
    kept: Vec<Vec<Option<DirectiveId>>>,
}

impl<'a> Reuse<'a> {
    /// Finds all that is stale, before anything is run.
    pub fn new(earlier: EarlierWork<'a>, manuscript: &'a Manuscript, slots: Arc<Slots>) -> Self {
        let twins = Twins::of(manuscript, earlier.manuscript);

        let mut present_slots = vec![None; earlier.workings.slots.len()];
        let mut have_slots_moved = false;
        for (slot, &id) in slots.directives.iter().enumerate() {
            if let Some(before) = twins.of_directive(id).and_then(|twin| earlier.slot(twin)) {
                present_slots[before] = Some(slot);
                have_slots_moved |= before != slot;
            }
        }

        let (is_stale, kept) = (Vec::new(), Vec::new());
        let mut reuse = Self {
            earlier,
            manuscript,
            slots,
            twins,
            present_slots,
            have_slots_moved,
            is_stale,
            kept,
        };
        reuse.is_stale = reuse.stale_slots();
        reuse.kept = manuscript.for_each_directive(|id| {
            let twin = reuse.twins.of_directive(id)?;
            reuse.stands(earlier.inquiries(twin), id.chapter).then_some(twin)
        });
        reuse
    }

    fn stale_slots(&self) -> Vec<bool> {
        let mut changed = Vec::new();
        let mut users = vec![Vec::new(); self.slots.directives.len()];

        for (slot, &id) in self.slots.directives.iter().enumerate() {
            let asked = self.twins.of_directive(id).map(|twin| self.earlier.inquiries(twin));
            let Some(asked) = asked.filter(|own| self.has_same_answers(own, id.chapter)) else {
                changed.push(slot);
                continue;
            };
            for named in asked.slots().filter_map(|before| self.present_slots[before]) {
                users[named].push(slot);
            }
        }
        schedule::spread(changed, &users)
    }

    fn has_same_answers(&self, asked: &Inquiries, chapter: usize) -> bool {
        let means_the_same = |(name, &before): (&String, &NameAnswer)| {
            let now = NameAnswer::of(self.slots.find(name, chapter, self.manuscript).as_ref());
            match before {
                NameAnswer::Slot(slot) => {
                    self.present_slots[slot].map(NameAnswer::Slot) == Some(now)
                }
                NameAnswer::Nothing | NameAnswer::Unclear => before == now,
            }
        };
        asked.names.iter().all(means_the_same)
            && asked.files.iter().all(|(file, before)| file.answer(self.manuscript) == *before)
    }

    /// Whether a result still stands, given the inquiries that led to it and its present chapter.
    pub fn stands(&self, asked: &Inquiries, chapter: usize) -> bool {
        let is_fresh =
            |before: usize| self.present_slots[before].is_some_and(|own| !self.is_stale[own]);
        !asked.must_run_again
            && self.has_same_answers(asked, chapter)
            && asked.slots().all(is_fresh)
    }

    /// What a directive gave before, if that still stands.
    pub fn kept(&self, id: DirectiveId) -> Option<KeptResult<'_>> {
        Some(KeptResult { reuse: self, twin: self.kept[id.chapter][id.index]? })
    }

    /// Every directive whose result still stands.
    pub fn all_kept(&self) -> impl Iterator<Item = (DirectiveId, KeptResult<'_>)> {
        self.manuscript.directives().filter_map(|id| Some((id, self.kept(id)?)))
    }

    /// Whether a chapter has not even been read again.
    pub fn is_same_chapter(&self, chapter: usize) -> bool {
        let before = self.twins.of_chapter(chapter);
        let before = before.and_then(|number| self.earlier.manuscript.chapters.get(number));
        before.is_some_and(|before| Arc::ptr_eq(before, &self.manuscript.chapters[chapter]))
    }

    fn present_slot(&self, before: usize) -> usize {
        self.present_slots[before].expect("whatever a standing result names has a twin")
    }

    /// The inquiries of a result that stands, with the slots as they are numbered now.
    pub fn renumbered(&self, asked: &Arc<Inquiries>) -> Arc<Inquiries> {
        let mut asked = asked.clone();
        if self.have_slots_moved && asked.slots().next().is_some() {
            for answer in Arc::make_mut(&mut asked).names.values_mut() {
                if let NameAnswer::Slot(slot) = answer {
                    *slot = self.present_slot(*slot);
                }
            }
        }
        asked
    }

    /// Does the same for the names of one of its claims.
    pub fn renumber(&self, names: &mut [NameUse]) {
        for name in names {
            if let NameMeaning::Defined(slot) = &mut name.meaning {
                *slot = self.present_slot(*slot);
            }
        }
    }
}

/// What one directive gave before, in the terms of the book as it is now.
#[derive(Clone, Copy)]
pub struct KeptResult<'a> {
    reuse: &'a Reuse<'a>,
    twin: DirectiveId,
}

impl<'a> KeptResult<'a> {
    /// What its slot held.
    pub fn computed(self) -> Option<Computed> {
        let earlier = self.reuse.earlier;
        match earlier.workings.computed[earlier.slot(self.twin)?].get()? {
            Computed::Draft(draft) => Some(Computed::Draft(draft.clone())),
            Computed::Value(defined) => Some(Computed::Value(defined.clone())),
            Computed::Function(..) => None,
        }
    }

    /// What it asked, with the slots as they were numbered then.
    pub fn asked(self) -> &'a Arc<Inquiries> {
        self.reuse.earlier.inquiries(self.twin)
    }

    /// The same as they are numbered now.
    pub fn inquiries(self) -> Arc<Inquiries> {
        self.reuse.renumbered(self.asked())
    }

    /// The data that it read.
    pub fn supplies(self) -> Option<&'a Supplies> {
        self.reuse.earlier.workings.supplies.get(&self.twin)
    }

    /// Its product. A figure stays the very same one, unless a slot that it names has moved.
    pub fn product(self) -> Option<Product> {
        let Self { reuse, twin } = self;
        let mut product = reuse.earlier.products.get(twin.chapter)?[twin.index].clone()?;

        let renumber = |claims: &mut [Checked]| {
            claims.iter_mut().for_each(|claim| reuse.renumber(&mut claim.names));
        };
        let names_a_slot = || self.asked().slots().next().is_some();
        match &mut product {
            Product::Figure(finished) if reuse.have_slots_moved && names_a_slot() => {
                renumber(&mut Arc::make_mut(finished).claims);
            }
            Product::Checked(claim) => reuse.renumber(&mut claim.names),
            Product::Erratum(erratum) => {
                renumber(&mut erratum.refuted);
                renumber(&mut erratum.upheld);
                if let ErratumForm::Misprint { printed, corrected } = &mut erratum.form {
                    for figure in [printed, corrected] {
                        let slot = reuse.present_slot(reuse.earlier.slot(*figure)?);
                        *figure = reuse.slots.directives[slot];
                    }
                }
            }
            Product::Figure(_) | Product::Named(_) | Product::Printed(_) | Product::Listing(_) => {}
        }
        Some(product)
    }
}
