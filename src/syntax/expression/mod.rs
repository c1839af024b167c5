//! The one small language of `expect=`, `check`, `value`, `let`, `formula=` and symbolic cells.

mod lexer;
mod parser;

pub use parser::{parse, parse_leading, parse_list};

use crate::base::source::Span;
use crate::maths::number::Number;

pub const MAX_NESTING: usize = 64;

#[derive(Debug, Clone)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        (Self::Equal as u8..=Self::In as u8).contains(&(self as u8))
    }

    pub fn sign(self) -> &'static str {
        ["or", "and", "=", "≠", "<", "≤", ">", "≥", "in", "+", "−", "·", "/", "mod", "^"]
            [self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Any,
    /// Makes a list of the body's values.
    Collect,
}

#[derive(Debug, Clone)]
pub enum Form {
    Number(Number),
    Text(String),
    Name(String),
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, kept flat so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Range {
        from: Box<Expr>,
        to: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    Property(Box<Expr>, String, Span),
    Index(Box<Expr>, Vec<Expr>),
    /// `x.f(y)` is `f(x, y)`.
    Call {
        name: String,
        name_span: Span,
        arguments: Vec<Expr>,
        options: Vec<(String, Expr)>,
    },
    If(Box<[Expr; 3]>),
    Loop {
        quantifier: Quantifier,
        bindings: Vec<(String, Expr)>,
        filter: Option<Box<Expr>>,
        body: Box<Expr>,
    },
    Given {
        claim: Box<Expr>,
        conditions: Box<Expr>,
    },
}

impl Expr {
    pub fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::List(items) => items.iter().collect(),
            Form::Negate(inner) | Form::Not(inner) | Form::Property(inner, ..) => vec![inner],
            Form::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, e)| e)).collect()
            }
            Form::Range { from, to, step } => {
                [&**from, to].into_iter().chain(step.as_deref()).collect()
            }
            Form::Index(target, indices) => [&**target].into_iter().chain(indices).collect(),
            Form::Call { arguments, options, .. } => {
                arguments.iter().chain(options.iter().map(|(_, e)| e)).collect()
            }
            Form::If(parts) => parts.iter().collect(),
            Form::Loop { bindings, filter, body, .. } => {
                bindings.iter().map(|(_, e)| e).chain(filter.as_deref()).chain([&**body]).collect()
            }
            Form::Given { claim, conditions } => vec![claim, conditions],
        }
    }
}
