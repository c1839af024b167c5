//! Pandoc's citations and Quarto's cross-references: `[@key, p. 3]`, `@key` and `@fig-x`.

use super::lines::trimmed;
use super::names::is_cross_reference;
use super::rewrite::Rewrite;
use super::terrain::Terrain;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text::split_while;

/// Whether the bibliography has a key.
pub type HasWork<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// The longest text between the brackets of a citation.
const MOST_BYTES: usize = 1000;

/// One work or reference, and the words around it.
pub struct Mention {
    pub prefix: Span,
    pub key: Span,
    pub locator: Span,
    /// Whether it is written `-@key`, for the year or the number alone.
    pub is_bare: bool,
}

impl Mention {
    /// A key with no words around it.
    pub fn of(key: Span) -> Self {
        Self { prefix: 0..0, key, locator: 0..0, is_bare: false }
    }
}

/// Rewords every citation and cross-reference. An e-mail address or a handle stays as it is.
pub fn citations<'a>(
    terrain: &Terrain<'a>,
    has_work: HasWork,
    has_bibliography: bool,
) -> Vec<Rewrite<'a>> {
    let brackets = terrain.find("[").filter(|&at| terrain.takes_link(at));
    let mut rewrites: Vec<Rewrite> =
        brackets.filter_map(|at| bracketed(terrain, at, has_work, has_bibliography)).collect();
    let has_citations = !rewrites.is_empty();

    // Those inside brackets are passed over when the rewrites are made.
    let signs = terrain.find("@").filter(|&at| terrain.takes_link(at));
    rewrites.extend(signs.filter_map(|at| in_text(terrain.text, at, has_work, has_citations)));
    rewrites
}

/// The key after the `@` at an offset, and where its markup ends.
pub fn key_after(text: &str, sign: usize) -> Option<(Span, usize)> {
    let opens_word = |c: char| c.is_whitespace() || "([;,*_~-–—“‘\"'«>".contains(c);
    let before = text[..sign].trim_end_matches(['-', '_']);
    if !before.is_empty() && !before.ends_with(opens_word) {
        return None;
    }

    let is_key_char = |c: char| c.is_alphanumeric() || "_:.-+/".contains(c);
    let start = sign + 1;
    if let Some(braced) = text[start..].strip_prefix('{') {
        let (key, rest) = split_while(braced, is_key_char);
        let end = start + 1 + key.len();
        return (!key.is_empty() && rest.starts_with('}')).then_some((start + 1..end, end + 1));
    }

    // Punctuation belongs to a key only where more of the key follows it.
    let (key, _) = split_while(&text[start..], is_key_char);
    let key = key.split("--").next()?.trim_end_matches(|c: char| !c.is_alphanumeric());
    key.starts_with(char::is_alphanumeric).then_some((start..start + key.len(), start + key.len()))
}

/// What is inside the brackets that open at an offset, if they hold no others.
fn inside_brackets(text: &str, open: usize) -> Option<Span> {
    let near = &text[open + 1..text.floor_char_boundary(open + 1 + MOST_BYTES)];
    let length = near.find(['[', ']'])?;
    let is_own = near[length..].starts_with(']') && !near[..length].contains("\n\n");
    (is_own && !text[..open].ends_with('\\')).then_some(open + 1..open + 1 + length)
}

fn mention(terrain: &Terrain, item: Span) -> Option<Mention> {
    let text = &terrain.text[..item.end];
    let signs = text[item.clone()].match_indices('@').map(|(at, _)| item.start + at);
    let mut signs = signs.filter(|&at| terrain.is_prose(at));
    let (sign, (key, end)) = signs.find_map(|at| Some((at, key_after(text, at)?)))?;

    let is_bare = text[..sign].ends_with('-');
    let locator = text[end..].trim_start_matches([',', ' ']);
    Some(Mention {
        prefix: trimmed(text, item.start..sign - usize::from(is_bare)),
        key,
        locator: trimmed(text, item.end - locator.len()..item.end),
        is_bare,
    })
}

fn bracketed<'a>(
    terrain: &Terrain<'a>,
    open: usize,
    has_work: HasWork,
    has_bibliography: bool,
) -> Option<Rewrite<'a>> {
    let text = terrain.text;
    let inside = inside_brackets(text, open)?;

    let mut mentions = Vec::new();
    let mut start = inside.start;
    let semicolons = text[inside.clone()].match_indices(';').map(|(at, _)| inside.start + at);
    for end in semicolons.filter(|&at| terrain.is_prose(at)).chain([inside.end]) {
        mentions.push(mention(terrain, start..end)?);
        start = end + 1;
    }

    let key = |mention: &Mention| &text[mention.key.clone()];
    let is_reference = |mention| is_cross_reference(key(mention)) && !has_work(key(mention));
    let mut rewrite = Rewrite::of(text, open..inside.end + 1);
    if mentions.iter().all(is_reference) {
        refer(&mut rewrite, &mentions);
        return Some(rewrite);
    }

    // `[thanks to @someone]` and `a[@id]` are prose, and so are brackets around a reference and a
    // work. With no works to cite, so is `[@someone]`.
    let first = &mentions[0];
    let has_usual_shape = text[first.key.end..].starts_with([']', ',', ';', '}'])
        && !text[..open].ends_with(char::is_alphanumeric);
    let is_expected = terrain.is_foreign || (has_bibliography && has_usual_shape);
    let is_meant = (first.prefix.is_empty() && is_expected)
        || mentions.iter().any(|mention| has_work(key(mention)) || has_year(key(mention)));
    if !is_meant || mentions.iter().any(is_reference) {
        return None;
    }

    let form = if mentions.iter().all(|mention| mention.is_bare) { " form=year" } else { "" };
    cite(&mut rewrite, &mentions, form, has_work);
    Some(rewrite)
}

