//! Other tools' markup in a chapter.

use crate::harness::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const WORKS: &str = "@book{ball1905, author = {Ball, W.}, title = {Recreations}, year = 1905}
    @book{roe, author = {Roe, J.}, title = {Squares}, year = 2020}";

fn book(chapter: &str) -> Book {
    Book::of(chapter).with("content/works.bib", WORKS).with("content/dot.svg", "<svg/>")
}

/// The page of a chapter that builds without a warning.
#[track_caller]
fn page(chapter: &str) -> Text {
    let book = book(chapter);
    book.run("build").passes().without_warnings();
    book.main("a.html")
}

/// Without white space, and without the anchors that come from a directive's wording.
fn comparable(Text(mut html): Text) -> String {
    while let Some(start) = html.find(" id=\"_") {
        let length = html[start + 5..].find('"').unwrap();
        html.replace_range(start..start + 6 + length, "");
    }
    html.split_whitespace().collect()
}

/// Asserts that each of some chapters gives the same page as one in Quadrille's own markup.
#[track_caller]
fn all_mean(own: &str, others: &[&str]) {
    let expected = comparable(page(own));
    for other in others {
        assert_eq!(comparable(page(other)), expected, "{other}");
    }
}

#[test]
fn every_way_to_write_a_formula_sets_it() {
    all_mean(
        r"So $\{a\}_1 * b_2$ is.",
        &[
            r"So $ \{a\}_1 * b_2 $ is.",
            r"So $\{a\}_1 * b_2 $ is.",
            r"So $`\{a\}_1 * b_2`$ is.",
            r"So {math}`\{a\}_1 * b_2` is.",
            r"So \\( \\{a\\}\_1 \* b_2 \\) is.",
            r"So \\(\{a\}_1 * b_2\\) is.",
        ],
    );
    all_mean(
        "$$x^2 - y$$",
        &[
            "```math\nx^2\n\n- y\n```",
            "~~~math\n$$x^2 - y$$\n~~~",
            "```{math}\nx^2 - y\n```",
            ":::{math} x^2 - y\n:::",
            r"\\[ x^2 - y \\]",
            "$$\nx^2\n\n- y\n$$",
        ],
    );

    let rows = "\\begin{align*}\na &= b \\\\\n- c &= d_1 * e_2\n\\end{align*}";
    all_mean(
        &format!("$${rows}$$"),
        &[rows, &format!("\\\\[{}\\\\]", rows.replace("\\\\", "\\\\\\\\"))],
    );
    let nested = r"\begin{matrix} \begin{matrix} a \end{matrix} & b \end{matrix}";
    all_mean(&format!("$${nested}$$"), &[nested]);
}

#[test]
fn formulas_may_touch_the_words_beside_them() {
    page("Binomial$(n, p)$, the $x-$axis, $64-$bit, and $v = $ this.").words().lacks("$");
}

#[test]
fn emphasis_may_open_with_a_hyphen_after_a_formula() {
    page("A $k$**-connected** graph; *$n$*-fold; $m$*-2")
        .lacks("**")
        .has("<strong>-connected</strong>")
        .words()
        .has("k-connected graph; ")
        .has("n-fold; ")
        .has("m*-2");
}

#[test]
fn a_title_that_a_heading_restates_with_formulas_is_shown_once() {
    let titles = |heading: &str| {
        page(&format!("---\ntitle: Bridges in O(N+M)\n---\n# {heading}")).0.matches("<h1").count()
    };
    assert_eq!(titles("Bridges in $O(N+M)$"), 1);
    assert_eq!(titles("The case $N=1$"), 2);
}

#[test]
fn a_note_with_an_empty_title_is_a_quotation() {
    all_mean("- > a\n  >\n  > b\n\nc", &["- !!! info \"\"\n      a\n\n      b\n\nc"]);
}

#[test]
fn a_box_that_would_swallow_the_page_gets_a_warning() {
    book("<form>\n<textarea>\n\na</textarea></form>")
        .run("check")
        .says("still open")
        .says("a.md:2:1");
    page("<textarea>\n\na</textarea>").has("a</textarea>");
}

