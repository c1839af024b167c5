//! What a letter means: an index, a variable of the `for`, a definition, or else any number.

use super::amounts::Amount;
use super::reckoner::{PI, Reckoner, beyond};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity, bail};
use crate::base::source::Span;
use crate::eval::closure::Closure;
use crate::eval::definition::Definition;
use crate::eval::indexing;
use crate::eval::value::Value;
use crate::maths::scalar::Scalar;
use crate::syntax::tex::meaning::{Letter, Quantity};
use std::collections::HashSet;

/// The steps that looking a letter up takes.
const LOOKUP_STEPS: usize = 60;

impl Reckoner<'_, '_> {
    /// A letter, with any subscripts.
    pub fn letter(
        &mut self,
        letter: &Letter,
        subscripts: &[Quantity],
        span: &Span,
    ) -> Outcome<Amount> {
        self.budget.spend(LOOKUP_STEPS)?;
        let value = match self.meaning(&letter.spellings, span)? {
            Some(value) if subscripts.is_empty() => value,
            Some(whole) if !whole.is_numeric() => {
                let place = |own| self.known(own, "in a subscript");
                let places = subscripts.iter().map(place).collect::<Outcome<Vec<_>>>()?;
                indexing::index(&whole, &places, self.budget)?
            }
            _ if !subscripts.is_empty() => self.numbered(letter, subscripts, span)?,
            _ if letter.name() == PI => self.pi(),
            _ => self.free(letter.name())?,
        };

        if letter.is_bold && !matches!(value, Value::Grid(_)) {
            self.sightings.is_meaningless = true;
            return Err(Diagnostic::error("a bold letter must be a grid that the chapter defines")
                .help("write a number as a plain letter"));
        }
        Amount::of(value, self.budget)
    }

    fn free(&mut self, name: &str) -> Outcome<Value> {
        if name == "e" {
            let note = "`e` is any number here; the base of logarithms is `\\mathrm{e}`";
            self.sightings.notes.insert(note.into());
        }
        self.machine.take_in(Scalar::symbol(name).into())
    }

    /// The value of a name, unless it is free.
    fn meaning(&mut self, spellings: &[String], span: &Span) -> Outcome<Option<Value>> {
        if let Some((_, value)) = self.indices.iter().rfind(|(name, _)| *name == spellings[0]) {
            return Ok(Some(value.clone()));
        }
        if let Some(slot) = self.scope.variables.iter().rposition(|own| spellings.contains(own)) {
            return self.machine.take_in(self.case[slot].clone()).map(Some);
        }

        let found = spellings.iter().find_map(|name| Some((name, self.scope.definition(name)?)));
        let Some((name, definition)) = found else { return Ok(None) };
        if !self.sightings.defined.contains_key(name) {
            self.sightings.defined.insert(name.clone(), definition.slot);
        }

        let value = self.defined(definition, span)?;
        if value.is_numeric() && !self.sightings.constants.contains_key(&spellings[0]) {
            self.sightings.constants.insert(spellings[0].clone(), value.brief());
        }
        Ok(Some(value))
    }

    fn defined(&mut self, definition: Definition, span: &Span) -> Outcome<Value> {
        if definition.is_function {
            return Ok(Closure::Named(definition.slot).into());
        }
        let defined = self.scope.setting.environment.names().value(definition)?;
        self.machine.global(definition, &defined, span)
    }

    /// `x_1` is the name `x1`, and `a_{1,2}` is `a1_2`, as in a form.
    fn numbered(
        &mut self,
        letter: &Letter,
        subscripts: &[Quantity],
        span: &Span,
    ) -> Outcome<Value> {
        let name = letter.name();
        let mut numbers = Vec::new();
        for subscript in subscripts {
            let Value::Integer(number @ 0..) = self.number(subscript)? else {
                self.sightings.is_meaningless = true;
                let help =
                    format!("write `<<let {name}(n) = …>>`, or a subscript that is a number");
                return Err(
                    Diagnostic::error(format!("this chapter does not define `{name}`")).help(help)
                );
            };
            numbers.push(number.to_string());
        }

        let suffix = numbers.join("_");
        let both = |own: &String| [format!("{own}{suffix}"), format!("{own}_{suffix}")];
        let spellings: Vec<String> = letter.spellings.iter().flat_map(both).collect();
        if let Some(value) = self.meaning(&spellings, span)? {
            return Ok(value);
        }

        let note = format!("this chapter has no list or function `{name}`, so its terms are free");
        self.sightings.notes.insert(note);
        self.free(&spellings[0])
    }

    /// A call of one of the author's functions.
    pub fn call(
        &mut self,
        letter: &Letter,
        arguments: &[Quantity],
        span: &Span,
    ) -> Outcome<Amount> {
        self.budget.spend(LOOKUP_STEPS)?;
        let Some(function) = self.meaning(&letter.spellings, span)? else {
            bail!("`{}` is not defined", letter.name())
        };
        let argument = |own| self.amount(own)?.into_value();
        let values = arguments.iter().map(argument).collect::<Outcome<Vec<_>>>()?;

        let mut passed = HashSet::new();
        values.iter().for_each(|value| value.collect_symbols(&mut passed));
        self.machine.is_proving = !passed.is_empty();
        let result = self.machine.call_with(&function, &values, span);

        // The function's own sum over k would run through a k that it is given.
        let provisos = self.machine.findings.provisos.borrow();
        if let Some(name) = provisos.bound.iter().find(|name| passed.contains(*name)) {
            self.sightings.is_meaningless = true;
            return Err(Diagnostic::error(format!(
                "`{}` has a symbol `{name}` of its own",
                letter.name()
            ))
            .help("give the function's symbol another name"));
        }
        drop(provisos);

        match result {
            Ok(value) => Amount::of(self.machine.take_in(value)?, self.budget),
            Err(error) if error.severity() == Severity::Consequence || self.budget.is_spent() => {
                Err(error)
            }
            Err(error) if !passed.is_empty() => {
                let what =
                    format!("`{}` does more than arithmetic on a free letter", letter.name());
                let reason = error.reason().trim_start_matches("undecided: ");
                Err(beyond(span, what).note(format!("it stops there: {reason}")))
            }
            Err(error) => Err(error),
        }
    }
}
