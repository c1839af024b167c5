//! Other tools' lists of chapters, and their includes.

use crate::harness::*;

/// A book with the chapters `a`, `b` and `c`, titled in capitals.
fn three_chapters(ending: &str) -> Book {
    ["a", "b", "c"].into_iter().fold(Book::empty(), |book, name| {
        book.with(&format!("content/{name}.{ending}"), format!("# {}", name.to_uppercase()))
    })
}

/// The title of a book, and then those of its parts and chapters, in order.
#[track_caller]
fn contents(book: Book) -> String {
    let template = "{{ book.title }}:{% for part in contents %} [{{ part.title }}]\
                    {% for chapter in part.chapters %} {{ chapter.title }}{% endfor %}{% endfor %}";
    let book = book.with("templates/contents.html", template);
    book.run("build").passes().without_warnings();
    book.read("output/index.html")
}

#[test]
fn each_tools_list_gives_the_order_the_parts_and_the_title() {
    let summary = "# Summary\n\n[C](c.md)\n\n# Two\n\n- [B](./b.md)\n  - [A](a.md)\n- [Draft]()\n";
    let mdbook = three_chapters("md").with("content/SUMMARY.md", summary);
    let quarto = "book:\n  title: T\n  chapters:\n    - c.qmd\n    - part: Two\n      \
                  chapters: [b.qmd, a.qmd]\n";
    let toc =
        "root: c\nparts:\n- caption: Two\n  chapters:\n  - file: b\n    sections:\n    - file: a";
    let myst = "project:\n  title: T\n  toc:\n  - file: c.md\n  - title: Two\n    children:\n    \
                - file: b.md\n    - file: a.md";
    let nav = "site_name: T\nx: !!python/name:a.b\nnav:\n- c.md\n- Two:\n  - Bee: b.md\n  \
               - More: [a.md]\n- Out: https://example.org";
    let plugin = "site_name: T\nplugins:\n- literate-nav: {nav_file: nav.md}";

    for book in [
        mdbook.with("book.toml", "[book]\ntitle = \"T\""),
        three_chapters("qmd").with("content/_quarto.yml", quarto),
        three_chapters("md").with("content/_toc.yml", toc).with("content/_config.yml", "title: T"),
        three_chapters("md").with("content/myst.yml", myst),
        three_chapters("md").with("mkdocs.yml", nav),
        three_chapters("md")
            .with("mkdocs.yml", plugin)
            .with("content/nav.md", "- [C](c.md)\n- Two\n    - [B](b.md)\n    - [A](a.md)"),
    ] {
        Text(contents(book)).has("T: [] C [Two] B A");
    }
}

#[test]
fn our_own_list_wins_and_a_summary_in_prose_is_a_chapter() {
    let book = three_chapters("md").with("content/_toc.yml", "root: c");
    Text(contents(book.with("content/book.toml", "chapters = ['b', 'a', 'c']"))).has("[] B A C");

    let book = three_chapters("md").with("content/SUMMARY.md", "# S\n\nWe saw [C](c.md).");
    Text(contents(book)).has("[] A B C S");
}

#[test]
fn the_faults_of_a_list_and_the_dead_links_of_its_book_are_warnings() {
    let book = three_chapters("md")
        .with("content/SUMMARY.md", "- [A](a.md)\n- [X](x.md)\n- [B](b.md)")
        .with("content/a.md", "[gone](gone.md)");
    book.run("check")
        .passes()
        .says("unknown chapter `x.md`")
        .says("SUMMARY.md:2:3")
        .says("not listed in `SUMMARY.md`")
        .says("`gone.md` leads to no page");

    let astray = three_chapters("md").with("content/SUMMARY.md", "- [X](x.md)");
    astray.run("check").passes().says("checked 3 chapters");

    book.write("content/book.toml", "dead-links = \"error\"");
    book.run("check").fails("`gone.md` leads to no page");
    three_chapters("md")
        .with("content/_toc.yml", "root: [")
        .run("check")
        .passes()
        .says("sets no order");
}

#[test]
fn a_page_that_quarto_has_rendered_is_not_made_twice() {
    let book = Book::of("# Made").with("content/a.qmd", "# Source");
    book.page().has("Made");
    book.run("check").passes().says("a.qmd");
}

#[test]
fn every_tools_include_puts_in_a_file_that_is_then_no_chapter() {
    for include in [
        "{{#include parts/p.md}}",
        "{{< include parts/p.md >}}",
        "{{< include /parts/p.md >}}",
        "--8<-- \"content/parts/p.md\"",
        "{% include 'parts/p.md' %}",
        "```{include} parts/p.md\n> ```",
    ] {
        let book = Book::of(format!("> {include}\n\nSee @thm-a."))
            .with(
                "content/parts/p.md",
                "---\ntitle: P\n---\n::: {#thm-a}\n{{#include ../../q}}\n:::\n",
            )
            .with("q", "\u{feff}One\r\n\r\n<<value 1 + 1>>\r\n");

        book.run("build").passes().without_warnings();
        book.main("a.html").has("<p>2</p>\n</div>\n</blockquote>").words().has("See Theorem 1.");
        assert!(!book.has("output/parts/p.html"));
    }
}

