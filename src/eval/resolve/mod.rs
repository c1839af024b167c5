//! Turns an expression into [`Code`], deciding once what each name means.
//!
//! Scopes are lexical. From the innermost, a name is a variable; `true`, `false` or `self`; a
//! property of the figure whose `expect=` this is; a symbol, where symbols may stand; or a
//! definition of the book. The choice never depends on whether an evaluation succeeds. Where a
//! meaning that the author did not spell out hides a definition, there is a warning.

mod calls;
mod changes;
mod functions;
mod names;
mod statements;

use super::code::{
    Binder, Code, FORMULA_VARIABLES, LoopCode, Operation, RangeCode, Supposed, Supposition,
    Variable,
};
use super::conditions;
use super::definition::Definition;
use super::environment::Environment;
use super::name_uses::OpenName;
use super::value::Value;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::expression::{Expr, Form, Generator, Operator, Pattern, Quantifier};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

/// One letter, with any digits or `_` after it: `Z`, `x2`, `a1_3`.
pub fn could_be_symbol(name: &str) -> bool {
    name.chars().skip(1).all(|c| c.is_ascii_digit() || c == '_')
}

/// What surrounds an expression.
#[derive(Clone)]
pub struct Setting<'a> {
    /// The source that spans point into.
    pub text: &'a str,
    pub environment: &'a dyn Environment,
    /// The figure whose `expect=` this is.
    pub own: Option<Value>,
    pub symbols: Symbols,
    /// False for the claims that a kind makes unasked, which no name of an author's may sway.
    pub is_authors: bool,
    /// Whether this only chooses cells to mark, and so claims nothing.
    pub is_marking: bool,
    /// Properties of its own figure that are taken to have these values.
    pub supposed: &'a [(&'static str, Value)],
}

/// Whether short names are symbols.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbols {
    None,
    /// Under `given`, or in the `expect=` of a grid that holds symbols.
    Implied,
    /// Inside `sym(…)`.
    Asked,
}

/// A short name that is both defined and a possible symbol. The values at hand show which is meant.
pub struct Homonym {
    pub name: String,
    pub is_taken_as_symbol: bool,
    /// For when they show that the other meaning is likely.
    pub warning: Diagnostic,
}

/// The definitions that have to be computed before some code is resolved for running.
#[derive(Default)]
pub struct Prerequisites {
    pub definitions: Vec<Definition>,
    /// Those that have the name of a built-in which it calls, and are meant if they are functions.
    pub rivals: Vec<Definition>,
}

impl Prerequisites {
    /// The slots of the functions among them.
    pub fn functions(&self) -> Vec<usize> {
        let functions = self.definitions.iter().filter(|definition| definition.is_function);
        functions.map(|definition| definition.slot).collect()
    }
}

/// What resolving found out, besides the code.
#[derive(Default)]
pub struct Uses {
    pub needs: Prerequisites,
    pub own_properties: Vec<&'static str>,
    /// Definitions in an `expect=` that have the name of some other figure's property.
    pub look_alikes: Vec<Span>,
    pub homonyms: Vec<Homonym>,
    pub warnings: Vec<Diagnostic>,
    /// The first fault in a function or block. It counts whether or not it would be reached.
    pub error: Option<Diagnostic>,
    /// How many slots the code needs.
    pub frame: usize,
    /// Every name but those of variables and symbols, if they were asked for.
    pub names: Option<Vec<OpenName>>,
    /// Whether it names a symbol, or a value that holds one.
    pub has_symbols: bool,
}

/// The part of [`Uses`] that is needed once the code has run.
pub struct SightedNames {
    pub names: Vec<OpenName>,
    pub has_symbols: bool,
}

impl Uses {
    /// Takes out what it has found of names and symbols.
    pub fn take_sighted(&mut self) -> SightedNames {
        SightedNames { names: self.names.take().unwrap_or_default(), has_symbols: self.has_symbols }
    }
}

