//! Holds a book to its editions: every change has its erratum, and every erratum its change.

use super::declared::{self, DeclaredErratum};
use super::history::{Fate, History};
use super::ledger::ErrataLedger;
use super::published::unused;
use super::recognition::{self, EarlierErratum, Recognised};
use super::scopes::{Aim, ErratumScopes};
pub use super::wants::Soundness;
use super::{first_format, shown, wants};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::book::settings::CorrectionPolicy;
use crate::book::{Book, DirectiveId};
use crate::guard::format2::{
    ChangeNature, ChangeRecord, ErratumRecord, NoticeKind, Restatement, ThingForm,
};
use crate::guard::recording::words;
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
    /// Whether that has another note than was published.
    pub is_reworded: bool,
    /// Whether readers are shown that note, and not the recorded one.
    pub has_live_note: bool,
}

impl TrackedErratum {
    fn new(record: ErratumRecord, edition: Option<usize>, directive: Option<DirectiveId>) -> Self {
        Self { record, edition, directive, is_reworded: false, has_live_note: directive.is_some() }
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

/// Reconciles a book's errata with its history.
pub fn reconcile(
    book: &Book,
    history: &History,
    soundness: Soundness,
    objections: &mut Vec<Diagnostic>,
) -> Corrections {
    if history.published.editions.is_empty() {
        let error =
            Diagnostic::error("no edition has been released, so there is nothing to correct")
                .help("freeze one with `quadrille release`");
        let errata = declared::directives(book).filter(|_| soundness.has_all_figures);
        objections.extend(errata.map(|id| declared::at_target(book, id, error.clone())));
        return Corrections::default();
    }

    let scopes = ErratumScopes::new(history);
    let declared = declared::all(book, history, &scopes);
    let shown = shown::load(&book.manuscript.files, history).report(objections).unwrap_or_default();
    let is_strict = book.manuscript.settings.corrections == CorrectionPolicy::Strict;

    let mut reconciliation = Reconciliation {
        book,
        history,
        scopes: &scopes,
        ledger: ErrataLedger::new(history, is_strict),
        is_strict,
        ids: history.published.errata.iter().map(|own| own.record.id.clone()).collect(),
        corrections: Corrections::default(),
        objections: Vec::new(),
    };
    reconciliation.account_for(&declared, &shown);

    let Reconciliation { ledger, mut corrections, objections: of_errata, .. } = reconciliation;
    for pair in 0..history.pairs.len() {
        if ledger.is_wanting(pair) {
            corrections.wanting.insert(pair);
        } else if ledger.told.contains_key(&pair)
            || ledger.retracted.contains(&history.pairs[pair].article)
        {
            corrections.explained.insert(pair);
        }
    }

    if soundness.has_all_text {
        objections.extend(history.objections.iter().cloned().chain(of_errata));
    }
    let reworded = corrections.errata.iter().filter(|own| own.is_reworded);
    let reworded = reworded.filter_map(|own| own.record.subject.as_ref()).collect();
    objections.extend(wants::errors(
        book,
        history,
        &ledger,
        &corrections.wanting,
        &reworded,
        soundness,
    ));
    corrections
}

struct Reconciliation<'a> {
    book: &'a Book,
    history: &'a History,
    scopes: &'a ErratumScopes<'a>,
    ledger: ErrataLedger<'a>,
    is_strict: bool,
    /// Those of the errata so far.
    ids: HashSet<String>,
    corrections: Corrections,
    objections: Vec<Diagnostic>,
}

/// An erratum that no edition has.
struct PendingErratum<'a> {
    declared: &'a DeclaredErratum<'a>,
    /// If a site has shown it, its place among those that were shown, and what was shown.
    shown: Option<(usize, &'a ErratumRecord)>,
}

impl Reconciliation<'_> {
    fn object(&mut self, erratum: &DeclaredErratum, message: Diagnostic) {
        self.objections.push(self.book.manuscript.locate(erratum.id, message));
    }

