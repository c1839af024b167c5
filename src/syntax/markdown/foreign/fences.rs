//! Blocks between two fences, of backticks, tildes or colons.

use super::lines::{TextLine, lines_of, trimmed};
use super::terrain::Terrain;
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;

/// A block that its fence has closed.
pub struct FencedBlock<'a> {
    pub text: &'a str,
    pub opener: TextLine<'a>,
    /// The marks that open it.
    pub fence: &'a str,
    /// What follows those on their line.
    pub info: Span,
    pub body: Vec<TextLine<'a>>,
    pub end: usize,
}

/// The fences of code that have more than a language after them, or hold mathematics, and the
/// outermost fences of colons.
pub fn fenced_blocks<'a>(terrain: &Terrain<'a>) -> Vec<FencedBlock<'a>> {
    let text = terrain.text;
    let of_code = terrain.fences.iter().filter_map(|span| {
        let block = FencedBlock::read(text, span.clone())?;
        let info = &text[block.info.clone()];
        (info.starts_with('{') || info == "math").then_some(block)
    });
    let of_colons =
        colon_spans(terrain).into_iter().filter_map(|span| FencedBlock::read(text, span));
    of_code.chain(of_colons).collect()
}

/// A line of colons opens a block if anything else is on it, and otherwise closes the innermost.
fn colon_spans(terrain: &Terrain) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    let mut open = Vec::new();

    for line in terrain.prose_lines().filter(|line| line.words().starts_with(":::")) {
        if !line.words().trim_matches([':', ' ']).is_empty() {
            open.push(line.content);
        } else if let Some(start) = open.pop() {
            while spans.pop_if(|inner| inner.start > start).is_some() {}
            spans.push(start..line.end);
        }
    }
    spans
}

impl<'a> FencedBlock<'a> {
    /// The block that takes a span, unless it is never closed.
    pub fn read(text: &'a str, span: Span) -> Option<Self> {
        let mut lines = lines_of(text, span);
        let opener = lines.next()?;
        let mut body: Vec<TextLine> = lines.collect();
        let closer = body.pop()?;

        let mark = opener.words().chars().next().filter(|c| "`~:".contains(*c))?;
        let (fence, info) = split_while(opener.words(), |c| c == mark);
        if closer.words().len() < 3 || !closer.words().trim_matches([mark, ' ']).is_empty() {
            return None;
        }

        let info = if mark == ':' { info.trim_end_matches(':') } else { info };
        let start = opener.content + fence.len();
        let info = trimmed(text, start..start + info.len());
        Some(Self { text, opener, fence, info, body, end: closer.end })
    }

    /// Whether Markdown would take it for code.
    pub fn is_code(&self) -> bool {
        !self.fence.starts_with(':')
    }

    /// The name in MyST's `{name} argument`, and where the argument is.
    pub fn directive(&self) -> Option<(&'a str, Span)> {
        let inside = self.text[self.info.clone()].strip_prefix('{')?;
        let (name, rest) = split_while(inside, |c| is_name_char(c) || c == ':');
        let rest = rest.strip_prefix('}').filter(|_| name.starts_with(char::is_alphabetic))?;
        Some((name, trimmed(self.text, self.info.end - rest.len()..self.info.end)))
    }

    /// Where the words of one of its lines are, bullets included.
    pub fn words_of(&self, line: &TextLine) -> Span {
        trimmed(self.text, line.inside(self.opener.quotes()))
    }

    /// Takes MyST's options out of the body: lines of `:key: value`, or YAML between `---` lines.
    pub fn take_options(&mut self) -> FenceOptions<'a> {
        let is_rule = |line: &TextLine| line.words() == "---";
        let is_yaml = self.body.first().is_some_and(is_rule);
        let count = if is_yaml {
            self.body[1..].iter().position(is_rule).map_or(0, |last| last + 2)
        } else {
            let is_option = |line: &&TextLine| {
                line.words().strip_prefix(':').is_some_and(|rest| {
                    let (key, rest) = split_while(rest, is_name_char);
                    !key.is_empty() && (rest == ":" || rest.starts_with(": "))
                })
            };
            self.body.iter().take_while(is_option).count()
        };

        let text = self.text;
        let option = |line: TextLine<'a>| {
            let (key, value) = line.words().trim_start_matches(':').split_once(':')?;
            let span = trimmed(text, line.span().end - value.len()..line.end);
            let is_quoted = ['"', '\''].iter().any(|&mark| {
                value.trim().strip_prefix(mark).is_some_and(|rest| rest.ends_with(mark))
            });
            Some((key, if is_quoted { span.start + 1..span.end - 1 } else { span }))
        };
        FenceOptions { text, values: self.body.drain(..count).filter_map(option).collect() }
    }
}

/// The options of a MyST directive.
pub struct FenceOptions<'a> {
    text: &'a str,
    values: Vec<(&'a str, Span)>,
}

impl<'a> FenceOptions<'a> {
    /// Where the value of one is.
    pub fn span(&self, key: &str) -> Option<Span> {
        self.values.iter().find(|(own, _)| *own == key).map(|(_, value)| value.clone())
    }

    /// The value of one.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.span(key).map(|value| &self.text[value])
    }

    /// What references call the block.
    pub fn id(&self) -> Option<&'a str> {
        self.get("label").or(self.get("name")).filter(|id| !id.is_empty())
    }
}

/// Some lines without the blank ones at either end.
pub fn without_blank_ends<'b, 'a>(lines: &'b [TextLine<'a>]) -> &'b [TextLine<'a>] {
    let start = lines.iter().take_while(|line| line.is_blank()).count();
    let end = lines.iter().rposition(|line| !line.is_blank()).map_or(start, |last| last + 1);
    &lines[start..end]
}
