//! Runs the examples in the README and docs/.
//!
//! A block marked `file=PATH` is saved in the page's own scratch book, and `console` blocks run
//! there. Each line of output that they show must appear. Any other `markdown` block must build as
//! a book by itself.

use crate::harness::*;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

fn page(name: &str) -> String {
    std::fs::read_to_string(repository(name)).unwrap()
}

fn pages() -> Vec<String> {
    files(&repository("docs"))
        .into_keys()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".into()])
        .collect()
}

/// The text of the code block that has just started.
fn code_of(events: &mut Parser) -> String {
    let text = |event| if let Event::Text(text) = event { Some(text.to_string()) } else { None };
    events.map_while(text).collect()
}

fn run_session(book: &Book, session: &str) {
    for step in format!("\n{session}").split("\n$ quadrille ").skip(1) {
        let mut lines = step.lines();
        let words = lines.next().unwrap().split('\'').enumerate().flat_map(|(k, part)| {
            if k % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        let run = Run::of(&mut book.command(&words.collect::<Vec<_>>()))
            .exits(step.contains("\nerror").into());
        lines.fold(run, Run::says);
    }
}

#[test]
fn every_example_runs() {
    let mut count = 0;
    for name in pages() {
        let (book, text) = (Book::empty(), page(&name));
        let mut events = Parser::new(&text);
        while let Some(event) = events.next() {
            let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
            let code = code_of(&mut events);
            println!("{name}:\n{code}");
            match (&*info, info.split_once("file=")) {
                (_, Some((_, path))) => book.write(path, code),
                ("console", _) => run_session(&book, &code),
                ("markdown", _) => drop(Book::of(code).run("build --deny-warnings").passes()),
                _ => continue,
            }
            count += 1;
        }
    }
    assert!(count > 30);
}

/// With `INSTA_UPDATE=always`, the pictures are drawn again instead.
#[test]
fn the_gallery_shows_what_its_sources_draw() {
    let text = page("docs/gallery.md");
    let book = Book::empty();
    let mut pictures = Vec::new();
    let mut events = Parser::new(&text);

    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => {
                book.write("content/a.md", code_of(&mut events));
                std::fs::remove_dir_all(book.path("gallery")).ok();
                book.run("export figures --output gallery --format svg").passes();
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let (name, drawn) = (format!("docs/{dest_url}"), book.read(&dest_url));
                if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
                    std::fs::write(repository(&name), &drawn).unwrap();
                }
                assert!(page(&name) == drawn, "{name} is not what the source above it draws");
                pictures.push(dest_url.replace("gallery/", ""));
            }
            _ => {}
        }
    }

    pictures.sort();
    assert_eq!(pictures, Vec::from_iter(files(&repository("docs/gallery")).into_keys()));
}

#[test]
fn the_readme_shows_what_its_example_makes() {
    let text = page("README.md");
    let book = Book::of(text.split("```").nth(1).unwrap().trim_start_matches("markdown"));
    book.page().has("There are 7040 ").has("proved");

    book.run("export figures --output f --format svg").passes();
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(repository("docs/figure.svg"), book.read("f/found.svg")).unwrap();
    }
    assert_eq!(book.read("f/found.svg"), page("docs/figure.svg"));
}

#[test]
fn every_expression_in_the_reference_has_the_value_shown() {
    let text = page("docs/expressions.md");
    let tables = text.split("\n\n").filter(|block| block.starts_with("| Expression"));
    let rows: Vec<Vec<&str>> = tables
        .flat_map(|table| table.lines().skip(2))
        .map(|row| row.split('`').collect())
        .collect();
    assert!(rows.len() > 15);
    rows.iter().for_each(|row| assert_eq!(value(row[1]).replace('\n', "; "), row[3], "{}", row[1]));
}

#[test]
fn generated_pages_are_current_and_links_lead_somewhere() {
    assert_eq!(Book::empty().run("directives").stdout, page("docs/parameters.md"));
    assert_eq!(Book::empty().run("functions").stdout, page("docs/functions.md"));
    for name in pages() {
        for event in Parser::new(&page(&name)) {
            if let Event::Start(Tag::Link { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    dest_url.contains(':') || repository(&name).with_file_name(file).exists(),
                    "{name} links to {dest_url}"
                );
            }
        }
    }
}
