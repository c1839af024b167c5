//! Hands out numbers and anchors, each of them once.

use super::landmarks::Series;
use crate::base::text;
use crate::book::settings::Numbering;
use rustc_hash::{FxHashMap, FxHashSet};

/// A place in the text of a book.
#[derive(Clone, Copy)]
pub struct BookOffset {
    pub chapter: usize,
    pub offset: usize,
}

/// The count of each series.
#[derive(Default)]
pub struct Counters {
    /// What goes before each number, such as `2.` in the second chapter.
    prefix: String,
    pub last: FxHashMap<Series, u64>,
    used: FxHashMap<(Series, String), BookOffset>,
    /// The tags of equations that have no id. They may recur, but are never counted to.
    tags: FxHashSet<String>,
}

impl Counters {
    /// Goes on from the last number of each series.
    pub fn after(last: &FxHashMap<Series, u64>) -> Self {
        Self { last: last.clone(), ..Self::default() }
    }

    /// Starts again if the book counts each chapter by itself.
    pub fn enter_chapter(&mut self, own_number: &str, numbering: Numbering) {
        match numbering {
            Numbering::Book => {}
            Numbering::Article => *self = Self::default(),
            Numbering::Chapter => {
                *self = Self { prefix: format!("{own_number}."), ..Self::default() };
            }
        }
    }

    /// The next number. A pinned `7a` leaves the count alone, and a pinned `7` sets it.
    pub fn next(&mut self, series: Series, pinned: Option<String>) -> String {
        let last = self.last.entry(series).or_default();
        let Some(pinned) = pinned else {
            loop {
                *last += 1;
                let number = format!("{}{last}", self.prefix);
                if series != Series::Equation || !self.tags.contains(&number) {
                    return number;
                }
            }
        };

        if let Some(count) = pinned.strip_prefix(&self.prefix)
            && let Ok(count) = count.parse::<u32>()
        {
            *last = u64::from(count).max(*last);
        }
        pinned
    }

    /// Keeps the count of equations off a tag, and returns where it has been counted to already.
    pub fn reserve(&mut self, tag: &str) -> Option<BookOffset> {
        self.tags.insert(tag.into());
        self.used.get(&(Series::Equation, tag.into())).copied()
    }

    /// Records where a number is used, and returns where it was used before.
    pub fn claim(&mut self, series: Series, number: &str, at: BookOffset) -> Option<BookOffset> {
        self.used.insert((series, number.into()), at)
    }
}

/// The last suffix given to each anchor that recurs on a page.
#[derive(Default)]
pub struct AnchorSuffixes(FxHashMap<String, usize>);

impl AnchorSuffixes {
    /// `stem`, or else the next of `stem-1`, `stem-2` and so on that is free.
    pub fn unique(&mut self, stem: String, taken: &FxHashSet<String>) -> String {
        if !taken.contains(&stem) {
            return stem;
        }

        let count = self.0.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let anchor = format!("{stem}-{count}");
            if !taken.contains(&anchor) {
                return anchor;
            }
        }
    }
}

/// The anchor of a directive that has no id. Links have been published, so it must never change.
pub fn made_anchor(kind: &str, wording: &str) -> String {
    let hash = (text::fingerprint(wording.as_bytes()) >> 8) & 0xff_ffff;
    format!("_{kind}-{hash:06x}")
}

/// The letters of a figure's parts, from 0: a to z, then aa to zz, and so on.
pub fn part_letter(count: u8) -> String {
    let letter = char::from(b'a' + count % 26);
    letter.to_string().repeat(usize::from(count / 26) + 1)
}
