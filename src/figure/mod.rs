//! What a figure is, whatever it shows: a subject, and marks on it.

pub mod formats;
mod marks;
pub mod ruling;
mod selection;
pub mod stored;
mod subject;
mod table;
mod whole;

pub use marks::{Highlight, Marks, Meaning, Show};
pub use selection::{KEY_LABELS, Selection, Selector};
pub use subject::{LONGEST_DESCRIPTION, Subject, size_words};
pub use table::{Table, TableCell};
pub use whole::{Figure, notice_labels};
