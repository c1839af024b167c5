//! An article, and the things in it.

use super::text::RecordedLine;
use crate::guard::format1::Record;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Not;

/// A chapter as it was released.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArticleRecord {
    /// The path that it first had. It never changes.
    pub id: String,
    /// Its path from `content/`.
    pub chapter: String,
    pub page: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_pages: Vec<String>,
    pub title: String,
    /// The issue or part that it belongs to, in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub issue: String,
    /// What its numbers start with, if the book counts by chapter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// Whether its chapter has left the book. It then has only traces.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub withdrawn: bool,
    /// In the order of reading. One that holds others comes before them.
    pub things: Vec<Thing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traces: Vec<Trace>,
    /// Those of its anchors that have ever stood on the page of solutions.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub in_solutions: BTreeSet<String>,
}

/// Something that a reader saw, and that an erratum can be about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    /// Given at its first release. It never changes.
    pub id: String,
    /// Its author's id or name for it. Otherwise, anything that may help to know it again.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub key: String,
    /// Whether the key is the author's.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub named: bool,
    /// What it is counted among, such as `figure` or `lemma`, if it has a number.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub series: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// Its own, and then those that it has had.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    /// The id of the thing that holds it. For a footnote or a work, that which first refers to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    pub form: ThingForm,
    /// `None` if it comes from a record of format 1, and is unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Vec<RecordedLine>>,
}

/// What a thing is, with all that its text does not say.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThingForm {
    /// The title, byline and abstract.
    Head,
    Heading,
    /// A paragraph, list, quotation, listing or table without a number.
    Passage,
    Footnote,
    Work,
    /// A theorem, proof, note or the like.
    Statement,
    /// A numbered table of text.
    Table,
    /// The caption of some figures.
    Group,
    Figure(Record),
    /// A numbered image, with the fingerprints of its files.
    Image(String),
    /// A numbered line, as plain text. Its formula is in the thing that holds it.
    Equation(String),
    Value {
        value: String,
        /// `None` for a `let`, and where it is unknown.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        printed: Option<String>,
    },
}

/// The place, number and anchors of a thing that has left an article.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    /// The thing's id. If no article has that, the thing has been withdrawn.
    pub of: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub series: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    /// The id of the thing that it follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// Whether another notice speaks for it, as that of a group does for its parts.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub quiet: bool,
    /// Whether its number is free for others.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub renumbered: bool,
}
