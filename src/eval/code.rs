//! An expression whose names are resolved, so that running it looks nothing up by name.

use super::environment::Definition;
use super::function::Function;
use super::value::Value;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::maths::form::Condition;
use crate::syntax::expression::{Operator, Quantifier};

/// The variables of a formula, in the order of their slots: the rows, the row and the column.
pub const FORMULA_VARIABLES: [&str; 3] = ["n", "i", "j"];

/// One node, and the text that it came from.
pub struct Code<'a> {
    pub operation: Operation<'a>,
    pub span: Span,
}

/// What a node does.
pub enum Operation<'a> {
    Constant(Value),
    /// A variable of a loop or formula, by its slot.
    Local(usize),
    /// Such a variable, bound outside the `given` that it is used in.
    Outer(usize),
    Global(Definition),
    Symbol(Value),
    /// `self`, in `expect=`.
    Own,
    /// A bare property, in `expect=`.
    OwnProperty(&'a Function),
    /// In a mark, which claims nothing, a property that gives way to a definition if it fails.
    OwnPropertyOr(&'a Function, Definition),
    /// A name that means nothing. Like any other error, it counts only if it is reached.
    Unknown(String),
    Refused(Diagnostic),

    List(Vec<Code<'a>>),
    Range(Box<RangeCode<'a>>),
    Index(Box<Code<'a>>, Vec<Code<'a>>),
    Negate(Box<Code<'a>>),
    Arithmetic(Box<Code<'a>>, Vec<(Operator, Code<'a>)>),

    Compare(Box<Code<'a>>, Vec<(Operator, Code<'a>)>),
    Not(Box<Code<'a>>),
    And(Vec<Code<'a>>),
    Or(Vec<Code<'a>>),
    If(Box<[Code<'a>; 3]>),
    Loop(Box<LoopCode<'a>>),
    Given(Vec<Supposition<'a>>, Box<Code<'a>>),

    Call(Box<CallCode<'a>>),
}

/// `from..to step step`.
pub struct RangeCode<'a> {
    pub from: Code<'a>,
    pub to: Code<'a>,
    pub step: Option<Code<'a>>,
}

/// `for`, `exists`, or a list made by a loop.
pub struct LoopCode<'a> {
    pub quantifier: Quantifier,
    /// The slot of its first variable. The others follow.
    pub first_slot: usize,
    pub variables: Vec<Variable<'a>>,
    pub filter: Option<Code<'a>>,
    pub body: Code<'a>,
}

/// `name in source`.
pub struct Variable<'a> {
    pub name: String,
    pub source: Code<'a>,
}

/// One condition of a `given`.
pub struct Supposition<'a> {
    pub supposed: Supposed<'a>,
    pub span: Span,
}

/// The forms that a condition can take.
pub enum Supposed<'a> {
    /// All of these are equal.
    Equal(Vec<Code<'a>>),
    /// A grid has a property of sums.
    Sums(Code<'a>, &'static [Condition]),
    NotLinear,
}

/// A call of a function, or of a kind of figure. A name such as `magic` is both.
pub struct CallCode<'a> {
    pub name: String,
    pub functions: &'a [Function],
    pub is_kind: bool,
    /// False for `x.name`, which has no brackets.
    pub has_brackets: bool,
    /// The positional arguments come first.
    pub arguments: Vec<ArgumentCode<'a>>,
    /// From its name to its end.
    pub place: Span,
}

/// One argument of a call.
pub struct ArgumentCode<'a> {
    /// Empty for a positional argument.
    pub key: String,
    pub code: Code<'a>,
    /// For a formula, the slot of the first of [`FORMULA_VARIABLES`].
    pub formula_slot: Option<usize>,
}
