//! Counts beside LaTeX, to know when it would give another number than the site has.

use crate::syntax::tex::writing::characters::escape;
use std::collections::HashMap;

/// What LaTeX's counters stand at.
#[derive(Default)]
pub struct LatexCounters {
    /// What its numbers start with just now, such as "9.".
    pub prefix: String,
    counts: HashMap<String, u32>,
}

/// What it takes for LaTeX to give the next thing a certain number.
#[derive(PartialEq)]
pub enum CounterStep {
    Nothing,
    /// The counter must be set to this first.
    Set(u32),
    /// No count gives that number.
    Replace,
}

impl LatexCounters {
    /// Starts every counter again, as a new chapter does. That of chapters goes on.
    pub fn restart(&mut self) {
        self.counts.retain(|counter, _| counter == "chapter");
    }

    /// Starts one counter again.
    pub fn restart_one(&mut self, counter: &str) {
        self.counts.remove(counter);
    }

    /// The counters that have counted since the last start, apart from that of chapters.
    pub fn started(&self) -> Vec<&str> {
        let mut counters: Vec<&str> = self.counts.keys().map(String::as_str).collect();
        counters.retain(|counter| *counter != "chapter");
        counters.sort_unstable();
        counters
    }

    /// What a counter needs for a number, without stepping it.
    pub fn plan(&self, counter: &str, number: &str) -> CounterStep {
        let count = match counter {
            "subfigure" => {
                ('a'..='z').zip(1..).find(|own| number.chars().eq([own.0])).map(|own| own.1)
            }
            "chapter" | "footnote" => plain_number(number),
            _ => number.strip_prefix(&self.prefix).and_then(plain_number),
        };
        match count {
            Some(count) if count == self.counts.get(counter).unwrap_or(&0) + 1 => {
                CounterStep::Nothing
            }
            Some(count) => CounterStep::Set(count - 1),
            None => CounterStep::Replace,
        }
    }

    /// Steps a counter, and gives the TeX that must come first. Any `\renewcommand` in that needs a
    /// group around it.
    pub fn step(&mut self, counter: &str, number: &str) -> String {
        let plan = self.plan(counter, number);
        let count = self.counts.entry(counter.into()).or_default();
        *count += 1;

        match plan {
            CounterStep::Nothing => String::new(),
            CounterStep::Set(before) => {
                *count = before + 1;
                format!("\\setcounter{{{counter}}}{{{before}}}\n")
            }
            CounterStep::Replace => {
                format!("\\renewcommand{{\\the{counter}}}{{{}}}\n", escape(number))
            }
        }
    }
}

/// A number from 1, written as `\arabic` would write it.
fn plain_number(written: &str) -> Option<u32> {
    written
        .parse()
        .ok()
        .filter(|number: &u32| (1..1 << 30).contains(number) && number.to_string() == written)
}
