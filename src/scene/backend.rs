//! A plotters backend that writes small SVG. The stock one has no classes, and repeats every style
//! on every shape.
//!
//! Plotters knows only whole units, straight lines and right angles. So curves and groups have
//! methods of their own here, and share the styles of its shapes.

use super::curve::{Curve, FinePoint, rounded};
use super::palette::{Role, Swatch};
use super::shape::Placement;
use super::{font, outline};
use crate::base::text::{escape, push_integer, put};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};
use std::collections::BTreeSet;
use std::convert::Infallible;

/// Everything about a shape's look but its colour.
#[derive(Clone, Copy, PartialEq)]
enum Pen {
    Fill,
    Stroke {
        width: f64,
        dashes: Option<&'static str>,
    },
    /// Fills a glyph and strokes it too, in the units of its font.
    Backing,
    Text {
        size: i32,
        anchor: Option<&'static str>,
        bold: bool,
    },
}

/// Appends the elements of an SVG to a string.
pub struct SvgWriter<'a> {
    out: &'a mut String,
    size: (u32, u32),
    /// The colour and pen of the open `<g>`. Shapes in a row that share them share one.
    style: Option<((u8, u8, u8), Pen)>,
    /// The glyphs that are used, and whether as backings. Each is defined once, at the end.
    glyphs: BTreeSet<(char, bool)>,
    /// The width that the next text must have, in whatever typeface.
    pub text_length: Option<f64>,
}

/// The result of a step that cannot fail, as plotters wants it.
pub type Painted = Result<(), DrawingErrorKind<Infallible>>;

impl<'a> SvgWriter<'a> {
    /// A writer for a canvas of some width and height.
    pub fn new(out: &'a mut String, size: (u32, u32)) -> Self {
        Self { out, size, style: None, glyphs: BTreeSet::new(), text_length: None }
    }

