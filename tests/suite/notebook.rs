//! Cells, shared code, names by chapter and data, in whole books.

use crate::harness::*;

fn cell(options: &str, code: &str) -> String {
    format!("```{{quadrille{options}}}\n{code}\n```\n")
}

fn by_chapter(first: &str, second: &str) -> Book {
    Book::of(first).with("content/2-b.md", second).with("content/book.toml", "names = \"chapter\"")
}

#[test]
fn a_cell_is_printed_highlighted_with_a_tick_on_each_claims_last_line() {
    let code = "# <b>Twice</b>\nfn f(n) = 2n\ncheck f(2) ==\n    4\nlet t = \"<i>\"";
    let book = Book::of(cell("", code));
    let page = book
        .page()
        .has("<span class=\"code-keyword\">fn</span> <span class=\"code-name\">f</span>");
    let page = page.has("# &lt;b&gt;Twice").has("&quot;&lt;i&gt;&quot;").lacks("<b>");

    let ticked: Vec<&str> =
        page.0.lines().filter(|line| line.contains("class=\"check\"")).collect();
    assert!(
        matches!(ticked[..], [line] if line.starts_with("    <span class=\"code-constant\">4"))
    );
    book.main("checks.html").words().has("f(2) == 4");
}

#[test]
fn a_line_gets_ticks_only_if_all_its_claims_earn_one() {
    Book::of(cell("", "check 1 == 1; check all([])")).page().lacks("class=\"check\"");
}

#[test]
fn a_cell_never_fails_to_run_in_silence() {
    Book::of("``` { Quadrille }\ncheck 1 == 2\n```\n").run("check").fails("is false");

    let swallowed = cell("", "check 1 == 2");
    Book::of(format!("<div>\n{swallowed}</div>")).run("check").says("does not run");
    Book::of(format!("<!--\n{swallowed}-->")).run("check").passes().without_warnings();
}

#[test]
fn shared_code_that_takes_a_propertys_name_gets_a_warning() {
    let book = Book::of("<<check magic(3).pandiagonal>>");
    book.with("content/s.qd", "fn pandiagonal(g) = true").run("check").says("hides a property");
}

#[test]
fn a_cell_runs_however_it_is_shown() {
    let folded = cell(" show=folded title=\"How <it> is made\"", "let a = 5");
    let hidden = cell(", show=none", "let secret = a + 1\ncheck secret == 6");
    let book = Book::of(format!("{folded}\n{hidden}\nIt is <<value secret>>."));
    book.page().has("<summary>How &lt;it&gt; is made</summary>").has("It is 6.").lacks("secret");
    book.main("checks.html").words().has("secret == 6");

    book.edit("content/a.md", "== 6", "== 7");
    book.run("build").fails("claim `secret == 7` is false").says("content/a.md:7:7");
}

#[test]
fn a_fence_without_braces_is_only_shown_and_a_cell_is_never_a_figures_data() {
    let book = Book::of("```quadrille\ncheck 1 == 2\n```\n");
    book.page().has("code-keyword").lacks("class=\"check\"");

    Book::of(format!("<<magic 3>>\n{}", cell("", "check 1234 == 2")))
        .run("build")
        .fails("is false");
}

#[test]
fn cells_work_in_quotes_and_lists_and_with_any_line_ends() {
    let quoted = "> ```{quadrille}\n> check 2 >\n>     1  # so it is\n> ```\n";
    let listed = "- One\n\n  ~~~{quadrille}\n  let n = 3\n  ~~~\n\n<<value n>> cells.\n";
    let book = Book::of(format!("\u{feff}{quoted}\n{listed}").replace('\n', "\r\n"));
    book.page().has("verified: 2 &gt; 1\"").has("3 cells.");
}

