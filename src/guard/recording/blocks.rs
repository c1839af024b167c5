//! Records each kind of block.

use super::pictures;
use super::recorder::{HEAD, Recorder};
use super::sited::{self, SitedThing};
use super::transcript::TICK;
use crate::document::{
    Block, BlockBody, Captioned, CaptionedKind, CitedWork, FigureBlock, Footnote, Heading,
    TextTable, TitledBlock, reference_wording,
};
use crate::guard::format2::{RecordedLine, TextPiece, Thing, ThingForm};

impl<'p> Recorder<'p> {
    fn blocks(&mut self, blocks: &'p [Block<'p>]) {
        for block in blocks {
            self.block(block);
        }
    }

    /// Records a block, in the open thing or as things of its own.
    pub fn block(&mut self, block: &'p Block<'p>) {
        self.innermost = Some(block.id);

        match &block.body {
            BlockBody::Title(title) => self.line(RecordedLine::Heading, title),
            BlockBody::Heading(heading) => self.heading(heading, block.start.unwrap_or(0)),
            BlockBody::Paragraph(content) | BlockBody::Bare(content) => {
                self.line(RecordedLine::Text, content);
            }
            BlockBody::Quote(content) => self.inset("> ", content),
            BlockBody::Row(content) => self.blocks(content),
            BlockBody::List { start, items } => self.list(*start, items),
            BlockBody::Code(listing) => {
                for line in listing.code.lines() {
                    self.push_line(RecordedLine::Code(line.trim_end().into()));
                }
            }
            BlockBody::Cell { lines, fold } => {
                if let Some(title) = fold {
                    self.push_line(RecordedLine::Mark(title.clone()));
                }
                for line in lines {
                    let ticks = TICK.repeat(line.ticks.len());
                    self.push_line(RecordedLine::Code(format!("{}{ticks}", line.code.trim_end())));
                }
            }
            BlockBody::Table(table) => self.table(table),
            BlockBody::Figure(figure) => self.figure(figure),
            BlockBody::Captioned(captioned) => self.captioned(captioned),
            BlockBody::Statement(statement) => self.statement(statement),
            BlockBody::Footnotes(notes) => self.footnotes(notes),
            BlockBody::Works(works) => self.works(works),

            BlockBody::Erratum { anchor, .. } => {
                if let Some(index) = self.directive_at(*anchor) {
                    self.erratum(index, Some(block.id));
                }
            }
            BlockBody::Errata(slot) => self.computed(slot.directive),
            BlockBody::Anchor(anchor) => self.anchor(anchor.unwrap_or("_")),

            // A rule says nothing, and no chapter has the others.
            BlockBody::Rule
            | BlockBody::Plate(_)
            | BlockBody::Checks(_)
            | BlockBody::Verdicts(_)
            | BlockBody::Glossary(_)
            | BlockBody::ErrataEntry(_)
            | BlockBody::ValueChange { .. }
            | BlockBody::Versions(_)
            | BlockBody::Notice(_) => {}
        }
    }

    fn directive_at(&self, anchor: Option<&str>) -> Option<usize> {
        self.directive_with_anchor.get(anchor?).copied()
    }

    fn heading(&mut self, heading: &'p Heading<'p>, offset: usize) {
        let mut sited = SitedThing::plain(ThingForm::Heading, offset);
        sited.thing.key = heading.anchor.unwrap_or("").into();
        self.holding(sited, |recorder| recorder.heading_line(heading));
    }

    /// Gives the open thing a heading and its anchor.
    pub fn heading_line(&mut self, heading: &'p Heading<'p>) {
        self.things[self.open.unwrap_or(HEAD)].anchors.extend(heading.anchor.map(String::from));
        self.line(RecordedLine::Heading, &heading.content);
    }

    fn list(&mut self, start: Option<u64>, items: &'p [Vec<Block<'p>>]) {
        for (count, item) in (0..).zip(items) {
            self.marker = match start {
                Some(start) => format!("{}. ", start.saturating_add(count)),
                None => "• ".into(),
            };
            let (first, later) = item.split_at(item.len().min(1));
            self.blocks(first);
            self.inset("– ", later);
        }
        self.marker.clear();
    }

    /// Blocks whose lines each start with a sign, as those of a quotation do.
    fn inset(&mut self, sign: &str, blocks: &'p [Block<'p>]) {
        let outer = self.indent.len();
        self.indent.push_str(sign);
        self.blocks(blocks);
        self.indent.truncate(outer);
    }

    fn table(&mut self, table: &'p TextTable<'p>) {
        for row in table.all_rows() {
            let cells = row.iter().map(|cell| self.transcriber.line(cell)).collect();
            self.push_line(RecordedLine::Row(cells));
            self.take_encounters();
        }
    }

    fn figure(&mut self, figure: &'p FigureBlock<'p>) {
        let id = self.id(figure.errata.directive);
        let Some(sited) = SitedThing::computed(self.book, id) else { return };
        self.is_recorded[id.index] = true;

        self.holding(sited, |recorder| {
            recorder.line(RecordedLine::Caption, &figure.caption.content);
            for mark in sited::marks(recorder.book, id, figure) {
                recorder.push_line(mark);
            }
        });
    }

    fn captioned(&mut self, captioned: &'p Captioned<'p>) {
        let Some(index) = self.directive_at(captioned.anchor) else { return };
        let form = match captioned.kind {
            CaptionedKind::Group => ThingForm::Group,
            CaptionedKind::Table => ThingForm::Table,
            CaptionedKind::Image => ThingForm::Image(String::new()),
        };

        let place =
            self.holding(SitedThing::of_directive(self.book, self.id(index), form), |own| {
                own.line(RecordedLine::Caption, &captioned.caption.content);
                own.blocks(&captioned.content);
            });
        if captioned.kind == CaptionedKind::Image {
            name_by_pictures(&mut self.things[place]);
        }
    }

    fn statement(&mut self, statement: &'p TitledBlock<'p>) {
        let Some(index) = self.directive_at(statement.anchor) else { return };
        let sited = SitedThing::of_directive(self.book, self.id(index), ThingForm::Statement);
        let is_numbered = sited.thing.number.is_some();

        self.holding(sited, |recorder| {
            if !is_numbered {
                let gap = if statement.problem.is_empty() { "" } else { " " };
                let mut name = vec![TextPiece::Words(format!("{}{gap}", statement.name))];
                name.append(&mut recorder.transcriber.line(&statement.problem));
                recorder.push_line(RecordedLine::Caption(name));
            }
            recorder.line(RecordedLine::Caption, &statement.title);
            recorder.blocks(&statement.content);
        });
    }

    /// Something at the end of the chapter, which belongs to the thing that first links to it.
    fn mentioned(&self, form: ThingForm, anchor: &str) -> SitedThing {
        let host = self.mentions.get(anchor).copied();
        let offset = host.map_or(0, |host| self.sites.things[host].offset);

        let mut sited = SitedThing::plain(form, offset);
        sited.site.host = host;
        sited
    }

    fn footnotes(&mut self, notes: &'p [Footnote<'p>]) {
        for note in notes {
            let mut sited = self.mentioned(ThingForm::Footnote, &note.anchor);
            if let Some(first) = note.content.first() {
                sited.site.offset = first.start.unwrap_or(0);
                sited.site.block = Some(first.id);
            }
            self.holding(sited, |recorder| recorder.blocks(&note.content));
        }
    }

    fn works(&mut self, works: &'p [CitedWork<'p>]) {
        for cited in works {
            let mut sited = self.mentioned(ThingForm::Work, &cited.anchor);
            sited.thing.key = cited.work.key.clone();

            // What only an erratum cites comes and goes with that.
            if sited.site.host.is_none() && self.mentions_in_errata.contains(cited.anchor.as_str())
            {
                continue;
            }

            let wording = reference_wording(cited, self.book.labels());
            sited.thing.text = Some(vec![RecordedLine::Text(self.transcriber.apart(&wording))]);
            self.add(sited);
        }
    }
}

/// Gives a numbered image the fingerprints of its pictures, and the first's path if it has no id.
fn name_by_pictures(image: &mut Thing) {
    let shown = pictures::in_thing(image);
    let prints: Vec<&str> =
        shown.iter().map(|own| own.fingerprint.as_deref().unwrap_or(&own.source)).collect();
    let (prints, first) = (prints.join(" "), shown.first().map(|first| first.source.clone()));

    image.form = ThingForm::Image(prints);
    if !image.named {
        image.key = first.unwrap_or_default();
    }
}
