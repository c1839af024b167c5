//! The site, its templates, and the exports of a book.

use crate::harness::*;
use std::collections::{BTreeMap, HashSet};

fn attribute<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    html.split(&format!(" {name}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// The file that a relative path on a page leads to.
fn followed(page: &str, path: &str) -> String {
    if path.is_empty() {
        return page.into();
    }

    let mut parts: Vec<&str> = page.split('/').collect();
    parts.truncate(parts.len() - 1 - path.matches("../").count());
    parts.push(path.trim_start_matches("../"));
    parts.join("/")
}

/// Ids are unique on each page; links are relative and lead to a file and an id that exist.
pub fn assert_links_work(book: &Book) {
    let site = book.site();
    let mut pages = BTreeMap::new();
    let mut ids = BTreeMap::new();
    for (name, bytes) in site.iter().filter(|(name, _)| name.ends_with(".html")) {
        let html = std::str::from_utf8(bytes).unwrap();
        pages.insert(name, html);
        ids.insert(name, HashSet::<&str>::from_iter(attribute(html, "id")));
    }

    for (name, html) in pages {
        assert_eq!(ids[name].len(), attribute(html, "id").len(), "{name} repeats an id");

        let addresses = [attribute(html, "href"), attribute(html, "src")].concat();
        for address in addresses.into_iter().filter(|address| !address.contains(':')) {
            let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8().unwrap();
            let (path, id) = address.split_once('#').unwrap_or((address, ""));
            let target = followed(name, &decode(path));

            let has_file = !path.starts_with('/') && site.contains_key(&target);
            let has_id = || id.is_empty() || ids[&target].contains(&*decode(id));
            assert!(has_file && has_id(), "{name} links to {address}");
        }
    }
}

#[test]
fn the_print_page_has_unique_ids_and_working_links() {
    let chapter = "# Same\n\n<<magic 3>>\n\n\
                   Text[^n] <<check true>> <a id=\"own\"></a> [x](#own) ![d](d.svg) <img \
                   src=\"d.svg\">\n\n[^n]: Note.\n";
    let book = Book::of(chapter)
        .with("content/sub/b.md", chapter)
        .with("content/d.svg", "")
        .with("content/sub/d.svg", "");

    book.run("build").passes();
    assert_links_work(&book);
    book.main("print.html").has("src=\"sub/d.svg\"");
}

#[test]
fn pages_do_not_grow_with_the_book() {
    let sizes = [100, 900].map(|count| {
        let book = Book::empty();
        for k in 100..100 + count {
            book.write(&format!("content/{k}.md"), format!("# Chapter {k}"));
        }
        book.run("build").passes();
        book.main("index.html").has("Chapter 199");
        book.read("output/150.html").len()
    });

    assert_eq!(sizes[0], sizes[1]);
}

#[test]
fn a_base_url_adds_a_sitemap_previews_and_a_rooted_404() {
    let book = Book::of("# A\n\nFirst words.")
        .with("content/book.toml", "base-url = \"https://example.org/book\"");

    book.run("build").passes();
    Text(book.read("output/sitemap.xml")).has("<loc>https://example.org/book/a.html</loc>");
    Text(book.read("output/a.html"))
        .has("og:url\" content=\"https://example.org/book/a.html")
        .has("og:description\" content=\"First words.");
    Text(book.read("output/404.html")).has("href=\"/book/quadrille/style.css\"");
}

#[test]
fn one_template_or_the_colours_can_be_overridden_alone() {
    let book = Book::of("# A")
        .with("templates/sidebar.html", "<p>Only {{ page.title }}</p>")
        .with("templates/theme.css", ":root{--accent:red}");

    book.run("build").passes();
    Text(book.read("output/a.html")).has("<p>Only A</p>").has("<main");
    assert_eq!(book.read("output/quadrille/theme.css"), ":root{--accent:red}");

    book.write("templates/sidebar.html", "\n{{ nonesuch }}");
    book.run("build").fails("bad template").says("templates/sidebar.html:2");

    book.write("templates/sidebar.html", "{% if %}");
    book.run("build").fails("templates/sidebar.html:1");
}

#[test]
fn init_makes_a_book_that_builds_and_never_overwrites() {
    let book = Book::empty().with(".gitignore", "mine");
    book.run("init .").passes().says("kept");
    assert!(book.read(".gitignore") == "mine" && book.has(".github/workflows/pages.yml"));
    book.run("build --deny-warnings").passes();

    book.write("content/mine.csv", "changed");
    book.run("init .").fails("nothing was written");
    assert_eq!(book.read("content/mine.csv"), "changed");
}

#[test]
fn figures_export_in_every_format() {
    let book = Book::of("<<magic 3 id=x>>");
    book.run("export figures --output f").passes();
    assert_eq!(book.read("f/x.csv"), "8,1,6\n3,5,7\n4,9,2\n");
    Text(book.read("f/x.tex")).has("8 & 1 & 6");
    Text(book.read("f/x.svg")).has("xmlns=").has("prefers-color-scheme:dark").lacks("var(");
    let png = |directive: &str| {
        book.command(&["eval", directive, "--format", "png"]).output().unwrap().stdout
    };

    assert!(
        png("magic 3").starts_with(b"\x89PNG") && png("magic 3") != png("magic lo-shu"),
        "the digits are drawn"
    );
    let json: serde_json::Value =
        serde_json::from_str(&book.eval_as("magic 3", "json").passes().stdout).unwrap();

    assert_eq!(
        serde_json::json!([
            json["kind"],
            json["cells"][0],
            json["properties"]["constant"],
            json["properties"]["pandiagonal"]
        ]),
        serde_json::json!(["magic", [8, 1, 6], 15, false])
    );

    book.write("content/a.md", "<<magic 3 expect=pandiagonal>>");
    book.run("export figures --output g").exits(1);
    assert!(!book.has("g"));
}

#[test]
fn an_epub_holds_well_formed_chapters_and_their_images() {
    let book = Book::of("# A<br>\n\n$x$ &copy; <b>&nbsp;</b> ![d](d.png)\n\n<<magic 3>>")
        .with("content/d.png", "image");

    book.run("export epub --output b.epub").passes();
    let bytes = std::fs::read(book.path("b.epub")).unwrap();
    assert_eq!(&bytes[30..58], b"mimetypeapplication/epub+zip");
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let package = std::io::read_to_string(archive.by_name("book/package.opf").unwrap()).unwrap();
    Text(package).has("properties=\"mathml svg\"").has("image/png");
}

#[test]
fn a_missing_browser_is_explained() {
    let book = Book::of("x");
    book.run("export pdf --output b.pdf --browser nonesuch").fails("no browser at `nonesuch`");
    if cfg!(target_os = "linux") {
        Run::of(
            book.command(&["export", "pdf", "--output", "b.pdf"])
                .env("PATH", "")
                .env_remove("QUADRILLE_BROWSER"),
        )
        .fails("needs Chromium or Chrome");
    }
}

#[test]
fn help_and_completions_are_there_and_wrong_calls_exit_2() {
    let book = Book::empty();
    for command in [
        "build",
        "check",
        "eval",
        "review",
        "accept",
        "release",
        "diff",
        "init",
        "serve",
        "export",
        "search tours",
    ] {
        book.run(&format!("{command} --help")).passes().says("Example");
    }
    book.run("completions zsh").passes().says("deny-warnings");
    book.run("biuld").exits(2);
}

#[test]
fn a_program_can_add_a_kind_of_its_own() {
    let rows = |arguments: &quadrille::Arguments| {
        let (n, step) = (arguments.size()?.0 as i64, arguments.integer("step")?.unwrap_or(1));
        Ok((0..n).map(|r| (0..n).map(|c| (c + step * r) % n).collect()).collect())
    };
    let program = quadrille::Quadrille::new().with_kind(
        quadrille::Kind::new("shift", "Shifted rows", rows)
            .parameter("step", "how far")
            .claims("latin"),
    );
    let book =
        Book::of("<<shift 4 step=3 id=s>>\n\n<<value s.row(2)>> <<value shift(3).constant>>");

    assert!(program.build(book.path(""), book.path("output")).is_success());
    book.main("a.html").has("3, 0, 1 and 2 3");

    book.write("content/a.md", "<<shift 4 step=2 id=s>>");
    let report = program.check(book.path(""));
    assert!(
        !report.is_success()
            && report.diagnostics()[0].to_string().contains("claim `latin` is false")
    );
}
