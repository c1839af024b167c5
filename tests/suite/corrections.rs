//! The faults that an editor met in correcting a book with the first release: a test for each.

use crate::editions::{append, release, released_with};
use crate::harness::*;

const BY_ARTICLE: &str = "numbering = \"article\"";

/// The markup of the entry that has some words.
pub fn entry(book: &Book, words: &str) -> Text {
    let page = book.main("errata.html").0;
    let mut entries = page.split("<section").skip(1).filter(|entry| entry.contains(words));
    let only = entries.next().unwrap_or_else(|| panic!("no entry has {words:?}:\n{page}"));
    assert_eq!(entries.next(), None, "several entries have {words:?}");
    Text(only.into())
}

#[test]
fn a_removed_figure_leaves_a_notice_and_the_next_keeps_its_number() {
    let book =
        released_with("<<magic 3 id=a>>\n\n<<magic 4 id=b>>\n\n<<magic 5 id=c>>\n\n<<ref c>>!", "");
    book.edit("content/a.md", "<<magic 4 id=b>>", "<<erratum b date=2026-02-01 note=Wrong.>>");

    for edition in ["two", "three"] {
        let page = book.page().has("id=\"b\">Figure 2 has been withdrawn.").words();
        page.has("Figure 3  verified").has("Figure 3!").lacks("Figure 2  verified");
        entry(&book, "Wrong.").has("a.html#b").has("Rows: 16 2 3 13");
        release(&book, edition);
    }
}

#[test]
fn published_links_survive_a_new_id_and_new_arguments() {
    let book = released_with("<<magic 3 id=old>>\n\n<<magic 4>>", "");
    let page = book.page().0;
    let made = format!(
        "id=\"_magic{}",
        page.split("id=\"_magic").nth(1).unwrap().split('>').next().unwrap()
    );
    let made = made.split(' ').next().unwrap();

    book.write(
        "content/a.md",
        "<<magic 3 id=new>>\n\n<<magic 5>>\n\n<<erratum date=2026-02-01 note=Larger.>>",
    );
    book.page().has("<div id=\"old\"></div>\n<figure class=\"computed\" id=\"new\"").has(made);
    release(&book, "two");

    // A new figure with the old arguments does not take the old anchor.
    book.edit("content/a.md", "<<magic 3 id=new>>", "<<magic 4>>\n\n<<magic 3 id=newer>>");
    let page = book.page().has("id=\"old\"").has("id=\"new\"").0;
    assert!(page.split(made).nth(1).unwrap().contains("Rows: 17 24"));
    assert_eq!(page.matches(made).count(), 1);
}

#[test]
fn a_reworded_note_stays_with_its_own_figure() {
    let book = Book::of("<<magic 3>>")
        .with("content/b.md", "<<magic 4>>")
        .with("content/book.toml", BY_ARTICLE);
    release(&book, "one");
    book.write("content/a.md", "<<magic 5>>\n\n<<erratum 1 date=2026-02-01 note=First.>>");
    book.write("content/b.md", "<<magic 6>>\n\n<<erratum 1 date=2026-02-01 note=Second.>>");
    release(&book, "two");

    book.edit("content/a.md", "First.", "Reworded.");
    book.run("build").passes();
    entry(&book, "Reworded.").has("Rows: 8 1 6").has("Rows: 17 24");
    entry(&book, "Second.").has("Rows: 16 2 3 13").has("Rows: 35 1 6");
}

#[test]
fn a_removal_beside_a_change_is_paired_rightly_or_asked_about() {
    let errata = "\n\n<<erratum 1 date=2026-02-01 note=Gone.>>\n\n\
                  <<erratum 2 date=2026-02-01 note=Larger.>>";
    let has_right_pairs = |book: &Book| {
        book.page().words().has("Figure 1 has been withdrawn").has("\nFigure 2");
        entry(book, "Gone.").has("Rows: 8 1 6").lacks("Rows: 17 24");
        entry(book, "Larger.").has("Rows: 16 2 3 13").has("Rows: 17 24");
    };

    let book = released_with("<<magic 3>>\n\n<<magic 4>>", "");
    book.write("content/a.md", format!("<<magic 5>>{errata}"));
    book.run("build").fails("unclear which published figure this is").says("`number=2`");
    book.edit("content/a.md", "magic 5", "magic 5 number=2");
    has_right_pairs(&book);

    let book = released_with("<<magic 3>>\n\nBetween.\n\n<<magic 4>>", "");
    book.write("content/a.md", format!("Between.\n\n<<magic 5>>{errata}"));
    has_right_pairs(&book);

    let book = released_with("<<magic 3 caption=One>>\n\n<<magic 4 caption=Two>>", "");
    book.write("content/a.md", format!("<<magic 5 caption=Two>>{errata}"));
    has_right_pairs(&book);
}

