//! What a reader finds behind a mark, and in the list of checks.

use crate::harness::*;

/// The words of the panel that a chapter's only tick opens.
fn opened(book: &Book) -> Text {
    let page = book.page().0;
    let (_, panel) = page.split_once("<div class=\"grounds\"").expect("no mark opens anything");
    Text(format!("<div{panel}")).words()
}

fn checks(book: &Book) -> Text {
    book.run("build").passes();
    book.main("checks.html")
}

/// Where the link on a name in some markup leads.
fn target(markup: &str, name: &str) -> String {
    let (before, _) = markup.split_once(&format!("\">{name}</a>")).expect(name);
    before.rsplit('"').next().unwrap().into()
}

#[test]
fn a_tick_opens_its_claim_and_the_meaning_of_each_name_without_scripts() {
    let book = Book::of("<<let Q = primes(30)>>\n\nThere are ten.<<check len(Q) == 10>>");
    book.page()
        .has("<button type=\"button\" class=\"check\"")
        .has("popovertarget=\"_evidence1\"")
        .has("<div class=\"grounds\" id=\"_evidence1\" popover=\"auto\">")
        .has("<mn>10</mn>");
    opened(&book).has("len(Q) == 10").has("let Q = primes(30)").has("The number of items");
}

#[test]
fn a_false_claim_has_no_evidence_because_it_has_no_page() {
    let book = Book::of("<<let Q = primes(30)>>\n\nThere are nine.<<check len(Q) == 9>>");
    book.run("build").fails("is false");
    assert!(!book.has("output/checks.html"));
}

#[test]
fn a_name_leads_to_its_figure_or_to_its_definition_wherever_that_is() {
    let book = Book::of(
        "<<magic 3 id=three>>\n\n```{quadrille show=none}\n# Twice a number.\n\
         fn double(n) { n + n }\n```\n\nSo.<<check double(three[1, 1]) == other + shared>>",
    )
    .with("content/b.md", "# B\n\n## Later\n\n<<let base = 5>> <<let other = 2 * base>>")
    .with("content/code.qd", "let shared = 6\nlet unused = 1");

    let page = book.page().0;
    assert_eq!(target(&page, "three"), "#three");

    let list = book.main("checks.html").0;
    for (name, code) in
        [("double", "# Twice a number."), ("other", "let other"), ("shared", "code.qd")]
    {
        let id = target(&page, name).replace("checks.html#", "");
        let (_, entry) = list.split_once(&format!("id=\"{id}\"")).expect(name);
        Text(entry.split("</div>").next().unwrap().into()).has(code);
    }
    Text(list).has("let base = 5").has("href=\"b.html#later\"").lacks("unused");
}

#[test]
fn a_variable_is_not_linked_to_the_definition_that_it_hides() {
    let book = Book::of("<<let n = 4>>\n\nA.<<check n == 4 and (for n in 1..3: n < 4)>>");
    let list = checks(&book).0;
    assert_eq!(list.matches("\">n</a>").count(), 1, "{list}");
}

#[test]
fn a_property_is_explained_as_what_it_was_when_it_ran() {
    opened(&Book::of("A.<<check cube(3).magic>>")).has("pillars").lacks("two diagonals");
    opened(&Book::of("A.<<check magic(3).magic>>")).has("two diagonals").has("by order and method");
    opened(&Book::of("A.<<check {count: 2}.count == 2>>")).lacks("The number of");

    let own = "```{quadrille}\nfn sqrt(x) { x }\n```\n\nA.<<check sqrt(4) == 4>>";
    opened(&Book::of(own)).has("fn sqrt(x)").lacks("square root");
    Book::of(own).page().lacks("<msqrt>");
}

#[test]
fn evidence_tells_proved_from_tested_and_from_worked_out() {
    let cases = [
        ("6 * 7 == 42", "holds"),
        ("for n in 1..9: n^2 >= n", "tested"),
        ("1 < 2 and (for n in 1..9: n > 0)", "tested"),
        ("exists n in 1..9: n^2 == 49", "holds"),
        ("sym((a + b)^2 == a^2 + 2a * b + b^2)", "proved"),
        ("a == 2 given a + 1 == 3", "proved"),
        ("not sym(a == b)", "holds"),
        ("not (x == y) given z == 1", "holds"),
        ("sym(x + x == 3x) or 5 == 5", "holds"),
        ("len(distinct(sym([x, y]))) == 2", "holds"),
    ];
    for (claim, word) in cases {
        let words = opened(&Book::of(format!("A.<<check {claim}>>"))).0;
        let found: Vec<_> =
            ["holds ", "tested", "proved"].into_iter().filter(|own| words.contains(own)).collect();
        assert_eq!(found.concat().trim(), word, "{claim}: {words}");
    }
}

