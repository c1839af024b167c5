//! MyST's roles, such as `` {eq}`sum` `` and `` {cite}`ball1905` ``.

use super::citations::{self, HasWork};
use super::lines::trimmed;
use super::rewrite::Rewrite;
use super::terrain::Terrain;
use crate::base::source::Span;
use crate::base::text::escape;
use crate::syntax::directive::is_name_char;
use crate::syntax::markdown::ids::plain_id;

/// The name of the role that some text ends with, as `eq` in `see {eq}`.
pub fn name_before(before: &str) -> Option<&str> {
    let named = before.strip_suffix('}')?;
    let rest = named.trim_end_matches(|c| is_name_char(c) || c == ':');
    let name = &named[rest.len()..];

    let is_role = rest.ends_with('{') && !rest.ends_with("\\{");
    (is_role && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// Rewords each role that Quadrille has a counterpart of.
pub fn roles<'a>(terrain: &Terrain<'a>, has_work: HasWork) -> Vec<Rewrite<'a>> {
    let text = terrain.text;
    let reword = |code: &Span| {
        let name = name_before(&text[..code.start])?;
        let start = code.start - name.len() - "{}".len();
        let ticks = text[code.clone()].bytes().take_while(|&byte| byte == b'`').count();
        let content = trimmed(text, code.start + ticks..code.end - ticks);

        let mut rewrite = Rewrite::of(text, start..code.end);
        role(&mut rewrite, name, content, code, has_work)?;
        terrain.is_prose(start).then_some(rewrite)
    };
    terrain.code_spans.iter().filter_map(reword).collect()
}

fn role(
    rewrite: &mut Rewrite,
    name: &str,
    content: Span,
    code: &Span,
    has_work: HasWork,
) -> Option<()> {
    let text = rewrite.text;
    let (words, target) = words_and_target(text, content.clone());
    let written = &text[target.clone()];

    match name {
        "eq" | "math:numref" => reference(rewrite, &plain_id(written), words, " label=false"),
        "ref" | "prf:ref" | "any" => reference(rewrite, &plain_id(written), words, ""),
        "numref" => numbered_reference(rewrite, &plain_id(written), words),
        "doc" if !written.contains(['"', '\n', '<', '>']) => {
            let path = format!("\"{}.md\"", written.trim_end_matches(".md"));
            reference(rewrite, &path, words, "");
        }
        "math" => {
            rewrite.put("$").keep(code.clone()).put("$");
        }
        "code" | "literal" | "file" | "command" | "samp" => {
            rewrite.keep(code.clone());
        }
        "sub" | "subscript" => element(rewrite, "sub", content),
        "sup" | "superscript" => element(rewrite, "sup", content),
        "kbd" => element(rewrite, "kbd", content),
        "abbr" => {
            rewrite.keep(content);
        }
        "term" | "index" => {
            rewrite.keep(if words.is_empty() { target } else { words });
        }
        "download" => {
            rewrite.put("[").keep(if words.is_empty() { target.clone() } else { words });
            rewrite.put("](<").keep(target).put(">)");
        }
        _ => {
            let form = citation_form(name)?;
            citations::cite(rewrite, &citations::listed(text, content)?, form, has_work);
        }
    }
    Some(())
}

fn citation_form(role: &str) -> Option<&'static str> {
    match role.trim_start_matches("foot") {
        "cite" | "cite:p" | "cite:ps" => Some(""),
        "cite:t" | "cite:ts" | "cite:ct" | "cite:cts" => Some(" form=text"),
        "cite:year" | "cite:yearpar" => Some(" form=year"),
        _ => None,
    }
}

/// The two parts of `words <target>`. A target may stand alone.
fn words_and_target(text: &str, content: Span) -> (Span, Span) {
    let open = text[content.clone()].strip_suffix('>').and_then(|rest| rest.rfind('<'));
    match open.map(|at| content.start + at) {
        Some(open) => (trimmed(text, content.start..open), open + 1..content.end - 1),
        None => (0..0, content),
    }
}

fn reference(rewrite: &mut Rewrite, target: &str, words: Span, options: &str) {
    rewrite.put("<<ref ").put(target).put(options).argument("text", &[words]).put(">>");
}

/// In `Fig. %s <target>`, the number fills the gap.
fn numbered_reference(rewrite: &mut Rewrite, target: &str, words: Span) {
    let written = &rewrite.text[words.clone()];
    let gap = ["%s", "{number}"].iter().find_map(|gap| Some((written.find(gap)?, gap.len())));
    let Some((at, length)) = gap else { return reference(rewrite, target, words, "") };

    rewrite.keep(words.start..words.start + at);
    reference(rewrite, target, 0..0, " label=false");
    rewrite.keep(words.start + at + length..words.end);
}

fn element(rewrite: &mut Rewrite, name: &str, content: Span) {
    let words = escape(&rewrite.text[content]).to_string();
    rewrite.put(&format!("<{name}>{words}</{name}>"));
}

/// A link with no words, as in `[](#label)`, takes them from what it leads to.
pub fn empty_links<'a>(terrain: &Terrain<'a>) -> Vec<Rewrite<'a>> {
    let reword = |link: &Span| {
        let target = terrain.text[link.clone()].strip_prefix("[](")?.strip_suffix(')')?;
        let is_name = target.chars().all(|c| is_name_char(c) || "#:./".contains(c));
        if target.is_empty() || !is_name || target.contains("//") {
            return None;
        }

        let mut rewrite = Rewrite::of(terrain.text, link.clone());
        reference(&mut rewrite, target, 0..0, "");
        Some(rewrite)
    };
    terrain.links.iter().filter_map(reword).collect()
}
