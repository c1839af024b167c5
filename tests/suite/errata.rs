//! Errata for all that a reader saw, their kinds, strict books, issues, and `diff`.

use crate::corrections::entry;
use crate::editions::{append, release, released_with};
use crate::harness::*;
use std::io::Read;

const STRICT: &str = "corrections = \"strict\"";
const ERRATUM: &str = "<<erratum date=2026-02-01 note=Wrong.>>";
const WORKS: &str = "@book{ball, author={W. Ball}, title={Recreations}, year=1905}";

/// Blocks of every kind. Each has 41 where a reader sees it.
const BLOCKS: [&str; 19] = [
    "It was in 41 or *so*.",
    "## About 41",
    "- one\n- 41\n- three",
    "> It was 41.",
    "```\nlet x = 41;\n```",
    "```{quadrille}\ncheck 41 > 1\n```",
    "| a | b |\n| - | - |\n| 1 | 41 |",
    "<<table>>\n\n| a | b |\n| - | - |\n| 1 | 41 |",
    "So $x = 41$.",
    "$$ x = 41 $$ {#e}",
    "$\\newcommand{\\it}{41}$ So $x = \\it$.",
    "It is <<value 41 + 0>>.",
    "So $x = <<value 41 + 0>>$.",
    "<<theorem>>\nIt is 41.\n<<end>>",
    "<<magic 3 caption=\"About 41.\">>",
    "[^n]: It was 41.\n\nA note.[^n]",
    "A note.[^n]\n\nBetween.\n\n[^n]: It was 41.",
    "<<problem solution=end>>\nWhy?\n<<end>>\n\n<<solution>>\nIt is 41.\n<<end>>",
    "A [link](https://example.org/41).",
];

#[test]
fn any_block_can_be_corrected_and_a_strict_book_must() {
    for block in BLOCKS {
        println!("{block}");
        let chapter = format!("# A\n\nFirst.\n\n{block}\n\nLast.");
        let book = released_with(&chapter, "");

        book.write("content/a.md", chapter.replace("41", "14"));
        book.run("check").passes();
        book.run("diff").passes().says("[-").says("{+");
        book.write("content/book.toml", STRICT);
        book.run("check").fails("has changed since the edition `one`");

        book.edit("content/a.md", "Last.", &format!("{ERRATUM}\n\nLast."));
        book.page().has("This article has been corrected.");
        let entry = entry(&book, "Wrong.").0;
        let (before, after) = entry.split_once("<dt>After").unwrap();
        assert!(before.split_once("<del>").unwrap().1.contains("41"), "{entry}");
        assert!(after.split_once("<ins>").unwrap().1.contains("14"), "{entry}");
    }
}

#[test]
fn a_strict_book_misses_nothing_and_minds_nothing_unseen() {
    let chapter = "---\nauthors: [One]\nabstract: Short.\n---\n# A\n\n\
                   One *and*\ntwo<<check 1 < 2>>, \
                   in <<ref x>> and $x^2 + \\eqref{e}$ <<cite ball>>.\n\n\
                   Three ![dot](dot.svg).\n\nDürer.\n\n\
                   <div>Raw</div>\n\n<<magic 3 id=x>>\n\n$$ y $$ {#e}\n";
    let book = Book::of(chapter)
        .with("content/w.bib", WORKS)
        .with("content/dot.svg", "1")
        .with("content/book.toml", STRICT);
    release(&book, "one");

    for (from, to) in [
        ("[One]", "[Another]"),
        ("Short.", "Long."),
        ("# A", "# B"),
        ("*and*", "and"),
        ("<<check 1 < 2>>", ""),
        ("Raw", "Cooked"),
        ("Three", "New.\n\nThree"),
        ("Three ![dot](dot.svg).", ""),
        ("<div>Raw</div>\n\n<<magic 3 id=x>>", "<<magic 3 id=x>>\n\n<div>Raw</div>"),
        ("id=x", "id=x expect=associative"),
    ] {
        book.write("content/a.md", chapter.replace(from, to));
        book.run("check").fails("has no erratum");
    }

    for (from, to) in [
        ("*and*\ntwo", "_and_ two"),
        ("\n", "\r\n"),
        ("ü", "u\u{308}"),
        ("x>>", "renamed>>"),
        ("x^2 + \\eqref{e}$", "x^{2}+\\eqref{e}$"),
        ("e}", "label}"),
        ("Three", "<!-- A\nremark. -->\n\n<<let unseen = 1>>\n\nThree"),
    ] {
        book.write("content/a.md", chapter.replace(from, to));
        book.run("check").passes();
    }

    book.write("content/a.md", chapter);
    book.edit("content/w.bib", "Recreations", "Essays");
    book.run("check").fails("the reference `ball` has changed");
    book.write("content/w.bib", WORKS);
    book.write("content/dot.svg", "2");
    book.run("check").fails("the text “Three");
}

