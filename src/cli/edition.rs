//! `release` and `diff`.

use super::{BookFolder, Session, emit, lasting, say};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::Lock;
use crate::base::text;
use crate::book::files;
use crate::build::{self, Assembled, Examined, Policy};
use crate::guard::edition::corrections::Corrections;
use crate::guard::edition::listing::{self, ListedChange};
use crate::guard::edition::published::EditionName;
use crate::guard::edition::reconciliation::reconcile;
use crate::guard::edition::release::{self, NextEdition};
use crate::guard::edition::wants::Soundness;
use crate::guard::notices;
use crate::guard::snapshot::firsts;
use crate::render::proof::{self, ProofSheet};
use std::path::PathBuf;

/// Records all that readers see of the book as an edition
#[derive(clap::Args)]
#[command(after_help = "After this, numbers and links last, and a changed figure needs an erratum.

Examples:
  quadrille release --name first --date 2026-01-31
  quadrille release --issue 43 --name issue-43 --date 2026-03-31")]
pub struct Release {
    #[command(flatten)]
    book: BookFolder,
    /// Names the record, `content/editions/NAME.json`
    #[arg(long, value_parser = name)]
    name: String,
    /// The day of publication
    #[arg(long, value_parser = date, value_name = "YYYY-MM-DD")]
    date: String,
    /// Release one `[[part]]`, by its issue or its title, and leave other new chapters as drafts
    #[arg(long)]
    issue: Option<String>,
}

/// Lists what has changed since the last edition
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quadrille diff my-book\n  quadrille diff --html changes.html")]
pub struct Diff {
    #[command(flatten)]
    book: BookFolder,
    /// Write a page to proofread instead, to a file or else to stdout
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    html: Option<Option<PathBuf>>,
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

        let policy = Policy { releasing: true, ..Policy::default() };
        let Assembled { examined, corrections, .. } =
            &*lasting(build::assemble(&root, session.registry, policy, &mut session.problems)?);
        let Examined { book, snapshots, changes, history } = examined;

        release::admit_name(&self.name, history)?;
        let part = self.issue.map(|issue| release::find_issue(book, &issue)).transpose()?;
        session.require_no_errors()?;

        let name = EditionName { name: self.name, date: self.date };
        let edition = lasting(NextEdition::of(book, history, corrections, name, part)?);
        snapshots.record_new(changes, book)?;
        firsts::record(&book.manuscript, true)?;
        edition.write(book)?;

        session.summary = Some(format!("released {} in {}", edition.contents, edition.path()));
        Ok(())
    }
}

impl Diff {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let examined =
            lasting(build::examine(&self.book.folder, session.registry, &mut session.problems)?);
        let Examined { book, history, .. } = &*examined;

        // Text with a fault in it would be listed as changed.
        session.problems.extend_from_slice(&history.faults_of_text);
        session.problems.extend_from_slice(&history.faults);
        session.require_no_errors()?;
        let Some(last) = history.published.editions.last() else {
            let error = Diagnostic::error("no edition has been released");
            return Err(error.help("freeze one with `quadrille release`"));
        };

        // What a build would object to is listed here, and is no error.
        let soundness = Soundness { has_all_figures: true, has_all_text: true };
        let corrections = reconcile(book, history, soundness, &mut Vec::new());
        let changes = listing::changes(history, &corrections);

        let since = format!("since the edition `{}` of {}", last.name, last.date);
        if history.published.lacks_text() {
            say("the last edition records only figures and values, so no text is compared");
        }
        if changes.is_empty() {
            session.summary = Some(format!("nothing has changed {since}"));
        }

        if !changes.is_empty()
            && changes.iter().all(|change| history.edition_of(change.article).is_none())
        {
            session.summary = Some("no released article has changed".into());
        }

        let Some(file) = self.html else { return emit(listing::text(&changes)).map(drop) };
        let page = proof_page(&examined, &corrections, &changes, last, session)?;
        session.write_page(&page, file, &book.manuscript.files.root)
    }
}

fn proof_page(
    Examined { book, history, .. }: &Examined,
    corrections: &Corrections,
    changes: &[ListedChange],
    last: &EditionName,
    session: &mut Session,
) -> Outcome<String> {
    let wanting = changes.iter().filter(|change| change.is_wanting(corrections)).count();
    let mut summary = match (changes.len(), wanting) {
        (0, _) => "Nothing has changed.".into(),
        (_, 0) => "No change lacks an erratum that it needs.".into(),
        (_, 1) => "One change needs an erratum.".to_string(),
        _ => format!("{wanting} changes need an erratum."),
    };
    if history.published.lacks_text() {
        summary += " That edition records only figures and values, so no text is compared.";
    }

    let files = &book.manuscript.files;
    let sheet = ProofSheet {
        title: format!("Changes since “{}” of {}", last.name, last.date),
        summary,
        blocks: notices::proof::blocks(book, history, corrections, changes),
        labels: book.labels(),
        folder: &files.path(""),
    };
    proof::page(&sheet, &build::theme(&files.root, &mut session.problems)?)
}
