//! `<<kind positional key=value key="a value">>`, on one line.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::suggestions;
use crate::base::text;

const MAX_ARGUMENTS: usize = 200;

/// A directive that has been found, and whose arguments are not yet read.
#[derive(Debug, Clone)]
pub struct Directive {
    /// Folded, as by [`text::fold`].
    pub kind: String,
    pub kind_span: Span,
    /// From `<<` to `>>`, both included.
    pub span: Span,
    /// Everything between the kind and `>>`.
    pub body: Span,
}

/// One `value` or `key=value`.
#[derive(Debug, Clone)]
pub struct Argument {
    /// Folded; empty for a positional argument.
    pub key: String,
    pub key_span: Span,
    /// The value as written, inside its quotes.
    pub raw: String,
    /// Where `raw` is.
    pub span: Span,
}

/// Whether a character may stand in a kind, a key or an id.
pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

/// The length of the name that text starts with, or 0.
fn name_length(text: &str) -> usize {
    if !text.starts_with(char::is_alphabetic) {
        return 0;
    }
    text::split_while(text, is_name_char).0.len()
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

/// Where a value lies in the text that starts with it.
struct ValueExtent {
    /// Without any quotation marks.
    inside: Span,
    /// After any closing mark.
    end: usize,
}

/// The quotation that text starts with. A quotation inside it needs no escapes, and an apostrophe
/// does not end it.
fn quoted(text: &str) -> Option<ValueExtent> {
    let opener = text.chars().next()?;
    let closers = closers(opener)?;

    let mut depth = 0;
    let mut previous = opener;
    // If the marks do not pair up, what looked like an inner quotation's end was this one's.
    let mut fallback = None;

    for (at, c) in text.char_indices().skip(1).take_while(|&(_, c)| c != '\n') {
        if previous == '\\' {
            // An escaped backslash escapes nothing itself.
            previous = if c == '\\' { '/' } else { c };
            continue;
        }

        let extent = ValueExtent { inside: opener.len_utf8()..at, end: at + c.len_utf8() };
        let rest = &text[extent.end..];
        let ends_word =
            rest.is_empty() || rest.starts_with(char::is_whitespace) || rest.starts_with(">>");
        let is_opener = c == opener || (c == '“' && opener == '"');
        let is_closer = closers.contains(&c);

        if is_opener && " ([=".contains(previous) && !ends_word {
            depth += 1;
        } else if is_closer && depth > 0 {
            depth -= 1;
            if ends_word && fallback.is_none() {
                fallback = Some(extent);
            }
        } else if is_closer {
            let is_mismatched = c == '”' && opener == '"';
            if ends_word || (rest.starts_with([')', ',', ']']) && !is_mismatched) {
                return Some(extent);
            }
        }
        previous = c;
    }
    fallback
}

/// Where the search for a directive's `>>` stopped.
enum BodyEnd {
    Closed(usize),
    /// At the end of the line, or at the next `<<`.
    Unclosed(usize),
    /// At a quotation mark that has no partner.
    OpenQuote(Span),
}

/// The text that an expression starts with. It ends at the first closing mark, as it does there.
fn quoted_in_expression(text: &str) -> Option<ValueExtent> {
    let opener = text.chars().next()?;
    let closers = closers(opener)?;

    let start = opener.len_utf8();
    let (inside, rest) = text::split_while(&text[start..], |c| c != '\n' && !closers.contains(&c));
    let after = rest.strip_prefix(closers)?;
    Some(ValueExtent { inside: start..start + inside.len(), end: text.len() - after.len() })
}

fn body_end(text: &str, mut at: usize, is_expression: bool) -> BodyEnd {
    let quoted = if is_expression { quoted_in_expression } else { quoted };

    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        if c == '\n' || rest.starts_with("<<") {
            break;
        }
        if rest.starts_with(">>") {
            return BodyEnd::Closed(at);
        }

        let opens_quotation = closers(c).is_some()
            && (is_expression || text[..at].ends_with([' ', '\t', '=', '(', '[', ',']));
        if !opens_quotation {
            at += c.len_utf8();
        } else if let Some(quotation) = quoted(rest) {
            at += quotation.end;
        } else {
            return BodyEnd::OpenQuote(at..at + c.len_utf8());
        }
    }
    BodyEnd::Unclosed(at)
}

