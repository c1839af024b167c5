//! The book's definitions while they are being computed, and one chapter's view of them.

use super::inquiries::{FileQuestion, InquiryLog, InquiryLogs, NameAnswer};
use super::manuscript::{DirectiveId, Manuscript};
use super::names::Slots;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Source;
use crate::base::suggestions;
use crate::directive::argument::Given;
use crate::directive::draft::Draft;
use crate::directive::host::Host;
use crate::eval::firsts::Firsts;
use crate::eval::{Defined, Definition, Definitions, Home, Routine, Value};
use crate::maths::budget::Budget;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// What a slot comes to hold.
pub enum Computed {
    Draft(Arc<Draft>),
    Value(Defined),
    /// A function is compiled when it is first called, and its messages are reported at the end.
    Function(Option<Box<Routine>>, Vec<Diagnostic>),
}

impl Computed {
    /// Whether it points into the text of the book, so that any edit may spoil it.
    pub fn holds_places(&self) -> bool {
        match self {
            Self::Draft(draft) => draft.subject.value().is_some_and(|value| value.holds_places()),
            Self::Value(defined) => defined.doubt.is_some() || defined.value.holds_places(),
            Self::Function(..) => true,
        }
    }
}

/// The book as one chapter sees it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub manuscript: &'a Manuscript,
    pub slots: &'a Slots,
    /// By slot. One stays empty if its directive has an error.
    pub computed: &'a [OnceLock<Computed>],
    pub chapter: usize,
    /// Only an evaluation that keeps its workings has these.
    pub logs: Option<&'a InquiryLogs>,
    /// That of whatever is asking.
    pub log: Option<&'a InquiryLog>,
}

impl<'a> Scope<'a> {
    /// The book as a directive sees it.
    pub fn of_directive(self, id: DirectiveId) -> Self {
        Self { chapter: id.chapter, log: self.logs.map(|logs| logs.of(id)), ..self }
    }

    /// Does some work, and notes how long it takes.
    pub fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(log) = self.log else { return work() };
        let started = Instant::now();
        let result = work();
        log.add_time(started.elapsed());
        result
    }

    /// Notes that the result of whatever is asking cannot be kept.
    pub fn require_rerun(&self) {
        self.log.inspect(|log| log.require_rerun());
    }

    /// Notes that whatever is asking is about to read a file, whose path counts from a home.
    pub fn note_file(&self, home: Home, path: &str) {
        if let Some(log) = self.log {
            let question =
                FileQuestion { chapter: self.path_of(home).into(), written: path.into() };
            log.note_file(question, self.manuscript);
        }
    }

    fn path_of(&self, Home(chapter): Home) -> &'a str {
        self.manuscript.chapter_or_shared(chapter).map_or("", |chapter| &chapter.path)
    }

    /// Does some work with the host of a directive that is written in `source`.
    pub fn with_host<T>(&self, source: &Arc<Source>, work: impl FnOnce(&Host) -> T) -> T {
        let manuscript = self.manuscript;
        let find_file = |home: Home, path: &str| {
            self.note_file(home, path);
            manuscript.files.locate(self.path_of(home), path)
        };
        work(&Host::new(&manuscript.registry, source, self, &find_file))
    }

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

    /// The slot of a function, once that is compiled. All the values that it uses must be computed.
    pub fn compiled(&self, slot: usize) -> &'a Computed {
        self.computed[slot].get_or_init(|| self.compile(self.slots.directives[slot]))
    }

    #[cold]
    fn compile(&self, id: DirectiveId) -> Computed {
        let call = self.manuscript.call(id);
        let Some(((name, _), lambda)) =
            call.and_then(|call| call.name.as_ref().zip(call.function()))
        else {
            return Computed::Function(None, Vec::new());
        };

        let source = &self.manuscript.chapter(id.chapter).source;
        self.of_directive(id).with_host(source, |host| {
            let routine = host.workshop().evaluator(&Budget::default()).compile(name, lambda);
            let mut messages = host.take_warnings();
            messages.extend(routine.as_ref().err().cloned());
            Computed::Function(routine.ok().map(Box::new), messages)
        })
    }
}

impl Definitions for Scope<'_> {
    fn home(&self) -> Home {
        Home(self.chapter)
    }

    fn source(&self, Home(chapter): Home) -> Option<&Arc<Source>> {
        Some(&self.manuscript.chapter_or_shared(chapter)?.source)
    }

    fn find(&self, name: &str) -> Option<Outcome<Definition>> {
        let found = self.slots.find(name, self.chapter, self.manuscript);
        self.log.inspect(|log| log.note_name(name, NameAnswer::of(found.as_ref())));
        found
    }

    fn value(&self, definition: Definition) -> Outcome<Defined> {
        let draft = match self.computed[definition.slot].get() {
            Some(Computed::Value(defined)) => return Ok(defined.clone()),
            Some(Computed::Draft(draft)) => draft,
            Some(Computed::Function(..)) | None => return Err(Diagnostic::consequence()),
        };

        let Some(value) = draft.subject.value() else {
            let call = self.manuscript.call(self.slots.directives[definition.slot]);
            let id = call.and_then(|call| call.id()).unwrap_or_default();
            bail!("`{id}` is {}, which has no value", draft.subject.noun())
        };
        Ok(value.into())
    }

    fn routine(&self, slot: usize) -> Outcome<&Routine> {
        match self.compiled(slot) {
            Computed::Function(Some(routine), _) => Ok(routine),
            _ => Err(Diagnostic::consequence()),
        }
    }

    fn way_to(&self, name: &str) -> Option<String> {
        self.slots.way_to(name, self.manuscript)
    }

    fn address(&self, definition: Definition) -> String {
        self.require_rerun();
        self.manuscript.address(self.slots.directives[definition.slot])
    }

    fn all(&self) -> Vec<&str> {
        if suggestions::are_affordable() { self.slots.names() } else { Vec::new() }
    }

    fn firsts(&self) -> Option<&Firsts> {
        Some(&self.manuscript.firsts)
    }
}
