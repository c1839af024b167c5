//! Calls of functions, and of kinds of figure as functions.

use super::Machine;
use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::code::{CallCode, Code, Operation};
use crate::eval::environment::{Order, Passed, Tabulate};
use crate::eval::function::{self, Function, Inputs};
use crate::eval::value::Value;
use std::cell::RefCell;

/// The steps that starting a construction takes.
const CONSTRUCTION_STEPS: usize = 2000;

impl Machine<'_, '_> {
    pub(super) fn call(&mut self, call: &CallCode, whole: &Span) -> Outcome<Value> {
        let positional = call.arguments.iter().take_while(|argument| argument.key.is_empty());
        let mut values: Vec<Value> =
            positional.map(|argument| self.argument(&argument.code)).collect::<Outcome<_>>()?;

        // `magic(5)` is a construction, and `magic(x)` asks whether a figure is magic.
        let is_about_a_value =
            matches!(values.first(), Some(Value::Grid(_) | Value::List(_) | Value::Object(_)));
        if call.is_kind && (!is_about_a_value || call.functions.is_empty()) {
            let value = self.construct(call, values, whole)?;
            return self.take_in(value);
        }

        if call.functions.is_empty() {
            let error = self.setting.environment.functions().unknown(&call.name);
            return Err(error.at(call.place.clone()));
        }
        if let Some(option) = call.arguments.get(values.len()) {
            bail!(option.code.span => "`{}` takes no `{}=`", call.name, option.key);
        }

        if self.leaves_out_own_figure(call, &values) {
            values.insert(0, self.own()?);
        }
        let function = function::choose(call.functions, &values).at(&call.place)?;
        self.apply(function, &values, &call.place)
    }

    /// In `expect=`, `row(2)` is the figure's own row.
    fn leaves_out_own_figure(&self, call: &CallCode, values: &[Value]) -> bool {
        let own = self.setting.own.as_ref();
        let fits_as_it_is = |function: &Function| function.fits(values.first(), values.len());
        let fits_with_own = |function: &Function| {
            function.is_about_a_figure() && function.fits(own, values.len() + 1)
        };

        own.is_some()
            && call.has_brackets
            && !call.functions.iter().any(fits_as_it_is)
            && call.functions.iter().any(fits_with_own)
    }

    pub(super) fn apply(
        &mut self,
        function: &Function,
        values: &[Value],
        place: &Span,
    ) -> Outcome<Value> {
        let inputs = Inputs {
            name: function.name,
            values,
            budget: self.budget,
            is_conditional: !self.conditions.is_empty(),
            place,
            findings: &self.findings,
        };
        let result = function.run(&inputs).at(place)?;

        self.judgements += usize::from(result.is_claim() && values.iter().any(Value::has_symbols));
        Ok(result)
    }

    /// A word is not evaluated, and so takes no steps.
    fn argument(&mut self, code: &Code) -> Outcome<Value> {
        match &code.operation {
            Operation::Constant(word @ Value::Text(_)) => Ok(word.clone()),
            _ => self.run(code),
        }
    }

    fn construct(&mut self, call: &CallCode, values: Vec<Value>, whole: &Span) -> Outcome<Value> {
        let mut values = values.into_iter();
        let mut arguments = Vec::new();
        let mut formula = None;
        for argument in &call.arguments {
            let value = match (values.next(), argument.formula_slot) {
                (Some(positional), _) => Some(positional),
                (None, None) => Some(self.argument(&argument.code)?),
                (None, Some(slot)) => {
                    formula = Some((&argument.code, slot));
                    None
                }
            };
            arguments.push(Passed {
                key: argument.key.clone(),
                value,
                span: argument.code.span.clone(),
            });
        }

        let (environment, budget) = (self.setting.environment, self.budget);
        let order = Order { kind: &call.name, arguments, formula: None, span: whole.clone() };
        let Some((code, slot)) = formula else {
            budget.spend(CONSTRUCTION_STEPS)?;
            return environment.construct(order, budget);
        };

        let machine = RefCell::new(self);
        let tabulate: Tabulate = &|size| machine.borrow_mut().tabulate(code, slot, size);
        environment.construct(Order { formula: Some(tabulate), ..order }, budget)
    }
}
