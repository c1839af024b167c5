//! Draws a graph at the smallest size at which no label touches a line or another label.

use super::model::LabelledGraph;
use crate::eval::Value;
use crate::figure::{Marks, Show, wording};
use crate::scene::bounds::Bounds;
use crate::scene::curve::{Curve, FinePoint};
use crate::scene::placing::{self, Obstacles, distance_to_segment, length, unit};
use crate::scene::{Align, Lettering, Role, Scene, Shape};
use kurbo::Vec2;

pub const NAMES: Show = Show("names");
pub const DOTS: Show = Show("dots");
pub const DIFFERENCES: Show = Show("differences");
pub const ARROWS: Show = Show("arrows");

const TEXT_SIZE: i32 = 15;
const EDGE_TEXT_SIZE: i32 = 14;
/// The sizes that the longer side of the picture may have.
const SIDES: [f64; 10] = [60.0, 110.0, 150.0, 190.0, 230.0, 270.0, 320.0, 390.0, 470.0, 560.0];
const ARROWHEAD: f64 = 10.0;
/// How many straight pieces stand for a bent edge.
const PIECES: u8 = 12;

/// Whether a graph is small enough to have labels.
pub fn is_readable(graph: &LabelledGraph) -> bool {
    graph.names.len() <= 150 && graph.graph.edges().len() <= 400
}

/// For each edge, how far apart the labels of its ends are, if all are numbers.
pub fn differences(graph: &LabelledGraph) -> Option<Vec<Value>> {
    let labels = graph.labels.as_ref()?;
    let gap = |&[a, b]: &[usize; 2]| {
        Some((&labels[a].number().ok()? - &labels[b].number().ok()?).abs().into())
    };
    graph.graph.edges().iter().map(gap).collect()
}

/// Where everything in the picture of a graph goes.
pub struct GraphPlan<'a> {
    graph: &'a LabelledGraph,
    marks: &'a Marks,
    places: Vec<Vec2>,
    /// What is written in each vertex. With nothing, they are dots.
    texts: Vec<Lettering>,
    radius: f64,
    /// The middle control point of each edge. It is half way along a straight one.
    controls: Vec<Vec2>,
    edge_texts: Vec<(Lettering, FinePoint)>,
    /// How many things touch that should not.
    clashes: usize,
    /// How many edges are bent, and how many labels are nearly as close to another edge.
    blemishes: usize,
    has_lost_labels: bool,
}

fn letterings(values: Option<&[Value]>) -> Vec<Lettering> {
    values
        .unwrap_or_default()
        .iter()
        .map(|own| wording::lettering(own, None).unwrap_or_default())
        .collect()
}

impl<'a> GraphPlan<'a> {
    /// The smallest plan that has no fault, or else the one with the fewest.
    pub fn best(graph: &'a LabelledGraph, marks: &'a Marks) -> Self {
        let are_named = marks.shows(NAMES)
            || (graph.shows_names && graph.labels.is_none() && is_readable(graph));
        let written = if are_named { Some(&graph.names) } else { graph.labels.as_ref() };
        let texts = letterings(written.filter(|_| !marks.shows(DOTS)).map(Vec::as_slice));
        let on_edges =
            if marks.shows(DIFFERENCES) { differences(graph) } else { graph.edge_labels.clone() };
        let edge_texts = letterings(on_edges.as_deref());

        if !is_readable(graph) {
            let has_lost_labels = !texts.is_empty() || !edge_texts.is_empty();
            return Self { has_lost_labels, ..Self::placed(graph, marks, 480.0, Vec::new(), 2.0) };
        }

        let inks = texts.iter().map(|text| text.bounds(TEXT_SIZE));
        let reach = inks
            .map(|ink| length(Vec2::new(ink.x1.max(-ink.x0), ink.y1.max(-ink.y0))) + 4.0)
            .reduce(f64::max);
        let bare = if graph.colours.is_some() { 7.0 } else { 4.0 };
        let radius = reach.map_or(bare, |reach| reach.max(12.0).ceil());

        let least = (62.0 * (graph.names.len() as f64).sqrt() - 40.0).min(300.0);
        let mut best: Option<Self> = None;
        for side in SIDES.into_iter().filter(|&side| side >= least) {
            let mut plan = Self::placed(graph, marks, side, texts.clone(), radius);
            plan.route_edges();
            plan.label_edges(&edge_texts);

            let is_clean = plan.faults() == (0, 0);
            if best.as_ref().is_none_or(|best| plan.faults() < best.faults()) {
                best = Some(plan);
            }
            if is_clean {
                break;
            }
        }
        best.unwrap_or_else(|| Self::placed(graph, marks, 480.0, texts, radius))
    }

    /// In a crowded picture of dots, a few bends more or less are no reason to grow.
    fn faults(&self) -> (usize, usize) {
        let is_bare = self.texts.is_empty() && self.edge_texts.is_empty();
        (self.clashes, if is_bare { 0 } else { self.blemishes })
    }

