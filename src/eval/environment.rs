//! What a book, or the command line, gives to expressions.

use super::code::Routine;
use super::definition::{Defined, Definition, Home};
use super::firsts::Firsts;
use super::function::Functions;
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::{Source, Span};
use crate::maths::budget::Budget;
use crate::maths::matrix::Matrix;
use crate::syntax::dataset::DatasetOptions;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The names, functions and kinds of figure that an expression can use.
pub trait Environment: Sync {
    /// The table of built-ins.
    fn functions(&self) -> &Functions;

    /// The names that authors have defined.
    fn names(&self) -> &dyn Definitions;

    /// The text of a home.
    fn source(&self, home: Home) -> &Arc<Source>;

    /// Reads a file of data, whose path counts from a home.
    fn read_data(
        &self,
        home: Home,
        path: &str,
        options: &DatasetOptions,
        budget: &Budget,
    ) -> Outcome<Value>;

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

    /// Takes note that some data has been used as it was given.
    fn note_supply(&self, supply: Supply);
}

/// Data that Quadrille has read, and has not computed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Supply {
    /// By its path, as messages show it.
    File(String),
    /// A block or table of the chapter.
    Typed,
    /// What comes with Quadrille, and where it is from.
    Stored(String),
    /// What an outside program printed.
    Script,
}

/// All that one directive has read.
pub type Supplies = BTreeSet<Supply>;

/// The `let`s and figures of a book, as one chapter sees them.
pub trait Definitions: Sync {
    /// That chapter.
    fn home(&self) -> Home;

    /// The text of a home. `None` for a directive that is in no book.
    fn source(&self, home: Home) -> Option<&Arc<Source>>;

    /// The `let` or figure that a name means here. It is an error if that is unclear.
    fn find(&self, name: &str) -> Option<Outcome<Definition>>;

    /// The value of a definition.
    fn value(&self, definition: Definition) -> Outcome<Defined>;

    /// The function in a slot.
    fn routine(&self, slot: usize) -> Outcome<&Routine>;

    /// What to write, if a name is defined only where this chapter does not see it.
    fn way_to(&self, name: &str) -> Option<String>;

    /// Where a definition stands, as `content/a.md:3`.
    fn address(&self, definition: Definition) -> String;

    /// Every name that is defined, for suggestions.
    fn all(&self) -> Vec<&str>;

    /// The solutions that the book's searches have chosen. `None` outside a book.
    fn firsts(&self) -> Option<&Firsts>;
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
    /// As a function of `x` if it uses that name, and otherwise as an `Expression`.
    Graphed,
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
    /// Where the call is written.
    pub home: Home,
    pub span: Span,
}
