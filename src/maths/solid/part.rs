//! The kinds of part that a solid has.

use super::shape::SolidShape;

/// What bears the labels of a solid, or what they are summed around.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolidPart {
    /// Its polygons.
    Faces,
    /// Its corners, which on the compass are called nodes.
    Vertices,
    /// The sides of its faces.
    Edges,
    /// The great circles of the compass.
    Circles,
}

impl SolidPart {
    /// Each kind of part, by the names that authors write.
    pub const ALL: [(&str, Self); 5] = [
        ("faces", Self::Faces),
        ("vertices", Self::Vertices),
        ("edges", Self::Edges),
        ("circles", Self::Circles),
        ("nodes", Self::Vertices),
    ];

    /// Its name in the plural.
    pub fn name(self) -> &'static str {
        match self {
            Self::Faces => "faces",
            Self::Vertices => "vertices",
            Self::Edges => "edges",
            Self::Circles => "circles",
        }
    }

    /// Its name in the singular.
    pub fn singular(self) -> &'static str {
        match self {
            Self::Faces => "face",
            Self::Vertices => "vertex",
            Self::Edges => "edge",
            Self::Circles => "circle",
        }
    }

    /// Each such part of a shape, as its vertices.
    pub fn of(self, shape: SolidShape) -> Vec<Vec<usize>> {
        let polyhedron = shape.polyhedron();
        match self {
            Self::Faces => polyhedron.faces.clone(),
            Self::Vertices => (0..polyhedron.vertices.len()).map(|v| vec![v]).collect(),
            Self::Edges => polyhedron.edges.clone(),
            Self::Circles => polyhedron.circles.clone(),
        }
    }
}
