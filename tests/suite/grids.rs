//! Grids as people paste and save them: each is read exactly, or refused with the way out.

use crate::harness::*;
use crate::sheets::{Sheet, ods, xlsx};
use proptest::prelude::*;

fn read(text: impl AsRef<[u8]>) -> Run {
    Book::empty().with("g.txt", text).eval("grid file=g.txt")
}

#[test]
fn every_export_of_durers_square_reads_the_same_saved_or_pasted() {
    let exports = files(&repository("tests/fixtures/inputs/durer"));
    assert_eq!(exports.len(), 20);
    for (name, bytes) in exports {
        assert_eq!(read(&bytes).passes().stdout, DURER, "{name}");
        if let Ok(text) = String::from_utf8(bytes) {
            let fenced = format!(
                "<<grid expect=\"self == magic(durer)\">>\n\n```\n{}\n```\n",
                text.replace('\r', "")
            );
            let quoted: String = fenced.lines().map(|line| format!("> {line}\n")).collect();
            Book::of(fenced).with("content/b.md", quoted).run("check").passes();
        }
    }
}

#[test]
fn faulty_files_are_refused_at_the_row_at_fault() {
    let book = Book::empty().with_copy(".", &repository("tests/fixtures/inputs/refused"));
    book.eval("grid file=empty.txt").fails("there is no grid").says("empty.txt:1");
    book.eval("grid file=short-row.csv").fails("row 2 has 2 cells").says("short-row.csv:2:1");
    book.eval("grid file=letter-for-digit.txt")
        .fails("did you mean `10`?")
        .says("letter-for-digit.txt:2:3");
    book.eval("grid file=split-digits.txt")
        .fails("did you mean `10 12 19 21 3`?")
        .says("split-digits.txt:4:1");
}

