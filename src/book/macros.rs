//! A book's macros: those in another tool's settings, and the setting `macros`, which is a table,
//! the name of a file, or a list of either.

use super::files::{Files, SETTINGS};
use crate::base::diagnostic::{Diagnostic, OrReport, Severity};
use crate::base::source::Source;
use crate::syntax::tex::{self, Macros};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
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

/// Where Jupyter Book, MyST and mdBook keep macros, or the name of their file.
const OTHER_PLACES: [&str; 5] = [
    "/sphinx/config/mathjax3_config/tex/macros",
    "/sphinx/config/mathjax_config/tex/macros",
    "/sphinx/config/mathjax_config/TeX/Macros",
    "/project/math",
    "/preprocessor/katex/macros",
];

/// The macros in another tool's settings.
pub struct OtherMacros {
    source: Arc<Source>,
    value: Value,
}

impl OtherMacros {
    /// Those that a file of settings has, given its values.
    pub fn among(values: &Value, source: &Arc<Source>) -> Option<Self> {
        let value = OTHER_PLACES.iter().find_map(|place| values.pointer(place))?;
        Some(Self { source: source.clone(), value: value.clone() })
    }

    fn define(&self, files: &Files, macros: &mut Macros, problems: &mut Vec<Diagnostic>) {
        let place =
            |words: &str| self.source.text.find(words).map_or(0..0, |at| at..at + words.len());

        if let Some(path) = self.value.as_str() {
            // Its file may have been left behind, or have been copied and named in `book.toml`.
            if let Ok((file, shown)) = files.locate("", &format!("../{path}")) {
                let source = Source::read(&file, &shown, problems).report(problems);
                define_from_file(source, macros, problems);
            }
        } else if let Some(table) = self.value.as_object() {
            let entries = table
                .iter()
                .filter_map(|(name, value)| Some((&**name, other_body(value)?, place(name))));
            tex::read_table(entries, macros, problems);
        }
    }
}

/// MathJax lists a body with the number of its arguments. One with a default argument is left
/// undefined, which is better than misreading its uses.
fn other_body(value: &Value) -> Option<&str> {
    match value.as_array().map(Vec::as_slice) {
        Some([body] | [body, _]) => body.as_str(),
        Some(_) => None,
        None => value.get("macro").unwrap_or(value).as_str(),
    }
}

/// The macros that every chapter starts with: another tool's, and over them the book's `own`,
/// which come with the source of `book.toml`.
pub fn load(
    others: &[OtherMacros],
    own: Option<(&Spanned<MacroSetting>, &Arc<Source>)>,
    files: &Files,
    problems: &mut Vec<Diagnostic>,
) -> Macros {
    let mut macros = Macros::default();
    let mut found = Vec::new();

    for other in others {
        other.define(files, &mut macros, &mut found);
        let warnings = found.drain(..).map(|fault| fault.with_severity(Severity::Warning));
        problems.extend(warnings.map(|warning| warning.within(&other.source)));
    }
    if let Some((setting, source)) = own {
        define(setting, files, &mut macros, &mut found);
        problems.extend(found.into_iter().map(|problem| problem.within(source)));
    }
    macros.shared()
}

fn define_from_file(
    source: Option<Arc<Source>>,
    macros: &mut Macros,
    problems: &mut Vec<Diagnostic>,
) {
    let Some(source) = source else { return };
    let mut found = Vec::new();
    tex::read_file(&source.text, macros, &mut found);
    problems.extend(found.into_iter().map(|problem| problem.within(&source)));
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
            define_from_file(source.report(problems), macros, problems);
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
