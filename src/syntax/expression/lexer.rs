//! Splits an expression into tokens, reading typeset signs as the typed ones.

use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::base::source::Span;
use crate::maths::number::Number;
use crate::syntax::directive::closers;

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Number(Number),
    Name(String),
    Text(String),
    /// A sign or a keyword.
    Sign(&'static str),
    End,
}

const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "for", "exists", "in", "step", "if", "then", "else", "given"];

/// Longer spellings come first.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 37] = [
    ("==", "=="), ("!=", "!="), ("~=", "!="), ("<=", "<="), (">=", ">="), ("..", ".."), ("**", "^"), ("&&", "and"), ("||", "or"),
    ("≠", "!="), ("≤", "<="), ("≥", ">="), ("−", "-"), ("–", "-"), ("‐", "-"), ("‑", "-"), ("·", "*"), ("⋅", "*"), ("×", "*"), ("÷", "/"),
    ("²", "²"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("%", "%"), ("^", "^"), ("<", "<"), (">", ">"), ("=", "="),
    ("(", "("), (")", ")"), ("[", "["), ("]", "]"), (",", ","), (".", "."), (":", ":"),
];

/// The token at `from`, after any spaces.
pub fn token(text: &str, from: usize, offset: usize) -> Outcome<(Token, Span)> {
    let rest = text[from..].trim_start();
    let start = offset + text.len() - rest.len();
    let span = |length: usize| start..start + length;
    let run = |from: usize, allowed: fn(char) -> bool| {
        rest[from..].find(|c| !allowed(c)).map_or(rest.len(), |k| from + k)
    };
    let Some(first) = rest.chars().next() else { return Ok((Token::End, span(0))) };
    if first.is_ascii_digit() {
        let mut end = run(0, |c| c.is_ascii_digit());
        if rest[end..]
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        {
            end = run(end + 1, |c| c.is_ascii_digit());
        }
        return Ok((
            Token::Number(Number::parse(&rest[..end]).at(&span(end))?.unwrap_or(Number::ZERO)),
            span(end),
        ));
    }
    if first.is_alphabetic() || first == '_' {
        let word = &rest[..run(0, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_')];
        let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == word);
        return Ok((
            keyword.map_or_else(|| Token::Name(word.into()), Token::Sign),
            span(word.len()),
        ));
    }
    // Inside a quoted argument, a quotation mark may be escaped.
    let unescaped = rest.strip_prefix('\\').unwrap_or(rest);
    if let Some((opener, closers)) = unescaped.chars().next().and_then(|c| Some((c, closers(c)?))) {
        let inside = &unescaped[opener.len_utf8()..];
        let Some((length, closer)) = inside.char_indices().find(|(_, c)| closers.contains(c))
        else {
            bail!(span(1) => "this quotation is never closed");
        };
        let end = rest.len() - inside.len() + length + closer.len_utf8();
        return Ok((Token::Text(inside[..length].trim_end_matches('\\').into()), span(end)));
    }
    match SIGNS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
        Some((spelling, sign)) => Ok((Token::Sign(sign), span(spelling.len()))),
        None => bail!(span(first.len_utf8()) => "`{first}` has no meaning in an expression"),
    }
}
