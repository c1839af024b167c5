//! Holds a book to its last edition: every change has its erratum, and every erratum its change.

use super::changes::{self, Pair};
use super::{Correction, Edition, Released, shown};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::book::errata::Form;
use crate::book::evaluate::Product;
use crate::book::outline::loose_id;
use crate::book::{Book, DirectiveId};
use crate::directive::call::Call;

/// A correction for the errata page.
pub struct Entry {
    pub correction: Correction,
    /// Its `<<erratum>>`. An edition keeps a correction even when that is deleted.
    pub directive: Option<DirectiveId>,
    /// What it corrects, if that is still in the book.
    pub subject: Option<DirectiveId>,
    /// Whether no edition has it yet.
    pub is_pending: bool,
}

/// Whether a number is the target, or one of its parts: `3(a)` is meant by `3a`, and by `3`.
fn is_numbered(item: &Released, target: &str) -> bool {
    let bare = |number: &str| number.replace(['(', ')'], "");
    item.number.as_ref().is_some_and(|number| {
        bare(number) == bare(target) || number.split('(').next() == Some(target)
    })
}

/// The pair that an erratum names: by released id or name, by released number, or by present id.
fn named(book: &Book, pairs: &[Pair], target: &str, chapter: &str) -> Outcome<Option<usize>> {
    let is_called = |item: &Released| item.key.replace('_', "-") == target.replace('_', "-");
    let group = book.outline.ids.get(&loose_id(target)).filter(|found| found.label == "figure");
    let is_in_group = |(site, item): &(DirectiveId, Released)| {
        group.is_some_and(|group| {
            group.chapter == site.chapter
                && is_numbered(item, group.number.as_deref().unwrap_or(""))
        })
    };
    type Test<'t> = &'t dyn Fn(&Pair, &Released) -> bool;
    let tests: [Test; 4] = [
        &|_, before| is_called(before) && (before.named || before.is_figure()),
        &|_, before| is_numbered(before, target),
        &|pair, _| pair.after.is_some_and(|(_, after)| after.named && is_called(after)),
        &|pair, _| pair.after.is_some_and(is_in_group),
    ];
    // Numbers by article, and the names of values, can recur: the erratum's own chapter comes first, and then a change.
    let preference = |&k: &usize| {
        (pairs[k].before.is_none_or(|before| before.chapter != chapter), !pairs[k].needs_erratum())
    };
    for test in tests {
        let fitting = (0..pairs.len())
            .filter(|&k| pairs[k].before.is_some_and(|before| test(&pairs[k], before)));
        let Some(best) = fitting.clone().min_by_key(preference) else { continue };
        if pairs[best].needs_erratum()
            && fitting.filter(|k| preference(k) == preference(&best)).count() > 1
        {
            return Err(Diagnostic::error(format!("`{target}` could mean several changes")).help(
                "put this erratum in the chapter that it corrects, and give each part of a figure its own",
            ));
        }
        return Ok(Some(best));
    }
    Ok(None)
}

/// The corrections of every edition. Each is followed from one edition to the next, since ids may change.
fn published(editions: &[Edition], pairs: &[Pair]) -> Vec<Entry> {
    let mut followed: Vec<(&Correction, Option<usize>)> = Vec::new();
    for (k, edition) in editions.iter().enumerate() {
        if !followed.is_empty() {
            let partners = changes::partners(
                &editions[k - 1].items,
                &edition.items.iter().collect::<Vec<_>>(),
            );
            followed
                .iter_mut()
                .for_each(|(_, place)| *place = place.and_then(|place| partners[place]));
        }
        let place = |correction: &Correction| {
            edition.items.iter().position(|item| Some(item) == correction.after.as_ref())
        };
        followed.extend(edition.errata.iter().map(|correction| (correction, place(correction))));
    }
    let entry = |(correction, place): (&Correction, Option<usize>)| Entry {
        correction: correction.clone(),
        directive: None,
        subject: place.and_then(|place| Some(pairs[place].after?.0)),
        is_pending: false,
    };
    followed.into_iter().map(entry).collect()
}

