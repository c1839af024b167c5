//! Sorting, and whatever else compares the items of a list with one another.

use super::lists::{items, items_or_inputs};
use super::mapping::mapped;
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::sequence::{self, SortKeys};
use crate::eval::{Dictionary, List, Shared, Value, compare};
use std::cmp::Ordering;

const ITEMS: Input = Type::COLLECTION.named("items");
const BY: Input = Type::FUNCTION.named("by").by_key();
const NUMBERS_OR_ITEMS: Type = Type::new("a number, a list, a set or a grid", |value| {
    value.is_numeric() || (Type::COLLECTION.accepts)(value)
});
const SEVERAL: &[Input] =
    &[NUMBERS_OR_ITEMS.named("items"), Type::NUMBER.named("more").repeated(), BY];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "min",
        inputs: SEVERAL,
        doc: "The least item of a list or grid, or the least of several numbers. With `by=`, the \
              first item for which that function is least.",
        example: ("[min(3, 1), min([-5, 4], by=abs)]", "[1, 4]"),
        code: |inputs| extreme(inputs, Ordering::Less),
    },
    Function {
        name: "max",
        inputs: SEVERAL,
        doc: "The greatest item of a list or grid, or the greatest of several numbers. With `by=`, \
              the first item for which that function is greatest.",
        example: ("[max(3, 1), max([-5, 4], by=abs)]", "[3, -5]"),
        code: |inputs| extreme(inputs, Ordering::Greater),
    },
    Function {
        name: "sort",
        inputs: &[ITEMS, BY],
        doc: "The items in ascending order, or in that of `by=`. Lists and grids are ordered by \
              their entries, and ties keep their order.",
        example: ("sort([2, 1, 3], by=x -> -x)", "[3, 2, 1]"),
        code: sort,
    },
    Function {
        name: "distinct",
        inputs: &[ITEMS, BY],
        doc: "The items in ascending order, each only once. With `by=`, the first item for each \
              value of that function.",
        example: ("distinct([2, 1, 2])", "[1, 2]"),
        code: distinct,
    },
    Function {
        name: "all_different",
        inputs: &[Type::SEQUENCE.named("items")],
        doc: "Holds if no two items are equal.",
        example: ("all_different([1, 2, 1])", "false"),
        code: all_different,
    },
];

/// What each item is ordered by.
fn keys(inputs: &Inputs, list: &Shared<List>) -> Outcome<Shared<List>> {
    let Some(by) = inputs.option("by") else { return Ok(list.clone()) };
    let keys = Value::from(mapped(inputs, list, by)?);
    if keys.has_symbols() {
        bail!("`by=` gives an expression in symbols, which has no size");
    }
    sequence::items(&keys, inputs.budget)
}

/// The items in ascending order, if all are small integers and there is no `by=`.
fn sorted_words(inputs: &Inputs, list: &List) -> Outcome<Option<Vec<i64>>> {
    let word = |item: &Value| if let Value::Integer(word) = item { Some(*word) } else { None };
    let words: Option<Vec<i64>> = list.items.iter().map(word).collect();
    let Some(mut words) = words.filter(|_| inputs.option("by").is_none()) else { return Ok(None) };

    inputs.spend(2 * words.len() * (2 + words.len().max(1).ilog2() as usize))?;
    words.sort_unstable();
    Ok(Some(words))
}

fn sort(inputs: &Inputs) -> Outcome<Value> {
    let list = sequence::items(&inputs[0], inputs.budget)?;
    match sorted_words(inputs, &list)? {
        Some(words) => Value::list(words),
        None => {
            Value::list(sequence::sorted(&list.items, &keys(inputs, &list)?.items, inputs.budget)?)
        }
    }
}

fn distinct(inputs: &Inputs) -> Outcome<Value> {
    let list = sequence::items(&inputs[0], inputs.budget)?;
    if let Some(mut words) = sorted_words(inputs, &list)? {
        words.dedup();
        return Value::list(words);
    }

    let keys = &keys(inputs, &list)?.items;
    let order = SortKeys::of(keys, inputs.budget)?;
    let mut kept: Vec<usize> = Vec::new();
    let mut start = 0;

    // Keys with the same numbers can differ in shape, so a repeat need not follow its twin.
    for k in order.order(inputs.budget)? {
        if let Some(&first) = kept.get(start)
            && order.compare(first, k, inputs.budget)?.is_ne()
        {
            start = kept.len();
        }

        let alike = &kept[start..];
        inputs.spend(alike.len().saturating_sub(1) * keys[k].cost())?;
        // Two keys that cannot even be compared are not the same.
        let is_twin = |&other: &usize| {
            matches!(compare::equal(&keys[other], &keys[k], inputs.budget), Ok(true))
        };
        if !alike.iter().any(is_twin) {
            kept.push(k);
        }
    }
    Value::list(kept.into_iter().map(|k| list.items[k].clone()))
}

fn extreme(inputs: &Inputs, wanted: Ordering) -> Outcome<Value> {
    let list = items_or_inputs(inputs)?;
    let keys = &keys(inputs, &list)?.items;
    let Some(first) = keys.first() else { bail!("an empty list has no `{}`", inputs.name) };

    let are_simple = first.is_numeric() || matches!(first, Value::Text(_));
    if let Some(symbolic) = keys.iter().find(|key| key.has_symbols()) {
        return Err(symbolic.mismatch("a number"));
    }
    let compound = if are_simple { None } else { Some(SortKeys::of(keys, inputs.budget)?) };

    let mut best = 0;
    for k in 1..keys.len() {
        let order = match &compound {
            Some(compound) => compound.compare(k, best, inputs.budget)?,
            None => {
                // The best so far may be long, and is compared again and again.
                if !keys[best].is_word() {
                    inputs.spend(keys[best].weight() / 16)?;
                }
                compare::order(&keys[k], &keys[best], inputs.budget)?
            }
        };
        if order == wanted {
            best = k;
        }
    }
    Ok(list.items[best].clone())
}

fn all_different(inputs: &Inputs) -> Outcome<Value> {
    let list = items(inputs)?;
    inputs.count_cases(list.items.len());
    inputs.spend(12 * list.items.len())?;

    let mut places = Dictionary::default();
    for (k, item) in list.items.iter().enumerate() {
        let key = places.key(item.clone())?;
        if let Some(first) = places.entries.get(&key) {
            let witness = || format!("items {first} and {} are both {}", k + 1, item.brief());
            return Ok(inputs.verdict(false, witness));
        }
        places.insert(key, Value::from(k + 1))?;
    }
    Ok(Value::True)
}
