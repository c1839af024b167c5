//! After a release, numbers and links last.

use crate::corrections::entry;
use crate::editions::{append, release, released_with};
use crate::harness::*;

const GONE: &str = "date=2026-02-01 note=Gone.";

/// A numbered thing of each series, with its name.
const SERIES: [(&str, &str); 5] = [
    ("Figure", "<<grid value=\"grid([[N]])\" id=iN>>"),
    ("Table", "<<table id=iN>>\n\n| a |\n| - |\n| N |"),
    ("Equation", "$$ x = N $$ {#iN}"),
    ("Theorem", "<<theorem id=iN>>\nN.\n<<end>>"),
    ("Problem", "<<problem id=iN>>\nN.\n<<end>>"),
];

fn chapter(thing: &str, which: &[u32]) -> String {
    let things = which.iter().map(|own| thing.replace('N', &own.to_string()) + "\n\n");
    let references: Vec<String> =
        which.iter().map(|own| format!("<<ref i{own} label=false>>")).collect();
    format!("{}In order: {}.", things.collect::<String>(), references.join(", "))
}

#[test]
fn new_things_fit_between_and_withdrawn_numbers_are_not_used_again() {
    for (name, thing) in SERIES {
        let book = released_with(&chapter(thing, &[1, 2, 3, 4]), "");
        let order = || Text(book.page().words().0.replace(['(', ')'], ""));

        book.write("content/a.md", chapter(thing, &[5, 1, 2, 6, 7, 3, 8]));
        book.run("build").fails(&format!("{} 4 (`i4`) has been removed", name.to_lowercase()));
        append(&book, "content/a.md", &format!("<<erratum {}-4 {GONE}>>", name.to_lowercase()));
        order().has("In order: 0a, 1, 2, 2a, 2b, 3, 5.");
        book.page().has(&format!("id=\"i4\">{name} 4 has been withdrawn."));

        release(&book, "two");
        book.write("content/a.md", chapter(thing, &[3, 5, 1, 2, 6, 7, 9, 8, 10]));
        order().has("In order: 3, 0a, 1, 2, 2a, 2b, 4a, 5, 6.");
    }
}

#[test]
fn things_without_ids_keep_their_numbers_too() {
    let lines =
        |middle: &str| format!("\\begin{{align}} a &= 1 \\\\ {middle} c &= 3 \\end{{align}}\n\n");
    let theorem = |words: &str| format!("<<theorem>>\n{words}\n<<end>>\n\n");
    let book = released_with(
        &(lines("") + &theorem("Every prime above two is od.") + &theorem("Last.")),
        "",
    );

    let theorems = theorem("Squares are never negative.")
        + &theorem("Every prime above two is odd.")
        + &theorem("Last.");
    book.write("content/a.md", lines("b &= 2 \\\\") + &theorems);
    let page = book
        .page()
        .words()
        .has("Theorem 0a.\nSquares")
        .has("Theorem 1.\nEvery")
        .has("Theorem 2.\nLast");
    page.has("(1a)").has("(2)").lacks("(3)");
}

#[test]
fn the_number_of_a_line_passes_only_to_a_line_in_its_place() {
    let lines =
        |rows: &str| format!("\\begin{{align}} {} \\end{{align}}", rows.replace(',', "\\\\"));
    let book = released_with(&lines("a &= 1, b &= 2, c &= 3"), "");

    book.write("content/a.md", lines("a &= 1, z &= 0, c &= 3"));
    book.page().words().has("(2)");
    for rows in ["a &= 1, c &= 3, z &= 0", "z &= 0, a &= 1, c &= 3"] {
        book.write("content/a.md", lines(rows));
        book.run("check").fails("unclear which published equation").says("`\\tag{2}`");
    }
}

