//! A book as PDF, and its figures as files.

pub mod browser;
pub mod figures;
pub mod pdf;
