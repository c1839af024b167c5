//! Words a cited work for a list of references. Every medium gets its wording here.

use super::link::{Destination, LinkRole};
use super::text::plain_text;
use super::tree::{CitedWork, Hyperlink, Inline, TextStyle};
use super::work::{WorkField, WorkKind};
use crate::base::labels::{self, Labels};

type WorkPhrase<'a> = Vec<Inline<'a>>;

/// Authors (year). Title. *Journal*, details. Note. Links
pub fn reference_wording<'a>(cited: &CitedWork<'a>, labels: &Labels) -> Vec<Inline<'a>> {
    let wording = ReferenceWording { cited, labels };
    let year = Inline::computed(format!(" ({}).", cited.year));

    // An anonymous work is listed under its title.
    let (mut inlines, title) = match (wording.makers(), wording.title()) {
        (Some(makers), title) => (makers, title),
        (None, Some(title)) => (title, None),
        (None, None) => (words(&cited.work.key), None),
    };
    inlines.push(year);

    // A note that starts with a capital is a sentence of its own.
    let mut details = wording.details();
    let mut note = wording.field(WorkField::Note);
    if !wording.plain(WorkField::Note).is_some_and(|note| note.starts_with(char::is_uppercase)) {
        details = joined([details, note.take()], ", ");
    }

    for sentence in [title, details, note].into_iter().flatten() {
        let stop = needs_stop(&sentence).then_some(Inline::Text("."));
        inlines.push(Inline::Text(" "));
        inlines.extend(sentence.into_iter().chain(stop));
    }

    for (k, link) in cited.work.links.iter().enumerate() {
        inlines.push(Inline::Text(if k == 0 { " " } else { ", " }));
        inlines.push(match &link.address {
            Some(address) => {
                Hyperlink::new(LinkRole::Authored, Destination::Outside(address), &link.words)
                    .into()
            }
            None => Inline::computed(&link.words),
        });
    }
    inlines
}

struct ReferenceWording<'w, 'a> {
    cited: &'w CitedWork<'a>,
    labels: &'w Labels,
}

