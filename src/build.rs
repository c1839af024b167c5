//! The pipeline: load, evaluate, resolve, compare, render, write. Every fault of a book comes out in one run.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome, Severity};
use crate::base::storage::Lock;
use crate::book::outline::Outline;
use crate::book::{Book, Manuscript, evaluate, files};
use crate::directive::Registry;
use crate::guard::edition::Edition;
use crate::guard::edition::corrections::{self, Entry};
use crate::guard::snapshot::{Change, Snapshots};
use crate::output::{self, Written};
use crate::render::html::Presentation;
use crate::render::html::site::{Press, Site};
use crate::render::html::theme::Theme;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

#[derive(Debug, Clone, Copy, Default)]
pub struct Policy {
    /// A missing or orphaned snapshot is an error.
    pub locked: bool,
    pub deny_warnings: bool,
    /// Changed figures and missing errata are only warnings, so that a preview never stops for them.
    pub drafting: bool,
}

/// A book with everything computed, and how it differs from its snapshots.
pub struct Examined {
    pub book: Book,
    pub snapshots: Snapshots,
    pub changes: Vec<Change>,
    progress: ProgressBar,
}

/// A book that is ready to be written, if its run found no errors.
pub struct Proof {
    pub examined: Examined,
    pub editions: Vec<Edition>,
    pub corrections: Vec<Entry>,
    pub site: Site,
}

pub fn has_errors(problems: &[Diagnostic]) -> bool {
    problems.iter().any(Diagnostic::is_error)
}

/// In order of place, without repeats or mere consequences.
pub fn tidy(mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let had_errors = has_errors(&problems);
    let mut seen = HashSet::new();
    problems.retain(|problem| {
        problem.severity() != Severity::Consequence && seen.insert(problem.identity())
    });
    problems.sort_by_cached_key(Diagnostic::sort_key);
    if had_errors && !has_errors(&problems) {
        problems.push(Diagnostic::error("a name is used whose definition could not be computed"));
    }
    problems
}

/// The bar appears only once a build has proved to be a long one.
fn ticker(progress: &ProgressBar) -> impl Fn() + Sync {
    || {
        progress.inc(1);
        if progress.position().is_multiple_of(8)
            && progress.is_hidden()
            && progress.elapsed() > Duration::from_millis(500)
        {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

pub fn examine(
    folder: &Path,
    registry: &Registry,
    problems: &mut Vec<Diagnostic>,
) -> Outcome<Examined> {
    let manuscript = Manuscript::load(folder, registry, problems)?;
    let snapshots = Snapshots::open(&manuscript.files.root);
    let work = manuscript
        .calls()
        .map(|(_, call)| 1 + u64::from(call.name.is_some() || call.kind.is_figure()))
        .sum::<u64>();
    let progress = ProgressBar::with_draw_target(
        Some(work + manuscript.chapters.len() as u64),
        ProgressDrawTarget::hidden(),
    )
    .with_style(
        ProgressStyle::with_template("building {wide_bar} {percent}%")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
    .with_finish(indicatif::ProgressFinish::AndClear);
    let products = evaluate::evaluate(
        &manuscript,
        registry,
        &|name, search| snapshots.recall(name, search),
        &ticker(&progress),
        problems,
    );
    let outline = Outline::resolve(&manuscript, &products, problems);
    let book = Book { manuscript, products, outline };
    let changes = snapshots.compare(&book, !has_errors(problems), problems);
    Ok(Examined { book, snapshots, changes, progress })
}

impl Examined {
    pub fn finish_progress(&self) {
        self.progress.finish_and_clear();
    }
}

/// Everything short of writing.
pub fn proof(
    folder: &Path,
    registry: &Registry,
    policy: Policy,
    problems: &mut Vec<Diagnostic>,
) -> Outcome<Proof> {
    let examined = examine(folder, registry, problems)?;
    let (book, root) = (&examined.book, &examined.book.manuscript.files.root);
    let editions = Edition::load_all(root, problems);
    let mut guards: Vec<Diagnostic> = examined
        .changes
        .iter()
        .filter_map(|change| change.diagnostic(book, policy.locked))
        .collect();
    let corrections = corrections::reconcile(book, &editions, !has_errors(problems), &mut guards);
    problems.extend(
        guards.into_iter().map(|guard| {
            if policy.drafting { guard.with_severity(Severity::Warning) } else { guard }
        }),
    );
    let changed = examined
        .changes
        .iter()
        .filter(|change| change.is_changed())
        .map(|change| change.name.as_str())
        .collect();
    let presentation = Presentation::new(book, &corrections, changed, problems);
    let site = Press::new(&presentation, Theme::load(root, problems)?)
        .site(&ticker(&examined.progress), problems);
    examined.finish_progress();
    if policy.deny_warnings {
        let denied = |problem: Diagnostic| {
            if problem.is_error() {
                problem
            } else {
                problem.with_severity(Severity::Error).note("`--deny-warnings` makes this an error")
            }
        };
        *problems = std::mem::take(problems).into_iter().map(denied).collect();
    }
    drop(presentation);
    Ok(Proof { examined, editions, corrections, site })
}

pub struct Built {
    pub proof: Proof,
    pub written: Written,
}

/// Writes the site and records new figures, unless there is any error.
pub fn build(
    folder: &Path,
    target: &output::Target,
    registry: &Registry,
    policy: Policy,
    problems: &mut Vec<Diagnostic>,
) -> Option<Built> {
    let root = files::book_root(folder).report(problems)?;
    target.admit(&root).report(problems)?;
    let _lock = Lock::on(&root);
    let proof = proof(folder, registry, policy, problems).report(problems)?;
    let Examined { book, snapshots, changes, .. } = &proof.examined;
    snapshots.propose(changes, book).report(problems);
    if has_errors(problems) {
        return None;
    }
    snapshots.record_new(changes, book).report(problems)?;
    let written = target.write(&proof.site).report(problems)?;
    Some(Built { proof, written })
}
