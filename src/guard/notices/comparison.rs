//! Shows a thing before and after, with what differs marked.

use super::context::NoticeMaker;
use crate::book::pictures::{self, ComparedSide};
use crate::document::{
    Block, BlockBody, ColumnAlignment, Inline, TextStyle, TextTable, TextVersion,
};
use crate::guard::format2::{ChangeNature, RecordedLine, TextPiece, Thing, ThingForm};
use crate::guard::recording::marking::{self, MarkedLine, MarkedPiece};
use crate::guard::recording::words;

/// A table or listing of no more lines than this is shown whole.
const SHOWN_WHOLE: usize = 12;

impl<'a> NoticeMaker<'a> {
    /// The blocks that show one change. An equation has none while the text around it shows it.
    pub fn compared(
        &self,
        nature: ChangeNature,
        before: Option<&Thing>,
        after: Option<&Thing>,
    ) -> Vec<Block<'a>> {
        let label = match nature {
            ChangeNature::Changed | ChangeNature::Unrecorded => "after",
            ChangeNature::Moved => "moved",
            ChangeNature::Added => "added",
            ChangeNature::Removed => "removed",
        };

        let mut bodies = Vec::new();
        match (before.filter(|_| nature == ChangeNature::Changed).zip(after), after.or(before)) {
            (Some((before, after)), _) => self.both(before, after, &mut bodies),
            (None, Some(only)) if nature == ChangeNature::Unrecorded => {
                bodies.push(BlockBody::Versions(vec![
                    self.unknown("before"),
                    self.whole(only, label),
                ]));
            }
            (None, Some(only)) => self.alone(only, label, &mut bodies),
            (None, None) => {}
        }
        bodies.into_iter().map(|body| self.block(body)).collect()
    }

    fn both(&self, before: &Thing, after: &Thing, bodies: &mut Vec<BlockBody<'a>>) {
        let is_same_data = before.has_data_of(after);
        if let (ThingForm::Equation(old), ThingForm::Equation(new)) = (&before.form, &after.form)
            && before.within != after.within
        {
            return bodies
                .push(BlockBody::ValueChange { before: old.clone(), after: Some(new.clone()) });
        }
        if before.is_value() && !is_same_data {
            let [before, after] = before.values_beside(after).map(String::from);
            return bodies.push(BlockBody::ValueChange { before, after: Some(after) });
        }
        if before.series != after.series
            && let Some(before) = self.name_of(before)
        {
            bodies.extend(
                self.name_of(after).map(|own| BlockBody::ValueChange { before, after: Some(own) }),
            );
        }
        if !is_same_data {
            bodies.extend(
                self.plates(self.side(Some(before), "before"), self.side(Some(after), "after")),
            );
        }

        let is_lost_image = matches!(before.form, ThingForm::Image(_)) && !is_same_data;
        match &before.text {
            Some(old) if !before.has_words_of(after, false) => {
                bodies.extend(self.versions(old, after.lines()))
            }
            None if is_lost_image => {
                bodies.push(BlockBody::Versions(vec![
                    self.unknown("before"),
                    self.whole(after, "after"),
                ]));
            }
            Some(_) | None => {}
        }
    }

    fn alone(&self, thing: &Thing, label: &'a str, bodies: &mut Vec<BlockBody<'a>>) {
        match &thing.form {
            ThingForm::Value { value, printed } if label == "removed" => {
                let before = printed.as_ref().unwrap_or(value).clone();
                bodies.push(BlockBody::ValueChange { before, after: None });
            }
            ThingForm::Figure(_) => {
                let mut side = self.side(Some(thing), label);
                if let Some(RecordedLine::Caption(caption)) = thing.lines().first() {
                    side.caption.push(Inline::computed(": "));
                    side.caption.extend(caption.iter().flat_map(|piece| self.recalled(piece)));
                }
                bodies.extend(self.plates(side, self.side(None, label)));
            }
            ThingForm::Image(_) if thing.text.is_none() => {
                bodies.push(BlockBody::Versions(vec![self.unknown(label)]))
            }
            ThingForm::Group if thing.lines().is_empty() => {
                let name = Vec::from_iter(self.name_of(thing).map(Inline::computed));
                let content = vec![self.block(BlockBody::Paragraph(name))];
                bodies.push(BlockBody::Versions(vec![TextVersion {
                    label: self.labels.get(label),
                    content,
                }]));
            }
            _ if thing.lines().is_empty() => {}
            _ => bodies.push(BlockBody::Versions(vec![self.whole(thing, label)])),
        }
    }

    fn side(&self, thing: Option<&Thing>, label: &'a str) -> ComparedSide<'a> {
        let figure = match thing.map(|thing| &thing.form) {
            Some(ThingForm::Figure(record)) => record.figure(&self.book.manuscript.registry).ok(),
            _ => None,
        };
        ComparedSide { figure, caption: vec![self.said(label)] }
    }

    fn plates(&self, before: ComparedSide<'a>, after: ComparedSide<'a>) -> Option<BlockBody<'a>> {
        let plates = pictures::comparison(before, after, self.labels).into_iter();
        let blocks: Vec<Block> =
            plates.map(|plate| self.block(BlockBody::Plate(Box::new(plate)))).collect();
        (!blocks.is_empty()).then_some(BlockBody::Row(blocks))
    }

    /// A side that an edition of format 1 has no record of.
    fn unknown(&self, label: &'a str) -> TextVersion<'a> {
        let words = Inline::Styled(TextStyle::Emphasis, vec![self.said("unrecorded")]);
        TextVersion {
            label: self.labels.get(label),
            content: vec![self.block(BlockBody::Paragraph(vec![words]))],
        }
    }

    fn whole(&self, thing: &Thing, label: &'a str) -> TextVersion<'a> {
        TextVersion { label: self.labels.get(label), content: self.unmarked(thing.lines()) }
    }

    /// Some lines, with nothing marked.
    pub fn unmarked(&self, lines: &[RecordedLine]) -> Vec<Block<'a>> {
        let lines: Vec<MarkedLine> = lines.iter().map(MarkedLine::of).collect();
        self.lines(&lines, TextStyle::Inserted)
    }

    /// The lines that differ. A table keeps its head, and a short one all its rows.
    fn versions(&self, before: &[RecordedLine], after: &[RecordedLine]) -> Option<BlockBody<'a>> {
        let is_short = before.len().max(after.len()) <= SHOWN_WHOLE;
        let is_row = |line: &RecordedLine| matches!(line, RecordedLine::Row(_));
        let is_row_or_code =
            |line: &RecordedLine| matches!(line, RecordedLine::Row(_) | RecordedLine::Code(_));
        let heads = [before, after].map(|lines| lines.iter().find(|line| is_row(line)));

        let hunks = marking::hunks(before, after);
        let changed = hunks.iter().filter(|hunk| hunk.is_changed());
        let is_in_lines = changed
            .flat_map(|hunk| hunk.before.iter().chain(&hunk.after))
            .any(|own| is_row_or_code(own.line));
        let is_context = |own: &MarkedLine| {
            let is_head = heads.iter().flatten().any(|&head| std::ptr::eq(head, own.line));
            is_in_lines && (is_head || (is_short && is_row_or_code(own.line)))
        };

        let (mut old, mut new) = (Vec::new(), Vec::new());
        for hunk in hunks {
            let is_changed = hunk.is_changed();
            old.extend(hunk.before.into_iter().filter(|line| is_changed || is_context(line)));
            new.extend(hunk.after.into_iter().filter(|line| is_changed || is_context(line)));
        }

        let version = |label, lines, style| TextVersion {
            label: self.labels.get(label),
            content: self.lines(lines, style),
        };
        Some(BlockBody::Versions(match (old.is_empty(), new.is_empty()) {
            (true, true) => return None,
            (true, false) => vec![version("added", &new, TextStyle::Inserted)],
            (false, true) => vec![version("removed", &old, TextStyle::Deleted)],
            (false, false) => vec![
                version("before", &old, TextStyle::Deleted),
                version("after", &new, TextStyle::Inserted),
            ],
        }))
    }

    /// `mark` is the style of what is marked.
    fn lines(&self, lines: &[MarkedLine], mark: TextStyle) -> Vec<Block<'a>> {
        let go_together = |one: &MarkedLine, next: &MarkedLine| {
            matches!(
                (one.line, next.line),
                (RecordedLine::Row(_), RecordedLine::Row(_))
                    | (RecordedLine::Code(_), RecordedLine::Code(_))
            )
        };
        lines.chunk_by(go_together).map(|run| self.block(self.run_of_lines(run, mark))).collect()
    }

    fn run_of_lines(&self, run: &[MarkedLine], mark: TextStyle) -> BlockBody<'a> {
        let mut rows: Vec<Vec<Vec<Inline>>> = run
            .iter()
            .map(|line| line.cells.iter().map(|cell| self.cell(cell, mark)).collect())
            .collect();

        let style = match run[0].line {
            RecordedLine::Row(_) => {
                let columns =
                    vec![ColumnAlignment::Unstated; rows.iter().map(Vec::len).max().unwrap_or(0)];
                let head = rows.remove(0);
                return BlockBody::Table(Box::new(TextTable { columns, head, rows }));
            }
            RecordedLine::Text(_) | RecordedLine::Caption(_) => None,
            RecordedLine::Heading(_) => Some(TextStyle::Strong),
            RecordedLine::Code(_) | RecordedLine::Mark(_) => Some(TextStyle::Typewriter),
        };

        let content = rows.concat().join(&Inline::HardBreak);
        BlockBody::Paragraph(match style {
            Some(style) => vec![Inline::Styled(style, content)],
            None => content,
        })
    }

    fn cell(&self, pieces: &[MarkedPiece], mark: TextStyle) -> Vec<Inline<'a>> {
        let mut inlines = Vec::new();

        for run in pieces.chunk_by(|one, next| one.is_changed == next.is_changed) {
            let mut content = Vec::new();
            for MarkedPiece { piece, is_changed } in run {
                for inline in self.recalled(piece) {
                    push_joined(&mut content, inline);
                }
                // A link may differ in nothing else.
                if let (TextPiece::Link(target, _), true) = (piece, is_changed) {
                    content.extend([Inline::computed(" "), Inline::Name(words::address(target))]);
                }
            }

            if run[0].is_changed {
                inlines.push(Inline::Styled(mark, content));
            } else {
                inlines.append(&mut content);
            }
        }
        inlines
    }
}

/// Adds an inline, and puts the words of one style together again.
fn push_joined<'a>(inlines: &mut Vec<Inline<'a>>, next: Inline<'a>) {
    match (inlines.last_mut(), next) {
        (Some(Inline::Styled(style, content)), Inline::Styled(same, more)) if *style == same => {
            for inline in more {
                push_joined(content, inline);
            }
        }
        (Some(Inline::Computed(words)), Inline::Computed(more)) => words.to_mut().push_str(&more),
        (_, next) => inlines.push(next),
    }
}
