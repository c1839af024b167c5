//! Knight's tours: making, counting, reading and searching for them.

use crate::harness::*;
use proptest::prelude::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

/// Whether numbered rows are a tour, and whether it is closed.
/// This shares nothing with the product.
fn inspect(rows: &[Vec<i64>]) -> (bool, bool) {
    let mut cells: Vec<(i64, i64, i64)> = rows
        .iter()
        .zip(0..)
        .flat_map(|(row, r)| row.iter().zip(0..).map(move |(&n, c)| (n, r, c)))
        .collect();
    cells.sort_unstable();
    let leaps =
        |a: &(i64, i64, i64), b: &(i64, i64, i64)| (a.1 - b.1).pow(2) + (a.2 - b.2).pow(2) == 5;
    let is_tour = cells.iter().zip(1..).all(|(cell, n)| cell.0 == n)
        && cells.windows(2).all(|pair| leaps(&pair[0], &pair[1]));
    (is_tour, is_tour && leaps(&cells[0], &cells[cells.len() - 1]))
}

#[test]
fn closed_tours_follow_schwenks_theorem_on_every_board_to_40() {
    let allowed = |&(r, c): &(usize, usize)| {
        r * c % 2 == 0 && !matches!((r.min(c), r.max(c)), (1 | 2 | 4, _) | (3, 4 | 6 | 8))
    };
    let (possible, impossible): (Vec<_>, Vec<_>) =
        (1..=40).flat_map(|r| (1..=40).map(move |c| (r, c))).partition(allowed);
    let chapter = |boards: &[(usize, usize)]| {
        boards
            .iter()
            .map(|(r, c)| format!("<<tour {r}x{c} closed=true id=t{r}x{c}>>\n\n"))
            .collect::<String>()
    };
    let book = Book::of(chapter(&possible));
    book.run("export figures --output tours --format text").passes();
    for (r, c) in possible {
        let rows = numbers(&book.read(&format!("tours/t{r}x{c}.txt")));
        assert_eq!((rows.len(), rows[0].len(), inspect(&rows)), (r, c, (true, true)));
    }
    let refusals =
        Book::of(chapter(&impossible)).run("check --message-format json").exits(1).stdout;
    assert_eq!(
        refusals.lines().filter(|line| line.contains("Schwenk's theorem")).count(),
        impossible.len()
    );
}

#[test]
fn open_tours_exist_on_every_board_that_has_one() {
    holds(
        "for r in 3..24, c in 3..24 if not sort([r, c]) in [[3, 3], [3, 5], [3, 6], [4, 4]]: \
         tour(r, c).tour and not tour(r, c).closed budget=9000000000",
    );
    for size in ["1x5", "2x9", "3x3", "5x3", "3x6", "4x4"] {
        eval(&format!("tour {size}")).fails("Chia and Ong's theorem");
    }
}

#[test]
fn every_possible_start_of_a_narrow_board_works() {
    holds(
        "for n in 9..22, r in 1..3, c in 1..n if mod(n, 2) == 0 or mod(r + c, 2) == 0: \
         tour(3, n, start=(r, c))[r, c] == 1 and tour(n, 3, start=(c, r)).tour budget=9000000000",
    );
    holds(
        "for n in 5..24, r in [1, 4], c in 1..n: tour(4, n, start=(r, c)).tour budget=9000000000",
    );
    eval("tour 5 start=1,2").fails("changes colour");
    eval("tour 4x9 start=2,1").fails("long edges");
    eval("tour 3x7 start=2,4").fails("every path from it has been tried");
    eval("tour 8 start=9,1").fails("off the 8×8 board");
    eval("tour 8 start=b1 expect=\"self[8, 2] == 1\"").passes();
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tour_starts_where_it_is_told(
        rows in 5usize..70,
        columns in 5usize..70,
        r in 0usize..70,
        c in 0usize..70,
        seed in 0u32..1000,
    ) {
        let (r, c) = (r % rows, c % columns);
        prop_assume!(rows * columns % 2 == 0 || (r + c) % 2 == 0);

        let directive = format!("tour {rows}x{columns} start={},{} seed={seed}", r + 1, c + 1);
        let board = numbers(&eval(&directive).passes().stdout);
        prop_assert_eq!((board[r][c], inspect(&board)), (1, (true, false)));
    }
}

#[test]
fn magic_tours_are_made_up_to_the_limit() {
    for n in (8..=48).step_by(4).chain([64]) {
        let rows = numbers(&eval(&format!("tour {n} method=magic")).passes().stdout);
        assert_eq!(inspect(&rows), (true, true));
        let constant = (n * (n * n + 1) / 2) as i64;
        assert!((0..n).all(|k| rows[k].iter().sum::<i64>() == constant
            && rows.iter().map(|row| row[k]).sum::<i64>() == constant));
    }
    eval("tour 10 method=magic").fails("Jelliss");
    eval("tour 68 method=magic").fails("stops at 64×64");
}

#[test]
fn small_boards_have_the_known_counts() {
    assert_eq!(
        value("[count_tours(5), count_closed_tours(6), count_tours(3, 4), count_tours(1)]"),
        "[1728, 9862, 16, 1]"
    );
}

