//! A workbook is read as its spreadsheet shows it, by everything that reads files.

use crate::harness::*;
use crate::sheets::{Sheet, ods, xlsx, zipped};

/// The two books that have these sheets as their file `d.txt`, one for each format.
fn books(sheets: &[Sheet]) -> [Book; 2] {
    [xlsx(sheets), ods(sheets)].map(|bytes| Book::empty().with("d.txt", bytes))
}

fn with_fixture(name: &str) -> Book {
    let path = repository("tests/fixtures/inputs/workbooks").join(name);
    Book::empty().with("d.txt", std::fs::read(path).unwrap())
}

#[test]
fn a_cell_that_is_shown_as_a_fraction_is_that_fraction() {
    let book = with_fixture("thirds.xlsx");
    book.eval("grid file=d.txt expect=equal_lines").passes().says("1/3").without_warnings();
    book.eval("grid file=d.txt expect=\"not equal_lines\"").fails("is false");

    for book in books(&[Sheet::of("x y\n1/3 2/3\n2/3 1/7\n5/6 1/3")]) {
        for reader in READERS.into_iter().filter(|reader| !reader.starts_with("plot")) {
            book.eval(reader).passes().says("1/7").without_warnings();
        }
        book.eval("plot file=d.txt expect=\"heights[2] == 1/7\"").passes();
    }
    for book in books(&[Sheet::of("1/3 2/3\n2/3 1/7")]) {
        book.eval("board file=d.txt expect=\"sum(cells) == 38/21\"").passes();
        book.eval("board file=d.txt expect=\"sum(cells) != 38/21\"").fails("is false");
    }
}

#[test]
fn a_third_that_is_shown_as_a_decimal_gets_a_warning() {
    for book in books(&[Sheet::of("0.3333333333333333 5\n7 2")]) {
        book.eval("grid file=d.txt").passes().says("is not quite 1/3");
    }
}

#[test]
fn a_fraction_that_its_digits_do_not_settle_gets_a_warning() {
    for book in books(&[Sheet::of("864197524/7 5\n7 2")]) {
        book.eval("grid file=d.txt").passes().says("is read as 123456789.142857");
    }
}

#[test]
fn the_noise_of_floating_point_is_left_out() {
    let printed = with_fixture("noise.xlsx").eval("grid file=d.txt").passes().stdout;
    assert_eq!(printed, "3/10 7\n577/10 2\n");

    for book in books(&[Sheet::of("x y\n7.000000000000001 0.30000000000000004\n9 2\n11 5")]) {
        for reader in READERS {
            assert!(!book.eval(reader).passes().stdout.contains("000"), "{reader}");
        }
    }
}

#[test]
fn formulas_that_were_never_worked_out_are_not_zeros() {
    for reader in READERS {
        with_fixture("placeholder.xlsx").eval(reader).fails("never worked out").says("recalculate");
    }
}

#[test]
fn a_date_among_numbers_is_refused_and_a_column_of_dates_is_read() {
    for book in books(&[Sheet::of("x y\n1 5\n4 @43832\n7 2")]) {
        for reader in READERS {
            book.eval(reader).fails("column 2 holds a date, among numbers");
        }
    }
    for book in books(&[Sheet::of("day n\n@43832 5\n@43832 6")]) {
        book.eval("value data(\"d.txt\")[1].day").passes().says("2020-01-02");
    }
}

#[test]
fn a_hidden_row_is_read_with_a_warning() {
    for book in books(&[Sheet { hidden_row: Some(2), ..Sheet::of("x y\n1 5\n4 99\n7 2") }]) {
        for reader in READERS {
            book.eval(reader).passes().says("99").says("of this sheet is hidden, but is read");
        }
    }
}

#[test]
fn hidden_sheets_and_charts_are_skipped() {
    let shown = || Sheet::of("x y\n1 5\n4 99\n7 2");
    let [in_xlsx, in_ods] = books(&[Sheet { is_hidden: true, ..Sheet::of("8 8\n8 8") }, shown()]);
    let chart = Sheet { is_chart: true, ..Sheet::default() };
    let with_chart = Book::empty().with("d.txt", xlsx(&[chart, shown()]));

    for book in [&in_xlsx, &in_ods, &with_chart] {
        for reader in READERS {
            book.eval(reader).passes().says("99").without_warnings();
        }
    }
    in_xlsx.eval("grid file=d.txt sheet=S1").passes().says("8 8");
    with_chart.eval("grid file=d.txt sheet=S1").fails("has no cells");
}

#[test]
fn a_workbook_with_several_sheets_asks_which() {
    for book in books(&[Sheet::of(MATLAB4), Sheet::of(DURER)]) {
        book.eval("magic file=d.txt").fails("sheet=\"S1\"");
        assert_eq!(book.eval("magic file=d.txt sheet=S2").passes().stdout, DURER);
    }
}

#[test]
fn a_broken_or_endless_workbook_is_refused() {
    let far = "<table:table><table:table-row table:number-rows-repeated=\"90000\">\
               <table:table-cell table:number-columns-repeated=\"1000\" office:value=\"1\"/>";
    let book = Book::empty()
        .with("far.ods", zipped(&[("content.xml", far.into())]))
        .with("bad.xlsx", b"PK\x03\x04 and no more");

    book.eval("grid file=far.ods").fails("more cells than the limit");
    book.eval("magic file=bad.xlsx").fails("cannot read this workbook");
}
