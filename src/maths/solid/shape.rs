//! The solids, from the coordinates of their vertices.

pub use super::polyhedron::Polyhedron;
pub use super::vector::{Vector, cross, dot, minus, unit};

use super::polyhedron::centre;
use super::vector::TINY;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// The solids that can be labelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolidShape {
    /// Four triangles.
    Tetrahedron,
    /// Six squares.
    Cube,
    /// Eight triangles.
    Octahedron,
    /// Twelve pentagons.
    Dodecahedron,
    /// Twenty triangles.
    Icosahedron,
    /// Six squares and eight triangles.
    Cuboctahedron,
    /// The 48 triangles into which a cube's nine planes of symmetry cut a sphere.
    Compass,
}

impl SolidShape {
    /// Each shape, by the name that authors write.
    pub const ALL: [(&str, Self); 7] = [
        ("tetrahedron", Self::Tetrahedron),
        ("cube", Self::Cube),
        ("octahedron", Self::Octahedron),
        ("dodecahedron", Self::Dodecahedron),
        ("icosahedron", Self::Icosahedron),
        ("cuboctahedron", Self::Cuboctahedron),
        ("compass", Self::Compass),
    ];

    /// Where it stands in [`Self::ALL`].
    fn place(self) -> usize {
        Self::ALL.iter().position(|(_, shape)| *shape == self).expect("every shape has a name")
    }

    /// The name that authors write.
    pub fn name(self) -> &'static str {
        Self::ALL[self.place()].0
    }

    /// Its parts, which are worked out once.
    pub fn polyhedron(self) -> &'static Polyhedron {
        const SHAPES: usize = SolidShape::ALL.len();
        static BUILT: [OnceLock<Polyhedron>; SHAPES] = [const { OnceLock::new() }; SHAPES];
        BUILT[self.place()].get_or_init(|| self.build())
    }

    /// The vertices as they are usually written, before they are put on the sphere.
    pub fn corners(self) -> Vec<Vector> {
        let golden = (1.0 + 5f64.sqrt()) / 2.0;
        let mut points: Vec<Vector> = match self {
            Self::Tetrahedron => {
                lattice(&[3]).into_iter().filter(|[x, y, z]| x * y * z > 0.0).collect()
            }
            Self::Cube => lattice(&[3]),
            Self::Octahedron => lattice(&[1]),
            Self::Dodecahedron => {
                three_rectangles(1.0 / golden, golden).chain(lattice(&[3])).collect()
            }
            Self::Icosahedron => three_rectangles(1.0, golden).collect(),
            Self::Cuboctahedron => lattice(&[2]),
            Self::Compass => lattice(&[1, 2, 3]),
        };

        points.sort_by_key(|&point| rounded(point));
        points
    }

    fn build(self) -> Polyhedron {
        let corners = self.corners();
        let vertices: Vec<Vector> = corners.iter().copied().map(unit).collect();
        if self == Self::Compass {
            return Polyhedron::new(vertices, compass_faces(&corners), compass_circles(&corners));
        }

        let mut faces = hull(&vertices);
        faces.sort_by_key(|face| (Reverse(face.len()), rounded(centre(&vertices, face))));
        Polyhedron::new(vertices, faces, Vec::new())
    }
}

/// The points of {−1, 0, 1}³ with one of the given numbers of non-zero coordinates.
fn lattice(nonzero: &[usize]) -> Vec<Vector> {
    let points = (0..27).map(|k| [k / 9, k / 3 % 3, k % 3].map(|x| f64::from(x - 1)));
    points.filter(|&point| nonzero.contains(&(dot(point, point) as usize))).collect()
}

/// (0, ±a, ±b) and its cyclic shifts.
fn three_rectangles(a: f64, b: f64) -> impl Iterator<Item = Vector> {
    let signed = [(a, b), (a, -b), (-a, b), (-a, -b)];
    signed.into_iter().flat_map(|(a, b)| [[0.0, a, b], [b, 0.0, a], [a, b, 0.0]])
}

/// Coordinates that can be compared exactly, so that the order of parts is the same everywhere.
fn rounded(point: Vector) -> [i64; 3] {
    point.map(|x| (x / TINY).round() as i64)
}

/// An axis, an edge point and a corner, each got from the last by making one zero non-zero.
fn compass_faces(points: &[Vector]) -> Vec<Vec<usize>> {
    let next = |from: usize| {
        let nonzero = dot(points[from], points[from]);
        (0..points.len()).filter(move |&to| {
            dot(points[to], points[to]) == nonzero + 1.0 && dot(points[from], points[to]) == nonzero
        })
    };

    let mut faces = Vec::new();
    for axis in 0..points.len() {
        for edge in next(axis) {
            faces.extend(next(edge).map(|corner| vec![axis, edge, corner]));
        }
    }
    faces
}

/// The equator of each opposite pair of axes and of edge points.
fn compass_circles(points: &[Vector]) -> Vec<Vec<usize>> {
    let poles = lattice(&[1, 2]).into_iter().filter(|&pole| rounded(pole) > [0; 3]);
    let equator = |pole| (0..points.len()).filter(|&v| dot(points[v], pole) == 0.0).collect();
    poles.map(equator).collect()
}

/// The faces of a convex solid are the planes through three vertices that have none outside them.
fn hull(points: &[Vector]) -> Vec<Vec<usize>> {
    let mut faces = BTreeSet::new();
    for (a, &origin) in points.iter().enumerate() {
        for b in 0..a {
            for c in 0..b {
                let normal = cross(minus(points[b], origin), minus(points[c], origin));
                let height = |v: usize| dot(normal, minus(points[v], origin));

                let none_above = (0..points.len()).all(|v| height(v) < TINY);
                let none_below = (0..points.len()).all(|v| height(v) > -TINY);
                if none_above || none_below {
                    faces.insert((0..points.len()).filter(|&v| height(v).abs() < TINY).collect());
                }
            }
        }
    }
    faces.into_iter().collect()
}
