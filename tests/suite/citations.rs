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
