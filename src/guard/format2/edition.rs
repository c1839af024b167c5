//! An edition, and its errata.

use super::article::{ArticleRecord, Thing};
use super::text::TextPiece;
use serde::{Deserialize, Serialize};

/// The number that such a record gives as its `format`.
pub const FORMAT: u64 = 2;

/// A record in `content/editions/`. With those before it, it gives the whole book.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EditionRecord {
    pub format: u64,
    pub name: String,
    pub date: String,
    /// 1 for the first edition. Dates may tie, so this gives the order.
    pub sequence: u64,
    /// The name of the edition before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    /// As `book.toml` has it.
    pub numbering: String,
    /// The errata first published in this edition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errata: Vec<ErratumRecord>,
    /// Earlier errata that are now worded or placed in another way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub restated: Vec<Restatement>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub renumbered: Vec<Renumbering>,
    /// The ids of the articles that it releases as an earlier record has them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchanged: Vec<String>,
    /// Those that are new or different.
    pub articles: Vec<ArticleRecord>,
}

/// The errata that a site has shown, and that no edition has yet.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShownErrata {
    pub format: u64,
    /// The name of the edition that they come after.
    pub follows: String,
    pub errata: Vec<ErratumRecord>,
}

/// An erratum, with the change that it accounts for.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErratumRecord {
    /// Its anchor on the errata page. It never changes.
    pub id: String,
    pub kind: NoticeKind,
    pub date: String,
    pub note: Vec<TextPiece>,
    /// The id of the article that it corrects.
    pub article: String,
    /// The name of the edition that it corrects.
    pub corrects: String,
    /// The id of the thing that it is about, unless that is the whole article.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    pub source: ErratumSource,
    /// That of its subject, and those of the things that hold it, lie in it or print it.
    pub changes: Vec<ChangeRecord>,
}

/// What an erratum does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoticeKind {
    Correction,
    Minor,
    Addendum,
    Retraction,
}

/// What an erratum's directive is known again by.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErratumSource {
    /// The id of the article that it stood in.
    pub article: String,
    /// As it was written. It is empty if there was none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub target: String,
    /// The id of the thing or article that it named, or of the block that it followed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meant: Option<String>,
    /// Its `note=`, as it was written. Format 1 does not have this.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// One thing, before and after.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeRecord {
    pub nature: ChangeNature,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<Thing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Thing>,
}

/// What has become of a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeNature {
    Changed,
    /// It says the same in another place.
    Moved,
    Added,
    Removed,
    /// The edition before is of format 1, and does not say what it was.
    Unrecorded,
}

/// The latest wording and place of an earlier erratum.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Restatement {
    /// The erratum's id.
    pub erratum: String,
    pub note: Vec<TextPiece>,
    pub source: ErratumSource,
}

/// A thing that has been given another number.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Renumbering {
    /// The thing's id.
    pub of: String,
    /// The id of the article that it had the old number in.
    pub article: String,
    pub old_series: String,
    pub old: String,
    pub new_series: String,
    pub new: String,
}
