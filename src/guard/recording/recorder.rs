//! Walks the page of each chapter, and cuts it into things.
//!
//! A thing is a whole block, such as a paragraph, a list or a proof. Whatever has a number or a
//! name inside it is a thing of its own as well.

use super::current::{ArticleSites, CurrentArticle, ErratumSite};
use super::sited::{self, SitedThing};
use super::transcript::{Encounter, TICK, Transcriber};
use super::{head, pictures};
use crate::book::errata::ErratumForm;
use crate::book::evaluate::Product;
use crate::book::resolve::ResolvedChapters;
use crate::book::{Book, DirectiveId};
use crate::document::{
    Block, BlockBody, BlockId, Captioned, CaptionedKind, CitedWork, FigureBlock, Footnote, Heading,
    Inline, TexFormula, TextTable, TitledBlock, plain_text, reference_wording,
};
use crate::guard::format2::{RecordedLine, TextPiece, Thing, ThingForm};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};

/// The head is the first thing of every article.
const HEAD: usize = 0;

/// Every chapter of a book.
pub fn record(book: &Book) -> Vec<CurrentArticle> {
    let chapters = ResolvedChapters::sketch(book, &mut Vec::new());
    let all = (0..book.manuscript.chapters.len()).into_par_iter();
    all.map(|chapter| Recorder::new(&chapters, chapter).article()).collect()
}

struct Recorder<'p> {
    chapters: &'p ResolvedChapters<'p>,
    book: &'p Book,
    chapter: usize,
    transcriber: Transcriber<'p>,
    things: Vec<Thing>,
    sites: ArticleSites,

    /// The thing that takes the next line. A passage is made only once it has one.
    open: Option<usize>,
    /// The block that would then be that passage.
    outermost: Option<&'p Block<'p>>,
    /// The block that is being read.
    innermost: Option<BlockId>,
    /// What an erratum would follow here.
    last: usize,
    /// What goes before the next line: the bullet or number of an item.
    marker: String,
    /// What goes before that, and before every line of a quotation or an inner list.
    indent: String,

    /// The first thing that links to each footnote and cited work.
    mentions: HashMap<&'p str, usize>,
    mentions_in_errata: HashSet<&'p str>,
    directive_with_anchor: HashMap<&'p str, usize>,
    is_recorded: Vec<bool>,
}

impl<'p> Recorder<'p> {
    fn new(chapters: &'p ResolvedChapters<'p>, chapter: usize) -> Self {
        let book = chapters.book();
        let landmarks = book.outline.chapters[chapter].directives.iter();
        Self {
            chapters,
            book,
            chapter,
            transcriber: Transcriber::new(book, chapter, chapters.page(chapter)),
            things: Vec::new(),
            sites: ArticleSites::default(),
            open: None,
            outermost: None,
            innermost: None,
            last: HEAD,
            marker: String::new(),
            indent: String::new(),
            mentions: HashMap::new(),
            mentions_in_errata: HashSet::new(),
            directive_with_anchor: landmarks.map(|(&at, own)| (own.anchor.as_str(), at)).collect(),
            is_recorded: vec![false; book.manuscript.chapters[chapter].calls.len()],
        }
    }

    fn article(mut self) -> CurrentArticle {
        let chapters = self.chapters;
        self.head();

        let page = chapters.page(self.chapter);
        self.outermost_blocks(page.content.iter());
        let in_chapter = self.things.len();
        self.outermost_blocks(chapters.solutions(self.chapter));
        let in_solutions =
            self.things[in_chapter..].iter().flat_map(|thing| &thing.anchors).cloned().collect();
        self.note_what_is_set_apart(in_chapter);

        // These are in no block: the values in errata and in alt text.
        (self.open, self.innermost) = (None, None);
        for index in 0..self.is_recorded.len() {
            self.computed(index);
        }

        for (thing, site) in self.things.iter().zip(&mut self.sites.things) {
            site.own_anchors = thing.anchors.len();
        }
        let mut record = head::article(self.book, self.chapter);
        (record.things, record.in_solutions) = (self.things, in_solutions);
        CurrentArticle { record, sites: self.sites }
    }

    fn outermost_blocks(&mut self, blocks: impl Iterator<Item = &'p Block<'p>>) {
        for block in blocks {
            (self.open, self.outermost) = (None, Some(block));
            self.block(block);
        }
    }

    /// A footnote or a solution may be written just before an erratum, though it is shown elsewhere.
    /// The things from `first_solution` on are those of the solutions.
    fn note_what_is_set_apart(&mut self, first_solution: usize) {
        let ArticleSites { things: sites, errata } = &mut self.sites;
        let is_apart = |&own: &usize| {
            self.things[own].form == ThingForm::Footnote
                || (own >= first_solution && sites[own].host.is_none())
        };
        let apart: BTreeMap<usize, usize> =
            (0..sites.len()).filter(is_apart).map(|own| (sites[own].offset, own)).collect();

        for erratum in errata {
            let offset = self.book.manuscript.chapters[self.chapter].spans[erratum.directive].start;
            let last = apart
                .range(..offset)
                .next_back()
                .filter(|(start, _)| **start > sites[erratum.after].offset);
            erratum.after_in_source = last.map(|(_, &thing)| thing);
        }
    }