#[test]
fn a_note_in_the_line_is_a_footnote() {
    let html = page("> So.^[See [this](dot.svg)\n> and [@roe].] And[^a]\n\n[^a]: Two");
    html.has("href=\"dot.svg\">this</a> and (").words().has("So.1 And2").has("Roe 2020");
}

#[test]
fn the_text_of_a_formula_may_hold_another() {
    all_mean(r"\(1 \text{ if $n$ is \{odd}\) or $2$", &[r"$1 \text{ if $n$ is \{odd}$ or $2$"]);
}

#[test]
fn an_escaped_bar_in_a_cell_is_a_single_bar() {
    all_mean("| a |\n|---|\n| $P(A|B)$ |", &["| a |\n|---|\n| $P(A\\|B)$ |"]);
    assert_ne!(comparable(page("$P(A\\|B)$")), comparable(page("$P(A|B)$")));
}

#[test]
fn a_formula_that_is_too_long_or_never_closed_is_an_error() {
    let long = "x+".repeat(6000);
    book(&format!("So ${long}y$.")).run("check").fails("longer than the limit").says("a.md:1:4");
    book("$$\nx\n\nand so the text goes on\n\n$$\ny\n$$").run("check").fails("never closed");
}

#[test]
fn what_only_looks_like_markup_stays_text() {
    for text in [
        "It costs $ 5 or $ 6, 5 $ + 3 $ = 8 $, and US$ 4 to CA$ 5.",
        "From $ 5 a day, or $ 30 a week. Type $ cd my_dir and see $ again.",
        "Write to roe@example.org or a.b@roe, ask @someone or @team2020, [thanks to @bob].",
        "See example.org/@roe and C:\\Users\\me and {x=1} and {{ n }} and a ::: b.",
        "!!! What a result",
        "So x^[n] and /^[a-z ]+/ match $HOME/$USER.",
        "??? really",
        "% of all squares, few are magic",
        "The sum is\n(ab)=\nc",
    ] {
        page(text).words().has(text);
    }
    page("$$x$$ (Euler)").words().has("(Euler)");
    page("## The set {x=1}").words().has("The set {x=1}");
    page("[@roe](https://example.org) \\@roe `@roe`").words().has("@roe @roe @roe");

    let code = "!!! note\n    a\n::: {.callout-note}\n[@roe] \\eqref{e}\n:::\n> [!NOTE]\n(t)=";
    page(&format!("````\n{code}\n```{{note}}\n```\n````")).lacks("block").has("[@roe] \\eqref{e}");
}

#[test]
fn every_way_to_write_a_note_makes_ours() {
    all_mean(
        "Before\n\n<<note kind=tip title=\"A *good* $x$\">>\nOne $y$.\n\n- two\n\n<<end>>\n\nAfter",
        &[
            "Before\n> [!TIP] A *good* $x$\n> One $y$.\n>\n> - two\n\nAfter",
            "Before\n!!! tip \"A *good* $x$\"\n    One $y$.\n\n    - two\nAfter",
            "Before\n\n???+ hint inline end \"A *good* $x$\"\n\n\tOne $y$.\n\n\t- two\n\nAfter",
            "Before\n::: {.callout-tip title=\"A *good* $x$\"}\nOne $y$.\n\n- two\n:::\nAfter",
            "Before\n\n::: callout-tip\n## A *good* $x$\nOne $y$.\n\n- two\n:::\n\nAfter",
            "Before\n\n:::tip[A *good* $x$]\nOne $y$.\n\n- two\n:::\n\nAfter",
            "Before\n```{tip} A *good* $x$\n:class: dropdown\nOne $y$.\n\n- two\n```\nAfter",
            "Before\n\n:::{hint} A *good* $x$\n---\nclass: a\n---\nOne $y$.\n\n- two\n:::\nAfter",
        ],
    );
    page("> [!WARNING]\n> a").has("block note warning").words().has("Warning.");
    page("!!! lemma \"Lemma\"\n    a").words().has("Lemma 1.").lacks("(Lemma)");
    page("!!! bug\n    a").words().has("Note (Bug).");
    page("```{note} All of it.\n```").has("<p>All of it.</p>");
    page("!!! note \"a \"b\" >> «c» <<value 1+1>>\"\n    d").words().has("&gt;&gt; «c» 2).");
}

