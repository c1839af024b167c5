//! Runs every directive: first those that make values, as they need one another, and then the rest.

use super::holdings::Holdings;
use super::inquiries::InquiryLogs;
use super::manuscript::{DirectiveId, Manuscript};
use super::names::Slots;
use super::product::Product;
use super::reuse::{EarlierWork, KeptResult, Reuse, Workings};
use super::schedule::{Mentions, Schedule};
use super::scope::{Computed, Scope};
use super::task::{Recall, Task};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::parallel::gather;
use crate::base::progress::LateBar;
use crate::directive::call::Call;
use crate::eval::{NameUse, Supplies};
use crate::maths::budget::Budget;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// Directives differ greatly in cost, so threads take only a few at a time.
const BATCH: usize = 8;

/// What an evaluation can be given besides its book. It needs none of it.
#[derive(Clone, Copy, Default)]
pub struct EvaluationAids<'a> {
    pub recall: Option<Recall<'a>>,
    pub progress: Option<&'a LateBar>,
    /// The same book before an edit. Whatever still stands of its results is not computed again.
    pub earlier: Option<EarlierWork<'a>>,
    /// Whether to note what each directive asks, and how long it takes.
    pub keeps_workings: bool,
}

/// A book whose values are computed, and whose claims are not yet checked.
pub struct Evaluation<'a> {
    manuscript: &'a Manuscript,
    progress: Option<&'a LateBar>,
    pub(super) slots: Arc<Slots>,
    computed: Vec<OnceLock<Computed>>,
    holdings: Holdings,
    pub(super) mentions: Mentions,
    /// The data that each directive has read, if it has read any.
    pub(super) supplies: Mutex<HashMap<DirectiveId, Supplies>>,
    logs: Option<InquiryLogs>,
    pub(super) reuse: Option<Reuse<'a>>,
}

impl<'a> Evaluation<'a> {
    /// Computes every value, each after those that it needs.
    pub fn of_values(
        manuscript: &'a Manuscript,
        aids: EvaluationAids<'a>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let slots = Arc::new(Slots::collect(manuscript, problems));
        let mut evaluation = Self {
            manuscript,
            progress: aids.progress,
            computed: slots.directives.iter().map(|_| OnceLock::new()).collect(),
            holdings: Holdings::new(manuscript),
            mentions: Mentions::default(),
            supplies: Mutex::default(),
            logs: aids.keeps_workings.then(|| InquiryLogs::new(manuscript)),
            reuse: aids.earlier.map(|earlier| Reuse::new(earlier, manuscript, slots.clone())),
            slots,
        };

        let named =
            evaluation.run_all(&evaluation.slots.directives, problems, |job| Some(job.needs()));
        evaluation.mentions = Mentions::of(named.into_iter().flatten().collect());
        let (directives, mentions) = (&evaluation.slots.directives, &evaluation.mentions);

        // Functions wait for nothing, so they may call each other. Their callers wait instead.
        let is_function =
            |slot: usize| manuscript.call(directives[slot]).and_then(Call::function).is_some();
        let needs = |slot| if is_function(slot) { Vec::new() } else { mentions.needs(slot) };
        let schedule = Schedule::of(&(0..directives.len()).map(needs).collect::<Vec<_>>());
        problems
            .extend(schedule.cycles.iter().map(|cycle| evaluation.cycle_error(cycle, mentions)));

        for wave in schedule.waves {
            let values = wave.into_iter().filter(|&slot| !is_function(slot));
            let wave: Vec<DirectiveId> = values.map(|slot| directives[slot]).collect();
            evaluation.run_all(&wave, problems, |job| {
                evaluation.tick();
                job.compute(aids.recall).report(job.problems)
            });
        }
        evaluation
    }

    /// Checks every claim, and gives the product of each directive of each chapter. One that fails,
    /// or computes nothing, has none.
    pub fn finish(&self, problems: &mut Vec<Diagnostic>) -> Vec<Vec<Option<Product>>> {
        let all: Vec<DirectiveId> = self.manuscript.calls_and_shared().map(|(id, _)| id).collect();
        let finished = self.run_all(&all, problems, |job| {
            self.tick();
            job.finish()
        });
        problems.extend(self.holdings.refusal(self.manuscript));

        let chapters = self.manuscript.chapters.iter();
        let mut products: Vec<Vec<Option<Product>>> =
            chapters.map(|chapter| chapter.calls.iter().map(|_| None).collect()).collect();
        for (id, product) in all.into_iter().zip(finished) {
            if let Some(own) = products.get_mut(id.chapter) {
                own[id.index] = product;
            }
        }
        products
    }

