//! Labelled solids. The picture is scaled until every label has room, and edges stop short of them.

use super::panel::{Panel, Spot, between, distance};
use super::view;
use crate::base::labels::{Label, Labels};
use crate::figure::wording::true_minus;
use crate::figure::{FigurePanel, Marks, Show};
use crate::maths::solid::shape::SolidShape;
use crate::maths::solid::{Solid, SolidPart};
use crate::scene::{Face, Point, Role, Scene, Shape, text_width};

/// Schlegel's diagram, in place of the front and back.
pub const FLAT: Show = Show("flat");

pub const FRONT: Label = Label::new("solid_front", "front");
pub const BACK: Label = Label::new("solid_back", "back");
pub const NEAR_HALF: Label = Label::new("solid_near_half", "near half");
pub const FAR_HALF: Label = Label::new("solid_far_half", "far half, from behind");

const TEXT_SIZE: i32 = 17;

/// The picture of a solid.
pub fn scene(solid: &Solid, marks: &Marks, labels: &Labels) -> Scene {
    let mut whole = Scene::default();
    for view in views(solid, marks, labels) {
        whole.place(view.scene, (whole.width, 0));
    }
    whole
}

/// Each side that it is seen from.
pub fn views(solid: &Solid, marks: &Marks, labels: &Labels) -> Vec<FigurePanel> {
    let (shape, labelled) = (solid.scheme.shape, solid.scheme.label);
    let (panels, legends): (_, &[Label]) = if shape == SolidShape::Compass {
        (view::hemispheres(shape, labelled), &[NEAR_HALF, FAR_HALF])
    } else if marks.shows(FLAT) {
        (view::schlegel(shape, labelled), &[])
    } else {
        (view::front_and_back(shape, labelled), &[FRONT, BACK])
    };
    let easel = Easel::new(solid, &panels);

    let view = |(k, panel): (usize, &Panel)| {
        let mut scene = easel.draw(panel, marks);
        let alt = legends.get(k).map(|&legend| labels.fill(legend, &[])).unwrap_or_default();
        if !alt.is_empty() {
            scene = scene.with_legend(&alt, Role::Faint, 14, Face::Upright);
        }
        FigurePanel { scene, alt }
    };
    panels.iter().enumerate().map(view).collect()
}

/// The scale and the margins that all the panels of a solid share.
struct Easel {
    labelled: SolidPart,
    texts: Vec<String>,
    /// That of the disc round each label.
    radius: f64,
    scale: f64,
    /// Where a panel's centre lies in its scene.
    centre: Spot,
    size: Spot,
}

impl Easel {
    fn new(solid: &Solid, panels: &[Panel]) -> Self {
        let texts: Vec<String> =
            solid.labels.iter().map(|label| true_minus(&label.to_string())).collect();
        let widest = texts.iter().map(|text| text_width(text, TEXT_SIZE)).max().unwrap_or(0);
        let half_width = f64::from(widest.max(16)) / 2.0;
        let radius = (half_width * half_width + 36.0).sqrt() + 2.0;

        let room = panels.iter().map(Panel::room).fold(f64::MAX, f64::min);
        let least = if solid.scheme.shape == SolidShape::Compass { 150.0 } else { 92.0 };
        let scale = ((radius + 2.0) / room).clamp(least, 2000.0);

        let mut spots: Vec<Spot> = Vec::new();
        for panel in panels {
            spots.extend(panel.faces.iter().flat_map(|face| &face.outline));
            spots.extend(panel.labels.iter().map(|label| label.at));
        }
        let reach = |axis: usize, sign: f64| {
            spots.iter().map(|spot| sign * spot[axis] * scale).fold(0.0, f64::max) + radius + 2.0
        };
        let centre = [reach(0, -1.0), reach(1, -1.0)];
        let size = [centre[0] + reach(0, 1.0), centre[1] + reach(1, 1.0)];

        Self { labelled: solid.scheme.label, texts, radius, scale, centre, size }
    }

    fn point(&self, spot: Spot) -> Point {
        let [x, y] =
            [0, 1].map(|axis| (self.centre[axis] + spot[axis] * self.scale).round() as i32);
        (x, y)
    }

    fn points(&self, spots: &[Spot]) -> Vec<Point> {
        spots.iter().map(|&spot| self.point(spot)).collect()
    }

    fn draw(&self, panel: &Panel, marks: &Marks) -> Scene {
        let [width, height] = self.size.map(|length| length as i32);
        let mut scene = Scene { width, height, shapes: Vec::new() };

        for face in &panel.faces {
            scene.add(Role::Heat(face.shade), Shape::Polygon(self.points(&face.outline)));
        }
        let gap = if self.texts.is_empty() { 0.0 } else { self.radius / self.scale };
        for piece in panel.edges.iter().flat_map(|edge| pieces(&edge.course, self.labelled, gap)) {
            scene.add(Role::Ink, Shape::Line(self.points(&piece), 1));
        }

        if !self.texts.is_empty() {
            self.draw_labels(&mut scene, panel, marks);
        }
        scene
    }

    /// A label on a face stands bare unless it is tinted. Any other is ringed.
    fn draw_labels(&self, scene: &mut Scene, panel: &Panel, marks: &Marks) {
        let is_ringed = self.labelled != SolidPart::Faces;
        let radius = self.radius as i32;

        for label in &panel.labels {
            let mut tints = (0..4).zip(&marks.highlights);
            let tint = tints.find(|(_, highlight)| highlight.cells.contains(&(0, label.site)));
            let disc = Shape::Disc(self.point(label.at), radius);
            match tint {
                Some((tint, _)) => scene.add(Role::Mark(tint), disc),
                None if is_ringed => scene.add(Role::Paper, disc),
                None => {}
            }
        }
        if is_ringed {
            for label in &panel.labels {
                scene.add(Role::Faint, Shape::Ring(self.point(label.at), radius, 1));
            }
        }
        for label in &panel.labels {
            let text = &self.texts[label.site];
            scene.text(Role::Ink, self.point(label.at), text, TEXT_SIZE, Face::Upright);
        }
    }
}

/// An edge's course, less a gap round each label that sits on it.
fn pieces(course: &[Spot], labelled: SolidPart, gap: f64) -> Vec<Vec<Spot>> {
    let (start, end) = (course[0], course[course.len() - 1]);
    match labelled {
        SolidPart::Vertices => {
            let mut shortened = without_start(course, gap);
            shortened.reverse();
            vec![without_start(&shortened, gap)]
        }
        SolidPart::Edges => {
            let middle = between(start, end, 0.5);
            vec![without_start(&[middle, start], gap), without_start(&[middle, end], gap)]
        }
        SolidPart::Faces | SolidPart::Circles => vec![course.to_vec()],
    }
}

/// A course from where it is `gap` away from its start.
fn without_start(course: &[Spot], gap: f64) -> Vec<Spot> {
    let away = |spot: Spot| distance(spot, course[0]);
    let outside =
        course.iter().position(|&spot| away(spot) > gap).unwrap_or(course.len() - 1).max(1);

    let (near, far) = (course[outside - 1], course[outside]);
    let crossing = between(near, far, (gap - away(near)) / (away(far) - away(near)));
    [&[crossing], &course[outside..]].concat()
}
