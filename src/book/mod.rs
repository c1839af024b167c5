//! A book, in three phases: load its files, evaluate its directives, and resolve it to a document.

mod bibliography;
mod brackets;
pub mod chapter;
mod computed;
pub mod errata;
pub mod evaluate;
pub mod files;
pub mod first_words;
mod formulas;
mod front;
mod including;
mod keys;
mod links;
mod listed;
mod loading;
mod macros;
mod manuscript;
mod mathematics;
mod names;
mod nesting;
mod order;
mod other_settings;
pub mod outline;
mod pasted_data;
pub mod pictures;
pub mod printing;
mod raw_attributes;
pub mod references;
pub mod resolve;
mod schedule;
mod scope;
pub mod settings;
mod wording;

pub use computed::Book;
pub use manuscript::{DirectiveId, Manuscript};
