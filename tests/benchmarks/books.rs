//! Generated books. Every tool gets the same words, in the layout that it expects.

use std::fs;
use std::path::Path;

const FIGURES: [&str; 5] = [
    "magic 5 method=loubere",
    "magic 8 show=sums",
    "tour beverley",
    "magic 6",
    "tour 6 closed=true",
];

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder is made");
    fs::write(path, text).expect("the file is written");
}

/// 1,000 words in five sections, drawn from 8,000 so that a few are common and most are rare.
fn chapter(number: usize, figures: usize) -> String {
    let mut state = number as u64;
    let mut word = || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mut rank = 8000f64.powf((state >> 40) as f64 / f64::from(1 << 24)) as usize;
        let mut word = String::new();
        while rank > 0 {
            word += [
                "ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru", "sa", "te", "vi", "or",
                "an", "el", "is", "um", "ek", "ad",
            ][rank % 20];
            rank /= 20;
        }
        word
    };
    let mut text = format!("# Chapter {number}\n\n");
    for paragraph in 0..10 {
        if paragraph % 2 == 0 {
            text += &format!("## Section {}\n\n", paragraph / 2 + 1);
        }
        let words: Vec<String> = (0..100)
            .map(|k| {
                if k == 50 {
                    format!("*{}*", word())
                } else {
                    word() + if k % 20 == 19 { "." } else { "" }
                }
            })
            .collect();
        text += &format!("{}\n\n", words.join(" "));
        for k in paragraph * figures / 10..(paragraph + 1) * figures / 10 {
            text += &format!("<<{} caption=\"A figure.\">>\n\n", FIGURES[k % FIGURES.len()]);
        }
    }
    text
}

pub fn quadrille(root: &Path, chapters: usize, figures: usize) {
    (1..=chapters)
        .for_each(|k| write(&root.join(format!("content/c{k}.md")), &chapter(k, figures)));
}

pub fn mdbook(root: &Path, chapters: usize) {
    (1..=chapters).for_each(|k| write(&root.join(format!("src/c{k}.md")), &chapter(k, 0)));
    write(
        &root.join("src/SUMMARY.md"),
        &(1..=chapters).map(|k| format!("- [Chapter {k}](c{k}.md)\n")).collect::<String>(),
    );
    write(&root.join("book.toml"), "[book]\ntitle = \"Book\"\n[build]\nbuild-dir = \"output\"\n");
}

/// With a bare template: no sidebar, search or print page.
pub fn hugo(root: &Path, chapters: usize) {
    (1..=chapters).for_each(|k| {
        write(
            &root.join(format!("content/c{k}.md")),
            &format!("---\ntitle: Chapter {k}\n---\n{}", chapter(k, 0)),
        )
    });
    write(
        &root.join("hugo.toml"),
        "publishDir = \"output\"\nuglyURLs = true\ndisableKinds = [\"taxonomy\", \"term\", \"rss\", \"sitemap\"]\n",
    );
    write(
        &root.join("layouts/_default/single.html"),
        "<!DOCTYPE html><title>{{ .Title }}</title>{{ .Content }}",
    );
    write(
        &root.join("layouts/_default/list.html"),
        "{{ range .Pages }}<a href=\"{{ .RelPermalink }}\">{{ .Title }}</a>{{ end }}",
    );
}
