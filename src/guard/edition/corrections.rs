//! Holds a book to its last edition: every change has its erratum, and every erratum its change.

use super::changes::{self, Pair};
use super::{Content, Correction, Edition, Released, first_notes, items, targets};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::book::errata::ErratumForm;
use crate::book::evaluate::Product;
use crate::book::resolve::{AmendedContent, Amendment, ResolvedChapters};
use crate::book::{Book, DirectiveId};
use crate::directive::Registry;
use crate::directive::call::Call;
use crate::document::plain_text;
use std::collections::HashSet;

/// A correction, and what it belongs to in the book as it is now.
pub struct TrackedCorrection {
    pub correction: Correction,
    /// Its `<<erratum>>`. An edition keeps a correction even when that is deleted.
    pub directive: Option<DirectiveId>,
    /// What it corrects, if that is still in the book.
    pub subject: Option<DirectiveId>,
    /// Whether no edition has it yet.
    pub is_pending: bool,
}

impl TrackedCorrection {
    /// As the errata page needs it.
    pub fn amendment(&self, registry: &Registry) -> Amendment {
        let Correction { date, note, before, after, .. } = &self.correction;
        Amendment {
            key: before.key.clone(),
            number: before.number.clone(),
            chapter: before.chapter.clone(),
            before: amended(before, registry),
            after: after.as_ref().map(|after| amended(after, registry)),
            date: date.clone(),
            note: note.clone(),
            directive: self.directive,
            subject: self.subject,
        }
    }
}

fn amended(item: &Released, registry: &Registry) -> AmendedContent {
    match &item.content {
        Content::Figure(record) => {
            record.figure(registry).map_or(AmendedContent::Unkept, AmendedContent::Figure)
        }
        Content::Value(value) => AmendedContent::Value(value.clone()),
        Content::Image(_) => AmendedContent::Unkept,
    }
}

/// Every correction of a book: those that editions hold, and then those that wait for the next.
///
/// `is_whole` says that the book has no other errors, so that what it lacks is really gone.
pub fn reconcile(
    chapters: &ResolvedChapters,
    editions: &[Edition],
    is_whole: bool,
    problems: &mut Vec<Diagnostic>,
) -> Vec<TrackedCorrection> {
    let book = chapters.book();
    let last = editions.last();
    let current = if last.is_some() { items::current(book) } else { Vec::new() };
    let pairs = changes::pair(last.map_or(&[], |last| &last.items), &current);

    let mut reconciliation = Reconciliation {
        book,
        last,
        pairs: &pairs,
        is_whole,
        corrections: published(editions, &pairs),
        is_explained: vec![false; pairs.len()],
        problems,
    };
    for erratum in declared_errata(chapters, &reconciliation.corrections) {
        reconciliation.account_for(erratum);
    }
    reconciliation.report_unexplained();
    reconciliation.corrections
}

/// The corrections of every edition. Each is followed from one to the next, since ids may change.
fn published(editions: &[Edition], pairs: &[Pair]) -> Vec<TrackedCorrection> {
    // Each with the place of its subject among the items of the edition that has been reached.
    let mut followed: Vec<(&Correction, Option<usize>)> = Vec::new();

    for (k, edition) in editions.iter().enumerate() {
        if !followed.is_empty() {
            let items: Vec<&Released> = edition.items.iter().collect();
            let partners = changes::partners(&editions[k - 1].items, &items);
            for (_, place) in &mut followed {
                *place = place.and_then(|place| partners[place]);
            }
        }

        for correction in &edition.errata {
            let is_subject = |item| Some(item) == correction.after.as_ref();
            followed.push((correction, edition.items.iter().position(is_subject)));
        }
    }

    let tracked = followed.into_iter().map(|(correction, place)| TrackedCorrection {
        correction: correction.clone(),
        directive: None,
        subject: place.and_then(|place| pairs[place].after).map(|after| after.directive),
        is_pending: false,
    });
    tracked.collect()
}

/// An `<<erratum>>` that corrects this book.
struct DeclaredErratum<'a> {
    id: DirectiveId,
    call: &'a Call,
    target: &'a str,
    date: &'a str,
    note: String,
}

/// A published erratum is known by its target and date, so that rewording it cannot cover a later
/// change. Those whose notes are as they were published come first, to claim their own.
fn declared_errata<'a>(
    chapters: &ResolvedChapters<'a>,
    published: &[TrackedCorrection],
) -> Vec<DeclaredErratum<'a>> {
    let book = chapters.book();
    let mut errata = Vec::new();

    for (id, call) in book.manuscript.calls() {
        if let Some(Product::Erratum(erratum)) = book.product(id)
            && let ErratumForm::Released { target } = &erratum.form
            && let Some(date) = &erratum.date
        {
            let note = plain_text(chapters.note(id));
            errata.push(DeclaredErratum { id, call, target, date, note });
        }
    }

    let notes: HashSet<&String> = published.iter().map(|own| &own.correction.note).collect();
    errata.sort_by_cached_key(|erratum| {
        !notes.contains(&erratum.note) && !first_notes::is_among(book, erratum.id, &notes)
    });
    errata
}

