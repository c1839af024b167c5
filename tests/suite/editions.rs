//! Releases, and the errata that account for what changes after them.

use crate::harness::*;

const RECORD: &str = "content/editions/one.json";

fn released() -> Book {
    let book = Book::of("# A\n\n<<grid id=x file=x.txt expect=magic>>\n\n<<magic 3>>\n")
        .with("content/x.txt", MATLAB4);
    let book = book
        .with("content/b.md", "# B\n\n<<let total = 10>>\n\n<<value total>> and <<value 2 + 2>>\n")
        .with("content/c.md", "# C\n\n<<magic 5 id=last>>");

    book.run("build").passes();
    book.run("release --name one --date 2026-01-01").passes();
    book
}

/// Releases a book: the edition `one` in January, and any other in March.
pub fn release(book: &Book, name: &str) {
    let date = if name == "one" { "2026-01-01" } else { "2026-03-01" };
    book.run(&format!("release --name {name} --date {date}")).passes();
}

/// A book of one chapter and some settings, with the edition `one`.
pub fn released_with(chapter: &str, settings: &str) -> Book {
    let book = Book::of(chapter).with("content/book.toml", settings);
    release(&book, "one");
    book
}

pub fn append(book: &Book, path: &str, text: &str) {
    book.write(path, format!("{}\n\n{text}\n", book.read(path)));
}

#[test]
fn a_correction_needs_acceptance_and_an_erratum_through_several_editions() {
    let book = released();
    let site = book.site();
    book.write("content/x.txt", DURER);
    book.run("build").fails("differs from its snapshot");
    book.run("accept --all").passes();
    book.run("build").fails("has no erratum").says("<<erratum x date=");
    book.run("release --name two --date 2026-02-01").fails("has no erratum");
    book.run("diff").passes().says("it needs an erratum");

    append(
        &book,
        "content/a.md",
        "<<erratum x date=2026-01-31 note=\"Two columns were swapped.\">>",
    );
    book.run("build").passes();
    book.main("errata.html")
        .has("2026-01-31")
        .has("Two columns were swapped.")
        .has("Rows: 16 2 3 13;")
        .has("Rows: 16 3 2 13;")
        .has("8 cells changed")
        .has("a.html#x");
    book.main("a.html").has("errata.html#erratum-2026-01-31");
    let changed: Vec<String> = book
        .site()
        .into_iter()
        .filter(|(name, bytes)| site[name] != *bytes)
        .map(|(name, _)| name)
        .collect();

    assert_eq!(
        changed,
        ["a.html", "errata.html", "print.html", "quadrille/search-index.js", "x.txt"]
    );

    book.run("release --name two --date 2026-02-01").passes();
    book.run("diff").passes().says("nothing has changed");

    book.write("content/c.md", "# C\n");
    book.edit("content/b.md", "= 10", "= 11");
    book.write("content/x.txt", MATLAB4);
    book.run("accept --all").passes();
    book.run("build")
        .fails("figure 3 (`last`) has been removed")
        .says("value `total` has changed")
        .says("figure 1 (`x`) has changed");

    append(
        &book,
        "content/c.md",
        "<<erratum 3 date=2026-02-02 note=Withdrawn.>>\n\n\
         <<erratum total date=2026-02-03 note=Miscounted.>>\n\n\
         <<erratum x date=2026-02-04 note=Restored.>>",
    );
    book.run("release --name three --date 2026-03-01").passes();

    book.write("content/c.md", "# C\n");
    book.run("build").passes();
    let errata = book
        .main("errata.html")
        .has("Two columns")
        .has("Withdrawn.")
        .has("Restored.")
        .has("<del>10</del>")
        .has("<ins>11</ins>")
        .has("Rows: 17 24 1");

    assert_eq!(errata.0.matches("<svg").count(), 5);
}

#[test]
fn a_figure_keeps_its_erratum_when_its_id_changes() {
    let book = released();
    book.write("content/x.txt", DURER);
    append(&book, "content/b.md", "<<erratum x date=2026-01-31 note=Swapped.>>");
    for (name, from, to) in
        [("two", "id=x", "id=x"), ("three", "id=x", "id=y"), ("four", "id=y", "id=z")]
    {
        book.edit("content/a.md", from, to);
        book.run("accept --all").passes();
        book.run(&format!("release --name {name} --date 2026-02-01")).passes();
    }
    book.run("build").passes();
    book.main("a.html").has("errata.html#erratum-2026-01-31");
    book.main("errata.html").has("a.html#z");
}