struct Binding {
    name: String,
    origin: BindingOrigin,
    is_read: bool,
    /// Where it is first changed.
    changed_at: Option<Span>,
    /// Where it is declared, if that is a `let` which hides another variable.
    hides_at: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
enum BindingOrigin {
    Declared,
    /// One of a formula's variables, which the author does not declare.
    Implicit,
    /// A copy of a variable from outside the function.
    Kept,
}

/// The variables of one function, or of an expression that is in none.
#[derive(Default)]
struct Frame {
    /// Those in scope. The place of each is its slot.
    scope: Vec<Binding>,
    /// The most that have been in scope at once.
    size: usize,
    /// How many of them were bound outside the innermost `given`.
    outside_given: usize,
    /// Each slot that has been read, in order.
    reads: Vec<usize>,
    /// Whether this is inside a function or a block.
    is_program: bool,
    exits: Exits,
    /// How many nodes so far may change a variable.
    effects: usize,
    /// How many are a `given`, or a variable from outside one.
    conditional_nodes: usize,
}

/// The statements that can leave from here.
#[derive(Clone, Copy, Default)]
struct Exits {
    can_return: bool,
    can_break: bool,
}

/// Resolves the expressions of one setting.
pub struct Resolver<'s, 'a> {
    setting: &'s Setting<'a>,
    frame: Frame,
    symbols: Symbols,
    uses: Uses,
}

impl<'s, 'a> Resolver<'s, 'a> {
    /// A resolver with no variable in scope.
    pub fn new(setting: &'s Setting<'a>) -> Self {
        Self { setting, frame: Frame::default(), symbols: setting.symbols, uses: Uses::default() }
    }

    /// Makes it note each name that it resolves from now on.
    pub fn noting_names(&mut self) -> &mut Self {
        self.uses.names = Some(Vec::new());
        self
    }

    /// What it has found out.
    pub fn finish(self) -> Uses {
        Uses { frame: self.frame.size, ..self.uses }
    }

    /// The code of an expression.
    pub fn code(&mut self, expr: &Expr) -> Code {
        let effects = self.frame.effects;
        let operation = match &expr.form {
            Form::Number(number) => Operation::Constant(number.clone().into()),
            Form::Text(text) => Operation::Constant(text.as_str().into()),
            Form::Name(name) => self.name(name, &expr.span),
            Form::List(items) => Operation::List(self.all(items)),
            Form::Record(fields) => {
                let field = |(name, value): &(String, Expr)| (name[..].into(), self.code(value));
                Operation::Record(fields.iter().map(field).collect())
            }
            Form::Negate(inner) => Operation::Negate(self.boxed(inner)),
            Form::Not(inner) => Operation::Not(self.boxed(inner)),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::Range { from, to, step } => Operation::Range(Box::new(RangeCode {
                from: self.code(from),
                to: self.code(to),
                step: step.as_deref().map(|step| self.code(step)),
                is_watched: !self.frame.is_program,
            })),
            Form::Index(target, indices) => {
                Operation::Index(self.boxed(target), self.indices(indices))
            }
            Form::If(parts) => {
                Operation::If(Box::new(parts.each_ref().map(|part| self.code(part))))
            }
            Form::Loop { quantifier, generators, body } => {
                self.looped(*quantifier, generators, body)
            }
            Form::Given { claim, conditions } => self.under_given(|resolver| {
                Operation::Given(resolver.suppositions(conditions), resolver.boxed(claim))
            }),
            Form::Property(target, name, place) => self.property(target, name, place),
            Form::Call { name, arguments, options, .. } => {
                if let ("sym", [inner], []) = (name.as_str(), &arguments[..], &options[..]) {
                    return self.with_symbols(Symbols::Asked, |resolver| resolver.code(inner));
                }
                self.call(expr)
            }
            Form::Apply(function, arguments) => self.application(function, arguments, &expr.span),
            Form::Lambda(lambda) => self.closure(None, lambda),
            Form::Search(lambda) => self.search(lambda, &expr.span),
            Form::Block(_) => return self.block(expr),
        };
        Code { has_effects: self.frame.effects > effects, ..Code::new(operation, &expr.span) }
    }

