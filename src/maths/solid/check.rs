//! Decides whether a labelled solid is magic.
//!
//! The search for labellings forms its groups by comparing lists of vertices. This works them out
//! afresh from where the parts lie in space, and shares only the polyhedron itself, which is also
//! what the figure draws.

use crate::maths::check::{Verdict, commonest, require};
use crate::maths::solid::part::SolidPart;
use crate::maths::solid::scheme::Scheme;
use crate::maths::solid::shape::{Polyhedron, Vector, cross, dot};
use num_rational::Ratio;

/// Far above the rounding errors in the coordinates, and far below any true distance between parts.
const ROUNDING: f64 = 1e-9;

/// A part of the solid, as it is seen from the centre.
enum Patch {
    Vertex(Vector),
    Edge(Vector, Vector),
    /// Its corners, anticlockwise from outside.
    Face(Vec<Vector>),
    /// The vertices on a great circle.
    Circle(Vec<Vector>),
}

fn patches(polyhedron: &Polyhedron, part: SolidPart) -> Vec<Patch> {
    let Polyhedron { vertices, edges, faces, circles } = polyhedron;
    let points = |list: &[usize]| list.iter().map(|&vertex| vertices[vertex]).collect();
    match part {
        SolidPart::Vertices => vertices.iter().map(|&point| Patch::Vertex(point)).collect(),
        SolidPart::Edges => {
            edges.iter().map(|ends| Patch::Edge(vertices[ends[0]], vertices[ends[1]])).collect()
        }
        SolidPart::Faces => faces.iter().map(|face| Patch::Face(points(face))).collect(),
        SolidPart::Circles => circles.iter().map(|circle| Patch::Circle(points(circle))).collect(),
    }
}

impl Patch {
    /// Whether the ray from the centre through `point` meets this part, boundary included.
    fn holds(&self, point: Vector) -> bool {
        // Positive if the point is left of the great circle from a to b, and zero if on it.
        let side = |a: Vector, b: Vector| dot(cross(a, b), point);
        match self {
            Self::Vertex(vertex) => dot(*vertex, point) > 1.0 - ROUNDING,
            Self::Edge(a, b) => {
                let pole = cross(*a, *b);
                let is_between = side(pole, *a) > -ROUNDING && side(*b, pole) > -ROUNDING;
                side(*a, *b).abs() < ROUNDING && is_between
            }
            Self::Face(corners) => {
                let next = corners.iter().cycle().skip(1);
                corners.iter().zip(next).all(|(&a, &b)| side(a, b) > -ROUNDING)
            }
            Self::Circle(points) => points.iter().all(|&b| side(points[0], b).abs() < ROUNDING),
        }
    }

    /// Whether all of this part lies on another.
    fn lies_on(&self, other: &Self) -> bool {
        match self {
            Self::Vertex(point) => other.holds(*point),
            Self::Edge(a, b) => other.holds(*a) && other.holds(*b),
            Self::Face(points) | Self::Circle(points) => {
                points.iter().all(|&point| other.holds(point))
            }
        }
    }
}

/// For each part that is summed around, the labels of the parts that touch it.
pub fn sets(scheme: &Scheme, labels: &[i64]) -> Vec<Vec<i64>> {
    let polyhedron = scheme.shape.polyhedron();
    let sites = patches(polyhedron, scheme.label);

    let labels_around = |part: &Patch| {
        let labelled = sites.iter().zip(labels);
        let touching = labelled.filter(|(site, _)| site.lies_on(part) || part.lies_on(site));
        touching.map(|(_, &label)| label).collect()
    };
    patches(polyhedron, scheme.around).iter().map(labels_around).collect()
}

/// Each site has one of the scheme's numbers, each number is used once, and every set has the
/// scheme's total. Without a total, every set has the same mean.
pub fn magic(scheme: &Scheme, labels: &[i64]) -> Verdict {
    let sites = patches(scheme.shape.polyhedron(), scheme.label).len();
    require(labels.len() == sites && scheme.numbers.len() == sites, || {
        format!("it needs {sites} labels and numbers, one for each {}", scheme.label.singular())
    })?;
    for number in &scheme.numbers {
        let times = labels.iter().filter(|&label| label == number).count();
        require(times == 1, || format!("{number} is used {times} times"))?;
    }
    for label in labels {
        require(scheme.numbers.contains(label), || format!("{label} is not one of the numbers"))?;
    }

    let sets = sets(scheme, labels);
    let place = scheme.around.singular();
    require(!sets.is_empty() && sets.iter().all(|set| !set.is_empty()), || {
        format!("there is nothing to sum around a {place}")
    })?;

    let mean = common_mean(labels, &sets);
    for set in &sets {
        let sum: i64 = set.iter().sum();
        let wanted = match scheme.total {
            Some(total) => Ratio::from(total),
            None => mean * set.len() as i64,
        };
        require(wanted == Ratio::from(sum), || {
            let terms: Vec<String> = set.iter().map(i64::to_string).collect();
            format!("the {place} with {} sums to {sum}, not {wanted}", terms.join(" + "))
        })?;
    }
    Ok(())
}

/// The mean that the sets share, if they share one. Otherwise it only chooses the set to blame.
fn common_mean(labels: &[i64], sets: &[Vec<i64>]) -> Ratio<i64> {
    let mean = |numbers: &[i64]| Ratio::new(numbers.iter().sum(), numbers.len() as i64);
    let times = |label: &i64| sets.iter().filter(|set| set.contains(label)).count();

    // If every label is counted equally often, a common mean can only be that of all the labels.
    if labels.iter().all(|label| times(label) == times(&labels[0])) {
        return mean(labels);
    }
    let means: Vec<Ratio<i64>> = sets.iter().map(|set| mean(set)).collect();
    *commonest(&means)
}
