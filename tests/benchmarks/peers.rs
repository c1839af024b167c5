//! `cargo bench [-- books|squares|tours|puzzles|serve]` prints a Markdown table of medians and ratios.

mod books;
mod timing;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use timing::{Cost, is_installed, measure};

const QUADRILLE: &str = env!("CARGO_BIN_EXE_quadrille");

fn command(program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

fn row(work: &str, own: Cost, peer: &str, other: Cost) {
    let memory = Some(own.megabytes / other.megabytes)
        .filter(|ratio| ratio.is_finite())
        .map(|ratio| format!("; memory {ratio:.3}"));
    println!(
        "| {work} | {own} | {peer}: {other} | {:.3}{} |",
        own.seconds / other.seconds,
        memory.unwrap_or_default()
    );
}

fn alone(work: &str, own: Cost) {
    println!("| {work} | {own} | | |");
}

/// A build from an empty output folder. The old one is moved aside, since deleting it keeps the disk busy.
fn build(root: &Path, runs: usize, program: &str, arguments: &[&str]) -> Cost {
    measure(runs, || {
        let aside = (0..).map(|k| root.join(format!(".old{k}"))).find(|path| !path.exists());
        fs::rename(root.join("output"), aside.expect("some name is free")).ok();
        let mut build = command(program, arguments);
        build.current_dir(root);
        build
    })
}

fn own_build(scratch: &Path, chapters: usize, figures: usize) -> (PathBuf, Cost) {
    let root = scratch.join(format!("{chapters}-{figures}"));
    books::quadrille(&root, chapters, figures);
    build(&root, 1, QUADRILLE, &["build"]);
    (root.clone(), build(&root, 5, QUADRILLE, &["build", "--locked"]))
}

fn mdbook_build(scratch: &Path, chapters: usize) -> Cost {
    let root = scratch.join(format!("mdbook-{chapters}"));
    books::mdbook(&root, chapters);
    build(&root, 3, "mdbook", &["build"])
}

fn whole_books(scratch: &Path) {
    let ((plain_root, plain), (figures_root, figures)) =
        (own_build(scratch, 1000, 0), own_build(scratch, 1000, 10));
    if is_installed("mdbook") {
        let mdbook = mdbook_build(scratch, 1000);
        row("1,000 chapters of 1,000 words", plain, "mdBook", mdbook);
        row("The same with 10 figures in each", figures, "mdBook without figures", mdbook);
        let index = |folder: PathBuf| {
            let files = fs::read_dir(folder).into_iter().flatten().flatten();
            files
                .filter(|file| {
                    file.file_name().to_string_lossy().contains("index")
                        && file.path().extension().is_some_and(|end| end == "js")
                })
                .flat_map(|file| file.metadata())
                .map(|found| found.len() as f64 / 1e6)
                .sum::<f64>()
        };
        let (own, other) =
            (index(plain_root.join("output/quadrille")), index(scratch.join("mdbook-1000/output")));
        println!("| Its search index | {own:.1} MB | mdBook: {other:.1} MB | {:.3} |", own / other);
    }
    if is_installed("hugo") {
        books::hugo(&scratch.join("hugo"), 1000);
        row(
            "1,000 chapters of 1,000 words",
            plain,
            "Hugo, bare template",
            build(&scratch.join("hugo"), 5, "hugo", &["--quiet"]),
        );
    }
    for (name, root, cost) in [
        ("1,000 chapters", &plain_root, plain),
        ("With 10 figures in each", &figures_root, figures),
    ] {
        let copies = root.join("copies");
        fs::create_dir(&copies).expect("the folder is made");
        row(
            name,
            cost,
            "copying its output",
            Cost { megabytes: f64::NAN, ..build(&copies, 5, "cp", &["-r", "../output", "output"]) },
        );
    }
    row("10 times the chapters", plain, "100 chapters", own_build(scratch, 100, 0).1);
    row("10 times the figures", figures, "1 figure in each", own_build(scratch, 1000, 1).1);
}

fn eval(runs: usize, directive: &str) -> Cost {
    measure(runs, || command(QUADRILLE, &["eval", directive]))
}

fn squares() {
    for n in [4000, 4001, 4002].into_iter().filter(|_| is_installed("octave")) {
        let script = format!(
            "M = magic({n}); s = [sum(M, 1), sum(M, 2)', trace(M), trace(fliplr(M))]; exit(~(all(s == s(1)) && numel(unique(M)) == numel(M)))"
        );
        let octave = measure(3, || {
            command("octave", &["--no-gui", "--quiet", "--no-history", "--eval", &script])
        });
        row(
            &format!("`check magic({n}).magic`"),
            eval(5, &format!("check magic({n}).magic")),
            "Octave",
            octave,
        );
    }
}

fn tours() {
    row(
        "`tour 1000 closed=true`, checked and printed",
        eval(9, "tour 1000 closed=true"),
        "`magic 1001`",
        eval(9, "magic 1001"),
    );
    let closed = |side: usize| eval(9, &format!("check tour({side}, closed=true).closed"));
    row(
        "The same, only checked",
        closed(1000),
        "`magic(1001).magic`",
        eval(9, "check magic(1001).magic"),
    );
    row("4 times the cells", closed(2000), "1000×1000", closed(1000));
    let family = || {
        let mut search = command(QUADRILLE, &["search", "tours", "12", "--count"]);
        search.env("RAYON_NUM_THREADS", "1");
        search
    };
    alone("All 52,848 tours of the 12×12 family, on one core", measure(5, family));
}

fn puzzles(scratch: &Path) {
    alone(
        "Composing the dozenal Sudoku of 54 givens",
        eval(3, "sudoku 12 digits=dozenal givens=54 most=\"6, X 1, Y 0\" empty=1 seed=1"),
    );
    alone(
        "Composing the dozenal Sudoku of 44 givens",
        eval(3, "sudoku 12 digits=dozenal givens=44 seed=1"),
    );
    alone("Composing the 11×13 dozenal Kakuro", eval(3, "kakuro 11x13 digits=dozenal seed=1"));
    let set = std::env::var("QUADRILLE_TEST_SETS")
        .ok()
        .and_then(|sets| fs::read_to_string(Path::new(&sets).join("sudoku/norvig_top95.txt")).ok());
    let Some(set) = set.filter(|_| is_installed("qqwing")) else {
        return println!("| The hard Sudoku need `qqwing` and QUADRILLE_TEST_SETS | | | |");
    };
    let lines: Vec<&str> = set.lines().filter_map(|line| line.split(':').next()).collect();
    let (mut claims, mut figures) = (String::new(), String::new());
    for (k, line) in lines.iter().enumerate() {
        books::write(&scratch.join(format!("solved/content/{k}.txt")), line);
        claims += &format!("<<check sudoku(file=\"{k}.txt\").unique>>\n\n");
        figures += &format!("<<sudoku>>\n```\n{line}\n```\n");
    }
    books::write(&scratch.join("solved/content/a.md"), &claims);
    books::write(&scratch.join("drawn/content/a.md"), &figures);
    books::write(&scratch.join("hard.txt"), &(lines.join("\n") + "\n"));
    let own = |book: &str| {
        measure(15, || {
            let mut check = command(QUADRILLE, &["check"]);
            check.current_dir(scratch.join(book)).env("RAYON_NUM_THREADS", "1");
            check
        })
    };
    let qqwing = measure(15, || {
        let mut solve = command("qqwing", &["--solve", "--count-solutions", "--one-line"]);
        solve.stdin(fs::File::open(scratch.join("hard.txt")).expect("the file was written"));
        solve
    });
    row("95 hard Sudoku solved and proved unique, on one core", own("solved"), "qqwing", qqwing);
    row("The same, and drawn as figures", own("drawn"), "qqwing", qqwing);
}

/// From saving a one-word edit until the server says that the new site is up.
fn serve(scratch: &Path) {
    let root = scratch.join("bundled");
    fs::create_dir_all(root.join("tests")).expect("the folder is made");
    for folder in ["content", "tests/snapshots"] {
        let copied = Command::new("cp")
            .arg("-r")
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
            .arg(root.join(folder))
            .status();
        assert!(copied.is_ok_and(|status| status.success()));
    }
    let mut server = command(QUADRILLE, &["serve", "--port", "0"])
        .current_dir(&root)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .expect("it starts");
    let mut built = BufReader::new(server.stderr.take().expect("it is piped"))
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.starts_with("built"));
    built.next();
    let text = fs::read_to_string(root.join("content/index.md")).expect("the preface is there");
    let edit = |k: usize| {
        std::thread::sleep(Duration::from_millis(300));
        let started = Instant::now();
        books::write(&root.join("content/index.md"), &format!("{text}word{k}\n"));
        built.next().expect("it rebuilds");
        started.elapsed().as_secs_f64()
    };
    let own = Cost { seconds: timing::median((0..7).map(edit).collect()), megabytes: f64::NAN };
    server.kill().and_then(|()| server.wait()).expect("it stops");
    if is_installed("mdbook") {
        row(
            "The bundled book, rebuilt by `serve`",
            own,
            "mdBook, 100 chapters",
            mdbook_build(scratch, 100),
        );
    }
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let scratch = tempfile::tempdir().expect("there is a folder for temporary files");
    type Group<'a> = &'a dyn Fn(&Path);
    let groups: [(&str, Group); 5] = [
        ("books", &whole_books),
        ("squares", &|_| squares()),
        ("serve", &serve),
        ("tours", &|_| tours()),
        ("puzzles", &puzzles),
    ];
    println!("| Work | Quadrille | Compared with | Ratio |\n| --- | --- | --- | --- |");
    for (_, group) in groups
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        group(scratch.path());
    }
}
