//! Format 2 of edition records, frozen. It holds all that a reader saw.
//!
//! Figures and values are stored as format 1 has them. As there, these types stay as they are when
//! the live ones change.

mod article;
mod edition;
mod text;

pub use article::{ArticleRecord, Thing, ThingForm, Trace};
pub use edition::{
    ChangeNature, ChangeRecord, EditionRecord, ErratumRecord, ErratumSource, FORMAT, NoticeKind,
    Renumbering, Restatement, ShownErrata,
};
pub use text::{
    LinkTarget, RecordedFormula, RecordedLine, RecordedPicture, RecordedStyle, TextPiece,
};