    fn id(&self, index: usize) -> DirectiveId {
        DirectiveId { chapter: self.chapter, index }
    }

    fn head(&mut self) {
        let page = self.chapters.page(self.chapter);
        self.open = Some(self.add(SitedThing::plain(ThingForm::Head, 0)));

        for block in &page.opening {
            match &block.body {
                BlockBody::Heading(heading) => self.heading_line(heading),
                _ => self.block(block),
            }
        }
        self.line(RecordedLine::Text, &page.byline.subtitle_content);
        for line in head::imprint(self.book, self.chapter, page) {
            self.push_line(line);
        }
        self.line(RecordedLine::Text, &page.byline.summary_content);
    }

    /// Adds a thing inside the open one, and gives its place.
    fn add(&mut self, SitedThing { thing, mut site }: SitedThing) -> usize {
        site.host = site.host.or(self.open);
        site.block = site.block.or(self.innermost);
        self.things.push(thing);
        self.sites.things.push(site);
        self.things.len() - 1
    }

    /// Adds a thing, with whatever `fill` reads as its content.
    fn holding(&mut self, sited: SitedThing, fill: impl FnOnce(&mut Self)) -> usize {
        let place = self.add(sited);
        let outer = self.open.replace(place);
        self.last = place;

        fill(self);
        (self.open, self.last) = (outer, place);
        place
    }

    fn push_line(&mut self, line: RecordedLine) {
        let open = self.open.unwrap_or_else(|| {
            let offset = self.outermost.and_then(|block| block.start).unwrap_or(0);
            let mut passage = SitedThing::plain(ThingForm::Passage, offset);
            passage.site.block = self.outermost.map(|block| block.id);
            self.add(passage)
        });
        (self.open, self.last) = (Some(open), open);
        self.things[open].text.get_or_insert_default().push(line);
    }

    fn line(&mut self, kind: fn(Vec<TextPiece>) -> RecordedLine, inlines: &'p [Inline<'p>]) {
        let mut pieces = self.transcriber.line(inlines);
        if !pieces.is_empty() {
            let start = self.indent.clone() + &std::mem::take(&mut self.marker);
            if !start.is_empty() {
                pieces.insert(0, TextPiece::Words(start));
            }
            self.push_line(kind(pieces));
        }
        self.take_encounters();
    }

    fn take_encounters(&mut self) {
        for encounter in std::mem::take(&mut self.transcriber.encounters) {
            match encounter {
                Encounter::Directive(index) => self.computed(index),
                Encounter::Erratum(index) => self.erratum(index, None),
                Encounter::Formula(formula) => self.formula(formula),
                Encounter::Anchor(anchor) => self.anchor(anchor),
                Encounter::Mention(anchor) => {
                    self.mentions.entry(anchor).or_insert(self.open.unwrap_or(self.last));
                }
            }
        }
    }

    fn computed(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_recorded[index], true)
            && let Some(sited) = SitedThing::computed(self.book, self.id(index))
        {
            self.add(sited);
        }
    }

    fn formula(&mut self, formula: &TexFormula) {
        let written = self.book.manuscript.chapters[self.chapter].formulas.get(formula.place.index);
        for index in written.into_iter().flat_map(|written| written.directives.clone()) {
            self.computed(index);
        }
        for equation in SitedThing::equations(self.book, self.chapter, formula) {
            self.add(equation);
        }
    }

    /// An anchor that the author has put in some text.
    fn anchor(&mut self, anchor: &str) {
        if !anchor.starts_with('_') {
            self.things[self.open.unwrap_or(self.last)].anchors.push(anchor.into());
        }
    }

    fn erratum(&mut self, directive: usize, block: Option<BlockId>) {
        let Some(Product::Erratum(erratum)) = self.book.product(self.id(directive)) else { return };
        let note = self.chapters.note(self.id(directive));

        // What a book says of other people's print is part of its text.
        if !matches!(erratum.form, ErratumForm::Released { .. }) {
            return self.line(RecordedLine::Text, note);
        }

        let (after, plain_note) = (self.last, plain_text(note));
        let note = self.transcriber.line(note);
        for encounter in self.transcriber.encounters.drain(..) {
            if let Encounter::Mention(anchor) = encounter {
                self.mentions_in_errata.insert(anchor);
            }
        }
        self.sites.errata.push(ErratumSite {
            directive,
            block,
            after,
            after_in_source: None,
            note,
            plain_note,
        });
    }

    fn blocks(&mut self, blocks: &'p [Block<'p>]) {
        for block in blocks {
            self.block(block);
        }
    }

    fn block(&mut self, block: &'p Block<'p>) {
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

    fn heading_line(&mut self, heading: &'p Heading<'p>) {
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
        for row in std::iter::once(&table.head).chain(&table.rows) {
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
