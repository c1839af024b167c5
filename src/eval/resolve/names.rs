//! What a name means, and the warnings for one that hides another.

use super::{Homonym, Resolver, Symbols, could_be_symbol};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::eval::code::Operation;
use crate::eval::environment::Definition;
use crate::eval::function::Function;
use crate::maths::scalar::Scalar;

impl<'a> Resolver<'_, 'a> {
    pub(super) fn name(&mut self, name: &str, place: &Span) -> Operation<'a> {
        if let Some(slot) = self.slot(name) {
            return self.variable(slot, place);
        }

        if let Some(operation) = self.reserved(name) {
            self.warn_if_hidden(name, place, "is a reserved word", "rename the definition");
            return operation;
        }

        if let Some(function) = self.own_property(name) {
            let way_out = format!("write `self.{name}` for the property, or rename the definition");
            self.warn_if_hidden(name, place, "is the figure's own property", &way_out);
            if self.setting.is_marking
                && let Some(Ok(definition)) = self.find(name)
            {
                return Operation::OwnPropertyOr(function, definition);
            }
            return self.use_own_property(function).unwrap_or(Operation::OwnProperty(function));
        }

        if self.symbols != Symbols::None && could_be_symbol(name) {
            return self.short_name(name, place);
        }

        let functions = self.setting.environment.functions().named(name);
        if self.setting.own.is_some() && functions.iter().any(Function::is_about_a_figure) {
            self.uses.look_alikes.push(place.clone());
        }

        match self.find(name) {
            Some(Ok(definition)) => self.global(definition),
            Some(Err(error)) => Operation::Refused(error),
            None => Operation::Unknown(name.into()),
        }
    }

    /// The slot of the innermost variable of a name.
    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        self.scope.iter().rposition(|binding| binding.name == name)
    }

    pub(super) fn find(&self, name: &str) -> Option<Outcome<Definition>> {
        self.setting.is_authors.then(|| self.setting.environment.names().find(name)).flatten()
    }

    pub(super) fn own_property(&self, name: &str) -> Option<&'a Function> {
        self.setting.environment.functions().property(name, self.setting.own.as_ref()?)
    }

    /// Notes that a claim speaks of its figure's property, and gives any value supposed for that.
    pub(super) fn use_own_property(&mut self, function: &Function) -> Option<Operation<'a>> {
        self.uses.own_properties.push(function.name);
        let (_, value) = self.setting.supposed.iter().find(|(name, _)| *name == function.name)?;
        Some(Operation::Constant(value.clone()))
    }

    fn reserved(&self, name: &str) -> Option<Operation<'a>> {
        match name {
            "true" => Some(Operation::Constant(true.into())),
            "false" => Some(Operation::Constant(false.into())),
            "self" if self.setting.own.is_some() => Some(Operation::Own),
            _ => None,
        }
    }

    fn global(&mut self, definition: Definition) -> Operation<'a> {
        self.uses.definitions.push(definition);
        Operation::Global(definition)
    }

    fn variable(&mut self, slot: usize, place: &Span) -> Operation<'a> {
        if self.scope[slot].is_implicit {
            self.check_formula_variable(slot, place);
        }
        if slot < self.outside_given { Operation::Outer(slot) } else { Operation::Local(slot) }
    }

    fn check_formula_variable(&mut self, slot: usize, place: &Span) {
        let name = self.scope[slot].name.clone();
        let meaning = match name.as_str() {
            "i" => "is the formula's row",
            "j" => "is the formula's column",
            _ => "is the formula's number of rows",
        };

        let outer = self.scope[..slot].iter().rfind(|binding| binding.name == name);
        match outer {
            Some(outer) if !outer.is_implicit => {
                let message = format!("`{name}` {meaning} here, and hides the loop's `{name}`");
                let warning = Diagnostic::warning(message).help("rename the loop's variable");
                self.uses.warnings.push(warning.at(place.clone()));
            }
            Some(_) => {}
            None => self.warn_if_hidden(&name, place, meaning, "rename the definition"),
        }
    }

    /// A name where symbols may stand. It is one, unless this chapter defines it.
    fn short_name(&mut self, name: &str, place: &Span) -> Operation<'a> {
        let symbol = Operation::Symbol(Scalar::symbol(name).into());
        let Some(found) = self.find(name) else { return symbol };

        if let Ok(definition @ Definition { is_in_this_chapter: true, .. }) = found {
            let message = format!("`{name}` is the definition here, and hides the symbol");
            let warning = self.about(found, message, place).help("rename the definition");
            self.uses.homonyms.push(Homonym {
                name: name.into(),
                is_taken_as_symbol: false,
                warning,
            });
            return self.global(definition);
        }

        if self.symbols == Symbols::Implied {
            let message = format!("`{name}` is a symbol here, and hides a definition");
            let warning = self.about(found, message, place).help(format!(
                "write `sym({name})` for the symbol, or give the definition a longer name"
            ));
            self.uses.homonyms.push(Homonym {
                name: name.into(),
                is_taken_as_symbol: true,
                warning,
            });
        }
        symbol
    }

    fn warn_if_hidden(&mut self, name: &str, place: &Span, meaning: &str, way_out: &str) {
        if let Some(found) = self.find(name) {
            let message = format!("`{name}` {meaning} here, and hides a definition");
            self.uses.warnings.push(self.about(found, message, place).help(way_out));
        }
    }

    fn about(&self, found: Outcome<Definition>, message: String, place: &Span) -> Diagnostic {
        let names = self.setting.environment.names();
        let note = match found {
            Ok(definition) => format!("it is defined at {}", names.address(definition)),
            Err(_) => "it is defined elsewhere in the book".into(),
        };
        Diagnostic::warning(message).at(place.clone()).note(note)
    }
}