#[test]
fn a_wrong_opening_or_a_spent_budget_is_a_located_error() {
    for (options, message) in [
        (" show=hidden", "unknown show `hidden`"),
        (" echo=false", "unknown option of a cell `echo`"),
        (" title=x", "does not apply to a cell that is not folded"),
        ("} show=none", "nothing after it"),
        (" budget=100", "the budget of 100 steps is spent"),
    ] {
        let book = Book::of(cell(options, "check for k in 1..999: k > 0").replace("none}", "none"));
        book.run("check").fails(message).says("content/a.md:");
    }
    Book::of(cell("", "let x = ("))
        .with("content/b.md", "<<value x>>")
        .run("check")
        .fails("never closed");
}

#[test]
fn shared_code_serves_every_chapter_and_reads_files_beside_itself() {
    let code = "# Twice a number.\nfn twice(n) = 2n\nfn first() = data(\"n.json\")[1]\n\
                check twice(2) == 4\n";
    let book = Book::of("<<value twice(first())>> <<value lib::twice(1)>>\n\n<<source twice>>\n")
        .with("content/code/lib.qd", code)
        .with("content/code/n.json", "[21]");
    book.page().words().has("42 2").has("# Twice a number.\nfn twice(n) = 2n");

    book.edit("content/code/lib.qd", "== 4", "== 5");
    book.run("build").fails("content/code/lib.qd:4:7");
}

#[test]
fn an_error_names_each_call_across_files() {
    let book = Book::of(cell("", "fn outer(n) = inner(n - 1)"))
        .with("content/b.md", "\n<<value outer(1)>>")
        .with("content/lib.qd", "fn inner(n) = 1 / n");
    book.run("check")
        .fails("content/lib.qd:1:19")
        .says("in `inner(0)`, called at content/a.md:2")
        .says("in `outer(1)`, called at content/b.md:2");
}

#[test]
fn eval_loads_code_and_help_explains_a_name() {
    let book = Book::empty()
        .with("lib/f.qd", "fn f(n) = n + data(\"one.json\")")
        .with("lib/one.json", "1");
    assert_eq!(book.run("eval --with lib/f.qd value f(2)").passes().stdout, "3\n");
    book.run("eval --with lib/f.qd check f(2)==4").fails("3 on the left and 4 on the right");
    book.run("eval --with absent.qd value 1").fails("cannot read `absent.qd`");

    book.run("help is_prime").passes().says("is_prime(n)").says("= [true, false]");
    book.run("help magic").passes().says("magic(grid)").says("method=");
    book.run("help build").passes().says("--locked");
    book.run("help is_prim").fails("did you mean `is_prime`?");
}

#[test]
fn weakening_a_function_changes_the_snapshot_of_a_figure_that_claims_it() {
    let code = cell("", "fn is_fine(g) = is_odd(g.order)\nfn is_odd(n) = n % 2 == 1");
    let book = Book::of(format!("{code}\n<<magic 3 id=m expect=\"is_fine(self)\">>\n"));
    book.run("build").passes();

    book.edit("content/a.md", "n % 2 == 1", "n%2 == 1  # Only the layout changes.");
    book.run("build --locked").passes();
    book.edit("content/a.md", "n%2 == 1", "true");
    book.run("build").fails("figure `m` differs from its snapshot");
}

#[test]
fn two_chapters_can_each_have_a_figure_of_one_id() {
    let first = "<<magic 3 id=A>>\n\n<<ref A>> sums to <<value A.constant>>, \
                 and <<ref b::A>> to <<value b::A.constant>>.";
    let book =
        by_chapter(first, "<<magic 4 id=A>>\n\n<<ref a.md#A>> has <<value a::A.order>> rows.");
    book.page().has("href=\"2-b.html#A\"").words().has("Figure 2 sums to 15, and Figure 1 to 34.");
    book.main("2-b.html").words().has("Figure 2 has 3 rows.");
    assert!(
        book.has("tests/snapshots/figures/a.A.snap")
            && book.has("tests/snapshots/figures/2-b.A.snap")
    );

    book.write("content/book.toml", "");
    book.run("check").fails("the id `A` is used twice").says("names = \"chapter\"");
}

