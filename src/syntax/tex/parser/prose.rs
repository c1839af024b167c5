//! Prose inside a formula, and the commands that mean the same in prose and in mathematics.

use super::rows::{ends_row, verbatim};
use super::state::{RowKind, TexParser};
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::face::{Family, MathFace, Weight};
use crate::syntax::tex::lexer::Sense;
use crate::syntax::tex::symbols;
use crate::syntax::tex::tree::{Decoration, MathNode, MathStyle, MathSwitch};
use unicode_normalization::UnicodeNormalization;

impl TexParser<'_> {
    /// What a command sets, if it is one that works in prose as it does in mathematics.
    pub(super) fn in_either_mode(&mut self, name: &str) -> Outcome<Option<MathNode>> {
        if let Some(face) = argument_face(name, self.text_face) {
            if name == "makebox" {
                self.input.optional()?;
                self.input.optional()?;
            }
            return Ok(Some(MathNode::Group(self.prose_argument(face)?)));
        }
        // In mathematics, `\v` or `\d` is far likelier to be a macro that was never defined.
        let can_be_accent = self.input.is_text || !name.starts_with(char::is_alphabetic);
        if let Some(mark) = symbols::text_accent(name).filter(|_| can_be_accent) {
            return self.accented(mark).map(Some);
        }
        if let Some(switch) = switch(name) {
            return Ok(Some(MathNode::Switch(switch)));
        }

        Ok(Some(match name {
            " " => MathNode::Text("\u{a0}".into(), self.text_face),
            "," => MathNode::Space(3.0 / 18.0),
            ":" | ">" => MathNode::Space(4.0 / 18.0),
            ";" => MathNode::Space(5.0 / 18.0),
            "!" => MathNode::Space(-3.0 / 18.0),
            "quad" => MathNode::Space(1.0),
            "qquad" => MathNode::Space(2.0),
            "kern" | "mkern" | "hskip" | "mskip" | "hspace" | "mspace" => {
                self.input.take_if('*');
                MathNode::Space(self.length()?)
            }
            "\\" => MathNode::Break(self.line_gap()?),
            "newline" | "cr" | "linebreak" => MathNode::Break(0.0),

            "color" => MathNode::Switch(MathSwitch::Colour(self.colour()?)),
            "ref" => self.reference()?,
            "rule" => self.rule()?,
            "char" | "unicode" => self.numbered_character(name)?,
            _ => return self.boxed_prose(name),
        }))
    }

    fn boxed_prose(&mut self, name: &str) -> Outcome<Option<MathNode>> {
        let decoration = match name {
            "raisebox" => Decoration::Raise(self.length()?),
            "reflectbox" => Decoration::Mirrored,
            "textcircled" => Decoration::Circle,
            "colorbox" => Decoration::Frame { border: None, fill: Some(self.colour()?) },
            "fcolorbox" => {
                let (border, fill) = (self.colour()?, self.colour()?);
                Decoration::Frame { border: Some(border), fill: Some(fill) }
            }
            _ => return Ok(None),
        };
        Ok(Some(MathNode::Decorated(decoration, self.prose_argument(self.text_face)?)))
    }

    fn rule(&mut self) -> Outcome<MathNode> {
        let raise = self.input.spelt_optional()?;
        let raise = raise.map_or(Ok(0.0), |written| self.length_of(&written))?;
        Ok(MathNode::Rule { width: self.length()?, height: self.length()?, raise })
    }

    /// `\char"263A`, `\char65`, ``\char`\^`` and MathJax's `\unicode{x263A}`.
    fn numbered_character(&mut self, command: &str) -> Outcome<MathNode> {
        let code = if command == "unicode" {
            let written = self.input.spelt_argument()?;
            match written.trim_start_matches('0').strip_prefix('x') {
                Some(digits) => u32::from_str_radix(digits, 16).ok(),
                None => written.parse().ok(),
            }
        } else if self.input.take_if('`') {
            let written = self.input.take_unexpanded().map(|token| token.sense.to_string());
            written.and_then(|written| written.chars().last()).map(u32::from)
        } else {
            self.character_code()
        };

        let c = code.and_then(char::from_u32);
        let c = c.ok_or_else(|| self.input.fault("no character has this number"))?;
        self.admit(c)?;
        Ok(MathNode::Text(c.into(), self.text_face))
    }

    fn character_code(&mut self) -> Option<u32> {
        let radix = match self.input.peek_unexpanded()? {
            Sense::Char('"') => 16,
            Sense::Char('\'') => 8,
            _ => 10,
        };
        if radix != 10 {
            self.input.take_unexpanded();
        }

        let mut digits = String::new();
        while let Some(&Sense::Char(digit)) = self.input.peek_unexpanded()
            && digit.is_digit(radix)
        {
            digits.push(digit);
            self.input.take_unexpanded();
        }
        self.input.take_if(' ');
        u32::from_str_radix(&digits, radix).ok()
    }

    fn accented(&mut self, mark: char) -> Outcome<MathNode> {
        let letter = match self.prose_argument(self.text_face)?.as_slice() {
            [] => "\u{a0}".into(),
            [MathNode::Text(letter, _)] => letter.replace('ı', "i").replace('ȷ', "j"),
            _ => return Err(self.input.fault("an accent of prose goes on one letter")),
        };
        Ok(MathNode::Text(letter.chars().chain([mark]).nfc().collect(), self.text_face))
    }

    /// An argument that is prose.
    pub(super) fn prose_argument(&mut self, face: MathFace) -> Outcome<Vec<MathNode>> {
        let tokens = self.input.argument()?;
        self.input.put_back_group(tokens);
        self.input.take()?;
        self.prose_group(face)
    }

    fn prose_group(&mut self, face: MathFace) -> Outcome<Vec<MathNode>> {
        let opening = self.input.last.clone();
        let row = self.prose(face, RowKind::Free)?;
        self.close(&Sense::Close, opening)?;
        Ok(row)
    }

    /// Prose up to the token that ends it, which is left unread.
    pub(super) fn prose(&mut self, face: MathFace, kind: RowKind) -> Outcome<Vec<MathNode>> {
        self.input.descend()?;
        let outer_face = std::mem::replace(&mut self.text_face, face);
        let was_text = std::mem::replace(&mut self.input.is_text, true);

        let mut row = Vec::new();
        while let Some(next) = self.input.peek()? {
            let is_prose = next.is('$') || (next.is('&') && kind == RowKind::Free);
            if !is_prose && ends_row(next, kind) {
                break;
            }
            self.prose_item(&mut row)?;
        }

        self.text_face = outer_face;
        self.input.is_text = was_text;
        self.input.ascend();
        Ok(row)
    }

    fn prose_item(&mut self, row: &mut Vec<MathNode>) -> Outcome<()> {
        match self.input.take()? {
            Some(Sense::Char('$')) => row.push(self.inner_formula(&Sense::Char('$'))?),
            Some(Sense::Char(c)) => {
                self.admit(c)?;
                let c = self.ligature(c);
                join(row, MathNode::Text(c.into(), self.text_face));
            }
            Some(Sense::Open) => join(row, MathNode::Group(self.prose_group(self.text_face)?)),
            Some(Sense::Verbatim(text)) => row.push(verbatim(&text)),
            Some(Sense::Command(name, _)) => self.prose_command(&name, row)?,
            Some(Sense::Close | Sense::Parameter(_)) | None => {}
        }
        Ok(())
    }

    /// TeX's dashes and quotation marks. A typewriter has none.
    fn ligature(&mut self, c: char) -> char {
        match c {
            '~' => '\u{a0}',
            _ if self.text_face.family == Family::Typewriter => c,
            '-' if self.input.take_if('-') => ['–', '—'][usize::from(self.input.take_if('-'))],
            '`' => ['‘', '“'][usize::from(self.input.take_if('`'))],
            '\'' => ['’', '”'][usize::from(self.input.take_if('\''))],
            _ => c,
        }
    }

    fn prose_command(&mut self, name: &str, row: &mut Vec<MathNode>) -> Outcome<()> {
        if let Some(face) = declared_face(name, self.text_face) {
            self.text_face = face;
        } else if name == "(" {
            row.push(self.inner_formula(&Sense::built_in(")"))?);
        } else if let Some(named) = symbols::named(if name == "dots" { "ldots" } else { name }) {
            join(row, MathNode::Text(named.sign.into(), self.text_face));
        } else if let Some(node) = self.in_either_mode(name)? {
            join(row, node);
        } else if let Some(decoration) = self.decoration(name)? {
            row.push(MathNode::Decorated(decoration, self.prose_argument(self.text_face)?));
        } else {
            // TeX wants dollars around anything else, but there is only one thing it can mean.
            self.input.is_text = false;
            self.command(name, row)?;
            self.input.is_text = true;
        }
        Ok(())
    }

    fn inner_formula(&mut self, closer: &Sense) -> Outcome<MathNode> {
        let opening = self.input.last.clone();
        let outer_face = std::mem::take(&mut self.face);
        self.input.is_text = false;

        let mut row = vec![MathNode::Switch(MathSwitch::Inline)];
        row.append(&mut self.row(RowKind::Free)?);
        self.close(closer, opening)?;

        self.input.is_text = true;
        self.face = outer_face;
        Ok(MathNode::Group(row))
    }
}

