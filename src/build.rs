//! The pipeline: load, evaluate, resolve, compare, render and write. Every fault of a book comes
//! out in one run.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome, Severity};
use crate::base::progress::LateBar;
use crate::base::storage::Lock;
use crate::book::resolve::{self, ResolvedChapters};
use crate::book::{Book, Manuscript, files};
use crate::directive::Registry;
use crate::guard::edition::corrections::Corrections;
use crate::guard::edition::history::History;
use crate::guard::edition::reconciliation::reconcile;
use crate::guard::edition::wants::Soundness;
use crate::guard::edition::{settle, shown};
use crate::guard::notices;
use crate::guard::snapshot::{Change, FirstSightings, Snapshots, firsts};
use crate::output::{self, Written};
use crate::render::{Renderer, Site, TEMPLATES, Theme};
use std::collections::HashSet;
use std::path::Path;

/// How strict a build is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Policy {
    /// A missing or orphaned snapshot is an error.
    pub locked: bool,
    pub deny_warnings: bool,
    /// The book is recorded even if it has no edition to be compared with.
    pub releasing: bool,
}

/// A book with everything computed, and how it differs from its snapshots and its editions.
pub struct Examined {
    pub book: Book,
    pub snapshots: Snapshots,
    pub changes: Vec<Change>,
    pub history: History,
}

/// A book that is ready to be written, if its run found no errors.
pub struct Assembled {
    pub examined: Examined,
    pub corrections: Corrections,
    pub site: Site,
}

/// A book and its site, from which its other forms are made.
pub struct Rendered<'a> {
    pub book: &'a Book,
    pub renderer: &'a Renderer<'a>,
    pub site: &'a Site,
}

/// A book whose site has been written.
pub struct Built {
    pub assembled: Assembled,
    pub written: Written,
}

/// Whether any of some messages stops a build.
pub fn has_errors(problems: &[Diagnostic]) -> bool {
    problems.iter().any(Diagnostic::is_error)
}

/// Puts messages in order of place, without repeats or mere consequences.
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

fn progress_bar(manuscript: &Manuscript) -> LateBar {
    // A directive that makes a value is visited twice, and each chapter once.
    let mut steps = manuscript.chapters.len() as u64;
    for (_, call) in manuscript.calls() {
        steps += if call.name.is_some() || call.kind.is_figure() { 2 } else { 1 };
    }
    LateBar::new("building", steps)
}

/// Computes the book in a folder, and compares it with its snapshots and its editions.
pub fn examine(
    folder: &Path,
    registry: &Registry,
    problems: &mut Vec<Diagnostic>,
) -> Outcome<Examined> {
    let manuscript = Manuscript::load(folder, registry, problems)?;
    let progress = progress_bar(&manuscript);
    Ok(compute(manuscript, Policy::default(), &progress, problems))
}

fn compute(
    mut manuscript: Manuscript,
    policy: Policy,
    progress: &LateBar,
    problems: &mut Vec<Diagnostic>,
) -> Examined {
    manuscript.firsts = firsts::load(&manuscript, problems);
    let snapshots = Snapshots::open(&manuscript.files.root);
    let memory = |name: &str, search: &str| snapshots.recall(name, search);

    let mut book = Book::compute(manuscript, &memory, &|| progress.tick(), problems);
    resolve::resolve_titles(&mut book, problems);

    let changes = snapshots.compare(&book, !has_errors(problems), problems);
    let history = settle::settle(&mut book, policy.releasing);
    Examined { book, snapshots, changes, history }
}

/// Everything short of writing.
pub fn assemble(
    folder: &Path,
    registry: &Registry,
    policy: Policy,
    problems: &mut Vec<Diagnostic>,
) -> Outcome<Assembled> {
    let (assembled, _) = assemble_with(folder, registry, policy, problems, |_| ())?;
    Ok(assembled)
}

/// Assembles a book for a preview, which never stops for a changed figure or a missing erratum.
pub fn draft(
    folder: &Path,
    registry: &Registry,
    sightings: &mut FirstSightings,
    problems: &mut Vec<Diagnostic>,
) -> Outcome<Assembled> {
    let (assembled, _) =
        run(folder, registry, Policy::default(), Some(sightings), problems, |_| ())?;
    Ok(assembled)
}

