//! A row as the eye meets it: one thing after another, with no trace of groups or styles.

use super::vocabulary::Vocabulary;
use crate::base::source::Span;
use crate::syntax::tex::face::{Family, MathFace};
use crate::syntax::tex::tree::{
    AtomClass, Decoration, LimitPlace, MathFraction, MathNode, MathScripts, MathTable, NOWHERE,
    StrikeKind,
};
use std::ops::Range;

/// A space of this many ems parts two statements.
const WIDE_SPACE: f32 = 0.9;

/// What stands for something unseen: it parts digits, and not statements.
const PHANTOM_SPACE: f32 = 0.5;

/// One thing that is seen.
#[derive(Debug, Clone)]
pub struct Atom<'t> {
    pub kind: AtomKind<'t>,
    /// In the chapter.
    pub span: Span,
}

/// The kinds of atom.
#[derive(Debug, Clone)]
pub enum AtomKind<'t> {
    Digits(String, MathFace),
    /// Digits under a line, which repeat without end.
    Repeating(String),
    Letter(char, MathFace),
    /// A function's name, or a word in upright letters.
    Name(&'t str),
    Prose(&'t str),
    Sign(char),
    /// With whether it is struck through.
    Relation(char, bool),
    Open(char),
    Close(char),
    Dots,
    /// "mod", and whether it is spaced as `\bmod` is.
    Mod {
        is_binary: bool,
    },
    /// A comma with no space after it.
    TightComma,
    /// In ems.
    Space(f32),
    Break,
    /// Those of what comes before.
    Scripts(&'t MathScripts),
    Fraction(&'t MathFraction),
    Root(&'t [MathNode], Option<&'t MathNode>),
    Table(&'t MathTable),
    /// What it is, as in "an accent".
    Unknown(&'static str),
}

impl Atom<'_> {
    /// Whether it is a certain sign.
    pub fn is(&self, wanted: char) -> bool {
        matches!(self.kind, AtomKind::Sign(sign) if sign == wanted)
    }

    /// Whether it is a space that parts statements.
    pub fn is_gap(&self) -> bool {
        matches!(self.kind, AtomKind::Space(width) if width >= WIDE_SPACE)
    }

    /// Whether it is any space.
    pub fn is_space(&self) -> bool {
        matches!(self.kind, AtomKind::Space(_))
    }

    /// Whether it needs something on either side of it.
    pub fn is_infix(&self) -> bool {
        match self.kind {
            AtomKind::Sign(sign) => "+−⋅×∗/÷".contains(sign),
            AtomKind::Relation(..) | AtomKind::Mod { .. } => true,
            _ => false,
        }
    }

    /// By how much it changes the number of open brackets.
    pub fn nesting(&self) -> isize {
        match self.kind {
            AtomKind::Open(_) => 1,
            AtomKind::Close(_) => -1,
            _ => 0,
        }
    }
}

/// From the first of some atoms to the last.
pub fn span_of(atoms: &[Atom]) -> Option<Span> {
    let mut seen = atoms.iter().filter(|atom| !atom.is_space());
    let first = seen.next()?.span.clone();
    Some(first.start..seen.map(|atom| atom.span.end).fold(first.end, usize::max))
}

/// The places of the atoms that no bracket encloses.
pub fn outermost<'a>(atoms: &'a [Atom]) -> impl Iterator<Item = usize> + 'a {
    let mut depth = 0;
    (0..atoms.len()).filter(move |&at| {
        let before = depth;
        depth += atoms[at].nesting();
        before <= 0 || depth <= 0
    })
}

/// The atoms of a row. What has no place of its own stands at `around`.
pub fn of_row<'t>(row: &'t [MathNode], around: &Span, vocabulary: &Vocabulary) -> Vec<Atom<'t>> {
    let mut flattening =
        Flattening { atoms: Vec::new(), unplaced: 0, boxed_sums: Vec::new(), around, vocabulary };
    flattening.row(row);

    let Flattening { mut atoms, boxed_sums, .. } = flattening;
    let is_loose = |atom: &Atom, signs: &str| match atom.kind {
        AtomKind::Sign(sign) => signs.contains(sign),
        AtomKind::Relation(..) | AtomKind::Break => true,
        _ => false,
    };
    for Range { start, end } in boxed_sums {
        let Some((before, after)) = atoms.get(..start).zip(atoms.get(end..)) else { continue };
        let before = before.iter().rfind(|atom| !atom.is_space());
        let after = after.iter().find(|atom| !atom.is_space());

        if !(before.is_none_or(|own| is_loose(own, "+,;") || own.nesting() > 0)
            && after.is_none_or(|own| is_loose(own, "+−,;.") || own.nesting() < 0))
        {
            atoms[start].kind = AtomKind::Unknown("a box or a brace in the place of brackets");
        }
    }
    atoms
}

struct Flattening<'t, 'v> {
    atoms: Vec<Atom<'t>>,
    /// How many of the last of those have no place of their own.
    unplaced: usize,
    /// The places among the atoms of each sum that has a box or a brace.
    boxed_sums: Vec<Range<usize>>,
    around: &'v Span,
    vocabulary: &'v Vocabulary<'v>,
}

