//! Runs every directive: first those that make values, in the order of their needs, and then all the claims.

use super::errata::{self, Erratum};
use super::names::{Names, has_value};
use super::printing::{self, Printed};
use super::{DirectiveId, Manuscript, gather};
use crate::base::diagnostic::{Diagnostic, Locate, OrReport, Outcome, bail};
use crate::base::source::{Source, Span};
use crate::directive::Registry;
use crate::directive::call::Call;
use crate::directive::context::Surroundings;
use crate::directive::figure::{self, Draft, Finished};
use crate::directive::prose::Prose;
use crate::eval::{Checked, Environment, Evaluator, Value};
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::maths::magic::listing;
use crate::syntax::directive::Argument;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// A figure's snapshot holds every cell, so a page takes smaller grids than a claim does.
pub const MAX_FIGURE_CELLS: usize = 1_500_000;

pub enum Product {
    Figure(Box<Finished>),
    Named(Value),
    Printed(Printed),
    Checked(Checked),
    Listing(String),
    Erratum(Box<Erratum>),
}

enum Made {
    Draft(Box<Draft>),
    Value(Value),
}

/// What the search behind a figure found before: from the figure's key and the search's description.
pub type Memory<'a> = &'a (dyn Fn(&str, &str) -> Option<Vec<String>> + Sync);

struct Evaluation<'a> {
    manuscript: &'a Manuscript,
    registry: &'a Registry,
    names: Names,
    made: Vec<Vec<OnceLock<Made>>>,
}

/// The book as one chapter sees it.
pub struct Scope<'a> {
    evaluation: &'a Evaluation<'a>,
    chapter: usize,
}

pub fn evaluate(
    manuscript: &Manuscript,
    registry: &Registry,
    memory: Memory,
    tick: &(dyn Fn() + Sync),
    problems: &mut Vec<Diagnostic>,
) -> Vec<Vec<Option<Product>>> {
    let made = manuscript
        .chapters
        .iter()
        .map(|chapter| chapter.calls.iter().map(|_| OnceLock::new()).collect())
        .collect();
    let evaluation =
        Evaluation { manuscript, registry, names: Names::collect(manuscript, problems), made };
    for wave in evaluation.names.waves(manuscript, problems) {
        let make = |&site: &DirectiveId| {
            evaluation.run(site, |scope, call, problems| {
                scope.make(site, call, memory, problems).report(problems)
            })
        };
        gather(wave.par_iter().with_max_len(8).map(make).inspect(|_| tick()).collect(), problems);
    }
    let sites: Vec<DirectiveId> = manuscript.calls().map(|(site, _)| site).collect();
    let finish = |&site: &DirectiveId| {
        evaluation.run(site, |scope, call, problems| scope.finish(site, call, problems))
    };
    let finished = gather(
        sites.par_iter().with_max_len(8).map(finish).inspect(|_| tick()).collect(),
        problems,
    );
    let mut products: Vec<Vec<Option<Product>>> = manuscript
        .chapters
        .iter()
        .map(|chapter| chapter.calls.iter().map(|_| None).collect())
        .collect();
    sites
        .into_iter()
        .zip(finished)
        .for_each(|(DirectiveId { chapter, index }, product)| products[chapter][index] = product);
    products
}

impl Evaluation<'_> {
    /// Does some work for one directive, and gives its messages their place.
    fn run<T>(
        &self,
        site: DirectiveId,
        work: impl FnOnce(&Scope, &Call, &mut Vec<Diagnostic>) -> Option<T>,
    ) -> (Option<T>, Vec<Diagnostic>) {
        let mut problems = Vec::new();
        let result = self.manuscript.call(site).and_then(|call| {
            work(&Scope { evaluation: self, chapter: site.chapter }, call, &mut problems)
        });
        (
            result,
            problems.into_iter().map(|problem| self.manuscript.locate(site, problem)).collect(),
        )
    }
}

