//! What the names in claims mean, and the places that they lead to.
//!
//! A figure's name leads to the figure. Any other leads to the list of checks, since a `let` or a
//! hidden cell shows nothing where it stands, and a `.qd` file has no page.

use super::places;
use crate::base::source::Span;
use crate::base::{labels, text};
use crate::book::computed::Book;
use crate::book::manuscript::DirectiveId;
use crate::document::{
    CHECKS_PAGE, CodePiece, Destination, GlossaryEntry, Hyperlink, Inline, LinkRole, LinkedCode,
};
use crate::eval::{NameMeaning, NameUse, Supply};
use std::collections::BTreeMap;

/// The label of the word for data that is not computed.
pub const SUPPLIED: &str = "supplied";

/// Where a mark is opened, a definition is cut off after this many bytes.
const LONGEST_IN_BRIEF: usize = 280;

/// Explains the names of one book.
#[derive(Clone, Copy)]
pub struct Glossary<'a> {
    pub book: &'a Book,
}

impl<'a> Glossary<'a> {
    /// A word such as "proved", by its label.
    pub fn word(self, label: &'a str) -> GlossaryEntry<'a> {
        let labels = self.book.labels();
        GlossaryEntry {
            term: vec![Inline::computed(labels.get(label))],
            meaning: vec![Inline::computed(labels.get(&format!("{label}_means")).to_string())],
            ..GlossaryEntry::default()
        }
    }

    /// A sentence for each source of data, with a space before it.
    pub fn sources(self, supplies: impl Iterator<Item = &'a Supply>) -> Vec<Inline<'a>> {
        let labels = self.book.labels();
        let sentence = |supply: &Supply| match supply {
            Supply::File(path) => {
                let path = path.strip_prefix("content/").unwrap_or(path);
                labels.fill(labels::FILE_DATA, &[("file", path)])
            }
            Supply::Typed => labels.get("typed_data").into(),
            Supply::Stored(origin) => origin.clone(),
            Supply::Script => labels.get("script_data").into(),
        };
        supplies.map(|supply| Inline::computed(format!(" {}", sentence(supply)))).collect()
    }

    /// Some code with a link on each name. The places of `names` count from `offset` before it.
    pub fn linked(self, code: &'a str, offset: usize, names: &[NameUse]) -> LinkedCode<'a> {
        let mut pieces = Vec::new();
        let mut end = 0;

        for name in names {
            let place =
                name.place.start.saturating_sub(offset)..name.place.end.saturating_sub(offset);
            if let (Some(before), Some(text)) =
                (code.get(end..place.start), code.get(place.clone()))
            {
                pieces.push(CodePiece { text: before, destination: None });
                pieces.push(CodePiece { text, destination: Some(self.destination(name)) });
                end = place.end;
            }
        }
        pieces.push(CodePiece { text: &code[end..], destination: None });
        pieces.retain(|piece| !piece.text.is_empty());
        pieces.shrink_to_fit();
        pieces
    }

    fn destination(self, name: &NameUse) -> Destination<'a> {
        match self.book.provenance.place_of(name) {
            Some(id) if self.is_figure(id) => places::link_to(self.book, id).destination,
            Some(id) => Destination::page(CHECKS_PAGE, self.definition_anchor(id)),
            None => Destination::page(CHECKS_PAGE, built_in_anchor(name)),
        }
    }

    fn is_figure(self, id: DirectiveId) -> bool {
        self.book.manuscript.call(id).is_some_and(|call| call.kind.is_figure())
    }

    fn name_of(self, id: DirectiveId) -> &'a str {
        let name = self.book.manuscript.call(id).and_then(|call| call.name.as_ref());
        name.map_or("", |(name, _)| name)
    }

    fn definition_anchor(self, id: DirectiveId) -> String {
        let address =
            format!("{}#{}", self.book.manuscript.chapter(id.chapter).path, self.name_of(id));
        format!("d{:x}", text::fingerprint(address.as_bytes()) >> 16)
    }

    /// A name as an opened mark explains it.
    pub fn in_brief(self, name: &'a NameUse) -> GlossaryEntry<'a> {
        let Some(id) = self.book.provenance.place_of(name) else {
            return GlossaryEntry { anchor: None, ..self.built_in(name) };
        };

        let link = Hyperlink {
            content: vec![Inline::Code(&name.name)],
            ..Hyperlink::new(LinkRole::Meaning, self.destination(name), "")
        };
        let mut entry = GlossaryEntry { term: vec![link.into()], ..GlossaryEntry::default() };
        if self.is_figure(id) {
            entry.meaning = places::link_across(self.book, id);
            entry.meaning.push(Inline::Text("."));
        } else {
            entry.code = self.code_of(id, LONGEST_IN_BRIEF);
        }
        entry.meaning.extend(self.sources(self.book.provenance.supplies(id)));
        entry
    }

    /// A definition as the list of checks gives it.
    pub fn definition(self, id: DirectiveId) -> GlossaryEntry<'a> {
        let manuscript = &self.book.manuscript;
        let place = if manuscript.is_shared(id.chapter) {
            Inline::Code(&manuscript.chapter(id.chapter).path)
        } else {
            places::link_to_section(self.book, id).into()
        };

        let opening = Inline::computed(format!("{} ", self.book.labels().get("defined_in")));
        let mut meaning = vec![opening, place, Inline::Text(".")];
        meaning.extend(self.sources(self.book.provenance.supplies(id)));

        GlossaryEntry {
            anchor: Some(self.definition_anchor(id)),
            term: vec![Inline::Code(self.name_of(id))],
            meaning,
            code: self.code_of(id, usize::MAX),
        }
    }

    fn code_of(self, id: DirectiveId, most_bytes: usize) -> LinkedCode<'a> {
        let chapter = self.book.manuscript.chapter(id.chapter);
        let span = shown_span(&chapter.source.text, &chapter.spans[id.index]);
        let whole = chapter.source.slice(&span);

        let mut shown = &whole[..whole.floor_char_boundary(most_bytes)];
        if shown.len() < whole.len() {
            shown = shown.rsplit_once(char::is_whitespace).map_or(shown, |(start, _)| start);
        }

        let names = self.book.provenance.definitions.get(&id).map_or(&[][..], Vec::as_slice);
        let within = names.partition_point(|own| own.place.start < span.start + shown.len());
        let mut code = self.linked(shown, span.start, &names[..within]);
        code.extend(
            (shown.len() < whole.len()).then_some(CodePiece { text: " …", destination: None }),
        );
        code
    }

