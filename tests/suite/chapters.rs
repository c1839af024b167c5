//! How chapters are read, numbered, linked and written as pages.

use crate::harness::*;

#[test]
fn every_encoding_gives_the_same_site() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|c| c as u8).collect(),
    ];
    let chapter = "---\ntitle: Carré\n---\n\n<<magic 3 id=x caption=\"Dürer\">>\n";
    let clean = Book::of(chapter).with("content/book.toml", "title = \"Été\"\n");
    clean.run("build").passes();
    for (k, encode) in encodings.iter().enumerate() {
        let book = Book::empty();
        for path in ["content/a.md", "content/book.toml", "tests/snapshots/figures/x.snap"] {
            book.write(path, encode(&clean.read(path)));
        }
        assert_eq!(book.run("build --locked").passes().stderr.contains("guessed"), k == 5);
        assert!(book.site() == clean.site());
    }
    Book::of(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0").run("check").fails("text");
}

#[test]
fn every_error_of_a_book_comes_in_one_run() {
    let book =
        Book::of("<<magic 2>>\n\n<<magik 3>>\n\n<<magic 3\n\n$\\nope$ [x](gone.md) <<ref y>>\n");

    book.run("check").fails("did you mean `magic`?").says("stopped by 6 errors");
    let messages = book.run("check --message-format json").exits(1).stdout;
    let places: Vec<String> = messages
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap())
        .map(|m| format!("{} {} {}:{}", m["severity"], m["path"], m["line"], m["column"]))
        .collect();

    assert_eq!(
        places,
        ["1:9", "3:3", "5:1", "7:2", "7:9", "7:28"]
            .map(|place| format!("\"error\" \"content/a.md\" {place}"))
    );
}

#[test]
fn case_accents_spaces_and_curly_quotes_are_understood() {
    Book::of(
        "<<Magic 5 Method = Loubère Caption=“It’s odd”>>\n\n<< magic 3 caption='Euler's own' >>",
    )
    .page()
    .has("It’s odd")
    .has("Euler's own");
    eval("magic 5 metod=loubere").fails("did you mean `method`?");
    eval("magic 5 id=a id=b").fails("given twice");
    eval("magic 5 caption=two words").fails("`caption=` ends at the first space");
}

#[test]
fn shifts_code_comments_and_escapes_stay_text() {
    let chapter = "a << b >> c, 1<<n and `<<magic 2>>` \\<<magic 2>> <code><<magic 2>></code>\n\n\
                   ```\n<<magic 2>>\n```\n\n    <<magic 2>>\n\n<!-- <<magic 2>>\n\n\
                   <<magic 2>> -->\n";

    Book::of(chapter).page().has("a &lt;&lt; b &gt;&gt; c, 1&lt;&lt;n").lacks("<svg");
}

#[test]
fn a_directive_shown_as_text_is_not_taken_for_a_tag() {
    let chapter = "\\<<ref a>> <code><<check b>></code> <<i>x</i>\n\n<pre>\n<<value c>>\n\
                   </pre>\n\n<script>\nlet a = 1<<value;\n</script>\n";
    let escaped =
        Book::of(chapter).page().has("&lt;&lt;ref a&gt;&gt;").has("&lt;&lt;check b&gt;&gt;");

    escaped.has("&lt;&lt;value c>>").has("&lt;<i>x</i>").has("1<<value;");
}

#[test]
fn titles_stay_as_they_are_written() {
    for title in ["1.10", "007", "No", "0x10", "1e3", "2026-01-31"] {
        Book::of(format!("---\ntitle: {title}\nsubtitle:\n---\n"))
            .page()
            .has(&format!(">{title}</h1>"));
    }
    Book::of("+++\ntitle = 1.10\n+++\n").run("check").fails("in quotes").says("a.md:2");
    Book::of("---\nauthors: [No]\n---\n").run("check").fails("in quotes");
}

#[test]
fn directives_work_in_every_container_and_no_mask_leaks() {
    let chapter = "# Of <<value 6*7>>\n\n> <<magic 3>>\n\n- <<magic 4>>\n\
                   - text\n  <<grid>>\n  ```\n  1 2\n  ```\n\n| a |\n|---|\n| <<magic 5>> |\n\n\
                   [see <<value 2>>](a.md) *<<value 3>>*[^n]\n\n<div>\n<<magic 6>>\n</div>\n\n\
                   [^n]: <<magic 7>>\n";
    let page = Book::of(chapter)
        .page()
        .has("id=\"of-42\">Of 42<")
        .has(">see 2</a> <em>3</em>")
        .lacks("\u{1}")
        .lacks("\u{2}")
        .lacks("&lt;&lt;");

    assert_eq!((page.0.matches("<svg").count(), page.0.matches("<figure").count()), (6, 5));
    Book::of("[x](<<value 1>>)\n\n<img alt=\"<<value 1>>\">")
        .run("check")
        .fails("content/a.md:3:11");
}

