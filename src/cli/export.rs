//! `export`.

use super::{BookFolder, Session};
use crate::base::diagnostic::Outcome;
use crate::base::{storage, text};
use crate::build::{self, Policy, Proof};
use crate::export::{self, Format, pdf};
use crate::output::{self, Target};
use crate::render::epub;
use crate::render::html::Presentation;
use crate::render::html::site::Press;
use crate::render::html::theme::Theme;
use std::path::PathBuf;

/// An EPUB must say when it last changed. The clock would make builds differ, so a book with no dates gets this.
const UNDATED: &str = "2000-01-01";

/// Writes the book as PDF or EPUB, or its figures as files
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  quadrille export pdf --output book.pdf
  quadrille export epub --output book.epub
  quadrille export figures --output figures --format svg,png")]
pub enum Export {
    /// Prints the book with Chromium or Chrome
    Pdf {
        #[command(flatten)]
        job: Job,
        /// The browser to print with [default: $QUADRILLE_BROWSER, or one on PATH]
        #[arg(long, value_name = "PROGRAM")]
        browser: Option<PathBuf>,
    },
    /// Writes EPUB 3
    Epub(Job),
    /// Writes each figure into a folder, named by its id
    Figures {
        #[command(flatten)]
        job: Job,
        /// The formats, separated by commas
        #[arg(long, short, value_enum, value_delimiter = ',', default_value = "svg,png,csv,latex")]
        format: Vec<Format>,
    },
}

#[derive(clap::Args)]
pub struct Job {
    #[command(flatten)]
    book: BookFolder,
    /// Where to write
    #[arg(long, short, value_name = "PATH")]
    output: PathBuf,
}

impl Job {
    /// Only a book that would build is exported.
    fn proof(&self, session: &mut Session) -> Outcome<Proof> {
        output::admit(&self.output, &crate::book::files::book_root(&self.book.folder)?)?;
        let proof = build::proof(
            &self.book.folder,
            session.registry,
            Policy::default(),
            &mut session.problems,
        )?;
        session.summary = Some(format!("wrote {}", self.output.display()));
        session.require_no_errors().map(|()| proof)
    }
}

fn last_change(proof: &Proof) -> &str {
    let manuscript = &proof.examined.book.manuscript;
    let journals = manuscript
        .settings
        .parts
        .iter()
        .map(|part| &part.journal)
        .chain([&manuscript.settings.journal])
        .flatten();
    let dates = journals
        .map(|journal| &journal.date.0)
        .chain(manuscript.chapters.iter().map(|chapter| &chapter.front.date.0));
    let dates = dates
        .chain(proof.editions.iter().map(|edition| &edition.date))
        .chain(proof.corrections.iter().map(|entry| &entry.correction.date));
    dates.filter(|date| text::is_date(date)).max().map_or(UNDATED, String::as_str)
}

impl Export {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        match self {
            Self::Pdf { job, browser } => {
                let browser = pdf::browser(browser)?;
                storage::replace(&job.output, &pdf::print(&job.proof(session)?.site, &browser)?)
            }
            Self::Epub(job) => {
                let (proof, ignored) = (job.proof(session)?, &mut Vec::new());
                let presentation = Presentation::new(
                    &proof.examined.book,
                    &proof.corrections,
                    Default::default(),
                    ignored,
                );
                let press = Press::new(
                    &presentation,
                    Theme::load(&proof.examined.book.manuscript.files.root, ignored)?,
                );
                storage::replace(
                    &job.output,
                    &epub::write(&presentation, &press, last_change(&proof))?,
                )
            }
            Self::Figures { job, format } => {
                let files = export::figures(&job.proof(session)?.examined.book, &format)?;
                Target { folder: job.output, overwrite: false }.add(&files).map(drop)
            }
        }
    }
}
