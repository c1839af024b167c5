//! `eval`: one directive, without a book.

use super::{Session, emit};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::labels::Labels;
use crate::base::source::{Source, Span};
use crate::book::{evaluate, printing};
use crate::directive::Registry;
use crate::directive::call::Call;
use crate::directive::context::Surroundings;
use crate::directive::figure;
use crate::directive::prose::Prose;
use crate::draw;
use crate::eval::{Environment, Evaluator, Value, summary};
use crate::export::Format;
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::syntax::directive::{self, Argument};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

/// Runs one directive without a book, and checks its claims
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille eval 'magic 5 method=loubere'
  quadrille eval 'tour 6x9 closed=true' --format svg > tour.svg
  quadrille eval 'grid file=mine.csv expect=\"magic, not pandiagonal\"'
  quadrille eval 'value magic(9).determinant'")]
pub struct Eval {
    /// The directive, with or without its << >>. A `file=` is relative to the current folder
    #[arg(required = true)]
    directive: Vec<String>,
    /// How to print the result
    #[arg(long, short, value_enum, default_value = "text")]
    format: Format,
}

/// The surroundings of a directive that has no book.
pub struct Alone<'a> {
    pub source: Arc<Source>,
    pub registry: &'a Registry,
}

impl Environment for Alone<'_> {
    fn lookup(&self, _: &str) -> Option<Outcome<Value>> {
        None
    }

    fn is_local(&self, _: &str) -> bool {
        false
    }

    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    fn is_construction(&self, name: &str) -> bool {
        self.registry.get(name).is_some_and(|kind| kind.is_figure())
    }

    fn construct(
        &self,
        kind: &str,
        arguments: Vec<Argument>,
        span: Span,
        budget: &Budget,
    ) -> Outcome<Value> {
        figure::as_function(self.registry, (kind, arguments, span), self, budget)
    }
}

impl Surroundings for Alone<'_> {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn locate(&self, path: &str) -> Outcome<(PathBuf, String)> {
        Ok((path.into(), path.into()))
    }
}

impl Eval {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let written = self.directive.join(" ").replace('\n', " ");
        let inner = written
            .trim()
            .strip_prefix("<<")
            .and_then(|inner| inner.strip_suffix(">>"))
            .unwrap_or(&written);
        let alone = Alone {
            source: Source::new("directive", format!("<<{}>>", inner.trim())),
            registry: session.registry,
        };
        let mut problems = Vec::new();
        let result = self.evaluate(&alone, &mut problems).at(&(0..alone.source.text.len()));
        problems.extend(result.as_ref().err().cloned());
        session.problems.extend(problems.into_iter().map(|problem| problem.within(&alone.source)));
        result.map_or(Ok(()), |bytes| emit(bytes).map(drop))
    }

    fn evaluate(&self, alone: &Alone, problems: &mut Vec<Diagnostic>) -> Outcome<Vec<u8>> {
        let text = &alone.source.text;
        let found = directive::scan(text, 0, &alone.registry.names())
            .transpose()?
            .filter(|found| found.span.end == text.len());
        let call = Call::parse(
            &found
                .ok_or_else(|| Diagnostic::error("this is not one directive, such as `magic 5`"))?,
            text,
            alone.registry,
        )?;
        if self.format == Format::Png && std::io::stdout().is_terminal() {
            return Err(Diagnostic::error("a PNG cannot be shown on a terminal")
                .help("send it to a file, with `> figure.png`"));
        }
        let budget = call.budget(DEFAULT_STEPS)?;
        let evaluator = Evaluator::new(text, alone, &budget);
        let value = match (call.kind.prose(), &call.lead) {
            (None, _) => {
                let draft = figure::construct(&call, alone, &|_| None, problems)?;
                let finished = figure::finish(&call, draft, alone, problems)
                    .ok_or_else(Diagnostic::consequence)?;
                let alt = call
                    .get("alt")
                    .map_or_else(|| draw::alt_text(&finished.figure), Argument::text);
                return self.format.write(&finished.figure, &alt);
            }
            (Some(Prose::Source), _) => return evaluate::source_of(&call).map(String::into_bytes),
            (Some(Prose::Check), Some(claim)) => evaluator.check(claim).map(|_| Value::True)?,
            (_, Some(expression)) => evaluator.evaluate(expression)?,
            _ => bail!("`{}` has a meaning only in a book", call.kind.name),
        };
        if let Some(subject) = value.subject() {
            call.forbid(&["digits", "base", "places", "format"], "to a figure's data")?;
            let kind = match &value {
                Value::Puzzle(puzzle) => puzzle.name(),
                Value::Solid(_) => "solid",
                _ => "grid",
            };
            let figure = crate::figure::Figure {
                kind: kind.into(),
                subject,
                marks: crate::figure::Marks::plain(),
            };
            return self.format.write(&figure, &draw::alt_text(&figure));
        }
        let printed = || printing::print(&value, &call, &Labels::default());
        let is_styled = call
            .arguments
            .iter()
            .any(|argument| !["budget", "id"].contains(&argument.key.as_str()));
        let line = match self.format {
            Format::Text if is_styled => printed()?.text.replace('−', "-"),
            Format::Text => value.to_string(),
            Format::Latex => printed()?.tex,
            Format::Json => {
                serde_json::json!({ "kind": call.kind.name, "value": summary::json(&value) })
                    .to_string()
            }
            _ => bail!("{} can be printed as text, json or latex", value.kind()),
        };
        Ok((line + "\n").into_bytes())
    }
}