#[test]
fn markdown_characters_inside_a_directive_belong_to_it() {
    let chapter = "| a |\n|---|\n\
                   | <<grid 2 formula=\"i*j*2\" id=_a_b_ caption=\"a | *b* $x_1$ \\\"c\\\" `d\">> \
                   |\n\nand ` <<value 5>>";

    Book::of(chapter).page().has("a | <em>b</em> <math>").has("\"c\" `d").has("and ` 5");
}

#[test]
fn front_matter_counts_only_at_the_start() {
    Book::of("+++\ntitle = \"Top\"\ndate = 2026-01-31\n+++\n\n---\ntitle: kept\n\n---\n")
        .page()
        .has(">Top</h1>")
        .has("2026-01-31")
        .has("title: kept")
        .has("<hr");
    Book::of("---\n\nText\n\n---\n").page().has("Text");
    Book::of("---\ntitle: x\n\nText").run("check").fails("never closed");
    Book::of("---\ntitle: x\nauthors: [a\n---\n").run("check").fails("bad front matter");
    Book::of("---\ntitel: x\n---\n").run("check").passes().says("did you mean `title`?");
}

#[test]
fn mathematics_is_one_formula_and_prices_are_text() {
    for formula in [
        "$$\na\n=\n- b\n+ c\n$$",
        "> $$\n> a\n> = b\n> $$",
        "\\(x^2\\)",
        "\\[ a = b \\]",
        "$a*b*c_1 + d_2$",
        "$a < b$",
    ] {
        assert_eq!(
            Book::of(formula)
                .page()
                .lacks("<li")
                .lacks("<em")
                .lacks("<mo>&gt;")
                .0
                .matches("<math")
                .count(),
            1,
            "{formula}"
        );
    }
    for text in [
        "$5-$10",
        "US$5 or CA$7",
        "cell $A$1",
        "from $5 to $6",
        "$A$1:$B$2",
        "costs $5 (or US$ 6)",
        "5$/10$",
        "$HOME/$USER",
        "\\$x\\$",
        "see \\[1\\] and \\(maybe\\)",
    ] {
        Book::of(text).page().lacks("<math");
    }
    Book::of("x\n\n$$\n\\frac{a}{\\nope}\n$$").run("check").fails("bad TeX").says("a.md:4:10");
    Book::of("$\\frac{a}{b$").run("check").fails("bad TeX");
    Book::of("$$\nx\n\ntext").run("check").fails("never closed");
}

#[test]
fn headings_keep_their_text_and_get_unique_anchors() {
    let book = Book::of(
        "# The set {1, 2, 3}\n## Again\n## Again\n## 幻方\n## ???\n## Search\n## Own {#mine}\n\
         [a](#again-1) [b](#幻方)",
    );

    book.page()
        .has(">The set {1, 2, 3}<")
        .has("id=\"again-1\"")
        .has("id=\"幻方\"")
        .has("id=\"section\"")
        .has("id=\"mine\">Own<");
    assert_eq!(book.read("output/a.html").matches("id=\"search\"").count(), 1);
    Text(book.read("output/quadrille/search-index.js")).has("[\"#again-1\",\"Again\"");
}

#[test]
fn what_markdown_would_drop_is_a_warning() {
    Book::of("| a |\n|---|\n| 1 | 2 |\n").run("check").passes().says("more cells").says("a.md:3");
    Book::of("Text[^gone].").run("check").passes().says("footnote `gone` is not defined");
    Book::of("| a | b |\n|---|---|\n| 1 |\n| `x` | \\| |\n")
        .run("check")
        .passes()
        .without_warnings();
}