#[test]
fn a_strict_book_sees_links_quotations_lists_and_answers() {
    let ends = "\n\n## P\n\n## Q";
    for (before, after) in [
        ("See [this](#p).", "See [this](#q)."),
        ("> Said.", "Said."),
        ("- a\n- b", "- a\n  - b"),
        ("<<sudoku 4 id=s solution=end>>", "<<sudoku 4 id=s solution=none>>"),
        ("It is *so*.", "It is **so**."),
    ] {
        let book = released_with(&format!("{before}{ends}"), STRICT);
        book.write("content/a.md", format!("{after}{ends}"));
        book.run("check").fails("has no erratum");

        book.write("content/a.md", format!("{after}\n\n{ERRATUM}{ends}"));
        book.run("build").passes();
        entry(&book, "Wrong.").has("<dl class=\"versions\">");
    }
}

#[test]
fn a_published_note_does_not_follow_what_it_quotes() {
    let book = Book::of("<<let n = 2>>\n\n<<magic 3 id=g>>")
        .with("content/w.bib", WORKS)
        .with("content/book.toml", STRICT);
    release(&book, "one");
    let note = "It is <<value n>>; see <<ref g>> and <<cite ball>>.";
    book.write(
        "content/a.md",
        format!(
            "<<let n = 3>>\n\n<<magic 3 id=g>>\n\n<<erratum n date=2026-02-01 note=\"{note}\">>"
        ),
    );
    release(&book, "two");

    book.edit("content/a.md", "n = 3", "n = 4");
    append(&book, "content/a.md", "<<erratum n date=2026-03-01 note=Again.>>");
    for edition in ["three", "four"] {
        book.page().has("It is 3;").lacks("It is 4");
        entry(&book, "It is 3;").has("<ins>3</ins>");
        release(&book, edition);
    }

    book.edit("content/a.md", note, "It is 3; see Figure 1 and (Ball 1905).");
    book.run("check").passes();
}

#[test]
fn an_erratum_without_a_target_covers_its_own_place_only() {
    let book = released_with("One is frist.\n\nTwo goes.\n\nThree stays.\n\nFour is lsat.", STRICT);
    book.write(
        "content/a.md",
        format!("One is first.\n\n{ERRATUM}\n\nThree stays.\n\nFour is last."),
    );
    assert_eq!(book.run("check").fails("Four is lsat").stderr.matches("error:").count(), 1);

    book.edit("content/a.md", "Three stays.", "Three stays. <<erratum date=2026-02-02 note=No.>>");
    book.run("check").fails("the text “Three stays.” has not changed");

    book.edit("content/a.md", "<<erratum date=2026-02-02 note=No.>>", "");
    append(&book, "content/a.md", "<<erratum a.md kind=minor date=2026-02-02 note=Spelling.>>");
    book.page().lacks("Spelling.").has("Minor correction 2026-02-02");
    entry(&book, "Wrong.").has("<del>frist</del>").has("Two goes.").lacks("Four");
    entry(&book, "Spelling.").has("<ins>last</ins>").lacks("One");
}

#[test]
fn a_corrected_typo_does_not_hide_a_withdrawn_figure() {
    let book = released_with("A tpyo stands here.\n\n<<magic 3>>", "");
    book.write("content/a.md", format!("A typo stands here.\n\n{ERRATUM}"));
    book.run("check").fails("figure 1 has been removed");

    append(&book, "content/a.md", "<<erratum date=2026-02-01 note=Gone.>>");
    book.run("build").passes();
    entry(&book, "Gone.").has("Rows: 8 1 6").lacks("tpyo");
}

#[test]
fn errata_with_the_same_words_keep_their_own_places() {
    let book = released_with("One is frist.\n\nTwo is scond.", STRICT);
    book.write("content/a.md", format!("One is frist.\n\nTwo is second.\n\n{ERRATUM}"));
    release(&book, "two");

    book.edit("content/a.md", "frist.", &format!("first.\n\n{ERRATUM}"));
    book.run("build").passes();
    entry(&book, "scond").has("Published with “two”");
    entry(&book, "frist").lacks("Published with");
}

