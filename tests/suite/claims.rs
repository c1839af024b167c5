use crate::harness::*;

#[test]
fn each_kind_of_false_claim_gives_its_witness() {
    for (claim, witness) in [
        ("grid(hire8-printed).magic", "12 numbers repeat; every line does sum to 260"),
        ("grid(franklin).equal_sums", "the main diagonal sums to 228, not 260"),
        ("grid([[1, 2], [3, 4], [1, 2]]).equal_lines", "row 2 sums to 7, not 3"),
        ("grid(sagrada-familia).semimagic", "14 appears twice, at (1, 2) and (1, 3)"),
        ("grid(2, 3, formula=1).magic", "2×3, not square"),
        ("(magic(3) + 1).normal", "10 at (3, 2) is not from 1 to 9"),
        ("magic(9, method=horse).pandiagonal", "14 of the 16 broken diagonals miss"),
        ("magic(khajuraho).associative", "(1, 2) and (4, 3) sum to 27, not 11"),
        ("magic(durer).most_perfect", "the 2×2 block from (1, 2) sums to 26, not 34"),
        ("magic(5).bordered", "the inner square of order 3 is not magic"),
        ("magic(3).bimagic", "with its entries squared"),
        ("grid([[1, 2], [1, 2]]).latin", "1 appears twice in column 1"),
        ("magic(3).latin", "is not in row 1"),
        ("grid([[1, 0], [0, 0]]).partial_latin", "1 is in 1 of the 2 rows"),
        ("grid([[1, 1], [0, 0]]).satin", "row 1 has 2 entries"),
        ("magic(5).tour", "from 1 at (1, 3) to 2 at (5, 4) is not a knight's move"),
        ("tour(beverley).closed", "from 64 at (8, 3) to 1 at (1, 1)"),
        ("tour(euler).cyclic", "sums to"),
        ("tour(beverley).symmetric", "no turn or reflection"),
        ("same_path(tour(euler), tour(roget))", "makes a move"),
        ("congruent(magic(4), magic(khajuraho))", "none of the 8"),
        ("1/3 + 1/6 == 1", "1/2 on the left and 1 on the right"),
        ("2 != 2", "both sides are 2"),
        ("1 < 2 < 2", "2 < 2 is false"),
        ("4 in [1, 2]", "4 is not in [1, 2]"),
        ("[1, 2] == [1, 3]", "item 2 is 2 on the left and 3 on the right"),
        ("magic(4) == magic(durer)", "cell (1, 2) is 2 on the left and 3 on the right"),
        ("not magic(3).magic", "`magic(3).magic` does hold"),
        ("1 == 2 or 3 == 4", "3 on the left and 4 on the right"),
        ("for n in 3..9: magic(n).associative", "at n = 6:"),
        ("for a in 1..3, b in 1..3: a + b < 5", "at a = 2, b = 3:"),
        ("exists n in 1..9: n^2 == 2", "each of the 9 cases"),
        ("not (exists n in 1..9: n^2 == 49)", "for n = 7"),
        ("all([true, false])", "item 2 is false"),
        ("sym(2A + B == A + B)", "which leaves A"),
        ("form(2).equal_sums", "which leaves 2A - Z"),
        ("form(bergholt).pandiagonal given a == b", "which leaves"),
        (
            "solid(octahedron, labels=1..8).magic",
            "the vertex with 1 + 2 + 3 + 4 sums to 10, not 18",
        ),
    ] {
        eval(&format!("check {claim}")).fails("is false").says(witness);
    }
}

