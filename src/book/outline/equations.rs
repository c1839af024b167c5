//! Decides which lines of a formula have numbers.

use super::landmarks::LineNumberSource;
use crate::base::source::Span;
use crate::book::chapter::Chapter;
use crate::syntax::tex::{MathLine, MathTag, MathTree};

/// A line that has a number.
pub struct NumberedLine<'a> {
    /// Its place in [`MathTree::lines`].
    pub line: usize,
    /// Each id, and where it stands.
    pub ids: Vec<(&'a str, &'a Span)>,
    pub tag: Option<&'a MathTag>,
}

impl NumberedLine<'_> {
    /// Where the number that it has been given comes from.
    pub fn source(&self, number: &str) -> LineNumberSource {
        let is_of_series = !self.ids.is_empty() || number.starts_with(|c: char| c.is_ascii_digit());
        match self.tag {
            None => LineNumberSource::Counted,
            Some(tag) if is_of_series && !tag.quotes_number => LineNumberSource::Pinned,
            Some(_) => LineNumberSource::Shown,
        }
    }
}

/// The lines of one of a chapter's formulas that have numbers. `tree` is `None` if its TeX is bad.
pub fn numbered_lines<'a>(
    chapter: &'a Chapter,
    index: usize,
    tree: Option<&'a MathTree>,
) -> Vec<NumberedLine<'a>> {
    let formula = &chapter.formulas[index];
    let id = formula.id.as_ref().map(|span| (chapter.source.slice(span), span));
    let Some(tree) = tree else {
        return Vec::from_iter(id.map(|id| NumberedLine { line: 0, ids: vec![id], tag: None }));
    };

    // An id inside the TeX is a `\label`, which the tree has given to its line.
    let outer_id = id.filter(|(_, span)| !formula.tex.contains(&span.start));
    let counts_all = outer_id.is_none() && counts_as_latex(chapter.is_bare(index), &tree.lines);

    // A formula of one line has one number, wherever its label and its tag stand.
    let has_own_number = |line: &MathLine| line.label.is_some() || line.tag.is_some();
    let outer_line = usize::from(tree.lines.len() == 2 && has_own_number(&tree.lines[1]));

    let mut numbered = Vec::new();
    for (line, own) in tree.lines.iter().enumerate() {
        let mut ids = Vec::from_iter(outer_id.filter(|_| line == outer_line));
        ids.extend(own.label.as_ref().map(|label| (label.id.as_str(), &label.span)));
        ids.dedup_by_key(|(id, _)| *id);

        let is_counted = counts_all && own.is_counted && !own.declines_number;
        if is_counted || !ids.is_empty() || own.tag.is_some() {
            numbered.push(NumberedLine { line, ids, tag: own.tag.as_ref() });
        }
    }
    numbered
}

/// Whether the lines of `align` and the like are numbered unasked. Between dollars they never were,
/// and published numbers must last, so there it takes a sign that the author expects it.
fn counts_as_latex(is_bare: bool, lines: &[MathLine]) -> bool {
    let labels = lines.iter().filter(|line| line.label.is_some()).count();
    is_bare || labels > 1 || lines.iter().any(|line| line.declines_number)
}
