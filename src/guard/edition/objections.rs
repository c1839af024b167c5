//! What a book is told when a published number or address would no longer mean what it did.

use super::history::History;
use super::traces::Usurpation;
use crate::base::diagnostic::Diagnostic;
use crate::base::{paths, text};
use crate::book::Book;
use crate::book::files::{CONTENT, SETTINGS};
use crate::guard::format2::{Renumbering, Thing, ThingForm};
use crate::guard::matching::Doubt;
use std::collections::HashMap;

/// How many of the things in doubt a message names.
const MOST_NAMED: usize = 6;

const ASK_TO_RENUMBER: &str = "with `renumber = true` in `book.toml`, the book is counted afresh, \
    and the errata list the changes";

/// All such messages. A book whose last edition is of format 1 was never held to its numbers, and
/// is only asked what could put a wrong figure in an erratum.
pub fn to_identities(
    book: &Book,
    history: &History,
    doubts: &[Doubt],
    usurped: &[Usurpation],
) -> Vec<Diagnostic> {
    let mut objections: Vec<Diagnostic> =
        doubts.iter().map(|own| question(book, history, own)).collect();
    if history.published.lacks_text() {
        return objections;
    }

    for Usurpation { pair, what, owner } in usurped {
        let error = Diagnostic::error(format!("{what} was published for {owner}"))
            .help("readers may have cited that, so give this another");
        objections.push(history.locate(book, *pair, error));
    }
    objections.extend(reused_pages(book, history));

    let settings = &book.manuscript.settings;
    if history.renumbers && !settings.renumber {
        let word = history.published.numbering.as_deref().unwrap_or("");
        let error =
            Diagnostic::error(format!("this book was released with `numbering = \"{word}\"`"));
        objections.push(error.in_file(&format!("{CONTENT}/{SETTINGS}")).help(ASK_TO_RENUMBER));
    } else if !history.renumbers {
        objections
            .extend(history.renumbered.iter().filter_map(|own| moved_pin(book, history, own)));
    }
    objections
}

/// The warning for a book of format 1 whose numbers are no longer those of counting.
pub fn to_kept_numbers() -> Diagnostic {
    let message = "figures keep the numbers that they were released with, and new ones fit between";
    Diagnostic::warning(message).help(ASK_TO_RENUMBER).advisory()
}

/// How an author gives a thing a number.
pub fn pin(thing: &Thing, number: &str) -> String {
    match thing.form {
        ThingForm::Equation(_) => format!("`\\tag{{{number}}}`"),
        _ => format!("`number={number}`"),
    }
}

fn question(book: &Book, history: &History, doubt: &Doubt) -> Diagnostic {
    let pair = history.first_pairs[doubt.new[0].article] + doubt.new[0].thing;
    let old: Vec<&Thing> = doubt.old.iter().map(|&old| history.published.thing(old)).collect();
    let (first, last) = (old[0], old[old.len() - 1]);

    if doubt.is_guessed {
        let warning =
            Diagnostic::warning(format!("this is taken to be the published {}", first.title()))
                .note("the last edition records too little to be sure; the next will record more");
        return history.locate(book, pair, warning.advisory());
    }

    let titles: Vec<String> = old.iter().take(MOST_NAMED).map(|thing| thing.title()).collect();
    let number = |thing: &Thing| thing.number.clone().unwrap_or_default();
    let now = history.after(pair).unwrap_or(first);
    let as_new = now.number.clone().unwrap_or_default();

    let error = Diagnostic::error(format!(
        "it is unclear which published {} this is, if any",
        first.series
    ))
    .note(format!(
        "{} stood here, and {} now",
        text::list(&titles, "and"),
        text::count(doubt.new.len(), &first.series)
            + if doubt.new.len() == 1 { " stands here" } else { " stand here" },
    ))
    .help(format!(
        "give it the number that readers know it by, as in {}, or {} if it is new; \
             a published one that is left over then needs an erratum",
        pin(now, &number(last)),
        pin(now, &as_new),
    ));
    history.locate(book, pair, error)
}

/// The error for a thing that its author has given another number than its published one.
fn moved_pin(book: &Book, history: &History, change: &Renumbering) -> Option<Diagnostic> {
    let pair = history.present(&change.of)?;
    let is_at_home = history.articles[history.pairs[pair].article].id == change.article;
    if !history.site(pair)?.is_pinned || !is_at_home || change.old_series != change.new_series {
        return None;
    }

    let Renumbering { old_series, old, new, .. } = change;
    let error =
        Diagnostic::error(format!("this was published as {old_series} {old}, and is now {new}"));
    Some(history.locate(book, pair, error.help(ASK_TO_RENUMBER)))
}

/// The errors for chapters whose pages once were those of other articles.
fn reused_pages(book: &Book, history: &History) -> Vec<Diagnostic> {
    let mut former: HashMap<String, &String> = HashMap::new();
    for article in &history.articles {
        former.extend(
            article.former_pages.iter().map(|page| (paths::loosely(page), &article.chapter)),
        );
    }

    let reused = book.manuscript.chapters.iter().filter_map(|chapter| {
        let owner = former.get(&paths::loosely(&chapter.page))?;
        let message =
            format!("`{}` was published for the article that is now `{owner}`", chapter.page);
        Some(Diagnostic::error(message).in_file(&chapter.source.path).help("rename this chapter"))
    });
    reused.collect()
}
