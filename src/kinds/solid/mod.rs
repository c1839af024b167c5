//! Solids with numbers on their faces, vertices or edges, whose groups have equal sums.

mod directive;
mod drawing;
mod functions;
mod panel;
mod sheet;
mod subject;
mod view;

pub use directive::kind;
