//! The setting `macros`: a table of macros, the name of a file of them, or a list of either.

use super::files::{Files, SETTINGS};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::source::Source;
use crate::syntax::tex::{self, Macros};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::sync::Arc;
use toml::Spanned;

/// Where a book's macros come from. Later ones replace earlier ones.
#[derive(Debug)]
pub enum MacroSetting {
    /// From `content/`.
    File(String),
    Table(Vec<(String, Spanned<String>)>),
    List(Vec<Spanned<MacroSetting>>),
}

/// The macros that every chapter starts with. `source` is `book.toml`.
pub fn load(
    setting: &Spanned<MacroSetting>,
    source: &Arc<Source>,
    files: &Files,
    problems: &mut Vec<Diagnostic>,
) -> Macros {
    let mut macros = Macros::default();
    let mut found = Vec::new();
    define(setting, files, &mut macros, &mut found);

    problems.extend(found.into_iter().map(|problem| problem.within(source)));
    macros.shared()
}

fn define(
    setting: &Spanned<MacroSetting>,
    files: &Files,
    macros: &mut Macros,
    problems: &mut Vec<Diagnostic>,
) {
    match setting.get_ref() {
        MacroSetting::File(path) => {
            let source = files
                .locate(SETTINGS, path)
                .and_then(|(file, shown)| Source::read(&file, &shown, problems))
                .map_err(|error| error.at(setting.span()));
            let Some(source) = source.report(problems) else { return };

            let mut found = Vec::new();
            tex::read_file(&source.text, macros, &mut found);
            problems.extend(found.into_iter().map(|problem| problem.within(&source)));
        }
        MacroSetting::Table(table) => {
            let entries =
                table.iter().map(|(name, body)| (&**name, &**body.get_ref(), body.span()));
            tex::read_table(entries, macros, problems);
        }
        MacroSetting::List(list) => {
            list.iter().for_each(|own| define(own, files, macros, problems))
        }
    }
}

impl<'de> Deserialize<'de> for MacroSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MacroSettingVisitor)
    }
}

struct MacroSettingVisitor;

impl<'de> Visitor<'de> for MacroSettingVisitor {
    type Value = MacroSetting;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the name of a file, a table of macros, or a list of those")
    }

    fn visit_str<E>(self, path: &str) -> Result<MacroSetting, E> {
        Ok(MacroSetting::File(path.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<MacroSetting, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(MacroSetting::Table)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<MacroSetting, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(MacroSetting::List)
    }
}
