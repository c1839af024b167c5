//! Ways in to the three parsers, for cargo-fuzz and for the property tests below. Any text must come out as a value or a message.

use crate::base::source::Source;
use crate::book::chapter::Chapter;
use crate::book::settings::Settings;
use crate::cli::Alone;
use crate::directive::{Registry, figure};
use crate::eval::Evaluator;
use crate::maths::budget::Budget;
use crate::syntax::expression;
use crate::syntax::pasted::{self, Data};
use std::sync::LazyLock;

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::default);
const STEPS: u64 = 300_000;

/// Reads a chapter, and makes and draws those of its figures that are cheap and need no file.
pub fn directive(text: &str) {
    let (source, mut problems) = (Source::new("a.md", text), Vec::new());
    let chapter = Chapter::parse(
        "a.md",
        None,
        source.clone(),
        &Settings::default(),
        &REGISTRY,
        &mut problems,
    );
    let alone = Alone { source: source.clone(), registry: &REGISTRY };
    for (_, call) in chapter.each_call().filter(|(_, call)| {
        call.kind.is_figure()
            && !text.contains("file")
            && call.integer("budget", 1..=STEPS as i64).is_ok_and(|steps| steps.is_some())
    }) {
        match figure::construct(call, &alone, &|_| None, &mut problems) {
            Ok(draft) => drop(
                figure::finish(call, draft, &alone, &mut problems)
                    .map(|made| crate::draw::inline(&made.figure, "")),
            ),
            Err(error) => problems.push(error),
        }
    }
    (0..chapter.formulas.len()).for_each(|index| drop(chapter.tex_pieces(index)));
    problems.into_iter().take(3).for_each(|problem| drop(problem.within(&source).to_string()));
}

/// Parses an expression and evaluates it on a small budget.
pub fn expression(text: &str) {
    let (alone, budget) =
        (Alone { source: Source::new("a", text), registry: &REGISTRY }, Budget::new(STEPS));
    let evaluate = |parsed| Evaluator::new(text, &alone, &budget).evaluate(&parsed);
    match expression::parse(text, 0)
        .and_then(|parsed| if text.contains("file") { Ok(true.into()) } else { evaluate(parsed) })
    {
        Ok(value) => drop(value.brief()),
        Err(error) => drop(error.within(&alone.source).to_string()),
    }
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

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_chapter_panics(text in soup("<<¦>>¦<<magic 3 budget=9999 ¦<<grid budget=9999>>\n¦<<value ¦caption=¦show=sums¦\"¦“¦”¦'¦ ¦\n¦\n\n¦```¦`¦$¦$$¦\\¦\\(¦\\)¦| ¦|-|¦> ¦- ¦# ¦[¦](¦)¦[^a]¦: ¦<div>¦<!--¦-->¦{#a}¦---¦é¦1¦*¦\t")) {
            super::directive(&text);
        }

        #[test]
        fn no_expression_panics(text in soup("1¦0¦-¦9223372036854775807¦/¦^¦*¦+¦(¦)¦[¦]¦,¦..¦ step ¦for k in ¦: ¦k¦ == ¦ and ¦not ¦magic(3)¦tour(5)¦form(2)¦.rank¦.row(¦.¦sym(¦Z¦ given ¦mod(¦sum(¦if ¦ then ¦ else ¦\"¦²")) {
            super::expression(&text);
        }

        #[test]
        fn no_grid_panics(text in soup("1¦23¦0¦-¦.¦,¦;¦ ¦\t¦\n¦|¦[¦]¦{¦}¦(¦)¦&¦\\\\¦\\¦\\begin{array}¦\\end{¦\\frac¦<tr>¦<td>¦<¦>¦#¦%¦\"¦a1¦Nf3¦Z¦Title¦e¦/¦…¦−¦---")) {
            super::grid(&text);
        }
    }
}
