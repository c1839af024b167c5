//! Reads the TeX of a field as words, styles, links and formulas.

use super::braces::{argument, command, group, option, up_to};
use super::commands::{self, FieldStyle, TextCommand};
use crate::base::diagnostic::{Outcome, bail};
use crate::base::text::{single_spaced, split_while};
use crate::syntax::expression::MAX_NESTING;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A part of what a field says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FieldPiece {
    Words(String),
    Styled(FieldStyle, Vec<FieldPiece>),
    /// The address is as the author gave it, and has not been checked.
    Link {
        address: String,
        content: Vec<FieldPiece>,
    },
    /// TeX, without its dollars.
    Formula(String),
    /// The keys of other works.
    Citation(Vec<String>),
    /// A command that is not one of text. It may yet be mathematics, or a macro of the book.
    Unknown {
        name: String,
        /// With its arguments.
        written: String,
        /// What to show if it is neither: its arguments, or else its name.
        content: Vec<FieldPiece>,
    },
}

/// What a field says.
#[derive(Debug, Default)]
pub struct FieldText {
    pub pieces: Vec<FieldPiece>,
    /// Whether a `$` had no partner, and was taken as a dollar sign.
    pub has_lone_dollar: bool,
}

impl FieldText {
    /// Reads a field whose macros have been expanded. Only nesting too deep is an error.
    pub fn read(tex: &str) -> Outcome<Self> {
        let mut reader = MarkupReader::default();
        let mut pieces = reader.inner(tex)?;

        if let Some(FieldPiece::Words(words)) = pieces.first_mut() {
            *words = words.trim_start().into();
        }
        if let Some(FieldPiece::Words(words)) = pieces.last_mut() {
            words.truncate(words.trim_end().len());
        }
        pieces.retain(|piece| !matches!(piece, FieldPiece::Words(words) if words.is_empty()));
        Ok(Self { pieces, has_lone_dollar: reader.has_lone_dollar })
    }
}

/// Some pieces without their styles. `of_formula` gives the words for some TeX.
pub fn plain_words(pieces: &[FieldPiece], of_formula: &mut dyn FnMut(&str) -> String) -> String {
    let words = |piece: &FieldPiece| match piece {
        FieldPiece::Words(words) => words.clone(),
        FieldPiece::Styled(_, content)
        | FieldPiece::Link { content, .. }
        | FieldPiece::Unknown { content, .. } => plain_words(content, of_formula),
        FieldPiece::Formula(tex) => of_formula(tex),
        FieldPiece::Citation(keys) => keys.join(", "),
    };
    pieces.iter().map(words).collect()
}

/// An address or identifier, in which `$`, `~` and `--` mean themselves. Only the escapes that
/// programs add for LaTeX's sake are undone, and lines are joined.
pub fn verbatim(tex: &str) -> String {
    let joined: String = tex.replace("$\\sim$", "~").lines().map(str::trim).collect();
    let mut rest = joined.as_str();
    let mut address = String::new();

    while let Some(at) = rest.find(['\\', '{', '}']) {
        address.push_str(&rest[..at]);
        let Some((name, after)) = command(&rest[at..]) else {
            rest = &rest[at + 1..];
            continue;
        };

        match commands::lookup(name) {
            Some(TextCommand::Symbol(sign)) if sign.is_ascii() => address.push_str(sign),
            Some(TextCommand::Address(_)) => {}
            _ if matches!(name, "~" | "^") => address.push_str(name),
            _ => address.extend(["\\", name]),
        }
        rest = after;
    }
    (address + rest).trim().replace(char::is_control, "")
}

#[derive(Default)]
struct MarkupReader {
    depth: usize,
    /// Whether a `` ` `` awaits its `'`.
    is_quoting: bool,
    has_lone_dollar: bool,
    /// Whether a `\(` had no partner, so that no later one is searched for in vain.
    has_lone_bracket: bool,
}

