//! What each name in a claim meant when the claim was checked, so that readers can be told.
//!
//! The resolver notes the names, and the machine notes which of a built-in's namesakes it ran. So
//! no explanation rests on a second reading of the claim.

use super::function::Function;
use crate::base::source::Span;
use crate::syntax::expression::{CodeRole, highlight};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// A name where it stands in some code.
#[derive(Debug, Clone)]
pub struct NameUse {
    pub name: String,
    pub place: Span,
    pub meaning: NameMeaning,
}

/// What a name stands for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum NameMeaning {
    /// A definition of the book, by its slot.
    Defined(usize),
    BuiltIn {
        signature: String,
        doc: &'static str,
    },
    /// The construction of a kind of figure.
    Kind,
}

impl From<&Function> for NameMeaning {
    fn from(function: &Function) -> Self {
        Self::BuiltIn { signature: function.signature(), doc: function.doc }
    }
}

/// What one call has turned out to be, on all the threads that ran it.
#[derive(Default)]
pub struct Dispatches(AtomicU32);

impl Dispatches {
    /// The call ran a construction. The lower numbers are places among a function's namesakes.
    pub const KIND: usize = 30;
    /// It read a field of a record, or called a variable.
    pub const NO_BUILT_IN: usize = 31;

    /// Notes one run.
    pub fn note(&self, which: usize) {
        if !self.has(which) {
            self.0.fetch_or(1 << which, Ordering::Relaxed);
        }
    }

    fn has(&self, which: usize) -> bool {
        self.0.load(Ordering::Relaxed) & 1 << which != 0
    }

    fn is_empty(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }
}

/// A name as the resolver leaves it, with each meaning that running it may choose.
pub struct OpenName {
    name: String,
    pub place: Span,
    meanings: Vec<(usize, NameMeaning)>,
    pub dispatches: Arc<Dispatches>,
}

impl OpenName {
    /// One whose meaning is settled.
    pub fn settled(name: &str, place: &Span, meaning: NameMeaning) -> Self {
        let meanings = vec![(0, meaning)];
        Self { name: name.into(), place: place.clone(), meanings, dispatches: Arc::default() }
    }

    /// The name of some built-ins, and perhaps of a kind.
    pub fn built_in(name: &str, place: &Span, functions: &[Function], is_kind: bool) -> Self {
        let mut meanings: Vec<_> = functions.iter().map(NameMeaning::from).enumerate().collect();
        meanings.extend(is_kind.then_some((Dispatches::KIND, NameMeaning::Kind)));
        Self { name: name.into(), place: place.clone(), meanings, dispatches: Arc::default() }
    }

    /// One use for each meaning that ran. A call that never ran keeps all its meanings.
    fn into_uses(self) -> impl Iterator<Item = NameUse> {
        let Self { name, place, meanings, dispatches } = self;
        let chosen = meanings
            .into_iter()
            .filter(move |(which, _)| dispatches.is_empty() || dispatches.has(*which));
        chosen.map(move |(_, meaning)| NameUse {
            name: name.clone(),
            place: place.clone(),
            meaning,
        })
    }
}

/// The uses of some names, in the order in which they stand.
pub fn settle(names: Vec<OpenName>) -> Vec<NameUse> {
    let mut uses: Vec<NameUse> = names.into_iter().flat_map(OpenName::into_uses).collect();
    uses.sort_by_key(|own| own.place.start);
    uses.shrink_to_fit();
    uses
}

/// Moves uses from some code, which starts at an offset, to the same code as it is `quoted`.
pub fn requote(uses: &mut [NameUse], code: &str, offset: usize, quoted: &str) {
    let tokens = (code != quoted).then(|| (token_spans(code), token_spans(quoted)));

    for NameUse { place, .. } in uses {
        let own = place.start.saturating_sub(offset)..place.end.saturating_sub(offset);
        *place = match &tokens {
            None => own,
            Some((before, after)) => {
                let first = before.partition_point(|token| token.end <= own.start);
                let past = before.partition_point(|token| token.start < own.end);
                match after.get(first..past) {
                    Some(run @ [start, ..]) => start.start..run[run.len() - 1].end,
                    _ => 0..0,
                }
            }
        };
    }
}

/// Those that quoting keeps. It drops spaces, comments and the margin of a block quote.
fn token_spans(code: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut at = 0;
    for (role, piece) in highlight(code) {
        if role != CodeRole::Comment && !piece.trim_matches('>').trim().is_empty() {
            spans.push(at..at + piece.len());
        }
        at += piece.len();
    }
    spans
}
