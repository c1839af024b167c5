//! The works of a book's BibTeX files, and each chapter's list of those that it cites.
//!
//! An entry is read only when it is cited, so no other can stop a build. The files are indexed by
//! `database`; `fields` finds what one entry's fields say, within limits; `entry` makes a work of
//! them; and `list` orders and names the works of one chapter.

mod addresses;
mod catalogue;
mod database;
mod entry;
mod fields;
mod list;

pub use catalogue::Bibliography;
pub use fields::FieldPlace;
pub use list::ListedWork;
