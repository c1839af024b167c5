//! A book, in three phases: load its files, evaluate its directives, and resolve its numbers and references.

pub mod bibliography;
pub mod chapter;
pub mod errata;
pub mod evaluate;
pub mod files;
pub mod links;
mod names;
pub mod outline;
pub mod printing;
pub mod references;
pub mod settings;
mod wording;

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::directive::Registry;
use crate::directive::call::Call;
use crate::directive::figure::Finished;
use crate::syntax::markdown::{Item, Node};
use bibliography::Bibliography;
use chapter::Chapter;
use evaluate::Product;
use files::Files;
use outline::Outline;
use pulldown_cmark::Event;
use rayon::prelude::*;
use settings::Settings;
use std::path::Path;

/// A directive: its chapter, and its place among that chapter's directives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectiveId {
    pub chapter: usize,
    pub index: usize,
}

/// The book as it is written.
pub struct Manuscript {
    pub files: Files,
    pub settings: Settings,
    pub chapters: Vec<Chapter>,
    pub bibliography: Bibliography,
}

/// The book with everything computed. A directive that failed has no product.
pub struct Book {
    pub manuscript: Manuscript,
    pub products: Vec<Vec<Option<Product>>>,
    pub outline: Outline,
}

impl Manuscript {
    /// Fails only if there is no book to go on with. Other faults go into `problems`.
    pub fn load(root: &Path, registry: &Registry, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        let files = Files::discover(root, problems)?;
        let settings = Settings::load(&files, problems)?;
        let listed = settings.chapter_order(&files, problems);
        let read = |(path, part): &(String, Option<usize>)| {
            let mut problems = Vec::new();
            let source = files.read(path, &mut problems).report(&mut problems);
            (
                source.map(|source| {
                    Chapter::parse(path, *part, source, &settings, registry, &mut problems)
                }),
                problems,
            )
        };
        let chapters =
            gather(listed.par_iter().map(read).collect(), problems).into_iter().flatten().collect();
        let bibliography = Bibliography::load(&files, &settings, problems);
        Ok(Self { files, settings, chapters, bibliography })
    }

    pub fn call(&self, DirectiveId { chapter, index }: DirectiveId) -> Option<&Call> {
        self.chapters[chapter].calls[index].as_ref()
    }

    /// Every directive that could be read, in the order of the book.
    pub fn calls(&self) -> impl Iterator<Item = (DirectiveId, &Call)> {
        self.chapters.iter().enumerate().flat_map(|(c, chapter)| {
            chapter.each_call().map(move |(k, call)| (DirectiveId { chapter: c, index: k }, call))
        })
    }

    /// Whether a directive that could not be read seems to define a name. Uses of it need no error of their own.
    pub fn is_unreadable(&self, name: &str) -> bool {
        self.chapters
            .iter()
            .any(|chapter| chapter.unreadable.iter().any(|other| *other == name.replace('-', "_")))
    }

    /// Gives a message the place of a directive.
    pub fn locate(&self, site: DirectiveId, message: Diagnostic) -> Diagnostic {
        message
            .at(self.call(site).map_or(0..0, |call| call.span.clone()))
            .within(&self.chapters[site.chapter].source)
    }

    /// `content/a.md:3`.
    pub fn address(&self, site: DirectiveId) -> String {
        let source = &self.chapters[site.chapter].source;
        format!(
            "{}:{}",
            source.path,
            source.line(self.call(site).map_or(0, |call| call.span.start)).0
        )
    }
}

/// Collects the results of parallel work, and its messages in order.
pub fn gather<T>(results: Vec<(T, Vec<Diagnostic>)>, problems: &mut Vec<Diagnostic>) -> Vec<T> {
    let (values, messages): (Vec<T>, Vec<Vec<Diagnostic>>) = results.into_iter().unzip();
    problems.extend(messages.into_iter().flatten());
    values
}

/// Text without its markup, with values filled in.
pub fn plain_text(nodes: &[Node], chapter: &Chapter, products: &[Option<Product>]) -> String {
    nodes.iter().map(|node| node_text(node, chapter, products)).collect::<String>().trim().into()
}

fn node_text(node: &Node, chapter: &Chapter, products: &[Option<Product>]) -> String {
    let value = |index: usize| match &products[index] {
        Some(Product::Printed(printed)) => printed.text.clone(),
        // A reference has no number yet, so what it names stands in for it.
        _ => chapter.calls[index]
            .iter()
            .filter(|call| matches!(call.kind.name, "ref" | "cite"))
            .flat_map(Call::positional)
            .map(|name| &*name.raw)
            .collect::<Vec<_>>()
            .join(" "),
    };
    match &node.item {
        Item::Markdown(Event::Text(text) | Event::Code(text)) => text.to_string(),
        Item::Markdown(Event::SoftBreak | Event::HardBreak) => " ".into(),
        Item::Inline(index) => value(*index),
        Item::Formula(index) => printing::plain_tex(&chapter.tex(*index, value).0),
        _ => String::new(),
    }
}

impl Book {
    pub fn product(&self, DirectiveId { chapter, index }: DirectiveId) -> Option<&Product> {
        self.products[chapter][index].as_ref()
    }

    pub fn figure(&self, site: DirectiveId) -> Option<&Finished> {
        if let Product::Figure(finished) = self.product(site)? { Some(finished) } else { None }
    }

    /// Every figure that passed its checks.
    pub fn figures(&self) -> impl Iterator<Item = (DirectiveId, &Finished)> {
        self.manuscript.calls().filter_map(|(site, _)| Some((site, self.figure(site)?)))
    }

    /// The name of a figure's snapshot.
    pub fn key(&self, DirectiveId { chapter, index }: DirectiveId) -> &str {
        &self.manuscript.chapters[chapter].keys[index]
    }

    /// A caption, title or note as plain text.
    pub fn phrase_text(&self, DirectiveId { chapter, index }: DirectiveId, key: &str) -> String {
        let own = &self.manuscript.chapters[chapter];
        let piece = |node: &Node| {
            let call =
                if let Item::Inline(index) = node.item { own.calls[index].as_ref() } else { None };
            call.and_then(|call| self.reference_text(chapter, call))
                .unwrap_or_else(|| node_text(node, own, &self.products[chapter]))
        };
        own.phrase(index, key)
            .unwrap_or_default()
            .iter()
            .map(piece)
            .collect::<String>()
            .trim()
            .into()
    }

    pub fn alt_text(&self, site: DirectiveId, finished: &Finished) -> String {
        let own = self.manuscript.call(site).and_then(|call| call.get("alt"));
        own.map_or_else(|| crate::draw::alt_text(&finished.figure), |alt| alt.text())
    }
}
