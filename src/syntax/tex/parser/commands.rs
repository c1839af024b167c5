//! The commands that no macro could stand for.

use super::rows::fenced_fraction;
use super::state::{RowKind, TexParser, shown};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::suggestions;
use crate::syntax::tex::face::{Family, MathFace, Weight};
use crate::syntax::tex::lexer::{Lexeme, Sense};
use crate::syntax::tex::spacing::natural_class;
use crate::syntax::tex::symbols;
use crate::syntax::tex::tree::{
    AtomClass, LimitPlace, MathFraction, MathNode, MathScripts, MathStyle, MathSwitch, NOWHERE,
};

/// Commands that would put an author's own HTML, addresses or files into a formula.
const REFUSED: &str = "href htmlClass htmlData htmlId htmlStyle class cssId style includegraphics";

/// The commonest of the commands in this file and its neighbours, for suggestions.
const COMMON: &str = "frac sqrt left right text textbf textit mathbb mathbf mathcal mathrm \
    mathfrak mathsf boldsymbol operatorname overline underline overbrace underbrace overset \
    underset widehat widetilde displaystyle label nonumber quad qquad begin color newcommand";

impl TexParser<'_> {
    /// Adds what a command in mathematics sets.
    pub(super) fn command(&mut self, name: &str, row: &mut Vec<MathNode>) -> Outcome<()> {
        if let Some(sign) = symbols::named(name) {
            row.push(self.symbol(sign));
            return Ok(());
        }
        if let Some(face) = declared_face(name, self.face) {
            self.face = face;
            return Ok(());
        }

        let node = match name {
            "label" | "tag" | "nonumber" | "notag" => return self.numbering(name),
            "verb" | "url" => return self.verbatim_follows(),
            "Braket" | "Set" | "set" => return self.barred(name),
            "frac" => self.fraction(None, [None; 2])?,
            "left" => self.fenced()?,
            "sqrt" => {
                let index = self.optional_argument()?.map(Box::new);
                MathNode::Root { index, body: self.argument()?, place: NOWHERE }
            }
            _ => match name.strip_prefix("begin ") {
                Some(environment) => self.environment(environment)?,
                None => self.rarer_command(name)?,
            },
        };
        row.push(node);
        Ok(())
    }

    /// Apart from [`Self::command`], so that common nesting takes little of the stack.
    fn rarer_command(&mut self, name: &str) -> Outcome<MathNode> {
        if let Some(face) = argument_face(name, self.face) {
            let row = self.argument_in(face)?;
            return Ok(match (face.weight, sole_class(&row)) {
                (Weight::AllBold, Some(class)) => MathNode::Classed(class, row),
                _ => MathNode::Group(row),
            });
        }
        if let Some(class) = forced_class(name) {
            return Ok(MathNode::Classed(class, self.argument()?));
        }
        if let Some(node) = self.in_either_mode(name)? {
            return Ok(node);
        }
        if let Some(node) = self.marked(name)? {
            return Ok(node);
        }

        match name {
            "dots" => self.dots(),
            "middle" => Ok(self.delimiter()?.map_or(MathNode::Space(0.0), MathNode::Middle)),
            "genfrac" => self.general_fraction(),
            "dfrac" | "tfrac" | "cfrac" | "binom" | "dbinom" | "tbinom" => {
                self.named_fraction(name)
            }
            "operatorname" | "operatornamewithlimits" => self.function(name != "operatorname"),
            "overset" | "underset" | "stackrel" => self.stack(name),
            "prescript" | "sideset" => self.side_scripts(name),
            "mathchoice" => {
                let rows = [self.argument()?, self.argument()?, self.argument()?, self.argument()?];
                Ok(MathNode::Choice(Box::new(rows)))
            }
            _ => self.sized(name)?.ok_or_else(|| self.unknown(name)),
        }
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let command = shown(&Sense::built_in(name));
        if REFUSED.split(' ').any(|refused| refused == name) {
            let error = self.input.fault(format!("`{command}` is refused on purpose"));
            return error.help("write links, images and HTML in Markdown, around the formula");
        }
        if matches!(name, "hline" | "hdashline" | "cline" | "multicolumn" | "intertext") {
            return self.input.fault(format!("`{command}` must start a row or cell of a table"));
        }

        let mut known: Vec<&str> = self.input.macro_names().collect();
        if known.contains(&name) {
            return self.input.fault(format!("the macro `{command}` uses itself"));
        }
        known.extend(symbols::names().chain(COMMON.split(' ')).map(|name| -> &str { name }));
        let is_capital = |name: &str| name.starts_with(char::is_uppercase);
        known.retain(|other| {
            let is_alike = is_capital(other) == is_capital(name) && name.len() > 3;
            other.eq_ignore_ascii_case(name) || (is_alike && other.len().abs_diff(name.len()) <= 1)
        });
        known.sort_unstable();

        let error = self.input.fault(format!("unknown command `{command}`"));
        error.help(match suggestions::nearest(name, known) {
            Some(near) => format!("did you mean `\\{near}`?"),
            None => "define it with `\\newcommand`, or under `macros` in `book.toml`".into(),
        })
    }

    /// The lexer has made one token of what follows `\verb` or `\url`, unless a macro gave it.
    pub(super) fn verbatim_follows(&mut self) -> Outcome<()> {
        match self.input.peek_unexpanded() {
            Some(Sense::Verbatim(_)) => Ok(()),
            Some(Sense::Open) => {
                let text = self.input.spelt_argument()?;
                self.input.insert(&[Sense::Verbatim(text.into())])
            }
            _ => Err(self.input.fault("this is never closed on its line")),
        }
    }

    fn fraction(&mut self, thickness: Option<f32>, fences: [Option<char>; 2]) -> Outcome<MathNode> {
        let (numerator, denominator) = (self.argument()?, self.argument()?);
        Ok(fenced_fraction(
            MathFraction { numerator, denominator, thickness, place: NOWHERE },
            fences,
        ))
    }

    fn named_fraction(&mut self, name: &str) -> Outcome<MathNode> {
        if name == "cfrac" {
            self.input.optional()?;
        }
        let mut fraction = if name.ends_with("binom") {
            self.fraction(Some(0.0), [Some('('), Some(')')])?
        } else {
            self.fraction(None, [None; 2])?
        };

        // Struts keep the levels of a continued fraction evenly apart.
        if let ("cfrac", MathNode::Fraction(parts)) = (name, &mut fraction) {
            parts.numerator.push(MathNode::Rule { width: 0.0, height: 1.0, raise: -0.3 });
        }

        let style = match name {
            "binom" => return Ok(fraction),
            "tfrac" | "tbinom" => MathStyle::Text,
            _ => MathStyle::Display,
        };
        Ok(MathNode::Group(vec![MathNode::Switch(MathSwitch::Style(style)), fraction]))
    }

    fn general_fraction(&mut self) -> Outcome<MathNode> {
        let fences = [self.delimiter()?, self.delimiter()?];
        let thickness = Some(self.input.spelt_argument()?).filter(|written| !written.is_empty());
        let thickness = thickness.map(|written| self.length_of(&written)).transpose()?;

        let style = match self.input.spelt_argument()?.as_str() {
            "" => return self.fraction(thickness, fences),
            "0" => MathStyle::Display,
            "1" => MathStyle::Text,
            "2" => MathStyle::Script,
            "3" => MathStyle::ScriptScript,
            _ => return Err(self.input.fault("a fraction's style is 0, 1, 2, 3 or nothing")),
        };
        let switch = MathNode::Switch(MathSwitch::Style(style));
        Ok(MathNode::Group(vec![switch, self.fraction(thickness, fences)?]))
    }

    fn fenced(&mut self) -> Outcome<MathNode> {
        let opening = self.input.last.clone();
        let open = self.delimiter()?;
        let body = self.row(RowKind::Free)?;

        if self.input.peek()?.and_then(Sense::command) != Some("right") {
            self.input.last = opening;
            let error = self.input.fault("this is never closed by `\\right`");
            return Err(error.help("close it in the same group and cell; `\\right.` shows nothing"));
        }
        self.input.take()?;
        Ok(MathNode::Fenced { open, body, close: self.delimiter()?, place: NOWHERE })
    }

    /// `\big(`, `\Biggr]` and the like.
    fn sized(&mut self, name: &str) -> Outcome<Option<MathNode>> {
        let size = name.strip_suffix(['l', 'r', 'm']).unwrap_or(name);
        let height = match size {
            "big" => 1.2,
            "Big" => 1.8,
            "bigg" => 2.4,
            "Bigg" => 3.0,
            _ => return Ok(None),
        };

        let Some(sign) = self.delimiter()? else { return Ok(Some(MathNode::Space(0.0))) };
        let class = match (&name[size.len()..], symbols::typed(sign).class) {
            ("l", _) | ("", AtomClass::Opening) => AtomClass::Opening,
            ("r", _) | ("", AtomClass::Closing) => AtomClass::Closing,
            ("m", _) => AtomClass::Relation,
            _ => AtomClass::Ordinary,
        };
        Ok(Some(MathNode::Sized { sign, class, height, place: NOWHERE }))
    }

    /// As in amsmath, dots are raised before a sign that is.
    fn dots(&mut self) -> Outcome<MathNode> {
        let next = match self.input.peek_past_spaces()? {
            Some(Sense::Char(c)) => Some(symbols::typed(*c)),
            Some(Sense::Command(name, _)) => symbols::named(name),
            _ => None,
        };
        let is_raised = next.is_some_and(|next| {
            matches!(next.class, AtomClass::Binary | AtomClass::Relation | AtomClass::Operator)
        });
        Ok(self.symbol(symbols::typed(if is_raised { '⋯' } else { '…' })))
    }

    fn function(&mut self, has_limits: bool) -> Outcome<MathNode> {
        self.input.skip_spaces();
        let is_starred = self.input.take_if('*') || has_limits;
        let limits = if is_starred { LimitPlace::StackedInDisplay } else { LimitPlace::Beside };

        let weight =
            if self.face.weight == Weight::AllBold { Weight::AllBold } else { Weight::Normal };
        let face = MathFace { weight, ..MathFace::ROMAN };
        let row = self.argument_in(face)?;

        Ok(match spelt(&row, face) {
            Some(name) => MathNode::Function { name, limits, face, place: NOWHERE },
            None => {
                let base = MathNode::Classed(AtomClass::Operator, row);
                MathNode::Scripts(Box::new(MathScripts::on(base, limits)))
            }
        })
    }

    fn stack(&mut self, command: &str) -> Outcome<MathNode> {
        let is_over = command != "underset";
        let script = Some(MathNode::of_row(self.argument()?));
        let base = self.argument()?;
        let class = match command {
            "stackrel" => AtomClass::Relation,
            _ => sole_class(&base).unwrap_or(AtomClass::Ordinary),
        };

        let mut scripts = MathScripts::on(MathNode::of_row(base), LimitPlace::Stacked);
        *(if is_over { &mut scripts.above } else { &mut scripts.below }) = script;
        let stacked = vec![MathNode::Scripts(Box::new(scripts))];

        // Further scripts go beside it, even if it is an operator.
        let class = if class == AtomClass::Operator { AtomClass::Inner } else { class };
        Ok(MathNode::Classed(class, stacked))
    }

    /// `\prescript{above}{below}{base}` and `\sideset{_a^b}{_c^d}\sum`.
    fn side_scripts(&mut self, command: &str) -> Outcome<MathNode> {
        let (first, second) = (self.argument()?, self.argument()?);
        let mut scripts = MathScripts::on(MathNode::of_row(self.argument()?), LimitPlace::Beside);
        if command == "prescript" {
            scripts.before = Some([second, first].map(MathNode::of_row));
            return Ok(MathNode::Scripts(Box::new(scripts)));
        }

        let [below, above] = self.bare_scripts(second)?;
        (scripts.below, scripts.above) = (Some(below), Some(above));
        scripts.before = Some(self.bare_scripts(first)?);
        Ok(MathNode::Classed(AtomClass::Operator, vec![MathNode::Scripts(Box::new(scripts))]))
    }

    /// The scripts, below and above, of a row that holds nothing else.
    fn bare_scripts(&self, row: Vec<MathNode>) -> Outcome<[MathNode; 2]> {
        let is_empty = |node: &MathNode| matches!(node, MathNode::Group(row) if row.is_empty());
        match MathNode::of_row(row) {
            MathNode::Scripts(scripts) if is_empty(&scripts.base) => {
                let mut above = vec![self.symbol(symbols::typed('′')); scripts.primes];
                above.extend(scripts.above);
                Ok([Vec::from_iter(scripts.below), above].map(MathNode::of_row))
            }
            nothing if is_empty(&nothing) => Ok([nothing.clone(), nothing]),
            _ => Err(self.input.fault("the first two arguments of `\\sideset` hold only scripts")),
        }
    }

    /// The braket package's commands, in which a bar parts the argument.
    fn barred(&mut self, name: &str) -> Outcome<()> {
        let (open, bar, close) = match name {
            "Braket" => (r"\left\langle", r"\,\middle|\,", r"\right\rangle"),
            "Set" => (r"\left\{\:", r"\;\middle|\;", r"\:\right\}"),
            _ => (r"\{\,", r"\mid", r"\,\}"),
        };
        let argument = self.input.argument()?;

        let mut tokens: Vec<Lexeme> = self.input.tokens_of(open)?;
        let mut depth = 0;
        let mut takes_bar = true;
        for token in argument {
            depth += i32::from(token.sense == Sense::Open) - i32::from(token.sense == Sense::Close);
            if takes_bar && depth == 0 && token.sense.is('|') {
                tokens.extend(self.input.tokens_of(bar)?);
                takes_bar = name == "Braket";
            } else {
                tokens.push(token);
            }
        }

        tokens.extend(self.input.tokens_of(close)?);
        self.input.put_back_group(tokens);
        Ok(())
    }
}

