//! Writes frames, rules, strikes and the like, of which MathML Core has few.

use super::state::{CssColour, Ems, MathWriter};
use crate::base::text::put;
use crate::syntax::tex::{Decoration, MathAlignment, MathColour, MathNode, StrikeKind};

/// Browsers print no backgrounds unless they are told to.
const PRINTED: &str = "-webkit-print-color-adjust:exact;print-color-adjust:exact";
/// A line as thick as that of a fraction.
pub const LINE: &str = "0.06em solid";

impl MathWriter<'_> {
    pub(super) fn decorated(&mut self, decoration: &Decoration, row: &[MathNode]) {
        let (opening, closing) = match decoration {
            Decoration::Phantom => ("<mphantom>".into(), "</mphantom>"),
            Decoration::Smash { top, bottom } => {
                let height = if *top { " height=\"0\"" } else { "" };
                let depth = if *bottom { " depth=\"0\"" } else { "" };
                (format!("<mpadded{height}{depth}>"), "</mpadded>")
            }
            Decoration::Raise(by) => {
                let side = if *by < 0.0 { "bottom" } else { "top" };
                let room = format!("padding-{side}:{}", Ems(by.abs()));
                (format!("<mpadded voffset=\"{}\" style=\"{room}\">", Ems(*by)), "</mpadded>")
            }
            Decoration::Overlap(side) => {
                let shift = match side {
                    MathAlignment::Left => "",
                    MathAlignment::Centre => " style=\"transform:translateX(-50%)\"",
                    MathAlignment::Right => " style=\"transform:translateX(-100%)\"",
                };
                (format!("<mpadded width=\"0\"><mrow{shift}>"), "</mrow></mpadded>")
            }
            Decoration::Centred => return self.centred(row),

            Decoration::Colour(colour) => styled(&format!("color:{}", CssColour(*colour))),
            Decoration::Frame { border, fill } => styled(&frame(*border, *fill)),
            Decoration::Strike(kind) => styled(&strike(*kind)),
            Decoration::Overline => styled(&format!("padding-top:0.15em;border-top:{LINE}")),
            Decoration::Underline => styled(&format!("padding-bottom:0.15em;border-bottom:{LINE}")),
            Decoration::Segment { is_under } => styled(&segment(*is_under)),
            Decoration::Circle => {
                styled(&format!("padding:0.22em;border:{LINE};border-radius:50%"))
            }
            Decoration::Annuity => {
                styled(&format!("padding:0.12em 0.1em 0;border-top:{LINE};border-right:{LINE}"))
            }
            Decoration::Phase => styled(&format!(
                "padding:0.1em 0.1em 0.15em 0.6em;border-bottom:{LINE};\
                 background:{} left/0.55em 100% no-repeat;{PRINTED}",
                stroke("to top left")
            )),
            Decoration::Mirrored => styled("transform:scaleX(-1)"),
        };

        self.markup(&opening);
        self.row(row);
        self.markup(closing);
    }

    pub(super) fn rule(&mut self, width: f32, height: f32, raise: f32) {
        let (top, depth) = (Ems((height + raise).max(0.0)), Ems((-raise).max(0.0)));
        let (width, height, raise) = (Ems(width.max(0.0)), Ems(height.max(0.0)), Ems(raise));

        put!(self.out, "<mpadded height=\"{top}\" depth=\"{depth}\" voffset=\"{raise}\">");
        if width.0 > 0.0 {
            put!(self.out, "<mspace width=\"{width}\" height=\"{height}\"");
            put!(self.out, " style=\"background:currentColor;{PRINTED}\"></mspace>");
        }
        self.markup("</mpadded>");
    }
}

fn styled(css: &str) -> (String, &'static str) {
    (format!("<mrow style=\"{css}\">"), "</mrow>")
}

/// What stands on a fill is black, as its author saw it, even on a dark page.
fn frame(border: Option<MathColour>, fill: Option<MathColour>) -> String {
    let mut css = String::from("padding:0.3em");
    match (border, fill) {
        (Some(border), _) => put!(css, ";border:{LINE} {}", CssColour(border)),
        (None, None) => put!(css, ";border:{LINE}"),
        (None, Some(_)) => {}
    }
    match fill {
        Some(MathColour::Ink) => put!(css, ";background:black;{PRINTED}"),
        Some(fill) => put!(css, ";color:black;background:{};{PRINTED}", CssColour(fill)),
        None => {}
    }
    css
}

/// A line through the middle of a box, across the direction that is given.
fn stroke(direction: &str) -> String {
    format!(
        "linear-gradient({direction},transparent calc(50% - 0.05em),\
         currentColor calc(50% - 0.015em) calc(50% + 0.015em),transparent calc(50% + 0.05em))"
    )
}

fn strike(kind: StrikeKind) -> String {
    let (rising, falling) = (stroke("to top left"), stroke("to top right"));
    let (padding, background) = match kind {
        StrikeKind::Rising => ("0.12em 0.05em", rising),
        StrikeKind::Falling => ("0.12em 0.05em", falling),
        StrikeKind::Cross => ("0.12em 0.05em", format!("{rising},{falling}")),
        StrikeKind::Level => ("0", stroke("to top")),
        StrikeKind::Upright => ("0.15em 0", stroke("to left")),
        StrikeKind::Negation => ("0.15em 0", format!("{rising} center/0.45em 100% no-repeat")),
    };
    format!("padding:{padding};background:{background};{PRINTED}")
}

fn segment(is_under: bool) -> String {
    let side = if is_under { "bottom" } else { "top" };
    let ink = "linear-gradient(currentColor,currentColor)";
    format!(
        "padding-{side}:0.45em;background:{ink} left {side}/0.06em 0.35em,\
         {ink} right {side}/0.06em 0.35em,{ink} left 0 {side} 0.15em/100% 0.06em;\
         background-repeat:no-repeat;{PRINTED}"
    )
}
