//! An expression whose names are resolved, so that running it looks nothing up by name.

use super::definition::{Defined, Definition, Home};
use super::function::Function;
use super::name_uses::Dispatches;
use super::program::{ChangeOf, Program, Shortcut};
use super::value::Value;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::maths::form::Condition;
use crate::syntax::expression::{Operator, Quantifier};
use std::sync::{Arc, OnceLock};

/// The variables of a formula, in the order of their slots: the rows, the row and the column.
pub const FORMULA_VARIABLES: [&str; 3] = ["n", "i", "j"];

/// One node, and the text that it came from.
#[derive(Clone)]
pub struct Code {
    pub operation: Operation,
    pub span: Span,
    /// Whether running it may change a variable, as a `pop` or a block does.
    pub has_effects: bool,
}

impl Code {
    /// A node that changes no variable.
    pub fn new(operation: Operation, span: &Span) -> Self {
        Self { operation, span: span.clone(), has_effects: false }
    }
}

/// What a node does.
#[derive(Clone)]
pub enum Operation {
    /// A variable, by its slot in the frame of the call.
    Local(usize),
    Constant(Value),
    /// The last use of a variable before it is assigned, which leaves its value unshared.
    Take(usize),
    /// A variable that was bound outside the `given` that it is used in.
    Outer(usize),
    /// A definition whose use has to be noted. Any other is a constant.
    Global(Definition, Box<Defined>),
    Symbol(Value),
    /// `self`, in `expect=`.
    Own,
    /// A bare property, in `expect=`.
    OwnProperty(Box<Function>),
    /// In a mark, which claims nothing, a property that gives way to a definition if it fails.
    OwnPropertyOr(Box<Function>, Box<Code>),
    /// A name that means nothing. Like any other error, it counts only if it is reached.
    Unknown(String),
    Refused(Diagnostic),

    List(Vec<Code>),
    Record(Vec<(Arc<str>, Code)>),
    Range(Box<RangeCode>),
    Index(Box<Code>, Vec<Code>),
    Negate(Box<Code>),
    Arithmetic(Box<Code>, Vec<(Operator, Code)>),

    Compare(Box<Code>, Vec<(Operator, Code)>),
    Not(Box<Code>),
    And(Vec<Code>),
    Or(Vec<Code>),
    If(Box<[Code; 3]>),
    Loop(Arc<LoopCode>),
    Given(Vec<Supposition>, Box<Code>),

    Call(Arc<CallCode>),
    /// A plain call of an author's function, by the slot of its definition.
    Invoke(usize, Vec<Code>),
    /// Makes a function, which keeps these values.
    Lambda(Arc<Routine>, Vec<Code>),
    /// Statements, of which one returns the value.
    Block(Arc<BlockCode>),
    Pop(Box<Place>),
}

/// `from..to step step`.
#[derive(Clone)]
pub struct RangeCode {
    pub from: Code,
    pub to: Code,
    pub step: Option<Code>,
    /// Whether its being empty every time puts a claim in doubt.
    pub is_watched: bool,
}

/// `for`, `exists`, or a list made by a loop.
pub struct LoopCode {
    pub quantifier: Quantifier,
    pub variables: Vec<Variable>,
    pub body: Code,
    /// The slots from outside it that it reads.
    pub reads: Vec<usize>,
    /// Whether it is in no other loop and no function.
    pub is_outermost: bool,
    /// Only the tree can follow a verdict about symbols through a variable and into a `given`.
    pub can_be_compiled: bool,
    pub compiled: OnceLock<Compiled>,
}

/// Statements that give a value.
pub struct BlockCode {
    pub body: Body,
    /// Whether it is all of a function, so that its value is the function's.
    pub is_whole_body: bool,
    /// How many variables there are outside it.
    pub outer_slots: usize,
    pub compiled: OnceLock<Compiled>,
}

/// A program, and what it needs of the code that it was made from.
pub struct Compiled {
    pub program: Program,
    /// The nodes that it leaves to the tree.
    pub nodes: Vec<Code>,
    /// How many of its registers are variables.
    pub frame: usize,
    pub home: Home,
}

/// `pattern in source if filter`.
pub struct Variable {
    pub binder: Binder,
    /// Where the pattern stands.
    pub span: Span,
    pub source: Code,
    pub filter: Option<Code>,
    /// The slots that its source reads.
    pub reads: Vec<usize>,
    /// As for a [`RangeCode`].
    pub is_watched: bool,
}

/// Where a pattern puts a value.
pub enum Binder {
    Slot(usize),
    Items(Vec<Binder>, Span),
}

