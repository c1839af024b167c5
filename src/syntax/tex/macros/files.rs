//! Reads macros from where authors keep them: a preamble, a list of lines, or a table.

use super::conditions::is_condition;
use super::definitions::{self, is_colour};
use super::expander::Expander;
use super::store::{MacroParameter, MacroRule, Macros};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome, Severity};
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::tex::lexer::{CommandStage, Sense};
use rustc_hash::{FxHashMap, FxHashSet};

/// Past this many faults, a file is taken to be no file of macros.
const MOST_FAULTS: usize = 20;
const MOST_BYTES: usize = 1_000_000;

/// Defines the macros of a file: a LaTeX preamble, or mdbook-katex's `\name:expansion` lines.
pub fn read_file(text: &str, macros: &mut Macros, problems: &mut Vec<Diagnostic>) {
    if text.len() > MOST_BYTES {
        let message = format!("a file of macros is at most {MOST_BYTES} bytes");
        return problems.push(Diagnostic::error(message).at(0..0));
    }

    let first = text.lines().map(str::trim).find(|line| line.starts_with('\\'));
    if first.and_then(listed_macro).is_some() {
        read_list(text, macros, problems);
    } else {
        read_preamble(text, macros, problems);
    }
}

/// The name and body in a line such as `\half:\frac12`.
fn listed_macro(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = split_while(line.strip_prefix('\\')?, |c| c.is_ascii_alphanumeric());
    Some((name, rest.trim_start().strip_prefix(':')?)).filter(|_| !name.is_empty())
}

fn read_list(text: &str, macros: &mut Macros, problems: &mut Vec<Diagnostic>) {
    let mut entries = Vec::new();
    let mut start = 0;

    for line in text.split('\n') {
        let span = start..start + line.len();
        start = span.end + 1;
        match listed_macro(line.trim()) {
            Some((name, body)) => entries.push((name, body, span)),
            None if line.trim().starts_with('\\') => {
                let warning = Diagnostic::warning("this line is passed over").at(span);
                problems.push(warning.help("each line of this file is `\\name:expansion`"));
            }
            None => {}
        }
    }
    read_table(entries, macros, problems);
}

/// Defines macros from names, bodies and places. Each takes as many arguments as its body uses.
pub fn read_table<'a>(
    entries: impl IntoIterator<Item = (&'a str, &'a str, Span)>,
    macros: &mut Macros,
    problems: &mut Vec<Diagnostic>,
) {
    let mut input = Expander::new("", macros);
    let mut rules = FxHashMap::default();

    for (name, body, span) in entries {
        input.last = span;
        let rule = table_rule(&input, name, definitions::read(body)).report(problems);
        rules.extend(rule.map(|rule| (name.trim_start_matches('\\'), rule)));
    }

    // A table has no `\let`, so a macro that comes round to itself means the built-in command, as
    // in `vec = '\vec{\mathbf{#1}}'`, or when two letters are exchanged.
    let circular = circular_names(&rules);
    for (name, mut rule) in rules {
        for sense in rule.body.iter_mut().filter(|_| circular.contains(name)) {
            if let Sense::Command(used, stage) = sense
                && circular.contains(&**used)
            {
                *stage = CommandStage::BuiltIn;
            }
        }
        input.define(name.into(), rule);
    }
}

fn table_rule(input: &Expander, name: &str, body: Vec<Sense>) -> Outcome<MacroRule> {
    let mut depth = Some(0usize);
    let mut count = 0;

    for (at, sense) in body.iter().enumerate() {
        match (sense, body.get(at + 1)) {
            (Sense::Open, _) => depth = depth.map(|depth| depth + 1),
            (Sense::Close, _) => depth = depth.and_then(|depth| depth.checked_sub(1)),
            (Sense::Char('#'), Some(Sense::Char(digit @ '1'..='9')))
                if !is_colour(&body[..at], &body[at + 1..]) =>
            {
                count = count.max(*digit as usize - '0' as usize);
            }
            _ => {}
        }
    }

    if depth != Some(0) {
        let message = format!("bad TeX in the macro `{name}`: its braces do not match");
        return Err(Diagnostic::error(message).at(input.last.clone()));
    }
    let body = input.with_parameters(body, count)?;
    Ok(MacroRule { parameters: vec![MacroParameter::Plain; count], body })
}

/// The macros that use themselves, or use one that uses them.
fn circular_names<'a>(rules: &FxHashMap<&'a str, MacroRule>) -> FxHashSet<&'a str> {
    let mut uses = FxHashSet::default();
    for (name, rule) in rules {
        uses.extend(rule.body.iter().filter_map(Sense::command).map(|used| (*name, used)));
    }

    let is_mutual = |name: &str, rule: &MacroRule| {
        rule.body.iter().filter_map(Sense::command).any(|used| uses.contains(&(used, name)))
    };
    rules.iter().filter(|(name, rule)| is_mutual(name, rule)).map(|(name, _)| *name).collect()
}

/// Carries out the definitions, and passes over all else.
fn read_preamble(text: &str, macros: &mut Macros, problems: &mut Vec<Diagnostic>) {
    let mut input = Expander::new(text, macros);
    let mut faults = 0;

    while faults < MOST_FAULTS && !input.unread.is_empty() {
        if preamble_step(&mut input, problems).report(problems).is_none() {
            faults += 1;
            if input.has_run_away() {
                break;
            }
        }
    }
}

fn preamble_step(input: &mut Expander, problems: &mut Vec<Diagnostic>) -> Outcome<()> {
    let Some(next) = input.peek_unexpanded().cloned() else { return Ok(()) };

    match next.command() {
        None if next == Sense::Open => {
            let group = input.argument()?;
            let defines = |name: &str| matches!(name, "newcommand" | "renewcommand" | "def");
            if let Some(token) = group.iter().find(|own| own.sense.command().is_some_and(defines)) {
                let warning = Diagnostic::warning("this definition is passed over");
                problems.push(warning.at(token.span.clone()).help("move it out of its braces"));
            }
        }
        Some("AtBeginDocument") => {
            input.take_unexpanded();
            let definitions = input.argument()?;
            input.put_back(definitions);
        }
        None => drop(input.take_unexpanded()),
        Some("endinput" | "begin document") => input.unread.clear(),
        Some(name @ ("input" | "include")) => {
            input.take_unexpanded();
            let warning = Diagnostic::warning(format!("`\\{name}` is passed over"));
            let help = "list that file too, under `macros` in `book.toml`";
            problems.push(warning.at(input.last.clone()).help(help));
        }
        Some("NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand") => {
            let unread = input.expand_once().err();
            problems.extend(unread.map(|fault| fault.with_severity(Severity::Warning)));
        }
        Some(_) if input.acts_in_preamble(&next) && input.expand_once()? => {}
        Some(name) => {
            input.take_unexpanded();
            if is_condition(name) {
                let warning = Diagnostic::warning(format!("`\\{name}` is taken to be false"));
                problems.push(warning.at(input.last.clone()));
                input.skip_branch()?;
            }
        }
    }
    Ok(())
}

impl Expander<'_> {
    /// Of the macros that a preamble calls, only those that can define or choose matter.
    fn acts_in_preamble(&self, sense: &Sense) -> bool {
        let acts = |name: &str| {
            ["def", "let", "command", "Declare", "csname", "if"].iter().any(|it| name.contains(it))
        };
        self.rule(sense).is_none_or(|rule| {
            let picks_argument = matches!(rule.body[..], [Sense::Parameter(_)]);
            picks_argument || rule.body.iter().filter_map(Sense::command).any(acts)
        })
    }
}
