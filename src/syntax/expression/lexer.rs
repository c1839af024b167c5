//! Splits an expression into tokens, reading typeset signs as the typed ones.

use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::maths::number::Number;
use crate::syntax::directive::closers;

/// The smallest part of an expression that has a meaning.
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

/// Each spelling, and the sign that it stands for. Longer spellings come first.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 37] = [
    ("==", "=="), ("!=", "!="), ("<=", "<="), (">=", ">="), ("..", ".."),
    // As other languages have them.
    ("~=", "!="), ("**", "^"), ("&&", "and"), ("||", "or"),
    // As they are typeset.
    ("≠", "!="), ("≤", "<="), ("≥", ">="), ("−", "-"), ("–", "-"), ("‐", "-"), ("‑", "-"),
    ("·", "*"), ("⋅", "*"), ("×", "*"), ("÷", "/"), ("²", "²"),
    // As they are typed.
    ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("%", "%"), ("^", "^"),
    ("<", "<"), (">", ">"), ("=", "="),
    ("(", "("), (")", ")"), ("[", "["), ("]", "]"), (",", ","), (".", "."), (":", ":"),
];

/// The token at `from`, after any spaces. `offset` is where `text` starts in its source.
pub fn token(text: &str, from: usize, offset: usize) -> Outcome<(Token, Span)> {
    let rest = text[from..].trim_start();
    let start = offset + text.len() - rest.len();
    let span = |length: usize| start..start + length;
    let Some(first) = rest.chars().next() else { return Ok((Token::End, span(0))) };

    if first.is_ascii_digit() {
        let length = number_length(rest);
        let number = Number::parse(&rest[..length]).at(&span(length))?;
        return Ok((Token::Number(number.unwrap_or(Number::ZERO)), span(length)));
    }

    if first.is_alphabetic() || first == '_' {
        let (word, _) = split_while(rest, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
        let token = match KEYWORDS.into_iter().find(|keyword| *keyword == word) {
            Some(keyword) => Token::Sign(keyword),
            None => Token::Name(word.into()),
        };
        return Ok((token, span(word.len())));
    }

    // Inside a quoted argument, a quotation mark may be escaped.
    let mut unescaped = rest.strip_prefix('\\').unwrap_or(rest).chars();
    if let Some(closers) = unescaped.next().and_then(closers) {
        let Some((inside, after)) = unescaped.as_str().split_once(closers) else {
            bail!(span(1) => "this quotation is never closed");
        };
        let text = inside.trim_end_matches('\\').into();
        return Ok((Token::Text(text), span(rest.len() - after.len())));
    }

    match SIGNS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
        Some((spelling, sign)) => Ok((Token::Sign(sign), span(spelling.len()))),
        None => bail!(span(first.len_utf8()) => "`{first}` has no meaning in an expression"),
    }
}

/// Digits, and a point only if more digits follow it: `1..9` starts with `1`.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(places) if places > 0 => whole + 1 + places,
        _ => whole,
    }
}
