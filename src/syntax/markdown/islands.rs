//! Finds the islands in Markdown that are not Markdown: directives and mathematics.

use super::shield::{Shield, Shields};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::directive::{self, Directive};

/// The longest formula. It also bounds the search for a closing `$`.
const MAX_FORMULA_BYTES: usize = 10_000;

/// Something that the Markdown parser must not see.
pub enum Island {
    Directive(Directive),
    Formula {
        tex: Span,
        display: bool,
        directives: Vec<Directive>,
    },
    /// A directive or formula that could not be read.
    Broken(Diagnostic),
}

/// An island, and all the text that it takes.
pub struct Found {
    pub span: Span,
    pub island: Island,
}

/// Looks for islands outside code and markup.
pub struct IslandScanner<'a> {
    /// The source up to the end of the part being read.
    pub text: &'a str,
    /// The names of the kinds of directive.
    pub kinds: &'a [&'a str],
    pub shields: &'a Shields,
}

impl IslandScanner<'_> {
    /// Every island from `at` on, in order.
    pub fn islands(&self, mut at: usize) -> Vec<Found> {
        let mut islands = Vec::new();
        let mut shields = self.shields.spans.iter().peekable();
        let mut island_end = at;

        while let Some(start) = self.next_opener(at) {
            // A shield that starts inside an island came from misreading it.
            let is_past = |span: &Span| span.end <= start || span.start < island_end;
            while shields.next_if(|(span, _)| is_past(span)).is_some() {}

            let shield = shields.peek().filter(|(span, _)| span.start <= start);
            let found = match shield {
                Some((_, Shield::Code)) => None,
                Some((span, Shield::Markup)) => self.misplaced(start..span.end),
                None => self.island(start),
            };

            if let Some(found) = &found {
                island_end = found.span.end;
            }
            at = match shield {
                Some((span, _)) => span.end.max(island_end),
                None if found.is_some() => island_end,
                None => self.after_false_opener(start),
            };
            islands.extend(found);
        }
        islands
    }

    /// The next character that could open an island.
    fn next_opener(&self, from: usize) -> Option<usize> {
        let rest = self.text.as_bytes().get(from..)?;
        Some(from + rest.iter().position(|byte| b"<$\\".contains(byte))?)
    }

    fn island(&self, start: usize) -> Option<Found> {
        match self.text.as_bytes()[start..] {
            [b'<', b'<', ..] => self.directive(start),
            [b'$', b'$', ..] => self.display(start),
            [b'$', ..] => self.inline(start),
            [b'\\', b'(', ..] => self.bracketed(start, "\\)", false),
            [b'\\', b'[', ..] => self.bracketed(start, "\\]", true),
            _ => None,
        }
    }

    /// Where to look next when nothing opens at `start`. A backslash takes what it escapes along.
    fn after_false_opener(&self, start: usize) -> usize {
        match self.text.as_bytes()[start..] {
            [b'\\', b'<', b'<', ..] => start + 3,
            [b'\\', ..] | [b'$', b'$', ..] => start + 2,
            _ => start + 1,
        }
    }

    /// The error for a directive inside a tag or an address.
    fn misplaced(&self, markup: Span) -> Option<Found> {
        let start = markup.start + self.text[markup].find("<<")?;
        let Directive { kind, span, .. } = directive::scan(self.text, start, self.kinds)?.ok()?;
        if !self.kinds.contains(&kind.as_str()) {
            return None;
        }

        let error =
            Diagnostic::error("a directive cannot stand in an HTML tag or a link's address");
        Some(Found { island: Island::Broken(error.at(span.clone())), span })
    }

    fn directive(&self, start: usize) -> Option<Found> {
        Some(match directive::scan(self.text, start, self.kinds)? {
            Ok(found) => Found { span: found.span.clone(), island: Island::Directive(found) },
            Err(error) => Found { span: start..start + 2, island: Island::Broken(error) },
        })
    }

    /// The formula that runs from `start` to the first `closer` in the same paragraph. Its opener
    /// is as long as its closer.
    fn formula(&self, start: usize, closer: &str, display: bool) -> Option<Found> {
        let bytes = self.text.as_bytes();
        let from = start + closer.len();
        let limit = bytes.len().min(from + MAX_FORMULA_BYTES);

        let mut directives = Vec::new();
        let mut at = from;
        while at < limit {
            match &bytes[at..] {
                rest if rest.starts_with(closer.as_bytes()) => {
                    let island = Island::Formula { tex: from..at, display, directives };
                    return Some(Found { span: start..at + closer.len(), island });
                }
                [b'<', b'<', ..] => match directive::scan(self.text, at, self.kinds) {
                    Some(Ok(found)) => {
                        at = found.span.end;
                        directives.push(found);
                    }
                    Some(Err(_)) | None => at += 2,
                },
                [b'\n', ..] if starts_with_blank_line(&self.text[at + 1..]) => return None,
                [b'`', ..] => return None,
                [b'\\', next, ..] if *next != b'\n' => at += 2,
                _ => at += 1,
            }
        }
        None
    }

    /// `$$…$$`. An unclosed `$$` is text, unless it opens a line.
    fn display(&self, start: usize) -> Option<Found> {
        if let Some(found) = self.formula(start, "$$", true) {
            return Some(found);
        }

        let span = start..start + 2;
        if !opens_line(&self.text[..start]) || self.text[span.end..].starts_with('$') {
            return None;
        }
        let error =
            Diagnostic::error("this formula is never closed").at(span.clone()).help(format!(
                "end it with `$$` before any blank line, and within {MAX_FORMULA_BYTES} bytes; \
             `\\$` is a dollar sign"
            ));
        Some(Found { span, island: Island::Broken(error) })
    }

    /// `$…$`. As in Pandoc, there is no space just inside either `$`, and no digit after the
    /// closing one. So prices stay text.
    fn inline(&self, start: usize) -> Option<Found> {
        if self.text[start + 1..].starts_with(char::is_whitespace) {
            return None;
        }
        let found = self.formula(start, "$", false)?;
        let before = &self.text[..start];
        let tex = &self.text[start + 1..found.span.end - 1];
        let after = &self.text[found.span.end..];

        let digit_follows = after.starts_with(|c: char| c.is_ascii_digit());
        let in_table = self.shields.tables.iter().any(|table| table.contains(&start));
        let is_text = tex.ends_with(char::is_whitespace)
            || (digit_follows && !tex.starts_with('\\'))
            || (in_table && crosses_cells(tex))
            || is_between_prices(before, tex, after);
        (!is_text).then_some(found)
    }

    /// `\(` and `\[` are also Markdown's escapes, so what they enclose has to look like TeX.
    fn bracketed(&self, start: usize, closer: &str, display: bool) -> Option<Found> {
        let found = self.formula(start, closer, display)?;
        let inside = &self.text[start + 2..found.span.end - 2];
        let tex = inside.trim();

        let has_command =
            tex.split('\\').skip(1).any(|after| after.starts_with(char::is_alphabetic));
        let has_word = tex.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
        let has_sign = tex.contains(['^', '_', '=', '+', '{', '<', '>']);

        // `\[--out=FILE\]`, `\[^a-z\]` and `list\[i+1\]` are brackets that Markdown would take for
        // a link.
        let is_tight = display && !inside.starts_with(char::is_whitespace);
        let follows_word = self.text[..start].ends_with(char::is_alphanumeric);
        let is_escape = is_tight && (has_word || tex.starts_with('^') || follows_word);
        let is_short = !has_word && !tex.is_empty() && !is_tight;

        (has_command || (has_sign && !is_escape) || is_short).then_some(found)
    }
}

