//! The words that Quadrille itself puts on a page. `[labels]` in `book.toml` translates them.

use crate::base::diagnostic::{Diagnostic, Outcome};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A word or sentence that can be translated. `{rows}` in it is a gap for [`Labels::fill`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label {
    /// Its name under `[labels]`.
    pub key: &'static str,
    pub english: &'static str,
}

impl Label {
    /// A label, with the wording that it has unless a book translates it.
    pub const fn new(key: &'static str, english: &'static str) -> Self {
        Self { key, english }
    }
}

/// The edition of a cited work.
pub const EDITION: Label = Label::new("edition", "{edition} ed.");
/// The editors of the book that holds a cited work.
pub const EDITED_BY: Label = Label::new("edited_by", "edited by {editors}");
/// The chapter that a cited work is.
pub const CHAPTER: Label = Label::new("chapter_number", "ch. {chapter}");
/// Tells apart works whose date is no number, as in "n.d.-a".
pub const LETTERED: Label = Label::new("lettered", "{date}-{letter}");
/// The title of an article, after the number of something in it.
pub const QUOTED_TITLE: Label = Label::new("quoted_title", "“{title}”");
/// Under two versions of a figure that differ in one cell.
pub const CELL_CHANGED: Label = Label::new("cell_changed", "{count} cell changed");
/// Under two versions of a figure that differ in several.
pub const CELLS_CHANGED: Label = Label::new("cells_changed", "{count} cells changed");
/// Under two versions of a figure that has no cells, and differs in one part.
pub const PART_CHANGED: Label = Label::new("part_changed", "{count} part differs");
/// The same, if it differs in several.
pub const PARTS_CHANGED: Label = Label::new("parts_changed", "{count} parts differ");
/// The name of a number that `numbers` and `tens` do not list.
pub const TENS_AND_UNITS: Label = Label::new("tens_and_units", "{tens}-{units}");

/// The free letters of a formula that is checked.
pub const FOR_ALL: Label = Label::new("for_all", "for all {letters}");
/// Those of them that count things.
pub const FOR_ALL_WHOLE: Label = Label::new("for_all_whole", "for all whole {letters}");
/// The same, if it has letters of both sorts.
pub const FOR_ALL_BOTH: Label =
    Label::new("for_all_both", "for all {letters}, and all whole {wholes}");
/// What a checked formula rests on.
pub const WHERE: Label = Label::new("where", "where {conditions}");
/// The range that a formula is tested over.
pub const CASES: Label = Label::new("cases", "for {range} ({count} cases)");
/// The same, if it has one case.
pub const ONE_CASE: Label = Label::new("one_case", "for {range} ({count} case)");

/// Where some supplied data is from.
pub const FILE_DATA: Label = Label::new("file_data", "It is from the file {file}.");

/// The title of a retracted article, wherever it is listed.
pub const RETRACTED_TITLE: Label = Label::new("retracted_title", "RETRACTED: {title}");
/// What an erratum corrects, if that has no number.
pub const TEXT_IN: Label = Label::new("text_in", "Text in {section}");
/// The same, if it is a value.
pub const VALUE_IN: Label = Label::new("value_in", "A value in {section}");
/// The same, if it is a figure in a line of text.
pub const FIGURE_IN: Label = Label::new("figure_in", "A figure in {section}");
/// The same, if it is a title, byline or abstract.
pub const HEAD_OF: Label = Label::new("head_of", "The head of {section}");
/// The edition that an erratum corrects.
pub const CORRECTS: Label = Label::new("corrects", "Amends the edition “{name}” of {date}.");
/// The edition in which an erratum first appeared.
pub const APPEARED_IN: Label = Label::new("appeared_in", "Published with “{name}” of {date}.");
/// In the place of something that has gone.
pub const WITHDRAWN: Label = Label::new("withdrawn", "{name} has been withdrawn.");
/// Before a link to the new place of something.
pub const MOVED_TO: Label = Label::new("moved_to", "{name} has moved:");
/// Something that has gone, and whose number has passed to another.
pub const FORMER: Label = Label::new("former", "The former {name}");

/// The labels of pages. Those of figures are declared beside the code that uses them.
const OF_PAGES: &[Label] = &[
    Label::new("chapter", "Chapter"),
    Label::new("figure", "Figure"),
    Label::new("figures", "Figures"),
    Label::new("table", "Table"),
    Label::new("tables", "Tables"),
    Label::new("equation", "Equation"),
    Label::new("equations", "Equations"),
    Label::new("theorem", "Theorem"),
    Label::new("theorems", "Theorems"),
    Label::new("lemma", "Lemma"),
    Label::new("lemmas", "Lemmas"),
    Label::new("proposition", "Proposition"),
    Label::new("propositions", "Propositions"),
    Label::new("corollary", "Corollary"),
    Label::new("corollaries", "Corollaries"),
    Label::new("definition", "Definition"),
    Label::new("definitions", "Definitions"),
    Label::new("example", "Example"),
    Label::new("examples", "Examples"),
    Label::new("conjecture", "Conjecture"),
    Label::new("conjectures", "Conjectures"),
    Label::new("axiom", "Axiom"),
    Label::new("axioms", "Axioms"),
    Label::new("assumption", "Assumption"),
    Label::new("assumptions", "Assumptions"),
    Label::new("algorithm", "Algorithm"),
    Label::new("algorithms", "Algorithms"),
    Label::new("exercise", "Exercise"),
    Label::new("exercises", "Exercises"),
    Label::new("problem", "Problem"),
    Label::new("problems", "Problems"),
    Label::new("remark", "Remark"),
    Label::new("remarks", "Remarks"),
    Label::new("proof", "Proof"),
    Label::new("note", "Note"),
    Label::new("tip", "Tip"),
    Label::new("important", "Important"),
    Label::new("warning", "Warning"),
    Label::new("caution", "Caution"),
    Label::new("and", "and"),
    Label::new("to", "to"),
    Label::new("of", "of"),
    Label::new("page", "p."),
    Label::new("pages", "pp."),
    Label::new("contents", "Contents"),
    Label::new("on_this_page", "On this page"),
    Label::new("previous", "Previous"),
    Label::new("next", "Next"),
    Label::new("search", "Search"),
    Label::new("no_results", "Nothing found"),
    Label::new("theme", "Light or dark"),
    Label::new("print", "Print"),
    Label::new("skip", "Skip to the text"),
    Label::new("not_found", "Page not found"),
    Label::new("references", "References"),
    Label::new("abstract", "Abstract"),
    Label::new("volume", "Volume"),
    Label::new("issue", "Issue"),
    Label::new("editor", "Editor"),
    Label::new("ed", "ed."),
    Label::new("eds", "eds."),
    Label::new("code", "Code"),
    Label::new("verified", "verified"),
    Label::new("checks", "Checks"),
    Label::new("holds", "holds"),
    Label::new("proved", "proved"),
    Label::new("tested", "tested"),
    Label::new("fails", "fails"),
    FOR_ALL,
    FOR_ALL_WHOLE,
    FOR_ALL_BOTH,
    WHERE,
    CASES,
    ONE_CASE,
    Label::new("checks_intro", "Each of these claims was checked when this book was built."),
    Label::new("supplied", "supplied"),
    Label::new("holds_means", "Worked out in full for the values that it names."),
    Label::new("proved_means", "Shown by algebra, whatever numbers its letters stand for."),
    Label::new("tested_means", "True in every case that it lists. It says nothing of others."),
    Label::new("fails_means", "Shown to be false, as the text says it is."),
    Label::new("not_tested_means", "It has no case to test, and so shows nothing."),
    Label::new("supplied_means", "It rests on data that was given, and not computed here."),
    Label::new("symbols", "symbols"),
    Label::new(
        "symbols_means",
        "It compares expressions, which may differ and yet have one value.",
    ),
    Label::new("typed_data", "The author typed it in."),
    Label::new("script_data", "An outside program printed it."),
    Label::new("built_ins", "Properties and functions"),
    Label::new("all_checks", "In the list of checks"),
    Label::new("close", "Close"),
    FILE_DATA,
    Label::new("defined_in", "Defined in"),
    Label::new("errata", "Errata"),
    Label::new("erratum", "Erratum"),
    Label::new("no_errata", "No corrections have been made."),
    Label::new("minor_correction", "Minor correction"),
    Label::new("addendum", "Addendum"),
    Label::new("retraction", "Retraction"),
    Label::new("renumbering", "Renumbering"),
    Label::new("other_errata", "Errors in other publications"),
    Label::new("whole_article", "The whole article"),
    Label::new("article_corrected", "This article has been corrected."),
    Label::new("article_amended", "This article has been amended."),
    Label::new("article_retracted", "This article has been retracted."),
    Label::new("article_withdrawn", "This article has been withdrawn."),
    Label::new("article_moved", "This article has moved:"),
    Label::new("passage", "The text that stood here"),
    Label::new("unrecorded", "That edition kept no copy of this."),
    Label::new("added", "Added"),
    Label::new("moved", "Moved"),
    RETRACTED_TITLE,
    TEXT_IN,
    VALUE_IN,
    FIGURE_IN,
    HEAD_OF,
    CORRECTS,
    APPEARED_IN,
    WITHDRAWN,
    MOVED_TO,
    FORMER,
    Label::new("formerly", "formerly"),
    Label::new("before", "Before"),
    Label::new("after", "After"),
    Label::new("removed", "Removed"),
    Label::new("printed", "As printed"),
    Label::new("corrected", "Corrected"),
    Label::new("solution", "Solution"),
    Label::new("solution_to", "Solution to"),
    Label::new("solutions", "Solutions"),
    Label::new("download", "Download"),
    Label::new("data", "data"),
    Label::new("step", "Step through"),
    Label::new("origin", "source"),
    Label::new("not_tested", "not tested"),
    Label::new("before_transform", "before the transform"),
    Label::new("et_al", "et al."),
    Label::new("no_date", "n.d."),
    Label::new("phd_thesis", "PhD thesis"),
    Label::new("masters_thesis", "Master’s thesis"),
    Label::new("report", "Technical report"),
    Label::new("none", "none"),
    Label::new("true", "true"),
    Label::new("false", "false"),
    Label::new(
        "numbers",
        "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, \
         thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen",
    ),
    Label::new("tens", "twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety"),
    TENS_AND_UNITS,
    EDITION,
    EDITED_BY,
    CHAPTER,
    LETTERED,
    QUOTED_TITLE,
    CELL_CHANGED,
    CELLS_CHANGED,
    PART_CHANGED,
    PARTS_CHANGED,
];

/// The wording of every label in one book.
#[derive(Debug, Clone, PartialEq)]
pub struct Labels(Arc<BTreeMap<&'static str, String>>);

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.all())
    }
}