    fn account_for(&mut self, declared: &[DeclaredErratum], shown: &[ErratumRecord]) {
        let published = &self.history.published.errata;
        let mut earlier = Vec::new();
        for own in published {
            earlier.push(EarlierErratum {
                record: &own.record,
                is_of_first_format: own.is_of_first_format,
            });
            let (record, edition) = (own.record.clone(), Some(own.edition));
            self.corrections.errata.push(TrackedErratum::new(record, edition, None));
        }
        earlier.extend(
            shown.iter().map(|record| EarlierErratum { record, is_of_first_format: false }),
        );

        let mut pending = Vec::new();
        let recognised = recognition::recognise(self.book, self.scopes, declared, &earlier);
        for (declared, recognised) in declared.iter().zip(recognised) {
            match recognised {
                Recognised::New => pending.push(PendingErratum { declared, shown: None }),
                Recognised::Earlier(place) if place < published.len() => {
                    self.restate(declared, place, earlier[place]);
                }
                Recognised::Earlier(place) => {
                    pending.push(PendingErratum {
                        declared,
                        shown: Some((place, earlier[place].record)),
                    });
                }
                Recognised::Unclear => self.object(declared, wants::unclear_erratum(declared.date)),
            }
        }

        // What has been shown comes first, and then what says most exactly what it is about.
        pending.sort_by_key(|own| {
            let breadth = match own.declared.aim {
                Ok(Aim::Thing(_)) | Err(_) => 0,
                Ok(Aim::Block(_)) => 1,
                Ok(Aim::Article(_)) => 2,
            };
            (own.shown.map_or(usize::MAX, |(place, _)| place), breadth)
        });
        for PendingErratum { declared, shown } in pending {
            match self.record_of(declared, shown.map(|(_, record)| record)) {
                Ok(record) => {
                    let directive = Some(declared.id);
                    self.corrections.errata.push(TrackedErratum::new(record, None, directive));
                }
                Err(error) => {
                    self.objections.push(declared::at_target(self.book, declared.id, error))
                }
            }
        }
    }

    /// Gives a published erratum its directive.
    fn restate(&mut self, declared: &DeclaredErratum, place: usize, earlier: EarlierErratum) {
        let record = earlier.record;
        let is_reworded = !recognition::says_the_same(self.book, declared, earlier);
        self.corrections.errata[place].directive = Some(declared.id);
        self.corrections.errata[place].is_reworded = is_reworded;

        if declared.kind != record.kind {
            let error = Diagnostic::error("this erratum was published as another `kind=`")
                .help("leave it as it was, and add a new one with a date of its own");
            self.object(declared, error);
        }
        if self.is_strict && is_reworded {
            let error = Diagnostic::error(
                "under `corrections = \"strict\"`, a published note cannot change",
            )
            .note(format!("it read: {}", words::plain(&record.note)))
            .help("restore it, or delete this directive, since its edition keeps the erratum");
            self.object(declared, error);
        }

        // A value in a note may have changed since, and the note must not change with it.
        let is_outdated = !is_reworded
            && !earlier.is_of_first_format
            && !recognition::reads_the_same(declared, record);
        self.corrections.errata[place].has_live_note = !is_outdated;

        let note = if is_outdated { &record.note } else { &declared.site.note };
        let source = &declared.source;
        if earlier.is_of_first_format || (note, source) != (&record.note, &record.source) {
            let (erratum, note, source) = (record.id.clone(), note.clone(), source.clone());
            self.corrections.restated.push(Restatement { erratum, note, source });
        }
    }

