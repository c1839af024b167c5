//! The record of a claim that was decided.

use super::algebraic_names::is_algebraic;
use super::name_uses::{NameMeaning, NameUse};
use crate::syntax::expression::{Expr, Form, Operator, Quantifier};
use std::collections::BTreeSet;

/// A claim whose verdict is the one that was wanted.
#[derive(Debug, Clone)]
pub struct Checked {
    /// As written, with runs of spaces closed up.
    pub text: String,
    /// For `not x`, why x fails.
    pub evidence: Option<String>,
    /// For an identity that divides by symbols, as in "where x ≠ 1".
    pub proviso: Option<String>,
    /// Whether it proves nothing, as when it tested no case. Such a claim gets no tick.
    pub is_idle: bool,
    /// Whether it was checked on a figure before its `transform=`, and so not on what is drawn.
    pub is_before_transform: bool,
    /// For a claim about a figure, each of the author's functions that it rests on, with a
    /// fingerprint. To weaken one is to change the claim.
    pub functions: BTreeSet<String>,
    pub reach: ClaimReach,
    /// Their places are in `text`.
    pub names: Vec<NameUse>,
}

/// How much a claim that holds is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClaimReach {
    /// Particular values.
    Values,
    /// The cases of a `for`, and no others.
    Cases,
    /// All values of its symbols.
    Symbols,
    /// Expressions as such. That two of them differ does not mean that their values always do.
    Expressions,
    /// The same, in the cases of a `for`.
    CasesOfExpressions,
}

impl ClaimReach {
    /// That of a claim, given whether working it out met any symbol.
    pub(super) fn of(claim: &Expr, names: &[NameUse], has_symbols: bool) -> Self {
        let keeps_values = |name: &NameUse| match name.meaning {
            NameMeaning::BuiltIn { .. } => {
                is_algebraic(&name.name) || matches!(&*name.name, "pandiagonal" | "associative")
            }
            NameMeaning::Defined(_) | NameMeaning::Kind => true,
        };

        match (has_symbols, runs_through_cases(claim)) {
            (true, is_tested) if !only_equates(claim) || !names.iter().all(keeps_values) => {
                if is_tested {
                    Self::CasesOfExpressions
                } else {
                    Self::Expressions
                }
            }
            (_, true) => Self::Cases,
            (true, false) => Self::Symbols,
            (false, false) => Self::Values,
        }
    }

    /// Whether it compares expressions, and so may be false of their values.
    pub fn is_of_expressions(self) -> bool {
        matches!(self, Self::Expressions | Self::CasesOfExpressions)
    }
}

/// Whether nothing in a claim can turn on two expressions being different.
fn only_equates(claim: &Expr) -> bool {
    let is_plain = match &claim.form {
        Form::Not(_) | Form::If(_) | Form::Block(_) | Form::Search(_) => false,
        Form::Chain(_, rest) => rest.iter().all(|(operator, _)| {
            *operator == Operator::Equal || !(operator.is_comparison() || *operator == Operator::Or)
        }),
        Form::Loop { quantifier, generators, .. } => {
            *quantifier != Quantifier::Any && generators.iter().all(|own| own.filter.is_none())
        }
        _ => true,
    };
    is_plain && claim.children().into_iter().all(only_equates)
}

fn runs_through_cases(claim: &Expr) -> bool {
    match &claim.form {
        Form::Loop { quantifier, .. } => *quantifier == Quantifier::All,
        Form::Given { claim, .. } => runs_through_cases(claim),
        Form::Chain(_, rest) if rest[0].0 == Operator::And => {
            claim.children().into_iter().any(runs_through_cases)
        }
        _ => false,
    }
}
