//! After any edits, the preview has the bytes of a clean build and the messages of a fresh start.
//! `QUADRILLE_CASES` asks for more seeds.

use crate::harness::*;
use crate::identities::Dice;
use crate::server::{BuildReport, Preview};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const CHAPTERS: [&str; 4] = ["a.md", "b.md", "c.md", "part/d.md"];

/// The wordings that each passage of the book can have. With the first of each, it builds.
const PASSAGES: &[&[&str]] = &[
    &["Plain words.", "Other *words*.", "", "Words\nover lines.[^n]\n\n[^n]: A note."],
    &["More words.", "", "Yet more words, with a $\\frac{1}{2}$.", "A [dead link](nowhere.md)."],
    &["## Squares {#squares}", "## Many squares {#squares}", "## Squares"],
    &["## On <<ref squares>>", "## Order <<value size>>", "## Plain", ""],
    &["See <<ref squares>> and <<ref one>>.", "See <<ref two>>.", "", "See $\\eqref{sum}$."],
    &["<<let size = 3>>", "<<let size = 5>>", "<<let size = 2 + 2>>", "<<let size = twice(size)>>"],
    &["", "<<let extra = 1>>", "<<let extra = 1>> <<let more = extra>>", "<<let 5 = extra>>"],
    &["", "<<let factorial(n) = 7>>", "<<let factorial = n -> 8>>"],
    &["It is <<value factorial(3)>>.", "It is <<value factorial(size) id=printed>>."],
    &[
        "```{quadrille}\nfn twice(n) = 2 * n\n```",
        "```{quadrille}\n# Three times.\nfn twice(n) = 3 * n\n```",
        "```{quadrille}\n# As it says.\nfn twice(n) = 2 * n\ncheck twice(2) == 4\n```",
    ],
    &[
        "```{quadrille}\nfn up(n) = if n == 0 then size else down(n - 1)\n\
         fn down(n) = up(n) + 1\n```",
        "```{quadrille}\nfn down(n) = up(n) + gap\n\
         fn up(n) = if n == 0 then 0 else down(n - 1)\n```",
    ],
    &["<<let applied = n -> twice(n) + up(2)>>", "<<let applied = twice>>"],
    &["So <<value applied(size)>>.<<check applied(1) > 1>>", "<<check applied(1) > 9>>", ""],
    &["<<source twice>>", "", "<<source loubere>>"],
    &["<<let big = size > 4>>", "<<let big = [size > 9]>>"],
    &["<<value big>>", "<<check big>>", "<<check not big>>"],
    &[
        "<<magic value=\"magic(size)\" id=one caption=\"One.\">>",
        "<<magic value=\"magic(size)\" id=one caption=\"Order <<value size>>.\" alt=\"Words\">>",
        "<<magic 3 id=one expect=\"constant > size\" highlight=\"row <<value size - 2>>\">>",
        "<<magic 3 id=one number=7>>",
    ],
    &["<<grid file=/square.csv id=two>>", "<<grid value=\"two_of(one)\" id=two>>"],
    &[
        "<<check two.magic and one.magic>>",
        "<<value two.constant>>",
        "<<value data(\"/square.csv\")>>",
    ],
    &["<<grid id=typed>>\n```\n1 2\n2 1\n```", "<<grid id=typed>>\n```\n2 1\n1 2\n```"],
    &[
        "<<erratum printed=typed corrected=two claim=magic note=\"It was wrong.\">>",
        "<<erratum false=\"size == 1\" true=\"size > 1\" note=\"See <<ref one>>.\">>",
        "",
    ],
    &["<<tour 6 closed=true>>", "", "<<tour 5 seed=2>>", "<<sudoku 4 seed=1 solution=end>>"],
    &[
        "<<let ways = search(x in 1..20: x % size == 1)>>",
        "<<let ways = search(x in 1..9: x > gap)>>",
    ],
    &["<<value ways.count>> and <<value ways.first>>", "<<table value=\"ways.all\">>"],
    &[
        "$$ (a + b)^2 = a^2 + 2ab + b^2 \\label{sum} $$ {check}",
        "$$ <<value size>> + x = x + <<value size>> \\label{sum} $$ {check}",
        "$$ 1 + 1 = 2 \\tag{9} \\label{sum} $$",
    ],
    &[
        "$\\def\\own{2}$ and $\\own + \\book > 3${check}",
        "$\\def\\own{5}$ and $\\own + \\book > 3${check}",
        "$\\def\\own{0}$ and $\\own + \\book > 3${check}",
    ],
    &["<<let k = gap + 1>> $k^2 > 3${check}", "<<let k = 1>> $k^2 > 3${check}", ""],
    &[
        "<<problem id=posed>>\nWhy?\n<<end>>",
        "<<problem id=posed solution=end>>\nWhy?\n<<end>>",
        "<<problem id=posed solution=folded>>\nHow?\n<<end>>",
    ],
    &["<<solution for=posed id=answer>>\nSince <<check size > 0>>.\n<<end>>"],
    &["[An answer](#answer)", "", "<<check for n in 5..size: n > 0>>", "<<theorem>>\nSo.\n<<end>>"],
    &["As <<cite ball>> says.", "", "{{#include /quoted.txt}}"],
];

