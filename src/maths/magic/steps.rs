//! The intermediate grids of a construction.

use super::{Method, Recipe, Square, Variant, even, hire};
use crate::maths::{Made, Refusal};

impl Recipe {
    /// The grid that the method starts from: the natural order, Strachey's quadrants, or Hire's root.
    pub fn first_stage(&self, n: usize) -> Made<Square> {
        self.admit(n)?;
        match (self.method, self.variant) {
            (Method::Hire, Variant::Printed) => Ok(hire::root(n, hire::printed_rule)),
            (Method::Hire, _) => Ok(hire::root(n, hire::mended_rule)),
            (Method::Strachey | Method::Matlab, _) if n % 4 == 2 => Ok(even::quadrants(n)),
            (Method::DoublyEven | Method::Spring | Method::Matlab, _) if n.is_multiple_of(4) => {
                Ok(even::natural(n))
            }
            (method, _) => Err(Refusal::new(format!(
                "method `{}` starts from an empty board at order {n}",
                method.name()
            ))
            .help("`doubly-even`, `spring`, `strachey` and `hire` start from a grid")),
        }
    }
}
