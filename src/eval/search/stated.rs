//! A search as a value. Nothing is worked out until it is asked a question.

use crate::base::diagnostic::Outcome;
use crate::eval::closure::Closure;
use crate::eval::code::{LoopCode, Operation, Routine};
use crate::eval::findings::Whereabouts;
use crate::eval::machine::annex::{AnnexReport, RunOrigin};
use crate::eval::question;
use crate::eval::value::{Bulk, Object, Value};
use crate::syntax::expression::{self, Quantifier};
use std::fmt;
use std::sync::{Arc, Mutex};

/// `search(x in D: claim)`, held as the function `() -> exists x in D: claim`.
pub struct StatedSearch {
    pub(super) routine: Arc<Routine>,
    pub(super) looped: Arc<LoopCode>,
    pub(super) kept: Vec<Value>,
    bulk: Bulk,
    pub(super) counted: Mutex<Option<EarlierCount>>,
}

/// A count, which is not made again. Whoever asks for it pays its steps all the same, so that no
/// verdict depends on who asked first.
#[derive(Clone)]
pub(super) struct EarlierCount {
    pub count: Value,
    pub steps: u64,
    pub report: AnnexReport,
}

impl StatedSearch {
    /// The search that the parser has made a function of.
    pub fn of(function: &Value) -> Outcome<Self> {
        if let Some(Closure::Lambda { routine, kept, bulk }) = function.object()
            && let Operation::Loop(looped) = &routine.body.operation
            && looped.quantifier == Quantifier::Any
            && routine.parameters.is_empty()
            && !routine.takes_itself
        {
            let (routine, looped, kept) = (routine.clone(), looped.clone(), kept.clone());
            return Ok(Self { routine, looped, kept, bulk: *bulk, counted: Mutex::default() });
        }
        Err(question::no_search())
    }

    /// Where it is written.
    pub(super) fn site(&self) -> Whereabouts {
        Whereabouts { home: self.routine.home, span: self.routine.body.span.clone() }
    }

    /// As it is written, on one line.
    pub(super) fn wording(&self, origin: &RunOrigin) -> String {
        expression::wording(
            &origin.environment().source(self.routine.home).text,
            &self.routine.body.span,
        )
    }
}

impl fmt::Debug for StatedSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Value::SEARCH)
    }
}

impl Object for StatedSearch {
    fn noun(&self) -> &'static str {
        Value::SEARCH
    }

    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn holds_places(&self) -> bool {
        true
    }

    fn stored_rows(&self) -> Vec<String> {
        vec![Value::SEARCH.into()]
    }

    fn bulk(&self) -> Bulk {
        self.bulk
    }
}
