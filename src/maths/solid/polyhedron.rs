//! The vertices, edges and faces of a solid, and its symmetries.

use super::vector::{TINY, Vector, cross, dot, minus, unit};

/// A solid's parts. All but the vertices are lists of vertices, by their numbers from 0.
#[derive(Debug, Clone)]
pub struct Polyhedron {
    /// On the unit sphere, in order of their coordinates.
    pub vertices: Vec<Vector>,
    /// Anticlockwise from outside.
    pub faces: Vec<Vec<usize>>,
    /// Each has its lower end first, and they are in order.
    pub edges: Vec<Vec<usize>>,
    /// The vertices on each great circle. Only the compass has any.
    pub circles: Vec<Vec<usize>>,
}

/// A symmetry of a solid, as it acts on the parts of one kind.
pub struct Motion {
    /// Where each part goes.
    pub images: Vec<usize>,
    /// Whether it keeps left and right, and so needs no mirror.
    pub is_rotation: bool,
}

/// The mean of some of the points.
pub fn centre(points: &[Vector], chosen: &[usize]) -> Vector {
    let mean =
        |axis: usize| chosen.iter().map(|&v| points[v][axis]).sum::<f64>() / chosen.len() as f64;
    [0, 1, 2].map(mean)
}

/// Puts the corners of a face in order round it, from the same first corner.
fn anticlockwise(vertices: &[Vector], mut face: Vec<usize>) -> Vec<usize> {
    let first = vertices[face[0]];
    let outward = centre(vertices, &face);

    // Positive if, seen from the first corner, b lies anticlockwise of a.
    let turn = |a: usize, b: usize| {
        dot(cross(minus(vertices[a], first), minus(vertices[b], first)), outward)
    };
    face[1..].sort_by(|&a, &b| turn(b, a).total_cmp(&turn(a, b)));
    face
}

impl Polyhedron {
    /// The polyhedron with these faces, whose corners may be given in any order.
    pub(super) fn new(
        vertices: Vec<Vector>,
        faces: Vec<Vec<usize>>,
        circles: Vec<Vec<usize>>,
    ) -> Self {
        let faces: Vec<_> = faces.into_iter().map(|face| anticlockwise(&vertices, face)).collect();

        // The two faces at an edge run along it in opposite directions, so just one runs upwards.
        let mut edges = Vec::new();
        for face in &faces {
            for (k, &from) in face.iter().enumerate() {
                let to = face[(k + 1) % face.len()];
                if from < to {
                    edges.push(vec![from, to]);
                }
            }
        }
        edges.sort();

        Self { vertices, faces, edges, circles }
    }

    /// The mean of some vertices.
    pub fn centre(&self, vertices: &[usize]) -> Vector {
        centre(&self.vertices, vertices)
    }

    /// Every symmetry, on the vertices. Each sends the first face to some face, from some corner
    /// and in one of two directions, and is fixed by that.
    pub(super) fn symmetries(&self) -> Vec<Motion> {
        let mut found = Vec::new();
        for face in &self.faces {
            for is_rotation in [true, false] {
                let mut corners = face.clone();
                if !is_rotation {
                    corners.reverse();
                }

                for _ in 0..corners.len() {
                    corners.rotate_left(1);
                    if let Some(images) = self.sending(&self.faces[0], &corners) {
                        found.push(Motion { images, is_rotation });
                    }
                }
            }
        }
        found
    }

    /// The images of the vertices, if a symmetry sends the first three of `home` to those of
    /// `away`. It keeps scalar products, and those with three independent vectors fix a point.
    fn sending(&self, home: &[usize], away: &[usize]) -> Option<Vec<usize>> {
        let products =
            |point: Vector, frame: &[usize]| [0, 1, 2].map(|k| dot(point, self.vertices[frame[k]]));
        let image = |&from: &Vector| {
            let wanted = products(from, home);
            self.vertices.iter().position(|&to| {
                minus(wanted, products(to, away)).iter().all(|gap| gap.abs() < TINY)
            })
        };
        self.vertices.iter().map(image).collect()
    }

    /// The plane angles of the first face, in degrees, ascending.
    pub fn angles(&self) -> Vec<f64> {
        let face = &self.faces[0];
        let corner = |k: usize| self.vertices[face[k % face.len()]];
        let angle_after = |k: usize| {
            let back = unit(minus(corner(k), corner(k + 1)));
            let onward = unit(minus(corner(k + 2), corner(k + 1)));
            dot(back, onward).acos().to_degrees()
        };

        let mut angles: Vec<f64> = (0..face.len()).map(angle_after).collect();
        angles.sort_by(f64::total_cmp);
        angles
    }
}
