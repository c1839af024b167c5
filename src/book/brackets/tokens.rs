//! TeX as tokens, with a book's macros expanded.

use crate::book::settings::Settings;

/// The most tokens that macros may add to one formula.
const MOST_EXPANDED: usize = 100_000;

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

/// The tokens of a formula, with a value in braces between each two pieces. `None` if its macros
/// grow without end.
pub fn of_formula<'a>(pieces: &'a [String], settings: &'a Settings) -> Option<Vec<TexToken<'a>>> {
    let mut unread = read(&pieces[0]);
    for (value, piece) in pieces[1..].iter().enumerate() {
        unread.extend([TexToken::Open, TexToken::Value(value), TexToken::Close]);
        unread.append(&mut read(piece));
    }

    // The next token is the last, so that a macro's body can be put back in front.
    unread.reverse();
    let mut tokens = Vec::new();
    let mut allowance = MOST_EXPANDED;

    while let Some(token) = unread.pop() {
        match macro_body(token, settings) {
            Some(body) => {
                let expansion = expand(&read(body), &mut unread, allowance)?;
                allowance = allowance.checked_sub(expansion.len() + 1)?;
                unread.extend(expansion.into_iter().rev());
            }
            None => tokens.push(token),
        }
    }
    Some(tokens)
}

fn macro_body<'a>(token: TexToken, settings: &'a Settings) -> Option<&'a str> {
    let TexToken::Command(name) = token else { return None };
    let with_backslash = || settings.macros.get(&format!("\\{name}"));
    Some(settings.macros.get(name).or_else(with_backslash)?.get_ref())
}

/// A macro's body, with the arguments that it takes from `unread`.
fn expand<'a>(
    mut body: &[TexToken<'a>],
    unread: &mut Vec<TexToken<'a>>,
    allowance: usize,
) -> Option<Vec<TexToken<'a>>> {
    let mut arguments: Vec<Vec<TexToken>> = Vec::new();
    let mut expansion = Vec::new();

    while expansion.len() <= allowance {
        match body {
            [] => return Some(expansion),
            [TexToken::Char('#'), TexToken::Char(digit @ '1'..='9'), rest @ ..] => {
                let place = *digit as usize - '1' as usize;
                while arguments.len() <= place {
                    arguments.push(take_argument(unread));
                }
                expansion.extend(&arguments[place]);
                body = rest;
            }
            [token, rest @ ..] => {
                expansion.push(*token);
                body = rest;
            }
        }
    }
    None
}

/// The next token, or the next group with its braces.
fn take_argument<'a>(unread: &mut Vec<TexToken<'a>>) -> Vec<TexToken<'a>> {
    let mut argument = Vec::new();
    let mut depth = 0usize;

    while let Some(token) = unread.pop() {
        match token {
            TexToken::Char(' ') if depth == 0 => continue,
            TexToken::Open => depth += 1,
            TexToken::Close => depth = depth.saturating_sub(1),
            TexToken::Command(_) | TexToken::Char(_) | TexToken::Value(_) => {}
        }

        argument.push(token);
        if depth == 0 {
            break;
        }
    }
    argument
}
