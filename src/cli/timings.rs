//! What `--timings` prints: how long each phase took, and which directives were the slowest.

use crate::base::progress::Stopwatch;
use crate::base::source::Span;
use crate::base::text::{self, put};
use crate::book::Book;
use crate::book::chapter::Chapter;
use std::cmp::Reverse;
use std::time::Duration;

const MOST_NAMED: usize = 10;
const LONGEST_QUOTATION: usize = 70;

/// A directive, a statement of a cell or a checked formula.
struct TimedWork<'a> {
    time: Duration,
    chapter: &'a Chapter,
    span: &'a Span,
}

/// The whole report, with a blank line after it.
pub(super) fn report(book: &Book, stopwatch: &Stopwatch) -> String {
    let mut report = String::from("phases:\n");
    for (phase, time) in &stopwatch.laps {
        put!(report, "{}  {phase}\n", milliseconds(*time));
    }

    let mut all = timed_work(book);
    all.sort_by_key(|work| Reverse(work.time));
    if !all.is_empty() {
        report += "slowest to compute and check:\n";
    }
    for TimedWork { time, chapter, span } in all.into_iter().take(MOST_NAMED) {
        let words = text::single_spaced(chapter.source.slice(span)).replace(char::is_control, "");
        let words = text::shorten(&words, LONGEST_QUOTATION);
        put!(report, "{}  {}  {words}\n", milliseconds(time), chapter.address(span.start));
    }
    report
}

fn milliseconds(time: Duration) -> String {
    format!("{:9.1} ms", time.as_secs_f64() * 1000.0)
}

fn timed_work(book: &Book) -> Vec<TimedWork<'_>> {
    let Some(workings) = &book.workings else { return Vec::new() };

    let mut all = Vec::new();
    for (id, call) in book.manuscript.calls_and_shared() {
        let time = workings.inquiries[id.chapter][id.index].time;
        all.push(TimedWork {
            time,
            chapter: book.manuscript.chapter(id.chapter),
            span: &call.span,
        });
    }
    for (chapter, checks) in book.manuscript.chapters.iter().zip(&book.checked_formulas) {
        for (&index, checked) in checks {
            let time = checked.inquiries.as_ref().map_or(Duration::ZERO, |own| own.time);
            all.push(TimedWork { time, chapter, span: &chapter.formulas[index].tex });
        }
    }
    all
}
