//! Seeded random searches, each of which must come to what its comprehension does.

use crate::base::diagnostic::Outcome;
use crate::base::source::Source;
use crate::book::Manuscript;
use crate::book::evaluate::Evaluation;
use crate::eval::Value;
use crate::kinds;
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::maths::random::Random;
use crate::syntax::expression;
use rayon::prelude::*;

/// Each gives the numbers `a`, `b` and `c`, and a list or a grid `x`. The second part is what a
/// solution is.
#[rustfmt::skip]
const GENERATORS: &[(&str, &str)] = &[
    ("a in R, b in R, c in R, x in [[3, 1, 2]]", "[a, b, c, x]"),
    ("a in R, b in R, c in R, x in tuples(0..1, 3)", "[a, b, c, x]"),
    ("a in -35..40, b in 0..1, c in [-2, 3], x in [[1, 1, 2]]", "[a, b, c, x]"),
    ("a in R, b in a..3, c in b - 1..a + 2, x in subsets(1..4, 3)", "[a, b, c, x]"),
    ("a in R if a != 1, b in R if a < b + 2, c in [2], x in permutations(1..3)", "[a, b, c, x]"),
    ("[a, b] in [[1, 2], [0, 3], [1, 2], [-2, 2]], c in R, x in permutations([2, 0, 5, 2], 3)",
        "[[a, b], c, x]"),
    ("a in 1..4, b in divisors(a), c in R, x in tuples([b, 1], 3)", "[a, b, c, x]"),
    ("x in permutations(1..4), a in 1..2, b in [x[1]], c in R", "[x, a, b, c]"),
    ("a in [1/2, 2, -3/2], b in R, c in R, x in tuples(1..2, 3)", "[a, b, c, x]"),
    ("a in H, b in H, c in R, x in [[2^31, -2^58, 1]]", "[a, b, c, x]"),
    ("x in tuples(H, 3), a in H, b in [1], c in 1..2", "[x, a, b, c]"),
    ("x in tuples(R, 3), a in 0..2, b in [1], c in -1..1", "[x, a, b, c]"),
];
const RANGES: &[&str] = &[
    "1..3",
    "0..3",
    "-2..2",
    "3..0 step -1",
    "1..7 step 3",
    "[5, 1, 2]",
    "[0, 2, 3]",
    "set([3, 1])",
];
/// Near the largest numbers that a rule takes, and past them.
#[rustfmt::skip]
const HUGE_RANGES: &[&str] = &[
    "2^59 - 1..2^59", "-2^60..1 - 2^60", "[-2^58, 1, 2^58]", "2^30 - 1..2^30 + 1", "2^20..2^20 + 1",
    "0..2^59 step 2^58", "2^63 - 2..2^63 - 1", "[1 / 2^40, 2^40]", "-1..1",
];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "(N + N)", "(N - N)", "(N * N)", "(N % 3)", "(N % -2)", "(N % N)", "(N / 2)", "(N / N)",
    "(N^2)", "(N^3)", "(-N)", "(3 * N + 1)", "(100 * N)", "abs(N)", "abs(N - N)",
    "floor(N / 3)",
    "ceil(N / 2)", "floor(N / (1 + abs(N)))", "min(N, N)", "max(N, N, N)", "max(L)", "sum(L)",
    "product(L)", "len(S)", "sum(S)", "product(S)", "sum_of_squares(L)", "L[K]", "L[K]", "x[N]",
    "G[K, K]", "G[K][K]", "G.trace", "G.determinant", "(if C then N else N)", "count(L, N)",
    "count([C, C, C])", "count(L, k -> k > N)", "twice(N)", "(k -> k + a)(N)", "last(L)",
    "fold(L, N, (s, k) -> 2s - k)", "{ let t = N; if C { t += N }; t }", "{p: N, q: N}.q",
    "[{p: 1}, {p: N}, {p: 4}][K].p", "first_above(L, N)", "tally_odd(L)", "from_digits([K, K])",
    "position(concat(L, [1]), 1)", "sum(L * L - 1)", "swapped(L, N)[K]",
];
#[rustfmt::skip]
const CLAIMS: &[&str] = &[
    "N < N", "N <= N", "N > N", "N >= N", "N == N", "N == N", "N != N", "N < N <= N", "N + N == N",
    "(C and C)", "(C and C)", "(C or C)", "(C or C or C)", "not (C)", "(C) == (C)", "N in L",
    "N in S", "N in 1..3", "N in [0, 2, 5]", "N in K..K", "L == L", "L != L", "G == G",
    "(if C then C else C)", "[C, C, C][K]", "all_different(L)", "all_different(S)",
    "all_different(zip(L, L))", "all_different([N, N, N, N])", "(for k in 1..3: x[k] != N)",
    "(exists k in L: k == N)", "(for k in L if k > N: C)", "(exists k in 1..K, m in k..2: m < N)",
    "all([C, C])", "any(L, k -> k == N)", "ascends(L)", "G.equal_lines", "G.latin", "G.associative",
    "(N == 0 or N % N == 0)", "abs(a - b) != 1", "abs(N - N) == 2",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "[N, N, N]", "[k + N for k in 1..3]", "reverse(L)", "L[[K, K, K]]", "concat(L, [N])[2..4]",
    "map(L, k -> k * N)", "(L + L)", "abs(L)", "(if C then L else L)", "G.row(2)", "G.diagonal",
    "[p * q for [p, q] in zip(L, L)]", "G.column_sums", "flatten([[N], [N, [N]]])",
];
#[rustfmt::skip]
const SIEVES: &[&str] = &[
    "[k for k in L if k > N]", "filter(L, k -> k != N)", "[N for k in 1..K]", "[k for k in L if C]",
];
const GRIDS: &[&str] = &["grid([L, L, L])", "G.transpose", "(G + N)", "(G * G)", "G.rotate90"];

