//! Snapshots of figures: storing, comparing, reviewing and accepting them.

use crate::harness::*;

const SNAPSHOT: &str = "tests/snapshots/figures/x.snap";
const PENDING: &str = "tests/snapshots/figures/x.snap.new";

fn built() -> Book {
    let book = Book::of("<<grid id=x file=x.txt expect=magic>>").with("content/x.txt", DURER);
    book.run("build").passes().says("1 new snapshot");
    book
}

#[test]
fn another_valid_square_fails_until_it_is_accepted() {
    let book = built();
    let site = book.site();
    book.write("content/x.txt", MATLAB4);
    book.run("check").fails("differs from its snapshot");
    assert!(!book.has(PENDING));
    book.run("build").fails("8 cells changed: (1, 2) was 3, is 2").says("[15]");
    assert!(book.has(PENDING) && book.site() == site);
    book.run("review").passes().says("changed: x at content/a.md:1");
    book.run("accept --id y").fails("unknown figure");
    book.run("accept").exits(2);
    book.run("accept --id x").passes();
    book.run("build --locked").passes();
    assert!(!book.has(PENDING) && book.site() != site);
}

#[test]
fn a_false_claim_fails_whatever_is_accepted() {
    let book = built();
    book.edit("content/x.txt", "16 3", "3 16");
    book.run("accept --all").fails("claim `magic` is false");
    Text(book.read(SNAPSHOT)).has("16  3");

    book.edit(SNAPSHOT, "16  3", " 3 16");
    book.run("build").fails("column 1 sums to 21, not 34").says("a.md:1:");
}

#[test]
fn undoing_a_change_clears_what_was_pending() {
    let book = built();
    book.write("content/x.txt", MATLAB4);
    book.run("build").exits(1);

    book.write("content/x.txt", DURER);
    book.run("build").passes();
    assert!(!book.has(PENDING));
}

#[test]
fn new_and_orphaned_snapshots_are_errors_only_when_locked() {
    let book = built();
    book.write("content/a.md", "<<magic 3 id=y>>");
    book.run("build --locked").fails("`y` has no snapshot").says("`x` belongs to no figure");
    book.run("review").passes().says("new: y").says("orphaned: x");
    book.run("build").passes().says("warning");

    book.write("content/b.md", "<<magic 3 id=x metod=x>>");
    book.run("accept --prune").exits(1);
    assert!(book.has(SNAPSHOT), "a figure that cannot be read has not been removed");

    book.write("content/b.md", "");
    book.run("accept --prune").passes().says("removed x");
    book.run("build --locked").passes().without_warnings();
}

#[test]
fn names_survive_renumbering_captions_and_the_order_of_arguments() {
    let book = Book::of("<<magic 5 method=bachet show=sums>>\n\n<<magic 3>>\n\n<<magic 3>>");
    book.run("build").passes().says("3 new snapshots");

    book.write(
        "content/a.md",
        "<<magic 3 caption=New>>\n\n<<magic 3>>\n\n<<magic  5 show=sums method=\"bachet\">>",
    );
    book.run("build --locked").passes();
}

#[test]
fn a_search_is_read_back_from_its_snapshot_and_checked_afresh() {
    for (directive, other) in [
        ("tour 6 closed=true", "seed=9"),
        ("tour 12 method=magic", "seed=9"),
        ("sudoku 6 givens=14", "seed=9"),
        ("kakuro 5x5", "seed=9"),
        ("solid compass", "seed=9"),
    ] {
        let book = Book::of(format!("<<{directive} id=x {other}>>"));
        book.run("build").passes();
        // As if an older solver had found this figure for seed 1.
        book.edit(SNAPSHOT, other, "seed=1");
        book.edit("content/a.md", other, "seed=1 budget=3000000");
        let page = book.page().0;
        assert_ne!(
            eval(&format!("{directive} seed=1")).stdout,
            eval(&format!("{directive} {other}")).stdout
        );
        book.edit("content/a.md", " budget=3000000", "");
        assert_eq!(book.page().0, page);
        book.edit(SNAPSHOT, "data:\n", "data:\n1 ");
        book.run("build").fails("differs from its snapshot");
    }
    let book = Book::of("<<tour 5x6 closed=true transform=rotate90 id=x>>");
    book.run("build").passes();
    book.run("build --locked").passes();
}

#[test]
fn the_review_page_shows_before_and_after() {
    let book = built();
    book.write("content/x.txt", MATLAB4);
    book.run("review --html r.html").passes();
    assert_eq!(
        Text(book.read("r.html")).has("8 cells changed").has("f-mark1").0.matches("<svg").count(),
        2
    );
}

#[test]
fn insta_reads_the_same_files() {
    let book = built();
    let snapshot = insta::Snapshot::from_file(&book.path(SNAPSHOT)).unwrap();
    assert_eq!(snapshot.metadata().source(), Some("content/a.md"));
    let body = snapshot.as_text().unwrap().to_string();
    assert!(body.starts_with("kind: grid\n") && body.ends_with(" 4 15 14  1"));
    // insta rewrites the header in its own way when it accepts a snapshot.
    book.write(
        SNAPSHOT,
        format!(
            "---\nsource: content/a.md\nassertion_line: 3\n\
                                  expression: figure\nsnapshot_kind: text\n---\n{body}\n"
        ),
    );
    book.run("check --locked").passes();
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_review_asks_about_each_figure() {
    use std::io::Write;
    use std::os::fd::FromRawFd;
    use std::ptr::{null, null_mut};
    let book = Book::of("<<magic 3 id=a>>\n\n<<magic 3 id=b>>\n\n<<magic 3 id=c>>");
    book.run("build").passes();

    book.write("content/a.md", book.read("content/a.md").replace("magic 3", "magic lo-shu"));
    book.run("build").exits(1);
    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: `openpty` fills in two new descriptors, and each gets one owner.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut keyboard, &mut terminal, null_mut(), null(), null()), 0);
        (std::fs::File::from_raw_fd(keyboard), std::fs::File::from_raw_fd(terminal))
    };

    keyboard.write_all(b"what?\naccept\nr\ns\n").unwrap();
    Run::of(book.command(&["review"]).stdin(terminal.try_clone().unwrap()).stdout(terminal))
        .passes();
    let stored = files(&book.path("tests/snapshots/figures"));
    assert_eq!(stored.keys().collect::<Vec<_>>(), ["a.snap", "b.snap", "c.snap", "c.snap.new"]);
    assert!(stored["a.snap"] == stored["c.snap.new"] && stored["b.snap"] == stored["c.snap"]);
}
