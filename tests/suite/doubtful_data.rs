//! Data that could be read in two ways gets a message, and other programs' matrices are read.

use crate::harness::*;

fn with_data(text: &str) -> Book {
    Book::empty().with("d.txt", text)
}

#[test]
fn a_column_that_is_taken_for_row_numbers_gets_a_warning_that_says_how_to_choose() {
    let book = with_data("n,steps,peak,odd\n1,0,1,1\n2,1,2,1\n3,7,16,3\n");
    book.eval("grid file=d.txt").passes().says("taken for row numbers").says("row-labels=");

    let read = |choice| book.eval(&format!("grid file=d.txt row-labels={choice}"));
    assert_eq!(read(true).without_warnings().stdout, "0 1 1\n1 2 1\n7 16 3\n");
    assert_eq!(read(false).without_warnings().stdout, "1 0 1 1\n2 1 2 1\n3 7 16 3\n");
    book.eval("check len(table(file=\"d.txt\").rows[1]) == 4").passes().without_warnings();
    book.eval("check len(data(\"d.txt\")[1].keys) == 4").passes().without_warnings();
}

#[test]
fn a_comment_that_looks_like_a_row_gets_a_warning() {
    // A board and `data` have no comments, so they keep the row.
    with_data("x,y\n5,6\n# 1,2\n").eval("check len(data(\"d.txt\")) == 2").passes();
    let walled = with_data("5 6 7\n# 1 2\n");
    walled.eval("board file=d.txt").passes().says("1 2").without_warnings();

    for reader in ["grid file=d.txt", "table file=d.txt", "plot file=d.txt"] {
        with_data("x,y\n5,6\n# 1,2\n8,9\n7,3\n").eval(reader).says("skipped as a comment");
        let remarked = with_data("# Counted in 2020\nx,y\n5,6\n8,9\n7,3\n");
        remarked.eval(reader).passes().without_warnings();
    }
}

#[test]
fn the_hashes_of_a_narrow_column_are_an_error() {
    for text in ["x,y\n5,6\n###,2\n8,9", "x\ty\n5\t6\n#####\t2\n8\t9", "x,y\n5,6\n2,###\n8,9"] {
        for reader in
            ["grid file=d.txt", "table file=d.txt", "plot file=d.txt", "value data(\"d.txt\")"]
        {
            with_data(text).eval(reader).fails("###").says("d.txt:3");
        }
    }
    with_data("5,6\n###,2\n8,9\n").eval("board file=d.txt").fails("###");
    with_data("###\n#.#\n###\n").eval("board file=d.txt").passes().without_warnings();
}

#[test]
fn a_second_grid_or_table_in_one_file_gets_a_warning() {
    for gap in ["", ",,"] {
        let book = with_data(&format!("8,1,6\n3,5,7\n4,9,2\n{gap}\n2,7,6\n9,5,1\n4,3,8\n"));
        for reader in ["grid file=d.txt", "board file=d.txt"] {
            book.eval(reader).passes().says("a second grid").says("d.txt:5");
        }
    }
    for reader in ["table file=d.txt", "value data(\"d.txt\")"] {
        with_data("x,y\n1,5\n2,6\n\nu,v\n3,7\n4,8\n").eval(reader).says("a second table");
    }

    for one_grid in ["1 2 3 4\n3 4 1 2\n\n2 1 4 3\n4 3 2 1\n", "8 1\n\n3 5\n\n4 9\n"] {
        with_data(one_grid).eval("grid file=d.txt").passes().without_warnings();
    }
}

#[test]
fn a_title_above_a_table_or_a_board_gets_a_warning() {
    let book = with_data("Annual report,,\nname,steps,peak\nalpha,111,9232\n");
    for reader in ["table file=d.txt", "board file=d.txt"] {
        book.eval(reader).passes().says("looks like a title").says("d.txt:1");
        book.eval(&format!("{reader} header=true")).passes().without_warnings();
    }
    with_data(",count\nalpha,3\n").eval("table file=d.txt").passes().without_warnings();
}

