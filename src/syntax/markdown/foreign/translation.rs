//! Rewords a chapter: first its blocks, from the outside in, and then what stands in their lines.

use super::citations::{self, HasWork};
use super::fences::{self, FencedBlock};
use super::rewrite::{Rewrite, apply};
use super::signs::{may_have_blocks, may_have_inlines};
use super::terrain::Terrain;
use super::{admonitions, decorations, divs, inline_notes, myst, myst_lines, prose_tex, roles};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span};
use crate::syntax::directive::{self, Argument};
use crate::syntax::front_matter;
use crate::syntax::markdown::islands::{Found, Island};
use std::sync::Arc;

/// Each round reads the chapter again, and opens one more level of blocks.
const MOST_ROUNDS: usize = 16;

/// Rewords the chapters of one book.
pub struct Translator<'a> {
    /// The names of the kinds of directive.
    pub kinds: &'a [&'a str],
    pub has_work: HasWork<'a>,
    pub has_bibliography: bool,
    /// Whether the book has another tool's list of chapters.
    pub has_moved_in: bool,
    /// Whether the book has the settings of MyST. A chapter may also show that it is MyST.
    pub is_myst: bool,
}

impl Translator<'_> {
    /// Whether a chapter is known to be another tool's. Only there is markup taken for such when
    /// it could as well be ordinary text.
    pub fn is_foreign(&self, source: &Source) -> bool {
        self.has_moved_in || source.path.ends_with(".qmd")
    }

    /// A chapter in Quadrille's own markup. Most need nothing, and are not even parsed.
    pub fn translate(
        &self,
        mut source: Arc<Source>,
        problems: &mut Vec<Diagnostic>,
    ) -> Arc<Source> {
        let start = body_start(&source.text);
        let front = &source.text[..start];
        let mut is_myst =
            self.is_myst || front.contains("jupytext:") || front.contains("kernelspec:");

        for round in 0..=MOST_ROUNDS {
            if !may_have_blocks(&source.text, start) {
                break;
            }
            let rewrites = blocks(&self.terrain(&source, start), &mut is_myst);
            let Some(first) = rewrites.first() else { break };

            if round == MOST_ROUNDS {
                let message = format!("this is nested deeper than the limit of {MOST_ROUNDS}");
                problems.push(Diagnostic::error(message).at(first.markup()).within(&source));
            }
            source = apply(&source, rewrites, problems);
        }

        if source.text.contains("^[") {
            let rewrites = inline_notes::inline_notes(&self.terrain(&source, start));
            source = apply(&source, rewrites, problems);
        }
        if is_myst || may_have_inlines(&source.text[start..]) {
            let rewrites = self.inlines(&source, &self.terrain(&source, start), is_myst);
            source = apply(&source, rewrites, problems);
        }
        source
    }

    fn terrain<'s>(&self, source: &'s Source, start: usize) -> Terrain<'s> {
        self.survey(source, start..source.text.len())
    }

    fn survey<'s>(&self, source: &'s Source, span: Span) -> Terrain<'s> {
        let mut terrain = Terrain::of(&source.text, span, self.kinds);
        terrain.is_foreign = self.is_foreign(source);
        terrain
    }

    fn inlines<'s>(
        &self,
        source: &'s Source,
        terrain: &Terrain<'s>,
        is_myst: bool,
    ) -> Vec<Rewrite<'s>> {
        let mut rewrites = roles::roles(terrain, self.has_work);
        if is_myst || !rewrites.is_empty() {
            rewrites.extend(myst_lines::quiet_marks(terrain));
            rewrites.extend(roles::empty_links(terrain));
        }
        rewrites.extend(self.mentions(terrain));

        for Found { island, .. } in &terrain.islands {
            let Island::Directive(found) = island else { continue };
            let arguments = directive::arguments(&source.text, found.body.clone());

            for argument in arguments.unwrap_or_default() {
                if is_quoted_phrase(&source.text, &argument) && may_have_inlines(&argument.raw) {
                    let phrase = self.survey(source, argument.span);
                    rewrites.extend(roles::roles(&phrase, self.has_work));
                    rewrites.extend(self.mentions(&phrase));
                }
            }
        }
        rewrites
    }

    fn mentions<'s>(&self, terrain: &Terrain<'s>) -> Vec<Rewrite<'s>> {
        let mut rewrites = citations::citations(terrain, self.has_work, self.has_bibliography);
        rewrites.extend(prose_tex::commands(terrain, self.has_work));
        rewrites.extend(decorations::links(terrain));
        rewrites
    }
}

/// Whether an argument is a title or a caption, with room in its quotes for a directive.
fn is_quoted_phrase(text: &str, argument: &Argument) -> bool {
    matches!(argument.key.as_str(), "caption" | "title")
        && !text[..argument.span.start].trim_end().ends_with('=')
}

/// Where a chapter's text starts, after any front matter.
pub fn body_start(text: &str) -> usize {
    front_matter::find(text).ok().flatten().map_or(0, |matter| matter.end)
}

fn blocks<'a>(terrain: &Terrain<'a>, is_myst: &mut bool) -> Vec<Rewrite<'a>> {
    let mut rewrites = myst_lines::targets(terrain, *is_myst);
    *is_myst |= !rewrites.is_empty();

    rewrites.extend(
        fences::fenced_blocks(terrain).into_iter().filter_map(|block| fenced(block, is_myst)),
    );
    rewrites.extend(admonitions::indented(terrain));
    rewrites.extend(admonitions::alerts(terrain));
    rewrites.extend(decorations::headings(terrain));
    rewrites.extend(decorations::anchored_headings(terrain));
    rewrites.extend(decorations::images(terrain));
    rewrites.extend(decorations::tables(terrain));
    rewrites
}

fn fenced<'a>(block: FencedBlock<'a>, is_myst: &mut bool) -> Option<Rewrite<'a>> {
    if block.directive().is_some() {
        myst::directive(block).inspect(|_| *is_myst = true)
    } else if !block.is_code() {
        divs::div(&block)
    } else {
        (&block.text[block.info.clone()] == "math").then(|| myst::math_fence(&block))
    }
}
