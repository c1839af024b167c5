//! The forms in which a book is read. Each is a walk over the resolved document.

pub mod epub;
mod files;
mod html;
pub mod latex;
mod metering;
mod parsed_html;
mod print;
pub mod proof;
mod renderer;
pub mod review;
mod search;
mod site;
mod theme;
mod variables;
mod widths;
mod xhtml;

pub use files::{Site, SiteFile};
pub use html::Folios;
#[cfg(any(test, fuzzing))]
pub use html::set_formula;
pub use renderer::Renderer;
pub use theme::{TEMPLATES, Theme};
