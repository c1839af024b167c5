//! The names that expressions use: those of `let`s, functions, figures and printed values.

use super::manuscript::{DirectiveId, Manuscript};
use super::settings::Naming;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::eval::{Definition, Nearness};
use std::collections::HashMap;

/// Every directive that makes a value or a function, each in a slot, and the slots of each name.
pub struct Slots {
    /// In the order of the book, and then of its `.qd` files.
    pub directives: Vec<DirectiveId>,
    /// By slot, whether it is written as a function.
    pub is_function: Vec<bool>,
    /// No two slots of one name are in one chapter, and at most the last is in a `.qd` file.
    by_name: HashMap<String, Vec<usize>>,
}

/// Whether it has a name that is no anchor, and so no id of the book.
fn is_let(call: &Call) -> bool {
    matches!(call.kind.prose(), Some(Prose::Let | Prose::Script))
}

/// Whether it is computed before the claims that may use it.
fn makes_a_value(call: &Call) -> bool {
    let is_named_value = call.kind.prose() == Some(Prose::Value) && call.name.is_some();
    call.kind.is_figure() || is_let(call) || is_named_value
}

impl Slots {
    /// Several chapters may each have a `let` of one name. An id belongs to the whole book, unless
    /// its settings say otherwise.
    pub fn collect(manuscript: &Manuscript, problems: &mut Vec<Diagnostic>) -> Self {
        let mut directives: Vec<DirectiveId> = Vec::new();
        let mut is_function = Vec::new();
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        let is_a_let = |id: DirectiveId| manuscript.call(id).is_some_and(is_let);
        let are_ids_shared = manuscript.settings.names == Naming::Book;

        for (id, call) in manuscript.calls_and_shared().filter(|(_, call)| makes_a_value(call)) {
            directives.push(id);
            is_function.push(call.function().is_some());
            let Some((name, span)) = &call.name else { continue };
            let namesakes = by_name.entry(name.replace('-', "_")).or_default();

            // Only the first can be an id, and only the last can be in this chapter.
            let ends = [namesakes.first(), namesakes.last()].into_iter().flatten();
            let clash = ends.map(|&slot| directives[slot]).find(|&other| {
                let has_an_id = !is_let(call) || !is_a_let(other);
                other.chapter == id.chapter
                    || manuscript.is_shared(other.chapter)
                    || (has_an_id && are_ids_shared)
            });

            match clash {
                None => namesakes.push(directives.len() - 1),
                // Two ids are reported with all the other ids.
                Some(other) if !is_let(call) && !is_a_let(other) => {}
                Some(other) => {
                    let error = Diagnostic::error(format!("`{name}` is defined twice"))
                        .at(span.clone())
                        .note(format!("it is first defined at {}", manuscript.address(other)));
                    problems.push(manuscript.locate(id, error));
                }
            }
        }
        Self { directives, is_function, by_name }
    }

    /// Every name, in no order.
    pub fn names(&self) -> Vec<&str> {
        self.by_name.keys().map(String::as_str).collect()
    }

    /// The slot of a directive, if it makes a value.
    pub fn of(&self, id: DirectiveId) -> Option<usize> {
        self.directives.binary_search(&id).ok()
    }

    fn namesakes(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    fn in_chapter(&self, name: &str, chapter: usize) -> Option<usize> {
        let slots = self.namesakes(name);
        let place = slots.binary_search_by_key(&chapter, |&slot| self.directives[slot].chapter);
        place.ok().map(|place| slots[place])
    }

    /// What a name means in a chapter: its own definition; else that of a `.qd` file; else, unless
    /// names belong to chapters, the only one in the book.
    pub fn find(
        &self,
        name: &str,
        chapter: usize,
        manuscript: &Manuscript,
    ) -> Option<Outcome<Definition>> {
        let found = |slot: usize, nearness| {
            Some(Ok(Definition { slot, nearness, is_function: self.is_function[slot] }))
        };
        let unreadable =
            |name| manuscript.is_unreadable(name).then(|| Err(Diagnostic::consequence()));

        if let Some((other, name)) = name.rsplit_once("::") {
            return match manuscript
                .chapter_names()
                .find(other)
                .map(|other| self.in_chapter(name, other))
            {
                Ok(Some(slot)) => found(slot, Nearness::OtherChapter),
                Ok(None) => unreadable(name),
                Err(error) => Some(Err(error)),
            };
        }
        if let Some(slot) = self.in_chapter(name, chapter) {
            return found(slot, Nearness::ThisChapter);
        }

        match *self.namesakes(name) {
            [.., last] if manuscript.is_shared(self.directives[last].chapter) => {
                found(last, Nearness::Shared)
            }
            [] => unreadable(name),
            _ if manuscript.settings.names == Naming::Chapter => unreadable(name),
            [slot] => found(slot, Nearness::OtherChapter),
            [first, second, ..] => {
                let addresses =
                    [first, second].map(|slot| manuscript.address(self.directives[slot]));
                let way = self.qualified(name, first, manuscript);
                Some(Err(Diagnostic::error(format!(
                    "`{name}` is defined in several other chapters"
                ))
                .note(format!("at {}", addresses.join(" and ")))
                .help(format!("say which, as in `{way}`, or define it in this chapter"))))
            }
        }
    }

    /// How to reach a name that some chapter defines.
    pub fn way_to(&self, name: &str, manuscript: &Manuscript) -> Option<String> {
        let name = name.rsplit("::").next()?;
        let &slot = self.namesakes(name).first()?;
        let address = manuscript.address(self.directives[slot]);
        Some(format!(
            "for the one at {address}, write `{}`",
            self.qualified(name, slot, manuscript)
        ))
    }

    fn qualified(&self, name: &str, slot: usize, manuscript: &Manuscript) -> String {
        format!("{}::{name}", manuscript.chapter_names().shortest(self.directives[slot].chapter))
    }
}
