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
use crate::eval::{NameUse, Supplies};
use crate::maths::budget::Budget;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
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
    pub(super) supplies: Mutex<FxHashMap<DirectiveId, Supplies>>,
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

        evaluation.take_over_values();
        evaluation.mentions = evaluation.find_mentions(problems);
        let (directives, mentions) = (&evaluation.slots.directives, &evaluation.mentions);

        // Functions wait for nothing, so they may call each other. Their callers wait instead.
        let is_function = |slot: usize| evaluation.slots.is_function[slot];
        let needs = |slot| if is_function(slot) { Vec::new() } else { mentions.needs(slot) };
        let schedule = Schedule::of(&(0..directives.len()).map(needs).collect::<Vec<_>>());
        problems
            .extend(schedule.cycles.iter().map(|cycle| evaluation.cycle_error(cycle, mentions)));

        for wave in schedule.waves {
            let values = wave.into_iter().filter(|&slot| !is_function(slot));
            let wave = values.map(|slot| directives[slot]);
            evaluation.run_all(wave.filter(|&id| evaluation.kept(id).is_none()), problems, |job| {
                evaluation.tick();
                job.compute(aids.recall).report(job.problems)
            });
        }
        evaluation
    }

    /// Fills each slot whose earlier value still stands.
    fn take_over_values(&mut self) {
        let Some(reuse) = &self.reuse else { return };
        let mut supplies = FxHashMap::default();

        for (id, kept) in reuse.all_kept() {
            // If this passes the limit, all further work stops, and that is reported.
            self.holdings.admit(id, None, kept.asked().bytes).ok();
            supplies.extend(kept.supplies().map(|own| (id, own.clone())));
        }
        for (slot, &id) in self.computed.iter_mut().zip(&self.slots.directives) {
            if let Some(computed) = reuse.kept(id).and_then(KeptResult::computed) {
                *slot = computed.into();
            }
        }
        self.supplies = Mutex::new(supplies);
    }

    fn find_mentions(&self, problems: &mut Vec<Diagnostic>) -> Mentions {
        let may_name_any = |id: &DirectiveId| {
            self.kept(*id).is_none_or(|kept| kept.asked().slots().next().is_some())
        };
        let askers = self.slots.directives.iter().copied().filter(may_name_any);
        let mut named =
            self.run_all(askers, problems, |job| Some(job.needs())).into_iter().peekable();

        let of_slot = |id: &DirectiveId| named.next_if(|(asker, _)| asker == id)?.1;
        Mentions::of(
            self.slots.directives.iter().map(of_slot).map(Option::unwrap_or_default).collect(),
        )
    }

    /// Checks every claim, and gives the product of each directive of each chapter. One that fails,
    /// or computes nothing, has none.
    pub fn finish(&self, problems: &mut Vec<Diagnostic>) -> Vec<Vec<Option<Product>>> {
        let mut products = self.manuscript.for_each_directive(|id| self.kept(id)?.product());

        let fresh = self.manuscript.directives().filter(|&id| self.kept(id).is_none());
        let finished = self.run_all(fresh, problems, |job| {
            self.tick();
            job.finish()
        });
        problems.extend(self.holdings.refusal(self.manuscript));

        for (id, product) in finished {
            products[id.chapter][id.index] = product;
        }
        products.truncate(self.manuscript.chapters.len());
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
            spared: self.reuse.as_ref().map(|reuse| reuse.all_kept().count()),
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

    /// Whether a chapter is the very one that it was, and some of its results still stand.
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
        directives: impl Iterator<Item = DirectiveId>,
        problems: &mut Vec<Diagnostic>,
        work: impl Fn(&mut Task) -> Option<T> + Sync,
    ) -> Vec<(DirectiveId, Option<T>)> {
        let directives: Vec<DirectiveId> = directives.collect();
        let results = directives.par_iter().with_max_len(BATCH).map(|&id| self.run(id, &work));
        let results = gather(results.collect(), problems);
        directives.into_iter().zip(results).collect()
    }

    /// Does some work for one directive, and gives its messages their place.
    fn run<T>(
        &self,
        id: DirectiveId,
        work: impl FnOnce(&mut Task) -> Option<T>,
    ) -> (Option<T>, Vec<Diagnostic>) {
        let manuscript = self.manuscript;
        let Some(call) = manuscript.call(id) else { return (None, Vec::new()) };

        let scope = &self.scope(id.chapter).of_directive(id);
        scope.with_host(&manuscript.chapter(id.chapter).source, |host| {
            let mut problems = Vec::new();
            let (workshop, holdings) = (host.workshop(), &self.holdings);
            let mut task = Task { id, call, scope, workshop, holdings, problems: &mut problems };
            let result = scope.timed(|| work(&mut task));

            let supplies = host.take_supplies();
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
