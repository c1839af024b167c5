//! Tells a link that leads somewhere else from one whose target has only been renamed.

use super::words;
use crate::guard::format2::{ArticleRecord, LinkTarget, RecordedLine, TextPiece};
use rayon::prelude::*;
use std::collections::HashMap;
use std::slice;

/// Gives each link within the book the id of what it leads to.
pub fn identify(articles: &mut [ArticleRecord]) {
    let mut ids: HashMap<String, HashMap<String, String>> = HashMap::new();
    for article in articles.iter() {
        let of_page = ids.entry(article.page.clone()).or_default();
        of_page.insert(String::new(), article.id.clone());

        for thing in &article.things {
            of_page.extend(thing.anchors.iter().map(|own| (own.clone(), thing.id.clone())));
        }
    }

    articles.par_iter_mut().for_each(|article| {
        for line in article.things.iter_mut().flat_map(|thing| thing.text.iter_mut().flatten()) {
            match line {
                RecordedLine::Text(pieces)
                | RecordedLine::Heading(pieces)
                | RecordedLine::Caption(pieces) => {
                    identify_in(pieces, &ids);
                }
                RecordedLine::Row(cells) => {
                    for cell in cells {
                        identify_in(cell, &ids);
                    }
                }
                RecordedLine::Code(_) | RecordedLine::Mark(_) => {}
            }
        }
    });
}

/// `ids` are by page and anchor.
fn identify_in(pieces: &mut [TextPiece], ids: &HashMap<String, HashMap<String, String>>) {
    for piece in pieces {
        let targets = match piece {
            TextPiece::Link(target, _) | TextPiece::Reference(target, _) => slice::from_mut(target),
            TextPiece::Formula(formula) => &mut formula.targets,
            TextPiece::Styled(_, content) => {
                identify_in(content, ids);
                continue;
            }
            _ => continue,
        };

        for target in targets {
            if let LinkTarget::Inside { page, anchor, id } = target {
                *id = ids.get(page).and_then(|of_page| of_page.get(anchor)).cloned();
            }
        }
    }
}

/// Whether two texts have as many links, and each leads where its fellow does.
pub fn lead_alike(before: &[RecordedLine], after: &[RecordedLine]) -> bool {
    let (before, after) = (targets(before), targets(after));
    before.len() == after.len()
        && before.into_iter().zip(after).all(|(old, new)| is_same_place(old, new))
}

fn targets(lines: &[RecordedLine]) -> Vec<&LinkTarget> {
    let targets = words::pieces(lines).into_iter().flat_map(|piece| match piece {
        TextPiece::Link(target, _) | TextPiece::Reference(target, _) => slice::from_ref(target),
        TextPiece::Formula(formula) => &formula.targets,
        _ => &[],
    });
    targets.collect()
}

fn is_same_place(old: &LinkTarget, new: &LinkTarget) -> bool {
    match (old, new) {
        (LinkTarget::Inside { id: Some(old), .. }, LinkTarget::Inside { id: Some(new), .. })
            if old == new =>
        {
            true
        }
        // The anchor of a cited work is the same on any page that its chapter may have.
        (LinkTarget::Inside { anchor, id: None, .. }, LinkTarget::Inside { anchor: new, .. })
            if anchor.starts_with('_') =>
        {
            anchor == new
        }
        _ => words::address(old) == words::address(new),
    }
}
