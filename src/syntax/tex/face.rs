//! Typefaces, and the letters that Unicode has for each.

/// How letters are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MathFace {
    pub family: Family,
    pub weight: Weight,
    pub is_italic: bool,
}

/// A style of letter.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Family {
    /// Italic letters, but upright digits and Greek capitals.
    #[default]
    Usual,
    Roman,
    SmallCapitals,
    Sans,
    Typewriter,
    Calligraphic,
    /// `\mathscr`. Unicode gives it the letters of `Calligraphic`.
    Roundhand,
    Fraktur,
    Blackboard,
}

/// How heavy the strokes are.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Weight {
    #[default]
    Normal,
    /// Letters and digits are bold.
    Bold,
    /// Signs are too, as in `\boldsymbol`.
    AllBold,
}

/// Letters that Unicode had before its mathematical alphabets, which have holes for them.
const OLDER_LETTERS: [(u32, &str, &str); 4] = [
    (0x1d434, "h", "ℎ"),
    (0x1d49c, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
    (0x1d504, "CHIRZ", "ℭℌℑℜℨ"),
    (0x1d538, "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
];

/// The order of each Greek alphabet.
const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";

impl MathFace {
    /// Upright, and of normal weight.
    pub const ROMAN: Self =
        Self { family: Family::Roman, weight: Weight::Normal, is_italic: false };

    /// Whether its letters are bold.
    pub fn is_bold(self) -> bool {
        self.weight != Weight::Normal
    }

    /// Whether a letter slants in it.
    pub fn slants(self, c: char) -> bool {
        let is_usually_italic = c.is_ascii_alphabetic()
            || matches!(c, 'α'..='ω' | '∂' | 'ϵ' | 'ϑ' | 'ϰ' | 'ϕ' | 'ϱ' | 'ϖ');
        self.is_italic || (self.family == Family::Usual && is_usually_italic)
    }

    /// The character that is drawn as `c` is in this face. It is `c` if Unicode has no other.
    pub fn letter(self, c: char) -> char {
        let styled = match c {
            'A'..='Z' | 'a'..='z' => self.latin(c),
            '0'..='9' => self.digits().and_then(|zero| char::from_u32(zero + c as u32 - 48)),
            _ if c.is_ascii() => None,
            _ => self.greek(c),
        };
        styled.unwrap_or(c)
    }

    fn latin(self, c: char) -> Option<char> {
        let first = match (self.family, self.is_bold(), self.slants(c)) {
            (Family::Usual | Family::Roman | Family::SmallCapitals, bold, italic) => {
                match (bold, italic) {
                    (false, false) => return None,
                    (true, false) => 0x1d400,
                    (false, true) => 0x1d434,
                    (true, true) => 0x1d468,
                }
            }
            (Family::Calligraphic | Family::Roundhand, false, _) => 0x1d49c,
            (Family::Calligraphic | Family::Roundhand, true, _) => 0x1d4d0,
            (Family::Fraktur, false, _) => 0x1d504,
            (Family::Fraktur, true, _) => 0x1d56c,
            (Family::Blackboard, ..) => 0x1d538,
            (Family::Sans, false, false) => 0x1d5a0,
            (Family::Sans, true, false) => 0x1d5d4,
            (Family::Sans, false, true) => 0x1d608,
            (Family::Sans, true, true) => 0x1d63c,
            (Family::Typewriter, ..) => 0x1d670,
        };

        for (alphabet, plain, older) in OLDER_LETTERS {
            if alphabet == first
                && let Some(place) = plain.find(c)
            {
                return older.chars().nth(place);
            }
        }
        let place = if c.is_ascii_uppercase() { c as u32 - 65 } else { c as u32 - 97 + 26 };
        char::from_u32(first + place)
    }

    fn digits(self) -> Option<u32> {
        match (self.family, self.is_bold()) {
            (Family::Blackboard, _) => Some(0x1d7d8),
            (Family::Sans, false) => Some(0x1d7e2),
            (Family::Sans, true) => Some(0x1d7ec),
            (Family::Typewriter, _) => Some(0x1d7f6),
            (_, true) => Some(0x1d7ce),
            (_, false) => None,
        }
    }

    fn greek(self, c: char) -> Option<char> {
        let first = match (self.family == Family::Sans, self.is_bold(), self.slants(c)) {
            (_, false, false) => return None,
            (_, false, true) => 0x1d6e2,
            (false, true, false) => 0x1d6a8,
            (false, true, true) => 0x1d71c,
            (true, true, false) => 0x1d756,
            (true, true, true) => 0x1d790,
        };
        char::from_u32(first + GREEK.chars().position(|letter| letter == c)? as u32)
    }
}
