//! What is kept track of while a chapter is cut into things.
//!
//! A thing is a whole block, such as a paragraph, a list or a proof. Whatever has a number or a
//! name inside it is a thing of its own as well.

use super::current::{ArticleSites, ErratumSite};
use super::sited::SitedThing;
use super::transcript::{Encounter, TICK, Transcriber};
use crate::book::errata::ErratumForm;
use crate::book::product::Product;
use crate::book::resolve::ResolvedChapter;
use crate::book::{Book, DirectiveId};
use crate::document::{Block, BlockId, Inline, TexFormula, plain_text};
use crate::guard::format2::{RecordedLine, TextPiece, Thing, ThingForm};
use std::collections::{HashMap, HashSet};

/// The head is the first thing of every article.
pub const HEAD: usize = 0;

/// Cuts one chapter into things. The walk over its page is in the files beside this one.
pub struct Recorder<'p> {
    pub sketch: &'p ResolvedChapter<'p>,
    pub book: &'p Book,
    pub chapter: usize,
    pub transcriber: Transcriber<'p>,
    pub things: Vec<Thing>,
    pub sites: ArticleSites,

    /// The thing that takes the next line. A passage is made only once it has one.
    pub open: Option<usize>,
    /// The block that would then be that passage.
    pub outermost: Option<&'p Block<'p>>,
    /// The block that is being read.
    pub innermost: Option<BlockId>,
    /// What an erratum would follow here.
    pub last: usize,
    /// What goes before the next line: the bullet or number of an item.
    pub marker: String,
    /// What goes before that, and before every line of a quotation or an inner list.
    pub indent: String,

    /// The first thing that links to each footnote and cited work.
    pub mentions: HashMap<&'p str, usize>,
    pub mentions_in_errata: HashSet<&'p str>,
    pub directive_with_anchor: HashMap<&'p str, usize>,
    pub is_recorded: Vec<bool>,
}

impl<'p> Recorder<'p> {
    /// Starts on a chapter.
    pub fn new(book: &'p Book, chapter: usize, sketch: &'p ResolvedChapter<'p>) -> Self {
        let landmarks = book.outline.chapters[chapter].directives.iter();
        Self {
            sketch,
            book,
            chapter,
            transcriber: Transcriber::new(book, chapter, &sketch.page),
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

    /// Names a directive of this chapter.
    pub fn id(&self, index: usize) -> DirectiveId {
        DirectiveId { chapter: self.chapter, index }
    }

    /// Adds a thing inside the open one, and gives its place.
    pub fn add(&mut self, SitedThing { thing, mut site }: SitedThing) -> usize {
        site.host = site.host.or(self.open);
        site.block = site.block.or(self.innermost);
        self.things.push(thing);
        self.sites.things.push(site);
        self.things.len() - 1
    }

    /// Adds a thing, with whatever `fill` reads as its content.
    pub fn holding(&mut self, sited: SitedThing, fill: impl FnOnce(&mut Self)) -> usize {
        let place = self.add(sited);
        let outer = self.open.replace(place);
        self.last = place;

        fill(self);
        (self.open, self.last) = (outer, place);
        place
    }

    /// Adds a line to the open thing, or to a new passage.
    pub fn push_line(&mut self, line: RecordedLine) {
        let open = self.open.unwrap_or_else(|| {
            let offset = self.outermost.and_then(|block| block.start).unwrap_or(0);
            let mut passage = SitedThing::plain(ThingForm::Passage, offset);
            passage.site.block = self.outermost.map(|block| block.id);
            self.add(passage)
        });
        (self.open, self.last) = (Some(open), open);
        self.things[open].text.get_or_insert_default().push(line);
    }

    /// Adds a line unless it is empty, and then the things in it.
    pub fn line(&mut self, kind: fn(Vec<TextPiece>) -> RecordedLine, inlines: &'p [Inline<'p>]) {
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

    /// Adds the things that the last line has had in it.
    pub fn take_encounters(&mut self) {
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

    /// Adds the figure or value of a directive, once.
    pub fn computed(&mut self, index: usize) {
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
    pub fn anchor(&mut self, anchor: &str) {
        if !anchor.starts_with('_') {
            self.things[self.open.unwrap_or(self.last)].anchors.push(anchor.into());
        }
    }

    /// Notes where an erratum stands. `block` is its own, if it has one.
    pub fn erratum(&mut self, directive: usize, block: Option<BlockId>) {
        let Some(Product::Erratum(erratum)) = self.book.product(self.id(directive)) else { return };
        let note = self.sketch.note(directive);

        // What a book says of other people's print is part of its text.
        if !matches!(erratum.form, ErratumForm::Released { .. }) {
            self.line(RecordedLine::Text, note);
            for (sign, claims) in [("✗", &erratum.refuted), (TICK, &erratum.upheld)] {
                for claim in claims {
                    self.push_line(RecordedLine::Mark(format!("{sign} {}", claim.text)));
                }
            }
            return;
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
}
