//! Finds the sentence that each mark stands in, for the list of checks to quote.

use super::tree::{Block, BlockBody, Inline, Tick};
use super::visit::{each_block, phrases};
use std::collections::HashMap;

/// A quotation has no more words than this on either side of its mark.
const MOST_WORDS: usize = 60;
/// A stop after one of these ends no sentence.
const SHORT_FORMS: &str = "al cf ch dr e.g ed eq fig figs i.e mr mrs ms pp prof st viz vol vs";
const ELLIPSIS: Inline = Inline::Text("…");

/// A word, a formula or a mark, taken out of its styles and links.
enum SentencePart<'a> {
    /// With any space after it.
    Word(&'a str),
    Other(Inline<'a>),
    /// By its anchor.
    Mark(&'a str),
}

impl<'a> SentencePart<'a> {
    fn quoted(&self) -> Option<Inline<'a>> {
        match self {
            Self::Word(word) => Some(Inline::Text(word)),
            Self::Other(inline) => Some(inline.clone()),
            Self::Mark(_) => None,
        }
    }
}

/// By anchor, the sentence of each mark and the caption of each figure. In a table, a mark has its
/// whole row, and an erratum has its note.
pub fn quotations<'a>(blocks: &[Block<'a>]) -> HashMap<&'a str, Vec<Inline<'a>>> {
    let (mut sentences, mut captions) = (HashMap::new(), Vec::new());
    let mut read = |cells: &[&[Inline<'a>]]| {
        if !cells.iter().any(|cell| has_mark(cell)) {
            return;
        }

        let mut parts = Vec::new();
        for cell in cells {
            parts.extend((!parts.is_empty()).then_some(SentencePart::Other(Inline::Text(" · "))));
            flatten(cell, &mut parts);
        }
        for (at, part) in parts.iter().enumerate() {
            if let SentencePart::Mark(anchor) = part {
                sentences.insert(*anchor, sentence_at(&parts, at, cells.len() == 1));
            }
        }
    };

    each_block(blocks, &mut |body| {
        if let BlockBody::Table(table) = body {
            for row in table.all_rows() {
                read(&row.iter().map(Vec::as_slice).collect::<Vec<_>>());
            }
        } else {
            for phrase in phrases(body) {
                read(&[phrase]);
            }
        }
        captions.extend(caption_of(body));
    });

    sentences.extend(captions);
    sentences
}

fn caption_of<'a>(body: &BlockBody<'a>) -> Option<(&'a str, Vec<Inline<'a>>)> {
    let (anchor, content) = match body {
        BlockBody::Figure(figure) => (figure.anchor?, &figure.caption.content),
        BlockBody::Erratum { anchor, content } => ((*anchor)?, content),
        _ => return None,
    };

    let mut parts = Vec::new();
    flatten(content, &mut parts);
    Some((anchor, tidied(parts.iter().filter_map(SentencePart::quoted).collect())))
}

fn has_mark(inlines: &[Inline]) -> bool {
    inlines.iter().any(|inline| match inline {
        Inline::Tick(_) | Inline::Formula { mark: Some(_), .. } => true,
        Inline::Styled(_, content) | Inline::Anchored { content, .. } => has_mark(content),
        Inline::Link(link) => has_mark(&link.content),
        Inline::Figure(figure) => has_mark(&figure.caption),
        _ => false,
    })
}

fn flatten<'a>(inlines: &[Inline<'a>], parts: &mut Vec<SentencePart<'a>>) {
    let mark = |tick: &Tick<'a>| tick.anchor.map(SentencePart::Mark);

    for inline in inlines {
        match inline {
            Inline::Text(text) => parts.extend(text.split_inclusive(' ').map(SentencePart::Word)),
            Inline::SoftBreak | Inline::HardBreak => parts.push(SentencePart::Word(" ")),
            Inline::Computed(words) if words == " " => parts.push(SentencePart::Word(" ")),
            Inline::Computed(_) | Inline::Code(_) | Inline::Name(_) | Inline::Symbolic(_) => {
                parts.push(SentencePart::Other(inline.clone()));
            }
            Inline::Styled(style, content) if !has_mark(content) && is_plain(content) => {
                parts.push(SentencePart::Other(Inline::Styled(*style, content.clone())));
            }
            Inline::Styled(_, content) | Inline::Anchored { content, .. } => {
                flatten(content, parts)
            }
            Inline::Link(link) => flatten(&link.content, parts),
            Inline::Figure(figure) => flatten(&figure.caption, parts),
            Inline::Tick(tick) => parts.extend(mark(tick)),
            Inline::Formula { formula, mark: tick, .. } => {
                let is_apart = formula.is_display || !formula.numbers.is_empty();
                let shown = if is_apart { ELLIPSIS } else { Inline::Symbolic(formula.clone()) };
                parts.push(SentencePart::Other(shown));
                parts.extend(tick.as_deref().and_then(mark));

                // A display holds its own full stop.
                if is_apart && formula.words.ends_with('.') {
                    parts.push(SentencePart::Word("."));
                }
            }
            Inline::Image(_)
            | Inline::Task { .. }
            | Inline::Raw(_)
            | Inline::FootnoteMark { .. }
            | Inline::Errata(_) => {}
        }
    }
}