#[test]
fn near_relatives_read_the_same() {
    for text in [
        ",0,1,2\n0,8,1,6\n1,3,5,7\n2,4,9,2\n",
        "   0  1  2\n0  8  1  6\n1  3  5  7\n2  4  9  2\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",8,1,6\n\"2\",3,5,7\n\"3\",4,9,2\n",
        "a,b,c\n8,1,6\n3,5,7\n4,9,2\n",
        "sep=;\r\n8,0;1,0;6,0\r\n3,0;5,0;7,0\r\n4,0;9,0;2,0\r\n",
        "Table 1: the square of order 3\n\n8 1 6\n3 5 7\n4 9 2\n\nSource: folklore\n",
        "[[8 1 6]\n [3 5 7]\n [4 9 2]]",
        "array([[8., 1., 6.],\n [3., 5., 7.],\n [4., 9., 2.]], dtype=float32)",
        "8.000000000000000000e+00 1.000000000000000000e+00 6e0\n3 5 7\n4 9 2",
        "3×3 Matrix{Int64}:\n 8  1  6\n 3  5  7\n 4  9  2",
        "M = [8, 1, 6 % first\n 3, 5, 7\n 4, 9, 2];",
        "((8, 1, 6), (3, 5, 7), (4, 9, 2))",
        "\\begin{tabular}{|c|c|c|}\\hline $8$ & \\textbf{1} & 6\\\\ \\hline\n\
         3&5&7\\\\[2pt]\n4&9&2\\\\\\hline\\end{tabular}",
        "<TABLE BORDER=1><TR><TD>8<TD><B>1</B><TD>&nbsp;6\
         <TR><TD>3<TD>5<TD>7<TR><TD>4<TD>9<TD>2</TABLE>",
        "┌───┬───┬───┐\n│ 8 │ 1 │ 6 │\n├───┼───┼───┤\n\
         │ 3 │ 5 │ 7 │\n│ 4 │ 9 │ 2 │\n└───┴───┴───┘",
        "| | | |\n|-|-|-|\n|**8**|1|6|\n|3|5|7|\n|4|9|2|",
        "Out[12]= {{8, 1, 6}, {3, 5, 7}, {4, 9, 2}}",
        ">> magic(3)\nans =\n  3×3 int32 matrix\n 8 1 6\n 3 5 7\n 4 9 2",
        "Row,A,B,C\n1,8,1,6\n2,3,5,7\n3,4,9,2",
        "{\"columns\":[0,1,2],\"index\":[0,1,2],\"data\":[[8,1,6],[3,5,7],[4,9,2]]}",
        "Row 1,8,1,6\nRow 2,3,5,7\nRow 3,4,9,2",
        "# was 1 2 3<br>4 5 6\n8 1 6\n3 5 7\n4 9 2",
        "<P>8 1 6<BR>3 5 7<br />\n4 9 2</P>",
        "<pre>\n8 1 6\n3 5 7\n4 9 2</pre>",
        "⎡8 1 6⎤\n⎢3 5 7⎥\n⎣4 9 2⎦",
        "<table><tr><td>&#56;&#xa0;<td>&thinsp;1<td>6\
         <tr><td>3<td>5<td>7<tr><td>4<td>9<td>2</table>",
        "８\u{3000}１\u{a0}６\r3 5 7\r4 9 2",
    ] {
        assert_eq!(read(text).passes().stdout, "8 1 6\n3 5 7\n4 9 2\n", "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, message) in [
        ("1;1,234\n2;3", "decimal=point"),
        ("1;1.234\n2;3", "decimal=point"),
        ("1,2,3\n8,1,6\n3,5,7\n4,9,2", "header=true"),
        ("8,1,6\n3,,7\n4,9,2", "this cell is empty"),
        ("8 one 6\n3 5 7\n4 9 2", "not a number"),
        ("8 1 6\n3 5 7\n4 9 2 and a long remark about it", "row 3"),
        ("8,1,6\n#N/A,5,7\n4,9,2", "not a number"),
        ("8,1,6\n3,5,7\nnan,nan,nan", "not a number"),
        ("8,1,6\n3,NA,7\n4,9,2", "had no value here"),
        ("01-Feb,02-Mar\n3,4\n5,6", "not a number"),
        ("<table><tr><td><s>7</s>1/2<td>1</table>", "not a number"),
        ("<table><tr><td>1<br>000<td>1</table>", "not a number"),
        ("? 1 6\n? 5 7\n? 9 2", "not a number"),
        ("1. 8 1 6\n2. 3 5 7\n3. 4 9 2", "row numbers"),
        ("0,1,2,3\n8,1,6,4\n3,5,7,4", "header=true"),
        ("1,000\n2,000", "decimal=point"),
        ("[[np.int64(8), np.int64(1)], [np.int64(3), np.int64(5)]]", "not a number"),
        ("[[[1,2],[3,4]],[[5,6],[7,8]]]", "not a number"),
        ("[[1,,2],[3,,4]]", "nothing between"),
        ("[[1,2] [3,4]]", "as columns"),
        ("| 1<br> | 2 |\n| 3<br> | 4 |", "not a number"),
        ("1$\\frac12$ & 1 \\\\ 2 & 3", "not a number"),
        ("{\\frac{1}{2}}3 & 1 \\\\ 2 & 3", "not a number"),
        ("\\frac123 & 1 \\\\ 2 & 3", "not a number"),
        ("-np.array([[1,2],[3,4]])", "outside the grid"),
        ("np.array([[1,2],[3,4]]).transpose()", "outside the grid"),
        ("\\frac{1}{2}\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}", "outside the grid"),
        ("\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}^T", "outside the grid"),
        ("<table><tr><td><s>7</s>8<td>1</table>", "not a number"),
        ("2*[1 2; 3 4]", "outside the grid"),
        ("[1 2; 3 4]'", "outside the grid"),
        ("[[1, 2], [3, 4]", "never closed"),
        ("[[1, 2], [3, 4]]\n[[5, 6], [7, 8]]", "second grid"),
        ("1.0e+03 *\n\n1.0 2.0\n3.0 4.0", "MATLAB"),
        ("1.23457E+15 2\n3 4", "rounded"),
        ("1e18446744073709551615 2\n3 4", "error"),
        ("1/0 2\n3 4", "division by zero"),
        ("<table><tr><td>2<sup>3</sup><td>1</table>", "not a number"),
    ] {
        read(text).fails(message).says("g.txt:");
    }

    let book =
        Book::empty().with("g.txt", "1;1,234\n2;3").with("h.txt", "1,2,3\n8,1,6\n3,5,7\n4,9,2");
    read("1 000\t2\u{202f}000\n3 000\t4").passes().says("1000 2000\n3000 4\n");
    read("[[null, null], [1, 2]]").passes().says(". .\n1 2\n");
    book.write("t.txt", "Magic square\n0,1,2\n8,1,6\n3,5,7\n4,9,2");
    book.eval("magic file=t.txt header=true").passes();
    book.eval("grid file=g.txt decimal=point").says("1 1234");
    book.eval("grid file=g.txt decimal=comma").says("1 617/500");
    book.eval("grid file=h.txt header=true expect=magic").passes();
    book.eval("grid 4x3 file=h.txt header=false").passes();
    book.eval("grid 3 file=h.txt header=false").fails("the data is 4×3");
}

#[test]
fn signs_fractions_big_numbers_and_symbols_are_exact() {
    assert_eq!(
        read("−1 –2\n0.1 123456789012345678901234567890\n2/4 .").passes().stdout,
        "-1 -2\n1/10 123456789012345678901234567890\n1/2 .\n"
    );
    let book =
        Book::empty().with("f.txt", "2Z, 2*Z, 2·Z\nZ – A – B, −A, (A + 1)/2\n2·e + 1, 0, a1_2");
    let printed = book.eval("form file=f.txt").passes().stdout;
    assert_eq!(printed, "2Z 2Z 2Z\nZ-A-B -A A/2+1/2\n2·e+1 0 a1_2\n");
    for format in ["text", "csv"] {
        book.write("again.txt", book.eval_as("form file=f.txt", format).stdout);
        assert_eq!(book.eval("form file=again.txt").passes().stdout, printed);
    }
    book.eval_as("form file=f.txt", "csv").says(",'-A,");
    book.write(
        "tex.txt",
        "\\alpha + a₁ & \\frac12 \\\\ 2\\omega & b₁₂ \\\\ a\\frac12 & -\\frac{1}{2}(A+B)",
    );
    assert_eq!(book.eval("form file=tex.txt").passes().stdout, "a1+α 1/2\n2ω b12\na/2 -A/2-B/2\n");
}

/// What opens the grid, opens a row, parts cells, closes a row, parts rows, and closes the grid.
const FORMS: [[&str; 6]; 12] = [
    ["", "", " ", "", "\n", "\n"],
    ["\u{feff}", "", ",", "", "\r\n", "\r\n"],
    ["", "\"", "\";\"", "\"", "\n", ""],
    ["My grid\n\n", "", "\t", "", "\n\n", ""],
    ["M = [", "", " ", "", "; ", "];"],
    ["array([", "[", ", ", "]", ",\n       ", "])"],
    ["{", "{", ", ", "}", ", ", "}"],
    ["\\begin{bmatrix}\n", "", " & ", "", " \\\\\n", "\n\\end{bmatrix}"],
    ["<table>", "<tr><td>", "</td><td>", "</td></tr>", "\n", "</table>"],
    ["", "| ", " | ", " |", "\n", "\n"],
    ["ans =\n\n", "   ", "   ", "", "\n", "\n\n"],
    ["", "", ".0,", ".0", "\n", ""],
];

fn written_as(form: [&str; 6], rows: &[Vec<i64>]) -> Vec<u8> {
    let [open, left, gap, right, between, close] = form;
    let line = |row: &Vec<i64>| {
        let cells: Vec<String> = row.iter().map(i64::to_string).collect();
        format!("{left}{}{right}", cells.join(gap))
    };
    let lines: Vec<String> = rows.iter().map(line).collect();
    format!("{open}{}{close}", lines.join(between)).into_bytes()
}

fn any_grid() -> impl Strategy<Value = Vec<Vec<i64>>> {
    use prop::collection::vec;
    (1usize..7).prop_flat_map(|width| vec(vec(-99_999i64..99_999, width), 1..7))
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn any_grid_in_any_form_reads_back_the_same(rows in any_grid()) {
        let mut files = FORMS.map(|form| written_as(form, &rows)).to_vec();
        let book = Book::empty().with("g.txt", &files[0]);
        for format in ["csv", "json", "latex"] {
            files.push(book.eval_as("grid file=g.txt", format).passes().stdout.into_bytes());
        }
        let sheets = [Sheet::of_numbers(&rows)];
        files.extend([xlsx(&sheets), ods(&sheets)]);

        for bytes in files {
            let found = numbers(&read(&bytes).passes().stdout);
            prop_assert_eq!(&found, &rows, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}
