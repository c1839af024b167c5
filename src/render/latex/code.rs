//! Writes code: in a line of text, and as a listing.

use super::writer::LatexWriter;
use crate::base::text::put;
use crate::document::{CellLine, Tick};
use crate::syntax::tex::writing::characters::escape;

/// A listing has no more characters to a line than this.
const COLUMNS: usize = 88;

impl<'a> LatexWriter<'a> {
    pub fn code(&mut self, code: &str) {
        let tex = self.typed(code);
        put!(self.out, "\\texttt{{{tex}}}");
    }

    /// Code as text, which may break after a comma or an opening bracket.
    pub fn typed(&self, code: &str) -> String {
        let tex = escape(code).replace('\'', "\\textquotesingle{}");
        if code.len() < 20 || self.place.is_copied {
            return tex;
        }
        tex.replace('(', "(\\allowbreak{}").replace('/', "/\\allowbreak{}")
    }

    pub fn cell(&mut self, lines: &[CellLine<'a>], fold: Option<&str>) {
        if let Some(title) = fold {
            self.new_paragraph();
            put!(self.out, "\\entry{{\\small\\itshape {}}}\n", escape(title));
        }
        self.listing(lines.iter().map(|line| (line.code.as_str(), line.ticks.as_slice())));
    }

    pub fn listing<'l>(&mut self, lines: impl Iterator<Item = (&'l str, &'l [Tick<'a>])>)
    where
        'a: 'l,
    {
        // In an argument, TeX has read the text before `alltt` can change its rules.
        let is_verbatim = !self.place.is_in_argument;
        let mut written = Vec::new();

        for (line, ticks) in lines {
            for part in folded(line) {
                written.push(if is_verbatim {
                    verbatim(&part)
                } else {
                    self.typed(&part).replace(' ', "~")
                });
            }
            let marks: String = ticks.iter().map(|tick| self.mark(tick, None)).collect();
            if let Some(last) = written.last_mut().filter(|_| !marks.is_empty()) {
                put!(*last, " {{{marks}}}");
            }
        }

        self.new_paragraph();
        if is_verbatim {
            put!(self.out, "\\begin{{listing}}\n{}\n\\end{{listing}}\n\n", written.join("\n"));
        } else {
            put!(
                self.out,
                "{{\\ttfamily\\raggedright\\mbox{{}}{}\\par}}\n",
                written.join("\\\\\n\\mbox{}")
            );
        }
    }
}

/// A line in parts that fit the page. Each later one is indented.
fn folded(line: &str) -> Vec<String> {
    let line: Vec<char> = line.replace('\t', "    ").chars().collect();
    let indent = (line.iter().take_while(|c| **c == ' ').count() + 4).min(COLUMNS / 2);

    let mut parts = Vec::new();
    let (mut rest, mut margin) = (&line[..], 0);
    while margin + rest.len() > COLUMNS {
        let room = COLUMNS - margin;
        let end = rest[..room].iter().rposition(|c| *c == ' ').filter(|&at| at > room / 2);
        let (part, later) = rest.split_at(end.map_or(room, |at| at + 1));
        parts.push(" ".repeat(margin) + &String::from_iter(part));
        (rest, margin) = (later, indent);
    }
    parts.push(" ".repeat(margin) + &String::from_iter(rest));
    parts
}

/// In `alltt`, only a backslash and braces keep their meaning.
fn verbatim(code: &str) -> String {
    let mut tex = String::new();
    for c in code.chars() {
        match c {
            '\\' => tex.push_str("\\textbackslash{}"),
            '{' | '}' => tex.extend(['\\', c]),
            '\'' => tex.push_str("\\textquotesingle{}"),
            '`' => tex.push_str("\\textasciigrave{}"),
            _ if c.is_control() => tex.push(' '),
            _ => tex.push(c),
        }
    }
    tex
}
