//! Rows of atoms, and their scripts.

use super::state::{RowKind, TexParser};
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::face::{Family, MathFace};
use crate::syntax::tex::lexer::Sense;
use crate::syntax::tex::macros::{Expander, Macros};
use crate::syntax::tex::symbols::{self, NamedSign};
use crate::syntax::tex::tree::{
    AtomClass, LimitPlace, MathFraction, MathLine, MathNode, MathScripts, MathTree, NOWHERE,
};
use unicode_normalization::char::is_combining_mark;

/// Parses a formula. What it defines stays in `macros`, and an error's span is within `tex`.
pub fn parse(tex: &str, macros: &mut Macros) -> Outcome<MathTree> {
    let mut parser = TexParser {
        input: Expander::new(tex, macros),
        face: MathFace::default(),
        text_face: MathFace::ROMAN,
        lines: vec![MathLine::default()],
        line: 0,
        references: Vec::new(),
    };

    let row = parser.row(RowKind::Free).and_then(|row| match parser.input.take()? {
        Some(found) => Err(parser.misplaced(&found)),
        None => Ok(row),
    });
    let row = row.map_err(|error| parser.input.blame_macro(error, tex))?;

    parser.input.finish(!row.is_empty());
    Ok(MathTree {
        row,
        lines: parser.lines,
        references: parser.references,
        macros: parser.input.called,
    })
}

/// The part of a fraction such as `a \over b` that is read before its denominator.
struct InfixFraction {
    numerator: Vec<MathNode>,
    thickness: Option<f32>,
    fences: [Option<char>; 2],
}

impl TexParser<'_> {
    /// All up to the token that ends a row, which is left unread.
    pub(super) fn row(&mut self, kind: RowKind) -> Outcome<Vec<MathNode>> {
        let face = self.face;
        let mut row = Vec::new();
        let mut fraction = None;

        while let Some(next) = self.input.peek_past_spaces()? {
            if ends_row(next, kind) {
                break;
            }

            match next.command() {
                _ if next.is('^') || next.is('_') || next.is('\'') => self.script(&mut row)?,
                Some("limits" | "nolimits" | "displaylimits") => self.limits(&mut row)?,
                Some(
                    "over" | "atop" | "above" | "overwithdelims" | "atopwithdelims"
                    | "abovewithdelims",
                ) => {
                    if fraction.replace(self.infix(std::mem::take(&mut row))?).is_some() {
                        let error = self.input.fault("two fractions share this group");
                        return Err(error.help("put one of them in braces"));
                    }
                }
                _ => self.atom(&mut row, true)?,
            }
        }

        // Most rows are short, and a book keeps them all.
        row.shrink_to_fit();
        self.face = face;
        let Some(InfixFraction { numerator, thickness, fences }) = fraction else { return Ok(row) };
        let fraction = MathFraction { numerator, denominator: row, thickness, place: NOWHERE };
        Ok(vec![fenced_fraction(fraction, fences)])
    }

    fn infix(&mut self, numerator: Vec<MathNode>) -> Outcome<InfixFraction> {
        let command = self.input.take()?;
        let name = command.as_ref().and_then(Sense::command).unwrap_or("");

        let has_fences = name.ends_with("delims");
        let fences = if has_fences { [self.delimiter()?, self.delimiter()?] } else { [None; 2] };
        let thickness = match name.trim_end_matches("withdelims") {
            "atop" => Some(0.0),
            "above" => Some(self.length()?),
            _ => None,
        };
        Ok(InfixFraction { numerator, thickness, fences })
    }

    /// Adds what the next token starts. An argument without braces is one digit or letter, so then
    /// `can_join` is false.
    pub(super) fn atom(&mut self, row: &mut Vec<MathNode>, can_join: bool) -> Outcome<()> {
        let Some(token) = self.input.take()? else { return Ok(()) };
        self.input.descend()?;
        let (first, earlier) = (self.input.last.clone(), row.len());

        match token {
            Sense::Open => row.push(MathNode::Group(self.rest_of_group()?)),
            Sense::Char(c) => self.character(c, row, can_join)?,
            Sense::Command(name, _) => self.command(&name, row)?,
            Sense::Verbatim(text) => row.push(verbatim(&text)),
            Sense::Close | Sense::Parameter(_) => return Err(self.misplaced(&token)),
        }

        for node in row.iter_mut().skip(earlier) {
            node.place_at(&(first.start..first.end.max(self.input.last.end)));
        }
        self.input.ascend();
        Ok(())
    }

    /// What follows an opening brace that has been taken.
    pub(super) fn rest_of_group(&mut self) -> Outcome<Vec<MathNode>> {
        let opening = self.input.last.clone();
        let row = self.row(RowKind::Free)?;
        self.close(&Sense::Close, opening)?;
        Ok(row)
    }

    fn character(&mut self, c: char, row: &mut Vec<MathNode>, can_join: bool) -> Outcome<()> {
        self.admit(c)?;
        let is_in_word = can_join && c.is_ascii_alphabetic() && joins_letters(self.face);

        let node = match c {
            '#' => return Err(self.input.fault("`#` is outside any macro").help("write `\\#`")),
            '~' | '\u{a0}' => MathNode::Text("\u{a0}".into(), MathFace::ROMAN),
            '\'' => self.symbol(symbols::typed('′')),
            '0'..='9' if can_join => MathNode::Number(self.number(c), self.face, NOWHERE),
            '0'..='9' => MathNode::Number(c.into(), self.face, NOWHERE),
            _ if is_in_word => self.word(c),
            _ if c.is_ascii() => self.symbol(symbols::typed(c)),
            _ if c.is_whitespace() => MathNode::Text(c.into(), MathFace::ROMAN),
            _ if is_combining_mark(c) => return self.combine(c, row),
            _ => self.symbol(symbols::typed(c)),
        };
        row.push(node);
        Ok(())
    }

    /// Refuses a character that no page may hold.
    pub(super) fn admit(&self, c: char) -> Outcome<()> {
        if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            return Err(self.input.fault(format!("U+{:04X} cannot be set", c as u32)));
        }
        Ok(())
    }

    /// A sign in the current face.
    pub(super) fn symbol(&self, NamedSign { sign, class }: NamedSign) -> MathNode {
        MathNode::Symbol { sign, class, face: self.face, place: self.input.last.clone() }
    }

    fn number(&mut self, first: char) -> String {
        let mut digits = String::from(first);
        loop {
            let is_digit = |sense: Option<&Sense>| matches!(sense, Some(Sense::Char('0'..='9')));
            match self.input.peek_unexpanded() {
                Some(&Sense::Char(digit @ '0'..='9')) => digits.push(digit),
                Some(Sense::Char('.')) if is_digit(self.input.peek_second()) => digits.push('.'),
                _ => return digits,
            }
            self.input.take_unexpanded();
        }
    }

    fn word(&mut self, first: char) -> MathNode {
        let mut letters = String::from(first);
        while let Some(&Sense::Char(c @ ('a'..='z' | 'A'..='Z'))) = self.input.peek_unexpanded() {
            letters.push(c);
            self.input.take_unexpanded();
        }

        if letters.len() == 1 {
            self.symbol(symbols::typed(first))
        } else {
            MathNode::Word(letters, self.face)
        }
    }

    /// Attaches a script to the last node of a row.
    fn script(&mut self, row: &mut Vec<MathNode>) -> Outcome<()> {
        let Some(mark) = self.input.take()? else { return Ok(()) };
        let mut scripts = take_scripted(row, &mark);
        let start = self.input.last.start;

        let place = if mark.is('_') { &mut scripts.below } else { &mut scripts.above };
        if place.is_some() {
            let which = if mark.is('_') { "subscript" } else { "superscript" };
            let error = self.input.fault(format!("this is a second {which}"));
            return Err(error.help("put braces around the first and its base"));
        }

        if mark.is('\'') {
            scripts.primes += 1;
        } else {
            *place = Some(MathNode::of_row(self.script_argument()?));
        }
        scripts.place = start..start.max(self.input.last.end);
        row.push(MathNode::Scripts(scripts));
        Ok(())
    }

    fn limits(&mut self, row: &mut Vec<MathNode>) -> Outcome<()> {
        let Some(command) = self.input.take()? else { return Ok(()) };
        let mut scripts = take_scripted(row, &command);

        scripts.limits = match command.command() {
            Some("limits") => LimitPlace::Stacked,
            Some("nolimits") => LimitPlace::Beside,
            _ => LimitPlace::StackedInDisplay,
        };
        row.push(MathNode::Scripts(scripts));
        Ok(())
    }
}

