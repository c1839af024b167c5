//! The ways to project a solid on to the page. Each takes the view that leaves labels most room.

use super::panel::{Panel, Projection, SeenLabel, Spot, distance, middle};
use crate::maths::random::Random;
use crate::maths::solid::SolidPart;
use crate::maths::solid::shape::{Polyhedron, SolidShape, Vector, cross, dot, minus, unit};

const DIRECTIONS_TRIED: usize = 150;

/// Right and down on the page, for a viewer who looks back along `toward` with `up` upward.
fn axes(toward: Vector, up: Vector) -> [Vector; 2] {
    let right = unit(cross(up, toward));
    [right, cross(right, toward)]
}

fn roomiest(views: impl Iterator<Item = Vec<Panel>>) -> Vec<Panel> {
    // Rounding keeps the choice among equal views from hanging on the last bit.
    let room = |panel: &Panel| (panel.room().min(9.0) * 1000.0) as i64;
    views.max_by_key(|panels| panels.iter().map(room).min()).unwrap_or_default()
}

/// The solid from the front and from behind, so that each face is seen once.
pub fn front_and_back(shape: SolidShape, labelled: SolidPart) -> Vec<Panel> {
    let seen_from = |toward: Vector| {
        let [right, down] = axes(toward, [0.0, 0.0, 1.0]);
        let light = unit(std::array::from_fn(|k| toward[k] - 0.5 * right[k] - 0.7 * down[k]));
        let projection = Projection {
            sees: &|face| dot(shape.polyhedron().centre(face), toward) > 0.0,
            light: Some(light),
            project: &|point| [dot(point, right), dot(point, down)],
        };
        projection.panel(shape, labelled)
    };

    let mut random = Random::new(1);
    roomiest((0..DIRECTIONS_TRIED).map(|_| {
        let toward = unit([0; 3].map(|_| random.below(1000) as f64 + 1.0));
        vec![seen_from(toward), seen_from(toward.map(|x| -x))]
    }))
}

/// Each half of the sphere in stereographic projection, which keeps circles circular.
pub fn hemispheres(shape: SolidShape, labelled: SolidPart) -> Vec<Panel> {
    let half = |side: f64| {
        let projection = Projection {
            sees: &|face| side * shape.polyhedron().centre(face)[2] > 0.0,
            light: None,
            project: &|[x, y, z]| [side * x / (1.0 + side * z), -y / (1.0 + side * z)],
        };
        projection.panel(shape, labelled)
    };
    vec![half(1.0), half(-1.0)]
}

/// Schlegel's diagram: the solid seen through its first face, which becomes the outside.
pub fn schlegel(shape: SolidShape, labelled: SolidPart) -> Vec<Panel> {
    let mut views = Vec::new();
    for away in 1..=24 {
        for spread in 0..8 {
            views.extend(through_window(
                shape,
                labelled,
                0.04 * f64::from(away),
                0.1 * f64::from(spread),
            ));
        }
    }
    roomiest(views.into_iter().map(|panel| vec![panel]))
}

/// The view from some way outside the first face, unless faces overlap in it.
fn through_window(shape: SolidShape, labelled: SolidPart, away: f64, spread: f64) -> Option<Panel> {
    let solid = shape.polyhedron();
    let window = &solid.faces[0];
    let centre = solid.centre(window);
    let toward = unit(centre);
    let [right, down] = axes(toward.map(|x| -x), minus(centre, solid.centre(&window[..2])));

    let eye = dot(centre, toward) + away;
    let in_perspective = |point: Vector| {
        [dot(point, right), dot(point, down)].map(|x| x / (eye - dot(point, toward)))
    };
    let rim = distance(in_perspective(solid.vertices[window[0]]), [0.0; 2]);

    // Perspective crowds the far faces, so the middle is spread outwards.
    let project = |point: Vector| {
        let radius = (distance(in_perspective(point), [0.0; 2]) / rim).max(1e-9);
        in_perspective(point).map(|x| x / rim * (1.0 - spread + spread / radius.sqrt()))
    };
    if !is_plane(solid, &project) {
        return None;
    }

    let projection = Projection { sees: &|face| face != window, light: None, project: &project };
    let mut panel = projection.panel(shape, labelled);
    if labelled == SolidPart::Faces {
        let [x, y] = middle(&[window[0], window[1]].map(|vertex| project(solid.vertices[vertex])));
        panel.labels.push(SeenLabel { site: 0, vertices: window.clone(), at: [x, y + 0.16] });
    }
    Some(panel)
}

/// Whether every face but the outer one is convex, and all turn the same way.
fn is_plane(solid: &Polyhedron, project: &impl Fn(Vector) -> Spot) -> bool {
    let turn = |face: &[usize], k: usize| {
        let [a, b, c] = [k, k + 1, k + 2].map(|k| project(solid.vertices[face[k % face.len()]]));
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    };
    solid.faces[1..].iter().all(|face| (0..face.len()).all(|k| turn(face, k) < -1e-6))
}
