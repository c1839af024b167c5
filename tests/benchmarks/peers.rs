//! `cargo bench [-- GROUP…]` prints a Markdown table of medians and ratios. docs/performance.md
//! lists the groups.

mod books;
mod budgets;
#[path = "../suite/excesses.rs"]
mod excesses;
mod growth;
#[allow(dead_code)]
#[path = "../suite/identities.rs"]
mod identities;
mod limits;
mod preview;
#[allow(dead_code)]
#[path = "../suite/sheets.rs"]
mod sheets;
mod timing;

use identities::{Dice, Identity, Speller};
use std::fs;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::process::Command;
use timing::{Cost, is_installed, measure, measure_in_turns};

const QUADRILLE: &str = env!("CARGO_BIN_EXE_quadrille");
/// The environment variable that names another build of Quadrille to compare with.
const BASELINE: &str = "QUADRILLE_BASELINE";
/// The one that names the Python to compare with, if that is not `python3`.
const PYTHON: &str = "QUADRILLE_PYTHON";

fn main() {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |group: &str| named.is_empty() || named.iter().any(|name| name == group);
    let scratch = tempfile::tempdir().expect("there is a folder for temporary files");
    let scratch = scratch.path();

    println!("| Work | Quadrille | Compared with | Ratio |\n| --- | --- | --- | --- |");
    if wants("books") {
        whole_books(scratch);
    }
    if wants("books") || wants("baseline") {
        against_baseline(scratch);
    }
    if wants("editions") {
        editions(scratch);
    }
    if wants("language") {
        language();
    }
    if wants("searches") {
        searches(scratch);
    }
    if wants("formulas") {
        formulas(scratch);
    }
    if wants("squares") {
        squares();
    }
    if wants("serve") {
        serve(scratch);
    }
    if wants("tours") {
        tours();
    }
    if wants("puzzles") {
        puzzles(scratch);
    }
    if wants("budgets") {
        budgets::against_a_plain_loop(scratch);
    }
    if wants("growth") {
        growth::tenfold(scratch);
    }
    // This comes last, since its files make this process large, and a child's peak starts there.
    if wants("limits") {
        limits::refusals(scratch);
    }
}

fn row(work: &str, own: Cost, peer: &str, other: Cost) {
    let time = own.seconds / other.seconds;
    let memory = match own.megabytes.zip(other.megabytes) {
        Some((own, other)) => format!("; memory {:.3}", own / other),
        None => String::new(),
    };
    println!("| {work} | {own} | {peer}: {other} | {time:.3}{memory} |");
}

fn alone(work: &str, own: Cost) {
    println!("| {work} | {own} | | |");
}

fn command(program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments);
    command
}

fn on_one_core(arguments: &[&str]) -> Command {
    let mut command = command(QUADRILLE, arguments);
    command.env("RAYON_NUM_THREADS", "1");
    command
}

/// A command to run in a book that has no output. The old output is moved aside, since deleting it
/// keeps the disk busy.
fn fresh_build(root: &Path, program: &str, arguments: &[&str]) -> Command {
    let aside = (0..).map(|k| root.join(format!(".old{k}"))).find(|path| !path.exists());
    fs::rename(root.join("output"), aside.expect("some name is free")).ok();

    let mut build = command(program, arguments);
    build.current_dir(root);
    build
}

fn build(root: &Path, runs: usize, program: &str, arguments: &[&str]) -> Cost {
    measure(runs, || fresh_build(root, program, arguments))
}

/// The folder of a generated book, and the cost of building it against its snapshots.
fn own_build(scratch: &Path, chapters: usize, figures: usize) -> (PathBuf, Cost) {
    let root = scratch.join(format!("{chapters}-{figures}"));
    books::quadrille(&root, chapters, figures);
    build(&root, 1, QUADRILLE, &["build"]);

    let cost = build(&root, 5, QUADRILLE, &["build", "--locked"]);
    (root, cost)
}

fn mdbook_build(scratch: &Path, chapters: usize) -> Cost {
    let root = scratch.join(format!("mdbook-{chapters}"));
    books::mdbook(&root, chapters);
    build(&root, 3, "mdbook", &["build"])
}

