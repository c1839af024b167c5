//! The question that a magic solid answers. A *site* is a part that bears a label.

use super::part::SolidPart;
use super::polyhedron::Motion;
use super::shape::SolidShape;
use crate::maths::{Made, Refusal};

/// Keeps every sum of labels, and every squared miss, within a machine word.
pub const MAX_LABEL: i64 = 1_000_000;

/// The search keeps a set of sites in one word.
const MAX_SITES: usize = 64;

/// Which numbers go on which parts of a solid, and which sums they must have.
#[derive(Debug, Clone, PartialEq)]
pub struct Scheme {
    /// The solid.
    pub shape: SolidShape,
    /// The parts that bear the labels.
    pub label: SolidPart,
    /// Each of these parts has a group, of the sites that touch it.
    pub around: SolidPart,
    /// Ascending, one for each site.
    pub numbers: Vec<i64>,
    /// The sum of every group. Without one, the search gives each group its share: its size times
    /// the mean of the numbers.
    pub total: Option<i64>,
}

impl Scheme {
    /// A scheme with the numbers from 1. Parts that are not given are the usual ones for the shape.
    pub fn new(
        shape: SolidShape,
        label: Option<SolidPart>,
        around: Option<SolidPart>,
    ) -> Made<Self> {
        use SolidPart::{Circles, Edges, Faces, Vertices};

        let label = label.unwrap_or(if shape == SolidShape::Cube { Vertices } else { Faces });
        let around = around.unwrap_or(match label {
            Vertices if shape == SolidShape::Compass => Circles,
            Vertices => Faces,
            Faces | Edges | Circles => Vertices,
        });

        if label == Circles || around == Edges || label == around || around.of(shape).is_empty() {
            let (label, shape, around) = (label.name(), shape.name(), around.name());
            let reason = format!("{label} of the {shape} cannot be summed around {around}");
            return Err(Refusal::new(reason).help(
                "label faces, vertices or edges, and sum them around vertices, faces, \
                 or the compass's circles",
            ));
        }

        let sites = label.of(shape).len();
        if sites > MAX_SITES || (around == Circles && label != Vertices) {
            return Err(Refusal::new("the compass is labelled by faces, or by nodes"));
        }
        Ok(Self { shape, label, around, numbers: (1..=sites as i64).collect(), total: None })
    }

    /// Every symmetry of the shape, on the sites.
    pub(super) fn symmetries(&self) -> Vec<Motion> {
        let sites = self.label.of(self.shape);
        let on_sites = |of_vertices: Motion| {
            let image = |site: &Vec<usize>| {
                let is_image = |other: &Vec<usize>| {
                    site.iter().all(|&vertex| other.contains(&of_vertices.images[vertex]))
                };
                sites.iter().position(is_image).expect("a symmetry takes sites to sites")
            };
            Motion { images: sites.iter().map(image).collect(), ..of_vertices }
        };
        self.shape.polyhedron().symmetries().into_iter().map(on_sites).collect()
    }
}