#[test]
fn faults_in_expressions_are_located_errors() {
    for (expression, column, message) in [
        ("1 + nonesuch", 13, "unknown name `nonesuch`"),
        ("10 / (2 - 2)", 14, "division by zero"),
        ("mod(1, 0)", 9, "division by zero"),
        ("0^-1", 9, "division by zero"),
        ("1 + true", 9, "`+` does not apply to a number and a claim"),
        ("magic(3) == 15", 9, "cannot compare a grid with a number"),
        ("magic(3).rnak", 18, "did you mean `rank`?"),
        ("magic(3).total", 18, "does not apply to a grid"),
        ("magic(3)[4, 1]", 9, "from 1 to 3"),
        ("2^(1/2)", 9, "whole number"),
        ("sym(2 ^ b)", 13, "cannot have symbols"),
        ("sym(a) != 5", 9, "depends on the symbols"),
        ("1 = 1", 11, "write `==`"),
        ("(1 + ", 14, "expected a value"),
        ("for n in 9..3: n > 0", 9, "has no cases"),
        ("a == 1 given a == 1 and a == 2", 33, "contradict"),
        ("count_tours(6) budget=1000", 9, "undecided"),
    ] {
        Book::of(format!("# A\n\n<<value {expression}>>\n"))
            .run("check")
            .fails(message)
            .says(&format!("content/a.md:3:{column}\n"));
    }
}

#[test]
fn a_false_claim_names_its_line_and_only_the_false_part() {
    Book::of("# A\n\n<<magic 4 expect=\"associative and pandiagonal\">>")
        .run("build")
        .fails("content/a.md:3:35");
}

#[test]
fn naming_the_unasked_claim_replaces_it_and_nothing_else_does() {
    eval("magic 8 method=hire variant=printed expect=\"not magic\"").passes();
    eval("magic 8 method=hire variant=printed expect=equal_sums").fails("claim `magic` is false");
    eval("magic 8 method=hire variant=printed expect=\"magic(3).magic\"")
        .fails("claim `magic` is false");
    eval("magic 3 expect=\"not magic\"").fails("does hold");
}

#[test]
fn names_work_before_their_definition_and_across_chapters() {
    let book = Book::of("<<let n = 2>>\n\nIt is <<value n * twice>>.").with(
        "content/b.md",
        "<<let n = 5>><<let twice = 2 * my_square.constant>>\n\n<<magic 3 id=my-square>>",
    );
    book.page().has("It is 60.");
    book.write("content/c.md", "<<value n>>");
    book.run("check").fails("defined in several other chapters");
}

#[test]
fn a_cycle_is_one_error_that_names_its_members() {
    let run = Book::of(
        "<<let a = b + 1>>\n\n<<grid 2 formula=a id=c>>\n\n<<let b = c[1, 1]>>\n\n<<value a>>",
    )
    .run("check")
    .fails("a needs b needs c needs a");
    assert_eq!(run.stderr.matches("error").count(), 1);
    Book::of(
        "<<magic 3 id=p expect=\"self != q\" differs=q>>\n\n\
         <<magic lo-shu id=q expect=\"self != p\">>",
    )
    .run("check")
    .passes();
}

#[test]
fn values_print_in_prose_captions_cells_and_mathematics() {
    let book = Book::of(
        "<<magic 3 id=m caption=\"Sum <<value m.constant>>\">>\n\n\
         | a |\n|---|\n| <<value 143 digits=dozenal>> |\n\n\
         $x = <<value -7/2>>$ <<value [1, 2, 21] format=words>> \
         <<value 2/3 places=2>> <<value -1234567 format=grouped>>",
    );
    book.page()
        .has("Sum 15")
        .has("<td>YY</td>")
        .has("<mfrac><mn>7</mn><mn>2</mn></mfrac>")
        .has("one, two and twenty-one 0.67 −1,234,567");
    Book::of("$<<check true>>$").run("check").fails("only `value` works inside mathematics");
}

#[test]
fn an_equation_of_figures_is_checked_and_drawn() {
    let book = Book::of(
        "<<let A = floor((magic(5) - 1) / 5)>><<let B = mod(magic(5) - 1, 5)>>\
         <<let M = magic(5)>>\n\n<<equation M = 5·A + B + 1>>",
    );
    book.page().words().has("M\n=5·").has("A\n+");
    book.edit("content/a.md", "B + 1>>", "B + 2>>");
    book.run("check").fails("cell (1, 1) is 17 on the left and 18 on the right");
}

