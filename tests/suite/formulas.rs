//! Checked formulas in whole books: their marks, the list of checks, and random identities.

use crate::harness::*;
use crate::identities::{Dice, Identity, LETTERS, Speller};

const COUNT: u64 = 600;

/// A chapter with one identity on each line after the first.
fn chapter(identities: &[Identity]) -> String {
    let mut speller = Speller { dice: Dice(7), is_varied: true };
    let mut text = "$\\newcommand{\\br}[1]{\\Bigl(#1\\Bigr)}$\n".to_string();
    for identity in identities {
        let (left, right) = (speller.side(&identity.left), speller.side(&identity.right()));
        text += &format!("$${left} = {right}$$ {{check}}\n");
    }
    text
}

fn identities() -> Vec<Identity> {
    (0..COUNT).map(|seed| Identity::random(&mut Dice(seed), 6)).collect()
}

#[test]
fn random_identities_are_proved_in_any_spelling() {
    let page = Book::of(chapter(&identities())).page().0;
    assert_eq!(page.matches(">proved</button></span> for all ").count(), COUNT as usize);
}

#[test]
fn one_misprint_is_refuted_by_values_that_plain_arithmetic_confirms() {
    let dice = &mut Dice(1);
    let spoilt: Vec<Identity> = identities().iter().map(|own| own.spoilt(dice)).collect();
    let run = Book::of(chapter(&spoilt)).run("check --message-format json").exits(1);
    assert_eq!(run.stdout.lines().count(), spoilt.len());

    for (line, (identity, number)) in run.stdout.lines().zip(spoilt.iter().zip(2..)) {
        let error: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(error["line"], number);

        let message = error["message"].as_str().unwrap();
        let witness = message.strip_prefix("this formula is false: at ").expect(message);
        let (values, sides) = witness.split_once(": ").unwrap();
        let point = LETTERS.map(|letter| {
            let own =
                values.split(", ").find_map(|value| value.strip_prefix(&format!("{letter} = ")));
            own.map_or(0, |value| value.parse().unwrap())
        });

        let (left, right) = (identity.left.at(point), identity.right().at(point));
        assert_ne!(left, right);
        assert_eq!(sides, format!("the left side is {left} and the right side is {right}"));
    }
}

const MARKED: &str = r"# Sums

Since $3^2 + 4^2 = 5^2${check}, and $(x + 1)^2 = x^2 + 2x + 1${check}.

