//! What is kept track of while one formula is written.

use crate::document::TexFormula;
use crate::syntax::tex::{MathColour, MathStyle};
use std::fmt;

/// Writes one formula. Its methods are in the files beside this one, by subject.
pub struct MathWriter<'a> {
    pub formula: &'a TexFormula,
    pub out: String,
    pub style: MathStyle,
    /// As a multiple of the normal size.
    pub size: f32,
}

/// The space that an operator carries on each side, in eighteenths of an em.
#[derive(Clone, Copy, Default)]
pub struct OperatorSpace {
    pub left: u8,
    pub right: u8,
    /// Whether it stands between two others, where browsers know the commonest operators.
    pub is_infix: bool,
}

/// A length, as CSS and MathML write it.
pub struct Ems(pub f32);

/// A colour, as CSS writes it.
pub struct CssColour(pub MathColour);

impl MathWriter<'_> {
    pub fn markup(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// Writes something in another style, which the browser knows to use there.
    pub fn in_style(&mut self, style: MathStyle, write: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.style, style);
        write(self);
        self.style = outer;
    }
}

impl Ems {
    /// From eighteenths of an em.
    pub fn of_units(units: u8) -> Self {
        Self(f32::from(units) / 18.0)
    }
}

impl fmt::Display for Ems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whole numbers print far more quickly.
        let thousandths = (self.0.abs() * 1000.0).round() as u32;
        let sign = if self.0 < 0.0 { "-" } else { "" };
        match (thousandths / 1000, thousandths % 1000) {
            (0, 0) => f.write_str("0"),
            (whole, 0) => write!(f, "{sign}{whole}em"),
            (whole, part) if part % 100 == 0 => write!(f, "{sign}{whole}.{}em", part / 100),
            (whole, part) => write!(f, "{sign}{whole}.{part:03}em"),
        }
    }
}

impl fmt::Display for CssColour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            MathColour::Ink => f.write_str("var(--ink,black)"),
            MathColour::Named(name) => f.write_str(name),
            MathColour::Rgb([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}
