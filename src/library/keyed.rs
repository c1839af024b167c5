//! Sets, dictionaries and records, and the files that records come from.

use super::lists::{SMALL_LIST_STEPS, items};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{Dictionary, Value, indexing, sequence};
use crate::syntax::dataset::DatasetOptions;
use crate::syntax::pasted::Decimal;
use std::sync::Arc;

const SET: Type = Type::new("a set", |value| matches!(value, Value::Set(_)));
const TWO_SETS: &[Input] = &[SET.named("a"), SET.named("b")];
const KEYED: Input = Type::new("a dictionary or a record", |value| {
    matches!(value, Value::Dictionary(_) | Value::Record(_))
})
.named("d");
/// The steps that adding a key takes, besides looking for it.
const INSERT_STEPS: usize = 10;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "set",
        inputs: &[Type::SEQUENCE.named("items").optional()],
        doc: "The set of some items, or an empty one. A loop takes its members in ascending order.",
        example: ("set([3, 1, 3])", "{1, 3}"),
        code: |inputs| match inputs.values {
            [] => set_of([], inputs),
            _ => set_of(&items(inputs)?.items, inputs),
        },
    },
    Function {
        name: "union",
        inputs: TWO_SETS,
        doc: "The members of either set.",
        example: ("union(set([1, 2]), set([2, 3]))", "{1, 2, 3}"),
        code: |inputs| set_of(inputs[0].parts().chain(inputs[1].parts()), inputs),
    },
    Function {
        name: "intersection",
        inputs: TWO_SETS,
        doc: "The members of both sets.",
        example: ("intersection(set([1, 2]), set([2, 3]))", "{2}"),
        code: |inputs| members(inputs, true),
    },
    Function {
        name: "without",
        inputs: TWO_SETS,
        doc: "The members of `a` that are not in `b`.",
        example: ("without(set([1, 2]), set([2, 3]))", "{1}"),
        code: |inputs| members(inputs, false),
    },
    Function {
        name: "dict",
        inputs: &[Type::LIST.named("pairs").optional()],
        doc: "A dictionary that is empty, or has these pairs of a key and its value.",
        example: ("dict([[2, \"b\"], [1, \"a\"]])", "{1: a, 2: b}"),
        code: dictionary,
    },
    Function {
        name: "tally",
        inputs: &[Type::SEQUENCE.named("items")],
        doc: "A dictionary of how often each item occurs.",
        example: ("tally([7, 8, 7])", "{7: 2, 8: 1}"),
        code: tally,
    },
    Function {
        name: "get",
        inputs: &[KEYED, Type::ANY.named("key"), Type::ANY.named("otherwise").optional()],
        doc: "`d[key]` if there is such a key, and if not `otherwise`, or `none`.",
        example: ("get(tally([7, 8, 7]), 9, 0)", "0"),
        code: get,
    },
    Function {
        name: "keys",
        inputs: &[KEYED],
        doc: "The keys of a dictionary, or the names of a record's fields, in ascending order.",
        example: ("keys({size: 3, name: \"a\"})", "[name, size]"),
        code: |inputs| Value::list(entries(inputs)?.into_iter().map(|(key, _)| key)),
    },
    Function {
        name: "values",
        inputs: &[KEYED],
        doc: "The values, in the order of their keys.",
        example: ("values(tally([8, 7, 7]))", "[2, 1]"),
        code: |inputs| Value::list(entries(inputs)?.into_iter().map(|(_, value)| value)),
    },
    Function {
        name: "pairs",
        inputs: &[KEYED],
        doc: "Each key with its value, in the order of the keys.",
        example: ("pairs(tally([8, 7, 7]))", "[[7, 2], [8, 1]]"),
        code: |inputs| {
            let entries = entries(inputs)?;
            inputs.spend(SMALL_LIST_STEPS * entries.len())?;
            Value::try_list(entries.into_iter().map(|(key, value)| Value::list([key, value])))
        },
    },
    Function {
        name: "none",
        inputs: &[],
        doc: "No value: an empty field of some data, or a blank of a grid. Anything can be \
              compared with it. It is written without brackets.",
        example: ("get(dict(), 1) == none", "true"),
        code: |_| Ok(Value::Blank),
    },
    Function {
        name: "data",
        inputs: &[
            Type::TEXT.named("file"),
            Type::TEXT.named("sheet").by_key(),
            Type::TEXT.named("decimal").by_key(),
        ],
        doc: "The value of a JSON file, or one record for each row of a CSV file or a sheet. Here \
              `steps.csv` has the lines `n,steps` and `27,111`.",
        example: ("data(\"steps.csv\")", "[{n: 27, steps: 111}]"),
        code: data,
    },
];