$$ \sum_{k=1}^n k = \frac{n(n+1)}{2} $$ {#gauss check}

$$ 2^n > n $$ {check for n in 0..9}

$$ \frac{x^2}{x} = x $$ {check}

See <<ref gauss>>, but $2 + 2 = 5${check false}.
";

#[test]
fn marks_tell_proved_from_tested_on_the_page_and_in_the_list() {
    let book = Book::of(MARKED);
    book.run("check").passes().without_warnings().says("6 claims");
    book.page()
        .has("title=\"verified: 3² + 4² = 5²\"")
        .has("title=\"proved for all x: ")
        .has("class=\"standing fails\"")
        .words()
        .has("proved for all whole n ≥ 0")
        .has("tested for n in 0…9 (10 cases)")
        .has("proved for all x, where x ≠ 0")
        .has("See Equation (1)")
        .lacks("{check");

    let list = book.main("checks.html").has("href=\"a.html#gauss\">Equation 1").0;
    let statuses: Vec<&str> = list
        .split("</span> <div>")
        .filter_map(|row| row.rsplit_once('>'))
        .map(|own| own.1)
        .collect();
    assert_eq!(statuses[..6], ["holds", "proved", "proved", "tested", "proved", "fails"]);

    let page = book.read("output/a.html");
    for link in page.split("href=\"checks.html#").skip(1) {
        let (anchor, _) = link.split_once('"').unwrap();
        assert!(list.contains(&format!("id=\"{anchor}\"")), "{anchor}");
    }
}

#[test]
fn a_false_formula_leaves_the_site_as_it_was_and_cannot_be_released() {
    let book = Book::of(MARKED);
    book.page();
    let site = book.site();

    book.edit("content/a.md", "n(n+1)", "n(n-1)");
    for command in
        ["build", "release . --name one --date 2026-01-01", "export epub --output a.epub"]
    {
        book.run(command).fails("at n = 1: the left side is 1 and the right side is 0");
    }
    assert!(book.site() == site);
}

#[test]
fn a_mark_is_found_wherever_a_formula_can_stand_and_however_it_is_typed() {
    for place in [
        "$F${check}",
        "$F$ { check }",
        "\\(F\\){Check}",
        "$`F`${.check}",
        "$F$\u{a0}{check:\tfor n in 1..2}",
        "$$F$$ {#one .wide check}",
        "## On $F${check} {#one}",
        "$$F$${check}{#one}",
        "$$F$$ {#one} {check}",
        "$$F$$ {check #one}",
        "$$\r\nF\r\n$$\r\n{#one check}\r\n",
        "\\[ F \\] {check for n in 1..2*3*1 given n < 9}",
        "\\begin{equation} F \\end{equation} {check}",
        "> $$\n> F\n> $$\n> {check}",
        "- *so $F${check}*",
        "# On $F${check}",
        "| a |\n| - |\n| $F${check} |",
        "[$F${check}](#)",
        "So[^a]\n\n[^a]: $F${check}",
        "<<magic 3 caption=\"So $F${check}\">>",
        "::: {.callout-note}\n$$F$$ {#eq-one check}\n:::",
        "!!! note\n    $F${check}",
    ] {
        let chapter = |formula: &str| place.replace('F', formula);
        let book = Book::of(chapter("n + n = 2n"));
        Text(book.page().words().0.replace("In the list of checks", "")).lacks("heck");
        book.main("checks.html").has("<math");
        Book::of(chapter("n + n = 3n")).run("check").fails("this formula is false");
    }
}

#[test]
fn a_mark_that_follows_no_formula_is_not_passed_over_in_silence() {
    Book::of("$1 = 2$. {check}").run("check").passes().says("this mark follows no formula");
    Book::of("$$1 = 2$$\n\n{#one check}")
        .run("check")
        .passes()
        .says("this mark follows no formula");
    Book::of("Write `{check}`, or {checks}.").run("check").passes().without_warnings();
}

#[test]
fn a_polynomial_is_printed_as_tex_that_means_it_beside_any_neighbour() {
    let values =
        ["x^2", "(x + 1)^2", "-x * y", "x^2 / 3 + x", "1 / (x * y)", "-(x + 1) / y", "x * (x - y)"];
    let mut chapter = String::new();
    for (number, value) in values.iter().enumerate() {
        chapter += &format!("<<let p{number} = sym({value})>>\n\n");
        for format in ["", " format=factored"] {
            for frame in ["#^2", "2#", "1 - #", "z / #", "# z", "# / z", "-#", "z #"] {
                let printed = frame.replace('#', &format!("<<value p{number}{format}>>"));
                let named = frame.replace('#', &format!("p_{number}"));
                chapter += &format!("${printed} = {named}${{check}}\n");
            }
        }
    }
    Book::of(chapter).run("check").passes().says("112 claims");

    let tex = |expression: &str| {
        Book::empty().eval_as(&format!("value {expression}"), "latex").passes().stdout
    };
    let sum = "sym(summation(k^4, k, 1, n))";
    assert_eq!(tex(sum), "\\frac{6n^{5} + 15n^{4} + 10n^{3} - n}{30}\n");
    assert_eq!(
        tex(&format!("{sum} format=factored")),
        "\\frac{n(n + 1)(2n + 1)(3n^{2} + 3n - 1)}{30}\n"
    );
    assert_eq!(
        tex("sym((a1^2 - b^2) / (2b)) format=factored"),
        "\\frac{(a_{1} - b)(a_{1} + b)}{2b}\n"
    );
}

#[test]
fn a_form_of_polynomials_is_stored_and_guarded() {
    let book = Book::of("<<form id=f expect=equal_lines>>\n```\na^2 2a*b-1\n2a*b-1 a^2\n```\n");
    book.page().has("²");
    book.run("build --locked").passes();
    book.run("release . --name one --date 2026-01-01").passes();

    book.edit("content/a.md", "a^2 2a*b-1\n2a*b-1 a^2", "a^3 2a*b-1\n2a*b-1 a^3");
    book.run("build").fails("differs from its snapshot").says("a^3");
}

#[test]
fn a_book_in_another_language_has_its_own_words_and_commas() {
    let settings =
        "language = \"de\"\n[labels]\nproved = \"bewiesen\"\nfor_all = \"für alle {letters}\"\n";
    let book = Book::of("$$x + 0{,}5x = 1{,}5x$$ {check}").with("content/book.toml", settings);
    book.page().words().has("bewiesen für alle x");

    book.write("content/a.md", "$1{,}500 = 1500${check}");
    book.run("check").fails("this comma could mark decimals or thousands");
}

#[test]
fn an_audit_reports_each_false_relation_at_its_place() {
    let sums = "So $2^{10} = 1,042$ and $x^2 = 9$.\n\n$$ 1 + 1 = 2 = 3 - 2 < 0 + 0 $$\n\n";
    let caption = "Order $3$ sums to 15, or <<value 15>>; see $a_1$, B2 and Figure 7.";
    let book = Book::of(format!("{sums}$6 = 2 \\cdot 3${{check}}"))
        .with("content/b.md", format!("<<magic 3 caption=\"{caption}\">>\n\n![a](a.png)"));

    let run = book
        .run("audit")
        .exits(1)
        .says("content/a.md:1:5")
        .says("content/a.md:3:12")
        .says("content/a.md:3:16");
    let table = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        table.contains("content/a.md 4 1 of 4 (25%) 2 - content/b.md 2 - 0 1 of 2 (50%)"),
        "{table}"
    );

    let json = book.run("audit --message-format json").exits(1).stdout;
    let lines: Vec<serde_json::Value> =
        json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let all = |key: &str| {
        lines.iter().map(|line| line[key].clone()).filter(|own| !own.is_null()).collect::<Vec<_>>()
    };
    assert_eq!(all("number"), ["3", "15"]);
    assert_eq!(all("counts")[0]["checked_formulas"], 1);
    assert_eq!(all("severity").iter().filter(|own| *own == "error").count(), 3);
    assert!(!book.has("output") && !book.has("tests"));
}

