//! Functions of lists. Those that can take a grid instead use its entries, without the blanks.

use super::mapping::mapped;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{List, Shared, Value, arithmetic, compare, sequence};
use crate::maths::budget::Budget;
use crate::syntax::expression::Operator;

const ITEMS: Input = Type::COLLECTION.named("items");
const LIST: Input = Type::LIST.named("list");
const CLAIMS: &[Input] = &[Type::LIST.named("claims")];
const ITEMS_AND_TEST: &[Input] = &[ITEMS, Type::FUNCTION.named("f")];

/// The steps that making a list of a few items takes.
pub const SMALL_LIST_STEPS: usize = 30;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "len",
        inputs: &[Type::SEQUENCE.named("items")],
        doc: "The number of items, members, keys or characters.",
        example: ("len([7, 7, 8])", "3"),
        code: length,
    },
    Function {
        name: "count",
        inputs: &[ITEMS, Type::ANY.named("wanted").optional()],
        doc: "The number of items that equal `wanted`, or for which it holds if it is a function. \
              Without that, the number of items that are not false claims. A grid of 0s and 1s \
              needs `wanted`.",
        example: ("[count([7, 7, 8], 7), count([true, false])]", "[2, 1]"),
        code: count,
    },
    Function {
        name: "sum",
        inputs: &[ITEMS],
        doc: "The sum of the items, which is 0 if there are none.",
        example: ("sum(1..4)", "10"),
        code: |inputs| fold(Operator::Add, 0, &items(inputs)?.items, inputs.budget),
    },
    Function {
        name: "mean",
        inputs: &[ITEMS],
        doc: "The sum of the items divided by their number, exactly.",
        example: ("mean([1, 2, 4])", "7/3"),
        code: |inputs| {
            let items = &items(inputs)?.items;
            if items.is_empty() {
                bail!("there are no items, so there is no mean");
            }
            let sum = fold(Operator::Add, 0, items, inputs.budget)?;
            arithmetic::apply(Operator::Divide, &sum, &items.len().into(), inputs.budget)
        },
    },
    Function {
        name: "product",
        inputs: &[ITEMS],
        doc: "The product of the items, which is 1 if there are none.",
        example: ("product(1..4)", "24"),
        code: |inputs| fold(Operator::Multiply, 1, &items(inputs)?.items, inputs.budget),
    },
    Function {
        name: "sum_of_squares",
        inputs: &[ITEMS],
        doc: "The sum of the squares of the items.",
        example: ("sum_of_squares(1..4)", "30"),
        code: |inputs| {
            let two = Value::from(2i64);
            let square =
                |item: &Value| arithmetic::apply(Operator::Power, item, &two, inputs.budget);
            let squares: Vec<Value> =
                items(inputs)?.items.iter().map(square).collect::<Outcome<_>>()?;
            fold(Operator::Add, 0, &squares, inputs.budget)
        },
    },
    Function {
        name: "reverse",
        inputs: &[LIST],
        doc: "The items of a list from last to first.",
        example: ("reverse([1, 2])", "[2, 1]"),
        code: |inputs| Value::list(items(inputs)?.items.iter().rev().cloned()),
    },
    Function {
        name: "concat",
        inputs: &[LIST, Type::LIST.named("more").repeated()],
        doc: "Several lists joined end to end, or those of one list of lists.",
        example: ("concat([1], [2, 3])", "[1, 2, 3]"),
        code: concat,
    },
    Function {
        name: "flatten",
        inputs: &[LIST],
        doc: "The items of a list and of the lists and grids in it, at any depth, as one list.",
        example: ("flatten([1, [2, [3]]])", "[1, 2, 3]"),
        code: |inputs| {
            inputs.spend(2 * inputs[0].cost())?;
            let mut flat = List::default();
            add_flattened(&inputs[0], &mut flat, inputs.budget)?;
            Ok(flat.into())
        },
    },
    Function {
        name: "repeat",
        inputs: &[Type::ANY.named("item"), Type::NUMBER.named("times")],
        doc: "A list that has one item several times.",
        example: ("repeat(0, 3)", "[0, 0, 0]"),
        code: |inputs| {
            let times = inputs[1].between(0, i64::MAX as usize)?;
            let list = List::repeated(inputs[0].clone(), times)?;
            inputs.spend(2 * times)?;
            Ok(list.into())
        },
    },
    Function {
        name: "last",
        inputs: &[LIST],
        doc: "The last item of a list.",
        example: ("last([4, 5, 6])", "6"),
        code: |inputs| match inputs[0].items()?.last() {
            Some(last) => Ok(last.clone()),
            None => bail!("an empty list has no `last`"),
        },
    },
    Function {
        name: "position",
        inputs: &[LIST, Type::ANY.named("wanted")],
        doc: "Where an item first stands in a list, from 1.",
        example: ("position([4, 5, 6], 5)", "2"),
        code: position,
    },
    Function {
        name: "zip",
        inputs: &[Type::SEQUENCE.named("items"), Type::SEQUENCE.named("more").repeated()],
        doc: "The first items of several equally long lists, then the second items, and so on.",
        example: ("zip([1, 2], [8, 9])", "[[1, 8], [2, 9]]"),
        code: zip,
    },
    Function {
        name: "enumerate",
        inputs: &[Type::SEQUENCE.named("items")],
        doc: "Each item after its position, from 1.",
        example: ("enumerate([8, 9])", "[[1, 8], [2, 9]]"),
        code: |inputs| {
            let list = sequence::items(&inputs[0], inputs.budget)?;
            inputs.spend(SMALL_LIST_STEPS * list.items.len())?;
            let pair = |(k, item): (usize, &Value)| Value::list([Value::from(k + 1), item.clone()]);
            Value::try_list(list.items.iter().enumerate().map(pair))
        },
    },
    Function {
        name: "all",
        inputs: CLAIMS,
        doc: "Holds if every claim in a list does.",
        example: ("all([true, false])", "false"),
        code: all,
    },
    Function {
        name: "all",
        inputs: ITEMS_AND_TEST,
        doc: "Holds if `f` holds for every item.",
        example: ("all([2, 3, 5], is_prime)", "true"),
        code: all,
    },
    Function {
        name: "any",
        inputs: CLAIMS,
        doc: "Holds if some claim in a list does.",
        example: ("any([true, false])", "true"),
        code: any,
    },
    Function {
        name: "any",
        inputs: ITEMS_AND_TEST,
        doc: "Holds if `f` holds for some item.",
        example: ("any(24..28, is_prime)", "false"),
        code: any,
    },
];

