//! What a reader is told about claims.

use super::formula::TexFormula;
use super::link::Destination;
use std::sync::Arc;

/// A claim, and what checking it showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Claim<'a> {
    /// As the author wrote it.
    pub text: &'a str,
    /// For a claim that something fails, the witness. For an identity, how far it holds.
    pub evidence: Option<&'a str>,
    pub status: ClaimStatus,
    /// Whether it is about a figure as it was made, before `transform=` changed it.
    pub is_before_transform: bool,
}

/// What checking a claim showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClaimStatus {
    Holds,
    /// It holds with its letters left as symbols.
    Proved,
    /// It holds over a stated range.
    Tested,
    /// Only a claim that its author says is false reaches a page like this.
    Fails,
    /// It proves nothing, as when it tested no case.
    NotTested,
}

impl ClaimStatus {
    /// The key of the label that says it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Proved => "proved",
            Self::Tested => "tested",
            Self::Fails => "fails",
            Self::NotTested => "not_tested",
        }
    }
}

/// A claim as a reader can follow it.
#[derive(Debug, Clone)]
pub struct ExplainedClaim<'a> {
    /// Its status says whether it was proved or only tested.
    pub claim: Claim<'a>,
    /// It is empty if the claim is a formula of the author's.
    pub code: LinkedCode<'a>,
    pub mathematics: Option<Arc<TexFormula>>,
}

/// Code in which each name leads to its meaning.
pub type LinkedCode<'a> = Vec<CodePiece<'a>>;

/// A name, or what stands between two.
#[derive(Debug, Clone)]
pub struct CodePiece<'a> {
    pub text: &'a str,
    pub destination: Option<Destination<'a>>,
}
