//! Functions as values.

use super::code::Routine;
use super::function::Function;
use super::value::{Bulk, Object, Value};
use crate::base::diagnostic::Outcome;
use std::fmt;
use std::sync::Arc;

/// A function that can be passed, stored and called.
pub enum Closure {
    /// A definition of the book, by its slot.
    Named(usize),
    BuiltIn(Arc<[Function]>),
    /// With the values that its outer variables had when it was made.
    Lambda {
        routine: Arc<Routine>,
        kept: Vec<Value>,
        bulk: Bulk,
    },
}

impl Closure {
    /// A function that keeps some values. It weighs what they do, but is never refused for that.
    pub fn keeping(routine: Arc<Routine>, kept: Vec<Value>) -> Outcome<Self> {
        // Conditions are put into what it keeps when it is called, so it has no symbols itself.
        let mut bulk = Bulk::default();
        for value in &kept {
            bulk.add(Bulk { depth: value.bulk().depth, ..Bulk::default() })?;
        }
        bulk.weight = kept.iter().map(Value::weight).fold(0, usize::saturating_add).min(1 << 30);
        Ok(Self::Lambda { routine, kept, bulk: bulk.enclosed() })
    }
}

impl From<Closure> for Value {
    fn from(closure: Closure) -> Self {
        Self::of_object(Arc::new(closure))
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

impl Object for Closure {
    fn noun(&self) -> &'static str {
        Value::FUNCTION
    }

    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn holds_places(&self) -> bool {
        true
    }

    fn stored_rows(&self) -> Vec<String> {
        vec![Value::FUNCTION.into()]
    }

    fn bulk(&self) -> Bulk {
        match self {
            Self::Named(_) | Self::BuiltIn(_) => Bulk::default().enclosed(),
            Self::Lambda { bulk, .. } => *bulk,
        }
    }
}
