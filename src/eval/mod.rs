//! Evaluates expressions, and gives claims their verdicts.
//!
//! A claim holds, fails with a witness, or is an error. [`Evaluator`] is the way in. It resolves an
//! expression's names once, into code, which a machine then runs. What functions there are, it
//! learns from a table that its [`Environment`] holds.

pub mod arithmetic;
mod code;
pub mod compare;
mod conditions;
mod environment;
mod evaluator;
mod findings;
pub mod function;
pub mod grids;
mod machine;
mod resolve;
mod value;

pub use conditions::{Conditions, Equality};
pub use environment::{
    Defined, Definition, Definitions, Environment, Order, Passed, Passing, Tabulate,
};
pub use evaluator::{Checked, Evaluator};
pub use value::{List, Object, Value};