/// Adds a node to prose, and makes one run of text that has one face.
fn join(row: &mut Vec<MathNode>, node: MathNode) {
    let node = match node {
        MathNode::Group(inside) if inside.is_empty() => return,
        MathNode::Group(inside) => MathNode::of_row(inside),
        other => other,
    };

    match (row.last_mut(), &node) {
        (Some(MathNode::Text(run, own)), MathNode::Text(more, face)) if own == face => {
            run.push_str(more);
        }
        _ => row.push(node),
    }
}

/// The face that a command such as `\textbf` gives its argument.
fn argument_face(name: &str, outer: MathFace) -> Option<MathFace> {
    let declaration = match name {
        "text" | "mbox" | "hbox" | "makebox" => return Some(outer),
        "textnormal" => "normalfont",
        "textrm" => "rmfamily",
        "textsf" => "sffamily",
        "texttt" => "ttfamily",
        "textbf" => "bfseries",
        "textmd" => "mdseries",
        "textit" | "textsl" => "itshape",
        "textup" => "upshape",
        "textsc" => "scshape",
        "emph" => "em",
        _ => return None,
    };
    declared_face(declaration, outer)
}

/// The face that a declaration such as `\bfseries` gives the rest of its group.
fn declared_face(name: &str, outer: MathFace) -> Option<MathFace> {
    Some(match name {
        "normalfont" | "rm" => MathFace::ROMAN,
        "rmfamily" => MathFace { family: Family::Roman, ..outer },
        "sffamily" | "sf" => MathFace { family: Family::Sans, ..outer },
        "ttfamily" | "tt" => MathFace { family: Family::Typewriter, ..outer },
        "scshape" | "sc" => MathFace { family: Family::SmallCapitals, ..outer },
        "bfseries" | "bf" => MathFace { weight: Weight::Bold, ..outer },
        "mdseries" => MathFace { weight: Weight::Normal, ..outer },
        "itshape" | "slshape" | "it" | "sl" => MathFace { is_italic: true, ..outer },
        "upshape" => MathFace { is_italic: false, ..outer },
        "em" => MathFace { is_italic: !outer.is_italic, ..outer },
        _ => return None,
    })
}

fn switch(name: &str) -> Option<MathSwitch> {
    Some(match name {
        "displaystyle" => MathSwitch::Style(MathStyle::Display),
        "textstyle" => MathSwitch::Style(MathStyle::Text),
        "scriptstyle" => MathSwitch::Style(MathStyle::Script),
        "scriptscriptstyle" => MathSwitch::Style(MathStyle::ScriptScript),
        "tiny" => MathSwitch::Size(0.5),
        "sixptsize" => MathSwitch::Size(0.6),
        "scriptsize" => MathSwitch::Size(0.7),
        "footnotesize" => MathSwitch::Size(0.8),
        "small" => MathSwitch::Size(0.9),
        "normalsize" => MathSwitch::Size(1.0),
        "large" => MathSwitch::Size(1.2),
        "Large" => MathSwitch::Size(1.44),
        "LARGE" => MathSwitch::Size(1.728),
        "huge" => MathSwitch::Size(2.074),
        "Huge" => MathSwitch::Size(2.488),
        _ => return None,
    })
}
