//! Text that only looks like another tool's markup, and the books in which it is taken for such.

use crate::harness::*;

const WORKS: &str = "@book{roe, author = {Roe, J.}, title = {Squares}, year = 2020}";

fn moved_in(chapter: &str) -> Book {
    Book::of(chapter).with("content/SUMMARY.md", "- [A](a.md)")
}

#[test]
fn ordinary_text_in_our_own_book_is_kept_without_a_warning() {
    for text in [
        "Follow @tip-jar, @sec-team and [@someone].",
        "::: is an operator",
        ":::",
        "!!! Warning, this is hot",
        "So e^[i pi] and 2^[log n].",
        "(x)=",
        r"Open C:\alpha\beta.",
        "If a == b and c == d, x==y==z, x^2^3, :a:b: and {{ name }} at 10:30:15.",
    ] {
        let book = Book::of(text);
        book.run("build --deny-warnings").passes();
        book.main("a.html").words().has(text);
    }

    let xpath = Book::of("Select a[@href] or [@class='x'].").with("content/works.bib", WORKS);
    xpath.run("check --deny-warnings").passes();
    Book::of("??? what\n\n    code").page().has("<pre").has("??? what");
}

#[test]
fn code_in_our_own_book_may_quote_another_tool() {
    let samples = "```rust\n{{#include made-up.rs}}\n# fn main() {}\n```\n\n\
                   ```md\n{{#include b.txt}}\n```\n\n```jinja\n{% raw %}\n```";
    let book = Book::of(samples).with("content/b.txt", "inner");
    book.run("build --deny-warnings").passes();
    book.main("a.html").lacks("inner");

    let book = moved_in(samples).with("content/b.txt", "inner");
    book.run("build").passes().says("there is no file `content/made-up.rs`");
    book.main("a.html").has("inner");
}

#[test]
fn small_marks_get_one_warning_a_kind_in_a_book_that_has_moved_in() {
    for text in [
        "so ==this== is",
        "H~2~O",
        "x^2^",
        "press ++ctrl+c++",
        "well :smile:",
        "by {{ author }}",
        "so $ 2 $ is",
        "> [!SPOILER]",
        "<center>\n*A caption*\n</center>",
        ":::",
        "```cpp\nint a[] = {%raw%}{{1}}{%endraw%};\n```",
        "```rust\n# use std::io;\n```",
    ] {
        let run = moved_in(&format!("# A\n\n{text}\n\nb\n\n{text}")).run("check");
        let run = run.passes().says("as it is typed").says("first of 2 in this chapter");
        assert_eq!(run.stderr.matches("warning:").count(), 1, "{}", run.stderr);
    }

    moved_in("Ask @sec-team.").run("check").says("unknown reference `sec-team`");
    moved_in("[@someone]").run("check").says("no work has the key `someone`");
    moved_in("If a == b, C++ or C++ costs $ 5 or $ 6 at 10:30:15, in std::io::Read; ~5 or ~6.")
        .run("check --deny-warnings")
        .passes();
}

#[test]
fn a_released_chapter_is_not_lost_to_another_tools_list() {
    let book = Book::of("# A\n\n<<magic 3>>").with("content/b.md", "# B\n\n<<magic 4>>");
    book.run("build").passes();
    book.run("release --name one --date 2026-01-01").passes();

    book.write("content/SUMMARY.md", "- [A](a.md)");
    book.run("build --locked").passes().says("has been released").says("built 2 chapters");
}

#[test]
fn the_list_of_another_site_beside_the_book_is_not_ours() {
    let book = Book::of("# A").with("mkdocs.yml", "site_name: Other\nnav: [a.md, x.md, y.md]");
    book.run("build --deny-warnings").passes();
    Text(book.read("output/a.html")).lacks("Other");
}