/// Whether a token belongs to what holds a row.
pub(super) fn ends_row(next: &Sense, kind: RowKind) -> bool {
    match next {
        Sense::Close | Sense::Char('&' | '$') => true,
        Sense::Char('@') => kind == RowKind::DiagramCell,
        Sense::Command(name, _) => match &**name {
            "right" | ")" => true,
            "\\" | "cr" | "newline" | "tabularnewline" | "intertext" | "shortintertext" => {
                kind != RowKind::Free
            }
            _ => name.starts_with("end "),
        },
        Sense::Char(_) | Sense::Open | Sense::Parameter(_) | Sense::Verbatim(_) => false,
    }
}

/// Takes the last node off a row, ready for scripts.
fn take_scripted(row: &mut Vec<MathNode>, mark: &Sense) -> Box<MathScripts> {
    let can_be_base = |node: &mut MathNode| match node {
        MathNode::Space(_) | MathNode::Switch(_) | MathNode::Break(_) | MathNode::Middle(_) => {
            false
        }
        // TeX refuses `x^2'`, whose meaning is plain.
        MathNode::Scripts(scripts) => !mark.is('\'') || scripts.above.is_none(),
        _ => true,
    };

    let base = match row.pop_if(can_be_base) {
        Some(MathNode::Scripts(scripts)) => return scripts,
        Some(base) => base,
        None => MathNode::Group(Vec::new()),
    };
    let limits = match &base {
        MathNode::Symbol { sign, .. } if symbols::is_integral(*sign) => LimitPlace::Beside,
        MathNode::Symbol { class: AtomClass::Operator, .. }
        | MathNode::Classed(AtomClass::Operator, _) => LimitPlace::StackedInDisplay,
        MathNode::Function { limits, .. } => *limits,
        MathNode::Accent(accent, _) if "⏞⏟⎴⎵".contains(accent.mark) => LimitPlace::Stacked,
        _ => LimitPlace::Beside,
    };
    Box::new(MathScripts::on(base, limits))
}

/// In these faces, a run of letters is one name.
fn joins_letters(face: MathFace) -> bool {
    matches!(face.family, Family::Roman | Family::Sans | Family::Typewriter) && !face.is_bold()
}

/// Text in a typewriter's face.
pub(super) fn verbatim(text: &str) -> MathNode {
    let shown = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    MathNode::Text(shown, MathFace { family: Family::Typewriter, ..MathFace::ROMAN })
}

/// A fraction between delimiters, if it has any.
pub(super) fn fenced_fraction(
    fraction: MathFraction,
    [open, close]: [Option<char>; 2],
) -> MathNode {
    let fraction = MathNode::Fraction(Box::new(fraction));
    if open.is_none() && close.is_none() {
        return fraction;
    }
    MathNode::Group(vec![MathNode::Fenced { open, body: vec![fraction], close, place: NOWHERE }])
}
