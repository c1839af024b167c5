//! The `key=value` parameters that kinds declare. They drive validation, suggestions and help.

/// How a parameter's value is read.
#[derive(Debug, Clone, Copy)]
pub enum Reading {
    Plain,
    /// A word such as `loubere`. In a call, one that the function knows is never taken for a name.
    Word(fn(&str) -> bool),
    /// The same, but in a call anything other than such a word is an expression.
    WordOrValue(fn(&str) -> bool),
    Markdown,
    /// An expression that the figure's data comes from.
    Input,
    /// Such an expression, in the variables `i`, `j` and `n`.
    Formula,
    /// Such an expression, which is a function of `x` if it uses that name.
    Graphed,
    /// An expression that is evaluated once every figure has its data.
    Late,
    /// Such expressions, separated by commas.
    Claims,
}

/// One `key=value` that a directive takes.
#[derive(Debug, Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub reading: Reading,
    /// A phrase of Markdown, for the reference.
    pub help: &'static str,
}

impl Parameter {
    /// A parameter whose value is a number, a flag or text.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, reading: Reading::Plain, help }
    }

    /// The same parameter, read in another way.
    pub const fn read_as(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// The same parameter, whose value is a word. `is_known` is given it in lower case.
    pub const fn word(self, is_known: fn(&str) -> bool) -> Self {
        self.read_as(Reading::Word(is_known))
    }

    /// Whether its value is a phrase of the page, such as a caption.
    pub fn is_markdown(&self) -> bool {
        matches!(self.reading, Reading::Markdown)
    }
}

/// The choice that a word names. Hyphens and spaces do not count.
pub fn find_choice<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    let letters =
        |word: &'_ str| word.chars().filter(|c| !matches!(c, '-' | ' ')).collect::<String>();
    let wanted = letters(word);
    choices.iter().find(|(name, _)| letters(name) == wanted).map(|(_, choice)| *choice)
}

pub const ID: Parameter = Parameter::new("id", "a name for references and expressions");
pub const CAPTION: Parameter =
    Parameter::new("caption", "the caption, in Markdown").read_as(Reading::Markdown);
pub const NUMBER: Parameter = Parameter::new("number", "pins the number, such as `7a`");
pub const BUDGET: Parameter = Parameter::new("budget", "the steps that its work may take");
pub const SEED: Parameter =
    Parameter::new("seed", "chooses among the possible results; the default is 0");
pub const PLACES: Parameter =
    Parameter::new("places", "draws the numbers as decimals, with this many places");
pub const SOLUTION: Parameter = Parameter::new(
    "solution",
    "`shown` in place, `folded` below it, at the `end` of the book, or `none`",
);

/// What every figure takes.
pub const OF_FIGURES: &[Parameter] = &[
    ID,
    CAPTION,
    Parameter::new("alt", "replaces the alt text that is made from the data"),
    NUMBER,
    Parameter::new("expect", "claims, separated by commas").read_as(Reading::Claims),
    Parameter::new("show", "what to draw, separated by commas"),
    Parameter::new("highlight", "lines, cells and blocks to tint, separated by commas"),
    Parameter::new("mark", "tints the cells of a list, or those where a grid is not 0")
        .read_as(Reading::Late),
    Parameter::new("differs", "tints the cells that differ from another grid")
        .read_as(Reading::Late),
    Parameter::new("mask", "shows only the cells of a list, or those where a grid is not 0")
        .read_as(Reading::Late),
    Parameter::new("first", "shows only the numbers up to this one"),
    Parameter::new("transform", "turns, reflections, `reverse` and `renumber K`, applied in order")
        .word(is_transform),
    Parameter::new("value", "draws the value of an expression").read_as(Reading::Input),
    BUDGET,
];

/// What every figure that reads an author's data takes.
pub const OF_DATA: &[Parameter] = &[
    Parameter::new("file", "the data file, relative to the chapter").word(|_| false),
    Parameter::new("sheet", "the sheet of a workbook"),
    Parameter::new("header", "whether the first row is headings, where that is unclear"),
    Parameter::new("row-labels", "whether the first column only labels the rows, and is left out"),
    Parameter::new("decimal", "the decimal mark, `point` or `comma`, where that is unclear")
        .word(|word| matches!(word, "point" | "comma")),
];

fn is_transform(word: &str) -> bool {
    word == "reverse"
        || word.starts_with("renumber")
        || find_choice(word, &crate::maths::grid::Symmetry::ALL).is_some()
}
