//! Gives one erratum its changes.

use super::history::{Fate, History};
use super::ledger::ErrataLedger;
use super::scopes::{Aim, ErratumScopes};
use super::wants;
use crate::base::diagnostic::Outcome;
use crate::guard::format2::{ChangeNature, ChangeRecord, ErratumRecord, NoticeKind, ThingForm};

/// An erratum that no edition has, and the account in which it tells its changes.
pub struct Coverage<'c, 'a> {
    pub history: &'a History,
    pub scopes: &'a ErratumScopes<'a>,
    pub ledger: &'c mut ErrataLedger<'a>,
    pub aim: Aim,
}

impl Coverage<'_, '_> {
    /// The changes of an erratum for an article. The retraction of all of it shows none.
    pub fn changes(
        self,
        kind: NoticeKind,
        shown: Option<&ErratumRecord>,
        article: usize,
    ) -> Outcome<Vec<ChangeRecord>> {
        match (self.aim, kind, shown) {
            (Aim::Article(_), NoticeKind::Retraction, _) => {
                self.ledger.retracted.insert(article);
                Ok(Vec::new())
            }
            (_, _, Some(shown)) => self.once_shown(shown, article),
            (_, _, None) => Ok(self.afresh(kind)),
        }
    }

    /// Those of one that no build has shown yet.
    fn afresh(self, kind: NoticeKind) -> Vec<ChangeRecord> {
        let scope = self.scopes.of(self.aim, |pair| self.ledger.open(pair).is_some());
        let mut changes: Vec<ChangeRecord> =
            scope.iter().filter_map(|&pair| self.ledger.tell(pair)).collect();

        // Two errata may speak of one change.
        let can_share = kind != NoticeKind::Addendum && !matches!(self.aim, Aim::Article(_));
        if changes.is_empty() && can_share {
            changes.extend(scope.iter().filter_map(|pair| self.ledger.told.get(pair).cloned()));
        }
        if changes.is_empty() && kind != NoticeKind::Retraction {
            changes.extend(unrecorded(self.history, self.aim));
        }
        changes
    }

    /// Those of one that has been shown in an article. It keeps its before and after.
    fn once_shown(mut self, shown: &ErratumRecord, article: usize) -> Outcome<Vec<ChangeRecord>> {
        let mut new = self.scopes.of(Aim::Article(article), |_| true);
        new.retain(|&pair| self.history.pairs[pair].before.is_none());

        let mut changes = Vec::new();
        for change in &shown.changes {
            if change.before.is_some() {
                changes.extend(self.retold(change));
            } else {
                changes.push(self.added_again(change, &new).ok_or_else(wants::outdated_addition)?);
            }
        }
        Ok(changes)
    }

    /// What is in no edition has no lasting id, and is known only while it is as it was shown.
    fn added_again(&mut self, shown: &ChangeRecord, new: &[usize]) -> Option<ChangeRecord> {
        if shown.nature == ChangeNature::Unrecorded {
            return unrecorded(self.history, self.aim)
                .filter(|now| self.ledger.is_same(shown.after.as_ref(), now.after.as_ref()));
        }

        let is_it =
            |pair: &&usize| self.ledger.is_same(shown.after.as_ref(), self.history.after(**pair));
        let untold = new.iter().filter(|pair| !self.ledger.told.contains_key(pair)).find(is_it);
        let pair = *untold.or_else(|| new.iter().find(is_it))?;
        self.ledger.tell(pair).or_else(|| self.ledger.told.get(&pair).cloned())
    }

    fn retold(&mut self, change: &ChangeRecord) -> Option<ChangeRecord> {
        let (history, before) = (self.history, change.before.as_ref()?);
        let pair = *history.pair_with_id.get(&before.id)?;

        // A sentence that is shown for the sake of a value in it may still be polished.
        let is_of_value = matches!(self.aim, Aim::Thing(own) if history.known(own).is_value());
        let is_reworded = |after| !before.has_words_of(after, history.renumbers);
        if !is_of_value && change.after.as_ref().is_some_and(is_reworded) {
            self.ledger.watched.insert(pair);
        }
        Some(self.ledger.retell(pair, change.clone()))
    }
}

/// The change of some text that an edition of format 1 has no record of.
fn unrecorded(history: &History, aim: Aim) -> Option<ChangeRecord> {
    let pair = match aim {
        Aim::Thing(pair) if history.pairs[pair].fate == Fate::Unrecorded => {
            history.pairs[pair].host.filter(|_| history.known(pair).is_inline()).unwrap_or(pair)
        }
        Aim::Block(pair) if history.published.lacks_text() => pair,
        Aim::Thing(_) | Aim::Block(_) | Aim::Article(_) => return None,
    };

    let after = history.after(pair).filter(|after| !after.lines().is_empty())?;
    Some(ChangeRecord {
        nature: ChangeNature::Unrecorded,
        before: None,
        after: Some(after.clone()),
    })
}

/// The thing that an erratum is about. One without a target is about the block before it, unless
/// all that it corrects has a better name.
pub fn subject_of(history: &History, aim: Aim, changes: &[ChangeRecord]) -> Option<usize> {
    let block = match aim {
        Aim::Thing(pair) if history.known(pair).form != ThingForm::Group => return Some(pair),
        Aim::Article(_) => return None,
        Aim::Thing(block) | Aim::Block(block) => block,
    };

    let things = changes.iter().filter_map(ChangeRecord::thing);
    let pairs: Vec<usize> =
        things.filter_map(|thing| history.pair_with_id.get(&thing.id).copied()).collect();
    let is_numbered = |pair: &usize| history.known(*pair).number.is_some();

    if pairs.is_empty() || (pairs.contains(&block) && is_numbered(&block)) {
        return Some(block);
    }
    let mut numbered = pairs.iter().copied().filter(is_numbered);
    match (numbered.next(), numbered.next()) {
        (Some(_), Some(_)) if history.known(block).form == ThingForm::Group => Some(block),
        (first, _) => first.or(pairs.contains(&block).then_some(block)).or(pairs.first().copied()),
    }
}
