//! Functions of lists. Those that can take a grid instead use its entries, without the blanks.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{List, Value, arithmetic, compare};
use crate::maths::budget::Budget;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;

const ITEMS: Input = Type::COLLECTION.named("items");
const LIST: Input = Type::LIST.named("list");
const CLAIMS: Input = Type::LIST.named("claims");
const NUMBERS: &[Input] = &[Type::NUMBERS.named("items"), Type::NUMBER.named("more").repeated()];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "len",
        inputs: &[ITEMS],
        doc: "The number of items.",
        example: ("len([7, 7, 8])", "3"),
        code: |inputs| Ok(items(inputs)?.len().into()),
    },
    Function {
        name: "count",
        inputs: &[ITEMS, Type::ANY.named("wanted").optional()],
        doc: "The number of items that equal `wanted`. Without that, the number of items that \
              are not false claims. A grid of 0s and 1s needs `wanted`.",
        example: ("[count([7, 7, 8], 7), count([true, false])]", "[2, 1]"),
        code: count,
    },
    Function {
        name: "sum",
        inputs: &[ITEMS],
        doc: "The sum of the items, which is 0 if there are none.",
        example: ("sum(1..4)", "10"),
        code: |inputs| fold(Operator::Add, 0, &items(inputs)?, inputs.budget),
    },
    Function {
        name: "product",
        inputs: &[ITEMS],
        doc: "The product of the items, which is 1 if there are none.",
        example: ("product(1..4)", "24"),
        code: |inputs| fold(Operator::Multiply, 1, &items(inputs)?, inputs.budget),
    },
    Function {
        name: "sum_of_squares",
        inputs: &[ITEMS],
        doc: "The sum of the squares of the items.",
        example: ("sum_of_squares(1..4)", "30"),
        code: |inputs| {
            let two = Value::from(2i64);
            let square = |item| arithmetic::apply(Operator::Power, &item, &two, inputs.budget);
            let squares: Vec<Value> =
                items(inputs)?.into_iter().map(square).collect::<Outcome<_>>()?;
            fold(Operator::Add, 0, &squares, inputs.budget)
        },
    },
    Function {
        name: "min",
        inputs: NUMBERS,
        doc: "The least item of a list or grid, or the least of several numbers.",
        example: ("[min(3, 1), min([5, 4])]", "[1, 4]"),
        code: |inputs| extreme(inputs, std::cmp::min),
    },
    Function {
        name: "max",
        inputs: NUMBERS,
        doc: "The greatest item of a list or grid, or the greatest of several numbers.",
        example: ("[max(3, 1), max([5, 4])]", "[3, 5]"),
        code: |inputs| extreme(inputs, std::cmp::max),
    },
    Function {
        name: "sort",
        inputs: &[ITEMS],
        doc: "The items in ascending order. Lists and grids are ordered by their entries.",
        example: ("sort([2, 1, 2])", "[1, 2, 2]"),
        code: |inputs| Value::list(sorted(inputs)?.into_iter().map(|(_, item)| item)),
    },
    Function {
        name: "distinct",
        inputs: &[ITEMS],
        doc: "The items in ascending order, each only once.",
        example: ("distinct([2, 1, 2])", "[1, 2]"),
        code: distinct,
    },
    Function {
        name: "reverse",
        inputs: &[LIST],
        doc: "The items of a list from last to first.",
        example: ("reverse([1, 2])", "[2, 1]"),
        code: |inputs| Value::list(items(inputs)?.into_iter().rev()),
    },
    Function {
        name: "concat",
        inputs: &[LIST, Type::LIST.named("more").repeated()],
        doc: "Several lists joined end to end, or those of one list of lists.",
        example: ("concat([1], [2, 3])", "[1, 2, 3]"),
        code: concat,
    },
    Function {
        name: "subsets",
        inputs: &[LIST, Type::NUMBER.named("size")],
        doc: "Every choice of `size` items from a list, each in the order of that list.",
        example: ("subsets(1..3, 2)", "[[1, 2], [1, 3], [2, 3]]"),
        code: |inputs| {
            let (from, size) = (inputs[0].items()?, inputs[1].between(0, 64)?);
            let mut all = List::default();
            add_subsets(from, size, &mut Vec::new(), &mut all, inputs.budget)?;
            Ok(all.into())
        },
    },
    Function {
        name: "all",
        inputs: &[CLAIMS],
        doc: "Holds if every claim in a list does.",
        example: ("all([true, false])", "false"),
        code: |inputs| match truths(inputs)?.iter().position(|holds| !holds) {
            Some(place) => Ok(Value::fails(format!("item {} is false", place + 1))),
            None => Ok(Value::True),
        },
    },
    Function {
        name: "any",
        inputs: &[CLAIMS],
        doc: "Holds if some claim in a list does.",
        example: ("any([true, false])", "true"),
        code: |inputs| {
            let truths = truths(inputs)?;
            let otherwise = format!("all {} items are false", truths.len());
            Ok(Value::holds_if(truths.contains(&true), &otherwise))
        },
    },
];

