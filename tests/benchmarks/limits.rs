//! How long it takes to refuse input that is too large or too deep, under a cap of 200 MB.

use crate::sheets::{Sheet, ods, xlsx};
use crate::timing::Cost;
use crate::{QUADRILLE, alone, books, command, excesses};
use std::path::Path;

/// Prints a row for each kind of file, and one for the slowest of the tests' chapters.
pub fn refusals(scratch: &Path) {
    let all = [excesses::chapters(), excesses::functions()].concat();
    let mut costs = Vec::new();
    for (chapter, message) in all.iter().filter(|(_, message)| *message != "undecided") {
        let cost = refusal(scratch, &[("content/a.md", chapter.as_bytes())], message);
        costs.push((cost, chapter));
    }
    costs.sort_by(|a, b| b.0.seconds.total_cmp(&a.0.seconds));
    for (cost, chapter) in &costs[..3] {
        let chapter = chapter.replace("```{quadrille}", "").replace(['\n', '`'], " ");
        alone(&format!("Of {} chapters: `{:.60}`", costs.len(), chapter.trim()), *cost);
    }

    data(scratch);
    whole_books(scratch);
}

fn data(scratch: &Path) {
    let sheets = [Sheet { rows: vec![vec!["1".into(); 1000]; 2000], ..Sheet::default() }];
    let csv = "x,y\n".to_string() + &"1,2\n".repeat(1_000_000);
    let html = format!("<table>{}", ("<tr>".to_string() + &"<td>1".repeat(1000)).repeat(2000));

    for (file, bytes) in [
        ("d.xlsx", xlsx(&sheets)),
        ("d.ods", ods(&sheets)),
        ("d.csv", csv.into_bytes()),
        ("d.html", html.into_bytes()),
        ("d.json", format!("[{}1]", "1,".repeat(2_000_000)).into_bytes()),
    ] {
        let readers = ["grid file=FILE", "table file=FILE", "let d = data(\"FILE\")"];
        for reader in &readers[..if file == "d.html" { 2 } else { 3 }] {
            let (reader, path) = (reader.replace("FILE", file), format!("content/{file}"));
            let chapter = format!("<<{reader}>>");
            let files = [("content/a.md", chapter.as_bytes()), (&path, &bytes)];
            alone(&format!("2,000,000 cells: `{reader}`"), refusal(scratch, &files, "limit"));
        }
    }
}

fn whole_books(scratch: &Path) {
    let lets: String = (0..20).map(|k| format!("<<let m{k} = magic({})>>\n", 4000 - k)).collect();
    let loops = "{% for a in range(end=100000) %}".repeat(3) + &"{% endfor %}".repeat(3);
    let entries: String = (0..200_001).map(|k| format!("@book{{k{k}, title={{T}}}}\n")).collect();
    let twice = r"$\def\a{\a\a}\a$";

    for (work, path, text) in [
        ("Twenty squares of order 4000", "content/a.md", &*lets),
        ("Endless loops in a template", "templates/chapter.html", &loops),
        ("200,001 BibTeX entries", "content/references.bib", &entries),
        ("An endless TeX macro", "content/a.md", twice),
    ] {
        let files = [("content/a.md", &b"Text"[..]), (path, text.as_bytes())];
        alone(work, refusal(scratch, &files, "limit"));
    }
}

fn refusal(scratch: &Path, files: &[(&str, &[u8])], message: &str) -> Cost {
    let root = tempfile::tempdir_in(scratch).expect("the folder is made");
    for (path, bytes) in files {
        books::write(&root.path().join(path), bytes);
    }

    let mut build = command("sh", &["-c", "ulimit -v 200000; exec \"$0\" build", QUADRILLE]);
    Cost { megabytes: None, ..Cost::of_refusal(build.current_dir(root.path()), message) }
}