/// The class of a row that is one atom.
pub(super) fn sole_class(row: &[MathNode]) -> Option<AtomClass> {
    if let [only] = row { natural_class(only) } else { None }
}

/// The name of a function, if it is plain enough to be one string.
fn spelt(row: &[MathNode], own: MathFace) -> Option<String> {
    let mut name = String::new();
    for node in row {
        match node {
            MathNode::Word(part, face) | MathNode::Number(part, face, _) if *face == own => {
                name.push_str(part);
            }
            MathNode::Symbol { sign: '−', .. } => name.push('-'),
            MathNode::Symbol { sign, face, .. } if *face == own => name.push(*sign),
            MathNode::Space(width) if *width > 0.0 => name.push('\u{202f}'),
            _ => return None,
        }
    }
    Some(name).filter(|name| !name.is_empty())
}

fn forced_class(name: &str) -> Option<AtomClass> {
    Some(match name {
        "mathord" => AtomClass::Ordinary,
        "mathop" => AtomClass::Operator,
        "mathbin" => AtomClass::Binary,
        "mathrel" => AtomClass::Relation,
        "mathopen" => AtomClass::Opening,
        "mathclose" => AtomClass::Closing,
        "mathpunct" => AtomClass::Punctuation,
        "mathinner" => AtomClass::Inner,
        _ => return None,
    })
}

