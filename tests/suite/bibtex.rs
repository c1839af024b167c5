//! Reading BibTeX files: their records, the TeX in their fields, and their flaws.

use crate::harness::*;
use proptest::prelude::*;

/// A book that cites `a`.
fn citing(works: impl AsRef<[u8]>) -> Book {
    Book::of("<<cite a>>").with("content/w.bib", works)
}

/// The markup of the entries of a file that has no flaw, by key.
#[track_caller]
fn entries(works: &str, keys: &[String]) -> Vec<String> {
    let book = Book::of(format!("<<cite {}>>", keys.join(">> <<cite ")));
    let book = book.with("content/w.bib", works);
    book.run("build").passes().without_warnings();

    let page = book.main("a.html").0;
    let entry = |key: &String| {
        let (_, entry) = page.split_once(&format!("<li id=\"_work-{key}\">")).unwrap();
        entry.split_once("</li>").unwrap().0.to_string()
    };
    keys.iter().map(entry).collect()
}

#[track_caller]
fn entry(works: &str) -> Text {
    Text(format!("<li>{}", entries(works, &["a".into()])[0]))
}

/// Puts each input in place of the `…` of an entry's fields, and looks for what it should give.
#[track_caller]
fn assert_all(fields: &str, cases: &[(&str, &str)]) {
    let keys: Vec<String> = (0..cases.len()).map(|number| format!("k{number}")).collect();
    let works = cases.iter().zip(1000..).zip(&keys).map(|(((input, _), year), key)| {
        format!("@book{{{key}, year={year}, {}}}\n", fields.replace('…', input))
    });

    for (entry, (input, wanted)) in entries(&works.collect::<String>(), &keys).iter().zip(cases) {
        assert!(entry.contains(wanted), "`{input}` gave `{entry}`, and not `{wanted}`");
    }
}

