//! What every medium shares, made once: drawings, formulas, listings, and the order of the pages.

use super::address::{Medium, Place};
use super::maths::Maths;
use super::search::Passage;
use super::writer::Writer;
use super::{appendix, code};
use crate::base::diagnostic::{Diagnostic, Locate, OrReport};
use crate::book::errata::Form;
use crate::book::evaluate::Product;
use crate::book::{Book, DirectiveId, gather};
use crate::directive::figure::SolutionPlace;
use crate::draw;
use crate::guard::edition::corrections::Entry;
use crate::syntax::markdown::{Item, tex_argument};
use pulldown_cmark::{CodeBlockKind, Event, Tag};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Mutex;

pub const ERRATA: &str = "errata.html";
pub const SOLUTIONS: &str = "solutions.html";
pub const CHECKS: &str = "checks.html";

#[derive(Default)]
pub struct Prepared {
    /// By directive: a figure's SVG, a symbolic value's MathML, or a listing.
    pub calls: Vec<String>,
    pub formulas: Vec<String>,
    /// By the node that starts each code block.
    pub code: HashMap<usize, String>,
}

/// One page's worth of HTML, without the template around it.
#[derive(Default)]
pub struct Section {
    pub page: String,
    pub title: String,
    /// Everything up to the end of its `<h1>`.
    pub heading: String,
    pub content: String,
    pub passages: Vec<Passage>,
    pub problems: Vec<Diagnostic>,
}

pub struct Presentation<'a> {
    pub book: &'a Book,
    pub corrections: &'a [Entry],
    /// The snapshots that figures differ from. Only a preview shows such a book.
    pub changed: HashSet<&'a str>,
    pub(super) chapters: Vec<Prepared>,
    /// The anchors, on the errata page, of the errata about each figure or value.
    pub(super) errata_of: HashMap<DirectiveId, Vec<String>>,
    /// The chapters' pages, and then the appendices that have something in them.
    pub pages: Vec<&'a str>,
    positions: HashMap<&'a str, usize>,
    /// The images that an EPUB needs, and their names in it.
    pub embedded: Mutex<BTreeMap<String, String>>,
}

fn prepare(book: &Book, index: usize, maths: &Maths) -> (Prepared, Vec<Diagnostic>) {
    let (chapter, mut problems) = (&book.manuscript.chapters[index], Vec::new());
    let mut prepared = Prepared::default();
    for (k, product) in book.products[index].iter().enumerate() {
        prepared.calls.push(match product {
            Some(Product::Figure(finished)) => draw::inline(
                &finished.figure,
                &book.alt_text(DirectiveId { chapter: index, index: k }, finished),
            ),
            Some(Product::Printed(printed)) if printed.is_maths => maths
                .convert(&printed.tex, false, 0, 0)
                .map_err(Diagnostic::unplaced)
                .at(&chapter.spans[k])
                .report(&mut problems)
                .unwrap_or_default(),
            Some(Product::Listing(listing)) => code::block(listing, "rust"),
            _ => String::new(),
        });
    }
    for (k, formula) in chapter.formulas.iter().enumerate() {
        let value = |call: usize| {
            if let Some(Product::Printed(printed)) =
                book.product(DirectiveId { chapter: index, index: call })
            {
                printed.tex.clone()
            } else {
                "0".into()
            }
        };
        let (mut tex, exact) = chapter.tex(k, value);
        // A labelled formula's `\tag` has become its number.
        if let Some((tag, _)) = tex_argument(&tex, "\\tag").filter(|_| formula.id.is_some()) {
            tex.replace_range(tag.clone(), &" ".repeat(tag.len()));
        }
        let exact = tex.find("ref{").map_or(exact, |reference| reference.min(exact));
        let mathml = book
            .with_numbers(index, tex)
            .and_then(|tex| maths.convert(&tex, formula.display, formula.tex.start, exact))
            .at(&formula.tex);
        prepared.formulas.push(mathml.report(&mut problems).unwrap_or_default());
    }
    for (at, node) in chapter.nodes.iter().enumerate() {
        if let Item::Markdown(Event::Start(Tag::CodeBlock(kind))) = &node.item {
            let lines = chapter.nodes[at + 1..].iter().map_while(|node| {
                if let Item::Markdown(Event::Text(text)) = &node.item {
                    Some(&**text)
                } else {
                    None
                }
            });
            prepared.code.insert(
                at,
                code::block(
                    &lines.collect::<String>(),
                    if let CodeBlockKind::Fenced(info) = kind { info } else { "" },
                ),
            );
        }
    }
    (prepared, problems.into_iter().map(|problem| problem.within(&chapter.source)).collect())
}

impl<'a> Presentation<'a> {
    pub fn new(
        book: &'a Book,
        corrections: &'a [Entry],
        changed: HashSet<&'a str>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let maths = Maths::new(&book.manuscript.settings, problems);
        let chapters = gather(
            (0..book.products.len())
                .into_par_iter()
                .map(|index| prepare(book, index, &maths))
                .collect(),
            problems,
        );
        let mut errata_of: HashMap<DirectiveId, Vec<String>> = HashMap::new();
        let (mut has_errata, mut has_solutions) = (!corrections.is_empty(), false);
        for (site, call) in book.manuscript.calls() {
            has_solutions |= matches!(SolutionPlace::of(call), Ok(SolutionPlace::End));
            if let Some(Product::Erratum(erratum)) = book.product(site) {
                has_errata = true;
                if let Form::Misprint { printed, corrected } = erratum.form {
                    [printed, corrected].into_iter().for_each(|figure| {
                        errata_of
                            .entry(figure)
                            .or_default()
                            .push(appendix::anchor_of_claim(book, site))
                    });
                }
            }
        }
        for (entry, subject) in corrections.iter().filter_map(|entry| Some((entry, entry.subject?)))
        {
            errata_of.entry(subject).or_default().push(appendix::anchor_of_correction(entry));
        }
        let own = book.manuscript.chapters.iter().map(|chapter| chapter.page.as_str());
        let pages: Vec<&str> = own
            .chain(has_solutions.then_some(SOLUTIONS))
            .chain(has_errata.then_some(ERRATA))
            .collect();
        let positions = pages.iter().copied().zip(1..).collect();
        Self {
            book,
            corrections,
            changed,
            chapters,
            errata_of,
            pages,
            positions,
            embedded: Mutex::default(),
        }
    }

    /// A page's place in print, from 1.
    pub fn position(&self, page: &str) -> Option<usize> {
        self.positions.get(page).copied()
    }

    /// An image's name in an EPUB.
    pub fn embed(&self, path: &str) -> Option<String> {
        let ending = path.rsplit_once('.')?.1.to_lowercase();
        let name =
            format!("image-{:016x}.{ending}", crate::base::text::fingerprint(path.as_bytes()));
        let is_allowed = ["png", "jpg", "jpeg", "gif", "svg", "webp"].contains(&ending.as_str());
        is_allowed
            .then(|| {
                self.embedded
                    .lock()
                    .ok()
                    .map(|mut all| all.entry(path.into()).or_insert(name).clone())
            })
            .flatten()
    }

    /// The page at a place, from 0, in [`Self::pages`].
    pub fn section(&self, index: usize, medium: Medium) -> Section {
        let place = Place { presentation: self, medium, page: self.pages[index] };
        match place.page {
            _ if index < self.chapters.len() => Writer::new(place, index).chapter(),
            SOLUTIONS => appendix::solutions(place),
            _ => appendix::errata(place),
        }
    }
}
