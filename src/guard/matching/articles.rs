//! Knows each chapter again: by its page, or else by what it holds.

use super::alignment::AlignedSide;
use super::signs::{ThingFamily, ThingSigns};
use crate::base::paths;
use crate::guard::format2::ArticleRecord;
use crate::guard::recording::current::CurrentArticle;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Signs that more chapters than this share, such as that of "Introduction", tell nothing.
const MOST_SHARING: usize = 8;

/// For each chapter, the released article that has its page.
pub fn by_page(released: &[ArticleRecord], current: &[CurrentArticle]) -> Vec<Option<usize>> {
    let mut pages: HashMap<String, usize> =
        released.iter().zip(0..).map(|(old, place)| (paths::loosely(&old.page), place)).collect();
    current.iter().map(|new| pages.remove(&paths::loosely(&new.record.page))).collect()
}

/// Gives each new chapter the article that has gone, if it holds most of that article's things.
pub fn follow_renamed(former: &mut [Option<usize>], old: &[AlignedSide], new: &[AlignedSide]) {
    let kept: HashSet<usize> = former.iter().flatten().copied().collect();

    let mut holders: HashMap<(ThingFamily, u64), Vec<usize>> = HashMap::new();
    for side in new.iter().filter(|side| former[side.article].is_none()) {
        for sign in side.signs.iter().flat_map(telling).collect::<HashSet<_>>() {
            holders.entry(sign).or_default().push(side.article);
        }
    }
    holders.retain(|_, chapters| chapters.len() <= MOST_SHARING);

    for gone in old.iter().filter(|side| !kept.contains(&side.article)) {
        let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
        for signs in &gone.signs {
            let holding = telling(signs).find_map(|sign| holders.get(&sign));
            for &chapter in holding.into_iter().flatten() {
                *votes.entry(chapter).or_default() += weight(signs);
            }
        }

        let total: usize = gone.signs.iter().map(weight).sum();
        let open = votes.into_iter().filter(|(chapter, _)| former[*chapter].is_none());
        if let Some((chapter, count)) = open.max_by_key(|(_, count)| *count)
            && 2 * count > total
        {
            former[chapter] = Some(gone.article);
        }
    }
}

/// The same, but a chapter that has lost its title and most of its things may be another article,
/// whose file has taken the name of one that was renamed.
pub fn follow_reused(former: &mut [Option<usize>], old: &[AlignedSide], new: &[AlignedSide]) {
    let is_estranged = |old: &AlignedSide, new: &AlignedSide| {
        if old.signs.first() == new.signs.first() {
            return false;
        }
        let held: HashSet<_> = new.signs.iter().flat_map(telling).collect();
        let kept = old.signs.iter().filter(|signs| telling(signs).any(|sign| held.contains(&sign)));
        2 * kept.map(weight).sum::<usize>() <= old.signs.iter().map(weight).sum()
    };

    let by_page = former.to_vec();
    for (place, side) in former.iter_mut().zip(new) {
        place.take_if(|place| is_estranged(&old[*place], side));
    }
    follow_renamed(former, old, new);

    let taken: HashSet<usize> = former.iter().flatten().copied().collect();
    for (place, by_page) in former.iter_mut().zip(by_page) {
        *place = place.or(by_page.filter(|own| !taken.contains(own)));
    }
}

fn telling(signs: &ThingSigns) -> impl Iterator<Item = (ThingFamily, u64)> {
    signs.name.into_iter().chain([signs.content]).map(|sign| (signs.family, sign))
}

/// A title and byline say more than a paragraph.
fn weight(signs: &ThingSigns) -> usize {
    if signs.family == ThingFamily::Head { 2 } else { 1 }
}
