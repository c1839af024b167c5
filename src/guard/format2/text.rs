//! Text as a reader saw it: with its values, numbers and macros filled in.

use serde::{Deserialize, Serialize};

/// A paragraph, or something else that starts on a new line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordedLine {
    Text(Vec<TextPiece>),
    Heading(Vec<TextPiece>),
    /// Without its number.
    Caption(Vec<TextPiece>),
    /// The cells of a row of a table.
    Row(Vec<Vec<TextPiece>>),
    Code(String),
    /// What goes with a figure beside its caption: a claim, its origin, its alt text or its answer.
    Mark(String),
}

/// A part of a line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextPiece {
    Styled(RecordedStyle, Vec<TextPiece>),
    Formula(RecordedFormula),
    Link(LinkTarget, Vec<TextPiece>),
    /// A link whose words are the number of something.
    Reference(LinkTarget, Vec<TextPiece>),
    /// The anchor of a cited work, and its number in the list. That number may shift.
    Citation(String, String),
    /// The mark of a footnote. So may this.
    Footnote(String),
    Picture(RecordedPicture),
    /// The author's own HTML. It is only ever shown again as text.
    Html(String),
    /// Any run of white space is one space.
    #[serde(untagged)]
    Words(String),
}

/// The ways in which words are set apart.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RecordedStyle {
    Emphasis,
    Strong,
    Struck,
    SmallCapitals,
    Code,
    Superscript,
    Subscript,
}

/// A formula that needs none of its book's macros.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedFormula {
    pub tex: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub display: bool,
    /// What each `\ref` in it stood for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<String>,
    /// Where they led.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<LinkTarget>,
    /// Each line that has a number, with that number. Line 0 is the whole formula.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<(usize, String)>,
}

/// Where a link led.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LinkTarget {
    Outside(String),
    Inside {
        page: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        anchor: String,
        /// The id of the thing or article that was there.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        id: Option<String>,
    },
    File(String),
}

/// A picture from a file, or from another site.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedPicture {
    /// A path from `content/`, or an address.
    pub source: String,
    /// For a file. Its copy is named by this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    pub alt: String,
}
