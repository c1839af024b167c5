//! What formulas show, and what they say as plain text.

use crate::harness::*;

/// The markup of one displayed formula.
#[track_caller]
fn displayed(tex: &str) -> Text {
    let book = Book::of(format!("$$ {tex} $$"));
    book.run("build --deny-warnings").passes();
    book.main("a.html")
}

/// The characters that a page sets in each paragraph, without spaces.
pub fn paragraphs(page: &Text) -> Vec<String> {
    let words = page.0.split("<p>").skip(1).map(|part| Text(format!("<>{part}")).words().0);
    words.map(|words| words.replace(char::is_whitespace, "")).collect()
}

/// Each case is a formula, and a part of its markup.
#[track_caller]
fn assert_marked_up(cases: &[(&str, &str)]) {
    let chapter: String = cases.iter().map(|(tex, _)| format!("$$ {tex} $$\n\n")).collect();
    let page = Book::of(chapter).page().0;

    let set: Vec<&str> = page.split("<math").skip(1).collect();
    assert_eq!(set.len(), cases.len());
    for ((tex, part), mathml) in cases.iter().zip(set) {
        assert!(mathml.contains(part), "{tex} lacks {part}:\n{mathml}");
    }
}

#[test]
fn a_line_break_is_never_lost() {
    let rows = |tex: &str| displayed(tex).0.matches("<mtr>").count();
    assert_eq!(rows(r"x = 1 \\ 2y = 6"), 2);
    assert_eq!(rows(r"\boxed{a \newline b \\ c}"), 3);
    assert_eq!(rows(r"\begin{equation*} a \\ b \\ \end{equation*}"), 2);
    assert_eq!(rows(r"\begin{pmatrix} a \cr b \\ \end{pmatrix}"), 2);

    Book::of(r"$x = 1 \\ 2y = 6$").page().has("<mn>1</mn></math><br /><math><mn>2</mn>");
}

#[test]
fn a_length_after_a_break_is_a_gap_and_an_interval_is_not() {
    displayed(r"a \\[4pt] b").lacks("4pt").has("padding:0 0 0.9em");
    displayed(r"\begin{matrix} a \\[1em] b \end{matrix}").has(" 1.2em ").lacks("[");
    displayed(r"\begin{aligned}[a, b] \\[0, 1] \end{aligned}").words().has("[a,b][0,1]");
}

#[test]
fn a_ruled_array_is_a_closed_box() {
    let page = displayed(r"\begin{array}{|c|c|} \hline 1 & 2 \\ \hline 3 \\ \hline \end{array}").0;
    let count = |part: &str| page.matches(part).count();
    assert_eq!((count("<mtr>"), count("<mtd")), (2, 4));
    assert_eq!([count("border-top"), count("border-bottom")], [2, 4]);
    assert_eq!([count("border-left"), count("border-right")], [2, 4]);

    let partial = displayed(r"\begin{array}{*{3}{c}} 1&2&3 \\ \cline{2-3} 4&5&6 \end{array}");
    assert_eq!(partial.0.matches("border-bottom").count(), 2);
}