    /// What a later evaluation can build on, if this one was told to keep it.
    pub fn into_workings(self) -> Option<Workings> {
        let logs = self.logs.as_ref()?;
        let inquiries = self.manuscript.for_each_directive(|id| match self.kept(id) {
            Some(kept) => kept.inquiries(),
            None => Arc::new(logs.of(id).take()),
        });

        Some(Workings {
            slots: self.slots.directives.clone(),
            computed: self.computed,
            supplies: self.supplies.into_inner().ok()?,
            inquiries,
        })
    }

    /// What a directive gave before, if that still stands.
    pub(super) fn kept(&self, id: DirectiveId) -> Option<KeptResult<'_>> {
        self.reuse.as_ref()?.kept(id)
    }

    /// Whether a chapter is the very one that it was, and some of its directives give what they did.
    pub(super) fn keeps_all(&self, chapter: usize, mut some: impl Iterator<Item = usize>) -> bool {
        self.reuse.as_ref().is_some_and(|reuse| reuse.is_same_chapter(chapter))
            && some.all(|index| self.kept(DirectiveId { chapter, index }).is_some())
    }

    fn tick(&self) {
        self.progress.inspect(|bar| bar.tick());
    }

    /// The definitions as a chapter sees them. A number past the last sees only what is shared.
    pub fn scope(&self, chapter: usize) -> Scope<'_> {
        Scope {
            manuscript: self.manuscript,
            slots: &self.slots,
            computed: &self.computed,
            chapter,
            logs: self.logs.as_ref(),
            log: None,
        }
    }

    /// What the names in a definition mean. Their places are in its source.
    pub fn names_in(&self, id: DirectiveId) -> Vec<NameUse> {
        let (names, _) = self.run(id, |job| {
            Some(job.workshop.evaluator(&Budget::default()).names_in(job.call.lead.as_ref()?))
        });
        names.unwrap_or_default()
    }

    /// Does some work for each of some directives, in parallel.
    fn run_all<T: Send>(
        &self,
        directives: &[DirectiveId],
        problems: &mut Vec<Diagnostic>,
        work: impl Fn(&mut Task) -> Option<T> + Sync,
    ) -> Vec<Option<T>> {
        let results = directives.par_iter().with_max_len(BATCH).map(|&id| self.run(id, &work));
        gather(results.collect(), problems)
    }

    /// Does some work for one directive, and gives its messages their place.
    fn run<T>(
        &self,
        id: DirectiveId,
        work: impl FnOnce(&mut Task) -> Option<T>,
    ) -> (Option<T>, Vec<Diagnostic>) {
        let manuscript = self.manuscript;
        let Some(call) = manuscript.call(id) else { return (None, Vec::new()) };

        let kept = self.kept(id);
        let scope = self.scope(id.chapter);
        let scope = &if kept.is_some() { scope } else { scope.of_directive(id) };

        scope.with_host(&manuscript.chapter(id.chapter).source, |host| {
            let mut problems = Vec::new();
            let (workshop, holdings) = (host.workshop(), &self.holdings);
            let mut task =
                Task { id, call, scope, workshop, holdings, kept, problems: &mut problems };
            let result = scope.timed(|| work(&mut task));

            let supplies = kept.and_then(KeptResult::supplies).cloned();
            let supplies = supplies.unwrap_or_else(|| host.take_supplies());
            if !supplies.is_empty()
                && let Ok(mut all) = self.supplies.lock()
            {
                all.entry(id).or_default().extend(supplies);
            }

            let messages = host.take_warnings().into_iter().chain(problems);
            let messages: Vec<_> = messages.map(|message| manuscript.locate(id, message)).collect();
            if !messages.is_empty() {
                scope.require_rerun();
            }
            (result, messages)
        })
    }

    fn cycle_error(&self, cycle: &[usize], mentions: &Mentions) -> Diagnostic {
        let name = |slot: usize| {
            let call = self.manuscript.call(self.slots.directives[slot]);
            call.and_then(|call| call.name.as_ref()).map_or("", |(name, _)| name.as_str())
        };

        let mut names = Vec::new();
        for (&user, &needed) in cycle.iter().zip(cycle.iter().cycle().skip(1)).take(20) {
            names.push(name(user));
            names.extend(mentions.go_between(user, needed).map(name));
        }
        names.push(name(cycle[0]));

        let error = Diagnostic::error(format!("`{}` is defined in a cycle", names[0]));
        self.manuscript.locate(self.slots.directives[cycle[0]], error.note(names.join(" needs ")))
    }
}
