//! The properties of a figure that are cheap for its size, as JSON.

use super::{Value, objects, properties};
use crate::figure::Subject;
use crate::maths::budget::Budget;
use serde_json::{Map, Value as Json};

const OF_GRIDS: &str = "order constant row_sums column_sums diagonal_sums broken_sums equal_sums magic semimagic normal pandiagonal \
    associative most_perfect bordered bimagic latin rank determinant dimension tour closed cyclic";
const OF_OTHERS: &str = "magic total sums count count_rotations labellings faces edges vertices circles solutions unique givens";

pub fn json(value: &Value) -> Json {
    match value {
        Value::True | Value::False(_) => matches!(value, Value::True).into(),
        Value::List(list) => list.items.iter().map(json).collect(),
        _ => value.integer().map_or_else(|_| value.to_string().into(), Json::from),
    }
}

/// A property that does not apply, or that takes more than a small budget, is left out.
pub fn of(subject: &Subject) -> Map<String, Json> {
    let property = |name: &str| match (Value::of(subject)?, name) {
        (Value::Grid(matrix), "dimension") if !matrix.is_symbolic() => None,
        (Value::Grid(matrix), _) => {
            properties::apply(name, &matrix, &Budget::new(20_000_000 + 6 * matrix.area() as u64))?
                .ok()
        }
        (other, _) => objects::apply(name, &other, &[], &Budget::new(30_000_000)).ok()?,
    };
    let names = if matches!(subject, Subject::Grid(_)) { OF_GRIDS } else { OF_OTHERS };
    names
        .split_whitespace()
        .filter_map(|name| Some((name.into(), json(&property(name)?))))
        .collect()
}
