//! The values of expressions.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::maths::check::{Verdict, Witness};
use crate::maths::grid::{Cell, Grid};
use crate::maths::matrix::{MAX_WEIGHT, Matrix, too_heavy};
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::MAX_NESTING;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// Why a claim is false, and which part of it is.
#[derive(Debug, Clone)]
pub struct Failure {
    pub witness: Witness,
    pub span: Span,
}

/// What an expression comes to. Cloning one is cheap.
#[derive(Debug, Clone)]
pub enum Value {
    True,
    /// The reason is left out where nobody will read it.
    False(Option<Box<Failure>>),
    Scalar(Scalar),
    Text(Arc<str>),
    List(Arc<List>),
    Grid(Arc<Matrix>),
    Object(Arc<dyn Object>),
}

/// A value whose type a kind of figure defines. Its properties are functions of that kind.
pub trait Object: Any + fmt::Debug + Send + Sync {
    /// What messages call it: "a puzzle".
    fn noun(&self) -> &'static str;

    /// `None` if the other is of another type, so that the two cannot be compared.
    fn equals(&self, other: &dyn Object) -> Option<bool>;

    /// Its data as rows of words. Edition records hold them, so they must never change.
    fn stored_rows(&self) -> Vec<String>;
}

impl dyn Object {
    /// The object as its own type, if that is `T`.
    pub fn as_a<T: Object>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// A list that knows its size, so that none grows past the limits.
#[derive(Debug, Default)]
pub struct List {
    pub items: Vec<Value>,
    weight: usize,
    depth: usize,
    has_symbols: bool,
}

impl List {
    /// Adds an item, unless the list would become too large or too deep.
    pub fn push(&mut self, item: Value) -> Outcome<()> {
        self.weight += item.weight();
        self.has_symbols = self.has_symbols || item.has_symbols();
        if let Value::List(inner) = &item {
            self.depth = self.depth.max(inner.depth + 1);
        }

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
    /// A list of some items.
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Outcome<Self> {
        Self::try_list(items.into_iter().map(|item| Ok(item.into())))
    }

    /// A list of some items, or the first error among them.
    pub fn try_list(items: impl IntoIterator<Item = Outcome<Self>>) -> Outcome<Self> {
        let mut list = List::default();
        for item in items {
            list.push(item?)?;
        }
        Ok(list.into())
    }

    /// Cells as pairs that count from 1.
    pub fn cells(cells: impl IntoIterator<Item = Cell>) -> Outcome<Self> {
        Self::try_list(cells.into_iter().map(|(r, c)| Self::list([r + 1, c + 1])))
    }

    /// A false claim. The evaluator gives it its place.
    pub fn fails(witness: impl Into<Witness>) -> Self {
        Self::False(Some(Box::new(Failure { witness: witness.into(), span: 0..0 })))
    }

    /// True, or else false for the reason given.
    pub fn holds_if(holds: bool, otherwise: &str) -> Self {
        if holds { Self::True } else { Self::fails(otherwise.to_string()) }
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        match self {
            Self::Scalar(scalar) => 24 + scalar.weight(),
            Self::Text(text) => 64 + text.len(),
            Self::List(list) => 128 + list.weight,
            Self::Grid(matrix) => matrix.weight(),
            Self::Object(_) => 2000,
            Self::True | Self::False(_) => 128,
        }
    }

    /// The steps that one pass over it takes.
    pub fn cost(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.cost(),
            Self::Grid(matrix) => matrix.cost(),
            Self::List(list) => 10 + list.items.iter().map(Self::cost).sum::<usize>(),
            Self::True | Self::False(_) | Self::Text(_) | Self::Object(_) => self.weight() / 4,
        }
    }

