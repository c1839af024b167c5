//! What a book, or the command line, gives to expressions.

use super::function::Functions;
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::maths::budget::Budget;
use crate::maths::matrix::Matrix;

/// The names, functions and kinds of figure that an expression can use.
pub trait Environment {
    /// The table of built-ins.
    fn functions(&self) -> &Functions;

    /// The names that authors have defined.
    fn names(&self) -> &dyn Definitions;

    /// Whether a name is a kind of figure, and so a function too.
    fn is_kind(&self, name: &str) -> bool;

    /// How a kind takes an argument, by its key and its text. A positional one has no key.
    fn passing(&self, kind: &str, key: &str, text: &str) -> Passing;

    /// The kind that knows a word as a name, as `tour` knows `euler`.
    fn kind_with_word(&self, word: &str) -> Option<&str>;

    /// Runs a kind's construction.
    fn construct(&self, order: Order, budget: &Budget) -> Outcome<Value>;

    /// Takes a warning for the author.
    fn warn(&self, warning: Diagnostic);
}

/// The `let`s and figures of a book, as one chapter sees them.
pub trait Definitions {
    /// The `let` or figure that a name means here. It is an error if that is unclear.
    fn find(&self, name: &str) -> Option<Outcome<Definition>>;

    /// The value of a definition.
    fn value(&self, definition: Definition) -> Outcome<Defined>;

    /// Where a definition stands, as `content/a.md:3`.
    fn address(&self, definition: Definition) -> String;

    /// Every name that is defined, for suggestions.
    fn all(&self) -> Vec<&str>;
}

/// A `let` or a figure, as its environment knows it.
#[derive(Debug, Clone, Copy)]
pub struct Definition {
    /// Its place among all the definitions.
    pub slot: usize,
    pub is_in_this_chapter: bool,
}

/// The value of a definition.
#[derive(Debug, Clone)]
pub struct Defined {
    pub value: Value,
    /// Why a claim that uses it would prove nothing, as when it was computed from no cases.
    pub doubt: Option<Diagnostic>,
    /// Whether it rests on a verdict about symbols, which conditions might overturn.
    pub is_judged: bool,
}

/// How an argument reaches a construction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    /// As its value.
    Value,
    /// As its value. In a directive it stands in quotes, so it may do so here.
    Expression,
    /// As it is written, since it is one of the construction's own words: `method=loubere`.
    Word,
    /// As it is written, unless it is the name of a value.
    WordOrName,
    /// Unevaluated, as a formula in `i`, `j` and `n`.
    Formula,
}

/// One argument of a construction.
pub struct Passed {
    /// Empty for a positional argument.
    pub key: String,
    /// A word is passed as text. A formula has no value.
    pub value: Option<Value>,
    pub span: Span,
}

/// Makes the grid of a formula, given its rows and columns.
pub type Tabulate<'a> = &'a dyn Fn((usize, usize)) -> Outcome<Matrix>;

/// A call of a kind as a function, such as `magic(5, method=bachet)`.
pub struct Order<'a> {
    pub kind: &'a str,
    pub arguments: Vec<Passed>,
    pub formula: Option<Tabulate<'a>>,
    pub span: Span,
}
