//! Projects a solid on to the page, choosing the view that leaves its labels the most room.

use crate::maths::random::Random;
use crate::maths::solid::SolidPart;
use crate::maths::solid::shape::{Polyhedron, SolidShape, Vector, cross, dot, minus, unit};

pub type Spot = [f64; 2];

/// One picture, about two units across.
#[derive(Default, Clone)]
pub struct Panel {
    /// Each outline, and how far it is turned from the light, from 0 to 2.
    pub faces: Vec<(Vec<Spot>, u8)>,
    /// The vertices of each edge, and its course.
    pub edges: Vec<(Vec<usize>, Vec<Spot>)>,
    /// Each site's place among the labels, its vertices, and where its label goes.
    pub labels: Vec<(usize, Vec<usize>, Spot)>,
}

pub fn distance(a: Spot, b: Spot) -> f64 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

pub fn between(a: Spot, b: Spot, t: f64) -> Spot {
    [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]
}

fn distance_to_segment(p: Spot, a: Spot, b: Spot) -> f64 {
    let along = ((p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1]))
        / (distance(a, b) * distance(a, b));
    distance(p, between(a, b, along.clamp(0.0, 1.0)))
}

/// The middle of a face: for a triangle, the centre of its inscribed circle.
fn middle(corners: &[Spot]) -> Spot {
    let weight = |k: usize| {
        if corners.len() == 3 { distance(corners[(k + 1) % 3], corners[(k + 2) % 3]) } else { 1.0 }
    };
    let total: f64 = (0..corners.len()).map(weight).sum();
    [0, 1].map(|axis| {
        corners.iter().enumerate().map(|(k, corner)| corner[axis] * weight(k)).sum::<f64>() / total
    })
}

impl Panel {
    /// The radius of the largest labels that touch no other label, and no edge but their own.
    pub fn room(&self) -> f64 {
        let mut room = f64::MAX;
        for (k, (_, site, at)) in self.labels.iter().enumerate() {
            let others = self.labels[..k].iter().map(|(.., other)| distance(*at, *other) / 2.4);
            let edges =
                self.edges.iter().filter(|(ends, _)| !site.iter().all(|v| ends.contains(v)));
            let edges = edges
                .flat_map(|(_, course)| course.windows(2))
                .map(|part| distance_to_segment(*at, part[0], part[1]));
            room = others.chain(edges).fold(room, f64::min);
        }
        room
    }

    /// Draws the faces that `is_shown` picks. The compass lies on a sphere, so its edges are arcs.
    fn new(
        shape: SolidShape,
        label: SolidPart,
        is_shown: impl Fn(&[usize]) -> bool,
        light: Option<Vector>,
        project: impl Fn(Vector) -> Spot,
    ) -> Self {
        let solid = shape.polyhedron();
        let steps = if shape == SolidShape::Compass { 8 } else { 1 };
        let course = |a: usize, b: usize| -> Vec<Spot> {
            let mixed = |t: f64| {
                std::array::from_fn(|k| solid.vertices[a][k] * (1.0 - t) + solid.vertices[b][k] * t)
            };
            (0..=steps)
                .map(|step| project(unit(mixed(f64::from(step) / f64::from(steps)))))
                .collect()
        };
        let faces: Vec<&Vec<usize>> = solid.faces.iter().filter(|face| is_shown(face)).collect();
        let is_seen =
            |site: &[usize]| faces.iter().any(|face| site.iter().all(|v| face.contains(v)));
        let outline = |face: &[usize]| {
            (0..face.len())
                .flat_map(|k| course(face[k], face[(k + 1) % face.len()]).into_iter().skip(1))
                .collect()
        };
        let shade = |face: &[usize]| {
            light.map_or(0, |light| {
                (2.6 - 2.9 * dot(unit(solid.centre(face)), light)).clamp(0.0, 2.0) as u8
            })
        };
        let place = |site: &[usize]| match site {
            &[a, b, c] if shape == SolidShape::Compass => {
                project(spherical_middle([a, b, c].map(|v| solid.vertices[v])))
            }
            _ => middle(&site.iter().map(|&v| project(solid.vertices[v])).collect::<Vec<_>>()),
        };
        Self {
            faces: faces.iter().map(|face| (outline(face), shade(face))).collect(),
            edges: solid
                .edges
                .iter()
                .filter(|edge| is_seen(edge))
                .map(|edge| (edge.clone(), course(edge[0], edge[1])))
                .collect(),
            labels: label
                .of(shape)
                .into_iter()
                .enumerate()
                .filter(|(_, site)| is_seen(site))
                .map(|(k, site)| (k, site.clone(), place(&site)))
                .collect(),
        }
    }
}

