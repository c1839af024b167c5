//! Writes the leaves of a formula's tree for LaTeX: letters, signs, words and spaces.

use super::characters::{self, escape};
use super::lines::append;
use super::standard;
use crate::syntax::tex::face::{Family, MathFace, Weight};
use crate::syntax::tex::symbols;
use crate::syntax::tex::tree::{AtomClass, LimitPlace, MathStyle};

/// A character, as text if mathematics lacks it.
pub fn plain_sign(sign: char) -> String {
    characters::sign(sign).unwrap_or_else(|| format!("\\text{{{}}}", escape(&sign.to_string())))
}

pub fn symbol(sign: char, class: AtomClass, face: MathFace) -> String {
    let tex = in_face(&sign.to_string(), face);
    let is_known = characters::sign(sign).is_some() && symbols::typed(sign).class == class;
    let is_letter = class == AtomClass::Ordinary && characters::sign(sign).is_none();
    if is_known || is_letter { tex } else { format!("{}{{{tex}}}", class_command(class)) }
}

/// Letters, digits or a sign.
pub fn in_face(text: &str, face: MathFace) -> String {
    let has_letters = text.chars().any(|c| c.is_ascii_alphanumeric());
    let has_only_capitals = text.chars().all(|c| c.is_ascii_uppercase());
    let command = match (face.family, face.weight == Weight::Bold, face.is_italic) {
        _ if !has_letters => "",
        (Family::Blackboard, ..) if has_only_capitals => "\\mathbb",
        (Family::Calligraphic, ..) if has_only_capitals => "\\mathcal",
        (Family::Roundhand, ..) if has_only_capitals => "\\mathscr",
        // These alphabets have only capitals in LaTeX, and Unicode has the rest.
        (Family::Blackboard | Family::Calligraphic | Family::Roundhand, ..) => {
            return format!(
                "\\text{{{}}}",
                escape(&String::from_iter(text.chars().map(|c| face.letter(c))))
            );
        }
        (Family::Fraktur, ..) => "\\mathfrak",
        (Family::Sans, ..) => "\\mathsf",
        (Family::Typewriter, ..) => "\\mathtt",
        (_, true, true) => "\\boldsymbol",
        (_, true, false) => "\\mathbf",
        (_, false, true) => "\\mathit",
        (Family::Usual, false, false) => "",
        (Family::Roman | Family::SmallCapitals, false, false) => "\\mathrm",
    };

    let mut tex = String::new();
    for c in text.chars() {
        append(&mut tex, &if c == ',' && text.len() > 1 { "{,}".into() } else { plain_sign(c) });
    }
    if !command.is_empty() {
        tex = format!("{command}{{{tex}}}");
    }

    let is_bold_greek =
        face.weight == Weight::Bold && !has_letters && text.starts_with(char::is_alphabetic);
    if face.weight == Weight::AllBold || is_bold_greek {
        format!("\\boldsymbol{{{tex}}}")
    } else {
        tex
    }
}

/// Words in a face, for use as text.
pub fn styled_words(text: &str, face: MathFace) -> String {
    let family = match face.family {
        Family::Sans => Some("textsf"),
        Family::Typewriter => Some("texttt"),
        Family::SmallCapitals => Some("textsc"),
        _ => None,
    };
    let styles = [family, face.is_bold().then_some("textbf"), face.is_italic.then_some("textit")];
    styles.into_iter().flatten().fold(escape(text), |inner, style| format!("\\{style}{{{inner}}}"))
}

pub fn function(name: &str, limits: LimitPlace) -> String {
    let has_limits = limits != LimitPlace::Beside;
    let is_limit = matches!(name, "det" | "gcd" | "inf" | "lim" | "max" | "min" | "Pr" | "sup");
    let is_function =
        matches!(name, "sin" | "cos" | "tan" | "log" | "ln" | "exp" | "deg" | "dim" | "ker");
    if (is_limit && has_limits) || (is_function && !has_limits) {
        return format!("\\{name}");
    }

    let mut letters = String::new();
    for c in name.chars() {
        append(&mut letters, &if c == '\u{202f}' { "\\,".into() } else { plain_sign(c) });
    }
    format!("\\operatorname{}{{{letters}}}", if has_limits { "*" } else { "" })
}

pub fn delimiter(sign: Option<char>) -> String {
    sign.filter(|own| standard::is_delimiter(*own)).map_or(".".into(), plain_sign)
}

pub fn sized(sign: char, class: AtomClass, height: f32) -> String {
    if !standard::is_delimiter(sign) {
        return plain_sign(sign);
    }

    let size = [(1.5, "big"), (2.1, "Big"), (2.7, "bigg")].into_iter().find(|own| height < own.0);
    let side = match class {
        AtomClass::Opening => "l",
        AtomClass::Closing => "r",
        AtomClass::Relation => "m",
        _ => "",
    };
    format!("\\{}{side}{}", size.map_or("Bigg", |own| own.1), plain_sign(sign))
}

pub fn space(width: f32) -> String {
    match (width * 18.0).round().clamp(-999.0, 999.0) as i32 {
        0 => "{}".into(),
        -3 => "\\!".into(),
        3 => "\\,".into(),
        4 => "\\:".into(),
        5 => "\\;".into(),
        18 => "\\quad".into(),
        36 => "\\qquad".into(),
        units => format!("\\mspace{{{units}mu}}"),
    }
}

pub fn style_command(style: MathStyle) -> &'static str {
    match style {
        MathStyle::Display => "\\displaystyle",
        MathStyle::Text => "\\textstyle",
        MathStyle::Script => "\\scriptstyle",
        MathStyle::ScriptScript => "\\scriptscriptstyle",
    }
}

pub fn class_command(class: AtomClass) -> &'static str {
    match class {
        AtomClass::Ordinary => "\\mathord",
        AtomClass::Operator => "\\mathop",
        AtomClass::Binary => "\\mathbin",
        AtomClass::Relation => "\\mathrel",
        AtomClass::Opening => "\\mathopen",
        AtomClass::Closing => "\\mathclose",
        AtomClass::Punctuation => "\\mathpunct",
        AtomClass::Inner => "\\mathinner",
    }
}