#[test]
fn the_tex_of_a_field_is_set() {
    assert_all(
        "author={Roe}, title={T}, note={…}",
        &[
            (r"a {\em x} b \emph{y \textbf{z}}", "a <em>x</em> b <em>y <strong>z</strong></em>."),
            (r"Dialectica {\bf 23} {\rm (1969)}", "Dialectica <strong>23</strong> (1969)."),
            (r"{\sc Gap} \texttt{x}", "<span class=\"small-caps\">Gap</span> <code>x</code>"),
            (r"2\textsuperscript{nd}", "2<sup>nd</sup>"),
            (r"{\relax Ch}ris {\protect\TeX}", " Chris TeX."),
            (r"Gel\cprime fand, Il$'$in", "Gelʹfand, Ilʹin"),
            (r#"\"Uber {\"o} \"{\i} \'\i{} \c c\v{S} \H o\ss"#, "Über ö ï í çŠ őß."),
            (r"Nguy\~{\^e}n \polhk a\k{e} \o\ \AA", "Nguyễn ąę ø Å."),
            (r"a--b---c ``d'' `e' it's", "a–b—c “d” ‘e’ it's."),
            (r"A\&B 5\% \$3 \#1 a\_b \{c\} x~y", "A&amp;B 5% $3 #1 a_b {c} x\u{a0}y."),
            (r"R&D, 50% off, from $5 to $10", "R&amp;D, 50% off, from $5 to $10."),
            (r"x\index{y!z}{\noopsort{a}}w\kern-.1em v", " xwv."),
            (r"\enquote{a} \MakeUppercase{b} \verb|c--\d|", "“a” B <code>c--\\d</code>"),
            ("two\n   lines {} <b>\u{1}", "two lines &lt;b&gt;."),
        ],
    );
}

#[test]
fn mathematics_in_a_field_is_set_like_any_other() {
    let works = r"@preamble{{\newcommand{\Z}{\mathbb{Z}}}} @book{a, title={On $\Z_n$, \(\half\)}}";
    let book = citing(works).with("content/book.toml", "[macros]\nhalf = '\\frac12'");
    book.page().has("<cite>On <span class=\"bound\"><math").has("ℤ").has("<msub>").has("<mfrac>");
}

#[test]
fn mathematics_and_the_books_macros_need_no_dollars() {
    let book = citing(r"@book{a, title={On $\R^2$}, note={\alpha, \Coq}}")
        .with("content/book.toml", "[macros]\nR = '\\mathbb{R}'\nCoq = '\\text{Rocq}'");

    book.run("check").passes().without_warnings();
    book.page().has("<mi>α</mi>").has("Rocq").has(">On ℝ² n.d.</a>");
}

#[test]
fn addresses_are_kept_and_escaped() {
    assert_all(
        "title={T}, …",
        &[
            ("url={http://a.org/$x--y$/~z?a=1&b}", "href=\"http://a.org/$x--y$/~z?a=1&amp;b\""),
            (r"url={\url{http://a.org/b\_c{\%}20\#d\~{}e}}", "href=\"http://a.org/b_c%20#d~e\""),
            ("url={http://a.org/b\n  /c}", "href=\"http://a.org/b/c\""),
            ("url={www.a.org}", "href=\"https://www.a.org\""),
            ("url={http://a.org/\"><b>}", "href=\"http://a.org/%22%3E%3Cb%3E\""),
            ("doi={10.1/a--b$<c>;2-#}", "href=\"https://doi.org/10.1/a--b$%3Cc%3E;2-%23\""),
            (r"doi={10.1/a\_b?5%}", "href=\"https://doi.org/10.1/a_b%3F5%25\""),
            ("doi={doi.org/10.1/a}", "href=\"https://doi.org/10.1/a\""),
            ("doi={DOI: 10.1/a}", "href=\"https://doi.org/10.1/a\""),
            ("doi={https://doi.org/10.1/%3Ca#}", "href=\"https://doi.org/10.1/%3Ca%23\""),
            (r"note={\href{http://a.org/x--y}{the \em page}}", "x--y\">the <em>page</em></a>"),
            (r"note={\url{http://a.org/~b$}}", "href=\"http://a.org/~b$\">http://a.org/~b$</a>"),
            ("note={(at http://a.org/~b--c).}", ">http://a.org/~b--c</a>)."),
            (r"note={\doi{10.1/a}}", "href=\"https://doi.org/10.1/a\""),
        ],
    );
}

#[test]
fn only_web_addresses_become_links() {
    let book = citing(r"@misc{a, url={javascript:f()}, note={\href{ data:text/html,x}{see}}}");
    book.run("check").passes().says("no web address").says("w.bib:1:15");
    book.page().lacks("href=\"javascript").lacks("data:").words().has("see. javascript:f()");
}

#[test]
fn an_eprint_links_to_its_archive() {
    let arxiv = "<a href=\"https://arxiv.org/abs/1302.1207\">arXiv:1302.1207</a>";
    assert_all(
        "title={T}, …",
        &[
            ("eprint={1302.1207}, archivePrefix={arXiv}", arxiv),
            ("eprint={1302.1207}, eprinttype={arxiv}, doi={10.1/a}", arxiv),
            ("eprint={arXiv:1302.1207}", arxiv),
            ("eprint={math.AT/9811037}", "https://arxiv.org/abs/math.AT/9811037"),
            ("eprint={7}, eprinttype={jstor}", "https://www.jstor.org/stable/7"),
            ("eprint={7}, eprinttype={Shelf}", " Shelf:7"),
        ],
    );

    let twice = entry("@misc{a, eprint={1302.1207}, url={http://arxiv.org/abs/1302.1207/}}");
    assert_eq!(twice.0.matches("href").count(), 1);
}

#[test]
fn names_are_split_as_bibtex_splits_them() {
    for (author, short, full) in [
        ("G.~P.~Jelliss", "Jelliss", "G. P. Jelliss"),
        (r"G.\ P.\ Jelliss", "Jelliss", "G. P. Jelliss"),
        ("A. Roe AND\nB. Doe", "Roe and Doe", "A. Roe and B. Doe"),
        ("A. Roe, and B. Doe", "Roe and Doe", "A. Roe and B. Doe"),
        ("Charles de la Vallée Poussin", "de la Vallée Poussin", "Charles de la Vallée Poussin"),
        ("van der Waerden, B. L.", "van der Waerden", "B. L. van der Waerden"),
        ("Steele, Jr., Guy L.", "Steele", "Guy L. Steele Jr."),
        ("{Barnes and Noble, Inc.}", "Barnes and Noble, Inc.", "Barnes and Noble, Inc."),
        (r"{\'E}mile \v Simon Fran\c cois", "François", "Émile Šimon François"),
        (r"Micha\l Mu\~noz and Bj\o rn Roe", "Muñoz and Roe", "Michał Muñoz and Bjørn Roe"),
        ("Per {M}artin-Löf and others", "Martin-Löf et al.", "Per Martin-Löf et al."),
        ("given=Ann, prefix=de, family=Roe", "de Roe", "Ann de Roe"),
    ] {
        let page = citing(format!("@book{{a, author={{{author}}}, year=1900}}")).page().words();
        page.has(&format!("({short} 1900)")).has(&format!("\n{full} (1900)."));
    }
}

#[test]
fn each_kind_of_work_shows_its_parts() {
    for (work, words) in [
        ("@article{a, journal={J}, volume=6, number=2, pages={3-9},", "J, 6(2), 3–9."),
        (
            "@inproceedings{a, booktitle={B}, editor={Doe}, series={S}, volume=7, publisher={P},",
            "B, edited by Doe, S 7, P.",
        ),
        ("@phdthesis{a, school={S}, address={A},", "PhD thesis, S, A."),
        ("@thesis{a, type={mathesis}, institution={S},", "Master’s thesis, S."),
        ("@techreport{a, type={Memo}, number=12,", "Memo 12."),
        ("@book{a, volume=3, publisher={P}, note={Lost},", "Volume 3, P. Lost."),
        ("@misc{a, note={at \\url{http://a.org}},", "at http://a.org"),
        ("@book{a, edition=2, booktitle={T},", "2nd ed."),
        ("@book{a, edition={3rd ed.},", "3rd ed."),
    ] {
        let entry = entry(&format!("{work} author={{Roe}}, title={{T}}, date={{2020-05-01}}}}"));
        assert_eq!(entry.words().0, format!("Roe (2020). T. {words}"));
    }
    assert_eq!(entry("@book{a, title={T}, subtitle={U}}").0, "<li><cite>T: U</cite> (n.d.).");
}

#[test]
fn files_are_read_in_every_form_that_bibtex_takes() {
    let fields = "author = {Roe}, title = {T}, year = 2020";
    for works in [
        format!("@ARTICLE ( a , {fields} , )"),
        format!("@book{{a, abstract={{costs $3 \\foo}}, month=June, file={{C:\\x\\}}, {fields}}}"),
        format!("By ann@example.org (Ann Roe) @ home.\n@book{{a, {fields}}} @"),
        format!("% @book{{a, title={{Old}}}}\n@book{{a, % why\n {fields} % so\n}}"),
        format!("@comment{{\n@book{{a, title={{Old}}}}\n}}\n@book{{a, {fields}}}"),
        format!("@book{{a, annote={{Cite as\n@book{{x, year=1}}\n}}, {fields}}}"),
        format!("@book{{a, annote=\"M\\\"uller\", {fields}}}"),
        format!("@book{{b, x=y}} @book{{b, title={{$\\foo}}}} @book{{a, {fields}}}"),
        "@string(R = \"R\") @book{a, Author = r # {o} # \"e\", TITLE = \"{T}\", year = {2020}}"
            .into(),
    ] {
        assert_eq!(entry(&works).words().0, "Roe (2020). T.", "{works}");
    }
    citing("@book{A, author={Roe}}").page().has("id=\"_work-A\"");
}

#[test]
fn a_file_may_be_saved_in_any_way() {
    let text = "@book{a,\r\n author={Müller},\r\n year=2020}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();

    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, latin1] {
        citing(bytes).page().words().has("(Müller 2020)");
    }
}

