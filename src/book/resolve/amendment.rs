//! A correction of this book, as the errata page needs it. Editions supply these.

use crate::base::text;
use crate::book::manuscript::DirectiveId;
use crate::figure::Figure;

/// A change to something that was released.
pub struct Amendment {
    /// What was released: a figure's snapshot name, or a value's name.
    pub key: String,
    /// The number that it had.
    pub number: Option<String>,
    /// The path of the chapter that it stood in.
    pub chapter: String,
    pub before: AmendedContent,
    /// `None` if it was removed.
    pub after: Option<AmendedContent>,

    pub date: String,
    /// As plain text, and as an edition has it if one does.
    pub note: String,
    /// Its `<<erratum>>`, unless that has been deleted.
    pub directive: Option<DirectiveId>,
    /// What it corrects, if that is still in the book.
    pub subject: Option<DirectiveId>,
}

/// What a reader saw, before or after a correction.
pub enum AmendedContent {
    Figure(Figure),
    Value(String),
    /// Something of which an edition keeps no copy, such as a picture from a file.
    Unkept,
}

impl Amendment {
    /// Whether it corrects a figure, and not a value.
    pub(super) fn is_of_figure(&self) -> bool {
        !matches!(self.before, AmendedContent::Value(_))
    }

    /// Its anchor on the errata page.
    pub(super) fn anchor(&self) -> String {
        let Self { key, date, note, .. } = self;
        let hash = text::fingerprint(format!("{key}\n{date}\n{note}").as_bytes());
        format!("erratum-{date}-{:x}", hash >> 40)
    }
}

impl AmendedContent {
    pub(super) fn figure(&self) -> Option<Figure> {
        match self {
            Self::Figure(figure) => Some(figure.clone()),
            Self::Value(_) | Self::Unkept => None,
        }
    }

    pub(super) fn value(&self) -> Option<String> {
        match self {
            Self::Value(value) => Some(value.clone()),
            Self::Figure(_) | Self::Unkept => None,
        }
    }
}
