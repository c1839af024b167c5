//! A formula as a tree. Its macros are expanded, and it says nothing of any medium.

use super::face::MathFace;
use super::macros::MacroRule;
use crate::base::source::Span;
use std::sync::Arc;

/// The place of a node until all of it has been read.
pub(super) const NOWHERE: Span = 0..0;

/// A formula, parsed.
#[derive(Debug, Default)]
pub struct MathTree {
    /// It is empty if the formula only defines macros.
    pub row: Vec<MathNode>,
    /// What may have a number: first the whole formula, then each line of an `align` or the like.
    pub lines: Vec<MathLine>,
    /// The id in each `\ref` and `\eqref`.
    pub references: Vec<TexLabel>,
    /// Each of the author's macros that it has called.
    pub macros: Vec<(Arc<str>, Arc<MacroRule>)>,
}

impl MathTree {
    /// The table that is all of it, if there is one.
    pub fn whole_table(&self) -> Option<&MathTable> {
        let mut row = self.row.as_slice();
        while let [MathNode::Group(inside)] = row {
            row = inside;
        }
        if let [MathNode::Table(table)] = row { Some(table) } else { None }
    }
}

/// An id, and where it stands in the TeX.
#[derive(Debug, Clone)]
pub struct TexLabel {
    pub id: String,
    pub span: Span,
}

/// What a line says about its number.
#[derive(Debug, Default)]
pub struct MathLine {
    pub label: Option<TexLabel>,
    pub tag: Option<MathTag>,
    /// Whether its environment is one that LaTeX numbers.
    pub is_counted: bool,
    /// Whether it says `\nonumber` or `\notag`.
    pub declines_number: bool,
}

/// A number of the author's choice.
#[derive(Debug)]
pub struct MathTag {
    pub content: Vec<MathNode>,
    /// False for `\tag*`.
    pub has_brackets: bool,
    /// Whether it is made from another number, as in `\tag{\ref{a}b}`.
    pub quotes_number: bool,
    pub span: Span,
}

/// One piece of a row of mathematics. Lengths are in ems, and a `place` is a span of the TeX.
#[derive(Debug, Clone)]
pub enum MathNode {
    /// A letter or a sign.
    Symbol {
        sign: char,
        class: AtomClass,
        face: MathFace,
        place: Span,
    },
    /// Digits, with any decimal point between them.
    Number(String, MathFace, Span),
    /// Letters that make one name, as in `\mathrm{id}`.
    Word(String, MathFace),
    /// Prose, as in `\text{if }`.
    Text(String, MathFace),
    /// A function such as `\sin` or `\lim`.
    Function {
        name: String,
        limits: LimitPlace,
        face: MathFace,
        place: Span,
    },
    /// What braces hold.
    Group(Vec<MathNode>),
    /// A group that is spaced as something else, as in `\mathrel{…}`.
    Classed(AtomClass, Vec<MathNode>),
    Scripts(Box<MathScripts>),
    Fraction(Box<MathFraction>),
    Root {
        body: Vec<MathNode>,
        index: Option<Box<MathNode>>,
        place: Span,
    },
    /// Between delimiters that grow. Either may be missing.
    Fenced {
        open: Option<char>,
        body: Vec<MathNode>,
        close: Option<char>,
        place: Span,
    },
    /// A delimiter that grows with the `Fenced` around it.
    Middle(char),
    /// A delimiter of a given height.
    Sized {
        sign: char,
        class: AtomClass,
        height: f32,
        place: Span,
    },
    Accent(MathAccent, Vec<MathNode>),
    /// An arrow that grows with the scripts over and under it.
    Arrow(char),
    Decorated(Decoration, Vec<MathNode>),
    /// It holds for the rest of its row.
    Switch(MathSwitch),
    /// One row for each [`MathStyle`], in order.
    Choice(Box<[Vec<MathNode>; 4]>),
    Space(f32),
    Rule {
        width: f32,
        height: f32,
        raise: f32,
    },
    /// The end of a line, and the extra gap after it.
    Break(f32),
    Table(Box<MathTable>),
    /// By its place in [`MathTree::references`].
    Reference(usize),
}

/// TeX's classes, which decide the space between neighbours.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AtomClass {
    Ordinary,
    Operator,
    Binary,
    Relation,
    Opening,
    Closing,
    Punctuation,
    Inner,
}

/// TeX's four sizes of mathematics, from the largest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MathStyle {
    Display,
    Text,
    Script,
    ScriptScript,
}

/// Where scripts go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LimitPlace {
    Beside,
    Stacked,
    StackedInDisplay,
}

/// Something with scripts.
#[derive(Debug, Clone)]
pub struct MathScripts {
    pub base: MathNode,
    pub below: Option<MathNode>,
    pub above: Option<MathNode>,
    /// They come before what is above.
    pub primes: usize,
    pub limits: LimitPlace,
    /// The scripts on its left, below and above.
    pub before: Option<[MathNode; 2]>,
    /// That of the scripts on its right.
    pub place: Span,
}