#[test]
fn a_fraction_that_was_saved_as_a_long_decimal_gets_a_warning() {
    for text in ["x,y\n5,0.333333333333333\n7,2\n", "x;y\n5;0,3333333333333333\n7;2\n"] {
        for reader in READERS {
            with_data(text).eval(reader).passes().says("not as 1/3").says("d.txt:2");
        }
    }
    for text in ["3.14159265358979 0.125", "1,333333333333333\n2,7"] {
        with_data(text).eval("grid file=d.txt").passes().without_warnings();
    }
}

#[test]
fn a_solids_sheet_reads_back_however_it_is_saved() {
    let sheet = Book::empty().eval_as("solid octahedron", "csv").passes().stdout;
    let quoted = format!("\"{}\"", sheet.trim().replace(',', "\",\"").replace('\n', "\"\n\""));
    let titled = format!("My solid,,,,,\n,,,,,\n{}", sheet.to_uppercase());

    for text in [quoted, titled, sheet.replace(',', ";").replace('.', ",")] {
        let read = with_data(&text).eval("solid octahedron file=d.txt").passes().stdout;
        assert_eq!(read, eval("solid octahedron").stdout);
    }
    let twice = sheet.replace("\n2,", "\n1,");
    with_data(&twice).eval("solid octahedron file=d.txt").fails("a second time").says("d.txt:3");
}

#[test]
fn a_mixed_fraction_is_one_number() {
    for text in ["1,2 1/2\n3,-4 1/2\n", "1\t2 1/2\n3\t-4 1/2\n", "[1 5//2; 3 -9//2]"] {
        let book = with_data(text);
        let run = book.eval("grid file=d.txt").passes().without_warnings();
        assert_eq!(run.stdout, "1 5/2\n3 -9/2\n");
        book.eval("board file=d.txt expect=\"sum(cells) == 2\"").passes();
    }
    with_data("1\t2 3/2\n3\t4\n").eval("grid file=d.txt").fails("`2 3/2` is not a number");
    with_data("1,50%\n3,4\n").eval("grid file=d.txt").fails("write `50/100`");
}

#[test]
fn a_space_that_could_be_inside_a_number_gets_a_warning() {
    for reader in ["grid file=d.txt", "board file=d.txt", "table file=d.txt", "plot file=d.txt"] {
        with_data("1,2 500\n3,4 500\n").eval(reader).says("could be one number");
        with_data("1 1/2  2 1/2\n3 1/2  4 1/2\n").eval(reader).says("one mixed fraction");
        with_data("1,5 2,5\n3,5 4,5\n").eval(reader).passes().without_warnings();
        with_data("1/2   1 1/3\n  2   3   4\n").eval(reader).passes().without_warnings();
    }
}

#[test]
fn digits_that_a_page_keeps_apart_or_hides_are_not_joined() {
    let read = |cell: &str| {
        let html = format!("<table><tr><td>5<td>{cell}<tr><td>3<td>4</table>");
        with_data(&html).eval("grid file=d.txt")
    };
    for key in ["<span style='display: none'><span>0</span>3</span>", "<span hidden>3</span>"] {
        assert_eq!(read(&format!("{key}7")).passes().stdout, "5 7\n3 4\n");
    }
    read("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>").fails("MathML");
}

#[test]
fn a_root_is_no_heading() {
    for text in ["√2 √3\n1 2\n3 4\n", "√2,1,2\n√3,3,4\n√5,5,6\n"] {
        with_data(text).eval("grid file=d.txt").fails("`√2` is not a number");
    }
}

#[test]
fn what_was_typed_at_a_console_is_no_row_of_a_board_or_a_table() {
    for reader in ["board file=d.txt", "table file=d.txt"] {
        let plain = with_data("1 2\n3 4").eval(reader).stdout;
        for text in ["sage: m\n[1 2]\n[3 4]\n", "? m\n%1 = \n[1 2]\n\n[3 4]\n"] {
            assert_eq!(with_data(text).eval(reader).passes().stdout, plain);
        }
        with_data("1.0e+03 *\n1.5 2\n3 4\n").eval(reader).fails("MATLAB has scaled");
    }
}

