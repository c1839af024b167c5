//! The environment of one directive: the registry, joined to the names and files around it.

use super::argument::{Given, Givens};
use super::call::Call;
use super::construct::{FILE_STEPS, Workshop};
use super::context::FindFile;
use super::parameter::Reading;
use super::registry::Registry;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::{self, Source};
use crate::base::text;
use crate::eval::firsts::Firsts;
use crate::eval::function::Functions;
use crate::eval::{
    Defined, Definition, Definitions, Environment, Home, Order, Passing, Routine, Supplies, Supply,
    Value,
};
use crate::maths::budget::Budget;
use crate::syntax::dataset::{self, DatasetOptions};
use std::sync::{Arc, Mutex, MutexGuard};

/// What a directive runs in. A book makes one for each directive, and `eval` makes one.
pub struct Host<'a> {
    registry: &'a Registry,
    chapter: &'a Arc<Source>,
    names: &'a dyn Definitions,
    find_file: FindFile<'a>,
    warnings: Mutex<Vec<Diagnostic>>,
    supplies: Mutex<Supplies>,
}

impl<'a> Host<'a> {
    /// The host of a directive in `chapter`.
    pub fn new(
        registry: &'a Registry,
        chapter: &'a Arc<Source>,
        names: &'a dyn Definitions,
        find_file: FindFile<'a>,
    ) -> Self {
        Self {
            registry,
            chapter,
            names,
            find_file,
            warnings: Mutex::default(),
            supplies: Mutex::default(),
        }
    }

    /// The host of a directive that has no book. Paths count from the current folder.
    pub fn alone(registry: &'a Registry, directive: &'a Arc<Source>) -> Self {
        Self::new(registry, directive, &NoNames, &|_, path| Ok((path.into(), path.into())))
    }

    /// What evaluates its expressions and makes its figure.
    pub fn workshop(&self) -> Workshop<'_> {
        self.workshop_at(self.names.home())
    }

    fn workshop_at(&self, home: Home) -> Workshop<'_> {
        Workshop {
            chapter: self.source(home),
            home,
            environment: self,
            registry: self.registry,
            find_file: self.find_file,
        }
    }

    /// The warnings so far, which it then forgets.
    pub fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings())
    }

    /// The data that it has read so far, which it then forgets.
    pub fn take_supplies(&self) -> Supplies {
        std::mem::take(&mut self.supplies())
    }

    fn supplies(&self) -> MutexGuard<'_, Supplies> {
        self.supplies.lock().expect("nothing panics while it holds them")
    }

    fn warnings(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.warnings.lock().expect("nothing panics while it holds them")
    }
}

impl Environment for Host<'_> {
    fn functions(&self) -> &Functions {
        &self.registry.functions
    }

    fn names(&self) -> &dyn Definitions {
        self.names
    }

    fn source(&self, home: Home) -> &Arc<Source> {
        self.names.source(home).unwrap_or(self.chapter)
    }

    fn read_data(
        &self,
        home: Home,
        path: &str,
        options: &DatasetOptions,
        budget: &Budget,
    ) -> Outcome<Value> {
        const BYTE_STEPS: usize = 20;

        budget.spend(FILE_STEPS)?;
        let (path, shown) = (self.find_file)(home, path)?;
        let bytes = source::read_bytes(&path, &shown, source::MAX_FILE_BYTES)
            .map_err(Diagnostic::unplaced)?;
        budget.spend(BYTE_STEPS * bytes.len())?;
        self.note_supply(Supply::File(shown.clone()));
        dataset::read(bytes, &shown, options, &mut self.warnings())?.try_into()
    }

    fn is_kind(&self, name: &str) -> bool {
        self.registry.get(name).is_some_and(|kind| kind.is_figure())
    }

    fn passing(&self, kind: &str, key: &str, text: &str) -> Passing {
        let Some(kind) = self.registry.get(kind) else { return Passing::Value };
        if key.is_empty() {
            let is_word = kind.figure().is_some_and(|figure| (figure.is_word)(&text::fold(text)));
            return if is_word { Passing::Word } else { Passing::Value };
        }

        // The call is refused later if it has no such parameter.
        let Some(parameter) = kind.parameter(key) else { return Passing::Word };
        match parameter.reading {
            Reading::Word(is_known) | Reading::WordOrValue(is_known)
                if is_known(&text::fold(text)) =>
            {
                Passing::Word
            }
            Reading::Word(_) => Passing::WordOrName,
            Reading::Input => Passing::Expression,
            Reading::Formula => Passing::Formula,
            Reading::Graphed => Passing::Graphed,
            Reading::Plain | Reading::WordOrValue(_) => Passing::Value,
            Reading::Markdown | Reading::Late | Reading::Claims => Passing::Word,
        }
    }

    fn kind_with_word(&self, word: &str) -> Option<&str> {
        let word = text::fold(word);
        self.registry.figures().find(|(_, kind)| (kind.is_word)(&word)).map(|(name, _)| name)
    }

    fn construct(&self, order: Order, budget: &Budget) -> Outcome<Value> {
        let Some(kind) = self.registry.get(order.kind) else {
            bail!("`{}` is not a kind of figure", order.kind)
        };
        let arguments = Givens(order.arguments.into_iter().map(Given::from).collect());
        let call = Call::new(kind, arguments, order.span)?;
        self.workshop_at(order.home).compute(&call, order.formula, budget)
    }

    fn warn(&self, warning: Diagnostic) {
        self.warnings().push(warning);
    }

    fn note_supply(&self, supply: Supply) {
        self.supplies().insert(supply);
    }
}

struct NoNames;

impl Definitions for NoNames {
    fn home(&self) -> Home {
        Home(0)
    }

    fn source(&self, _: Home) -> Option<&Arc<Source>> {
        None
    }

    fn routine(&self, _: usize) -> Outcome<&Routine> {
        bail!("nothing is defined outside a book")
    }

    fn way_to(&self, _: &str) -> Option<String> {
        None
    }

    fn find(&self, _: &str) -> Option<Outcome<Definition>> {
        None
    }

    fn value(&self, _: Definition) -> Outcome<Defined> {
        bail!("nothing is defined outside a book")
    }

    fn address(&self, _: Definition) -> String {
        String::new()
    }

    fn all(&self) -> Vec<&str> {
        Vec::new()
    }

    fn firsts(&self) -> Option<&Firsts> {
        None
    }
}