/// The face that a command such as `\mathbf` gives its argument.
fn argument_face(name: &str, outer: MathFace) -> Option<MathFace> {
    let weight = if outer.weight == Weight::AllBold { Weight::AllBold } else { Weight::Normal };
    let of = |family: Family| MathFace { family, weight, is_italic: false };

    Some(match name {
        "mathnormal" => of(Family::Usual),
        "mathrm" | "mathup" => of(Family::Roman),
        "mathsf" => of(Family::Sans),
        "mathtt" => of(Family::Typewriter),
        "mathcal" => of(Family::Calligraphic),
        "mathscr" => of(Family::Roundhand),
        "mathfrak" | "frak" => of(Family::Fraktur),
        "mathbb" | "Bbb" | "mathbbm" | "mathds" => of(Family::Blackboard),
        "mathit" => MathFace { is_italic: true, ..of(Family::Roman) },
        "mathsfit" => MathFace { is_italic: true, ..of(Family::Sans) },
        "mathbf" | "bold" => MathFace { weight: Weight::Bold, ..MathFace::ROMAN },
        "mathbfit" | "symbf" => {
            MathFace { weight: Weight::Bold, is_italic: true, ..MathFace::ROMAN }
        }
        "boldsymbol" | "bm" | "pmb" => MathFace { weight: Weight::AllBold, ..outer },
        _ => return None,
    })
}

/// The face that a declaration such as `\bf` gives the rest of its group.
fn declared_face(name: &str, outer: MathFace) -> Option<MathFace> {
    match name {
        "rm" | "bf" | "it" | "sf" | "tt" | "cal" | "scr" => {
            argument_face(&format!("math{name}"), outer)
        }
        "mit" => argument_face("mathnormal", outer),
        "boldmath" => argument_face("boldsymbol", outer),
        _ => None,
    }
}