fn spherical_middle(corners: [Vector; 3]) -> Vector {
    let sides = [0, 1, 2]
        .map(|k| cross(corners[(k + 1) % 3], corners[(k + 2) % 3]))
        .map(|normal| dot(normal, normal).sqrt());
    unit(std::array::from_fn(|axis| (0..3).map(|k| corners[k][axis] * sides[k]).sum()))
}

/// Right and down on the page, for a viewer who looks back along `toward` with `up` upward.
fn axes(toward: Vector, up: Vector) -> [Vector; 2] {
    let right = unit(cross(up, toward));
    [right, cross(right, toward)]
}

fn best(options: impl Iterator<Item = Vec<Panel>>) -> Vec<Panel> {
    // Rounding keeps the choice among equal views from hanging on the last bit.
    options
        .max_by_key(|panels| {
            panels.iter().map(|panel| (panel.room().min(9.0) * 1000.0) as i64).min()
        })
        .unwrap_or_default()
}

/// The solid from the front and from behind, so that each face is seen once.
pub fn front_and_back(shape: SolidShape, label: SolidPart) -> Vec<Panel> {
    let (solid, mut random) = (shape.polyhedron(), Random::new(1));
    let side = |toward: Vector| {
        let [right, down] = axes(toward, [0.0, 0.0, 1.0]);
        let light = unit(std::array::from_fn(|k| toward[k] - 0.5 * right[k] - 0.7 * down[k]));
        Panel::new(
            shape,
            label,
            |face| dot(solid.centre(face), toward) > 0.0,
            Some(light),
            |p| [dot(p, right), dot(p, down)],
        )
    };
    best((0..150).map(|_| {
        let toward = unit([0; 3].map(|_| random.below(1000) as f64 + 1.0));
        vec![side(toward), side(toward.map(|x| -x))]
    }))
}

/// Each half of the sphere in stereographic projection, which keeps circles circular.
pub fn hemispheres(shape: SolidShape, label: SolidPart) -> Vec<Panel> {
    let half = |side: f64| {
        let is_shown = |face: &[usize]| side * shape.polyhedron().centre(face)[2] > 0.0;
        Panel::new(shape, label, is_shown, None, |[x, y, z]| {
            [side * x / (1.0 + side * z), -y / (1.0 + side * z)]
        })
    };
    vec![half(1.0), half(-1.0)]
}

/// Schlegel's diagram: the solid seen through its first face, which becomes the outside.
pub fn schlegel(shape: SolidShape, label: SolidPart) -> Vec<Panel> {
    let solid = shape.polyhedron();
    let window = &solid.faces[0];
    let (centre, toward) = (solid.centre(window), unit(solid.centre(window)));
    let [right, down] = axes(toward.map(|x| -x), minus(centre, solid.centre(&window[..2])));
    let height = dot(centre, toward);
    let options = (1..=24).flat_map(|far| {
        (0..8).map(move |spread| (height + 0.04 * f64::from(far), 0.1 * f64::from(spread)))
    });
    best(options.filter_map(|(eye, spread)| {
        let seen = |p: Vector| [dot(p, right), dot(p, down)].map(|x| x / (eye - dot(p, toward)));
        let rim = distance(seen(solid.vertices[window[0]]), [0.0; 2]);
        // Perspective crowds the far faces, so the middle is spread outwards.
        let project = |p: Vector| {
            let radius = (distance(seen(p), [0.0; 2]) / rim).max(1e-9);
            seen(p).map(|x| x / rim * (1.0 - spread + spread / radius.sqrt()))
        };
        let mut panel = Panel::new(shape, label, |face| face != window, None, project);
        if label == SolidPart::Faces {
            let side = middle(&[window[0], window[1]].map(|v| project(solid.vertices[v])));
            panel.labels.push((0, window.clone(), [side[0], side[1] + 0.16]));
        }
        is_plane(solid, &project).then_some(vec![panel])
    }))
}

/// Whether every face but the outer one is convex, and all turn the same way.
fn is_plane(solid: &Polyhedron, project: &impl Fn(Vector) -> Spot) -> bool {
    let turns = solid.faces[1..].iter().flat_map(|face| {
        (0..face.len()).map(|k| {
            let [a, b, c] =
                [k, k + 1, k + 2].map(|k| project(solid.vertices[face[k % face.len()]]));
            (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        })
    });
    turns.into_iter().all(|turn| turn < -1e-6)
}
