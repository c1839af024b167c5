//! One flat picture of a solid, and how much room it leaves for labels.

use crate::maths::solid::SolidPart;
use crate::maths::solid::shape::{SolidShape, Vector, cross, dot, unit};

/// A point of a panel.
pub type Spot = [f64; 2];

/// The compass lies on a sphere, so its edges are arcs, drawn in this many straight pieces.
const ARC_PIECES: u8 = 8;

/// One picture, about two units across.
#[derive(Default, Clone)]
pub struct Panel {
    pub faces: Vec<SeenFace>,
    pub edges: Vec<SeenEdge>,
    pub labels: Vec<SeenLabel>,
}

#[derive(Clone)]
pub struct SeenFace {
    pub outline: Vec<Spot>,
    /// How far it is turned from the light, from 0 to 2.
    pub shade: u8,
}

#[derive(Clone)]
pub struct SeenEdge {
    ends: Vec<usize>,
    pub course: Vec<Spot>,
}

#[derive(Clone)]
pub struct SeenLabel {
    /// Its place among the solid's labels.
    pub site: usize,
    /// Those of the face, edge or vertex that it is on.
    pub vertices: Vec<usize>,
    pub at: Spot,
}

/// How a solid is looked at.
pub struct Projection<'a> {
    /// Whether a face, given as its vertices, is seen.
    pub sees: &'a dyn Fn(&[usize]) -> bool,
    pub light: Option<Vector>,
    pub project: &'a dyn Fn(Vector) -> Spot,
}

pub fn distance(a: Spot, b: Spot) -> f64 {
    let (dx, dy) = (a[0] - b[0], a[1] - b[1]);
    (dx * dx + dy * dy).sqrt()
}

/// The point a fraction `t` of the way from `a` to `b`.
pub fn between(a: Spot, b: Spot, t: f64) -> Spot {
    [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]
}

fn distance_to_segment(p: Spot, a: Spot, b: Spot) -> f64 {
    let product = (p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1]);
    let along = product / (distance(a, b) * distance(a, b));
    distance(p, between(a, b, along.clamp(0.0, 1.0)))
}

/// The middle of some corners: for a triangle, the centre of its inscribed circle.
pub fn middle(corners: &[Spot]) -> Spot {
    let weight = |k: usize| {
        if corners.len() == 3 { distance(corners[(k + 1) % 3], corners[(k + 2) % 3]) } else { 1.0 }
    };
    let total: f64 = (0..corners.len()).map(weight).sum();
    let weighted =
        |axis: usize| (0..corners.len()).map(|k| corners[k][axis] * weight(k)).sum::<f64>();
    [weighted(0) / total, weighted(1) / total]
}

/// The centre of the circle inscribed in a triangle on the sphere.
fn spherical_middle(corners: [Vector; 3]) -> Vector {
    let normals = [0, 1, 2].map(|k| cross(corners[(k + 1) % 3], corners[(k + 2) % 3]));
    let sides = normals.map(|normal| dot(normal, normal).sqrt());
    unit(std::array::from_fn(|axis| (0..3).map(|k| corners[k][axis] * sides[k]).sum()))
}

impl Projection<'_> {
    /// The faces that are seen, with their edges and the places of their labels.
    pub fn panel(&self, shape: SolidShape, labelled: SolidPart) -> Panel {
        let solid = shape.polyhedron();
        let faces: Vec<&Vec<usize>> = solid.faces.iter().filter(|face| (self.sees)(face)).collect();
        let is_seen = |part: &[usize]| {
            faces.iter().any(|face| part.iter().all(|vertex| face.contains(vertex)))
        };

        let mut panel = Panel::default();
        panel.faces.extend(faces.iter().map(|face| self.face(shape, face)));
        for edge in solid.edges.iter().filter(|edge| is_seen(edge)) {
            let course = self.course(shape, edge[0], edge[1]);
            panel.edges.push(SeenEdge { ends: edge.clone(), course });
        }
        for (site, vertices) in labelled.of(shape).into_iter().enumerate() {
            if is_seen(&vertices) {
                panel.labels.push(SeenLabel { site, at: self.middle(shape, &vertices), vertices });
            }
        }
        panel
    }

    fn course(&self, shape: SolidShape, from: usize, to: usize) -> Vec<Spot> {
        let vertices = &shape.polyhedron().vertices;
        let pieces = if shape == SolidShape::Compass { ARC_PIECES } else { 1 };
        let spot = |piece: u8| {
            let t = f64::from(piece) / f64::from(pieces);
            let mixed =
                std::array::from_fn(|k| vertices[from][k] * (1.0 - t) + vertices[to][k] * t);
            (self.project)(unit(mixed))
        };
        (0..=pieces).map(spot).collect()
    }

    fn face(&self, shape: SolidShape, face: &[usize]) -> SeenFace {
        let mut outline = Vec::new();
        for (k, &from) in face.iter().enumerate() {
            outline.extend(&self.course(shape, from, face[(k + 1) % face.len()])[1..]);
        }

        let facing = unit(shape.polyhedron().centre(face));
        let shade =
            self.light.map_or(0.0, |light| (2.6 - 2.9 * dot(facing, light)).clamp(0.0, 2.0));
        SeenFace { outline, shade: shade as u8 }
    }

    fn middle(&self, shape: SolidShape, site: &[usize]) -> Spot {
        let vertices = &shape.polyhedron().vertices;
        if let (SolidShape::Compass, &[a, b, c]) = (shape, site) {
            return (self.project)(spherical_middle([a, b, c].map(|vertex| vertices[vertex])));
        }
        middle(&site.iter().map(|&vertex| (self.project)(vertices[vertex])).collect::<Vec<_>>())
    }
}

impl Panel {
    /// The radius of the largest labels that touch no other label, and no edge but their own.
    pub fn room(&self) -> f64 {
        let mut room = f64::MAX;
        for (k, label) in self.labels.iter().enumerate() {
            for other in &self.labels[..k] {
                room = room.min(distance(label.at, other.at) / 2.4);
            }

            let is_own =
                |edge: &SeenEdge| label.vertices.iter().all(|vertex| edge.ends.contains(vertex));
            for edge in self.edges.iter().filter(|edge| !is_own(edge)) {
                for piece in edge.course.windows(2) {
                    room = room.min(distance_to_segment(label.at, piece[0], piece[1]));
                }
            }
        }
        room
    }
}
