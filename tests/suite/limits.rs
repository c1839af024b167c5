//! Input at and past each limit: it is answered or refused, in little memory and stack.

use crate::excesses;
use crate::harness::*;
use crate::sheets::{Sheet, xlsx};

fn check(book: &Book) -> Run {
    capped(book, "check")
}

/// On Linux, runs under a cap of 200 MB on the address space.
fn capped(book: &Book, command: &str) -> Run {
    if !cfg!(target_os = "linux") {
        return book.run(command);
    }
    let script = format!("ulimit -v 200000; exec '{}' {command}", env!("CARGO_BIN_EXE_quadrille"));
    let mut shell = std::process::Command::new("sh");
    Run::of(shell.args(["-c", &script]).current_dir(book.path("")).env("RAYON_NUM_THREADS", "2"))
}

#[test]
fn input_past_each_limit_is_refused_in_200_megabytes() {
    for (chapter, message) in excesses::chapters() {
        check(&Book::of(chapter)).fails(message).says("content/a.md");
    }
}

#[test]
fn runaway_functions_are_refused_in_200_megabytes() {
    for (chapter, message) in excesses::functions() {
        check(&Book::of(chapter)).fails(message).says("content/a.md:2");
    }
}

#[test]
fn the_default_budget_allows_twenty_million_passes_and_deep_recursion() {
    let code = "fn total(n) { let s = 0; for k in 1..n { if k % 3 != 0 { s += k * k % 7 } }; s }
                fn depth(n) = if n == 0 then 0 else 1 + depth(n - 1)
                fn keep(xs, n) = if n == 0 then len(xs) else keep(xs, n - 1)
                check total(20000000) > 0 and depth(4999) == 4999
                check for a in 1..5000, b in 1..4000: a + b > 1
                check keep(repeat(0, 1000000), 4000) == 1000000";
    check(&Book::of(format!("```{{quadrille}}\n{code}\n```\n"))).passes();
}

#[test]
fn the_largest_claims_fit_in_200_megabytes() {
    check(&Book::of("<<check magic(4002).magic>>")).passes();
}

#[test]
fn long_chains_and_deep_markdown_do_not_overflow_the_stack() {
    let chain: String = (0..5000).map(|k| format!("<<let v{k} = v{} + 1>>\n", k + 1)).collect();
    let sum = "+1".repeat(20_000);
    let chapter = format!("{chain}<<let v5000 = 0>>\n\n<<value v0>> <<value 1{sum}>>");
    Book::of(chapter).page().has("5000 20001");

    let (quotes, brackets, roots) =
        ("> ".repeat(20_000), "[a".repeat(50_000), "\\sqrt".repeat(1900));
    Book::of(format!("{quotes}x\n\n{brackets} $ {roots}x")).page().has("<blockquote>");

    Book::of(format!("${}x$", "\\sqrt".repeat(1990) + " ")).run("check").fails("limit of 100");
}

#[test]
fn a_large_grid_is_drawn_small_and_its_data_is_published() {
    let book = Book::of("<<magic 301 id=big>>\n\n<<tour 100 id=long>>");
    let page = book.page().has("href=\"quadrille/data/big.csv\"");
    assert!(page.0.len() < 250_000 && page.0.matches("<text").count() < 5);
    assert_eq!(
        book.read("output/quadrille/data/big.csv").replace(',', " "),
        eval("magic 301").stdout
    );
}

#[test]
fn a_search_that_is_too_large_is_undecided_in_200_megabytes() {
    for search in [
        "search(g in grids(5, 5, 1..25): g.magic).count",
        "search(g in grids(100, 100, 1..10000): g.magic).first",
        "search(q in permutations(1..999): for a in 1..999, b in 1..a: q[a] - q[b] != b).count",
        "search(a in 1..10^17, b in 1..10^17: a < b and b < a + 1).count",
        "search(x in tuples(1..4000, 20000): true).count",
        "tilings([40, 40], polyominoes(2), reuse=true).count",
        "tilings([256, 256], polyominoes(8), reuse=true).first",
    ] {
        let run = check(&Book::of(format!("<<value {search}>>")));
        assert_eq!(run.fails("undecided").stdout, "", "{search}");
    }
    let wordy = "search(x in tuples([text(k) for k in 1..190000], 100): true).first";
    check(&Book::of(format!("<<value {wordy}>>"))).fails("too many values");
    for search in ["search(x in tuples(0..9, 9): true)", "tilings([8, 8], [[1, 2]], reuse=true)"] {
        check(&Book::of(format!("<<value len({search}.all)>>"))).fails("too many solutions");
    }
}

