//! What a figure is, whatever it shows: a subject, and marks on it.

pub mod formats;
mod marks;
mod presentation;
pub mod ruling;
mod selection;
pub mod stored;
mod subject;
mod table;
mod whole;
pub mod wording;
pub mod words;

pub use marks::{Highlight, Marks, Meaning, Show};
pub use presentation::{FigurePanel, Presentation, TableView, ViewedCell};
pub use selection::{KEY_LABELS, Selection, Selector};
pub use subject::{LONGEST_DESCRIPTION, Subject, fill_with_size};
pub use table::{Table, TableCell};
pub use whole::{Figure, notice_labels};
