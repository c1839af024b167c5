//! The types of values, and the ways to make them. The files beside this one give them methods.

use crate::base::source::Span;
use crate::maths::check::{Verdict, Witness};
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;
use crate::maths::real::Real;
use crate::maths::scalar::Scalar;
use crate::maths::symbolic::Quotient;
use num_bigint::BigInt;
use num_rational::BigRational;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// The pointer to a collection. Unlike `Arc`, it can tell that it is unshared without taking a
/// lock, which a loop that fills a list would do on every pass.
pub type Shared<T> = triomphe::Arc<T>;

/// Why a claim is false, and which part of it is.
#[derive(Debug, Clone)]
pub struct Failure {
    pub witness: Witness,
    pub span: Span,
    /// The calls that it came out of, the innermost first.
    pub trail: Vec<String>,
}

/// What an expression comes to. It takes two machine words, and cloning one is cheap.
///
/// A number has only one form: `Big` never holds what `Integer` can, and so on down the list.
#[derive(Debug, Clone, Default)]
pub enum Value {
    /// `none`: an empty field of some data, or a function's way to give no answer.
    #[default]
    Blank,
    True,
    Integer(i64),
    /// The reason is left out where nobody will read it.
    False(Option<Box<Failure>>),
    /// A fraction, or an integer past a machine word.
    Big(Arc<BigRational>),
    Real(Arc<Real>),
    /// A polynomial that has symbols, or a quotient of two.
    Symbolic(Arc<Quotient>),
    Text(Arc<String>),
    List(Shared<List>),
    Grid(Arc<Matrix>),
    Record(Shared<Fields>),
    /// Its members are the keys.
    Set(Shared<Dictionary>),
    Dictionary(Shared<Dictionary>),
    Object(Arc<Weighed>),
}

/// An object with its size, which is found once: a loop may put it into a million lists.
#[derive(Debug)]
pub struct Weighed {
    object: Arc<dyn Object>,
    pub(super) bulk: Bulk,
}

impl std::ops::Deref for Weighed {
    type Target = dyn Object;

    fn deref(&self) -> &Self::Target {
        &*self.object
    }
}

/// A value whose type is defined elsewhere: a function, or what some kind of figure shows.
pub trait Object: Any + fmt::Debug + Send + Sync {
    /// What messages call it: "a puzzle".
    fn noun(&self) -> &'static str;

    /// `None` if the other is of another type, so that the two cannot be compared.
    fn equals(&self, other: &dyn Object) -> Option<bool>;

    /// Its data as rows of words. Edition records hold them, so they must never change.
    fn stored_rows(&self) -> Vec<String>;

    /// Its numbers, if they make a grid. It then has every property of that grid.
    fn grid(&self) -> Option<&Arc<Matrix>> {
        None
    }

    /// Whether it points into the text that made it, as code does.
    fn holds_places(&self) -> bool {
        false
    }

    /// How large it is.
    fn bulk(&self) -> Bulk {
        Bulk { weight: 2000, ..Bulk::default() }
    }
}

impl dyn Object {
    /// The object as its own type, if that is `T`.
    pub fn as_a<T: Object>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// The size of some values together. Every collection knows its own, so none passes the limits.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bulk {
    /// Roughly their bytes, with what they share counted each time.
    pub weight: usize,
    /// How deep collections go in them, or have gone before some change.
    pub depth: usize,
    /// How many of them have symbols.
    pub symbolic: usize,
}

/// Values in order.
#[derive(Debug, Clone, Default)]
pub struct List {
    pub items: Vec<Value>,
    pub(in crate::eval) bulk: Bulk,
}

/// The fields of a record, in the order in which they were written.
#[derive(Debug, Clone, Default)]
pub struct Fields {
    pub entries: Vec<(Arc<str>, Value)>,
    pub(in crate::eval) bulk: Bulk,
}

/// Values by their keys, which are all of one type.
#[derive(Debug, Clone, Default)]
pub struct Dictionary {
    pub entries: FxHashMap<Key, Value>,
    pub(super) key_type: KeyType,
    pub(in crate::eval) bulk: Bulk,
}