    /// The record of an erratum that no edition has.
    fn record_of(
        &mut self,
        declared: &DeclaredErratum,
        shown: Option<&ErratumRecord>,
    ) -> Outcome<ErratumRecord> {
        let history = self.history;
        let aim = declared.aim.clone()?;
        let (article, edition) = match aim {
            Aim::Thing(pair) | Aim::Block(pair) => {
                (history.pairs[pair].article, history.edition_of_pair(pair))
            }
            Aim::Article(article) => (article, history.edition_of(article)),
        };
        let article_id = &history.articles[article].id;
        let edition =
            edition.ok_or_else(|| wants::unreleased(&history.articles[article].chapter))?;

        if declared.date < edition.date.as_str() {
            let message = format!(
                "this erratum is dated before the edition that it corrects, of {}",
                edition.date
            );
            self.object(declared, Diagnostic::warning(message));
        }

        let changes = match (aim, declared.kind) {
            (Aim::Article(_), NoticeKind::Retraction) => {
                self.ledger.retracted.insert(article);
                Vec::new()
            }
            _ => self.changes_of(aim, declared, shown),
        };
        let needs_change = matches!(declared.kind, NoticeKind::Correction | NoticeKind::Minor);
        if changes.is_empty() && needs_change && !self.is_in_doubt(aim) {
            return Err(wants::needless(history, aim, &declared.source.target, &edition.name));
        }

        let subject = subject_of(history, aim, &changes);
        let key = subject.map(|pair| &history.known(pair).key).filter(|key| !key.is_empty());
        let made = || {
            first_format::erratum_anchor(
                key.unwrap_or(article_id),
                declared.date,
                &declared.site.plain_note,
            )
        };

        Ok(ErratumRecord {
            id: unused(shown.map_or_else(made, |shown| shown.id.clone()), &mut self.ids),
            kind: declared.kind,
            date: declared.date.into(),
            note: declared.site.note.clone(),
            article: article_id.clone(),
            corrects: edition.name.clone(),
            subject: subject.map(|pair| history.known(pair).id.clone()),
            source: declared.source.clone(),
            changes,
        })
    }

    /// Whether the author has been asked about something near an aim, and need hear no more.
    fn is_in_doubt(&self, aim: Aim) -> bool {
        let (Aim::Thing(pair) | Aim::Block(pair)) = aim else { return false };
        self.scopes
            .with_held(pair)
            .into_iter()
            .any(|own| self.history.pairs[own].fate == Fate::InDoubt)
    }

    /// An erratum that has been shown keeps its before and after. Only what it adds can grow.
    fn changes_of(
        &mut self,
        aim: Aim,
        declared: &DeclaredErratum,
        shown: Option<&ErratumRecord>,
    ) -> Vec<ChangeRecord> {
        let history = self.history;
        let mut changes = Vec::new();

        for change in shown.into_iter().flat_map(|shown| &shown.changes) {
            let Some(before) = &change.before else { continue };
            let Some(&pair) = history.pair_with_id.get(&before.id) else { continue };

            // A sentence that is shown for the sake of a value in it may still be polished.
            let is_about_words = !matches!(aim, Aim::Thing(own) if history.known(own).is_value());
            if is_about_words
                && change
                    .after
                    .as_ref()
                    .is_some_and(|after| !before.has_words_of(after, history.renumbers))
            {
                self.ledger.watched.insert(pair, declared.date.into());
            }
            changes.push(self.ledger.retell(pair, change.clone()));
        }

        let was_shown = !changes.is_empty();
        let scope = self.scopes.of(aim, |pair| self.ledger.open(pair).is_some());
        for &pair in &scope {
            if !was_shown || history.pairs[pair].before.is_none() {
                changes.extend(self.ledger.tell(pair));
            }
        }

        // Two errata may speak of one change.
        if changes.is_empty()
            && declared.kind != NoticeKind::Addendum
            && !matches!(aim, Aim::Article(_))
        {
            changes.extend(scope.iter().filter_map(|pair| self.ledger.told.get(pair).cloned()));
        }
        if changes.is_empty() && declared.kind != NoticeKind::Retraction {
            changes.extend(unrecorded(history, aim));
        }
        changes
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
fn subject_of(history: &History, aim: Aim, changes: &[ChangeRecord]) -> Option<usize> {
    let block = match aim {
        Aim::Thing(pair) if history.known(pair).form != ThingForm::Group => return Some(pair),
        Aim::Article(_) => return None,
        Aim::Thing(block) | Aim::Block(block) => block,
    };

    let things =
        changes.iter().filter_map(|change| change.before.as_ref().or(change.after.as_ref()));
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