#[test]
fn blocks_nest_in_one_another_and_in_lists_and_quotes() {
    all_mean(
        "> 1. <<note>>\n>\n>    <<proof>>\n>\n>    $$a$$\n>\n>    <<end>>\n>    <<end>>\n> 2. b",
        &[
            "> 1. !!! note\n>        ::: proof\n>        $$a$$\n>        :::\n> 2. b",
            "> 1. :::: {.callout-note}\n>    ::: {.proof}\n>    $$a$$\n>    :::\n>    ::::\n> 2. b",
            "> 1. ````{note}\n>    ```{prf:proof}\n>    $$a$$\n>    ```\n>    ````\n> 2. b",
            "> 1. > [!NOTE]\n>    > !!! proof\n>    >     $$a$$\n> 2. b",
        ],
    );
    all_mean(
        "**C**\n\n```c\nif (a)\n    b;\n```\n\n**Text**\n\n$x$",
        &["=== \"C\"\n    ```c\n    if (a)\n        b;\n    ```\n=== \"Text\"\n\n    $x$"],
    );

    let deep = format!("{}a\n{}", "::: note\n".repeat(40), ":::\n".repeat(40));
    book(&deep).run("check").fails("deeper than the limit of 16").says("a.md:17:1");
}

#[test]
fn theorems_and_formulas_get_our_numbers_and_links() {
    all_mean(
        "<<theorem>>\na\n<<end>>\n\n<<theorem id=thm-b title=Euler>>\n\n\
         $$x$$ {#eq-c}\n\n<<end>>\n\n\
         By <<ref thm-b>> and <<ref eq-c label=false>>.",
        &[
            "::: theorem\na\n:::\n::: {#thm-b}\n## Euler\n$$x$$ {#eq-c}\n:::\n\
             By @thm-b and [-@eq-c].",
            "!!! info \"Theorem\"\n    a\n::: {.theorem #thm-b name=Euler}\n$$x$$ {#eq-c}\n:::\n\
             By \\cref{thm-b} and \\eqref{eq-c}.",
            "```{prf:theorem}\na\n```\n```{prf:theorem} Euler\n:label: thm:b\n$$x$$ (eq:c)\n```\n\
             By {prf:ref}`thm:b` and {eq}`eq:c`.",
            "```{prf:theorem}\na\n```\n````{prf:theorem} Euler\n:name: thm-b\n```{math}\n\
             :label: eq-c\nx\n```\n````\nBy [](#thm-b) and {eq}`eq-c`.",
        ],
    );
    page("$$x$$ {#e}\n\nSee (\\ref{e}).").words().has("See (1).");

    let exercise = "```{exercise}\n:label: ex\nWhy?\n```\n\
                    ```{solution-start} ex\n```\nSo.\n% unseen\n```{solution-end}\n```";
    page(exercise)
        .has("block answer")
        .has("href=\"#ex\"")
        .lacks("unseen")
        .words()
        .has("Solution (Exercise 1).");
}

#[test]
fn figures_and_tables_get_captions_numbers_and_sizes() {
    all_mean(
        "<<image id=fig-a caption=\"A dot <<cite roe>>.\">>\n\
         ![Dot](dot.svg){width=50%}\n\n<<ref fig-a>>",
        &[
            "![A dot [@roe].](dot.svg){#fig-a .wide width=\"50%\" fig-alt=\"Dot\"}\n\n@fig-a",
            "```{figure} dot.svg\n:name: fig-a\n:alt: Dot\n:width: 50%\n\n\
             A dot\n{cite}`roe`.\n```\n\
             {numref}`fig-a`",
        ],
    );
    all_mean(
        "<<table id=tbl-a caption=\"Sums.\">>\n\n| a |\n|---|\n| 1 |\n\n\
         Tab.\u{a0}<<ref tbl-a label=false>>",
        &[
            "| a |\n|---|\n| 1 |\n\n: Sums. {#tbl-a}\n\n[Tab. @tbl-a]",
            "::: {#tbl-a}\n| a |\n|---|\n| 1 |\n\nSums.\n:::\n\n[Tab. @tbl-a]",
            "```{table} Sums.\n:name: tbl-a\n| a |\n|---|\n| 1 |\n```\n{numref}`Tab. %s <tbl-a>`",
        ],
    );
    page(
        "::: {#fig-all}\n![One](dot.svg){#fig-b}\n\n![Two](dot.svg){#fig-c}\n\nBoth.\n:::\n@fig-c",
    )
    .words()
    .has("Figure 1(b)")
    .has("Both.");
    page("a ![b](dot.svg){: height=20 } c").has("style=\"height: 20px\" /> c");
    page("![b](dot.svg){width=\"1px;color:red\"}").lacks("red");
}

