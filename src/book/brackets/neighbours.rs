//! Finds what a reader sees on each side of a value.

use super::tokens::{self, TexToken};

/// Deeper TeX is not followed, and the parser refuses it.
const MAX_DEPTH: usize = 200;

/// What something is to a value that stands next to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Neighbour {
    /// An expression starts or ends here: a relation, a comma, the inside of a bracket.
    Edge,
    Plus,
    Minus,
    Times,
    Divide,
    /// A power, a prime or a factorial.
    Power,
    Subscript,
    Digit,
    /// A digit and then a space, which a fraction would still join as a mixed number.
    SpacedDigit,
    /// Such as ½, which makes a mixed number of the number before it.
    NumericFraction,
    /// Anything that is multiplied by standing there.
    Factor,
    /// A function, a sum sign, or any command that is not known here.
    Operator,
    /// Another value, by its place.
    Value(usize),
}

/// One place where a value is seen. A macro may show a value in several.
pub struct ValueSetting {
    pub value: usize,
    pub before: Neighbour,
    pub after: Neighbour,
    /// Whether it is all that a `\text` holds.
    pub is_text: bool,
}

/// Every place where a formula shows a value, except among words. `None` if it nests too deep.
pub fn settings(tokens: &[TexToken]) -> Option<Vec<ValueSetting>> {
    let mut reader = RowReader { tokens, depth: 0, found: Vec::new() };
    let mut row = Vec::new();
    while !reader.tokens.is_empty() {
        reader.item(&mut row)?;
    }
    reader.finish(&row);
    Some(reader.found)
}

/// Something that is seen in a row of mathematics.
#[derive(Clone, Copy)]
enum Glyph {
    /// What it is to a value on its left, and to one on its right.
    Sign {
        leftward: Neighbour,
        rightward: Neighbour,
    },
    /// A space that parts two numbers, but does not end a product.
    Space,
    /// A new line or column, or a wide space. It ends an expression unless an operator is waiting.
    Break,
    /// A ratio if it stands between numbers, and otherwise an edge.
    Colon,
    /// Words end an expression on a side where they have a space. Elsewhere they name a function.
    Words {
        is_spaced_left: bool,
        is_spaced_right: bool,
    },
    Value {
        place: usize,
        is_text: bool,
    },
}

impl Glyph {
    const OPENING: Self = Self::Sign { leftward: Neighbour::Factor, rightward: Neighbour::Edge };
    const CLOSING: Self = Self::Sign { leftward: Neighbour::Edge, rightward: Neighbour::Factor };

    const fn both(neighbour: Neighbour) -> Self {
        Self::Sign { leftward: neighbour, rightward: neighbour }
    }
}

/// Reads a formula as rows: the main line, and each numerator, exponent and the like by itself.
struct RowReader<'a> {
    tokens: &'a [TexToken<'a>],
    depth: usize,
    found: Vec<ValueSetting>,
}