#[test]
fn an_erratum_for_what_did_not_change_is_an_error() {
    let book = released();
    append(
        &book,
        "content/b.md",
        "<<erratum x date=2026-01-31 note=No.>>\n\n<<erratum lost date=2026-01-31 note=No.>>\n\n\
         <<erratum x date=2026-02-30 note=No.>>",
    );
    book.run("build").fails("day of the calendar");

    book.edit("content/b.md", "02-30", "02-28");
    book.run("build").fails("`x` has not changed").says("did you mean `last`?");
    Book::of("<<magic 3 id=x>>\n\n<<erratum x date=2026-01-31 note=No.>>")
        .run("build")
        .fails("no edition has been released");
}

#[test]
fn a_figure_without_an_id_is_corrected_by_its_number() {
    let book = released();
    book.edit("content/a.md", "<<magic 3>>", "<<magic lo-shu>>");
    book.run("build").fails("<<erratum 2 date=");

    append(&book, "content/a.md", "<<erratum 2 date=2026-01-31 note=Turned.>>");
    book.run("build").passes();
    book.main("errata.html").has("Rows: 8 1 6").has("Rows: 4 9 2");
}

#[test]
fn additions_and_new_ids_are_listed_but_need_no_erratum() {
    let book = released();
    book.edit("content/a.md", "<<magic 3>>", "<<magic 7 id=new>>\n\n<<magic 3 id=named>>");
    book.edit("content/b.md", "2 + 2", "2 + 3");
    book.run("build").passes();

    let run = book.run("diff").says("added: figure 1a (`new`)").says("figure 2 is now `named`");
    Text(run.says("10 and [-4-]{+5+}").stdout).lacks("renumbered").lacks("erratum");
}

#[test]
fn a_record_is_never_overwritten_and_damage_is_a_clear_error() {
    let book = released();
    let record = book.read(RECORD);
    book.run("release --name ONE --date 2026-05-05").fails("never overwritten");
    book.run("release --name two --date 2025-05-05").fails("before the last edition");
    book.run("release --name ../two --date 2026-05-05").exits(2);
    assert_eq!(book.read(RECORD), record);
    assert!(!book.has("output/editions"));

    for (damaged, message) in [
        (record[..200].to_string(), "damaged"),
        (record.replace("2026-01-01", "1.1.2026"), "`1.1.2026` is no date"),
        (record.replace("8 1 6", "8 1"), "cannot be drawn"),
        (record.replace("\"format\": 2", "\"format\": 3"), "newer"),
    ] {
        book.write(RECORD, damaged);
        book.run("build").fails(message).says(RECORD);
    }
}

#[test]
fn errata_about_other_peoples_print_are_checked_both_ways() {
    let with = |erratum: &str| {
        Book::of(format!(
            "<<grid franklin id=p>>\n\n<<magic 8 id=c>>\n\n<<erratum {erratum} note=Wrong.>>"
        ))
    };

    with("printed=p corrected=c claim=magic").page().has("errata.html#");
    with("printed=p corrected=c claim=semimagic").run("check").fails("holds of the printed figure");
    with("printed=p corrected=c claim=pandiagonal")
        .run("check")
        .fails("this is the corrected figure");
    with("false=\"p.order == 8\" true=true").run("check").fails("no erratum");
    with("false=\"p.order == 7\" true=\"p.order == 9\"").run("check").fails("is false");
    with("printed=p").run("check").fails("does not say what it corrects");
}

#[test]
fn a_journal_has_a_masthead_bylines_and_citation_tags() {
    let settings = "[[part]]\ntitle = \"First\"\nchapters = [\"a.md\"]\n\
                    journal = { title = \"Squares\", volume = 2, issue = 7, date = 2026-01-31, \
                    editor = \"The editor\", issn = \"1234-5679\" }\n\
                    [[part]]\ntitle = \"Second\"\nchapters = [\"b.md\"]\n\
                    journal = { title = \"Squares\", issue = 8 }";
    let book =
        Book::of("---\nauthors: [One, Two]\nabstract: In short.\ndoi: 10.1000/182\n---\n# Article")
            .with("content/b.md", "# Next")
            .with("content/book.toml", settings);

    book.page().has("One, Two").has("In short.").has("https://doi.org/10.1000/182");
    let tags = [
        ("journal_title", "Squares"),
        ("volume", "2"),
        ("issue", "7"),
        ("issn", "1234-5679"),
        ("author", "Two"),
        ("doi", "10.1000/182"),
        ("publication_date", "2026/1/31"),
    ];

    for (name, content) in tags {
        let tag = format!("name=\"citation_{name}\" content=\"{content}\"");
        Text(book.read("output/a.html")).has(&tag);
    }

    book.main("index.html")
        .words()
        .has("Volume 2 Issue 7 2026-01-31 Editor: The editor ISSN 1234-5679")
        .has("Issue 8")
        .has("Article One, Two");
}