#[test]
fn headings_keep_their_id_and_lose_their_other_attributes() {
    all_mean(
        "## On $k$ {#b}",
        &[
            "## On $k$ {#b .unnumbered}",
            "## On $k$ {: #b }",
            "## On $k$ ## { #b data-toc-label='On <script type=\"math/tex\">k</script>' }",
            "(b)=\n\n## On $k$",
        ],
    );
    all_mean("## A", &["## A {-}", "A {.unlisted}\n---"]);
    page("<div id=\"old\"></div>\n## A").has("<h2 id=\"a\">");
    page("## A - b\n\n[to](#a-b){target=_blank}.").has("href=\"#a---b\">to</a>.");
}

#[test]
fn references_reach_other_chapters_in_the_authors_words() {
    let book = book("{ref}`the *start* <top:b>`, {ref}`spot`, {doc}`b`, {doc}`on <b>`, [c](top-b)")
        .with("content/b.md", "(top:b)=\n# Bee\n\n(spot)=\nText.\n\n## Code {#code}")
        .with("content/c.md", "## Code {#code}\n\n<<ref code text=\"here\">> <<ref b.md#code>>");

    book.run("build").passes().without_warnings();
    book.main("a.html")
        .has("href=\"b.html#top-b\">the <em>start</em></a>")
        .has("href=\"b.html#spot\"")
        .words()
        .has("the start, Bee, Bee, on, c");
    book.main("c.html").has("href=\"#code\">here").has("href=\"b.html#code\"");

    book.write("content/a.md", "<<ref code>>");
    book.run("check").fails("headings of several chapters have the id `code`");
    book.write("content/a.md", "<<ref none text=a>>");
    book.run("check").fails("unknown reference `none`");
}

#[test]
fn every_way_to_cite_makes_our_citation() {
    all_mean(
        "<<cite ball1905 roe>>",
        &["[@ball1905;\n@roe]", "{cite}`ball1905, roe`", "\\cite{ball1905,roe}"],
    );
    all_mean(
        "<<cite roe form=text>>'s.",
        &["@roe's.", "@{roe}'s.", "{cite:t}`roe`'s.", "\\citet{roe}'s."],
    );
    all_mean("<<cite roe locator=\"p. 3\">>", &["[@roe, p. 3]", "\\cite[p. 3]{roe}"]);
    all_mean("<<cite roe form=text page=3>>", &["@roe [3]"]);
    all_mean("<<cite roe form=year>>", &["[-@roe]"]);
    all_mean(
        "<<cite roe prefix=\"*see*\" locator=\"for $n; m$\">> <<cite ball1905>>",
        &["[*see* @roe, for $n; m$; @ball1905]"],
    );
}

#[test]
fn each_work_of_a_citation_keeps_its_own_place_in_one_pair_of_brackets() {
    page("[@roe, 3; @ball1905, 4-5]").words().has("(Roe 2020, p.\u{a0}3; Ball 1905, pp.\u{a0}4–5)");
    page("[@roe, p. 3; @ball1905]").words().has("(Roe 2020, p. 3; Ball 1905)");
    page("\\citep*[see][p.~3]{roe}").words().has("(see Roe 2020, p.\u{a0}3)");
}

#[test]
fn citations_and_references_work_in_our_own_captions() {
    let text = page("<<magic 3 id=fig-a caption=\"As in [see @roe, p. 3] and @fig-a\">>").words();
    text.has("As in (see Roe 2020, p. 3) and Figure");
}

