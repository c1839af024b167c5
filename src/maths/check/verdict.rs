//! What a checker says.

/// The evidence that a property fails.
#[derive(Debug, Clone, PartialEq)]
pub struct Witness {
    /// The first thing that is wrong, and where.
    pub text: String,
    /// What else helps to find the cause.
    pub note: Option<String>,
}

impl From<String> for Witness {
    fn from(text: String) -> Self {
        Self { text, note: None }
    }
}

impl Witness {
    /// Adds to the note.
    pub(super) fn noting(self, more: String) -> Self {
        let note = match self.note {
            Some(note) => format!("{note}; {more}"),
            None => more,
        };
        Self { text: self.text, note: Some(note) }
    }
}

/// That a property holds, or the evidence that it fails.
pub type Verdict = Result<(), Witness>;

/// Fails with a witness unless something holds.
pub fn require(holds: bool, witness: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(witness().into()) }
}