#[test]
fn supplied_data_is_named_however_far_behind_a_claim_it_is() {
    let book = |text: &str| Book::of(text).with("content/n.csv", "1,2\n3,4\n");

    opened(&book("<<grid file=n.csv expect=\"sum(self) == 10\">>")).has("supplied").has("n.csv");
    opened(&book("<<grid expect=\"sum(self) == 3\">>\n```\n1 2\n```")).has("typed it in");
    opened(&book("A.<<check magic(durer).magic>>")).has("supplied").has("Dürer");
    opened(&book("A.<<check magic(4).magic>>")).lacks("supplied");

    let far =
        book("<<let g = grid(file=\"n.csv\")>> <<let f(k) = k * sum(g)>>\n\n$f(2) = 20${check}");
    opened(&far).has("supplied").has("let f(k)");
    checks(&far).has("It is from the file n.csv.");
}

#[test]
fn the_list_of_checks_quotes_the_sentence_of_each_mark() {
    let book = Book::of(
        "First. G. P. Jelliss found *two* of $x^2$,<<check 2 == 2>> \
         as Euler et al. (cf. Fig. 3) did. Not this.\n\
         Then a stop.<<check 3 == 3>> Nor this.\n\n\
         | a | b |\n|---|---|\n| row | yes<<check 4 == 4>> |\n\n\
         <<magic 3 caption=\"A caption.\">>",
    );
    checks(&book)
        .has("<q>G. P. Jelliss found <em>two</em> of <math>")
        .has(", as Euler et al. (cf. Fig. 3) did.</q>")
        .has("<q>Then a stop.</q>")
        .has("<q>row · yes</q>")
        .has("<q>A caption.</q>")
        .lacks("First")
        .lacks("Not this")
        .lacks("Nor this");
}

#[test]
fn print_holds_the_list_of_checks_only_if_asked() {
    let book = Book::of("True.<<check 1 < 2>>");
    book.run("build").passes();
    book.main("print.html").has("href=\"checks.html#").lacks("<q>");

    book.write("content/book.toml", "print-checks = true");
    book.run("build").passes();
    book.main("print.html")
        .has("<q>True.</q>")
        .has("class=\"check\" id=\"p1-")
        .lacks("checks.html#");
}

#[test]
fn an_authors_text_stays_text_in_evidence() {
    let book = Book::of("<<let s = \"<b>&\">>\n\nA \\<i>.<<check len(s) == 4 and s != \"<u>\">>");
    book.page().has("&lt;b&gt;&amp;").lacks("<b>").lacks("<u>");
    book.main("checks.html").lacks("<b>").lacks("<u>").lacks("<i>");
}

#[test]
fn notation_is_used_only_where_it_means_what_was_checked() {
    let of_expressions = Book::of("A.<<check not sym(x^2 == x)>>");
    of_expressions.page().has("It compares expressions").lacks("<math");

    Book::of("A.<<check abs(grid([[1]])) == grid([[1]])>>").page().lacks(">|<");
    let field = "<<let steps(x) = 0>> <<let r = {steps: 9}>>\n\nA.<<check r.steps == 9>>";
    opened(&Book::of(field)).lacks("let steps");
}

#[test]
fn the_list_of_checks_gives_no_solution_away() {
    let book = Book::of(
        "<<problem solution=end>>\nWhy?<<check 1 < 2>>\n<<end>>\n\n\
         <<solution>>\nIt is 4242.<<check 4242 == 42 * 101>>\n<<end>>",
    );
    let list = checks(&book).0;
    let (open, folded) = list.split_once("<details").unwrap();
    assert!(open.contains("Why?") && !open.contains("4242") && folded.contains("It is 4242."));
}
