//! `audit`.

use super::session::MessageFormat;
use super::{BookFolder, Session, emit};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text::{count, put};
use crate::book::Manuscript;
use crate::book::audit::{self, AuditCounts, ChapterAudit};
use crate::book::evaluate::EvaluationAids;
use crate::build;
use crate::guard::snapshot::Snapshots;

/// Tries the arithmetic of every formula, marked or not, and says how much of a book is checked
#[derive(clap::Args)]
#[command(after_help = "It tries each relation that has no free letter.
A false one makes the exit status 1.

Example:
  quadrille audit manuscript --message-format json")]
pub struct Audit {
    #[command(flatten)]
    book: BookFolder,
    /// How to print the results
    #[arg(long, value_enum, default_value = "human", value_name = "FORMAT")]
    message_format: MessageFormat,
}

impl Audit {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        session.as_json = self.message_format == MessageFormat::Json;

        let mut others = Vec::new();
        let manuscript = Manuscript::load(&self.book.folder, session.registry, &mut others)
            .inspect_err(|_| session.problems.append(&mut others))?;
        let snapshots = Snapshots::open(&manuscript.files.root);
        let recall = |name: &str, search: &str| snapshots.recall(name, search);
        let aids = EvaluationAids { recall: Some(&recall), ..EvaluationAids::default() };
        let chapters = audit::audit(&manuscript, aids, &mut others);

        emit(if session.as_json { as_json(&chapters) } else { as_text(&chapters) })?;

        let errors = build::tidy(others).iter().filter(|problem| problem.is_error()).count();
        if errors > 0 {
            let message = format!("the book has {} of other kinds", count(errors, "error"));
            let warning = Diagnostic::warning(message).note("what they stand in is not audited");
            session.problems.push(warning.help("`quadrille check` lists them"));
        }

        let tried = count(total(&chapters).tried_formulas, "formula");
        session.summary = Some(format!("tried {tried} without a mark, and found no error"));
        session.problems.extend(chapters.into_iter().flat_map(|chapter| chapter.faults));
        Ok(())
    }
}

fn total(chapters: &[ChapterAudit]) -> AuditCounts {
    let mut total = AuditCounts::default();
    for chapter in chapters {
        total += chapter.counts;
    }
    total
}

/// Each typed number's file, line, column and digits.
fn typed_numbers(chapter: &ChapterAudit) -> Vec<(String, (usize, usize), &str)> {
    let located = |span: &std::ops::Range<usize>| {
        let (file, origin) = chapter.source.origin(span.clone());
        (file.path.clone(), file.position(origin.start), chapter.source.slice(span))
    };
    chapter.typed_numbers.iter().map(located).collect()
}

fn as_json(chapters: &[ChapterAudit]) -> String {
    let mut lines = String::new();
    for chapter in chapters {
        for (path, (line, column), number) in typed_numbers(chapter) {
            let message = format!("the number {number} is typed into a caption");
            let note = serde_json::json!({
                "severity": "note", "path": path, "line": line, "column": column,
                "message": message, "number": number,
            });
            put!(lines, "{note}\n");
        }

        let counts = serde_json::json!({
            "severity": "note", "path": chapter.source.path, "line": 1, "column": 1,
            "message": "how much of this chapter is checked", "counts": chapter.counts,
        });
        put!(lines, "{counts}\n");
    }
    lines
}

fn as_text(chapters: &[ChapterAudit]) -> String {
    let mut text = String::new();
    for (path, (line, column), number) in chapters.iter().flat_map(typed_numbers) {
        put!(text, "{path}:{line}:{column}: the number {number} is typed into a caption\n");
    }
    if !text.is_empty() {
        text.push('\n');
    }

    let share = |part: usize, whole: usize| match (100 * part).checked_div(whole) {
        Some(percent) => format!("{part} of {whole} ({percent}%)"),
        None => "-".into(),
    };
    let cells = |name: &str, counts: AuditCounts| {
        [
            name.to_string(),
            counts.formulas.to_string(),
            share(counts.checked_formulas, counts.relations),
            counts.tried_formulas.to_string(),
            share(counts.checked_figures, counts.figures),
        ]
    };

    let headings = ["chapter", "formulas", "relations checked", "others tried", "figures checked"];
    let mut rows = vec![headings.map(String::from)];
    rows.extend(chapters.iter().map(|chapter| cells(&chapter.source.path, chapter.counts)));
    rows.push(cells("all", total(chapters)));

    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; 5] = std::array::from_fn(width);
    for row in &rows {
        put!(text, "{:1$}", row[0], widths[0]);
        for (cell, width) in row.iter().zip(widths).skip(1) {
            put!(text, "  {cell:>width$}");
        }
        text.push('\n');
    }
    text
}
