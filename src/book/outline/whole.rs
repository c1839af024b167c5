//! Makes the outline of a whole book, or mends an earlier one after an edit.

use super::counters::Counters;
use super::landmarks::Outline;
use super::plan::ChapterPlan;
use super::survey::Surveyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths;
use crate::book::settings::Naming;
use std::sync::Arc;

impl Surveyed<'_> {
    /// Numbers a book, and reports ids that are used twice and blocks that are not closed. A book
    /// that has not been released has no `plans`.
    pub fn outline(self, plans: &[ChapterPlan], problems: &mut Vec<Diagnostic>) -> Outline {
        let mut outline = Outline::default();
        outline.ids.belong_to_chapters = self.manuscript.settings.names == Naming::Chapter;
        let mut counters = Counters::default();
        let no_plan = ChapterPlan::default();

        for (index, chapter) in self.manuscript.chapters.iter().enumerate() {
            let plan = plans.get(index).unwrap_or(&no_plan);
            let own = self.chapter(index, plan, &mut counters, &mut outline, problems);
            outline.chapters.push(Arc::new(own));

            for path in [&chapter.path, &chapter.page] {
                Arc::make_mut(&mut outline.paths).insert(paths::loosely(path), index);
            }
        }
        outline
    }

    /// The same from an `earlier` outline that had no fault, if the chapters that an edit has
    /// touched still have the same numbers and anchors, so that no other is affected.
    pub fn mended(self, earlier: &Outline, is_untouched: &[bool]) -> Option<Outline> {
        // Without a chapter that is as it was, the settings may have changed too.
        let mut chapters = self.manuscript.chapters.iter().enumerate();
        let has_same_chapters = earlier.chapters.len() == is_untouched.len()
            && is_untouched.contains(&true)
            && chapters.all(|(index, own)| earlier.chapters[index].first_page == own.page);
        if !has_same_chapters || earlier.ids.has_shared() {
            return None;
        }

        let mut outline = earlier.clone();
        outline.ids.remove_of(|chapter| !is_untouched[chapter]);

        let mut faults = Vec::new();
        for index in (0..is_untouched.len()).filter(|&index| !is_untouched[index]) {
            let mut counters = Counters::after(&earlier.chapters[index].earlier_counts);
            let plan = &ChapterPlan::default();
            let own = self.chapter(index, plan, &mut counters, &mut outline, &mut faults);
            if !own.is_like(&earlier.chapters[index]) {
                return None;
            }
            outline.chapters[index] = Arc::new(own);
        }
        (faults.is_empty() && outline.clashes.is_empty()).then_some(outline)
    }
}