fn whole_books(scratch: &Path) {
    let (plain_root, plain) = own_build(scratch, 1000, 0);
    let (figures_root, figures) = own_build(scratch, 1000, 10);

    if is_installed("mdbook") {
        let mdbook = mdbook_build(scratch, 1000);
        row("1,000 chapters of 1,000 words", plain, "mdBook", mdbook);
        row("The same with 10 figures in each", figures, "mdBook without figures", mdbook);

        let own = index_megabytes(&plain_root.join("output/quadrille"));
        let other = index_megabytes(&scratch.join("mdbook-1000/output"));
        println!("| Its search index | {own:.1} MB | mdBook: {other:.1} MB | {:.3} |", own / other);
    }
    if is_installed("hugo") {
        let root = scratch.join("hugo");
        books::hugo(&root, 1000);
        let hugo = build(&root, 5, "hugo", &["--quiet"]);
        row("1,000 chapters of 1,000 words", plain, "Hugo, bare template", hugo);
    }

    row("1,000 chapters", plain, "copying its output", copy_output(&plain_root));
    row("With 10 figures in each", figures, "copying its output", copy_output(&figures_root));
    row("10 times the chapters", plain, "100 chapters", own_build(scratch, 100, 0).1);
    row("10 times the figures", figures, "1 figure in each", own_build(scratch, 1000, 1).1);
}

/// `release` and `diff`, each in turns with a build of the same book; and what editions cost.
fn editions(scratch: &Path) {
    const BUILD: [&str; 2] = ["build", "--locked"];

    for (chapters, figures) in [(100, 10), (1000, 0), (1000, 10)] {
        let [plain, root] = ["plain", "released"].map(|name| {
            let root = scratch.join(format!("{name}-{chapters}-{figures}"));
            books::quadrille(&root, chapters, figures);
            build(&root, 1, QUADRILLE, &["build"]);
            root
        });

        // Each run starts without the edition `next`, which a release makes.
        let next = root.join("content/editions/next.json");
        let compare = |work: &str, arguments: &[&str], peer: &str, book: &Path| {
            let [own, other] = measure_in_turns(5, |which| {
                fs::remove_file(&next).ok();
                match which {
                    0 => fresh_build(&root, QUADRILLE, arguments),
                    _ => fresh_build(book, QUADRILLE, &BUILD),
                }
            });
            fs::remove_file(&next).ok();
            row(&format!("{chapters} chapters of {figures} figures: {work}"), own, peer, other);
        };
        let release = |name| ["release", "--name", name, "--date", "2026-01-01"];

        compare("the first `release`", &release("next"), "its build", &root);
        build(&root, 1, QUADRILLE, &release("first"));
        compare("a build after it", &BUILD, "a build before it", &plain);

        books::correct_each(&root, chapters);
        build(&root, 1, QUADRILLE, &["build"]);
        compare("`diff`, with each corrected", &["diff"], "its build", &root);
        compare("the second `release`", &release("next"), "its build", &root);
        compare("a build, with each corrected", &BUILD, "a build before any release", &plain);
    }
}

/// The size of the search index in a folder.
fn index_megabytes(folder: &Path) -> f64 {
    let mut bytes = 0;
    for file in fs::read_dir(folder).expect("the site was built").flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        if name.contains("index") && name.ends_with(".js") {
            bytes += file.metadata().expect("the file is there").len();
        }
    }
    bytes as f64 / 1e6
}

fn copy_output(root: &Path) -> Cost {
    let copies = root.join("copies");
    fs::create_dir(&copies).expect("the folder is made");
    Cost { megabytes: None, ..build(&copies, 5, "cp", &["-r", "../output", "output"]) }
}

/// The same books, built by this Quadrille and by another in turns.
fn against_baseline(scratch: &Path) {
    let Some(baseline) = std::env::var_os(BASELINE) else {
        return println!("| {BASELINE} names no other build to compare with | | | |");
    };
    let baseline = fs::canonicalize(baseline).expect("the baseline is a file");
    let programs = [QUADRILLE, baseline.to_str().expect("its path is text")];

    let compare = |work: &str, write_book: &dyn Fn(&Path)| {
        // Each has its own copy, with snapshots that its first build has checked or written.
        let folder = tempfile::tempdir_in(scratch).expect("the folder is made");
        let roots = ["own", "baseline"].map(|name| folder.path().join(name));
        for (root, program) in roots.iter().zip(programs) {
            write_book(root);
            build(root, 1, program, &["build"]);
        }

        let locked = |k: usize| fresh_build(&roots[k], programs[k], &["build", "--locked"]);
        let [own, other] = measure_in_turns(21, locked);
        row(work, own, "baseline", other);
    };

    compare("100 chapters of 1,000 words", &|root| books::quadrille(root, 100, 0));
    compare("1,000 chapters of 1,000 words", &|root| books::quadrille(root, 1000, 0));
    compare("The same with 1 figure in each", &|root| books::quadrille(root, 1000, 1));
    compare("The same with 10 figures in each", &|root| books::quadrille(root, 1000, 10));
    compare("30,000 formulas in 100 chapters", &books::formulas);

    // Each builds the book that came with it, if the baseline's sources are at hand.
    let Some(sources) =
        baseline.ancestors().find(|folder| folder.join("content/book.toml").exists())
    else {
        return println!(
            "| The baseline is not inside a checkout, so its book is left out | | | |"
        );
    };
    let roots = ["own-book", "its-book"].map(|name| scratch.join(name));
    books::bundled(&roots[0]);
    books::copy(sources, &roots[1]);

    let locked = |k: usize| fresh_build(&roots[k], programs[k], &["build", "--locked"]);
    let [own, other] = measure_in_turns(11, locked);
    row("The bundled book", own, "baseline, on its own book", other);
}

