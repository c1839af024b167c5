//! Runs every directive: first those that make values, as they need one another, and then the rest.

use super::errata::{self, Erratum};
use super::holdings::Holdings;
use super::manuscript::{DirectiveId, Manuscript};
use super::names::Slots;
use super::printing::{self, Printed};
use super::schedule::{Mentions, Schedule};
use super::scope::{Computed, Scope};
use super::scripts;
use super::source_listing::{self, SourceListing};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::parallel::gather;
use crate::directive::Reading;
use crate::directive::call::Call;
use crate::directive::construct::Workshop;
use crate::directive::finish::Finished;
use crate::directive::prose::Prose;
use crate::eval::{Checked, Defined, NameUse, Prerequisites, Supplies, Supply, Value};
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::syntax::expression::Expr;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

/// A figure's snapshot holds every cell, so a page takes smaller grids than a claim does.
const MAX_FIGURE_CELLS: usize = 1_500_000;
/// What each cell of a figure comes to take, in its snapshot, its picture and its data.
const FIGURE_CELL_BYTES: usize = 16;
/// Directives differ greatly in cost, so threads take only a few at a time.
const BATCH: usize = 8;

/// What a directive has computed.
pub enum Product {
    Figure(Box<Finished>),
    /// The value of a `let` or a `script`.
    Named(Value),
    Printed(Printed),
    Checked(Checked),
    Listing(SourceListing),
    Erratum(Box<Erratum>),
}

impl Product {
    /// Every claim that it records.
    pub fn claims(&self) -> Vec<&Checked> {
        match self {
            Self::Figure(finished) => finished.claims.iter().collect(),
            Self::Checked(checked) => vec![checked],
            Self::Erratum(erratum) => erratum.refuted.iter().chain(&erratum.upheld).collect(),
            Self::Named(_) | Self::Printed(_) | Self::Listing(_) => Vec::new(),
        }
    }
}

/// Given a figure's key and the description of its search, the rows that this found before.
pub type Recall<'a> = &'a (dyn Fn(&str, &str) -> Option<Vec<String>> + Sync);

/// A book whose values are computed, and whose claims are not yet checked.
pub struct Evaluation<'a> {
    manuscript: &'a Manuscript,
    pub(super) slots: Slots,
    computed: Vec<OnceLock<Computed>>,
    holdings: Holdings,
    pub(super) mentions: Mentions,
    /// The data that each directive has read, if it has read any.
    pub(super) supplies: Mutex<HashMap<DirectiveId, Supplies>>,
}

