//! The messages for a change that lacks its erratum, and for an erratum that lacks its change.

use super::corrections::Corrections;
use super::differences;
use super::history::{Fate, History};
use super::ledger::{ErrataLedger, OpenChange};
use super::objections::pin;
use super::scopes::Aim;
use super::targets;
use crate::base::diagnostic::Diagnostic;
use crate::book::Book;
use crate::guard::format2::{ChangeNature, Thing};
use std::collections::{BTreeSet, HashSet};

const SHOWN: &str = "an erratum that has been built covers nothing more; \
    if no reader has seen it, `quadrille accept --errata` lets it";
const PUBLISHED: &str = "the erratum that it has is published, and covers only its own change; \
    a new one needs a date of its own";

/// What a book's other errors have spared. Only there is what it lacks really gone.
#[derive(Debug, Clone, Copy)]
pub struct Soundness {
    pub has_all_figures: bool,
    pub has_all_text: bool,
}

/// An error for each change that wants an erratum. One speaks for all that lies in the same thing.
pub fn errors(
    book: &Book,
    history: &History,
    ledger: &ErrataLedger,
    corrections: &Corrections,
    soundness: Soundness,
) -> Vec<Diagnostic> {
    let wanting = &corrections.wanting;
    let restated = corrections.restated.iter();
    let spent: HashSet<&String> = restated.filter_map(|own| own.source.meant.as_ref()).collect();
    let shown = corrections.errata.iter().filter(|own| own.was_shown);
    let with_shown: HashSet<&String> = shown.map(|own| &own.record.article).collect();

    let mut errors = Vec::new();
    let mut gone_articles = HashSet::new();

    for &pair in wanting.iter().collect::<BTreeSet<_>>() {
        let Some(change) = ledger.open(pair) else { continue };
        let (own, thing) = (&history.pairs[pair], history.known(pair));
        let is_data = thing.is_figure() || thing.is_value();
        let has_other_data = change.after.is_some_and(|after| !thing.has_data_of(after));
        let is_certain = soundness.has_all_text
            || (is_data && thing.named && has_other_data)
            || (thing.is_figure()
                && soundness.has_all_figures
                && (has_other_data || change.after.is_none()));
        if !is_certain {
            continue;
        }

        let article = &history.articles[own.article];
        let edition = history.edition_of_pair(pair).map_or("", |edition| &edition.name);
        let error = if article.withdrawn && !history.published.lacks_text() {
            if !gone_articles.insert(own.article) {
                continue;
            }
            gone_article(&article.chapter, edition)
        } else if is_spoken_for(history, wanting, pair) {
            continue;
        } else if ledger.told.contains_key(&pair) {
            changed_again(thing, change)
        } else {
            let error = missing_erratum(history, pair, change, edition);
            match (spent.contains(&thing.id), with_shown.contains(&article.id)) {
                (true, _) => error.note(PUBLISHED),
                (false, true) => error.note(SHOWN),
                (false, false) => error,
            }
        };
        errors.push(history.locate(book, pair, error));
    }
    errors
}

/// Whether the error about another thing leads to an erratum that covers this one too.
fn is_spoken_for(history: &History, wanting: &HashSet<usize>, pair: usize) -> bool {
    let own = &history.pairs[pair];
    let goes_with = |host: usize| {
        wanting.contains(&host)
            && (history.pairs[host].fate == own.fate || !history.known(pair).is_in_flow())
    };
    !history.known(pair).is_figure()
        && !history.known(pair).named
        && own.host.is_some_and(goes_with)
}

fn directive(target: Option<String>) -> String {
    let target = target.map(|target| format!("{target} ")).unwrap_or_default();
    format!("`<<erratum {target}date=YYYY-MM-DD note=\"…\">>`")
}

fn gone_article(chapter: &str, edition: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "`content/{chapter}` has been removed since the edition `{edition}`, and has no erratum"
    ))
    .note("a chapter that is renamed is known again while most of its text is as it was")
    .help(format!(
        "tell the readers, in any chapter: {}",
        directive(Some(format!("{chapter} kind=retraction")))
    ))
}

fn with_details(error: Diagnostic, change: OpenChange) -> Diagnostic {
    match change.before.zip(change.after).map(|(before, after)| differences::between(before, after))
    {
        Some(details) if !details.is_empty() => error.note(details.join("\n")),
        _ => error,
    }
}

fn changed_again(thing: &Thing, change: OpenChange) -> Diagnostic {
    let error = Diagnostic::error(format!(
        "{} has changed again since its erratum was built, and has no erratum for that",
        thing.title()
    ));
    with_details(error, change).help(format!(
        "add another: {}; or, if no reader has seen the first, run `quadrille accept --errata`",
        directive(targets::suggested(thing))
    ))
}

fn missing_erratum(
    history: &History,
    pair: usize,
    change: OpenChange,
    edition: &str,
) -> Diagnostic {
    let thing = history.namesake(pair);
    let fate = match history.pairs[pair].fate {
        Fate::Added => "has been added",
        Fate::Restored => "was withdrawn, but has come back",
        Fate::Removed => "has been removed",
        Fate::Moved => "has been moved",
        _ => "has changed",
    };
    let message =
        format!("{} {fate} since the edition `{edition}`, and has no erratum", thing.title());
    let mut error = with_details(Diagnostic::error(message), change);

    if let (Some(number), Some(old)) = (&thing.number, history.pairs[pair].before) {
        let chapter = &history.published.articles[old.article].chapter;
        if change.nature == ChangeNature::Removed {
            error = error.note(format!(
                "it stood in `content/{chapter}`; if something has taken its place, give that {}",
                pin(thing, number)
            ));
        }
    }

    // In a book that is renumbered, a new thing may have a number that was released for another.
    let is_unsafe = history.renumbers && change.before.is_none() && !thing.named;
    let target = targets::suggested(thing).filter(|_| !is_unsafe);
    let place = match (&target, change.nature) {
        (Some(_), _) => "",
        (None, ChangeNature::Removed) => ", where it stood",
        (None, _) => ", just after it",
    };
    error.help(format!("tell the readers{place}: {}", directive(target)))
}

/// The error for an erratum that has no change to account for.
pub fn needless(history: &History, aim: Aim, target: &str, edition: &str) -> Diagnostic {
    let help = "remove this erratum, or give it `kind=addendum` if it only adds a remark";
    let error = |what: &str| {
        Diagnostic::error(format!("{what} has not changed since the edition `{edition}`"))
    };

    match aim {
        Aim::Block(pair) => error(&history.known(pair).title())
            .note("an erratum without a target corrects the block before it")
            .help(help),
        Aim::Thing(_) | Aim::Article(_) => error(&format!("`{target}`")).help(help),
    }
}

/// The error for an erratum that has been built with some new matter, which is no longer so.
pub fn outdated_addition() -> Diagnostic {
    Diagnostic::error("what this erratum has added has changed since it was built").help(
        "if no reader has seen it, run `quadrille accept --errata`; \
         otherwise put it back, release that, and then correct it",
    )
}

/// The error for an erratum about a chapter that no edition has.
pub fn unreleased(chapter: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "`content/{chapter}` has not been released, so there is nothing to correct"
    ))
    .help("to correct another chapter, name the thing or the chapter's file")
}

/// The error for a directive that may be a new erratum, or an old one in new words.
pub fn unclear_erratum(date: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "it is unclear whether this is the erratum of {date} that readers have seen"
    ))
    .help("give the earlier one its own note back, or give the new one another date")
}
