//! TeX as tokens, with a book's macros expanded.

use crate::syntax::tex::{self, Macros};

/// Characters of private use from here on stand for a formula's values.
const FIRST_MARK: u32 = 0x10_0000;

/// A token of TeX, or the place of a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TexToken<'a> {
    /// Without its backslash.
    Command(&'a str),
    /// Any white space is a plain space.
    Char(char),
    Open,
    Close,
    /// By its place among the formula's values.
    Value(usize),
}

/// The tokens of some TeX, without its comments.
pub fn read(tex: &str) -> Vec<TexToken<'_>> {
    let mut tokens = Vec::new();
    let mut rest = tex;

    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => {
                let (name, after) = rest.split_at(command_length(rest));
                tokens.push(TexToken::Command(if name == "\n" { " " } else { name }));
                rest = after;
            }
            '%' => rest = rest.split_once('\n').map_or("", |(_, after)| after),
            '{' => tokens.push(TexToken::Open),
            '}' => tokens.push(TexToken::Close),
            _ if c as u32 >= FIRST_MARK => {
                tokens.push(TexToken::Value((c as u32 - FIRST_MARK) as usize));
            }
            _ if c.is_whitespace() => tokens.push(TexToken::Char(' ')),
            _ => tokens.push(TexToken::Char(c)),
        }
    }
    tokens
}

/// A command's name is a run of letters, or else one character.
fn command_length(tex: &str) -> usize {
    match tex.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => tex.chars().next().map_or(0, char::len_utf8),
        letters => letters,
    }
}

/// A formula with the author's macros expanded, and with a mark in braces for the value between
/// each two pieces. `None` if that fails.
pub fn with_value_marks(pieces: &[String], macros: &Macros) -> Option<String> {
    if pieces.iter().any(|piece| piece.contains(|c| c as u32 >= FIRST_MARK)) {
        return None;
    }

    let mut marked = pieces[0].clone();
    for (code, piece) in (FIRST_MARK..).zip(&pieces[1..]) {
        marked.extend(['{', char::from_u32(code)?, '}']);
        marked += piece;
    }
    tex::expand(&marked, macros)
}
