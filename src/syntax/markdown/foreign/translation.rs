//! Rewords a chapter: first its blocks, from the outside in, and then what stands in their lines.

use super::citations::{self, HasWork};
use super::fences::{self, FencedBlock};
use super::lines::lines_of;
use super::rewrite::{Rewrite, apply};
use super::terrain::Terrain;
use super::{admonitions, decorations, divs, inline_notes, myst, myst_lines, prose_tex, roles};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Source;
use crate::syntax::markdown::islands::{Found, Island};
use crate::syntax::{directive, front_matter};
use std::sync::Arc;

/// Each round reads the chapter again, and opens one more level of blocks.
const MOST_ROUNDS: usize = 16;

/// Rewords the chapters of one book.
pub struct Translator<'a> {
    /// The names of the kinds of directive.
    pub kinds: &'a [&'a str],
    pub has_work: HasWork<'a>,
    /// Whether the book has the settings of MyST. A chapter may also show that it is MyST.
    pub is_myst: bool,
}

impl Translator<'_> {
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
        Terrain::of(&source.text, start..source.text.len(), self.kinds)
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

        // Titles and captions that have become arguments are still the other tool's text.
        let reworded = terrain.islands.iter().filter_map(|Found { span, island }| match island {
            Island::Directive(directive) if source.is_reworded(span.start) => Some(directive),
            Island::Directive(_) | Island::Formula { .. } | Island::Broken(_) => None,
        });
        for found in reworded {
            for argument in
                directive::arguments(&source.text, found.body.clone()).unwrap_or_default()
            {
                if may_have_inlines(&argument.raw) {
                    let phrase = Terrain::of(&source.text, argument.span, self.kinds);
                    rewrites.extend(roles::roles(&phrase, self.has_work));
                    rewrites.extend(self.mentions(&phrase));
                }
            }
        }
        rewrites
    }

    fn mentions<'s>(&self, terrain: &Terrain<'s>) -> Vec<Rewrite<'s>> {
        let mut rewrites = citations::citations(terrain, self.has_work);
        rewrites.extend(prose_tex::commands(terrain, self.has_work));
        rewrites.extend(decorations::links(terrain));
        rewrites
    }
}

/// Where a chapter's text starts, after any front matter.
pub fn body_start(text: &str) -> usize {
    front_matter::find(text).ok().flatten().map_or(0, |matter| matter.end)
}

fn may_have_blocks(text: &str, start: usize) -> bool {
    const MARKS: [&str; 8] = [":::", "!!!", "???", "=== ", "===+", "===!", "[!", "Table: "];

    lines_of(text, start..text.len()).any(|line| {
        let words = line.words();
        let is_fence =
            words.starts_with(['`', '~']) && (words.contains('{') || words.ends_with("math"));
        let has_attributes = words.contains("){")
            || (words.ends_with('}') && !words.contains('\\'))
            || (words.ends_with('}') && words.starts_with(['#', ':']));
        is_fence
            || has_attributes
            || words.ends_with(")=")
            || words.ends_with("></div>")
            || MARKS.iter().any(|mark| words.starts_with(mark))
    })
}

fn may_have_inlines(text: &str) -> bool {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    text.contains('@')
        || (text.contains('{') && has_any(&["}`", "ref{", "cite", "){"]))
        || (text.contains('\\') && has_any(&["\\\\(", "\\\\["]))
}

fn blocks<'a>(terrain: &Terrain<'a>, is_myst: &mut bool) -> Vec<Rewrite<'a>> {
    let mut rewrites = myst_lines::targets(terrain);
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
