//! Runs the tiny cases in `tests/language`, and the example of every function, in process.
//!
//! A case is some lines that start with `> `, and then all that they must give: each value, verdict
//! and figure, and each whole message. A line without `<<` or `$` is the expression of a `value`,
//! and `> ~` starts a second chapter. One that opens with a statement is a cell, up to its first
//! directive. With `INSTA_UPDATE=always`, the files are rewritten instead.

use crate::base::diagnostic::Diagnostic;
use crate::book::formula_checks::CheckedFormula;
use crate::book::product::Product;
use crate::book::{Book, Manuscript};
use crate::directive::Registry;
use crate::eval::formula::Standing;
use crate::eval::{Checked, Value};
use crate::figure::formats;
use crate::{build, in_pool, kinds};
use std::fs;
use std::path::Path;

fn verdict(claim: &Checked) -> String {
    marked(claim, "✓")
}

fn marked(claim: &Checked, mark: &str) -> String {
    let mark = if claim.is_idle { "no tick" } else { mark };
    let evidence =
        claim.evidence.as_ref().or(claim.proviso.as_ref()).map(|own| format!(" ({own})"));
    format!("{mark} {}{}", claim.text, evidence.unwrap_or_default())
}

fn standing(formula: &CheckedFormula) -> String {
    let mark = match formula.standing {
        Standing::Holds => "✓",
        Standing::Proved => "✓ proved",
        Standing::Tested(..) => "✓ tested",
        Standing::Refuted(_) => "✗",
        Standing::Idle => "no mark",
    };
    format!("{mark} {}", formula.extent)
}

fn shown(product: &Product) -> Vec<String> {
    match product {
        Product::Printed(printed) => match &printed.value {
            Value::Grid(matrix) => vec![matrix.lines().join("; ")],
            other => vec![other.to_string()],
        },
        Product::Checked(claim) => vec![verdict(claim)],
        Product::Figure(finished) => {
            let table = formats::text(&finished.figure.table());
            table.lines().map(String::from).chain(finished.claims.iter().map(verdict)).collect()
        }
        Product::Erratum(erratum) => {
            let refuted = erratum.refuted.iter().map(|claim| marked(claim, "✗"));
            refuted.chain(erratum.upheld.iter().map(verdict)).collect()
        }
        Product::Named(_) | Product::Listing(_) => Vec::new(),
    }
}

fn is_statement(line: &str) -> bool {
    ["let ", "fn ", "check ", "# "].iter().any(|word| line.starts_with(word))
}

/// The cell lasts until the first directive.
fn with_cell_closed(lines: &[&str]) -> String {
    let end = lines.iter().position(|line| line.starts_with(['<', '$'])).unwrap_or(lines.len());
    [&lines[..end], &["```"], &lines[end..]].concat().join("\n")
}

fn run(input: &[&str], registry: &Registry) -> String {
    let book = tempfile::tempdir().unwrap();
    let content = book.path().join("content");
    fs::create_dir(&content).unwrap();
    fs::write(content.join("steps.csv"), "n,steps\n27,111\n").unwrap();
    for (lines, name) in input.split(|line| *line == "~").zip('a'..) {
        let text = match lines {
            [line] if !line.contains("<<") && !line.contains('$') && !is_statement(line) => {
                format!("<<value {line}>>")
            }
            [first, ..] if is_statement(first) => {
                format!("```{{quadrille}}\n{}", with_cell_closed(lines))
            }
            _ => lines.join("\n"),
        };
        fs::write(content.join(format!("{name}.md")), text).unwrap();
    }

    let mut problems = Vec::new();
    let manuscript = Manuscript::load(book.path(), registry, &mut problems).unwrap();
    let book = Book::compute(manuscript, Default::default(), None, &mut problems);
    problems.extend_from_slice(&book.outline.clashes);
    problems.extend(book.mathematics.iter().flat_map(|own| own.problems.clone()));

    let mut lines: Vec<String> = book.products.iter().flatten().flatten().flat_map(shown).collect();
    lines.extend(book.checked_formulas.iter().flat_map(|own| own.values()).map(standing));
    lines.extend(build::tidy(problems).iter().map(Diagnostic::to_string));
    lines.join("\n")
}

