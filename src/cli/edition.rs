//! `release` and `diff`.

use super::{BookFolder, Session, emit};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::Lock;
use crate::base::text::{self, put};
use crate::book::files;
use crate::build::{self, Policy, Proof};
use crate::guard::edition::{self, Edition, Released, changes, corrections};

/// Freezes the book's figures and values as an edition
#[derive(clap::Args)]
#[command(
    after_help = "After this, a figure that changes or goes needs an erratum.\n\nExample:\n  quadrille release --name issue-42 --date 2026-01-31"
)]
pub struct Release {
    #[command(flatten)]
    book: BookFolder,
    /// Names the record, `content/editions/NAME.json`
    #[arg(long, value_parser = name)]
    name: String,
    /// The day of publication
    #[arg(long, value_parser = date, value_name = "YYYY-MM-DD")]
    date: String,
}

/// Lists what has changed since the last edition
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille diff my-book")]
pub struct Diff {
    #[command(flatten)]
    book: BookFolder,
}

fn name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.len() <= 100
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || "-_. ".contains(c));
    if is_plain {
        Ok(text.into())
    } else {
        Err("a name starts with a letter or digit, and may also hold `-`, `_`, `.` and spaces")
    }
}

fn date(text: &str) -> Result<String, &'static str> {
    if text::is_date(text) {
        Ok(text.into())
    } else {
        Err("a date is a day of the calendar, written YYYY-MM-DD")
    }
}

impl Release {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let root = files::book_root(&self.book.folder)?;
        let _lock = Lock::on(&root);
        let Proof { examined, editions, corrections, .. } =
            build::proof(&root, session.registry, Policy::default(), &mut session.problems)?;
        Edition::admit(&self.name, &self.date, &editions)?;
        session.require_no_errors()?;
        examined.snapshots.record_new(&examined.changes, &examined.book)?;
        let edition = Edition {
            format: edition::FORMAT,
            name: self.name,
            date: self.date,
            sequence: editions.last().map_or(1, |last| last.sequence.saturating_add(1)),
            items: Released::all(&examined.book).into_iter().map(|(_, item)| item).collect(),
            errata: corrections
                .into_iter()
                .filter(|entry| entry.is_pending)
                .map(|entry| entry.correction)
                .collect(),
        };
        let figures = edition.items.iter().filter(|item| item.is_figure()).count();
        let values = text::count(edition.items.len() - figures, "value");
        session.summary = Some(format!(
            "released {} and {values} in {}",
            text::count(figures, "figure"),
            edition.write(&root)?
        ));
        Ok(())
    }
}

impl Diff {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let examined = build::examine(&self.book.folder, session.registry, &mut session.problems)?;
        examined.finish_progress();
        let editions =
            Edition::load_all(&examined.book.manuscript.files.root, &mut session.problems);
        session.require_no_errors()?;
        let last = editions.last().ok_or_else(|| {
            Diagnostic::error("no edition has been released")
                .help("freeze one with `quadrille release`")
        })?;
        let entries = corrections::reconcile(&examined.book, &editions, true, &mut Vec::new());
        let (current, mut listing) = (Released::all(&examined.book), String::new());
        for pair in changes::pair(&last.items, &current) {
            let is_explained = entries
                .iter()
                .any(|entry| entry.is_pending && Some(&entry.correction.before) == pair.before);
            let status = match (pair.needs_erratum(), is_explained) {
                (true, true) => "; it has an erratum",
                (true, false) => "; it needs an erratum",
                _ => "",
            };
            match (pair.before, pair.after.map(|(_, after)| after)) {
                (Some(before), Some(after)) => {
                    if pair.is_changed() {
                        put!(
                            listing,
                            "changed: {} in {}{status}\n  {}\n",
                            before.title(),
                            after.chapter,
                            pair.details().join("\n  ")
                        );
                    }
                    if before.number != after.number {
                        let (old, new) = (
                            before.number.as_deref().unwrap_or("none"),
                            after.number.as_deref().unwrap_or("unnumbered"),
                        );
                        put!(
                            listing,
                            "renumbered: {} is now {new}; `number={old}` would pin it\n",
                            before.title()
                        );
                    }
                    if before.is_figure()
                        && (&before.key, &before.chapter) != (&after.key, &after.chapter)
                    {
                        put!(
                            listing,
                            "moved: {} in {} is now `{}` in {}, so links to it change\n",
                            before.title(),
                            before.chapter,
                            after.key,
                            after.chapter
                        );
                    }
                }
                (Some(before), None) => {
                    put!(listing, "removed: {} from {}{status}\n", before.title(), before.chapter)
                }
                (None, after) => after.iter().for_each(|after| {
                    put!(listing, "added: {} in {}\n", after.title(), after.chapter)
                }),
            }
        }
        session.summary = listing.is_empty().then(|| {
            format!("nothing has changed since the edition `{}` of {}", last.name, last.date)
        });
        emit(listing).map(drop)
    }
}
