//! Tells `if(a, b, c)`, as in a spreadsheet, from an `if` whose condition starts with a list of
//! three, as in `if (a, b, c) == t then x else y`.
//!
//! Only a later `then` shows the difference, and it may be far ahead or belong to another `if`.
//! So one pass over the tokens pairs each `then` with an `if`, and the parser never goes back.
//! An `if` that has a list of three after it is a call, unless a `then` is left over for it.

use super::lexer::{self, Token};
use crate::base::source::Span;
use std::collections::HashSet;
use std::ops::Range;

/// An `if` with a bracket after it.
#[derive(Clone, Copy)]
struct BracketedIf {
    start: usize,
    touches_bracket: bool,
}

/// What opens a part of an expression that no `then` can reach out of.
enum Opener {
    /// A bracket, by its place among the tokens, and the `if` just before it.
    Bracket(usize, Option<BracketedIf>),
    /// `then`, which `else` closes.
    Then,
    /// `for` or `exists`, which `:` closes, or the `]` of a list.
    Loop,
}

/// The `if`s of one item that have no `then` yet.
#[derive(Default)]
struct WaitingIfs {
    /// How many can be no call, and so must get a `then`.
    certain: usize,
    /// Where those start that are written `if (a, b, c)`.
    spaced: Vec<usize>,
    /// Where those start that are written `if(a, b, c)`.
    touching: Vec<usize>,
}

/// A part of an expression that has been opened and not yet closed.
struct Enclosure {
    opener: Opener,
    commas: usize,
    /// What was waiting outside it.
    outside: WaitingIfs,
}

#[derive(Default)]
struct Pairing {
    open: Vec<Enclosure>,
    waiting: WaitingIfs,
    calls: HashSet<usize>,
    /// The tokens between the brackets of the last list of three.
    last_triple: Option<Range<usize>>,
}

/// Where each `if` starts that is a call. `offset` is where `text` starts in its source.
pub fn calls(text: &str, offset: usize) -> HashSet<usize> {
    let tokens = tokens(text, offset);
    let sign = |k: usize| match tokens.get(k) {
        Some((Token::Sign(sign), _)) => *sign,
        _ => "",
    };

    let mut pairing = Pairing::default();
    let mut bracketed_if = None;
    for (k, (_, span)) in tokens.iter().enumerate() {
        match sign(k) {
            // After a value, `if` starts the filter of a loop.
            "if" if k > 0 && tokens[k - 1].0.ends_value() => {
                pairing.waiting = WaitingIfs::default()
            }
            "if" if matches!(sign(k + 1), "(" | "[") => {
                let touches_bracket = span.end == tokens[k + 1].1.start;
                bracketed_if = Some(BracketedIf { start: span.start, touches_bracket });
            }
            "if" => pairing.waiting.certain += 1,
            "(" | "[" | "{" => pairing.open(Opener::Bracket(k, bracketed_if.take())),
            ")" | "]" | "}" => pairing.close_bracket(k, sign(k), sign(k + 1)),
            "," => pairing.comma(sign(k + 1)),
            "then" => pairing.then(),
            "for" | "exists" => pairing.open(Opener::Loop),
            "else" | ":" if !pairing.is_in_bracket() => drop(pairing.close()),
            _ => {}
        }
    }
    pairing.calls
}

/// The tokens up to the end, a fault, or the `key=value` arguments that may follow an expression.
fn tokens(text: &str, offset: usize) -> Vec<(Token, Span)> {
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    let mut end = offset;
    while let Ok((token, span)) = lexer::token(text, end - offset, offset) {
        let follows_value = tokens.last().is_some_and(|(last, _)| last.ends_value());
        let is_key = matches!(token, Token::Name(_)) && follows_value && span.start > end;
        if token == Token::End || is_key {
            break;
        }
        end = span.end;
        tokens.push((token, span));
    }
    tokens
}

/// Whether the `if` of a cell that ends at `from` is a call. Cells are too long to pair up whole,
/// so there a call is an `if` that touches a bracket of three items.
pub fn is_call_in_cell(text: &str, mut from: usize) -> bool {
    if !text[from..].starts_with('(') {
        return false;
    }

    let (mut depth, mut commas) = (0, 0);
    while let Ok((token, span)) = lexer::token(text, lexer::after_comments(text, from), 0) {
        match token {
            Token::Sign("(" | "[" | "{") => depth += 1,
            Token::Sign(")" | "]" | "}") => depth -= 1,
            Token::Sign(",") if depth == 1 => commas += 1,
            Token::Sign("for" | "exists") if depth == 1 && commas == 0 => return false,
            Token::End => break,
            _ => {}
        }
        if depth == 0 {
            break;
        }
        from = span.end;
    }
    commas >= 2
}

impl Pairing {
    /// There a `:` is a record's, and an `else` follows a block.
    fn is_in_bracket(&self) -> bool {
        matches!(self.open.last(), Some(Enclosure { opener: Opener::Bracket(..), .. }))
    }

    fn open(&mut self, opener: Opener) {
        let outside = std::mem::take(&mut self.waiting);
        self.open.push(Enclosure { opener, commas: 0, outside });
    }

    /// Closes the innermost enclosure, and tells what opened it and how many commas part it.
    fn close(&mut self) -> Option<(Opener, usize)> {
        let Enclosure { opener, commas, outside } = self.open.pop()?;
        self.waiting = outside;
        Some((opener, commas))
    }

    /// `next` is the sign after the comma, if any.
    fn comma(&mut self, next: &str) {
        self.waiting = WaitingIfs::default();
        let is_trailing = matches!(next, ")" | "]");
        if !is_trailing && let Some(enclosure) = self.open.last_mut() {
            enclosure.commas += 1;
        }
    }

    /// Closes a bracket, and the head of any loop in it. `at` is the place of its token, and `next`
    /// is the sign after it, if any.
    fn close_bracket(&mut self, at: usize, bracket: &str, next: &str) {
        while let Some((opener, commas)) = self.close() {
            let Opener::Bracket(from, keyword) = opener else { continue };

            // `((a, b, c))` is the same list as `(a, b, c)`.
            let wraps_triple = bracket == ")" && self.last_triple == Some(from + 2..at - 1);
            let is_triple = commas == 2 || wraps_triple;
            if is_triple {
                self.last_triple = Some(from + 1..at);
            }

            match keyword {
                Some(keyword) if is_triple => self.triple(keyword, next),
                Some(_) => self.waiting.certain += 1,
                None => {}
            }
            return;
        }
    }

    /// An `if` and a list of three are a call, until a `then` claims them.
    fn triple(&mut self, keyword: BracketedIf, next: &str) {
        self.calls.insert(keyword.start);

        // A list alone is no condition, so an operator has to follow it.
        if matches!(next, "then" | "step") {
            return;
        }
        if keyword.touches_bracket {
            self.waiting.touching.push(keyword.start);
        } else {
            self.waiting.spaced.push(keyword.start);
        }
    }

    /// Gives a `then` to an `if` that needs one, or else to the nearest that looks least like a
    /// call.
    fn then(&mut self) {
        let waiting = &mut self.waiting;
        if waiting.certain > 0 {
            waiting.certain -= 1;
        } else if let Some(start) = waiting.spaced.pop().or_else(|| waiting.touching.pop()) {
            self.calls.remove(&start);
        }
        self.open(Opener::Then);
    }
}
