//! What a figure's mark says, and that the same words are used everywhere and can be translated.

use crate::harness::*;

const NOT_MAGIC: &str = "<<grid value=\"[[1, 2], [3, 4]]\" expect=\"not magic\">>";

/// A file of the book's EPUB.
fn in_epub(book: &Book, name: &str) -> Text {
    book.run("export epub --output b.epub").passes();
    let file = std::fs::File::open(book.path("b.epub")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    Text(std::io::read_to_string(archive.by_name(&format!("book/{name}")).unwrap()).unwrap())
}

fn search_index(book: &Book) -> Text {
    Text(book.read("output/quadrille/search-index.js"))
}

#[test]
fn a_mark_names_what_held_in_every_medium() {
    let book = Book::of(format!("{NOT_MAGIC}\n\n<<magic 3 expect=\"true, order < 4\">>"));

    for page in [book.page(), book.main("print.html"), in_epub(&book, "p1.xhtml")] {
        page.has(">verified: <span><code>not magic</code></span></")
            .words()
            .has("verified: magic; true; order &lt; 4");
    }
    book.page().has("class=\"evidence\"");
}

#[test]
fn a_figure_without_a_claim_has_no_tick() {
    Book::of("<<grid 2 formula=i>>").page().lacks("verified").lacks("<details");
}

#[test]
fn a_reference_in_a_heading_has_the_same_words_everywhere() {
    let book = Book::of("# After <<ref x>>\n\n## About <<ref x, y>> <<cite b>>\n\n<<check true>>")
        .with(
            "content/b.md",
            "<<magic 3 id=x>>\n\n<<magic 4 id=y>>\n\nSee <<ref a.md#about-x-y-b>>.",
        )
        .with("content/w.bib", "@book{b, author={W. Ball}, title={T}, year=1905}");
    let section = "About Figures 1 and 2 (Ball 1905)";

    book.page().words().has("After Figure 1").has(section);
    Text(book.read("output/a.html"))
        .has("<title>After Figure 1</title>")
        .has(&format!("href=\"#about-x-y-b\">{section}</a>"));
    book.main("b.html").words().has(&format!("See {section}."));
    book.main("index.html").has(">After Figure 1</a>");
    book.main("checks.html").has("<h2>After Figure 1</h2>").has(section);
    search_index(&book).has(&format!("\"{section}\"")).has(&format!("See {section}."));
    in_epub(&book, "contents.xhtml").has(">After Figure 1</a>");
}

#[test]
fn references_and_citations_in_prose_are_found_by_search() {
    let sentence = "See <<ref x, e>>, $\\eqref{e}$ and <<cite b form=text page=3>>.";
    let chapter =
        format!("{sentence}\n\n![By <<ref x>>](d.svg)\n\n<<magic 3 id=x>>\n\n$$ y $$ {{#e}}");
    let book = Book::of(chapter)
        .with("content/d.svg", "")
        .with("content/w.bib", "@book{b, author={W. Ball}, title={T}, year=1905}");
    let words = "See Figure 1 and Equation (1), (1) and Ball (1905, p.\u{a0}3).";

    book.page().has("alt=\"By Figure 1\"").words().has(words);
    search_index(&book).has(words);
}

#[test]
fn anchors_of_headings_are_those_of_the_first_release() {
    let chapter = "## About <<ref x>>\n\n## Of ${<<value -3>>}^2$\n\n\
                   ## $2<<value sym(A + B)>>$ a<br>b\n\n<<magic 3 id=x>>";
    let page = Book::of(chapter).page();
    page.has("id=\"about-x\"").has("id=\"of-3²\"").has("id=\"2lefta--bright-ab\"");
}

#[test]
fn a_heading_may_quote_another_but_not_itself() {
    let chain = "## A <<ref b>>\n\n## B <<ref c>> {#b}\n\n## C <<ref x>> {#c}\n\n<<magic 3 id=x>>";
    let book = Book::of(chain);
    book.run("build").passes().without_warnings();
    search_index(&book).has("\"A B C Figure 1\"");

    let circle = format!("## Me {} {{#me}}", "<<ref me>> ".repeat(50));
    Book::of(circle).run("build").passes().says("quotes itself").says("a.md:1");
}

#[test]
fn every_word_that_a_page_adds_can_be_translated() {
    let labels = r#"
        numbering = "article"
        [labels]
        none = "keine"
        true = "wahr"
        false = "falsch"
        numbers = "null, eins, zwei, drei"
        tens = "zwanzig, dreißig"
        tens_and_units = "{units}und{tens}"
        et_al = "u. a."
        no_date = "o. J."
        edition = "{edition} Aufl."
        of = "in"
        quoted_title = "„{title}“"
        cell_changed = "{count} Feld geändert"
        order_and_sum = "Ordnung {order}, Summe {sum}"
        verified = "geprüft"
    "#;
    let chapter = "# T\n\n<<value []>> <<value [true, false]>> <<value [2, 7, 32] \
                   format=words>>\n\n\
                   <<cite b>>\n\n<<magic 3 id=c>>\n\n\
                   <<grid value=\"[[8, 1, 6], [3, 5, 7], [4, 9, 3]]\" id=p>>\n\n\
                   <<erratum printed=p corrected=c claim=magic note=N>>";
    let book = Book::of(chapter)
        .with("content/book.toml", labels)
        .with("content/w.bib", "@book{b, author={W. Ball and others}, title={T}, edition={2.}}");

    let page = book.page().words().has("keine wahr and falsch zwei, 7 and zweiunddreißig");
    page.has("(Ball u. a. o. J.)").has("2. Aufl.").has("geprüft: magic");
    book.main("errata.html").has("1 Feld geändert").has(" in „T“");
    search_index(&book).has("Ordnung 3, Summe 15");
}

#[test]
fn what_nests_too_deep_is_flattened_or_refused_at_its_place() {
    let stars = format!("{}deep{}", "*a **b ".repeat(3000), "** c*".repeat(3000));
    for chapter in [format!("{}deep", "> - ".repeat(5000)), stars] {
        let book = Book::of(chapter);
        book.run("build").passes().says("nested deeper").says("a.md:1");
        book.main("a.html").has("deep");
    }

    let blocks = "<<note>>\n".repeat(20_000) + &"<<end>>\n".repeat(20_000);
    Book::of(blocks).run("check").fails("nested deeper").says("a.md:251");
}

#[test]
fn footnotes_that_mark_one_another_are_listed_in_the_order_of_their_numbers() {
    let chapter = "A[^a]\n\n[^a]: One[^c][^b]\n[^b]: Three\n[^c]: Two\n[^d]: Four";
    let page = Book::of(chapter).page().words().0;

    let places = ["One", "Two", "Three", "Four"].map(|note| page.find(note).unwrap());
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn an_epub_is_well_formed_with_an_authors_tags_and_templates() {
    let chapter = "<div>\n<img\n  src=\"d.png\" alt=\"&eacute;\">\n<svg width=\"1\"></svg>\n</div>";
    let book = Book::of(chapter)
        .with("content/d.png", "image")
        .with("templates/article.html", "<hr>&copy; {{ page.title }} {{ page.content | safe }}");

    in_epub(&book, "p1.xhtml").has("<hr/>© a").has("alt=\"é\"/>").has("<svg xmlns=");
    in_epub(&book, "package.opf").has("properties=\"svg\"");
}
