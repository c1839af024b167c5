//! Plans the numbers and anchors of a released book. What is published keeps its own, and what is
//! new fits in between.

use super::anchors;
use super::lineage::Lineage;
use crate::base::text;
use crate::book::Book;
use crate::book::outline::{ChapterPlan, LineNumberSource, NumberSite, Series};
use crate::book::settings::Numbering;
use crate::guard::matching::ThingPlace;
use crate::guard::recording::current::CurrentArticle;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Something that needs a number.
struct NumberSlot<'a> {
    chapter: usize,
    site: NumberSite,
    offset: usize,
    series: &'static str,
    /// What counting gave it.
    counted: &'a str,
    /// What its author or an edition has given it.
    fixed: Option<&'a str>,
    /// The `<<figures>>` that it is a part of.
    group: Option<usize>,
}

/// The numbers of one series that nothing new may have.
#[derive(Default)]
struct TakenNumbers {
    all: HashSet<String>,
    /// How many letters have been tried after each stem.
    lettered: HashMap<String, usize>,
}

/// A plan for each chapter. `None` if counting has given the book all that it must keep.
pub fn plan(
    book: &Book,
    current: &[CurrentArticle],
    lineage: &Lineage,
) -> Option<Vec<ChapterPlan>> {
    let mut plans: Vec<ChapterPlan> = current.iter().map(|_| ChapterPlan::default()).collect();
    let mut differs = false;

    for (chapter, plan) in plans.iter_mut().enumerate() {
        differs |= anchors::keep(plan, book, chapter, &current[chapter], lineage);
    }
    if !lineage.renumbers {
        if lineage.numbering == Numbering::Chapter {
            differs |= keep_chapter_numbers(&mut plans, lineage);
        }
        differs |= keep_numbers(&mut plans, slots(book, current, lineage), lineage);
    }
    differs.then_some(plans)
}

/// Returns whether any chapter's number is not its place.
fn keep_chapter_numbers(plans: &mut [ChapterPlan], lineage: &Lineage) -> bool {
    let mut taken = TakenNumbers::default();
    taken.all.extend(lineage.published.articles.iter().filter_map(|old| old.number.clone()));

    let fixed = (0..plans.len()).map(|chapter| lineage.former_article(chapter)?.number.as_deref());
    let numbers = taken.fill(&fixed.collect::<Vec<_>>(), "");

    let differs = numbers.iter().zip(1..).any(|(own, place): (_, usize)| *own != place.to_string());
    for (plan, number) in plans.iter_mut().zip(numbers) {
        plan.own_number = Some(number);
    }
    differs
}

/// All that has a number, in the order of the book.
fn slots<'a>(
    book: &'a Book,
    current: &[CurrentArticle],
    lineage: &Lineage<'a>,
) -> Vec<NumberSlot<'a>> {
    let mut slots = Vec::new();

    for (chapter, CurrentArticle { record, sites }) in current.iter().enumerate() {
        let mut kept: HashMap<NumberSite, &str> = HashMap::new();
        for (place, (thing, site)) in record.things.iter().zip(&sites.things).enumerate() {
            let number = lineage.kept_number(ThingPlace { article: chapter, thing: place }, thing);
            kept.extend(site.origin.zip(number.map(String::as_str)));
        }

        let (own, outline) = (&book.manuscript.chapters[chapter], &book.outline.chapters[chapter]);
        let slot = |site, offset, series: Series, counted: &'a str, is_pinned: bool| {
            let fixed = if is_pinned { Some(counted) } else { kept.get(&site).copied() };
            NumberSlot {
                chapter,
                site,
                offset,
                series: series.label(),
                counted,
                fixed,
                group: None,
            }
        };

        let mut found = Vec::new();
        for (&index, landmark) in &outline.directives {
            let (Some(series), Some(number)) = (landmark.series, &landmark.number) else {
                continue;
            };
            let is_pinned = own.calls[index].as_ref().is_some_and(|call| call.has("number"));
            let site = NumberSite::Directive(index);
            let slot = slot(site, landmark.span.start, series, number, is_pinned);
            found.push(NumberSlot { group: landmark.group, ..slot });
        }
        for (&formula, lines) in &outline.formulas {
            for line in lines.iter().filter(|line| line.source != LineNumberSource::Shown) {
                let site = NumberSite::Line { formula, line: line.line };
                let is_pinned = line.source == LineNumberSource::Pinned;
                let offset = own.formulas[formula].tex.start;
                found.push(slot(site, offset, Series::Equation, &line.number, is_pinned));
            }
        }

        // The lines of a formula share an offset, and stay in their order.
        found.sort_by_key(|slot| slot.offset);
        slots.append(&mut found);
    }
    slots
}

