//! TeX outside formulas: `\eqref{a}` and `\cite{b}`, and mdBook's `\\(x\\)`.

use super::citations::{self, HasWork};
use super::rewrite::Rewrite;
use super::terrain::Terrain;
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::markdown::guesses;

/// The longest argument of a command.
const LONGEST_ARGUMENT: usize = 500;

/// Rewords what starts with a backslash.
pub fn commands<'a>(terrain: &Terrain<'a>, has_work: HasWork) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let firsts = terrain.find("\\").filter(|&at| !text[..at].ends_with('\\'));
    let reword = |at| command(terrain, at, has_work).or_else(|| escaped_formula(terrain, at));
    firsts.filter_map(reword).collect()
}

/// What is between two marks, if the first is at an offset.
fn enclosed(text: &str, at: usize, open: char, close: char) -> Option<Span> {
    let near = text[at..text.floor_char_boundary(at + LONGEST_ARGUMENT)].strip_prefix(open)?;
    Some(at + 1..at + 1 + near.find(close)?)
}

/// Whether a command cites or refers, and the options of the directive that it becomes.
fn meaning(name: &str) -> Option<(bool, &'static str)> {
    match name {
        "eqref" | "ref" => Some((false, " label=false")),
        "autoref" | "cref" | "Cref" => Some((false, "")),
        "cite" | "citep" | "parencite" | "autocite" => Some((true, "")),
        "citet" | "textcite" => Some((true, " form=text")),
        "citeyearpar" => Some((true, " form=year")),
        _ => None,
    }
}

/// Whether text that starts with a backslash may be one of those commands, or a formula.
pub fn may_start_markup(text: &str) -> bool {
    let (name, _) = split_while(&text[1..], |c| c.is_ascii_alphabetic());
    meaning(name).is_some() || text.starts_with("\\\\(") || text.starts_with("\\\\[")
}

fn command<'a>(terrain: &Terrain<'a>, at: usize, has_work: HasWork) -> Option<Rewrite<'a>> {
    let text = terrain.text;
    let (name, rest) = split_while(&text[at + 1..], |c| c.is_ascii_alphabetic());
    let (is_citation, options) = meaning(name)?;

    // As in natbib, the last option is the locator, and one before it is the prefix.
    let mut next = text.len() - rest.strip_prefix('*').unwrap_or(rest).len();
    let mut notes = Vec::new();
    while let Some(note) = enclosed(text, next, '[', ']').filter(|_| is_citation && notes.len() < 2)
    {
        next = note.end + 1;
        notes.push(note);
    }
    let list = enclosed(text, next, '{', '}')?;
    let mut mentions = citations::listed(text, list.clone()).filter(|_| terrain.takes_link(at))?;

    let mut rewrite = Rewrite::of(text, at..list.end + 1);
    if is_citation {
        mentions.last_mut()?.locator = notes.pop().unwrap_or(0..0);
        mentions[0].prefix = notes.pop().unwrap_or(0..0);
        citations::cite(&mut rewrite, &mentions, options, has_work);
        rewrite.read_ties();
    } else if text[list.clone()].contains(['"', '\'', '<', '>', '=', '\n']) {
        return None;
    } else {
        rewrite.put("<<ref ").keep(list).put(options).put(">>");
    }
    Some(rewrite)
}

/// mdBook reads Markdown before MathJax sees a formula, so its authors escape their TeX.
fn escaped_formula<'a>(terrain: &Terrain<'a>, at: usize) -> Option<Rewrite<'a>> {
    let text = terrain.text;
    let (opener, closer, marks) = match text.as_bytes()[at..] {
        [b'\\', b'\\', b'(', ..] => ("\\\\(", "\\\\)", ["$`", "`$"]),
        [b'\\', b'\\', b'[', ..] => ("\\\\[", "\\\\]", ["$$", "$$"]),
        _ => return None,
    };

    // The search stops at the next opener, unless that is the gap in `\\\\[2pt]`.
    let start = at + opener.len();
    let is_mark = |&at: &usize| {
        let rest = &text[at..];
        rest.starts_with(closer)
            || rest.starts_with("\n\n")
            || (rest.starts_with(opener) && !text[..at].ends_with('\\'))
    };
    let stops = text[start..].match_indices(['\\', '\n']).map(|(found, _)| start + found);
    let end = stops.into_iter().find(is_mark).filter(|&end| text[end..].starts_with(closer))?;

    let tex = &text[start..end];
    let is_tex = terrain.is_foreign || guesses::is_tex_in_brackets("", tex, false);
    if !is_tex || tex.contains('`') || tex.trim().is_empty() {
        return None;
    }

    let mut rewrite = Rewrite::of(text, at..end + closer.len());
    rewrite.put(marks[0]);
    keep_unescaped(&mut rewrite, start..end);
    rewrite.put(marks[1]);
    Some(rewrite)
}

/// Drops the backslashes that Markdown would. A lone `\{` or `\,` is kept, as it was meant for TeX.
fn keep_unescaped(rewrite: &mut Rewrite, tex: Span) {
    let bytes = &rewrite.text.as_bytes()[..tex.end];
    let mut start = tex.start;
    let mut at = tex.start;

    while at < tex.end {
        let is_escape = match bytes[at..] {
            // Two alone, before a space, can only be the end of a row.
            [b'\\', b'\\', b' ' | b'\n', ..] if start + 1 != at || start == tex.start => false,
            [b'\\', next, ..] => b"\\_*[]<>".contains(&next),
            _ => false,
        };
        if is_escape {
            rewrite.keep(start..at);
            start = at + 1;
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    rewrite.keep(start..tex.end);
}