    fn placed(
        graph: &'a LabelledGraph,
        marks: &'a Marks,
        side: f64,
        texts: Vec<Lettering>,
        radius: f64,
    ) -> Self {
        let dots =
            graph.places().iter().map(|own| Bounds::from_points(own.to_point(), own.to_point()));
        let whole = dots.reduce(|a, b| a.union(b)).unwrap_or_default();
        let (longer, shorter) =
            (whole.width().max(whole.height()), whole.width().min(whole.height()));

        // A long, thin graph may be longer than a round one.
        let stretch = if 3.0 * shorter < longer && graph.names.len() > 2 { 1.4 } else { 1.0 };
        let scale = if longer > 0.0 { (side * stretch).min(560.0) / longer } else { 0.0 };
        let on_page = |own: &Vec2| (Vec2::new(own.x - whole.x0, whole.y1 - own.y) * scale).round();
        let places: Vec<Vec2> = graph.places().iter().map(on_page).collect();

        Self {
            controls: graph
                .graph
                .edges()
                .iter()
                .map(|&[a, b]| places[a].lerp(places[b], 0.5))
                .collect(),
            graph,
            marks,
            places,
            texts,
            radius,
            edge_texts: Vec::new(),
            clashes: 0,
            blemishes: 0,
            has_lost_labels: false,
        }
    }

    /// The point that is some share of the way along an edge.
    fn along(&self, edge: usize, share: f64) -> Vec2 {
        let ([a, b], control) = (self.graph.graph.edges()[edge], self.controls[edge]);
        self.places[a].lerp(control, share).lerp(control.lerp(self.places[b], share), share)
    }

    fn is_bent(&self, edge: usize) -> bool {
        let [a, b] = self.graph.graph.edges()[edge];
        self.controls[edge] != self.places[a].lerp(self.places[b], 0.5)
    }

    fn passes_a_vertex(&self, edge: usize) -> bool {
        let pieces = if self.is_bent(edge) { PIECES } else { 1 };
        let track: Vec<Vec2> =
            (0..=pieces).map(|k| self.along(edge, f64::from(k) / f64::from(pieces))).collect();
        let is_near = |place: Vec2| {
            track
                .windows(2)
                .any(|own| distance_to_segment(place, own[0], own[1]) < self.radius + 2.5)
        };

        let ends = self.graph.graph.edges()[edge];
        (0..self.places.len()).any(|vertex| !ends.contains(&vertex) && is_near(self.places[vertex]))
    }

    /// Bends each edge that would pass through a vertex, since it would seem to end there.
    fn route_edges(&mut self) {
        for (vertex, &place) in self.places.iter().enumerate() {
            let is_close = |other: &&Vec2| length(place - **other) < 2.0 * self.radius + 12.0;
            self.clashes += self.places[..vertex].iter().filter(is_close).count();
        }

        for (edge, &[a, b]) in self.graph.graph.edges().iter().enumerate() {
            let (middle, sideways) =
                (self.controls[edge], unit(self.places[b] - self.places[a]).turn_90());
            let unit_bend = (self.radius + 4.0).max(length(self.places[b] - self.places[a]) / 8.0);
            let mut bends = [-3.0, 3.0, -4.0, 4.0, -6.0, 6.0, -9.0, 9.0].into_iter();
            while self.passes_a_vertex(edge) {
                let Some(bend) = bends.next() else {
                    self.controls[edge] = middle;
                    self.clashes += 1;
                    break;
                };
                self.controls[edge] = (middle + sideways * bend * unit_bend).round();
            }
            self.blemishes += usize::from(self.is_bent(edge));
        }
    }

    fn with_edge(&self, curve: Curve, edge: usize) -> Curve {
        let [from, to] = self.graph.graph.edges()[edge].map(|end| self.places[end].into());
        if self.is_bent(edge) {
            curve.move_to(from).quadratic_to(self.controls[edge].into(), to)
        } else {
            curve.move_to(from).line_to(to)
        }
    }

    fn edges(&self, is_chosen: impl Fn(usize) -> bool) -> Curve {
        let chosen = (0..self.controls.len()).filter(|&edge| is_chosen(edge));
        chosen.fold(Curve::default(), |curve, edge| self.with_edge(curve, edge))
    }

    /// If they are shown, one for each edge, where it meets the second of its vertices.
    fn arrowheads(&self) -> impl Iterator<Item = Curve> {
        let edges = self.graph.graph.edges().iter().zip(&self.controls);
        edges.filter(|_| self.marks.shows(ARROWS)).map(|(&[_, to], &control)| {
            let tip = self.places[to] + unit(control - self.places[to]) * self.radius;
            let behind = tip + (control - self.places[to]);
            placing::arrowhead(behind, tip, ARROWHEAD).1
        })
    }

    fn tint_of(&self, edge: usize) -> Option<u8> {
        let [a, b] = self.graph.graph.edges()[edge];
        self.marks.tint_of((a.min(b), a.max(b)))
    }