impl MarkupReader {
    /// The pieces of a group or an argument.
    fn inner(&mut self, mut tex: &str) -> Outcome<Vec<FieldPiece>> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            bail!("this field is nested past the limit of {MAX_NESTING} levels");
        }

        let mut pieces = Vec::new();
        while !tex.is_empty() {
            tex = self.step(tex, &mut pieces)?;
        }
        self.depth -= 1;
        Ok(pieces)
    }

    /// Reads one thing, and returns the rest.
    fn step<'a>(&mut self, tex: &'a str, out: &mut Vec<FieldPiece>) -> Outcome<&'a str> {
        if let Some((inside, rest)) = group(tex) {
            append(out, self.inner(inside)?);
            return Ok(rest);
        }
        if let Some((formula, rest)) = self.formula(tex) {
            // An older way to write `\cprime`.
            match formula.trim() {
                "'" | "^\\prime" | "^{\\prime}" => push_words(out, "ʹ"),
                "" => {}
                formula => out.push(FieldPiece::Formula(single_spaced(formula))),
            }
            return Ok(rest);
        }
        if let Some((name, rest)) = command(tex) {
            return match commands::lookup(name) {
                Some(known) => self.command(known, rest, out),
                None => self.unknown(name, rest, out),
            };
        }
        if let Some((address, rest)) = bare_address(tex) {
            out.push(link_to(verbatim(address)));
            return Ok(rest);
        }

        let (words, rest) = self.character(tex);
        push_words(out, words);
        Ok(rest)
    }

    fn formula<'a>(&mut self, tex: &'a str) -> Option<(&'a str, &'a str)> {
        if let Some(inside) = tex.strip_prefix("\\(").filter(|_| !self.has_lone_bracket) {
            let found = up_to(inside, "\\)");
            self.has_lone_bracket = found.is_none();
            return found;
        }

        let dollars = if tex.starts_with("$$") { "$$" } else { "$" };
        let Some((formula, rest)) = up_to(tex.strip_prefix(dollars)?, dollars) else {
            self.has_lone_dollar |= !tex[1..].starts_with(|c: char| c.is_ascii_digit());
            return None;
        };

        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let are_prices = starts_with_digit(formula) && formula.ends_with(' ');
        (!(are_prices && starts_with_digit(rest))).then_some((formula, rest))
    }

    /// One character, or several that TeX joins into one.
    fn character<'a>(&mut self, tex: &'a str) -> (&'a str, &'a str) {
        const JOINED: [(&str, &str); 8] = [
            ("---", "—"),
            ("--", "–"),
            ("``", "“"),
            ("''", "”"),
            ("!`", "¡"),
            ("?`", "¿"),
            ("~", "\u{a0}"),
            ("}", ""),
        ];

        let (first, rest) = tex.split_at(tex.ceil_char_boundary(1));
        if first.starts_with(char::is_alphanumeric) {
            return (first, rest);
        }
        if let Some((written, sign)) = JOINED.iter().find(|(written, _)| tex.starts_with(written)) {
            return (sign, &tex[written.len()..]);
        }

        let sign = match first {
            "`" => {
                self.is_quoting = true;
                "‘"
            }
            "'" if self.is_quoting => {
                self.is_quoting = rest.starts_with(char::is_alphabetic);
                "’"
            }
            _ if first.starts_with(char::is_control) => " ",
            _ => first,
        };
        (sign, rest)
    }

    fn command<'a>(
        &mut self,
        known: TextCommand,
        tex: &'a str,
        out: &mut Vec<FieldPiece>,
    ) -> Outcome<&'a str> {
        let (pieces, rest) = match known {
            TextCommand::Symbol(sign) => (vec![FieldPiece::Words(sign.into())], tex),
            TextCommand::Switch(style) => (vec![FieldPiece::Styled(style, self.inner(tex)?)], ""),
            TextCommand::Hidden => (Vec::new(), argument(tex.trim_start_matches('*')).1),
            TextCommand::Length => (Vec::new(), after_length(tex)),
            TextCommand::Accent(mark) => {
                let (letters, rest) = self.argument(tex)?;
                (accented(letters, mark), rest)
            }
            TextCommand::Styled(style) => {
                let (content, rest) = self.argument(tex)?;
                (vec![FieldPiece::Styled(style, content)], rest)
            }
            TextCommand::Between(opener, closer) => {
                let (mut content, rest) = self.argument(tex.trim_start_matches('*'))?;
                push_words(out, opener);
                push_words(&mut content, closer);
                (content, rest)
            }
            TextCommand::Cased { is_upper } => {
                let (mut content, rest) = self.argument(tex)?;
                for piece in &mut content {
                    if let FieldPiece::Words(words) = piece {
                        *words = if is_upper { words.to_uppercase() } else { words.to_lowercase() };
                    }
                }
                (content, rest)
            }
            TextCommand::Address(start) => {
                let (address, rest) = delimited(tex);
                (vec![link_to(format!("{start}{}", verbatim(address)))], rest)
            }
            TextCommand::Link => {
                let (address, rest) = argument(tex);
                let (content, rest) = self.argument(rest)?;
                (vec![FieldPiece::Link { address: verbatim(address), content }], rest)
            }
            TextCommand::Verbatim => {
                let (code, rest) = delimited(tex);
                let code = FieldPiece::Words(code.replace(char::is_control, " "));
                (vec![FieldPiece::Styled(FieldStyle::Typewriter, vec![code])], rest)
            }
            TextCommand::Formula => {
                let (formula, rest) = argument(tex);
                (vec![FieldPiece::Formula(single_spaced(formula))], rest)
            }
            TextCommand::Citation => self.citation(tex)?,
        };

        append(out, pieces);
        Ok(rest)
    }

    fn argument<'a>(&mut self, tex: &'a str) -> Outcome<(Vec<FieldPiece>, &'a str)> {
        let (inside, rest) = argument(tex);
        Ok((self.inner(inside)?, rest))
    }

    /// What follows `\cite`: `[p. 3]{ball, andrews}`.
    fn citation<'a>(&mut self, tex: &'a str) -> Outcome<(Vec<FieldPiece>, &'a str)> {
        let (place, rest) = option(tex).unwrap_or(("", tex));
        let (keys, rest) = argument(rest);

        let keys = keys.split(',').map(|key| key.trim().replace(char::is_control, "")).collect();
        let mut pieces = vec![FieldPiece::Citation(keys)];
        if !place.is_empty() {
            push_words(&mut pieces, ", ");
            append(&mut pieces, self.inner(place)?);
        }
        Ok((pieces, rest))
    }

    fn unknown<'a>(
        &mut self,
        name: &str,
        tex: &'a str,
        out: &mut Vec<FieldPiece>,
    ) -> Outcome<&'a str> {
        let mut content = Vec::new();
        let mut rest = tex;
        while let Some((inside, after)) = group(rest) {
            append(&mut content, self.inner(inside)?);
            rest = after;
        }
        if content.is_empty() {
            push_words(&mut content, &name.replace(char::is_control, ""));
        }

        let written = format!("\\{name}{}", &tex[..tex.len() - rest.len()]);
        out.push(FieldPiece::Unknown { name: name.into(), written, content });
        Ok(rest)
    }
}