/// The same for the other files. One that is empty is not there.
const FILES: &[(&str, &[&str])] = &[
    ("content/square.csv", &["2,7,6\n9,5,1\n4,3,8\n", "12,17,16\n19,15,11\n14,13,18\n", ""]),
    (
        "content/shared.qd",
        &["let gap = 2\nfn two_of(g) = g + g\n", "fn two_of(g) = g + 1\nlet gap = 3\n"],
    ),
    (
        "content/works.bib",
        &["@book{ball, author={R. Ball}, year=1905}", "@book{ball, title={T}, year=1892}"],
    ),
    ("content/quoted.txt", &["Quoted <<value size>>.", "## Quoted"]),
    (
        "content/0.md",
        &["", "# First\n\n<<magic 4>>", "---\ntitle: On $x^2$\n---\n<<let early = 1>>"],
    ),
    (
        "templates/head.html",
        &["", "<meta name=\"n\" content=\"{{ 'Other' in page.content }}\">", "{{ nothing }}"],
    ),
    (
        "content/book.toml",
        &[
            "[macros]\nbook = '2'",
            "[macros]\nbook = '4'",
            "numbering = 'chapter'\n[macros]\nbook = '2'\n\
             [labels]\nand = 'und'\nfor_all = 'alle {letters}'",
            "title = ",
        ],
    ),
];

/// One state of the book.
#[derive(Clone)]
struct Wordings {
    /// Each passage in order, with its chapter and its wording.
    passages: Vec<(usize, usize, usize)>,
    files: Vec<usize>,
}

impl Wordings {
    fn first(dice: &mut Dice) -> Self {
        let passages = (0..PASSAGES.len()).map(|passage| (passage, dice.below(CHAPTERS.len()), 0));
        Self { passages: passages.collect(), files: vec![0; FILES.len()] }
    }

    fn edited(&self, dice: &mut Dice) -> Self {
        let mut next = self.clone();
        let place = dice.below(PASSAGES.len());
        match dice.below(8) {
            0 => {
                let file = dice.below(FILES.len());
                next.files[file] = dice.below(FILES[file].1.len());
            }
            1 => next.passages.swap(place, dice.below(PASSAGES.len())),
            2 => next.passages[place].1 = dice.below(CHAPTERS.len()),
            _ => next.passages[place].2 = dice.below(PASSAGES[self.passages[place].0].len()),
        }
        next
    }

    fn texts(&self) -> BTreeMap<String, String> {
        let mut texts = BTreeMap::new();
        for (chapter, name) in CHAPTERS.iter().enumerate() {
            let own = self.passages.iter().filter(|own| own.1 == chapter);
            let own: Vec<&str> =
                own.map(|&(passage, _, wording)| PASSAGES[passage][wording]).collect();

            let top = if name.contains('/') { "../" } else { "" };
            let text = own.join("\n\n").replace("/square", &format!("{top}square"));
            let text = text.replace("/quoted", &format!("{top}quoted"));
            texts.insert(format!("content/{name}"), format!("# Chapter {chapter}\n\n{text}\n"));
        }
        for ((path, wordings), &wording) in FILES.iter().zip(&self.files) {
            texts.insert(path.to_string(), wordings[wording].into());
        }
        texts
    }

    /// Saves the files that differ, and tells whether there were any.
    fn save_to(&self, book: &Book) -> bool {
        let mut texts = self.texts();
        texts.retain(|path, text| {
            std::fs::read_to_string(book.path(path)).unwrap_or_default() != *text
        });
        for (path, text) in &texts {
            if text.is_empty() {
                std::fs::remove_file(book.path(path)).unwrap();
            } else {
                book.write(path, text);
            }
        }
        !texts.is_empty()
    }
}

/// A file as the preview has it, less its messages and its marks on changed figures.
fn served(preview: &Preview, path: &str) -> String {
    let reply = preview.get(&format!("/{path}")).0;
    let body = reply.split_once("\r\n\r\n").unwrap().1;
    let Some(messages) = body.find("</style><div id=\"_messages\">") else { return body.into() };

    let start = body[..messages].rfind("<style>").unwrap();
    let end = messages + body[messages..].find("</script>").unwrap() + "</script>".len();
    [&body[..start], &body[end..]].concat().replace(" changed\"", "\"")
}

/// Waits until the preview says and shows what it should. One save may take it two builds.
fn await_agreement(preview: &Preview, wanted: &BuildReport, site: &BTreeMap<String, Vec<u8>>) {
    let deadline = Instant::now() + Duration::from_secs(30);
    let mut said = preview.report();

    loop {
        let is_made = |path: &&String| !path.starts_with('.') && !path.contains("/fonts/");
        let differs = |path: &&String| served(preview, path).as_bytes() != site[*path];
        let differing = site.keys().filter(is_made).find(differs);
        if differing.is_none() && said.messages == wanted.messages {
            return;
        }

        match preview.reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(later) => said = later,
            Err(_) => {
                assert_eq!(said.messages, wanted.messages);
                let path = differing.unwrap();
                assert_eq!(served(preview, path), String::from_utf8_lossy(&site[path]), "{path}");
            }
        }
    }
}

