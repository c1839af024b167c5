//! Tests through the real binary, with a fixture book for each.

mod bundled;
mod chapters;
mod checkers;
mod citations;
mod claims;
mod editions;
mod figures;
mod folders;
mod grammar;
mod grids;
mod harness;
mod imports;
mod layers;
mod limits;
mod manual;
mod marks_and_words;
mod open_core;
mod outside;
mod pinned;
mod publishing;
mod puzzles;
mod snapshots;
mod solids;
mod squares;
mod tours;
mod values_in_formulas;
