//! Writes accents, arrows, colours and other marks for LaTeX. Each takes its body in braces.

use super::tokens::plain_sign;
use crate::syntax::tex::tree::{Decoration, MathAccent, MathAlignment, MathColour, StrikeKind};

/// Something with a mark over or under it.
pub fn accented(MathAccent { mark, is_wide, is_under }: MathAccent, body: &str) -> String {
    let side = if is_under { "under" } else { "over" };
    let command = match mark {
        '\u{302}' if is_wide => "widehat".into(),
        '\u{303}' if is_wide => "widetilde".into(),
        '\u{300}' => "grave".into(),
        '\u{301}' => "acute".into(),
        '\u{302}' => "hat".into(),
        '\u{303}' => "tilde".into(),
        '\u{304}' => "bar".into(),
        '\u{306}' => "breve".into(),
        '\u{307}' => "dot".into(),
        '\u{308}' => "ddot".into(),
        '\u{30a}' => "mathring".into(),
        '\u{30c}' => "check".into(),
        '\u{20db}' => "dddot".into(),
        '\u{20dc}' => "ddddot".into(),
        '\u{20d7}' => "vec".into(),
        '←' => format!("{side}leftarrow"),
        '→' => format!("{side}rightarrow"),
        '↔' => format!("{side}leftrightarrow"),
        '⏞' | '⏟' => format!("{side}brace"),
        '⎴' | '⎵' => format!("{side}bracket"),
        '\u{330}' => "underset{\\sim}".into(),
        '⏜' => "overset{\\frown}".into(),
        '⏝' => "underset{\\smile}".into(),
        _ => format!("{side}set{{{}}}", plain_sign(mark)),
    };
    format!("\\{command}{body}")
}

/// An arrow with what stands over and under it.
pub fn arrow(sign: char, above: Option<String>, below: Option<String>) -> String {
    let above = above.unwrap_or("{}".into());
    let name = match sign {
        '→' => "xrightarrow",
        '←' => "xleftarrow",
        '↔' => "xleftrightarrow",
        '⇒' => "xRightarrow",
        '⇐' => "xLeftarrow",
        '⇔' => "xLeftrightarrow",
        '↦' => "xmapsto",
        '↪' => "xhookrightarrow",
        '↩' => "xhookleftarrow",
        _ => {
            let (sign, below) = (plain_sign(sign), below.unwrap_or("{}".into()));
            return format!("\\mathrel{{\\mathop{{{sign}}}\\limits^{above}_{below}}}");
        }
    };
    format!("\\{name}{}{above}", below.map(|own| format!("[{own}]")).unwrap_or_default())
}

/// Something that is drawn in another way. `\struck` is in `quadrille.sty`.
pub fn decorated(decoration: &Decoration, body: &str) -> String {
    match decoration {
        Decoration::Colour(own) => format!("\\textcolor{}{body}", colour(*own)),
        Decoration::Frame { fill: None, .. } => {
            format!("\\boxed{body}")
        }
        Decoration::Frame { fill: Some(fill), .. } => {
            format!("\\colorbox{}{{${body}$}}", colour(*fill))
        }
        Decoration::Overline | Decoration::Segment { is_under: false } => {
            format!("\\overline{body}")
        }
        Decoration::Underline | Decoration::Segment { is_under: true } => {
            format!("\\underline{body}")
        }
        Decoration::Strike(StrikeKind::Negation) => format!("\\mathrel{{\\not{body}}}"),
        Decoration::Strike(_) => format!("\\struck{{${body}$}}"),
        Decoration::Circle => format!("\\text{{\\textcircled{{$\\scriptstyle{body}$}}}}"),
        Decoration::Annuity => format!("\\overline{{{body}|}}"),
        Decoration::Phase => format!("\\angle\\underline{body}"),
        Decoration::Phantom => format!("\\phantom{body}"),
        Decoration::Smash { top: true, bottom: false } => format!("\\smash[t]{body}"),
        Decoration::Smash { top: false, bottom: true } => format!("\\smash[b]{body}"),
        Decoration::Smash { .. } => format!("\\smash{body}"),
        Decoration::Overlap(MathAlignment::Left) => format!("\\mathrlap{body}"),
        Decoration::Overlap(MathAlignment::Centre) => format!("\\mathclap{body}"),
        Decoration::Overlap(MathAlignment::Right) => format!("\\mathllap{body}"),
        Decoration::Raise(rise) => format!("\\raisebox{{{}}}{{${body}$}}", length(*rise)),
        Decoration::Centred => format!("\\vcenter{{\\hbox{{${body}$}}}}"),
        Decoration::Mirrored => format!("\\reflectbox{{${body}$}}"),
    }
}

/// The arguments that name a colour to xcolor.
pub fn colour(colour: MathColour) -> String {
    match colour {
        MathColour::Ink => "{black}".into(),
        MathColour::Rgb([red, green, blue]) => format!("[RGB]{{{red},{green},{blue}}}"),
        MathColour::Named(name) => match name.parse::<svgtypes::Color>() {
            Ok(own) => self::colour(MathColour::Rgb([own.red, own.green, own.blue])),
            Err(_) => "{black}".into(),
        },
    }
}

/// A length in ems, within what TeX can count.
pub fn length(ems: f32) -> String {
    format!("{:.2}em", ems.clamp(-99.0, 99.0))
}