#[test]
fn a_point_without_its_category_is_the_one_that_is_blamed() {
    with_data("x,y\nA,1\n,2\n").eval("plot file=d.txt").fails("has no x").says("d.txt:3");
}

#[test]
fn wiki_tables_and_the_matrices_of_algebra_systems_are_read() {
    for text in [
        "{| class=\"wikitable\"\n|+ Lo Shu\n|-\n| 8 || 1 || 6\n|-\n| 3 || '''5''' || 7\n|-\n\
         | style=\"color:red\" | 4\n| 9\n| 2\n|}",
        "matrix(ZZ, [[8, 1, 6], [3, 5, 7], [4, 9, 2]])",
        "M = matrix(ZZ, 3, 3, [8, 1, 6, 3, 5, 7, 4, 9, 2])",
        "matrix(QQ, 3, [8, 1, 6,\n 3, 5, 7, 4, 9, 2])",
        "M := Matrix(3, 3, [[8, 1, 6], [3, 5, 7], [4, 9, 2]]);",
        "Matrix(3, 3, {(1, 1) = 8, (1, 2) = 1, (1, 3) = 6, (2, 1) = 3, (2, 2) = 5, (2, 3) = 7, \
         (3, 1) = 4, (3, 2) = 9, (3, 3) = 2})",
        "%1 = [8, 1, 6; 3, 5, 7; 4, 9, 2]",
        "%12 =\n[8 1 6]\n\n[3 5 7]\n\n[4 9 2]\n",
    ] {
        let run = with_data(text).eval("magic file=d.txt").passes().without_warnings();
        assert_eq!(run.stdout, "8 1 6\n3 5 7\n4 9 2\n", "{text}");
        for reader in ["board file=d.txt", "table file=d.txt", "plot file=d.txt"] {
            with_data(text).eval(reader).passes().says("9").without_warnings();
        }
    }
}

#[test]
fn a_matrix_that_is_not_what_its_call_says_is_refused() {
    for text in ["matrix(ZZ, 2, 2, [1, 2, 3])", "matrix(GF(5), [[7, 1], [2, 3]])"] {
        with_data(text).eval("grid file=d.txt").fails("d.txt:1");
    }
}

#[test]
fn a_tour_may_be_a_list_of_rows_and_columns() {
    let path = "(1,1) (2,3) (3,1) (1,2) (2,4) (3,2) (1,3) (3,4) (2,2) (1,4) (3,3) (2,1)";
    let listed = format!("[{}]", path.replace(' ', ", "));
    for text in [path, &listed, &path.replace(' ', "\n")] {
        let printed = with_data(text).eval("tour file=d.txt").passes().stdout;
        assert_eq!(printed, "1 4 7 10\n12 9 2 5\n3 6 11 8\n");
    }
    with_data(&path.replace("(2,3) (3,1)", "(3,1) (2,3)"))
        .eval("tour file=d.txt")
        .fails("is false");
}

#[test]
fn decimals_in_a_grid_are_drawn_to_some_places_and_checked_exactly() {
    let book =
        Book::of("<<grid places=2 expect=\"trace == 1.456\">>\n```\n0.125 0.5\n2 1.331\n```");
    book.page().has(">0.13<").has(">0.50<").has("rounded").lacks(">1/8<");

    book.edit("content/a.md", "1.456", "1.46");
    book.run("build").fails("is false");
}

#[test]
fn quoted_fields_and_html_are_read_as_their_standards_say() {
    let book = with_data("name,n\r\n\"a, \"\"b\"\"\r\nc\",1\r\n\"\",\"2\"\r\n");
    book.eval("value data(\"d.txt\")[1].name").passes().says("a, \"b\"").says("c");
    book.eval("check data(\"d.txt\")[2].n == 2").passes();

    let html = "<TABLE><!-- <tr><td>9 --><tr><td title='a>b'>&#56;<td>&minus;1<tr><td>3<td><b>5";
    assert_eq!(with_data(html).eval("grid file=d.txt").passes().stdout, "8 -1\n3 5\n");
}
