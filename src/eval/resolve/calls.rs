//! Calls and properties, and which of a construction's arguments are words.

use super::Resolver;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text;
use crate::eval::code::{ArgumentCode, CallCode, Code, Operation};
use crate::eval::environment::Passing;
use crate::syntax::expression::{self, Expr, Form};

impl<'a> Resolver<'_, 'a> {
    pub(super) fn property(&mut self, target: &Expr, name: &str, place: &Span) -> Operation<'a> {
        let code = self.code(target);
        if matches!(code.operation, Operation::Own)
            && let Some(function) = self.own_property(name)
            && let Some(supposed) = self.use_own_property(function)
        {
            return supposed;
        }

        Operation::Call(Box::new(CallCode {
            name: name.into(),
            functions: self.setting.environment.functions().named(name),
            is_kind: false,
            has_brackets: false,
            arguments: vec![ArgumentCode { key: String::new(), code, formula_slot: None }],
            place: place.clone(),
        }))
    }

    pub(super) fn call(
        &mut self,
        name: &str,
        place: Span,
        positional: &[Expr],
        options: &[(String, Expr)],
    ) -> Operation<'a> {
        let environment = self.setting.environment;
        let is_kind = environment.is_kind(name);
        let all = positional.iter().map(|expr| (String::new(), expr));
        let all = all.chain(options.iter().map(|(key, expr)| (text::fold(key), expr)));

        let mut arguments = Vec::new();
        for (key, expr) in all {
            let passing = if is_kind {
                environment.passing(name, &key, self.source(expr))
            } else {
                Passing::Value
            };
            arguments.push(self.argument(key, expr, passing));
        }

        Operation::Call(Box::new(CallCode {
            name: name.into(),
            functions: environment.functions().named(name),
            is_kind,
            has_brackets: true,
            arguments,
            place,
        }))
    }

    fn source(&self, expr: &Expr) -> &'a str {
        self.setting.text.get(expr.span.clone()).unwrap_or("")
    }

    fn argument(&mut self, key: String, expr: &Expr, passing: Passing) -> ArgumentCode<'a> {
        let done = |operation| Code { operation, span: expr.span.clone() };

        if let (Form::Text(quoted), Passing::Expression | Passing::Formula) = (&expr.form, passing)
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

    fn word(&mut self, expr: &Expr) -> Operation<'a> {
        let word = self.source(expr);
        if self.slot(word).is_some() {
            let message = format!("`{word}` is a word here, and hides the variable `{word}`");
            let warning = Diagnostic::warning(message).help("rename the variable");
            self.uses.warnings.push(warning.at(expr.span.clone()));
        }
        Operation::Constant(word.into())
    }
}
