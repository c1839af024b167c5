//! Macros: in chapters, in `book.toml`, and in the files that authors keep.

use crate::harness::*;
use crate::tex::paragraphs;

/// Each case is a formula, and the characters that are set for it.
#[track_caller]
fn assert_expanded(book: Book, cases: &[(&str, &str)]) {
    book.write(
        "content/a.md",
        String::from_iter(cases.iter().map(|(tex, _)| format!("$${tex}$$\n\n"))),
    );
    book.run("build --deny-warnings").passes();

    let expected: Vec<&str> = cases.iter().map(|(_, shown)| *shown).collect();
    assert_eq!(paragraphs(&book.main("a.html")), expected);
}

fn with_settings(settings: &str) -> Book {
    Book::empty().with("content/book.toml", settings)
}

fn with_file(text: impl AsRef<[u8]>) -> Book {
    with_settings("macros = 'm.tex'").with("content/m.tex", text)
}

#[test]
fn macros_of_the_table_nest_and_use_each_other() {
    let table = r"[macros]
        ratio = '\frac{#1}{#2}'
        half = '\ratio{#1}{2}'
        vec = '\vec{\mathbf{#1}}'
        phi = '\varphi'
        varphi = '\phi'
        '\red' = '\textcolor{#123456}{#1}'";
    assert_expanded(
        with_settings(table),
        &[
            (r"\ratio{\ratio{1}{2}}{3}", "123"),
            (r"\half{} \half x", "2x2"),
            (r"\vec v \phi \varphi", "𝐯→φϕ"),
            (r"\red a", "a"),
        ],
    );
}

#[test]
fn a_chapter_defines_macros_as_tex_does() {
    assert_expanded(
        Book::empty(),
        &[
            (r"\newcommand{\pair}[2][0]{(#1,#2)} \DeclareMathOperator{\rk}{rk}", ""),
            (r"\pair{a} \pair[b]{c} \rk A", "(0,a)(b,c)rkA"),
            (r"\def\swap(#1,#2){#2#1} \swap(ab,{c,d})", "c,dab"),
            (r"\def\a{1} \let\b\a \edef\c{\a\a} \def\a{2} \a\b\c", "2111"),
            (r"{\def\a{3}\a} \a {\gdef\a{4}} \a", "324"),
            (r"\def\make#1{\def#1##1{##1!}} \make\bang \bang n", "n!"),
            (r"\let\old\sqrt \renewcommand\sqrt[1]{\old{#1}.} \sqrt2", "2."),
            (r"\providecommand\a{5} \providecommand\mathbb[1]{} \a \mathbb R", "4ℝ"),
            (r"\def\down#1{#1\ifnum#1>0 \down0\fi} \down7", "70"),
            (r"\renewcommand\mathrm[1]{} a \bmod b", "amodb"),
            (
                r"\newenvironment{row}{\begin{bmatrix}}{\end{bmatrix}} \begin{row} 1 \end{row}",
                "[1]",
            ),
        ],
    );
}

#[test]
fn a_definition_lasts_from_its_place_to_the_end_of_its_chapter() {
    let chapter = "$\\def\\n{1}$\n\n<<magic 3 caption=\"$\\n$\">>\n\n$\\def\\n{2}\\n$";
    Book::of(chapter).page().has("<mn>1</mn>").has("<mn>2</mn>");

    Book::of("$\\n$ $\\def\\n{1}$").run("check").fails("unknown command `\\n`");
    Book::of(chapter).with("content/b.md", "$\\n$").run("check").fails("b.md:1:2");
    Book::of("$$\\def\\n{1}$$").page().lacks("equation");
}

#[test]
fn a_value_is_bracketed_where_a_chapters_macro_puts_it() {
    let cases = [(r"\def\sq#1{#1^2} \sq{<<value -3>>}", "(−3)2"), (r"\sq{<<value 3>>}", "32")];
    assert_expanded(Book::empty(), &cases);
}