/// These have no rule, so an error in one may go unseen in a case that the rest rules out.
#[rustfmt::skip]
const UNRULED_NUMBERS: &[&str] = &[
    "gcd(K * K * K * K, K * K * K * K, K * K * K)", "sort(L)[K]", "len(set(L))",
    "len(set(zip(L, L)))", "position([['p', 'q'][1 + b % 2], 'q', 'p'], 'p')",
    "(2^K)", "N^K",
    "len(digits(abs(floor(N))))", "descend(K, L)", "halvings(K * K)", "get(tally(L), N, 0)",
    "{ let t = [N, N]; t.pop() + t[1] }", "{ let t = [0, 0, 0]; t[K] = N; t[1] }", "sum(1..K)",
    "search(p in 1..3, q in 1..3: p + q > N).count", "grid(3, formula=i * N)[K, 1]",
];
#[rustfmt::skip]
const UNRULED_CLAIMS: &[&str] = &[
    "is_prime(K + K)", "sort(L) == [1, 2, 3]", "['p', 'q', 'p'][K] == ['q', 'p', 'r'][K]",
    "all_different([['p', 'q', 'r'][k] for k in [K, K, K]])", "G.rank == 2", "N in set(L)",
    "(for k in sort(L): k != N)", "sqrt(abs(N)) < 2", "(halvings(a * a) < 3 or a == 0 or C)",
    "{ let t = false; for k in L { if k == N { t = true; break } }; t }",
];

const CELL: &str = "
fn twice(x) = x + x
fn first_above(xs, n) { for k in xs { if k > n { return k } }; n }
fn tally_odd(xs) { let t = 0; for k in xs { if k % 2 == 0 { continue }; t += k }; t }
fn ascends(xs) { for k in 2..len(xs) { if xs[k - 1] >= xs[k] { return false } }; true }
fn swapped(xs, n) { if n > 1 { [xs[1], xs[2]] = [xs[2], xs[1]] } else { xs[3] += n }; xs }
fn descend(n, ys) = if n == 0 then ys[1] else ys[n] - descend(n - 1, ys)
fn halvings(n) { let t = 0; while n != 0 and n % 2 == 0 { n /= 2; t += 1 }; t }
";

