//! Finds the islands in Markdown that are not Markdown: directives and mathematics.

use super::shield::{Shield, Shields};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::directive::{self, Directive};

pub enum Island {
    Directive(Directive),
    Formula {
        tex: Span,
        display: bool,
        directives: Vec<Directive>,
    },
    /// A directive that could not be read.
    Broken(Diagnostic),
}

/// The longest formula. It also bounds the search for a closing `$`.
pub const MAX_FORMULA_BYTES: usize = 10_000;

pub struct Scanner<'a> {
    /// The source up to the end of the part being read.
    pub text: &'a str,
    pub kinds: &'a [&'a str],
    pub shields: &'a Shields,
}

impl Scanner<'_> {
    pub fn islands(&self, mut at: usize) -> Vec<(Span, Island)> {
        let (text, mut islands) = (self.text, Vec::new());
        let mut shields = self.shields.spans.iter().peekable();
        let mut island_end = at;
        while let Some(start) =
            text.as_bytes().get(at..).and_then(|rest| rest.iter().position(|b| b"<$\\".contains(b)))
        {
            let start = at + start;
            // A shield that starts inside an island came from misreading it.
            while shields
                .next_if(|(span, _)| span.end <= start || span.start < island_end)
                .is_some()
            {}
            let rest = &text[start..];
            if let Some((span, shield)) = shields.peek().filter(|(span, _)| span.start <= start) {
                let inside = text[start..span.end].find("<<").filter(|_| *shield == Shield::Markup);
                if let Some(Ok(found)) =
                    inside.and_then(|k| directive::scan(text, start + k, self.kinds))
                    && self.kinds.contains(&found.kind.as_str())
                {
                    let error = Diagnostic::error(
                        "a directive cannot stand in an HTML tag or a link's address",
                    );
                    islands
                        .push((found.span.clone(), Island::Broken(error.at(found.span.clone()))));
                    island_end = found.span.end;
                }
                at = span.end.max(island_end);
                continue;
            }
            let found = match rest.as_bytes() {
                [b'<', b'<', ..] => self.directive(start),
                [b'$', b'$', ..] => self.display(start),
                [b'$', ..] => self.inline(start),
                [b'\\', b'(', ..] => self.bracketed(start, "\\)", false),
                [b'\\', b'[', ..] => self.bracketed(start, "\\]", true),
                _ => None,
            };
            at = match (&found, rest.as_bytes()) {
                (Some((span, _)), _) => span.end,
                (None, [b'\\', b'<', b'<', ..]) => start + 3,
                (None, [b'\\', ..] | [b'$', b'$', ..]) => start + 2,
                _ => start + 1,
            };
            island_end = found.as_ref().map_or(island_end, |(span, _)| span.end);
            islands.extend(found);
        }
        islands
    }

    fn directive(&self, start: usize) -> Option<(Span, Island)> {
        Some(match directive::scan(self.text, start, self.kinds)? {
            Ok(directive) => (directive.span.clone(), Island::Directive(directive)),
            Err(error) => (start..start + 2, Island::Broken(error)),
        })
    }

    /// The formula that runs from `from` to the first `closer` in the same paragraph.
    fn formula(
        &self,
        start: usize,
        from: usize,
        closer: &str,
        display: bool,
    ) -> Option<(Span, Island)> {
        let (bytes, mut at, mut directives) = (self.text.as_bytes(), from, Vec::new());
        while at < bytes.len().min(from + MAX_FORMULA_BYTES) {
            match &bytes[at..] {
                rest if rest.starts_with(closer.as_bytes()) => {
                    return Some((
                        start..at + closer.len(),
                        Island::Formula { tex: from..at, display, directives },
                    ));
                }
                [b'<', b'<', ..] => match directive::scan(self.text, at, self.kinds) {
                    Some(Ok(found)) => {
                        at = found.span.end;
                        directives.push(found);
                    }
                    _ => at += 2,
                },
                [b'\n', ..]
                    if self.text[at + 1..]
                        .trim_start_matches([' ', '\t', '>'])
                        .starts_with('\n') =>
                {
                    return None;
                }
                [b'`', ..] => return None,
                [b'\\', next, ..] if *next != b'\n' => at += 2,
                _ => at += 1,
            }
        }
        None
    }

    fn display(&self, start: usize) -> Option<(Span, Island)> {
        self.formula(start, start + 2, "$$", true).or_else(|| {
            let opens_line = self.text[..start].trim_end_matches([' ', '>']).chars().last().is_none_or(|c| c == '\n');
            let error = Diagnostic::error("this formula is never closed")
                .help(format!("end it with `$$` before any blank line, and within {MAX_FORMULA_BYTES} bytes; `\\$` is a dollar sign"));
            (opens_line && !self.text[start + 2..].starts_with('$')).then(|| (start..start + 2, Island::Broken(error.at(start..start + 2))))
        })
    }

    /// As in Pandoc: no space just inside either `$`, and no digit after the closing one. So prices stay text.
    fn inline(&self, start: usize) -> Option<(Span, Island)> {
        if self.text[start + 1..].starts_with(char::is_whitespace) {
            return None;
        }
        let (span, island) = self.formula(start, start + 1, "$", false)?;
        let tex = &self.text[start + 1..span.end - 1];
        let after = &self.text[span.end..];
        let in_table = self.shields.tables.iter().any(|table| table.contains(&start));
        let before = &self.text[..start];
        let is_plain = !tex.contains(['\\', '^', '_', '=', '+']);
        // `US$5 or CA$`, `$5 (or US$`, `5$/10$`, and the `$1:$` of `$A$1:$B$2`.
        let is_price = is_plain
            && ((tex.contains(' ') && before.ends_with(|c: char| c.is_ascii_alphanumeric()))
                || (tex.contains(' ')
                    && tex.starts_with(char::is_numeric)
                    && tex.chars().rev().take(2).all(char::is_uppercase))
                || (before.ends_with(char::is_numeric) && tex.starts_with(['/', '-', ',']))
                || (tex.len() > 1
                    && tex.ends_with([':', '-', '/'])
                    && after.starts_with(|c: char| c.is_alphanumeric() || c == '.')));
        let is_text = tex.ends_with(char::is_whitespace)
            || (after.starts_with(|c: char| c.is_ascii_digit()) && !tex.starts_with('\\'))
            || (in_table
                && (tex.contains(" | ")
                    || (is_plain
                        && tex.matches('|').count() % 2 == 1
                        && tex.starts_with(char::is_numeric))
                    || tex.contains('\n')))
            || is_price;
        (!is_text).then_some((span, island))
    }

    /// `\(` and `\[` are also Markdown's escapes, so what they enclose has to look like TeX.
    fn bracketed(&self, start: usize, closer: &str, display: bool) -> Option<(Span, Island)> {
        let (span, island) = self.formula(start, start + 2, closer, display)?;
        let tex = self.text[start + 2..span.end - 2].trim();
        let has_command =
            tex.split('\\').skip(1).any(|after| after.starts_with(char::is_alphabetic));
        let has_word = tex.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
        let has_sign = tex.contains(['^', '_', '=', '+', '{', '<', '>']);
        let is_short = !has_word
            && !tex.is_empty()
            && (!display || self.text[start + 2..].starts_with(char::is_whitespace));
        // `\[--out=FILE\]`, `\[^a-z\]` and `list\[i+1\]` are brackets that Markdown would take for a link.
        let is_escape = display
            && !self.text[start + 2..].starts_with(char::is_whitespace)
            && (has_word
                || tex.starts_with('^')
                || self.text[..start].ends_with(char::is_alphanumeric));
        (has_command || (has_sign && !is_escape) || is_short).then_some((span, island))
    }
}
