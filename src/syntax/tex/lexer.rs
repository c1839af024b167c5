//! Splits TeX into tokens, by TeX's own rules for spaces and comments.

use crate::base::source::Span;
use std::fmt;
use std::sync::Arc;

/// What a token is, wherever it stands.
#[derive(Debug, Clone)]
pub enum Sense {
    /// Its name has no backslash.
    Command(Arc<str>, CommandStage),
    /// Any white space is a plain space.
    Char(char),
    Open,
    Close,
    /// `#1` in the body of a macro, counted from 0.
    Parameter(usize),
    /// The argument of `\verb` or `\url`, in which nothing is special.
    Verbatim(Arc<str>),
}

/// Where a command's meaning is still to be looked for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CommandStage {
    /// Among the author's macros first.
    Written,
    /// Only among what is built in, whatever the author has made of its name.
    BuiltIn,
    /// It is no macro, and is left to the parser.
    Expanded,
}

/// A token and its place. One that comes out of a macro has the place of the call.
#[derive(Debug, Clone)]
pub struct Lexeme {
    pub sense: Sense,
    pub span: Span,
}

impl Sense {
    /// A command that no author's macro can replace.
    pub fn built_in(name: &str) -> Self {
        Self::Command(name.into(), CommandStage::BuiltIn)
    }

    /// Its name, if it is a command.
    pub fn command(&self) -> Option<&str> {
        if let Self::Command(name, _) = self { Some(name) } else { None }
    }

    /// Whether it is a certain character.
    pub fn is(&self, wanted: char) -> bool {
        matches!(self, Self::Char(c) if *c == wanted)
    }

    /// What it counts for against the limit on expansion.
    pub fn weight(&self) -> usize {
        match self {
            Self::Verbatim(text) => 1 + text.len(),
            Self::Command(name, _) => 1 + name.len() / 32,
            Self::Char(_) | Self::Open | Self::Close | Self::Parameter(_) => 1,
        }
    }
}

impl PartialEq for Sense {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Command(a, _), Self::Command(b, _)) | (Self::Verbatim(a), Self::Verbatim(b)) => {
                a == b
            }
            (Self::Char(a), Self::Char(b)) => a == b,
            (Self::Parameter(a), Self::Parameter(b)) => a == b,
            (Self::Open, Self::Open) | (Self::Close, Self::Close) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(name, _) => write!(f, "\\{name}"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Open => f.write_str("{"),
            Self::Close => f.write_str("}"),
            Self::Parameter(place) => write!(f, "#{}", place + 1),
            Self::Verbatim(text) => f.write_str(text),
        }
    }
}

/// The tokens of some TeX, in order.
pub struct TexLexer<'a> {
    tex: &'a str,
    at: usize,
    /// After `\makeatletter`, a command's name may hold `@`.
    is_at_a_letter: bool,
    /// The argument of the command that was read last.
    verbatim: Option<Lexeme>,
    /// Where each comment stands, without the end of its line.
    comments: Vec<Span>,
}

impl<'a> TexLexer<'a> {
    /// Starts at the beginning.
    pub fn new(tex: &'a str) -> Self {
        Self { tex, at: 0, is_at_a_letter: false, verbatim: None, comments: Vec::new() }
    }

    fn rest(&self) -> &'a str {
        &self.tex[self.at..]
    }

    fn skip_spaces(&mut self) {
        self.at = self.tex.len() - self.rest().trim_ascii_start().len();
    }

    fn command(&mut self, start: usize) -> Lexeme {
        let rest = self.rest();
        let is_letter =
            |byte: &u8| byte.is_ascii_alphabetic() || (self.is_at_a_letter && *byte == b'@');
        let letters = rest.bytes().take_while(is_letter).count();
        let length = if letters > 0 { letters } else { rest.ceil_char_boundary(1) };

        let name = if rest[..length].trim().is_empty() { " " } else { &rest[..length] };
        self.at += length;
        let span = start..self.at;

        match name {
            "makeatletter" => self.is_at_a_letter = true,
            "makeatother" => self.is_at_a_letter = false,
            "verb" | "url" => self.verbatim = self.verbatim_argument(name),
            _ => {}
        }
        if self.verbatim.is_none() && (letters > 0 || name == " ") {
            self.skip_spaces();
        }
        Lexeme { sense: Sense::Command(name.into(), CommandStage::Written), span }
    }

    fn verbatim_argument(&mut self, command: &str) -> Option<Lexeme> {
        let starred = self.rest().strip_prefix('*');
        let rest = starred.unwrap_or(self.rest());
        let opener = rest.chars().next()?;
        let closer = match (command, opener) {
            ("url", '{') => '}',
            ("url", _) | (_, '}') => return None,
            _ => opener,
        };

        let (text, after) = rest[opener.len_utf8()..].split_once(closer)?;
        if text.contains('\n') || (command == "url" && text.starts_with('#')) {
            return None;
        }

        let start = std::mem::replace(&mut self.at, self.tex.len() - after.len());
        let text = text.replace(' ', if starred.is_some() { "␣" } else { "\u{a0}" });
        Some(Lexeme { sense: Sense::Verbatim(text.into()), span: start..self.at })
    }
}

impl Iterator for TexLexer<'_> {
    type Item = Lexeme;

    fn next(&mut self) -> Option<Lexeme> {
        if self.verbatim.is_some() {
            return self.verbatim.take();
        }

        while self.rest().starts_with('%') {
            let end = self.rest().find('\n').map_or(self.tex.len(), |length| self.at + length);
            self.comments.push(self.at..end);
            self.at = end;
            self.skip_spaces();
        }

        let start = self.at;
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();

        let sense = match c {
            '\\' => return Some(self.command(start)),
            '{' => Sense::Open,
            '}' => Sense::Close,
            _ if c.is_ascii_whitespace() => {
                self.skip_spaces();
                Sense::Char(' ')
            }
            _ => Sense::Char(c),
        };
        Some(Lexeme { sense, span: start..self.at })
    }
}

/// The first comment that looks like a per cent sign: one that runs to the formula's very end, or
/// that touches a number and hides something.
pub fn doubtful_comment(tex: &str) -> Option<Span> {
    if !tex.contains('%') {
        return None;
    }

    let mut lexer = TexLexer::new(tex);
    lexer.by_ref().for_each(drop);
    lexer.comments.into_iter().find(|comment| {
        let follows_digit = tex[..comment.start].ends_with(|c: char| c.is_ascii_digit());
        let hides_something = !tex[comment.start + 1..comment.end].trim().is_empty();
        comment.end == tex.len() || (follows_digit && hides_something)
    })
}