/// Assembles a book and, if it has no error, lets `also` render the same document in another form.
pub fn assemble_with<T>(
    folder: &Path,
    registry: &Registry,
    policy: Policy,
    problems: &mut Vec<Diagnostic>,
    also: impl FnOnce(Rendered) -> T,
) -> Outcome<(Assembled, Option<T>)> {
    run(folder, registry, policy, None, problems, also)
}

/// Only a preview has `sightings`.
fn run<T>(
    folder: &Path,
    registry: &Registry,
    policy: Policy,
    sightings: Option<&mut FirstSightings>,
    problems: &mut Vec<Diagnostic>,
    also: impl FnOnce(Rendered) -> T,
) -> Outcome<(Assembled, Option<T>)> {
    let is_draft = sightings.is_some();
    let manuscript = Manuscript::load(folder, registry, problems)?;
    let progress = progress_bar(&manuscript);
    let examined = compute(manuscript, policy, &progress, problems);
    let Examined { book, history, .. } = &examined;
    problems.extend_from_slice(&history.faults);

    // A dead link or reference hides no figure, but it does change the text around it.
    let has_all_figures = !has_errors(problems);
    let changed = examined.changed_names(sightings);
    let chapters = ResolvedChapters::new(book, &changed, problems);
    let soundness = Soundness { has_all_figures, has_all_text: !has_errors(problems) };
    problems.extend_from_slice(&book.outline.clashes);

    let mut objections = examined.objections(policy.locked);
    let corrections = reconcile(book, history, soundness, &mut objections);
    for objection in objections {
        let severity = if is_draft { Severity::Warning } else { objection.severity() };
        problems.push(objection.with_severity(severity));
    }

    let (site, other_form) = {
        let document = notices::document(chapters, history, &corrections);
        let renderer = Renderer::new(&document, theme(&book.manuscript.files.root, problems)?);
        let site = renderer.site(&|| progress.tick(), problems);

        drop(progress);
        let rendered = Rendered { book, renderer: &renderer, site: &site };
        let other_form = (!has_errors(problems)).then(|| also(rendered));
        (site, other_form)
    };

    if policy.deny_warnings {
        deny_warnings(problems);
    }
    Ok((Assembled { examined, corrections, site }, other_form))
}

impl Examined {
    /// The figures that differ from their snapshots or their first sightings, in sorted order.
    fn changed_names(&self, mut sightings: Option<&mut FirstSightings>) -> Vec<&str> {
        let changed = self.changes.iter().filter(|change| {
            change.is_changed() || sightings.as_mut().is_some_and(|own| own.differs(change))
        });
        let mut names: Vec<&str> = changed.map(|change| change.name.as_str()).collect();
        names.sort_unstable();
        names
    }

    /// What a build says about the figures that do not match their snapshots.
    fn objections(&self, locked: bool) -> Vec<Diagnostic> {
        let of_figures =
            self.changes.iter().filter_map(|change| change.diagnostic(&self.book, locked));
        let of_searches =
            if locked { firsts::unrecorded(&self.book.manuscript) } else { Vec::new() };
        of_figures.chain(of_searches).collect()
    }
}

/// The theme of the book in a folder.
pub fn theme(root: &Path, problems: &mut Vec<Diagnostic>) -> Outcome<Theme> {
    let has_own = root.join(TEMPLATES).is_dir();
    let own = if has_own { files::walk(root, TEMPLATES, problems) } else { Vec::new() };
    Theme::load(root, own, problems)
}

fn deny_warnings(problems: &mut [Diagnostic]) {
    for warning in problems.iter_mut().filter(|problem| problem.can_be_denied()) {
        let error = warning.clone().with_severity(Severity::Error);
        *warning = error.note("`--deny-warnings` makes this an error");
    }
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

    let assembled = assemble(folder, registry, policy, problems).report(problems)?;
    let Examined { book, snapshots, changes, history } = &assembled.examined;
    snapshots.propose(changes, book).report(problems);
    if has_errors(problems) {
        return None;
    }

    snapshots.record_new(changes, book).report(problems)?;
    if !policy.locked {
        snapshots.make_portable().report(problems)?;
        firsts::record(&book.manuscript, true).report(problems)?;
        let pending = assembled.corrections.pending();
        shown::record(&book.manuscript.files, history, pending).report(problems)?;
    }
    let written = target.write(&assembled.site).report(problems)?;
    Some(Built { assembled, written })
}
