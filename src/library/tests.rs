//! Holds the library to second implementations, written plainly in the language itself, on seeded
//! random inputs. The mathematics behind it has such tests of its own.

use crate::base::source::Source;
use crate::book::Manuscript;
use crate::book::evaluate::Evaluation;
use crate::kinds;
use crate::maths::random::Random;

const PLAIN: &str = r#"
fn plain_prime(n) = n > 1 and count([n % k == 0 for k in 1..n]) == 2
fn plain_sort(xs, key) {
    for i in 2..len(xs), j in i..2 step -1 {
        if key(xs[j]) < key(xs[j - 1]) { [xs[j], xs[j - 1]] = [xs[j - 1], xs[j]] }
    }
    xs
}
fn plain_distinct(xs) = [xs[k] for k in 1..len(xs) if not xs[k] in xs[1..k - 1]]
fn plain_tuples(xs, k) =
    if k == 0 then [[]] else [concat([x], t) for x in xs, t in plain_tuples(xs, k - 1)]
fn plain_xor(a, b) =
    if a + b == 0 then 0 else (a + b) % 2 + 2 * plain_xor(floor(a / 2), floor(b / 2))
fn plain_digits(n, b) = if n < b then [n] else concat(plain_digits(floor(n / b), b), [n % b])
fn same(x) = x
"#;

/// In these, `n` and `m` are positive, `xs` and `ys` are equally long, and `g` is 3×3.
const CLAIMS: &[&str] = &[
    "is_prime(n) == plain_prime(n)",
    "primes(m) == [k for k in 1..m if plain_prime(k)]",
    "product(factors(n + 1)) == n + 1 and all(factors(n + 1), plain_prime)",
    "divisors(n) == [k for k in 1..n if n % k == 0]",
    "gcd(n, -m) == max([k for k in 1..m if n % k == 0 and m % k == 0]) == gcd([n, m, 0])",
    "lcm(n, m) == min([n * k for k in 1..m if n * k % m == 0])",
    "factorial(m) == product(1..m)",
    "binomial(n + m, m) == product(n + 1..n + m) / product(1..m)",
    "isqrt(n) == max([k for k in 0..n if k^2 <= n])",
    "is_square(m) == (exists k in 0..m: k^2 == m)",
    "pow_mod(n, m, 97) == n^m % 97",
    "xor(n, m) == plain_xor(n, m) and xor([n, m, n]) == m",
    "digits(n^9, base=m + 1) == plain_digits(n^9, m + 1) and from_digits(digits(n^9)) == n^9",
    "[numerator(-n / m), denominator(-n / m)] == [-n, m] / gcd(n, m)",
    "map(xs, abs) == [abs(x) for x in xs]",
    "filter(xs, x -> x > 0) == [x for x in xs if x > 0]",
    "count(xs, x -> x > 0) == len([x for x in xs if x > 0])",
    "fold(xs, 0, (s, x) -> 2s + x) == sum([xs[k] * 2^(len(xs) - k) for k in 1..len(xs)])",
    "zip(xs, ys) == [[xs[k], ys[k]] for k in 1..len(xs)]",
    "enumerate(xs) == [[k, xs[k]] for k in 1..len(xs)]",
    "flatten([xs, [ys, [n]]]) == concat(xs, ys, [n])",
    "repeat(xs, m) == [xs for k in 1..m] and last(xs) == xs[len(xs)]",
    "position(xs, last(xs)) == min([k for k in 1..len(xs) if xs[k] == last(xs)])",
    "sort(xs) == plain_sort(xs, same) and sort(xs / 7) == plain_sort(xs / 7, same)",
    "sort(xs, by=abs) == plain_sort(xs, abs)",
    "sort(zip(xs, ys)) == plain_sort(zip(xs, ys), [x, y] -> 100x + y)",
    "distinct(xs) == plain_sort(plain_distinct(xs), same)",
    "distinct(xs, by=abs) == [[x for x in xs if abs(x) == a][1] for a in distinct(abs(xs))]",
    "min(xs, by=abs) == plain_sort(xs, abs)[1]",
    "max(xs, by=abs) == plain_sort(xs, x -> -abs(x))[1]",
    "all_different(xs) == (plain_distinct(xs) == xs)",
    "pairs(tally(xs)) == [[x, count(xs, x)] for x in distinct(xs)]",
    "[x for x in union(set(xs), set(ys))] == distinct(concat(xs, ys))",
    "intersection(set(xs), set(ys)) == set([x for x in xs if x in ys])",
    "without(set(xs), set(ys)) == set([x for x in xs if not x in ys])",
    "values(dict(enumerate(xs))) == xs and keys(dict(enumerate(xs))) == 1..len(xs)",
    "tuples(xs, 2) == plain_tuples(xs, 2)",
    "permutations(1..4, m % 5) == [t for t in plain_tuples(1..4, m % 5) if plain_distinct(t) == t]",
    "subsets(1..5, m % 4) == [t for t in plain_tuples(1..5, m % 4) if t == distinct(t)]",
    "iterate(n, x -> x + m, times=3) == n..n + 3m step m",
    "iterate(n, x -> x + m, until=x -> x > n + 2m) == n..n + 3m step m",
    "sort(shuffle(xs, seed=n)) == sort(xs)",
    "distinct(random(-1, 2, seed=n, count=200)) == -1..2",
    "split(join(xs, \", \"), \", \") == map(xs, text) and join(chars(text(n))) == text(n)",
    "reverse(text(n)) == join(reverse(digits(n))) and len(text(n)) == len(digits(n))",
    "g^3 == g * g * g and trace(g) == g[1, 1] + g[2, 2] + g[3, 3]",
    "g.determinant == 0 or g * g.inverse == g^0 == g^-2 * g^2",
    "sum([charpoly(g)[k] * n^(4 - k) for k in 1..4]) == (n * g^0 - g).determinant",
    "abs(sum(eigenvalues(g + g.transpose)) - 2 * trace(g)) < 10^-60",
    "canonical(g).cells == min([h.rotate(k).cells for h in [g, g.mirror], k in 0..3])",
    "sqrt(n / m)^2 == n / m and floor(sqrt(n)) == isqrt(n) and ceil(-sqrt(n)) == -isqrt(n)",
    "abs(exp(ln(n)) - n) + abs(sin(n)^2 + cos(n)^2 - 1) + abs(tan(n) * cos(n) - sin(n)) < 10^-90",
];

