//! Values in the arguments of figures, and other small things that spare an author a workaround.

use crate::harness::*;

#[test]
fn an_argument_of_a_figure_can_hold_values() {
    let book = Book::of(
        "<<table value=\"[[1, 2], [3, 4]]\" id=t headings=\"<<value names>>\" \
         highlight=\"row <<value last>>\">>\n\n\
         <<plot x=1..3 y=x xlabel=\"Up to <<value last + 1>> of <<value 1/2>>\">>\n\n\
         <<let names = ['one', '<b>']>> <<let last = 2>>",
    );
    book.page()
        .has(">one</th>")
        .has("&lt;b&gt;</th>")
        .has("tint1 numeric\">3")
        .has("Up to 3 of 1/2");

    // The snapshot holds what was drawn.
    book.edit("content/a.md", "'one'", "'two'");
    book.run("build").fails("figure `t` differs from its snapshot");
}

#[test]
fn a_value_in_the_formula_of_a_label_is_one_piece() {
    let headed =
        |heading: &str| Book::of(format!("<<table value=[1] headings=\"{heading}\" id=t>>")).page();
    assert_eq!(headed("$x^<<value 10>>$").0, headed("$x^{10}$").0);
    headed("\\<<value 1>>").has("&lt;&lt;value 1");
}

#[test]
fn a_faulty_value_in_an_argument_is_located() {
    let fault =
        |label: &str| Book::of(format!("<<plot x=1..3 y=x xlabel=\"{label}\">>")).run("check");
    fault("<<value lost>>").fails("unknown name `lost`").says("a.md:1:35");
    fault("$<<value -2>>^2$").fails("must be a whole number from 0");
    fault("<<value 1").fails("never closed");
    fault("<<value magic(3)>>").fails("found a grid");
}

#[test]
fn an_option_for_data_is_not_passed_over_in_silence() {
    let run = Book::of("<<table value=\"[[1, 2]]\" row-labels=true>>").run("check");
    run.passes().says("`row-labels=` is for reading data");
}

#[test]
fn a_table_rounds_each_column_in_its_own_way() {
    let table =
        |places: &str| Book::of(format!("<<table value=\"[[1/3, 1/3, 2]]\" places=\"{places}\">>"));
    table("exact, 2, 1").page().has(">1/3<").has(">0.33<").has(">2.0<");
    table("exact, 2").run("check").fails("is for 2 columns, and this table has 3");
    table("1, 2, many").run("check").fails("each column has `exact`");

    Book::of("<<table value=\"{red: 4, blue: 9}\">>").page().has("<td>blue</td>");
}

#[test]
fn a_cell_takes_a_list_apart() {
    let cell =
        |code: &str| Book::of(format!("```{{quadrille}}\n{code}\n```\n\nSo <<value a + c>>."));
    cell("let [a, [_, c]] = [1, [2, 30]]\ncheck c > a").page().has("So 31");
    cell("let [a, c] = [1, 2, 3]").run("check").exits(1).says("a.md:2:");
    cell("let [_, _] = [1, 2, 3]").run("check").fails("must name something");
    cell("let [a, c] = [2, 1]\ncheck c > a").run("check").fails("is false");
}

#[test]
fn a_list_is_a_vector_beside_a_grid() {
    assert_eq!(value("grid([[1, 2], [3, 4], [5, 6]]) * [1, 10]"), "[21, 43, 65]");
    assert_eq!(value("[1, 10] * grid([[1, 2], [3, 4]])"), "[31, 42]");
    eval("value grid([[1, 2]]) * [magic(3), magic(3)]").fails("found a grid");
    eval("value magic(3) * []").fails("no vector");
    eval("value magic(3) * [1, 2]").fails("not 3 and 2");
    eval("check magic(3) * [1, 1, 1] == [15, 15, 14]").fails("is false");
}

#[test]
fn means_and_padded_digits() {
    assert_eq!(value("digits(1729, width=2)"), "[1, 7, 2, 9]");
    eval("value digits(1, width=10^9)").exits(1);
    eval("value mean([])").fails("there is no mean");
    eval("check mean(1..4) == 2").fails("is false");
}

#[test]
fn arrows_lead_to_the_second_vertex_and_are_guarded() {
    let book = Book::of("<<graph edges=\"[['rock', 'scissors']]\" show=arrows id=g>>");
    book.page().has("rock→scissors");

    book.edit(
        "content/a.md",
        "'rock', 'scissors']]\"",
        "'scissors', 'rock']]\" vertices=\"['rock', 'scissors']\"",
    );
    book.run("build").fails("figure `g` differs from its snapshot");
}

#[test]
fn timings_name_the_phases_and_the_directives() {
    let book =
        Book::of("<<magic 3>>\n\n```{quadrille}\nlet total = sum(1..9)\n```\n\n$1 + 1 = 2${check}");
    let run = book.run("build --timings").passes().says("rendering and writing");
    run.says("content/a.md:1  <<magic 3>>")
        .says("content/a.md:4  let total")
        .says("a.md:7  1 + 1 = 2");
    Text(book.run("build").passes().stderr).lacks(" ms");
}

#[test]
fn a_template_that_fails_leaves_no_trace() {
    let book = Book::of("<<magic 3 id=x>>").with("templates/head.html", "{{ nothing }}");
    book.run("build").fails("bad template");
    book.run("check").fails("bad template");
    assert!(!book.has("output") && !book.has("tests"));
}
