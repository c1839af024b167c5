//! The work of one directive: finding what it needs, computing its value, and checking its claims.

use super::errata;
use super::holdings::Holdings;
use super::manuscript::DirectiveId;
use super::printing;
use super::product::Product;
use super::scope::{Computed, Scope};
use super::{scripts, source_listing};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::directive::Reading;
use crate::directive::call::Call;
use crate::directive::construct::Workshop;
use crate::directive::draft::Draft;
use crate::directive::prose::Prose;
use crate::eval::{Defined, Home, Prerequisites, Supply, Value};
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::syntax::expression::Expr;
use std::sync::{Arc, OnceLock};

/// A figure's snapshot holds every cell, so a page takes smaller grids than a claim does.
const MAX_FIGURE_CELLS: usize = 1_500_000;
/// What each cell of a figure comes to take, in its snapshot, its picture and its data.
const FIGURE_CELL_BYTES: usize = 16;

/// Given a figure's key and the description of its search, the rows that this found before.
pub type Recall<'a> = &'a (dyn Fn(&str, &str) -> Option<Vec<String>> + Sync);

/// One directive, with all that its work needs.
pub struct Task<'a> {
    pub id: DirectiveId,
    pub call: &'a Call,
    pub scope: &'a Scope<'a>,
    pub workshop: Workshop<'a>,
    pub holdings: &'a Holdings,
    pub problems: &'a mut Vec<Diagnostic>,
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
    pub fn needs(&self) -> Prerequisites {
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
        for insertion in &self.call.insertions {
            add(evaluator.needs(&insertion.expr));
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
    pub fn compute(&self, recall: Option<Recall>) -> Outcome<()> {
        self.holdings.require_room()?;
        let computed = self.work_out(recall)?;

        match &computed {
            Computed::Draft(draft) => {
                let (rows, columns) = draft.subject.size();
                let value = draft.subject.value();
                self.admit(value.as_ref(), FIGURE_CELL_BYTES * rows * columns)?;
            }
            Computed::Value(defined) => self.admit(Some(&defined.value), 0)?,
            Computed::Function(..) => {}
        }
        if let Some(slot) = self.slot() {
            slot.get_or_init(|| computed);
        }
        Ok(())
    }

    fn work_out(&self, recall: Option<Recall>) -> Outcome<Computed> {
        let is_script = self.call.kind.prose() == Some(Prose::Script);
        let computed = if self.call.kind.is_figure() {
            Computed::Draft(Arc::new(self.draft(recall)?))
        } else if is_script {
            let manuscript = self.scope.manuscript;
            self.workshop.environment.note_supply(Supply::Script);
            let job = scripts::job(manuscript, self.id, self.call)?;
            for input in &job.inputs {
                self.scope.note_file(Home(self.id.chapter), &input.written);
            }
            Computed::Value(scripts::recorded(manuscript, &job)?.into())
        } else {
            Computed::Value(self.define()?)
        };

        // A script's command may come to name a file that it did not name before.
        if self.scope.log.is_some() && (is_script || computed.holds_places()) {
            self.scope.require_rerun();
        }
        Ok(computed)
    }

    fn draft(&self, recall: Option<Recall>) -> Outcome<Draft> {
        let key = &self.scope.manuscript.chapters[self.id.chapter].keys[self.id.index];
        let draft = self.workshop.construct(self.call, &|search| recall?(key, search))?;

        let (rows, columns) = draft.subject.size();
        if rows * columns > MAX_FIGURE_CELLS {
            let message =
                format!("this figure has more cells than the limit of {MAX_FIGURE_CELLS}");
            return Err(Diagnostic::error(message).help(
                "a claim can go further without drawing, as in `<<check magic(4000).magic>>`",
            ));
        }
        Ok(draft)
    }

    /// Counts in what it keeps: any value, and some bytes more.
    fn admit(&self, value: Option<&Value>, bytes: usize) -> Outcome<()> {
        let held = self.holdings.admit(self.id, value, bytes)?;
        self.scope.log.inspect(|log| log.add_bytes(held));
        Ok(())
    }

    /// Checks its claims, once every slot has been filled.
    pub fn finish(&mut self) -> Option<Product> {
        let prose = self.call.kind.prose();
        if let Some(slot) = self.scope.slots.of(self.id).filter(|_| self.call.function().is_some())
        {
            self.scope.compiled(slot);
            self.scope.require_rerun();
        }

        let product = match self.slot().map(OnceLock::get) {
            Some(Some(Computed::Function(_, messages))) => {
                self.problems.extend_from_slice(messages);
                return None;
            }
            // Its error has been reported.
            Some(None) => {
                self.scope.require_rerun();
                return None;
            }
            Some(Some(Computed::Draft(draft))) => {
                let finished = self.workshop.finish(self.call, (**draft).clone(), self.problems)?;
                Ok(Product::Figure(Arc::new(finished)))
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
        self.admit(Some(&printed.value), 4 * printed.text.len() + printed.tex.len())?;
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
            Prose::Source => {
                // It shows the comments over a function, which are no part of that one's wording.
                self.scope.require_rerun();
                Product::Listing(source_listing::of(call, self.scope)?)
            }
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
