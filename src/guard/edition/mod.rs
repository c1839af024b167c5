//! Released editions, what has changed since the last one, and the errata that account for it.

pub mod changes;
pub mod corrections;

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome, bail};
use crate::base::source::{self, Source};
use crate::base::{storage, text};
use crate::book::evaluate::Product;
use crate::book::files::{CONTENT, EDITIONS, is_litter};
use crate::book::links::Link;
use crate::book::{Book, DirectiveId};
use crate::directive::prose::Prose;
use crate::eval::Value;
use crate::figure::record::Record;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The version of the record's format. A later release must still read every earlier one.
pub const FORMAT: u64 = 1;
const MAX_BYTES: u64 = 512 << 20;
/// A larger value is recorded by its fingerprint.
const LONGEST_VALUE: usize = 100_000;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edition {
    pub format: u64,
    pub name: String,
    pub date: String,
    /// 1 for the first edition. Dates may tie, so this gives the order.
    pub sequence: u64,
    pub items: Vec<Released>,
    /// The corrections first published in this edition.
    pub errata: Vec<Correction>,
}

/// A figure or a computed value, as it was released.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Released {
    /// A figure's snapshot name; a value's name, or else its expression.
    pub key: String,
    /// Whether the author named it.
    pub named: bool,
    pub chapter: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Figure(Record),
    Value(String),
    /// The fingerprint of a numbered picture from a file, or the address of one on another site.
    Image(String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// What the erratum called it.
    pub target: String,
    pub date: String,
    pub note: String,
    pub before: Released,
    pub after: Option<Released>,
}

impl Released {
    pub fn is_figure(&self) -> bool {
        !matches!(self.content, Content::Value(_))
    }

    /// "figure 3 (`durer`)", "value `total`".
    pub fn title(&self) -> String {
        match &self.number {
            Some(number) => format!("figure {number} (`{}`)", self.key),
            None => format!(
                "{} `{}`",
                if self.is_figure() {
                    "figure"
                } else if self.named {
                    "value"
                } else {
                    "printed value"
                },
                text::shorten(&self.key, 60)
            ),
        }
    }

    /// Everything in the book that an edition records.
    pub fn all(book: &Book) -> Vec<(DirectiveId, Self)> {
        let written = |value: &Value| match value.to_string() {
            long if long.len() > LONGEST_VALUE => {
                format!(
                    "{} with fingerprint {:016x}",
                    value.brief(),
                    text::fingerprint(long.as_bytes())
                )
            }
            short => short,
        };
        let item = |(site, call): (DirectiveId, &crate::directive::call::Call)| {
            let chapter = &book.manuscript.chapters[site.chapter];
            let name = || {
                call.name
                    .as_ref()
                    .map(|(name, _)| name.clone())
                    .or_else(|| Some(chapter.source.slice(&call.lead.as_ref()?.span).into()))
            };
            let (key, content) = match book.product(site) {
                _ if call.kind.prose() == Some(Prose::Image) => {
                    let addresses = chapter.images_after(site.index);
                    let prints: Vec<String> = addresses
                        .iter()
                        .map(|address| image_print(book, site.chapter, address))
                        .collect();
                    (
                        call.id().unwrap_or(addresses.first()?).into(),
                        Content::Image(prints.join(" ")),
                    )
                }
                Some(Product::Figure(finished)) => {
                    (book.key(site).into(), Content::Figure(Record::of(&finished.figure)))
                }
                Some(Product::Named(value)) => (name()?, Content::Value(written(value))),
                Some(Product::Printed(printed)) => {
                    (name()?, Content::Value(written(&printed.value)))
                }
                _ => return None,
            };
            let number = book.outline.chapters[site.chapter]
                .calls
                .get(&site.index)
                .and_then(|target| target.number.clone());
            Some((
                site,
                Self {
                    key,
                    named: call.name.is_some(),
                    chapter: chapter.path.clone(),
                    number,
                    content,
                },
            ))
        };
        book.manuscript.calls().filter_map(item).collect()
    }
}

/// Carriage returns do not count, since version control may add them to an SVG.
fn image_print(book: &Book, chapter: usize, address: &str) -> String {
    let Ok(Link::Asset(path, _)) = book.link(chapter, address) else { return address.into() };
    let mut bytes = std::fs::read(book.manuscript.files.path(&path)).unwrap_or_default();
    bytes.retain(|&byte| byte != b'\r');
    format!("{:016x}", text::fingerprint(&bytes))
}