#[test]
fn the_checks_page_lists_every_claim_with_a_link() {
    let book =
        Book::of("<<magic 4 id=four expect=\"not pandiagonal\">>\n\nSo<<check 1 + 1 == 2>>.");
    book.page().has("class=\"check\"");
    book.main("checks.html")
        .has("a.html#four")
        .has("a.html#_check-")
        .words()
        .has("holds magic")
        .has("not pandiagonal (the broken")
        .has("holds 1+1=21 + 1 == 2");
}

#[test]
fn marks_tint_and_hide_the_right_cells() {
    for (marks, snapshot) in [
        (
            "highlight=\"row 2, cell 1,3\"",
            "highlight: row 2 at 2,1 2,2 2,3 2,4\nhighlight: cell 1,3 at 1,3\n",
        ),
        ("highlight=\"broken 2\"", "at 1,2 2,3 3,4 4,1\n"),
        ("highlight=\"block 4 4 2 2\"", "at 1,1 1,4 4,1 4,4\n"),
        ("highlight=swapped", "at 1,1 1,4 2,2 2,3 3,2 3,3 4,1 4,4\n"),
        ("highlight=\"numbers 1-2\"", "at 1,2 4,4\n"),
        ("differs=magic(durer)", "at 1,2 1,3 2,2 2,3 3,2 3,3 4,2 4,3\n"),
        ("mask=\"grid(4, formula=i > 1)\"", "hidden: 1,1 1,2 1,3 1,4\n"),
    ] {
        let book = Book::of(format!("<<magic 4 id=x {marks}>>"));
        book.page();
        Text(book.read("tests/snapshots/figures/x.snap")).has(snapshot);
    }
    assert_eq!(eval_svg("magic 5 first=7 show=arrows").matches("<text").count(), 7);
    assert_eq!(eval_svg("magic 5 first=7 show=arrows").matches("<polygon").count(), 6);
    Text(eval_svg("grid franklin show=sums")).has("f-miss").has(">292<");
    assert_eq!(eval("magic 3 first=2").stdout, ". 1 .\n. . .\n. . 2\n");
    eval("magic 4 highlight=\"row 5\"").fails("from 1 to 4");
    eval("magic 4 show=solution").fails("unknown `show` option");
}

fn eval_svg(directive: &str) -> String {
    Book::empty().eval_as(directive, "svg").passes().stdout
}

#[test]
fn an_unwritten_product_is_read_as_usual_or_refused() {
    holds("2^2(3) == 12 and 2(3)^2 == 18 and 2^-1 == 1/2 and 2^3^2 == 512 and 3²(2) == 18");
    holds("for n in 3..5: sum(magic(n)) == n^2(n^2 + 1)/2");
    for unclear in ["1/2(3)", "6 / -2(1 + 2)", "1/2^2(3)", "sym(2^2k)"] {
        eval(&format!("value {unclear}")).fails("add brackets");
    }
}

#[test]
fn symbols_leave_lists_and_grids_undecided_too() {
    for claim in ["[sym(A)] != [sym(B)]", "grid([[sym(A)]]) != [[1]]", "form(2) != form(2).mirror"]
    {
        eval(&format!("check {claim}")).fails("depends on the symbols");
    }
    holds("sym([A, A + 1] != [B, A]) and form(2) != form(2) + 1 and form(2) != form(3)");
}

#[test]
fn a_number_format_is_applied_or_refused() {
    assert_eq!(value("1234567/1234568 format=grouped"), "1,234,567/1,234,568");
    eval("value sym(12A + 10) digits=dozenal").fails("does not apply");
    eval("value magic(4) digits=dozenal").fails("does not apply");
}
