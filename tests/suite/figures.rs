//! What a reader sees of a figure is what was checked, in every form of it and in any language.

use crate::harness::*;

const CONDITIONAL: &str = "<<let F = form(2)>>\n\n<<equation F = F.mirror given Z == 2A id=e>>\n";

fn svg(directive: &str) -> Text {
    Text(Book::empty().eval_as(directive, "svg").passes().without_warnings().stdout)
}

#[test]
fn an_equation_is_drawn_with_the_brackets_that_its_values_need() {
    let book =
        Book::of("<<let A = grid([[4]])>><<let h = 1/2>>\n\n<<equation (-2)^2·A = 16·A·h^2 id=e>>");
    book.page().has("font-size=\"15\"").words().has("(−2)2·4A=16·4A·(1/2)2");
    svg("equation 2^grid([[3]]) = grid([[8]])").words().has("2^\n");

    book.run("export figures --output out --format latex").passes();
    Text(book.read("out/e.tex").replace('\n', "")).has("(-2)^{2}\\cdot").has("(1/2)^{2}");
}

#[test]
fn an_equation_states_its_conditions_in_every_form() {
    let book = Book::of(CONDITIONAL);
    book.page().has("An equation of grids, given Z = 2A:").words().has("givenZ = 2A");

    book.run("export figures --output out --format svg,csv,json,latex,text").passes();
    Text(book.read("out/e.svg")).words().has("givenZ = 2A");
    Text(book.read("out/e.csv")).has("given,Z,'=,2A");
    Text(book.read("out/e.json")).has(r#""given":["Z = 2A"]"#);
    Text(book.read("out/e.tex")).has("\\mbox{given } Z = 2A");
    Text(book.read("out/e.txt")).has("given");
}

#[test]
fn a_changed_condition_needs_an_erratum_unless_the_record_never_had_it() {
    let book = Book::of(CONDITIONAL);
    book.run("release --name first --date 2026-01-31").passes();
    let record = book.read("content/editions/first.json");

    book.edit("content/a.md", "Z == 2A", "Z == 2A and A == 1");
    book.run("accept --all").passes();
    book.run("check").fails("has changed since the edition");

    let record: serde_json::Value = serde_json::from_str(&record).unwrap();
    let mut content = record["articles"][0]["things"][2]["form"].clone();
    assert!(content["figure"].as_object_mut().unwrap().remove("settings").is_some());

    let early = serde_json::json!({
        "format": 1, "name": "first", "date": "2026-01-31", "sequence": 1, "errata": [],
        "items": [{"key": "e", "named": true, "chapter": "a.md", "content": content}],
    });
    book.write("content/editions/first.json", early.to_string());
    book.run("check --locked").passes();
}

#[test]
fn an_equation_is_exported_as_clean_data() {
    let book = Book::of("<<let M = grid([[1, 2], [3, 4]])>>\n\n<<equation 2·M = M + M id=e>>");
    book.page().has(r#"data-rows="  M   M   M |2 · 1 2 = 1 2 + 1 2|  3 4  3 4  3 4""#);

    book.run("export figures --output out --format csv,json").passes();
    assert_eq!(book.read("out/e.csv"), ",,M,,,M,,,M,\n2,·,1,2,'=,1,2,'+,1,2\n,,3,4,,3,4,,3,4\n");

    let json: serde_json::Value = serde_json::from_str(&book.read("out/e.json")).unwrap();
    assert_eq!(json["terms"][0], serde_json::json!({ "value": 2 }));
    assert_eq!(json["terms"][2], serde_json::json!({ "name": "M", "cells": [[1, 2], [3, 4]] }));
    Text(json.to_string()).lacks("[M]").lacks("{=}");
}

#[test]
fn heat_is_drawn_together_with_whatever_else_is_asked_for() {
    svg("magic 4 show=heat").has("f-heat9").lacks(">34<").lacks(">16<");
    svg("magic 4 show=heat,sums").has("f-heat9").has(">34<").lacks(">16<");
    svg("magic 4 show=heat,numbers").has("f-heat4").has(">16<");
    svg("magic 4 show=heat,coordinates").has("f-heat9").has(">d<");
    svg("magic 8 show=heat,quads").has("f-heat4").has("s-faint");
    svg("tour 6 show=heat,path").has("f-heat4").has("s-path");
    svg("magic 3 show=heat,arrows").has("f-heat4").has("<polygon");
    assert_eq!(svg("tour 5 show=path,arrows").0.matches("<polygon").count(), 24);
}

#[test]
fn heat_does_not_give_hidden_cells_away() {
    let shaded = |directive| svg(directive).0.matches("<rect").count();
    assert_eq!(shaded("magic 3 show=heat") - shaded("magic 3 show=heat first=2"), 7);
}

#[test]
fn whatever_is_asked_for_and_not_drawn_gets_a_warning() {
    for (directive, warning) in [
        ("magic 40 show=numbers", "too large to be drawn with its numbers"),
        ("magic 40 show=quads", "with its quads"),
        ("magic 40 show=arrows", "with its arrows"),
        ("magic 28 show=coordinates", "with its coordinates"),
        ("tour 40 show=path,heat", "with its heat"),
        ("tour 130 show=path", "with its path"),
        ("form 2 show=heat", "symbols have no size"),
        ("solid compass label=nodes show=flat", "never flat"),
    ] {
        eval(directive).passes().says(warning);
    }
    eval("magic 40").passes().without_warnings();
}

#[test]
fn alt_text_keys_and_legends_can_be_translated_without_touching_snapshots() {
    let book = Book::of(
        "<<magic 3 highlight=\"rows 1 2, diagonals\">>\n\n<<solid cube>>\n\n\
         <<magic 4 show=heat>>\n\n<<tour kumar-fig20>>\n\n<<sudoku 4>>",
    );
    book.run("release --name first --date 2026-01-31").passes();

    book.write(
        "content/book.toml",
        r#"language = "de"
        [labels]
        alt_grid = "Ein Gitter, {rows} mal {columns}. Zeilen: {data}"
        alt_puzzle = "Ein {name}: {data}"
        alt_solid = "Der {shape}: {data}"
        solid_cube = "Würfel"
        solid_front = "vorn"
        key_rows = "Zeilen {list}"
        key_diagonals = "die <Diagonalen>"
        shaded = "nach Größe getönt"
        stand_in = "Ein berechneter Ersatz"
        stand_in_brief = "Ersatz""#,
    );
    book.run("build --locked --deny-warnings").passes();
    book.main("a.html")
        .has("Ein Gitter, 3 mal 3. Zeilen: 8 1 6; 3 5 7; 4 9 2.")
        .has("Ein sudoku: ")
        .has("Der Würfel: ")
        .has(">vorn<")
        .has(">Zeilen 1 2<")
        .has(">die &lt;Diagonalen&gt;<")
        .has(">nach Größe getönt<")
        .has(">Ein berechneter Ersatz<")
        .has("aria-label=\"Ersatz. ");

    book.edit("content/book.toml", "{columns}", "{spalten}");
    book.run("check").fails("unknown gap `spalten`").says("book.toml:3");
}

#[test]
fn a_claim_that_tests_no_case_is_published_without_a_tick() {
    let book = Book::of(
        "So<<check all([magic(n).pandiagonal for n in 9..3])>>.\n\n\
         <<grid 2 formula=1 expect=\"for n in 3..9: for k in n..2: false\">>",
    );
    book.run("build").passes().says("tests no case");
    book.main("a.html").lacks("class=\"check\"").lacks("verified").lacks("n..2");
    book.main("checks.html").has("not tested").lacks("class=\"holds");
    book.run("check --deny-warnings").fails("tests no case");
}

#[test]
fn a_claim_from_before_a_transform_says_so() {
    let book = Book::of("<<tour beverley transform=reverse id=t>>");
    book.page().has("before the transform: ");
    Text(book.read("tests/snapshots/figures/t.snap")).has("claim: before the transform: semimagic");
}

#[test]
fn the_printed_labels_can_be_pasted_into_the_settings_and_change_nothing() {
    let book = Book::of("<<magic 3 highlight=diagonals>>\n\n<<tour beverley transform=reverse>>");
    book.run("build").passes();
    let english = book.site();

    book.write("content/book.toml", book.run("labels").passes().says("alt_grid = ").stdout);
    book.run("build --locked --deny-warnings").passes();
    assert!(book.site() == english);

    book.edit("content/book.toml", "before the transform", "zuvor");
    book.page().has("zuvor: semimagic");
}
