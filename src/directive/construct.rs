//! The first of a figure's two phases: from its arguments to its data.

use super::call::Call;
use super::context::{Context, FindFile, Memory};
use super::draft::Draft;
use super::kind::FigureKind;
use super::parameter::{OF_DATA, OF_FIGURES, SOLUTION};
use super::registry::Registry;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, Severity, bail};
use crate::base::source::Source;
use crate::eval::{Checked, Environment, Evaluator, Home, Supply, Tabulate, Value};
use crate::figure::Subject;
use crate::maths::budget::Budget;
use crate::syntax::expression;
use std::cell::RefCell;
use std::sync::Arc;

/// The steps that opening a file in an expression takes, so that no loop opens very many.
pub(super) const FILE_STEPS: usize = 5_000_000;

/// The place that a directive stands in, as constructions need it.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub chapter: &'a Source,
    pub home: Home,
    pub environment: &'a dyn Environment,
    pub registry: &'a Registry,
    pub find_file: FindFile<'a>,
}

impl<'a> Workshop<'a> {
    /// An evaluator for the chapter's expressions.
    pub fn evaluator(self, budget: &'a Budget) -> Evaluator<'a> {
        Evaluator::new(&self.chapter.text, self.environment, budget)
    }

    /// Makes the data of a figure's directive.
    pub fn construct(self, call: &Call, memory: Memory) -> Outcome<Draft> {
        let budget = call.budget((figure_kind(call)?.usual_steps)(call))?;
        let call = &*call.with_values(&self.evaluator(&budget))?;
        let (draft, warnings) = self.draft(call, &budget, memory, None);

        for warning in warnings.into_iter().chain(idle_data_option(call)) {
            self.environment.warn(warning);
        }
        draft.map_err(|error| self.explain_names(call, error)).at(&call.span)
    }

    /// Uses a kind as a function in an expression. It makes no claim of its own there.
    pub(super) fn compute(
        self,
        call: &Call,
        formula: Option<Tabulate>,
        budget: &Budget,
    ) -> Outcome<Value> {
        let shared = OF_FIGURES.iter().map(|parameter| parameter.name);
        let for_drawing: Vec<&str> = shared.filter(|name| *name != "transform").collect();
        call.forbid(&for_drawing, "inside an expression")?;
        if call.has("file") {
            budget.spend(FILE_STEPS)?;
        }

        let (draft, mut warnings) = self.draft(call, budget, &|_| None, formula);
        let subject = draft?.subject;
        // Nothing is drawn here that could show a guessed encoding or a wrong size.
        if let Some(warning) = warnings.pop() {
            return Err(warning.with_severity(Severity::Error));
        }
        subject
            .value()
            .ok_or_else(|| Diagnostic::error(format!("{} is not a value", subject.noun())))
    }

    /// Checks claims that the author did not write, so their errors have no place of their own.
    pub(super) fn check_unasked(
        self,
        claims: &str,
        subject: &dyn Subject,
        budget: &Budget,
    ) -> Outcome<Vec<Checked>> {
        let evaluator =
            Evaluator::new(claims, self.environment, budget).unasked().about(subject.value());
        let checked = expression::parse_list(claims, 0)
            .and_then(|claims| claims.iter().map(|claim| evaluator.check(claim)).collect());
        checked.map_err(Diagnostic::unplaced)
    }

    fn draft(
        self,
        call: &Call,
        budget: &Budget,
        memory: Memory,
        formula: Option<Tabulate>,
    ) -> (Outcome<Draft>, Vec<Diagnostic>) {
        let context = Context {
            kind: call.kind.name,
            arguments: &call.arguments,
            span: &call.span,
            lead: call.lead.as_ref(),
            budget,
            evaluator: self.evaluator(budget),
            adopt: &|value| self.registry.adopt(value),
            expressions: &call.expressions,
            formula,
            pasted: call.data.as_ref(),
            chapter: self.chapter,
            home: self.home,
            find_file: self.find_file,
            memory,
            warnings: RefCell::default(),
            doubt: &|warning| {
                self.environment.warn(warning.within(self.environment.source(self.home)))
            },
        };
        (self.checked_draft(call, &context), context.warnings.take())
    }

    fn checked_draft(self, call: &Call, context: &Context) -> Outcome<Draft> {
        let mut draft = match from_value(call, context)? {
            Some(draft) => draft,
            None => (figure_kind(call)?.construct)(context)?,
        };

        self.note_supplies(call, &draft);

        for claims in &draft.implied {
            let checked = self.check_unasked(claims, &*draft.subject, context.budget);
            draft.checked.extend(checked.at(&call.span)?);
        }

        if let Some(transform) = call.get("transform") {
            draft.subject =
                transformed(draft.subject, &transform.word(), context).at(&transform.span)?;
            for claim in &mut draft.checked {
                claim.is_before_transform = true;
            }
        }
        Ok(draft)
    }

    fn note_supplies(self, call: &Call, draft: &Draft) {
        let found =
            call.get("file").and_then(|file| (self.find_file)(self.home, &file.text()).ok());
        let supplies = [
            found.map(|(_, shown)| Supply::File(shown)),
            call.data.as_ref().map(|_| Supply::Typed),
            draft.origin.clone().map(Supply::Stored),
        ];
        for supply in supplies.into_iter().flatten() {
            self.environment.note_supply(supply);
        }
    }

    /// A directive's arguments are words, so `<<magic m>>` fails. This says how to use the name.
    fn explain_names(self, call: &Call, error: Diagnostic) -> Diagnostic {
        let own_name = call.name.as_ref().map(|(name, _)| name.as_str());
        let is_a_name =
            |raw: &str| Some(raw) != own_name && self.environment.names().find(raw).is_some();
        let is_positional_fault = error.place().is_none_or(|place| *place == call.span);

        let Some(named) = call.arguments.all().find(|argument| {
            let is_blamed = error.place() == Some(&argument.span)
                || (is_positional_fault
                    && argument.key.is_empty()
                    && !is_word(call, &argument.word()));
            is_blamed && is_a_name(&argument.raw) && call.expression(&argument.key).is_none()
        }) else {
            return error;
        };

        let is_own = |key: &str| {
            let is_declared = call.kind.parameters.iter().any(|own| own.name == key);
            key.is_empty() || (is_declared && key != SOLUTION.name)
        };
        if !is_own(&named.key) {
            return error;
        }

        // Commas and quotes mean something else in a call, so the author must fill those in.
        let own = call.arguments.all().filter(|argument| is_own(&argument.key));
        let written: Vec<String> = own
            .map(|argument| match argument.key.as_str() {
                "" => argument.raw.clone(),
                key if argument.raw.contains([',', '"', ' ']) => format!("{key}=…"),
                key => format!("{key}={}", argument.raw),
            })
            .collect();

        let (kind, name, arguments) = (call.kind.name, &named.raw, written.join(", "));
        let error = error.help(format!(
            "a directive's arguments are words; to use the value of `{name}`, \
             write `<<{kind} value=\"{kind}({arguments})\">>`"
        ));
        if named.key.is_empty() {
            return error.note(format!("if `{name}` is itself a figure, `value={name}` draws it"));
        }
        error
    }
}

/// A warning for an option of reading data, if there is no data to read.
fn idle_data_option(call: &Call) -> Option<Diagnostic> {
    let mut options = OF_DATA.iter().filter(|_| call.has("value") && !call.has("file"));
    let idle = options.find_map(|option| call.get(option.name))?;
    let message = format!("`{}=` is for reading data, and does nothing beside `value=`", idle.key);
    Some(Diagnostic::warning(message).at(idle.key_span.clone()))
}

fn is_word(call: &Call, word: &str) -> bool {
    call.kind.figure().is_some_and(|figure| (figure.is_word)(word))
}

/// The kind of a directive that must be a figure's.
pub(super) fn figure_kind(call: &Call) -> Outcome<&FigureKind> {
    match call.kind.figure() {
        Some(figure) => Ok(figure),
        None => bail!("`{}` is not a figure", call.kind.name),
    }
}

fn from_value(call: &Call, context: &Context) -> Outcome<Option<Draft>> {
    let figure = figure_kind(call)?;
    if !call.has("value") || (figure.reads_value)(call) {
        return Ok(None);
    }

    let own = call.kind.parameters.iter().map(|parameter| parameter.name);
    let steering = own.filter(|name| !(figure.has_solution && *name == SOLUTION.name));
    call.forbid(&steering.chain(["file"]).collect::<Vec<_>>(), "beside `value=`")?;
    if let Some(extra) = call.positional().next() {
        bail!(extra.span => "a figure with `value=` takes its size from the value");
    }

    context.input("value", |mut value| {
        if let Some(draft) = (figure.adopt)(&value) {
            return Ok(draft);
        }

        if let Value::List(_) = value {
            value = context.evaluator.call("grid", &[value])?;
        }
        match value.as_grid().and_then(|grid| (figure.adopt)(&Value::Grid(grid.clone()))) {
            Some(draft) => Ok(draft),
            None => bail!("`{}` cannot draw {}", call.kind.name, value.noun()),
        }
    })
}

fn transformed(
    mut subject: Arc<dyn Subject>,
    steps: &str,
    context: &Context,
) -> Outcome<Arc<dyn Subject>> {
    let steps = steps.trim_start_matches('(').split([',', '[', ']']).map(str::trim);
    for step in steps.filter(|step| !step.is_empty()) {
        subject = subject.transformed(step, &context.evaluator)?.ok_or_else(|| {
            let message = format!("this `{}` cannot take the transform `{step}`", context.kind);
            Diagnostic::error(message).help(format!("it takes {}", subject.transforms()))
        })?;
    }
    Ok(subject)
}