#[test]
fn the_basic_family_has_52848_tours_and_its_shards_add_up() {
    let search =
        |arguments: &str| Book::empty().run(&format!("search tours {arguments}")).passes().stdout;
    assert_eq!(search("12 --count"), "52848\n");
    assert_eq!(search("8 --count"), "0\n");
    let shards: String =
        (1..=3).map(|part| search(&format!("12 --shard {part}/3 --seed {part}"))).collect();
    assert_eq!(
        (shards.lines().count(), shards.lines().collect::<std::collections::HashSet<_>>().len()),
        (52848, 52848)
    );
    // The bundled book says that none comes nearer to perfect than 870 and 878, and that
    // Kumar's sums are absent.
    let diagonals = |tour: &Vec<i64>| {
        [(0..12).map(|k| tour[13 * k]).sum::<i64>(), (1..=12).map(|k| tour[11 * k]).sum()]
    };
    let others: Vec<i64> = numbers(&shards)
        .iter()
        .map(diagonals)
        .filter(|sums| sums.contains(&870))
        .map(|[a, b]| a + b - 870)
        .collect();
    assert_eq!(
        others.iter().min_by_key(|sum| sum.abs_diff(870)).map(|sum| sum.abs_diff(870)),
        Some(8)
    );
    assert!(!others.contains(&858));
    Book::empty().run("search tours 12 --shard 0/3").exits(2);
    Book::empty().run("search tours 12 --expect nonesuch").fails("unknown name");
}

#[test]
fn a_search_gives_the_same_tours_on_any_number_of_threads() {
    let book = Book::empty();
    let search = |threads| {
        Run::of(
            book.command(&[
                "search",
                "tours",
                "12",
                "--widen",
                "--seed",
                "5",
                "--steps",
                "200000000",
            ])
            .env("RAYON_NUM_THREADS", threads),
        )
        .passes()
        .stdout
    };
    let tours = search("1");
    assert!(tours.lines().count() > 100 && tours == search("5"));
    book.write("last.txt", tours.lines().last().unwrap());
    book.eval("tour file=last.txt expect=\"closed, semimagic\"").passes();
}

#[test]
fn a_search_prints_tours_before_it_ends() {
    let book = Book::empty();
    let mut search =
        book.command(&["search", "tours", "16"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(search.stdout.take().unwrap()).lines();
    let first = lines.next().unwrap().unwrap();
    assert!(search.try_wait().unwrap().is_none() && first.split(' ').count() == 256);
    drop(lines);
    assert!(search.wait().unwrap().success(), "a closed pipe ends the search quietly");
}

#[test]
fn the_books_quick_searches_are_found_again_by_their_commands() {
    for name in ["tour-870-878", "tour-16-perfect"] {
        let stored =
            std::fs::read_to_string(repository(&format!("content/data/{name}.txt"))).unwrap();
        let (command, rows) =
            stored.strip_prefix("# Found by: quadrille ").unwrap().split_once('\n').unwrap();
        assert_eq!(
            numbers(&Book::empty().run(command).passes().stdout).concat(),
            numbers(rows).concat()
        );
    }
}

#[test]
fn a_named_tour_with_the_wrong_size_warns_and_is_drawn_whole() {
    let book = Book::of("<<magic 5 method=loubere>>\n\n<<tour 8 kumar-fig20>>");
    book.run("build").passes().says("warning: `kumar-fig20` is 12×12, not 8×8");
    book.main("a.html").has(">144<").has("A computed stand-in");
    book.run("build --deny-warnings").fails("12×12");
}

#[test]
fn a_stand_in_says_so_until_the_author_supplies_the_diagram() {
    let book = Book::empty()
        .with("real.txt", eval("tour kumar-fig21").stdout)
        .with("other.txt", eval("tour kumar-fig19").stdout);
    let svg = book.eval_as("tour kumar-fig20", "svg").passes().says("stand-in").stdout;
    assert!(svg.len() < 20_000);
    book.eval_as("grid value=\"tour(kumar-fig20).reverse.flip\"", "svg").says("stand-in");
    Text(book.eval_as("tour kumar-fig20 file=real.txt", "svg").passes().stdout).lacks("stand-in");
    book.eval_as("equation tour(kumar-fig20) = tour(kumar-fig20) + 0", "svg").says("stand-in");
    book.write("small.txt", eval("tour jaenisch").stdout);
    book.eval("tour kumar-fig20 file=small.txt").fails("is 12×12");
    book.eval("tour kumar-fig20 file=other.txt").fails("858 is not in [870, 886]");
}

#[test]
fn tours_are_values() {
    assert_eq!(value("tour(jaenisch).magic_starts"), "[17, 33, 49]");
    holds("for k in 2..64: tour(jaenisch).renumber(k).semimagic == (k in [17, 33, 49])");
    holds("tour(euler).reverse == 65 - tour(euler) and tour(euler).renumber(1, 1)[1, 1] == 1");
    holds("tour(beverley).quad(2) == tour(beverley).block(1, 5, 4, 4)");
    assert_eq!(value("tour(euler).symmetries"), "[rotate180]");
    eval("tour beverley transform=\"renumber 2\"").fails("needs a closed tour");
}

#[test]
fn a_tour_reads_the_same_as_moves_or_from_zero() {
    let board = eval("tour 5x6 closed=true").passes().stdout;
    let rows = numbers(&board);
    let square = |n| {
        (0..30)
            .find(|k| rows[k / 6][k % 6] == n)
            .map(|k| format!("{}{}", (b'a' + k as u8 % 6) as char, 5 - k / 6))
            .unwrap()
    };
    let moves: Vec<String> = (1..=30).map(square).collect();
    for text in [
        moves.join(" "),
        format!("My tour\n{}-{}", moves.join("-").to_uppercase(), moves[0]),
        moves.iter().zip(1..).map(|(to, n)| format!("{n}. N{to}\n")).collect(),
        eval("value tour(5, 6, closed=true) - 1").stdout,
    ] {
        assert_eq!(
            Book::empty().with("t.txt", text).eval("tour file=t.txt").passes().stdout,
            board
        );
    }
    Book::empty().with("t.txt", "a1 b3 a1 c2").eval("tour file=t.txt").fails("visited twice");
    Book::empty()
        .with("t.txt", moves[1..].join(" "))
        .eval("tour file=t.txt")
        .fails("never visit a5");
}
