//! The numbers of formulas and of their lines.

use crate::harness::*;
use crate::tex::paragraphs;

#[track_caller]
fn assert_numbered(cases: &[(&str, &str)]) {
    let book = Book::of(String::from_iter(cases.iter().map(|(text, _)| format!("{text}\n\n"))));
    book.run("build --deny-warnings").passes();

    let expected: Vec<&str> = cases.iter().map(|(_, shown)| *shown).collect();
    assert_eq!(paragraphs(&book.main("a.html")), expected);
}

#[test]
fn a_bare_environment_is_numbered_as_in_latex() {
    assert_numbered(&[
        (r"\begin{equation} a \end{equation}", "a(1)"),
        (r"\begin{align} a \\ b \nonumber \\ c \tag{T} \\ d \\ \end{align}", "a(2)bc(T)d(3)"),
        (r"\begin{gather*} a \\ b \tag*{U} \end{gather*}", "abU"),
        (r"\begin{multline} a \\ b \end{multline}", "ab(4)"),
        (r"\begin{equation} \begin{split} a \\ b \end{split} \end{equation}", "ab(5)"),
        (r"\begin{equation} a \notag \end{equation}", "a"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "a=b(6)"),
    ]);
}

#[test]
fn between_dollars_released_numbers_last() {
    assert_numbered(&[
        (r"$$ \begin{equation} a \end{equation} $$", "a"),
        (r"$$ \begin{align} a \\ b \end{align} $$", "ab"),
        (r"$$ \begin{align} a \label{x} \\ b \end{align} $$", "a(1)b"),
        (r"$$ \begin{align} a \\ b \end{align} $$ {#y}", "ab(2)"),
        (r"$$ a \tag{7} $$ {#z}", "a(7)"),
        (r"$$ \begin{align} a \label{p} \\ b \\ c \label{q} \end{align} $$", "a(8)b(9)c(10)"),
        (r"$$ \begin{gather} a \nonumber \\ b \end{gather} $$", "ab(11)"),
    ]);
}

#[test]
fn each_labelled_line_can_be_referred_to() {
    let lines = r"$$ \begin{align} a &= \eqref{two} \label{one} \\ b \label{two} \end{align} $$";
    Book::of(format!("{lines}\n\n<<ref one..two>>, $\\text{{by \\ref {{one}}}}$"))
        .page()
        .has("id=\"one\"")
        .has("id=\"two\"")
        .has("href=\"#two\"")
        .words()
        .has("a=(2)(1)b(2)")
        .has("by\u{a0}1");
}

#[test]
fn the_count_passes_over_a_tag() {
    assert_numbered(&[
        (r"$$ a \tag{1} $$", "a(1)"),
        (r"$$ b $$ {#b}", "b(2)"),
        (r"$$ c \tag{4} $$", "c(4)"),
        (r"$$ d \label{d} $$", "d(3)"),
        (r"$$ e \label{e} $$", "e(5)"),
        (r"$$ a \tag{1} $$", "a(1)"),
        (r"$$ b \tag{\ref{b}$'$} \label{again} $$", "b(2′)"),
        (r"$\eqref{again}$", "(2′)"),
    ]);
}

#[test]
fn a_number_that_is_used_twice_is_reported() {
    Book::of("$$ a $$ {#a}\n\n$$ b \\tag{1} $$")
        .run("check")
        .passes()
        .says("used twice")
        .says("a.md:3:6");
    Book::of("$$ a $$ {#a}\n\n$$ b \\tag{1} $$ {#b}").run("check").fails("number 1 is used twice");
    Book::of(r"$$ a \tag{1} \tag{2} $$").run("check").fails("takes one tag");
}

#[test]
fn labels_come_from_macros_and_not_from_comments() {
    assert_numbered(&[
        ("$$\na % \\label{old}\n$$", "a"),
        (r"$$ \def\eq#1{\label{eq:#1}} b \eq{b} $$", "b(1)"),
        (r"$\ref{eq:b}$", "1"),
    ]);
}

#[test]
fn a_label_in_bad_tex_causes_no_further_error() {
    let run = Book::of(r"$$ \nope \label{a} $$ <<ref a>>").run("check").fails("unknown command");
    assert!(!run.stderr.contains("unknown reference"), "{}", run.stderr);
}

#[test]
fn a_tag_can_hold_a_value() {
    assert_numbered(&[(r"$$ a \tag{<<value 2 + 3>>} $$ {#a}", "a(5)"), (r"$\ref{a}$", "5")]);
}
