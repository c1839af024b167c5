//! What a run learns about a claim besides its truth: above all, whether it tested anything.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Notes from one run. Functions add to them through their inputs.
#[derive(Default)]
pub struct Findings {
    /// For each loop, range, `all` or `any` that was reached, whether it ever had a case.
    had_cases: RefCell<FxHashMap<Span, bool>>,
    doubt: RefCell<Option<Diagnostic>>,
    undefined: RefCell<Option<(Span, String)>>,
    /// Results that may well be other than what was meant, each place once.
    surprises: RefCell<FxHashMap<Span, Diagnostic>>,
}

impl Findings {
    /// Notes one pass through a quantifier. An inner one may be empty on some passes.
    pub fn count_cases(&self, place: &Span, has_cases: bool) {
        *self.had_cases.borrow_mut().entry(place.clone()).or_default() |= has_cases;
    }

    /// Notes a reason why the run proves nothing. The first one is kept.
    pub fn doubt(&self, warning: impl FnOnce() -> Diagnostic) {
        self.doubt.borrow_mut().get_or_insert_with(warning);
    }

    /// Notes a warning that leaves the verdict as it is.
    pub fn surprise(&self, place: &Span, warning: impl FnOnce() -> Diagnostic) {
        let mut surprises = self.surprises.borrow_mut();
        surprises.entry(place.clone()).or_insert_with(|| warning().at(place.clone()));
    }

    /// Notes that the run ends because something does not exist, such as a grid's constant.
    pub fn set_undefined(&self, place: &Span, reason: String) {
        self.undefined.replace(Some((place.clone(), reason)));
    }

    /// What did not exist, and why.
    pub fn undefined(&self) -> Option<(Span, String)> {
        self.undefined.take()
    }

    /// The warnings that leave the verdict as it is.
    pub fn surprises(&self) -> Vec<Diagnostic> {
        self.surprises.take().into_values().collect()
    }

    /// The warning for a run that proves nothing.
    pub fn idleness(&self) -> Option<Diagnostic> {
        let had_cases = self.had_cases.borrow();
        let empty = had_cases.iter().filter(|(_, had_cases)| !**had_cases).map(|(place, _)| place);

        // The shortest is the innermost, and so the cause.
        match empty.min_by_key(|place| (place.len(), place.start)) {
            Some(place) => Some(
                Diagnostic::warning("this tests no case")
                    .at(place.clone())
                    .label("this is empty every time")
                    .help("a range runs upwards, unless it has a negative `step`"),
            ),
            None => self.doubt.take(),
        }
    }
}
