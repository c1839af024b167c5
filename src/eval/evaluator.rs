//! The way in to the evaluator: values, and verdicts on claims.

use super::checked::{Checked, ClaimReach};
use super::code::{Callee, Code, Operation, Routine};
use super::conditions::Conditions;
use super::definition::Defined;
use super::environment::Environment;
use super::findings::{Findings, Whereabouts};
use super::machine::Machine;
use super::name_uses::{self, NameUse};
use super::resolve::{Prerequisites, Resolver, Setting, SightedNames, Symbols, Uses};
use super::value::{Failure, Value};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::base::source::Span;
use crate::base::text;
use crate::maths::budget::Budget;
use crate::maths::matrix::{MAX_WEIGHT, Matrix, too_heavy};
use crate::syntax::expression::{self, Expr, Lambda, Operator};
use std::collections::{BTreeSet, HashSet};

/// The steps that witnesses may take when a claim is run again to explain it.
const EXPLAINING_STEPS: u64 = 50_000_000;
/// A named list of claims is run again for their witnesses only if it took fewer steps than this.
const MOST_STEPS_TO_REPEAT: u64 = 5_000_000;
/// The steps that calling a function from outside any expression takes.
const CALL_STEPS: usize = 50;

/// Evaluates the expressions of one directive. Warnings go to its environment.
#[derive(Clone)]
pub struct Evaluator<'a> {
    pub(super) setting: Setting<'a>,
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
        expression::wording(self.setting.text, &expr.span)
    }

    /// Calls a built-in function.
    pub fn call(&self, name: &str, values: &[Value]) -> Outcome<Value> {
        self.setting.environment.functions().call(name, values, self.budget)
    }

    /// The definitions that an expression uses, which have to be computed before it.
    pub fn needs(&self, expr: &Expr) -> Prerequisites {
        self.resolve(expr).1.needs
    }

    /// The definitions that a formula uses.
    pub fn formula_needs(&self, formula: &Expr) -> Prerequisites {
        self.resolve_with(|resolver| resolver.formula(formula)).1.needs
    }

    /// The code of a function, once all that it needs is computed.
    pub fn compile(&self, name: &str, lambda: &Lambda) -> Outcome<Routine> {
        let (routine, uses) = self.resolve_with(|resolver| resolver.defined_function(name, lambda));
        for warning in uses.warnings {
            self.warn(warning);
        }
        if let Some(error) = uses.error {
            return Err(error);
        }

        // Comments and spaces do not count.
        let start = lambda.parameters.first().map_or(&lambda.body.span, |first| first.span()).start;
        let written = expression::wording(self.setting.text, &(start..lambda.body.span.end));
        let fingerprint = text::fingerprint(written.replace(' ', "").as_bytes());
        Ok(Routine { fingerprint, named: uses.needs.functions(), ..routine })
    }

    /// Whether a claim holds, with no witness and no warnings: a filter, not a verdict.
    pub fn test(&self, claim: &Expr) -> Outcome<bool> {
        let (code, uses) = self.resolve(claim);
        let silent = Self { warns: false, ..self.clone() };
        silent.run(uses, |machine| machine.evaluate(&code)?.holds().at(&code.span))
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

    /// The value of an expression when no part of it runs as a program.
    #[cfg(any(test, fuzzing))]
    pub fn evaluate_as_tree(&self, expr: &Expr) -> Outcome<Value> {
        let (code, uses) = self.resolve(expr);
        self.run(uses, |machine| {
            machine.is_tree_only = true;
            machine.evaluate(&code)
        })
    }

    /// The value of an expression that is given a name.
    pub fn define(&self, expr: &Expr) -> Outcome<Defined> {
        let (code, uses) = self.resolve(expr);
        let frame = uses.frame;
        self.run(uses, |machine| {
            let mut value = machine.evaluate(&code)?;

            // A later claim that names it will want its witnesses.
            let is_cheap = self.budget.used() < MOST_STEPS_TO_REPEAT;
            if matches!(value, Value::False(_))
                || (is_cheap && !value.is_claim() && value.has_claims())
            {
                value = self.explain(&code, frame).unwrap_or(value);
            }
            Ok(Defined {
                value,
                doubt: self.idleness(machine),
                is_judged: machine.judgements > 0,
                provisos: machine.findings.provisos.take(),
            })
        })
    }

    /// The grid of a formula in `i` and `j`, the row and column from 1, and `n`, the rows.
    pub fn tabulate(&self, formula: &Expr, size: (usize, usize)) -> Outcome<Matrix> {
        let ((code, slot), uses) = self.resolve_with(|resolver| resolver.formula(formula));
        self.run(uses, |machine| {
            let matrix = machine.tabulate(&code, slot, size)?;
            if let Some(doubt) = self.idleness(machine) {
                self.warn(doubt);
            }
            Ok(matrix)
        })
    }

    /// The value of a function at each of some values of `x`.
    pub fn map(&self, function: &Value, xs: &[Value], place: &Span) -> Outcome<Vec<Value>> {
        self.run(self.resolve_with(|_| ()).1, |machine| {
            let mut values = Vec::with_capacity(xs.len());
            let mut weight = 0;
            for x in xs {
                self.budget.spend(CALL_STEPS)?;
                let value = machine.call_with(function, std::slice::from_ref(x), place);
                let value = value.map_err(|error| error.note(format!("x is {}", x.brief())))?;

                weight += value.weight();
                if weight > MAX_WEIGHT {
                    return Err(too_heavy().into());
                }
                values.push(value);
            }
            if let Some(doubt) = self.idleness(machine) {
                self.warn(doubt);
            }
            Ok(values)
        })
    }

    /// The conditions that follow a `given`.
    pub fn conditions(&self, conditions: &Expr) -> Outcome<Conditions> {
        let (suppositions, uses) = self.resolve_with(|resolver| resolver.suppositions(conditions));
        self.run(uses, |machine| {
            machine.suppose(&suppositions)?;
            Ok(machine.conditions.clone())
        })
    }

    /// Checks a claim that must hold. A false one is an error that carries its witness.
    pub fn check(&self, claim: &Expr) -> Outcome<Checked> {
        let (code, mut uses) = self.resolve_noting_names(claim);
        let sighted = uses.take_sighted();
        let has_other_names = uses.needs.definitions.len() > uses.look_alikes.len();
        let look_alike = uses.look_alikes.first().filter(|_| !has_other_names).cloned();
        let (frame, named) = (uses.frame, uses.needs.functions());

        self.run(uses, |machine| {
            let verdict = self.verdict(machine, &code, frame)?;
            let evidence = verdict.map_err(|failure| failure.into_error(&self.wording(claim)))?;
            if let Some(span) = look_alike.filter(|_| !machine.has_read_own) {
                let site = Whereabouts { home: self.setting.environment.names().home(), span };
                machine.findings.doubt(&site, not_of_the_figure);
            }
            Ok(Checked {
                functions: self.fingerprints(named),
                ..self.checked(claim, sighted, evidence, machine)
            })
        })
    }

    /// Checks a claim that must fail, and gives its witness as evidence. `None` if it holds.
    pub fn refute(&self, claim: &Expr) -> Outcome<Option<Checked>> {
        let (code, mut uses) = self.resolve_noting_names(claim);
        let (frame, sighted) = (uses.frame, uses.take_sighted());
        self.run(uses, |machine| {
            let failure = self.failure_or_absence(machine, &code, frame)?;
            Ok(failure.map(|own| self.checked(claim, sighted, Some(own.witness.text), machine)))
        })
    }

    /// What the names of an expression mean, without running it. Their places are in the source.
    pub fn names_in(&self, expr: &Expr) -> Vec<NameUse> {
        name_uses::settle(self.resolve_noting_names(expr).1.names.unwrap_or_default())
    }

    fn resolve_noting_names(&self, expr: &Expr) -> (Code, Uses) {
        self.resolve_with(|resolver| resolver.noting_names().code(expr))
    }

    fn resolve(&self, expr: &Expr) -> (Code, Uses) {
        self.resolve_with(|resolver| resolver.code(expr))
    }

    pub(super) fn resolve_with<T>(&self, work: impl FnOnce(&mut Resolver) -> T) -> (T, Uses) {
        let mut resolver = Resolver::new(&self.setting);
        (work(&mut resolver), resolver.finish())
    }

    /// Gives some work a machine, and passes on the warnings whether it succeeds or not.
    fn run<T>(&self, uses: Uses, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        if let Some(error) = uses.error {
            return Err(error);
        }

        let findings = Findings::default();
        let mut machine = Machine::new(&self.setting, self.budget, &findings, uses.frame);
        machine.symbols_seen = (!uses.homonyms.is_empty()).then(HashSet::new);
        let result = work(&mut machine);

        let surprises = findings.surprises().into_iter().map(|found| self.placed(found));
        for warning in uses.warnings.into_iter().chain(surprises) {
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

    /// Runs some code again, for its witnesses. It decides nothing, so it has its own budget.
    fn explain(&self, code: &Code, frame: usize) -> Option<Value> {
        let budget =
            Budget::new(self.budget.used().saturating_mul(2).saturating_add(EXPLAINING_STEPS));
        let findings = Findings::default();
        Machine::new(&self.setting, &budget, &findings, frame).explaining().evaluate(code).ok()
    }

    /// For a claim that holds, any evidence; for one that fails, why.
    fn verdict(
        &self,
        machine: &mut Machine,
        claim: &Code,
        frame: usize,
    ) -> Outcome<Result<Option<String>, Box<Failure>>> {
        let Operation::Not(inner) = &claim.operation else {
            return Ok(self.failure_or_absence(machine, claim, frame)?.map_or(Ok(None), Err));
        };

        Ok(match self.failure(machine, inner, frame)? {
            Some(failure) => Ok(Some(failure.witness.text)),
            None => Err(self.witness(claim, frame).unwrap_or_else(|| machine.plain_failure(claim))),
        })
    }

    /// Why a claim fails, or `None` if it holds.
    fn failure(
        &self,
        machine: &mut Machine,
        claim: &Code,
        frame: usize,
    ) -> Outcome<Option<Box<Failure>>> {
        let failure = match machine.evaluate(claim)? {
            Value::True => return Ok(None),
            Value::False(Some(found)) if is_built_in(claim) => {
                Failure::new(found.witness, claim.span.clone())
            }
            Value::False(_) => {
                self.witness(claim, frame).unwrap_or_else(|| machine.plain_failure(claim))
            }
            other => return Err(other.not_a_claim().at(claim.span.clone())),
        };
        Ok(Some(failure))
    }

    fn witness(&self, claim: &Code, frame: usize) -> Option<Box<Failure>> {
        if let Value::False(failure) = self.explain(claim, frame)? { failure } else { None }
    }

    /// The same, where an equation also fails if one of its sides does not exist.
    fn failure_or_absence(
        &self,
        machine: &mut Machine,
        claim: &Code,
        frame: usize,
    ) -> Outcome<Option<Box<Failure>>> {
        self.failure(machine, claim, frame).or_else(|error| match machine.findings.undefined() {
            // One that comes from inside a function is an error, and keeps its trace.
            Some((site, reason)) if is_equation(claim) && error.place().is_some() => {
                Ok(Some(Failure::new(reason, site.span)))
            }
            _ => Err(error),
        })
    }

    /// Those of the functions in some slots, and of all that they name in turn.
    fn fingerprints(&self, mut slots: Vec<usize>) -> BTreeSet<String> {
        let mut fingerprints = BTreeSet::new();
        let mut seen = HashSet::new();
        while let Some(slot) = slots.pop().filter(|_| self.setting.own.is_some()) {
            if seen.insert(slot)
                && let Ok(routine) = self.setting.environment.names().routine(slot)
            {
                fingerprints.insert(format!("{} {:016x}", routine.name, routine.fingerprint));
                slots.extend(&routine.named);
            }
        }
        fingerprints
    }

    pub(super) fn placed(&self, (site, message): (Whereabouts, Diagnostic)) -> Diagnostic {
        let environment = self.setting.environment;
        let message = message.at(site.span);
        if site.home == environment.names().home() {
            message
        } else {
            message.within(environment.source(site.home))
        }
    }

    fn idleness(&self, machine: &Machine) -> Option<Diagnostic> {
        machine.findings.idleness().map(|found| self.placed(found))
    }

    pub(super) fn warn(&self, warning: Diagnostic) {
        if self.warns {
            let is_placed = self.setting.is_authors;
            self.setting.environment.warn(if is_placed { warning } else { warning.unplaced() });
        }
    }

    fn checked(
        &self,
        claim: &Expr,
        SightedNames { names, has_symbols }: SightedNames,
        evidence: Option<String>,
        machine: &Machine,
    ) -> Checked {
        let idleness = self.idleness(machine);
        let is_idle = idleness.is_some();
        if let Some(warning) = idleness {
            self.warn(warning.note("the claim gets no tick"));
        }

        let provisos = machine.findings.provisos.borrow().written();
        let proviso = (!provisos.is_empty())
            .then(|| text::shorten(&format!("where {}", text::list(&provisos, "and")), 400));

        let (text, mut names) = (self.wording(claim), name_uses::settle(names));
        let code = self.setting.text.get(claim.span.clone()).unwrap_or("");
        name_uses::requote(&mut names, code, claim.span.start, &text);

        Checked {
            reach: ClaimReach::of(claim, &names, has_symbols || machine.judgements > 0),
            text,
            names,
            evidence,
            proviso,
            is_idle,
            is_before_transform: false,
            functions: BTreeSet::new(),
        }
    }
}

/// Whether a claim is just a built-in property, which gives its own witness on the first run.
fn is_built_in(claim: &Code) -> bool {
    match &claim.operation {
        Operation::OwnProperty(_) => true,
        Operation::Call(call) => match &call.callee {
            Callee::BuiltIn { functions, .. } => call.variable.is_none() && !functions.is_empty(),
            Callee::Value(_) => false,
        },
        _ => false,
    }
}

/// For `total == 99` under a figure that has no `total`, where a reader would think that it had.
fn not_of_the_figure() -> Diagnostic {
    Diagnostic::warning("this looks like a property of the figure, but is a name from the book")
        .help("`quadrille functions` lists the properties of each kind of figure")
}

/// Whether a claim says only that things are equal, and so is false if one of them does not exist.
fn is_equation(claim: &Code) -> bool {
    matches!(&claim.operation, Operation::Compare(_, rest)
        if rest.iter().all(|(operator, _)| *operator == Operator::Equal))
}