/// `is_whole` says that the book has no other errors, so that what is missing from it is really gone.
pub fn reconcile(
    book: &Book,
    editions: &[Edition],
    is_whole: bool,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Entry> {
    let current = if editions.is_empty() { Vec::new() } else { Released::all(book) };
    let pairs = changes::pair(editions.last().map_or(&[], |last| &last.items), &current);
    let mut entries = published(editions, &pairs);
    let mut is_explained = vec![false; pairs.len()];
    let erratum = |(site, call)| match book.product(site)? {
        Product::Erratum(erratum) => match (&erratum.form, &erratum.date) {
            (Form::Released { target }, Some(date)) => {
                Some((site, call, target, date, book.phrase_text(site, "note")))
            }
            _ => None,
        },
        _ => None,
    };
    let mut errata: Vec<(DirectiveId, &Call, _, _, _)> =
        book.manuscript.calls().filter_map(erratum).collect();
    // A published erratum is known by its target and date, so rewording it cannot cover a later change. Exact notes claim theirs first.
    errata.sort_by_key(|(.., note)| !entries.iter().any(|entry| entry.correction.note == *note));
    for (site, call, target, date, note) in errata {
        let is_same = |entry: &&mut Entry| {
            entry.directive.is_none()
                && (&entry.correction.target, &entry.correction.date) == (target, date)
        };
        if let Some(entry) = entries.iter_mut().find(is_same) {
            entry.directive = Some(site);
            continue;
        }
        let found = named(book, &pairs, target, &book.manuscript.chapters[site.chapter].path);
        let Some(found) =
            found.map_err(|error| book.manuscript.locate(site, error)).report(problems)
        else {
            continue;
        };
        let change = found.filter(|&k| {
            pairs[k].needs_erratum()
                || pairs[k].before.is_some_and(|before| before.named) && pairs[k].after.is_none()
        });
        if let Some((k, before)) = change.and_then(|k| Some((k, pairs[k].before?.clone()))) {
            let after = pairs[k].after.map(|(_, after)| after.clone());
            let correction =
                Correction { target: target.clone(), date: date.clone(), note, before, after };
            entries.push(Entry {
                correction,
                directive: Some(site),
                subject: pairs[k].after.map(|after| after.0),
                is_pending: true,
            });
            is_explained[k] = true;
            let early = editions.last().filter(|last| *date < last.date);
            problems.extend(early.map(|last| {
                book.manuscript.locate(
                    site,
                    Diagnostic::warning(format!(
                        "this erratum is dated before the edition that it corrects, of {}",
                        last.date
                    )),
                )
            }));
        } else if is_whole {
            let error = match editions.last() {
                None => Diagnostic::error(
                    "no edition has been released, so there is nothing to correct",
                )
                .help("freeze one with `quadrille release`"),
                Some(last) if found.is_some() => Diagnostic::error(format!(
                    "`{target}` has not changed since the edition `{}`",
                    last.name
                ))
                .help("remove this erratum"),
                Some(last) => Diagnostic::unknown(
                    "released figure or value",
                    target,
                    last.items.iter().filter(|item| item.named).map(|item| item.key.as_str()),
                ),
            };
            problems.push(
                book.manuscript.locate(
                    site,
                    error.at(call
                        .positional()
                        .next()
                        .map_or(call.span.clone(), |target| target.span.clone())),
                ),
            );
        }
    }
    let unexplained = pairs.iter().zip(is_explained).filter(|(pair, explained)| {
        pair.needs_erratum() && !explained && (is_whole || pair.after.is_some())
    });
    for (pair, before, last) in
        unexplained.filter_map(|(pair, _)| Some((pair, pair.before?, editions.last()?)))
    {
        let fate = if pair.after.is_some() { "has changed" } else { "has been removed" };
        let target = before.number.as_ref().filter(|_| !before.named).unwrap_or(&before.key);
        let error = Diagnostic::error(format!(
            "{} {fate} since the edition `{}`, and has no erratum",
            before.title(),
            last.name
        ))
        .help(format!("tell the readers: `<<erratum {target} date=YYYY-MM-DD note=\"…\">>`"));
        problems.push(match pair.after {
            Some((site, _)) => book.manuscript.locate(*site, error.note(pair.details().join("\n"))),
            None => error
                .in_file(&shown(&format!("{}.json", last.name)))
                .note(format!("it stood in `content/{}`", before.chapter)),
        });
    }
    entries
}
