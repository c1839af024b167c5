//! Folders and files: what a build may touch, odd names and links, failures, and kills.

use crate::harness::*;
use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

#[test]
fn only_files_that_a_build_wrote_are_removed_or_replaced() {
    let book = Book::of("# A")
        .with("content/deep/old.md", "# Old")
        .with("output/CNAME", "x")
        .with("output/.git/HEAD", "y")
        .with("output/deep/mine.html", "z");
    book.run("build").passes();

    fs::rename(book.path("content/deep/old.md"), book.path("content/new.md")).unwrap();
    book.write(
        "output/.quadrille-manifest",
        book.read("output/.quadrille-manifest") + "../content/a.md\n.git/HEAD\n",
    );
    book.run("build").passes();

    let clean = Book::empty().with_copy("content", &book.path("content"));
    clean.run("build").passes();
    let mut site = book.site();
    assert_eq!(
        ["CNAME", ".git/HEAD", "deep/mine.html"].map(|name| site.remove(name).unwrap()),
        [b"x", b"y", b"z"]
    );
    assert!(site == clean.site());

    book.write("content/deep/mine.md", "# Mine");
    book.run("build").fails("no build wrote it");
    assert_eq!(book.read("output/deep/mine.html"), "z");
    book.run("build --overwrite").passes();
}

#[test]
fn unchanged_files_are_not_written_and_check_writes_nothing() {
    let book = Book::of("<<magic 3>>");
    book.run("check").passes();
    assert_eq!(files(&book.path("")).len(), 1);
    book.run("build").passes();
    book.run("build").passes().says("(0 files written");
    book.write("output/a.html", "tampered");
    book.run("build").passes().says("(1 file written");
}

#[test]
fn the_output_may_not_touch_the_sources() {
    let book = Book::of("<<magic 3>>");
    #[cfg(unix)]
    std::os::unix::fs::symlink("content", book.path("link")).unwrap();

    let outputs =
        ["content", ".", "..", "content/site", "new/../content/site", "templates/x", "tests"];
    for output in outputs.into_iter().chain(cfg!(unix).then_some("link/site")) {
        book.run(&format!("build --output {output}")).fails("the book's");
    }
    assert_eq!(files(&book.path("")).len(), 1);
}

#[test]
fn odd_names_get_pages_and_working_links_or_a_clear_conflict() {
    let book = Book::of("[1](<my page.md>) [2](no%231.md) [3](50%25.md#é) [4](sub/)")
        .with("content/my page.md", "x")
        .with("content/no#1.md", "x")
        .with("content/50%.md", "# É")
        .with("content/sub/README.md", "[up](../a.md)")
        .with("content/sub/index.md", "x");
    book.page()
        .has("\"my%20page.html\"")
        .has("\"no%231.html\"")
        .has("\"50%25.html#%C3%A9\"")
        .has("\"sub/index.html\"");
    book.main("sub/README.html").has("\"../a.html\"");
    crate::publishing::assert_links_work(&book);

    for (name, other) in [
        ("print.md", "Quadrille's own"),
        ("errata.md", "Quadrille's own"),
        ("a.html", "`content/a.md`"),
    ] {
        Book::of("x")
            .with(&format!("content/{name}"), "x")
            .run("build")
            .fails(&format!("`content/{name}`"))
            .says(other);
    }
}

