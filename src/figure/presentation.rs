//! The forms that a figure may take on a page, besides that of one picture.

use crate::scene::{Align, Lettering, Role, Scene};

/// The widest that a row of panels grows in one picture.
const ROW_WIDTH: i32 = 660;
/// A wider picture would shrink too far on a phone, so it is shown in parts if it has any.
const WIDEST_WHOLE: i32 = 440;
const GAP: i32 = 18;
const TITLE_SIZE: i32 = 15;

/// How a figure on a line of its own is set.
pub enum Presentation {
    /// As its scene.
    Whole,
    /// As small pictures, which flow into as many rows as the screen needs.
    Panels(Vec<FigurePanel>),
    /// As a real table.
    Table(TableView),
}

impl Presentation {
    /// Panels, unless side by side they are narrow enough to stay one picture.
    pub fn panels_if_wide(panels: Vec<FigurePanel>) -> Self {
        let width: i32 = panels.iter().map(|panel| panel.scene.width).sum();
        if panels.len() > 1 && width > WIDEST_WHOLE { Self::Panels(panels) } else { Self::Whole }
    }
}

/// One of several pictures in a figure.
pub struct FigurePanel {
    pub scene: Scene,
    /// What it shows, in a few words.
    pub alt: String,
}

/// The cells of a table, as a reader sees them.
pub struct TableView {
    /// For each column, whether it holds numbers.
    pub is_numeric: Vec<bool>,
    /// It is empty if the table has no headings.
    pub head: Vec<ViewedCell>,
    pub rows: Vec<Vec<ViewedCell>>,
}

/// One cell of a [`TableView`].
pub struct ViewedCell {
    pub content: Lettering,
    /// Which highlight it has, from 0.
    pub tint: Option<usize>,
}

impl FigurePanel {
    /// A picture with a title centred under it.
    pub fn titled(picture: Scene, title: &Lettering, alt: String) -> Self {
        if title.is_empty() {
            return Self { scene: picture, alt };
        }

        let ink = title.bounds(TITLE_SIZE);
        let width = picture.width.max(ink.width() as i32 + 6);
        let middle = f64::from(picture.height) + 4.0 - ink.y0.min(-7.0);
        let height = (middle + ink.y1.max(10.0)) as i32 + 2;

        let mut scene = Scene { width, height, shapes: Vec::new() };
        let indent = (width - picture.width) / 2;
        scene.place(picture, (indent, 0));
        let at = (f64::from(width) / 2.0, middle);
        title.draw(&mut scene, Role::Faint, at, TITLE_SIZE, Align::Middle);
        Self { scene, alt }
    }

    /// Some panels in rows, as one picture.
    pub fn together(panels: Vec<Self>) -> Scene {
        let mut whole = Scene::default();
        let (mut left, mut top) = (0, 0);
        for Self { scene, .. } in panels {
            if left > 0 && left + scene.width > ROW_WIDTH {
                (left, top) = (0, whole.height + GAP);
            }
            let next = left + scene.width + GAP;
            whole.place(scene, (left, top));
            left = next;
        }
        whole
    }
}
