//! Print, PDF, EPUB and downloads, as far as they can be tested without a browser.

use crate::harness::*;
use std::io::Read;

fn from_epub(book: &Book, name: &str) -> Text {
    book.run("export epub --output b.epub").passes();
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(book.path("b.epub")).unwrap()).unwrap();

    let mut text = String::new();
    archive.by_name(&format!("book/{name}")).unwrap().read_to_string(&mut text).unwrap();
    Text(text)
}

#[test]
fn an_epub_takes_html_as_a_browser_reads_it() {
    let book = Book::of(
        "<p>one<p>two\n\n<details open><summary>s</summary>d</details>\n\n\
         <center align=left>c</center>\n\n\
         <svg viewBox=\"0 0 1 1\"><use xlink:href=\"#a\"/></svg>\n\n$\\dfrac12$ <b><i>x</b></i>",
    );
    let page = from_epub(&book, "p1.xhtml")
        .has("<p>one</p><p>two")
        .has("<details open=\"\">")
        .has("<div style=\"text-align: center; text-align: left\">c</div>")
        .has("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=");

    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(&page.0, options).unwrap();
    from_epub(&book, "package.opf").has("properties=\"mathml svg\"");
}

#[test]
fn an_epub_claims_alt_text_only_if_every_image_has_it() {
    let book = |alt: &str| Book::of(format!("![{alt}](a.png)")).with("content/a.png", "png");
    from_epub(&book("A dot"), "package.opf")
        .has("schema:accessMode\">textual")
        .has("alternativeText");
    from_epub(&book(""), "package.opf").has("schema:accessibilityHazard").lacks("alternativeText");
}

#[test]
fn print_has_running_heads_that_stay_text_and_no_closed_fold() {
    let book = Book::of(
        "# A \"b\" \\</style>\n\n```{quadrille show=folded}\nlet x = 1\n```\n\n\
         <<sudoku 4 solution=folded>>",
    );
    book.run("build").passes();
    book.main("print.html")
        .has("@top-right { content: \"A \\000022 b\\000022  \\00003c /style\\00003e \" }")
        .has("<details class=\"cell\" open=\"\">")
        .has("<details class=\"solution\" open=\"\">");
}

#[test]
fn each_solution_is_hidden_until_asked_for_and_its_alt_text_has_the_answer() {
    let puzzle = "<<sudoku solution=end>>\n```\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 .\n```\n\n";
    let book = Book::of(format!(
        "{puzzle}<<problem solution=end>>\nWhy?\n<<end>>\n\n<<solution>>\nSo.\n<<end>>"
    ));
    book.page().has("4 3 2 .").lacks("4 3 2 1");

    let solutions = book.main("solutions.html").has("2 1 4 3; 4 3 2 1");
    assert_eq!(solutions.0.matches("<details class=\"gathered\"><summary>Solution to").count(), 2);
}

#[test]
fn a_solids_csv_says_which_face_is_which_and_reads_back() {
    let book = Book::of("<<solid octahedron id=made>>");
    book.run("export figures --output out --format csv").passes();
    let csv = book.read("out/made.csv");
    assert!(csv.starts_with("face,number,corners,x,y,z\n1,"), "{csv}");
    assert_eq!(csv.lines().count(), 9);

    // A spreadsheet may have sorted it.
    let mut rows: Vec<&str> = csv.lines().collect();
    rows[1..].reverse();
    book.write("content/faces.csv", rows.join("\r\n"));
    book.write("content/b.md", "<<solid octahedron file=faces.csv expect=\"self == made\">>");
    book.run("check").passes();
}

#[test]
fn a_figures_file_holds_the_text_at_its_edges_to_its_width() {
    let svg = Book::empty().eval_as("magic 12 show=sums", "svg").passes();
    svg.says("lengthAdjust=\"spacingAndGlyphs\">870</text>");
}

#[test]
fn the_search_index_has_a_line_for_each_named_thing_and_only_what_the_page_says() {
    let book = Book::of(
        "# T\n\nBefore $\\tfrac{n - 3}{2}$.\n\n<<theorem id=t>>\nIt is so.\n<<end>>\n\nAfter.\n\n\
         <<tour 8 euler id=e caption=\"His.\">>\n\n\
         <<table value=\"[[7040]]\" id=n>>\n\n$$ x $$ {#q}",
    );
    book.run("build").passes();
    Text(book.read("output/quadrille/search-index.js"))
        .has("\"Before (n − 3)/2. After. x\"]")
        .has("[\"#t\",\"Theorem 1\",\"It is so.\"]")
        .has("[\"#e\",\"Figure 1\",\"His.\",\"tour 8 euler")
        .has("[\"#n\",\"Table 1\",\"7040\"")
        .has("[\"#q\",\"Equation 1\",\"\"]");
}

#[cfg(unix)]
#[test]
fn a_browser_that_fails_or_writes_half_a_file_is_an_error() {
    use std::os::unix::fs::PermissionsExt;

    let cases = [
        ("%%PDF-1.4 half", 1, "exit status: 1"),
        ("%%PDF-1.4 half", 0, "did not print the book"),
        ("%%PDF-1.4 nothing %%%%EOF", 0, "wrote no PDF that can be read"),
    ];
    for (content, status, message) in cases {
        let script = format!(
            "#!/bin/sh\nfor a; do case $a in\n\
             --print-to-pdf=*) printf '{content}' > \"${{a#*=}}\";; esac; done\n\
             exit {status}\n"
        );
        let book = Book::of("# A").with("fake", script).with("b.pdf", "the last good one");
        std::fs::set_permissions(book.path("fake"), std::fs::Permissions::from_mode(0o755))
            .unwrap();

        book.run("export pdf --output b.pdf --browser ./fake").fails(message);
        assert_eq!(book.read("b.pdf"), "the last good one");
        assert!(files(&book.path("")).keys().all(|name| !name.starts_with("quadrille-pdf")));
    }
}
