//! Spells characters for pdflatex, in which most of Unicode is an error.

use super::lines::append;
use super::standard;
use crate::syntax::tex::symbols;
use unicode_normalization::UnicodeNormalization;

/// A number of more digits than this may be broken across lines.
pub const LONGEST_WHOLE_NUMBER: usize = 40;

/// Greek letters that look like Latin ones, for which TeX has no commands.
const LOOK_ALIKES: (&str, &str) = ("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo");
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ";
const ACCENTS: [&str; 15] =
    ["`", "'", "^", "~", "=", "u", ".", "\"", "r", "H", "v", "d", "c", "k", "b"];

/// Text that stays text. Characters outside ASCII are left as they are.
pub fn escape(text: &str) -> String {
    let mut tex = String::with_capacity(text.len());
    let mut previous = '\0';

    for c in text.nfc() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => tex.extend(['\\', c]),
            // These could open or close an optional argument.
            '[' | ']' => tex.extend(['{', c, '}']),
            '\\' => tex.push_str("\\textbackslash{}"),
            '^' => tex.push_str("\\textasciicircum{}"),
            '~' => tex.push_str("\\textasciitilde{}"),
            '`' => tex.push_str("\\textasciigrave{}"),
            '<' => tex.push_str("\\textless{}"),
            '>' => tex.push_str("\\textgreater{}"),
            '|' => tex.push_str("\\textbar{}"),
            '\u{a0}' => tex.push('~'),
            // Two of these would be joined into another sign.
            '-' | ',' | '\'' if previous == c => tex.extend(['{', '}', c]),
            _ if c.is_control() => tex.push(' '),
            _ => tex.push(c),
        }
        previous = c;
    }
    tex
}

/// Whether pdflatex sets a character of text with no help.
pub fn is_native(c: char) -> bool {
    let is_latin = matches!(c, '\u{a0}'..='\u{17e}') && !"ĦħĸĿŀŉŦŧ".contains(c);
    c.is_ascii() || is_latin || "ȘșȚț‐‑‒–—‘’‚“”„†‡•…‰‹›€™№".contains(c)
}

/// The TeX that sets any other character, in text or in mathematics, if there is any.
pub fn spelling(c: char) -> Option<String> {
    match c {
        '\u{2009}' | '\u{200a}' | '\u{202f}' => return Some("\\,".into()),
        '\u{2000}'..='\u{2008}' | '\u{2028}' | '\u{2029}' | '\u{205f}' | '\u{3000}' => {
            return Some("\\ ".into());
        }
        '\u{200b}'..='\u{200f}'
        | '\u{2060}'..='\u{2064}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}' => {
            return Some(String::new());
        }
        '′' => return Some("\\ensuremath{{}'}".into()),
        _ => {}
    }
    if let Some(command) = sign(c) {
        return Some(format!("\\ensuremath{{{command}}}"));
    }

    let plain: String = [c].into_iter().nfkd().collect();
    if RAISED.contains(c) || ('₀'..='ₜ').contains(&c) {
        let mark = if RAISED.contains(c) { '^' } else { '_' };
        let script = plain.chars().map(sign).collect::<Option<String>>()?;
        return Some(format!("\\ensuremath{{{{}}{mark}{{{script}}}}}"));
    }
    accented(c)
}

/// A Latin letter with accents.
fn accented(c: char) -> Option<String> {
    let mut parts = [c].into_iter().nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;

    // LaTeX can put an accent only over a letter that has nothing under it yet.
    let mut marks: Vec<char> = parts.collect();
    marks.sort_by_key(|mark| *mark >= '\u{323}');
    marks.into_iter().try_fold(base.to_string(), |inner, mark| {
        let accent = ACCENTS.iter().find(|name| symbols::text_accent(name) == Some(mark))?;
        Some(format!("\\{accent}{{{inner}}}"))
    })
}

/// A character in mathematics, if LaTeX has it.
pub fn sign(c: char) -> Option<String> {
    Some(match c {
        '−' => "-".into(),
        '∗' => "*".into(),
        '·' => "\\cdot".into(),
        '°' => "{{}^\\circ}".into(),
        'ℂ' | 'ℍ' | 'ℕ' | 'ℙ' | 'ℚ' | 'ℝ' | 'ℤ' => {
            format!("\\mathbb{{{}}}", String::from_iter([c].into_iter().nfkd()))
        }
        '∶' => ":".into(),
        '‖' => "\\|".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\backslash".into(),
        '^' | '~' | '"' | '`' | '\'' => return None,
        _ if c.is_ascii_graphic() => c.into(),
        _ => match (standard::name_of(c), LOOK_ALIKES.0.chars().position(|own| own == c)) {
            (Some(name), _) => format!("\\{name}"),
            (None, Some(place)) => format!("\\mathrm{{{}}}", &LOOK_ALIKES.1[place..=place]),
            (None, None) => negated(c)?,
        },
    })
}

/// A relation with a stroke through it, such as ≢.
fn negated(c: char) -> Option<String> {
    let parts: Vec<char> = [c].into_iter().nfd().collect();
    let [relation, '\u{338}'] = parts[..] else { return None };
    Some(format!("\\not\\{}", standard::name_of(relation)?))
}

/// Some mathematics with a command for each sign or letter that has one, as `\alpha` for α.
pub fn with_signs_named(math: &str) -> String {
    let mut named = String::with_capacity(math.len());
    for c in math.chars() {
        match sign(c).filter(|_| !c.is_ascii()) {
            Some(command) => named.extend([&command, " "]),
            None => named.push(c),
        }
    }
    named.trim_end().into()
}

/// Some TeX in which each character that pdflatex lacks is spelt out, for a fragment that has no
/// preamble to declare it in. One that has no spelling is given by its code.
pub fn spelt_out(tex: &str) -> String {
    let mut spelt = String::with_capacity(tex.len());
    for c in tex.chars() {
        let piece = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().zip("KQRBNPkqrbnp".chars()).find(|pair| pair.0 == c);
        match (piece, spelling(c)) {
            _ if c.is_ascii() => spelt.push(c),
            (Some((_, letter)), _) => append(&mut spelt, &format!("\\mbox{{{letter}}}")),
            (None, Some(own)) if own.starts_with("\\ensuremath") => spelt += &own,
            _ if is_native(c) => spelt += &format!("\\mbox{{{c}}}"),
            (None, Some(own)) => spelt += &format!("\\mbox{{{own}}}"),
            (None, None) => spelt += &format!("\\mbox{{U+{:04X}}}", u32::from(c)),
        }
    }
    spelt
}
