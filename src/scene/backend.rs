//! A plotters backend that writes small SVG. The stock one has no classes, and repeats every style on every shape.

use super::palette;
use crate::base::text::{self, put};
use crate::scene::Role;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};
use std::convert::Infallible;

#[derive(Clone, Copy, PartialEq)]
enum Pen {
    Fill,
    Stroke(u32),
    Text { size: i32, centred: bool, bold: bool },
}

pub struct Svg<'a> {
    out: &'a mut String,
    size: (u32, u32),
    /// Shapes in a row that share a style share a group.
    group: Option<((u8, u8, u8), Pen)>,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

impl<'a> Svg<'a> {
    pub fn new(out: &'a mut String, size: (u32, u32)) -> Self {
        Self { out, size, group: None }
    }

    fn take_up(&mut self, colour: BackendColor, pen: Pen) {
        match self.group.replace((colour.rgb, pen)) {
            Some(same) if same == (colour.rgb, pen) => return,
            Some(_) => self.out.push_str("</g>"),
            None => {}
        }
        let role = palette::role_of(colour.rgb);
        let (class, hex) = (palette::class(role), palette::hex(role, false));
        if let Pen::Stroke(width) = pen {
            let dashes = if role == Role::Closing { " stroke-dasharray=\"5 3\"" } else { "" };
            put!(
                self.out,
                "<g class=\"s-{class}\" fill=\"none\" stroke=\"{hex}\" stroke-width=\"{width}\"{dashes}"
            );
        } else {
            put!(self.out, "<g class=\"f-{class}\" fill=\"{hex}\"");
        }
        if let Pen::Text { size, centred, bold } = pen {
            put!(self.out, " font-size=\"{size}\"");
            self.out.push_str(if centred { " text-anchor=\"middle\"" } else { "" });
            self.out.push_str(if bold { " font-weight=\"600\"" } else { "" });
        }
        self.out.push('>');
    }

    fn paint<S: BackendStyle>(&mut self, style: &S, fill: bool) {
        self.take_up(
            style.color(),
            if fill { Pen::Fill } else { Pen::Stroke(style.stroke_width()) },
        );
    }

    fn points(&mut self, element: &str, points: impl IntoIterator<Item = BackendCoord>) -> Drawn {
        put!(self.out, "<{element} points=\"");
        points.into_iter().for_each(|(x, y)| put!(self.out, "{x},{y} "));
        self.out.pop();
        self.out.push_str("\"/>");
        Ok(())
    }
}

impl DrawingBackend for Svg<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        self.out.push_str(if self.group.take().is_some() { "</g>" } else { "" });
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        far: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.paint(style, fill);
        put!(
            self.out,
            "<rect x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\"/>",
            far.0 - x,
            far.1 - y
        );
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.paint(style, false);
        self.points("polyline", path)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.paint(style, fill);
        put!(self.out, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>");
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.paint(style, true);
        self.points("polygon", corners)
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        words: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let (size, centred) = (style.size() as i32, matches!(style.anchor().h_pos, HPos::Center));
        self.take_up(
            style.color(),
            Pen::Text { size, centred, bold: matches!(style.style(), FontStyle::Bold) },
        );
        // Digits are two thirds of the size high. Not every renderer knows `dominant-baseline`.
        put!(self.out, "<text x=\"{x}\" y=\"{}\">", y + (size + 1) / 3);
        if matches!(style.style(), FontStyle::Italic) {
            let letters: Vec<char> = words.chars().collect();
            for run in letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
                let (open, close) = if run[0].is_alphabetic() {
                    ("<tspan font-style=\"italic\">", "</tspan>")
                } else {
                    ("", "")
                };
                put!(self.out, "{open}{}{close}", text::escape(&String::from_iter(run)));
            }
        } else {
            self.out.push_str(&text::escape(words));
        }
        self.out.push_str("</text>");
        Ok(())
    }
}
