//! The values that data files hold.

use crate::maths::number::Number;
use std::sync::Arc;

/// A value from a data file, or from a program's output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Datum {
    /// An empty field, or JSON's `null`.
    Blank,
    Truth(bool),
    Number(Number),
    Text(String),
    List(Vec<Datum>),
    /// Named values in the order written. No name comes twice.
    Record(Vec<(Arc<str>, Datum)>),
}

impl Datum {
    /// Whether it is a list or a record.
    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Record(_))
    }
}