impl<'a> ReferenceWording<'_, 'a> {
    fn field(&self, field: WorkField) -> Option<WorkPhrase<'a>> {
        self.cited.fields.get(&field).cloned()
    }

    fn plain(&self, field: WorkField) -> Option<String> {
        self.cited.fields.get(&field).map(|inlines| plain_text(inlines))
    }

    fn makers(&self) -> Option<WorkPhrase<'a>> {
        let authors = &self.cited.work.authors;
        if authors.people.is_empty() {
            self.editors()
        } else {
            Some(words(authors.in_full(self.labels)))
        }
    }

    fn editors(&self) -> Option<WorkPhrase<'a>> {
        let editors = &self.cited.work.editors;
        let role = match editors.people.len() {
            0 => return None,
            1 if !editors.has_others => self.labels.get("ed"),
            _ => self.labels.get("eds"),
        };
        Some(words(format!("{}, {role}", editors.in_full(self.labels))))
    }

    /// Only the title of a whole publication is set apart.
    fn title(&self) -> Option<WorkPhrase<'a>> {
        let title = self.field(WorkField::Title)?;
        let is_part = self.cited.fields.contains_key(&WorkField::Container);
        Some(if is_part { title } else { publication(title) })
    }

    fn details(&self) -> Option<WorkPhrase<'a>> {
        let container = self.field(WorkField::Container).map(publication);
        let numbering = self.numbering();
        let edition = self.edition();

        let editors = self.other_editors().map(|words| sentence_part(words, container.is_none()));
        let is_first = [&container, &editors, &numbering, &edition].iter().all(|x| x.is_none());

        let details = [
            container,
            editors,
            numbering,
            edition,
            self.chapter(is_first),
            self.pages(),
            self.field(WorkField::Medium),
            self.field(WorkField::Publisher),
            self.field(WorkField::Address),
        ];
        joined(details, ", ")
    }

    /// The editors of a work that is listed under its authors.
    fn other_editors(&self) -> Option<String> {
        let work = self.cited.work;
        let names = work.editors.in_full(self.labels);
        let are_other = !names.is_empty() && work.editors != *work.makers();
        are_other.then(|| self.labels.fill(labels::EDITED_BY, &[("editors", &names)]))
    }

    /// A chapter may be given by its title, which needs no label.
    fn chapter(&self, is_first: bool) -> Option<WorkPhrase<'a>> {
        let chapter = self.plain(WorkField::Chapter)?;
        if chapter.contains(char::is_lowercase) && !chapter.starts_with(char::is_numeric) {
            return self.field(WorkField::Chapter);
        }
        Some(sentence_part(self.labels.fill(labels::CHAPTER, &[("chapter", &chapter)]), is_first))
    }

    /// "64(2)", "Lecture Notes in Mathematics 736" or "Technical report 12".
    fn numbering(&self) -> Option<WorkPhrase<'a>> {
        let kind = match self.cited.work.kind {
            WorkKind::DoctoralThesis => Some("phd_thesis"),
            WorkKind::MastersThesis => Some("masters_thesis"),
            WorkKind::Report => Some("report"),
            WorkKind::Other => None,
        };
        let genre = self.field(WorkField::Genre).or(kind.map(|key| words(self.labels.get(key))));

        let volume = match (self.field(WorkField::Volume), self.field(WorkField::Number)) {
            (Some(volume), Some(number)) => Some([volume, words("("), number, words(")")].concat()),
            (volume, number) => volume.or(number),
        };

        // A number needs a word before it, unless it follows the name of a journal.
        let follows_journal =
            self.cited.fields.contains_key(&WorkField::Container) && self.other_editors().is_none();
        let needs_word = self.cited.fields.contains_key(&WorkField::Volume) && !follows_journal;

        let name = joined([genre, self.field(WorkField::Series)], ", ");
        joined([name.or(needs_word.then(|| words(self.labels.get("volume")))), volume], " ")
    }

    /// Files give "2", "Second" and "2nd ed." alike.
    fn edition(&self) -> Option<WorkPhrase<'a>> {
        let edition = self.plain(WorkField::Edition)?;
        let label = self.labels.get(labels::EDITION.key);

        let says_edition = edition.split_whitespace().any(|word| {
            let word = word.trim_end_matches(['.', ',']).to_lowercase();
            let is_of_label = |own: &str| own.trim_end_matches('.').to_lowercase() == word;
            matches!(&*word, "ed" | "edn" | "edition") || label.split_whitespace().any(is_of_label)
        });
        if says_edition || edition.split_whitespace().count() > 3 {
            return self.field(WorkField::Edition);
        }

        let edition = match edition.parse() {
            Ok(number) if label == labels::EDITION.english => ordinal(number),
            _ => edition,
        };
        Some(words(self.labels.fill(labels::EDITION, &[("edition", &edition)])))
    }

    /// A hyphen between two numbers becomes a dash, as in BibTeX's styles.
    fn pages(&self) -> Option<WorkPhrase<'a>> {
        let pages = self.plain(WorkField::Pages)?;
        let is_number = |text: &str| text.trim().parse::<u32>().is_ok();

        match pages.split_once(['-', '–']) {
            Some((first, last)) if is_number(first) && is_number(last) => {
                Some(words(format!("{}–{}", first.trim(), last.trim())))
            }
            _ => self.field(WorkField::Pages),
        }
    }
}

fn words<'a>(words: impl Into<String>) -> WorkPhrase<'a> {
    vec![Inline::computed(words.into())]
}

/// Our own words, with a capital if they open a sentence.
fn sentence_part<'a>(part: String, is_first: bool) -> WorkPhrase<'a> {
    let (first, rest) = part.split_at(if is_first { part.ceil_char_boundary(1) } else { 0 });
    words(first.to_uppercase() + rest)
}

/// A stop after an address would seem to be part of it.
fn needs_stop(sentence: &[Inline]) -> bool {
    let ends_in_address = matches!(
        sentence.last(),
        Some(Inline::Link(link)) if plain_text(&link.content).contains("://")
    );
    !ends_in_address && !plain_text(sentence).ends_with(['.', '?', '!', '…'])
}

fn publication(title: WorkPhrase) -> WorkPhrase {
    vec![Inline::Styled(TextStyle::WorkTitle, title)]
}

/// The phrases that are there, if any is, with a separator between them.
fn joined<'a, const N: usize>(
    phrases: [Option<WorkPhrase<'a>>; N],
    separator: &'static str,
) -> Option<WorkPhrase<'a>> {
    let present: Vec<WorkPhrase> = phrases.into_iter().flatten().collect();
    (!present.is_empty()).then(|| present.join(&Inline::Text(separator)))
}

/// In English.
fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