    /// Fills a curve.
    pub fn fill_curve(&mut self, curve: &Curve, colour: BackendColor) {
        self.take_up(colour, Pen::Fill);
        put!(self.out, r#"<path d="{curve}"/>"#);
    }

    /// Strokes a curve, in dashes if it is given any.
    pub fn stroke_curve(
        &mut self,
        curve: &Curve,
        colour: BackendColor,
        width: f64,
        dashes: Option<&'static str>,
    ) {
        self.take_up(colour, Pen::Stroke { width: rounded(width), dashes });
        put!(self.out, r#"<path d="{curve}"/>"#);
    }

    /// Paints discs, each as a stroke of almost no length with round ends.
    pub fn draw_dots(&mut self, points: &[FinePoint], radius: f64, colour: BackendColor) {
        if points.is_empty() {
            return;
        }

        self.take_up(colour, Pen::Stroke { width: rounded(2.0 * radius), dashes: None });
        self.out.push_str(r#"<path stroke-linecap="round" d=""#);
        for &(x, y) in points {
            put!(self.out, "M{},{}h.01", rounded(x), rounded(y));
        }
        self.out.push_str(r#""/>"#);
    }

    /// Paints a character of the mathematical font, or its backing.
    pub fn draw_glyph(
        &mut self,
        sign: char,
        is_backing: bool,
        (x, y): FinePoint,
        size: f64,
        colour: BackendColor,
    ) {
        self.take_up(colour, if is_backing { Pen::Backing } else { Pen::Fill });
        self.glyphs.insert((sign, is_backing));

        let (id, scale) = (glyph_id(sign, is_backing), size / outline::UNITS);
        put!(self.out, r##"<use xlink:href="#{id}" "##);
        put!(
            self.out,
            r#"transform="translate({} {}) scale({scale:.4})"/>"#,
            rounded(x),
            rounded(y)
        );
    }

    fn define_glyphs(&mut self) {
        if self.glyphs.is_empty() {
            return;
        }

        self.out.push_str("<defs>");
        for (sign, is_backing) in std::mem::take(&mut self.glyphs) {
            let (id, data) = (glyph_id(sign, is_backing), outline::path_data(sign, is_backing));
            put!(self.out, r#"<path id="{id}" d="{data}"/>"#);
        }
        self.out.push_str("</defs>");
    }

    /// Turns and moves all that is drawn until [`Self::close_group`].
    pub fn open_group(&mut self, Placement { at: (x, y), degrees }: Placement) {
        self.put_down();
        put!(self.out, r#"<g transform="translate({} {})"#, rounded(x), rounded(y));
        if degrees != 0.0 {
            put!(self.out, " rotate({})", rounded(degrees));
        }
        self.out.push_str(r#"">"#);
    }

    /// Ends the innermost group.
    pub fn close_group(&mut self) {
        self.put_down();
        self.out.push_str("</g>");
    }

    /// Makes sure that the open `<g>` has this style.
    fn take_up(&mut self, colour: BackendColor, pen: Pen) {
        if self.style == Some((colour.rgb, pen)) {
            return;
        }
        self.put_down();
        self.style = Some((colour.rgb, pen));

        let Swatch { role, class, light, .. } = Swatch::from_plotters(colour.rgb);
        match pen {
            Pen::Fill => put!(self.out, r#"<g class="f-{class}" fill="{light}""#),
            Pen::Backing => {
                put!(self.out, r#"<g class="f-{class} s-{class}" fill="{light}" stroke="{light}""#);
                self.out.push_str(r#" stroke-width="50""#);
            }
            Pen::Stroke { width, dashes } => {
                put!(self.out, r#"<g class="s-{class}" fill="none" stroke="{light}""#);
                put!(self.out, r#" stroke-width="{width}""#);
                if let Some(dashes) = dashes.or((*role == Role::Closing).then_some("5 3")) {
                    put!(self.out, r#" stroke-dasharray="{dashes}""#);
                }
            }
            Pen::Text { size, anchor, bold } => {
                put!(self.out, r#"<g class="f-{class}" fill="{light}" font-size="{size}""#);
                if let Some(anchor) = anchor {
                    put!(self.out, r#" text-anchor="{anchor}""#);
                }
                if bold {
                    self.out.push_str(r#" font-weight="600""#);
                }
            }
        }
        self.out.push('>');
    }

    /// Closes the `<g>` of the last style.
    fn put_down(&mut self) {
        if self.style.take().is_some() {
            self.out.push_str("</g>");
        }
    }

    fn take_up_style(&mut self, style: &impl BackendStyle, fill: bool) {
        let width = style.stroke_width().into();
        let pen = if fill { Pen::Fill } else { Pen::Stroke { width, dashes: None } };
        self.take_up(style.color(), pen);
    }

    fn write_points(&mut self, element: &str, points: impl IntoIterator<Item = BackendCoord>) {
        self.out.extend(["<", element, r#" points=""#]);
        let mut gap = "";
        for (x, y) in points {
            self.integers([(gap, x), (",", y)]);
            gap = " ";
        }
        self.out.push_str(r#""/>"#);
    }

    /// Adds each integer after its piece of markup.
    #[inline]
    fn integers<const N: usize>(&mut self, pieces: [(&str, i32); N]) {
        for (markup, integer) in pieces {
            self.out.push_str(markup);
            push_integer(self.out, integer);
        }
    }

    fn write_maths(&mut self, text: &str) {
        for (run, is_letters) in font::letter_runs(text) {
            if is_letters {
                put!(self.out, r#"<tspan font-style="italic">{}</tspan>"#, escape(run));
            } else {
                self.out.push_str(&escape(run));
            }
        }
    }
}

/// A page that holds several pictures tells their glyphs apart by changing the `_glyph`.
fn glyph_id(sign: char, is_backing: bool) -> String {
    format!("_glyph{}{:x}", if is_backing { "_" } else { "-" }, u32::from(sign))
}

impl DrawingBackend for SvgWriter<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Painted {
        Ok(())
    }

    fn present(&mut self) -> Painted {
        self.put_down();
        self.define_glyphs();
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Painted {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Painted {
        self.take_up_style(style, fill);
        let (width, height) = (right - x, bottom - y);
        put!(self.out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Painted {
        self.take_up_style(style, false);
        self.write_points("polyline", path);
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Painted {
        self.take_up_style(style, fill);
        self.integers([(r#"<circle cx=""#, x), (r#"" cy=""#, y), (r#"" r=""#, radius as i32)]);
        self.out.push_str(r#""/>"#);
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Painted {
        self.take_up_style(style, true);
        self.write_points("polygon", corners);
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Painted {
        let size = style.size() as i32;
        let anchor = match style.anchor().h_pos {
            HPos::Left => None,
            HPos::Center => Some("middle"),
            HPos::Right => Some("end"),
        };
        let bold = matches!(style.style(), FontStyle::Bold);
        self.take_up(style.color(), Pen::Text { size, anchor, bold });

        // Not every renderer knows `dominant-baseline`.
        let baseline = y + font::baseline_drop(size);
        self.integers([(r#"<text x=""#, x), (r#"" y=""#, baseline)]);
        self.out.push('"');
        if let Some(length) = self.text_length.take() {
            put!(self.out, r#" textLength="{}" lengthAdjust="spacingAndGlyphs""#, rounded(length));
        }
        self.out.push('>');

        if matches!(style.style(), FontStyle::Italic) {
            self.write_maths(text);
        } else {
            self.out.push_str(&escape(text));
        }
        self.out.push_str("</text>");
        Ok(())
    }
}