#[test]
fn an_include_takes_lines_or_a_named_part() {
    let code = "one\n// ANCHOR: all\ntwo\n// ANCHOR: in\nthree\n// ANCHOR_END: in\n\
        // ANCHOR_END: all\nfour";
    for (include, shown) in [
        ("```\n{{#include x.txt:1}}\n```", "one"),
        ("=== \"A\"\n\n    ```\n    --8<-- \"x.txt:all\"\n    ```", "two\nthree"),
        ("```\n{{#include x.txt::1}}\n```", "one"),
        ("```\n{{#include x.txt:8:}}\n```", "four"),
        ("```\n{{#include x.txt:all}}\n```", "two\nthree"),
        ("```{literalinclude} x.txt\n:lines: 3-3\n```", "two"),
        ("```{literalinclude} x.txt\n:start-after: \": in\"\n:end-before: END\n```", "three"),
        ("`{{#include x.txt}}\n`", "{{#include x.txt}} "),
    ] {
        let page = Book::of(include).with("content/x.txt", code).page();
        assert_eq!(
            page.0.split_once("<code").map(|(_, rest)| inside(rest)),
            Some(shown),
            "{include}"
        );
    }
}

fn inside(element: &str) -> &str {
    element[element.find('>').unwrap() + 1..element.find("</code>").unwrap()].trim_end_matches('\n')
}

#[test]
fn messages_point_into_the_included_file() {
    Book::of("# A\n\n{{#include p.txt:2:}}\n\n<<value nothing>>")
        .with("content/p.txt", "left out\n\n!!! note\n    <<check 1 == 2>>")
        .run("check")
        .fails("content/p.txt:4:13")
        .says("content/a.md:5:9");
}

#[test]
fn an_include_never_reads_outside_the_book_or_a_hidden_file() {
    let folder = Book::empty().with("secret", "SECRET").with("book/.env", "SECRET");
    let outside = folder.path("secret").to_string_lossy().into_owned();
    let mut cases = vec![
        ("../../secret", "is outside the book"),
        ("..\\..\\secret", "is outside the book"),
        (&outside, "warning"),
        ("../.env", "is a hidden file"),
        ("gone.txt", "there is no file `content/gone.txt`"),
        ("a.md:part", "no such part"),
    ];

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("book/out")).unwrap();
        std::os::unix::fs::symlink(".env", folder.path("book/shown")).unwrap();
        cases.extend([("../out", "leads out of the book"), ("../shown", "is a hidden file")]);
    }

    for (path, message) in cases {
        folder.write("book/content/a.md", format!("{{{{#include {path}}}}}"));
        folder.run("build book").passes().says(message).says("a.md:1:1");
        Text(folder.read("book/output/a.html")).lacks("SECRET").has("{{#include");
    }
}

#[test]
fn cycles_and_explosions_of_includes_are_located_errors() {
    Book::of("{{#include a.md}}").run("check").fails("includes itself").says("a.md:1:1");
    Book::of("{{#include p.txt}}")
        .with("content/p.txt", "\n{{#include a.md}}")
        .run("check")
        .fails("content/a.md includes content/p.txt includes content/a.md")
        .says("p.txt:2:1");

    for (leaf, limit) in [("a".into(), "more includes than"), ("a".repeat(1 << 20), "16 MiB")] {
        let book = Book::of("{{#include 0}}").with("content/9", leaf);
        for level in 0..9 {
            book.write(
                &format!("content/{level}"),
                format!("{{{{#include {}}}}}\n", level + 1).repeat(10),
            );
        }
        book.run("check").fails(limit).says("--> content/");
    }
}

#[test]
fn the_macros_in_each_tools_settings_come_along_under_our_own() {
    let jupyter =
        r"sphinx: {config: {mathjax3_config: {tex: {macros: {R: 'ℜ', two: ['#1#1', 1]}}}}}";
    let myst = r"project: {toc: [{file: a.md}], math: {'\R': 'ℜ', '\two': {macro: '#1#1'}}}";
    let chapter = || Book::of(r"$\R \two{q}$");

    for book in [
        chapter().with("content/_toc.yml", "root: a").with("content/_config.yml", jupyter),
        chapter().with("content/myst.yml", myst),
        chapter()
            .with("content/SUMMARY.md", "- [A](a.md)")
            .with("book.toml", "[preprocessor.katex]\nmacros = 'macros.txt'")
            .with("macros.txt", "\\R:{ℜ}\n\\two:{#1#1}"),
    ] {
        book.page().words().has("ℜqq");
        book.write("content/book.toml", "chapters = ['a']\n[macros]\nR = 'z'");
        book.page().words().has("zqq");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_was_left_behind_by_a_copy_is_a_warning() {
    let book = Book::of("[a](help.md) [b](help.html)");
    std::os::unix::fs::symlink("../HELP.md", book.path("content/help.md")).unwrap();
    book.run("check").passes().says("`help.md` leads to no page").says("a link to one that is not");

    book.write("content/book.toml", "dead-links = \"error\"");
    book.run("check").fails("`help.html` leads to no page");
}