impl Scope<'_> {
    pub fn evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        Evaluator::new(&self.source().text, self, budget)
    }

    /// The figure that an id names.
    pub fn figure(&self, id: &Argument) -> Outcome<(DirectiveId, Value)> {
        let Evaluation { names, manuscript, .. } = self.evaluation;
        let name = id.raw.replace('-', "_");
        let site = names.resolve(&name, self.chapter, manuscript).and_then(Result::ok);
        match site
            .filter(|&site| manuscript.call(site).is_some_and(|call| call.kind.is_figure()))
            .zip(self.lookup(&name))
        {
            Some((site, value)) => Ok((site, value?)),
            None => Err(Diagnostic::unknown("figure", &id.raw, self.names()).at(id.span.clone())),
        }
    }

    fn lead(&self, call: &Call) -> Outcome<Value> {
        let Some(lead) = &call.lead else { bail!("this directive needs an expression") };
        self.evaluator(&call.budget(DEFAULT_STEPS)?).evaluate(lead)
    }

    fn make(
        &self,
        site: DirectiveId,
        call: &Call,
        memory: Memory,
        warnings: &mut Vec<Diagnostic>,
    ) -> Outcome<()> {
        let made = if call.kind.is_figure() {
            let key = &self.evaluation.manuscript.chapters[site.chapter].keys[site.index];
            let draft = figure::construct(call, self, &|search| memory(key, search), warnings)?;
            let (rows, columns) = draft.subject.size();
            if rows * columns > MAX_FIGURE_CELLS {
                return Err(Diagnostic::error(format!(
                    "this figure has more cells than the limit of {MAX_FIGURE_CELLS}"
                ))
                .help(
                    "a claim can go further without drawing, as in `<<check magic(4000).magic>>`",
                ));
            }
            Made::Draft(Box::new(draft))
        } else {
            Made::Value(self.lead(call)?)
        };
        self.evaluation.made[site.chapter][site.index].get_or_init(|| made);
        Ok(())
    }

    fn finish(
        &self,
        site: DirectiveId,
        call: &Call,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<Product> {
        let made = if has_value(call) {
            Some(self.evaluation.made[site.chapter][site.index].get()?)
        } else {
            None
        };
        let print = |value: &Value| {
            printing::print(value, call, &self.evaluation.manuscript.settings.labels)
                .map(Product::Printed)
        };
        let product = match (call.kind.prose(), made) {
            (_, Some(Made::Draft(draft))) => {
                return figure::finish(call, (**draft).clone(), self, problems)
                    .map(|finished| Product::Figure(Box::new(finished)));
            }
            (Some(Prose::Let), Some(Made::Value(value))) => Ok(Product::Named(value.clone())),
            (_, Some(Made::Value(value))) => print(value),
            (Some(Prose::Value), _) => self.lead(call).and_then(|value| print(&value)),
            (Some(Prose::Check), _) => {
                let claim = call.lead.as_ref()?;
                call.budget(DEFAULT_STEPS)
                    .and_then(|budget| self.evaluator(&budget).check(claim))
                    .map(Product::Checked)
            }
            (Some(Prose::Source), _) => source_of(call).map(Product::Listing),
            (Some(Prose::Erratum), _) => {
                errata::evaluate(call, self).map(|erratum| Product::Erratum(Box::new(erratum)))
            }
            _ => return None,
        };
        product.report(problems)
    }
}

pub fn source_of(call: &Call) -> Outcome<String> {
    if call.is_bare() {
        bail!("name a function, as in `<<source loubere>>`");
    }
    let one = |name: &Argument| {
        listing::function(&name.word())
            .ok_or_else(|| Diagnostic::unknown("function", &name.raw, listing::names()))
            .at(&name.span)
    };
    Ok(call.positional().map(one).collect::<Outcome<Vec<_>>>()?.join("\n"))
}

impl Environment for Scope<'_> {
    fn lookup(&self, name: &str) -> Option<Outcome<Value>> {
        let Evaluation { names, manuscript, made, .. } = self.evaluation;
        let Some(site) = names.resolve(name, self.chapter, manuscript) else {
            return manuscript.is_unreadable(name).then(|| Err(Diagnostic::consequence()));
        };
        Some(site.and_then(|DirectiveId { chapter, index }| match made[chapter][index].get() {
            Some(Made::Value(value)) => Ok(value.clone()),
            Some(Made::Draft(draft)) => Value::of(&draft.subject).ok_or_else(|| {
                Diagnostic::error(format!("`{name}` is an equation, which has no value"))
            }),
            None => Err(Diagnostic::consequence()),
        }))
    }

    fn is_local(&self, name: &str) -> bool {
        self.evaluation.names.local(name, self.chapter).is_some()
    }

    fn names(&self) -> Vec<&str> {
        self.evaluation.names.all()
    }

    fn is_construction(&self, name: &str) -> bool {
        self.evaluation.registry.get(name).is_some_and(|kind| kind.is_figure())
    }

    fn construct(
        &self,
        kind: &str,
        arguments: Vec<Argument>,
        span: Span,
        budget: &Budget,
    ) -> Outcome<Value> {
        figure::as_function(self.evaluation.registry, (kind, arguments, span), self, budget)
    }
}

impl Surroundings for Scope<'_> {
    fn source(&self) -> &Arc<Source> {
        &self.evaluation.manuscript.chapters[self.chapter].source
    }

    fn locate(&self, path: &str) -> Outcome<(PathBuf, String)> {
        let manuscript = self.evaluation.manuscript;
        manuscript.files.locate(&manuscript.chapters[self.chapter].path, path)
    }
}