struct Reconciliation<'a> {
    book: &'a Book,
    last: Option<&'a Edition>,
    pairs: &'a [Pair<'a>],
    is_whole: bool,
    corrections: Vec<TrackedCorrection>,
    /// For each pair, whether an erratum accounts for it.
    is_explained: Vec<bool>,
    problems: &'a mut Vec<Diagnostic>,
}

impl Reconciliation<'_> {
    fn report(&mut self, id: DirectiveId, message: Diagnostic) {
        self.problems.push(self.book.manuscript.locate(id, message));
    }

    /// Gives an erratum its published correction, or else the change that it names.
    fn account_for(&mut self, erratum: DeclaredErratum) {
        let is_same = |tracked: &&mut TrackedCorrection| {
            let Correction { target, date, .. } = &tracked.correction;
            tracked.directive.is_none() && target == erratum.target && date == erratum.date
        };
        if let Some(published) = self.corrections.iter_mut().find(is_same) {
            published.directive = Some(erratum.id);
            return;
        }

        let manuscript = &self.book.manuscript;
        let chapter = &manuscript.chapters[erratum.id.chapter].path;
        let found = targets::find(self.book, self.pairs, erratum.target, chapter)
            .map_err(|error| manuscript.locate(erratum.id, error));
        let Some(found) = found.report(self.problems) else { return };

        if let Some(place) = found
            && let Some(before) = correctable(&self.pairs[place])
        {
            self.add_pending(erratum, before, place);
        } else if self.is_whole {
            let target = erratum.call.positional().next();
            let span = target.map_or(&erratum.call.span, |target| &target.span);
            let error = self.needless(erratum.target, found.is_some());
            self.report(erratum.id, error.at(span.clone()));
        }
    }

    fn add_pending(&mut self, erratum: DeclaredErratum, before: &Released, place: usize) {
        if let Some(last) = self.last
            && erratum.date < last.date.as_str()
        {
            let date = &last.date;
            let message =
                format!("this erratum is dated before the edition that it corrects, of {date}");
            self.report(erratum.id, Diagnostic::warning(message));
        }

        let after = self.pairs[place].after;
        let correction = Correction {
            target: erratum.target.into(),
            date: erratum.date.into(),
            note: erratum.note,
            before: before.clone(),
            after: after.map(|after| after.item.clone()),
        };
        self.corrections.push(TrackedCorrection {
            correction,
            directive: Some(erratum.id),
            subject: after.map(|after| after.directive),
            is_pending: true,
        });
        self.is_explained[place] = true;
    }

    /// The error for an erratum that has no change to account for.
    fn needless(&self, target: &str, is_known: bool) -> Diagnostic {
        let Some(last) = self.last else {
            return Diagnostic::error(
                "no edition has been released, so there is nothing to correct",
            )
            .help("freeze one with `quadrille release`");
        };

        if is_known {
            let message = format!("`{target}` has not changed since the edition `{}`", last.name);
            Diagnostic::error(message).help("remove this erratum")
        } else {
            let named = last.items.iter().filter(|item| item.named).map(|item| item.key.as_str());
            Diagnostic::unknown("released figure or value", target, named)
        }
    }

    fn report_unexplained(&mut self) {
        let Some(last) = self.last else { return };

        for (place, pair) in self.pairs.iter().enumerate() {
            let is_unexplained = pair.needs_erratum() && !self.is_explained[place];
            let Some(before) = pair.before.filter(|_| is_unexplained) else { continue };

            if let Some(after) = pair.after {
                let error = missing_erratum(before, "has changed", last);
                self.report(after.directive, error.note(pair.details().join("\n")));
            } else if self.is_whole {
                let error = missing_erratum(before, "has been removed", last).in_file(&last.path());
                self.problems.push(error.note(format!("it stood in `content/{}`", before.chapter)));
            }
        }
    }
}

/// What was released, if an erratum may be about it. A named value that is gone needs none, but
/// may have one.
fn correctable<'a>(pair: &Pair<'a>) -> Option<&'a Released> {
    pair.before.filter(|before| pair.needs_erratum() || (before.named && pair.after.is_none()))
}

fn missing_erratum(before: &Released, fate: &str, last: &Edition) -> Diagnostic {
    let (title, edition) = (before.title(), &last.name);
    let target = before.number.as_ref().filter(|_| !before.named).unwrap_or(&before.key);

    Diagnostic::error(format!("{title} {fate} since the edition `{edition}`, and has no erratum"))
        .help(format!("tell the readers: `<<erratum {target} date=YYYY-MM-DD note=\"…\">>`"))
}