impl<'t> Flattening<'t, '_> {
    fn push(&mut self, kind: AtomKind<'t>, place: &Span) {
        let span = match self.atoms.last() {
            _ if *place != NOWHERE => (self.vocabulary.place)(place),
            Some(last) if self.unplaced > 0 => last.span.clone(),
            Some(last) => last.span.end..self.around.end.max(last.span.end),
            None => self.around.clone(),
        };

        // What has no place of its own reaches to the next thing that has.
        if *place == NOWHERE {
            self.unplaced += 1;
        } else {
            let earlier = self.atoms.iter_mut().rev().take(std::mem::take(&mut self.unplaced));
            for atom in earlier {
                atom.span = atom.span.start.min(span.start)..span.start;
            }
        }
        self.atoms.push(Atom { kind, span });
    }

    fn row(&mut self, row: &'t [MathNode]) {
        for node in row {
            self.node(node);
        }
    }

    fn node(&mut self, node: &'t MathNode) {
        match node {
            MathNode::Symbol { sign, class, face, place } => self.sign(*sign, *class, *face, place),
            MathNode::Sized { sign, class, place, .. } => {
                self.sign(*sign, *class, MathFace::default(), place);
            }
            MathNode::Number(digits, face, place) => {
                self.push(AtomKind::Digits(digits.clone(), *face), place);
            }
            MathNode::Word(name, _) => self.name(name, &NOWHERE),
            MathNode::Function { name, place, .. } => self.name(name, place),
            MathNode::Text(text, _) => self.prose(text),

            MathNode::Group(row) => match &row[..] {
                [MathNode::Symbol { sign: ',', place, .. }] => {
                    self.push(AtomKind::TightComma, place)
                }
                _ => self.row(row),
            },
            MathNode::Classed(class, row) => self.classed(*class, row),
            MathNode::Fenced { open, body, close, place } => {
                if let Some(open) = open {
                    self.push(
                        AtomKind::Open(*open),
                        &(place.start..place.end.min(place.start + 1)),
                    );
                }
                self.row(body);
                if let Some(close) = close {
                    self.push(AtomKind::Close(*close), &(place.end.saturating_sub(1)..place.end));
                }
            }
            MathNode::Scripts(scripts) => self.scripts(scripts),
            MathNode::Fraction(fraction) => {
                self.push(AtomKind::Fraction(fraction), &fraction.place)
            }
            MathNode::Root { body, index, place } => {
                self.push(AtomKind::Root(body, index.as_deref()), place);
            }
            MathNode::Table(table) => self.push(AtomKind::Table(table), &NOWHERE),
            MathNode::Decorated(decoration, row) => self.decorated(decoration, row),

            MathNode::Choice(rows) => match &rows[0][..] {
                [MathNode::Space(width)] if rows.iter().flatten().all(is_space) => {
                    self.push(AtomKind::Space(*width), &NOWHERE);
                }
                _ => self.unknown("what changes with its size"),
            },
            MathNode::Space(width) => self.space(*width),
            MathNode::Break(_) => self.push(AtomKind::Break, &NOWHERE),
            MathNode::Switch(_) => {}
            MathNode::Rule { width, .. } if *width == 0.0 => {}
            MathNode::Rule { .. } => self.unknown("a rule"),
            MathNode::Middle(_) => self.unknown("`\\middle`"),
            MathNode::Accent(_, row) => self.marked(row, "an accent"),
            MathNode::Arrow(_) => self.unknown("an arrow"),
            MathNode::Reference(_) => self.push(AtomKind::Prose("a reference"), &NOWHERE),
        }
    }

    fn unknown(&mut self, what: &'static str) {
        self.push(AtomKind::Unknown(what), &NOWHERE);
    }

    /// Something unknown, at the place of what it marks.
    fn marked(&mut self, row: &'t [MathNode], what: &'static str) {
        let start = self.atoms.len();
        self.row(row);
        let span = span_of(&self.atoms.split_off(start)).unwrap_or(self.around.clone());
        self.atoms.push(Atom { kind: AtomKind::Unknown(what), span });
        self.unplaced = 0;
    }

    fn sign(&mut self, sign: char, class: AtomClass, face: MathFace, place: &Span) {
        let kind = match (sign, class) {
            ('…' | '⋯', _) => AtomKind::Dots,
            ('!' | '?' | '⋅', _) => AtomKind::Sign(sign),
            ('|', AtomClass::Relation) => AtomKind::Relation('∣', false),
            (_, AtomClass::Relation) => AtomKind::Relation(sign, false),
            (_, AtomClass::Opening) => AtomKind::Open(sign),
            (_, AtomClass::Closing) => AtomKind::Close(sign),
            _ if sign.is_alphabetic() => AtomKind::Letter(sign, face),
            _ => AtomKind::Sign(sign),
        };

        // Three stops in a row are dots.
        if let [.., first, second] = &self.atoms[..]
            && matches!(sign, '.' | '⋅')
            && first.is(sign)
            && second.is(sign)
        {
            self.atoms.truncate(self.atoms.len() - 2);
            return self.push(AtomKind::Dots, place);
        }
        self.push(kind, place);
    }

    fn space(&mut self, width: f32) {
        match self.atoms.last_mut() {
            Some(last) if last.is(',') && width < 0.0 => last.kind = AtomKind::TightComma,
            Some(Atom { kind: AtomKind::Space(earlier), .. }) => *earlier += width,
            _ => self.push(AtomKind::Space(width), &NOWHERE),
        }
    }

    fn name(&mut self, name: &'t str, place: &Span) {
        let is_mod = name == "mod";
        self.push(
            if is_mod { AtomKind::Mod { is_binary: false } } else { AtomKind::Name(name) },
            place,
        );
    }

    fn prose(&mut self, text: &'t str) {
        match text.trim() {
            "" => self.space(0.25 * text.chars().count() as f32),
            "mod" => self.name("mod", &NOWHERE),
            stop @ ("." | "," | ";") => {
                self.push(AtomKind::Sign(stop.chars().next().unwrap_or('.')), &NOWHERE);
            }
            words => self.push(AtomKind::Prose(words), &NOWHERE),
        }
    }

    fn classed(&mut self, class: AtomClass, row: &'t [MathNode]) {
        let start = self.atoms.len();
        self.row(row);

        let [only] = &mut self.atoms[start..] else { return };
        only.kind = match (&only.kind, class) {
            (AtomKind::Mod { .. }, AtomClass::Binary) => AtomKind::Mod { is_binary: true },
            (AtomKind::Sign('|'), AtomClass::Opening) => AtomKind::Open('|'),
            (AtomKind::Sign('|'), AtomClass::Closing) => AtomKind::Close('|'),
            (AtomKind::Sign('|'), AtomClass::Relation) => AtomKind::Relation('∣', false),
            _ => return,
        };
    }

    fn scripts(&mut self, scripts: &'t MathScripts) {
        // Words under a brace, or over a sign, are a remark, unless they count, as "5 times" does.
        let is_words = |script: &Option<MathNode>| {
            let atoms = of_row(script.as_slice(), self.around, self.vocabulary);
            let is_remark = |atom: &Atom| match atom.kind {
                AtomKind::Prose(words) => !words.starts_with(|c: char| c.is_ascii_digit()),
                _ => atom.is_space(),
            };
            atoms.iter().all(is_remark)
        };
        let is_remark = || is_words(&scripts.below) && is_words(&scripts.above);

        match &scripts.base {
            MathNode::Accent(accent, row) if "⏞⏟".contains(accent.mark) && is_remark() => {
                return self.boxed(row);
            }
            MathNode::Symbol { class: AtomClass::Relation, .. } if is_remark() => {
                return self.node(&scripts.base);
            }
            MathNode::Symbol { class: AtomClass::Operator, .. } | MathNode::Function { .. } => {}
            base if scripts.limits == LimitPlace::Stacked || scripts.before.is_some() => {
                return self.marked(std::slice::from_ref(base), "a label on a sign or a brace");
            }
            _ => {}
        }

        let start = self.atoms.len();
        self.node(&scripts.base);
        if self.atoms.len() == start {
            self.push(AtomKind::Unknown("a script that stands on nothing"), &scripts.place);
        } else if scripts.below.is_some() || scripts.above.is_some() || scripts.primes > 0 {
            self.push(AtomKind::Scripts(scripts), &scripts.place);
        }
    }

    /// A box or a brace round a sum may be read as brackets, so that must make no difference.
    fn boxed(&mut self, row: &'t [MathNode]) {
        let start = self.atoms.len();
        self.row(row);

        let inside = &self.atoms[start..];
        let is_sum =
            outermost(inside).any(|at| at > 0 && (inside[at].is('+') || inside[at].is('−')));
        let has_relation = inside.iter().any(|atom| matches!(atom.kind, AtomKind::Relation(..)));
        if is_sum && !has_relation {
            self.boxed_sums.push(start..self.atoms.len());
        }
    }

    fn decorated(&mut self, decoration: &Decoration, row: &'t [MathNode]) {
        match (decoration, row) {
            (Decoration::Phantom, _) => self.space(PHANTOM_SPACE),
            (Decoration::Overline, [MathNode::Number(digits, face, place)])
                if face.family == Family::Usual =>
            {
                self.push(AtomKind::Repeating(digits.clone()), place);
            }
            (
                Decoration::Strike(StrikeKind::Negation),
                [MathNode::Symbol { sign, class: AtomClass::Relation, place, .. }],
            ) => self.push(AtomKind::Relation(*sign, true), place),
            (
                Decoration::Colour(_)
                | Decoration::Smash { .. }
                | Decoration::Overlap(_)
                | Decoration::Centred,
                _,
            ) => self.row(row),
            (Decoration::Frame { .. }, _) => self.boxed(row),
            _ => self.marked(row, "a line or a mark on something"),
        }
    }
}

fn is_space(node: &MathNode) -> bool {
    matches!(node, MathNode::Space(_))
}
