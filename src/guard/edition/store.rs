//! Reads and writes the records in `content/editions/`.

use super::{Content, Edition, FORMAT};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome, bail};
use crate::base::source::{self, Source};
use crate::base::storage;
use crate::book::files::{CONTENT, EDITIONS, is_litter};
use crate::directive::Registry;
use serde::Deserialize;
use std::path::Path;
use std::sync::Arc;

const MAX_BYTES: u64 = 512 << 20;

/// The one field that a record of any format has.
#[derive(Deserialize)]
struct Versioned {
    format: u64,
}

/// The path of a file among the records, from the book's folder.
fn shown(name: &str) -> String {
    format!("{CONTENT}/{EDITIONS}/{name}")
}

impl Edition {
    /// Every record that can be read, oldest first.
    pub fn load_all(root: &Path, registry: &Registry, problems: &mut Vec<Diagnostic>) -> Vec<Self> {
        let mut editions = Vec::new();
        for name in record_names(root) {
            let path = shown(&name);
            let loaded = Self::load(root, &path, registry).map_err(|error| error.in_file(&path));
            editions.extend(loaded.report(problems));
        }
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

    fn load(root: &Path, path: &str, registry: &Registry) -> Outcome<Self> {
        let bytes = source::read_bytes(&root.join(path), path, MAX_BYTES)?;
        let source = Source::decode(bytes, path, &mut Vec::new())?;

        match parse::<Versioned>(&source)?.format {
            FORMAT => {}
            0 => return Err(damaged("there is no format 0")),
            newer => {
                let error = Diagnostic::error(format!(
                    "this edition record has format {newer}, \
                     which is newer than this Quadrille's {FORMAT}"
                ));
                return Err(error.help("upgrade Quadrille"));
            }
        }

        let edition: Self = parse(&source)?;
        edition.check_figures(registry)?;
        Ok(edition)
    }

    /// An erratum may have to draw any of them.
    fn check_figures(&self, registry: &Registry) -> Outcome<()> {
        let mut items: Vec<_> = self.items.iter().collect();
        for correction in &self.errata {
            items.push(&correction.before);
            items.extend(&correction.after);
        }

        for item in items {
            if let Content::Figure(record) = &item.content
                && record.figure(registry).is_err()
            {
                return Err(damaged(&format!("{} cannot be drawn from it", item.title())));
            }
        }
        Ok(())
    }

    /// Refuses a name or date that could not be recorded after `earlier`.
    pub fn admit(name: &str, date: &str, earlier: &[Self]) -> Outcome<()> {
        let name = name.to_lowercase();
        if let Some(same) = earlier.iter().find(|edition| edition.name.to_lowercase() == name) {
            let error = Diagnostic::error(format!(
                "the edition `{}` exists already, and a record is never overwritten",
                same.name
            ));
            return Err(error.help("choose another name"));
        }

        if let Some(last) = earlier.last()
            && date < last.date.as_str()
        {
            bail!("{date} is before the last edition, `{}` of {}", last.name, last.date);
        }
        Ok(())
    }

    /// The path of its record, from the book's folder.
    pub fn path(&self) -> String {
        shown(&format!("{}.json", self.name))
    }

    /// Writes its record, which must not exist yet.
    pub fn write(&self, root: &Path) -> Outcome<()> {
        let json = serde_json::to_string_pretty(self)
            .map_err(|error| Diagnostic::error(error.to_string()))?;
        let text = with_cells_on_one_line(&json) + "\n";

        storage::sweep(&root.join(shown("")));
        storage::create(&root.join(self.path()), text.as_bytes())
    }
}

fn record_names(root: &Path) -> Vec<String> {
    let Ok(entries) = std::fs::read_dir(root.join(shown(""))) else { return Vec::new() };

    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> = names.collect();
    names.retain(|name| name.ends_with(".json") && !is_litter(name));
    names.sort();
    names
}

fn damaged(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("this edition record is damaged: {reason}"))
        .help("restore it from version control")
}

fn parse<'a, T: Deserialize<'a>>(source: &'a Arc<Source>) -> Outcome<T> {
    serde_json::from_str(&source.text).map_err(|error| {
        let earlier_lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let line_start: usize = earlier_lines.map(str::len).sum();
        let at = (line_start + error.column().saturating_sub(1)).min(source.text.len());

        let message = error.to_string();
        let reason = message.split(" at line ").next().unwrap_or("");
        damaged(reason).at(at..at).within(source)
    })
}

/// Pretty JSON gives each of a cell's two numbers a line. Strings hold no raw line ends, so joining
/// is safe.
fn with_cells_on_one_line(json: &str) -> String {
    let mut joined = String::with_capacity(json.len());
    let mut is_after_number = false;

    for line in json.lines() {
        let is_number = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        if is_number || is_after_number || joined.is_empty() {
            joined.push_str(line.trim_start());
        } else {
            joined.extend(["\n", line]);
        }
        is_after_number = is_number;
    }
    joined
}
