//! The pipeline: load, evaluate, resolve, compare, render and write. Every fault of a book comes
//! out in one run.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome, Severity};
use crate::base::progress::{LateBar, Stopwatch};
use crate::base::storage::Lock;
use crate::book::evaluate::EvaluationAids;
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
use crate::output::{self, StagedSite, Written};
use crate::render::{Renderer, Site, TEMPLATES, Theme};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// How strict a build is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Policy {
    /// A missing or orphaned snapshot is an error.
    pub locked: bool,
    pub deny_warnings: bool,
    /// The book is recorded even if it has no edition to be compared with.
    pub releasing: bool,
    /// A changed figure or a missing erratum is only a warning.
    pub is_draft: bool,
    /// What each directive asks is noted, and how long it takes.
    pub keeps_workings: bool,
    /// The process ends with this build, so nothing need be freed piece by piece.
    pub is_last: bool,
}

/// A book with everything computed, and how it differs from its snapshots and its editions.
pub struct Examined {
    pub book: Book,
    pub snapshots: Arc<Snapshots>,
    pub changes: Vec<Change>,
    pub history: History,
}

/// A book that has been checked in every way.
pub struct Assembled {
    pub examined: Examined,
    pub corrections: Corrections,
    pub stopwatch: Stopwatch,
}

/// A book and its site, from which its other forms are made.
pub struct Rendered<'a> {
    pub book: &'a Book,
    pub renderer: &'a Renderer<'a>,
    pub site: &'a Site<'a>,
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

/// A bar for all the work that a book takes.
pub fn progress_bar(manuscript: &Manuscript) -> LateBar {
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
    Ok(Examined::of(manuscript, Policy::default(), None, Some(&progress), problems))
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

/// Assembles a book and, if it has no error, lets `also` render the same document in another form.
pub fn assemble_with<T>(
    folder: &Path,
    registry: &Registry,
    policy: Policy,
    problems: &mut Vec<Diagnostic>,
    also: impl FnOnce(Rendered) -> T,
) -> Outcome<(Assembled, Option<T>)> {
    run(folder, registry, policy, problems, |rendered, problems| {
        rendered.renderer.try_templates(rendered.site, |_| true, problems);
        (!has_errors(problems)).then(|| also(rendered))
    })
}

/// Runs the phases, and lets `render` make what it will of the site, whatever errors there are.
fn run<T>(
    folder: &Path,
    registry: &Registry,
    policy: Policy,
    problems: &mut Vec<Diagnostic>,
    render: impl FnOnce(Rendered, &mut Vec<Diagnostic>) -> T,
) -> Outcome<(Assembled, T)> {
    let mut stopwatch = Stopwatch::start();
    let manuscript = Manuscript::load(folder, registry, problems)?;
    stopwatch.lap("reading");

    let progress = progress_bar(&manuscript);
    let examined = Examined::of(manuscript, policy, None, Some(&progress), problems);
    stopwatch.lap("computing, checking and comparing");

    let Examined { book, history, .. } = &examined;
    let changed = examined.changed_names(None);
    let (chapters, corrections) = examined
        .correct(policy, problems, |problems| ResolvedChapters::new(book, &changed, problems));

    let made = {
        let document = notices::document(chapters, history, &corrections);
        stopwatch.lap("drawing and resolving");

        let made = {
            let theme = theme(&book.manuscript.files.root, problems)?;
            let renderer = Renderer::new(&document, &theme);
            let site = renderer.site(Some(&progress), problems);
            if policy.deny_warnings {
                deny_warnings(problems);
            }
            render(Rendered { book, renderer: &renderer, site: &site }, problems)
        };
        if policy.is_last {
            std::mem::forget(document);
        }
        made
    };
    Ok((Assembled { examined, corrections, stopwatch }, made))
}

impl Examined {
    /// Computes a book, and compares it with its snapshots and its editions. Whatever still stands
    /// of an `earlier` state is taken over, so the snapshots must not have changed since then.
    pub fn of(
        mut manuscript: Manuscript,
        policy: Policy,
        earlier: Option<&Self>,
        progress: Option<&LateBar>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        manuscript.firsts = firsts::load(&manuscript, problems);
        let open = || Arc::new(Snapshots::open(&manuscript.files.root));
        let snapshots = earlier.map_or_else(open, |earlier| earlier.snapshots.clone());

        let aids = EvaluationAids {
            recall: Some(&|name, search| snapshots.recall(name, search)),
            progress,
            keeps_workings: policy.keeps_workings,
            earlier: None,
        };
        let mut book = Book::compute(manuscript, aids, earlier.map(|own| &own.book), problems);
        resolve::resolve_titles(&mut book, problems);

        let compared = earlier.map(|earlier| (&earlier.book, &earlier.changes[..]));
        let changes = snapshots.compare(&book, !has_errors(problems), compared, problems);
        let history = settle::settle(&mut book, policy.releasing);
        Self { book, snapshots, changes, history }
    }

    /// Has the chapters resolved, and then holds each change to its snapshot and its erratum.
    pub fn correct<'a>(
        &self,
        policy: Policy,
        problems: &mut Vec<Diagnostic>,
        resolve: impl FnOnce(&mut Vec<Diagnostic>) -> ResolvedChapters<'a>,
    ) -> (ResolvedChapters<'a>, Corrections) {
        problems.extend_from_slice(&self.history.faults);

        // A dead link or reference hides no figure, but it does change the text around it.
        let has_all_figures = !has_errors(problems);
        let chapters = resolve(problems);
        let soundness = Soundness { has_all_figures, has_all_text: !has_errors(problems) };
        problems.extend_from_slice(&self.book.outline.clashes);

        let mut objections = self.objections(policy.locked);
        let corrections = reconcile(&self.book, &self.history, soundness, &mut objections);
        for objection in objections {
            let severity = if policy.is_draft { Severity::Warning } else { objection.severity() };
            problems.push(objection.with_severity(severity));
        }
        (chapters, corrections)
    }

    /// The figures that differ from their snapshots or their first sightings, in sorted order.
    pub fn changed_names(&self, mut sightings: Option<&mut FirstSightings>) -> Vec<String> {
        let changed = self.changes.iter().filter(|change| {
            change.is_changed() || sightings.as_mut().is_some_and(|own| own.differs(change))
        });
        let mut names: Vec<String> = changed.map(|change| change.name.clone()).collect();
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

    let stage = |made: Rendered, problems: &mut Vec<Diagnostic>| -> Option<StagedSite> {
        if has_errors(problems) {
            made.renderer.try_templates(made.site, |_| true, problems);
            return None;
        }
        target.stage(made.site).report(problems)
    };
    let (mut assembled, staged) =
        run(folder, registry, policy, problems, stage).report(problems)?;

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
    let written = staged?.commit().report(problems)?;
    assembled.stopwatch.lap("rendering and writing");
    Some(Built { assembled, written })
}
