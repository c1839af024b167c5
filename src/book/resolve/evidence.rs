//! Explains claims: how each was checked, what it rests on, and what its names mean.

use super::glossary::{self, Glossary};
use super::{claim_tex, claims};
use crate::book::computed::Book;
use crate::book::formula_checks::CheckedFormula;
use crate::book::manuscript::DirectiveId;
use crate::document::{Claim, ClaimStatus, Evidence, ExplainedClaim, GlossaryEntry, TexFormula};
use crate::eval::{Checked, ClaimReach, NameUse, Supply};
use std::collections::HashSet;
use std::sync::Arc;

/// The claims of one directive or formula, and all that they rest on.
pub struct Explanation<'a> {
    book: &'a Book,
    pub claims: Vec<ExplainedClaim<'a>>,
    names: Vec<&'a NameUse>,
    /// The data that it has read itself.
    supplies: Vec<&'a Supply>,
    is_supplied: bool,
    /// Whether some claim compares expressions as such.
    is_of_expressions: bool,
}

impl<'a> Explanation<'a> {
    /// That of a directive.
    pub fn of_directive(book: &'a Book, id: DirectiveId) -> Self {
        let all = book.product(id).map(claims::of_product).unwrap_or_default();
        Self {
            book,
            is_of_expressions: all.iter().any(|(checked, _)| checked.reach.is_of_expressions()),
            names: all.iter().flat_map(|(checked, _)| &checked.names).collect(),
            claims: all.into_iter().map(|(own, claim)| explained(book, own, claim)).collect(),
            supplies: book.provenance.supplies(id).collect(),
            is_supplied: book.provenance.is_supplied(id),
        }
    }

    /// That of a formula with a mark.
    pub fn of_formula(
        book: &'a Book,
        checked: &'a CheckedFormula,
        claim: Claim<'a>,
        formula: Option<Arc<TexFormula>>,
    ) -> Self {
        Self {
            book,
            claims: vec![ExplainedClaim { claim, code: Vec::new(), mathematics: formula }],
            names: checked.names.iter().collect(),
            supplies: checked.supplies.iter().collect(),
            is_supplied: false,
            is_of_expressions: false,
        }
    }

    /// What its mark opens. A claim that proves nothing is no part of a mark.
    pub fn into_evidence(mut self) -> Evidence<'a> {
        self.claims.retain(|own| own.claim.status != ClaimStatus::NotTested);

        let mut statuses: Vec<ClaimStatus> = Vec::new();
        for ExplainedClaim { claim, .. } in &self.claims {
            if !statuses.contains(&claim.status) {
                statuses.push(claim.status);
            }
        }

        let glossary = Glossary { book: self.book };
        let mut terms: Vec<_> = statuses.iter().map(|own| glossary.word(own.label())).collect();
        terms.extend(self.cautions());
        terms.extend(self.meanings());
        terms.shrink_to_fit();
        Evidence { claims: self.claims, terms }
    }

    /// What its row in the list of checks adds to its claims, whose code links to all the rest.
    pub fn brief_terms(&self) -> Vec<GlossaryEntry<'a>> {
        let mut terms = self.cautions();
        if self.claims.iter().all(|own| own.code.is_empty()) {
            terms.extend(self.meanings());
        }
        terms
    }

    fn cautions(&self) -> Vec<GlossaryEntry<'a>> {
        let symbols = self.is_of_expressions.then(|| Glossary { book: self.book }.word("symbols"));
        symbols.into_iter().chain(self.supply()).collect()
    }

    fn supply(&self) -> Option<GlossaryEntry<'a>> {
        let provenance = &self.book.provenance;
        let mut named = self.names.iter().filter_map(|name| provenance.place_of(name));
        let is_supplied = self.is_supplied
            || !self.supplies.is_empty()
            || named.any(|id| provenance.is_supplied(id));

        let glossary = Glossary { book: self.book };
        is_supplied.then(|| {
            let mut entry = glossary.word(glossary::SUPPLIED);
            entry.meaning.extend(glossary.sources(self.supplies.iter().copied()));
            entry
        })
    }

    fn meanings(&self) -> Vec<GlossaryEntry<'a>> {
        let mut seen = HashSet::new();
        let names = self.names.iter().filter(|own| seen.insert((&own.name, &own.meaning)));
        names.map(|name| Glossary { book: self.book }.in_brief(name)).collect()
    }
}

fn explained<'a>(book: &'a Book, checked: &'a Checked, claim: Claim<'a>) -> ExplainedClaim<'a> {
    let status = match (claim.status, checked.reach) {
        (ClaimStatus::Holds, ClaimReach::Cases | ClaimReach::CasesOfExpressions) => {
            ClaimStatus::Tested
        }
        (ClaimStatus::Holds, ClaimReach::Symbols) => ClaimStatus::Proved,
        (status, _) => status,
    };
    ExplainedClaim {
        claim: Claim { status, ..claim },
        code: Glossary { book }.linked(&checked.text, 0, &checked.names),
        mathematics: claim_tex::formula(checked).map(Arc::new),
    }
}
