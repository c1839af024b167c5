//! Sudoku and Kakuro: reading, composing and deciding them.

use crate::harness::*;
use proptest::prelude::*;

const SMALL: &str = "1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n";
const DOZENAL: &str = "0123456789XY";

/// Cells that must differ, and their sum if they have one.
type Group = (Vec<usize>, Option<usize>);

/// A solver of the tests' own, for both puzzles: fill the cell with the fewest digits that break no
/// group. Counts to 2.
fn solutions(
    cells: &mut [Option<usize>],
    groups: &[Group],
    digits: std::ops::Range<usize>,
) -> usize {
    let fits = |cell: usize, digit: usize| {
        groups.iter().filter(|(members, _)| members.contains(&cell)).all(|(members, total)| {
            let used: Vec<usize> = members.iter().filter_map(|&other| cells[other]).collect();
            let (sum, open) = (digit + used.iter().sum::<usize>(), members.len() - used.len() - 1);
            let spare = digits.clone().filter(|other| *other != digit && !used.contains(other));
            let reaches = |total| {
                (sum + spare.clone().take(open).sum::<usize>()
                    ..=sum + spare.clone().rev().take(open).sum::<usize>())
                    .contains(&total)
            };
            !used.contains(&digit) && total.is_none_or(reaches)
        })
    };
    let options: Vec<Vec<usize>> = (0..cells.len())
        .map(|cell| {
            digits.clone().filter(|&digit| cells[cell].is_none() && fits(cell, digit)).collect()
        })
        .collect();
    let by_cell = (0..cells.len())
        .filter(|&cell| cells[cell].is_none())
        .map(|cell| options[cell].iter().map(|&digit| (cell, digit)).collect::<Vec<_>>());
    // A group with room for every digit needs each of them somewhere.
    let full = groups.iter().filter(|(members, _)| members.len() == digits.len());
    let absent = full
        .flat_map(|(members, _)| digits.clone().map(move |digit| (members, digit)))
        .filter(|(members, digit)| members.iter().all(|&cell| cells[cell] != Some(*digit)));
    let by_digit = absent.map(|(members, digit)| {
        members
            .iter()
            .filter(|&&cell| options[cell].contains(&digit))
            .map(|&cell| (cell, digit))
            .collect()
    });
    let Some(choices) = by_cell.chain(by_digit).min_by_key(Vec::len) else { return 1 };
    let mut count = 0;
    for (cell, digit) in choices {
        cells[cell] = Some(digit);
        count += if count < 2 { solutions(cells, groups, digits.clone()) } else { 0 };
        cells[cell] = None;
    }
    count
}

fn sudoku_solutions(text: &str, (tall, wide): (usize, usize), digits: &str) -> usize {
    let n = tall * wide;
    let unit = |key: &dyn Fn(usize) -> usize| {
        (0..n)
            .map(|u| ((0..n * n).filter(|&k| key(k) == u).collect(), None))
            .collect::<Vec<Group>>()
    };
    let groups =
        [unit(&|k| k / n), unit(&|k| k % n), unit(&|k| k / n / tall * tall + k % n / wide)]
            .concat();
    solutions(
        &mut text.split_whitespace().map(|cell| digits.find(cell)).collect::<Vec<_>>(),
        &groups,
        0..n,
    )
}

fn kakuro_solutions(text: &str, base: usize) -> usize {
    let (cells, width) = (
        text.split_whitespace().collect::<Vec<_>>(),
        text.lines().next().unwrap().split(' ').count(),
    );
    let mut groups = Vec::new();
    for (k, (down, across)) in
        cells.iter().enumerate().filter_map(|(k, cell)| Some((k, cell.split_once('\\')?)))
    {
        for (total, stride) in
            [(down, width), (across, 1)].into_iter().filter(|(total, _)| !total.is_empty())
        {
            let members = (k + stride..cells.len())
                .step_by(stride)
                .take_while(|&cell| cells[cell] == ".")
                .collect();
            groups.push((
                members,
                usize::from_str_radix(&total.replace('X', "A").replace('Y', "B"), base as u32).ok(),
            ));
        }
    }
    solutions(
        &mut cells.iter().map(|cell| (*cell != ".").then_some(0)).collect::<Vec<_>>(),
        &groups,
        1..base,
    )
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn composed_sudoku_are_unique_by_a_second_solver(
        shape in 0usize..5,
        seed in 0u32..1000,
        symmetry in 0usize..3,
    ) {
        let shapes = [(2, 2, 8), (2, 3, 14), (3, 2, 14), (2, 4, 26), (3, 3, 32)];
        let (tall, wide, givens) = shapes[shape];
        let symmetry = ["none", "rotate180", "mirror"][symmetry];
        let options = format!("box={tall}x{wide} givens={givens} seed={seed} symmetry={symmetry}");
        let text = eval(&format!("sudoku {} {options}", tall * wide)).passes().stdout;

        let given: Vec<bool> = text.split_whitespace().map(|cell| cell != ".").collect();
        prop_assert_eq!(given.iter().filter(|&&is| is).count(), givens);
        prop_assert!(symmetry != "rotate180" || given.iter().eq(given.iter().rev()));
        prop_assert_eq!(sudoku_solutions(&text, (tall, wide), "123456789"), 1);
    }

    #[test]
    fn composed_kakuro_are_unique_by_a_second_solver(
        rows in 4usize..7,
        columns in 4usize..7,
        base in 10usize..=16,
        seed in 0u32..1000,
    ) {
        let directive = format!("kakuro {rows}x{columns} base={base} seed={seed}");
        let text = eval(&directive).passes().stdout;
        prop_assert_eq!((text.lines().count(), kakuro_solutions(&text, base)), (rows + 1, 1));

        let book = Book::empty().with("k.txt", &text);
        prop_assert_eq!(book.eval(&format!("kakuro file=k.txt base={base}")).passes().stdout, text);
    }
}

