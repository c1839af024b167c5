//! What a name means, and the warnings for one that hides another.

use super::{BindingOrigin, Homonym, Resolver, Setting, Symbols, could_be_symbol};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::base::suggestions;
use crate::eval::closure::Closure;
use crate::eval::code::{Code, Operation};
use crate::eval::definition::{Definition, Nearness};
use crate::eval::first_names::is_first_name;
use crate::eval::function::Function;
use crate::eval::name_uses::{NameMeaning, OpenName};
use crate::maths::scalar::Scalar;

impl<'a> Resolver<'_, 'a> {
    pub(super) fn name(&mut self, name: &str, place: &Span) -> Operation {
        if let Some(slot) = self.slot(name) {
            return self.variable(slot, place);
        }

        if let Some(operation) = self.reserved(name) {
            self.warn_if_hidden(name, place, "is a reserved word", "rename the definition");
            return operation;
        }

        if let Some(function) = self.own_property(name)
            && (self.find(name).is_none() || is_first_name(name))
        {
            return self.bare_property(function, place);
        }

        if self.symbols != Symbols::None && could_be_symbol(name) {
            return self.short_name(name, place);
        }

        let functions = self.setting.environment.functions().named(name);
        if self.setting.own.is_some()
            && functions.iter().any(Function::is_about_a_figure)
            && is_first_name(name)
        {
            self.uses.look_alikes.push(place.clone());
        }

        match self.find(name) {
            Some(Ok(definition)) => self.global(name, definition, place),
            Some(Err(error)) => self.fault(error, place),
            None if functions.iter().any(|function| function.inputs.is_empty()) => {
                self.built_in_constant(name, place)
            }
            None if self.frame.is_program => {
                let variables = self.frame.scope.iter().map(|binding| binding.name.as_str());
                self.fault(self.setting.unknown_name(name, variables), place)
            }
            None => Operation::Unknown(name.into()),
        }
    }

    /// In a program it counts at once, and in an expression only if it is reached.
    pub(super) fn fault(&mut self, error: Diagnostic, place: &Span) -> Operation {
        if self.frame.is_program {
            self.refuse(error.at(place.clone()))
        } else {
            Operation::Refused(error)
        }
    }

    fn bare_property(&mut self, function: &Function, place: &Span) -> Operation {
        let name = function.name;
        let way_out = format!("write `self.{name}` for the property, or rename the definition");
        self.warn_if_hidden(name, place, "is the figure's own property", &way_out);
        self.note_name(|| OpenName::settled(name, place, function.into()));

        if self.setting.is_marking
            && let Some(Ok(definition)) = self.find(name)
        {
            let otherwise = Code::new(self.global(name, definition, place), place);
            return Operation::OwnPropertyOr(Box::new(*function), Box::new(otherwise));
        }
        self.use_own_property(function).unwrap_or(Operation::OwnProperty(Box::new(*function)))
    }

    /// The slot of the innermost variable of a name.
    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        self.frame.scope.iter().rposition(|binding| binding.name == name)
    }

    pub(super) fn find(&self, name: &str) -> Option<Outcome<Definition>> {
        self.setting.is_authors.then(|| self.setting.environment.names().find(name)).flatten()
    }

    pub(super) fn own_property(&self, name: &str) -> Option<&'a Function> {
        self.setting.environment.functions().property(name, self.setting.own.as_ref()?)
    }

    /// Notes that a claim speaks of its figure's property, and gives any value supposed for that.
    pub(super) fn use_own_property(&mut self, function: &Function) -> Option<Operation> {
        self.uses.own_properties.push(function.name);
        self.uses.has_symbols |= self.setting.symbols == Symbols::Implied;
        let (_, value) = self.setting.supposed.iter().find(|(name, _)| *name == function.name)?;
        Some(Operation::Constant(value.clone()))
    }

    fn reserved(&self, name: &str) -> Option<Operation> {
        match name {
            "true" => Some(Operation::Constant(true.into())),
            "false" => Some(Operation::Constant(false.into())),
            "self" if self.setting.own.is_some() => Some(Operation::Own),
            _ => None,
        }
    }

    /// Notes a name, if names were asked for.
    pub(super) fn note_name(&mut self, name: impl FnOnce() -> OpenName) {
        if let Some(names) = &mut self.uses.names {
            names.push(name());
        }
    }

    pub(super) fn global(&mut self, name: &str, definition: Definition, place: &Span) -> Operation {
        self.uses.needs.definitions.push(definition);
        self.note_name(|| OpenName::settled(name, place, NameMeaning::Defined(definition.slot)));
        if definition.is_function {
            return Operation::Constant(Closure::Named(definition.slot).into());
        }

        match self.setting.environment.names().value(definition) {
            Err(error) => Operation::Refused(error),
            Ok(defined)
                if defined.doubt.is_some()
                    || defined.is_judged
                    || defined.value.has_symbols()
                    || !defined.provisos.is_empty() =>
            {
                self.uses.has_symbols |= self.uses.names.is_some() && defined.value.has_symbols();
                Operation::Global(definition, Box::new(defined))
            }
            Ok(defined) => Operation::Constant(defined.value),
        }
    }

    pub(super) fn variable(&mut self, slot: usize, place: &Span) -> Operation {
        if self.frame.scope[slot].origin == BindingOrigin::Implicit {
            self.check_formula_variable(slot, place);
        }
        self.frame.scope[slot].is_read = true;
        self.frame.reads.push(slot);
        if slot >= self.frame.outside_given {
            return Operation::Local(slot);
        }
        self.frame.conditional_nodes += 1;
        Operation::Outer(slot)
    }

    fn check_formula_variable(&mut self, slot: usize, place: &Span) {
        let name = self.frame.scope[slot].name.clone();
        let meaning = match name.as_str() {
            "i" => "is the formula's row",
            "j" => "is the formula's column",
            _ => "is the formula's number of rows",
        };

        let outer = self.frame.scope[..slot].iter().rfind(|binding| binding.name == name);
        match outer {
            Some(outer) if outer.origin != BindingOrigin::Implicit => {
                let message = format!("`{name}` {meaning} here, and hides the loop's `{name}`");
                let warning = Diagnostic::warning(message).help("rename the loop's variable");
                self.uses.warnings.push(warning.at(place.clone()));
            }
            Some(_) => {}
            None => self.warn_if_hidden(&name, place, meaning, "rename the definition"),
        }
    }

    /// A name where symbols may stand. It is one, unless this chapter defines it.
    fn short_name(&mut self, name: &str, place: &Span) -> Operation {
        let symbol = Operation::Symbol(Scalar::symbol(name).into());
        let found = self.find(name);
        self.uses.has_symbols |=
            !matches!(found, Some(Ok(Definition { nearness: Nearness::ThisChapter, .. })));
        let Some(found) = found else { return symbol };

        if let Ok(definition @ Definition { nearness: Nearness::ThisChapter, .. }) = found {
            let message = format!("`{name}` is the definition here, and hides the symbol");
            let warning = self.about(found, message, place).help("rename the definition");
            self.uses.homonyms.push(Homonym {
                name: name.into(),
                is_taken_as_symbol: false,
                warning,
            });
            return self.global(name, definition, place);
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

impl Setting<'_> {
    /// The error for a name that means nothing, with what was probably meant.
    pub fn unknown_name<'v>(
        &self,
        name: &str,
        variables: impl Iterator<Item = &'v str>,
    ) -> Diagnostic {
        let environment = self.environment;
        let error = Diagnostic::error(format!("unknown name `{name}`"));
        if let Some(way) = environment.names().way_to(name) {
            return error.help(way);
        }

        let variables: Vec<&str> = variables.collect();
        if could_be_symbol(name) && variables.is_empty() {
            return error.help("define it with `<<let>>`, or write symbols inside `sym(…)`");
        }

        let mut known = environment.names().all();
        let is_built_in = !environment.functions().named(name).is_empty();
        if let Some(own) = &self.own {
            if is_built_in {
                return Diagnostic::error(format!("`{name}` is not a property of {}", own.noun()));
            }
            known.extend(environment.functions().names());
        }

        known.extend(["true", "false"].iter().chain(&variables));
        if let Some(near) = suggestions::nearest(name, known) {
            error.help(format!("did you mean `{near}`?"))
        } else if let Some(kind) = environment.kind_with_word(name) {
            error.help(format!("write `{kind}({name})`, or give a figure `id={name}`"))
        } else if !variables.is_empty() {
            error.help("a variable starts with `let`, and lasts to the end of its block")
        } else {
            error.help("a name comes from `<<let>>` or from a figure's `id=`, with `_` for `-`")
        }
    }
}