#[test]
fn a_published_erratum_keeps_its_kind_and_in_a_strict_book_its_note() {
    let book = released_with("It is 41.", "");
    book.write("content/a.md", format!("It is 14.\n\n{ERRATUM}"));
    release(&book, "two");

    book.edit("content/a.md", "note=", "kind=minor note=");
    book.run("check").fails("published as another `kind=`");
    book.edit("content/a.md", "kind=minor note=Wrong.", "note=Mistaken.");
    book.run("diff").says("reworded erratum: 2026-02-01 for a.md");
    book.with("content/book.toml", STRICT).run("check").fails("a published note cannot change");
}

#[test]
fn a_reworded_erratum_beside_a_new_one_of_its_day_is_asked_about() {
    let book = released_with("<<value 1 id=t>>", "");
    let erratum = |note| format!("\n\n<<erratum t date=2026-02-01 note={note}>>");
    book.write("content/a.md", format!("<<value 2 id=t>>{}", erratum("First.")));
    release(&book, "two");

    book.write(
        "content/a.md",
        format!("<<value 3 id=t>>{}{}", erratum("Again."), erratum("Early.")),
    );
    book.run("check").fails("unclear whether this is the erratum of 2026-02-01");
    book.edit("content/a.md", "Early.", "First.");
    book.run("build").passes();
    entry(&book, "Again.").has("<del>2</del>");
}

#[test]
fn a_published_erratum_does_not_pass_to_what_comes_to_stand_before_it() {
    let book = released_with("Intro.\n\nBorn in 1541.\n\nThe end.", STRICT);
    let chapter = format!("Intro.\n\nBorn in 1514.\n\n{ERRATUM}\n\nThe end.");
    book.write("content/a.md", &chapter);
    release(&book, "two");

    for now in ["", "Born in 1514.\n\nA thief."] {
        book.write("content/a.md", chapter.replace("Born in 1514.", now));
        book.run("check").fails("and has no erratum");
    }
}

#[test]
fn an_erratum_that_has_been_built_neither_grows_nor_rewrites_what_it_added() {
    let book = released_with("Old.", STRICT);
    append(&book, "content/a.md", &format!("It is 880.\n\n{ERRATUM}"));
    book.run("build").passes();

    book.edit("content/a.md", "880", "999");
    book.run("build --locked").fails("what this erratum has added has changed");
    book.edit("content/a.md", "It is 999", "More.\n\nIt is 880");
    book.run("build").fails("“More.” has been added").says("accept --errata");

    book.run("accept --errata").passes();
    book.run("build").passes();
    book.run("build").passes();
    entry(&book, "Wrong.").has("More.").has("880");
}

#[test]
fn a_let_cannot_change_under_a_new_name() {
    let book = released_with("<<let total = 34>>\n\nIt is <<value total>>.", "");
    book.write("content/a.md", "<<let sum = 34>>\n\nIt is <<value sum>>.");
    book.run("check").passes();

    book.edit("content/a.md", "34", "35");
    book.run("check").fails("value `total` has been removed");
    append(&book, "content/a.md", "<<erratum total date=2026-02-01 note=Wrong.>>");
    book.run("build").passes();
    entry(&book, "Wrong.").has("It is <ins>35</ins>");
}

#[test]
fn a_strict_book_sees_what_a_mark_a_formula_or_a_finding_points_to() {
    let rest = "\n\n[^t]: True.\n\n[^f]: False.\n\n$$ a $$ {#p}\n\n$$ b $$ {#q}";
    let finding = |n| format!("<<erratum false=\"1 == {n}\" true=\"1 < {n}\" note=No.>>");
    for (before, after) in [
        ("Euler.[^t]\n\nFermat.[^f]", "Euler.[^f]\n\nFermat.[^t]"),
        ("Euler[^t] and Fermat.[^f]", "Euler[^f] and Fermat.[^t]"),
        ("By $\\eqref{p}$.", "By $\\eqref{q}$."),
        ("<a href=\"#p\">This</a>.", "<a href=\"#q\">This</a>."),
        (&finding(2), &finding(3)),
    ] {
        let book = released_with(&format!("{before}{rest}"), &format!("{STRICT}\nrenumber = true"));
        book.write("content/a.md", format!("{after}{rest}"));
        book.run("check").fails("and has no erratum");
    }
}

