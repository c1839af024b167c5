//! Functions of text.

use super::lists::items;
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::eval::{Value, arithmetic, sequence};
use crate::syntax::expression::Operator;

const WORDS: Input = Type::TEXT.named("words");
const BETWEEN: Input = Type::TEXT.named("between").optional();
/// The steps that making one more text takes.
const PIECE_STEPS: usize = 40;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "text",
        inputs: &[Type::ANY.named("x")],
        doc: "A value as text, as `quadrille eval` prints it.",
        example: ("text(1/2) + \" of it\"", "1/2 of it"),
        code: |inputs| written(&inputs[0], inputs),
    },
    Function {
        name: "chars",
        inputs: &[WORDS],
        doc: "The characters of a text, each as a text.",
        example: ("chars(\"LUX\")", "[L, U, X]"),
        code: |inputs| Ok(Value::List(sequence::items(&inputs[0], inputs.budget)?)),
    },
    Function {
        name: "split",
        inputs: &[WORDS, BETWEEN],
        doc: "The parts of a text that `between` separates, or else its words.",
        example: ("split(\"a-b-c\", \"-\")", "[a, b, c]"),
        code: split,
    },
    Function {
        name: "join",
        inputs: &[Type::COLLECTION.named("items"), BETWEEN],
        doc: "The items as one text, with `between` between them.",
        example: ("join([1, 2, 3], \" < \")", "1 < 2 < 3"),
        code: join,
    },
    Function {
        name: "reverse",
        inputs: &[WORDS],
        doc: "The characters of a text from last to first.",
        example: ("reverse(\"stressed\")", "desserts"),
        code: |inputs| {
            let words = inputs[0].text()?;
            inputs.spend(PIECE_STEPS + 2 * words.len())?;
            Ok(words.chars().rev().collect::<String>().into())
        },
    },
];

fn written(value: &Value, inputs: &Inputs) -> Outcome<Value> {
    if let Value::Text(_) = value {
        return Ok(value.clone());
    }
    // The conditions of a `given` could not be put into text.
    if value.is_function() || value.has_symbols() {
        bail!(
            "{} has no text",
            if value.has_symbols() { "a value with symbols" } else { value.noun() }
        );
    }

    inputs.spend(PIECE_STEPS + steps_to_write(value))?;
    let mut text = Value::from("");
    arithmetic::update(Operator::Add, &mut text, &value.to_string().into(), inputs.budget)?;
    Ok(text)
}

fn steps_to_write(value: &Value) -> usize {
    match value {
        Value::Real(real) => real.writing_cost(),
        Value::List(_) | Value::Record(_) | Value::Set(_) | Value::Dictionary(_) => {
            PIECE_STEPS + value.parts().map(steps_to_write).sum::<usize>()
        }
        // Writing a long number in decimal takes time as its square.
        _ => 12 * value.cost() + (value.weight() / 8).min(1000).pow(2) / 4,
    }
}

fn split(inputs: &Inputs) -> Outcome<Value> {
    let words = inputs[0].text()?;
    inputs.spend(words.len())?;

    let piece = |piece: &str| inputs.spend(PIECE_STEPS).map(|()| Value::from(piece));
    match inputs.values.get(1).map(Value::text).transpose()? {
        None => Value::try_list(words.split_whitespace().map(piece)),
        Some("") => bail!("nothing cannot separate a text; `chars` gives its characters"),
        Some(between) => Value::try_list(words.split(between).map(piece)),
    }
}

fn join(inputs: &Inputs) -> Outcome<Value> {
    let mut whole = Value::from("");
    for (k, item) in items(inputs)?.items.iter().enumerate() {
        if let Some(between) = inputs.values.get(1).filter(|_| k > 0) {
            arithmetic::update(Operator::Add, &mut whole, between, inputs.budget)?;
        }
        arithmetic::update(Operator::Add, &mut whole, &written(item, inputs)?, inputs.budget)?;
    }
    Ok(whole)
}
