//! Puts the files of the project together.

use super::characters;
use super::labels::{LabelTable, UniqueNames, page_stem};
use super::preamble::{Preamble, STYLE};
use super::writer::LatexWriter;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::paths;
use crate::base::text::put;
use crate::document::{Document, Page, Volume};
use crate::render::{Site, SiteFile};
use crate::syntax::tex::writing::LatexMacro;
use crate::syntax::tex::writing::characters::escape;
use std::collections::BTreeMap;

/// TeX reads no longer line than some thousands of bytes on every system.
const LONGEST_LINE: usize = 2000;

/// A folder that pdflatex compiles.
pub struct LatexProject {
    pub files: Site<'static>,
    /// About what it cannot show as the site does.
    pub warnings: Vec<Diagnostic>,
}

/// Writes a volume.
pub fn write(document: &Document, volume: &Volume) -> Outcome<LatexProject> {
    let pages = volume.pages();
    let Some(first) = pages.first().filter(|_| !volume.chapters.is_empty()) else {
        bail!("this book has no chapter to export")
    };
    let is_article = volume.chapters.len() == 1;

    // A reference may come before its label, so the volume is written twice.
    let no_labels = LabelTable::default();
    let mut trial = LatexWriter::new(document, &no_labels, first, is_article);
    for page in &pages {
        trial.write_page(page);
    }
    let table = LabelTable::of(trial.survey);

    let mut writer = LatexWriter::new(document, &table, first, is_article);
    let mut texts = ProjectTexts::default();
    let mut body = if is_article { String::new() } else { title_page(&writer) };
    let mut part = None;

    for page in &pages {
        if let Some(own) = page.part.filter(|_| page.part != part && !is_article) {
            body += &part_page(&writer, own);
        }
        part = page.part;

        writer.write_page(page);
        put!(body, "\\input{{{}}}\n", texts.add_page(page, &mut writer));
    }

    let has_numbered_works = writer.works.values().any(|work| work.number.is_some());
    let preamble =
        Preamble { document, volume, is_article, theorems: &writer.theorems, has_numbered_works };
    let main = format!("{}\n\\begin{{document}}\n{body}\\end{{document}}\n", preamble.write());

    let mut warnings = writer.warnings;
    let mut files = writer.pictures.finish(&document.folder, &mut warnings)?;
    texts.files.extend([("main.tex".into(), main), ("macros.tex".into(), texts.first_definitions)]);

    let all = texts.files.iter().map(|(_, text)| text.as_str());
    let declarations = characters::declarations(all, &mut files, &mut warnings);
    texts
        .files
        .extend([("characters.tex".into(), declarations), ("quadrille.sty".into(), STYLE.into())]);

    files.extend(
        texts.files.into_iter().map(|(path, text)| {
            (path, SiteFile::Bytes(with_short_lines(&text).into_bytes().into()))
        }),
    );
    Ok(LatexProject { files, warnings })
}

/// The files of text so far.
struct ProjectTexts {
    files: Vec<(String, String)>,
    names: UniqueNames,
    /// The text of `macros.tex`.
    first_definitions: String,
    /// The macros that are in force after the last page.
    macros: BTreeMap<String, LatexMacro>,
}

impl Default for ProjectTexts {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            names: UniqueNames::default(),
            first_definitions: "% The author's macros, as far as the formulas use them.\n".into(),
            macros: BTreeMap::new(),
        }
    }
}

impl ProjectTexts {
    /// Takes the page that has just been written, and gives its path without the ending.
    fn add_page(&mut self, page: &Page, writer: &mut LatexWriter) -> String {
        let mut text = String::new();
        for (name, own) in std::mem::take(&mut writer.page.macros) {
            match self.macros.insert(name, own.clone()) {
                None => self.first_definitions += &own.definition(true),
                Some(earlier) if earlier != own => text += &own.definition(false),
                Some(_) => {}
            }
        }
        text += std::mem::take(&mut writer.out).trim_end();

        let path = format!("chapters/{}", paths::portable(&self.names.give(page_stem(page.path))));
        self.files.push((format!("{path}.tex"), text + "\n"));
        path
    }
}

fn title_page(writer: &LatexWriter) -> String {
    let Document { title, description, authors, journal, .. } = writer.document;
    let subtitle = Some(format!("\\\\[2ex]\\large {}", escape(description)))
        .filter(|_| !description.is_empty());
    let authors: Vec<String> = authors.iter().map(|author| escape(author)).collect();

    let mut tex = format!("\\title{{{}{}}}\n", escape(title), subtitle.unwrap_or_default());
    put!(tex, "\\author{{{}}}\n", authors.join(" \\and "));
    put!(
        tex,
        "\\date{{{}}}\n",
        journal.as_ref().map(|own| writer.masthead(own)).unwrap_or_default()
    );
    tex + "\\maketitle\n\n\\setcounter{tocdepth}{0}\n\\tableofcontents\n\n"
}

fn part_page(writer: &LatexWriter, part: usize) -> String {
    let part = &writer.document.parts[part];
    let note = part.journal.as_ref().map(|journal| journal.note).filter(|note| !note.is_empty());
    let note = note.map(|note| format!("[{{{}}}]", escape(note))).unwrap_or_default();

    if part.title.is_empty() {
        String::new()
    } else {
        format!("\\division{note}{{{}}}\n", escape(part.title))
    }
}

/// Breaks very long lines at their spaces, or failing that before a command.
fn with_short_lines(text: &str) -> String {
    let mut short = String::with_capacity(text.len());
    let (mut length, mut previous) = (0, '\n');

    for c in text.chars() {
        let is_long = length > LONGEST_LINE && previous != '\\';
        match c {
            ' ' if is_long && previous != ' ' => short.push('\n'),
            '\\' | '+' | ',' if is_long && length > 2 * LONGEST_LINE => {
                short.extend(['%', '\n', c])
            }
            _ => short.push(c),
        }
        length = if short.chars().rev().take(2).any(|own| own == '\n') { 0 } else { length + 1 };
        previous = c;
    }
    short
}
