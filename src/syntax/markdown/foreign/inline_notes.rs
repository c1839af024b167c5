//! Pandoc's footnotes that stand where their marks do, as in `true.^[But see below.]`.

use super::rewrite::Rewrite;
use super::terrain::Terrain;
use crate::base::source::Span;

const MOST_BYTES: usize = 5000;

/// Leaves a mark for each note, and defines them all at the end of the chapter.
pub fn inline_notes<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let mut rewrites: Vec<Rewrite> = Vec::new();
    let mut definitions = Rewrite::of(text, text.len()..text.len());

    for start in terrain.find("^[") {
        if rewrites.last().is_none_or(|last| last.end() <= start)
            && let Some(note) = note_at(terrain, start)
        {
            let mark = format!("[^_in-line-{}]", rewrites.len() + 1);
            definitions.put(&format!("\n\n{mark}: ")).keep_on_one_line(note.clone());

            let mut rewrite = Rewrite::of(text, start..note.end + 1);
            rewrite.put(&mark);
            rewrites.push(rewrite);
        }
    }

    if !rewrites.is_empty() {
        rewrites.push(definitions);
    }
    rewrites
}

/// The words of the note at an offset. A power such as `x^[n]`, or a pattern, is none.
fn note_at(terrain: &Terrain, start: usize) -> Option<Span> {
    let text = terrain.text;
    let from = start + "^[".len();
    let near = &text[from..text.floor_char_boundary(from + MOST_BYTES)];
    let near = near.split("^[").next()?;
    if text[..start].ends_with(['\\', '[', '(', '/']) || !terrain.takes_link(start) {
        return None;
    }

    // The bracket that ends a link's words counts as part of its address.
    let counts =
        |&(at, _): &(usize, &str)| terrain.is_prose(from + at) || near[at..].starts_with("](");
    let mut depth = 1;
    let (length, _) = near.match_indices(['[', ']']).filter(counts).find(|(_, bracket)| {
        depth += if *bracket == "[" { 1 } else { -1 };
        depth == 0
    })?;

    let note = &near[..length];
    (reads_as_note(&text[..start], note) && !note.contains("\n\n")).then_some(from..from + length)
}

/// A sentence is a note anywhere. Other words are none after the base of a power: `e^[i pi]`.
fn reads_as_note(before: &str, note: &str) -> bool {
    let is_word = |word: &str| word.chars().take_while(|c| c.is_alphabetic()).count() > 1;
    let is_sentence = note.ends_with(['.', '?']) || note.starts_with(char::is_uppercase);

    let stem = before.trim_end_matches(char::is_alphanumeric);
    let base = &before[stem.len()..];
    let is_power = !base.is_empty() && !is_word(base);

    let has_word = note.split_whitespace().any(is_word);
    let is_phrase = note.contains(' ') && (is_sentence || !is_power);
    has_word && (is_phrase || note.ends_with('.'))
}
