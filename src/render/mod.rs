//! The forms in which a book is read.

pub mod epub;
pub mod html;
