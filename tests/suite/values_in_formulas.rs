//! A value keeps its meaning wherever it stands in a formula.

use crate::harness::*;

const MACROS: &str = r"
[macros]
sq = '#1^2'
half = '\frac{#1}{2}'
twice = '2#1'
both = '#1 = #2 \cdot #1'
eq = '='
";

/// Each case is a formula, and the characters that are set for it. In a formula, `@S` stands for
/// the sum A + B, `@N` for −3, `@L` for the list 1, 2, and so on.
#[track_caller]
fn assert_set(cases: &[(&str, &str)]) {
    let values = [
        ("@S", "sym(A + B)"),
        ("@P", "sym(2A)"),
        ("@Q", "sym(A/2)"),
        ("@I", "sym(a1)"),
        ("@N", "-3"),
        ("@F", "1/2"),
        ("@3", "3"),
        ("@L", "[1, 2]"),
        ("@T", "[1, 2] format=sum"),
        ("@H", "-26 digits=hex"),
        ("@M", "grid(1, formula=-1)"),
    ];
    let mut chapter = String::new();
    for (formula, _) in cases {
        chapter += &format!("${formula}$\n\n");
    }
    for (short, value) in values {
        chapter = chapter.replace(short, &format!("<<value {value}>>"));
    }

    let page = Book::of(chapter).with("content/book.toml", MACROS).page().0;
    let set = page.split("<p>").skip(1).map(|paragraph| Text(paragraph.into()).words().0);
    let set: Vec<String> = set.map(|words| words.replace(is_unseen, "")).collect();
    assert_eq!(set.len(), cases.len());

    let wrong: Vec<_> = cases.iter().zip(set).filter(|((_, right), set)| right != set).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn is_unseen(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{2061}' | '\u{fe00}')
}

#[test]
fn a_sum_is_bracketed_beside_anything_that_binds_tighter() {
    assert_set(&[
        (r"@S\sqrt{2}", "(A+B)2"),
        ("@T × 3", "(1+2)×3"),
        (r"@S \cdot 2", "(A+B)⋅2"),
        ("2@S", "2(A+B)"),
        (r"2{@S}", "2(A+B)"),
        (r"{@S}x", "(A+B)x"),
        (r"@S\,x", "(A+B)x"),
        (r"2\ @S", "2(A+B)"),
        (r"@S\pi", "(A+B)π"),
        (r"@S\left(x\right)", "(A+B)(x)"),
        (r"@S\frac{x}{y}", "(A+B)xy"),
        (r"@S\%", "(A+B)%"),
        (r"\sum_{k=1}^n @S", "∑k=1n(A+B)"),
        (r"\inf @S", "inf(A+B)"),
        (r"\text{det}@S", "det(A+B)"),
        (r"x - \mathit{@T}", "x−(1+2)"),
        ("@S'", "(A+B)′"),
        ("@S_1", "(A+B)1"),
        ("@S@S", "(A+B)(A+B)"),
    ]);
}

#[test]
fn only_one_number_or_symbol_takes_a_power_bare() {
    assert_set(&[
        ("@N^2", "(−3)2"),
        ("{@N}^2", "(−3)2"),
        ("{{@N}}{}^2", "(−3)2"),
        ("@N²", "(−3)²"),
        (r"@N\,!", "(−3)!"),
        ("@H^2", "(−1A)2"),
        ("{@F}^2", "(12)2"),
        ("@P'", "(2A)′"),
        ("@Q^2", "(A/2)2"),
        ("@I_2", "(a1)2"),
        (r"\text{@N}^2", "(-3)2"),
        ("@3^2", "32"),
        ("@I^2", "a12"),
        ("@M^2", "(−1)2"),
    ]);
}

#[test]
fn numbers_do_not_run_together() {
    assert_set(&[
        (r"@3\frac12", "(3)12"),
        (r"@3\,\tfrac{1}{2}", "(3)12"),
        ("@3 4", "(3)4"),
        ("2{@3}", "2(3)"),
        (r"2\,@3", "2(3)"),
        ("2@F", "2(12)"),
        ("@3@3", "3(3)"),
        ("@3@F", "3(12)"),
        ("@3@N", "3(−3)"),
        (r"2\ @N", "2(−3)"),
        ("5 - {@N}", "5−(−3)"),
        ("5 - @H", "5−(−1A)"),
        (r"@3\frac{x}{2}", "3x2"),
        (r"@3\ @3", "33"),
    ]);
}

#[test]
fn products_quotients_and_lists_stay_whole() {
    assert_set(&[
        ("1/@P", "1/(2A)"),
        ("1/@Q", "1/(A/2)"),
        ("@Q x", "(A/2)x"),
        (r"\sin^2 @Q", "sin2(A/2)"),
        ("@L^2", "(1,2)2"),
        ("@L + 1", "(1,2)+1"),
        ("x + @L", "x+(1,2)"),
        (r"\{@L\}", "{1,2}"),
        ("f(@L)", "f(1,2)"),
    ]);
}

#[test]
fn spaces_lines_and_underlines_do_not_shield_a_value() {
    assert_set(&[
        (r"@3\ @F", "3(12)"),
        (r"3\;@F", "3(12)"),
        ("@3½", "(3)½"),
        (r"3 \times \quad @S", "3×(A+B)"),
        (r"\begin{aligned} 10 - \\ & @S \end{aligned}", "10−(A+B)"),
        (r"\begin{aligned} @S \\ & \times 2 \end{aligned}", "(A+B)×2"),
        (r"\begin{matrix} @S & @N \\ -1 & @S \end{matrix}", "A+B−3−1A+B"),
        ("12 : @T", "12:(1+2)"),
        ("x : @S", "x:A+B"),
        (r"\cancel{@N}^2", "(−3)2"),
    ]);
}

#[test]
fn a_value_in_a_macro_is_judged_where_the_macro_puts_it() {
    assert_set(&[
        (r"\sq{@N}", "(−3)2"),
        (r"\twice{@S}", "2(A+B)"),
        (r"\both{@S}{x}", "(A+B)=x⋅(A+B)"),
        (r"\half{@S}", "A+B2"),
        (r"\sq{@3}", "32"),
    ]);
}

#[test]
fn a_value_that_stands_clear_gets_no_brackets() {
    assert_set(&[
        ("x = @N + @S", "x=−3+A+B"),
        ("@S - 1", "A+B−1"),
        ("@N x", "−3x"),
        (r"@N\pi", "−3π"),
        ("x^@N", "x−3"),
        ("x_{@S}", "xA+B"),
        (r"\frac{@S}{@N}", "A+B−3"),
        (r"\sqrt{@S} x", "A+Bx"),
        (r"\left(@S\right)^2", "(A+B)2"),
        (r"x \le @S, @N", "x≤A+B,−3"),
        (r"\text{so } @S \text{ too}", "soA+Btoo"),
        (r"\begin{matrix} @N & @S \\ @S & 1 \end{matrix}", "−3A+BA+B1"),
    ]);
}

#[test]
fn titles_and_search_have_the_same_brackets() {
    let book = Book::of("# Of ${<<value -3>>}^2$\n\nIt is $<<value [1, 2] format=sum>> × 3$.");
    book.run("build").passes();

    Text(book.read("output/a.html")).has("<title>Of (−3)²</title>");
    Text(book.read("output/quadrille/search-index.js")).has("It is (1 + 2) × 3.");
}

#[test]
fn macros_that_never_end_and_deep_braces_are_errors() {
    let looping = Book::of(r"$\again{<<value 1>>}$");
    let looping = looping.with("content/book.toml", r"macros = { again = '\again{#1#1}' }");
    looping.run("check").fails("bad TeX");

    let deep = format!("${}<<value 1>>{}$", "{ ".repeat(2000), "}".repeat(2000));
    Book::of(deep).run("check").fails("nested braces").says("a.md:1");
}
