//! The orders of things in a row that we allow and TeX does not.

use crate::base::text::split_while;
use crate::syntax::tex::symbols;
use crate::syntax::tex::tree::AtomClass;

const OPERATORS: &str = "mathop operatorname lim liminf limsup max min sup inf det gcd Pr";

/// What a row has had so far.
#[derive(Default)]
pub struct RowNeighbours {
    /// Whether its last atom has a superscript or a prime.
    is_raised: bool,
    is_after_prime: bool,
    is_after_operator: bool,
    open_fences: usize,
}

impl RowNeighbours {
    /// Takes the next item. `None` if TeX would refuse it there.
    pub fn admit(&mut self, item: &str) -> Option<()> {
        let rest = item.strip_prefix('\\').unwrap_or("");
        let (name, _) = split_while(rest, |c| c.is_ascii_alphabetic());
        let first = item.chars().next().unwrap_or(' ');

        let is_allowed = match (first, name) {
            ('\'' | '^', _) => !self.is_raised || self.is_after_prime,
            (_, "limits" | "nolimits") => self.is_after_operator,
            (_, "middle") => self.open_fences > 0,
            _ => true,
        };
        match name {
            "left" => self.open_fences += 1,
            "right" => self.open_fences = self.open_fences.saturating_sub(1),
            _ => {}
        }

        self.is_after_prime = first == '\'';
        match first {
            '\'' | '^' => self.is_raised = true,
            '_' | ' ' => {}
            _ => {
                self.is_raised = false;
                self.is_after_operator = OPERATORS.split(' ').any(|own| own == name)
                    || symbols::named(name).is_some_and(|own| own.class == AtomClass::Operator);
            }
        }
        is_allowed.then_some(())
    }
}
