//! Notes that are marked on every line: MkDocs indents them, and GitHub quotes them.

use super::lines::{TextLine, lines_of, trimmed};
use super::names;
use super::rewrite::Rewrite;
use super::terrain::Terrain;
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;

const INDENT: usize = 4;

/// `!!! note "Title"`, `??? note` and the tab `=== "Title"`, each with the lines indented under it.
pub fn indented<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let mut rewrites: Vec<Rewrite> = Vec::new();
    for line in terrain.prose_lines() {
        if rewrites.last().is_none_or(|last| last.end() < line.start) {
            rewrites.extend(admonition(terrain, &line).or_else(|| tab(terrain.text, &line)));
        }
    }
    rewrites
}

fn admonition<'a>(terrain: &Terrain<'a>, line: &TextLine) -> Option<Rewrite<'a>> {
    let text = terrain.text;
    let rest = ["!!!", "???+", "???"].iter().find_map(|mark| line.words().strip_prefix(mark))?;
    let (name, rest) = split_while(rest.trim_start(), is_name_char);
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }

    let rest = rest.trim_start();
    let rest = rest.strip_prefix("inline end").or(rest.strip_prefix("inline")).unwrap_or(rest);
    let rest = trimmed(text, line.span().end - rest.len()..line.end);
    let quoted = in_quotes(text, &rest);
    let body = IndentedBody::under(text, line);

    // An exclamation in prose has neither a body nor a title in quotes.
    let is_own_kind = rest.is_empty() && (terrain.is_foreign || body.follows_at_once());
    let is_plain = names::is_known(name) || quoted.is_some() || is_own_kind;
    if !is_plain || (body.lines.is_empty() && quoted.is_none()) {
        return None;
    }

    let mut rewrite = Rewrite::of_block(text, line, body.end);
    if quoted.as_ref().is_some_and(Span::is_empty) {
        // `!!! note ""` asks for no title at all, and every note of ours has one.
        body.add_to(rewrite.quote());
    } else {
        rewrite.open(&names::opening(name, text, quoted.unwrap_or(rest)));
        body.add_to(&mut rewrite);
        rewrite.close();
    }
    Some(rewrite)
}

/// A page cannot hide a tab without scripts, so each follows the last, under its title.
fn tab<'a>(text: &'a str, line: &TextLine) -> Option<Rewrite<'a>> {
    let rest = line.words().strip_prefix("===")?.trim_start_matches(['+', '!']).trim_start();
    let end = line.span().end;
    let title = in_quotes(text, &(end - rest.len()..end))?;
    let body = Some(IndentedBody::under(text, line)).filter(|body| !body.lines.is_empty())?;

    let mut rewrite = Rewrite::of_block(text, line, body.end);
    body.add_to(rewrite.bold_title(title));
    Some(rewrite)
}

fn in_quotes(text: &str, span: &Span) -> Option<Span> {
    text[span.clone()].strip_prefix('"')?.strip_suffix('"')?;
    Some(trimmed(text, span.start + 1..span.end - 1))
}

/// The lines that are indented under another, each without that indent.
struct IndentedBody {
    lines: Vec<Span>,
    end: usize,
}

impl IndentedBody {
    fn under(text: &str, opener: &TextLine) -> Self {
        let quotes = opener.quotes();
        let margin = opener.margin();
        let own_indent = margin.rsplit('>').next().unwrap_or("").chars().fold(0, advance);

        let mut body = Self { lines: Vec::new(), end: opener.end };
        let mut blanks = Vec::new();
        for line in std::iter::successors(opener.next(), TextLine::next) {
            let inside = line.inside(quotes);
            if line.quotes() < quotes {
                break;
            } else if text[inside.clone()].trim().is_empty() {
                blanks.push(line.end..line.end);
            } else if let Some(indent) = indent_bytes(&text[inside.clone()], own_indent + INDENT) {
                body.lines.append(&mut blanks);
                body.lines.push(inside.start + indent..inside.end);
                body.end = line.end;
            } else {
                break;
            }
        }
        body
    }

    /// After a blank line, CommonMark takes it for code.
    fn follows_at_once(&self) -> bool {
        self.lines.first().is_some_and(|line| !line.is_empty())
    }

    fn add_to(self, rewrite: &mut Rewrite) {
        for line in self.lines {
            rewrite.keep_on_new_line(line);
        }
        rewrite.new_line();
    }
}

/// The column after a character.
fn advance(column: usize, c: char) -> usize {
    if c == '\t' { (column / INDENT + 1) * INDENT } else { column + 1 }
}

/// How many bytes of white space reach a column, if the line is indented so far.
fn indent_bytes(line: &str, wanted: usize) -> Option<usize> {
    let mut column = 0;
    let mut spaces = line.chars().take_while(|c| matches!(c, ' ' | '\t'));
    let last = spaces.position(|c| {
        column = advance(column, c);
        column >= wanted
    })?;
    Some(last + 1)
}

/// Quotes that open with `[!NOTE]`, as on GitHub.
pub fn alerts<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let mut rewrites: Vec<Rewrite> = Vec::new();
    for quote in &terrain.quotes {
        if rewrites.last().is_none_or(|last| last.end() < quote.start) {
            rewrites.extend(alert(terrain.text, quote));
        }
    }
    rewrites
}

fn alert<'a>(text: &'a str, quote: &Span) -> Option<Rewrite<'a>> {
    let rest = text[quote.clone()].strip_prefix('>')?.trim_start_matches(' ').strip_prefix("[!")?;
    let (name, rest) = split_while(rest, char::is_alphabetic);
    let rest = rest.strip_prefix(']').filter(|rest| !rest.starts_with(['(', '[']))?;
    if !names::is_known(name) {
        return None;
    }

    let lines: Vec<TextLine> = lines_of(text, quote.clone()).collect();
    let title_start = quote.end - rest.trim_start_matches(['+', '-']).len();
    let title = trimmed(text, title_start..lines[0].end);

    // The note stands where the mark of its quote did.
    let mut first = lines[0];
    first.content = quote.start;
    let depth = first.quotes() + 1;

    let mut rewrite = Rewrite::of_block(text, &first, lines.last()?.end);
    rewrite.open(&names::opening(name, text, title));
    for line in &lines[1..] {
        let inside = line.inside(depth);
        let space = usize::from(text[inside.clone()].starts_with(' '));
        rewrite.keep_on_new_line(inside.start + space..inside.end);
    }
    rewrite.new_line().close();
    Some(rewrite)
}