const PREAMBLE: &str = r"% Macros for the book: \newcommand{\Z}{wrong}
\documentclass[11pt]{amsart}
\usepackage[margin=1in]{geometry}
\newtheorem{theorem}{Theorem}[section]
\setlength{\parindent}{0pt} \numberwithin{equation}{section}
\newcommand*{\Q}{\ensuremath{\mathbb{Q}}\xspace} % rationals
\newcommand\norm[2][2]{%
  \lVert #2 \rVert_{#1}%
}
\renewcommand{\epsilon}{\varepsilon}
\DeclareMathOperator*{\esssup}{ess\,sup}
\DeclarePairedDelimiter\abs{\lvert}{\rvert}
\NewDocumentCommand{\seq}{s o m}{\IfBooleanT{#1}{*}#3\IfValueTF{#2}{_{#2}}{!}}
\definecolor{mine}{RGB}{1,2,3}
\newif\ifdraft \drafttrue
\ifdraft \def\stage{d} \else \def\stage{f} \fi
\iffalse \def\stage{x} \fi
\AtBeginDocument{\renewcommand{\Re}{\operatorname{Re}}}
\makeatletter
\def\dual{\@ifstar{\dual@b}{a}} \def\dual@b{b}
\@ifundefined{Q}{\def\Q{wrong}}{\def\known{k}}
\makeatother
\begin{document}
\def\stage{y}
";

#[test]
fn a_preamble_is_read_as_it_is_kept() {
    let cases = [
        (r"\Q \text{\Q} \Z \epsilon", "ℚℚℤε"),
        (r"\norm x \norm[p]{y}", "‖x‖2‖y‖p"),
        (r"\esssup_x \abs{a} \abs*{b} \abs[\big]{c}", "esssupx|a||b||c|"),
        (r"\seq a \seq*[n]{b}", "a!∗bn"),
        (r"\color{mine} \stage \Re \dual \dual* \known", "dReabk"),
    ];
    assert_expanded(with_file(PREAMBLE), &cases);

    let windows = format!("\u{feff}{}", PREAMBLE.replace('\n', "\r\n"));
    let bytes: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_expanded(with_file(bytes), &cases);
}

#[test]
fn the_lines_of_mdbook_katex_are_read() {
    let lines = "# Groups\n\n\\G:{\\mathbb{G}}\n\\mul:{[#1] \\G_{#2}}\n";
    assert_expanded(with_file(lines), &[(r"\mul{a}{1}", "[a]𝔾1")]);
}

#[test]
fn later_macros_in_a_list_replace_earlier_ones() {
    let book = with_settings("macros = ['m.tex', { b = '3' }]");
    assert_expanded(book.with("content/m.tex", r"\def\a{1\b} \def\b{2}"), &[(r"\a", "13")]);
}

#[test]
fn what_a_file_of_macros_loses_is_reported_at_its_place() {
    let run = |text: &str| with_file(text).with("content/a.md", "a").run("check");

    run("\n\\newcommand{\\a}{#1}").fails("has no argument `#1`").says("m.tex:2");
    run("\\def\\a{\n\\def\\b{}").fails("never closed by `}`").says("m.tex:1:7");
    run("\\input{more}").passes().says("`\\input` is passed over").says("m.tex:1:1");
    run("\\ifpdf \\fi").passes().says("`\\ifpdf` is taken to be false");
    run("\\IfFileExists{a}{\\def\\a{}}{}").passes().says("this definition is passed over");

    let named = |path: &str| with_settings(&format!("macros = '{path}'")).with("content/a.md", "a");
    named("gone.tex").run("check").fails("there is no file").says("book.toml:1:10");
    named("../../m.tex").run("check").fails("outside the book");
}

#[test]
fn an_error_inside_a_macro_points_at_its_use() {
    Book::of("$\\def\\a{\\nope}$\n\n$x + \\a$")
        .run("check")
        .fails("unknown command `\\nope`")
        .says("a.md:3:6")
        .says("`\\a` stands for `\\nope`");
}

#[test]
fn cycles_and_explosions_are_errors_at_their_place() {
    let doubled = format!(r"\def\d#1{{#1#1}} {}x{}", r"\d{".repeat(40), "}".repeat(40));
    let grown = format!(r"\def\a{{x}} {}", r"\edef\a{\a\a}".repeat(40));
    for tex in [
        r"\def\a{\a} \a",
        r"\def\a{\b x} \def\b{\a} \a",
        r"\def\a{{\a}} \a",
        r"\def\a#1{\a{#1#1}} \a x",
        r"\def\a{\edef\b{\a}} \a",
        r"\def\a{\expandafter\a\a} \a",
        r"\newenvironment{e}{\begin{e}}{} \begin{e}",
        r"\begin{array}{*{200}{*{200}{*{200}{c}}}} \end{array}",
        &doubled,
        &grown,
    ] {
        Book::of(format!("\n$$ {tex} $$")).run("check").fails("past the limit").says("a.md:2:");
    }

    let table = with_settings("[macros]\nd = '{#1#1}'\nme = '\\me'");
    table.write("content/a.md", "$\\d\\d x$\n\n$\\me$");
    table.run("check").fails("a.md:1:4").says("the macro `\\me` uses itself").says("a.md:3:2");

    let file = with_file(r"\def\a{\def\b{}\a} \a").with("content/a.md", "a");
    file.run("check").fails("past the limit").says("m.tex:1:");
}

#[test]
fn many_large_expansions_do_not_add_up() {
    let large = format!("$\\def\\a{{{}}} \\def\\b{{{}}}$", "x".repeat(200), r"\a".repeat(200));
    Book::of(format!("{large} $\\b$")).run("check").passes();
    Book::of(format!("{large}{}", " $\\b$".repeat(50))).run("check").fails("limit for its length");

    let book = Book::empty();
    for chapter in 0..20 {
        book.write(&format!("content/{chapter}.md"), format!("{large} $\\b$"));
    }
    book.run("check").fails("limit for its length");
}
