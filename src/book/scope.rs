//! The book's definitions while they are being computed, and one chapter's view of them.

use super::manuscript::{DirectiveId, Manuscript};
use super::names::Slots;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::directive::argument::Given;
use crate::directive::draft::Draft;
use crate::eval::{Defined, Definition, Definitions, Value};
use std::sync::OnceLock;

/// What a slot comes to hold.
pub enum Computed {
    Draft(Box<Draft>),
    Value(Defined),
}

/// The book as one chapter sees it.
pub struct Scope<'a> {
    pub manuscript: &'a Manuscript,
    pub slots: &'a Slots,
    /// By slot. One stays empty if its directive has an error.
    pub computed: &'a [OnceLock<Computed>],
    pub chapter: usize,
}

impl Scope<'_> {
    /// The figure that an id names, and its value.
    pub fn figure(&self, id: &Given) -> Outcome<(DirectiveId, Value)> {
        if let Some(Ok(definition)) = self.find(&id.raw.replace('-', "_")) {
            let directive = self.slots.directives[definition.slot];
            if self.manuscript.call(directive).is_some_and(|call| call.kind.is_figure()) {
                return Ok((directive, self.value(definition)?.value));
            }
        }
        Err(Diagnostic::unknown("figure", &id.raw, self.all()).at(id.span.clone()))
    }
}

impl Definitions for Scope<'_> {
    fn find(&self, name: &str) -> Option<Outcome<Definition>> {
        self.slots.find(name, self.chapter, self.manuscript)
    }

    fn value(&self, definition: Definition) -> Outcome<Defined> {
        let draft = match self.computed[definition.slot].get() {
            Some(Computed::Value(defined)) => return Ok(defined.clone()),
            Some(Computed::Draft(draft)) => draft,
            None => return Err(Diagnostic::consequence()),
        };

        let Some(value) = draft.subject.value() else {
            let call = self.manuscript.call(self.slots.directives[definition.slot]);
            let id = call.and_then(|call| call.id()).unwrap_or_default();
            bail!("`{id}` is {}, which has no value", draft.subject.noun())
        };
        Ok(Defined { value, doubt: None, is_judged: false })
    }

    fn address(&self, definition: Definition) -> String {
        self.manuscript.address(self.slots.directives[definition.slot])
    }

    fn all(&self) -> Vec<&str> {
        self.slots.names()
    }
}
