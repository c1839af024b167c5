//! Cuts a file into records. A flaw spoils only the record that it is in.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

/// The most values, counting each side of a `#`, in one record.
const MOST_VALUES: usize = 1000;
/// How often a search for a closing brace may run on through later records, and fail.
const MOST_OVERRUNS: usize = 4;

/// Something that starts with `@`.
#[derive(Debug)]
pub struct BibRecord {
    pub kind: RecordKind,
    /// Empty unless it is an entry.
    pub key: Span,
    /// Those before any flaw. The one field of a preamble has an empty name.
    pub fields: Vec<BibField>,
    pub flaw: Option<RecordFlaw>,
    pub place: RecordPlace,
    /// Where reading stopped.
    end: usize,
}

/// The word after an `@`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RecordKind {
    /// A work, with its type in lower case.
    Entry(String),
    /// `@string`.
    Abbreviation,
    Preamble,
    Comment,
}

/// `name = value`.
#[derive(Debug)]
pub struct BibField {
    pub name: Span,
    /// The pieces that `#` joins.
    pub value: Vec<ValuePiece>,
    /// The whole value, with its braces or quotes.
    pub span: Span,
}

/// One operand of `#`.
#[derive(Debug)]
pub enum ValuePiece {
    /// A number, or what is inside braces or quotes.
    Literal(Span),
    Abbreviation(Span),
}

/// Why a record could not be read to its end.
#[derive(Debug, Clone)]
pub struct RecordFlaw {
    span: Span,
    reason: &'static str,
}

impl RecordFlaw {
    /// As an error.
    pub fn message(&self) -> Diagnostic {
        Diagnostic::error(format!("bad BibTeX: {}", self.reason)).at(self.span.clone())
    }
}

/// Enough to read a record again, so that those of a large file need not be kept.
#[derive(Debug, Clone, Copy)]
pub struct RecordPlace {
    /// Of its `@`.
    pub start: usize,
    limit: usize,
    /// Whether a backslash hides the brace or quote after it. To BibTeX it does not.
    has_escapes: bool,
}

impl RecordPlace {
    /// The record at this place of a file.
    pub fn read(self, text: &str) -> BibRecord {
        let text = &text[..self.limit];
        let mut scanner = RecordScanner { text, at: self.start + 1, place: self, values: 0 };

        let name = scanner.name();
        let kind = match text[name].to_lowercase().as_str() {
            "string" => RecordKind::Abbreviation,
            "preamble" => RecordKind::Preamble,
            "comment" => RecordKind::Comment,
            other => RecordKind::Entry(other.into()),
        };

        let (key, fields) = (self.start..self.start, Vec::new());
        let mut record = BibRecord { kind, key, fields, flaw: None, place: self, end: 0 };
        record.flaw = scanner.body(&mut record).err();
        BibRecord { end: scanner.at, ..record }
    }
}

/// The records of a file, in order. What stands between them is comment.
pub struct Records<'a> {
    text: &'a str,
    at: usize,
    /// Of the next line that opens a record.
    next_opening: usize,
    overruns: usize,
}

impl<'a> Records<'a> {
    /// Starts at the top of a file.
    pub fn of(text: &'a str) -> Self {
        Self { text, at: 0, next_opening: 0, overruns: 0 }
    }

    /// Moves to the next `@` that opens a record and is not in a `%` comment.
    fn seek(&mut self) -> Option<usize> {
        loop {
            self.at += self.text[self.at..].find(['@', '%'])?;
            let rest = &self.text[self.at..];
            if opens_record(rest) {
                return Some(self.at);
            }
            self.at += if rest.starts_with('%') { rest.find('\n')? } else { 1 };
        }
    }

    /// A record is first read as far as the next line that opens one, so that a missing brace
    /// does not swallow the rest of the file.
    fn read(&mut self, start: usize) -> BibRecord {
        if self.next_opening <= start {
            let lines = self.text[start..].match_indices('\n').map(|(at, _)| start + at + 1);
            let opens = |&line: &usize| opens_record(self.text[line..].trim_start_matches(BLANKS));
            self.next_opening = lines.into_iter().find(opens).unwrap_or(self.text.len());
        }

        let place = RecordPlace { start, limit: self.next_opening, has_escapes: false };
        let strict = place.read(self.text);
        if strict.flaw.is_none() {
            return strict;
        }

        // Other programs write `"M\"uller"`, and `\}` with no partner.
        if self.text[start..strict.end].contains('\\') && self.overruns < MOST_OVERRUNS {
            let escaped = RecordPlace { has_escapes: true, ..place }.read(self.text);
            if escaped.flaw.is_none() {
                return escaped;
            }
            let has_overrun = self.text[strict.end..escaped.end.max(strict.end)].contains('@');
            self.overruns += usize::from(has_overrun);
        }

        // A field or a comment may itself hold a line that looks like the start of a record.
        if strict.end == place.limit && self.overruns < MOST_OVERRUNS {
            let long = RecordPlace { limit: self.text.len(), ..place }.read(self.text);
            if long.flaw.is_none() {
                return long;
            }
            self.overruns += usize::from(long.end > place.limit);
        }
        strict
    }
}

impl Iterator for Records<'_> {
    type Item = BibRecord;

    fn next(&mut self) -> Option<BibRecord> {
        loop {
            let start = self.seek()?;
            let record = self.read(start);
            self.at = record.end;

            // As in `ann@example.org (Ann Roe)`.
            let is_address = self.text[..start].ends_with(char::is_alphanumeric);
            if record.flaw.is_none() || !is_address {
                return Some(record);
            }
        }
    }
}