fn shown(name: &str) -> String {
    format!("{CONTENT}/{EDITIONS}/{name}")
}

impl Edition {
    /// Oldest first.
    pub fn load_all(root: &Path, problems: &mut Vec<Diagnostic>) -> Vec<Self> {
        let entries = std::fs::read_dir(root.join(shown(""))).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| name.ends_with(".json") && !is_litter(name));
        names.sort();
        let load = |name: &String| {
            Self::load(root, &shown(name))
                .map_err(|error| error.in_file(&shown(name)))
                .report(problems)
        };
        let mut editions: Vec<Self> = names.iter().filter_map(load).collect();
        editions.sort_by_key(|edition| edition.sequence);
        for pair in editions.windows(2).filter(|pair| pair[0].sequence == pair[1].sequence) {
            let error = Diagnostic::error(format!(
                "editions `{}` and `{}` have the same place in the sequence",
                pair[0].name, pair[1].name
            ));
            problems.push(error.in_file(&shown("")).help("keep the one that was published"));
        }
        editions
    }

    fn load(root: &Path, shown: &str) -> Outcome<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let source = Source::decode(
            source::read_bytes(&root.join(shown), shown, MAX_BYTES)?,
            shown,
            &mut Vec::new(),
        )?;
        let damaged = |reason: String| {
            Diagnostic::error(format!("this edition record is damaged: {reason}"))
                .help("restore it from version control")
        };
        let unreadable = |error: serde_json::Error| {
            let line: usize = source
                .text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum();
            let at = (line + error.column().saturating_sub(1)).min(source.text.len());
            damaged(error.to_string().split(" at line ").next().unwrap_or("").into())
                .at(at..at)
                .within(&source)
        };
        match serde_json::from_str::<Versioned>(&source.text).map_err(unreadable)?.format {
            FORMAT => {}
            0 => return Err(damaged("there is no format 0".into())),
            newer => {
                return Err(Diagnostic::error(format!(
                    "this edition record has format {newer}, which is newer than this Quadrille's {FORMAT}"
                ))
                .help("upgrade Quadrille"));
            }
        }
        let edition: Self = serde_json::from_str(&source.text).map_err(unreadable)?;
        let corrected = edition
            .errata
            .iter()
            .flat_map(|erratum| [Some(&erratum.before), erratum.after.as_ref()])
            .flatten();
        for item in edition.items.iter().chain(corrected) {
            if matches!(&item.content, Content::Figure(record) if record.figure().is_err()) {
                return Err(damaged(format!("{} cannot be drawn from it", item.title())));
            }
        }
        Ok(edition)
    }

    /// Refuses a name or date that could not be recorded after `earlier`.
    pub fn admit(name: &str, date: &str, earlier: &[Self]) -> Outcome<()> {
        if let Some(same) =
            earlier.iter().find(|edition| edition.name.to_lowercase() == name.to_lowercase())
        {
            return Err(Diagnostic::error(format!(
                "the edition `{}` exists already, and a record is never overwritten",
                same.name
            ))
            .help("choose another name"));
        }
        match earlier.last().filter(|last| *last.date > *date) {
            Some(last) => {
                bail!("{date} is before the last edition, `{}` of {}", last.name, last.date)
            }
            None => Ok(()),
        }
    }

    /// Returns the path as messages show it.
    pub fn write(&self, root: &Path) -> Outcome<String> {
        let path = shown(&format!("{}.json", self.name));
        let json = serde_json::to_string_pretty(self)
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        storage::sweep(&root.join(shown("")));
        storage::create(&root.join(&path), (with_cells_on_one_line(&json) + "\n").as_bytes())
            .map(|()| path)
    }
}

/// Pretty JSON gives each of a cell's two numbers a line. Strings hold no raw line ends, so joining is safe.
fn with_cells_on_one_line(json: &str) -> String {
    let (mut joined, mut after_number) = (String::with_capacity(json.len()), false);
    for line in json.lines() {
        let is_number = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        joined += if is_number || after_number || joined.is_empty() { "" } else { "\n" };
        joined += if is_number || after_number { line.trim_start() } else { line };
        after_number = is_number;
    }
    joined
}
