//! Polynomials as they are typed, as they are read, and in TeX.

use super::monomial::Monomial;
use super::sums::Scalar;
use crate::maths::number::Number;
use std::fmt;

/// The ways to write an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    /// As an author types it, so that it can be read back: `2x^2*y - 1`.
    Typed,
    /// For a reader of plain text: 2x²y − 1.
    Plain,
    Tex,
}

impl Script {
    /// What follows a base to raise it to a power.
    pub fn exponent(self, exponent: u32) -> String {
        match self {
            _ if exponent == 1 => String::new(),
            Self::Typed => format!("^{exponent}"),
            Self::Plain => superscript(&exponent.to_string()),
            Self::Tex => format!("^{{{exponent}}}"),
        }
    }

    /// What stands between two factors.
    pub fn times(self) -> &'static str {
        if self == Self::Typed { "*" } else { "" }
    }

    /// The minus sign.
    pub fn minus(self) -> &'static str {
        if self == Self::Plain { "−" } else { "-" }
    }

    fn monomial(self, monomial: &Monomial) -> String {
        let power = |(name, exponent): &(_, u32)| {
            let name: &str = AsRef::as_ref(name);
            let name = if self == Self::Tex { name_in_tex(name) } else { name.into() };
            name + &self.exponent(*exponent)
        };

        // Without a sign, `a1` and `b` would run together.
        let has_long_name = monomial.powers().iter().any(|(name, _)| name.chars().count() > 1);
        let times = if self == Self::Plain && has_long_name { "·" } else { self.times() };
        monomial.powers().iter().map(power).collect::<Vec<_>>().join(times)
    }

    /// A positive multiple of a monomial, as in `3A/2`.
    fn term(self, multiple: &Number, monomial: &Monomial) -> String {
        let (multiple, name) = (multiple.ratio(), self.monomial(monomial));

        let mut term = String::new();
        if name.is_empty() || *multiple.numer() != 1.into() {
            // `2e+1` would read back as twenty.
            let could_be_exponent = self != Self::Tex && name.starts_with(['e', 'E']);
            term = format!("{}{}", multiple.numer(), if could_be_exponent { "·" } else { "" });
        }

        term += &name;
        if !multiple.is_integer() {
            term += &format!("/{}", multiple.denom());
        }
        term
    }
}

/// Text with its digits raised.
pub fn superscript(text: &str) -> String {
    with_digits(text, "⁰¹²³⁴⁵⁶⁷⁸⁹")
}

/// Text with its digits lowered.
pub fn subscript(text: &str) -> String {
    with_digits(text, "₀₁₂₃₄₅₆₇₈₉")
}

fn with_digits(text: &str, digits: &str) -> String {
    let own = |c: char| digits.chars().nth(c.to_digit(10)? as usize);
    text.chars().map(|c| own(c).unwrap_or(c)).collect()
}

/// Sets what follows a name's last letter as a subscript, so that `a1_2` is `a_{1,2}`.
fn name_in_tex(name: &str) -> String {
    let end = match name.rfind(char::is_alphabetic) {
        Some(last_letter) => name.ceil_char_boundary(last_letter + 1),
        None => name.len(),
    };
    let (letters, index) = name.split_at(end);

    let letters = letters.replace('_', "\\_");
    if index.is_empty() {
        return letters;
    }
    format!("{letters}_{{{}}}", index.trim_matches('_').replace('_', ","))
}

impl Scalar {
    /// Its terms on one line. If it is linear, what is added comes before what is taken away, as
    /// people write it: `Z - A - B`.
    pub fn written(&self, script: Script) -> String {
        let mut terms: Vec<(Monomial, &Number)> = self.all_terms().collect();
        if self.is_linear() || terms.len() == 2 {
            terms.sort_by_key(|(_, k)| **k < Number::ZERO);
        }

        let mut text = String::new();
        for (monomial, k) in terms {
            match (text.is_empty(), *k < Number::ZERO) {
                (true, false) => {}
                (true, true) => text += script.minus(),
                (false, false) => text += " + ",
                (false, true) => text += &format!(" {} ", script.minus()),
            }
            text += &script.term(&k.abs(), &monomial);
        }
        if text.is_empty() { "0".into() } else { text }
    }

    /// In TeX. A plain fraction is stacked, but `x/2` stays on the line.
    pub fn tex(&self) -> String {
        let text = self.written(Script::Tex);
        let Some((top, bottom)) = text.split_once('/').filter(|_| self.number().is_some()) else {
            return text;
        };

        let sign = if top.starts_with('-') { "-" } else { "" };
        format!("{sign}\\frac{{{}}}{{{bottom}}}", top.trim_start_matches('-'))
    }

    /// Without spaces, as it stands in a row of cells.
    pub fn compact(&self) -> String {
        self.to_string().replace(' ', "")
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            Some(number) => number.fmt(f),
            None => f.write_str(&self.written(Script::Typed)),
        }
    }
}
