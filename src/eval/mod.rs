//! Evaluates expressions, and gives claims their verdicts.
//!
//! A claim holds, fails with a witness, or is an error. [`Evaluator`] is the way in. It resolves an
//! expression's names once, into code, which a machine then runs. What functions there are, it
//! learns from a table that its [`Environment`] holds.

mod algebraic_names;
pub mod arithmetic;
mod checked;
mod closure;
mod code;
pub mod compare;
mod compile;
mod conditions;
mod definition;
pub mod determinants;
mod environment;
mod evaluator;
mod findings;
mod first_names;
pub mod firsts;
pub mod formula;
pub mod function;
pub mod grids;
pub mod indexing;
mod machine;
mod name_uses;
mod program;
mod progression;
mod provisos;
pub mod question;
mod reckoning;
mod resolve;
mod search;
pub mod sequence;
#[cfg(test)]
mod tests;
mod value;

pub use checked::{Checked, ClaimReach};
pub use code::Routine;
pub use conditions::{Conditions, Equality};
pub use definition::{Defined, Definition, Home, Nearness};
pub use environment::{
    Definitions, Environment, Order, Passed, Passing, Supplies, Supply, Tabulate,
};
pub use evaluator::Evaluator;
pub use name_uses::{NameMeaning, NameUse};
pub use resolve::Prerequisites;
pub use search::StatedSearch;
pub use value::{Bulk, Dictionary, Key, List, Object, Shared, Value};
