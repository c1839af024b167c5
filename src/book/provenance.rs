//! What the claims of a book rest on: the definitions that they name, and the data that was read.

use super::evaluate::Evaluation;
use super::manuscript::DirectiveId;
use crate::eval::{NameMeaning, NameUse, Supplies, Supply};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// What a reader needs to follow each claim back to its start.
#[derive(Default)]
pub struct Provenance {
    /// By slot.
    directives: Vec<DirectiveId>,
    /// By slot, whether its value rests on data that was supplied.
    is_supplied: Vec<bool>,
    supplies: FxHashMap<DirectiveId, Supplies>,
    /// Each `let`, function or value that a claim needs, with the definitions that it names itself.
    pub definitions: BTreeMap<DirectiveId, Vec<NameUse>>,
}

impl Provenance {
    /// Follows the names of all claims through their definitions. It stops at figures, which a
    /// reader can look at.
    pub fn of<'u>(evaluation: &Evaluation, names: impl Iterator<Item = &'u NameUse>) -> Self {
        let (slots, manuscript) = (&evaluation.slots, evaluation.scope(0).manuscript);
        let supplies = evaluation.supplies.lock().map(|all| all.clone()).unwrap_or_default();
        let sources = supplies.keys().filter_map(|&id| slots.of(id)).collect();

        let mut provenance = Self {
            directives: slots.directives.clone(),
            is_supplied: evaluation.mentions.resting_on(sources),
            supplies,
            definitions: BTreeMap::new(),
        };

        let mut waiting: Vec<DirectiveId> =
            names.filter_map(|own| provenance.place_of(own)).collect();
        while let Some(id) = waiting.pop() {
            let is_figure = manuscript.call(id).is_some_and(|call| call.kind.is_figure());
            if is_figure || provenance.definitions.contains_key(&id) {
                continue;
            }

            let mut names = evaluation.names_in(id);
            names.retain(|own| provenance.place_of(own).is_some());
            waiting.extend(names.iter().filter_map(|own| provenance.place_of(own)));
            provenance.definitions.insert(id, names);
        }
        provenance
    }

    /// The directive that defines a name, unless it is built in.
    pub fn place_of(&self, name: &NameUse) -> Option<DirectiveId> {
        match name.meaning {
            NameMeaning::Defined(slot) => Some(self.directives[slot]),
            NameMeaning::BuiltIn { .. } | NameMeaning::Kind => None,
        }
    }

    /// Whether the value of a directive rests on supplied data, however indirectly.
    pub fn is_supplied(&self, id: DirectiveId) -> bool {
        self.directives.binary_search(&id).is_ok_and(|slot| self.is_supplied[slot])
    }

    /// The data that a directive has read itself.
    pub fn supplies(&self, id: DirectiveId) -> impl Iterator<Item = &Supply> {
        self.supplies.get(&id).into_iter().flatten()
    }
}
