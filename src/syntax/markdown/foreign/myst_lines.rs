//! MyST's markup of one line: targets, the labels of formulas, comments and breaks between cells.

use super::lines::TextLine;
use super::rewrite::Rewrite;
use super::terrain::Terrain;
use crate::syntax::directive::is_name_char;
use crate::syntax::markdown::ids::plain_id;

fn label_in_brackets(text: &str) -> Option<&str> {
    let label = text.strip_prefix('(')?.strip_suffix(')')?;
    let is_label = label.chars().all(|c| is_name_char(c) || ":./".contains(c));
    (is_label && !label.is_empty()).then_some(label)
}

fn target<'a>(line: &TextLine<'a>) -> Option<&'a str> {
    label_in_brackets(line.words().strip_suffix('=')?)
}

/// `(label)=` gives its id to the heading after it, or else marks its own place.
pub fn targets<'a>(terrain: &Terrain<'a>, is_myst: bool) -> Vec<Rewrite<'a>> {
    let reword = |line: TextLine<'a>| {
        let label = target(&line)?;
        let next = std::iter::successors(line.next(), TextLine::next).find(|next| !next.is_blank());
        let heading = next.filter(|next| {
            terrain.headings.binary_search_by_key(&next.content, |span| span.start).is_ok()
        });

        if let Some(heading) = heading.filter(|heading| !heading.words().ends_with('}')) {
            let title = heading.words().trim_end_matches('#');
            let title = if title.ends_with(' ') { title.trim_end() } else { heading.words() };

            let mut rewrite = Rewrite::of_block(terrain.text, &line, heading.end);
            rewrite.keep(heading.content..heading.content + title.len());
            rewrite.put(&format!(" {{#{}}}", plain_id(label)));
            return Some(rewrite);
        }

        // In the middle of a paragraph it is part of a sum, and so may `(x)=` be anywhere.
        let before = line.previous().filter(|before| !before.is_blank());
        let is_in_paragraph = before.is_some_and(|before| target(&before).is_none());
        let is_term = !is_myst && label.chars().filter(|c| c.is_alphabetic()).count() < 3;
        if heading.is_none() && (is_in_paragraph || is_term) {
            return None;
        }
        let mut rewrite = Rewrite::of_block(terrain.text, &line, line.end);
        rewrite.anchor(label).new_line();
        Some(rewrite)
    };
    terrain.prose_lines().filter_map(reword).collect()
}

/// What would be plain text anywhere but in MyST: `$$ (label)`, `% comment` and `+++`.
pub fn quiet_marks<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let mut rewrites = Vec::new();

    for formula in terrain.displays() {
        let rest = text[formula.end..].trim_start_matches(' ');
        if rest.starts_with('(')
            && let Some(written) = rest.lines().next()
            && let Some(label) = label_in_brackets(written.trim_end())
        {
            let mut rewrite =
                Rewrite::of(text, formula.end..text.len() - rest.len() + written.len());
            rewrite.put(&format!(" {{#{}}}", plain_id(label)));
            rewrites.push(rewrite);
        }
    }

    for line in terrain.prose_lines().filter(|line| !line.opens_item()) {
        let words = line.words();
        if words.starts_with('%') || words == "+++" || words.starts_with("+++ {") {
            rewrites.push(Rewrite::of(text, line.span()));
        }
    }
    rewrites
}
