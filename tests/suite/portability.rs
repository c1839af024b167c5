//! Names that every system can store, and metadata that every catalogue can read.

use crate::harness::*;

#[test]
fn no_file_gets_a_name_that_windows_forbids() {
    let book = Book::of("<<magic 3 id=aux>>\n\n<<magic 33 id=COM1>>\n\n<<ref aux>>");
    book.page().has("id=\"aux\"");
    book.run("build --locked").passes();
    book.run("export figures --output drawn").passes();

    for path in files(&book.path("")).keys() {
        let stem = path.rsplit('/').next().unwrap().split('.').next().unwrap().to_lowercase();
        assert!(stem != "aux" && stem != "com1", "{path}");
    }
    book.run("release --name nul --date 2026-01-31").fails("Windows");
}

#[test]
fn a_snapshot_is_found_under_its_old_name_or_with_its_accents_apart() {
    for (id, written, other) in [("aux", "aux+", "aux"), ("dürer", "dürer", "du\u{308}rer")] {
        let book = Book::of(format!("<<magic 4 id={id}>>"));
        book.run("build").passes();
        let path = |name| book.path(&format!("tests/snapshots/figures/{name}.snap"));
        std::fs::rename(path(written), path(other)).unwrap();

        book.run("build --locked --deny-warnings").passes();
        book.edit("content/a.md", "magic 4", "magic 5");
        book.run("build --locked").exits(1);
    }
}

#[test]
fn a_date_an_issn_or_an_address_that_cannot_be_right_gets_a_warning() {
    let dated = |date| Book::of(format!("---\ndate: {date}\n---\nText")).run("build").passes();
    dated("2026-02-30").says("is no day of the calendar").says("a.md:2");
    dated("2026-13-01").says("is no day of the calendar");
    dated("2024-02-29").without_warnings();
    Book::of("+++\ndate = 2026-02-30\n+++\nText").run("build").says("a.md:2");

    let set = |line| Book::of("Text").with("content/book.toml", line).run("build").passes();
    set("[journal]\nissn = \"0378-5954\"").says("is no ISSN").says("book.toml:2");
    set("[journal]\nissn = \"0378-5955\"").without_warnings();
    set("[journal]\nissn = \"2434-561X\"").without_warnings();
    set("base-url = \"https://example.org/my book/\"").says("has no space");
}

#[test]
fn google_scholar_gets_dates_in_its_own_form() {
    for (date, cited) in [("2026-02-03", "2026/2/3"), ("1999", "1999"), ("March 2020", "2020")] {
        let book = Book::of(format!("---\nauthor: A. Writer\ndate: {date}\n---\n# Title"));
        book.run("build").passes();
        Text(book.read("output/a.html")).has(&format!("_date\" content=\"{cited}\""));
    }
}

#[test]
fn the_pages_workflow_installs_one_commit_and_keeps_it() {
    let book = Book::empty();
    book.run("init .").passes();
    let workflow = Text(book.read(".github/workflows/pages.yml"));
    workflow.has("cargo install --locked").has("--rev").has("actions/cache@").lacks("@v4");
}
