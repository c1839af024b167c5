//! Problems, and where their solutions are shown.

use crate::harness::*;
use crate::publishing::assert_links_work;

fn posed(place: &str) -> Book {
    Book::of(format!(
        "# A\n\n<<problem id=p solution={place}>>\nWhich?\n<<end>>\n\n\
         <<solution>>\nThis one.<<check 1 < 2>>\n\n<<magic 3 id=answer>>\n<<end>>\n\n\
         See <<ref answer>>.\n"
    ))
}

#[test]
fn a_solution_is_shown_folded_or_gathered_with_links_both_ways() {
    let book = posed("shown");
    book.page().has("This one.").lacks("<details class=\"block").has("href=\"#p\"");
    assert!(!book.has("output/solutions.html"));
    assert_links_work(&book);

    let book = posed("folded");
    // Print hides a link to a solution, and must not hide the problem's title with it.
    book.page().has("This one.").has("<details class=\"block").lacks("solution-link");
    assert_links_work(&book);

    let book = posed("end");
    book.page().lacks("This one.").lacks("<svg").has("href=\"solutions.html#").has("answer\">");
    book.main("solutions.html").has("This one.").has("a.html#p").has("<svg");
    assert_eq!(book.main("print.html").0.matches("This one.").count(), 1);
    assert_links_work(&book);
}

#[test]
fn a_false_claim_in_a_hidden_solution_stops_the_build() {
    for place in ["folded", "end"] {
        let book = posed(place);
        book.edit("content/a.md", "1 < 2", "2 < 1");
        book.run("build").fails("is false");
    }
}

#[test]
fn a_solution_may_answer_a_problem_of_another_chapter() {
    let book = Book::of("# A\n\n<<problem id=p>>\nWhich?\n<<end>>\n")
        .with("content/b.md", "# B\n\n<<solution for=p>>\nThis one.\n<<end>>\n");
    book.page().has("b.html#");
    book.main("b.html").has("a.html#p");
    assert_links_work(&book);

    book.edit("content/b.md", "for=p", "for=q");
    book.run("build").fails("unknown id `q`").says("b.md:3");
}

#[test]
fn a_promised_solution_must_be_there() {
    Book::of("<<problem solution=end>>\nWhich?\n<<end>>")
        .run("check")
        .says("has no `<<solution>>`");
    posed("later").run("check").fails("`later`");
}
