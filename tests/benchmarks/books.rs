//! Generated books. Every tool gets the same words, in the layout that it expects.

use std::fs;
use std::path::Path;
use std::process::Command;

const FIGURES: [&str; 5] = [
    "magic 5 method=loubere",
    "magic 8 show=sums",
    "tour beverley",
    "magic 6",
    "tour 6 closed=true",
];

const SYLLABLES: [&str; 20] = [
    "ba", "ce", "di", "fo", "gu", "la", "me", "ni", "po", "ru", "sa", "te", "vi", "or", "an", "el",
    "is", "um", "ek", "ad",
];

/// Writes a file, and makes its folder.
pub fn write(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) {
    fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder is made");
    fs::write(path, text).expect("the file is written");
}

/// Made-up words, drawn from 8,000 so that a few are common and most are rare.
struct Words {
    state: u64,
}

impl Words {
    fn word(&mut self) -> String {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005);
        self.state = self.state.wrapping_add(1_442_695_040_888_963_407);
        let fraction = (self.state >> 40) as f64 / f64::from(1 << 24);

        let mut rank = 8000f64.powf(fraction) as usize;
        let mut word = String::new();
        while rank > 0 {
            word += SYLLABLES[rank % SYLLABLES.len()];
            rank /= SYLLABLES.len();
        }
        word
    }

    /// Five sentences of 20 words, with one word in italics.
    fn paragraph(&mut self) -> String {
        let word = |k: usize| match k {
            50 => format!("*{}*", self.word()),
            _ if k % 20 == 19 => self.word() + ".",
            _ => self.word(),
        };
        (0..100).map(word).collect::<Vec<_>>().join(" ")
    }
}

/// 1,000 words in five sections, with figures spread among them.
fn chapter(number: usize, figures: usize) -> String {
    let mut words = Words { state: number as u64 };
    let mut text = format!("# Chapter {number}\n\n");
    for paragraph in 0..10 {
        if paragraph % 2 == 0 {
            text += &format!("## Section {}\n\n", paragraph / 2 + 1);
        }
        text += &format!("{}\n\n", words.paragraph());
        for k in paragraph * figures / 10..(paragraph + 1) * figures / 10 {
            text += &format!("<<{} caption=\"A figure.\">>\n\n", FIGURES[k % FIGURES.len()]);
        }
    }
    text
}

/// A book for Quadrille, with so many figures in each chapter.
pub fn quadrille(root: &Path, chapters: usize, figures: usize) {
    for k in 1..=chapters {
        write(&root.join(format!("content/c{k}.md")), &chapter(k, figures));
    }
}

/// Gives each chapter of such a book a changed paragraph with its erratum, and a new first figure,
/// which would move every number after it.
pub fn correct_each(root: &Path, chapters: usize) {
    let erratum = "<<erratum date=2026-01-01 note=\"A word was missing.\">>";
    for k in 1..=chapters {
        let path = root.join(format!("content/c{k}.md"));
        let text = fs::read_to_string(&path).expect("the chapter is there");

        let (head, rest) = text.split_once("## Section 1\n\n").expect("it has sections");
        let (first, rest) = rest.split_once("\n\n").expect("it has paragraphs");
        write(
            &path,
            &format!("{head}<<magic 3>>\n\n## Section 1\n\nSo {first}\n\n{erratum}\n\n{rest}"),
        );
    }
}

/// 100 chapters of 300 formulas. One in ten is displayed, and no two are the same.
pub fn formulas(root: &Path) {
    const INLINE: [&str; 6] = [
        r"x_{N}",
        r"a^2 + b^2 = N",
        r"\alpha \in \mathbb{R}^{N}",
        r"f(x) = \frac{x + N}{\sqrt{2}}",
        r"\gcd(a, b) \equiv N \pmod{p}",
        r"O(n \log n) + \norm{v_{N}}",
    ];
    const DISPLAYED: [&str; 3] = [
        r"\sum_{k=1}^{N} k^3 = \left( \frac{n(n+1)}{2} \right)^2",
        r"\det \begin{pmatrix} a & b & N \\ c & d & 0 \\ 1 & 2 & 3 \end{pmatrix} \ne 0",
        r"\begin{aligned} I &= \int_0^{N} e^{-x} \, dx \\ &\le 1 \text{ always} \end{aligned}",
    ];

    write(&root.join("content/book.toml"), "[macros]\nnorm = '\\lVert #1 \\rVert'\n");
    for chapter in 0..100 {
        let mut words = Words { state: chapter as u64 };
        let mut text = format!("# Chapter {chapter}\n\n");
        for k in 0..300 {
            let filled = |tex: &str| tex.replace('N', &(chapter * 300 + k).to_string());
            text += &match k % 10 {
                9 => format!("\n\n$$ {} $$\n\n", filled(DISPLAYED[k % DISPLAYED.len()])),
                _ => format!("{} ${}$, ", words.word(), filled(INLINE[k % INLINE.len()])),
            };
        }
        write(&root.join(format!("content/c{chapter}.md")), &text);
    }
}

/// A copy of the project's own book, with its snapshots.
pub fn bundled(root: &Path) {
    copy(Path::new(env!("CARGO_MANIFEST_DIR")), root);
}

/// The same from any checkout.
pub fn copy(checkout: &Path, root: &Path) {
    fs::create_dir_all(root.join("tests")).expect("the folder is made");
    for folder in ["content", "tests/snapshots"] {
        let original = checkout.join(folder);
        let copied = Command::new("cp").arg("-r").arg(original).arg(root.join(folder)).status();
        assert!(copied.is_ok_and(|status| status.success()));
    }
}

/// A book for mdBook, with no figures.
pub fn mdbook(root: &Path, chapters: usize) {
    let mut summary = String::new();
    for k in 1..=chapters {
        write(&root.join(format!("src/c{k}.md")), &chapter(k, 0));
        summary += &format!("- [Chapter {k}](c{k}.md)\n");
    }
    write(&root.join("src/SUMMARY.md"), &summary);
    write(&root.join("book.toml"), "[book]\ntitle = \"Book\"\n[build]\nbuild-dir = \"output\"\n");
}

/// A site for Hugo, with a bare template: no sidebar, search or print page.
pub fn hugo(root: &Path, chapters: usize) {
    for k in 1..=chapters {
        let page = format!("---\ntitle: Chapter {k}\n---\n{}", chapter(k, 0));
        write(&root.join(format!("content/c{k}.md")), &page);
    }

    let settings = "publishDir = \"output\"\nuglyURLs = true\n\
                    disableKinds = [\"taxonomy\", \"term\", \"rss\", \"sitemap\"]\n";
    let single = "<!DOCTYPE html><title>{{ .Title }}</title>{{ .Content }}";
    let list = "{{ range .Pages }}<a href=\"{{ .RelPermalink }}\">{{ .Title }}</a>{{ end }}";
    write(&root.join("hugo.toml"), settings);
    write(&root.join("layouts/_default/single.html"), single);
    write(&root.join("layouts/_default/list.html"), list);
}