impl<'a> Evaluation<'a> {
    /// Computes every value, each after those that it needs.
    pub fn of_values(
        manuscript: &'a Manuscript,
        recall: Recall,
        tick: &(dyn Fn() + Sync),
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let slots = Slots::collect(manuscript, problems);
        let computed = slots.directives.iter().map(|_| OnceLock::new()).collect();
        let (mentions, supplies) = Default::default();
        let holdings = Holdings::new(manuscript);
        let mut evaluation = Self { manuscript, slots, computed, holdings, mentions, supplies };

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
                tick();
                job.compute(recall).report(job.problems)
            });
        }
        evaluation
    }

    /// Checks every claim, and gives the product of each directive of each chapter. One that fails,
    /// or computes nothing, has none.
    pub fn finish(
        &self,
        tick: &(dyn Fn() + Sync),
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Vec<Option<Product>>> {
        let all: Vec<DirectiveId> = self.manuscript.calls_and_shared().map(|(id, _)| id).collect();
        let finished = self.run_all(&all, problems, |job| {
            tick();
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

    /// The definitions as a chapter sees them. A number past the last sees only what is shared.
    pub fn scope(&self, chapter: usize) -> Scope<'_> {
        Scope { manuscript: self.manuscript, slots: &self.slots, computed: &self.computed, chapter }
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

        let scope = &self.scope(id.chapter);
        scope.with_host(&manuscript.chapter(id.chapter).source, |host| {
            let mut problems = Vec::new();
            let workshop = host.workshop();
            let holdings = &self.holdings;
            let result =
                work(&mut Task { id, call, scope, workshop, holdings, problems: &mut problems });

            let supplies = host.take_supplies();
            if !supplies.is_empty()
                && let Ok(mut all) = self.supplies.lock()
            {
                all.entry(id).or_default().extend(supplies);
            }

            let messages = host.take_warnings().into_iter().chain(problems);
            (result, messages.map(|message| manuscript.locate(id, message)).collect())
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

/// One directive, with all that its work needs.
struct Task<'a> {
    id: DirectiveId,
    call: &'a Call,
    scope: &'a Scope<'a>,
    workshop: Workshop<'a>,
    holdings: &'a Holdings,
    problems: &'a mut Vec<Diagnostic>,
}

impl<'a> Task<'a> {
    fn slot(&self) -> Option<&'a OnceLock<Computed>> {
        Some(&self.scope.computed[self.scope.slots.of(self.id)?])
    }

    fn lead(&self) -> Outcome<&'a Expr> {
        self.call
            .lead
            .as_ref()
            .ok_or_else(|| Diagnostic::error("this directive needs an expression"))
    }

    /// The definitions that it names.
    fn needs(&self) -> Prerequisites {
        let budget = Budget::default();
        let evaluator = self.workshop.evaluator(&budget);

        let mut needs = Prerequisites::default();
        let mut add = |more: Prerequisites| {
            needs.definitions.extend(more.definitions);
            needs.rivals.extend(more.rivals);
        };
        if let Some(lead) = &self.call.lead {
            add(evaluator.needs(lead));
        }
        for (reading, expr) in self.call.readings() {
            match reading {
                Reading::Input | Reading::Graphed => add(evaluator.needs(expr)),
                Reading::Formula => add(evaluator.formula_needs(expr)),
                Reading::Late | Reading::Claims => {}
                Reading::Plain | Reading::Word(_) | Reading::WordOrValue(_) | Reading::Markdown => {
                }
            }
        }
        needs
    }

    fn define(&self) -> Outcome<Defined> {
        self.workshop.evaluator(&self.call.budget(DEFAULT_STEPS)?).define(self.lead()?)
    }

    /// Fills its slot.
    fn compute(&self, recall: Recall) -> Outcome<()> {
        self.holdings.require_room()?;
        let computed = if self.call.kind.is_figure() {
            let key = &self.scope.manuscript.chapters[self.id.chapter].keys[self.id.index];
            let draft = self.workshop.construct(self.call, &|search| recall(key, search))?;

            let (rows, columns) = draft.subject.size();
            if rows * columns > MAX_FIGURE_CELLS {
                let message =
                    format!("this figure has more cells than the limit of {MAX_FIGURE_CELLS}");
                return Err(Diagnostic::error(message).help(
                    "a claim can go further without drawing, as in `<<check magic(4000).magic>>`",
                ));
            }
            let value = draft.subject.value();
            self.holdings.admit(self.id, value.as_ref(), FIGURE_CELL_BYTES * rows * columns)?;
            Computed::Draft(Box::new(draft))
        } else if self.call.kind.prose() == Some(Prose::Script) {
            let manuscript = self.scope.manuscript;
            self.workshop.environment.note_supply(Supply::Script);
            let job = scripts::job(manuscript, self.id, self.call)?;
            Computed::Value(scripts::recorded(manuscript, &job)?.into())
        } else {
            Computed::Value(self.define()?)
        };

        if let Computed::Value(defined) = &computed {
            self.holdings.admit(self.id, Some(&defined.value), 0)?;
        }
        if let Some(slot) = self.slot() {
            slot.get_or_init(|| computed);
        }
        Ok(())
    }

    fn finish(&mut self) -> Option<Product> {
        let prose = self.call.kind.prose();
        if let Some(slot) = self.scope.slots.of(self.id).filter(|_| self.call.function().is_some())
        {
            self.scope.compiled(slot);
        }

        let product = match self.slot().map(OnceLock::get) {
            Some(Some(Computed::Function(_, messages))) => {
                self.problems.extend_from_slice(messages);
                return None;
            }
            // Its error has been reported.
            Some(None) => return None,
            Some(Some(Computed::Draft(draft))) => {
                let finished = self.workshop.finish(self.call, (**draft).clone(), self.problems)?;
                Ok(Product::Figure(Box::new(finished)))
            }
            Some(Some(Computed::Value(defined))) if prose != Some(Prose::Value) => {
                Ok(Product::Named(defined.value.clone()))
            }
            Some(Some(Computed::Value(defined))) => self.print(defined),
            None => self.product(prose?).transpose()?,
        };
        product.report(self.problems)
    }

    fn print(&self, defined: &Defined) -> Outcome<Product> {
        if let Some(doubt) = &defined.doubt {
            self.workshop.environment.warn(doubt.clone());
        }
        self.holdings.require_room()?;

        let labels = &self.scope.manuscript.settings.labels;
        let printed = printing::print(&defined.value, self.call, labels)?;
        // Its text is also on its page, in print and in the index.
        let bytes = 4 * printed.text.len() + printed.tex.len();
        self.holdings.admit(self.id, Some(&printed.value), bytes)?;
        Ok(Product::Printed(printed))
    }

    /// That of a directive which has no slot.
    fn product(&self, prose: Prose) -> Outcome<Option<Product>> {
        let call = self.call;
        Ok(Some(match prose {
            Prose::Value => self.print(&self.define()?)?,
            Prose::Check => {
                let budget = call.budget(DEFAULT_STEPS)?;
                Product::Checked(self.workshop.evaluator(&budget).check(self.lead()?)?)
            }
            Prose::Source => Product::Listing(source_listing::of(call, self.scope)?),
            Prose::Erratum => {
                Product::Erratum(Box::new(errata::evaluate(call, self.scope, self.workshop)?))
            }
            Prose::Let
            | Prose::Script
            | Prose::Ref
            | Prose::Cite
            | Prose::Figures
            | Prose::Table
            | Prose::Image
            | Prose::Theorem
            | Prose::Aside
            | Prose::Problem
            | Prose::Solution
            | Prose::End => return Ok(None),
        }))
    }
}