    /// Whether the conditions of a `given` could change it.
    pub fn has_symbols(&self) -> bool {
        match self {
            Self::Scalar(scalar) => scalar.number().is_none(),
            Self::Grid(matrix) => matrix.is_symbolic(),
            Self::List(list) => list.has_symbols,
            Self::True | Self::False(_) | Self::Text(_) | Self::Object(_) => false,
        }
    }

    /// Whether it is a claim, or a list with one in it at any depth.
    pub fn has_claims(&self) -> bool {
        self.is_claim()
            || matches!(self, Self::List(list) if list.items.iter().any(Self::has_claims))
    }

    /// What messages call it: "a number".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::True | Self::False(_) => "a claim",
            Self::Scalar(scalar) if scalar.number().is_some() => "a number",
            Self::Scalar(_) => "a symbolic expression",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Grid(_) => "a grid",
            Self::Object(object) => object.noun(),
        }
    }

    /// The error for finding this where something else is wanted.
    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {wanted}, found {}", self.noun()))
    }

    /// A number, or an expression in symbols.
    pub fn scalar(&self) -> Outcome<&Scalar> {
        let Self::Scalar(scalar) = self else { return Err(self.mismatch("a number")) };
        Ok(scalar)
    }

    /// A number without symbols.
    pub fn number(&self) -> Outcome<&Number> {
        self.scalar()?.number().ok_or_else(|| self.mismatch("a number"))
    }

    /// A whole number that fits a machine word.
    pub fn integer(&self) -> Outcome<i64> {
        let number = self.number()?;
        match number.small() {
            Some(integer) => Ok(integer),
            None if number.is_integer() => {
                bail!("expected a number below 2^63, found {}", self.brief())
            }
            None => bail!("expected a whole number, found {}", self.brief()),
        }
    }

    /// A whole number within bounds.
    pub fn between(&self, low: usize, high: usize) -> Outcome<usize> {
        match usize::try_from(self.integer()?) {
            Ok(n) if (low..=high).contains(&n) => Ok(n),
            _ => bail!("expected a number from {low} to {high}, found {self}"),
        }
    }

    /// A position among `count` things, which authors count from 1 and the result from 0.
    pub fn position(&self, count: usize) -> Outcome<usize> {
        Ok(self.between(1, count)? - 1)
    }

    /// The items of a list.
    pub fn items(&self) -> Outcome<&[Self]> {
        let Self::List(list) = self else { return Err(self.mismatch("a list")) };
        Ok(&list.items)
    }

    /// The entries of a grid.
    pub fn matrix(&self) -> Outcome<&Arc<Matrix>> {
        let Self::Grid(matrix) = self else { return Err(self.mismatch("a grid")) };
        Ok(matrix)
    }

    /// The object that it is, if that is a `T`.
    pub fn object<T: Object>(&self) -> Option<&T> {
        let Self::Object(object) = self else { return None };
        object.as_a()
    }

    /// Whether it is true or false.
    pub fn is_claim(&self) -> bool {
        matches!(self, Self::True | Self::False(_))
    }

    /// Whether a claim is true. Any other value is an error.
    pub fn holds(&self) -> Outcome<bool> {
        if !self.is_claim() {
            return Err(self.mismatch("a claim that is true or false"));
        }
        Ok(matches!(self, Self::True))
    }

    /// As an entry of a grid, where true is 1 and false is 0.
    pub fn entry(&self) -> Outcome<Scalar> {
        if self.is_claim() {
            return Ok(i64::from(self.holds()?).into());
        }
        self.scalar().cloned()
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
                let items: Vec<String> = list.items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Grid(matrix) => write!(f, "[{}]", matrix.lines().join("; ")),
            Self::Object(object) => write!(f, "[{}]", object.stored_rows().join("; ")),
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
    list: List => Self::List(Arc::new(list)),
    matrix: Matrix => Self::Grid(Arc::new(matrix)),
    grid: Grid<i32> => Self::from(Matrix::Small(grid)),
    verdict: Verdict => verdict.map_or_else(Self::fails, |()| Self::True),
}
