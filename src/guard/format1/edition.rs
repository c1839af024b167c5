//! An edition record, as its JSON has it.

use super::figure::Record;
use serde::{Deserialize, Serialize};

/// A record in `content/editions/`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edition {
    pub format: u64,
    pub name: String,
    pub date: String,
    /// 1 for the first edition. Dates may tie, so this gives the order.
    pub sequence: u64,
    pub items: Vec<Released>,
    /// The corrections first published in this edition.
    pub errata: Vec<Correction>,
}

/// A figure or a computed value, as it was released.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Released {
    /// A figure's snapshot name; a value's name, or else its expression.
    pub key: String,
    /// Whether the author named it.
    pub named: bool,
    pub chapter: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    pub content: Content,
}

/// What a released item showed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Figure(Record),
    Value(String),
    /// The fingerprint of a numbered picture from a file, or the address of one on another site.
    Image(String),
}

/// An erratum, with the change that it accounts for.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// What the erratum called it.
    pub target: String,
    pub date: String,
    pub note: String,
    pub before: Released,
    pub after: Option<Released>,
}

impl Released {
    /// Whether it is a computed figure or a numbered image, and not a value.
    pub fn is_figure(&self) -> bool {
        !matches!(self.content, Content::Value(_))
    }
}
