//! Decides, for each value of a formula, whether it gets brackets.

use super::neighbours::{self, Neighbour};
use super::tokens;
use super::values::ValueOutline;
use crate::book::first_words::had_brackets;
use crate::syntax::tex::Macros;

/// What stands around a value in a formula.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Brackets {
    None,
    /// They grow with the value.
    Growing,
    /// Inside `\text`, where they cannot grow.
    Plain,
}

impl Brackets {
    /// A value as one group of TeX.
    pub fn around(self, tex: &str) -> String {
        match self {
            Self::None => format!("{{{tex}}}"),
            Self::Growing => format!("{{\\left({tex}\\right)}}"),
            Self::Plain => format!("{{({tex})}}"),
        }
    }
}

/// The brackets of each value, from its TeX and the pieces of TeX around the values.
pub fn needed(pieces: &[String], values: &[&str], macros: &Macros) -> Vec<Brackets> {
    let expanded = tokens::with_value_marks(pieces, macros);
    let Some(places) = expanded.and_then(|tex| neighbours::settings(&tokens::read(&tex))) else {
        return vec![Brackets::Growing; values.len()];
    };

    let outlines: Vec<ValueOutline> = values.iter().map(|tex| ValueOutline::of(tex)).collect();
    let mut brackets = published(pieces, values);

    for place in places {
        let before = match place.before {
            Neighbour::Value(other) if outlines[other].ends_with_digit => Neighbour::Digit,
            Neighbour::Value(_) => Neighbour::Factor,
            other => other,
        };

        let outline = outlines[place.value];
        if !outline.can_follow(before) || !outline.can_precede(place.after) {
            brackets[place.value] = if place.is_text { Brackets::Plain } else { Brackets::Growing };
        }
    }
    brackets
}

/// The brackets of the first release. A few are needless, but none is wrong, and released books
/// have printed them.
fn published(pieces: &[String], values: &[&str]) -> Vec<Brackets> {
    let mut before = pieces[0].clone();
    let mut all = Vec::new();

    for (k, value) in values.iter().enumerate() {
        let piece = &pieces[k + 1];
        let after = if k + 1 < values.len() { format!("{piece}<<") } else { piece.clone() };

        let had_them = had_brackets(&before, value, &after);
        let brackets = if had_them { Brackets::Growing } else { Brackets::None };
        before += &brackets.around(value);
        before += piece;
        all.push(brackets);
    }
    all
}
