//! The kinds of argument that commands take: mathematics, delimiters, lengths and colours.

use super::rows::ends_row;
use super::state::{RowKind, TexParser};
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::face::MathFace;
use crate::syntax::tex::lexer::Sense;
use crate::syntax::tex::tree::{AtomClass, MathColour, MathNode};
use crate::syntax::tex::{colours, symbols};

/// The longest length, in ems. It keeps a formula from covering its page.
const LONGEST: f32 = 100.0;

/// Each unit in ems, for type of ten points.
const UNITS: [(&str, f32); 13] = [
    ("em", 1.0),
    ("ex", 0.431),
    ("mu", 1.0 / 18.0),
    ("pt", 0.1),
    ("bp", 0.1004),
    ("px", 0.1004),
    ("pc", 1.2),
    ("dd", 0.107),
    ("cc", 1.284),
    ("sp", 0.0),
    ("mm", 0.2845),
    ("cm", 2.845),
    ("in", 7.227),
];

impl TexParser<'_> {
    /// A command's argument: a group, a macro, or one atom.
    pub(super) fn argument(&mut self) -> Outcome<Vec<MathNode>> {
        self.input.skip_spaces();
        self.input.brace_plain_macro(true);
        self.script_argument()
    }

    /// A script. As in TeX, it is only the first token of an author's macro.
    pub(super) fn script_argument(&mut self) -> Outcome<Vec<MathNode>> {
        let owner = self.input.last.clone();
        self.input.skip_spaces();
        self.input.brace_plain_macro(false);

        let starts_one =
            |next: &Sense| !(ends_row(next, RowKind::Cell) || next.is('^') || next.is('_'));
        if !self.input.peek_past_spaces()?.is_some_and(starts_one) {
            self.input.last = owner;
            return Err(self.input.fault("an argument is missing"));
        }

        let is_group = self.input.peek_unexpanded() == Some(&Sense::Open);
        let mut row = Vec::new();
        self.atom(&mut row, false)?;
        match row.pop_if(|_| is_group) {
            Some(MathNode::Group(inside)) => Ok(inside),
            _ => Ok(row),
        }
    }

    /// An argument in another face.
    pub(super) fn argument_in(&mut self, face: MathFace) -> Outcome<Vec<MathNode>> {
        let outer = std::mem::replace(&mut self.face, face);
        let argument = self.argument();
        self.face = outer;
        argument
    }

    /// Mathematics in square brackets, if they come next.
    pub(super) fn optional_argument(&mut self) -> Outcome<Option<MathNode>> {
        let Some(tokens) = self.input.optional()? else { return Ok(None) };
        self.input.put_back_group(tokens);
        Ok(Some(self.argument()?).filter(|row| !row.is_empty()).map(MathNode::of_row))
    }

    /// What follows `\left` or `\big`. A full stop stands for none.
    pub(super) fn delimiter(&mut self) -> Outcome<Option<char>> {
        if self.input.peek_past_spaces()? == Some(&Sense::Open) {
            let tokens = self.input.argument()?;
            if tokens.is_empty() {
                return Ok(None);
            }
            self.input.put_back(tokens);
            self.input.peek_past_spaces()?;
        }

        let sign = match self.input.take()? {
            Some(Sense::Char(c)) => Some(symbols::typed(c)),
            Some(Sense::Command(name, _)) => symbols::named(&name),
            _ => None,
        };
        let is_bracket = sign.is_some_and(|sign| {
            matches!(sign.class, AtomClass::Opening | AtomClass::Closing)
                && !"!?".contains(sign.sign)
        });

        match sign.map(|sign| sign.sign) {
            Some('.') => Ok(None),
            Some('<') => Ok(Some('⟨')),
            Some('>') => Ok(Some('⟩')),
            Some('∣') => Ok(Some('|')),
            Some('∥') => Ok(Some('‖')),
            Some(sign) if is_bracket || "|‖/\\↑↓↕⇑⇓⇕".contains(sign) => {
                Ok(Some(sign))
            }
            _ => Err(self.input.fault("a delimiter must stand here, such as `(`, `\\{` or `.`")),
        }
    }

    /// A length in ems, in braces or bare, as in `\kern-2.5pt`.
    pub(super) fn length(&mut self) -> Outcome<f32> {
        if self.input.peek_past_spaces()? == Some(&Sense::Open) {
            let written = self.input.spelt_argument()?;
            return self.length_of(&written);
        }

        let mut written = String::new();
        let mut letters = 0;
        while letters < 2
            && let Some(&Sense::Char(c)) = self.input.peek_past_spaces()?
            && (c.is_ascii_alphanumeric() || "+-.,".contains(c))
        {
            letters += usize::from(c.is_ascii_alphabetic());
            written.push(c);
            self.input.take()?;
        }

        let length = self.length_of(&written)?;
        self.input.take_if(' ');
        Ok(length)
    }

    /// A length that has been read as text.
    pub(super) fn length_of(&self, written: &str) -> Outcome<f32> {
        let length = ems(written).ok_or_else(|| {
            self.input.fault(format!("`{written}` is not a length, such as `4pt` or `1.5em`"))
        })?;

        if length.abs() > LONGEST {
            return Err(self.input.fault(format!("a length is at most {LONGEST}em")));
        }
        Ok(length)
    }

    /// The gap in `\\[4pt]`. As in amsmath, a bracket after a space starts the next line.
    pub(super) fn line_gap(&mut self) -> Outcome<f32> {
        self.input.take_if('*');
        if !self.input.peek_unexpanded().is_some_and(|next| next.is('[')) {
            return Ok(0.0);
        }

        // What is no length, as in `\\[a, b]`, can only be meant for the next line too.
        let Some(written) = self.input.peek_bracketed().filter(|written| ems(written).is_some())
        else {
            return Ok(0.0);
        };
        self.input.optional()?;
        self.length_of(&written)
    }

    /// `{name}`, or `[model]{values}`.
    pub(super) fn colour(&mut self) -> Outcome<MathColour> {
        let model = self.input.spelt_optional()?;
        let written = self.input.spelt_argument()?;
        let defined = self.input.setting(&format!("colour {written}"));

        let colour = match (model, defined.as_ref().and_then(|own| own.split_once(' '))) {
            (Some(model), _) => colours::in_model(&model, &written),
            (None, Some((model, values))) => colours::in_model(model, values),
            (None, None) => colours::named(&written),
        };
        colour.ok_or_else(|| self.input.fault(format!("unknown colour `{written}`")))
    }
}

/// Any stretch or shrink, as in `1em plus 2em`, is dropped.
fn ems(written: &str) -> Option<f32> {
    let natural = written.split("plus").next()?.split("minus").next()?.replace(' ', "");
    let (number, size) = match natural.as_str() {
        "\\fill" => ("0", 0.0),
        "\\jot" => ("3", 0.1),
        _ => UNITS.iter().find_map(|(unit, size)| Some((natural.strip_suffix(unit)?, *size)))?,
    };

    let number: f32 = number.replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number * size)
}
