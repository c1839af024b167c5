//! Ways in to the parsers, for cargo-fuzz and for the property tests below. Any text must come out
//! as a value or a message.

use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::labels::Labels;
use crate::base::source::Source;
use crate::book::chapter::Chapter;
use crate::book::settings::Settings;
use crate::directive::Registry;
use crate::directive::call::Call;
use crate::directive::host::Host;
use crate::kinds;
use crate::maths::budget::Budget;
use crate::scene::svg;
use crate::syntax::expression;
use crate::syntax::pasted::{self, Data};
use std::sync::{Arc, LazyLock};

static REGISTRY: LazyLock<Registry> = LazyLock::new(kinds::registry);
const STEPS: u64 = 300_000;

fn print(problems: Vec<Diagnostic>, source: &Arc<Source>) {
    for problem in problems.into_iter().take(3) {
        drop(problem.within(source).to_string());
    }
}

/// Reads a chapter, and makes and draws those of its figures that are cheap and need no file.
pub fn directive(text: &str) {
    let source = Source::new("a.md", text);
    let settings = Settings::default();
    let mut problems = Vec::new();
    let chapter = Chapter::parse("a.md", None, source.clone(), &settings, &REGISTRY, &mut problems);

    let host = Host::alone(&REGISTRY, &source);
    let is_cheap = |call: &Call| matches!(call.integer("budget", 1..=STEPS as i64), Ok(Some(_)));
    for (_, call) in chapter.each_call() {
        if call.kind.is_figure()
            && is_cheap(call)
            && !text.contains("file")
            && let Some(draft) = host.workshop().construct(call, &|_| None).report(&mut problems)
            && let Some(finished) = host.workshop().finish(call, draft, &mut problems)
        {
            svg::inline(&finished.figure.scene(&Labels::default()), "");
        }
    }

    for index in 0..chapter.formulas.len() {
        chapter.tex_pieces(index);
    }
    print(problems, &source);
}

/// Parses an expression, and evaluates and checks it on a small budget.
pub fn expression(text: &str) {
    let source = Source::new("a", text);
    let host = Host::alone(&REGISTRY, &source);
    let budget = Budget::new(STEPS);
    let evaluator = host.workshop().evaluator(&budget);

    let mut problems = Vec::new();
    if let Some(parsed) = expression::parse(text, 0).report(&mut problems)
        && !text.contains("file")
        && let Some(value) = evaluator.evaluate(&parsed).report(&mut problems)
    {
        value.brief();
        evaluator.check(&parsed).report(&mut problems);
    }
    problems.extend(host.take_warnings());
    print(problems, &source);
}

/// Reads text as every kind of data.
pub fn grid(text: &str) {
    let data = Data::new(text, 0);
    drop((data.matrix(false), data.matrix(true), pasted::tour::read(&data, None)));
    drop((pasted::sudoku::read(&data, None), pasted::kakuro::read(&data, 12)));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Text made of a language's own pieces gets much further in than random characters do.
    fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
        let piece =
            proptest::sample::select(pieces.split('¦').collect::<Vec<_>>()).prop_map(String::from);
        proptest::collection::vec(
            prop_oneof![12 => piece, 1 => any::<char>().prop_map(String::from)],
            0..30,
        )
        .prop_map(|pieces| pieces.concat())
    }

    const CHAPTER_PIECES: &str = "\
        <<¦>>¦<<magic 3 budget=9999 ¦<<grid budget=9999>>\n¦<<value ¦caption=¦show=sums¦\"¦“\
        ¦”¦'¦ ¦\n¦\n\n¦```¦`¦$¦$$¦\\¦\\(¦\\)¦| ¦|-|¦> ¦- ¦# ¦[¦](¦)¦[^a]¦: ¦<div>¦<!--¦-->\
        ¦{#a}¦---¦é¦1¦*¦\t";
    const EXPRESSION_PIECES: &str = "\
        1¦0¦-¦9223372036854775807¦/¦^¦*¦+¦(¦)¦[¦]¦,¦..¦ step ¦for k in ¦: ¦k¦ == ¦ and ¦not \
        ¦magic(3)¦tour(5)¦form(2)¦.rank¦.row(¦.¦sym(¦Z¦ given ¦mod(¦sum(¦if ¦ then ¦ else ¦\"\
        ¦²";
    const GRID_PIECES: &str = "\
        1¦23¦0¦-¦.¦,¦;¦ ¦\t¦\n¦|¦[¦]¦{¦}¦(¦)¦&¦\\\\¦\\¦\\begin{array}¦\\end{¦\\frac¦<tr>\
        ¦<td>¦<¦>¦#¦%¦\"¦a1¦Nf3¦Z¦Title¦e¦/¦…¦−¦---";

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_chapter_panics(text in soup(CHAPTER_PIECES)) {
            super::directive(&text);
        }

        #[test]
        fn no_expression_panics(text in soup(EXPRESSION_PIECES)) {
            super::expression(&text);
        }

        #[test]
        fn no_grid_panics(text in soup(GRID_PIECES)) {
            super::grid(&text);
        }
    }
}