#[test]
fn an_audit_passes_over_what_its_text_gives_another_sense() {
    for text in [
        r"$\pi \approx 3.1415$, $2^{10} \approx 1000$, $2^{20} \approx 10^6$",
        r"$3 \cdot 5 = 1 \pmod 7$, $17 = 2 \bmod 5$, $9 + 5 = 14 = 2 \mod 12$",
        r"$1 + 1 = 10 \text{ in base two}$, $x = 0 \implies 1 + 1 = 3$",
        r"This gives $0 = 1$.",
        r"$\sqrt2 = 1.414$, $3^4 = 1 \bmod 5$, $2^{10} = 1,\,024$, $1 + 4 + \dots + 100 = 385$",
        r"$(12)(23) = (123)$, $1/6 = 0.1(6)$, $\left(\frac27\right)\left(\frac37\right) = -1$",
        r"$$\begin{aligned} 1 + 1 &= 10 && \text{in two digits} \end{aligned}$$",
        r"$$\begin{aligned} 5 + 4 &= 2 && \pmod 7 \end{aligned}$$ $$5 + 4 = 2 \tag{mod 7}$$",
        r"$$\begin{array}{cc} 1 + 1 = 2 & 2 + 2 = 4 \\ 3^2 = 9 & -1 - 1 = -2 \end{array}$$",
        r"<<let n = 5>> Now take $n = 7$.",
        r"$1 + 2 + \dots + 64 = 127$, $\left(\frac{2}{7}\right) = 1$, $\pi(10) = 4$, $0101 = 5$",
        "A shift is an integer division.\n\nSo $5/4 = 1$.",
        r"$2 + 2 = 5${check false}",
    ] {
        Book::of(text).run("audit").passes().without_warnings();
    }

    Book::of("So $0.1 + 0.2 = 0.4$.").run("audit").fails("this formula is false");
    Book::of("So $5/4 = 1$.").run("audit").fails("this formula is false");
    Book::of("By integer division, $9/4 = 1$.").run("audit").fails("this formula is false");
    Book::of("Modulo two, $1 + 1 = 0$.").run("audit").passes().says("the text says “modulo”");
    Book::of("$\\nosuch$ and $1 + 1 = 2$").run("audit").passes().says("1 error of other kinds");
}