#[test]
fn rewording_a_published_erratum_covers_no_later_change() {
    let book = released();
    book.write("content/x.txt", DURER);
    append(&book, "content/a.md", "<<erratum x date=2026-02-01 note=Swapped.>>");
    book.run("accept --all").passes();
    book.run("release --name two --date 2026-02-01").passes();

    book.edit("content/a.md", "Swapped.", "Exchanged.");
    book.run("build").passes();
    book.main("errata.html").has("Exchanged.").lacks("Swapped.");

    book.write("content/x.txt", MATLAB4);
    book.run("accept --all").passes();
    book.run("build").fails("has no erratum");
}

#[test]
fn a_number_that_several_articles_have_is_settled_by_the_erratums_chapter() {
    let book = Book::of("<<magic 3>>")
        .with("content/b.md", "<<magic 4>>")
        .with("content/book.toml", "numbering = \"article\"");

    book.run("release --name one --date 2026-01-01").passes();
    let erratum = "\n\n<<erratum 1 date=2026-02-01 note=Larger.>>";
    let book = book
        .with("content/a.md", "<<magic 5>>")
        .with("content/b.md", "<<magic 6>>")
        .with("content/c.md", erratum);

    book.run("check").fails("`1` could mean several changes");
    let book = book
        .with("content/a.md", format!("<<magic 5>>{erratum}"))
        .with("content/b.md", format!("<<magic 6>>{erratum}"));

    book.with("content/c.md", "").run("check").passes();
}

#[test]
fn an_erratum_for_a_group_means_its_changed_part_in_its_own_article() {
    let book = Book::of("# A\n\n<<figures id=both>>\n<<magic 3 id=x>>\n<<magic 4 id=y>>\n<<end>>")
        .with("content/b.md", "# B\n\n<<magic 5 id=z>>")
        .with("content/book.toml", "numbering = \"article\"");

    book.run("release --name one --date 2026-01-01").passes();

    book.edit("content/b.md", "magic 5", "magic 7");
    book.run("accept --all").passes();

    append(&book, "content/a.md", "<<erratum 1 date=2026-01-02 note=\"See <<ref x>>.\">>");
    book.run("build").fails("`1` has not changed").says("(`z`) has changed");

    append(&book, "content/b.md", "<<erratum 1 date=2026-01-03 note=Larger.>>");
    book.edit("content/a.md", "magic 4", "magic 8");
    book.run("accept --all").passes();
    book.run("build").passes();
    book.main("errata.html").words().has("Figure 1(b) of “A”").has("Figure 1 of “B”");
    book.main("b.html").words().has("Erratum Figure 1, 2026-01-03: Larger.");

    book.edit("content/a.md", "erratum 1", "erratum both");
    book.run("release --name two --date 2026-02-01").passes();
    Text(book.read("content/editions/two.json")).has("[\"Figure 1(a)\"]");
}

#[test]
fn a_numbered_image_is_guarded_too() {
    let book = Book::of("<<image id=plate>>\n![A dot](dot.svg)\n")
        .with("content/dot.svg", "<svg>\n</svg>");

    book.run("release --name one --date 2026-01-01").passes().says("1 figure");

    book.write("content/dot.svg", "<svg>\r\n</svg>");
    book.run("build").passes();

    book.write("content/dot.svg", "<svg><g/></svg>");
    book.run("build").fails("figure 1 (`plate`) has changed").says("its picture changed");

    append(&book, "content/a.md", "<<erratum plate date=2026-01-02 note=Redrawn.>>");
    book.run("release --name two --date 2026-01-02").passes();
    book.page().has("errata.html#erratum-2026-01-02");

    book.write("content/a.md", "# Gone");
    book.run("build").fails("has been removed");
}

#[test]
fn every_picture_of_an_image_is_known_by_its_file() {
    let book = Book::of(
        "<<image>>\n![a](a.svg) ![b](b.svg)\n\n<<image>>\n![c](c.svg)\n\n<<image>>\n![d](d.svg)\n",
    );
    let write = |contents: [&str; 4]| {
        for (name, svg) in ["a", "b", "c", "d"].iter().zip(contents) {
            book.write(&format!("content/{name}.svg"), svg);
        }
    };

    write(["1", "2", "3", "4"]);
    book.run("release --name one --date 2026-01-01").passes();
    write(["1", "5", "4", "3"]);
    assert_eq!(book.run("build").exits(1).stderr.matches("its picture changed").count(), 3);
}
