//! A solid with its labels on it.

use super::check;
use super::polyhedron::Motion;
use super::scheme::Scheme;
use crate::maths::check::{Verdict, require};

/// A scheme, and labels that may or may not answer it.
#[derive(Debug, Clone, PartialEq)]
pub struct Solid {
    /// What is labelled and summed.
    pub scheme: Scheme,
    /// One for each site, or none when the scheme has no labelling.
    pub labels: Vec<i64>,
}

impl Solid {
    /// The labels in each group, by the checker.
    pub fn sets(&self) -> Vec<Vec<i64>> {
        check::sets(&self.scheme, &self.labels)
    }

    /// Whether the labels are the scheme's numbers, and each group has the total or else the same
    /// mean as every other. This is the checker's verdict.
    pub fn magic(&self) -> Verdict {
        require(!self.labels.is_empty(), || self.scheme.obstacle())?;
        check::magic(&self.scheme, &self.labels)
    }

    /// The labels after a motion.
    fn moved(&self, motion: &Motion) -> Vec<i64> {
        motion.images.iter().filter_map(|&site| self.labels.get(site).copied()).collect()
    }

    /// The mirror image.
    pub fn reflected(&self) -> Self {
        let symmetries = self.scheme.symmetries();
        let mirror = symmetries.iter().find(|motion| !motion.is_rotation);
        let labels = self.moved(mirror.expect("each of the shapes is its own mirror image"));
        Self { scheme: self.scheme.clone(), labels }
    }

    /// Whether some rotation, or with `mirrors` some reflection too, takes one labelling to the
    /// other. A solid without labels has no labelling, and so is congruent to nothing.
    pub fn is_congruent(&self, other: &Self, mirrors: bool) -> bool {
        let has_same_sites =
            self.scheme.shape == other.scheme.shape && self.scheme.label == other.scheme.label;
        if !has_same_sites || self.labels.is_empty() {
            return false;
        }

        let symmetries = self.scheme.symmetries();
        let mut motions = symmetries.iter().filter(|motion| mirrors || motion.is_rotation);
        motions.any(|motion| other.moved(motion) == self.labels)
    }
}
