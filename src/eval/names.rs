//! Which words of an expression are names that the book has to supply.

use crate::maths::named;
use crate::maths::solid::shape::SolidShape;
use crate::syntax::expression::{Expr, Form};

/// Options of constructions whose values are words, never names: `method=loubere`.
const WORD_OPTIONS: [&str; 11] = [
    "method",
    "variant",
    "stage",
    "label",
    "around",
    "digits",
    "symmetry",
    "conditions",
    "transform",
    "box",
    "file",
];

/// Whether an argument of a construction is taken as it is written.
pub fn is_word(function: &str, key: &str, text: &str) -> bool {
    let word = crate::base::text::fold(text);
    let is_size = word
        .split_once('x')
        .is_some_and(|(a, b)| [a, b].iter().all(|side| side.parse::<u64>().is_ok()));
    match (function, key) {
        ("magic" | "grid", "") => named::square(&word).is_some(),
        ("tour", "") => is_size || named::tour(&word).is_some(),
        ("form", "") => is_size || word == "bergholt",
        ("solid", "") => SolidShape::ALL.iter().any(|(name, _)| *name == word),
        ("kakuro", "") => is_size,
        _ => WORD_OPTIONS.contains(&key),
    }
}

/// One letter, with any digits or `_` after it: `Z`, `x2`, `a1_3`.
pub fn could_be_symbol(name: &str) -> bool {
    name.chars().skip(1).all(|c| c.is_ascii_digit() || c == '_')
}

/// Visits each free name, with whether it stands where short names are symbols.
pub fn visit(
    expr: &Expr,
    text: &str,
    bound: &mut Vec<String>,
    symbolic: bool,
    found: &mut dyn FnMut(&str, bool),
) {
    let depth = bound.len();
    match &expr.form {
        Form::Name(name) if !bound.contains(name) => found(name, symbolic),
        Form::Loop { bindings, filter, body, .. } => {
            for (name, source) in bindings {
                visit(source, text, bound, symbolic, found);
                bound.push(name.clone());
            }
            filter.iter().chain([body]).for_each(|part| visit(part, text, bound, symbolic, found));
        }
        Form::Call { name, arguments, options, .. } => {
            for (key, argument) in arguments
                .iter()
                .map(|e| ("", e))
                .chain(options.iter().map(|(key, e)| (key.as_str(), e)))
            {
                bound.extend(
                    ["i", "j", "n"].into_iter().filter(|_| key == "formula").map(String::from),
                );
                if !is_word(name, key, text.get(argument.span.clone()).unwrap_or("")) {
                    visit(argument, text, bound, symbolic || name == "sym", found);
                }
                bound.truncate(depth);
            }
        }
        form => {
            let symbolic = symbolic || matches!(form, Form::Given { .. });
            expr.children()
                .into_iter()
                .for_each(|child| visit(child, text, bound, symbolic, found));
        }
    }
    bound.truncate(depth);
}

/// Whether a claim speaks of one of its own figure's properties.
pub fn mentions(expr: &Expr, property: &str) -> bool {
    let is_own = |target: &Expr| matches!(&target.form, Form::Name(name) if name == "self");
    match &expr.form {
        Form::Name(name) => name == property,
        Form::Property(target, name, _) if is_own(target) => name == property,
        _ => expr.children().into_iter().any(|child| mentions(child, property)),
    }
}