/// What the `<<` at `start` opens. `None` means that it is ordinary text, as in `a << b`.
pub fn scan(text: &str, start: usize, kinds: &[&str]) -> Option<Outcome<Directive>> {
    let inner = text[start + 2..].trim_start_matches([' ', '\t', '\u{a0}']);
    let kind_start = text.len() - inner.len();
    let kind_span = kind_start..kind_start + name_length(inner);
    let kind = text::fold(&text[kind_span.clone()]);

    let is_spaced = kind_start > start + 2;
    if kind.is_empty() || (is_spaced && !kinds.contains(&kind.as_str())) {
        return None;
    }

    let is_expression = matches!(&*kind, "let" | "value" | "check");
    let error = match body_end(text, kind_span.end, is_expression) {
        BodyEnd::Closed(end) => {
            let body = kind_span.end..end;
            // `a << value >> c` is a shift, since no directive is a bare `value`.
            let is_shift = is_spaced
                && text[body.clone()].trim().is_empty()
                && matches!(&*kind, "value" | "check" | "ref");
            let directive = Directive { kind, kind_span, span: start..end + 2, body };
            return (!is_shift).then_some(Ok(directive));
        }
        BodyEnd::OpenQuote(mark) => Diagnostic::error("this quotation is never closed").at(mark),
        BodyEnd::Unclosed(end) => Diagnostic::error("this directive is never closed")
            .at(start..end)
            .help("end it with `>>` on the same line, or write `\\<<` to show it as text"),
    };

    let was_meant = !is_spaced && suggestions::nearest(&kind, kinds.iter().copied()).is_some();
    was_meant.then_some(Err(error))
}

/// Where an unquoted value ends. Spaces inside brackets, or after a comma, belong to it.
fn bare_length(text: &str) -> usize {
    let mut depth = 0usize;
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        if matches!(c, '(' | '[') {
            depth += 1;
        } else if matches!(c, ')' | ']') {
            depth = depth.saturating_sub(1);
        } else if c.is_whitespace() && depth == 0 {
            let list_goes_on = previous == ',' && key_at(text[at..].trim_start()).is_none();
            if !list_goes_on {
                return at;
            }
        }
        previous = c;
    }
    text.len()
}

/// The value that text starts with. `None` if it is a quotation that is never closed.
fn value_extent(text: &str) -> Option<ValueExtent> {
    if text.starts_with(|c| closers(c).is_some()) {
        return quoted(text);
    }
    let end = bare_length(text);
    Some(ValueExtent { inside: 0..end, end })
}

/// For text that starts `key =`: the length of the key, and the offset after the `=`.
pub fn key_at(text: &str) -> Option<(usize, usize)> {
    let length = name_length(text);
    let after = text[length..].trim_start().strip_prefix('=')?;
    let is_comparison = after.starts_with('=');
    (length > 0 && !is_comparison).then_some((length, text.len() - after.len()))
}

/// Reads the arguments in a directive's body, or in the end of one.
pub fn arguments(text: &str, body: Span) -> Outcome<Vec<Argument>> {
    let skip_space = |at: usize| body.end - text[at..body.end].trim_start().len();

    let mut arguments: Vec<Argument> = Vec::new();
    let mut at = skip_space(body.start);
    while at < body.end {
        let (key_length, after_equals) = key_at(&text[at..body.end]).unwrap_or((0, 0));
        let key_span = at..at + key_length;
        let key = text::fold(&text[key_span.clone()]);
        let start = skip_space(at + after_equals);
        let rest = &text[start..body.end];

        if !key.is_empty() {
            let next_key_follows = start > at + after_equals && key_at(rest).is_some();
            if rest.is_empty() || next_key_follows {
                bail!(key_span => "`{key}=` has no value");
            }
            if arguments.iter().any(|earlier| earlier.key == key) {
                bail!(key_span => "`{key}=` is given twice");
            }
        }
        if arguments.len() == MAX_ARGUMENTS {
            bail!(key_span => "a directive may have at most {MAX_ARGUMENTS} arguments");
        }

        let Some(ValueExtent { inside, end }) = value_extent(rest) else {
            bail!(start..start + 1 => "this quotation is never closed");
        };
        let span = start + inside.start..start + inside.end;
        arguments.push(Argument { key, key_span, raw: text[span.clone()].into(), span });
        at = skip_space(start + end);
    }
    Ok(arguments)
}
