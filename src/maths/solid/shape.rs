//! The solids, from the coordinates of their vertices.

pub type Vector = [f64; 3];

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
}

pub fn minus(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|k| a[k] - b[k])
}

pub fn unit(a: Vector) -> Vector {
    a.map(|x| x / dot(a, a).sqrt())
}

const TINY: f64 = 1e-6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolidShape {
    Tetrahedron,
    Cube,
    Octahedron,
    Dodecahedron,
    Icosahedron,
    Cuboctahedron,
    Compass,
}

/// Vertices lie on the unit sphere, in order of their coordinates.
#[derive(Debug, Clone)]
pub struct Polyhedron {
    pub vertices: Vec<Vector>,
    /// Anticlockwise from outside.
    pub faces: Vec<Vec<usize>>,
    pub edges: Vec<Vec<usize>>,
    /// The vertices on each great circle. Only the compass has any.
    pub circles: Vec<Vec<usize>>,
}

/// The points of {−1, 0, 1}³ with one of the given numbers of non-zero coordinates.
pub fn lattice(nonzero: &[usize]) -> Vec<Vector> {
    let points = (0..27).map(|k| [k / 9, k / 3 % 3, k % 3].map(|x| f64::from(x - 1)));
    points.filter(|&point| nonzero.contains(&(dot(point, point) as usize))).collect()
}

/// (0, ±a, ±b) and its cyclic shifts.
fn three_rectangles(a: f64, b: f64) -> impl Iterator<Item = Vector> {
    [(a, b), (a, -b), (-a, b), (-a, -b)]
        .into_iter()
        .flat_map(|(a, b)| [[0.0, a, b], [b, 0.0, a], [a, b, 0.0]])
}

fn by_coordinates(point: Vector) -> [i64; 3] {
    point.map(|x| (x / TINY).round() as i64)
}

impl SolidShape {
    pub const ALL: [(&str, Self); 7] = [
        ("tetrahedron", Self::Tetrahedron),
        ("cube", Self::Cube),
        ("octahedron", Self::Octahedron),
        ("dodecahedron", Self::Dodecahedron),
        ("icosahedron", Self::Icosahedron),
        ("cuboctahedron", Self::Cuboctahedron),
        ("compass", Self::Compass),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub fn polyhedron(self) -> &'static Polyhedron {
        static BUILT: [std::sync::OnceLock<Polyhedron>; 7] =
            [const { std::sync::OnceLock::new() }; 7];
        BUILT[self as usize].get_or_init(|| self.build())
    }

