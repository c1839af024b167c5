//! `eval`: one directive, without a book.

use super::{Session, emit, say};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::labels::Labels;
use crate::base::source::Source;
use crate::book::evaluate::Evaluation;
use crate::book::scope::Scope;
use crate::book::{Manuscript, printing, source_listing};
use crate::directive::Registry;
use crate::directive::argument::Given;
use crate::directive::call::Call;
use crate::directive::construct::Workshop;
use crate::directive::prose::Prose;
use crate::eval::Value;
use crate::export::figures::{Exporter, Format, value_as_json};
use crate::figure::Figure;
use crate::maths::budget::DEFAULT_STEPS;
use crate::syntax::directive;
use std::io::IsTerminal;
use std::path::PathBuf;

/// The parameters that say how a value is printed.
const STYLING: [&str; 4] = ["digits", "base", "places", "format"];

/// Runs one directive without a book, and checks its claims
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille eval 'magic 5 method=loubere'
  quadrille eval 'tour 6x9 closed=true' --format svg > tour.svg
  quadrille eval 'grid file=mine.csv expect=\"magic, not pandiagonal\"'
  quadrille eval 'value magic(9).determinant'
  quadrille eval --with collatz.qd 'value len(orbit(27))'")]
pub struct Eval {
    /// The directive, with or without its << >>. A `file=` is relative to the current folder
    #[arg(required = true)]
    directive: Vec<String>,
    /// How to print the result
    #[arg(long, short, value_enum, default_value = "text")]
    format: Format,
    /// A file of `let`, `fn` and `check`, whose names the directive may use. It may be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
}

impl Eval {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let written = self.directive.join(" ").replace('\n', " ");
        let written = written.trim();
        let inner = written.strip_prefix("<<").and_then(|rest| rest.strip_suffix(">>"));
        let source = Source::new("directive", format!("<<{}>>", inner.unwrap_or(written).trim()));

        let problems = &mut session.problems;
        let read = |file: &PathBuf| Source::read(file, &file.display().to_string(), problems);
        let sources = self.with.iter().map(read).collect::<Outcome<_>>()?;
        let manuscript = Manuscript::of_code(sources, session.registry, problems);
        let evaluation = Evaluation::of_values(&manuscript, Default::default(), problems);
        evaluation.finish(problems);
        session.require_no_errors()?;

        let scope = evaluation.scope(manuscript.shared.len());
        let mut problems = Vec::new();
        let result = scope.with_host(&source, |host| {
            let result = self.evaluate(&scope, host.workshop(), &mut problems);
            problems.extend(host.take_warnings());
            result
        });

        problems.extend(result.as_ref().err().cloned());
        let whole = 0..source.text.len();
        let located = problems.into_iter().map(|problem| problem.at(whole.clone()).within(&source));
        session.problems.extend(located);

        if let Ok(bytes) = result {
            emit(bytes)?;
        }
        Ok(())
    }

    fn evaluate(
        &self,
        scope: &Scope,
        workshop: Workshop,
        problems: &mut Vec<Diagnostic>,
    ) -> Outcome<Vec<u8>> {
        let registry = &scope.manuscript.registry;
        let call = parse(&workshop.chapter.text, registry)?;
        if self.format == Format::Png && std::io::stdout().is_terminal() {
            return Err(Diagnostic::error("a PNG cannot be shown on a terminal")
                .help("send it to a file, with `> figure.png`"));
        }

        let budget = call.budget(DEFAULT_STEPS)?;
        let evaluator = workshop.evaluator(&budget);
        let value = match (call.kind.prose(), &call.lead) {
            (None, _) => {
                let draft = workshop.construct(&call, &|_| None)?;
                let finished = workshop.finish(&call, draft, problems);
                let figure = finished.ok_or_else(Diagnostic::consequence)?.figure;
                return self.write_figure(&figure, &call, registry);
            }
            (Some(Prose::Source), _) => {
                return Ok(source_listing::of(&call, scope)?.code.into_bytes());
            }
            (Some(Prose::Check), Some(claim)) => {
                if let Some(proviso) = evaluator.check(claim)?.proviso {
                    say(format_args!("note: this holds {proviso}"));
                }
                Value::True
            }
            (Some(_), Some(expr)) => evaluator.evaluate(expr)?,
            (Some(_), None) => bail!("`{}` has a meaning only in a book", call.kind.name),
        };

        if let Some(figure) = registry.figure_of(&value).at(&call.span)? {
            call.forbid(&STYLING, "to a figure's data")?;
            return self.write_figure(&figure, &call, registry);
        }
        Ok(format!("{}\n", self.write_value(&value, &call)?).into_bytes())
    }

    fn write_figure(&self, figure: &Figure, call: &Call, registry: &Registry) -> Outcome<Vec<u8>> {
        let labels = Labels::default();
        let alt = call.get("alt").map_or_else(|| figure.alt_text(&labels), Given::text);
        Exporter { labels: &labels, functions: &registry.functions }.write(
            figure,
            &alt,
            self.format,
        )
    }

    fn write_value(&self, value: &Value, call: &Call) -> Outcome<String> {
        let printed = || printing::print(value, call, &Labels::default());
        let is_styled = call.has_any(&STYLING);

        Ok(match self.format {
            Format::Text if is_styled => printed()?.text.replace('−', "-"),
            Format::Text => value.to_string(),
            Format::Latex => printed()?.tex,
            Format::Json => {
                serde_json::json!({ "kind": call.kind.name, "value": value_as_json(value) })
                    .to_string()
            }
            Format::Svg | Format::Csv | Format::Png => {
                bail!("{} can be printed as text, json or latex", value.noun())
            }
        })
    }
}

fn parse(text: &str, registry: &Registry) -> Outcome<Call> {
    match directive::scan(text, 0, &registry.names()).transpose()? {
        Some(directive) if directive.span.end == text.len() => {
            Call::parse(&directive, text, registry)
        }
        _ => bail!("this is not one directive, such as `magic 5`"),
    }
}