impl Default for Labels {
    fn default() -> Self {
        Self::with(std::iter::empty())
    }
}

impl Labels {
    /// The labels of pages and some more, all in English.
    pub fn with(more: impl Iterator<Item = Label>) -> Self {
        let all = OF_PAGES.iter().copied().chain(more);
        Self(Arc::new(all.map(|label| (label.key, label.english.into())).collect()))
    }

    /// Translates a label. An unknown key is an error, and so is a gap that the label lacks.
    pub fn set(&mut self, key: &str, wording: &str) -> Outcome<()> {
        let Some(known) =
            Arc::make_mut(&mut self.0).get_mut(key.to_lowercase().replace('-', "_").as_str())
        else {
            return Err(Diagnostic::unknown("label", key, self.0.keys().copied()));
        };
        if !gaps(known).is_empty()
            && let Some(gap) = gaps(wording).into_iter().find(|gap| !gaps(known).contains(gap))
        {
            return Err(Diagnostic::unknown("gap", gap, gaps(known)));
        }

        *known = wording.into();
        Ok(())
    }

    /// Every key with its wording, in the order of the keys.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, wording)| (*key, wording.as_str()))
    }

    /// The wording of a label of pages.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
    }

    /// The wording of a label's plural, such as "Figures".
    pub fn plural(&self, key: &str) -> &str {
        let plural = key.strip_suffix('y').map_or(format!("{key}s"), |stem| format!("{stem}ies"));
        self.0.get(plural.as_str()).map_or("", String::as_str)
    }

    /// The wording of a label, with values in its gaps. Braces in a value stay as they are.
    pub fn fill(&self, label: Label, values: &[(&str, &str)]) -> String {
        let mut rest = self.0.get(label.key).map_or(label.english, String::as_str);
        let mut filled = String::new();

        while let Some((before, gap, after)) = next_gap(rest) {
            filled.push_str(before);
            match values.iter().find(|(name, _)| *name == gap) {
                Some((_, value)) => filled.push_str(value),
                None => filled.extend(["{", gap, "}"]),
            }
            rest = after;
        }
        filled + rest
    }
}

/// The names of the gaps in a wording.
fn gaps(wording: &str) -> Vec<&str> {
    let found = std::iter::successors(next_gap(wording), |(_, _, after)| next_gap(after));
    found.map(|(_, gap, _)| gap).collect()
}

/// The text before the first `{gap}`, its name, and the text after it.
fn next_gap(wording: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = wording.split_once('{')?;
    let (gap, after) = rest.split_once('}')?;
    Some((before, gap, after))
}
