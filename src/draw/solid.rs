//! Labelled solids. The picture is scaled until every label has room, and edges stop short of their labels.

use super::view::{self, Panel, Spot, between, distance};
use crate::figure::{Marks, Show};
use crate::maths::solid::shape::SolidShape;
use crate::maths::solid::{Solid, SolidPart};
use crate::scene::{Face, Point, Role, Scene, Shape, text_width};

const SIZE: i32 = 17;

pub fn scene(solid: &Solid, marks: &Marks) -> Scene {
    let (shape, label) = (solid.scheme.shape, solid.scheme.label);
    let (panels, captions) = match shape {
        SolidShape::Compass => {
            (view::hemispheres(shape, label), &["near half", "far half, from behind"][..])
        }
        _ if marks.shows(Show::Flat) => (view::schlegel(shape, label), &[][..]),
        _ => (view::front_and_back(shape, label), &["front", "back"][..]),
    };
    let texts: Vec<String> =
        solid.labels.iter().map(|label| label.to_string().replace('-', "−")).collect();
    let half_width =
        f64::from(texts.iter().map(|text| text_width(text, SIZE)).max().unwrap_or(0).max(16)) / 2.0;
    let radius = (half_width * half_width + 36.0).sqrt() + 2.0;
    let room = panels.iter().map(Panel::room).fold(f64::MAX, f64::min);
    let scale = ((radius + 2.0) / room)
        .clamp(if shape == SolidShape::Compass { 150.0 } else { 92.0 }, 2000.0);
    let spots = || {
        panels.iter().flat_map(|panel| {
            panel
                .faces
                .iter()
                .flat_map(|face| &face.0)
                .chain(panel.labels.iter().map(|label| &label.2))
        })
    };
    let extreme = |axis: usize, sign: f64| {
        spots().map(|spot| sign * spot[axis] * scale).fold(0.0, f64::max) + radius + 2.0
    };
    let (left, top) = (extreme(0, -1.0), extreme(1, -1.0));
    let point = |spot: Spot| -> Point {
        ((left + spot[0] * scale).round() as i32, (top + spot[1] * scale).round() as i32)
    };
    let tint = |site: usize| {
        (0..4)
            .zip(&marks.highlights)
            .find(|(_, mark)| mark.cells.contains(&(0, site)))
            .map(|(k, _)| Role::Mark(k))
    };
    let mut whole = Scene::default();
    for (k, panel) in panels.iter().enumerate() {
        let mut scene = Scene {
            width: (left + extreme(0, 1.0)) as i32,
            height: (top + extreme(1, 1.0)) as i32,
            shapes: Vec::new(),
        };
        for (outline, shade) in &panel.faces {
            scene.add(
                Role::Heat(*shade),
                Shape::Polygon(outline.iter().copied().map(point).collect()),
            );
        }
        let gap = if texts.is_empty() { 0.0 } else { radius / scale };
        for piece in panel.edges.iter().flat_map(|(_, course)| pieces(course, label, gap)) {
            scene.add(Role::Ink, Shape::Line(piece.into_iter().map(point).collect(), 1));
        }
        let labels = || {
            panel
                .labels
                .iter()
                .filter_map(|(site, _, at)| Some((*site, texts.get(*site)?, point(*at))))
        };
        for (site, _, at) in
            labels().filter(|(site, ..)| label != SolidPart::Faces || tint(*site).is_some())
        {
            scene.add(tint(site).unwrap_or(Role::Paper), Shape::Disc(at, radius as i32));
        }
        labels()
            .filter(|_| label != SolidPart::Faces)
            .for_each(|(.., at)| scene.add(Role::Faint, Shape::Ring(at, radius as i32, 1)));
        labels().for_each(|(_, text, at)| scene.text(Role::Ink, at, text, SIZE, Face::Upright));
        let scene = captions.get(k).into_iter().fold(scene, |scene, caption| {
            scene.with_legend(caption, Role::Faint, 14, Face::Upright)
        });
        whole.place(scene, (whole.width, 0));
    }
    whole
}

/// An edge's course, less a `gap` around each label that sits on it.
fn pieces(course: &[Spot], label: SolidPart, gap: f64) -> Vec<Vec<Spot>> {
    let without_start = |course: &[Spot]| -> Vec<Spot> {
        let outside = course
            .iter()
            .position(|&spot| distance(spot, course[0]) > gap)
            .unwrap_or(course.len() - 1)
            .max(1);
        let (near, far) =
            (distance(course[outside - 1], course[0]), distance(course[outside], course[0]));
        [
            &[between(course[outside - 1], course[outside], (gap - near) / (far - near))],
            &course[outside..],
        ]
        .concat()
    };
    let backwards = |course: Vec<Spot>| course.into_iter().rev().collect::<Vec<_>>();
    match label {
        SolidPart::Vertices => vec![without_start(&backwards(without_start(course)))],
        SolidPart::Edges => [course[0], course[course.len() - 1]]
            .map(|end| without_start(&[between(course[0], course[course.len() - 1], 0.5), end]))
            .to_vec(),
        _ => vec![course.to_vec()],
    }
}
