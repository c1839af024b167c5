//! Readers for everything that authors type. Each keeps exact spans.

pub mod bibtex;
pub mod dataset;
pub mod directive;
pub mod expression;
pub mod front_matter;
pub mod html;
pub mod markdown;
pub mod pasted;
pub mod tex;