struct SearchWriter {
    random: Random,
    is_all_ruled: bool,
}

impl SearchWriter {
    /// Fills each capital letter of a template with something of its sort.
    fn fill(&mut self, template: &str, depth: usize) -> String {
        let mut text = String::new();
        for letter in template.chars() {
            let is_unruled = !self.is_all_ruled && self.random.below(4) == 0;
            let (leaves, forms): (&[&str], &[&str]) = match letter {
                'N' => (
                    &["a", "b", "c", "a", "b", "c", "x[1]", "x[3]", "1", "2", "-3"],
                    if is_unruled { UNRULED_NUMBERS } else { NUMBERS },
                ),
                'C' => (
                    &["a < b", "b != c", "x[2] <= c"],
                    if is_unruled { UNRULED_CLAIMS } else { CLAIMS },
                ),
                'K' => (&["1", "3", "(1 + b % 3)", "(1 + c % 2)"], &["(1 + floor(N) % 3)"]),
                'L' => (&["x[1..3]", "[a, b, c]"], LISTS),
                'S' => (&["[k for k in x if k > b]"], SIEVES),
                'G' => (&["grid([[a, b, c], [b, c, a], [c, 1, b]])"], GRIDS),
                'R' => (RANGES, RANGES),
                'H' => (HUGE_RANGES, HUGE_RANGES),
                other => {
                    text.push(other);
                    continue;
                }
            };

            let is_leaf = depth == 0 || (letter != 'C' && self.random.below(2) == 0);
            let chosen = self.random.pick(if is_leaf { leaves } else { forms });
            text += &self.fill(chosen, depth.saturating_sub(1));
        }
        text
    }
}

/// Gives some work the means to evaluate expressions that use the functions of [`CELL`].
fn with_evaluator(work: impl FnOnce(&(dyn Fn(&str, u64) -> Outcome<Value> + Sync)) + Send) {
    crate::in_pool(|| {
        let problems = &mut Vec::new();
        let manuscript =
            Manuscript::of_code(vec![Source::new("a.qd", CELL)], &kinds::registry(), problems);
        let evaluation = Evaluation::of_values(&manuscript, Default::default(), problems);
        assert!(problems.is_empty());

        work(&|text, steps| {
            evaluation.scope(1).with_host(&Source::new("a", text), |host| {
                host.workshop()
                    .evaluator(&Budget::new(steps))
                    .evaluate(&expression::parse(text, 0)?)
            })
        });
    });
}

/// Holds a search to its comprehension, and gives the number of solutions, unless both are errors.
fn compare(
    within: &dyn Fn(&str, u64) -> Outcome<Value>,
    [generators, solution, claim, score]: [&str; 4],
    must_see_errors: bool,
) -> Option<usize> {
    let evaluate = |text: &str| within(text, DEFAULT_STEPS);
    let search = format!("search({generators}: {claim})");
    let plain = format!("[{solution} for {generators}, _ in [0] if {claim}]");
    let written = |text: &str| {
        evaluate(text).map(|own| own.to_string()).map_err(|own| own.reason().to_string())
    };

    // Grids of fractions can be so dear that nothing is left for a search that has to test them.
    let solutions = match within(&plain, DEFAULT_STEPS / 10) {
        Ok(solutions) => solutions,
        Err(error) => {
            let may_pass = !must_see_errors || error.reason().contains("budget");
            assert!(may_pass || evaluate(&format!("{search}.count")).is_err(), "{search}");
            return None;
        }
    };
    let count = solutions.items().expect("a comprehension gives a list").len();
    assert_eq!(written(&format!("{search}.all")), Ok(solutions.to_string()), "{search}");
    assert_eq!(written(&format!("{search}.count")), Ok(count.to_string()), "{search}");
    assert_eq!(written(&format!("{search}.unique")), Ok((count == 1).to_string()), "{search}");

    let f = format!("(s -> [{score} for {solution} in [s]][1])");
    if let Ok(ends) = written(&format!("[[min(all), max(all)] for all in [map({plain}, {f})]][1]"))
    {
        let found = format!("[{f}({search}.least({f})), {f}({search}.greatest({f}))]");
        assert_eq!(written(&found), Ok(ends), "{found}");
    }
    assert_eq!(evaluate(&format!("{search}.first")).is_ok(), count > 0, "{search}");
    Some(count)
}