impl<'a> RowReader<'a> {
    fn peek(&mut self) -> Option<TexToken<'a>> {
        while let [TexToken::Char(' '), rest @ ..] = self.tokens {
            self.tokens = rest;
        }
        self.tokens.first().copied()
    }

    fn take(&mut self) -> Option<TexToken<'a>> {
        let token = self.peek()?;
        self.tokens = &self.tokens[1..];
        Some(token)
    }

    /// Adds the next token or group to a row. Braces by themselves are not seen.
    fn item(&mut self, row: &mut Vec<Glyph>) -> Option<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return None;
        }

        match self.take() {
            None | Some(TexToken::Close) => {}
            Some(TexToken::Open) => self.items_until(TexToken::Close, row)?,
            Some(TexToken::Value(place)) => row.push(Glyph::Value { place, is_text: false }),
            Some(TexToken::Char('^')) => self.script(Neighbour::Power, row)?,
            Some(TexToken::Char('_')) => self.script(Neighbour::Subscript, row)?,
            Some(TexToken::Char(c)) => row.push(of_character(c)),
            Some(TexToken::Command(name)) => self.command(name, row)?,
        }

        self.depth -= 1;
        Some(())
    }

    fn items_until(&mut self, end: TexToken, row: &mut Vec<Glyph>) -> Option<()> {
        while self.peek().is_some_and(|token| token != end) {
            self.item(row)?;
        }
        self.take();
        Some(())
    }

    /// Reads an argument that is set apart, as a row of its own.
    fn apart(&mut self) -> Option<Vec<Glyph>> {
        let mut row = Vec::new();
        self.item(&mut row)?;
        self.finish(&row);
        Some(row)
    }

    /// Reads an argument in square brackets, if there is one.
    fn optional(&mut self) -> Option<()> {
        if self.peek() == Some(TexToken::Char('[')) {
            self.take();
            let mut row = Vec::new();
            self.items_until(TexToken::Char(']'), &mut row)?;
            self.finish(&row);
        }
        Some(())
    }

    /// An operator is still one after its limits or its power.
    fn script(&mut self, leftward: Neighbour, row: &mut Vec<Glyph>) -> Option<()> {
        let rightward = match row.last() {
            Some(Glyph::Sign { rightward: Neighbour::Operator, .. }) => Neighbour::Operator,
            _ => Neighbour::Factor,
        };
        self.apart()?;
        row.push(Glyph::Sign { leftward, rightward });
        Some(())
    }

    fn command(&mut self, name: &str, row: &mut Vec<Glyph>) -> Option<()> {
        let glyph = match name {
            "frac" | "dfrac" | "tfrac" | "cfrac" => self.fraction()?,
            "binom" | "dbinom" | "tbinom" => self.enclosing(2, Neighbour::Factor)?,
            "sqrt" => {
                self.optional()?;
                self.enclosing(1, Neighbour::Factor)?
            }
            "overline" | "overbrace" | "underbrace" | "boxed" | "widehat" | "widetilde"
            | "overrightarrow" => self.enclosing(1, Neighbour::Factor)?,
            "pmod" | "tag" | "xrightarrow" | "xleftarrow" => self.enclosing(1, Neighbour::Edge)?,
            "operatorname" => self.enclosing(1, Neighbour::Operator)?,
            "text" | "textrm" | "textit" | "textbf" | "textsf" | "texttt" | "mbox" => self.text(),

            "begin" => self.environment()?,
            "end" => self.apart().map(|_| Glyph::CLOSING)?,
            "left" => self.delimiter(Glyph::OPENING),
            "middle" => self.delimiter(Glyph::both(Neighbour::Edge)),
            "right" => self.delimiter(Glyph::CLOSING),

            // What follows the first argument of these stands in the row as if they were not there.
            "color" | "textcolor" | "overset" | "underset" | "stackrel" | "label" => {
                return self.apart().map(drop);
            }
            "hspace" | "phantom" => self.apart().map(|_| Glyph::Space)?,
            _ if is_among(name, UNSEEN) => return Some(()),
            _ => of_symbol(name),
        };
        row.push(glyph);
        Some(())
    }

    /// A command that sets each of its arguments apart.
    fn enclosing(&mut self, arguments: usize, whole: Neighbour) -> Option<Glyph> {
        for _ in 0..arguments {
            self.apart()?;
        }
        Some(Glyph::both(whole))
    }

    fn fraction(&mut self) -> Option<Glyph> {
        let parts = [self.apart()?, self.apart()?];
        let is_numeric = parts.iter().flatten().all(|glyph| {
            matches!(glyph, Glyph::Value { .. } | Glyph::Sign { leftward: Neighbour::Digit, .. })
        });

        let leftward = if is_numeric { Neighbour::NumericFraction } else { Neighbour::Factor };
        Some(Glyph::Sign { leftward, rightward: Neighbour::Factor })
    }

    fn environment(&mut self) -> Option<Glyph> {
        let has_columns = self.tokens.starts_with(&tokens::read("{array}"));
        self.enclosing(if has_columns { 2 } else { 1 }, Neighbour::Factor)?;
        Some(Glyph::OPENING)
    }

    fn delimiter(&mut self, glyph: Glyph) -> Glyph {
        self.take();
        glyph
    }

    /// The argument of `\text`. Values among words are read as prose is, and need no brackets.
    fn text(&mut self) -> Glyph {
        self.peek();
        let mut depth = 0usize;
        let closes = |token: &TexToken| {
            depth += usize::from(*token == TexToken::Open);
            depth = depth.saturating_sub(usize::from(*token == TexToken::Close));
            depth == 0
        };
        let length = self.tokens.iter().position(closes).map_or(self.tokens.len(), |end| end + 1);
        let (argument, rest) = self.tokens.split_at(length);
        self.tokens = rest;

        let is_brace = |token: &TexToken| matches!(token, TexToken::Open | TexToken::Close);
        let words: Vec<TexToken> = argument.iter().copied().filter(|t| !is_brace(t)).collect();
        if let [TexToken::Value(place)] = words[..] {
            return Glyph::Value { place, is_text: true };
        }

        let parts = |end: Option<&TexToken>| {
            matches!(end, Some(TexToken::Char(' ' | '~' | ',' | '.' | ':' | ';' | '(' | ')')))
        };
        Glyph::Words { is_spaced_left: parts(words.first()), is_spaced_right: parts(words.last()) }
    }

    /// Records the neighbours of each value in a row.
    fn finish(&mut self, row: &[Glyph]) {
        for (at, glyph) in row.iter().enumerate() {
            if let Glyph::Value { place, is_text } = *glyph {
                let before = nearest(row[..at].iter().rev(), ValueSide::Before);
                let after = nearest(row[at + 1..].iter(), ValueSide::After);
                self.found.push(ValueSetting { value: place, before, after, is_text });
            }
        }
    }
}

#[derive(Clone, Copy)]
enum ValueSide {
    Before,
    After,
}