/// The items of the first input, which is a list or a grid.
fn items(inputs: &Inputs) -> Outcome<Vec<Value>> {
    let all = match &inputs[0] {
        Value::Grid(matrix) => {
            inputs.spend(30 * matrix.area() + matrix.cost())?;
            Value::list(matrix.positions().filter_map(|cell| matrix.get(cell)))?
        }
        list @ Value::List(_) => list.clone(),
        other => return Err(other.mismatch("a list or a grid")),
    };

    inputs.spend(all.cost())?;
    Ok(all.items()?.to_vec())
}

/// The items of a single input, or else the inputs themselves.
fn items_or_inputs(inputs: &Inputs) -> Outcome<Vec<Value>> {
    if inputs.values.len() == 1 { items(inputs) } else { Ok(inputs.values.to_vec()) }
}

fn truths(inputs: &Inputs) -> Outcome<Vec<bool>> {
    let claims = items(inputs)?;
    inputs.count_cases(claims.len());
    claims.iter().map(Value::holds).collect()
}

fn fold(operator: Operator, start: i64, values: &[Value], budget: &Budget) -> Outcome<Value> {
    let mut total = Value::from(start);
    for value in values {
        total = arithmetic::apply(operator, &total, value, budget)?;
    }
    Ok(total)
}

fn extreme(inputs: &Inputs, choose: fn(Number, Number) -> Number) -> Outcome<Value> {
    let items = items_or_inputs(inputs)?;
    let Some((first, rest)) = items.split_first() else {
        bail!("an empty list has no `{}`", inputs.name)
    };

    let mut best = first.number()?.clone();
    for item in rest {
        best = choose(best, item.number()?.clone());
    }
    Ok(best.into())
}

fn count(inputs: &Inputs) -> Outcome<Value> {
    let items = items(inputs)?;
    if let Some(wanted) = inputs.values.get(1) {
        let mut times: usize = 0;
        for item in &items {
            times += usize::from(compare::equal(item, wanted)?);
        }
        return Ok(times.into());
    }

    // A grid keeps true and false as 1 and 0, so there is no telling which count is meant.
    let is_bit =
        |item: &Value, bit: i64| item.scalar().is_ok_and(|entry| entry.small() == Some(bit));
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

/// Each item with all its numbers, by which it is sorted.
fn sorted(inputs: &Inputs) -> Outcome<Vec<(Vec<Scalar>, Value)>> {
    inputs.spend(20 * inputs[0].cost())?;

    let mut keyed = Vec::new();
    for item in items(inputs)? {
        let mut key = Vec::new();
        arithmetic::each_scalar(&item, &mut |scalar| key.push(scalar.clone()))?;
        keyed.push((key, item));
    }
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(keyed)
}

fn distinct(inputs: &Inputs) -> Outcome<Value> {
    let mut kept: Vec<Value> = Vec::new();

    // Items with the same numbers can differ in shape, so a repeat need not follow its twin.
    for alike in sorted(inputs)?.chunk_by(|a, b| a.0 == b.0) {
        let start = kept.len();
        for (_, item) in alike {
            let earlier = &kept[start..];
            inputs.spend(earlier.len().saturating_sub(1) * item.cost())?;
            // Two items that cannot even be compared are not the same.
            if !earlier.iter().any(|other| matches!(compare::equal(other, item), Ok(true))) {
                kept.push(item.clone());
            }
        }
    }
    Value::list(kept)
}

fn concat(inputs: &Inputs) -> Outcome<Value> {
    let lists = items_or_inputs(inputs)?;
    inputs.spend(lists.iter().map(Value::cost).sum())?;

    let mut all = List::default();
    for list in &lists {
        for item in list.items()? {
            all.push(item.clone())?;
        }
    }
    Ok(all.into())
}

/// Adds every way to extend `chosen` by `size` of the items.
fn add_subsets(
    items: &[Value],
    size: usize,
    chosen: &mut Vec<Value>,
    all: &mut List,
    budget: &Budget,
) -> Outcome<()> {
    budget.spend(30 * (1 + chosen.len()))?;
    if size == 0 {
        return all.push(Value::list(chosen.iter().cloned())?);
    }

    for first in 0..(items.len() + 1).saturating_sub(size) {
        chosen.push(items[first].clone());
        add_subsets(&items[first + 1..], size - 1, chosen, all, budget)?;
        chosen.pop();
    }
    Ok(())
}
