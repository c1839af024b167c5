//! Writes letters, digits, signs and words in their faces.

use super::state::{Ems, MathWriter, OperatorSpace};
use crate::base::text::put;
use crate::syntax::tex::{AtomClass, Family, MathFace, MathStyle, Weight};
use unicode_normalization::char::decompose_canonical;

const BOLD: &str = " style=\"font-weight:bold\"";
/// Firefox would not shrink a prime that is a script by itself.
pub const PRIME: &str = "<mrow><mi class=\"prime\">′</mi></mrow>";

impl MathWriter<'_> {
    fn character(&mut self, c: char) {
        match c {
            '&' => self.markup("&amp;"),
            '<' => self.markup("&lt;"),
            '>' => self.markup("&gt;"),
            _ => self.out.push(c),
        }
    }

    /// An element that holds some characters in a face.
    pub(super) fn token(&mut self, element: &str, text: &str, face: MathFace) {
        self.out.extend(["<", element, ">"]);
        for c in text.chars() {
            self.character(face.letter(c));
        }
        self.out.extend(["</", element, ">"]);
    }

    pub(super) fn symbol(
        &mut self,
        sign: char,
        class: AtomClass,
        face: MathFace,
        space: OperatorSpace,
    ) {
        if class == AtomClass::Ordinary {
            return self.ordinary(sign, face);
        }

        self.markup("<mo");
        let is_bracket = matches!(sign, '(' | ')' | '[' | ']' | '{' | '}');
        let is_known = if is_bracket {
            (space.left, space.right) == (0, 0)
        } else {
            let is_full_size = self.style <= MathStyle::Text;
            space.is_infix && is_full_size && usual_space(sign) == Some((space.left, space.right))
        };
        if !is_known {
            self.operator_space(space);
        }

        if class == AtomClass::Operator {
            self.markup(" movablelimits=\"false\"");
        } else if matches!(sign, '⊕' | '⊖' | '⊗' | '⊙' | '⊎') && !space.is_infix {
            self.markup(" largeop=\"false\"");
        } else if could_stretch(sign, class) {
            self.markup(" stretchy=\"false\"");
        }
        self.markup(if face.weight == Weight::AllBold { BOLD } else { "" });
        self.markup(">");
        self.character(sign);
        self.markup("</mo>");
    }

    fn operator_space(&mut self, OperatorSpace { left, right, .. }: OperatorSpace) {
        put!(self.out, " lspace=\"{}\" rspace=\"{}\"", Ems::of_units(left), Ems::of_units(right));
    }

    /// Browsers slant a lone letter themselves, which keeps it plain for search and for speech.
    fn ordinary(&mut self, sign: char, face: MathFace) {
        if face == MathFace::default() && face.slants(sign) {
            return self.out.extend(["<mi>", sign.encode_utf8(&mut [0; 4]), "</mi>"]);
        }

        let letter = face.letter(sign);
        let would_slant = MathFace { is_italic: true, ..MathFace::ROMAN }.letter(letter) != letter
            || matches!(letter, 'ı' | 'ȷ');
        let lacks_bold = letter == sign && face.is_bold();
        let is_bold = lacks_bold && (face.weight == Weight::AllBold || sign.is_alphabetic());

        if sign == '′' {
            return self.markup(PRIME);
        }
        if sign.is_ascii_digit() {
            return self.token("mn", sign.encode_utf8(&mut [0; 4]), face);
        }

        // Firefox puts space around an upright name, unless it is wrapped.
        self.markup(if would_slant { "<mpadded><mi mathvariant=\"normal\"" } else { "<mi" });
        self.markup(if is_bold { BOLD } else { "" });
        self.markup(if face.family == Family::Roundhand { " class=\"roundhand\">" } else { ">" });
        self.character(letter);
        self.markup(if would_slant { "</mi></mpadded>" } else { "</mi>" });
    }

    pub(super) fn word(&mut self, letters: &str, face: MathFace) {
        if face.is_italic && face.family == Family::Roman {
            return self.text(letters, face);
        }
        self.markup("<mpadded>");
        self.token("mi", letters, face);
        self.markup("</mpadded>");
    }

    pub(super) fn function(&mut self, name: &str, face: MathFace, space: OperatorSpace) {
        self.markup("<mo");
        self.operator_space(space);
        self.markup(" movablelimits=\"false\">");
        for c in name.chars() {
            self.character(face.letter(c));
        }
        self.markup("</mo>");
    }

    /// Prose is in the face of the page, but for the two families that only the maths font has.
    pub(super) fn text(&mut self, text: &str, face: MathFace) {
        let has_own_letters = matches!(face.family, Family::Sans | Family::Typewriter);
        let styles = [
            (face.is_bold() && face.family != Family::Sans, "font-weight:bold;"),
            (face.is_italic && face.family != Family::Sans, "font-style:italic;"),
            (face.family == Family::SmallCapitals, "font-variant:small-caps;"),
        ];
        let style: String =
            styles.iter().filter(|(holds, _)| *holds).map(|(_, css)| *css).collect();
        match style.strip_suffix(';') {
            Some(style) => put!(self.out, "<mtext style=\"{style}\">"),
            None => self.markup("<mtext>"),
        }

        // MathML drops the spaces at either end of an element, and may break it at others.
        for c in text.chars() {
            match c {
                ' ' => self.out.push('\u{a0}'),
                _ if has_own_letters => self.character(face.letter(c)),
                // The fonts have the accents of these letters, but not the letters.
                '\u{1cd}'..='\u{233}' => decompose_canonical(c, |part| self.out.push(part)),
                _ => self.character(c),
            }
        }
        self.markup("</mtext>");
    }

    /// A delimiter or arrow that grows with its neighbours.
    pub(super) fn stretched(&mut self, sign: char) {
        if matches!(sign, '(' | ')' | '[' | ']' | '{' | '}') {
            self.markup("<mo>");
        } else {
            self.markup("<mo lspace=\"0\" rspace=\"0\" stretchy=\"true\" symmetric=\"true\">");
        }
        self.character(sign);
        self.markup("</mo>");
    }

    /// Chromium sizes a delimiter only in a row, and so not as the base of a script.
    pub(super) fn sized(&mut self, sign: char, height: f32) {
        let height = Ems(height);
        self.markup("<mrow><mo lspace=\"0\" rspace=\"0\" stretchy=\"true\" symmetric=\"true\"");
        put!(self.out, " minsize=\"{height}\" maxsize=\"{height}\">");
        self.character(sign);
        self.markup("</mo></mrow>");
    }
}

/// The space that every browser gives the commonest operators.
fn usual_space(sign: char) -> Option<(u8, u8)> {
    match sign {
        '+' | '−' | '±' => Some((4, 4)),
        '=' | '<' | '>' | '≤' | '≥' | '≠' | '≡' | '≈' | '∈' => Some((5, 5)),
        ',' | ';' => Some((0, 3)),
        _ => None,
    }
}

fn could_stretch(sign: char, class: AtomClass) -> bool {
    matches!(class, AtomClass::Opening | AtomClass::Closing)
        || matches!(sign, '←'..='⇿' | '⟰'..='⟿' | '⤀'..='⥿' | '∣' | '∥')
}
