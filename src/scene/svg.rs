//! Draws a scene as SVG, through plotters.

use super::shape::{Align, Face, Role, Scene, Shape};
use super::{backend, palette};
use crate::base::text::{self, put};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub const FONT_FAMILY: &str = "STIX Two Text";

/// SVG for a page, whose style sheet sets the colours by class.
pub fn inline(scene: &Scene, alt: &str) -> String {
    let mut svg = opening(scene);
    put!(svg, " aria-label=\"{}\">", text::escape(alt));
    paint(scene, &mut svg);
    svg + "</svg>"
}

/// An SVG file. Its colours are literal, for programs that ignore styles; browsers also get a dark theme.
pub fn standalone(mut scene: Scene, alt: &str) -> String {
    scene.shapes.insert(0, (Role::Paper, Shape::Rectangle((0, 0), (scene.width, scene.height))));
    let mut svg = opening(&scene);
    let mut roles: Vec<Role> = palette::roles().collect();
    roles.retain(|role| scene.shapes.iter().any(|(used, _)| used == role));
    put!(svg, " xmlns=\"http://www.w3.org/2000/svg\">\n<title>{}</title>\n", text::escape(alt));
    put!(
        svg,
        "<style>@media (prefers-color-scheme:dark){{{}}}</style>",
        palette::rules(&roles, |role| palette::hex(role, true))
    );
    paint(&scene, &mut svg);
    svg.replace("<g ", "\n<g ") + "\n</svg>\n"
}

fn opening(Scene { width, height, .. }: &Scene) -> String {
    format!(
        "<svg class=\"drawing\" role=\"img\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"{FONT_FAMILY},Times New Roman,serif\" stroke-linejoin=\"round\""
    )
}

fn paint(scene: &Scene, svg: &mut String) {
    svg.reserve(48 * scene.shapes.len());
    let canvas = backend::Svg::new(svg, (scene.width as u32 + 1, scene.height as u32 + 1))
        .into_drawing_area();
    for (role, shape) in &scene.shapes {
        let colour = palette::colour(*role);
        // The backend writes to a string, which cannot fail.
        let _ = match shape {
            Shape::Rectangle(a, b) => canvas.draw(&Rectangle::new([*a, *b], colour.filled())),
            Shape::Frame(a, b, width) => {
                canvas.draw(&Rectangle::new([*a, *b], colour.stroke_width(*width)))
            }
            Shape::Disc(at, radius) => canvas.draw(&Circle::new(*at, *radius, colour.filled())),
            Shape::Ring(at, radius, width) => {
                canvas.draw(&Circle::new(*at, *radius, colour.stroke_width(*width)))
            }
            Shape::Polygon(points) => canvas.draw(&Polygon::new(points.clone(), colour.filled())),
            Shape::Line(points, width) => {
                canvas.draw(&PathElement::new(points.clone(), colour.stroke_width(*width)))
            }
            Shape::Text { at, text, size, align, face } => {
                let style = match face {
                    Face::Upright => FontStyle::Normal,
                    Face::Bold => FontStyle::Bold,
                    Face::Maths => FontStyle::Italic,
                };
                let anchor = Pos::new(
                    if *align == Align::Start { HPos::Left } else { HPos::Center },
                    VPos::Center,
                );
                canvas.draw_text(
                    text,
                    &FontDesc::new(FontFamily::Serif, f64::from(*size), style)
                        .color(&colour)
                        .pos(anchor),
                    *at,
                )
            }
        };
    }
    let _ = canvas.present();
}
