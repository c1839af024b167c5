//! Ways in to the parsers, for cargo-fuzz and for the property tests below. Any text must come out
//! as a value or a message.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::labels::Labels;
use crate::base::source::Source;
use crate::book::Manuscript;
use crate::book::chapter::Chapter;
use crate::book::evaluate::Evaluation;
use crate::book::settings::Settings;
use crate::directive::Registry;
use crate::directive::argument::Given;
use crate::directive::call::Call;
use crate::directive::host::Host;
use crate::document::{FormulaNumber, PagePlace, TexFormula};
use crate::eval::formula::FormulaChecker;
use crate::eval::{Passed, Value};
use crate::kinds;
use crate::maths::budget::Budget;
use crate::render;
use crate::scene::svg;
use crate::syntax::expression::{self, CheckHead, Expr};
use crate::syntax::pasted::{self, Data};
use crate::syntax::tex::meaning::{self, Vocabulary};
use crate::syntax::tex::{self, Macros};
use std::sync::{Arc, LazyLock};

static REGISTRY: LazyLock<Registry> = LazyLock::new(kinds::registry);
static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let builder = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .stack_size(crate::base::parallel::STACK_BYTES);
    builder.build().expect("a thread can be started")
});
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

/// Reads text as an expression and as a cell, and runs both on a small budget.
pub fn expression(text: &str) {
    drop((expression::highlight(text), expression::wording(text, &(0..text.len()))));
    if !text.contains("file") && !text.contains("data") {
        // Deep recursion needs the stack that a book's threads have.
        POOL.install(|| {
            lone_expression(text);
            cell(text);
        });
    }
}

/// Runs a cell's statements, and holds the value of each to that of its tree. Gives how many it
/// could compare.
pub fn cell(text: &str) -> usize {
    let source = Source::new("a.qd", text);
    let mut problems = Vec::new();
    let mut manuscript = Manuscript::of_code(vec![source.clone()], &REGISTRY, &mut problems);

    let budget = Passed { key: "budget".into(), value: Some((STEPS as i64).into()), span: 0..0 };
    let budget = Given::from(budget);
    let code = Arc::get_mut(&mut manuscript.shared[0]).expect("nothing else holds it yet");
    for call in code.calls.iter_mut().flatten() {
        call.arguments.0.push(budget.clone());
    }

    let evaluation = Evaluation::of_values(&manuscript, Default::default(), &mut problems);
    evaluation.finish(&mut problems);
    print(problems, &source);

    let leads = manuscript.shared[0].each_call().filter_map(|(_, call)| call.lead.as_ref());
    evaluation
        .scope(0)
        .with_host(&source, |host| leads.filter(|lead| agrees_with_tree(host, lead)).count())
}

/// Panics if a program and its tree differ. False if they meet a limit, which they count apart.
fn agrees_with_tree(host: &Host, expr: &Expr) -> bool {
    let budgets = [Budget::new(STEPS), Budget::new(STEPS)];
    let [program, tree] = [
        host.workshop().evaluator(&budgets[0]).evaluate(expr),
        host.workshop().evaluator(&budgets[1]).evaluate_as_tree(expr),
    ];

    let is_at_limit = |result: &Outcome<Value>| {
        result
            .as_ref()
            .is_err_and(|error| ["limit", "stack"].iter().any(|word| error.reason().contains(word)))
    };
    if budgets.iter().any(Budget::is_spent) || is_at_limit(&program) || is_at_limit(&tree) {
        return false;
    }

    // Where several things are wrong, either may be found first.
    let [program, tree] = [program, tree].map(|result| result.ok().map(|value| value.to_string()));
    assert_eq!(program, tree, "{}", host.workshop().chapter.text);
    program.is_some()
}

fn lone_expression(text: &str) {
    let source = Source::new("a", text);
    let host = Host::alone(&REGISTRY, &source);
    let budget = Budget::new(STEPS);
    let evaluator = host.workshop().evaluator(&budget);

    let mut problems = Vec::new();
    if let Some(parsed) = expression::parse(text, 0).report(&mut problems)
        && let Some(value) = evaluator.evaluate(&parsed).report(&mut problems)
    {
        value.brief();
        evaluator.check(&parsed).report(&mut problems);
    }
    problems.extend(host.take_warnings());
    print(problems, &source);
}

