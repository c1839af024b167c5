//! Keeps account of which changes readers have been told of, and which need an erratum yet.

use super::history::{Fate, History};
use super::scopes::ErratumScopes;
use crate::guard::format2::{ChangeNature, ChangeRecord, Thing, ThingForm};
use std::collections::{HashMap, HashSet};

/// A change that no erratum has yet.
#[derive(Clone, Copy)]
pub struct OpenChange<'a> {
    pub nature: ChangeNature,
    pub before: Option<&'a Thing>,
    pub after: Option<&'a Thing>,
}

/// What the errata since the last edition have told.
pub struct ErrataLedger<'a> {
    history: &'a History,
    scopes: &'a ErratumScopes<'a>,
    is_strict: bool,
    /// The latest change that has been told of each pair.
    pub told: HashMap<usize, ChangeRecord>,
    /// The pairs whose new wording a site has shown in an erratum.
    pub watched: HashSet<usize>,
    /// The articles that are being retracted. Nothing more need be said of them.
    pub retracted: HashSet<usize>,
}

impl<'a> ErrataLedger<'a> {
    /// One in which nothing has been told.
    pub fn new(history: &'a History, scopes: &'a ErratumScopes, is_strict: bool) -> Self {
        let (told, watched, retracted) = (HashMap::new(), HashSet::new(), HashSet::new());
        Self { history, scopes, is_strict, told, watched, retracted }
    }

    /// Whether a reader would see no difference.
    pub fn is_same(&self, before: Option<&Thing>, after: Option<&Thing>) -> bool {
        match (before, after) {
            (Some(before), Some(after)) => before.is_kept_by(after, self.history.renumbers),
            (before, after) => before.is_none() && after.is_none(),
        }
    }

    /// How a thing differs from what readers have last been shown.
    pub fn open(&self, pair: usize) -> Option<OpenChange<'_>> {
        let after = self.history.after(pair);
        let Some(told) = self.told.get(&pair) else {
            let nature =
                self.history.pairs[pair].fate.nature().filter(|_| self.history.is_told(pair))?;
            return Some(OpenChange { nature, before: self.history.before(pair), after });
        };

        let before = told.after.as_ref();
        let nature = nature_of(before, after);
        (!self.is_same(before, after)).then_some(OpenChange { nature, before, after })
    }

    /// Tells a thing's open change, if it has one.
    pub fn tell(&mut self, pair: usize) -> Option<ChangeRecord> {
        let OpenChange { nature, before, after } = self.open(pair)?;
        let change = ChangeRecord { nature, before: before.cloned(), after: after.cloned() };
        self.told.insert(pair, change.clone());
        Some(change)
    }

    /// Takes a change that a site has shown. It starts from the one before it, even if an erratum
    /// between them has been deleted.
    pub fn retell(&mut self, pair: usize, mut change: ChangeRecord) -> ChangeRecord {
        let shown =
            self.told.get(&pair).map_or(self.history.before(pair), |told| told.after.as_ref());
        if !self.is_same(shown, change.after.as_ref()) {
            change.nature = nature_of(shown, change.after.as_ref());
            change.before = shown.cloned();
        }
        self.told.insert(pair, change.clone());
        change
    }

    /// Whether a thing has an open change that readers must be told of.
    pub fn is_wanting(&self, pair: usize) -> bool {
        let own = &self.history.pairs[pair];
        let Some(OpenChange { nature, before, after }) = self.open(pair) else { return false };
        let Some(thing) = before.or(after).filter(|_| !self.retracted.contains(&own.article))
        else {
            return false;
        };

        // What is in a line is covered by the text of the line, and format 1 knows no text.
        let is_recorded = !self.history.published.lacks_text();
        let has_left_its_line =
            before.zip(after).is_some_and(|(old, new)| old.within != new.within);
        let is_held_strictly = self.is_strict
            && is_recorded
            && (!thing.is_inline() || (has_left_its_line && thing.number.is_some()));

        is_held_strictly
            || self.watched.contains(&pair)
            || match nature {
                ChangeNature::Changed => {
                    let is_guarded = thing.is_figure() || (thing.is_value() && thing.named);
                    is_guarded && after.is_some_and(|after| !thing.has_data_of(after))
                }
                ChangeNature::Removed => {
                    thing.is_figure() || (is_recorded && self.is_missed(pair, thing))
                }
                ChangeNature::Added => own.fate != Fate::Added,
                ChangeNature::Moved | ChangeNature::Unrecorded => false,
            }
    }

    /// Whether a reader could have cited something that is gone. The parts of a group speak for it.
    fn is_missed(&self, pair: usize, thing: &Thing) -> bool {
        let of_host = self.history.pairs[pair].host.map(|host| self.history.pairs[host].fate);
        match &thing.form {
            ThingForm::Group => false,
            ThingForm::Value { printed: None, .. } => !self.scopes.printers_of(thing).is_empty(),
            ThingForm::Value { printed: Some(_), .. } => {
                thing.named && matches!(of_host, Some(Fate::Changed | Fate::Removed))
            }
            _ => thing.number.is_some(),
        }
    }
}

fn nature_of(before: Option<&Thing>, after: Option<&Thing>) -> ChangeNature {
    match (before, after) {
        (None, _) => ChangeNature::Added,
        (Some(_), None) => ChangeNature::Removed,
        (Some(_), Some(_)) => ChangeNature::Changed,
    }
}
