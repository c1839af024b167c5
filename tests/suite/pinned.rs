//! Whole pages and whole messages, so that no change to them goes unseen.

use crate::harness::*;
use std::io::Read;

fn fixture(name: &str) -> Book {
    let content = repository(&format!("tests/fixtures/pinned/{name}/content"));
    Book::empty().with_copy("content", &content)
}

fn pin(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../snapshots/pinned",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name.replace('/', "-"), text);
    });
}

#[test]
fn every_page_of_the_site_is_pinned() {
    let book = fixture("book");
    book.run("build --deny-warnings").passes();

    for page in [
        "index.html",
        "prose.html",
        "part/figures.html",
        "checks.html",
        "errata.html",
        "solutions.html",
        "print.html",
        "quadrille/search-index.js",
    ] {
        pin(page, &book.read(&format!("output/{page}")));
    }
}

#[test]
fn the_chapters_of_the_epub_are_pinned() {
    let book = fixture("book");
    book.run("export epub --output book.epub").passes();

    let file = std::fs::File::open(book.path("book.epub")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    for name in ["book/package.opf", "book/p1.xhtml", "book/p2.xhtml"] {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        pin(name, &text);
    }
}

#[test]
fn the_edition_record_is_pinned() {
    let book = fixture("book");
    book.run("release --name first --date 2026-01-31").passes();
    pin("edition.json", &book.read("content/editions/first.json"));
}

#[test]
fn every_message_of_a_faulty_book_is_pinned() {
    pin("messages", &fixture("faults").run("check").exits(1).stderr);
}