/// The neighbour on one side of a value, from the glyphs that lead away from it.
fn nearest<'a>(glyphs: impl Iterator<Item = &'a Glyph>, side: ValueSide) -> Neighbour {
    let mut is_spaced = false;
    let mut is_broken = false;
    let mut has_colon = false;

    for glyph in glyphs {
        let neighbour = match (*glyph, side) {
            (Glyph::Space | Glyph::Break | Glyph::Colon, _) => {
                is_spaced = true;
                is_broken |= matches!(glyph, Glyph::Break);
                has_colon |= matches!(glyph, Glyph::Colon);
                continue;
            }
            (Glyph::Sign { rightward, .. }, ValueSide::Before) => rightward,
            (Glyph::Sign { leftward, .. }, ValueSide::After) => leftward,
            (Glyph::Value { place, .. }, _) => Neighbour::Value(place),
            (Glyph::Words { .. }, _) if is_spaced => Neighbour::Edge,
            (Glyph::Words { is_spaced_right: true, .. }, ValueSide::Before) => Neighbour::Edge,
            (Glyph::Words { is_spaced_left: true, .. }, ValueSide::After) => Neighbour::Edge,
            (Glyph::Words { .. }, _) => Neighbour::Operator,
        };

        let is_waiting = match neighbour {
            Neighbour::Times | Neighbour::Divide => true,
            Neighbour::Plus | Neighbour::Minus => matches!(side, ValueSide::Before),
            _ => false,
        };
        let is_number = matches!(neighbour, Neighbour::Digit | Neighbour::Value(_));

        return if has_colon {
            if is_number && !is_broken { Neighbour::Divide } else { Neighbour::Edge }
        } else if is_broken && !is_waiting {
            Neighbour::Edge
        } else if is_spaced && is_number {
            Neighbour::SpacedDigit
        } else {
            neighbour
        };
    }
    Neighbour::Edge
}

fn of_character(c: char) -> Glyph {
    match c {
        '0'..='9' => Glyph::both(Neighbour::Digit),
        '+' => Glyph::both(Neighbour::Plus),
        '-' | '−' | '±' | '∓' => Glyph::both(Neighbour::Minus),
        '*' | '×' | '·' | '⋅' => Glyph::both(Neighbour::Times),
        '/' | '÷' => Glyph::both(Neighbour::Divide),
        '(' | '[' | '⟨' | '⌊' | '⌈' => Glyph::OPENING,
        ')' | ']' | '⟩' | '⌋' | '⌉' | '.' | '…' => Glyph::CLOSING,
        '~' => Glyph::Space,
        '&' => Glyph::Break,
        ':' => Glyph::Colon,
        '¼'..='¾' | '⅐'..='⅞' => {
            Glyph::Sign { leftward: Neighbour::NumericFraction, rightward: Neighbour::Factor }
        }
        _ if "=<>,;≠≤≥≈≡∈∉→↦⇒⇔".contains(c) => Glyph::both(Neighbour::Edge),
        _ if "'!′″⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ⁻".contains(c) => {
            Glyph::Sign { leftward: Neighbour::Power, rightward: Neighbour::Factor }
        }
        _ if c.is_alphabetic() => Glyph::both(Neighbour::Factor),
        _ => Glyph::both(Neighbour::Operator),
    }
}

/// Commands that change only size, face or fine spacing.
const UNSEEN: &str = ", ! displaystyle textstyle scriptstyle limits nolimits not hline nonumber \
    notag big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr mathrm mathbf mathit \
    mathsf mathtt mathbb mathcal mathfrak boldsymbol bm rm bf it underline cancel bcancel xcancel";

/// Commands at which an expression ends, and another may start.
const EDGES: &str = "over atop choose mod colon mid nmid le leq leqslant ge geq \
    geqslant lt gt ll gg ne neq equiv approx sim simeq cong propto coloneqq in notin ni subset \
    subseteq supset supseteq to gets mapsto longmapsto rightarrow leftarrow leftrightarrow \
    longrightarrow Rightarrow Leftarrow Leftrightarrow Longrightarrow implies impliedby iff";

fn of_symbol(name: &str) -> Glyph {
    match name {
        "pm" | "mp" => Glyph::both(Neighbour::Minus),
        "cdot" | "times" | "ast" => Glyph::both(Neighbour::Times),
        "div" | "bmod" => Glyph::both(Neighbour::Divide),
        "{" | "lbrace" | "langle" | "lfloor" | "lceil" | "lvert" | "lVert" => Glyph::OPENING,
        "}" | "rbrace" | "rangle" | "rfloor" | "rceil" | "rvert" | "rVert" => Glyph::CLOSING,
        "dots" | "ldots" => Glyph::CLOSING,
        "\\" | "cr" | "quad" | "qquad" => Glyph::Break,
        " " | ";" | ":" | "enspace" => Glyph::Space,
        _ if is_among(name, EDGES) => Glyph::both(Neighbour::Edge),
        _ => Glyph::both(Neighbour::Operator),
    }
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}
