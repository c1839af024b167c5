//! Several figures as one. Marks address their parts as if they stood one under another.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::directive::kind::RestorePart;
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::{
    FigurePanel, Marks, Presentation, Selector, Show, Subject, Table, TableCell, words,
};
use crate::maths::grid::Cell;
use crate::scene::{Lettering, Scene};
use std::ops::Range;
use std::sync::Arc;

pub const ALT: Label = Label::new("alt_figures", "A row of {count}. {parts}");

/// The stored row that comes before each part's own.
const PARTING: &str = "==";

/// A row of figures.
#[derive(Debug)]
pub struct FigureRow {
    /// What they were made from. A stored row has lost it.
    pub list: Option<Value>,
    pub parts: Vec<RowPart>,
}

/// One figure of a row.
#[derive(Debug)]
pub struct RowPart {
    pub kind: String,
    pub subject: Arc<dyn Subject>,
    pub caption: Lettering,
}

/// Reads a stored row.
pub fn restore(stored: &Stored, restore_part: RestorePart) -> Outcome<Arc<dyn Subject>> {
    let mut parts = Vec::new();
    for (rows, number) in stored.rows.split(|row| row == PARTING).skip(1).zip(1..) {
        let head = stored.setting(&part_key(number), |head| Some(head.to_string()))?;
        let mut head = head.split(' ');
        let kind = head.next().unwrap_or_default().to_string();

        let mut own = Stored::of_rows(rows.to_vec());
        for (key, word) in head.filter_map(|setting| setting.split_once('=')) {
            own = own.with(key, words::read_text(word));
        }
        let caption = Lettering::parse(&own.settings.remove("caption").unwrap_or_default())?;
        parts.push(RowPart { subject: restore_part(&kind, &own)?, kind, caption });
    }

    if parts.is_empty() {
        bail!("the row has no figures");
    }
    Ok(Arc::new(FigureRow { list: None, parts }))
}

fn part_key(number: usize) -> String {
    format!("part{number:03}")
}

impl FigureRow {
    /// Each part, with the rows that marks give it.
    fn placed(&self) -> impl Iterator<Item = (&RowPart, Range<usize>)> {
        self.parts.iter().scan(0, |top, part| {
            let start = *top;
            *top += part.subject.size().0;
            Some((part, start..*top))
        })
    }

    fn marks_of(part: &RowPart, rows: &Range<usize>, marks: &Marks) -> Outcome<Marks> {
        let mut own = marks.clone();
        own.keep_tints_of(rows.clone());
        part.subject.complete(&mut own)?;
        Ok(own)
    }

    fn marked(&self, marks: &Marks) -> impl Iterator<Item = (&RowPart, Marks)> {
        self.placed()
            .map(move |(part, rows)| (part, Self::marks_of(part, &rows, marks).unwrap_or_default()))
    }

    /// The first part, if all are of its kind.
    fn model(&self) -> Option<&dyn Subject> {
        let first = self.parts.first()?;
        self.parts.iter().all(|part| part.kind == first.kind).then_some(&*first.subject)
    }

    fn panels(&self, marks: &Marks, labels: &Labels) -> Vec<FigurePanel> {
        let panel = |(part, own): (&RowPart, Marks)| {
            let alt = crate::base::text::shorten(&part.subject.description(&own, labels), 200);
            FigurePanel::titled(part.subject.scene(&own, labels), &part.caption, alt)
        };
        self.marked(marks).map(panel).collect()
    }
}

impl Subject for FigureRow {
    fn noun(&self) -> &'static str {
        "a row of figures"
    }

    fn value(&self) -> Option<Value> {
        self.list.clone()
    }

    fn size(&self) -> (usize, usize) {
        let sizes = self.parts.iter().map(|part| part.subject.size());
        sizes.fold((0, 0), |all, own| (all.0 + own.0, all.1.max(own.1)))
    }

    fn scene(&self, marks: &Marks, labels: &Labels) -> Scene {
        FigurePanel::together(self.panels(marks, labels))
    }

    fn presentation(&self, marks: &Marks, labels: &Labels) -> Presentation {
        Presentation::Panels(self.panels(marks, labels))
    }

    fn description(&self, marks: &Marks, labels: &Labels) -> String {
        let part = |((part, own), number): ((&RowPart, Marks), usize)| {
            let name =
                if part.caption.is_empty() { number.to_string() } else { part.caption.words() };
            format!("{name}: {}", part.subject.description(&own, labels))
        };
        let parts: Vec<String> = self.marked(marks).zip(1..).take(30).map(part).collect();
        labels.fill(ALT, &[("count", &self.parts.len().to_string()), ("parts", &parts.join(". "))])
    }

    fn table(&self, marks: &Marks) -> Table {
        let mut rows = Vec::new();
        for (part, own) in self.marked(marks) {
            if !rows.is_empty() {
                rows.push(vec![TableCell::Gap]);
            }
            rows.extend(part.subject.table(&own).rows);
        }
        Table { rows }
    }

    fn stored(&self) -> Stored {
        let mut whole = Stored::default();
        for (part, number) in self.parts.iter().zip(1..) {
            let mut own = part.subject.stored();
            if !part.caption.is_empty() {
                own = own.with("caption", part.caption.written());
            }

            let mut head = vec![part.kind.clone()];
            head.extend(
                own.settings.iter().map(|(key, text)| format!("{key}={}", words::of_text(text))),
            );
            whole = whole.with(&part_key(number), head.join(" "));
            whole.rows.push(PARTING.into());
            whole.rows.extend(own.rows);
        }
        whole
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        self.model().map_or(&[], Subject::show_words)
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        let takes_it = |part: &RowPart| part.subject.mark_parameters().contains(&"highlight");
        if self.parts.iter().all(takes_it) { &["highlight"] } else { &[] }
    }

    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        let mut cells = Vec::new();
        for (part, rows) in self.placed() {
            let own = part.subject.select(selector)?;
            cells.extend(own.into_iter().map(|(r, c)| (rows.start + r, c)));
        }
        Ok(cells)
    }

    fn complete(&self, marks: &mut Marks) -> Outcome<()> {
        self.placed().try_for_each(|(part, rows)| Self::marks_of(part, &rows, marks).map(drop))
    }

    fn omission(&self, show: Show, marks: &Marks) -> Option<String> {
        self.marked(marks).find_map(|(part, own)| part.subject.omission(show, &own))
    }

    fn flaw(&self, marks: &Marks) -> Option<Diagnostic> {
        self.marked(marks).find_map(|(part, own)| part.subject.flaw(&own))
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        let other = (other as &dyn std::any::Any).downcast_ref::<Self>()?;

        let mut cells = Vec::new();
        for (place, (part, rows)) in self.placed().enumerate() {
            let twin = other.parts.get(place).filter(|twin| twin.kind == part.kind);
            let own = twin.and_then(|twin| part.subject.changes(&*twin.subject));
            cells.extend(own.into_iter().flatten().map(|(r, c)| (rows.start + r, c)));
        }
        Some(cells)
    }

    fn has_cells(&self) -> bool {
        self.parts.iter().all(|part| part.subject.has_cells())
    }

    fn is_abridged(&self) -> bool {
        self.parts.iter().any(|part| part.subject.is_abridged())
    }
}
