//! What reaches LaTeX, for single formulas.

use super::standard::{self, CommandShape};
use super::{as_written, characters, from_tree};
use crate::syntax::tex::{Macros, parse, read_file};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const PREAMBLE: &str = r"\newcommand{\half}{\tfrac12} \newcommand{\norm}[2][2]{\|#2\|_{#1}}
    \def\H{\mathcal H} \def\sly#1{\iffalse\input{#1}\fi x}
    \def\drop#1{y} \def\twice#1{\half#1\half}";

fn macros() -> Macros {
    let mut macros = Macros::default();
    read_file(PREAMBLE, &mut macros, &mut Vec::new());
    macros
}

/// The formula and its definitions, if they are copied.
fn copied(tex: &str) -> Option<String> {
    let tree = parse(tex, &mut macros()).unwrap();
    let (math, macros) = as_written(tex, &tree, &[])?;
    Some(macros.iter().map(|own| own.definition(true)).collect::<String>() + &math.joined())
}

fn rewritten(tex: &str) -> String {
    from_tree(&parse(tex, &mut macros()).unwrap(), &[]).joined()
}

#[test]
fn plain_latex_is_copied_as_it_is() {
    for tex in
        [r"\frac12 + x_\mathrm{a}^2", r"\left( \sum_{k=1}^n k \right)", r"\text{if $n$ is odd}"]
    {
        assert_eq!(copied(tex).as_deref(), Some(tex));
    }
    assert_eq!(copied("x ≤ α % why\n").as_deref(), Some(r"x \le \alpha"));
}

#[test]
fn macros_come_with_their_definitions() {
    assert_eq!(
        copied(r"\norm[1]{\twice{v}}").unwrap(),
        "\\newcommand{\\norm}[2][2]{\\|#2\\|_{#1}}\n\\newcommand{\\half}{\\tfrac12}\n\
         \\newcommand{\\twice}[1]{\\half#1\\half}\n\\norm[1]{\\twice{v}}"
    );
}

#[test]
fn what_latex_would_read_otherwise_is_written_from_the_tree() {
    let cases = [
        (r"\R \lt \H", r"\mathbb{R} < \mathcal{H}"),
        (r"\sly{secret}", "x"),
        (r"\drop{\input{secret}}", "y"),
        (r"\index{^^5cinput} z", "z"),
        (r"\mathbf{\theta}", r"\boldsymbol{\theta}"),
        (r"x^2'", r"x^{2}{}'"),
        (r"x\limits^2", r"\mathop{x}\limits^{2}"),
        (r"\left({a\middle|b}\right)", r"\left(  {a|b} \right)"),
        (r"\twice \R", r"{\textstyle\frac{1}{2}}\mathbb{R}{\textstyle\frac{1}{2}}"),
        (r"x_\max", r"x_{\max}"),
        (r"\textcolor{#f00}{a}", r"\textcolor[RGB]{255,0,0}{a}"),
    ];
    assert_eq!(cases.map(|(tex, _)| rewritten(tex)), cases.map(|(_, expected)| expected));
    assert_eq!(cases.iter().find_map(|(tex, _)| copied(tex)), None);
}

#[test]
fn every_listed_sign_is_one_of_ours() {
    let words = include_str!("standard.txt").split_whitespace();
    for name in words.filter(|name| standard::shape(name) == Some(CommandShape::Sign)) {
        assert!(parse(&format!("\\{name}"), &mut Macros::default()).is_ok(), "{name}");
    }
}

const PIECES: [&str; 28] = [
    "x",
    "2",
    "+",
    "=",
    "{",
    "}",
    "^",
    "_",
    "'",
    " ",
    "(",
    ")",
    "α",
    "≢",
    "\\half ",
    "\\norm ",
    "\\frac ",
    "\\sqrt ",
    "\\text ",
    "\\left(",
    "\\right)",
    "\\H ",
    "\\drop{\\input x}",
    "\\sly{x}",
    "\\R ",
    "\\sum ",
    "\\binom ",
    "\\mathbf ",
];

fn pieces() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 1..7)
}

fn seeded() -> Config {
    let rng_seed = RngSeed::Fixed(19);
    Config { cases: 4000, rng_seed, failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_says_the_same_and_reads_no_file(pieces in pieces()) {
        let tex = pieces.concat();
        let Ok(tree) = parse(&tex, &mut macros()) else { return Ok(()) };
        let letters = |words: String| words.replace(|c: char| !c.is_alphanumeric(), "");

        for written in copied(&tex).into_iter().chain([rewritten(&tex)]) {
            prop_assert!(!written.contains("input") && !written.contains("^^"), "{written}");
            let again = parse(&written, &mut Macros::default()).ok();
            let again = again.map(|own| letters(own.words(&[])));
            prop_assert_eq!(again, Some(letters(tree.words(&[]))), "{}", written);
        }
    }

    #[test]
    fn escaped_text_holds_no_command_but_ours(text in "[ -~]{0,12}") {
        let mut rest = characters::escape(&text);
        for name in "backslash asciicircum asciitilde asciigrave less greater bar".split(' ') {
            rest = rest.replace(&format!("\\text{name}{{}}"), "");
        }
        for own in ["\\#", "\\$", "\\%", "\\&", "\\_", "\\{", "\\}", "{[}", "{]}", "{}"] {
            rest = rest.replace(own, "");
        }
        prop_assert!(!rest.contains(|c| "\\#$%&_{}^~[]".contains(c)), "{rest}");
    }
}
