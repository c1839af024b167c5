//! `export latex`, as text. `tests/browser/print.test.js` compiles it.

use crate::harness::*;

fn exported(book: &Book, options: &str) -> Text {
    book.run(format!("export latex --output tex {options}").trim_end()).passes();
    let texts = files(&book.path("tex")).into_iter().filter(|(name, _)| name.ends_with(".tex"));
    Text(texts.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect())
}

fn awkward() -> Book {
    Book::empty().with_copy("", &repository("tests/fixtures/awkward"))
}

#[test]
fn it_has_real_labels_references_citations_and_theorems() {
    exported(&awkward(), "")
        .has(r"\begin{theorem}[{50\% of {[}it{]}}]\label{main}")
        .has(r"By Table~\ref{cells}, Equation~\eqref{later} and Figure~\ref{part}.")
        .has(r"\citep{ball}, \citep[{p.~3}]{ball}, \citep{ball,erdos-1} and \citet{erdos-1}")
        .has(r"\bibitem[{Ball}({1905})]{ball}")
        .has(r"a &= b \label{first} \\")
        .has(r"\footnote{In a style.}");
}

#[test]
fn it_keeps_the_authors_tex_and_only_the_macros_that_it_understands() {
    exported(&awkward(), "")
        .has(r"$\norm[\infty]{f} \le \rank A$")
        .has(r"\newcommand{\norm}[2][2]{")
        .has(r"\DeclarePairedDelimiter{\abs}{\lvert}{\rvert}")
        .has(r"$\abs{x} \le \abs*{\frac12} \pmod{p} \in \mathbb{R}$")
        .has(r"\hline 0 & 0 & \mathcal{H}")
        .has(r"\cline{2-2} \cline{3-3} 1 & 1")
        .has(r"\intertext{Now by")
        .has(r"10\textsuperscript{3}")
        .lacks(r"{\subsection}")
        .lacks(r"\newcommand{\H}")
        .lacks("secret")
        .lacks("run:");
}

#[test]
fn a_macro_that_two_chapters_define_differently_keeps_each_meaning() {
    let book = Book::of("$\\def\\f{a}$ $\\f$")
        .with("content/b.md", "$\\def\\f{b}$ $\\f$ $\\def\\f{c}$ $\\f$");
    exported(&book, "");
    Text(book.read("tex/macros.tex")).has(r"\newcommand{\f}{a}");
    Text(book.read("tex/chapters/b.tex")).has(r"\renewcommand{\f}{b}").has(r"$\f$").has("$c$");
}

#[test]
fn a_title_or_cell_stays_text() {
    let text = r"50\% \& \#1 \_x \textbackslash{}input\{y\}";
    exported(&awkward(), "")
        .has(&format!(r"\title{{{text}"))
        .has(&format!(r"\chapter{{\texorpdfstring{{{text}"))
        .has(&format!("{text} & "))
        .lacks(r"\input{y}");
}

#[test]
fn a_counter_is_set_only_where_latex_would_count_otherwise() {
    let book =
        Book::of("<<magic 3>>\n\n<<magic 4 number=7>>\n\n<<magic 5>>\n\n<<magic 6 number=2a>>");
    let tex =
        exported(&book, "").has(r"\setcounter{figure}{6}").has(r"\renewcommand{\thefigure}{2a}");
    assert_eq!(tex.0.matches(r"\setcounter{figure}").count(), 1);
}

#[test]
fn a_display_stays_in_its_sentence_and_with_its_mark() {
    exported(
        &Book::of("We have\n\n$$ 1 + 1 = 2 $$ {check}\n\nas all know.\n\n$$ x $$\n\nNext."),
        "",
    )
    .has("We have\n\\keepmark\n\\[")
    .has("}\nas all know.\n\\[")
    .has("\\]\n\nNext.");
}

#[test]
fn figures_are_vector_files_and_every_export_is_the_same() {
    let book = awkward();
    exported(&book, "");
    let first = files(&book.path("tex"));
    assert!(first["figures/part.pdf"].starts_with(b"%PDF-1.4"));
    assert!(!String::from_utf8_lossy(&first["figures/part.pdf"]).contains("/Image"));

    std::fs::remove_dir_all(book.path("tex")).unwrap();
    exported(&book, "");
    assert!(first == files(&book.path("tex")));
}

#[test]
fn what_latex_cannot_show_gets_a_warning() {
    let book = Book::of("幻方 ![a cat](cat.gif)\n\n<table><tr><td>kept</td></tr></table>")
        .with("content/cat.gif", "GIF");
    book.run("export latex --output tex")
        .passes()
        .says("by their codes: 幻方")
        .says("“a cat” is given only by its alt text")
        .says("only the words of this chapter's `<table>`");
    Text(book.read("tex/chapters/a.tex")).has("kept");
}

#[test]
fn a_false_book_is_not_exported() {
    let book = Book::of("<<check 1 == 2>>");
    book.run("export latex --output tex").fails("is false");
    assert!(!book.has("tex"));
}

#[test]
fn an_offprint_is_an_article_with_its_own_numbers_solutions_and_checks() {
    exported(&awkward(), "--chapter text --checks")
        .has("{article}")
        .has(r"\renewcommand{\thetable}{1.\arabic{table}}")
        .has("The answer is hidden")
        .has("fn double(n)")
        .has(r"\href{https://example.org/a_b/formulas.html\#later}{Equation (2.1)}")
        .lacks("Figure~\\ref")
        .lacks("Someone printed")
        .lacks("one solution");
}

#[test]
fn a_chapter_is_named_by_its_path_or_the_end_of_it() {
    let book = Book::of("A")
        .with("content/x/b.md", "Xb")
        .with("content/y/b.md", "Yb")
        .with("content/y/c.md", "Yc");
    for name in ["y/c.md", "c", "content/y/c.md", "./y/c.html", "y\\c.md"] {
        exported(&book, &format!("--chapter {name}")).has("Yc").lacks("Yb");
    }
    book.run("export latex -o tex --chapter b").fails("could be `x/b.md` or `y/b.md`");
    book.run("export latex -o tex --chapter y/d.md").fails("unknown chapter");
}

#[test]
fn a_corrected_or_retracted_article_says_so() {
    let book = Book::empty().with_copy("", &repository("tests/fixtures/journal"));
    exported(&book, "")
        .has("RETRACTED: ")
        .has("This article has been corrected.")
        .has(r"\deleted{");
}

#[test]
fn a_figures_own_latex_spells_out_what_pdflatex_lacks() {
    let board = Book::empty().eval_as("board value='[[\"α\", \"$\"], [\"^\", \"♛\"]]'", "latex");
    board
        .passes()
        .says(r"\mbox{\ensuremath{\alpha}} & \mbox{\$}")
        .says(r"\textasciicircum{}")
        .says("{q}");
    Book::empty()
        .eval_as("grid value=\"sym([[α, β^2]])\"", "latex")
        .passes()
        .says(r"\alpha & \beta ^");
}
