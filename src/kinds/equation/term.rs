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

/// A condition in words: `B = Z - A`.
pub fn written(condition: &Equality) -> String {
    format!("{} = {}", condition.left, condition.right)
}