#[test]
fn abbreviations_parents_and_macros_may_be_in_other_files() {
    let others = r#"@string{pub = "Open " # "Court"}
        @preamble{"\newcommand{\twice}[2][-]{#2#1#2} \def\name{\twice{Bo}} \let\alias\name"
            # "\def\polhk#1{\setbox0=\hbox{#1}}"}
        @proceedings{p, title={Whole}, year=1999, publisher=pub, xdata={x}}
        @xdata{x, address={Here}}"#;
    let book =
        citing(r"@incollection{a, author={\alias}, title={\twice[+]{\polhk a}}, crossref={P}}")
            .with("content/z/others.bib", others);

    book.run("check").passes().without_warnings();
    book.page().words().has("Bo-Bo (1999). ą+ą. Whole, Open Court, Here.");
}

#[test]
fn an_abbreviation_means_what_it_last_did() {
    let works = "@string{x={A}} @string{x=x # {B}} @book{a, title=x, note=jan} @string{x={C}}";
    assert_eq!(entry(works).words().0, "AB (n.d.). January.");
}

const BROKEN: [(&str, &str, &str); 6] = [
    ("@book{b, title={T}\n", "this entry is never closed", "2:1"),
    ("@book{b, title={{{T}\n", "this is never closed", "2:16"),
    ("@book{b, title=\"T}\n", "this quotation is never closed", "2:16"),
    ("@book{b, title={T} year=1}\n", "expected a comma", "2:20"),
    ("@book{b, title {T}}\n", "expected `=`", "2:10"),
    ("@book{b, title=, year=1}\n", "expected a value", "2:16"),
];

#[test]
fn a_broken_entry_stops_a_build_only_if_it_is_cited() {
    for (broken, message, place) in BROKEN {
        let book = citing(format!("@book{{z,}}\n{broken}@book{{a, author={{Roe}}, year=2020}}"));
        let place = format!("w.bib:{place}");

        book.run("check").passes().says(&format!("warning: bad BibTeX: {message}")).says(&place);
        book.page().words().has("(Roe 2020)");

        book.write("content/a.md", "<<cite b>>");
        let run = book.run("check").fails(&format!("error: bad BibTeX: {message}"));
        run.says(&place).without_warnings();
    }
}

#[test]
fn a_lesser_flaw_of_a_cited_entry_gets_a_located_warning() {
    for (fields, message, column, words) in [
        (r"title={A \foo{b} \Coq}", r"unknown command `\foo`", 19, "A b Coq"),
        (r"author={\foo Roe}", r"unknown command `\foo`", 18, "foo Roe"),
        (r"title={A $x\foo$}", r"unknown command `\foo`", 20, r"A x\foo"),
        (r"title={$\def\x{\x}\x$}", "warning: ", 18, r"\def\x{\x}\x"),
        (r"author={R$\foo$}", r"unknown command `\foo`", 20, r"R\foo"),
        ("title={A $x}", "has no partner", 19, "A $x"),
        ("title=jams", "no `@string` defines `jams`", 16, "jams"),
        ("title={A}, title={B}", "`title` is given twice", 21, "A (n.d.)"),
        ("crossref={p}", "there is no entry `p`", 20, "(a n.d.)"),
        ("author={A, B, C, D}", "too many commas", 17, "C, D A B"),
        ("title={A}} @book{a, title={B}", "the key `a` is repeated", 27, "A (n.d.)"),
    ] {
        let book = citing(format!("@book{{a, {fields}}} @book{{b,}}"));
        book.run("check").passes().says(message).says(&format!("w.bib:1:{column}"));
        book.page().words().has(words);

        book.write("content/a.md", "<<cite b>>");
        book.run("check").passes().without_warnings();
    }
}

/// Forty lines, in each of which `NEW` is the next name and `OLD` the last.
fn chain(line: &str) -> String {
    let name = |number: usize| "x".repeat(number + 1);
    (1..40).map(|k| line.replace("NEW", &name(k)).replace("OLD", &name(k - 1))).collect()
}

#[test]
fn circles_and_explosions_are_located_errors() {
    let last = "x".repeat(40);
    let strings = chain("@string{NEW = OLD # OLD}");
    let macros = chain(r"\def\NEW{\OLD\OLD}");
    let nested = |opener: &str| format!("{}x{}", opener.repeat(5000), "}".repeat(5000));

    for (rest, fields, message) in [
        ("".into(), "crossref={a}".into(), "`a` takes its fields from itself"),
        ("@book{b, xdata={a}}".into(), "crossref={b}".into(), "takes its fields from itself"),
        (chain("@book{NEW, xdata={OLD,OLD}}"), format!("crossref={{{last}}}"), "at most 16"),
        ("@string{x = x # \"y\"}".into(), "title=x".into(), "`x` is used in its own definition"),
        ("@string{x = y} @string{y = x}".into(), "title=x".into(), "in its own definition"),
        (format!("@string{{x={{y}}}}{strings}"), format!("title={last}"), "grows past the limit"),
        (format!("@string{{x={{}}}}{strings}"), format!("title={last}"), "grows past the limit"),
        (r"@preamble{{\def\x{\x}}}".into(), r"title={\x}".into(), r"`\x` uses itself"),
        (r"@preamble{{\def\x#1{\x{#1#1}}}}".into(), r"title={$\x a$}".into(), "grows past"),
        (format!("@preamble{{{{{macros}}}}}"), format!(r"author={{\{last}}}"), "grows past"),
        ("".into(), format!("title={{{}}}", nested("{")), "nested past the limit"),
        ("".into(), format!("author={{{}}}", nested(r"\'{")), "nested past the limit"),
        ("".into(), format!("note={{{}}}", r"\em".repeat(5000)), "nested past the limit"),
        ("".into(), format!("note={{{}}}", "x".repeat(200_001)), "longer than the limit"),
    ] as [(String, String, &str); 14]
    {
        let book = citing(format!("@book{{a, {fields}}} {rest} @book{{sound,}}"));
        book.run("check").fails(message).says("w.bib:1:");

        book.write("content/a.md", "<<cite sound>>");
        book.run("check").passes();
    }
}

#[test]
fn a_circle_that_nothing_uses_gets_a_warning() {
    let book = citing("@book{a,}\n@book{b, crossref={b}}\n@string{x = x # \"y\"}");
    book.run("check").passes().says("w.bib:2:20").says("w.bib:3:13");
}

#[test]
fn preambles_that_explode_leave_room_for_cited_works() {
    let preambles = format!("@preamble{{{}}}", "x".repeat(40)).repeat(50);
    let strings = chain("@string{NEW = OLD # OLD}");
    let book = citing(format!("@string{{x={{T}}}} {strings} {preambles} @book{{a, title=x}}"));

    book.run("check").passes().says("warning: this field grows past the limit");
    book.page().has("<cite>T</cite>");
}

#[test]
fn many_entries_cannot_each_grow_a_little() {
    let keys: Vec<String> = (0..100).map(|number| format!("k{number}")).collect();
    let works: String = keys.iter().map(|key| format!("@book{{{key}, title=x}}\n")).collect();
    let works = format!("@string{{x={{{}}}}}\n{works}", "y".repeat(10_000));

    let book = Book::of(format!("<<cite {}>>", keys.join(","))).with("content/w.bib", works);
    let run = book.run("check").fails("make the cited works grow past the limit");
    assert_eq!(run.stderr.matches("-->").count(), 1);
}

const SOUP: &str = "@¦@book{b,¦@string{¦@comment{¦@preamble{¦{¦}¦(¦)¦\"¦,¦=¦#¦%¦\\¦ ¦\n¦title¦é¦1";

fn morsel() -> impl Strategy<Value = &'static str> {
    prop::sample::select(SOUP.split('¦').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn nothing_before_an_entry_keeps_it_from_being_read(
        soup in prop::collection::vec(morsel(), 0..25)
    ) {
        let works = format!("{}\n@book{{a, author={{Roe}}, year=2020}}", soup.concat());
        citing(works).page().words().has("(Roe 2020)");
    }
}

#[test]
fn a_flaw_in_an_uncited_entry_passes_even_where_warnings_are_denied() {
    let works = "@book{a, title = {A}}\n@book{b, title = {B} year = 1}\n@book{c, crossref = {c}}";
    let book = Book::of("<<cite a>>").with("content/works.bib", works);
    book.run("check --deny-warnings").passes().says("works.bib:2").says("works.bib:3");
}