/// One condition of a `given`.
#[derive(Clone)]
pub struct Supposition {
    pub supposed: Supposed,
    pub span: Span,
}

/// The forms that a condition can take.
#[derive(Clone)]
pub enum Supposed {
    /// All of these are equal.
    Equal(Vec<Code>),
    /// A grid has a property of sums.
    Sums(Code, &'static [Condition]),
    NoEquation,
}

/// A call, or a property.
pub struct CallCode {
    pub name: String,
    pub callee: Callee,
    /// A variable of that name, which is meant if it holds a function.
    pub variable: Option<usize>,
    /// Whether the first argument stands before a dot. If that is a record, a field may be meant.
    pub has_receiver: bool,
    /// False for `x.name`.
    pub has_brackets: bool,
    /// The positional arguments come first.
    pub arguments: Vec<ArgumentCode>,
    /// From its name to its end.
    pub place: Span,
    pub shortcut: Option<Shortcut>,
    /// If it has a formula, the slots from outside it that it reads.
    pub reads: Vec<usize>,
    /// In a claim, it tells readers what the name turned out to mean.
    pub dispatches: Option<Arc<Dispatches>>,
}

/// What a call's name means.
#[derive(Clone)]
pub enum Callee {
    /// Functions of the table, or a kind of figure. A name such as `magic` is both.
    BuiltIn { functions: Arc<[Function]>, is_kind: bool, may_take_own: bool },
    /// Whatever this gives.
    Value(Code),
}

/// One argument of a call.
pub struct ArgumentCode {
    /// Empty for a positional argument.
    pub key: String,
    pub code: Code,
    /// For a formula, the slot of the first of [`FORMULA_VARIABLES`].
    pub formula_slot: Option<usize>,
}

impl CallCode {
    /// Notes what one run of it has turned out to be, if anyone asks.
    pub fn note_dispatch(&self, which: impl FnOnce() -> Option<usize>) {
        if let Some(dispatches) = &self.dispatches
            && let Some(which) = which()
        {
            dispatches.note(which);
        }
    }

    /// A call with brackets, which can mean only its callee.
    pub fn new(name: &str, callee: Callee, arguments: Vec<ArgumentCode>, place: &Span) -> Self {
        Self {
            name: name.into(),
            callee,
            variable: None,
            has_receiver: false,
            has_brackets: true,
            arguments,
            place: place.clone(),
            shortcut: None,
            reads: Vec::new(),
            dispatches: None,
        }
    }
}

impl ArgumentCode {
    /// An argument without a name.
    pub fn positional(code: Code) -> Self {
        Self { key: String::new(), code, formula_slot: None }
    }
}

/// An author's function. Its frame starts with its arguments, then what it has kept, and then, if
/// it is a `fn` inside another, itself.
pub struct Routine {
    /// Empty for a function that is written with `->`.
    pub name: String,
    pub home: Home,
    pub parameters: Vec<RoutineParameter>,
    /// The parameters that are patterns, by their slots.
    pub patterns: Vec<(usize, Binder)>,
    pub takes_itself: bool,
    /// How many slots a call needs.
    pub frame: usize,
    pub body: Code,
    pub compiled: OnceLock<Compiled>,
    /// For a definition of the book, a fingerprint of its text, and the functions that it names.
    pub fingerprint: u64,
    pub named: Vec<usize>,
}

/// One parameter of an author's function.
pub struct RoutineParameter {
    /// Empty for a pattern.
    pub name: String,
    /// If so, a trace cannot say what it was given.
    pub is_changed: bool,
}

/// Statements that run in order.
pub type Body = Vec<Action>;

/// What a statement does.
pub enum Action {
    /// `let x = value` or `x = value`.
    Set(usize, Code),
    /// `let [a, b] = value`.
    Bind(Binder, Code),
    /// `xs[i] = value`, or with an operator `xs[i] += value`.
    Store(Place, Option<Operator>, Code),
    /// `[a, b] = value`.
    StoreEach(Vec<Place>, Code),
    Change(Place, ChangeOf, Code),
    /// A `pop` whose value is not wanted.
    Discard(Code),
    If(Code, Body, Body),
    While(Code, Body),
    For(Vec<Variable>, Body),
    Break(Span),
    Continue(Span),
    Return(Code),
    Check(Code),
}

/// A variable, or a part of one, that a statement changes.
#[derive(Clone)]
pub struct Place {
    pub slot: usize,
    /// What stands in each pair of brackets after it. A field is its name as text.
    pub path: Vec<Vec<Code>>,
    pub span: Span,
}
