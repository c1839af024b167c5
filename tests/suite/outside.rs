//! Other people's test sets, read in place from the folder that `QUADRILLE_TEST_SETS` names.

use crate::harness::*;

fn set(name: &str) -> String {
    std::fs::read_to_string(
        std::path::Path::new(&std::env::var("QUADRILLE_TEST_SETS").unwrap()).join(name),
    )
    .unwrap()
}

#[test]
#[ignore = "needs QUADRILLE_TEST_SETS"]
fn the_known_magic_tours_of_the_chessboard_check() {
    let tours = set("magic-tours-8x8.txt");
    let figures: String = tours
        .lines()
        .enumerate()
        .map(|(k, tour)| {
            let claims = "semimagic, not 260 in diagonal_sums";
            format!("<<tour id=t{k} expect=\"{claims}\">>\n```\n{tour}\n```\n")
        })
        .collect();
    let closed: Vec<String> = (0..tours.lines().count()).map(|k| format!("t{k}.closed")).collect();
    Book::of(format!("{figures}\n<<check count([{}]) == 61>>", closed.join(", ")))
        .run("check")
        .passes()
        .says("136 figures");
}

#[test]
#[ignore = "needs QUADRILLE_TEST_SETS"]
fn every_sudoku_has_its_stated_count_and_solution() {
    let lines = ["tdoku_test_puzzles", "norvig_top95", "norvig_hardest"]
        .map(|name| set(&format!("sudoku/{name}.txt")))
        .join("\n");
    let figure = |line: &str| {
        let fields: Vec<&str> = line.split(':').collect();
        let solution = fields.get(2).filter(|_| fields[1] == "1").map(|digits| {
            format!(
                ", solution.cells == {:?}",
                digits.bytes().map(|b| b - b'0').collect::<Vec<_>>()
            )
        });
        format!(
            "<<sudoku expect=\"solutions == {}{}\">>\n```\n{}\n```\n",
            fields[1],
            solution.unwrap_or_default(),
            fields[0]
        )
    };
    Book::of(lines.lines().filter(|line| !line.is_empty()).map(figure).collect::<String>())
        .run("check")
        .passes()
        .says("149 figures");
}

/// Without what Quadrille adds (heading ids, highlighting) and what HTML ignores.
fn plain(html: &str) -> String {
    let mut html =
        html.replace("&quot;", "\"").replace("&#x27;", "'").replace("&#39;", "'").replace('\n', "");
    for (start, end, kept) in
        [("<h1 class=\"title\">", "</h1>", 0), ("<span class=\"code-", ">", 0)].into_iter().chain(
            ["<h1 id=", "<h2 id=", "<h3 id=", "<h4 id=", "<h5 id=", "<h6 id="]
                .map(|tag| (tag, ">", 3)),
        )
    {
        while let Some(at) = html.find(start) {
            let to = at + html[at..].find(end).unwrap() + if kept == 0 { end.len() } else { 0 };
            html.replace_range(at + kept..to, "");
        }
    }
    html.replace("</span>", "")
}

#[test]
#[ignore = "needs QUADRILLE_TEST_SETS"]
fn commonmark_renders_as_specified_but_for_the_documented_examples() {
    let examples: Vec<serde_json::Value> = serde_json::from_str(&set("commonmark.json")).unwrap();
    let differs = |example: &&serde_json::Value| {
        let book = Book::of(example["markdown"].as_str().unwrap())
            .with("content/book.toml", "dead-links = \"warn\"");
        let book = book
            .with("templates/chapter.html", "{{ page.heading | safe }}{{ page.content | safe }}");
        let rendered = if book.run("build").code == Some(0) {
            plain(&book.read("output/a.html"))
        } else {
            "an error".into()
        };
        let differs = rendered != plain(example["html"].as_str().unwrap());
        differs
            .then(|| {
                println!(
                    "{}: {}\n  {rendered}\n  {}",
                    example["example"], example["markdown"], example["html"]
                )
            })
            .is_some()
    };
    let found: Vec<u64> = examples
        .iter()
        .filter(differs)
        .map(|example| example["example"].as_u64().unwrap())
        .collect();
    let manual = std::fs::read_to_string(repository("docs/data.md")).unwrap();
    let rows = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Difference"))
        .take_while(|line| line.starts_with('|'));
    let mut documented: Vec<u64> = rows
        .flat_map(|row| row.rsplit('|').nth(1).unwrap().split(','))
        .filter_map(|number| number.trim().parse().ok())
        .collect();
    documented.sort_unstable();
    assert_eq!(found, documented);
}

#[test]
#[ignore = "needs QUADRILLE_TEST_SETS"]
fn every_example_of_katex_is_set_or_refused_on_purpose() {
    let examples: Vec<String> = serde_json::from_str(&set("katex-examples.json")).unwrap();
    let is_refused = |tex: &&String| {
        ["\\href", "\\html", "\\includegraphics"].iter().any(|it| tex.starts_with(it))
    };
    let (refused, others): (Vec<&String>, Vec<&String>) = examples.iter().partition(is_refused);
    assert_eq!((refused.len(), others.len()), (6, 990));

    for tex in refused {
        Book::of(format!("$$ {tex} $$")).run("check").fails("is refused on purpose");
    }

    let book = Book::of(others.iter().map(|tex| format!("$$ {tex} $$\n\n")).collect::<String>());
    book.run("build --deny-warnings").passes();
    let page = book.main("a.html").0;
    let set: Vec<&str> = page.split("<span class=\"equation\"").skip(1).collect();
    assert_eq!(set.len(), others.len());

    for (tex, mathml) in others.iter().zip(set) {
        let shown = Text(format!("<span{}", mathml.split("</p>").next().unwrap())).words().0;
        assert!(!shown.is_empty(), "{tex} shows nothing");
        assert!(
            !shown.contains('\\') || tex.contains("verb") || tex.contains("backslash"),
            "{tex}"
        );
    }
}
