//! The ways in which a book counts.

use serde::Deserialize;

/// How figures, tables, equations and statements are counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Numbering {
    /// 1, 2, 3 throughout.
    #[default]
    Book,
    /// 2.1, 2.2 in the second chapter.
    Chapter,
    /// From 1 again in each chapter.
    Article,
}

impl Numbering {
    /// As `book.toml` has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Book => "book",
            Self::Chapter => "chapter",
            Self::Article => "article",
        }
    }
}
