//! `<<kind positional key=value key="a value">>`, on one line.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;

#[derive(Debug, Clone)]
pub struct Directive {
    /// Folded, as by [`text::fold`].
    pub kind: String,
    pub kind_span: Span,
    pub span: Span,
    /// Everything between the kind and `>>`.
    pub body: Span,
}

#[derive(Debug, Clone)]
pub struct Argument {
    /// Folded; empty for a positional argument.
    pub key: String,
    pub key_span: Span,
    /// The value as written, inside its quotes.
    pub raw: String,
    pub span: Span,
}

impl Argument {
    /// The value with its escaped quotes restored.
    pub fn text(&self) -> String {
        self.raw.replace("\\\"", "\"").replace("\\'", "'")
    }

    pub fn word(&self) -> String {
        text::fold(self.raw.trim())
    }
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

fn name_length(text: &str) -> usize {
    if text.starts_with(char::is_alphabetic) {
        text.find(|c| !is_name_char(c)).unwrap_or(text.len())
    } else {
        0
    }
}

/// The marks that can close a quotation. Word processors mix straight and curly ones.
pub fn closers(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' | '“' | '”' => Some(&['"', '”']),
        '„' => Some(&['“', '”', '"']),
        '\'' | '‘' => Some(&['\'', '’']),
        '«' => Some(&['»']),
        _ => None,
    }
}

/// For text that starts with a quotation mark: the span inside the marks, and the end of the closing one.
/// A quotation inside it needs no escapes, and an apostrophe does not end it.
fn quoted(text: &str) -> Option<(Span, usize)> {
    let opener = text.chars().next()?;
    let closers = closers(opener)?;
    let (mut depth, mut previous, mut first_mark) = (0, opener, None);
    for (at, c) in text.char_indices().skip(1).take_while(|&(_, c)| c != '\n') {
        let rest = &text[at + c.len_utf8()..];
        let found = (opener.len_utf8()..at, at + c.len_utf8());
        let ends_word =
            rest.is_empty() || rest.starts_with(char::is_whitespace) || rest.starts_with(">>");
        if previous == '\\' {
            previous = if c == '\\' { '/' } else { c };
            continue;
        }
        let opens =
            (c == opener || c == '“' && opener == '"') && " ([=".contains(previous) && !ends_word;
        if opens {
            depth += 1;
        } else if closers.contains(&c) && depth > 0 {
            depth -= 1;
            first_mark = first_mark.or(ends_word.then_some(found));
        } else if closers.contains(&c)
            && (ends_word || rest.starts_with([')', ',', ']']))
            && (c != '”' || opener != '"' || ends_word)
        {
            return Some(found);
        }
        previous = c;
    }
    first_mark
}

/// What the `<<` at `start` opens. `None` means that it is ordinary text, as in `a << b`.
pub fn scan(text: &str, start: usize, kinds: &[&str]) -> Option<Outcome<Directive>> {
    let padded = &text[start + 2..];
    let inner = padded.trim_start_matches([' ', '\t', '\u{a0}']);
    let kind_span = text.len() - inner.len()..text.len() - inner.len() + name_length(inner);
    let kind = text::fold(&text[kind_span.clone()]);
    let is_spaced = inner.len() < padded.len();
    if kind.is_empty() || (is_spaced && !kinds.contains(&kind.as_str())) {
        return None;
    }
    let mut at = kind_span.end;
    let mut open_quote = None;
    while let Some(c) =
        text[at..].chars().next().filter(|&c| c != '\n' && !text[at..].starts_with("<<"))
    {
        if text[at..].starts_with(">>") {
            // `a << value >> c` is a shift, since no directive is a bare `value`.
            let is_shift = is_spaced
                && text[kind_span.end..at].trim().is_empty()
                && matches!(&*kind, "value" | "check" | "ref");
            return (!is_shift).then_some(Ok(Directive {
                kind,
                body: kind_span.end..at,
                kind_span,
                span: start..at + 2,
            }));
        }
        if closers(c).is_some() && text[..at].ends_with([' ', '\t', '=', '(', '[', ',']) {
            let Some((_, end)) = quoted(&text[at..]) else {
                open_quote = Some(at..at + c.len_utf8());
                break;
            };
            at += end;
        } else {
            at += c.len_utf8();
        }
    }
    if is_spaced || text::nearest(&kind, kinds.iter().copied()).is_none() {
        return None;
    }
    Some(Err(match open_quote {
        Some(quote) => Diagnostic::error("this quotation is never closed").at(quote),
        None => Diagnostic::error("this directive is never closed")
            .at(start..at)
            .help("end it with `>>` on the same line, or write `\\<<` to show it as text"),
    }))
}

/// Where an unquoted value ends. Spaces inside brackets, or after a comma, belong to it.
fn bare_length(text: &str) -> usize {
    let (mut depth, mut previous) = (0usize, ' ');
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ if c.is_whitespace()
                && depth == 0
                && (previous != ',' || key_at(text[at..].trim_start()).is_some()) =>
            {
                return at;
            }
            _ => {}
        }
        previous = c;
    }
    text.len()
}

/// For text that starts `key =`: the length of the key, and the offset after the `=`.
pub fn key_at(text: &str) -> Option<(usize, usize)> {
    let length = name_length(text);
    let after = text[length..]
        .trim_start()
        .strip_prefix('=')
        .filter(|after| length > 0 && !after.starts_with('='))?;
    Some((length, text.len() - after.len()))
}

pub fn arguments(text: &str, body: Span) -> Outcome<Vec<Argument>> {
    let skip_space = |at: usize| body.end - text[at..body.end].trim_start().len();
    let mut arguments: Vec<Argument> = Vec::new();
    let mut at = skip_space(body.start);
    while at < body.end {
        let (key_length, value_from) = key_at(&text[at..body.end]).unwrap_or((0, 0));
        let key_span = at..at + key_length;
        let key = text::fold(&text[key_span.clone()]);
        let start = skip_space(at + value_from);
        let rest = &text[start..body.end];
        if !key.is_empty()
            && (rest.is_empty() || (start > at + value_from && key_at(rest).is_some()))
        {
            bail!(key_span => "`{key}=` has no value");
        }
        if !key.is_empty() && arguments.iter().any(|earlier| earlier.key == key) {
            bail!(key_span => "`{key}=` is given twice");
        }
        if arguments.len() == 200 {
            bail!(key_span => "a directive may have at most 200 arguments");
        }
        let (inside, end) = match quoted(rest) {
            Some(found) => found,
            None if rest.starts_with(|c| closers(c).is_some()) => {
                bail!(start..start + 1 => "this quotation is never closed")
            }
            None => (0..bare_length(rest), bare_length(rest)),
        };
        let span = start + inside.start..start + inside.end;
        arguments.push(Argument { key, key_span, raw: text[span.clone()].into(), span });
        at = skip_space(start + end);
    }
    Ok(arguments)
}
