//! `directives`: the reference, made from the parameters that each kind declares.

use super::{Session, emit};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text::put;
use crate::directive::{DATA_PARAMETERS, FIGURE_PARAMETERS, Parameter};
use crate::maths::named;

/// Lists the directives and their parameters, as Markdown
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quadrille directives\n  quadrille directives tour")]
pub struct Directives {
    /// Only this kind
    kind: Option<String>,
}

fn section(out: &mut String, title: &str, summary: &str, parameters: &[Parameter]) {
    put!(out, "\n## {title}\n\n{summary}.\n");
    if !parameters.is_empty() {
        out.push_str("\n| Parameter | Meaning |\n| --- | --- |\n");
    }
    parameters
        .iter()
        .for_each(|parameter| put!(out, "| `{}` | {} |\n", parameter.name, parameter.help));
}

impl Directives {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let registry = session.registry;
        let kinds: Vec<_> = registry
            .kinds
            .iter()
            .filter(|kind| self.kind.as_ref().is_none_or(|name| kind.name == name))
            .collect();
        if kinds.is_empty() {
            return Err(Diagnostic::unknown(
                "directive",
                &self.kind.unwrap_or_default(),
                registry.names(),
            ));
        }
        let mut out = String::from("# Parameters\n\nThis is what `quadrille directives` prints.\n");
        if kinds.iter().any(|kind| kind.is_figure()) {
            section(
                &mut out,
                "Every figure",
                "Each kind of figure takes these",
                &FIGURE_PARAMETERS,
            );
            section(
                &mut out,
                "Figures from data",
                "These say where the data is and how to read it",
                &DATA_PARAMETERS,
            );
        }
        for alike in kinds.chunk_by(|a, b| a.summary == b.summary) {
            let title =
                alike.iter().map(|kind| format!("`{}`", kind.name)).collect::<Vec<_>>().join(", ");
            section(&mut out, &title, alike[0].summary, &alike[0].parameters);
            let names: Vec<&str> = match alike[0].name {
                "magic" => named::SQUARES.iter().map(|square| square.name).collect(),
                "tour" => named::tours().map(|tour| tour.name).collect(),
                _ => continue,
            };
            put!(out, "\nNames: {}.\n", names.join(", "));
        }
        emit(out).map(drop)
    }
}