#[test]
fn the_anchors_of_solutions_last() {
    let problem = "# A\n\nSome words.\n\n<<problem solution=end>>\nWhy?\n<<end>>\n\n";
    let solution = "<<solution>>\nSo.\n\n<<magic 3 id=f>>\n\n<<end>>\n\n";
    let book = released_with(&format!("{problem}{solution}"), "");
    book.run("build").passes();
    let page = book.main("solutions.html").0;
    let anchor = page
        .split("id=\"")
        .map(|own| own.split('"').next().unwrap())
        .find(|own| own.ends_with("-f"))
        .unwrap();
    let id = format!("id=\"{anchor}\"");

    book.edit("content/a.md", "<<magic 3 id=f>>", "");
    append(&book, "content/a.md", &format!("<<erratum f {GONE}>>"));
    book.page().has(&format!("href=\"solutions.html#{anchor}\""));
    book.main("solutions.html").has(&format!("{id}>Figure 1 has been withdrawn."));

    std::fs::rename(book.path("content/a.md"), book.path("content/z.md")).unwrap();
    book.run("build").passes();
    book.main("solutions.html").has(&id).has("Figure 1 has been withdrawn.");

    book.edit("content/z.md", " solution=end", "");
    book.run("build").passes();
    book.main("solutions.html").has(&id).has("href=\"z.html#f\"");
    book.main("z.html").has("id=\"f\"");
}

#[test]
fn a_heading_keeps_its_anchor_from_a_new_one_with_its_words() {
    let book = released_with("# A\n\n## One\n\n### Proof\n\nOld.", "");
    book.edit("content/a.md", "## One", "## Zero\n\n### Proof\n\nNew.\n\n## One");

    for edition in ["two", "three"] {
        book.page()
            .has("id=\"proof-1\">Proof</h3>\n<p>New.")
            .has("id=\"proof\">Proof</h3>\n<p>Old.");
        release(&book, edition);
    }
}

#[test]
fn an_authors_id_comes_before_that_of_the_page() {
    let page = Book::of("<<problem id=p1>>\nWhy?\n<<end>>").page().has("problem\" id=\"p1\"");
    assert_eq!(page.0.matches("id=\"p1\"").count(), 1);
}

#[test]
fn two_figures_that_are_grouped_keep_their_own_numbers() {
    let book = released_with("<<magic 3 id=a>>\n<<magic 4 id=b>>", "");
    book.write("content/a.md", "<<figures>>\n<<magic 3 id=a>>\n<<magic 4 id=b>>\n<<end>>");
    book.page().has(">Figure 1<").has(">Figure 2<").has(">Figure 3<");
    book.run("diff").says("added: figure 3");
}

#[test]
fn the_parts_of_a_figure_keep_their_letters() {
    let book = released_with(
        "<<figures>>\n<<magic 3 id=a>>\n<<magic 4 id=b>>\n<<end>>\n\n<<magic 5 id=c>>",
        "",
    );
    let group = "<<figures>>\n<<magic 4 id=b>>\n<<magic 6 id=d>>\n<<end>>";
    let new_group = "<<figures id=whole>>\n<<magic 5 id=c>>\n<<magic 7 id=e>>\n<<end>>";
    book.write(
        "content/a.md",
        format!("{group}\n\n{new_group}\n\n<<erratum 1a {GONE}>>\n\n<<ref b, d, whole, c>>"),
    );

    book.page().words().has("Figure 1(a) has been withdrawn").has("Figures 1(b), 1(c), 2 and 2(a)");
    release(&book, "two");
    book.run("diff").says("nothing has changed");
}

#[test]
fn a_chapter_keeps_the_start_of_its_numbers() {
    let book = Book::of("<<magic 3>>")
        .with("content/c.md", "<<magic 4>>\n\n$$ x $$ {#x}")
        .with("content/book.toml", "numbering = \"chapter\"");
    release(&book, "one");

    let book = book.with("content/b.md", "<<magic 5>>").with("content/d.md", "<<magic 6>>");
    append(&book, "content/c.md", "<<theorem>>\nNew.\n<<end>>");
    book.run("build").passes();
    book.main("b.html").has(">Figure 1a.1</span>");
    book.main("c.html").has(">Figure 2.1</span>").has("Theorem 2.1").words().has("(2.1)");
    book.main("d.html").has(">Figure 3.1</span>");
}

