//! Knows an erratum's directive again, though it may have been reworded or moved.
//!
//! An erratum keeps its date. Beyond that it is known by what it meant, where it stood, its target
//! and its note, and the more of these agree, the sooner it is paired.

use super::declared::DeclaredErratum;
use super::first_notes;
use super::scopes::ErratumScopes;
use crate::book::Book;
use crate::guard::format2::{ErratumRecord, ErratumSource};
use crate::guard::recording::words::{self, Referents};
use std::collections::BTreeMap;

/// An erratum that readers have seen.
#[derive(Clone, Copy)]
pub struct EarlierErratum<'a> {
    pub record: &'a ErratumRecord,
    pub is_of_first_format: bool,
}

/// What a directive is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recognised {
    New,
    /// By its place among the earlier ones.
    Earlier(usize),
    /// It is one of several directives that could each be an earlier erratum, reworded.
    Unclear,
}

/// What must agree in one round, besides the date.
#[derive(Clone, Copy, PartialEq)]
enum Agreement {
    Meaning,
    MeaningAndTarget,
    TargetInChapter,
    Target,
}

/// Each with whether the notes must agree too.
const ROUNDS: [(Agreement, bool); 6] = [
    (Agreement::Meaning, true),
    (Agreement::TargetInChapter, true),
    (Agreement::Target, true),
    (Agreement::MeaningAndTarget, false),
    (Agreement::TargetInChapter, false),
    (Agreement::Target, false),
];

impl Agreement {
    fn sign<'s>(self, date: &'s str, source: &'s ErratumSource) -> Option<[&'s str; 3]> {
        Some(match self {
            Self::Meaning => [date, source.meant.as_deref()?, ""],
            Self::MeaningAndTarget => [date, source.meant.as_deref()?, &source.target],
            Self::TargetInChapter => [date, &source.article, &source.target],
            Self::Target => [date, "", &source.target],
        })
    }

    /// Whether, without the note, it would also fit a new erratum for something else.
    fn is_loose(self, erratum: &DeclaredErratum) -> bool {
        self == Self::Target || (self == Self::TargetInChapter && erratum.source.target.is_empty())
    }
}

/// The directives and the earlier errata that share a sign.
#[derive(Default)]
struct Rivals {
    declared: Vec<usize>,
    earlier: Vec<usize>,
}

/// What each directive is.
pub fn recognise(
    book: &Book,
    scopes: &ErratumScopes,
    declared: &[DeclaredErratum],
    earlier: &[EarlierErratum],
) -> Vec<Recognised> {
    let mut found = vec![Recognised::New; declared.len()];
    let mut is_taken = vec![false; earlier.len()];

    for (agreement, needs_note) in ROUNDS {
        let mut groups: BTreeMap<[&str; 3], Rivals> = BTreeMap::new();
        for (place, own) in earlier.iter().enumerate().filter(|(place, _)| !is_taken[*place]) {
            if let Some(sign) = agreement.sign(&own.record.date, &own.record.source) {
                groups.entry(sign).or_default().earlier.push(place);
            }
        }
        for (place, own) in
            declared.iter().enumerate().filter(|own| found[own.0] == Recognised::New)
        {
            if let Some(group) =
                agreement.sign(own.date, &own.source).and_then(|sign| groups.get_mut(&sign))
            {
                group.declared.push(place);
            }
        }

        for group in groups.into_values() {
            let fits = |new: usize, old: usize| {
                let (new, old) = (&declared[new], earlier[old]);
                if needs_note {
                    return says_the_same(book, new, old);
                }

                let is_idle = || !new.aim.as_ref().is_ok_and(|&aim| scopes.has_change(aim));
                let is_surely_old = || new.kind == old.record.kind && is_idle();
                old.is_of_first_format || !agreement.is_loose(new) || is_surely_old()
            };

            let is_unclear = !needs_note
                && !earlier[group.earlier[0]].is_of_first_format
                && group.declared.iter().filter(|&&new| fits(new, group.earlier[0])).count()
                    > group.earlier.len();
            for &new in &group.declared {
                let Some(&old) =
                    group.earlier.iter().find(|&&old| !is_taken[old] && fits(new, old))
                else {
                    continue;
                };
                found[new] =
                    if is_unclear { Recognised::Unclear } else { Recognised::Earlier(old) };
                is_taken[old] = !is_unclear;
            }
        }
    }
    found
}

/// Whether a directive has the note of an earlier erratum: as it is written, or as it reads.
pub fn says_the_same(book: &Book, new: &DeclaredErratum, old: EarlierErratum) -> bool {
    if !old.is_of_first_format {
        return new.source.note == old.record.source.note || reads_the_same(new, old.record);
    }

    let recorded = words::plain(&old.record.note);
    new.site.plain_note == recorded || first_notes::was_worded(book, new.id, &recorded)
}

/// Whether a directive's note reads as a recorded one, whatever its references are numbered.
pub fn reads_the_same(new: &DeclaredErratum, old: &ErratumRecord) -> bool {
    let agree = |by| words::seen_pieces(&new.site.note, by) == words::seen_pieces(&old.note, by);
    agree(Referents::Omitted) || agree(Referents::ByWords)
}