fn has_year(key: &str) -> bool {
    key.split(|c: char| !c.is_ascii_digit())
        .any(|digits| digits.parse().is_ok_and(|year: u32| (1500..2100).contains(&year)))
}

/// A handle with a year in it is taken for a misspelt key only where the text `has_citations`.
fn in_text<'a>(
    text: &'a str,
    sign: usize,
    has_work: HasWork,
    has_citations: bool,
) -> Option<Rewrite<'a>> {
    let (key, mut end) = key_after(text, sign)?;
    let mut mention = Mention::of(key.clone());

    if has_work(&text[key.clone()]) {
        // `@key [p. 3]`, unless the brackets are a link, a footnote or another citation.
        if text[end..].starts_with(" [")
            && let Some(inside) = inside_brackets(text, end + 1)
            && !text[inside.clone()].contains(['@', '^'])
            && !text[inside.end + 1..].starts_with(['(', '['])
        {
            end = inside.end + 1;
            mention.locator = inside;
        }
        let mut rewrite = Rewrite::of(text, sign..end);
        cite(&mut rewrite, &[mention], " form=text", has_work);
        return Some(rewrite);
    }

    let mut rewrite = Rewrite::of(text, sign..end);
    if is_cross_reference(&text[key.clone()]) {
        refer(&mut rewrite, &[mention]);
    } else if has_year(&text[key.clone()]) && has_citations {
        cite(&mut rewrite, &[mention], "", has_work);
    } else {
        return None;
    }
    Some(rewrite)
}

/// An author's own word before a reference takes the place of "Figure".
fn refer(rewrite: &mut Rewrite, mentions: &[Mention]) {
    let are_plain = mentions.iter().all(|one| one.prefix.is_empty() && one.locator.is_empty());
    for (k, group) in mentions.chunks(if are_plain { mentions.len() } else { 1 }).enumerate() {
        let Mention { prefix, locator, is_bare, .. } = &group[0];
        rewrite.put(if k == 0 { "" } else { ", " });
        if !prefix.is_empty() {
            rewrite.keep(prefix.clone()).put("\u{a0}");
        }

        rewrite.put("<<ref");
        for mention in group {
            rewrite.put(" ").keep(mention.key.clone());
        }
        rewrite.put(if *is_bare || !prefix.is_empty() { " label=false>>" } else { ">>" });
        if !locator.is_empty() {
            rewrite.put(" ").keep(locator.clone());
        }
    }
}

/// Cites some works, or keeps the text with a warning if one is unknown.
pub fn cite(rewrite: &mut Rewrite, mentions: &[Mention], form: &str, has_work: HasWork) {
    let mut keys = mentions.iter().map(|mention| &rewrite.text[mention.key.clone()]);
    if let Some(unknown) = keys.find(|key| !has_work(key)) {
        let message = format!("no work has the key `{unknown}`, so this stays as it is typed");
        let help = "add it to a BibTeX file in `content/`";
        rewrite.keep_all().warn(Diagnostic::warning(message).help(help));
        return;
    }

    // A `cite` shares out its words at semicolons, so words that hold one part a citation.
    let text = rewrite.text;
    let is_page = |span: &Span| {
        !span.is_empty() && text[span.clone()].bytes().all(|b| b.is_ascii_digit() || b == b'-')
    };
    let has_semicolon = |one: &Mention| {
        [&one.prefix, &one.locator].iter().any(|&span| text[span.clone()].contains(';'))
    };
    let are_joined = |one: &Mention, next: &Mention| !has_semicolon(one) && !has_semicolon(next);

    for (k, group) in mentions.chunk_by(are_joined).enumerate() {
        rewrite.put(if k == 0 { "<<cite" } else { " <<cite" });
        for mention in group {
            rewrite.put(" ").keep(mention.key.clone());
        }

        let prefixes: Vec<Span> = group.iter().map(|one| one.prefix.clone()).collect();
        let page_or_locator = |one: &Mention| match one.locator.clone() {
            page if is_page(&page) => (page, 0..0),
            locator => (0..0, locator),
        };
        let (pages, locators): (Vec<Span>, Vec<Span>) = group.iter().map(page_or_locator).unzip();

        rewrite.parted_argument("page", &pages, ";");
        rewrite.parted_argument("prefix", &prefixes, ";");
        rewrite.parted_argument("locator", &locators, ";");
        rewrite.put(form).put(">>");
    }
}

/// The keys in a list with commas, unless something else is in it.
pub fn listed(text: &str, list: Span) -> Option<Vec<Mention>> {
    let mut mentions = Vec::new();
    let mut start = list.start;
    for written in text[list].split(',') {
        let key = trimmed(text, start..start + written.len());
        if key.is_empty() || text[key.clone()].contains(|c: char| c.is_whitespace()) {
            return None;
        }
        mentions.push(Mention::of(key));
        start += written.len() + 1;
    }
    Some(mentions)
}
