//! Compares two texts line by line, and then word by word.

use super::links;
use super::words::{self, Referents};
use crate::base::text;
use crate::guard::format2::{RecordedLine, RecordedStyle, TextPiece};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use std::ops::Range;

/// Two runs are compared only while the product of their lengths is under this. Longer ones differ
/// in all that lies between their common ends.
const MOST_WORK: usize = 25_000_000;

/// Some lines of one text, and what they have become in the other.
pub struct Hunk<'a> {
    pub before: Vec<MarkedLine<'a>>,
    pub after: Vec<MarkedLine<'a>>,
}

/// A line, cut into words.
pub struct MarkedLine<'a> {
    pub line: &'a RecordedLine,
    /// One, unless it is a row.
    pub cells: Vec<Vec<MarkedPiece>>,
    /// For each cell, whether the other text has no such end of a cell.
    pub is_end_changed: Vec<bool>,
}

/// A word, a sign or a space, in its styles; or a whole link, formula or picture.
pub struct MarkedPiece {
    pub piece: TextPiece,
    /// Whether the other text lacks it.
    pub is_changed: bool,
}

impl Hunk<'_> {
    /// Whether its two sides differ.
    pub fn is_changed(&self) -> bool {
        let mut lines = self.before.iter().chain(&self.after);
        lines.any(|line| {
            line.is_end_changed.contains(&true)
                || line.cells.iter().flatten().any(|own| own.is_changed)
        })
    }
}

impl<'a> MarkedLine<'a> {
    /// A line in which nothing is marked.
    pub fn of(line: &'a RecordedLine) -> Self {
        let cells: Vec<Vec<MarkedPiece>> = match line {
            RecordedLine::Code(words) | RecordedLine::Mark(words) => {
                vec![cut(&[TextPiece::Words(words.clone())], &[])]
            }
            _ => words::cells(line).iter().map(|cell| cut(cell, &[])).collect(),
        };
        Self { line, is_end_changed: vec![false; cells.len()], cells }
    }
}

/// `styles` are those that the pieces stand in, from the outermost.
fn cut(pieces: &[TextPiece], styles: &[RecordedStyle]) -> Vec<MarkedPiece> {
    let styled = |piece: TextPiece| MarkedPiece {
        piece: styles.iter().rfold(piece, |inner, style| TextPiece::Styled(*style, vec![inner])),
        is_changed: false,
    };

    let mut cut_pieces = Vec::new();
    for piece in pieces {
        match piece {
            TextPiece::Words(words) => {
                cut_pieces
                    .extend(text::tokens(words).map(|word| styled(TextPiece::Words(word.into()))));
            }
            TextPiece::Styled(style, content) => {
                cut_pieces.extend(cut(content, &[styles, &[*style]].concat()))
            }
            _ => cut_pieces.push(styled(piece.clone())),
        }
    }
    cut_pieces
}

/// Both texts whole, in runs of lines that are the same and runs that differ.
pub fn hunks<'a>(before: &'a [RecordedLine], after: &'a [RecordedLine]) -> Vec<Hunk<'a>> {
    // An address that has only followed its target is no change, and is not marked as one.
    let referents =
        if links::lead_alike(before, after) { Referents::ByWords } else { Referents::ByAddress };
    let keys = |lines: &[RecordedLine]| -> Vec<String> {
        lines.chunks(1).map(|line| words::seen(line, referents)).collect()
    };

    let mut hunks = Vec::new();
    for (is_same, old, new) in runs(&keys(before), &keys(after)) {
        // Lines that have changed one for one are compared so.
        let step = if !is_same && old.len() == new.len() { 1 } else { old.len().max(new.len()) };
        for start in (0..old.len().max(new.len())).step_by(step.max(1)) {
            let part = |lines: &'a [RecordedLine]| {
                lines.iter().skip(start).take(step).map(MarkedLine::of).collect()
            };
            let mut hunk =
                Hunk { before: part(&before[old.clone()]), after: part(&after[new.clone()]) };
            if !is_same {
                mark(&mut hunk, referents);
            }
            hunks.push(hunk);
        }
    }
    hunks
}

/// The ranges of two lists that are the same, and those that differ, each with which it is.
fn runs(old: &[String], new: &[String]) -> Vec<(bool, Range<usize>, Range<usize>)> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..]
        .iter()
        .rev()
        .zip(new[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let (old_end, new_end) = (old.len() - end, new.len() - end);

    let mut runs = vec![(true, 0..start, 0..start)];
    if (old_end - start).saturating_mul(new_end - start) > MOST_WORK {
        runs.push((false, start..old_end, start..new_end));
    } else {
        // Each step starts where the last has ended, whatever place it gives for its empty side.
        let (mut old_at, mut new_at) = (start, start);
        let steps =
            capture_diff_slices(Algorithm::Myers, &old[start..old_end], &new[start..new_end]);
        for (tag, old, new) in steps.iter().map(DiffOp::as_tag_tuple) {
            runs.push((
                tag == DiffTag::Equal,
                old_at..old_at + old.len(),
                new_at..new_at + new.len(),
            ));
            (old_at, new_at) = (old_at + old.len(), new_at + new.len());
        }
    }
    runs.push((true, old_end..old.len(), new_end..new.len()));
    runs.retain(|(_, old, new)| !old.is_empty() || !new.is_empty());
    runs
}

fn mark(hunk: &mut Hunk, referents: Referents) {
    let (old_keys, mut old_marks) = keys_and_marks(&mut hunk.before, referents);
    let (new_keys, mut new_marks) = keys_and_marks(&mut hunk.after, referents);

    let all = runs(&old_keys, &new_keys);
    for (k, (is_same, old, new)) in all.iter().cloned().enumerate() {
        // A lone space between two changes would only break them up.
        let is_bridge = k > 0 && k + 1 < all.len() && old_keys[old.clone()] == [" "];
        if !is_same || is_bridge {
            for mark in old_marks[old].iter_mut().chain(&mut new_marks[new]) {
                **mark = true;
            }
        }
    }
}

/// What each piece and each end of a cell is compared by, and its mark.
fn keys_and_marks<'m>(
    lines: &'m mut [MarkedLine],
    referents: Referents,
) -> (Vec<String>, Vec<&'m mut bool>) {
    let mut all = Vec::new();
    for line in lines {
        for (cell, end) in line.cells.iter_mut().zip(&mut line.is_end_changed) {
            for MarkedPiece { piece, is_changed } in cell {
                all.push((words::seen_pieces(std::slice::from_ref(piece), referents), is_changed));
            }
            all.push(("\n".into(), end));
        }
    }
    all.into_iter().unzip()
}