#[test]
fn the_books_dozenal_puzzles_are_unique_by_a_second_solver() {
    let stored = |id: &str| {
        let snapshot =
            std::fs::read_to_string(repository(&format!("tests/snapshots/figures/{id}.snap")))
                .unwrap();
        snapshot
            .split_once("data:\n")
            .unwrap()
            .1
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ") + "\n")
            .collect::<String>()
    };
    assert_eq!(sudoku_solutions(&stored("sudoku54"), (3, 4), DOZENAL), 1);
    assert_eq!(sudoku_solutions(&stored("sudoku44"), (3, 4), DOZENAL), 1);
    assert_eq!(kakuro_solutions(&stored("kakuro"), 12), 1);
}

#[test]
fn large_sudoku_and_own_symbols_read_back() {
    for arguments in [
        "16 givens=130",
        "16 givens=130 digits=hex",
        "12 givens=70",
        "10 givens=50",
        "4 digits=♠♥♦♣",
        "4 digits=WXYZ",
    ] {
        let text = eval(&format!("sudoku {arguments}")).passes().stdout;
        let digits = arguments.split(' ').find(|word| word.starts_with("digits")).unwrap_or("");
        assert_eq!(
            Book::empty()
                .with("p.txt", &text)
                .eval(&format!("sudoku file=p.txt {digits}"))
                .passes()
                .stdout,
            text
        );
    }
}

#[test]
fn a_sudoku_reads_the_same_however_it_is_typed() {
    for text in [
        "1.....2..3.....4",
        "1000002003000004\n",
        "1___\n__2_\n_3__\n___4",
        "1…..2..3…..4",
        "1 … … …\n… … 2 …\n… 3 … …\n… … … 4",
        "# Monday\n+-----+-----+\n| 1 . | . . |\n| . . | 2 . |\n\
         +-----+-----+\n| . 3 | . . |\n| . . | . 4 |\n+-----+-----+",
        "1.|..\n..|2.\n--+--\n.3|..\n..|.4",
        "1,,,\n,,2,\n,3,,\n,,,4\n",
        "1\t\t\t\n\t\t2\t\n\t3\t\t\n\t\t\t4\n",
        "| 1 | | | |\n|---|---|---|---|\n| | | 2 | |\n| | 3 | | |\n| | | | 4 |",
        "[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]",
        ",,,,\n,1,,,\n,,,2,\n,,3,,\n,,,,4\n",
        "A,B,C,D\n1,,,\n,,2,\n,3,,\n,,,4\n",
        "0,1,2,3\n1,0,0,0\n0,0,2,0\n0,3,0,0\n0,0,0,4\n",
        "\"\",V1,V2,V3,V4\n1,1,0,0,0\n2,0,0,2,0\n3,0,3,0,0\n4,0,0,0,4\n",
        "   0  1  2  3\n0  1  0  0  0\n1  0  0  2  0\n2  0  3  0  0\n3  0  0  0  4\n",
        "１０００\n００２０\n０３００\n０００４",
        "1---\n--2-\n----\n-3--\n---4",
    ] {
        assert_eq!(
            Book::empty().with("p.txt", text).eval("sudoku file=p.txt").passes().stdout,
            SMALL,
            "{text}"
        );
    }
    let counting = Book::empty().with("p.csv", "1,2,3,4\n3,4,,2\n2,,4,3\n4,3,,1\n,,,\n");
    counting.eval("sudoku file=p.csv").passes().says("1 2 3 4\n3 4 . 2\n");
    let open = Book::empty()
        .with("p.txt", "12--\n----\n- - - -\n--21")
        .with("q.csv", ",,,\n,1,2,\n,3,4,\n,,,");
    open.eval("sudoku file=p.txt expect=\"solutions > 1\"")
        .passes()
        .says("1 2 . .\n. . . .\n. . . .\n. . 2 1\n");
    open.eval("sudoku file=q.csv expect=\"solutions > 0\"").passes().says(". . . .\n. 1 2 .\n");
    let dozenal = eval("sudoku 12 digits=dozenal givens=60").passes().says("0").stdout;
    Book::empty()
        .with("p.txt", dozenal.replace([' ', '\n'], ""))
        .eval("sudoku file=p.txt digits=dozenal expect=\"givens == 60\"")
        .passes();
}