#[test]
fn a_book_can_ask_to_be_renumbered() {
    let book = released_with(
        "<<magic 3 id=a>>\n\n<<magic 4 id=b>>\n\nSee <<ref b>>.",
        "corrections = \"strict\"",
    );
    book.edit("content/a.md", "<<magic 3 id=a>>", &format!("<<erratum a {GONE}>>"));
    book.write("content/book.toml", "corrections = \"strict\"\nrenumber = true");

    for settings in ["", "corrections = \"strict\""] {
        let page = book.page().has("id=\"a\">The former Figure 1 has been withdrawn.");
        page.has("errata.html#renumbering-2-").words().has("See Figure 1.");
        entry(&book, "Renumbering").has(">Figure 2</td>").has("href=\"a.html#b\">Figure 1</a>");

        release(&book, &format!("again{}", settings.len()));
        book.write("content/book.toml", settings);
    }
}

#[test]
fn nothing_else_changes_a_published_number() {
    let book = released_with("<<magic 3 id=a>>\n\n<<magic 4 id=b>>", "");
    book.edit("content/a.md", "id=b", "id=b number=7");
    book.run("build").fails("this was published as figure 2, and is now 7").says("renumber = true");

    book.edit("content/a.md", " number=7", "");
    book.write("content/book.toml", "numbering = \"chapter\"");
    book.run("build").fails("released with `numbering = \"book\"`");
    append(&book, "content/book.toml", "renumber = true");
    book.page().has(">Figure 1.2</span>");
}

#[test]
fn a_published_id_passes_to_nothing_else() {
    let book = released_with("<<magic 3 id=a>>", "");
    book.write("content/a.md", "<<magic 3 id=b>>");
    release(&book, "two");

    append(&book, "content/a.md", "<<magic 4 id=a>>");
    book.run("check").fails("the id `a` was published for figure 1");

    book.write("content/a.md", "<<magic 3 id=b>>\n\n## A");
    book.page().has("<div id=\"a\">").has("<h2 id=\"a-1\">");
}

#[test]
fn a_withdrawn_figure_comes_back_only_with_an_erratum() {
    let book = released_with("<<magic 3 id=a>>\n\n<<magic 4>>", "");
    book.write("content/a.md", format!("<<erratum a {GONE}>>\n\n<<magic 4>>"));
    release(&book, "two");

    book.write("content/a.md", "<<magic 3 id=a>>\n\n<<magic 4>>");
    book.run("build").fails("figure 1 (`a`) was withdrawn, but has come back");
    append(&book, "content/a.md", "<<erratum a date=2026-03-01 note=Restored.>>");
    book.page().has(">Figure 1</span>").lacks("has been withdrawn");
}

#[test]
fn a_thing_that_changes_article_or_series_leaves_a_notice() {
    let book = Book::of("# A\n\n<<magic 3 id=x>>\n\n<<theorem id=t>>\nTrue.\n<<end>>")
        .with("content/b.md", "# B\n\n<<magic 4>>")
        .with("content/book.toml", "numbering = \"article\"");
    release(&book, "one");

    book.write("content/a.md", "# A\n\n<<lemma id=t>>\nTrue.\n<<end>>");
    append(&book, "content/b.md", "<<magic 3 id=x>>");
    let page = book
        .page()
        .has("id=\"x\">Figure 1 has moved: ")
        .has("href=\"b.html#x\">Figure 2</a> of “B”");
    page.words().has("Theorem 1 has moved: Lemma 1");
    release(&book, "two");

    book.edit("content/b.md", "<<magic 3 id=x>>", "");
    append(&book, "content/a.md", "<<magic 3 id=x>>");
    book.page().has(">Figure 1</span>").lacks("Figure 1 has moved");
}

#[test]
fn a_withdrawn_figure_is_known_in_another_chapter() {
    let book = released_with("# A\n\n<<magic 3 id=x>>", "");
    book.write("content/a.md", format!("# A\n\n<<erratum x {GONE}>>"));
    release(&book, "two");

    book.write("content/b.md", "# B\n\n<<magic 3 id=x>>");
    book.run("check").fails("was withdrawn, but has come back");
    append(&book, "content/b.md", "<<erratum x date=2026-03-01 note=Restored.>>");
    book.page().has("Figure 1 has moved");
    book.main("b.html").has(">Figure 1</span>");
}

