//! The way in to the evaluator: values, and verdicts on claims.

use super::code::{Code, Operation};
use super::conditions::Conditions;
use super::environment::{Defined, Definition, Environment};
use super::machine::Machine;
use super::resolve::{Resolver, Setting, Symbols, Uses};
use super::value::{Failure, Value};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::base::text;
use crate::maths::budget::Budget;
use crate::maths::matrix::Matrix;
use crate::syntax::expression::{Expr, Operator};
use std::collections::HashSet;

/// A claim whose verdict is the one that was wanted.
#[derive(Debug, Clone)]
pub struct Checked {
    /// As written, with runs of spaces closed up.
    pub text: String,
    /// For `not x`, why x fails.
    pub evidence: Option<String>,
    /// Whether it proves nothing, as when it tested no case. Such a claim gets no tick.
    pub is_idle: bool,
    /// Whether it was checked on a figure before its `transform=`, and so not on what is drawn.
    pub is_before_transform: bool,
}

/// Evaluates the expressions of one directive. Warnings go to its environment.
#[derive(Clone)]
pub struct Evaluator<'a> {
    setting: Setting<'a>,
    pub budget: &'a Budget,
    warns: bool,
}

impl<'a> Evaluator<'a> {
    /// `text` is the source that the spans of expressions point into.
    pub fn new(text: &'a str, environment: &'a dyn Environment, budget: &'a Budget) -> Self {
        let setting = Setting {
            text,
            environment,
            own: None,
            symbols: Symbols::None,
            is_authors: true,
            is_marking: false,
            supposed: &[],
        };
        Self { setting, budget, warns: true }
    }

    /// For claims about one figure, whose properties can be named bare.
    pub fn about(mut self, own: Option<Value>) -> Self {
        if matches!(&own, Some(Value::Grid(matrix)) if matrix.is_symbolic()) {
            self.setting.symbols = Symbols::Implied;
        }
        self.setting.own = own;
        self
    }

    /// For claims that the author did not write. They see none of the book's names.
    pub fn unasked(mut self) -> Self {
        self.setting.is_authors = false;
        self
    }

    /// For choosing the cells that a figure marks.
    pub fn marking(mut self) -> Self {
        self.setting.is_marking = true;
        self
    }

    /// For a second look at part of a claim with a `given`, in which short names are symbols.
    pub fn with_symbols(mut self) -> Self {
        self.setting.symbols = Symbols::Implied;
        self.warns = false;
        self
    }