/// A fraction, or the inside of a binomial coefficient.
#[derive(Debug, Clone)]
pub struct MathFraction {
    pub numerator: Vec<MathNode>,
    pub denominator: Vec<MathNode>,
    /// The thickness of its rule, if that is not the usual one.
    pub thickness: Option<f32>,
    pub place: Span,
}

/// A mark over or under something.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MathAccent {
    /// A combining character, or else an arrow or brace.
    pub mark: char,
    pub is_wide: bool,
    pub is_under: bool,
}

/// A change to how a row is drawn.
#[derive(Debug, Clone, PartialEq)]
pub enum Decoration {
    Colour(MathColour),
    Frame {
        border: Option<MathColour>,
        fill: Option<MathColour>,
    },
    Overline,
    Underline,
    Strike(StrikeKind),
    Circle,
    /// The actuaries' angle, over and to the right.
    Annuity,
    /// The engineers' angle, to the left and under.
    Phase,
    /// Short ticks at the ends of a line over or under it.
    Segment {
        is_under: bool,
    },
    /// It takes its room, and is not seen.
    Phantom,
    /// It takes no room above the baseline, or none below.
    Smash {
        top: bool,
        bottom: bool,
    },
    /// It takes no width, and this side of it stays where it is.
    Overlap(MathAlignment),
    Raise(f32),
    /// Centred on the line of a fraction's rule.
    Centred,
    Mirrored,
}

/// A line through something.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StrikeKind {
    Rising,
    Falling,
    Cross,
    Level,
    Upright,
    /// The slash of `\not`.
    Negation,
}

/// A colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MathColour {
    /// That of the text, which is black only on white paper.
    Ink,
    /// One of CSS's.
    Named(&'static str),
    Rgb([u8; 3]),
}

/// A declaration such as `\displaystyle`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MathSwitch {
    Style(MathStyle),
    /// Mathematics inside prose is never in the style of a display.
    Inline,
    Colour(MathColour),
    /// As a multiple of the normal size.
    Size(f32),
}

/// A matrix, an array, or aligned lines.
#[derive(Debug, Clone)]
pub struct MathTable {
    pub rows: Vec<MathRow>,
    /// That of its cells.
    pub style: MathStyle,
    /// Whether its rows are lines of a derivation, and its cells only parts of those.
    pub is_lines: bool,
}

/// One row of a table.
#[derive(Debug, Clone)]
pub struct MathRow {
    pub cells: Vec<MathCell>,
    /// Its place in [`MathTree::lines`], if it can have a number.
    pub line: Option<usize>,
}

/// One cell of a table.
#[derive(Debug, Clone)]
pub struct MathCell {
    pub content: Vec<MathNode>,
    pub columns: usize,
    pub alignment: MathAlignment,
    pub padding: CellSides<f32>,
    pub rules: CellSides<Option<CellRule>>,
}

/// Something for each side of a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct CellSides<T> {
    pub top: T,
    pub right: T,
    pub bottom: T,
    pub left: T,
}

/// Where content stands in its column.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum MathAlignment {
    Left,
    #[default]
    Centre,
    Right,
}

/// A rule beside a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CellRule {
    Single,
    Double,
    Dashed,
}

impl MathNode {
    /// A group, unless there is only one node to hold.
    pub(super) fn of_row(mut row: Vec<Self>) -> Self {
        match row.as_slice() {
            [Self::Switch(_) | Self::Break(_)] => Self::Group(row),
            [_] => row.swap_remove(0),
            _ => Self::Group(row),
        }
    }

    /// Gives it a place, unless it has one.
    pub(super) fn place_at(&mut self, whole: &Span) {
        let place = match self {
            Self::Group(row) => {
                for node in row {
                    node.place_at(whole);
                }
                return;
            }
            Self::Fraction(fraction) => &mut fraction.place,
            Self::Number(.., place)
            | Self::Function { place, .. }
            | Self::Root { place, .. }
            | Self::Fenced { place, .. }
            | Self::Sized { place, .. } => place,
            _ => return,
        };

        if *place == NOWHERE {
            *place = whole.clone();
        }
    }
}

impl MathScripts {
    /// A base that has no scripts yet.
    pub(super) fn on(base: MathNode, limits: LimitPlace) -> Self {
        Self { base, below: None, above: None, primes: 0, limits, before: None, place: NOWHERE }
    }
}

impl MathStyle {
    /// That of a script.
    pub fn of_script(self) -> Self {
        if self <= Self::Text { Self::Script } else { Self::ScriptScript }
    }

    /// That of a numerator or denominator.
    pub fn of_fraction(self) -> Self {
        if self == Self::Display { Self::Text } else { self.of_script() }
    }
}
