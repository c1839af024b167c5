//! An expression as it was written.

use crate::base::source::Span;
use crate::maths::number::Number;
use std::iter::once;

/// A part of an expression, and where it stands in its source.
#[derive(Debug, Clone)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

/// What stands between two operands.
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
    /// Whether a chain of these compares each operand with the next, as in `a < b <= c`.
    pub fn is_comparison(self) -> bool {
        match self {
            Self::Equal
            | Self::Unequal
            | Self::Less
            | Self::AtMost
            | Self::Greater
            | Self::AtLeast
            | Self::In => true,
            Self::Or
            | Self::And
            | Self::Add
            | Self::Subtract
            | Self::Multiply
            | Self::Divide
            | Self::Remainder
            | Self::Power => false,
        }
    }

    /// As it is printed for a reader, which is not always as it is typed.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Greater => ">",
            Self::AtLeast => "≥",
            Self::In => "in",
            Self::Add => "+",
            Self::Subtract => "−",
            Self::Multiply => "·",
            Self::Divide => "/",
            Self::Remainder => "mod",
            Self::Power => "^",
        }
    }
}

/// What a loop makes of its body's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    /// `for x in xs: claim`.
    All,
    /// `exists x in xs: claim`.
    Any,
    /// `[value for x in xs]`.
    Collect,
}

/// The kinds of expression. Brackets that only group leave no trace here.
#[derive(Debug, Clone)]
pub enum Form {
    Number(Number),
    Text(String),
    Name(String),
    /// `[a, b]` or `(a, b)`.
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, kept flat so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// `from..to step by`.
    Range {
        from: Box<Expr>,
        to: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    /// `x.name`, with the span of the name.
    Property(Box<Expr>, String, Span),
    /// `x[i]` or `x[r, c]`.
    Index(Box<Expr>, Vec<Expr>),
    /// `f(x, key=y)`. `x.f(y)` is `f(x, y)`.
    Call {
        name: String,
        name_span: Span,
        arguments: Vec<Expr>,
        options: Vec<(String, Expr)>,
    },
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// `for x in xs, y in ys if filter: body`, and its kin.
    Loop {
        quantifier: Quantifier,
        bindings: Vec<(String, Expr)>,
        filter: Option<Box<Expr>>,
        body: Box<Expr>,
    },
    /// `claim given conditions`.
    Given {
        claim: Box<Expr>,
        conditions: Box<Expr>,
    },
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::List(items) => items.iter().collect(),
            Form::Negate(inner) | Form::Not(inner) | Form::Property(inner, ..) => vec![inner],
            Form::Chain(first, rest) => once(&**first).chain(values(rest)).collect(),
            Form::Range { from, to, step: None } => vec![from, to],
            Form::Range { from, to, step: Some(step) } => vec![from, to, step],
            Form::Index(target, indices) => once(&**target).chain(indices).collect(),
            Form::Call { arguments, options, .. } => {
                arguments.iter().chain(values(options)).collect()
            }
            Form::If(parts) => parts.iter().collect(),
            Form::Loop { bindings, filter, body, .. } => {
                values(bindings).chain(filter.as_deref()).chain(once(&**body)).collect()
            }
            Form::Given { claim, conditions } => vec![claim, conditions],
        }
    }
}

fn values<T>(pairs: &[(T, Expr)]) -> impl Iterator<Item = &Expr> {
    pairs.iter().map(|(_, value)| value)
}