#[test]
fn big_numbers_are_charged_what_they_cost() {
    let long = "grid(1, 500, formula=1/(10^100+j))";
    for work in [
        format!("{long}.row_sums"),
        format!("{long}.transpose.equal_lines"),
        "grid(60, formula=sym(x)/(10^300+60i+j)).semimagic".into(),
    ] {
        check(&Book::of(format!("<<value {work}>>"))).fails("undecided");
    }

    check(&Book::of(format!("<<value sum({long}.cells)>>"))).fails("20000 digits");

    // A short fraction is cheap to add to a long one.
    holds("floor(sum([1/k for k in 1..12367])) == 10 and sum([1/k for k in 1..12366]) < 10");
    // Denominators that share their factors make short sums.
    holds("grid(1, 500, formula=1/2^j).row_sums == [1 - 1/2^500]");
    holds("grid(60, formula=1/(i + j - 1)).row_sums[1] == sum([1/k for k in 1..60])");
}

#[test]
fn a_whole_book_has_one_limit_on_its_memory() {
    let lets = (0..20).map(|k| format!("<<let m{k} = magic({})>>\n", 4000 - 4 * k));
    let book = Book::of(lets.collect::<String>());
    check(&book).fails("this book keeps more than its limit").says("content/a.md:1");
    book.run("check").fails("limit of 256 MiB").says("`memory = 512`");

    let book = Book::of("<<let a = magic(1000)>> <<let b = a>> <<let c = a>> <<let d = a>>");
    book.write("content/book.toml", "memory = 2");
    book.run("check").fails("limit of 2 MiB");
    book.write("content/book.toml", "memory = 6");
    book.run("check").passes();
}

#[test]
fn a_template_without_end_is_refused_in_200_megabytes() {
    let open = "{% for a in range(end=100000) %}{% for b in range(end=100000) %}";
    for (body, message) in [("", "passes of loops"), (&"text ".repeat(100), "32 MiB")] {
        let page = format!("{open}{body}{{% endfor %}}{{% endfor %}}");
        capped(&Book::of("Text").with("templates/chapter.html", page), "build").fails(message);
    }
}

#[test]
fn a_workbook_of_two_million_cells_is_refused_in_200_megabytes() {
    let bytes = xlsx(&[Sheet { rows: vec![vec!["1".into(); 1000]; 2000], ..Sheet::default() }]);
    for reader in READERS {
        check(&Book::of(format!("<<{reader}>>")).with("content/d.txt", &bytes)).fails("limit of");
    }
}

#[test]
fn thousands_of_dead_references_are_all_reported_and_the_first_get_suggestions() {
    let pair = |k| format!("# Part {{#section-{k}}}\n\n<<ref sectoin-{k}>>\n\n");
    let run = check(&Book::of((0..3000).map(pair).collect::<String>()));
    run.fails("3000 errors").says("`section-0`");
}

#[test]
fn work_on_a_large_value_is_never_free() {
    for (value, work) in [
        ("[[[], [[]]] for k in 1..500]", "abs(a)"),
        ("grid(1, 4000, formula=j)", "[a[1], a[1], a[1]]"),
        ("concat([3^9000/7^5000], repeat(0, 200))", "max(a)"),
        ("3^9000/7^5000", "min(a, a)"),
        ("[pi * k for k in 1..10]", "table(a)"),
        ("[sqrt(k) for k in 1..20]", "plot(a)"),
        ("sqrt(2)", "point(a, a)"),
    ] {
        let claim = format!("for a in [{value}]: len([len([{work}]) for k in 1..100]) == 100");
        eval(&format!("check {claim} budget=1000000")).fails("budget of 1000000 steps");
        eval(&format!("check {claim}")).passes();
    }
}

#[test]
fn long_data_is_refused_by_each_reader_before_it_fills_200_megabytes() {
    let long = format!("x,y\n{}", "1,2\n".repeat(700_000));
    for reader in READERS.into_iter().chain(["graph file=d.txt"]) {
        check(&Book::of(format!("<<{reader}>>")).with("content/d.txt", &long)).fails("limit of");
    }

    let records = format!("[{}1]", "{\"a\":1},".repeat(1_900_000));
    let book = Book::of("<<let d = data(\"d.json\")>>").with("content/d.json", records);
    check(&book).fails("limit of 72 MiB").says("d.json:1");
}
