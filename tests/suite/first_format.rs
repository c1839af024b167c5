//! Books whose editions are of format 1. The fixtures were stored by the first release, and must
//! never be regenerated.

use crate::corrections::entry;
use crate::editions::{append, release};
use crate::harness::*;

fn stored(name: &str) -> Book {
    Book::empty().with_copy(".", &repository(&format!("tests/fixtures/{name}")))
}

#[test]
fn each_passes_untouched_and_takes_a_new_release() {
    for name in ["released", "articles", "notebook", "kinds", "searches"] {
        let book = stored(name);
        let sources = files(&book.path(""));
        book.run("build --locked --deny-warnings").passes();
        book.run("diff").passes().says("nothing has changed");

        let mut now = files(&book.path(""));
        now.retain(|path, _| !path.starts_with("output/") && !path.starts_with(".quadrille"));
        assert!(now == sources, "{name} has been written to");

        let site = book.site();
        book.run("release --name next --date 2030-01-01").passes();
        book.run("build --locked --deny-warnings").passes();
        book.run("diff").passes().says("nothing has changed");
        for (path, bytes) in
            site.iter().filter(|(path, _)| !["errata.html", "print.html"].contains(&path.as_str()))
        {
            assert!(book.site()[path] == *bytes, "{path} of {name} has changed");
        }
    }
}

#[test]
fn their_errata_keep_their_meaning() {
    let book = stored("released");
    for name in ["next", "later"] {
        book.run("build").passes();
        entry(&book, "Columns were exchanged.").has("Rows: 16 2 3 13").has("Rows: 16 3 2 13");
        entry(&book, "Withdrawn.").has("Figure 13").has("Rows: 30 39 48");
        entry(&book, "Miscounted.").has("<del>34</del>").has("<ins>35</ins>");

        book.run(&format!("release --name {name} --date 2030-01-01")).passes();
        book.write("content/notices.md", "# Notices");
    }

    let book = stored("released").with("content/all-kinds.md", "# Gone\n");
    assert_eq!(book.run("check").exits(1).stderr.matches("has been removed").count(), 12);
}

#[test]
fn their_errata_keep_their_anchors_and_their_figures_when_reworded() {
    let book = stored("articles");
    book.edit("content/a.md", "Of A; see", "Reworded; see");
    book.run("build --locked").passes();

    entry(&book, "Reworded")
        .has("id=\"erratum-2026-02-01-9a845c\"")
        .has("Rows: 8 1 6")
        .has("Rows: 17 24");
    entry(&book, "Of B.").has("Rows: 35 1 6").has("Rows: 30 39 48");
}

/// The record has "Figure 2 and Figure 3(b)", and "Ball 1905a", which a page no longer says.
#[test]
fn a_note_in_the_first_releases_words_still_claims_its_own_erratum() {
    let book = stored("articles");
    book.edit("content/a.md", "magic 5", "magic 13");
    book.edit(
        "content/a.md",
        "<<erratum",
        "<<erratum 1 date=2026-02-01 note=Again.>>\n\n<<erratum",
    );
    book.edit("content/b.md", "value 2", "value 3");
    book.edit(
        "content/b.md",
        "<<erratum t",
        "<<erratum t date=2026-02-01 note=More.>>\n\n<<erratum t",
    );

    book.run("build").passes();
    entry(&book, "Of A").has("Rows: 8 1 6").words().has("see Figures 2 and 3(b).");
    entry(&book, "Again.").lacks("Rows: 8 1 6");
    entry(&book, "sorry.").has("<del>1</del>");
    entry(&book, "More.").has("<del>2</del>");
}

#[test]
fn their_prose_is_unknown_and_not_new() {
    let book = stored("articles");
    append(&book, "content/book.toml", "corrections = \"strict\"");
    book.edit("content/a.md", "1541.", "1514.");
    book.run("check --locked").passes();
    book.run("diff").says("nothing has changed").says("no text is compared");

    book.edit("content/a.md", "1514.", "1514.\n\n<<erratum date=2026-03-01 note=Year.>>");
    release(&book, "three");
    book.run("build").passes();
    entry(&book, "Year.").has("That edition kept no copy of this.").has("It was 1514.");

    book.edit("content/a.md", "1514.", "1515.");
    book.run("check").fails("has changed since the edition `three`");
}

#[test]
fn their_numbers_and_links_last() {
    let book = stored("articles");
    book.edit("content/c.md", "<<magic 11>>", "<<erratum 2 date=2026-03-01 note=Gone.>>");
    book.edit(
        "content/a.md",
        "<<figures>>\n<<magic 8>>",
        "<<magic 14>>\n\n<<figures>>\n<<magic 8>>",
    );

    book.page().has(">Figure 2a</span>").has(">Figure 3</span>");
    book.main("c.html")
        .has("id=\"_magic-6298d7\">Figure 2 has been withdrawn.")
        .has(">Figure 3</span>");
}

#[test]
fn what_built_before_still_builds_unless_its_errata_would_be_a_guess() {
    let erratum = |target| format!("<<erratum {target} date=2026-03-01 note=Wrong.>>");
    for (from, to) in [
        ("<<magic 11>>", format!("<<magic 13>>\n\n<<magic 14>>\n\n{}", erratum(2))),
        ("<<magic 11>>", "<<magic 13 id=new number=2>>\n\n<<magic 11>>".into()),
        ("<<magic 10>>\n\n<<magic 11>>", "<<magic 11>>\n\n<<magic 10>>".into()),
        ("<<magic 11>>\n\n<<magic 12>>", "<<magic 11 number=3>>\n\n<<magic 12 number=4>>".into()),
    ] {
        let book = stored("articles");
        book.edit("content/c.md", from, &to);
        book.run("accept --all").passes();
        book.run("build --locked --deny-warnings").passes();
        release(&book, "three");
    }

    let book = stored("articles");
    book.edit("content/c.md", "<<magic 12>>", "");
    append(&book, "content/b.md", "<<magic 12>>");
    book.run("check").passes().says("taken to be the published figure 3");

    let book = stored("articles").with("content/book.toml", "numbering = \"chapter\"");
    book.page().has(">Figure 1.1</span>");

    let book = stored("articles");
    book.edit(
        "content/c.md",
        "<<magic 11>>\n\n<<magic 12>>",
        &format!("<<magic 13>>\n\n{}\n\n{}", erratum(2), erratum(3)),
    );
    book.run("check").fails("unclear which published figure");
}

#[test]
fn a_chapter_that_they_may_have_published_does_not_become_a_draft() {
    let book =
        stored("articles").with("content/d.md", "Prose.").with("content/e.md", "<<magic 3>>");
    let chapters = "chapters = [\"a.md\", \"b.md\", \"d.md\", \"e.md\"]";
    append(
        &book,
        "content/book.toml",
        &format!("{chapters}\n[[part]]\ntitle = \"Two\"\nchapters = [\"c.md\"]"),
    );
    book.run("release --issue Two --name three --date 2026-03-01").passes();

    book.write("content/d.md", "Verse.");
    book.run("diff").says("[-Prose-]{+Verse+}").says("unreleased: the article “e”");
}

#[test]
fn only_their_first_record_can_be_spared() {
    let book = stored("released");
    book.run("release --name third --date 2030-01-01").passes();

    std::fs::remove_file(book.path("content/editions/first.json")).unwrap();
    book.run("check --locked").passes();
    std::fs::remove_file(book.path("content/editions/second.json")).unwrap();
    book.run("check --locked")
        .fails("the edition `second`, which comes before `third`, is missing");
}