/// The items of the first input, with one pass over them paid for.
pub fn items(inputs: &Inputs) -> Outcome<Shared<List>> {
    let list = sequence::items(&inputs[0], inputs.budget)?;
    inputs.spend(list.items.iter().map(Value::cost).sum())?;
    Ok(list)
}

/// The items of a single input, or else the inputs themselves.
pub fn items_or_inputs(inputs: &Inputs) -> Outcome<Shared<List>> {
    match inputs.values {
        [only] if only.is_numeric() => Err(only.mismatch("a list or a grid")),
        [_] => items(inputs),
        several => {
            inputs.spend(several.iter().filter(|own| !own.is_word()).map(Value::cost).sum())?;
            sequence::items(&Value::list(several.iter().cloned())?, inputs.budget)
        }
    }
}

fn length(inputs: &Inputs) -> Outcome<Value> {
    Ok(Value::from(match &inputs[0] {
        Value::Set(keys) | Value::Dictionary(keys) => keys.entries.len(),
        Value::Text(text) => {
            inputs.spend(text.len() / 8)?;
            text.chars().count()
        }
        other => sequence::items(other, inputs.budget)?.items.len(),
    }))
}

/// The items, or the value of the second input at each.
fn claims(inputs: &Inputs) -> Outcome<Shared<List>> {
    match inputs.values.get(1) {
        Some(function) => Ok(mapped(inputs, &*items(inputs)?, function)?.into()),
        None => items(inputs),
    }
}

fn truths(claims: &List) -> Outcome<Vec<bool>> {
    claims.items.iter().map(Value::holds).collect()
}

fn all(inputs: &Inputs) -> Outcome<Value> {
    let claims = claims(inputs)?;
    inputs.count_cases(claims.items.len());
    let Some(place) = truths(&claims)?.iter().position(|holds| !holds) else {
        return Ok(Value::True);
    };

    Ok(inputs.verdict(false, || match &claims.items[place] {
        Value::False(Some(why)) => format!("at item {}: {}", place + 1, why.witness.text),
        _ => format!("item {} is false", place + 1),
    }))
}