/// A paragraph as it should be. One that is no case, such as a comment, stays as it is.
fn completed(paragraph: &str, registry: &Registry) -> String {
    let asked = paragraph.lines().take_while(|line| line.starts_with(['>', '#']));
    let mut lines: Vec<&str> = asked.collect();
    let input: Vec<&str> = lines
        .iter()
        .filter_map(|line| line.strip_prefix("> ").or(line.strip_prefix('>')))
        .collect();
    if input.is_empty() {
        return paragraph.into();
    }

    let output = run(&input, registry);
    lines.extend(output.lines().map(str::trim_end));
    lines.join("\n")
}

#[test]
fn every_case_gives_what_its_file_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language");
    let is_updating = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    let registry = kinds::registry();

    let mut count = 0;
    let mut failures = Vec::new();
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&file).unwrap();
        let mut paragraphs = Vec::new();
        for expected in text.trim_end().split("\n\n") {
            let found = in_pool(|| completed(expected, &registry));
            if found != expected {
                failures
                    .push(format!("{} expects\n{expected}\nbut gets\n{found}\n", file.display()));
            }
            count += 1;
            paragraphs.push(found);
        }
        if is_updating {
            fs::write(&file, paragraphs.join("\n\n") + "\n").unwrap();
        }
    }

    assert!(count > 100, "the cases were not found");
    assert!(is_updating || failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_function_gives_the_value_of_its_example() {
    let registry = kinds::registry();
    let mut failures = Vec::new();
    for function in registry.functions.topics.iter().flat_map(|topic| topic.functions) {
        let (example, expected) = function.example;
        assert!(example.contains(function.name), "the example of `{}` lacks it", function.name);
        assert!(function.doc.ends_with('.'), "the doc of `{}` is no sentence", function.name);

        let found = run(&[example], &registry);
        if found != expected {
            failures.push(format!("{example} is {found}, not {expected}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Code indexes its inputs freely, so the table must never run it on the wrong ones.
#[test]
fn no_function_panics_on_any_inputs() {
    let registry = kinds::registry();
    let samples = [
        Value::True,
        Value::from(2i64),
        Value::from(-1i64),
        Value::from("1X"),
        Value::list::<i64>([]).unwrap(),
        Value::list([1i64, 2]).unwrap(),
        crate::maths::named::SQUARES.get("durer").unwrap().grid().into(),
    ];

    let mut calls: Vec<Vec<Value>> = vec![Vec::new()];
    for length in 0..3 {
        let shorter: Vec<Vec<Value>> =
            calls.iter().filter(|call| call.len() == length).cloned().collect();
        for call in shorter {
            calls.extend(
                samples.iter().map(|last| [&call[..], std::slice::from_ref(last)].concat()),
            );
        }
    }

    for name in registry.functions.names() {
        let budget = crate::maths::budget::Budget::default();
        let results = calls.iter().map(|values| registry.functions.call(name, values, &budget));
        assert!(results.filter(Result::is_err).count() > 0, "`{name}` takes anything");
    }
}

#[path = "../docs/examples/bars.rs"]
mod bars;

#[test]
fn the_manuals_kind_is_drawn_checked_and_guarded_with_no_other_code() {
    let mut program = crate::Quadrille::new();
    program.registry.add(bars::kind());

    let book = tempfile::tempdir().unwrap();
    let output = book.path().join("output");
    fs::create_dir(book.path().join("content")).unwrap();
    let messages = |heights: &str| {
        let chapter = format!("<<bars heights=\"{heights}\" id=b>>\n\n<<check sum(b) == 8>>\n");
        fs::write(book.path().join("content/a.md"), chapter).unwrap();
        let report = program.build(book.path(), &output);
        report.diagnostics().iter().map(Diagnostic::to_string).collect::<String>()
    };

    assert_eq!(messages("[3, 1, 4]"), "");
    let page = fs::read_to_string(output.join("a.html")).unwrap();
    assert!(page.contains("Bars of heights 3 1 4."), "{page}");

    assert!(messages("[3, 1, 5]").contains("claim `sum(b) == 8` is false"));
    assert!(messages("[4, 1, 3]").contains("figure `b` differs from its snapshot"));
}