#[test]
fn equal_data_in_a_new_article_does_not_excuse_a_removal() {
    let book = released_with("# A\n\n<<magic 3>>", "");
    book.write("content/a.md", "# A");
    book.write("content/b.md", "# B\n\n<<magic 3>>");
    book.run("build").fails("figure 1 has been removed");
}

#[test]
fn swapped_data_needs_errata() {
    for (before, after) in [
        ("<<magic 3>>\n\n<<magic 4>>", "<<magic 4>>\n\n<<magic 3>>"),
        ("<<magic 3>>\n\nText.\n\n<<magic 4>>", "<<magic 4>>\n\nText.\n\n<<magic 3>>"),
        (
            "<<magic 3 caption=A>>\n<<magic 4 caption=B>>",
            "<<magic 4 caption=A>>\n<<magic 3 caption=B>>",
        ),
        (
            "<<magic 3 caption=A>>\n<<magic 4 caption=A>>",
            "<<magic 4 caption=A>>\n<<magic 3 caption=A>>",
        ),
    ] {
        let book = released_with(before, "");
        book.write("content/a.md", after);
        book.run("build").fails("figure 1 has changed").says("figure 2 has changed");
    }

    let book = Book::of("<<grid file=x.txt>>\n\n<<grid file=y.txt>>")
        .with("content/x.txt", DURER)
        .with("content/y.txt", MATLAB4);
    release(&book, "one");
    let book = book.with("content/x.txt", MATLAB4).with("content/y.txt", DURER);
    book.run("accept --all").passes();
    book.run("build").fails("figure 1 has changed").says("figure 2 has changed");
}

#[test]
fn an_erratum_that_has_been_built_covers_no_further_change() {
    let book = released_with("<<value 34 id=t>>", "");
    book.write("content/a.md", "<<value 35 id=t>>\n\n<<erratum t date=2026-02-01 note=First.>>");
    book.run("build").passes();

    book.edit("content/a.md", "35", "36");
    for command in ["build", "build --locked", "release --name two --date 2026-03-01"] {
        book.run(command).fails("has changed again").says("it was 35, and is 36");
    }
    book.run("accept --all").passes();
    book.run("build").fails("has changed again");

    append(&book, "content/a.md", "<<erratum t date=2026-02-02 note=Second.>>");
    book.run("build").passes();
    entry(&book, "First.").has("<del>34</del>").has("<ins>35</ins>").lacks(">36<");
    entry(&book, "Second.").has("<del>35</del>").has("<ins>36</ins>");

    // If the first is deleted before any edition has it, the second tells all.
    book.edit("content/a.md", "<<erratum t date=2026-02-01 note=First.>>", "");
    book.run("build").passes();
    entry(&book, "Second.").has("<del>34</del>").has("<ins>36</ins>");

    book.edit("content/a.md", "36", "37");
    book.run("accept --errata").passes();
    release(&book, "two");
    assert!(!book.has("tests/snapshots/figures/errata.json"));

    book.edit("content/a.md", "37", "38");
    book.run("build").fails("has no erratum");
}

#[test]
fn a_named_value_is_held_to_what_the_reader_saw() {
    for (now, seen) in
        [("value 35 id=u", "35"), ("value 35", "35"), ("value 34 id=t digits=dozenal", "2")]
    {
        let book = released_with("It is <<value 34 id=t>>.", "");
        book.write("content/a.md", format!("It is <<{now}>>."));
        book.run("build").fails("value `t` has changed");

        append(&book, "content/a.md", "<<erratum t date=2026-02-01 note=Wrong.>>");
        book.page().has("id=\"t\"");
        entry(&book, "Wrong.").has("<del>34</del>").has(&format!("<ins>{seen}"));
    }

    let book = released_with("It is <<value 34 id=t>>.", "");
    for same in ["<<value 34 id=u>>", "<<value 30 + 4>>", "34"] {
        book.write("content/a.md", format!("It is {same}."));
        book.run("check").passes();
    }
    book.write("content/a.md", "It is 35.");
    book.run("check").fails("value `t` has been removed");
}

#[test]
fn a_lost_record_is_an_error() {
    let book = released_with("<<value 1 id=t>>", "");
    book.write("content/a.md", "<<value 2 id=t>>\n\n<<erratum t date=2026-02-01 note=Wrong.>>");
    release(&book, "two");
    book.write("content/a.md", "<<value 2 id=t>>");
    release(&book, "three");

    for lost in ["one", "two"] {
        let copy = Book::empty().with_copy(".", &book.path(""));
        std::fs::remove_file(copy.path(&format!("content/editions/{lost}.json"))).unwrap();
        for command in ["build", "diff", "release --name four --date 2026-04-01"] {
            copy.run(command)
                .fails(&format!("the record of the edition `{lost}`"))
                .says("is missing");
        }
    }
}