#[test]
fn another_chapters_name_is_never_taken_unasked() {
    let book =
        by_chapter("<<value n>> <<ref A>> <<value c::n>>", "<<let n = 1>>\n\n<<magic 3 id=A>>");
    book.run("check").fails("write `b::n`").says("write `b::A`").says("unknown chapter `c`");

    let book =
        by_chapter("<<value b::n>>", "<<let n = 1>>").with("content/more/b.md", "<<let n = 2>>");
    book.run("check").fails("could be `2-b.md` or `more/b.md`");
    book.write("content/a.md", "<<value _2_b::n>> and <<value more::b::n>>");
    book.page().has("1 and 2");
}

#[test]
fn a_figure_of_one_chapter_is_accepted_and_corrected_apart_from_its_namesake() {
    let book = by_chapter("<<magic 5 id=A>>\n", "<<magic 4 id=A>>\n");
    book.run("build").passes();
    book.run("release --name first --date 2026-01-01").passes();

    book.edit("content/a.md", "5", "7");
    book.run("accept --id A").fails("`2-b.A` or `a.A`");
    book.run("accept --id a.A").passes();
    book.run("build").fails("has no erratum");

    book.edit("content/a.md", "\n", "\n\n<<erratum A date=2026-01-31 note=\"Too small.\">>\n");
    book.page().has("errata.html");
    book.main("2-b.html").lacks("errata.html");

    book.write("content/a.md", "<<magic 7 id=A>>\n");
    book.write("content/notices.md", "<<erratum b::A date=2026-01-31 note=Wrong.>>");
    book.run("build").fails("has no erratum");
    book.edit("content/notices.md", "b::", "a::");
    book.run("build").passes();
}

#[test]
fn a_released_name_of_a_cell_needs_an_erratum_to_change() {
    let book = Book::of(cell("", "let counts = tally([1, 1, 2])\nlet root = sqrt(2)"));
    book.run("release --name first --date 2026-01-01").passes();
    book.edit("content/a.md", "[1, 1, 2]", "[2, 1, 1]");
    book.run("build").passes();
    book.edit("content/a.md", "sqrt(2)", "sqrt(3)");
    book.run("build").fails("value `root` has changed");
}

#[test]
fn only_certain_digits_of_a_real_are_printed() {
    let chapter = "<<value pi>>; <<value pi places=4>>; <<value sqrt(2) places=3>>; \
                   <<value (1 + sqrt(5))/2>>";
    Book::of(chapter).page().has("3.14159265358979…; 3.1416; 1.414; ").has("<msqrt>");
    Book::of("<<value exp(300) places=2>>").run("check").fails("certain");
}

#[test]
fn data_gives_one_record_a_row_however_the_table_is_saved() {
    let claim = "<<check data(\"t.csv\") == [{n: 1, \"a b\": 1/2}, {n: 2, \"a b\": none}]>>";
    for table in ["n,a b\n1,0.5\n2,\n", "\u{feff}n;\"a b\"\r\n1;0,5\r\n2;\r\n\r\n"] {
        Book::of(claim).with("content/t.csv", table).run("check").passes().without_warnings();
    }
    Book::of(claim).with("content/t.csv", "n,a b\n1,0.6\n2,\n").run("check").fails("is false");
    Book::of(claim).with("content/t.csv", "n,a b\n1,2,3\n").run("check").fails("content/t.csv:2");
    Book::of("<<value data(\"../../t.csv\")>>").run("check").fails("outside the book");
}

#[test]
fn a_notebook_that_was_stored_with_its_first_release_still_opens() {
    let book = Book::empty().with_copy(".", &repository("tests/fixtures/notebook"));
    book.run("build --locked --deny-warnings").passes();
    book.edit("content/orbits.md", "orbit(6)", "orbit(7)");
    book.run("build").fails("has changed since the edition `first`");
}