/// Whether some styled words can be quoted as they are, with no end of a sentence among them.
fn is_plain(inlines: &[Inline]) -> bool {
    matches!(inlines, [Inline::Text(text)] if !text.contains(['.', '?', '!']))
}

fn sentence_at<'a>(parts: &[SentencePart<'a>], mark: usize, is_prose: bool) -> Vec<Inline<'a>> {
    let (least, most) = (mark.saturating_sub(MOST_WORDS), parts.len().min(mark + MOST_WORDS));
    let start = (least..=mark).rfind(|&at| starts_sentence(parts, at));
    let end = (mark + 1..=most).find(|&at| at == parts.len() || starts_sentence(parts, at));

    // A paragraph may go on from a display before it.
    let goes_on =
        matches!(parts[0], SentencePart::Word(word) if word.starts_with(char::is_lowercase));
    let is_cut = start.is_none() || (start == Some(0) && goes_on && is_prose);

    let mut sentence = Vec::from_iter(is_cut.then_some(ELLIPSIS));
    sentence.extend(
        parts[start.unwrap_or(least)..end.unwrap_or(most)].iter().filter_map(SentencePart::quoted),
    );
    sentence.extend(end.is_none().then_some(ELLIPSIS));

    let has_words = |inline: &Inline| match inline {
        Inline::Text(text) => text.contains(char::is_alphanumeric),
        _ => true,
    };
    if sentence.iter().any(has_words) { tidied(sentence) } else { Vec::new() }
}

/// Drops the spaces that a mark leaves before a stop, and those at the end.
fn tidied(sentence: Vec<Inline>) -> Vec<Inline> {
    let mut tidy: Vec<Inline> = Vec::new();
    for inline in sentence.into_iter().map(Some).chain([None]) {
        let closes = match inline {
            Some(Inline::Text(text)) => text.starts_with(['.', ',', ';', ':', ')', ' ']),
            Some(_) => false,
            None => true,
        };
        if closes && let Some(Inline::Text(last)) = tidy.last_mut() {
            *last = last.trim_end();
        }
        match (inline, tidy.last()) {
            (Some(Inline::Text(".")), Some(Inline::Text("…")))
            | (Some(Inline::Text(" ")), None)
            | (None, _) => {}
            (Some(inline), _) => tidy.push(inline),
        }
    }
    tidy
}

/// A mark after a full stop belongs to the sentence before it, so no sentence starts with one.
fn starts_sentence(parts: &[SentencePart], at: usize) -> bool {
    let opens = match &parts[at] {
        _ if at == 0 => return true,
        SentencePart::Word(word) => {
            word.starts_with(|c: char| !c.is_lowercase() && !c.is_numeric() && c != ' ')
        }
        SentencePart::Other(_) => true,
        SentencePart::Mark(_) => false,
    };

    let mut has_space = false;
    for (before, part) in parts[..at].iter().enumerate().rev().take(MOST_WORDS).filter(|_| opens) {
        match part {
            SentencePart::Word(" ") => has_space = true,
            SentencePart::Mark(_) => {}
            SentencePart::Word(word) => {
                let is_whole = before == 0 || matches!(parts[before - 1], SentencePart::Word(_));
                return (has_space || word.ends_with(' ')) && ends_sentence(word, is_whole);
            }
            SentencePart::Other(_) => return false,
        }
    }
    false
}

/// An initial such as "G." ends none, and nor does "p." or "Fig.".
fn ends_sentence(word: &str, is_whole: bool) -> bool {
    let word = word.trim_end().trim_end_matches([')', '"', '”', '’']);
    let word = word.trim_start_matches(['(', '[', '"', '“']);
    let Some(stem) = word.strip_suffix(['.', '?', '!']) else { return false };

    let is_initial = stem.chars().count() == 1 && stem.starts_with(char::is_alphabetic);
    let is_short_form = SHORT_FORMS.split(' ').any(|own| own.eq_ignore_ascii_case(stem));
    !(is_whole && (is_initial || is_short_form))
}
