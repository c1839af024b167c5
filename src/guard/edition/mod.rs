//! Released editions, what has changed since, and the errata that account for it.
//!
//! `settle` compares a book with what is `published`, keeps its numbers, and makes its `history`.
//! `reconciliation` holds that to the errata, and `release` makes the next record from both.

mod anchors;
pub mod corrections;
mod coverage;
mod declared;
mod differences;
mod first_format;
mod first_notes;
pub mod history;
mod layout;
mod ledger;
mod lineage;
pub mod listing;
mod numbers;
mod objections;
mod pairs;
pub mod published;
mod recognition;
pub mod reconciliation;
pub mod release;
mod scopes;
pub mod settle;
pub mod shown;
mod store;
mod succession;
mod targets;
mod traces;
pub mod wants;