#[test]
fn a_puzzle_without_one_answer_shows_why() {
    let sudoku = |text: &str, more: &str| {
        Book::empty().with("p.txt", text).eval(&format!("sudoku file=p.txt {more}"))
    };
    sudoku("1..1............", "").fails("1 is given twice in row 1, at (1, 1) and (1, 4)");
    sudoku("12.....3......4.", "").fails("no digit for (1, 3)");
    sudoku("..3434122143..21", "").passes();
    sudoku("..343412..434321", "").fails("differ in 4 cells").says("(1, 1) is 1 or 2");
    sudoku("................", "expect=\"solutions == 288\"").passes();
    sudoku("1..5............", "").fails("`5` is not a digit");
    eval("sudoku 9 givens=16").fails("from 17");
    eval("sudoku 7").fails("prime");
    let kakuro = |rows: &str, more: &str| {
        Book::of(format!("<<kakuro {more}>>\n\n```\n{rows}\n```")).run("check")
    };
    kakuro("# 3\\ 4\\\n\\4 . .\n\\3 . .", "expect=\"solution[2, 2] == 1\"").passes();
    kakuro("# 3\\ 3\\\n\\3 . .\n\\3 . .", "").fails("more than one solution");
    kakuro("# 11\\ 11\\\n\\11 . .\n\\11 . .", "digits=dozenal expect=\"solutions == 10\"").passes();
    kakuro("# 2\\ 4\\\n\\3 . .\n\\3 . .", "").fails("cannot make 2");
    kakuro("# 3\\ 5\\\n\\4 . .\n\\3 . .", "").fails("across come to 7, but those down to 8");
    kakuro("# # 4\\\n\\4 . .\n\\3 . .", "").fails("has no total");
    kakuro("# X\\ 4\\\n\\4 . .\n\\3 . .", "").fails("not a number in base 10");
}

#[test]
fn solutions_are_shown_folded_or_gathered_at_the_end() {
    let book =
        |place: &str| Book::of(format!("<<sudoku id=p solution={place}>>\n\n```\n{SMALL}```"));
    let digits = |html: Text| html.0.matches("<text").count();
    assert_eq!(digits(book("none").page()), 4);
    assert_eq!(digits(book("shown").page()), 16);
    assert_eq!(digits(book("folded").page().has("<details class=\"solution\">")), 20);
    let gathered = book("end");
    assert_eq!(digits(gathered.page().has("solutions.html#")), 4);
    assert_eq!(digits(gathered.main("solutions.html").has("a.html#p")), 16);
}

#[test]
fn a_turned_puzzle_keeps_its_one_solution() {
    let turned = eval("sudoku 6 box=2x3 transform=rotate90").passes().stdout;
    assert_eq!(sudoku_solutions(&turned, (3, 2), "123456"), 1);
    holds("sudoku(6, transform=rotate90).solution == sudoku(6).solution.rotate90");
    assert_eq!(kakuro_solutions(&eval("kakuro 4x6 transform=transpose").passes().stdout, 10), 1);
    eval("kakuro 4x6 transform=mirror").fails("it takes only `transpose`");
}

#[test]
fn a_false_claim_about_solutions_gets_no_tick() {
    let book = Book::empty()
        .with("one.txt", SMALL)
        .with("two.txt", "..343412..434321")
        .with("none.txt", "1..1............")
        .with("k1.txt", "# 3\\ 4\\\n\\4 . .\n\\3 . .")
        .with("k2.txt", "# 3\\ 3\\\n\\3 . .\n\\3 . .")
        .with("k0.txt", "# 3\\ 4\\\n\\4 3 .\n\\3 . .");
    let puzzles = [
        ("sudoku file=none.txt", 0),
        ("sudoku file=one.txt", 1),
        ("sudoku file=two.txt", 2),
        ("kakuro file=k0.txt", 0),
        ("kakuro file=k1.txt", 1),
        ("kakuro file=k2.txt", 2),
    ];

    for (puzzle, solutions) in puzzles {
        let expect = |claim: &str| book.eval(&format!("{puzzle} expect=\"{claim}\""));
        for count in 0..3 {
            expect(&format!("solutions == {count}")).exits(i32::from(count != solutions));
        }
        expect("solutions >= 0, unique").exits(i32::from(solutions != 1));
        expect("solutions >= 0, not unique").exits(i32::from(solutions == 1));
        expect("solutions >= 0, solution[2, 2] > 0").exits(i32::from(solutions != 1));
    }
}

#[test]
fn a_puzzle_whose_steps_run_out_is_undecided() {
    let book = Book::empty().with("p.txt", ".".repeat(81));
    book.eval("sudoku file=p.txt expect=\"solutions > 1\" budget=1000000").fails("undecided");
}
