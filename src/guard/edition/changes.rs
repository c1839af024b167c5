//! Pairs what was released with what the book holds now.

use super::items::CurrentItem;
use super::{Content, Released};
use crate::base::text;
use crate::guard::snapshot::difference;
use std::collections::{HashMap, VecDeque};

/// One item, then and now. What is new has no `before`, and what was removed has no `after`.
pub struct Pair<'a> {
    pub before: Option<&'a Released>,
    pub after: Option<&'a CurrentItem>,
}

impl Pair<'_> {
    /// Whether it is in both, and shows something else.
    pub fn is_changed(&self) -> bool {
        match (self.before, self.after) {
            (Some(before), Some(after)) => !before.content.is_kept_by(&after.item.content),
            _ => false,
        }
    }

    /// A changed or removed figure does, and so does a changed value that has a name.
    pub fn needs_erratum(&self) -> bool {
        match (self.before, self.after) {
            (None, _) => false,
            (Some(before), None) => before.is_figure(),
            (Some(before), Some(_)) => self.is_changed() && (before.is_figure() || before.named),
        }
    }

    /// What differs, one fact a line.
    pub fn details(&self) -> Vec<String> {
        let (Some(before), Some(after)) = (self.before, self.after) else { return Vec::new() };

        match (&before.content, &after.item.content) {
            (old, new) if old.is_kept_by(new) => Vec::new(),
            (Content::Figure(old), Content::Figure(new)) => {
                let mut facts = difference::of_rows(&old.rows, &new.rows);
                if old.marks != new.marks {
                    facts.push("its marks changed".into());
                }
                if old.kind != new.kind || old.settings != new.settings {
                    facts.push("its kind or settings changed".into());
                }
                facts
            }
            (Content::Value(old), Content::Value(new)) => {
                let (old, new) = (text::shorten(old, 200), text::shorten(new, 200));
                vec![format!("it was {old}, and is {new}")]
            }
            _ => vec!["its picture changed".into()],
        }
    }
}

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
pub fn partners(released: &[Released], later: &[&Released]) -> Vec<Option<usize>> {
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

/// The released items in their order, and then those that are new.
pub fn pair<'a>(released: &'a [Released], current: &'a [CurrentItem]) -> Vec<Pair<'a>> {
    let items: Vec<&Released> = current.iter().map(|current| &current.item).collect();
    let mut unpaired: Vec<Option<&CurrentItem>> = current.iter().map(Some).collect();

    let mut pairs = Vec::new();
    for (before, partner) in released.iter().zip(partners(released, &items)) {
        let after = partner.and_then(|place| unpaired[place].take());
        pairs.push(Pair { before: Some(before), after });
    }
    for after in unpaired.into_iter().flatten() {
        pairs.push(Pair { before: None, after: Some(after) });
    }
    pairs
}
