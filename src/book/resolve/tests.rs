//! Tests of the resolved document itself, for what no page shows.

use super::{ResolvedChapters, claim_tex, document, resolve_titles};
use crate::book::product::Product;
use crate::book::{Book, Manuscript};
use crate::document::{BlockBody, BlockId, ClaimStatus, Document, Inline};
use crate::maths::random::Random;
use crate::render::{Renderer, Theme};
use std::sync::Arc;

/// A book of one chapter, which must have no faults.
fn computed(chapter: &str) -> Book {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("content")).unwrap();
    std::fs::write(folder.path().join("content/a.md"), chapter).unwrap();

    let (registry, problems) = (crate::kinds::registry(), &mut Vec::new());
    let manuscript = Manuscript::load(folder.path(), &registry, problems).unwrap();

    let mut book = Book::compute(manuscript, Default::default(), None, problems);
    resolve_titles(&mut book, problems);
    assert!(problems.is_empty(), "{problems:?}");
    book
}

fn resolved(book: &Book) -> Document<'_> {
    document(ResolvedChapters::new(book, &[], &mut Vec::new()))
}

/// A book in which each claim written as `1 == 1` or `1 == 2` proves nothing.
fn with_idle_claims(chapter: &str) -> Book {
    let mut book = computed(chapter);
    for product in book.products[0].iter_mut().flatten() {
        let claims = match product {
            Product::Checked(claim) => vec![claim],
            Product::Figure(finished) => Arc::make_mut(finished).claims.iter_mut().collect(),
            Product::Erratum(erratum) => {
                erratum.refuted.iter_mut().chain(&mut erratum.upheld).collect()
            }
            _ => Vec::new(),
        };
        for claim in claims {
            claim.is_idle = claim.text.starts_with("1 ==");
        }
    }
    book
}

#[test]
fn an_idle_claim_in_prose_has_no_tick_and_is_listed_as_not_tested() {
    let book = with_idle_claims("A<<check 1 == 1>> b<<check 2 == 2>>");
    let document = resolved(&book);

    let BlockBody::Paragraph(inlines) = &document.chapters[0].content[0].body else { panic!() };
    assert!(
        matches!(&inlines[1], Inline::Anchored { anchor: Some(_), content } if content.is_empty())
    );
    assert!(matches!(&inlines[3], Inline::Tick(tick) if tick.claim.text == "2 == 2"));

    let BlockBody::Checks(rows) = &document.checks.content[3].body else { panic!() };
    let statuses: Vec<_> = rows.iter().map(|row| row.claims[0].claim.status).collect();
    assert_eq!(statuses, [ClaimStatus::NotTested, ClaimStatus::Holds]);
}

#[test]
fn a_figures_mark_does_not_name_an_idle_claim() {
    let book =
        with_idle_claims("<<magic 3 expect=\"1 == 1\">>\n\n<<grid 2 formula=i expect=\"1 == 1\">>");
    let document = resolved(&book);

    let named = |place: usize| -> Vec<&str> {
        let BlockBody::Figure(figure) = &document.chapters[0].content[place].body else { panic!() };
        figure.mark.held.iter().map(|claim| claim.text).collect()
    };
    assert_eq!(named(0), ["magic"]);
    assert!(named(1).is_empty());
}

#[test]
fn an_erratums_idle_claims_neither_hold_nor_fail() {
    let book = with_idle_claims("<<erratum false=\"1 == 2\" true=\"1 == 1\" note=No.>>");
    let document = resolved(&book);

    let BlockBody::ErrataEntry(entry) = &document.errata.content[0].body else { panic!() };
    let BlockBody::Verdicts(claims) = &entry.content[1].body else { panic!() };
    let statuses: Vec<_> = claims.iter().map(|own| own.claim.status).collect();
    assert_eq!(statuses, [ClaimStatus::NotTested; 2]);
}

fn html(book: &Book, page: &str) -> String {
    let (document, problems) = (resolved(book), &mut Vec::new());
    let theme = Theme::load(&book.manuscript.files.root, Vec::new(), problems).unwrap();
    let renderer = Renderer::new(&document, &theme);
    renderer.site(None, problems)[page].text().unwrap().unwrap()
}

#[test]
fn pages_say_not_tested_and_show_no_tick() {
    let book = with_idle_claims("A<<check 1 == 1>>\n\n<<erratum true=\"1 == 1\" note=No.>>");

    assert!(!html(&book, "a.html").contains("verified"));
    for page in ["checks.html", "errata.html"] {
        let html = html(&book, page);
        assert!(html.contains("class=\"untested\">not tested<"));
        assert!(!html.contains("class=\"holds"));
    }
}

