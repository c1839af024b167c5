//! Citations: their forms, their letters and their numbers.

use crate::harness::*;

const WORKS: &str = "@book{ball, author={W. Ball}, title={Recreations}, year=1905}\n\
                     @book{andrews, author={W. Andrews}, title={Squares}, year=1908}";

fn citing(chapter: &str) -> Book {
    Book::of(chapter).with("content/w.bib", WORKS)
}

#[test]
fn a_citation_takes_a_prefix_a_locator_and_a_form() {
    for (arguments, words) in [
        ("ball locator=\"Theorem 2\"", "(Ball 1905, Theorem 2)"),
        ("ball page=3 locator=\"note *b*\"", "(Ball 1905, p.\u{a0}3, note b)"),
        ("ball andrews prefix=see locator=\"ch. 2\"", "(see Ball 1905; Andrews 1908, ch. 2)"),
        ("ball form=year", "(1905)"),
        ("ball form=year prefix=see locator=\"p. 3\"", "(see 1905, p. 3)"),
        ("ball form=text locator=\"p. 3\"", "Ball (1905, p. 3)"),
        ("ball andrews locator=\"p. 3; ch. 2\"", "(Ball 1905, p. 3; Andrews 1908, ch. 2)"),
        (
            "ball andrews prefix=\"; but see\" locator=\"p. 3;\"",
            "(Ball 1905, p. 3; but see Andrews 1908)",
        ),
        ("ball locator=\"p. 3; p. 5\"", "(Ball 1905, p. 3; p. 5)"),
    ] {
        citing(&format!("A <<cite {arguments}>>.")).page().words().has(&format!("A {words}."));
    }
}

#[test]
fn each_work_of_a_pandoc_citation_keeps_its_own_words() {
    let page = citing("A [see @ball, ch. 2; *but* @andrews, 3].").page().words();
    page.has("A (see Ball 1905, ch. 2; but Andrews 1908, p.\u{a0}3).");
}

/// The words of a chapter that cites some keys, from works given as key, author and year.
fn cited(keys: &str, works: &[(&str, &str, &str)]) -> Text {
    let entry = |(key, author, year): &(&str, &str, &str)| {
        format!("@book{{{key}, author={{{author}}}, title={{Title {key}}}, year={{{year}}}}}\n")
    };
    let works: String = works.iter().map(entry).collect();
    Book::of(format!("<<cite {keys}>>")).with("content/w.bib", works).page().words()
}

#[test]
fn letters_are_given_only_where_cited_works_need_them() {
    let works = [("a", "J. Roe", "2020"), ("b", "John Roe", "2020"), ("c", "Roe, J. A.", "2020")];
    cited("b", &works).has("(Roe 2020)").has("John Roe (2020). Title b");
    cited("c b", &works).has("(Roe 2020b; Roe 2020a)").has("John Roe (2020a). Title b");

    let undated = [("a", "J. Roe", ""), ("b", "J. Roe", "")];
    cited("a b", &undated).has("(Roe n.d.-a; Roe n.d.-b)");
}

#[test]
fn each_chapter_letters_its_own_list() {
    let works = "@book{a, author={Roe}, year=2020} @book{b, author={Roe}, year=2020}";
    let book = Book::of("<<cite a b>>").with("content/b.md", "<<cite b>>");
    let book = book.with("content/w.bib", works);

    book.page().words().has("(Roe 2020a; Roe 2020b)");
    book.main("b.html").words().has("(Roe 2020)").lacks("2020b");
}

#[test]
fn letters_go_on_past_z() {
    let keys: Vec<String> = (10..38).map(|number| format!("k{number}")).collect();
    let works: Vec<_> = keys.iter().map(|key| (key.as_str(), "Roe", "2020")).collect();
    cited(&keys.join(" "), &works).has("Roe 2020z; Roe 2020aa; Roe 2020ab)");
}

#[test]
fn people_who_share_a_family_name_are_told_apart_by_their_own() {
    let works = [
        ("a", "Ann Roe", "2020"),
        ("jane", "Jane Roe", "2020"),
        ("john", "John Roe", "2020"),
        ("more", "John Roe", "2020"),
        ("old", "Ann Roe", "1999"),
    ];
    cited("a john", &works).has("(A.\u{a0}Roe 2020; J.\u{a0}Roe 2020)");
    cited("jane john more", &works).has("(Jane Roe 2020; John Roe 2020a; John Roe 2020b)");
    cited("old john", &works).has("(Roe 1999; Roe 2020)");
}

#[test]
fn names_that_differ_only_in_an_accent_are_both_listed() {
    let works = [("a", "Müller", "2020"), ("b", "Muller", "2020")];
    cited("a b", &works).has("Müller (2020). Title a").has("Muller (2020). Title b");
}

#[test]
fn numeric_citations_count_from_one_in_the_order_of_the_text() {
    let chapter = "<<magic 3 caption=\"From <<cite ball>>.\">>\n\n\
                   <<cite andrews ball>>; <<cite ball form=text page=3>>; \
                   <<cite ball form=year>>; <<cite ball andrews prefix=see locator=\"ch. 2\">>";
    let book = citing(chapter)
        .with("content/b.md", "<<cite andrews>>")
        .with("content/book.toml", "citations = \"numeric\"");

    book.page()
        .has("<a class=\"cite\" href=\"#_work-ball\">1</a>")
        .words()
        .has("From [1].")
        .has("[2, 1]; Ball\u{a0}[1, p.\u{a0}3]; [1]; [see 1; 2, ch. 2]")
        .has("[1] W. Ball (1905). Recreations.\n[2] W. Andrews (1908). Squares.");
    book.main("b.html").words().has("[1] W. Andrews");
    crate::publishing::assert_links_work(&book);

    book.write("content/book.toml", "citations = \"numbers\"");
    book.run("check").fails("author-year").says("book.toml:1");
}

#[test]
fn a_work_that_a_note_cites_is_listed_too() {
    let works = "@book{c, author={Roe}, year=2020, note={Reprint of \\cite[ch.~2]{ball}}}\n\
                 @book{d, title={On \\cite{d} and \\cite{lost}}}";
    let book = citing("<<cite c d>>").with("content/more.bib", works);

    book.run("check").passes().says("unknown citation `lost`").says("more.bib:2");
    book.page().words().has("Reprint of Ball (1905), ch.\u{a0}2.").has("W. Ball (1905).");
    crate::publishing::assert_links_work(&book);
}

#[test]
fn the_words_of_a_list_can_be_translated() {
    let labels = "[labels]\nphd_thesis = \"Dissertation\"\nedited_by = \"hg. von {editors}\"\n\
                  chapter_number = \"Kap. {chapter}\"\nedition = \"{edition}. Aufl.\"\n\
                  no_date = \"o. J.\"\nlettered = \"{date} {letter}\"";
    let works = "@phdthesis{a, author={Roe}, title={T}}\n\
                 @inbook{b, author={Roe}, editor={Doe}, title={U}, chapter=3, edition=2}";
    let book = Book::of("<<cite a b>>").with("content/book.toml", labels);

    let page = book.with("content/w.bib", works).page().words();
    page.has("Roe (o. J. a). T. Dissertation.").has("U. Hg. von Doe, 2. Aufl., Kap. 3.");
}