#[test]
fn an_addendum_covers_new_matter_or_none() {
    let book = released_with("# A\n\nOld.", STRICT);
    append(&book, "content/a.md", "<<erratum kind=addendum date=2026-02-01 note=Remark.>>");
    append(
        &book,
        "content/a.md",
        "## More\n\nNew.\n\n<<magic 3>>\n\n<<erratum kind=addendum date=2026-02-02 note=Matter.>>",
    );

    book.page().has("This article has been amended.");
    entry(&book, "Remark.").has("Addendum").lacks("New.");
    entry(&book, "Matter.").has("More").has("New.").has("Rows: 8 1 6");

    book.edit("content/a.md", "kind=addendum", "kind=wrong");
    book.run("check").fails("addendum");
}

#[test]
fn a_retracted_article_says_so_in_every_form() {
    let book = Book::of("---\nauthors: [One]\n---\n# Title\n\nWords.\n\n<<magic 3>>")
        .with("content/b.md", "# Other");
    release(&book, "one");
    append(
        &book,
        "content/a.md",
        "<<erratum kind=retraction date=2026-02-01 note=\"It is *false*.\">>",
    );
    release(&book, "two");
    book.edit(
        "content/a.md",
        "<<erratum kind=retraction date=2026-02-01 note=\"It is *false*.\">>",
        "",
    );

    let warning = "<strong>This article has been retracted.</strong> It is <em>false</em>.";
    book.page().has(warning).has("Words.");
    let page = Text(book.read("output/a.html")).has("<title>RETRACTED: Title");
    let page = page.has("\"citation_title\" content=\"RETRACTED: Title\"");
    let page = page.has("\"og:title\" content=\"RETRACTED: Title\"");
    page.has("\"description\" content=\"This article has been retracted. One Words.");

    book.main("print.html").has(warning).has("class=\"retracted\"");
    for file in ["index.html", "b.html", "checks.html", "errata.html", "quadrille/search-index.js"]
    {
        let text = Text(book.read(&format!("output/{file}")));
        text.has("RETRACTED: Title").lacks("RETRACTED: Other");
    }

    book.run("export epub --output book.epub").passes();
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(book.path("book.epub")).unwrap()).unwrap();
    for (name, words) in [("book/p1.xhtml", warning), ("book/contents.xhtml", "RETRACTED: Title")] {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        Text(text).has(words);
    }
    book.run("export figures --output figures --format svg").passes().says("has been retracted");
}

#[test]
fn so_does_its_solution_at_the_end_of_the_book() {
    let book =
        released_with("<<problem solution=end>>\nWhy?\n<<end>>\n\n<<solution>>\nSo.\n<<end>>", "");
    append(&book, "content/a.md", "<<erratum kind=retraction date=2026-02-01 note=False.>>");
    book.run("build").passes();
    book.main("solutions.html").has("This article has been retracted.");
}

#[test]
fn one_thing_can_be_retracted_and_stay() {
    let book = released_with("<<theorem id=t>>\nFalse.\n<<end>>", "");
    book.write("content/b.md", "<<erratum t kind=retraction date=2026-02-01 note=Wrong.>>");
    book.page().lacks("has been retracted").has("\">Retraction 2026-02-01</a>");
}

#[test]
fn issues_are_released_on_their_own_dates() {
    let part = |file, issue| {
        format!(
            "[[part]]\nchapters = [\"{file}\"]\njournal = {{ title = \"J\", issue = {issue} }}\n"
        )
    };
    let settings = format!("{STRICT}\n{}{}{}", part("a.md", 1), part("b.md", 2), part("c.md", 3));
    let book = Book::of("# A\n\nIt is 41.")
        .with("content/b.md", "# B\n\n<<magic 3>>")
        .with("content/c.md", "# C")
        .with("content/book.toml", settings);

    book.run("release --issue 9 --name x --date 2026-01-01").fails("unknown issue `9`");
    book.run("release --issue 1 --name first --date 2026-01-01").passes().says("0 figures");

    // The others are drafts yet.
    book.write("content/b.md", format!("# B\n\n<<magic 4>>\n\n{ERRATUM}"));
    book.run("check").fails("`content/b.md` has not been released");
    book.write("content/b.md", "# B\n\n<<magic 4>>");
    book.run("release --issue 3 --name third --date 2026-09-01").passes();
    book.run("release --issue 2 --name second --date 2026-05-01").passes().says("1 figure");
    book.run("release --issue 3 --name early --date 2026-06-01")
        .fails("before the last edition, `third`");

    book.edit("content/b.md", "magic 4", "magic 5");
    book.write("content/a.md", format!("# A\n\nIt is 14.\n\n{ERRATUM}"));
    book.run("build").fails("since the edition `second`");
    append(&book, "content/c.md", "<<erratum 1 date=2026-10-01 note=Larger.>>");
    book.run("build").passes();

    entry(&book, "Wrong.").has("Amends the edition “first” of 2026-01-01.");
    entry(&book, "Larger.").has("Amends the edition “second” of 2026-05-01.");
    book.main("errata.html").words().has("J, Issue 1\nA\n").has("J, Issue 2\nB\n");
}

