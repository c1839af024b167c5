//! The macros that are in force.

use crate::syntax::tex::lexer::Sense;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The tokens that the macros of a book may produce, besides what its text earns.
const FIRST_ALLOWANCE: usize = 100_000;
/// The least share of those that a chapter gets.
const LEAST_SHARE: usize = 1000;

/// What a command expands to.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MacroRule {
    pub parameters: Vec<MacroParameter>,
    pub body: Vec<Sense>,
}

/// One step in reading a macro's arguments.
#[derive(Debug, Clone, PartialEq)]
pub enum MacroParameter {
    /// A token or a group.
    Plain,
    /// All up to these tokens, as in `\def\a#1.{…}`.
    Until(Vec<Sense>),
    /// What square brackets hold, or else these tokens.
    Optional(Vec<Sense>),
    /// `\BooleanTrue` if a star follows, or else `\BooleanFalse`.
    Star,
    /// A token that must come next, and is no argument.
    Literal(Sense),
}

/// Macros by name. An environment or colour has a name with a space in it, which no command has.
pub type MacroRules = FxHashMap<Arc<str>, Arc<MacroRule>>;

/// An author's macros. A copy is cheap, so each chapter starts from one of its book's.
#[derive(Debug, Clone)]
pub struct Macros {
    shared: Arc<MacroRules>,
    pub(super) own: MacroRules,
    /// How many more tokens they may produce. It keeps many large formulas from adding up.
    pub(super) allowance: usize,
}

impl Default for Macros {
    fn default() -> Self {
        Self { shared: Arc::default(), own: MacroRules::default(), allowance: FIRST_ALLOWANCE }
    }
}

impl Macros {
    /// The same macros, to be copied for each chapter.
    pub fn shared(self) -> Self {
        let mut rules = Arc::unwrap_or_clone(self.shared);
        rules.extend(self.own);
        Self { shared: Arc::new(rules), ..Self::default() }
    }

    /// A copy for one of so many texts of a book, which has so many bytes.
    pub fn share(&self, texts: usize, bytes: usize) -> Self {
        Self { allowance: (FIRST_ALLOWANCE / texts).max(LEAST_SHARE) + bytes, ..self.clone() }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Arc<MacroRule>> {
        self.own.get(name).or_else(|| self.shared.get(name))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.own.keys().chain(self.shared.keys()).map(|name| &**name)
    }
}

impl MacroRule {
    /// A macro without arguments.
    pub fn of(body: Vec<Sense>) -> Self {
        Self { parameters: Vec::new(), body }
    }
}
