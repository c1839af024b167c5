//! `<<equation M = 5·A + B + 1>>`: an equation of grids, checked and drawn as it is written.

mod directive;
mod drawing;
mod exports;
mod subject;
mod term;

pub use directive::kind;