#[test]
fn whatever_leads_nowhere_is_an_error() {
    for (chapter, message) in [
        ("[x](b.md)", "leads to no page"),
        ("[x](#nope)", "has no anchor"),
        ("![x](gone.png)", "leads to no page or file"),
        ("<img src=\"gone.png\">", "leads to no page or file"),
        ("<<ref nope>>", "unknown reference"),
        ("<<cite nope>>", "unknown citation"),
        ("<<magic 3 id=x>>\n\n<<magic 4 id=X>>", "used twice"),
        ("<<magic 3 number=1>>\n\n<<magic 4 number=1>>", "number 1 is used twice"),
        ("<<theorem>>\nText", "never closed"),
        ("<<end>>", "closes nothing"),
        ("<<proof>>\n- a\n<<end>>", "put a blank line before it"),
        ("<!-- draft\n\nText", "comment is never closed"),
        ("<code>x\n\n<<check 1 == 2>>\n\n<code>y</code>", "is false"),
        ("<<table>>\n\nText", "table must follow"),
        ("<<grid>>\n\nText", "nothing to draw"),
    ] {
        Book::of(chapter).run("check").fails(message).says("content/a.md:");
    }
    Book::of("x")
        .with("content/book.toml", "chapters = [\"a.md\", \"b.md\"]")
        .run("check")
        .fails("unknown chapter `b.md`")
        .says("book.toml:1:21");
    Book::of("x")
        .with("content/book.toml", "titel = \"x\"")
        .run("check")
        .fails("did you mean `title`?");
}

#[test]
fn hostile_text_stays_text_everywhere() {
    let text = "Rows & \"columns\" < 5 {{ n }} </script>";
    let chapter = format!(
        "# {text}\n\n<<magic 3 id=x caption=\"{text}\" alt=\"{text}\">>\n\n| a |\n|---|\n\
         | {text} |\n"
    );
    let book = Book::of(chapter).with("content/book.toml", format!("title = '{text}'"));
    let page = book.page().lacks("</script>");
    assert_eq!(
        page.0
            .replace("&quot;", "\"")
            .matches("Rows &amp; \"columns\" &lt; 5 {{ n }} &lt;/script&gt;")
            .count(),
        4
    );
    Text(book.read("output/quadrille/search-index.js")).lacks("</script>").has("{{ n }}");
    book.run("export epub --output b.epub").passes();
    book.run("export figures --output f --format svg").passes();
    let svg = book.read("f/x.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some(text))
    );
}

#[test]
fn figures_are_numbered_grouped_and_referred_to() {
    let chapter = "<<magic 3 id=a>>\n<<magic 4 id=b number=1a>>\n\n<<figures id=g caption=Both>>\n\
                   <<magic 5 id=c>>\n<<magic 6 id=d>>\n<<end>>\n\n<<magic 7 id=e>>\n\n\
                   <<ref a>>; <<ref d>>; <<ref a, b, g>>; <<ref a..e>>; <<ref e label=false>>.";

    Book::of(chapter)
        .page()
        .words()
        .has("Figure 1; Figure 2(b); Figures 1, 1a and 2; Figures 1 to 3; 3.")
        .has("Figure 2. Both");

    for (numbering, expected) in
        [("book", "Figure 2."), ("chapter", "Figure 2.1."), ("article", "Figure 1 of “Two”.")]
    {
        let book =
            Book::of("<<magic 3>>\n\n<<ref x>>.").with("content/b.md", "# Two\n<<magic 3 id=x>>");
        book.with("content/book.toml", format!("numbering = \"{numbering}\""))
            .page()
            .has("b.html#x")
            .words()
            .has(expected);
    }
}

#[test]
fn scholarly_apparatus_is_numbered_and_linked() {
    let chapter = "$$ \\half $$ {#e}\n\n$$ y \\label{f} $$\n\n<<lemma id=l title=\"Of *mine*\">>\n\
                   True.[^b][^a]\n<<end>>\n\n\
                   <<ref e, f>>, <<ref l>> <<cite b1, b2 page=3-4>> <<cite b1 form=text>>\n\n\
                   [^a]: Second.\n[^b]: First.\n";
    let works = "@book{b1, author={Ball, W. and M{\\\"u}ller, X.}, title={One}, year=1905}\n\
                 @article{b2, author={Ball, W. and M{\\\"u}ller, X.}, title={Two}, journal={J}, \
                 year=1905, doi={10.1/x}}";
    let book = Book::of(chapter)
        .with("content/w.bib", works)
        .with("content/book.toml", "[macros]\nhalf = '\\frac12'\n[labels]\nlemma = \"Hilfssatz\"");
    let page = book
        .page()
        .has("<mfrac>")
        .has("https://doi.org/10.1/x")
        .lacks("{#e}")
        .words()
        .has("Equations (1) and (2), Hilfssatz 1")
        .has("Hilfssatz 1 (Of mine).");
    let page = page.has(
        "(Ball and Müller 1905a; Ball and Müller 1905b, pp.\u{a0}3–4) Ball and Müller (1905a)",
    );

    assert!(page.0.find("First.") < page.0.find("Second."));

    book.write("content/w.bib", "@book{b1, title={One}\n@book{");
    book.run("check").fails("bad BibTeX").says("w.bib:");
}

