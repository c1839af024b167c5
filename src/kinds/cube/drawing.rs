//! A picture for each layer of a cube. A large cube shows only a few layers, in shades.

use crate::base::labels::{Label, Labels};
use crate::figure::ruling::Ruling;
use crate::figure::wording::true_minus;
use crate::figure::{FigurePanel, Marks};
use crate::maths::grid::Grid;
use crate::scene::{Face, Lettering, Role, Scene, text_width};

pub const LAYER: Label = Label::new("layer", "layer {number}");
pub const SHADED: Label = Label::new("layer_shaded", "layer {number}, shaded by size");

/// A cube of a greater order is not drawn with its numbers.
pub const READABLE_ORDER: usize = 8;
const TEXT_SIZE: i32 = 16;

/// The panels of a cube, whose layers stand one under another.
pub fn panels(cube: &Grid<i32>, marks: &Marks, labels: &Labels) -> Vec<FigurePanel> {
    let order = cube.columns();
    let is_readable = order <= READABLE_ORDER;

    let mut layers: Vec<usize> = (0..order).collect();
    if !is_readable {
        let first_tinted = marks.highlights.iter().find_map(|own| own.cells.first());
        let inner =
            first_tinted.map(|cell| cell.0 / order).filter(|layer| (1..order - 1).contains(layer));
        layers = vec![0, inner.unwrap_or(order / 2), order - 1];
    }

    let panel = |layer: usize| {
        let mut own = marks.clone();
        own.keep_tints_of(layer * order..(layer + 1) * order);

        let (scene, label) = if is_readable {
            (numbered(cube, layer, &own), LAYER)
        } else {
            (shaded(cube, layer, &own), SHADED)
        };
        let title = labels.fill(label, &[("number", &(layer + 1).to_string())]);
        FigurePanel::titled(scene, &Lettering::plain(&title), title)
    };
    layers.into_iter().map(panel).collect()
}

fn numbered(cube: &Grid<i32>, layer: usize, marks: &Marks) -> Scene {
    let order = cube.columns();
    let text = |entry: &i32| true_minus(&entry.to_string());
    let widest = cube.cells().iter().map(|entry| text_width(&text(entry), TEXT_SIZE)).max();
    let width = (widest.unwrap_or(0) + 10).max(30) / 2 * 2;
    let ruling = Ruling::new((2, 2), &vec![width; order], order, width.min(34));

    let mut scene = ruling.scene();
    let cells = ruling.tint(&mut scene, marks).positions();
    ruling.rule(&mut scene, (1, 1), Role::Rule, 1);
    ruling.frame(&mut scene, 0, 2);
    for (r, c) in cells {
        let entry = text(&cube[(layer * order + r, c)]);
        scene.text(Role::Entry, ruling.centre((r, c)), entry, TEXT_SIZE, Face::Upright);
    }
    scene
}

fn shaded(cube: &Grid<i32>, layer: usize, marks: &Marks) -> Scene {
    let order = cube.columns();
    let [low, high] = [cube.cells().iter().min(), cube.cells().iter().max()]
        .map(|end| i64::from(end.copied().unwrap_or(0)));
    let shade = |r, c| {
        Some((10 * (i64::from(cube[(layer * order + r, c)]) - low) / (high - low + 1)) as u8)
    };

    let ruling = Ruling::of_squares((order, order), 192 / order as i32);
    let mut scene = ruling.scene();
    ruling.shade_in_runs(&mut scene, &Grid::from_fn(order, order, shade));
    ruling.tint(&mut scene, marks);
    ruling.frame(&mut scene, 0, 2);
    scene
}