#[test]
fn faces_strikes_and_marks_are_as_tex_sets_them() {
    assert_marked_up(&[
        (r"\text{if $n$ is odd}", "<mtext>if\u{a0}</mtext>"),
        (r"\text{if \(n\) is odd}", "<mi>n</mi>"),
        (r"\textsf{a}\texttt{b}", "<mtext>𝖺</mtext><mtext>𝚋</mtext>"),
        (r"\textbf{a \textit{b}}", "font-weight:bold;font-style:italic\">b<"),
        (r"\textbf{\textnormal{a}}", "<mtext>a</mtext>"),
        (r#"\mbox{G\"odel's 1--2}"#, "<mtext>Gödel’s\u{a0}1–2</mtext>"),
        (r"\mathscr{B}\mathcal{B}", "<mi class=\"roundhand\">ℬ</mi><mi>ℬ</mi>"),
        (r"\boldsymbol{\alpha\Gamma}", "<mi>𝜶</mi><mi>𝚪</mi>"),
        (r"\Gamma", "mathvariant=\"normal\">Γ<"),
        (r"\cancel{x}", "linear-gradient(to top left"),
        (r"\not\in", ">∉<"),
        (r"f_1'", "<msubsup><mi>f</mi><mn>1</mn><mrow><mi class=\"prime\">′</mi></mrow></msubsup>"),
        (r"\vec v", "stretchy=\"false\" mathsize=\"0.7em\" class=\"accent leans\">→<"),
        (r"\widetilde{AB}", "stretchy=\"true\" class=\"accent\">˜<"),
        (r"\xrightarrow[a]{b}", "<munderover><mo lspace=\"0\" rspace=\"0\" stretchy=\"true\""),
        (r"\boxed{x}", "border:0.06em solid"),
        (r"\textcolor{red!50}{x}", "color:#ff7f7f"),
        (r"a + \dots + b", "⋯"),
        (r"a, \dots, b", "…"),
        (r"\dotsb", "⋯"),
        (r"a^\*", "∗"),
        (r"\text{\ensuremath{x^2}}", "<msup>"),
    ]);
}

#[test]
fn limits_and_spaces_follow_the_style() {
    assert_marked_up(&[
        (r"\sum_a \lim_b", "</munder><mspace width=\"0.167em\"></mspace><munder>"),
        (r"\textstyle \sum_a", "<msub>"),
        (r"\int_a", "<msub>"),
        (r"\int\limits_a", "<munder>"),
        (r"x^{a+b}", "<mo lspace=\"0\" rspace=\"0\">+</mo>"),
        (r"a = -b", "rspace=\"0\">−</mo>"),
        (r"\sin x", "rspace=\"0.167em\" movablelimits=\"false\">sin<"),
        (r"{\text{a} = \text{b}}", "</mtext><mspace width=\"0.278em\">"),
        (r"x^{n \bmod m}", "<mi>n</mi><mspace width=\"0.222em\">"),
        (r"\bmod m", "<mspace width=\"0.222em\"></mspace><mi>m</mi>"),
        (r"\left( a + b \right)", "<mo stretchy=\"false\">(</mo>"),
        (r"\left( \frac12 \right)", "<mo>(</mo>"),
        (r"a\!b", "margin-left:-0.167em"),
        (r"\frac12 3", "<mfrac><mn>1</mn><mn>2</mn></mfrac><mn>3</mn>"),
        (r"x^23", "<mn>2</mn></msup><mn>3</mn>"),
    ]);
}

#[test]
fn every_kind_of_table_is_set() {
    assert_marked_up(&[
        (r"\sum_{\substack{a \\ b}}", "scriptlevel=\"1\"><mtable>"),
        (r"\begin{smallmatrix} a \end{smallmatrix}", "scriptlevel=\"1\"><mtable>"),
        (r"\begin{split} a &= b \end{split}", "columnalign=\"left\""),
        (r"\begin{alignat*}{2} a &= b & c &= d \end{alignat*}", "<mi>d</mi>"),
        (r"\begin{eqnarray*} a & = & b \end{eqnarray*}", "<mspace width=\"0.278em\">"),
        (r"\begin{array}{cc} \multicolumn{2}{r}{a} \end{array}", "columnspan=\"2\""),
        (r"\begin{array}{c} \hline\hline a \end{array}", "border-top:0.2em double"),
        (r"\begin{array}{r@{.}l} 3 & 14 \end{array}", "<mn>3</mn><mi>.</mi>"),
        (r"\def\arraystretch{2} \begin{array}{|c} a \end{array}", "padding:0.8em"),
        (r"\begin{array}{|c} a \end{array}", "padding:0.2em"),
        (r"\begin{CD} A @>f>> B \\ @VVV @. \end{CD}", "↓"),
    ]);
}

#[test]
fn what_an_author_writes_stays_text() {
    displayed(r"\text{<b>&amp;} \verb|<i>| a<b \tag{<u>}")
        .has("&lt;b&gt;&amp;amp;")
        .has("(&lt;u&gt;)")
        .lacks("<i>");

    for (tex, message) in [
        (r#"\color{red" onclick="x}"#, "unknown colour"),
        (r"\kern{1em;color:red}", "is not a length"),
        (r"\char0", "U+0000 cannot be set"),
        (r"\href{javascript:x}{a}", "`\\href` is refused on purpose"),
        (r"\htmlStyle{top:0}{a}", "is refused on purpose"),
    ] {
        Book::of(format!("$$ {tex} $$")).run("check").fails(message);
    }
}

#[test]
fn bad_tex_is_an_error_at_its_place() {
    let cases = [
        (r"a + \alhpa", "1:8", "did you mean `\\alpha`?"),
        (r"\v x", "1:4", "unknown command `\\v`"),
        (r"a^b^c", "1:7", "a second superscript"),
        (r"a \over b \over c", "1:14", "two fractions"),
        (r"\frac{a}", "1:11", "an argument is missing"),
        (r"x \left( a", "1:6", "never closed by `\\right`"),
        (r"a & b", "1:6", "outside any table"),
        (r"\begin{matrix} a", "1:4", "never closed by `\\end{matrix}`"),
        (r"\begin{matrix} \end{cases}", "1:19", "`\\end{cases}` closes nothing"),
        (r"\begin{nope} \end{nope}", "1:4", "unknown environment `nope`"),
        (r"<<value 12345>> + \nope", "1:22", "unknown command `\\nope`"),
    ];
    for (tex, place, message) in cases {
        Book::of(format!("$$ {tex} $$")).run("check").fails(message).says(&format!("a.md:{place}"));
    }
}

#[test]
fn a_per_cent_sign_that_hides_something_gets_a_warning() {
    for chapter in ["$p = 50% + 1$", "$$ p % of all $$", "$$\np = 50% + 1\n$$"] {
        Book::of(chapter).run("check").passes().says("`%` starts a comment").says("`\\%`");
    }
    Book::of("$$\np = 50\\% % a share\n+ 1%\n$$").run("check").passes().without_warnings();
}

#[test]
fn a_long_formula_in_text_can_break_after_its_signs() {
    let terms: Vec<String> = (1..=20).map(|k| format!("a_{{{k}}} x")).collect();
    let page = Book::of(format!("So ${}$, and $a + b$.", terms.join(" + "))).page();

    let page =
        page.has("+</mo></math><wbr /><math>").has("<math><mi>a</mi><mo>+</mo><mi>b</mi></math>");
    assert_eq!(page.0.matches("<math>").count(), 21);
    page.has("<span class=\"bound\"><math><msub><mi>a</mi><mn>20</mn>");

    Book::of(format!("$\\left({}\\right)$", terms.join(" + "))).page().has("class=\"wide\"");
}

#[test]
fn a_short_bracket_is_not_broken_and_a_long_one_is() {
    let parts = |tex: &str| Book::of(format!("${tex}$")).page().0.matches("<math>").count();
    assert_eq!(parts(r"best(i, j - 1) \le best(i, j) \le best(i + 1, j)"), 3);
    assert!(parts(&format!("({})", ["a_1"; 30].join(", "))) > 5);
}

#[test]
fn a_formula_keeps_its_brackets_and_its_suffix_on_its_line() {
    let long = ["abc"; 9].join(" + ");
    let page = Book::of(format!("The $n$th, $k$-ary ($a$, [$b$]) and (${long}$) 数$c$数")).page();
    let bound = |start: &str, letter: &str, end: &str| {
        format!("<span class=\"bound\">{start}<math><mi>{letter}</mi></math>{end}</span>")
    };

    page.has(&bound("", "n", "th,"))
        .has(&bound("", "k", "-ary"))
        .has(&format!("{} {}", bound("(", "a", ","), bound("[", "b", "]")))
        .has("and <span class=\"bound\">(<math>")
        .has("+</mo></math></span><wbr />")
        .has("</math>)</span> 数<math><mi>c</mi></math>数");
}

#[test]
fn plain_text_is_readable() {
    let cases = [
        (r"\mathbb{F}_q", "𝔽_q"),
        (r"a^{\hat{}}", "a^\u{302}"),
        (r"\mathbb{Z}_2^n \times x^{-1}", "ℤ₂ⁿ × x⁻¹"),
        (r"\tfrac{n-3}{2}", "(n − 3)/2"),
        (r"3\frac12 + \frac{a}{b}c", "3(1/2) + (a/b)c"),
        (r"\sqrt{x+1} \ne \sqrt[3]{2}", "√(x + 1) ≠ ³√2"),
        (r"\sum_{k=1}^n \sin k", "∑_(k=1)ⁿ sin k"),
        (r"a \equiv -b \pmod{n}", "a ≡ −b (mod n)"),
        (r"f'(x), \hat a \text{ if } e^{x}y", "f′(x), â if e^x y"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "(1, 2; 3, 4)"),
    ];
    let book = Book::of(cases.map(|(tex, _)| format!("![${tex}$](p.svg)\n\n")).concat());
    let page = book.with("content/p.svg", "<svg/>").page().0;

    let alts = page.split("alt=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(alts.collect::<Vec<_>>(), cases.map(|(_, words)| words));
}

#[test]
fn a_heading_is_set_and_worded_and_keeps_its_old_anchor() {
    let book = Book::of("# The field $\\mathbb{F}_q$\n\n## On $\\alpha^2 \\le 1$\n");
    book.page().has("id=\"the-field-mathbbf_q\"").has("<mi>𝔽</mi>").has("id=\"on-alpha²--1\"");

    Text(book.read("output/a.html")).has("<title>The field 𝔽_q</title>").has(">On α² ≤ 1</a>");
    Text(book.read("output/quadrille/search-index.js")).has("On α² ≤ 1");
}

#[test]
fn front_matter_has_mathematics() {
    let front =
        "---\ntitle: On $\\F^2$\nsubtitle: For $5 or $6\nabstract: All $x < 1$ & more.\n---\n";
    let book = Book::of(format!("{front}$\\def\\F{{\\mathbb F}}$ Text."));
    book.page()
        .has("<h1 class=\"title\">On <math><msup><mi>𝔽</mi>")
        .has("For $5 or $6")
        .has("<mo>&lt;</mo><mn>1</mn></math> &amp; more.");
    Text(book.read("output/a.html")).has("<title>On 𝔽²</title>").has("content=\"All x &lt; 1");

    let bad = Book::of("---\ntitle: On $\\nope$\n---\n");
    bad.run("build").passes().says("warning: bad TeX").says("a.md:2:12");
    bad.main("a.html").has("On $\\nope$");
}

#[test]
fn deep_nesting_is_set_up_to_the_limit_and_then_refused() {
    let nests = [
        ("{", "}"),
        (r"\frac1{", "}"),
        (r"\sqrt", ""),
        (r"x^{", "}"),
        (r"\left(", r"\right)"),
        (r"\text{$", "$}"),
        (r"\hat{", "}"),
        (r"\begin{matrix}", r"\end{matrix}"),
    ];
    for (open, close) in nests {
        let nested =
            |depth: usize| format!("$$ {} x {} $$", open.repeat(depth), close.repeat(depth));
        Book::of(nested(300)).run("check").fails("limit of 100 nested").says("a.md:1");
        Book::of(nested(45)).page().has("<mi>x</mi>");
    }
    displayed(&format!("{} x {}", r"\begin{cases}".repeat(98), r"\end{cases}".repeat(98)));
    Book::of(format!("$x{}$", "^1\u{302}".repeat(2000))).run("check").fails("combining mark");
}

#[test]
fn a_command_with_its_argument_can_be_an_argument() {
    assert_marked_up(&[
        (r"\dfrac\sqrt{2}3", "<mfrac><msqrt><mn>2</mn></msqrt><mn>3</mn></mfrac>"),
        (r"x_\mathrm{max}", "<mi>max</mi></mpadded></msub>"),
        (r"\vphantom\big(", "<mphantom><mrow><mo"),
    ]);
}
