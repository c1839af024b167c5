//! `<<ref a>>`, `<<ref a, b, c>>` and `<<ref a..f>>`.

use super::outline::{Target, loose_id};
use super::{Book, files};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::directive::call::Call;
use crate::syntax::markdown::tex_argument;

pub struct Reference {
    /// Each thing referred to, with the end of its range if it starts one.
    pub items: Vec<(Target, Option<Target>)>,
    pub shows_label: bool,
}

/// The words of a call's positional arguments, split at commas.
pub fn words(call: &Call) -> Vec<(&str, &Span)> {
    let all = call.positional().flat_map(|argument| {
        argument.raw.split([',', ';']).map(move |word| (word.trim(), &argument.span))
    });
    all.filter(|(word, _)| !word.is_empty()).collect()
}

impl Book {
    /// By id; else a heading of this chapter; else `chapter.md` or `chapter.md#anchor`.
    fn target(&self, chapter: usize, name: &str) -> Outcome<Target> {
        let name = name.trim_start_matches(['#', '@']);
        if let Some(target) = self.outline.ids.get(&loose_id(name)) {
            if target.number.is_none() {
                return Err(Diagnostic::error(format!("`{name}` has no number to refer to"))
                    .help("a figure is numbered when it stands on a line of its own"));
            }
            return Ok(target.clone());
        }
        let (path, anchor) = if name.contains(['.', '#']) {
            name.split_once('#').unwrap_or((name, ""))
        } else {
            ("", name)
        };
        let path =
            files::join(&self.manuscript.chapters[chapter].path, path).filter(|_| !path.is_empty());
        let home = path
            .map_or(Some(chapter), |path| self.outline.paths.get(&files::loosely(&path)).copied());
        let found = home.and_then(|home| {
            let layout = &self.outline.chapters[home];
            let title = if anchor.is_empty() {
                Some(&layout.title)
            } else {
                layout.headings.iter().find(|h| h.anchor == anchor).map(|h| &h.title)
            };
            Some(Target {
                chapter: home,
                anchor: anchor.into(),
                number: Some(title?.clone()),
                ..Target::default()
            })
        });
        found.ok_or_else(|| match self.manuscript.is_unreadable(name) {
            true => Diagnostic::consequence(),
            false => Diagnostic::unknown(
                "reference",
                name,
                self.outline.ids.values().map(|target| target.anchor.as_str()),
            ),
        })
    }

    /// A `ref` or `cite` as plain text.
    pub fn reference_text(&self, chapter: usize, call: &Call) -> Option<String> {
        let labels = &self.manuscript.settings.labels;
        let one = |target: &Target| {
            format!("{} {}", labels.get(target.label), target.number.as_deref().unwrap_or(""))
                .trim()
                .to_string()
        };
        let item = |(first, last): &(Target, Option<Target>)| {
            last.iter()
                .fold(one(first), |text, last| format!("{text} {} {}", labels.get("to"), one(last)))
        };
        let work = |(key, _): (&str, &Span)| {
            self.manuscript
                .bibliography
                .get(key)
                .ok()
                .map(|(_, work)| format!("{} {}", work.names, work.year))
        };
        match call.kind.name {
            "ref" => Some(text::list(
                &self.reference(chapter, call).ok()?.items.iter().map(item).collect::<Vec<_>>(),
                labels.get("and"),
            )),
            "cite" => Some(format!(
                "({})",
                words(call).into_iter().filter_map(work).collect::<Vec<_>>().join("; ")
            )),
            _ => None,
        }
    }

    /// TeX with numbers in place of its `\eqref{id}` and `\ref{id}`.
    pub fn with_numbers(&self, chapter: usize, mut tex: String) -> Outcome<String> {
        for (command, open, close) in [("\\eqref", "(", ")"), ("\\ref", "", "")] {
            while let Some((whole, id)) = tex_argument(&tex, command) {
                let number = self.target(chapter, tex[id].trim())?.number.unwrap_or_default();
                tex.replace_range(
                    whole,
                    &format!("\\text{{{open}{}{close}}}", number.replace(['\\', '{', '}'], "")),
                );
            }
        }
        Ok(tex)
    }

    pub fn reference(&self, chapter: usize, call: &Call) -> Outcome<Reference> {
        let mut items: Vec<(Target, Option<Target>)> = Vec::new();
        let mut continues = false;
        for (word, span) in words(call) {
            let is_range = word.contains("..") && !word.contains("../");
            for (k, name) in
                word.splitn(if is_range { 2 } else { 1 }, "..").map(str::trim).enumerate()
            {
                continues |= k > 0 || name == "to";
                if matches!(name, "" | "to" | "and") {
                    continue;
                }
                let target = self.target(chapter, name).map_err(|error| error.at(span.clone()))?;
                match items.last_mut().filter(|_| std::mem::take(&mut continues)) {
                    Some((first, None))
                        if first.label != target.label
                            || (first.chapter, first.span.start)
                                >= (target.chapter, target.span.start) =>
                    {
                        bail!(span => "a range runs forwards, between two things of one kind")
                    }
                    Some((_, last @ None)) => *last = Some(target),
                    Some(_) => bail!(span => "a range has only two ends"),
                    None => items.push((target, None)),
                }
            }
        }
        if items.is_empty() || continues {
            bail!("name what this refers to, as in `<<ref durer>>` or `<<ref first..last>>`");
        }
        Ok(Reference { items, shows_label: call.flag("label")?.unwrap_or(true) })
    }
}
