//! The works that a chapter cites.

/// An entry of the bibliography, in plain text.
#[derive(Debug, Clone)]
pub struct Work {
    /// As a citation gives them: family names.
    pub names: String,
    /// With a letter if the same authors have several works that year.
    pub year: String,
    /// In full. It is empty for an anonymous work.
    pub authors: String,
    pub title: String,
    /// The journal or book that holds it.
    pub container: String,
    /// Volume, pages, publisher and so on.
    pub details: Vec<String>,
    pub url: Option<String>,
}

/// A work in a chapter's list of references.
#[derive(Debug, Clone)]
pub struct CitedWork<'a> {
    pub anchor: String,
    pub work: &'a Work,
}