/// Returns whether any number is not what counting gave.
fn keep_numbers(plans: &mut [ChapterPlan], slots: Vec<NumberSlot>, lineage: &Lineage) -> bool {
    // A count runs through the whole book, or through one article.
    let run_of = |article: usize| if lineage.numbering == Numbering::Book { 0 } else { article };

    let mut taken: HashMap<(usize, &str), TakenNumbers> = HashMap::new();
    let mut released_runs: HashSet<(usize, &str)> = HashSet::new();
    for (old, &article) in lineage.published.articles.iter().zip(&lineage.successors) {
        let traces = old.traces.iter().filter(|trace| !trace.renumbered);
        let things = old.things.iter().map(|thing| (&thing.series, &thing.number));

        for (series, number) in things.chain(traces.map(|trace| (&trace.series, &trace.number))) {
            let Some(number) = number else { continue };
            taken.entry((lineage.scope(article), series)).or_default().all.insert(number.clone());
            released_runs.insert((run_of(article), series));
        }
    }

    let mut runs: BTreeMap<(usize, &str), Vec<NumberSlot>> = BTreeMap::new();
    for slot in slots {
        let own = taken.entry((lineage.scope(slot.chapter), slot.series)).or_default();
        own.all.extend(slot.fixed.map(String::from));
        if slot.fixed.is_some_and(|fixed| fixed != slot.counted) {
            released_runs.insert((run_of(slot.chapter), slot.series));
        }
        runs.entry((run_of(slot.chapter), slot.series)).or_default().push(slot);
    }

    let mut differs = false;
    for ((run, series), slots) in runs.into_iter().filter(|(key, _)| released_runs.contains(key)) {
        let prefix = plans[run].own_number.as_ref().map_or(String::new(), |own| format!("{own}."));
        let taken = taken.entry((lineage.scope(run), series)).or_default();

        for (slot, number) in slots.iter().zip(number_run(&slots, &prefix, taken)) {
            // A part that is pinned is captioned as a whole figure, unless the plan has it.
            differs |= number != slot.counted || (slot.group.is_some() && slot.fixed.is_some());
            plans[slot.chapter].numbers.insert(slot.site, number);
        }
    }
    differs
}

/// The numbers of one count, in which groups have parts.
fn number_run(slots: &[NumberSlot], prefix: &str, taken: &mut TakenNumbers) -> Vec<String> {
    let wholes: Vec<&[NumberSlot]> = slots.chunk_by(|_, next| next.group.is_some()).collect();

    // A figure that has been given parts passes its number to the new group.
    let fixed = wholes.iter().map(|whole| {
        let of_parts =
            whole[1..].iter().filter_map(|part| part.fixed.filter(|own| *own != part.counted));
        match of_parts.filter(|number| !number.contains('(')).collect::<Vec<_>>()[..] {
            [only] => whole[0].fixed.or(Some(only)),
            _ => whole[0].fixed,
        }
    });
    let of_wholes = taken.fill(&fixed.collect::<Vec<_>>(), prefix);

    let mut numbers = Vec::new();
    for (whole, number) in wholes.iter().zip(of_wholes) {
        numbers.push(number.clone());
        for part in &whole[1..] {
            numbers.push(match part.fixed.filter(|own| *own != number) {
                Some(own) => own.into(),
                None => taken.with_letter(&format!("{number}("), ")"),
            });
        }
    }
    numbers
}

impl TakenNumbers {
    /// Fills the gaps in a count: with whole numbers where they fit, and else with letters.
    fn fill(&mut self, fixed: &[Option<&str>], prefix: &str) -> Vec<String> {
        let count_of = |number: Option<&str>| {
            let (digits, _) =
                text::split_while(number?.strip_prefix(prefix)?, |c| c.is_ascii_digit());
            digits.parse::<u32>().ok().map(u64::from)
        };

        let mut bounds = vec![None; fixed.len()];
        for place in (1..fixed.len()).rev() {
            bounds[place - 1] = count_of(fixed[place]).or(bounds[place]);
        }

        let mut last = 0;
        let mut numbers = Vec::new();
        for (own, bound) in fixed.iter().zip(bounds) {
            if let Some(number) = own {
                last = count_of(*own).unwrap_or(last);
                numbers.push(number.to_string());
                continue;
            }

            let mut counts = last + 1..bound.unwrap_or(u64::MAX);
            numbers.push(match counts.find(|count| self.all.insert(format!("{prefix}{count}"))) {
                Some(count) => {
                    last = count;
                    format!("{prefix}{count}")
                }
                None => {
                    last = last.max(bound.unwrap_or(0).saturating_sub(1));
                    self.with_letter(&format!("{prefix}{last}"), "")
                }
            });
        }
        numbers
    }

    /// Takes the first free number that has letters between a stem and an ending.
    fn with_letter(&mut self, stem: &str, ending: &str) -> String {
        let tried = self.lettered.entry(stem.into()).or_default();
        loop {
            *tried += 1;
            let number = format!("{stem}{}{ending}", letters(*tried));
            if self.all.insert(number.clone()) {
                return number;
            }
        }
    }
}

/// From 1: a to z, then aa, ab and so on.
fn letters(count: usize) -> String {
    let Some(before) = count.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(before / 26), char::from(b'a' + (before % 26) as u8))
}
