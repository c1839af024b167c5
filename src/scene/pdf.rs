//! A picture as a PDF of its own, for LaTeX to include. Its text is outlines, so it needs no fonts.

use super::flattening::flatten;
use super::outline;
use crate::base::diagnostic::{Diagnostic, Outcome};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref};
use resvg::tiny_skia::{PathSegment, Point, Transform};
use resvg::usvg::{self, FillRule, Group, LineCap, LineJoin, Node, Paint};

/// The longest side that TeX can measure, with room to spare, in points.
const LONGEST_SIDE: f32 = 4000.0;

/// A PDF of one page.
pub struct VectorPicture {
    pub bytes: Vec<u8>,
    /// Whether it lacks something of its SVG: a gradient, an image, a mask or a character.
    pub is_partial: bool,
}

/// Turns SVG into PDF, at some points to a unit.
pub fn from_svg(svg: &str, scale: f32) -> Outcome<VectorPicture> {
    let tree =
        flatten(svg).map_err(|error| Diagnostic::error(format!("this is no SVG: {error}")))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = scale.min(LONGEST_SIDE / width.max(height));

    let mut painter = PdfPainter { content: Content::new(), is_partial: svg.contains("<image") };
    painter.content.transform([scale, 0.0, 0.0, -scale, 0.0, height * scale]);
    painter.group(tree.root());

    let stream = miniz_oxide::deflate::compress_to_vec_zlib(&painter.content.finish(), 6);
    let [catalogue, pages, page, content] = [1, 2, 3, 4].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.set_version(1, 4);
    pdf.catalog(catalogue).pages(pages);
    pdf.pages(pages).kids([page]).count(1);

    let mut sheet = pdf.page(page);
    sheet.parent(pages).contents(content).media_box(Rect::new(
        0.0,
        0.0,
        width * scale,
        height * scale,
    ));
    sheet.resources();
    sheet.finish();

    pdf.stream(content, &stream).filter(Filter::FlateDecode);
    Ok(VectorPicture { bytes: pdf.finish(), is_partial: painter.is_partial })
}

/// One character of the mathematical font, 1.2 ems high and with its baseline 0.3 ems up.
pub fn of_character(sign: char) -> Option<Vec<u8>> {
    let width = (outline::room(sign)?.advance * outline::UNITS).max(1.0);
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 -900 {width} 1200\">\
         <path d=\"{}\"/></svg>",
        outline::path_data(sign, false)
    );
    Some(from_svg(&svg, 0.01).ok()?.bytes)
}

struct PdfPainter {
    content: Content,
    is_partial: bool,
}

impl PdfPainter {
    fn group(&mut self, group: &Group) {
        self.is_partial |=
            group.opacity().get() < 1.0 || group.mask().is_some() || !group.filters().is_empty();
        self.content.save_state();

        let Transform { sx, ky, kx, sy, tx, ty } = group.transform();
        if !group.transform().is_identity() {
            self.content.transform([sx, ky, kx, sy, tx, ty]);
        }
        if let Some(clip) = group.clip_path() {
            self.clip(clip);
        }

        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner),
                Node::Path(path) => self.path(path),
                Node::Text(text) => {
                    let mut glyphs =
                        text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                    self.is_partial |= glyphs.any(|glyph| glyph.id.0 == 0);
                    self.group(text.flattened());
                }
                Node::Image(_) => self.is_partial = true,
            }
        }
        self.content.restore_state();
    }

    fn clip(&mut self, clip: &usvg::ClipPath) {
        match clip.root().children() {
            [Node::Path(path)] if clip.transform().is_identity() => {
                self.trace(path);
                self.content.clip_nonzero().end_path();
            }
            _ => self.is_partial = true,
        }
    }

    /// A colour that is not opaque is mixed with white paper.
    fn colour(&mut self, paint: &Paint, opacity: usvg::Opacity) -> Option<[f32; 3]> {
        self.is_partial |= !matches!(paint, Paint::Color(_)) || opacity.get() < 1.0;
        let Paint::Color(own) = paint else { return None };

        let share = opacity.get();
        let mixed = |part: u8| rounded(f32::from(part) / 255.0 * share + 1.0 - share);
        (share > 0.0).then(|| [own.red, own.green, own.blue].map(mixed))
    }

    fn path(&mut self, path: &usvg::Path) {
        if !path.is_visible() {
            return;
        }

        if let Some(fill) = path.fill()
            && let Some([red, green, blue]) = self.colour(fill.paint(), fill.opacity())
        {
            self.content.set_fill_rgb(red, green, blue);
            self.trace(path);
            match fill.rule() {
                FillRule::NonZero => self.content.fill_nonzero(),
                FillRule::EvenOdd => self.content.fill_even_odd(),
            };
        }

        if let Some(stroke) = path.stroke()
            && let Some([red, green, blue]) = self.colour(stroke.paint(), stroke.opacity())
        {
            self.content.set_stroke_rgb(red, green, blue);
            self.take_up(stroke);
            self.trace(path);
            self.content.stroke();
        }
    }

    fn take_up(&mut self, stroke: &usvg::Stroke) {
        let cap = match stroke.linecap() {
            LineCap::Butt => LineCapStyle::ButtCap,
            LineCap::Round => LineCapStyle::RoundCap,
            LineCap::Square => LineCapStyle::ProjectingSquareCap,
        };
        let join = match stroke.linejoin() {
            LineJoin::Miter | LineJoin::MiterClip => LineJoinStyle::MiterJoin,
            LineJoin::Round => LineJoinStyle::RoundJoin,
            LineJoin::Bevel => LineJoinStyle::BevelJoin,
        };

        let dashes = stroke.dasharray().unwrap_or_default().iter().copied();
        self.content.set_line_width(stroke.width().get()).set_line_cap(cap).set_line_join(join);
        self.content.set_dash_pattern(dashes, stroke.dashoffset());
    }

    fn trace(&mut self, path: &usvg::Path) {
        let mut last = Point::zero();
        for segment in path.data().segments() {
            last = match segment {
                PathSegment::MoveTo(to) => {
                    self.content.move_to(rounded(to.x), rounded(to.y));
                    to
                }
                PathSegment::LineTo(to) => {
                    self.content.line_to(rounded(to.x), rounded(to.y));
                    to
                }
                // PDF has only cubic curves.
                PathSegment::QuadTo(control, to) => {
                    let toward = |end: Point| {
                        Point::from_xy(
                            (end.x + 2.0 * control.x) / 3.0,
                            (end.y + 2.0 * control.y) / 3.0,
                        )
                    };
                    self.curve([toward(last), toward(to), to])
                }
                PathSegment::CubicTo(first, second, to) => self.curve([first, second, to]),
                PathSegment::Close => {
                    self.content.close_path();
                    last
                }
            };
        }
    }

    fn curve(&mut self, points: [Point; 3]) -> Point {
        let [[x1, y1], [x2, y2], [x, y]] = points.map(|own| [rounded(own.x), rounded(own.y)]);
        self.content.cubic_to(x1, y1, x2, y2, x, y);
        points[2]
    }
}

/// More digits would only make the file longer.
fn rounded(number: f32) -> f32 {
    let steps = if number.abs() < 10.0 { 1000.0 } else { 50.0 };
    (number * steps).round() / steps
}
