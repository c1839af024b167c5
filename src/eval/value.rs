//! The values of expressions.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::figure::Subject;
use crate::maths::check::{Verdict, Witness};
use crate::maths::grid::{Cell, Grid};
use crate::maths::matrix::{MAX_WEIGHT, Matrix, too_heavy};
use crate::maths::number::Number;
use crate::maths::puzzle::Puzzle;
use crate::maths::scalar::Scalar;
use crate::maths::solid::Solid;
use crate::syntax::expression::MAX_NESTING;
use std::fmt;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Failure {
    pub witness: Witness,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Value {
    True,
    /// The reason is left out where nobody will read it.
    False(Option<Box<Failure>>),
    Scalar(Scalar),
    Text(Arc<str>),
    List(Arc<List>),
    Grid(Arc<Matrix>),
    Solid(Arc<Solid>),
    Puzzle(Arc<Puzzle>),
}

#[derive(Debug, Default)]
pub struct List {
    pub items: Vec<Value>,
    weight: usize,
    depth: usize,
}

impl List {
    pub fn push(&mut self, item: Value) -> Outcome<()> {
        self.weight += item.weight();
        self.depth =
            self.depth.max(if let Value::List(inner) = &item { inner.depth + 1 } else { 0 });
        if self.weight > MAX_WEIGHT {
            return Err(too_heavy().into());
        }
        if self.depth > MAX_NESTING {
            bail!("this list is nested deeper than the limit of {MAX_NESTING}");
        }
        self.items.push(item);
        Ok(())
    }
}

impl Value {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Outcome<Self> {
        Self::try_list(items.into_iter().map(|item| Ok(item.into())))
    }

    pub fn try_list(items: impl IntoIterator<Item = Outcome<Self>>) -> Outcome<Self> {
        let mut list = List::default();
        items.into_iter().try_for_each(|item| list.push(item?))?;
        Ok(Self::List(Arc::new(list)))
    }

    /// Cells as pairs that count from 1.
    pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Outcome<Self> {
        Self::try_list(cells.into_iter().map(|(r, c)| Self::list([r + 1, c + 1])))
    }

    pub fn fails(witness: impl Into<Witness>) -> Self {
        Self::False(Some(Box::new(Failure { witness: witness.into(), span: 0..0 })))
    }

    pub fn of(subject: &Subject) -> Option<Self> {
        match subject {
            Subject::Grid(matrix) => Some(Self::Grid(matrix.clone())),
            Subject::Solid(solid) => Some(Self::Solid(solid.clone())),
            Subject::Puzzle(puzzle) => Some(Self::Puzzle(puzzle.clone())),
            Subject::Equation(_) => None,
        }
    }

    pub fn subject(&self) -> Option<Subject> {
        match self {
            Self::Grid(matrix) => Some(Subject::Grid(matrix.clone())),
            Self::Solid(solid) => Some(Subject::Solid(solid.clone())),
            Self::Puzzle(puzzle) => Some(Subject::Puzzle(puzzle.clone())),
            _ => None,
        }
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        match self {
            Self::Scalar(scalar) => 24 + scalar.weight(),
            Self::Text(text) => 64 + text.len(),
            Self::List(list) => 128 + list.weight,
            Self::Grid(matrix) => matrix.weight(),
            Self::Solid(_) | Self::Puzzle(_) => 2000,
            Self::True | Self::False(_) => 128,
        }
    }

    /// The steps that one pass over it takes.
    pub fn cost(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.cost(),
            Self::Grid(matrix) => matrix.cost(),
            Self::List(list) => 10 + list.items.iter().map(Self::cost).sum::<usize>(),
            _ => self.weight() / 4,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::True | Self::False(_) => "a claim",
            Self::Scalar(scalar) if scalar.number().is_some() => "a number",
            Self::Scalar(_) => "a symbolic expression",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Grid(_) => "a grid",
            Self::Solid(_) => "a solid",
            Self::Puzzle(_) => "a puzzle",
        }
    }

    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {wanted}, found {}", self.kind()))
    }

    pub fn scalar(&self) -> Outcome<&Scalar> {
        if let Self::Scalar(scalar) = self { Ok(scalar) } else { Err(self.mismatch("a number")) }
    }

    pub fn number(&self) -> Outcome<&Number> {
        self.scalar()?.number().ok_or_else(|| self.mismatch("a number"))
    }

    pub fn integer(&self) -> Outcome<i64> {
        let number = self.number()?;
        let wanted = if number.is_integer() { "a number below 2^63" } else { "a whole number" };
        number
            .small()
            .ok_or_else(|| Diagnostic::error(format!("expected {wanted}, found {}", self.brief())))
    }

    /// A whole number within bounds.
    pub fn between(&self, low: usize, high: usize) -> Outcome<usize> {
        match usize::try_from(self.integer()?) {
            Ok(n) if (low..=high).contains(&n) => Ok(n),
            _ => bail!("expected a number from {low} to {high}, found {self}"),
        }
    }

    pub fn items(&self) -> Outcome<&[Self]> {
        if let Self::List(list) = self { Ok(&list.items) } else { Err(self.mismatch("a list")) }
    }

    pub fn matrix(&self) -> Outcome<&Arc<Matrix>> {
        if let Self::Grid(matrix) = self { Ok(matrix) } else { Err(self.mismatch("a grid")) }
    }

    pub fn holds(&self) -> Outcome<bool> {
        match self {
            Self::True => Ok(true),
            Self::False(_) => Ok(false),
            _ => Err(self.mismatch("a claim that is true or false")),
        }
    }

    /// As an entry of a grid, where true is 1 and false is 0.
    pub fn entry(&self) -> Outcome<Scalar> {
        self.holds().map(|holds| i64::from(holds).into()).or_else(|_| self.scalar().cloned())
    }

    /// Short enough for a message.
    pub fn brief(&self) -> String {
        match self {
            Self::Grid(matrix) if matrix.area() > 16 => {
                format!("a {}×{} grid", matrix.size().0, matrix.size().1)
            }
            Self::List(list) if list.weight > 4000 => {
                format!("a list of {}", text::count(list.items.len(), "item"))
            }
            _ => text::shorten(&self.to_string(), 120),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::True => f.write_str("true"),
            Self::False(_) => f.write_str("false"),
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::List(list) => {
                write!(
                    f,
                    "[{}]",
                    list.items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
                )
            }
            _ => {
                write!(
                    f,
                    "[{}]",
                    self.subject().map(|subject| subject.rows().join("; ")).unwrap_or_default()
                )
            }
        }
    }
}

macro_rules! conversions {
    ($($name:ident: $from:ty => $value:expr,)*) => {
        $(impl From<$from> for Value {
            fn from($name: $from) -> Self {
                $value
            }
        })*
    };
}

conversions! {
    scalar: Scalar => Self::Scalar(scalar),
    number: Number => Self::Scalar(number.into()),
    integer: i64 => Self::Scalar(integer.into()),
    count: usize => Self::from(count as i64),
    holds: bool => if holds { Self::True } else { Self::False(None) },
    text: &str => Self::Text(text.into()),
    matrix: Matrix => Self::Grid(Arc::new(matrix)),
    grid: Grid<i32> => Self::from(Matrix::Small(grid)),
    verdict: Verdict => verdict.map_or_else(Self::fails, |()| Self::True),
}
