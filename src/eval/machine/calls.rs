//! Calls of built-ins, of kinds of figure as functions, and of whatever else a name may be.

use super::Machine;
use super::routines::wrong_count;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::closure::Closure;
use crate::eval::code::{ArgumentCode, CallCode, Callee, Operation};
use crate::eval::environment::{Order, Passed, Tabulate};
use crate::eval::firsts::Firsts;
use crate::eval::function::{self, Caller, Function, Inputs};
use crate::eval::name_uses::Dispatches;
use crate::eval::question::Question;
use crate::eval::value::Value;
use crate::syntax::dataset::DatasetOptions;
use std::cell::RefCell;

/// The steps that calling a built-in takes, besides its own work.
const BUILT_IN_STEPS: u64 = 16;
/// The steps that starting a construction takes.
const CONSTRUCTION_STEPS: usize = 2000;

impl Machine<'_, '_> {
    #[inline(never)]
    pub(super) fn call(&mut self, call: &CallCode, whole: &Span) -> Outcome<Value> {
        let positional = call.arguments.iter().take_while(|argument| argument.key.is_empty());
        let start = self.push_all(positional.map(|argument| &argument.code))?;
        self.finish_call(call, start, whole)
    }

    /// Makes a call whose positional arguments are on the stack from `start`.
    pub(super) fn finish_call(
        &mut self,
        call: &CallCode,
        start: usize,
        whole: &Span,
    ) -> Outcome<Value> {
        let named = &call.arguments[self.stack.len() - start..];

        if call.has_receiver
            && let Value::Record(fields) = &self.stack[start]
            && let Some(field) = fields.get(&call.name).cloned()
        {
            call.note_dispatch(|| Some(Dispatches::NO_BUILT_IN));
            self.stack.remove(start);
            return if call.has_brackets {
                self.call_named(&field, call, start, named)
            } else {
                Ok(field)
            };
        }
        if let Some(function) =
            call.variable.map(|slot| self.slot(slot)).filter(|own| own.is_function())
        {
            call.note_dispatch(|| Some(Dispatches::NO_BUILT_IN));
            return self.call_named(&function.clone(), call, start, named);
        }

        match &call.callee {
            Callee::Value(code) => {
                call.note_dispatch(|| Some(0));
                let function = self.run(code).at(&call.place)?;
                self.call_named(&function, call, start, named)
            }
            Callee::BuiltIn { functions, is_kind, may_take_own } => {
                // `magic(5)` is a construction, and `magic(x)` asks whether a figure is magic.
                let first = self.stack.get(start);
                let is_about_a_value =
                    matches!(first, Some(Value::Grid(_) | Value::List(_) | Value::Object(_)));
                if *is_kind && (!is_about_a_value || functions.is_empty()) {
                    call.note_dispatch(|| Some(Dispatches::KIND));
                    let value = self.construct(call, start, whole)?;
                    return self.take_in(value);
                }

                let is_field = call.has_receiver && !call.has_brackets;
                if let Some(Value::Record(fields)) = first.filter(|_| is_field)
                    && !functions.iter().any(|function| function.fits(first, 1))
                {
                    return Err(fields.lacks(&call.name).at(call.place.clone()));
                }
                if functions.is_empty() {
                    return Err(self.setting.unknown_function(&call.name).at(call.place.clone()));
                }

                if *may_take_own
                    && call.has_brackets
                    && self.leaves_out_own_figure(functions, start)
                {
                    let own = self.own()?;
                    self.stack.insert(start, own);
                }
                call.note_dispatch(|| {
                    let values = &self.stack[start..];
                    functions.iter().position(|own| own.fits(values.first(), values.len()))
                });
                self.call_built_in(functions, start, named, &call.place)
            }
        }
    }

    /// Calls a value, once any arguments that are given by name stand in their places.
    fn call_named(
        &mut self,
        function: &Value,
        call: &CallCode,
        start: usize,
        named: &[ArgumentCode],
    ) -> Outcome<Value> {
        let Some(closure) = function.object::<Closure>() else {
            let message = format!("`{}` is {}, not a function", call.name, function.noun());
            let error = Diagnostic::error(message).at(call.place.clone());
            return Err(match function {
                Value::List(_) | Value::Grid(_) | Value::Dictionary(_) => {
                    error.help("a position stands in `[…]`")
                }
                _ if function.is_numeric() => error.help("a product needs its `*`"),
                _ => error,
            });
        };
        if let Closure::BuiltIn(functions) = closure {
            return self.call_built_in(functions, start, named, &call.place);
        }

        if !named.is_empty()
            && let Some(routine) = self.routine_of(closure)?
        {
            let given = self.stack.len() - start;
            let later = routine.parameters.get(given..).unwrap_or_default();
            if let Some(stray) =
                named.iter().find(|own| later.iter().all(|other| other.name != own.key))
            {
                bail!(stray.code.span => "`{}` takes no `{}=` here", call.name, stray.key);
            }
            if named.len() != later.len() {
                return Err(wrong_count(routine, given + named.len()).at(call.place.clone()));
            }

            let in_order =
                later.iter().filter_map(|own| named.iter().find(|other| other.key == own.name));
            self.push_all(in_order.map(|argument| &argument.code))?;
        }
        self.call_value(function, start, &call.place)
    }

    /// Calls a function from outside any code.
    pub fn call_with(
        &mut self,
        function: &Value,
        values: &[Value],
        place: &Span,
    ) -> Outcome<Value> {
        let start = self.stack.len();
        self.stack.extend_from_slice(values);
        self.call_value(function, start, place)
    }

