//! What a labelling must do.

/// Some sites, numbered from 0, and the sum that their labels must have.
#[derive(Debug, Clone)]
pub struct SiteGroup {
    /// No site comes twice.
    pub sites: Vec<usize>,
    /// What their labels must add up to.
    pub sum: i64,
}

/// Asks for one number on each site. There are as many sites as numbers, and at most 64.
#[derive(Debug, Clone)]
pub struct LabellingProblem {
    /// Ascending, and all different.
    pub numbers: Vec<i64>,
    /// At most 64 of them.
    pub groups: Vec<SiteGroup>,
}
