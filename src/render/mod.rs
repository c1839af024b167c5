//! The forms in which a book is read. Each is a walk over the resolved document.

pub mod epub;
mod files;
mod html;
pub mod proof;
mod renderer;
pub mod review;
mod search;
mod site;
mod theme;
mod variables;

pub use files::{Site, SiteFile};
#[cfg(any(test, fuzzing))]
pub use html::set_formula;
pub use renderer::Renderer;
pub use theme::{TEMPLATES, Theme};
