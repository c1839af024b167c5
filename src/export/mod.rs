//! A book as PDF, and its figures as files.

pub mod figures;
pub mod pdf;
