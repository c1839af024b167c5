//! Values that come from outside the code that is running.

use super::Machine;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::eval::environment::Definition;
use crate::eval::resolve::could_be_symbol;
use crate::eval::value::Value;
use crate::maths::matrix::Matrix;
use crate::maths::scalar::{Scalar, Symbol};
use std::collections::HashSet;

impl Machine<'_, '_> {
    pub(super) fn global(&mut self, definition: Definition, place: &Span) -> Outcome<Value> {
        let defined = self.setting.environment.names().value(definition)?;
        if let Some(doubt) = defined.doubt {
            self.findings.doubt(|| {
                let address = self.setting.environment.names().address(definition);
                doubt.unplaced().at(place.clone()).label(format!("this is defined at {address}"))
            });
        }
        self.take_in(defined.value, place)
    }

    pub(super) fn own(&mut self, place: &Span) -> Outcome<Value> {
        let Some(own) = self.setting.own.clone() else { bail!("there is no figure here") };
        self.take_in(own, place)
    }

    /// Every value that was made without the conditions in force passes through here.
    pub(super) fn take_in(&mut self, value: Value, place: &Span) -> Outcome<Value> {
        if let Some(seen) = &mut self.symbols_seen {
            collect_symbols(&value, seen);
        }

        // What is true of all symbols stays true under conditions. What was false may not stay so.
        if !self.conditions.is_empty() && holds_a_false_claim(&value) {
            self.findings.doubt(|| {
                Diagnostic::warning(
                    "this was found false without the conditions, so there is no tick",
                )
                .at(place.clone())
                .help("write the claim itself before `given`")
            });
        }
        self.conditions.reduce(value, self.budget)
    }

    pub(super) fn unknown_name(&self, name: &str) -> Diagnostic {
        let environment = self.setting.environment;
        let error = Diagnostic::error(format!("unknown name `{name}`"));
        if could_be_symbol(name) {
            return error.help("define it with `<<let>>`, or write symbols inside `sym(…)`");
        }

        let mut known = environment.names().all();
        if self.setting.own.is_some() {
            known.extend(environment.functions().names());
        }
        if known.contains(&name) && !environment.functions().named(name).is_empty() {
            let own = self.setting.own.as_ref().map_or("this", Value::noun);
            return Diagnostic::error(format!("`{name}` is not a property of {own}"));
        }

        if let Some(near) = text::nearest(name, known) {
            error.help(format!("did you mean `{near}`?"))
        } else if let Some(kind) = environment.kind_with_word(name) {
            error.help(format!("write `{kind}({name})`, or give a figure `id={name}`"))
        } else {
            error.help("a name comes from `<<let>>` or from a figure's `id=`, with `_` for `-`")
        }
    }
}

fn holds_a_false_claim(value: &Value) -> bool {
    match value {
        Value::False(_) => true,
        Value::List(list) => list.items.iter().any(holds_a_false_claim),
        Value::True | Value::Scalar(_) | Value::Text(_) | Value::Grid(_) | Value::Object(_) => {
            false
        }
    }
}

fn collect_symbols(value: &Value, seen: &mut HashSet<Symbol>) {
    let mut note = |scalar: &Scalar| seen.extend(scalar.terms().iter().map(|term| term.0.clone()));

    match value {
        Value::Scalar(scalar) => note(scalar),
        Value::Grid(matrix) => {
            if let Matrix::Exact(grid) = &**matrix {
                grid.cells().iter().flatten().for_each(note);
            }
        }
        Value::List(list) => {
            for item in &list.items {
                collect_symbols(item, seen);
            }
        }
        Value::True | Value::False(_) | Value::Text(_) | Value::Object(_) => {}
    }
}