#[test]
fn chapters_come_in_natural_order() {
    let book = Book::empty()
        .with("content/10.md", "# Ten")
        .with("content/2.md", "# Two")
        .with("content/index.md", "# First");
    book.run("build").passes();
    book.main("2.html")
        .has("rel=\"prev\" href=\"index.html\"")
        .has("rel=\"next\" href=\"10.html\"");
    Book::empty().run("build").fails("is not a book");
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_dangle_are_skipped_and_those_that_leave_are_refused() {
    use std::os::unix::fs::symlink;
    let outside = Book::empty().with("secret", DURER);
    let book = Book::of("x")
        .with("content/.a.md.swp", "\0")
        .with("content/a.md~", "<<magic 2>>")
        .with("content/#a.md#", "");
    for (to, name) in [(".", "loop"), ("..", "up"), ("gone", "dangling.md"), ("gone", ".#a.md")] {
        symlink(to, book.path("content").join(name)).unwrap();
    }
    assert_eq!(book.run("build").passes().stderr.matches("warning").count(), 3);

    book.write(
        "content/a.md",
        format!("<<grid file=../../secret>>\n\n<<grid file={}>>", outside.path("secret").display()),
    );
    assert_eq!(book.run("build").stderr.matches("is outside the book").count(), 2);

    symlink(outside.path("secret"), book.path("content/out.txt")).unwrap();
    book.write("content/a.md", "<<grid file=out.txt>>");
    book.run("build").fails("leads out of the book");
    assert!(!book.has("output/out.txt"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_last_good_site() {
    let book = Book::of("# Old");
    book.run("build").passes();
    let site = book.site();

    book.write("content/a.md", "# New");
    book.write("content/big.bin", vec![7; 2_000_000]);
    // A limit on the size of files fails a write part of the way through, as a full disk does.
    let script =
        format!("trap '' XFSZ; ulimit -f 1000; exec '{}' build", env!("CARGO_BIN_EXE_quadrille"));
    Run::of(std::process::Command::new("sh").args(["-c", &script]).current_dir(book.path("")))
        .fails("cannot write");
    assert!(book.site() == site);
    book.page().has("New");
}

fn many_figures(order: usize) -> Book {
    let book = Book::empty();
    set_figures(&book, order);
    book
}

fn set_figures(book: &Book, order: usize) {
    for k in 0..30 {
        let chapter = format!("# Chapter {k}\n\n<<magic {order} id=f{k}>>\n");
        book.write(&format!("content/{k}.md"), chapter);
    }
}

#[test]
fn the_same_bytes_come_from_any_folder_zone_locale_or_thread_count() {
    let chapter = "<<sudoku 9>>\n\n<<tour 12 method=magic>>\n\n<<solid cuboctahedron>>\n\n$x^2$";
    let built_with = |threads: &str, zone: &str, locale: &str| {
        let book = many_figures(5).with("content/x.md", chapter);
        let mut build = book.command(&["build", book.path("").to_str().unwrap()]);
        build.envs([("RAYON_NUM_THREADS", threads), ("TZ", zone), ("LC_ALL", locale)]);
        Run::of(build.current_dir(std::env::temp_dir())).passes();

        book.run("export epub --output b.epub").passes();
        files(&book.path(""))
    };
    assert!(built_with("1", "UTC", "C") == built_with("7", "Asia/Tokyo", "tr_TR.UTF-8"));
}

#[test]
fn builds_at_once_do_not_corrupt_the_book() {
    let (book, alone) = (many_figures(5), many_figures(5));
    let builds: Vec<_> =
        (0..4).map(|_| book.command(&["build"]).stderr(Stdio::null()).spawn().unwrap()).collect();
    assert!(builds.into_iter().all(|mut build| build.wait().unwrap().success()));
    alone.run("build").passes();
    assert!(files(&book.path("")) == files(&alone.path("")));
}

/// A book in which a command has a good deal to write.
fn ready_for(command: &str) -> Book {
    let book = many_figures(5);
    book.run("build").passes();
    set_figures(&book, 6);
    if !command.starts_with("accept") {
        book.run("accept --all").passes();
        book.write("content/new.md", "<<magic 7>>");
    }
    book
}

fn kill_after(delay: Duration, book: &Book, command: &str) {
    let mut command = book.command(&command.split(' ').collect::<Vec<_>>());
    let mut running = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    std::thread::sleep(delay);
    running.kill().unwrap();
    running.wait().unwrap();
}

/// Each file must be whole, as it was before the command or as it is after; and the next run must
/// finish the job.
#[test]
fn a_kill_at_any_moment_leaves_whole_files_and_a_book_that_builds() {
    let mut random = 1u32;
    for (command, kills) in
        [("build", 34), ("accept --all", 33), ("release --name one --date 2026-01-01", 33)]
    {
        let start = ready_for(command);
        let copy = || Book::empty().with_copy(".", &start.path(""));

        let finished = copy();
        let clock = Instant::now();
        finished.run(command).passes();
        let duration = clock.elapsed();
        let (before, after) = (files(&start.path("")), files(&finished.path("")));
        finished.run("build").passes();

        for _ in 0..kills {
            let book = copy();
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            kill_after(duration * (random >> 22) / 1024, &book, command);

            for (name, bytes) in &files(&book.path("")) {
                let is_whole = before.get(name) == Some(bytes) || after.get(name) == Some(bytes);
                assert!(is_whole || name.contains(".quadrille-"), "{command} left half of {name}");
            }

            if !book.has("content/editions/one.json") {
                book.run(command).passes();
            }
            book.run("build").passes();
            assert!(book.site() == finished.site());
        }
    }
}