const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

fn is_name_char(c: char) -> bool {
    !c.is_whitespace() && !"\"#%'(),={}@".contains(c)
}

/// Whether text starts as `@book{` does.
fn opens_record(text: &str) -> bool {
    let Some(named) = text.strip_prefix('@').map(str::trim_start) else { return false };
    let rest = named.trim_start_matches(is_name_char);
    rest.len() < named.len() && rest.trim_start().starts_with(['{', '('])
}

type Scanned<T> = Result<T, RecordFlaw>;

struct RecordScanner<'a> {
    text: &'a str,
    at: usize,
    place: RecordPlace,
    values: usize,
}

impl RecordScanner<'_> {
    fn body(&mut self, record: &mut BibRecord) -> Scanned<()> {
        let closer = if self.eat('(') { ')' } else { '}' };
        if record.kind == RecordKind::Comment {
            return if closer == '}' { self.delimited('}').map(drop) } else { Ok(()) };
        }
        if closer == '}' {
            self.eat('{');
        }

        match record.kind {
            RecordKind::Preamble => record.fields.push(self.value(self.at..self.at)?),
            RecordKind::Entry(_) => record.key = self.key(closer),
            RecordKind::Abbreviation => record.fields.push(self.field()?),
            RecordKind::Comment => {}
        }

        loop {
            let last_end = self.at;
            let mut has_comma = false;
            while self.eat(',') {
                has_comma = true;
            }

            if self.eat(closer) {
                return Ok(());
            }
            if self.rest().is_empty() || self.rest().starts_with('@') {
                let span = self.place.start..last_end;
                return Err(RecordFlaw { span, reason: "this entry is never closed" });
            }
            if !has_comma {
                return Err(self.flaw("expected a comma before this"));
            }
            record.fields.push(self.field()?);
        }
    }

    fn key(&mut self, closer: char) -> Span {
        self.run(char::is_whitespace);
        let mut key = self.run(|c| c != ',' && c != '}' && !c.is_whitespace());

        // A key may hold brackets, unless the last one closes the entry.
        if self.text[key.clone()].ends_with(closer) && !self.rest().trim_start().starts_with(',') {
            key.end -= 1;
            self.at -= 1;
        }
        key
    }

    fn field(&mut self) -> Scanned<BibField> {
        let name = self.name();
        if name.is_empty() {
            return Err(self.flaw("expected the name of a field"));
        }
        if !self.eat('=') {
            return Err(RecordFlaw { span: name, reason: "expected `=` after this" });
        }
        self.value(name)
    }

    fn value(&mut self, name: Span) -> Scanned<BibField> {
        self.skip_space();
        let start = self.at;

        let mut value = Vec::new();
        loop {
            value.push(self.piece()?);
            let end = self.at;
            if !self.eat('#') {
                self.at = end;
                return Ok(BibField { name, value, span: start..end });
            }
        }
    }

    fn piece(&mut self) -> Scanned<ValuePiece> {
        self.skip_space();
        self.values += 1;
        if self.values > MOST_VALUES {
            return Err(self.flaw("this entry is past the limit of 1000 values"));
        }

        if self.rest().starts_with(['{', '"']) {
            let closer = if self.rest().starts_with('{') { '}' } else { '"' };
            return self.delimited(closer).map(ValuePiece::Literal);
        }

        let word = self.name();
        match self.text[word.clone()].chars().next() {
            None => Err(self.flaw("expected a value in braces or quotes")),
            Some('0'..='9') => Ok(ValuePiece::Literal(word)),
            Some(_) => Ok(ValuePiece::Abbreviation(word)),
        }
    }

    /// What is between the brace or quote that comes next, and its partner.
    fn delimited(&mut self, closer: char) -> Scanned<Span> {
        let opener = self.at;
        let mut depth = 0usize;

        let mut chars = self.rest().char_indices().skip(1);
        while let Some((offset, c)) = chars.next() {
            match c {
                _ if c == closer && depth == 0 => {
                    self.at += offset + 1;
                    return Ok(opener + 1..opener + offset);
                }
                '}' if depth == 0 => {
                    self.at += offset;
                    let reason = "this quotation is never closed";
                    return Err(RecordFlaw { span: opener..opener + 1, reason });
                }
                '{' => depth += 1,
                '}' => depth -= 1,
                '\\' if self.place.has_escapes => drop(chars.next()),
                _ => {}
            }
        }

        self.at = self.text.len();
        Err(RecordFlaw { span: opener..opener + 1, reason: "this is never closed" })
    }

    fn name(&mut self) -> Span {
        self.skip_space();
        self.run(is_name_char)
    }

    fn run(&mut self, test: impl Fn(char) -> bool) -> Span {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(test).len();
        start..self.at
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        let is_there = self.rest().starts_with(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    /// BibTeX has no comments inside an entry, but Biber has, and authors expect them.
    fn skip_space(&mut self) {
        self.run(char::is_whitespace);
        while self.rest().starts_with('%') {
            self.run(|c| c != '\n');
            self.run(char::is_whitespace);
        }
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// A flaw at the next word or sign.
    fn flaw(&self, reason: &'static str) -> RecordFlaw {
        let word = self.rest().len() - self.rest().trim_start_matches(is_name_char).len();
        RecordFlaw { span: self.at..self.at + word.max(1), reason }
    }
}