#[test]
fn random_searches_agree_with_their_comprehensions() {
    let cases: u64 = std::env::var("QUADRILLE_CASES").map_or(3000, |own| own.parse().unwrap());

    with_evaluator(|evaluate| {
        let run = |seed: u64| {
            let mut writer =
                SearchWriter { random: Random::new(seed), is_all_ruled: seed.is_multiple_of(2) };
            let (generators, solution) = writer.random.pick(GENERATORS);
            let depth = 2 + writer.random.below(2);
            let [generators, claim, score] =
                [generators, if seed.is_multiple_of(3) { "C and C" } else { "C" }, "N"]
                    .map(|own| writer.fill(own, depth));
            compare(evaluate, [&generators, solution, &claim, &score], writer.is_all_ruled)
        };

        let counts: Vec<Option<usize>> = (0..cases).into_par_iter().map(run).collect();
        let share = |wanted: fn(&Option<usize>) -> bool| {
            100 * counts.iter().filter(|own| wanted(own)).count() / counts.len()
        };
        assert!(share(|count| *count > Some(0)) > 50, "few searches have solutions");
        assert!(share(Option::is_none) >= 2, "few searches are errors");
    });
}

#[test]
fn each_kind_of_square_prunes_to_just_what_its_checker_accepts() {
    const PROPERTIES: &str = "equal_lines equal_sums semimagic magic normal pandiagonal \
                              associative most_perfect bordered bimagic latin partial_latin satin";

    // Small grids in full, and known squares with a few cells left open.
    let mut problems: Vec<(String, String)> = Vec::new();
    for grids in
        ["1, 1, 0..2", "2, 2, 0..4", "2, 3, 1..4", "3, 3, 0..1", "3, 3, [-1, 1]", "2, 2, [0, 1/2]"]
    {
        problems.push((format!("g in grids({grids})"), "g".into()));
    }
    problems
        .push(("g in permutations(0..2)".into(), "grid([g, g[[2, 3, 1]], g[[3, 1, 2]]])".into()));
    for square in
        ["magic(3)", "magic(khajuraho)", "magic(5, method=bordered)", "magic(pfeffermann)"]
    {
        let changed = format!(
            "{{ let h = 1 * {square}; h[1, 2] += g[1]; h[2, 2] -= g[2]; h[3, 1] *= g[3]; h }}"
        );
        problems.push(("g in tuples(-1..2, 3)".into(), changed));
    }

    with_evaluator(|evaluate| {
        PROPERTIES.split_whitespace().par_bridge().for_each(|property| {
            let mut solutions = 0;
            for (generators, grid) in &problems {
                let [holds, fails] = ["", "not "].map(|not| format!("{not}({grid}).{property}"));
                solutions += compare(evaluate, [generators, "g", &holds, "sum(g)"], true).unwrap();
                compare(evaluate, [generators, "g", &fails, "sum(g)"], true).unwrap();
            }
            assert!(solutions > 0, "nothing is {property}");
        });
    });
}

#[test]
fn each_kind_of_cube_prunes_to_just_what_its_checker_accepts() {
    with_evaluator(|evaluate| {
        let near = "cube([cube(3).layers[k] + g[k] for k in 1..3])";
        for (generators, cube) in
            [("g in grids(4, 2, 1..2)", "cube(g)"), ("g in tuples(-2..2, 3)", near)]
        {
            for claim in
                ["magic", "semimagic", "perfect", "normal", "semimagic and CUBE.constant == 4"]
            {
                let claim = format!("CUBE.{claim}").replace("CUBE", cube);
                compare(evaluate, [generators, "g", &claim, "1"], true).unwrap();
            }
        }
    });
}
