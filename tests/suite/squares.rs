use crate::harness::*;
use proptest::prelude::*;
use sha2::{Digest, Sha256};

#[test]
fn every_known_hash_is_reproduced() {
    let table = std::fs::read_to_string(repository("tests/fixtures/square-hashes.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [method, order, hash] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let text = eval(&format!("magic {order} method={method} expect=\"magic or equal_sums\""))
            .passes()
            .stdout;
        assert_eq!(
            Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
            hash,
            "{method} {order}"
        );
    }
}

#[test]
fn every_printed_grid_is_reproduced_by_a_construction() {
    for (name, construction) in [
        ("magic3", "3, method=robfa"),
        ("merzirac5", "5, method=merzirac"),
        ("loubere7", "7, method=siamese"),
        ("magic9", "9"),
        ("horse9", "9, method=horse"),
        ("spring4", "4, method=spring"),
        ("strachey6", "6, method=strachey"),
        ("yinmagic6", "6, method=yinmagic"),
        ("hire8-printed", "8, method=hire, variant=printed"),
        ("hire6-root", "6, method=hire, variant=printed, stage=first"),
        (
            "hire8-root-transposed",
            "8, method=hire, variant=printed, stage=first, transform=transpose",
        ),
    ] {
        holds(&format!("grid({name}) == magic({construction})"));
    }
}

#[test]
fn every_stored_grid_has_a_name_and_passes_its_claims() {
    for (kind, file) in [("grid", "squares"), ("tour", "tours")] {
        let text = std::fs::read_to_string(repository(&format!("src/data/{file}.toml"))).unwrap();
        let catalogue: toml::Table = toml::from_str(&text).unwrap();

        for grid in catalogue["grid"].as_array().unwrap() {
            let field = |key: &str| grid[key].as_str().unwrap();
            let drawn = eval(&format!("{kind} {}", field("name"))).passes().without_warnings();
            assert_eq!(numbers(&drawn.stdout), numbers(field("rows")));
            assert!(!field("origin").is_empty() && !field("claims").is_empty());
        }
    }
}

type Orders = fn(usize) -> bool;

/// Each method, the orders that it makes, and what else its squares are.
const METHODS: [(&str, Orders, &str); 12] = [
    ("matlab", |n| n != 2, "normal"),
    ("loubere", |n| n % 2 == 1, "associative"),
    ("moler", |n| n % 2 == 1, "associative"),
    ("bachet", |n| n % 2 == 1, "associative"),
    ("horse", |n| n % 2 == 1, "normal"),
    ("devil", |n| n != 3 && n % 4 != 2, "pandiagonal"),
    ("doubly-even", |n| n % 4 == 0, "associative"),
    ("spring", |n| n % 4 == 0, "associative"),
    ("spring, variant=1", |n| n % 4 == 0, "normal"),
    ("strachey", |n| n % 4 == 2 && n > 2, "normal"),
    ("hire", |n| n % 2 == 0 && n > 2, "normal"),
    ("yinmagic", |n| n != 2, "normal"),
];

#[test]
fn every_method_is_magic_at_each_of_its_orders_to_100() {
    for (method, makes, also) in METHODS {
        let orders: Vec<usize> = (1..=100).filter(|&n| makes(n)).collect();
        holds(&format!(
            "for n in {orders:?}, m in [magic(n, method={method})]: \
             m.magic and m.normal and m.{also}"
        ));
    }
    holds("for n in 5..100: magic(n, method=bordered).bordered");
}