/// Reads a formula as a claim, and checks it on a small budget.
fn claim_of(tree: &tex::MathTree, source: &Arc<Source>) {
    let host = Host::alone(&REGISTRY, source);
    let (head, budget) = (CheckHead::default(), Budget::new(STEPS));
    let evaluator = host.workshop().evaluator(&budget);
    let Ok(checker) = FormulaChecker::new(&evaluator, &head) else { return };

    let whole = 0..source.text.len();
    let vocabulary = Vocabulary {
        place: &Clone::clone,
        arity: &|letter| checker.arity(letter),
        base: 10,
        has_decimal_comma: whole.end.is_multiple_of(2),
        is_lenient: whole.end.is_multiple_of(3),
    };

    let mut problems = Vec::new();
    for link in meaning::read(tree, &whole, &vocabulary).links {
        link.and_then(|link| checker.check(&[link], &whole)).report(&mut problems);
    }
    print(problems, source);
}

/// Reads text as every kind of data.
pub fn grid(text: &str) {
    let data = Data::new(text, 0);
    drop((data.matrix(false), data.matrix(true), pasted::tour::read(&data, None)));
    drop((pasted::sudoku::read(&data, None), pasted::kakuro::read(&data, 12)));
}

/// Reads some TeX as a file of macros and as a formula, and checks the MathML of both its forms.
pub fn formula(text: &str) {
    let source = Source::new("a", text);
    let mut problems = Vec::new();
    tex::read_file(text, &mut Macros::default(), &mut problems);
    tex::expand(text, &Macros::default());
    tex::formulas_in(text);
    tex::doubtful_comment(text);

    let tree = tex::parse(text, &mut Macros::default()).report(&mut problems).map(Arc::new);
    for span in problems.iter().filter_map(Diagnostic::place) {
        assert!(span.start <= span.end && span.end <= text.len(), "{span:?} is not in {text:?}");
    }
    print(problems, &source);

    let Some(tree) = tree else { return };
    claim_of(&tree, &source);
    for is_display in [false, true] {
        let number =
            |line| FormulaNumber { line, text: "1".into(), is_for_whole: line == 0, anchors: 0..0 };
        let set = render::set_formula(&TexFormula {
            place: PagePlace { chapter: 0, index: 0 },
            written: text.into(),
            words: tree.words(&[]),
            tree: tree.clone(),
            references: Vec::new(),
            is_display,
            numbers: (0..tree.lines.len()).map(number).collect(),
        });
        check_mathml(&format!("<p>{}{}</p>", set.mathml, set.number.unwrap_or_default()));
    }
}