fn pay_for_insertion(key: &Value, inputs: &Inputs) -> Outcome<()> {
    indexing::pay_for_lookup(key, inputs.budget)?;
    inputs.spend(INSERT_STEPS)
}

fn set_of<'v>(items: impl IntoIterator<Item = &'v Value>, inputs: &Inputs) -> Outcome<Value> {
    let mut set = Dictionary::default();
    for item in items {
        pay_for_insertion(item, inputs)?;
        set.insert(set.key(item.clone())?, Value::True)?;
    }
    Ok(Value::Set(set.into()))
}

/// The members of the first set that are in the second, or else those that are not.
fn members(inputs: &Inputs, are_in_second: bool) -> Outcome<Value> {
    let Value::Set(second) = &inputs[1] else { return Err(inputs[1].mismatch(SET.noun)) };
    inputs.spend(inputs[0].cost())?;

    let mut kept = Vec::new();
    for member in inputs[0].parts() {
        if second.entries.contains_key(&second.key(member.clone())?) == are_in_second {
            kept.push(member);
        }
    }
    set_of(kept, inputs)
}

fn dictionary(inputs: &Inputs) -> Outcome<Value> {
    let mut dictionary = Dictionary::default();
    for pair in inputs.values.first().map_or(Ok(&[][..]), Value::items)? {
        let Ok([key, value]) = pair.items() else {
            bail!("expected a key and its value, found {}", pair.brief())
        };
        pay_for_insertion(key, inputs)?;

        let key = dictionary.key(key.clone())?;
        if dictionary.entries.contains_key(&key) {
            bail!("the key {} is given twice", key.0.brief());
        }
        dictionary.insert(key, value.clone())?;
    }
    Ok(Value::Dictionary(dictionary.into()))
}

fn tally(inputs: &Inputs) -> Outcome<Value> {
    let mut times = Dictionary::default();
    for item in &items(inputs)?.items {
        pay_for_insertion(item, inputs)?;

        let key = times.key(item.clone())?;
        let so_far = times.entries.get(&key).map_or(Ok(0), Value::integer)?;
        times.insert(key, Value::Integer(so_far + 1))?;
    }
    Ok(Value::Dictionary(times.into()))
}

fn get(inputs: &Inputs) -> Outcome<Value> {
    indexing::pay_for_lookup(&inputs[1], inputs.budget)?;
    let found = match &inputs[0] {
        Value::Dictionary(dictionary) => {
            dictionary.entries.get(&dictionary.key(inputs[1].clone())?)
        }
        Value::Record(fields) => fields.get(inputs[1].text()?),
        other => return Err(other.mismatch("a dictionary")),
    };
    Ok(found.or(inputs.values.get(2)).cloned().unwrap_or_default())
}

fn entries(inputs: &Inputs) -> Outcome<Vec<(Value, Value)>> {
    if let Value::Record(fields) = &inputs[0] {
        inputs.spend(60 * fields.entries.len())?;
        let entry = |(name, value): &(Arc<str>, Value)| (Value::from(&**name), value.clone());
        return Ok(fields.by_name().into_iter().map(entry).collect());
    }

    let keys = sequence::items(&inputs[0], inputs.budget)?;
    let value = |key| indexing::index(&inputs[0], std::slice::from_ref(key), inputs.budget);
    keys.items.iter().map(|key| Ok((key.clone(), value(key)?))).collect()
}

fn data(inputs: &Inputs) -> Outcome<Value> {
    let option = |key| inputs.option(key).map(Value::text).transpose();
    let decimal = match option("decimal")? {
        None => None,
        Some("point") => Some(Decimal::Point),
        Some("comma") => Some(Decimal::Comma),
        Some(other) => return Err(Diagnostic::unknown("decimal mark", other, ["point", "comma"])),
    };

    let options = DatasetOptions { sheet: option("sheet")?.map(String::from), decimal };
    inputs.read_data(inputs[0].text()?, &options)
}