/// Whether what follows this text is first on its line, but for the marks of block quotes.
pub fn opens_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '>']);
    before.is_empty() || before.ends_with('\n')
}

fn starts_with_blank_line(text: &str) -> bool {
    text.trim_start_matches([' ', '\t', '>']).starts_with('\n')
}

fn has_tex_sign(text: &str) -> bool {
    text.contains(['\\', '^', '_', '=', '+'])
}

/// Whether two dollar signs in a table, with this between them, are in different cells.
fn crosses_cells(between: &str) -> bool {
    let is_price_and_bar = !has_tex_sign(between)
        && between.starts_with(char::is_numeric)
        && between.matches('|').count() % 2 == 1;
    between.contains(" | ") || between.contains('\n') || is_price_and_bar
}

/// Whether two dollar signs belong to prices or to a spreadsheet's addresses.
fn is_between_prices(before: &str, between: &str, after: &str) -> bool {
    let has_space = between.contains(' ');

    // `US$5 or CA$`
    let follows_currency = has_space && before.ends_with(|c: char| c.is_ascii_alphanumeric());
    // `$5 (or US$`
    let ends_in_currency = has_space
        && between.starts_with(char::is_numeric)
        && between.chars().rev().take(2).all(char::is_uppercase);
    // `5$/10$`
    let follows_amount = before.ends_with(char::is_numeric) && between.starts_with(['/', '-', ',']);
    // The `$1:$` of `$A$1:$B$2`
    let joins_addresses = between.len() > 1
        && between.ends_with([':', '-', '/'])
        && after.starts_with(|c: char| c.is_alphanumeric() || c == '.');

    !has_tex_sign(between)
        && (follows_currency || ends_in_currency || follows_amount || joins_addresses)
}
