//! What `<<ref a>>`, `<<ref a, b, c>>`, `<<ref a..f>>` and `\ref{a}` refer to.

use super::computed::Book;
use super::listed::{ListedName, listed_names};
use super::outline::{Landmark, Series, Title};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::{paths, suggestions};
use crate::directive::call::Call;

/// What one `<<ref>>` refers to.
pub struct Reference<'a> {
    pub items: Vec<ReferredRange<'a>>,
    /// False if only the numbers are wanted.
    pub shows_label: bool,
}

/// One thing, or all from one to another.
pub struct ReferredRange<'a> {
    pub first: Referent<'a>,
    pub last: Option<Referent<'a>>,
}

/// Something that is referred to.
#[derive(Clone, Copy)]
pub struct Referent<'a> {
    pub chapter: usize,
    pub anchor: &'a str,
    pub name: ReferentName<'a>,
    /// Where it stands in its chapter, if it was found by its id.
    offset: usize,
}

/// What a reference calls something.
#[derive(Clone, Copy)]
pub enum ReferentName<'a> {
    Numbered {
        series: Series,
        number: &'a str,
    },
    /// A heading or a chapter.
    Titled(&'a Title),
}

impl<'a> Referent<'a> {
    /// What it is counted among. A section is not counted.
    pub fn series(&self) -> Option<Series> {
        match self.name {
            ReferentName::Numbered { series, .. } => Some(series),
            ReferentName::Titled(_) => None,
        }
    }

    /// Its number, or else its title.
    pub fn words(&self) -> &'a str {
        match self.name {
            ReferentName::Numbered { number, .. } => number,
            ReferentName::Titled(title) => &title.words,
        }
    }
}

impl Book {
    /// Reads a `<<ref>>` in a chapter.
    pub fn reference(&self, chapter: usize, call: &Call) -> Outcome<Reference<'_>> {
        let mut items: Vec<ReferredRange> = Vec::new();
        let mut ends_range = false;

        for ListedName { name: word, span } in listed_names(call) {
            let is_range = word.contains("..") && !word.contains("../");
            let names = word.splitn(if is_range { 2 } else { 1 }, "..").map(str::trim);

            for (k, name) in names.enumerate() {
                ends_range |= k > 0 || name == "to";
                if matches!(name, "" | "to" | "and") {
                    continue;
                }

                let referent = self.referent(chapter, name).at(span)?;
                match items.last_mut() {
                    Some(range) if ends_range => {
                        range.end_at(referent).at(span)?;
                        ends_range = false;
                    }
                    _ => items.push(ReferredRange { first: referent, last: None }),
                }
            }
        }

        if items.is_empty() || ends_range {
            bail!("name what this refers to, as in `<<ref durer>>` or `<<ref first..last>>`");
        }
        Ok(Reference { items, shows_label: call.flag("label")?.unwrap_or(true) })
    }

    /// The number, or else the title, that `\ref` in a chapter's mathematics stands for.
    pub fn referent_words(&self, chapter: usize, id: &str) -> Outcome<&str> {
        Ok(self.referent(chapter, id)?.words())
    }

    /// What has an id in a chapter, or in the one that stands before its `::`.
    pub fn with_id(&self, chapter: usize, name: &str) -> Outcome<Option<&Landmark>> {
        let own = self.outline.with_id(chapter, name);
        let Some((other, id)) = name.rsplit_once("::").filter(|_| own.is_none()) else {
            return Ok(own);
        };
        Ok(self.with_id_in(self.manuscript.chapter_names().find(other)?, id))
    }

    fn with_id_in(&self, chapter: usize, id: &str) -> Option<&Landmark> {
        self.outline.with_id(chapter, id).filter(|landmark| landmark.chapter == chapter)
    }

    /// By id; else a heading of this chapter; else `chapter.md` or `chapter.md#anchor`.
    fn referent(&self, chapter: usize, name: &str) -> Outcome<Referent<'_>> {
        let name = name.trim_start_matches(['#', '@']);

        if self.outline.is_shared(chapter, name) {
            return self.section(chapter, name).ok_or_else(|| {
                Diagnostic::error(format!("headings of several chapters have the id `{name}`"))
                    .help(format!("name the chapter too, as in `chapter.md#{name}`"))
            });
        }
        if let Some(landmark) = self.with_id(chapter, name)? {
            return self.referent_at(landmark).ok_or_else(|| {
                Diagnostic::error(format!("`{name}` has no number to refer to"))
                    .help("a figure is numbered when it stands on a line of its own")
            });
        }
        if let Some(section) = self.section(chapter, name) {
            return Ok(section);
        }

        if self.manuscript.is_unreadable(name) {
            return Err(Diagnostic::consequence());
        }

        let error = Diagnostic::unknown("reference", name, self.outline.ids());
        if !suggestions::are_affordable() {
            return Err(error);
        }

        let id = name.rsplit("::").next().unwrap_or(name);
        match (0..self.outline.chapters.len()).find(|&other| self.with_id_in(other, id).is_some()) {
            Some(other) => {
                let (path, names) =
                    (&self.manuscript.chapters[other].path, self.manuscript.chapter_names());
                Err(error.help(format!(
                    "for the one in {path}, write `{}::{id}`",
                    names.shortest(other)
                )))
            }
            None => Err(error),
        }
    }

    fn referent_at<'a>(&'a self, landmark: &'a Landmark) -> Option<Referent<'a>> {
        let Landmark { chapter, anchor, span, .. } = landmark;
        let name = match landmark.heading {
            Some(index) => {
                ReferentName::Titled(&self.outline.chapters[*chapter].headings[index].title)
            }
            None => ReferentName::Numbered {
                series: landmark.series?,
                number: landmark.number.as_ref()?,
            },
        };
        Some(Referent { chapter: *chapter, anchor, name, offset: span.start })
    }

    fn section(&self, from: usize, name: &str) -> Option<Referent<'_>> {
        let (path, anchor) = match name.split_once('#') {
            Some(both) => both,
            None if name.contains('.') => (name, ""),
            None => ("", name),
        };
        let chapter = match paths::join(&self.manuscript.chapters[from].path, path) {
            Some(whole) if !path.is_empty() => self.outline.chapter_at(&whole)?,
            _ => from,
        };

        let layout = &self.outline.chapters[chapter];
        let (anchor, title) = if anchor.is_empty() {
            ("", &layout.title)
        } else if let Some(heading) = layout.heading_with_anchor(anchor) {
            (heading.anchor.as_str(), &heading.title)
        } else {
            return self.referent_at(self.with_id_in(chapter, anchor)?);
        };
        Some(Referent { chapter, anchor, name: ReferentName::Titled(title), offset: 0 })
    }
}

impl<'a> ReferredRange<'a> {
    fn end_at(&mut self, last: Referent<'a>) -> Outcome<()> {
        if self.last.is_some() {
            bail!("a range has only two ends");
        }

        let first = self.first;
        let runs_forwards = (first.chapter, first.offset) < (last.chapter, last.offset);
        if first.series() != last.series() || !runs_forwards {
            bail!("a range runs forwards, between two things of one kind");
        }

        self.last = Some(last);
        Ok(())
    }
}
