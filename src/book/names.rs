//! The names that expressions use: those of `let`s, of figures and of printed values.

use super::manuscript::{DirectiveId, Manuscript};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::eval::Definition;
use std::collections::HashMap;

/// Every directive that makes a value, each in a slot, and the slots of each name.
pub struct Slots {
    /// In the order of the book.
    pub directives: Vec<DirectiveId>,
    /// No two slots of one name are in one chapter.
    by_name: HashMap<String, Vec<usize>>,
}

fn is_let(call: &Call) -> bool {
    call.kind.prose() == Some(Prose::Let)
}

fn makes_a_value(call: &Call) -> bool {
    let is_named_value = call.kind.prose() == Some(Prose::Value) && call.name.is_some();
    call.kind.is_figure() || is_let(call) || is_named_value
}

impl Slots {
    /// An id belongs to the whole book. Several chapters may each have a `let` of one name.
    pub fn collect(manuscript: &Manuscript, problems: &mut Vec<Diagnostic>) -> Self {
        let mut directives: Vec<DirectiveId> = Vec::new();
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        let is_a_let = |id: DirectiveId| manuscript.call(id).is_some_and(is_let);

        for (id, call) in manuscript.calls().filter(|(_, call)| makes_a_value(call)) {
            directives.push(id);
            let Some((name, span)) = &call.name else { continue };
            let namesakes = by_name.entry(name.replace('-', "_")).or_default();

            // Only the first can be an id, and only the last can be in this chapter.
            let ends = [namesakes.first(), namesakes.last()].into_iter().flatten();
            let clash = ends
                .map(|&slot| directives[slot])
                .find(|&other| other.chapter == id.chapter || !is_let(call) || !is_a_let(other));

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
        Self { directives, by_name }
    }

    /// Every name, in no order.
    pub fn names(&self) -> Vec<&str> {
        self.by_name.keys().map(String::as_str).collect()
    }

    /// The slot of a directive, if it makes a value.
    pub fn of(&self, id: DirectiveId) -> Option<usize> {
        self.directives.binary_search(&id).ok()
    }

    /// A chapter's own definition of a name, or else the only one in the book.
    pub fn find(
        &self,
        name: &str,
        chapter: usize,
        manuscript: &Manuscript,
    ) -> Option<Outcome<Definition>> {
        let Some(slots) = self.by_name.get(name) else {
            return manuscript.is_unreadable(name).then(|| Err(Diagnostic::consequence()));
        };

        let own = slots.binary_search_by_key(&chapter, |&slot| self.directives[slot].chapter);
        Some(match (own, &slots[..]) {
            (Ok(place), _) => Ok(Definition { slot: slots[place], is_in_this_chapter: true }),
            (Err(_), &[slot]) => Ok(Definition { slot, is_in_this_chapter: false }),
            (Err(_), _) => {
                let [first, second] = [0, 1].map(|k| manuscript.address(self.directives[slots[k]]));
                Err(Diagnostic::error(format!("`{name}` is defined in several other chapters"))
                    .note(format!("at {first} and {second}"))
                    .help("rename one of them, or define it in this chapter"))
            }
        })
    }
}
