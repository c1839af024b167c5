//! Runs every directive: first those that make values, as they need one another, and then the rest.

use super::errata::{self, Erratum};
use super::manuscript::{DirectiveId, Manuscript};
use super::names::Slots;
use super::printing::{self, Printed};
use super::schedule::Schedule;
use super::scope::{Computed, Scope};
use crate::base::diagnostic::{Diagnostic, Locate, OrReport, Outcome, bail};
use crate::base::parallel::gather;
use crate::directive::Reading;
use crate::directive::argument::Given;
use crate::directive::call::Call;
use crate::directive::construct::Workshop;
use crate::directive::finish::Finished;
use crate::directive::host::Host;
use crate::directive::prose::Prose;
use crate::eval::{Checked, Defined, Value};
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::maths::magic::listing;
use crate::syntax::expression::Expr;
use rayon::prelude::*;
use std::sync::OnceLock;

/// A figure's snapshot holds every cell, so a page takes smaller grids than a claim does.
const MAX_FIGURE_CELLS: usize = 1_500_000;
/// Directives differ greatly in cost, so threads take only a few at a time.
const BATCH: usize = 8;

/// What a directive has computed.
pub enum Product {
    Figure(Box<Finished>),
    /// The value of a `let`.
    Named(Value),
    Printed(Printed),
    Checked(Checked),
    /// The Rust that a `source` prints.
    Listing(String),
    Erratum(Box<Erratum>),
}

/// Given a figure's key and the description of its search, the rows that this found before.
pub type Recall<'a> = &'a (dyn Fn(&str, &str) -> Option<Vec<String>> + Sync);

/// The product of each directive of each chapter. One that fails, or computes nothing, has none.
pub fn evaluate(
    manuscript: &Manuscript,
    recall: Recall,
    tick: &(dyn Fn() + Sync),
    problems: &mut Vec<Diagnostic>,
) -> Vec<Vec<Option<Product>>> {
    let slots = Slots::collect(manuscript, problems);
    let computed = slots.directives.iter().map(|_| OnceLock::new()).collect();
    let evaluation = Evaluation { manuscript, slots, computed };

    let needs = evaluation.run_all(&evaluation.slots.directives, problems, |job| Some(job.needs()));
    let schedule = Schedule::of(&needs.into_iter().flatten().collect::<Vec<_>>());
    problems.extend(schedule.cycles.iter().map(|cycle| evaluation.cycle_error(cycle)));

    for wave in schedule.waves {
        let wave: Vec<DirectiveId> =
            wave.iter().map(|&slot| evaluation.slots.directives[slot]).collect();
        evaluation.run_all(&wave, problems, |job| {
            tick();
            job.compute(recall).report(job.problems)
        });
    }

    let all: Vec<DirectiveId> = manuscript.calls().map(|(id, _)| id).collect();
    let finished = evaluation.run_all(&all, problems, |job| {
        tick();
        job.finish()
    });

    let chapters = manuscript.chapters.iter();
    let mut products: Vec<Vec<Option<Product>>> =
        chapters.map(|chapter| chapter.calls.iter().map(|_| None).collect()).collect();
    for (id, product) in all.into_iter().zip(finished) {
        products[id.chapter][id.index] = product;
    }
    products
}

struct Evaluation<'a> {
    manuscript: &'a Manuscript,
    slots: Slots,
    computed: Vec<OnceLock<Computed>>,
}

impl Evaluation<'_> {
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
        let Self { manuscript, slots, computed } = self;
        let Some(call) = manuscript.call(id) else { return (None, Vec::new()) };

        let chapter = &manuscript.chapters[id.chapter];
        let scope = Scope { manuscript, slots, computed, chapter: id.chapter };
        let find_file = |path: &str| manuscript.files.locate(&chapter.path, path);
        let host = Host::new(&manuscript.registry, &chapter.source, &scope, &find_file);

        let mut problems = Vec::new();
        let workshop = host.workshop();
        let result = work(&mut Task { id, call, scope: &scope, workshop, problems: &mut problems });

        let messages = host.take_warnings().into_iter().chain(problems);
        (result, messages.map(|message| manuscript.locate(id, message)).collect())
    }

    fn cycle_error(&self, cycle: &[usize]) -> Diagnostic {
        let name = |&slot: &usize| {
            let call = self.manuscript.call(self.slots.directives[slot]);
            call.and_then(|call| call.name.as_ref()).map_or("", |(name, _)| name.as_str())
        };
        let names: Vec<&str> = cycle.iter().take(20).chain(&cycle[..1]).map(name).collect();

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

    /// The slots whose values it needs before it has its own.
    fn needs(&self) -> Vec<usize> {
        let budget = Budget::default();
        let evaluator = self.workshop.evaluator(&budget);

        let mut needs = Vec::new();
        if let Some(lead) = &self.call.lead {
            needs.extend(evaluator.needs(lead));
        }
        for (reading, expr) in self.call.readings() {
            match reading {
                Reading::Input => needs.extend(evaluator.needs(expr)),
                Reading::Formula => needs.extend(evaluator.formula_needs(expr)),
                Reading::Late | Reading::Claims => {}
                Reading::Plain | Reading::Word(_) | Reading::Markdown => {}
            }
        }
        needs.iter().map(|definition| definition.slot).collect()
    }

    fn define(&self) -> Outcome<Defined> {
        self.workshop.evaluator(&self.call.budget(DEFAULT_STEPS)?).define(self.lead()?)
    }

    /// Fills its slot.
    fn compute(&self, recall: Recall) -> Outcome<()> {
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
            Computed::Draft(Box::new(draft))
        } else {
            Computed::Value(self.define()?)
        };

        if let Some(slot) = self.slot() {
            slot.get_or_init(|| computed);
        }
        Ok(())
    }

    fn finish(&mut self) -> Option<Product> {
        let prose = self.call.kind.prose();
        let product = match self.slot().map(OnceLock::get) {
            // Its error has been reported.
            Some(None) => return None,
            Some(Some(Computed::Draft(draft))) => {
                let finished = self.workshop.finish(self.call, (**draft).clone(), self.problems)?;
                Ok(Product::Figure(Box::new(finished)))
            }
            Some(Some(Computed::Value(defined))) if prose == Some(Prose::Let) => {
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
        printing::print(&defined.value, self.call, &self.scope.manuscript.settings.labels)
            .map(Product::Printed)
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
            Prose::Source => Product::Listing(source_of(call)?),
            Prose::Erratum => {
                Product::Erratum(Box::new(errata::evaluate(call, self.scope, self.workshop)?))
            }
            Prose::Let
            | Prose::Ref
            | Prose::Cite
            | Prose::Figures
            | Prose::Table
            | Prose::Image
            | Prose::Theorem
            | Prose::Aside
            | Prose::End => return Ok(None),
        }))
    }
}

/// The functions that a `source` names.
pub fn source_of(call: &Call) -> Outcome<String> {
    if call.is_bare() {
        bail!("name a function, as in `<<source loubere>>`");
    }

    let function = |name: &Given| {
        let unknown = || Diagnostic::unknown("function", &name.raw, listing::names());
        listing::function(&name.word()).ok_or_else(unknown).at(&name.span)
    };
    Ok(call.positional().map(function).collect::<Outcome<Vec<_>>>()?.join("\n"))
}
