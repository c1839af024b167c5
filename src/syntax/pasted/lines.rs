//! The lines of pasted text that hold data: no comments, rules, prompts or commands.

use super::data::Data;
use super::field::has_word;
use crate::base::source::Span;
use crate::syntax::html::{self, HtmlToken};

/// What a table may be ruled with between its columns.
pub const BARS: [char; 6] = ['|', '│', '┃', '║', '┆', '╎'];

const PROMPTS: [&str; 8] = [">> ", ">>> ", "julia> ", "octave:", "In[", "In [", "sage: ", "gp > "];

/// What a `#` at the start of a line means.
#[derive(Clone, Copy, PartialEq)]
pub enum HashSign {
    StartsComment,
    /// As in a Kakuro, where it is a block.
    IsCell,
}

/// The lines that hold data, each a slice of the text.
pub fn lines<'a>(
    data: &Data<'a>,
    hash: HashSign,
) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let is_data = move |line: &&str| {
        // A line of tabs alone is a spreadsheet's empty row.
        let is_row = line.contains("\t\t\t") || !line.trim().is_empty();
        is_row && !is_comment(line, hash) && !is_rule(line)
    };
    data.text.lines().flat_map(split_at_breaks).filter_map(without_prompt).filter(is_data)
}

/// Whether a line is skipped as a remark.
pub fn is_comment(line: &str, hash: HashSign) -> bool {
    // A spreadsheet's own error values are cells that must not vanish.
    const ERROR_VALUES: [&str; 7] = ["#N/A", "#REF", "#DIV", "#VALUE", "#NAME", "#NUM", "####"];

    let line = line.trim_start().trim_start_matches('"');
    if line.starts_with('#') {
        // So is the `###` of a column that is too narrow, but not that of a Markdown heading.
        let is_overflow = line.starts_with("###") && line.len() > 3 && !has_word(line);
        return hash == HashSign::StartsComment
            && !is_overflow
            && !starts_with_any(line, &ERROR_VALUES);
    }
    starts_with_any(line, &["%", "//", "```"]) || (line.starts_with("sep=") && line.len() <= 6)
}

fn starts_with_any(line: &str, marks: &[&str]) -> bool {
    marks.iter().any(|mark| line.starts_with(mark))
}

/// Whether a line only rules off: `|---|:-:|`, `+---+---+`, `├──┼──┤`.
pub fn is_rule(line: &str) -> bool {
    const STRETCHES: [&str; 9] = ["--", "==", "─", "━", "═", "-+", ":-", "-:", "|-|"];

    let is_ink = |c: char| {
        let is_corner = ".'".contains(c) && line.contains("----");
        let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&c);
        "-=+:|*".contains(c) || is_corner || is_box_drawing
    };
    STRETCHES.iter().any(|stretch| line.contains(stretch))
        && line.chars().all(|c| is_ink(c) || c.is_whitespace())
}

/// Whether text starts with a command that was typed at a console.
pub fn is_transcript(text: &str) -> bool {
    let text = text.trim_start();
    let is_command = |prompt: &&str| {
        text.strip_prefix(prompt).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
    };
    PROMPTS.iter().any(is_command) || (text.starts_with("? ") && text.contains("\n%"))
}

/// What a console printed on a line. `None` for a command, or a line that only gives a size and a
/// type.
fn without_prompt(line: &str) -> Option<&str> {
    const TYPES: [&str; 4] = [" Matrix{", " Array{", " Vector{", " matrix"];

    let start = line.trim_start();
    if let Some(numbered) = start.strip_prefix("Out[")
        && let Some((_, result)) = numbered.split_once(['=', ':'])
    {
        return Some(result);
    }

    // PARI numbers its results as `%1`.
    if let Some((name, result)) = start.strip_prefix('%').and_then(|rest| rest.split_once(" ="))
        && name.parse::<u32>().is_ok()
    {
        return Some(result);
    }

    let command = start.strip_prefix("> ").or(start.strip_prefix("? "));
    let is_command = starts_with_any(start, &PROMPTS)
        || command.is_some_and(|command| command.starts_with(char::is_alphabetic));
    let is_type =
        start.starts_with(char::is_numeric) && TYPES.iter().any(|name| line.contains(name));
    if is_command || is_type {
        return None;
    }

    // R Markdown puts `##` before a matrix that it prints.
    match line.strip_prefix("## ") {
        Some(rest) if rest.contains(",]") || rest.contains("[,") => Some(rest),
        _ => Some(line),
    }
}

/// Old web pages set a grid as text in `<pre>` or `<p>`, with `<br>` between its rows. In a table's
/// cell it is no row's end.
fn split_at_breaks(line: &str) -> impl Iterator<Item = &str> + Clone {
    let may_break =
        line.contains('<') && !line.contains(BARS) && !is_comment(line, HashSign::StartsComment);

    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        if may_break && let Some(tag) = first_break(text) {
            rest = Some(&text[tag.end..]);
            return Some(&text[..tag.start]);
        }
        Some(text)
    })
}

fn first_break(text: &str) -> Option<Span> {
    let is_break = |token: &HtmlToken| matches!(token.tag(), Some("br" | "p" | "pre"));
    html::tokens(text).find(is_break).map(|token| token.span)
}
