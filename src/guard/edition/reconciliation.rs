//! Holds a book to its editions: every change has its erratum, and every erratum its change.

use super::corrections::{Corrections, TrackedErratum};
use super::coverage::{Coverage, subject_of};
use super::declared::{self, DeclaredErratum};
use super::history::{Fate, History};
use super::ledger::ErrataLedger;
use super::published::{EditionName, unused};
use super::recognition::{self, EarlierErratum, Recognised};
use super::scopes::{Aim, ErratumScopes};
use super::wants::{self, Soundness};
use super::{first_format, shown};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::book::Book;
use crate::book::settings::CorrectionPolicy;
use crate::guard::format2::{ErratumRecord, NoticeKind, Restatement};
use crate::guard::recording::words;
use std::collections::HashSet;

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
        ledger: ErrataLedger::new(history, &scopes, is_strict),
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
    objections.extend(wants::errors(book, history, &ledger, &corrections, soundness));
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

impl<'a> Reconciliation<'a> {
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
                    let tracked = TrackedErratum::new(record, None, Some(declared.id));
                    self.corrections
                        .errata
                        .push(TrackedErratum { was_shown: shown.is_some(), ..tracked });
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
        let (article, edition) = self.what_is_corrected(declared, aim)?;
        let article_id = &history.articles[article].id;

        let coverage = Coverage { history, scopes: self.scopes, ledger: &mut self.ledger, aim };
        let changes = coverage.changes(declared.kind, shown, article)?;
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

    /// The article and the edition that an erratum corrects.
    fn what_is_corrected(
        &mut self,
        declared: &DeclaredErratum,
        aim: Aim,
    ) -> Outcome<(usize, &'a EditionName)> {
        let history = self.history;
        let (article, edition) = match aim {
            Aim::Thing(pair) | Aim::Block(pair) => {
                (history.pairs[pair].article, history.edition_of_pair(pair))
            }
            Aim::Article(article) => (article, history.edition_of(article)),
        };
        let Some(edition @ EditionName { date, .. }) = edition else {
            return Err(wants::unreleased(&history.articles[article].chapter));
        };

        if declared.date < date.as_str() {
            let message =
                format!("this erratum is dated before the edition that it corrects, of {date}");
            self.object(declared, Diagnostic::warning(message));
        }
        Ok((article, edition))
    }

    /// Whether the author has been asked about something near an aim, and need hear no more.
    fn is_in_doubt(&self, aim: Aim) -> bool {
        let (Aim::Thing(pair) | Aim::Block(pair)) = aim else { return false };
        self.scopes
            .with_held(pair)
            .into_iter()
            .any(|own| self.history.pairs[own].fate == Fate::InDoubt)
    }
}
