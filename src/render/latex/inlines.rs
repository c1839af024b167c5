//! Writes inlines.

use super::labels::{AnchorSpot, LatexLabel};
use super::writer::{LatexWriter, WritingPlace};
use crate::base::text::put;
use crate::document::{
    ClaimStatus, Destination, Hyperlink, Inline, LinkRole, SOLUTIONS_PAGE, TextStyle, Tick,
};
use crate::render::html::encode;
use crate::syntax::tex::writing::characters::{LONGEST_WHOLE_NUMBER, escape};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

/// What an address may keep. Nothing else in it could mean anything to TeX, once `%`, `#` and `&`
/// have their backslashes.
const UNSAFE_IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'%')
    .remove(b'#')
    .remove(b'&')
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'?')
    .remove(b'=')
    .remove(b'+')
    .remove(b'@')
    .remove(b',')
    .remove(b';')
    .remove(b'(')
    .remove(b')');

impl<'a> LatexWriter<'a> {
    pub fn inlines(&mut self, mut inlines: &[Inline<'a>]) {
        while let [first, ..] = inlines {
            let taken = match first {
                Inline::Raw(_) => self.raw(inlines),
                _ => self.citation(inlines).unwrap_or_else(|| {
                    self.inline(first);
                    1
                }),
            };
            inlines = &inlines[taken..];
        }
    }

    fn inline(&mut self, inline: &Inline<'a>) {
        match inline {
            Inline::Text(words) => self.prose(words),
            Inline::Computed(words) => self.prose(words),
            Inline::Code(code) => self.code(code),
            Inline::Name(name) => self.code(name),
            Inline::SoftBreak if self.place.is_in_box => self.tex(" "),
            Inline::SoftBreak => self.new_line(),
            Inline::HardBreak => self.line_break(),
            Inline::Styled(style, content) => self.styled(*style, content),
            Inline::Link(link) => self.link(link),
            Inline::Image(image) => self.image(image),
            Inline::Task { is_done } => {
                self.tex(if *is_done { "$\\boxtimes$~" } else { "$\\square$~" })
            }
            Inline::Raw(raw) => self.words(&raw.words),
            Inline::Formula { anchors, formula, mark } => {
                self.formula(anchors, formula, mark.as_deref())
            }
            Inline::Symbolic(formula) => self.formula_in_text(formula),
            Inline::Anchored { anchor, content } => {
                self.target(*anchor);
                self.inlines(content);
            }
            Inline::Tick(tick) => {
                self.out.truncate(self.out.trim_end_matches([' ', '\n']).len());
                self.tick(tick);
            }
            Inline::Figure(figure) => self.inline_figure(figure),
            Inline::FootnoteMark { link, .. } => self.footnote(link),
            Inline::Errata(slot) => self.inlines(&slot.content),
        }
    }

    /// A very long word, such as an address or a large number, may break every few characters.
    fn prose(&mut self, words: &str) {
        for word in words.split_inclusive(' ') {
            if word.len() <= LONGEST_WHOLE_NUMBER || self.place.is_copied {
                self.words(word);
                continue;
            }

            let characters: Vec<char> = word.nfc().collect();
            let runs: Vec<String> =
                characters.chunks(8).map(|run| escape(&String::from_iter(run))).collect();
            self.tex(&runs.join("\\joint{}"));
        }
    }

    pub fn line_break(&mut self) {
        self.tex(if self.place.is_in_box { " " } else { "\\leavevmode\\newline\n" });
    }

    pub fn styled(&mut self, style: TextStyle, content: &[Inline<'a>]) {
        let command = command_of(style);
        match style {
            TextStyle::Deleted => return self.lined(command, "textcolor{bad}", content),
            TextStyle::Inserted => return self.lined(command, "textcolor{good}", content),
            TextStyle::Struck => return self.lined(command, command, content),
            _ => {}
        }

        // A display would end the paragraph inside the argument.
        let tex = self.captured(
            WritingPlace { is_in_argument: true, is_in_phrase: true, ..self.place },
            |own| own.inlines(content),
        );
        put!(self.out, "\\{command}{{{tex}}}");
    }

    /// Draws a line with one command word by word, so that lines can break. Anything else has
    /// another, since a line through a corrected formula would read as part of it.
    fn lined(&mut self, of_words: &str, of_others: &str, content: &[Inline<'a>]) {
        for inline in content {
            match inline {
                Inline::Text(text) => self.word_by_word(of_words, text),
                Inline::Computed(text) => self.word_by_word(of_words, text),
                Inline::SoftBreak | Inline::HardBreak => self.inline(inline),
                _ => {
                    let tex = self.boxed(|own| own.inline(inline));
                    put!(self.out, "\\{of_others}{{{tex}}}");
                }
            }
        }
    }

    fn word_by_word(&mut self, command: &str, text: &str) {
        let marked = |word: &str| match word {
            "" => String::new(),
            _ => format!("\\{command}{{{}}}", escape(word)),
        };
        self.tex(&text.split(' ').map(marked).collect::<Vec<_>>().join(" "));
    }

    /// The raised mark of a claim or of a formula in the text.
    pub fn tick(&mut self, tick: &Tick<'a>) {
        self.target(tick.anchor);
        if tick.claim.status != ClaimStatus::NotTested {
            let word = (tick.claim.status != ClaimStatus::Holds).then(|| tick.claim.status.label());
            let mark = self.mark(tick, word);
            put!(self.out, "\\checked{{{mark}}}");
        }
    }

    /// The sign of a mark and any word, as a link if the volume has the list of checks.
    pub fn mark(&mut self, tick: &Tick<'a>, word: Option<&str>) -> String {
        let sign = match tick.claim.status {
            ClaimStatus::Holds | ClaimStatus::Proved => "\\tick",
            ClaimStatus::Tested | ClaimStatus::NotTested => "\\circlet",
            ClaimStatus::Fails => "\\cross",
        };
        let mark = word.map_or(sign.into(), |word| format!("{sign}\\,{}", self.word_for(word)));

        match self.label_at(&tick.destination).filter(|_| !self.place.is_in_link) {
            Some(label) => format!("\\hyperref[{}]{{{mark}}}", label.name),
            None => mark,
        }
    }

    fn label_at(&mut self, destination: &Destination) -> Option<&'a LatexLabel> {
        let Destination::Page { page, anchor } = destination else { return None };
        self.survey.linked.insert(AnchorSpot::new(page, anchor));
        self.table.get(page, anchor)
    }

    pub fn link(&mut self, link: &Hyperlink<'a>) {
        let label = self.label_at(&link.destination).filter(|_| !self.place.is_in_link);
        if let (Some(label), [Inline::Computed(words)]) = (label, &link.content[..])
            && let Some(reference) = reference(label, words)
        {
            self.tex(&reference);
        } else {
            let place = WritingPlace {
                is_in_argument: true,
                is_in_phrase: true,
                is_in_link: true,
                ..self.place
            };
            let content = self.captured(place, |own| own.inlines(&link.content));
            let linked = self.linked(&link.destination, content);
            if link.role == LinkRole::Erratum {
                put!(self.out, "\\erratum{{{linked}}}");
            } else {
                self.tex(&linked);
            }
        }

        let is_far = link.role == LinkRole::Solution
            || (link.role == LinkRole::Place && self.page.page.path == SOLUTIONS_PAGE);
        if let Some(label) = label.filter(|_| is_far) {
            let word = self.word_for("page");
            put!(self.out, ", {word}~\\pageref{{{}}}", label.name);
        }
    }

    /// Some TeX as a link, if there is anywhere that it can lead.
    pub fn linked(&mut self, destination: &Destination, tex: String) -> String {
        let site = self.document.public_address();
        let address = match destination {
            _ if self.place.is_in_link => None,
            Destination::Page { page, anchor } => {
                if let Some(label) = self.label_at(destination).or_else(|| self.table.get(page, ""))
                {
                    return format!("\\hyperref[{}]{{{tex}}}", label.name);
                }
                let fragment =
                    if anchor.is_empty() { String::new() } else { format!("#{}", encode(anchor)) };
                site.map(|site| format!("{site}{}{fragment}", encode(page)))
            }
            Destination::File { path, .. } => site.map(|site| format!("{site}{}", encode(path))),
            Destination::Outside(address) => Some(address.to_string()),
            Destination::Email(address) => Some(format!("mailto:{address}")),
            Destination::Dead(_) => None,
        };
        address.map_or_else(|| tex.clone(), |address| self.outside_link(&address, &tex))
    }

    /// hyperref would make some other schemes start a program.
    pub fn outside_link(&self, address: &str, tex: &str) -> String {
        let scheme = address.split_once(':').map(|(scheme, _)| scheme.to_lowercase());
        if !matches!(scheme.as_deref(), Some("http" | "https" | "ftp" | "mailto")) {
            return tex.into();
        }

        let address = utf8_percent_encode(address, UNSAFE_IN_ADDRESS).to_string();
        let address = address.replace('%', "\\%").replace('#', "\\#").replace('&', "\\&");
        format!("\\href{{{address}}}{{{tex}}}")
    }
}

/// Words such as "Figure 3" or "(2)", with a real reference for their number.
fn reference(label: &LatexLabel, words: &str) -> Option<String> {
    let number = label.number.as_deref()?;
    let (before, command) = match words.strip_suffix(&format!("({number})")) {
        Some(before) => (before, "eqref"),
        None => (words.strip_suffix(number)?, "ref"),
    };

    let before = match before.strip_suffix(' ') {
        Some(name) => escape(name) + "~",
        None => before.is_empty().then(String::new)?,
    };
    Some(format!("{before}\\{command}{{{}}}", label.name))
}

/// The command that sets its argument in a style.
pub fn command_of(style: TextStyle) -> &'static str {
    match style {
        TextStyle::Emphasis | TextStyle::WorkTitle => "emph",
        TextStyle::Strong => "textbf",
        TextStyle::SmallCapitals => "textsc",
        TextStyle::Typewriter => "texttt",
        TextStyle::Superscript => "textsuperscript",
        TextStyle::Subscript => "textsubscript",
        TextStyle::Deleted => "deleted",
        TextStyle::Inserted => "inserted",
        TextStyle::Struck => "struck",
    }
}
