//! The one small language of `expect=`, `check`, `value`, `let`, `formula=` and symbolic cells.

mod conditionals;
mod lexer;
mod parser;
mod tree;

pub use parser::{MAX_NESTING, parse, parse_leading, parse_list};
pub use tree::{Expr, Form, Operator, Quantifier};
