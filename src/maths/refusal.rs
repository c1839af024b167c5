//! How the mathematics says no.

/// Why something cannot be made or decided, and what to try instead.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    /// What stands in the way, in lower case.
    pub reason: String,
    /// The way out, if there is one.
    pub help: Option<String>,
}

impl Refusal {
    /// A refusal with no way out.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), help: None }
    }

    /// Reports that two parts of the program contradict each other.
    pub fn fault(reason: impl Into<String>) -> Self {
        Self::new(reason).help("this is a fault in Quadrille")
    }

    /// Adds the way out.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Something that was asked for, or the reason why it cannot be had.
pub type Made<T> = Result<T, Refusal>;