/// The same programs in Quadrille's language and in Python.
fn language() {
    const PROGRAMS: [&str; 6] =
        ["loops", "recursion", "sieve", "lists", "big_integers", "backtracking"];

    let python = std::env::var(PYTHON).unwrap_or("python3".into());
    if !is_installed(&python) {
        return;
    }

    let mut product = 1.0;
    for name in PROGRAMS {
        let stem = format!("{}/tests/benchmarks/programs/{name}", env!("CARGO_MANIFEST_DIR"));
        let program = |k: usize| match k {
            0 => on_one_core(&["eval", "--with", &format!("{stem}.qd"), "value main()"]),
            _ => command(&python, &[&format!("{stem}.py")]),
        };

        let [own, other] = [0, 1].map(|k| program(k).output().expect("it starts").stdout);
        assert!(own == other && !own.is_empty(), "the two `{name}` programs disagree");

        let [own, other] = measure_in_turns(9, program);
        row(&format!("`{name}`"), own, "CPython", other);
        product *= own.seconds / other.seconds;
    }
    println!("| Their geometric mean | | | {:.3} |", product.powf(1.0 / PROGRAMS.len() as f64));
}

/// The same counts by `search` and by Gecode, each on one core.
fn searches(scratch: &Path) {
    const COUNTS: [&str; 5] = ["queens", "squares", "hexagons", "cubes", "stars"];

    let folder = format!("{}/tests/benchmarks/searches", env!("CARGO_MANIFEST_DIR"));
    let counts = format!("{folder}/counts.qd");
    let own = |name: &str| on_one_core(&["eval", "--with", &counts, &format!("value {name}()")]);
    alone("`pentominoes`", measure(9, || own("pentominoes")));
    if !is_installed("minizinc") || !is_installed("fzn-gecode") {
        return;
    }

    let mut product = 1.0;
    for name in COUNTS {
        // Gecode is not charged for MiniZinc's translation.
        let (model, flat) = (format!("{folder}/{name}.mzn"), scratch.join(format!("{name}.fzn")));
        let flat = flat.to_string_lossy();
        let flatten =
            ["--solver", "gecode", "-G", "std", "-c", "--no-output-ozn", &model, "--fzn", &flat];
        assert!(command("minizinc", &flatten).status().expect("it starts").success());

        let program = |k: usize| {
            if k == 0 { own(name) } else { command("fzn-gecode", &["-a", "-p", "1", &flat]) }
        };
        let [count, listing] = [0, 1].map(|k| program(k).output().expect("it starts").stdout);
        let listed =
            listing.lines().map_while(Result::ok).filter(|line| line == "----------").count();
        assert!(count == format!("{listed}\n").as_bytes(), "the two counts of {name} disagree");

        let [own, other] = measure_in_turns(9, program);
        row(&format!("`{name}`"), own, "Gecode", other);
        product *= own.seconds / other.seconds;
    }
    println!("| Their geometric mean | | | {:.3} |", product.powf(1.0 / COUNTS.len() as f64));
}