    /// A label goes beside its edge, where no other edge is as near to it.
    fn label_edges(&mut self, texts: &[Lettering]) {
        let mut obstacles = Obstacles::default();
        obstacles.add_curve(&self.edges(|_| !texts.is_empty()));
        for head in self.arrowheads() {
            obstacles.add_curve(&head);
        }
        // A box stands for each vertex, and a large circle would bulge out of too small a one.
        let side = (1.7 * self.radius).max(2.0 * self.radius - 4.0);
        for place in &self.places {
            obstacles.add_box(Bounds::from_center_size(place.to_point(), (side, side)));
        }
        let centre =
            self.places.iter().fold(Vec2::ZERO, |sum, &own| sum + own) / self.places.len() as f64;

        for (edge, text) in texts.iter().enumerate().filter(|own| !own.1.is_empty()) {
            let ink = text.bounds(EDGE_TEXT_SIZE);
            let gap = if self.tint_of(edge).is_some() { 7.0 } else { 4.0 };
            let mut places = Vec::new();
            for share in [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.2, 0.8] {
                let at = self.along(edge, share);
                let sideways = unit(self.along(edge, share + 0.01) - at).turn_90();
                let outwards = if sideways.dot(at - centre) < 0.0 { -sideways } else { sideways };
                places.extend(
                    [outwards, -outwards].map(|to| placing::beside(ink, at.into(), to, gap)),
                );
            }

            places.sort_by_key(|&place| !self.is_nearest(edge, place.into()));
            // Two numbers that nearly touch would read as one.
            let place = obstacles.place(ink, places);
            obstacles.add_box(ink.inflate(7.0, 3.0) + Vec2::from(place));
            self.blemishes += usize::from(!self.is_nearest(edge, place.into()));
            self.edge_texts.push((text.clone(), place));
        }
        self.clashes += obstacles.crowded;
    }

    fn is_nearest(&self, edge: usize, place: Vec2) -> bool {
        let distance =
            |&[a, b]: &[usize; 2]| distance_to_segment(place, self.places[a], self.places[b]);
        let edges = self.graph.graph.edges();
        let own = distance(&edges[edge]);
        edges.iter().enumerate().all(|(other, ends)| other == edge || distance(ends) > own + 4.0)
    }

    /// What an author should be told of the picture.
    pub fn flaw(&self) -> Option<&'static str> {
        if self.has_lost_labels {
            return Some("this graph is too large to be drawn with its labels");
        }
        let is_labelled = !self.texts.is_empty() || !self.edge_texts.is_empty();
        (is_labelled && self.clashes > 0)
            .then_some("this graph is so crowded that some of its labels touch")
    }

    /// The picture.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        let tint = |edge: usize| self.tint_of(edge);
        let width = if is_readable(self.graph) { 1.2 } else { 0.4 };

        for own in 0..4 {
            scene.add(
                Role::Mark(own),
                Shape::Stroke(self.edges(|edge| tint(edge) == Some(own)), 8.0),
            );
            let is_tinted = |vertex: &usize| self.marks.tint_of((*vertex, *vertex)) == Some(own);
            scene.add(
                Role::Mark(own),
                self.dots((0..self.places.len()).filter(is_tinted), self.radius + 6.0),
            );
        }
        scene.add(Role::Ink, Shape::Stroke(self.edges(|edge| tint(edge).is_none()), width));
        scene.add(Role::Ink, Shape::Stroke(self.edges(|edge| tint(edge).is_some()), 2.0 * width));
        for head in self.arrowheads() {
            scene.add(Role::Ink, Shape::Area(head));
        }

        scene.add(Role::Ink, self.dots(0..self.places.len(), self.radius));
        if !self.texts.is_empty() || self.graph.colours.is_some() {
            let colour = |vertex: usize| {
                self.graph.colours.as_ref().and_then(|all| all[vertex].between(1, 6).ok())
            };
            for own in [None].into_iter().chain((1..=6).map(Some)) {
                let role = own.map_or(Role::Paper, |own| Role::Tile(own as u8 - 1));
                scene.add(
                    role,
                    self.dots(
                        (0..self.places.len()).filter(|&vertex| colour(vertex) == own),
                        self.radius - width,
                    ),
                );
            }
        }

        for (text, &place) in self.texts.iter().zip(&self.places) {
            text.draw(&mut scene, Role::Entry, place.into(), TEXT_SIZE, Align::Middle);
        }
        for (text, place) in &self.edge_texts {
            text.draw(&mut scene, Role::Path, *place, EDGE_TEXT_SIZE, Align::Middle);
        }
        scene.fitted(3)
    }

    fn dots(&self, vertices: impl Iterator<Item = usize>, radius: f64) -> Shape {
        Shape::Dots(vertices.map(|vertex| self.places[vertex].into()).collect(), radius)
    }
}