#[test]
fn diff_shows_text_word_by_word_on_a_terminal_and_on_one_page() {
    let far = "and many more words stand between the two changes than anyone needs to read";
    let book = Book::of(format!(
        "# A\n\nIn 1541 {far} today.\n\n<<image>>\n![A dot](dot.svg)\n\nGoing <b>now</b>."
    ))
    .with("content/dot.svg", "old");
    release(&book, "one");
    book.run("diff --html").passes().says("Nothing has changed.");

    book.write(
        "content/a.md",
        format!("# A\n\nIn 1514 {far} yet.\n\n<<image>>\n![A dot](dot.svg)"),
    );
    book.write("content/dot.svg", "new");
    book.write("content/b.md", "# B\n\nA draft, with $x^2$ & <script>more</script>.");
    let run = book
        .run("diff")
        .passes()
        .says("In [-1541-]{+1514+} and many")
        .says("read [-today-]{+yet+}.");
    run.says("[-Going <b>now</b>.-]").says("unreleased: the article “B”").says(" … ");

    book.run("diff --html content/page.html").fails("sources");
    book.run("diff --html page.html").passes();
    let page =
        Text(book.read("page.html")).has("<del>1541</del>").has("<ins>1514</ins>").has("<msup>");
    let page = page.has("One change needs an erratum.").has("base64,b2xk\"").has("base64,bmV3\"");
    page.has("A draft").lacks("<script").lacks("<b>").lacks("url(\"fonts");
}

#[test]
fn a_record_holds_only_the_articles_that_differ() {
    let book = Book::of("Alpha.").with("content/b.md", "Beta.");
    release(&book, "one");
    book.write("content/b.md", "Gamma.");
    release(&book, "two");
    Text(book.read("content/editions/two.json")).has("{\"text\": [\"Gamma.\"]}").lacks("Alpha.");

    book.write("content/a.md", "Delta.");
    book.run("diff").says("[-Alpha-]{+Delta+}").says("a.md");
}

#[test]
fn the_deepest_text_that_builds_can_be_read_back() {
    let book = released_with(&format!("{}a{}", "*b **c ".repeat(30), "** d* ".repeat(30)), STRICT);
    book.run("diff").passes().says("nothing has changed");
}

#[test]
fn the_bundled_book_is_the_same_as_its_own_edition() {
    let book = Book::empty().with_copy("content", &repository("content"));
    let book = book.with_copy("tests/snapshots/figures", &repository("tests/snapshots/figures"));
    book.edit("content/book.toml", "numbering", &format!("{STRICT}\nnumbering"));

    release(&book, "one");
    book.run("diff").passes().says("nothing has changed");
}

/// The fixture was stored by the first release of format 2. It must never be regenerated.
#[test]
fn a_book_stored_in_format_2_still_opens() {
    let book = Book::empty().with_copy(".", &repository("tests/fixtures/journal"));
    book.run("build --locked --deny-warnings").passes();
    assert_eq!(book.run("diff").passes().stdout.matches("; it has an erratum").count(), 1);

    entry(&book, "Two digits of the year").has("<del>1541</del>").has("<ins>1514</ins>");
    entry(&book, "A sign was wrong").has("<msub>").has("Equation 1");
    entry(&book, "The wrong cells").has("editions/kept-pictures/");
    entry(&book, "Draughts is played").has("<del>260</del>");
    entry(&book, "Renumbering").has("Theorem 2");
    let page = book.main("7/durer.html").has("id=\"five\"");
    page.words().has("Figure 2 has been withdrawn.").has("Figure 3a.");
    book.main("7/knights.html").has("href=\"tours.html\"").has("has been retracted");

    // Its last erratum has been shown, and is in no edition.
    book.edit("content/8/letters.md", "three more", "four more");
    book.run("check --locked").fails("has changed again");
    book.edit("content/8/letters.md", "four more", "three more");
    book.run("release --name next --date 2026-06-01").passes();
    book.run("diff").passes().says("nothing has changed");
}
