//! Values that come from outside the code that is running.

use super::Machine;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::eval::environment::Definition;
use crate::eval::grids;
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
        if defined.is_judged {
            self.recall_verdict(&defined.value, place);
        }
        self.take_in(defined.value)
    }

    pub(super) fn local(&mut self, slot: usize) -> Value {
        self.judgements += usize::from(self.slots[slot].is_judged);
        self.slots[slot].value.clone()
    }

    /// A variable from outside the `given`, or the part of it that some indices pick.
    pub(super) fn outer(&mut self, slot: usize, indices: &[Value], place: &Span) -> Outcome<Value> {
        // Only the part is put under the conditions, since a loop may pick one on every pass.
        let whole = &self.slots[slot].value;
        let value = if indices.is_empty() { whole.clone() } else { grids::index(whole, indices)? };

        if self.slots[slot].is_judged {
            self.recall_verdict(&value, place);
        }
        self.take_in(value)
    }

    /// Conditions can be put into symbols, but not into what was concluded from them earlier.
    fn recall_verdict(&mut self, value: &Value, place: &Span) {
        self.judgements += 1;
        if !self.conditions.is_empty() && (value.has_claims() || !value.has_symbols()) {
            self.findings.doubt(|| {
                Diagnostic::warning("this was decided without the conditions")
                    .at(place.clone())
                    .help("write the claim itself before `given`")
            });
        }
    }

    pub(super) fn own(&mut self) -> Outcome<Value> {
        let Some(own) = self.setting.own.clone() else { bail!("there is no figure here") };
        self.has_read_own = true;
        self.take_in(own)
    }

    /// Every value that was made without the conditions in force passes through here.
    pub(super) fn take_in(&mut self, value: Value) -> Outcome<Value> {
        if let Some(seen) = &mut self.symbols_seen {
            collect_symbols(&value, seen);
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