    /// The vertices as they are usually written, before they are put on the sphere.
    pub fn corners(self) -> Vec<Vector> {
        let golden = (1.0 + 5f64.sqrt()) / 2.0;
        let mut points: Vec<Vector> = match self {
            Self::Tetrahedron => {
                lattice(&[3]).into_iter().filter(|p| p[0] * p[1] * p[2] > 0.0).collect()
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
        points.sort_by_key(|&point| by_coordinates(point));
        points
    }

    fn build(self) -> Polyhedron {
        let corners = self.corners();
        let vertices: Vec<Vector> = corners.iter().copied().map(unit).collect();
        let mut solid =
            Polyhedron { vertices, faces: Vec::new(), edges: Vec::new(), circles: Vec::new() };
        let mut faces =
            if self == Self::Compass { compass_faces(&corners) } else { hull(&solid.vertices) };
        if self != Self::Compass {
            faces.sort_by_key(|face| (usize::MAX - face.len(), by_coordinates(solid.centre(face))));
        }
        solid.faces = faces.into_iter().map(|face| solid.anticlockwise(face)).collect();
        let sides =
            solid.faces.iter().flat_map(|f| (0..f.len()).map(|k| vec![f[k], f[(k + 1) % f.len()]]));
        solid.edges = sides.filter(|side| side[0] < side[1]).collect();
        solid.edges.sort();
        if self == Self::Compass {
            let poles = lattice(&[1, 2]).into_iter().filter(|&pole| by_coordinates(pole) > [0; 3]);
            let equator =
                |pole| (0..corners.len()).filter(|&v| dot(corners[v], pole) == 0.0).collect();
            solid.circles = poles.map(equator).collect();
        }
        solid
    }
}

/// An axis, an edge point and a corner, each got from the last by making one zero non-zero.
fn compass_faces(points: &[Vector]) -> Vec<Vec<usize>> {
    let next = |from: usize| {
        let size = dot(points[from], points[from]);
        (0..points.len()).filter(move |&to| {
            dot(points[to], points[to]) == size + 1.0 && dot(points[from], points[to]) == size
        })
    };
    (0..points.len())
        .flat_map(|a| next(a).flat_map(move |b| next(b).map(move |c| vec![a, b, c])))
        .collect()
}

/// The faces of a convex solid are the planes through three vertices that have none outside them.
fn hull(points: &[Vector]) -> Vec<Vec<usize>> {
    let mut faces = std::collections::BTreeSet::new();
    for (a, b, c) in
        (0..points.len()).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| (a, b, c))))
    {
        let normal = cross(minus(points[b], points[a]), minus(points[c], points[a]));
        let height = |v: usize| dot(normal, minus(points[v], points[a]));
        if [1.0, -1.0].iter().any(|side| (0..points.len()).all(|v| side * height(v) < TINY)) {
            faces.insert((0..points.len()).filter(|&v| height(v).abs() < TINY).collect());
        }
    }
    faces.into_iter().collect()
}

impl Polyhedron {
    pub fn centre(&self, vertices: &[usize]) -> Vector {
        std::array::from_fn(|k| {
            vertices.iter().map(|&v| self.vertices[v][k]).sum::<f64>() / vertices.len() as f64
        })
    }

    fn anticlockwise(&self, mut face: Vec<usize>) -> Vec<usize> {
        let (first, outward) = (self.vertices[face[0]], self.centre(&face));
        let turn = |a: usize, b: usize| {
            dot(cross(minus(self.vertices[a], first), minus(self.vertices[b], first)), outward)
        };
        face[1..].sort_by(|&a, &b| turn(b, a).total_cmp(&turn(a, b)));
        face
    }

    /// Every symmetry as a permutation of the vertices, and whether it is a rotation.
    /// A symmetry is fixed by where it sends three vertices of one face.
    pub fn symmetries(&self) -> Vec<(Vec<usize>, bool)> {
        let frame = |face: &[usize]| [0, 1, 2].map(|k| self.vertices[face[k]]);
        let home = frame(&self.faces[0]);
        let mut found = Vec::new();
        for (face, rotation) in self.faces.iter().flat_map(|face| [(face, true), (face, false)]) {
            let mut face: Vec<usize> =
                if rotation { face.clone() } else { face.iter().rev().copied().collect() };
            for _ in 0..face.len() {
                face.rotate_left(1);
                let away = frame(&face);
                let image = |&from: &Vector| {
                    let alike = |&to: &Vector| {
                        (0..3).all(|k| (dot(from, home[k]) - dot(to, away[k])).abs() < TINY)
                    };
                    self.vertices.iter().position(alike)
                };
                found.extend(
                    self.vertices
                        .iter()
                        .map(image)
                        .collect::<Option<_>>()
                        .map(|map| (map, rotation)),
                );
            }
        }
        found
    }

    /// The plane angles of the first face, in degrees, ascending.
    pub fn angles(&self) -> Vec<f64> {
        let face = &self.faces[0];
        let corner = |k: usize| self.vertices[face[k % face.len()]];
        let angle = |k: usize| {
            dot(unit(minus(corner(k), corner(k + 1))), unit(minus(corner(k + 2), corner(k + 1))))
        };
        let mut angles: Vec<f64> = (0..face.len()).map(|k| angle(k).acos().to_degrees()).collect();
        angles.sort_by(f64::total_cmp);
        angles
    }
}
