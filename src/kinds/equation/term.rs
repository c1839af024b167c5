//! The pieces of an equation.

use crate::base::labels::Label;
use crate::eval::Equality;
use crate::figure::stored;
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use std::sync::Arc;

pub const GIVEN: Label = Label::new("given", "given");

/// One piece, in reading order.
#[derive(Debug, Clone)]
pub enum Term {
    /// An operator or a bracket.
    Sign(String),
    Scalar(Scalar),
    /// The name is empty unless it is a mathematical one.
    Grid {
        name: String,
        matrix: Arc<Matrix>,
    },
}

impl Term {
    pub fn sign(sign: &str) -> Self {
        Self::Sign(sign.into())
    }

    pub fn is_sign(&self, wanted: &str) -> bool {
        matches!(self, Self::Sign(sign) if sign == wanted)
    }

    /// Whether an operator could come next.
    pub fn ends_operand(&self) -> bool {
        self.is_sign(")") || !matches!(self, Self::Sign(_))
    }

    /// A sign or scalar as it is written, or a grid's name. Symbols bring their own brackets.
    pub fn text(&self) -> String {
        match self {
            Self::Sign(sign) => sign.clone(),
            Self::Scalar(scalar) if scalar.number().is_some() => stored::word(scalar),
            Self::Scalar(scalar) => format!("({})", stored::word(scalar)),
            Self::Grid { name, .. } => name.clone(),
        }
    }
}

/// How many exponents each term is in. A `^` counts as part of the exponent that it opens.
pub fn exponent_levels(terms: &[Term]) -> Vec<usize> {
    // For each exponent that is open, how deep in brackets it started.
    let mut open = Vec::new();
    let mut depth = 0;

    let mut levels = Vec::new();
    for (k, term) in terms.iter().enumerate() {
        depth += i32::from(term.is_sign("(")) - i32::from(term.is_sign(")"));
        if term.is_sign("^") {
            open.push(depth);
        }
        levels.push(open.len());

        let is_base = terms.get(k + 1).is_some_and(|next| next.is_sign("^"));
        if term.ends_operand() && !is_base {
            while open.pop_if(|start| *start == depth).is_some() {}
        }
    }
    levels
}

/// A condition in words: `B = Z - A`.
pub fn written(condition: &Equality) -> String {
    format!("{} = {}", condition.left, condition.right)
}