/// Edits a book many times under one server, and counts the states that could be built.
fn edit_at_random(seed: u64, edits: usize) -> usize {
    let dice = &mut Dice(seed);
    let mut good = Wordings::first(dice);
    let book = Book::empty();
    good.save_to(&book);
    if seed % 2 == 1 {
        book.run("accept --all").passes();
    }

    let preview = Preview::of(&book);
    let first = preview.report();
    assert!(first.is_good(), "{}", first.messages);

    let (mut now, mut built) = (good.clone(), 0);
    for _ in 0..edits {
        // Most faults are soon put right.
        now = if dice.below(4) == 0 { now.edited(dice) } else { good.edited(dice) };
        preview.reports.try_iter().for_each(drop);
        if !now.save_to(&book) {
            continue;
        }

        println!("seed {seed}: {:#?}", now.texts());
        let wanted = Preview::of(&book).report();
        let clean = Book::empty();
        if wanted.is_good() {
            now.save_to(&clean);
            clean.run("build").passes();
            (good, built) = (now.clone(), built + 1);
        }
        await_agreement(&preview, &wanted, &clean.site());
    }
    built
}

#[test]
fn the_preview_is_a_clean_build_after_any_edits() {
    const EDITS: usize = 50;
    let seeds = std::env::var("QUADRILLE_CASES").map_or(4, |cases| cases.parse().unwrap());

    let built: usize = (0..seeds).map(|seed| edit_at_random(seed, EDITS)).sum();
    println!("{built} states were built");
    assert!(3 * built > seeds as usize * EDITS, "only {built} states could be built");
}

#[test]
fn every_page_of_a_corrected_journal_is_that_of_a_build() {
    let book = Book::empty().with_copy("", &repository("tests/fixtures/journal"));
    let preview = Preview::of(&book);
    let wanted = Preview::of(&book).report();

    let clean = Book::empty().with_copy("", &book.path(""));
    clean.run("build").passes();
    await_agreement(&preview, &wanted, &clean.site());
}

#[test]
fn only_what_an_edit_affects_is_run_again() {
    let book = Book::of("One <<let n = 3>>\n\n<<magic value=\"magic(n)\" id=x caption=\"Old.\">>")
        .with("content/b.md", "<<value x.constant>> <<value data(\"d.csv\")>> <<value 1 + 1>>")
        .with("content/d.csv", "1,2\n");
    let preview = Preview::of(&book);
    assert!(preview.report().summary.ends_with(" ms"));

    let edit = |path: &str, from: &str, to: &str, run: &str| {
        // A save in one step is one build.
        book.write("content/.saved", book.read(path).replacen(from, to, 1));
        std::fs::rename(book.path("content/.saved"), book.path(path)).unwrap();
        Text(preview.report().summary).has(run);
    };
    edit("content/a.md", "One", "One\n\nand more", "ran 0 of 5 ");
    edit("content/a.md", "Old", "New", "ran 0 of 5 ");
    edit("content/a.md", "= 3", "= 5", "ran 3 of 5 ");
    edit("content/d.csv", "2", "20", "ran 1 of 5 ");
    edit("content/a.md", "One", "<<let m = 1>>", "ran 1 of 6 ");
    preview.get("/b.html").has("65").has("20");

    edit("content/b.md", "1 + 1>>", "1>><<check x.constant == 15>>", "the last good");
}

#[cfg(unix)]
#[test]
fn a_file_is_known_to_be_another_though_its_size_and_time_are_the_same() {
    let book =
        Book::of("<<grid file=m.csv expect=magic>>").with("content/m.csv", "2,7,6\n9,5,1\n4,3,8\n");
    let preview = Preview::of(&book);
    assert!(preview.report().is_good());

    let time = book.path("content/m.csv").metadata().unwrap().modified().unwrap();
    book.write("other.csv", "7,2,6\n9,5,1\n4,3,8\n");
    std::fs::File::open(book.path("other.csv")).unwrap().set_modified(time).unwrap();
    std::fs::rename(book.path("other.csv"), book.path("content/m.csv")).unwrap();
    Text(preview.report().messages).has("claim `magic` is false");
}

#[cfg(unix)]
#[test]
fn nothing_rests_on_a_script_whose_input_has_changed() {
    let book = Book::of("<<script id=s run=\"cat in.json\">> <<let t = s + 1>>")
        .with("content/in.json", "3");
    book.run("run").passes();
    let preview = Preview::of(&book);
    assert!(preview.report().is_good());

    book.write("content/in.json", "4 ");
    book.write("content/b.md", "<<check t == 5>>");
    book.write("content/c.md", "[Last](nowhere.md)");
    let last =
        std::iter::repeat_with(|| preview.report()).find(|own| own.messages.contains("nowhere"));
    Text(last.unwrap().messages).lacks("is false");
}