    fn built_in(self, name: &'a NameUse) -> GlossaryEntry<'a> {
        let (term, mut meaning) = match &name.meaning {
            NameMeaning::BuiltIn { signature, doc } => (Inline::Code(signature), doc_phrase(doc)),
            NameMeaning::Kind | NameMeaning::Defined(_) => {
                let kind = self.book.manuscript.registry.get(&name.name);
                let mut meaning = doc_phrase(kind.map_or("", |kind| kind.summary));
                meaning.push(Inline::Text("."));
                (Inline::Name(format!("{}(…)", name.name)), meaning)
            }
        };
        meaning.shrink_to_fit();
        let anchor = Some(built_in_anchor(name));
        GlossaryEntry { anchor, term: vec![term], meaning, code: Vec::new() }
    }

    /// Each built-in that some claim names, in the order of the alphabet.
    pub fn built_ins(self) -> Vec<GlossaryEntry<'a>> {
        let products = self.book.products.iter().flatten().flatten();
        let names = products.flat_map(|own| own.claims()).flat_map(|claim| &claim.names);

        let mut sorted: BTreeMap<(&str, &str), &NameUse> = BTreeMap::new();
        for name in names.filter(|name| self.book.provenance.place_of(name).is_none()) {
            sorted.insert((&name.name, doc_of(name)), name);
        }
        sorted.into_values().map(|name| self.built_in(name)).collect()
    }
}

fn doc_of(name: &NameUse) -> &'static str {
    if let NameMeaning::BuiltIn { doc, .. } = name.meaning { doc } else { "" }
}

/// Namesakes differ in what they mean.
fn built_in_anchor(name: &NameUse) -> String {
    format!("_{}-{:04x}", name.name, text::fingerprint(doc_of(name).as_bytes()) >> 48)
}

/// The docs of built-ins have no markup but `code`.
fn doc_phrase(doc: &str) -> Vec<Inline<'_>> {
    let piece =
        |(place, text)| if place % 2 == 1 { Inline::Code(text) } else { Inline::Text(text) };
    doc.split('`').enumerate().map(piece).collect()
}

/// A directive without its angles, or a statement with the comment over it.
fn shown_span(source: &str, span: &Span) -> Span {
    if let Some(inside) = source[span.clone()].strip_prefix("<<") {
        let inside = inside.strip_suffix(">>").unwrap_or(inside).trim_end();
        return span.start + 2..span.start + 2 + inside.len();
    }

    let mut start = span.start;
    while let Some(before) = source[..start].strip_suffix('\n')
        && let Some(line) = before.rsplit('\n').next().filter(|line| line.starts_with('#'))
    {
        start = before.len() - line.len();
    }
    start..span.end
}
