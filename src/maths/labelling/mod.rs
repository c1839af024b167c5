//! One engine for every labelling: distinct numbers on sites, so that groups of sites have stated
//! sums. It can list all the labellings, or look for one where they are too many to list.

mod listing;
mod problem;
mod tabu;

pub use problem::{LabellingProblem, SiteGroup};