#[test]
fn a_footnote_may_open_with_a_block() {
    let note = "a[^long-label]\n\n[^long-label]: ";
    all_mean(&format!("{note}$$x^2$$"), &[&format!("{note}```math\n    x^2\n    ```")]);
    all_mean(
        &format!("{note}<<note>>\n    b\n    <<end>>"),
        &[&format!("{note}> [!NOTE]\n    > b"), &format!("{note}!!! note\n        b")],
    );
    all_mean("a[^1]\n\n[^1]: Ibid.", &["a^[Ibid.]"]);
    book("```math\nx").run("check").says("this formula is never closed");
}

#[test]
fn an_unknown_key_or_label_stays_text_with_a_warning() {
    for text in ["[@nobody, p. 3]", "[@roe; @nobody]", "@fig-nobody", "\\eqref{nobody}"] {
        let book = book(&format!("# A\n\nSee {text}."));
        book.run("build").passes().says("warning").says("nobody`").says("a.md:3:");
        book.main("a.html").words().has(text);
    }
}

#[test]
fn errors_inside_a_block_quote_what_the_author_wrote() {
    book("# A\n\n!!! note\n    ```{tip}\n    So <<check 1 == 2>>.\n    ```")
        .run("check")
        .fails("a.md:5:16")
        .says("5 |     So <<check 1 == 2>>.");
    book("::: {#thm-a}\n:::\n\n```{prf:lemma}\n:label: thm-a\n```")
        .run("check")
        .fails("the id `thm-a` is used twice")
        .says("4 | ```{prf:lemma}")
        .says("first used at content/a.md:1");
}

#[test]
fn other_markup_gets_one_warning_a_kind_with_a_count() {
    for text in [
        "{{< video a.mp4 >}}",
        "{% if a %}",
        "::: {.callout-note}",
        "::: {.columns}\na\n:::",
        "```{python}\n1\n```",
        "```{code-cell} ipython3\n1\n```",
        "```{toctree}\n```",
        "{guilabel}`a`",
        "[a]{.smallcaps}",
        "\\begin{itemize}",
        "so \\alpha is",
        "    $\\frac{1}{2}$",
        "<center>\n![a](b.png)\n</center>",
        ": meaning",
        "##Title",
    ] {
        let book = book(&format!("# A\n\n{text}\n\nb\n\n{text}")).with("content/b.md", text);
        let run =
            book.run("check").passes().says("--> content/a.md").says("first of 3, in 2 chapters");
        assert_eq!(run.stderr.matches("warning:").count(), 1, "{}", run.stderr);
    }
}

const PIECES: [&str; 45] = [
    "^[",
    "\n",
    "\n",
    "\n",
    "\n\n",
    "    ",
    "> ",
    "- ",
    "\t",
    "é",
    "«",
    "\"",
    "word ",
    "!!! note",
    "=== \"t\"",
    ":::",
    "::: {#thm-a}",
    "::: {#fig-a}",
    ":::{figure} ",
    "```",
    "```{note}",
    "```{math}",
    "```math",
    "```{include} b.txt",
    ":label: a",
    "---",
    "[!NOTE]",
    "(a)=",
    "## ",
    "{#a .b}",
    "![a](dot.svg)",
    "[",
    "]",
    "@roe",
    "@fig-a",
    "{ref}",
    "`",
    "$",
    "$$",
    "\\\\(",
    "\\\\)",
    "\\begin{align}",
    "\\end{align}",
    "|a|\n|-|\n\n: ",
    "{{#include b.txt}}",
];

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(12) })]

    #[test]
    fn no_mixture_of_markup_breaks_the_program(
        chapters in vec(vec(select(&PIECES[..]), 0..30), 60)
    ) {
        let book = book("").with("content/b.txt", "> [!TIP]\n> é\n");
        for (k, pieces) in chapters.iter().enumerate() {
            book.write(&format!("content/{k}.md"), pieces.concat());
        }

        let run = book.run("check");
        prop_assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
        prop_assert!(!run.stderr.contains("<<ref"), "a message quotes our words: {}", run.stderr);
    }
}
