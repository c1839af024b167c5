//! What all directives share: how a kind is declared, how its arguments are read, and how a
//! figure is constructed, marked and checked. The kinds themselves are in `kinds`.

pub mod argument;
pub mod call;
pub mod construct;
pub mod context;
pub mod draft;
pub mod finish;
pub mod host;
mod insertions;
pub mod kind;
mod marking;
pub mod parameter;
pub mod prose;
mod registry;

pub use parameter::Reading;
pub use registry::Registry;