#[test]
fn a_deleted_erratum_keeps_its_last_published_wording() {
    let book =
        released_with("<<magic 3 id=x>>\n\n<<value 1 id=t>>", "[macros]\nhalf = '\\frac{1}{2}'");
    let note = "Not *$\\half$*; see <<ref x>> and [this](https://example.org/). Early.";
    let erratum = format!("\n\n<<erratum t date=2026-02-01 note=\"{note}\">>");
    book.write("content/a.md", format!("<<magic 3 id=x>>\n\n<<value 2 id=t>>{erratum}"));
    release(&book, "two");
    book.edit("content/a.md", "Early.", "Late.");
    release(&book, "three");

    book.write("content/a.md", "<<magic 3 id=y>>\n\n<<value 2 id=t>>");
    book.write("content/book.toml", "");
    book.run("build").passes();
    let entry = entry(&book, "Late.").lacks("Early.").has("<em><math><mfrac>");
    entry.has("href=\"a.html#x\">Figure 1</a>").has("href=\"https://example.org/\">this</a>");
}

#[test]
fn a_replaced_image_is_shown_before_and_after() {
    let book =
        Book::of("<<image id=plate>>\n![A dot](dot.svg)").with("content/dot.svg", "<svg>1</svg>");
    release(&book, "one");
    let pictures = |words: &str| -> Vec<String> {
        book.run("build").passes();
        let entry = entry(&book, words).0;
        let sources = entry.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        sources.map(|source| book.read(&format!("output/{source}"))).collect()
    };

    book.write("content/dot.svg", "<svg>2</svg>");
    append(&book, "content/a.md", "<<erratum plate date=2026-02-01 note=Redrawn.>>");
    assert_eq!(pictures("Redrawn."), ["<svg>1</svg>", "<svg>2</svg>"]);

    book.write("content/dot.svg", "<svg>3</svg>");
    append(&book, "content/a.md", "<<erratum plate date=2026-02-02 note=Again.>>");
    release(&book, "two");
    assert_eq!(pictures("Redrawn."), ["<svg>1</svg>", "<svg>2</svg>"]);
    assert_eq!(pictures("Again."), ["<svg>2</svg>", "<svg>3</svg>"]);
}

#[test]
fn a_reader_can_tell_what_was_corrected_where_and_when() {
    let settings = "[[part]]\nchapters = [\"a.md\"]\njournal = { title = \"Squares\", issue = 7 }\n\
                    [[part]]\nchapters = [\"b.md\"]\njournal = { title = \"Squares\", issue = 8 }";
    let chapter = "# Sums\n\n<<let inner_name = 34>>\n\n## Totals\n\n\
                   It is <<value inner_name>>.\n\n<<magic 3 id=x>>";
    let book =
        Book::of(chapter).with("content/b.md", "# Letters").with("content/book.toml", settings);
    release(&book, "one");

    book.edit("content/a.md", "34", "35");
    book.edit("content/a.md", "magic 3", "magic 5");
    let erratum =
        |target, date| format!("<<erratum {target} date=2026-02-0{date} note=Note{date}.>>");
    append(
        &book,
        "content/b.md",
        &[erratum("inner_name", 1), erratum("x", 2), erratum("x", 3)].join("\n\n"),
    );
    book.run("accept --all").passes();
    release(&book, "two");

    let page = book.page().words().lacks("inner_name").lacks("Erratum Erratum");
    page.has("It is 35. Erratum 2026-02-01").has("Erratum 2026-02-02 Erratum 2026-02-03");
    let letters = book.main("b.html").words();
    let letters = letters.has("A value in “Totals” of “Sums” (Squares, Issue 7), 2026-02-01");
    letters.has("Figure 1 of “Sums” (Squares, Issue 7), 2026-02-02");

    book.main("errata.html").words().has("Squares, Issue 7\nSums").lacks("inner_name");
    let entry = entry(&book, "Note1.").has("It is <del>34</del>.").words();
    entry.has("Amends the edition “one” of 2026-01-01.").has("Published with “two”");
}

#[test]
fn the_page_for_review_tells_the_truth() {
    let book = Book::of("<<grid id=x file=x.txt expect=magic>>").with("content/x.txt", DURER);
    book.run("build").passes();
    let review = || Text(book.run("review --html").stdout);

    book.edit("content/x.txt", "16", "17");
    review().lacks("Every figure matches").has("claim `magic` is false");
    book.edit("content/x.txt", "17", "16");

    book.edit("content/a.md", "expect=magic", "expect=associative");
    let page =
        review().has("The figure itself has not changed.").has("</div>\n<pre>- claim: magic");
    assert_eq!(page.0.matches("<svg").count(), 1);

    book.edit("content/a.md", "expect=associative", "expect=magic highlight=\"row 1\"");
    let page = review().has("</div>\n<pre>+ highlight: row 1").0;
    let drawings: Vec<&str> =
        page.split("<svg").skip(1).map(|own| own.split("</svg>").next().unwrap()).collect();
    assert!(drawings.len() == 2 && drawings[0] != drawings[1]);
}
