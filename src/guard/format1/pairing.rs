//! How the first release knew an item again in a later record. The errata in its records are
//! followed to their subjects by this, and so keep their meaning.

use super::edition::{Content, Released};
use std::collections::{HashMap, VecDeque};

/// A way to know an item again. A figure without an id is named by its arguments and chapter, so
/// it is also known by its content, and at last by its number.
#[derive(Clone, Copy, PartialEq)]
enum Recognition {
    NameInChapter,
    Name,
    KeyAndContentInChapter,
    FigureContent,
    KeyInChapter,
    ValueKey,
    NumberInChapter,
}

impl Recognition {
    const SUREST_FIRST: [Self; 7] = [
        Self::NameInChapter,
        Self::Name,
        Self::KeyAndContentInChapter,
        Self::FigureContent,
        Self::KeyInChapter,
        Self::ValueKey,
        Self::NumberInChapter,
    ];

    /// What two items share if they are one. `None` if this way does not apply to the item.
    fn sign(self, item: &Released) -> Option<String> {
        let Released { key, chapter, .. } = item;
        let content = || serde_json::to_string(&item.content).ok();
        let is_image = matches!(item.content, Content::Image(_));

        let sign = match self {
            Self::NameInChapter if item.named || is_image => format!("{key}\n{chapter}"),
            Self::Name if item.named => key.clone(),
            Self::KeyAndContentInChapter => format!("{key}\n{chapter}\n{}", content()?),
            Self::FigureContent if item.is_figure() => content()?,
            Self::KeyInChapter => format!("{key}\n{chapter}"),
            Self::ValueKey if !item.is_figure() => key.clone(),
            Self::NumberInChapter => format!("{}\n{chapter}", item.number.as_ref()?),
            Self::NameInChapter | Self::Name | Self::FigureContent | Self::ValueKey => return None,
        };

        // A figure never becomes a value.
        Some(format!("{}\n{sign}", item.is_figure()))
    }
}

/// For each released item, its place among the later ones.
pub fn partners(released: &[Released], later: &[Released]) -> Vec<Option<usize>> {
    let mut partners: Vec<Option<usize>> = vec![None; released.len()];
    let mut is_taken = vec![false; later.len()];

    for recognition in Recognition::SUREST_FIRST {
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (place, item) in later.iter().enumerate().filter(|(place, _)| !is_taken[*place]) {
            if let Some(sign) = recognition.sign(item) {
                free.entry(sign).or_default().push_back(place);
            }
        }

        for (item, partner) in released.iter().zip(&mut partners) {
            // A figure that had an id is not just whichever one has its number now.
            let is_too_loose = item.named && recognition == Recognition::NumberInChapter;
            if partner.is_none()
                && !is_too_loose
                && let Some(sign) = recognition.sign(item)
                && let Some(place) = free.get_mut(&sign).and_then(VecDeque::pop_front)
            {
                *partner = Some(place);
                is_taken[place] = true;
            }
        }
    }
    partners
}