/// 1,000 identities in TeX, which both programs read and prove.
fn formulas(scratch: &Path) {
    let python = std::env::var(PYTHON).unwrap_or("python3".into());
    let has_sympy = command(&python, &["-c", "import sympy, antlr4"]).output();
    if !has_sympy.is_ok_and(|run| run.status.success()) {
        return eprintln!(
            "SymPy and its parser of TeX are not installed, so their row is left out"
        );
    }

    let mut speller = Speller { dice: Dice(0), is_varied: false };
    let mut chapter = String::new();
    for seed in 0..1000 {
        let identity = Identity::random(&mut Dice(seed), 5);
        let (left, right) = (speller.side(&identity.left), speller.side(&identity.right()));
        chapter += &format!("$${left} = {right}$$ {{check}}\n\n");
    }

    let book = scratch.join("identities");
    let file = book.join("content/a.md");
    fs::create_dir_all(book.join("content")).expect("the folder can be made");
    fs::write(&file, chapter).expect("the chapter can be written");

    let script = format!("{}/tests/benchmarks/programs/identities.py", env!("CARGO_MANIFEST_DIR"));
    let [own, other] = measure_in_turns(3, |k| match k {
        0 => on_one_core(&["check", &book.to_string_lossy()]),
        _ => command(&python, &[&script, &file.to_string_lossy()]),
    });
    row("1,000 identities, on one core", own, "SymPy", other);
}

fn eval(runs: usize, directive: &str) -> Cost {
    measure(runs, || command(QUADRILLE, &["eval", directive]))
}

fn squares() {
    if !is_installed("octave") {
        return;
    }
    for n in [4000, 4001, 4002] {
        let script = format!(
            "M = magic({n}); s = [sum(M, 1), sum(M, 2)', trace(M), trace(fliplr(M))]; \
             exit(~(all(s == s(1)) && numel(unique(M)) == numel(M)))"
        );
        let arguments = ["--no-gui", "--quiet", "--no-history", "--eval", &script];
        let octave = measure(3, || command("octave", &arguments));

        let claim = format!("check magic({n}).magic");
        row(&format!("`{claim}`"), eval(5, &claim), "Octave", octave);
    }
}

fn tours() {
    let printed = eval(9, "tour 1000 closed=true");
    let work = "`tour 1000 closed=true`, checked and printed";
    row(work, printed, "`magic 1001`", eval(9, "magic 1001"));

    let closed = |side: usize| eval(9, &format!("check tour({side}, closed=true).closed"));
    let square = eval(9, "check magic(1001).magic");
    row("The same, only checked", closed(1000), "`magic(1001).magic`", square);
    row("4 times the cells", closed(2000), "1000×1000", closed(1000));

    let family = measure(5, || on_one_core(&["search", "tours", "12", "--count"]));
    alone("All 52,848 tours of the 12×12 family, on one core", family);
}

fn puzzles(scratch: &Path) {
    for (puzzle, directive) in [
        (
            "the dozenal Sudoku of 54 givens",
            "sudoku 12 digits=dozenal givens=54 most=\"6, X 1, Y 0\" empty=1 seed=1",
        ),
        ("the dozenal Sudoku of 44 givens", "sudoku 12 digits=dozenal givens=44 seed=1"),
        ("the 11×13 dozenal Kakuro", "kakuro 11x13 digits=dozenal seed=1"),
    ] {
        alone(&format!("Composing {puzzle}"), eval(3, directive));
    }

    if let Some(sets) = std::env::var_os("QUADRILLE_TEST_SETS")
        && let Ok(set) = fs::read_to_string(Path::new(&sets).join("sudoku/norvig_top95.txt"))
        && is_installed("qqwing")
    {
        hard_sudoku(scratch, &set);
    } else {
        println!("| The hard Sudoku need `qqwing` and QUADRILLE_TEST_SETS | | | |");
    }
}

/// `set` has one puzzle a line.
fn hard_sudoku(scratch: &Path, set: &str) {
    let lines: Vec<&str> = set.lines().filter_map(|line| line.split(':').next()).collect();
    let mut claims = String::new();
    let mut figures = String::new();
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
            let mut check = on_one_core(&["check"]);
            check.current_dir(scratch.join(book));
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

/// An edit under `serve`, beside a clean build of the same book.
fn serve(scratch: &Path) {
    let (bundled, large) = (scratch.join("served-bundled"), scratch.join("served-large"));
    books::bundled(&bundled);
    books::quadrille(&large, 1000, 10);

    for (name, root) in [("The bundled book", bundled), ("1,000 chapters of 10 figures", large)] {
        build(&root, 1, QUADRILLE, &["build"]);
        let clean = build(&root, 7, QUADRILLE, &["build", "--locked"]);

        let edits = preview::edits(QUADRILLE, &root);
        row(&format!("{name}: an edit under `serve`"), Cost::median(&edits), "its build", clean);
        row("The slowest of those edits", edits[edits.len() - 1], "its build", clean);
    }
}