proptest! {
    #![proptest_config(seeded(120))]

    /// Checks the checker too, by adding the lines up here.
    #[test]
    fn a_method_makes_a_magic_square_or_names_one_that_does(
        method in 0..METHODS.len(),
        n in 3usize..=100,
    ) {
        let (method, makes, _) = METHODS[method];
        let mut run = eval(&format!("magic {n} method={}", method.replace(',', "")));
        if !makes(n) {
            let help = run.fails("makes order").stderr;
            run = eval(&format!("magic {n} {}", help.rsplit('`').nth(1).unwrap()));
        }
        let rows = numbers(&run.passes().stdout);
        let line = |cell: &dyn Fn(usize) -> (usize, usize)| {
            (0..n).map(cell).map(|(r, c)| rows[r][c]).sum::<i64>()
        };

        let mut sums = vec![line(&|k| (k, k)), line(&|k| (k, n - 1 - k))];
        sums.extend((0..n).flat_map(|i| [line(&|k| (i, k)), line(&|k| (k, i))]));
        prop_assert!(sums.iter().all(|&sum| sum == (n * (n * n + 1) / 2) as i64));
        let mut entries = rows.concat();
        entries.sort_unstable();
        prop_assert!(entries.into_iter().eq(1..=(n * n) as i64));
    }

    #[test]
    fn one_changed_or_swapped_cell_is_caught(
        which in 0usize..4,
        a in 0usize..64,
        b in 0usize..64,
        swap: bool,
    ) {
        prop_assume!(a != b);
        let (kind, made) = [
            ("magic", "8"),
            ("magic", "8 method=hire"),
            ("tour", "beverley"),
            ("tour", "8 closed=true"),
        ][which];
        let original = eval(&format!("{kind} {made}")).passes().stdout;
        let mut cells = numbers(&original).concat();
        if swap { cells.swap(a, b) } else { cells[a] += b as i64 - a as i64 }
        // Exchanging cells of a tour can give another tour; its snapshot guards against that.
        let book = Book::of(format!("<<{kind} id=x file=x.txt>>")).with("content/x.txt", original);
        book.run("build").passes();

        let changed: String = cells.chunks(8).map(|row| format!("{row:?}\n")).collect();
        book.write("content/x.txt", changed);
        book.run("build").fails(if kind == "tour" && swap { "error" } else { "is false" });
    }
}

#[test]
fn impossible_orders_and_walks_are_explained() {
    eval("magic 2").fails("no magic square of order 2");
    eval("magic 0").fails("from 1 to 4096");
    eval("magic 6 method=devil").fails("no normal square of order 6 is pandiagonal");
    eval("magic 5 method=horse jump=2,1").fails("runs into itself");
    eval("magic 5 method=loubere variant=1").fails("does not apply");
    eval("magic 5 loubere").fails("write `method=loubere`");
    eval("magic franklin").fails("the main diagonal sums to 228, not 260");
}

#[test]
fn ranks_determinants_and_counts_are_computed() {
    holds(
        "for n in 3..32: magic(n).rank == \
         if mod(n, 2) == 1 then n else if mod(n, 4) == 0 then 3 else n/2 + 2",
    );
    assert_eq!(
        value("[magic(n).determinant for n in 3..9 step 2]"),
        "[-360, 5070000, -348052801600, 75035738059027200]"
    );
    assert_eq!(value("grid([[1/2, 1/3], [1/4, 1/5]]).determinant"), "1/60");
    assert_eq!(
        value("[len(all_magic_squares(3)), len(magic_squares(3)), len(all_magic_squares(4))]"),
        "[8, 1, 7040]"
    );
    let counts = "[len(all), count([s.pandiagonal for s in all]), \
                  count([s.associative for s in all]), \
                  count([s.pandiagonal and s.associative for s in all]), \
                  count([s.rank == 3 for s in all])]";
    assert_eq!(
        value(&format!("[{counts} for all in [magic_squares(4)]][1]")),
        "[880, 48, 48, 0, 640]"
    );
}

#[test]
fn general_forms_have_the_known_dimensions() {
    let dimensions = |conditions| {
        value(&format!("[form(n, conditions=\"{conditions}\").dimension for n in 2..8]"))
    };
    assert_eq!(dimensions("rows,columns"), "[2, 5, 10, 17, 26, 37, 50]");
    assert_eq!(dimensions("rows,columns,diagonals"), "[1, 3, 8, 15, 24, 35, 48]");
    assert_eq!(dimensions("pandiagonal"), "[1, 1, 5, 9, 17, 25, 37]");
    holds("for r in 1..6, s in 1..6: form(r, s).dimension == (r - 1) * (s - 1) + 1");
    assert_eq!(value("form(2, 3, conditions=rows).dimension"), "5");
    assert_eq!(value("form(4, conditions=associative).dimension"), "9");
    eval("form 2x3 conditions=diagonals").fails("no diagonals");
}

#[test]
fn source_prints_the_function_that_is_compiled() {
    let listing = eval("source siamese").passes().says("pub fn loubere").stdout;
    assert!(
        std::fs::read_to_string(repository("src/maths/magic/odd.rs")).unwrap().contains(&listing)
    );
    for (method, ..) in METHODS {
        eval(&format!("source {}", method.split(',').next().unwrap())).passes().says("fn ");
    }
    Book::of("<<source moler>>\n\n```python\nif x: pass\n```")
        .page()
        .has("<span class=\"code-keyword\">fn</span>")
        .has("<span class=\"code-keyword\">pass</span>");
}
