//! A book's errata, published and pending.

use crate::book::DirectiveId;
use crate::guard::format2::{ErratumRecord, NoticeKind, Restatement};
use std::collections::HashSet;

/// Every correction of a book.
#[derive(Default)]
pub struct Corrections {
    /// Those that editions have, and then those that wait for the next.
    pub errata: Vec<TrackedErratum>,
    /// The published ones whose directives are not as their records have them.
    pub restated: Vec<Restatement>,
    /// The pairs whose changes have their errata.
    pub explained: HashSet<usize>,
    /// Those that lack one.
    pub wanting: HashSet<usize>,
}

/// An erratum, and where it is in the book.
pub struct TrackedErratum {
    pub record: ErratumRecord,
    /// The edition that has it, if any does yet.
    pub edition: Option<usize>,
    /// An edition keeps an erratum even when this is deleted.
    pub directive: Option<DirectiveId>,
    /// Whether a build has shown it, though no edition has it.
    pub was_shown: bool,
    /// Whether its directive has another note than was published.
    pub is_reworded: bool,
    /// Whether readers are shown that note, and not the recorded one.
    pub has_live_note: bool,
}

impl TrackedErratum {
    /// One whose directive has not been compared with it.
    pub fn new(
        record: ErratumRecord,
        edition: Option<usize>,
        directive: Option<DirectiveId>,
    ) -> Self {
        Self {
            record,
            edition,
            directive,
            was_shown: false,
            is_reworded: false,
            has_live_note: directive.is_some(),
        }
    }

    /// Whether it retracts its whole article.
    pub fn retracts_all(&self) -> bool {
        self.record.kind == NoticeKind::Retraction && self.record.subject.is_none()
    }
}

impl Corrections {
    /// The errata that no edition has yet.
    pub fn pending(&self) -> Vec<ErratumRecord> {
        let pending = self.errata.iter().filter(|own| own.edition.is_none());
        pending.map(|own| own.record.clone()).collect()
    }
}