    /// The code of a formula in `n`, `i` and `j`, and the first of their slots.
    pub fn formula(&mut self, expr: &Expr) -> (Code, usize) {
        self.scoped(|resolver| {
            let [first_slot, ..] =
                FORMULA_VARIABLES.map(|name| resolver.declare(name, BindingOrigin::Implicit));
            (resolver.code(expr), first_slot)
        })
    }

    /// The head of a loop that has no body in the language, and the names of its slots.
    pub fn cases(&mut self, generators: &[Generator]) -> (Vec<Variable>, Vec<String>) {
        let variables = self.variables(generators, true);
        (variables, self.frame.scope.iter().map(|binding| binding.name.clone()).collect())
    }

    /// Gives the first slots to some names.
    pub fn declare_all<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) {
        for name in names {
            self.declare(name, BindingOrigin::Declared);
        }
    }

    /// Resolves something whose variables end with it.
    fn scoped<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.frame.scope.len();
        let resolved = resolve(self);
        self.refuse_lost_values(outer);
        self.frame.scope.truncate(outer);
        resolved
    }

    /// A value that is given to a variable and never read was meant for another variable.
    fn refuse_lost_values(&mut self, first: usize) {
        let lost = |Binding { name, changed_at, hides_at, .. }: &Binding| {
            if let Some(place) = hides_at {
                let error =
                    Diagnostic::error(format!("this makes a new `{name}`, which is never used"));
                return Some(
                    error.at(place.clone()).help("to change the earlier one, leave out `let`"),
                );
            }

            let error = Diagnostic::error(format!("`{name}` is changed here, and never used"));
            let help = "it is a copy, so the change shows nowhere else; give it back as a value";
            Some(error.at(changed_at.clone()?).help(help))
        };

        let mut unread =
            self.frame.scope[first..].iter().filter(|own| !own.is_read && own.name != "_");
        if let Some(error) = unread.find_map(lost) {
            self.refuse(error);
        }
    }

    fn declare(&mut self, name: &str, origin: BindingOrigin) -> usize {
        let frame = &mut self.frame;
        frame.scope.push(Binding {
            name: name.into(),
            origin,
            is_read: false,
            changed_at: None,
            hides_at: None,
        });
        frame.size = frame.size.max(frame.scope.len());
        frame.scope.len() - 1
    }

    /// Declares the names of a pattern. Those from the slot `first` on must all differ.
    fn binder(&mut self, pattern: &Pattern, first: usize) -> Binder {
        match pattern {
            Pattern::Name(name, place) => {
                self.refuse_repeat(name, place, first);
                Binder::Slot(self.declare(name, BindingOrigin::Declared))
            }
            Pattern::Items(items, place) => {
                let binders = items.iter().map(|item| self.binder(item, first));
                Binder::Items(binders.collect(), place.clone())
            }
        }
    }

    fn refuse_repeat(&mut self, name: &str, place: &Span, first: usize) {
        if name != "_" && self.slot(name).is_some_and(|slot| slot >= first) {
            self.refuse(Diagnostic::error(format!("`{name}` stands twice here")).at(place.clone()));
        }
    }

    /// Notes a fault that stops the code from running at all.
    fn refuse(&mut self, error: Diagnostic) -> Operation {
        self.uses.error.get_or_insert_with(|| error.clone());
        Operation::Refused(error)
    }

    /// Conditions joined by `and`, one by one.
    pub fn suppositions(&mut self, condition: &Expr) -> Vec<Supposition> {
        let is_chain_of = |wanted: Operator| match &condition.form {
            Form::Chain(_, rest) => rest.iter().all(|(operator, _)| *operator == wanted),
            _ => false,
        };
        if is_chain_of(Operator::And) {
            let parts = condition.children().into_iter();
            return parts.flat_map(|part| self.suppositions(part)).collect();
        }

        let supposed = if is_chain_of(Operator::Equal) {
            Supposed::Equal(self.all(condition.children()))
        } else if let Form::Property(target, name, _) = &condition.form
            && let Some(conditions) = conditions::behind(name)
        {
            Supposed::Sums(self.code(target), conditions)
        } else {
            Supposed::NoEquation
        };
        vec![Supposition { supposed, span: condition.span.clone() }]
    }

    fn boxed(&mut self, expr: &Expr) -> Box<Code> {
        Box::new(self.code(expr))
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Code> {
        exprs.into_iter().map(|expr| self.code(expr)).collect()
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Operation {
        let operator = rest[0].0;
        if matches!(operator, Operator::And | Operator::Or) {
            let others = rest.iter().map(|(_, operand)| operand);
            let all = self.all([first].into_iter().chain(others));
            return if operator == Operator::And {
                Operation::And(all)
            } else {
                Operation::Or(all)
            };
        }

        let first = self.boxed(first);
        let rest = rest.iter().map(|(operator, operand)| (*operator, self.code(operand))).collect();
        if operator.is_comparison() {
            Operation::Compare(first, rest)
        } else {
            Operation::Arithmetic(first, rest)
        }
    }

    /// An empty slice is no sign of a claim that tests nothing.
    fn indices(&mut self, indices: &[Expr]) -> Vec<Code> {
        let mut codes = self.all(indices);
        for code in &mut codes {
            if let Operation::Range(range) = &mut code.operation {
                range.is_watched = false;
            }
        }
        codes
    }

    fn looped(
        &mut self,
        quantifier: Quantifier,
        generators: &[Generator],
        body: &Expr,
    ) -> Operation {
        let is_outermost = self.frame.scope.is_empty() && !self.frame.is_program;
        let is_a_test = generators.iter().any(|generator| generator.filter.is_some());
        let (conditional_nodes, earlier_reads) =
            (self.frame.conditional_nodes, self.frame.reads.len());
        let (variables, body) =
            self.scoped(|own| (own.variables(generators, is_a_test), own.code(body)));

        Operation::Loop(Arc::new(LoopCode {
            quantifier,
            variables,
            body,
            reads: self.reads_since(earlier_reads),
            is_outermost,
            can_be_compiled: self.frame.conditional_nodes == conditional_nodes,
            compiled: OnceLock::new(),
        }))
    }

    /// The slots in scope that have been read after so many reads.
    fn reads_since(&self, earlier: usize) -> Vec<usize> {
        let slots =
            self.frame.reads[earlier..].iter().filter(|&&slot| slot < self.frame.scope.len());
        Vec::from_iter(BTreeSet::from_iter(slots.copied()))
    }

    /// In a program a loop may well be empty, unless it is there to test its cases.
    fn variables(&mut self, generators: &[Generator], is_a_test: bool) -> Vec<Variable> {
        let is_watched = is_a_test || !self.frame.is_program;
        let variable = |Generator { pattern, source, filter }: &Generator| {
            let earlier_reads = self.frame.reads.len();
            let mut source = self.code(source);
            if let Operation::Range(range) = &mut source.operation {
                range.is_watched = is_watched;
            }
            let reads = self.frame.reads[earlier_reads..].to_vec();

            Variable {
                binder: self.binder(pattern, self.frame.scope.len()),
                span: pattern.span().clone(),
                source,
                filter: filter.as_ref().map(|filter| self.code(filter)),
                reads,
                is_watched,
            }
        };
        generators.iter().map(variable).collect()
    }

    fn under_given<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let symbols =
            if self.symbols == Symbols::Asked { Symbols::Asked } else { Symbols::Implied };
        self.frame.conditional_nodes += 1;
        let outer = std::mem::replace(&mut self.frame.outside_given, self.frame.scope.len());
        let resolved = self.with_symbols(symbols, resolve);
        self.frame.outside_given = outer;
        resolved
    }

    fn with_symbols<T>(&mut self, symbols: Symbols, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.symbols, symbols);
        let resolved = resolve(self);
        self.symbols = outer;
        resolved
    }
}
