//! Writes `main.tex` up to its chapters: the packages, the counters and the title.

use crate::base::labels::Labels;
use crate::base::text::put;
use crate::document::{Document, Numbering, Volume};
use crate::scene::{Role, palette};
use crate::syntax::tex::writing::characters::escape;
use std::collections::BTreeSet;

/// The commands and environments that chapters use.
pub const STYLE: &str = include_str!("../../../templates/quadrille.sty");

/// The statements that are set in italics.
const ASSERTIONS: [&str; 5] = ["theorem", "lemma", "proposition", "corollary", "conjecture"];

/// LaTeX's own words, and the labels for them.
const NAMES: [(&str, &str); 6] = [
    ("figurename", "figure"),
    ("tablename", "table"),
    ("contentsname", "contents"),
    ("abstractname", "abstract"),
    ("proofname", "proof"),
    ("chaptername", "chapter"),
];

/// Whether the project defines a command of some name itself.
pub fn is_own_command(name: &str) -> bool {
    STYLE.contains(&format!("{{\\{name}}}")) || STYLE.contains(&format!("environment{{{name}}}"))
}

/// All that the preamble depends on.
pub struct Preamble<'a> {
    pub document: &'a Document<'a>,
    pub volume: &'a Volume<'a>,
    pub is_article: bool,
    pub theorems: &'a BTreeSet<&'a str>,
    pub has_numbered_works: bool,
}

impl Preamble<'_> {
    /// Everything before `\begin{document}`.
    pub fn write(&self) -> String {
        let class = if self.is_article { "article" } else { "report" };
        let citing = if self.has_numbered_works { "numbers, square" } else { "round, semicolon" };

        let mut tex = String::from(
            "% Written by Quadrille. Run pdflatex on this file three times; it needs no BibTeX.\n\
             % Another export into this folder replaces these files.\n",
        );
        put!(tex, "\\documentclass[11pt, a4paper]{{{class}}}\n\n");
        tex += "\\usepackage[T1]{fontenc}\n\\usepackage[utf8]{inputenc}\n\\usepackage{lmodern}\n";
        tex += "\\usepackage[margin=27mm]{geometry}\n\\usepackage{quadrille}\n";
        put!(tex, "\\usepackage[{citing}]{{natbib}}\n");
        tex += "\\usepackage[hidelinks, hypertexnames=false]{hyperref}\n\n";
        tex += "\\input{characters}\n\\input{macros}\n\n";

        self.names(&mut tex);
        self.counters(&mut tex);
        for tint in 0..4 {
            put!(
                tex,
                "\\definecolor{{tint{}}}{{HTML}}{{{}}}\n",
                tint + 1,
                palette::on_paper(Role::Mark(tint))
            );
        }
        put!(tex, "\\hypersetup{{pdftitle={{{}}}}}\n", escape(self.volume.title()));
        tex
    }

    fn names(&self, tex: &mut String) {
        let labels = self.document.labels;
        let english = Labels::default();

        for (command, key) in
            NAMES.into_iter().filter(|(_, key)| labels.get(key) != english.get(key))
        {
            put!(*tex, "\\def\\{command}{{{}}}\n", escape(labels.get(key)));
        }
        tex.push_str("\\setcitestyle{aysep={}}\n");
        put!(
            *tex,
            "\\renewcommand{{\\bibsection}}{{\\section*{{{}}}\\small}}\n\n",
            escape(labels.get("references"))
        );
    }

    fn counters(&self, tex: &mut String) {
        for style in ["plain", "definition"] {
            let classes =
                self.theorems.iter().filter(|own| ASSERTIONS.contains(own) == (style == "plain"));
            for (place, class) in classes.enumerate() {
                if place == 0 {
                    put!(*tex, "\\theoremstyle{{{style}}}\n");
                }
                put!(
                    *tex,
                    "\\newtheorem{{{class}}}{{{}}}\n",
                    escape(self.document.labels.get(class))
                );
            }
        }

        let number = escape(self.document.chapters[self.volume.chapters.start].number);
        for counter in ["figure", "table", "equation"].iter().chain(self.theorems) {
            let is_standard = !self.theorems.contains(counter);
            match (self.document.numbering, self.is_article) {
                (Numbering::Chapter, true) => {
                    put!(
                        *tex,
                        "\\renewcommand{{\\the{counter}}}{{{number}.\\arabic{{{counter}}}}}\n"
                    );
                }
                (Numbering::Chapter, false) if !is_standard => {
                    put!(*tex, "\\counterwithin{{{counter}}}{{chapter}}\n")
                }
                (Numbering::Book | Numbering::Article, false) if is_standard => {
                    put!(*tex, "\\counterwithout{{{counter}}}{{chapter}}\n");
                }
                _ => {}
            }
        }
        tex.push('\n');
    }
}