/// What the keys of a dictionary have shown of their type, at every depth.
#[derive(Debug, Clone, Default)]
pub enum KeyType {
    #[default]
    Unknown,
    Number,
    /// Anything else without parts, by its noun.
    Plain(&'static str),
    /// Position by position.
    List(Vec<KeyType>),
    Record(Vec<(Arc<str>, KeyType)>),
    /// A set or a dictionary: its noun, its keys and its values.
    Keyed(&'static str, Box<[KeyType; 2]>),
}

/// A value that is sure to be equal or unequal to any other, so that it can be looked up.
#[derive(Debug, Clone)]
pub struct Key(pub Value);

macro_rules! conversions {
    ($($name:ident: $from:ty => $value:expr,)*) => {
        $(impl From<$from> for Value {
            #[inline]
            fn from($name: $from) -> Self {
                $value
            }
        })*
    };
}

conversions! {
    integer: i64 => Self::Integer(integer),
    count: usize => Self::Integer(count as i64),
    integer: BigInt => Number::from(integer).into(),
    number: Number => match number {
        Number::Small(integer) => Self::Integer(integer),
        Number::Big(big) => Self::Big(big),
    },
    real: Real => real.number().map_or_else(|| Self::Real(Arc::new(real)), Self::from),
    scalar: Scalar => match scalar.number() {
        Some(number) => number.clone().into(),
        None => Self::Symbolic(Arc::new(scalar.into())),
    },
    quotient: Quotient => match quotient.polynomial().and_then(Scalar::number) {
        Some(number) => number.clone().into(),
        None => Self::Symbolic(Arc::new(quotient)),
    },
    holds: bool => if holds { Self::True } else { Self::False(None) },
    verdict: Verdict => verdict.map_or_else(Self::fails, |()| Self::True),
    text: String => Self::Text(Arc::new(text)),
    text: &str => text.to_string().into(),
    list: List => Self::List(Shared::new(list)),
    fields: Fields => Self::Record(Shared::new(fields)),
    matrix: Matrix => Self::Grid(Arc::new(matrix)),
    grid: Grid<i32> => Self::from(Matrix::Small(grid)),
}

impl Failure {
    /// A failure that has come out of no call.
    pub fn new(witness: impl Into<Witness>, span: Span) -> Box<Self> {
        Box::new(Self { witness: witness.into(), span, trail: Vec::new() })
    }
}

impl Value {
    /// Whether it points to nothing.
    #[inline(always)]
    pub fn is_word(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::True | Self::False(None) | Self::Blank)
    }

    /// A clone, which for a word takes no call.
    #[inline(always)]
    pub fn copied(&self) -> Self {
        match self {
            Self::Integer(word) => Self::Integer(*word),
            Self::True => Self::True,
            Self::False(None) => Self::False(None),
            other => other.clone(),
        }
    }

    /// Replaces it. If it is a word, the call that frees a value is left out.
    #[inline(always)]
    pub fn put(&mut self, value: Self) {
        let old = std::mem::replace(self, value);
        if old.is_word() {
            std::mem::forget(old);
        }
    }

    /// Replaces it by a small integer, as it most likely is already.
    #[inline(always)]
    pub fn put_word(&mut self, word: i64) {
        match self {
            Self::Integer(old) => *old = word,
            other => other.put_first_word(word),
        }
    }

    #[cold]
    #[inline(never)]
    fn put_first_word(&mut self, word: i64) {
        self.put(Self::Integer(word));
    }

    /// An object as a value.
    pub fn of_object(object: Arc<dyn Object>) -> Self {
        Self::Object(Arc::new(Weighed { bulk: object.bulk(), object }))
    }

    /// A false claim. The evaluator gives it its place.
    pub fn fails(witness: impl Into<Witness>) -> Self {
        Self::False(Some(Failure::new(witness, 0..0)))
    }

    /// True, or else false for the reason given.
    pub fn holds_if(holds: bool, otherwise: &str) -> Self {
        if holds { Self::True } else { Self::fails(otherwise.to_string()) }
    }
}
