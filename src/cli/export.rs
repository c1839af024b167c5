//! `export`.

use super::{BookFolder, Session};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage;
use crate::book::{Manuscript, files};
use crate::build::{self, Assembled, Policy, Rendered};
use crate::document::Volume;
use crate::export::browser;
use crate::export::figures::{self, Format};
use crate::export::pdf::PrintJob;
use crate::guard::format2::{ArticleRecord, Thing};
use crate::output::{self, Target};
use crate::render::{epub, latex};
use std::collections::HashSet;
use std::path::PathBuf;

/// Writes the book as PDF, LaTeX or EPUB, or its figures as files
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  quadrille export pdf --output book.pdf
  quadrille export latex --chapter tours.md --output paper
  quadrille export epub --output book.epub
  quadrille export figures --output figures --format svg,png")]
pub enum Export {
    /// Prints the book with Chromium or Chrome
    Pdf {
        #[command(flatten)]
        job: VolumeJob,
        /// The browser to print with [default: $QUADRILLE_BROWSER, or one on PATH]
        #[arg(long, value_name = "PROGRAM")]
        browser: Option<PathBuf>,
    },
    /// Writes a folder whose main.tex compiles with pdflatex
    Latex(VolumeJob),
    /// Writes EPUB 3
    Epub(VolumeJob),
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

// What every export is told. A doc comment here would replace the help of a subcommand.
#[derive(clap::Args)]
pub struct ExportJob {
    #[command(flatten)]
    book: BookFolder,
    /// Where to write
    #[arg(long, short, value_name = "PATH")]
    output: PathBuf,
}

// The same for an export of the text.
#[derive(clap::Args)]
pub struct VolumeJob {
    #[command(flatten)]
    job: ExportJob,
    /// Only this chapter, as an offprint, with its own solutions and errata
    #[arg(long, value_name = "FILE")]
    chapter: Option<String>,
    /// Adds the list of checks
    #[arg(long)]
    checks: bool,
}

impl ExportJob {
    /// Assembles the book, and lets `also` render it. Only a book that would build is exported.
    fn assemble_with<T>(
        &self,
        session: &mut Session,
        also: impl FnOnce(Rendered) -> T,
    ) -> Outcome<(Assembled, T)> {
        let folder = &self.book.folder;
        output::admit(&self.output, &files::book_root(folder)?)?;

        let policy = Policy::default();
        let (assembled, made) =
            build::assemble_with(folder, session.registry, policy, &mut session.problems, also)?;

        session.summary = Some(format!("wrote {}", self.output.display()));
        session.require_no_errors()?;
        Ok((assembled, made.ok_or_else(Diagnostic::consequence)?))
    }
}

impl VolumeJob {
    /// What `write` makes of the volume that is asked for.
    fn render<T>(
        &self,
        session: &mut Session,
        write: impl FnOnce(&Rendered, &Volume) -> Outcome<T>,
    ) -> Outcome<T> {
        let (_, made) = self.job.assemble_with(session, |rendered| {
            let named = self.chapter.as_ref().map(|name| chapter(&rendered.book.manuscript, name));
            write(
                &rendered,
                &Volume::new(rendered.renderer.document, named.transpose()?, self.checks),
            )
        })?;
        made
    }
}

/// The chapter that a path means. It may start anywhere, and have any ending or none.
fn chapter(manuscript: &Manuscript, written: &str) -> Outcome<usize> {
    let path = written.replace('\\', "/");
    let path =
        path.rsplit_once("content/").map_or(&*path, |(_, rest)| rest).trim_start_matches("./");
    let stem = files::markdown_stem(path).or(path.strip_suffix(".html")).unwrap_or(path);

    let paths = || manuscript.chapters.iter().map(|chapter| chapter.path.as_str());
    let own_stem = |own| files::markdown_stem(own).unwrap_or(own);
    if let Some(exact) = paths().position(|own| own_stem(own) == stem) {
        return Ok(exact);
    }

    let ending = format!("/{stem}");
    let alike: Vec<_> =
        paths().enumerate().filter(|(_, own)| own_stem(own).ends_with(&ending)).collect();
    match alike[..] {
        [(only, _)] => Ok(only),
        [(_, one), (_, other), ..] => {
            Err(Diagnostic::error(format!("the chapter `{written}` could be `{one}` or `{other}`")))
        }
        [] => Err(Diagnostic::unknown("chapter", written, paths())),
    }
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
                let browser = &browser::find(browser)?;
                let pdf = job.render(session, |&Rendered { book, renderer, site }, volume| {
                    PrintJob { renderer, volume, site, browser, root: &book.manuscript.files.root }
                        .print()
                })?;
                storage::replace(&job.job.output, &pdf)
            }
            Self::Latex(job) => {
                let mut project = job
                    .render(session, |made, volume| latex::write(made.renderer.document, volume))?;
                session.problems.append(&mut project.warnings);
                Target { folder: job.job.output, overwrite: false }.add(&project.files).map(drop)
            }
            Self::Epub(job) => {
                let archive =
                    job.render(session, |made, volume| epub::write(made.renderer, volume))?;
                storage::replace(&job.job.output, &archive)
            }
            Self::Figures { job, format } => {
                let (assembled, ()) = job.assemble_with(session, |_| ())?;
                session.problems.extend(retracted_figures(&assembled));
                let files = figures::of_book(&assembled.examined.book, &format)?;
                Target { folder: job.output, overwrite: false }.add(&files).map(drop)
            }
        }
    }
}
