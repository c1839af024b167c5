//! What is kept track of while one page is written.

use super::address::{Medium, PageAddress};
use super::drawings;
use super::typeset::Typeset;
use crate::base::labels::Labels;
use crate::base::text::{self, escape};
use crate::document::{Block, Destination, Drawing, Inline, moved_anchor};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The kinds of image that every reader of EPUB shows.
const EPUB_IMAGES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "svg", "webp"];

/// Writes one page in one medium. Its methods are in the files beside this one, by subject.
pub struct PageWriter<'a> {
    pub(super) address: PageAddress<'a>,
    pub(super) typeset: &'a Typeset,
    pub(super) labels: &'a Labels,
    pub(super) out: String,
    /// A link inside another cannot be a link.
    pub(super) is_in_link: bool,
    /// Inside a solution at the end of the book, the page that it was written for.
    pub(super) moved_from: Option<String>,
    /// How many pictures so far define glyphs.
    lettered_pictures: usize,
    /// What waits for the end of the page: all that marks open, or on paper the credits of figures.
    pub(super) endmatter: String,
    pub(super) panel_count: usize,
    /// Among the parts of a figure, the name of the whole.
    pub(super) group_name: String,
    pub(super) needs: PageNeeds,
}

/// What an EPUB must hold for a page.
#[derive(Default)]
pub struct PageNeeds {
    /// The path of each image in `content/`, and its name in the EPUB.
    pub images: BTreeMap<String, String>,
}

impl<'a> PageWriter<'a> {
    /// Starts on a page.
    pub fn new(address: PageAddress<'a>, typeset: &'a Typeset, labels: &'a Labels) -> Self {
        let needs = PageNeeds::default();
        Self {
            address,
            typeset,
            labels,
            out: String::new(),
            is_in_link: false,
            moved_from: None,
            lettered_pictures: 0,
            endmatter: String::new(),
            panel_count: 0,
            group_name: String::new(),
            needs,
        }
    }

    /// The markup of some blocks.
    pub fn write(&mut self, blocks: &[Block]) -> String {
        self.blocks(blocks);
        std::mem::take(&mut self.out)
    }

    /// The same for the last blocks of a page, with what has waited for its end after them.
    pub fn write_last(&mut self, blocks: &[Block]) -> String {
        self.write(blocks) + &std::mem::take(&mut self.endmatter)
    }

    /// The markup of some inlines.
    pub fn write_phrase(&mut self, inlines: &[Inline]) -> String {
        self.inlines(inlines);
        std::mem::take(&mut self.out)
    }

    /// What the blocks that were written need.
    pub fn into_needs(self) -> PageNeeds {
        self.needs
    }

    pub(super) fn is_epub(&self) -> bool {
        self.address.medium == Medium::Epub
    }

    pub(super) fn markup(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// Adds text that stays text.
    pub(super) fn words(&mut self, words: &str) {
        self.out.push_str(&escape(words));
    }

    /// Ends the line, unless it is empty. It only makes the markup easier to read.
    pub(super) fn new_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    /// A label, escaped.
    pub(super) fn label(&self, key: &'a str) -> Cow<'a, str> {
        escape(self.labels.get(key))
    }

    /// ` id="…"`, if there is an anchor.
    pub(super) fn id(&self, anchor: Option<&str>) -> String {
        match anchor {
            Some(anchor) => format!(" id=\"{}\"", escape(&self.own_id(anchor))),
            None => String::new(),
        }
    }

    /// The id of an anchor in what is being written.
    pub(super) fn own_id(&self, anchor: &str) -> String {
        match &self.moved_from {
            Some(page) => self.address.id(&moved_anchor(page, anchor)).into(),
            None => self.address.id(anchor).into(),
        }
    }

    /// Adds what a figure shows.
    pub(super) fn drawing(&mut self, drawing: &Drawing) {
        self.drawn(&drawings::markup(drawing));
    }

    /// The same, given its markup.
    pub(super) fn drawn(&mut self, markup: &str) {
        if !markup.contains("<defs>") {
            return self.markup(markup);
        }

        let mut pieces = markup.split("<svg");
        self.out.extend(pieces.next());
        for picture in pieces {
            self.markup("<svg");
            self.picture(picture);
        }
    }

    /// Each picture defines its own glyphs, and their ids must differ all over the page.
    fn picture(&mut self, svg: &str) {
        if !svg.contains("<defs>") {
            return self.markup(svg);
        }

        self.lettered_pictures += 1;
        let own = self.own_id(&format!("_g{}", self.lettered_pictures));
        let defined = svg.replace("id=\"_glyph", &format!("id=\"{own}"));
        self.markup(&defined.replace("href=\"#_glyph", &format!("href=\"#{own}")));
    }

    /// Adds markup that holds `<math>` elements. If there is just one, an EPUB gives it `words`,
    /// for readers that cannot set it.
    pub(super) fn mathml(&mut self, mathml: &str, words: &str) {
        if self.is_epub() && !words.is_empty() && mathml.matches("<math").count() == 1 {
            let opening = format!("<math alttext=\"{}\"", escape(words));
            return self.markup(&mathml.replace("<math", &opening));
        }
        self.markup(mathml);
    }

    /// The address of an image, unless this medium cannot show it. An EPUB holds its own images.
    pub(super) fn image_source(&mut self, source: &Destination) -> Option<String> {
        match source {
            Destination::Outside(address) if self.is_epub() && !address.starts_with("data:") => {
                None
            }
            Destination::File { path, .. } if self.is_epub() => self.embed(path),
            Destination::File { path, fragment } if fragment.is_empty() => {
                Some(self.address.relative(path))
            }
            Destination::File { path, fragment } => {
                Some(format!("{}#{fragment}", self.address.relative(path)))
            }
            _ => self.address.href(source),
        }
    }

    fn embed(&mut self, path: &str) -> Option<String> {
        let ending = path.rsplit_once('.')?.1.to_lowercase();
        if !EPUB_IMAGES.contains(&ending.as_str()) {
            return None;
        }

        let name = format!("image-{:016x}.{ending}", text::fingerprint(path.as_bytes()));
        self.needs.images.insert(path.into(), name.clone());
        Some(name)
    }
}
