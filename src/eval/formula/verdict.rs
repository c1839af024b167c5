//! What checking a formula has shown.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::eval::name_uses::NameUse;

/// How far a formula is known to hold.
#[derive(Debug, Clone, PartialEq)]
pub enum Standing {
    /// It has no free letter, and is true.
    Holds,
    /// For all values of its free letters.
    Proved,
    /// In so many cases, of this range as the author wrote it.
    Tested(u64, String),
    /// It is false, as its author says, and this is the witness.
    Refuted(String),
    /// It rests on something that tested no case.
    Idle,
}

/// The verdict on a formula that is as its mark says.
#[derive(Debug, Clone)]
pub struct FormulaVerdict {
    pub standing: Standing,
    /// The free letters that may be any number.
    pub letters: Vec<String>,
    /// Those that have to be whole, each with any bound: "n ≥ 0".
    pub whole_letters: Vec<String>,
    /// All that it rests on: the values of letters, what is given, and what the algebra needs.
    pub conditions: Vec<String>,
    /// Its letters that have definitions, and the names in its `for`. They have no places.
    pub names: Vec<NameUse>,
}

/// Values at which a link is false.
pub struct Refutation {
    pub span: Span,
    /// Such as "n = 3". It is empty if the link has no letters.
    pub values: Vec<String>,
    pub reason: String,
    pub notes: Vec<String>,
}

impl Refutation {
    /// The values and the reason, in words.
    pub fn witness(&self) -> String {
        if self.values.is_empty() {
            return self.reason.clone();
        }
        format!("at {}: {}", self.values.join(", "), self.reason)
    }

    /// The error for a formula that had to hold.
    pub fn into_error(self, is_one_of_several: bool) -> Diagnostic {
        let what = if is_one_of_several { "this step of the formula" } else { "this formula" };
        let error = Diagnostic::error(format!("{what} is false")).label(self.witness());
        self.notes.into_iter().fold(error.at(self.span), Diagnostic::note)
    }
}
