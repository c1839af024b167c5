//! A whole figure, and each form in which a reader meets it. Its notice is part of them all.

use super::formats;
use super::marks::{Highlight, Marks, Meaning, Show};
use super::presentation::Presentation;
use super::subject::{LONGEST_DESCRIPTION, Subject};
use super::table::Table;
use crate::base::labels::{Label, Labels};
use crate::base::text;
use crate::maths::grid::Cell;
use crate::maths::named::Notice;
use crate::scene::{Face, Role, Scene};
use crate::syntax::tex::writing::characters;
use std::sync::Arc;

/// A subject with its marks.
#[derive(Debug, Clone)]
pub struct Figure {
    /// The directive's word, by which a stored figure finds the kind that can read it.
    pub kind: String,
    pub subject: Arc<dyn Subject>,
    pub marks: Marks,
}

/// A notice in full and in brief, as labels that a book can translate.
pub fn notice_labels(notice: &'static Notice) -> [Label; 2] {
    [Label::new(&notice.key, &notice.text), Label::new(&notice.brief_key, &notice.brief)]
}

impl Figure {
    /// Its picture.
    pub fn scene(&self, labels: &Labels) -> Scene {
        let scene = self.subject.scene(&self.marks, labels);
        match self.notice(labels) {
            Some(notice) => scene.with_legend(&notice, Role::Miss, 16, Face::Upright),
            None => scene,
        }
    }

    /// How it is set on a line of its own. A notice must be in the picture itself.
    pub fn presentation(&self, labels: &Labels) -> Presentation {
        match self.marks.notice {
            Some(_) => Presentation::Whole,
            None => self.subject.presentation(&self.marks, labels),
        }
    }

    /// What must be said wherever it is shown.
    pub fn notice(&self, labels: &Labels) -> Option<String> {
        let [full, _] = notice_labels(self.marks.notice?);
        Some(labels.fill(full, &[]))
    }

    /// The alt text that is made from its data.
    pub fn alt_text(&self, labels: &Labels) -> String {
        let description = self.subject.description(&self.marks, labels);
        let description = text::shorten(&description, LONGEST_DESCRIPTION);

        match self.marks.notice.map(notice_labels) {
            Some([_, brief]) => format!("{}. {description}.", labels.fill(brief, &[])),
            None => format!("{description}."),
        }
    }

    /// Its data, less what its marks hide.
    pub fn table(&self) -> Table {
        self.subject.table(&self.marks)
    }

    /// The same as CSV.
    pub fn csv(&self) -> String {
        formats::csv(&self.subject.sheet(&self.marks))
    }

    /// TeX for use in mathematics.
    pub fn latex(&self, labels: &Labels) -> String {
        let body = characters::spelt_out(&self.subject.latex(&self.marks));
        match self.notice(labels) {
            Some(notice) => {
                format!("% {}.\n{body}", text::single_spaced(&notice).replace('’', "'"))
            }
            None => body,
        }
    }

    /// The same puzzle, with its answer shown.
    pub fn solved(&self) -> Self {
        let mut solved = self.clone();
        solved.marks.show.insert(Show::SOLUTION);
        solved
    }

    /// Makes some cells its only tint.
    pub fn tint_only(&mut self, mut cells: Vec<Cell>) {
        cells.sort_unstable();
        self.marks.highlights = vec![Highlight { meaning: Meaning::Unexplained, cells }];
    }
}
