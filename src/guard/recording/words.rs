//! Recorded text in the forms in which it is compared and quoted.

use crate::base::text::{self, put};
use crate::guard::format2::{LinkTarget, RecordedFormula, RecordedLine, TextPiece};
use unicode_normalization::UnicodeNormalization;

/// What stands for a reference in a comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Referents {
    /// Its number, as a reader sees it.
    ByWords,
    /// Its number and its address. Any other link then has its address too.
    ByAddress,
    /// Nothing, so that the text is the same under any numbers and ids.
    Omitted,
}

/// The commands of TeX whose argument is an id or a number. Those are compared elsewhere.
const NAMING_COMMANDS: [&str; 4] = ["label", "ref", "eqref", "tag"];

/// Text that differs just when a reader could tell two runs of lines apart.
pub fn seen(lines: &[RecordedLine], referents: Referents) -> String {
    let mut seen = String::new();
    for line in lines {
        if let RecordedLine::Code(words) | RecordedLine::Mark(words) = line {
            seen.push_str(words);
        }
        for cell in cells(line) {
            push_seen(&mut seen, cell, referents);
            seen.push('\t');
        }
        seen.push('\n');
    }
    in_one_form(seen)
}

/// The same for part of a line.
pub fn seen_pieces(pieces: &[TextPiece], referents: Referents) -> String {
    let mut seen = String::new();
    push_seen(&mut seen, pieces, referents);
    in_one_form(seen)
}

/// No reader can tell how an accent is stored, or one kind of space from another.
fn in_one_form(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    text.nfc().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect()
}

/// The runs of pieces in a line: one, unless it is a row or plain text.
pub fn cells(line: &RecordedLine) -> &[Vec<TextPiece>] {
    match line {
        RecordedLine::Text(pieces)
        | RecordedLine::Heading(pieces)
        | RecordedLine::Caption(pieces) => std::slice::from_ref(pieces),
        RecordedLine::Row(cells) => cells,
        RecordedLine::Code(_) | RecordedLine::Mark(_) => &[],
    }
}

fn push_seen(seen: &mut String, pieces: &[TextPiece], referents: Referents) {
    for piece in pieces {
        match (piece, referents) {
            (TextPiece::Words(words), _) => seen.push_str(words),
            (TextPiece::Html(html), _) => put!(seen, "\u{1}{html}\u{2}"),
            (TextPiece::Styled(style, content), _) => {
                seen.extend(['\u{1}', char::from(0x10 + *style as u8)]);
                push_seen(seen, content, referents);
                seen.push('\u{2}');
            }
            (TextPiece::Formula(formula), _) => push_formula(seen, formula, referents),
            (TextPiece::Picture(picture), _) => {
                let shown = picture.fingerprint.as_ref().unwrap_or(&picture.source);
                put!(seen, "\u{1}{shown} {}\u{2}", picture.alt);
            }
            (TextPiece::Reference(..), Referents::Omitted) => seen.push('\u{3}'),
            (TextPiece::Link(target, content) | TextPiece::Reference(target, content), _) => {
                push_seen(seen, content, referents);
                if referents == Referents::ByAddress || matches!(target, LinkTarget::Outside(_)) {
                    put!(seen, "\u{1}{}\u{2}", address(target));
                }
            }
            (TextPiece::Citation(anchor, _), _) => put!(seen, "[{anchor}]"),
            (TextPiece::Footnote(_), _) => seen.push('\u{3}'),
        }
    }
}

/// Where a link leads, as text.
pub fn address(target: &LinkTarget) -> String {
    match target {
        LinkTarget::Outside(address) | LinkTarget::File(address) => address.clone(),
        LinkTarget::Inside { page, anchor, .. } if anchor.is_empty() => page.clone(),
        LinkTarget::Inside { page, anchor, .. } => format!("{page}#{anchor}"),
    }
}

/// Every piece of some lines, with those inside others.
pub fn pieces(lines: &[RecordedLine]) -> Vec<&TextPiece> {
    let mut unseen: Vec<&TextPiece> = lines.iter().flat_map(cells).flatten().rev().collect();
    let mut all = Vec::new();

    while let Some(piece) = unseen.pop() {
        if let TextPiece::Styled(_, content) | TextPiece::Link(_, content) = piece {
            unseen.extend(content.iter().rev());
        }
        all.push(piece);
    }
    all
}

fn push_formula(seen: &mut String, formula: &RecordedFormula, referents: Referents) {
    seen.push(if formula.display { '\u{4}' } else { '\u{5}' });
    seen.push_str(&bare_tex(&formula.tex));
    if referents != Referents::Omitted {
        seen.push_str(&formula.references.join("\u{3}"));
    }
    seen.push('\u{2}');
}

/// TeX without its ids, the spaces that say nothing, and the braces around a single script.
fn bare_tex(tex: &str) -> String {
    let mut bare = String::with_capacity(tex.len());
    let mut rest = tex;

    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        let mut ahead = rest.chars();

        match (first, ahead.next(), ahead.next()) {
            ('\\', ..) if let Some(after) = after_naming_command(rest) => rest = after,
            ('\\', Some(sign), _) => {
                bare.extend([first, sign]);
                rest = &rest[sign.len_utf8()..];
            }
            ('{', Some(only), Some('}')) if bare.ends_with(['^', '_']) => {
                bare.push(only);
                rest = ahead.as_str();
            }
            (space, next, _) if space.is_whitespace() => {
                if bare.ends_with(char::is_alphabetic) && next.is_some_and(char::is_alphabetic) {
                    bare.push(' ');
                } else if next.is_some_and(char::is_whitespace) {
                    continue;
                }
            }
            _ => bare.push(first),
        }
    }
    bare
}

/// What follows `label{id}` or the like. A tag that is no number is part of what a formula says.
fn after_naming_command(tex: &str) -> Option<&str> {
    let (name, rest) = text::split_while(tex, |c| c.is_ascii_alphabetic());
    if !NAMING_COMMANDS.contains(&name) {
        return None;
    }

    let (argument, after) = rest.trim_start().strip_prefix('{')?.split_once('}')?;
    (name != "tag" || argument.starts_with(|c: char| c.is_ascii_digit())).then_some(after)
}

/// Some lines as one line of plain text.
pub fn plain_lines(lines: &[RecordedLine]) -> String {
    let mut words = String::new();
    for line in lines {
        if let RecordedLine::Code(own) | RecordedLine::Mark(own) = line {
            words.push_str(own);
        }
        words.extend(cells(line).iter().map(|cell| plain(cell) + " "));
        words.push(' ');
    }
    text::single_spaced(&words)
}

/// Some pieces as plain text, with formulas as TeX.
pub fn plain(pieces: &[TextPiece]) -> String {
    let of_piece = |piece: &TextPiece| match piece {
        TextPiece::Words(words) | TextPiece::Html(words) => words.clone(),
        TextPiece::Styled(_, content)
        | TextPiece::Link(_, content)
        | TextPiece::Reference(_, content) => plain(content),
        TextPiece::Citation(_, number) => number.clone(),
        TextPiece::Footnote(number) => format!("[^{number}]"),
        TextPiece::Formula(formula) => format!("${}$", formula.tex),
        TextPiece::Picture(picture) => format!("[{}]", picture.source),
    };
    pieces.iter().map(of_piece).collect()
}
