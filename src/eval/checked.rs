//! The record of a claim that was decided.

use super::name_uses::NameUse;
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
    /// Symbols, with no numbers put in their place.
    Symbols,
}

impl ClaimReach {
    /// That of a claim, given whether working it out met any symbol.
    pub(super) fn of(claim: &Expr, has_symbols: bool) -> Self {
        if runs_through_cases(claim) {
            Self::Cases
        } else if has_symbols && !matches!(claim.form, Form::Not(_)) {
            Self::Symbols
        } else {
            Self::Values
        }
    }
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