fn inputs(random: &mut Random) -> String {
    let (n, m, length) = (1 + random.below(300), 1 + random.below(30), 1 + random.below(8));
    let mut list = |length| {
        let items: Vec<i64> = (0..length).map(|_| random.below(13) as i64 - 6).collect();
        format!("{items:?}")
    };
    let (xs, ys, rows) = (list(length), list(length), [(); 3].map(|()| list(3)).join(", "));
    format!("let n = {n}\nlet m = {m}\nlet xs = {xs}\nlet ys = {ys}\nlet g = grid([{rows}])\n")
}

#[test]
fn the_library_agrees_with_plain_second_implementations() {
    let registry = kinds::registry();
    let checks: String = CLAIMS.iter().map(|claim| format!("check {claim}\n")).collect();

    for seed in 0..60 {
        let inputs = inputs(&mut Random::new(seed));
        let source = Source::new("library.qd", format!("{PLAIN}{inputs}{checks}"));

        let mut problems = Vec::new();
        let manuscript = Manuscript::of_code(vec![source], &registry, &mut problems);
        assert!(manuscript.shared[0].calls.len() > CLAIMS.len(), "{}", problems[0]);

        let evaluation = Evaluation::of_values(&manuscript, Default::default(), &mut problems);
        evaluation.finish(&mut problems);
        if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
            panic!("with\n{inputs}{error}");
        }
    }
}
