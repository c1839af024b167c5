//! `export`.

use super::{BookFolder, Session};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage;
use crate::book::files;
use crate::build::{self, Assembled, Policy};
use crate::export::figures::{self, Format};
use crate::export::pdf;
use crate::guard::format2::{ArticleRecord, Thing};
use crate::output::{self, Target};
use crate::render::{Renderer, epub};
use std::collections::HashSet;
use std::path::PathBuf;

/// An EPUB must say when it last changed. The clock would make builds differ, so a book with no
/// dates gets this.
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
        job: ExportJob,
        /// The browser to print with [default: $QUADRILLE_BROWSER, or one on PATH]
        #[arg(long, value_name = "PROGRAM")]
        browser: Option<PathBuf>,
    },
    /// Writes EPUB 3
    Epub(ExportJob),
    /// Writes each figure into a folder, named by its id
    Figures {
        #[command(flatten)]
        job: ExportJob,
        /// The formats, separated by commas
        #[arg(long, short, value_enum, value_delimiter = ',')]
        #[arg(default_value = "svg,png,csv,latex")]
        format: Vec<Format>,
    },
}

// What every export is told. A doc comment here would replace the help of `export epub`.
#[derive(clap::Args)]
pub struct ExportJob {
    #[command(flatten)]
    book: BookFolder,
    /// Where to write
    #[arg(long, short, value_name = "PATH")]
    output: PathBuf,
}

impl ExportJob {
    /// Assembles the book, and lets `also` render it. Only a book that would build is exported.
    fn assemble_with<T>(
        &self,
        session: &mut Session,
        also: impl FnOnce(&Renderer) -> T,
    ) -> Outcome<(Assembled, T)> {
        let folder = &self.book.folder;
        output::admit(&self.output, &files::book_root(folder)?)?;

        let policy = Policy::default();
        let made =
            build::assemble_with(folder, session.registry, policy, &mut session.problems, also)?;

        session.summary = Some(format!("wrote {}", self.output.display()));
        session.require_no_errors()?;
        Ok(made)
    }

    fn assemble(&self, session: &mut Session) -> Outcome<Assembled> {
        let (assembled, ()) = self.assemble_with(session, |_| ())?;
        Ok(assembled)
    }
}

fn write_epub(renderer: &Renderer) -> Outcome<Vec<u8>> {
    epub::write(renderer, renderer.last_change().unwrap_or(UNDATED))
}

/// A figure's files cannot carry the notice of its article, so whoever exports them is told.
fn retracted_figures(Assembled { examined, corrections, .. }: &Assembled) -> Vec<Diagnostic> {
    let retractions = corrections.errata.iter().filter(|erratum| erratum.retracts_all());
    let retracted: HashSet<&String> = retractions.map(|erratum| &erratum.record.article).collect();

    let articles = examined.history.articles.iter().filter(|own| retracted.contains(&own.id));
    let warning = |article: &ArticleRecord| {
        Diagnostic::warning("this article has been retracted, and its figures' files do not say so")
            .in_file(&format!("{}/{}", files::CONTENT, article.chapter))
    };
    articles.filter(|own| own.things.iter().any(Thing::is_figure)).map(warning).collect()
}

impl Export {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        match self {
            Self::Pdf { job, browser } => {
                let browser = pdf::browser(browser)?;
                let site = job.assemble(session)?.site;
                storage::replace(&job.output, &pdf::print(&site, &browser)?)
            }
            Self::Epub(job) => {
                let (_, archive) = job.assemble_with(session, write_epub)?;
                storage::replace(&job.output, &archive?)
            }
            Self::Figures { job, format } => {
                let assembled = job.assemble(session)?;
                session.problems.extend(retracted_figures(&assembled));
                let files = figures::of_book(&assembled.examined.book, &format)?;
                Target { folder: job.output, overwrite: false }.add(&files).map(drop)
            }
        }
    }
}
