//! Attributes in braces after headings, images and links, and the captions of Pandoc's tables.

use super::lines::{TextLine, lines_of, trimmed};
use super::rewrite::{Opening, Rewrite};
use super::terrain::Terrain;
use crate::base::source::Span;
use crate::syntax::markdown::attributes::Attributes;
use crate::syntax::markdown::ids::{attribute_id, plain_id};

/// The attributes that a span ends with, and where they start.
fn final_attributes<'a>(terrain: &Terrain<'a>, span: Span) -> Option<(usize, Attributes<'a>)> {
    let braces = terrain.text[span.clone()].match_indices('{').map(|(at, _)| span.start + at);
    let mut unescaped = braces.filter(|&at| !terrain.text[..at].ends_with('\\'));
    unescaped.find_map(|at| {
        let attributes = Attributes::at(terrain.text, at).filter(|_| terrain.is_prose(at))?;
        (attributes.end == span.end).then_some((at, attributes))
    })
}

/// Leaves a heading only its id, since the rest steers the other tool's theme.
pub fn headings<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let reword = |heading: &Span| {
        let line = TextLine::around(text, heading.start);
        let (start, attributes) = final_attributes(terrain, line.span())?;
        if !attributes.are_plainly_markup() {
            return None;
        }

        let title = text[line.content..start].trim_end();
        let unclosed = title.trim_end_matches('#');
        let is_closed = title.starts_with('#') && unclosed.ends_with(' ');
        if !is_closed && attribute_id(&text[start..]).is_some() {
            return None;
        }

        let title = if is_closed { unclosed.trim_end() } else { title };
        let mut rewrite = Rewrite::of(text, line.content + title.len()..attributes.end);
        if let Some(id) = attributes.id {
            rewrite.put(&format!(
                " {{#{}}}",
                id.split(':').map(plain_id).collect::<Vec<_>>().join(":")
            ));
        }
        Some(rewrite)
    };
    terrain.headings.iter().filter_map(reword).collect()
}

/// Parts a heading from the empty `<div id="…"></div>` above it. MkDocs needs no blank line there,
/// and CommonMark would print the heading as it is typed.
pub fn anchored_headings<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let reword = |line: TextLine<'a>| {
        let above = line.previous().filter(|_| line.heading_words().is_some())?;
        let is_anchor = above.words().starts_with("<div ") && above.words().ends_with("></div>");
        is_anchor.then(|| Rewrite::of_block(terrain.text, &line, line.content))
    };
    terrain.prose_lines().filter_map(reword).collect()
}

/// An image with an id is a numbered figure if it has its line to itself. Its size stays with it.
pub fn images<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let reword = |image: &Span| {
        let attributes = Attributes::at(text, image.end)?;
        let id = attributes.id?;
        let words = image.start + "![".len()..image.start + text[image.clone()].rfind("](")?;

        let line_end = text[attributes.end..].trim_start_matches(' ');
        let ends_line = line_end.is_empty() || line_end.starts_with('\n');
        let line = ends_line.then(|| TextLine::around(text, image.start));
        let figure_line = line.filter(|line| line.content == image.start);

        let mut rewrite;
        if let Some(line) = &figure_line {
            rewrite = Rewrite::of_block(text, line, attributes.end);
            let title = vec![words.clone()];
            rewrite.open(&Opening { kind: "image", id: Some(id), title, ..Opening::default() });
            rewrite.new_line().put("![").put(&alt_text(text, &attributes, words.clone()));
            rewrite.keep(words.end..image.end);
        } else {
            rewrite = Rewrite::of(text, image.start..attributes.end);
            rewrite.anchor(id).keep(image.clone());
        }

        let size = |key| Some(format!("{key}=\"{}\"", attributes.get(key)?.replace('"', "")));
        let sizes: Vec<String> = ["width", "height"].into_iter().filter_map(size).collect();
        if !sizes.is_empty() {
            rewrite.put(&format!("{{{}}}", sizes.join(" ")));
        }
        if figure_line.is_some() {
            rewrite.new_line();
        }
        Some(rewrite)
    };
    terrain.images.iter().filter_map(reword).collect()
}

/// `fig-alt`, or else the caption, unless that holds a directive which would then run twice.
fn alt_text(text: &str, attributes: &Attributes, caption: Span) -> String {
    match attributes.get("fig-alt") {
        Some(alt) => alt.replace('[', "\\[").replace(']', "\\]"),
        None if text[caption.clone()].contains("<<") => String::new(),
        None => text[caption].into(),
    }
}

/// Drops what follows a link, as in `[text](address){target=_blank}`.
pub fn links<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let reword = |link: &Span| {
        let attributes = Attributes::at(terrain.text, link.end)?;
        let mut rewrite = Rewrite::of(terrain.text, link.end..attributes.end);
        if let Some(id) = attributes.id {
            rewrite.anchor(id);
        }
        attributes.are_plainly_markup().then_some(rewrite)
    };
    terrain.links.iter().filter_map(reword).collect()
}

/// `: Caption {#tbl-sums}` under a table.
pub fn tables<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let reword = |table: &Span| {
        let rows: Vec<TextLine> = lines_of(text, table.clone()).collect();
        let gap = rows.last()?.next().filter(TextLine::is_blank)?;
        let first = gap.next()?;
        let rest = first.words().strip_prefix(": ").or(first.words().strip_prefix("Table: "))?;

        let lines = std::iter::successors(Some(first), TextLine::next);
        let last =
            lines.take_while(|line| !line.is_blank() && !line.words().starts_with(":::")).last()?;
        let whole = first.span().end - rest.len()..last.span().end;
        let (end, id) = match final_attributes(terrain, whole.clone()) {
            Some((start, attributes)) => (start, attributes.id),
            // Without an id it has no number in the other tool, and may be the author's own prose.
            None => return None,
        };

        let title = vec![trimmed(text, whole.start..end)];
        let mut rewrite = Rewrite::of_block(text, &rows[0], last.end);
        rewrite.open(&Opening { kind: "table", id, title, ..Opening::default() });
        rewrite.new_line().keep(rows[0].content..rows.last()?.end).new_line();
        Some(rewrite)
    };
    terrain.tables.iter().filter_map(reword).collect()
}