/// It is XML, and each element has as many children as MathML asks.
fn check_mathml(markup: &str) {
    let xml =
        roxmltree::Document::parse(markup).unwrap_or_else(|error| panic!("{error}: {markup}"));
    for element in xml.descendants() {
        let wanted = match element.tag_name().name() {
            "mfrac" | "mroot" | "msub" | "msup" | "munder" | "mover" => 2,
            "msubsup" | "munderover" => 3,
            "mmultiscripts" => 6,
            _ => continue,
        };
        assert_eq!(element.children().count(), wanted, "{markup}");
    }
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
    const CELL_PIECES: &str = "\
        let a = ¦\nlet b = ¦\nfn f(x) ¦\ncheck ¦{ ¦ }¦; ¦\n¦let x = ¦x¦a¦f(¦)¦(¦[¦]¦,¦1¦0¦ + ¦ = \
        ¦ += ¦ == ¦ -> ¦if ¦ else ¦while ¦for x in ¦1..3¦break¦return \
        ¦.push(¦.pop()¦set(¦dict()¦x: ¦.x¦\"t\"¦# ¦::¦sqrt(2)¦map(¦true";
    const GRID_PIECES: &str = "\
        1¦23¦0¦-¦.¦,¦;¦ ¦\t¦\n¦|¦[¦]¦{¦}¦(¦)¦&¦\\\\¦\\¦\\begin{array}¦\\end{¦\\frac¦<tr>\
        ¦<td>¦<¦>¦#¦%¦\"¦a1¦Nf3¦Z¦Title¦e¦/¦…¦−¦---";

    const TEX_PIECES: &str = "\
        x¦1¦2.5¦+¦=¦,¦(¦[¦]¦|¦ ¦{¦}¦{x}¦{}¦^¦_¦'¦&¦\\\\¦$¦#1¦#¦%¦\n¦~¦<¦é¦\u{338}¦\u{302}¦*¦@¦@>¦\
        \\frac¦\\sqrt¦\\left(¦\\right.¦\\middle|¦\\over¦\\choose¦\\sum¦\\limits¦\\sin¦\\not¦\\hat¦\
        \\text¦\\mathbf¦\\bf¦\\color{red}¦\\scriptstyle¦\\kern-1em¦\\!¦\\big¦\\overset¦\\sideset¦\
        \\xrightarrow¦\\operatorname¦\\mathchoice¦\\tag¦\\label¦\\ref¦\\verb¦\\char¦\\'¦\\Set¦\
        \\def\\a¦\\edef\\b¦\\a¦\\b¦\\let¦\\newcommand\\a[1]¦\\expandafter¦\\csname¦\\endcsname¦\
        \\ifx¦\\else¦\\fi¦\\begin{align}¦\\end{align}¦\\begin{array}{c|}¦\\end{array}¦\\hline¦\
        \\begin{CD}¦\\end{CD}¦\\multicolumn2c¦\\substack¦\\pmod¦\\boxed¦\\dots";

    const CLAIM_PIECES: &str = "\
        n¦x¦k¦1¦2¦0¦2.5¦9223372036854775807¦ = ¦ = ¦ = ¦+¦+¦-¦/¦\\cdot ¦^2¦^n¦^{-1}¦_1¦!¦\
        |¦,¦{,}¦\\,¦\
        (n+1)¦(¦)¦+\\dots+¦\\cdots ¦\\sum_{k=1}^n¦\\prod_{k=0}^3¦\\frac1x¦\\binom n2¦\\sqrt2¦\\pi ¦\
        \\le ¦\\mid ¦\\approx ¦\\equiv ¦\\pmod2¦\\bmod ¦\\det¦\
        \\log_2¦\\pmatrix{x&1\\cr 0&n}¦\\\\¦\\quad ";

    /// Splices KaTeX's examples with one another and with pieces of TeX, for a given time.
    #[test]
    #[ignore = "needs QUADRILLE_TEST_SETS and QUADRILLE_FUZZ_SECONDS"]
    fn no_mutated_formula_panics() {
        let Ok(seconds) = std::env::var("QUADRILLE_FUZZ_SECONDS") else { return };
        let sets = std::env::var("QUADRILLE_TEST_SETS").unwrap();
        let examples = std::fs::read_to_string(format!("{sets}/katex-examples.json")).unwrap();
        let mut corpus: Vec<String> = serde_json::from_str(&examples).unwrap();
        corpus.retain(|example| example.contains('{'));

        let pieces: Vec<&str> = TEX_PIECES.split('¦').collect();
        let seeds = corpus.len();
        let mut random = crate::maths::random::Random::new(seconds.parse().unwrap());
        let started = std::time::Instant::now();
        let (mut cases, mut slowest) = (0u64, std::time::Duration::ZERO);

        while started.elapsed().as_secs() < seconds.parse().unwrap() {
            let mut text = corpus[random.below(corpus.len())].clone();
            for _ in 0..=random.below(3) {
                let start = text.floor_char_boundary(random.below(text.len() + 1));
                let end = text.floor_char_boundary(start + random.below(2) * random.below(12));
                let new = match random.below(8) {
                    0 => text[start..].repeat(random.below(4)),
                    1 => pieces[random.below(pieces.len())].repeat(random.below(120)),
                    2..5 => corpus[random.below(corpus.len())].clone(),
                    _ => pieces[random.below(pieces.len())].into(),
                };
                text.replace_range(start..end, &new);
            }

            let begun = std::time::Instant::now();
            let outcome = std::panic::catch_unwind(|| super::formula(&text));
            assert!(outcome.is_ok(), "{text:?}");
            (cases, slowest) = (cases + 1, slowest.max(begun.elapsed()));

            // What parses is worth mutating further.
            if text.len() < 400 && super::tex::parse(&text, &mut Default::default()).is_ok() {
                corpus.push(text);
                if corpus.len() > 5000 {
                    corpus.swap_remove(seeds + random.below(5000 - seeds));
                }
            }
        }
        println!("{cases} cases; the slowest took {slowest:?}");
    }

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
        fn no_cell_panics(text in soup(CELL_PIECES)) {
            super::expression(&text);
        }

        #[test]
        fn no_formula_panics(text in soup(TEX_PIECES)) {
            super::formula(&text);
        }

        #[test]
        fn no_claim_in_tex_panics(sides in [soup(CLAIM_PIECES), soup(CLAIM_PIECES)]) {
            let [left, right] = sides.each_ref().map(|side| &side[..side.floor_char_boundary(24)]);
            super::formula(&format!("{left}={right}"));
        }

        #[test]
        fn no_grid_panics(text in soup(GRID_PIECES)) {
            super::grid(&text);
        }
    }
}
