//! `serve`: a sound static server, which shows the author every message.

use crate::harness::*;
use crate::server::Preview;
use std::io::Read;

#[test]
fn the_preview_rebuilds_shows_errors_and_serves_only_the_site() {
    let book = Book::of("First\n\n<<magic 3 id=x>>").with("secret.txt", "hidden");
    book.run("accept --all").passes();
    let preview = Preview::of(&book);

    preview.get("/a.html").has("First");
    for path in ["/../secret.txt", "/%2e%2e/secret.txt", "/secret.txt", "/content/a.md"] {
        preview.get(path).has(" 404 ").lacks("hidden\n");
    }
    preview.ask("GET /a.html", "Host: example.org").has(" 403 ");
    book.write("content/a.md", "Second\n\n<<magic 5 id=x>>");
    preview.until("Second").has("computed changed");
    book.write("content/a.md", "Third\n\n<<magic 2 id=x>>");
    preview.until("no magic square of order 2").has("Second");
    assert_eq!(files(&book.path("")).len(), 3, "it writes nothing");
}

#[test]
fn the_preview_watches_included_files_beside_the_chapters() {
    let book = Book::of("{{#include ../parts/one.txt}} {{#include ../parts/two.txt}}");
    book.write("parts/one.txt", "First");
    let preview = Preview::of(&book);

    book.write("parts/one.txt", "Second");
    preview.until("Second");
    book.write("parts/two.txt", "Third");
    preview.until("Third");
}

#[test]
fn a_strange_request_does_not_stop_the_server() {
    let book = Book::of("First");
    let preview = Preview::of(&book);

    preview.ask("POST /a.html", "Content-Length: 100000000000000").has(" 405 ");
    preview.ask("GET /a.html", "Content-Length: 100000000000000").has("First");
    preview.ask("GET", "no header").has(" 400 ");
    preview.ask("HEAD /a.html", "Host: localhost").has(" 200 ").lacks("First");
    preview.get("/a.html").has("First");
}

#[test]
fn files_have_their_types_and_can_be_read_in_parts() {
    let book = Book::of("[One](m.mjs) [Two](d.txt)").with("content/m.mjs", "export {};");
    book.write("content/d.txt", "0123456789");
    let preview = Preview::of(&book);

    preview.get("/m.mjs").has("javascript").has("export {};");
    let part = |range: &str| preview.ask("GET /d.txt", &format!("Range: bytes={range}"));
    part("2-4").has(" 206 ").has("bytes 2-4/10").has("\r\n234").lacks("2345");
    part("-3").has("bytes 7-9/10").has("\r\n789");
    part("8-99").has("bytes 8-9/10");
    part("10-").has(" 416 ").has("bytes */10");
}

#[cfg(target_os = "linux")]
#[test]
fn large_files_are_streamed() {
    const BYTES: u64 = 200 << 20;
    let book = Book::of("[The film](film.mp4)").with("content/film.mp4", "");
    let film = std::fs::File::options().write(true).open(book.path("content/film.mp4"));
    film.unwrap().set_len(BYTES).unwrap();
    let preview = Preview::of(&book);

    let mut downloads = [(); 4].map(|()| preview.send("GET /film.mp4", "Host: localhost"));
    for download in &mut downloads {
        download.read_exact(&mut [0; 1000]).unwrap();
    }
    preview.get("/a.html").has("The film");
    assert!(std::io::copy(&mut downloads[0], &mut std::io::sink()).unwrap() > BYTES - 1000);

    let status = std::fs::read_to_string(format!("/proc/{}/status", preview.server.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<u64>().unwrap() < 100_000, "the server took {peak} kB");
}

#[test]
fn warnings_are_shown_until_they_are_put_right() {
    let book = Book::of("---\ndate: 2026-02-30\n---\nFirst");
    let preview = Preview::of(&book);
    preview.get("/a.html").has("1 warning").has("is no day of the calendar");

    book.write("content/a.md", "Second");
    preview.until("Second").lacks("1 warning");
}

#[test]
fn a_changed_figure_is_marked_before_the_first_build() {
    let book = Book::of("First\n\n<<magic 3 id=x>>");
    let preview = Preview::of(&book);
    preview.get("/a.html").lacks("computed changed");

    book.write("content/a.md", "Second\n\n<<magic 5 id=x>>");
    preview.until("Second").has("computed changed");
    book.write("content/a.md", "Third\n\n<<magic 3 id=x>>");
    preview.until("Third").lacks("computed changed");
}

#[test]
fn a_change_that_lacks_an_erratum_is_shown_with_its_message() {
    let book = Book::of("First\n\n<<magic 3 id=x>>");
    book.run("build").passes();
    book.run("release --name one --date 2026-01-31").passes();
    let preview = Preview::of(&book);

    book.write("content/a.md", "First\n\n<<magic 5 id=x>>");
    preview.until("Rows: 17 24").has("id=\"_warnings\"").has("erratum");
}

#[test]
fn a_renamed_chapter_leaves_a_page_that_leads_on_under_any_base_url() {
    let book = Book::of("First").with("content/b.md", "# Other");
    book.write("content/book.toml", "base-url = \"https://example.org/my/book/\"");
    let preview = Preview::of(&book);
    std::fs::rename(book.path("content/a.md"), book.path("content/c.md")).unwrap();

    let lost = preview.until(" 404 ").has("data-version").0;
    let links = lost.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let links: Vec<&str> = links.filter(|link| !link.starts_with(['#', 'd'])).collect();
    assert!(links.iter().any(|link| link.ends_with("c.html")), "{links:?}");
    for link in links {
        assert!(!link.contains("example.org"), "{link} leaves the preview");
        preview.get(&format!("/{}", link.trim_start_matches('/'))).has(" 200 ");
    }
}
