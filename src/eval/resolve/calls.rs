//! What calls and properties mean, and which of a construction's arguments are words.

use super::{Resolver, Setting};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text;
use crate::eval::closure::Closure;
use crate::eval::code::{ArgumentCode, CallCode, Callee, Code, Operation};
use crate::eval::definition::{Definition, Nearness};
use crate::eval::environment::Passing;
use crate::eval::first_names::is_first_name;
use crate::eval::function::Function;
use crate::eval::name_uses::{Dispatches, OpenName};
use crate::eval::program::Shortcut;
use crate::eval::question;
use crate::syntax::expression::{self, Expr, Form, Lambda, SEARCH};
use std::sync::Arc;

impl<'a> Resolver<'_, 'a> {
    pub(super) fn property(&mut self, target: &Expr, name: &str, place: &Span) -> Operation {
        let code = self.code(target);
        let own = self.own_property(name).filter(|_| matches!(code.operation, Operation::Own));
        if let Some(supposed) = own.and_then(|function| self.use_own_property(function)) {
            return supposed;
        }

        // `self.magic` replaces a figure's own claim, so it must be that claim.
        let authors =
            if own.is_some() && is_first_name(name) { None } else { self.authors(name, true) };
        let callee = match authors {
            Some(definition) => {
                Callee::Value(Code::new(self.in_place_of_built_in(name, definition, place), place))
            }
            None => self.built_in(name, false, place),
        };

        Operation::Call(Arc::new(CallCode {
            has_receiver: true,
            has_brackets: false,
            dispatches: self.dispatches_at(place),
            shortcut: shortcut(name, &callee, 1),
            ..CallCode::new(name, callee, vec![ArgumentCode::positional(code)], place)
        }))
    }

    /// `pi`, which is a function of nothing.
    pub(super) fn built_in_constant(&mut self, name: &str, place: &Span) -> Operation {
        let callee = self.built_in(name, false, place);
        Operation::Call(Arc::new(CallCode::new(name, callee, Vec::new(), place)))
    }

    /// `search(…)`, which is the built-in whatever else has that name.
    pub(super) fn search(&mut self, lambda: &Lambda, place: &Span) -> Operation {
        let argument = ArgumentCode::positional(Code::new(self.closure(None, lambda), place));
        let callee = self.built_in(SEARCH, false, &(place.start..place.start + SEARCH.len()));
        Operation::Call(Arc::new(CallCode::new(SEARCH, callee, vec![argument], place)))
    }

    pub(super) fn application(
        &mut self,
        function: &Expr,
        arguments: &[Expr],
        place: &Span,
    ) -> Operation {
        let callee = Callee::Value(self.code(function));
        let argument = |expr| ArgumentCode::positional(self.value_or_function(expr));
        let arguments = arguments.iter().map(argument).collect();
        Operation::Call(Arc::new(CallCode::new(self.source(function), callee, arguments, place)))
    }

    pub(super) fn call(&mut self, whole: &Expr) -> Operation {
        let Form::Call { name, name_span, arguments, options, has_receiver } = &whole.form else {
            return self.code(whole).operation;
        };
        if let Some(change) = self.change_with_a_value(whole) {
            return change;
        }

        let (variable, earlier_reads) = (self.slot(name), self.frame.reads.len());
        if let Some(slot) = variable {
            self.frame.scope[slot].is_read = true;
            self.frame.reads.push(slot);
        }
        let callee = self.callee(name, name_span, variable, *has_receiver);
        let dispatches = self.dispatches_at(name_span);
        if name == SEARCH
            && !has_receiver
            && variable.is_none()
            && matches!(callee, Callee::BuiltIn { .. })
        {
            return self.fault(question::no_search(), &whole.span);
        }

        let all = arguments.iter().map(|expr| ("", expr));
        let all = all.chain(options.iter().map(|(key, expr)| (key.as_str(), expr)));
        let codes: Vec<ArgumentCode> =
            all.map(|(key, expr)| self.argument_of(name, &callee, key, expr)).collect();

        let is_simple = variable.is_none() && options.is_empty();
        if is_simple
            && !has_receiver
            && let Callee::Value(Code { operation: Operation::Constant(function), .. }) = &callee
            && let Some(&Closure::Named(slot)) = function.object()
        {
            return Operation::Invoke(
                slot,
                codes.into_iter().map(|argument| argument.code).collect(),
            );
        }

        let has_formula = codes.iter().any(|argument| argument.formula_slot.is_some());
        Operation::Call(Arc::new(CallCode {
            variable,
            dispatches,
            reads: if has_formula { self.reads_since(earlier_reads) } else { Vec::new() },
            has_receiver: *has_receiver,
            shortcut: shortcut(name, &callee, codes.len()).filter(|_| is_simple),
            ..CallCode::new(name, callee, codes, &(name_span.start..whole.span.end))
        }))
    }

    /// What a name means in a call, unless a variable or a field of that name holds a function.
    fn callee(
        &mut self,
        name: &str,
        place: &Span,
        variable: Option<usize>,
        has_receiver: bool,
    ) -> Callee {
        let environment = self.setting.environment;
        let is_kind = environment.is_kind(name);
        let is_built_in = is_kind || !environment.functions().named(name).is_empty();

        let operation = match (self.authors(name, has_receiver), variable) {
            (Some(definition), _) => self.in_place_of_built_in(name, definition, place),
            (None, _) if is_built_in || has_receiver => return self.built_in(name, is_kind, place),
            (None, Some(slot)) => self.variable(slot, place),
            (None, None) => match self.find(name) {
                Some(Ok(definition)) => self.global(name, definition, place),
                Some(Err(error)) => self.fault(error, place),
                None => self.fault(self.setting.unknown_function(name), place),
            },
        };
        Callee::Value(Code::new(operation, place))
    }

    /// The author's function that a name means, where it could also mean a built-in or a field.
    pub(super) fn authors(&mut self, name: &str, has_receiver: bool) -> Option<Definition> {
        let definition = self.find(name)?.ok()?;
        let is_first = is_first_name(name);
        if definition.is_function {
            return (definition.nearness != Nearness::OtherChapter || !is_first)
                .then_some(definition);
        }

        let environment = self.setting.environment;
        let is_built_in =
            environment.is_kind(name) || !environment.functions().named(name).is_empty();
        if is_first || has_receiver || !is_built_in {
            return None;
        }

        // A `let` may have computed a function, and no later built-in must take its place.
        self.uses.needs.rivals.push(definition);
        let defined = environment.names().value(definition).ok()?;
        defined.value.is_function().then_some(definition)
    }

    /// A reader who cannot see the definition would take `A.pandiagonal` for the usual property.
    fn in_place_of_built_in(
        &mut self,
        name: &str,
        definition: Definition,
        place: &Span,
    ) -> Operation {
        let environment = self.setting.environment;
        let is_property =
            environment.functions().named(name).iter().any(Function::is_about_a_figure);

        if definition.nearness == Nearness::Shared && is_property && is_first_name(name) {
            let warning = Diagnostic::warning(format!(
                "`{name}` is the book's own function here, and hides a property"
            ))
            .at(place.clone())
            .note(format!("it is defined at {}", environment.names().address(definition)))
            .help("rename the function");
            self.uses.warnings.push(warning);
        }
        self.global(name, definition, place)
    }

    fn built_in(&mut self, name: &str, is_kind: bool, place: &Span) -> Callee {
        let functions = self.setting.environment.functions().shared(name);
        self.note_name(|| OpenName::built_in(name, place, &functions, is_kind));
        Callee::BuiltIn { functions, is_kind, may_take_own: self.setting.own.is_some() }
    }

    /// Those of the name that has just been noted, if it stands at a place.
    fn dispatches_at(&self, place: &Span) -> Option<Arc<Dispatches>> {
        let last = self.uses.names.as_ref()?.last().filter(|own| own.place == *place)?;
        Some(last.dispatches.clone())
    }

    fn argument_of(&mut self, name: &str, callee: &Callee, key: &str, expr: &Expr) -> ArgumentCode {
        let code = match callee {
            Callee::BuiltIn { is_kind: true, .. } => {
                let key = text::fold(key);
                let passing = self.setting.environment.passing(name, &key, self.source(expr));
                return self.argument(key, expr, passing);
            }
            Callee::BuiltIn { .. } | Callee::Value(_) => self.value_or_function(expr),
        };
        ArgumentCode { key: key.into(), code, formula_slot: None }
    }

    /// As an argument, a built-in's name is one, unless it means something else.
    fn value_or_function(&mut self, expr: &Expr) -> Code {
        if let Form::Name(name) = &expr.form
            && let functions = self.setting.environment.functions().shared(name)
            && functions.iter().any(|function| !function.inputs.is_empty())
            && self.slot(name).is_none()
            && self.find(name).is_none()
            && self.own_property(name).is_none()
        {
            self.note_name(|| OpenName::built_in(name, &expr.span, &functions, false));
            return Code::new(Operation::Constant(Closure::BuiltIn(functions).into()), &expr.span);
        }
        self.code(expr)
    }

    pub(super) fn source(&self, expr: &Expr) -> &'a str {
        self.setting.text.get(expr.span.clone()).unwrap_or("")
    }

    fn argument(&mut self, key: String, expr: &Expr, passing: Passing) -> ArgumentCode {
        let done = |operation| Code::new(operation, &expr.span);

        if let (Form::Text(quoted), Passing::Expression | Passing::Formula | Passing::Graphed) =
            (&expr.form, passing)
        {
            let offset = expr.span.start + self.source(expr).find(quoted.as_str()).unwrap_or(0);
            return match expression::parse(quoted, offset) {
                Ok(inner) => self.argument(key, &inner, passing),
                Err(error) => {
                    ArgumentCode { key, code: done(Operation::Refused(error)), formula_slot: None }
                }
            };
        }

        let is_word = match passing {
            Passing::Formula => {
                let (code, slot) = self.formula(expr);
                return ArgumentCode { key, code, formula_slot: Some(slot) };
            }
            Passing::Graphed => {
                let code = self.value_or_function(&expr.clone().in_terms_of_x());
                return ArgumentCode { key, code, formula_slot: None };
            }
            Passing::Value | Passing::Expression => false,
            Passing::Word => !matches!(expr.form, Form::Text(_)),
            Passing::WordOrName => !self.names_a_value(expr),
        };

        let code = if is_word { done(self.word(expr)) } else { self.code(expr) };
        ArgumentCode { key, code, formula_slot: None }
    }

    /// Whether something that could be a word, such as `m` or `data/a.csv`, is an expression.
    fn names_a_value(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Text(_) | Form::If(_) => true,
            Form::Name(name) => self.slot(name).is_some() || self.find(name).is_some(),
            Form::Index(target, _) => {
                matches!(target.form, Form::List(_)) || self.names_a_value(target)
            }
            _ => false,
        }
    }

    fn word(&mut self, expr: &Expr) -> Operation {
        let word = self.source(expr);
        if self.slot(word).is_some() {
            let message = format!("`{word}` is a word here, and hides the variable `{word}`");
            let warning = Diagnostic::warning(message).help("rename the variable");
            self.uses.warnings.push(warning.at(expr.span.clone()));
        }
        Operation::Constant(word.into())
    }
}

impl Setting<'_> {
    /// The error for a call of a name that is no function.
    pub fn unknown_function(&self, name: &str) -> Diagnostic {
        let (names, functions) = (self.environment.names(), self.environment.functions());
        let known = functions.names().chain(names.all());
        let error = Diagnostic::unknown("property or function", name, known);
        match names.way_to(name) {
            Some(way) => error.help(way),
            None => error,
        }
    }
}

fn shortcut(name: &str, callee: &Callee, arguments: usize) -> Option<Shortcut> {
    let Callee::BuiltIn { is_kind: false, .. } = callee else { return None };
    match (name, arguments) {
        ("len", 1) => Some(Shortcut::Length),
        ("abs", 1) => Some(Shortcut::Absolute),
        ("floor", 1) => Some(Shortcut::Floor),
        ("min", 2) => Some(Shortcut::Least),
        ("max", 2) => Some(Shortcut::Greatest),
        _ => None,
    }
}
