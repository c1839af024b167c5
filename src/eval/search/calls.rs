//! Follows calls: into an author's function, or to the rule of a built-in.

use super::partial::{CompoundForm, Partial};
use super::translator::{ClaimTranslator, NO_RULE, OpenFrame, Stuck, Translated};
use crate::eval::closure::Closure;
use crate::eval::code::{ArgumentCode, CallCode, Callee, Code, Operation, Routine};
use crate::eval::function::Function;
use crate::eval::value::Value;
use std::sync::Arc;

/// Functions are followed only so deep.
const DEEPEST_CALLS: usize = 1000;

impl ClaimTranslator<'_> {
    /// `f(a, b)`, where `f` is the definition in a slot.
    pub fn invoke(&mut self, slot: usize, arguments: &[Code]) -> Translated<Partial> {
        let arguments = self.values(arguments)?;
        self.apply(&Value::from(Closure::Named(slot)).into(), arguments)
    }

    /// Any other call, or a property.
    pub fn call(&mut self, call: &CallCode, code: &Code) -> Translated<Partial> {
        if call.arguments.iter().any(|argument| argument.formula_slot.is_some()) {
            let obstacle = self.obstacle("a formula cannot prune");
            if code.has_effects {
                return Err(Stuck::Here(obstacle));
            }
            return self.put_off(code.clone(), self.variables_in(&call.reads), None, obstacle);
        }

        let mut operands = self.values(call.arguments.iter().map(|argument| &argument.code))?;
        let is_plain = call.arguments.iter().all(|argument| argument.key.is_empty());
        let receiver = operands.first().filter(|_| call.has_receiver);

        // As for the machine, a field comes first, and then a variable that holds a function.
        let field = receiver.and_then(|record| record.field(&call.name));
        let variable = call.variable.map(|slot| self.frame.variables[slot].clone());
        let is_unclear = variable.as_ref().is_some_and(Partial::has_unclear_type)
            || (receiver.is_some_and(Partial::has_unclear_type)
                && matches!(call.callee, Callee::Value(_)));

        let function = match (field, variable.clone().filter(Partial::is_function), &call.callee) {
            (Some(field), ..) if !call.has_brackets => return Ok(field),
            (Some(field), ..) if is_plain => return self.apply(&field, operands.split_off(1)),
            (Some(_), ..) => None,
            (None, Some(function), _) => Some(function),
            (None, None, Callee::Value(callee)) if !is_unclear => Some(self.value(callee)?),
            (None, None, Callee::BuiltIn { functions, .. }) if is_plain && !is_unclear => {
                let code = self.call_on_operands(call, call.callee.clone(), None);
                return self.built_in(&call.name, functions, code, operands);
            }
            (None, None, _) => None,
        };

        match function {
            Some(function) if is_plain && !is_unclear => self.apply(&function, operands),
            _ => self.call_as_it_stands(call, operands, variable, function),
        }
    }

    /// Leaves a call to the machine. Its variable and its callee follow its arguments.
    fn call_as_it_stands(
        &mut self,
        call: &CallCode,
        mut operands: Vec<Partial>,
        variable: Option<Partial>,
        function: Option<Partial>,
    ) -> Translated<Partial> {
        let variable_slot = operands.len();
        operands.push(variable.unwrap_or(Partial::BLANK));

        let callee = match &call.callee {
            Callee::BuiltIn { .. } => call.callee.clone(),
            Callee::Value(callee) => {
                operands.push(function.map_or_else(|| self.value(callee), Ok)?);
                Callee::Value(self.operand(variable_slot + 1))
            }
        };
        let code = self.call_on_operands(call, callee, Some(variable_slot));
        self.call_without_rule(code, operands, None)
    }

    /// The same call, of [operands](Self::operand).
    fn call_on_operands(&self, call: &CallCode, callee: Callee, variable: Option<usize>) -> Code {
        let argument = |(slot, own): (usize, &ArgumentCode)| ArgumentCode {
            key: own.key.clone(),
            code: Code::new(Operation::Local(slot), &own.code.span),
            formula_slot: None,
        };
        let arguments = call.arguments.iter().enumerate().map(argument).collect();
        let call = CallCode {
            variable,
            has_receiver: call.has_receiver,
            has_brackets: call.has_brackets,
            dispatches: call.dispatches.clone(),
            ..CallCode::new(&call.name, callee, arguments, &call.place)
        };
        Code::new(Operation::Call(Arc::new(call)), &self.place)
    }

    /// A call of so many operands.
    fn plain_call(&self, name: &str, callee: Callee, count: usize) -> Code {
        let arguments = (0..count).map(|slot| ArgumentCode::positional(self.operand(slot)));
        let call = CallCode::new(name, callee, arguments.collect(), &self.place);
        Code::new(Operation::Call(Arc::new(call)), &self.place)
    }

    /// Calls a function as a built-in does: one that takes several values takes a list apart.
    pub fn call_back(&mut self, function: &Partial, value: Partial) -> Translated<Partial> {
        let takes_several = self.routine(function).is_some_and(|own| own.0.parameters.len() > 1);
        match value.list() {
            Some(items) if takes_several => self.apply(function, items),
            None if function.has_unclear_type()
                || (takes_several && value.compound().is_some()) =>
            {
                Err(self.stuck(&self.place, NO_RULE))
            }
            _ => self.apply(function, vec![value]),
        }
    }

    /// The code of an author's function, and what it keeps.
    fn routine<'p>(&self, function: &'p Partial) -> Option<(&'p Routine, Vec<Partial>)>
    where
        Self: 'p,
    {
        if let Some(own) = function.compound() {
            let CompoundForm::Function(routine) = &own.form else { return None };
            return Some((routine, own.parts.clone()));
        }
        match function.known()?.object()? {
            Closure::Named(slot) => {
                Some((self.annex.origin.environment().names().routine(*slot).ok()?, Vec::new()))
            }
            Closure::Lambda { routine, kept, .. } => {
                Some((routine, kept.iter().cloned().map(Partial::Known).collect()))
            }
            Closure::BuiltIn(_) => None,
        }
    }

    /// Calls a function that is a value.
    pub fn apply(&mut self, function: &Partial, arguments: Vec<Partial>) -> Translated<Partial> {
        if let Some(Closure::BuiltIn(functions)) = function.known().and_then(Value::object) {
            let functions: &Arc<[Function]> = functions;
            let callee = Callee::BuiltIn {
                functions: functions.clone(),
                is_kind: false,

                may_take_own: false,
            };
            let code = self.plain_call(functions[0].name, callee, arguments.len());
            return self.built_in(functions[0].name, functions, code, arguments);
        }

        let as_it_stands = |own: &Self| {
            let code =
                own.plain_call("", Callee::Value(own.operand(arguments.len())), arguments.len());
            (code, arguments.iter().chain([function]).cloned().collect::<Vec<_>>())
        };
        let is_known = arguments.iter().chain([function]).all(|own| own.known().is_some());
        let followed = self.routine(function).filter(|(routine, _)| {
            !is_known
                && routine.parameters.len() == arguments.len()
                && !self.annex.origin.is_conditional()
        });

        let Some((routine, kept)) = followed else {
            let (code, operands) = as_it_stands(self);
            return self.call_without_rule(code, operands, None);
        };
        let itself = routine.takes_itself.then(|| function.clone());
        let variables = arguments.iter().cloned().chain(kept).chain(itself).collect();
        self.follow_or_put_off(|own| own.enter(routine, variables), as_it_stands)
    }

    fn enter(&mut self, routine: &Routine, mut variables: Vec<Partial>) -> Translated<Partial> {
        self.spend(60 + 4 * routine.frame + self.calls.len() + self.premises.len() / 8)?;
        let forks = self.premises.iter().filter(|own| own.is_fork).count() + self.exits.len();
        let first_call = self.calls.iter().find(|own| std::ptr::eq(own.0, routine)).copied();

        // If it depends on an unknown whether a function calls itself, there may be no end to it.
        if first_call.is_some_and(|own| forks > own.1 || self.calls.len() > DEEPEST_CALLS) {
            return Err(Stuck::Recursion(self.obstacle("this recursion cannot prune"), routine));
        }

        variables.resize(routine.frame.max(variables.len()), Partial::BLANK);
        let own = OpenFrame { variables, home: routine.home, outer_premises: self.premises.len() };
        let (outer, place) = (std::mem::replace(&mut self.frame, own), self.place.clone());
        self.calls.push((routine, forks));

        let mut patterns = routine.patterns.iter();
        let bound = patterns
            .try_for_each(|(slot, binder)| self.bind(binder, self.frame.variables[*slot].clone()));
        let result = bound.and_then(|()| self.value(&routine.body));

        self.calls.pop();
        (self.frame, self.place) = (outer, place);
        match result {
            Err(Stuck::Recursion(obstacle, own))
                if std::ptr::eq(own, routine) && first_call.is_none() =>
            {
                Err(Stuck::Here(obstacle))
            }
            other => other,
        }
    }
}
