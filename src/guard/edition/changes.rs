//! Pairs what was released with what the book holds now.

use super::{Content, Released};
use crate::book::DirectiveId;
use crate::guard::snapshot::difference;
use std::collections::{HashMap, VecDeque};

pub struct Pair<'a> {
    pub before: Option<&'a Released>,
    pub after: Option<&'a (DirectiveId, Released)>,
}

impl Pair<'_> {
    pub fn is_changed(&self) -> bool {
        self.before
            .zip(self.after)
            .is_some_and(|(before, (_, after))| before.content != after.content)
    }

    /// A changed or removed figure does, and so does a changed value that has a name.
    pub fn needs_erratum(&self) -> bool {
        self.before.is_some_and(|before| {
            if self.after.is_none() {
                before.is_figure()
            } else {
                self.is_changed() && (before.is_figure() || before.named)
            }
        })
    }

    /// What differs, one fact a line.
    pub fn details(&self) -> Vec<String> {
        match self
            .before
            .zip(self.after)
            .map(|(before, (_, after))| (&before.content, &after.content))
        {
            Some((Content::Figure(before), Content::Figure(after))) => {
                let others = [
                    (before.marks != after.marks, "its marks changed"),
                    (
                        (&before.kind, &before.settings) != (&after.kind, &after.settings),
                        "its kind or settings changed",
                    ),
                ];
                let others =
                    others.into_iter().filter(|(differs, _)| *differs).map(|(_, fact)| fact.into());
                difference::of_rows(&before.rows, &after.rows).into_iter().chain(others).collect()
            }
            Some((Content::Value(before), Content::Value(after))) if before != after => {
                vec![format!(
                    "it was {}, and is {}",
                    crate::base::text::shorten(before, 200),
                    crate::base::text::shorten(after, 200)
                )]
            }
            Some((before, after)) if before != after => vec!["its picture changed".into()],
            _ => Vec::new(),
        }
    }
}

/// Ways to know an item again, from the surest. A figure without an id is named by its
/// arguments and chapter, so it is also known by its content, and at last by its number.
const RECOGNITIONS: [fn(&Released) -> Option<String>; 7] = [
    |item| {
        (item.named || matches!(item.content, Content::Image(_)))
            .then(|| format!("{}\n{}", item.key, item.chapter))
    },
    |item| item.named.then(|| item.key.clone()),
    |item| {
        Some(format!(
            "{}\n{}\n{}",
            item.key,
            item.chapter,
            serde_json::to_string(&item.content).ok()?
        ))
    },
    |item| item.is_figure().then(|| serde_json::to_string(&item.content).ok()).flatten(),
    |item| Some(format!("{}\n{}", item.key, item.chapter)),
    |item| (!item.is_figure()).then(|| item.key.clone()),
    |item| Some(format!("{}\n{}", item.number.as_ref()?, item.chapter)),
];

/// For each released item, its place among the later ones.
pub fn partners(released: &[Released], current: &[&Released]) -> Vec<Option<usize>> {
    let mut partner: Vec<Option<usize>> = vec![None; released.len()];
    let mut is_taken = vec![false; current.len()];
    for (round, recognise) in RECOGNITIONS.iter().enumerate() {
        let sign = |item: &Released| Some((item.is_figure(), recognise(item)?));
        let mut free: HashMap<(bool, String), VecDeque<usize>> = HashMap::new();
        for (k, item) in current.iter().enumerate().filter(|(k, _)| !is_taken[*k]) {
            sign(item).into_iter().for_each(|sign| free.entry(sign).or_default().push_back(k));
        }
        // A figure that had an id is not just whichever one has its number now.
        let is_sought = |item: &Released| round + 1 < RECOGNITIONS.len() || !item.named;
        for (item, partner) in released
            .iter()
            .zip(&mut partner)
            .filter(|(item, partner)| partner.is_none() && is_sought(item))
        {
            *partner = sign(item).and_then(|sign| free.get_mut(&sign)?.pop_front());
            partner.iter().for_each(|&k| is_taken[k] = true);
        }
    }
    partner
}

/// The released items come first, in their order.
pub fn pair<'a>(released: &'a [Released], current: &'a [(DirectiveId, Released)]) -> Vec<Pair<'a>> {
    let partner = partners(released, &current.iter().map(|(_, item)| item).collect::<Vec<_>>());
    let mut is_taken = vec![false; current.len()];
    partner.iter().flatten().for_each(|&k| is_taken[k] = true);
    let old = released.iter().zip(partner).map(|(before, partner)| Pair {
        before: Some(before),
        after: partner.map(|k| &current[k]),
    });
    let new = current
        .iter()
        .zip(is_taken)
        .filter(|(_, taken)| !taken)
        .map(|(after, _)| Pair { before: None, after: Some(after) });
    old.chain(new).collect()
}