#[test]
fn a_number_goes_to_no_mere_likeness_elsewhere() {
    let theorem = |words| format!("<<theorem>>\nEvery magic square of order {words}.\n<<end>>\n\n");
    let book = released_with(&(theorem("3 has 5 at its centre") + "Prose.\n\n"), "");
    book.write("content/a.md", "Prose.\n\n".to_string() + &theorem("4 has 34 at its corners"));
    book.run("check").fails("theorem 1 has been removed");
}

#[test]
fn an_article_is_not_known_by_a_file_that_another_has_taken() {
    let alpha = "# Alpha\n\nAlpha text.\n\n<<theorem>>\nEvery prime is odd.\n<<end>>";
    let book = released_with(alpha, "");
    book.write(
        "content/a.md",
        "# Beta\n\nOther words.\n\n<<theorem>>\nEvery square is even.\n<<end>>",
    );
    book.with("content/b.md", alpha).run("check").fails("`a.html` was published for the article");
}

#[test]
fn a_number_in_an_erratum_is_that_of_its_own_article() {
    let book = Book::of("# A\n\n<<magic 3 id=x>>").with("content/b.md", "# B\n\n<<magic 4>>");
    book.write("content/book.toml", "numbering = \"article\"");
    release(&book, "one");

    book.write("content/a.md", "# A");
    book.write(
        "content/b.md",
        format!("# B\n\n<<magic 5>>\n\n<<magic 3 id=x>>\n\n<<erratum 1 {GONE}>>"),
    );
    book.run("build").passes();
    entry(&book, "Gone.").has("Rows: 16 2 3 13");

    // The other article was released with a Figure 2 as well, and has changed it.
    release(&book, "two");
    book.edit("content/b.md", "magic 3", "magic 6");
    append(
        &book,
        "content/a.md",
        "<<magic 7>>\n\n<<erratum 2 kind=addendum date=2026-04-01 note=New.>>",
    );
    book.run("accept --all").passes();
    book.run("check").fails("figure 2 (`x`) has changed");
}

#[test]
fn the_anchors_of_headings_last() {
    let book = released_with("# A\n\n## Frist\n\nOne.\n\n## Second\n\nTwo.", "");
    book.write("content/a.md", "# A\n\n## First\n\nOne.");
    book.page().has("<div id=\"frist\"></div>\n<h2 id=\"first\">").has("hidden\" id=\"second\">");
}

#[test]
fn the_page_of_a_renamed_or_removed_chapter_stays() {
    let text = "# Title\n\nSome words.\n\n<<magic 3 id=x>>";
    let book = released_with(text, "");
    std::fs::remove_file(book.path("content/a.md")).unwrap();

    book.write("content/deep/b.md", text);
    release(&book, "two");
    book.run("build").passes();
    book.main("a.html").has("href=\"deep/b.html\"").has("id=\"x\"").has("href=\"deep/b.html#x\"");

    book.write("content/a.md", "# Another");
    book.run("check").fails("`a.html` was published for the article that is now `deep/b.md`");
    std::fs::rename(book.path("content/a.md"), book.path("content/c.md")).unwrap();

    std::fs::remove_file(book.path("content/deep/b.md")).unwrap();
    book.run("check")
        .fails("`content/deep/b.md` has been removed")
        .says("<<erratum deep/b.md kind=retraction");
    append(&book, "content/c.md", &format!("<<erratum deep/b.md kind=retraction {GONE}>>"));
    book.run("build").passes();
    for page in ["a.html", "deep/b.html"] {
        book.main(page).has("This article has been retracted.").has("id=\"x\">Figure 1 has been");
    }
}

#[test]
fn a_record_cannot_put_a_page_outside_the_site() {
    let book = released_with("# A", "");
    book.edit(
        "content/editions/one.json",
        "\"page\": \"a.html\"",
        "\"page\": \"a.html\", \"former_pages\": [\"../out.html\"]",
    );
    book.run("build").passes();
    assert!(!book.has("out.html"));
}
