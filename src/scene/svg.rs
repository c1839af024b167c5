//! Draws a scene as SVG, through plotters.

use super::backend::{Painted, SvgWriter};
use super::font::{self, Face};
use super::measure::TextExtent;
use super::palette::{PALETTE, Role, Swatch};
use super::picture::Scene;
use super::shape::{Align, Placement, Point, Shape};
use crate::base::text::{escape, put};
use plotters::element::{Circle, Drawable, PathElement, PointCollection, Polygon, Rectangle};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor, TextStyle};
use plotters_backend::DrawingBackend;
use std::borrow::Borrow;

/// SVG for a page, whose style sheet sets the colours by class. One without alt text is part of
/// something that has it.
pub fn inline(scene: &Scene, alt: &str) -> String {
    let mut svg = opening(scene);
    if alt.is_empty() {
        svg.push_str(r#" aria-hidden="true">"#);
    } else {
        put!(svg, r#" aria-label="{}">"#, escape(alt));
    }
    paint(scene, &mut svg, false);
    svg + "</svg>"
}

/// An SVG file. Its colours are literal, for programs that ignore styles; browsers also get a dark
/// theme.
pub fn standalone(mut scene: Scene, alt: &str) -> String {
    let paper = Shape::Rectangle((0, 0), (scene.width, scene.height));
    scene.shapes.insert(0, (Role::Paper, paper));

    let is_used = |swatch: &&Swatch| scene.painted().any(|(role, _)| *role == swatch.role);
    let dark: String = PALETTE.iter().filter(is_used).map(|used| used.rule(used.dark)).collect();

    let mut svg = opening(&scene);
    put!(svg, " xmlns=\"http://www.w3.org/2000/svg\">\n<title>{}</title>\n", escape(alt));
    put!(svg, "<style>@media (prefers-color-scheme:dark){{{dark}}}</style>");
    paint(&scene, &mut svg, true);
    svg.replace("<g ", "\n<g ") + "\n</svg>\n"
}

/// The `<svg>` tag, still open for more attributes.
fn opening(scene @ Scene { width, height, .. }: &Scene) -> String {
    let has_glyphs = scene.painted().any(|(_, shape)| matches!(shape, Shape::Glyph { .. }));
    let links = if has_glyphs { r#" xmlns:xlink="http://www.w3.org/1999/xlink""# } else { "" };
    format!(
        "<svg class=\"drawing\" role=\"img\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{},Times New Roman,serif\" \
         stroke-linejoin=\"round\"{links}",
        font::FAMILY
    )
}

fn paint(scene: &Scene, svg: &mut String, may_lack_font: bool) {
    svg.reserve(64 * scene.shapes.len());
    let far_corner = (scene.width + 1, scene.height + 1);
    let writer = SvgWriter::new(svg, (far_corner.0 as u32, far_corner.1 as u32));
    let mut painter =
        Painter { writer, far_corner: Some(far_corner), may_lack_font, last_style: None };

    // The backend writes to a string, which cannot fail.
    let _ = painter.shapes(&scene.shapes).and_then(|()| painter.writer.present());
}

/// Hands shapes to the backend as plotters' elements.
struct Painter<'a> {
    writer: SvgWriter<'a>,
    /// Plotters keeps the points of a shape between `(0, 0)` and this. Inside a group, whose
    /// origin may be anywhere, there is no such limit.
    far_corner: Option<Point>,
    /// Whether it may be shown where our typeface is not installed.
    may_lack_font: bool,
    /// Plotters is slow to make a style, and most text has that of the text before it.
    last_style: Option<(TextLook, TextStyle<'static>)>,
}

/// All that the style of some text is made from.
#[derive(Clone, Copy, PartialEq)]
struct TextLook {
    size: i32,
    align: Align,
    face: Face,
    colour: RGBColor,
}

impl<'a> Painter<'a> {
    fn shapes(&mut self, shapes: &[(Role, Shape)]) -> Painted {
        for (role, shape) in shapes {
            self.shape(shape, Swatch::of(*role).for_plotters())?;
        }
        Ok(())
    }

    fn shape(&mut self, shape: &Shape, colour: RGBColor) -> Painted {
        let (fill, plain) = (colour.filled(), colour.to_backend_color());
        let stroke = |width: &u32| colour.stroke_width(*width);
        match shape {
            Shape::Rectangle(a, b) => self.element(Rectangle::new([*a, *b], fill)),
            Shape::Frame(a, b, width) => self.element(Rectangle::new([*a, *b], stroke(width))),
            Shape::Disc(at, radius) => self.element(Circle::new(*at, *radius, fill)),
            Shape::Ring(at, radius, width) => {
                self.element(Circle::new(*at, *radius, stroke(width)))
            }
            Shape::Polygon(points) => self.element(Polygon::new(points.clone(), fill)),
            Shape::Line(points, width) => {
                self.element(PathElement::new(points.clone(), stroke(width)))
            }
            Shape::Text { at, text, size, align, face } => {
                self.writer.text_length = self.fixed_length(at.0, text, *size, *align, *face);
                let look = TextLook { size: *size, align: *align, face: *face, colour };

                self.last_style.take_if(|(last, _)| *last != look);
                let (_, style) = self.last_style.get_or_insert_with(|| (look, text_style(look)));
                self.writer.draw_text(text, style, *at)
            }
            Shape::Area(curve) | Shape::Stroke(curve, _) if curve.path().elements().is_empty() => {
                Ok(())
            }
            Shape::Area(curve) => self.direct(|to| to.fill_curve(curve, plain)),
            Shape::Stroke(curve, width) => {
                self.direct(|to| to.stroke_curve(curve, plain, *width, None))
            }
            Shape::Dashed(curve, width, dashes) => {
                self.direct(|to| to.stroke_curve(curve, plain, *width, Some(dashes)))
            }
            Shape::Dots(points, radius) => self.direct(|to| to.draw_dots(points, *radius, plain)),
            Shape::Glyph { sign, at, size, is_backing } => {
                self.direct(|to| to.draw_glyph(*sign, *is_backing, *at, *size, plain))
            }
            Shape::Group(shapes, placement) => self.group(shapes, *placement),
        }
    }

    /// The width that some text is held to, if a wider typeface would push it out of the picture.
    fn fixed_length(&self, x: i32, text: &str, size: i32, align: Align, face: Face) -> Option<f64> {
        const WIDEST_SUBSTITUTE: f64 = 1.45;

        let (right, _) = self.far_corner.filter(|_| self.may_lack_font)?;
        let is_clear = |width: f64| {
            let left = f64::from(x) - width * align.share();
            left >= 0.0 && left + width < f64::from(right)
        };

        // Measuring takes time, and most text is far from an edge.
        if is_clear(f64::from(size) * text.len() as f64) {
            return None;
        }
        let width = TextExtent::of(text, size, face).width;
        (!is_clear(width * WIDEST_SUBSTITUTE)).then_some(width)
    }

    /// Draws what plotters has no element for.
    fn direct(&mut self, draw: impl FnOnce(&mut SvgWriter)) -> Painted {
        draw(&mut self.writer);
        Ok(())
    }

    fn group(&mut self, shapes: &[(Role, Shape)], placement: Placement) -> Painted {
        let far_corner = self.far_corner.take();
        self.writer.open_group(placement);
        self.shapes(shapes)?;
        self.writer.close_group();
        self.far_corner = far_corner;
        Ok(())
    }

    fn element<E>(&mut self, element: E) -> Painted
    where
        E: Drawable<SvgWriter<'a>>,
        for<'e> &'e E: PointCollection<'e, Point>,
    {
        let far_corner = self.far_corner;
        let on_canvas = |(x, y): Point| match far_corner {
            Some((right, bottom)) => (x.min(right).max(0), y.min(bottom).max(0)),
            None => (x, y),
        };

        let points = element.point_iter().into_iter().map(|point| on_canvas(*point.borrow()));
        let size = self.writer.get_size();
        element.draw(points, &mut self.writer, size)
    }
}

fn text_style(TextLook { size, align, face, colour }: TextLook) -> TextStyle<'static> {
    let style = match face {
        Face::Upright => FontStyle::Normal,
        Face::Bold => FontStyle::Bold,
        Face::Maths => FontStyle::Italic,
    };
    let across = match align {
        Align::Start => HPos::Left,
        Align::Middle => HPos::Center,
        Align::End => HPos::Right,
    };

    let font = FontDesc::new(FontFamily::Serif, f64::from(size), style);
    font.color(&colour).pos(Pos::new(across, VPos::Center))
}