fn any(inputs: &Inputs) -> Outcome<Value> {
    let truths = truths(&*claims(inputs)?)?;
    inputs.count_cases(truths.len());
    Ok(inputs.verdict(truths.contains(&true), || format!("all {} items are false", truths.len())))
}

fn fold(operator: Operator, start: i64, values: &[Value], budget: &Budget) -> Outcome<Value> {
    let mut total = Value::from(start);
    for value in values {
        total = arithmetic::apply(operator, &total, value, budget)?;
    }
    Ok(total)
}

fn count(inputs: &Inputs) -> Outcome<Value> {
    let items = &items(inputs)?.items;
    if inputs.values.get(1).is_some_and(Value::is_function) {
        inputs.count_cases(items.len());
        return Ok(truths(&*claims(inputs)?)?.into_iter().filter(|holds| *holds).count().into());
    }
    if let Some(wanted) = inputs.values.get(1) {
        let mut times: usize = 0;
        for item in items {
            times += usize::from(compare::equal(item, wanted, inputs.budget)?);
        }
        return Ok(times.into());
    }

    // A grid keeps true and false as 1 and 0, so there is no telling which count is meant.
    let is_bit = |item: &Value, bit: i64| matches!(item, Value::Integer(own) if *own == bit);
    let are_bits = items.iter().all(|item| is_bit(item, 0) || is_bit(item, 1));
    if are_bits && items.iter().any(|item| is_bit(item, 0)) {
        let way_out = "write `count(x, 1)` for the ones, or `len(x)` for all the entries";
        if let Value::Grid(_) = inputs[0] {
            let error = Diagnostic::error("it is unclear what to count in a grid of 0s and 1s");
            return Err(error.help(way_out));
        }

        // A list this short may well be some numbers that were found, and no row of such a grid.
        if items.len() > 2 {
            inputs.doubt(|| {
                Diagnostic::warning("this counts the 0s as well as the 1s").help(way_out)
            });
        }
    }

    if items.iter().any(Value::has_claims) && !items.iter().all(Value::is_claim) {
        inputs.warn(|| {
            Diagnostic::warning("this counts every item that is not a claim as a true one")
                .help("give `count` a flat list of claims, or write `len`")
        });
    }
    Ok(items.iter().filter(|item| !matches!(item, Value::False(_))).count().into())
}

fn concat(inputs: &Inputs) -> Outcome<Value> {
    let lists = if let [only] = inputs.values { only.items()? } else { inputs.values };
    let lists: Vec<&[Value]> = lists.iter().map(Value::items).collect::<Outcome<_>>()?;
    inputs.spend(lists.iter().map(|items| 4 + 3 * items.len()).sum())?;
    Ok(List::joined(&lists)?.into())
}

fn add_flattened(value: &Value, flat: &mut List, budget: &Budget) -> Outcome<()> {
    if !matches!(value, Value::List(_) | Value::Grid(_)) {
        return flat.push(value.clone());
    }
    for item in &sequence::items(value, budget)?.items {
        add_flattened(item, flat, budget)?;
    }
    Ok(())
}

fn position(inputs: &Inputs) -> Outcome<Value> {
    for (k, item) in inputs[0].items()?.iter().enumerate() {
        inputs.spend(item.cost())?;
        if compare::equal(item, &inputs[1], inputs.budget)? {
            return Ok(Value::from(k + 1));
        }
    }
    bail!("{} is not in this list", inputs[1].brief())
}

fn zip(inputs: &Inputs) -> Outcome<Value> {
    let lists = inputs.values.iter().map(|each| sequence::items(each, inputs.budget));
    let lists: Vec<Shared<List>> = lists.collect::<Outcome<_>>()?;

    let length = lists[0].items.len();
    if let Some(other) = lists.iter().find(|list| list.items.len() != length) {
        bail!("these lists have {length} and {} items", other.items.len());
    }
    inputs.spend(length * (SMALL_LIST_STEPS + 4 * lists.len()))?;
    Value::try_list(
        (0..length).map(|k| Value::list(lists.iter().map(|list| list.items[k].clone()))),
    )
}