    /// For asking what would follow if some of its figure's properties had other values.
    pub fn supposing(mut self, properties: &'a [(&'static str, Value)]) -> Self {
        self.setting.supposed = properties;
        self.warns = false;
        self
    }

    /// An expression as it is written, with runs of spaces closed up.
    pub fn wording(&self, expr: &Expr) -> String {
        text::single_spaced(self.setting.text.get(expr.span.clone()).unwrap_or(""))
    }

    /// Calls a built-in function.
    pub fn call(&self, name: &str, values: &[Value]) -> Outcome<Value> {
        self.setting.environment.functions().call(name, values, self.budget)
    }

    /// The definitions that an expression uses, which have to be computed before it.
    pub fn needs(&self, expr: &Expr) -> Vec<Definition> {
        self.resolve(expr).1.definitions
    }

    /// The definitions that a formula uses.
    pub fn formula_needs(&self, formula: &Expr) -> Vec<Definition> {
        let mut resolver = Resolver::new(&self.setting);
        resolver.formula(formula);
        resolver.uses.definitions
    }

    /// Whether a claim holds, with no witness and no warnings: a filter, not a verdict.
    pub fn test(&self, claim: &Expr) -> Outcome<bool> {
        Machine::new(&self.setting, self.budget).test(&self.resolve(claim).0)
    }

    /// The properties of its own figure that a claim speaks of.
    pub fn own_properties(&self, claim: &Expr) -> Vec<&'static str> {
        self.resolve(claim).1.own_properties
    }

    /// The value of an expression that is to be shown, with a warning if it is in doubt.
    pub fn evaluate(&self, expr: &Expr) -> Outcome<Value> {
        let defined = self.define(expr)?;
        if let Some(doubt) = defined.doubt {
            self.warn(doubt);
        }
        Ok(defined.value)
    }

    /// The value of an expression that is given a name.
    pub fn define(&self, expr: &Expr) -> Outcome<Defined> {
        let (code, uses) = self.resolve(expr);
        self.run(uses, |machine| {
            let value = machine.run(&code)?;
            let doubt = machine.findings.idleness();
            Ok(Defined { value, doubt, is_judged: machine.judgements > 0 })
        })
    }

    /// The grid of a formula in `i` and `j`, the row and column from 1, and `n`, the rows.
    pub fn tabulate(&self, formula: &Expr, size: (usize, usize)) -> Outcome<Matrix> {
        let mut resolver = Resolver::new(&self.setting);
        let (code, slot) = resolver.formula(formula);
        self.run(resolver.uses, |machine| {
            let matrix = machine.tabulate(&code, slot, size)?;
            if let Some(doubt) = machine.findings.idleness() {
                self.warn(doubt);
            }
            Ok(matrix)
        })
    }

    /// The conditions that follow a `given`.
    pub fn conditions(&self, conditions: &Expr) -> Outcome<Conditions> {
        let mut resolver = Resolver::new(&self.setting);
        let suppositions = resolver.suppositions(conditions);
        self.run(resolver.uses, |machine| {
            machine.suppose(&suppositions)?;
            Ok(machine.conditions.clone())
        })
    }

    /// Checks a claim that must hold. A false one is an error that carries its witness.
    pub fn check(&self, claim: &Expr) -> Outcome<Checked> {
        let (code, uses) = self.resolve(claim);
        let has_other_names = uses.definitions.len() > uses.look_alikes.len();
        let look_alike = uses.look_alikes.first().filter(|_| !has_other_names).cloned();

        self.run(uses, |machine| {
            let evidence =
                verdict(machine, &code)?.map_err(|failure| self.falsehood(claim, *failure))?;
            if let Some(place) = look_alike.filter(|_| !machine.has_read_own) {
                machine.findings.doubt(|| not_of_the_figure(place));
            }
            Ok(self.checked(claim, evidence, machine))
        })
    }

    /// Checks a claim that must fail, and gives its witness as evidence. `None` if it holds.
    pub fn refute(&self, claim: &Expr) -> Outcome<Option<Checked>> {
        let (code, uses) = self.resolve(claim);
        self.run(uses, |machine| {
            let failure = failure(machine, &code)?;
            Ok(failure.map(|failure| self.checked(claim, Some(failure.witness.text), machine)))
        })
    }

    fn resolve(&self, expr: &Expr) -> (Code<'a>, Uses) {
        let mut resolver = Resolver::new(&self.setting);
        (resolver.code(expr), resolver.uses)
    }

    /// Gives some work a machine, and passes on the warnings whether it succeeds or not.
    fn run<T>(&self, uses: Uses, work: impl FnOnce(&mut Machine) -> T) -> T {
        let mut machine = Machine::new(&self.setting, self.budget);
        machine.symbols_seen = (!uses.homonyms.is_empty()).then(HashSet::new);
        let result = work(&mut machine);

        for warning in uses.warnings.into_iter().chain(machine.findings.surprises()) {
            self.warn(warning);
        }

        // A letter in a form at hand surely means its symbol, and any other the definition.
        let seen = machine.symbols_seen.unwrap_or_default();
        for homonym in uses.homonyms {
            if seen.contains(homonym.name.as_str()) != homonym.is_taken_as_symbol {
                self.warn(homonym.warning);
            }
        }
        result
    }

    fn warn(&self, warning: Diagnostic) {
        if self.warns {
            let is_placed = self.setting.is_authors;
            self.setting.environment.warn(if is_placed { warning } else { warning.unplaced() });
        }
    }

    fn checked(&self, claim: &Expr, evidence: Option<String>, machine: &Machine) -> Checked {
        let idleness = machine.findings.idleness();
        let is_idle = idleness.is_some();
        if let Some(warning) = idleness {
            self.warn(warning.note("the claim gets no tick"));
        }
        Checked { text: self.wording(claim), evidence, is_idle, is_before_transform: false }
    }

    fn falsehood(&self, claim: &Expr, failure: Failure) -> Diagnostic {
        let claim = text::shorten(&self.wording(claim), 80);
        let error = Diagnostic::error(format!("claim `{claim}` is false"))
            .at(failure.span)
            .label(failure.witness.text);

        match failure.witness.note {
            Some(note) => error.note(note),
            None => error,
        }
    }
}

/// For a claim that holds, any evidence; for one that fails, why.
fn verdict(machine: &mut Machine, claim: &Code) -> Outcome<Result<Option<String>, Box<Failure>>> {
    if let Operation::Not(inner) = &claim.operation {
        return Ok(match machine.refute(inner)? {
            Some(failure) => Ok(Some(failure.witness.text)),
            None => Err(machine.why_true(inner, &claim.span)?),
        });
    }

    Ok(failure(machine, claim)?.map_or(Ok(None), Err))
}

/// Why a claim fails, or `None` if it holds.
fn failure(machine: &mut Machine, claim: &Code) -> Outcome<Option<Box<Failure>>> {
    machine.refute(claim).or_else(|error| match machine.findings.undefined() {
        Some((span, reason)) if is_equation(claim) => {
            Ok(Some(Box::new(Failure { witness: reason.into(), span })))
        }
        _ => Err(error),
    })
}

/// For `total == 99` under a figure that has no `total`, where a reader would think that it had.
fn not_of_the_figure(place: Span) -> Diagnostic {
    Diagnostic::warning("this looks like a property of the figure, but is a name from the book")
        .at(place)
        .help("`quadrille functions` lists the properties of each kind of figure")
}

/// Whether a claim says only that things are equal, and so is false if one of them does not exist.
fn is_equation(claim: &Code) -> bool {
    matches!(&claim.operation, Operation::Compare(_, rest)
        if rest.iter().all(|(operator, _)| *operator == Operator::Equal))
}