/// Adds words, with no two spaces in a row.
fn push_words(pieces: &mut Vec<FieldPiece>, words: &str) {
    match pieces.last_mut() {
        Some(FieldPiece::Words(last)) if last.ends_with(' ') => {
            last.push_str(words.trim_start_matches(' '));
        }
        Some(FieldPiece::Words(last)) => last.push_str(words),
        _ if words.is_empty() => {}
        _ => pieces.push(FieldPiece::Words(words.into())),
    }
}

fn append(pieces: &mut Vec<FieldPiece>, more: Vec<FieldPiece>) {
    for piece in more {
        match piece {
            FieldPiece::Words(words) => push_words(pieces, &words),
            FieldPiece::Styled(_, content) if content.is_empty() => {}
            other => pieces.push(other),
        }
    }
}

/// Puts a mark on the first letter, after any that it has.
fn accented(mut pieces: Vec<FieldPiece>, mark: char) -> Vec<FieldPiece> {
    let Some(FieldPiece::Words(words)) = pieces.first_mut() else {
        let alone = match mark {
            '\u{300}' => "`".into(),
            '\u{301}' => "´".into(),
            '\u{302}' => "^".into(),
            '\u{303}' => "~".into(),
            _ => format!("\u{a0}{mark}"),
        };
        pieces.insert(0, FieldPiece::Words(alone));
        return pieces;
    };

    // TeX needs the dot taken off first, and Unicode needs it left on.
    let (letter, rest) = words.split_at(words.ceil_char_boundary(1));
    let letter = letter.replace('ı', "i").replace('ȷ', "j");
    let (marks, rest) = split_while(rest, is_combining_mark);
    *words = format!("{letter}{marks}{mark}{rest}").nfc().collect();
    pieces
}

fn link_to(address: String) -> FieldPiece {
    FieldPiece::Link { content: vec![FieldPiece::Words(address.clone())], address }
}

/// A web address among words, without the stop or bracket of the sentence around it.
fn bare_address(tex: &str) -> Option<(&str, &str)> {
    if !tex.starts_with("http://") && !tex.starts_with("https://") {
        return None;
    }

    let (word, _) = split_while(tex, |c| !c.is_whitespace() && !"<>\"".contains(c));
    let mut address = word.trim_end_matches(['.', ',', ';', ':']);
    if !address.contains('(') {
        address = address.trim_end_matches(')');
    }
    Some(tex.split_at(address.len()))
}

/// An argument in braces, or between two of any sign, as in `\verb|x|`.
fn delimited(tex: &str) -> (&str, &str) {
    let (sign, rest) = tex.split_at(tex.ceil_char_boundary(1));
    group(tex).or_else(|| rest.split_once(sign)).unwrap_or((rest, ""))
}

/// What follows the likes of `-.1em` or `1000`.
fn after_length(tex: &str) -> &str {
    let rest = tex.trim_start_matches(|c: char| c.is_ascii_digit() || "=+-.".contains(c));
    let units = ["em", "ex", "pt", "mm", "cm", "in", "mu"];
    let rest = units.iter().find_map(|unit| rest.strip_prefix(unit)).unwrap_or(rest);
    rest.strip_prefix(' ').unwrap_or(rest)
}
