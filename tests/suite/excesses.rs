//! Chapters that pass a limit, each with some words of its refusal. A benchmark times them too.

/// Those that ask for too much at once.
pub fn chapters() -> Vec<(String, &'static str)> {
    let brackets = "(".repeat(100_000);
    vec![
        ("<<magic 4000000000>>".to_string(), "4096"),
        ("<<tour 99999999999999999999x5>>".into(), "4096"),
        ("<<grid 5000 formula=1>>".into(), "4096"),
        ("<<magic 2001>>".into(), "limit of 1500000"),
        ("<<form 100>>".into(), "1024 cells"),
        ("<<sudoku 25>>".into(), "4 to 16"),
        ("<<kakuro 500x500>>".into(), "to 20"),
        ("<<value 9^9^9^9>>".into(), "20000 digits"),
        ("<<value 10^15000 * 10^15000>>".into(), "20000 digits"),
        ("<<value product(1..100000)>>".into(), "20000 digits"),
        (format!("<<grid>>\n```\n{}```", "1\n".repeat(400_000)), "4096"),
        ("[".repeat(3_000_000), "nested deeper"),
        (format!("<<grid>>\n```\n[{}]\n```", "[1 2] ".repeat(100_000)), "4096"),
        (
            format!("<<grid>>\n```\n\\begin{{matrix}}{}\n```", "\\frac{".repeat(50_000)),
            "not a number",
        ),
        (format!("<<value {}>>", "9".repeat(30_000)), "20000 digits"),
        (format!("<<value {brackets}>>"), "nested deeper"),
        (format!("<<value {}1>>", "-".repeat(100_000)), "nested deeper"),
        (format!("<<value x{}>>", ".rank".repeat(10_000)), "nested deeper"),
        (format!("<<value 1{}>>", "+1".repeat(200_000)), "longer than the limit"),
        (format!("<<grid>>\n```\n{}\n```", "[".repeat(100_000)), "nested deeper"),
        (format!("<<grid>>\n```\n{}\n```", "1 ".repeat(2_000_000)), "more cells than the limit"),
        (format!("${}x{}$", "{".repeat(900), "}".repeat(900)), "nested braces"),
        ("<<value sum(1..10^12)>>".into(), "longer than the limit"),
        ("<<check for n in 1..10^12: n > 0>>".into(), "undecided"),
        ("<<check for a in 1..10^6, b in 1..10^6: a > 0>>".into(), "undecided"),
        ("<<value magic(301).determinant>>".into(), "undecided"),
        (
            r"$(a + b + c + d + u + v + w)^{99} = (b + a + c + d + u + v + w)^{99}${check}".into(),
            "undecided",
        ),
        (r"$\sum_{k=1}^{10^{12}} \frac1k > 1${check}".into(), "20000 digits"),
        (r"$\sum_{k=1}^n k^{99999} > 0${check}".into(), "undecided"),
        (format!("${}1{} = 1${{check}}", "(".repeat(900), ")".repeat(900)), "nested deeper"),
        (format!("${}1 = 1${{check}}", "-".repeat(9000)), "nested deeper"),
        (format!("$1{} = 1${{check}}", r"/1\cdot1".repeat(1000)), "nested deeper"),
        ("<<value sym((x + 1)^900000)>>".into(), "undecided"),
        ("<<value form(12).determinant>>".into(), "undecided"),
        ("<<value count_tours(8)>>".into(), "undecided"),
        ("<<value len([magic(1000) for k in 1..100])>>".into(), "MiB"),
        ("<<sudoku 12 givens=20>>".into(), "undecided"),
        ("<<value len(magic_squares(5))>>".into(), "too many"),
        ("x".repeat(17 << 20), "16 MiB"),
    ]
}

/// Those whose function runs away.
pub fn functions() -> Vec<(String, &'static str)> {
    let deep = format!("{}f(n + 1){}", "{a: ".repeat(25), "}".repeat(25));
    let bodies = [
        ("while true { }; 1", "undecided"),
        ("1 + f(n + 1)", "deeper than the limit of 5000"),
        ("map([n], k -> f(k + 1))", "nested"),
        ("grid(1, formula=f(n))", "nested"),
        (&deep, "nested"),
        ("let xs = [n]; while true { xs = concat(xs, xs) }; 1", "MiB"),
        ("let xs = [n]; while true { xs = [xs, xs] }; 1", "MiB"),
        ("let xs = []; while true { xs.push(n) }; xs", "MiB"),
        ("let t = \"ab\"; while true { t += t }; 1", "MiB"),
        ("let d = dict(); for k in 1..10^9 { d[k] = k }; d", "MiB"),
        ("let g = x -> x; while true { let h = g; g = x -> h(x) }; 1", "nested deeper"),
        ("let xs = repeat(n, 100000); f(n + 1) + len(xs)", "MiB"),
        ("repeat(n, 100000) == [f(n + 1)]", "MiB"),
        ("len(repeat(0, 10^12)) + len(permutations(1..20))", "MiB"),
        ("len(iterate(1, x -> x, until=x -> false))", "MiB"),
        ("[sqrt(k) for k in 1..500000]", "MiB"),
        ("repeat(pi, 500000)", "MiB"),
        ("chars(join(repeat(\"abcdefghij\", 300000)))", "MiB"),
        ("n = 3; while true { n *= n }; 1", "20000 digits"),
    ];

    let chapter = |body| format!("```{{quadrille}}\nfn f(n) {{ {body} }}\n```\n\n<<value f(0)>>");
    bodies.map(|(body, message)| (chapter(body), message)).into()
}
