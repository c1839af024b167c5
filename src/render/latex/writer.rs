//! What is kept track of while a volume is written.

use super::counters::LatexCounters;
use super::labels::{AnchorSpot, LabelSurvey, LabelTable};
use super::pictures::PictureFiles;
use crate::base::diagnostic::Diagnostic;
use crate::base::labels::Labels;
use crate::base::text::put;
use crate::document::{CitedWork, Document, Footnote, Page};
use crate::syntax::tex::writing::LatexMacro;
use crate::syntax::tex::writing::characters::escape;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Writes the pages of a volume in order. Its methods are in the files beside this one, by subject.
pub struct LatexWriter<'a> {
    pub document: &'a Document<'a>,
    pub labels: &'a Labels,
    /// Whether the class is `article`, which has no chapters.
    pub is_article: bool,
    /// It is empty in the first pass.
    pub table: &'a LabelTable,
    pub survey: LabelSurvey,
    pub counters: LatexCounters,
    /// Whether the last chapter had a number that no count gives.
    pub is_chapter_replaced: bool,
    pub pictures: PictureFiles,
    /// The numbered statements that it has met, by their classes.
    pub theorems: BTreeSet<&'a str>,
    /// The works that the volume cites, by page and anchor.
    pub works: HashMap<(&'a str, &'a str), &'a CitedWork<'a>>,
    pub warnings: Vec<Diagnostic>,

    pub out: String,
    pub page: PageState<'a>,
    pub place: WritingPlace,
}

/// What belongs to the page that is being written.
pub struct PageState<'a> {
    pub page: &'a Page<'a>,
    /// The page that anchors count as on. A solution at the end keeps those of its chapter.
    pub home: &'a str,
    /// The notes that have not been written yet, by number.
    pub notes: BTreeMap<usize, &'a Footnote<'a>>,
    /// Those of them whose marks have been.
    pub marked_notes: Vec<usize>,
    pub macros: BTreeMap<String, LatexMacro>,
    /// How many floats there have been since LaTeX last had to place them all.
    pub floats: usize,
}

/// What LaTeX allows where the writer is.
#[derive(Clone, Copy, Default)]
pub struct WritingPlace {
    /// Inside a command's argument, where there can be no float and no verbatim text.
    pub is_in_argument: bool,
    /// Inside a caption, a cell or a heading, where there can be no display and no footnote.
    pub is_in_box: bool,
    /// Inside a style or a link, where no paragraph can end.
    pub is_in_phrase: bool,
    pub is_in_link: bool,
    /// Inside a heading, which LaTeX sets again elsewhere, and which so can hold no label.
    pub is_copied: bool,
    /// How many lists, quotations and the like are open.
    pub depth: usize,
}

impl<'a> PageState<'a> {
    /// At the start of a page.
    pub fn new(page: &'a Page<'a>) -> Self {
        Self {
            page,
            home: page.path,
            notes: BTreeMap::new(),
            marked_notes: Vec::new(),
            macros: BTreeMap::new(),
            floats: 0,
        }
    }
}

impl<'a> LatexWriter<'a> {
    /// Starts on a volume, at its `first` page.
    pub fn new(
        document: &'a Document<'a>,
        table: &'a LabelTable,
        first: &'a Page<'a>,
        is_article: bool,
    ) -> Self {
        Self {
            document,
            labels: document.labels,
            is_article,
            table,
            survey: LabelSurvey::default(),
            counters: LatexCounters::default(),
            is_chapter_replaced: false,
            pictures: PictureFiles::default(),
            theorems: BTreeSet::new(),
            works: HashMap::new(),
            warnings: Vec::new(),
            out: String::new(),
            page: PageState::new(first),
            place: WritingPlace::default(),
        }
    }

    /// Adds TeX.
    pub fn tex(&mut self, tex: &str) {
        self.out.push_str(tex);
    }

    /// Adds text that stays text.
    pub fn words(&mut self, words: &str) {
        self.out.push_str(&escape(words));
    }

    /// A label of the book, escaped.
    pub fn word_for(&self, key: &str) -> String {
        escape(self.labels.get(key))
    }

    /// Ends the line, unless it is empty.
    pub fn new_line(&mut self) {
        // A space after a backslash is a command.
        let kept = self.out.trim_end_matches(' ');
        if !kept.ends_with('\\') {
            self.out.truncate(kept.len());
        }
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    /// Ends the paragraph.
    pub fn new_paragraph(&mut self) {
        self.new_line();
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    /// What `write` writes in some other place, instead of adding it.
    pub fn captured(&mut self, place: WritingPlace, write: impl FnOnce(&mut Self)) -> String {
        let outer = (std::mem::take(&mut self.out), std::mem::replace(&mut self.place, place));
        write(self);
        self.place = outer.1;
        std::mem::replace(&mut self.out, outer.0)
    }

    /// The same in a caption, a cell or a heading.
    pub fn boxed(&mut self, write: impl FnOnce(&mut Self)) -> String {
        self.captured(WritingPlace { is_in_argument: true, is_in_box: true, ..self.place }, write)
    }

    /// An environment around what `write` writes.
    pub fn environment(&mut self, name: &str, arguments: &str, write: impl FnOnce(&mut Self)) {
        self.new_line();
        put!(self.out, "\\begin{{{name}}}{arguments}\n");
        self.place.depth += 1;
        write(self);
        self.place.depth -= 1;

        self.out.truncate(self.out.trim_end_matches('\n').len());
        self.new_line();
        put!(self.out, "\\end{{{name}}}\n");
    }

    /// The `\label` of something that LaTeX has just counted, or that has a heading.
    pub fn label(&mut self, anchor: Option<&str>, number: Option<&str>) -> String {
        let Some(anchor) = anchor.filter(|_| !self.place.is_copied) else { return String::new() };
        let spot = AnchorSpot::new(self.page.home, anchor);
        self.survey.defined.push((spot, number.map(String::from)));

        let label = self.table.get(self.page.home, anchor);
        label.map(|label| format!("\\label{{{}}}", label.name)).unwrap_or_default()
    }

    /// Marks a bare place, if anything links to it.
    pub fn target(&mut self, anchor: Option<&str>) {
        let label = self.label(anchor, None);
        if anchor
            .and_then(|own| self.table.get(self.page.home, own))
            .is_some_and(|own| own.is_linked)
        {
            let protect = if self.place.is_in_box { "\\protect" } else { "" };
            put!(self.out, "{protect}\\phantomsection{label}");
        }
    }

    /// Tells the author of something that LaTeX cannot show as the site does.
    pub fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(match self.page.page.source {
            Some(source) => warning.in_file(&source.path),
            None => warning,
        });
    }
}