    /// In `expect=`, `row(2)` is the figure's own row.
    fn leaves_out_own_figure(&self, functions: &[Function], start: usize) -> bool {
        let (own, values) = (self.setting.own.as_ref(), &self.stack[start..]);
        let fits_as_it_is = |function: &Function| function.fits(values.first(), values.len());
        let fits_with_own = |function: &Function| {
            function.is_about_a_figure() && function.fits(own, values.len() + 1)
        };
        !functions.iter().any(fits_as_it_is) && functions.iter().any(fits_with_own)
    }

    /// Calls one of some namesakes. The positional arguments are on the stack from `start`.
    pub(super) fn call_built_in(
        &mut self,
        functions: &[Function],
        start: usize,
        named: &[ArgumentCode],
        place: &Span,
    ) -> Outcome<Value> {
        let mut options = Vec::new();
        for ArgumentCode { key, code, .. } in named {
            let count = self.stack.len() - start;
            if functions.iter().any(|function| function.takes_key(key)) {
                options.push((key.as_str(), self.run(code)?));
            } else if functions.iter().any(|function| function.has_next(key, count)) {
                self.push_all([code])?;
            } else {
                bail!(code.span => "`{}` takes no `{key}=`", functions[0].name);
            }
        }

        let mut values = self.spare.pop().unwrap_or_default();
        values.extend(self.stack.drain(start..));
        if !self.conditions.are_linear() {
            values = values.into_iter().map(|value| self.settled(value)).collect::<Outcome<_>>()?;
        }
        let function = function::choose(functions, &values).at(place)?;
        let result = self.apply(function, &values, &options, place);

        values.clear();
        self.spare.push(values);
        result
    }

    pub(super) fn own_property(&mut self, function: &Function, place: &Span) -> Outcome<Value> {
        let own = self.own()?;
        self.apply(function, &[own], &[], place)
    }

    fn apply(
        &mut self,
        function: &Function,
        values: &[Value],
        options: &[(&str, Value)],
        place: &Span,
    ) -> Outcome<Value> {
        self.budget.count(BUILT_IN_STEPS);

        // A function that it calls back runs while its inputs wait, so a census must see those.
        let (height, held) = (self.stack.len(), self.room.held);
        if !options.is_empty() || values.iter().any(|value| matches!(value, Value::Object(_))) {
            self.stack.extend_from_slice(values);
        }

        let inputs = Inputs {
            name: function.name,
            values,
            options,
            budget: self.budget,
            is_conditional: !self.conditions.is_empty(),
            is_quiet: self.is_quiet,
            site: self.site(place),
            findings: self.findings,
            caller: Some(RefCell::new(self)),
        };
        let result = function.run(&inputs).at(place)?;

        self.stack.truncate(height);
        self.room.held = held;

        let is_wary = self.is_proving || !self.conditions.are_linear();
        if (is_wary || result.is_claim()) && values.iter().any(Value::has_symbols) {
            self.judgements += usize::from(result.is_claim());
            self.admit_built_in(function.name, &result).at(place)?;
        }
        Ok(result)
    }

    #[inline(never)]
    fn construct(&mut self, call: &CallCode, start: usize, whole: &Span) -> Outcome<Value> {
        let mut values = self.stack.split_off(start).into_iter();
        let mut arguments = Vec::new();
        let mut formula = None;
        for argument in &call.arguments {
            let value = match (values.next(), argument.formula_slot) {
                (Some(positional), _) => Some(positional),
                (None, None) => match &argument.code.operation {
                    // A word is not evaluated, and so takes no steps.
                    Operation::Constant(word) => Some(word.clone()),
                    _ => Some(self.run(&argument.code)?),
                },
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

        let (environment, budget, home) =
            (self.setting.environment, self.budget, self.innermost.home);
        let order = Order { kind: &call.name, arguments, formula: None, home, span: whole.clone() };
        let Some((code, slot)) = formula else {
            budget.spend(CONSTRUCTION_STEPS)?;
            return environment.construct(order, budget);
        };

        let machine = RefCell::new(self);
        let tabulate: Tabulate = &|size| machine.borrow_mut().tabulate(code, slot, size);
        environment.construct(Order { formula: Some(tabulate), ..order }, budget)
    }
}

impl Caller for Machine<'_, '_> {
    fn call_back(
        &mut self,
        function: &Value,
        values: &mut [Value],
        place: &Span,
    ) -> Outcome<Value> {
        let start = self.stack.len();

        // `(a, b) -> a + b` takes each pair of a list of pairs apart.
        if let [Value::List(list)] = values
            && let Some(closure) = function.object::<Closure>()
            && let Some(routine) = self.routine_of(closure)?
            && routine.parameters.len() > 1
        {
            self.budget.spend(list.items.len())?;
            self.stack.extend_from_slice(&list.items);
        } else {
            self.stack.extend(values.iter_mut().map(std::mem::take));
        }

        // A built-in that is called back has no loop of its own to watch it.
        self.watch(place)?;
        self.call_value(function, start, place)
    }

    fn ask(&mut self, search: &Value, question: Question) -> Outcome<Value> {
        self.answer(search, question)
    }

    fn search_key(&self, description: &str, question: Question) -> Outcome<u64> {
        self.key_of(description, question)
    }

    fn threads(&self) -> usize {
        self.threads_to_spare()
    }

    fn firsts(&self) -> Option<&Firsts> {
        self.names.firsts()
    }

    fn hold(&mut self, bytes: usize) {
        self.room.held += bytes;
    }

    fn read_data(&self, path: &str, options: &DatasetOptions) -> Outcome<Value> {
        self.setting.environment.read_data(self.innermost.home, path, options, self.budget)
    }
}