#[test]
fn a_caption_can_have_a_footnote() {
    let book = Book::of("<<magic 3 caption=\"Old[^c].\">>\n\n[^c]: Very.");
    book.page().has("href=\"#_note1\"").lacks("^c");
    crate::publishing::assert_links_work(&book);
}

#[test]
fn a_grid_after_a_figure_is_checked_or_warned_of() {
    for figure in ["magic 3", "form 2", "tour beverley", "sudoku 4 seed=1"] {
        for block in [
            "```\n2 7\n9 5\n```",
            "```py\narray([[1, 1], [1, 1]])\n```",
            "| 2 | 7 |\n|-|-|\n| 9 | 5 |",
        ] {
            Book::of(format!("<<{figure}>>\n\n{block}"))
                .run("check")
                .passes()
                .says("not checked")
                .says("a.md:3");
        }
    }
    Book::of("<<magic 3>>\n\n```\nprint(1234)\n```").run("check").passes().without_warnings();
    Book::of("<<form 2>>\n\n```\nA B\nB C\n```").run("check").says("not checked");
    Book::of("<<solid cube>>\n\n```\na + b + c + d = 18\n```")
        .run("check")
        .passes()
        .without_warnings();
    Book::of("<<solid cube>>\n\n```\n1 2 3 4 5 6 7 8\n```")
        .run("check")
        .fails("claim `magic` is false");
}

#[test]
fn tex_labels_tags_and_references_agree() {
    let chapter = "$$ a \\label{x} $$\n\n\
                   $$\\begin{equation} b \\tag{7}\\label{y}\\end{equation}$$\n\n\
                   See $\\eqref{x}$, $\\ref{y}$ and <<ref y>>.";
    let page = Book::of(chapter).page().words().has("See (1), 7 and Equation (7).");
    assert_eq!(page.0.matches("(7)").count(), 2);
    Book::of("$\\eqref{nope}$").run("check").fails("unknown reference `nope`").says("a.md:1");
    Book::of("$$ a \\label{x} \\\\ b \\label{y} $$").run("check").fails("takes one label");
}

#[test]
fn works_keep_their_accents_and_name_their_editors() {
    let works = "@book{a, editor={Mart{\\'\\i}nez, A. and Na{\\\"\\i}m, B.}, \
                 title={paro{\\^\\i}t}, edition={2nd}, publisher={P}, year=1905}";
    let page = Book::of("<<cite a>>").with("content/w.bib", works).page().words();
    page.has("A. Martínez and B. Naïm, eds. (1905). paroît. 2nd ed., P.");
}

#[test]
fn common_slips_get_their_own_hints() {
    eval("magic 5 caption=My square").fails("in quotes");

    for settings in ["title\u{a0}= \"A\"", "title = “A”"] {
        Book::of("# A")
            .with("content/book.toml", settings)
            .run("check")
            .fails("no-break space or a curly quote");
    }
    eval("tour 8 closed start=a1").fails("`closed=true`");
    eval("solid cube labels=1,2,3").fails("in brackets");
    eval("value form(4, conditions=rows,columns)").fails("quote the list");
    eval("magic 40 show=sums").passes().says("too large to be drawn with its sums");
    let run = Book::of("---\ntitle: <<value 1>>\nabstract: <<check 1 == 2>>\n---\n").run("check");
    assert_eq!(run.stderr.matches("is not run").count(), 2);
}

#[test]
fn brackets_tags_and_anchors_mean_what_they_did_elsewhere() {
    let chapter = "## foo_bar C++ & 1.2?\n\n\
                   [x](#foo_bar-c--12) init <title> \\[--out=FILE\\] \\[^a-z\\] list\\[i+1\\]";

    Book::of(chapter).page().has("init &lt;title&gt; [--out=FILE] [^a-z] list[i+1]");
    Book::of("<script>\n\nText").run("check").says("never closed");
}

#[test]
fn raw_html_is_searched_by_its_words_and_keeps_its_references_in_print() {
    let book = Book::of(
        "one<br>two\n\n<div>na&#239;ve <svg><g id=\"g\" fill=\"url(#g)\"/></svg></div>\n\n\
         <style>\n.hidden {}\n</style>",
    );

    book.page().has("url(#g)");
    Text(book.read("output/print.html")).has("id=\"p1-g\" fill=\"url(#p1-g)\"");
    Text(book.read("output/quadrille/search-index.js")).has("one two naïve").lacks("hidden");
}
