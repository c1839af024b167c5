use crate::harness::*;
use std::collections::BTreeSet;

fn copy() -> Book {
    Book::empty()
        .with_copy("content", &repository("content"))
        .with_copy("tests/snapshots/figures", &repository("tests/snapshots/figures"))
}

#[test]
fn the_book_builds_locked_without_warnings_and_with_all_ten_findings() {
    let book = copy();
    book.run("build --locked --deny-warnings").passes();
    crate::publishing::assert_links_work(&book);
    assert_eq!(book.main("errata.html").0.matches("class=\"correction\"").count(), 10);
    assert_eq!(
        book.main("issue-42/magic-tours.html").0.matches(">A computed stand-in, not").count(),
        27
    );
}

#[test]
fn every_figure_has_its_svg_pinned() {
    let book = copy();
    book.run("export figures --output svg --format svg").passes();
    let names = |folder: std::path::PathBuf, ending| {
        files(&folder)
            .into_keys()
            .filter_map(|name| name.strip_suffix(ending).map(String::from))
            .collect::<BTreeSet<_>>()
    };
    let figures = names(book.path("svg"), ".svg");
    assert!(figures.len() >= 30);
    insta::with_settings!({
        snapshot_path => "../snapshots/svg",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for name in &figures {
            insta::assert_snapshot!(name.as_str(), book.read(&format!("svg/{name}.svg")));
        }
    });
    assert_eq!(names(repository("tests/snapshots/svg"), ".snap"), figures);
    assert_eq!(names(repository("tests/snapshots/figures"), ".snap"), figures);
}