#[test]
fn a_figure_with_an_origin_and_no_claim_has_no_tick() {
    let mut book = computed("<<magic durer>>");
    let Some(Product::Figure(finished)) = &mut book.products[0][0] else { panic!() };
    Arc::make_mut(finished).claims.clear();

    let html = html(&book, "a.html");
    assert!(html.contains("<summary>source</summary><p>") && !html.contains("verified"));
}

fn identities(chapter: &str) -> Vec<BlockId> {
    let book = computed(chapter);
    resolved(&book).chapters[0].content.iter().map(|block| block.id).collect()
}

#[test]
fn a_block_keeps_its_identity_when_it_is_moved_wrapped_or_renumbered() {
    let blocks = "See <<ref x>> and $\\eqref{e}$ now.[^n]\n\n<<magic 3 id=x>>\n\n$$ y $$ {#e}\n\n\
                  <<lemma>>\nSo.\n<<end>>\n\n- a\n- b\n\n[^n]: Note.";
    let earlier =
        "<<magic 4>>\n\nNew.[^m]\n\n$$ z $$ {#f}\n\n<<lemma>>\nNo.\n<<end>>\n\n[^m]: More.";

    let before = identities(blocks);
    let after = identities(&format!("{earlier}\n\n{}", blocks.replace(" and ", "\nand  ")));
    assert_eq!(before[..5], after[4..9]);
}

#[test]
fn blocks_that_say_different_things_have_different_identities() {
    let chapter = "1 2\n\n12\n\n## 12\n\n> 12\n\n> 13\n\n<<value 13>>\n\n<<value 14>>\n\n$12$";
    let mut fingerprints: Vec<u64> = identities(chapter).iter().map(|id| id.fingerprint).collect();
    fingerprints.sort_unstable();
    fingerprints.dedup();
    assert_eq!(fingerprints.len(), 8);

    let twins = identities("Again.\n\nAgain.");
    assert_eq!(twins[0].fingerprint, twins[1].fingerprint);
    assert_ne!(twins[0], twins[1]);
}

/// Arithmetic with every sign that has a notation, and with only the brackets that it is given.
fn arithmetic(random: &mut Random, depth: usize) -> String {
    if depth == 0 {
        return (2 + random.below(7)).to_string();
    }

    let (a, b) = (arithmetic(random, depth - 1), arithmetic(random, depth - 1));
    match random.below(14) {
        0 => format!("{a} + {b}"),
        1 => format!("{a} - {b}"),
        2 => format!("{a} - ({b})"),
        3 => format!("{a} * {b}"),
        4 => format!("({a}) * ({b})"),
        5 => format!("{a} / 7"),
        6 => format!("{a} / (({b})^2 + 1)"),
        7 => format!("-{a}"),
        8 => format!("-({a})"),
        9 => format!("({a})^2"),
        10 => format!("{a} + 2^3^2"),
        11 => format!("floor({a}) % 5"),
        12 => format!("sum([k * ({a}) + 1 for k in 1..3])"),
        _ => format!("binomial(5, 2) * factorial(1 + 2) * {a}"),
    }
}

#[test]
fn a_claim_set_as_mathematics_says_what_was_checked() {
    let mut random = Random::new(19);
    let sides: Vec<String> = (0..400).map(|k| arithmetic(&mut random, 1 + k % 3)).collect();

    let values =
        computed(&sides.iter().map(|side| format!("<<value {side}>>\n\n")).collect::<String>());
    let claim = |(side, product): (&String, &Option<Product>)| {
        let Some(Product::Printed(value)) = product else { panic!("{side}") };
        format!("<<check {side} == {}>>\n\n", value.text.replace('−', "-"))
    };
    let claims = computed(&sides.iter().zip(&values.products[0]).map(claim).collect::<String>());

    // The checker of formulas reads the notation as a reader does, and knows nothing of the code.
    let checked = claims.products[0].iter().flatten().flat_map(Product::claims);
    let formulas: Vec<String> =
        checked.filter_map(claim_tex::formula).map(|own| own.written).collect();
    assert!(formulas.len() > 380, "{}", formulas.len());
    computed(
        &formulas.iter().map(|tex| format!("${}${{check}}\n\n", tex.trim())).collect::<String>(),
    );
}
