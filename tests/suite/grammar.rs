//! Corners of the expression grammar in which one spelling could be read in two ways.

use crate::harness::*;

/// Checks many claims in one run.
#[track_caller]
fn all_hold(claims: &[&str]) {
    let chapter: String = claims.iter().map(|claim| format!("<<check {claim}>>\n\n")).collect();
    Book::of(chapter).run("check").passes();
}

#[test]
fn a_spreadsheets_if_is_a_value_wherever_it_stands() {
    all_hold(&[
        "if(1 < 2, 3, 4) == 3",
        "if (1 > 2, 3, 4,) == 4",
        "1 + if(true, 3, 4) * 2 == 7",
        "-if(true, 3, 4)^2 == -9",
        "2^if(true, 3, 4) + 1 == 9",
        "if(true, [5, 6], [7])[1] == 5",
        "if(true, magic(3), magic(4)).order == 3",
        "if(if(true, 1, 2) == 1, if(false, 3, 4) + 1, 0) == 5",
        "if(for a in 1..2, b in 1..2: a + b > 1, 3, 4) == 3",
        "if(true, 1, 2) in 1..if(true, 5, 0) step if(true, 2, 1) + 0",
        "[if(k > 1, k, 0) + 1 for k in 1..if(true, 3, 0) if if(k == 2, 0, 1) == 1] == [1, 4]",
        "if(true, 1, 1/0) == 1",
        "if((true, 1, 2)) + 1 == 2",
    ]);
    eval("check if(1 < 2, 3, 4) == 4").fails("3 on the left and 4 on the right");
    eval("magic 3 expect=\"if(magic, 1, 0) == 1, if (1, 2, 3) == [1] then false else magic\"")
        .passes();
    assert_eq!(value("if(true, 3, 4) + 1"), "4");
}

#[test]
fn a_then_goes_to_the_if_that_needs_it() {
    all_hold(&[
        "if (1 < 2) then true else false",
        "if(1 < 2) and true then true else false",
        "if (1, 2) == [1, 2] then true else false",
        "if (1, 2, 3) == [1, 2, 3] then true else false",
        "if(1, 2, 3)[2] == 2 then true else false",
        "if [1, 2, 3] == [1, 2, 3] then true else false",
        "if if(true, true, false) then true else false",
        "if if(true, 3, 4) == 3 then true else false",
        "if if (1, 2, 3) == [0] then false else true then true else false",
        "if (1, 2, 3) == if(true, [1, 2, 3], 0) then true else false",
        "if (1, 2, 3) == if((true, [1, 2, 3], 0)) then true else false",
        "if (1, 2, 3)[3] == if(true, 2, 0) + 1 then true else false",
        "if(true, true, false) and if (1, 2, 3) == [1, 2, 3] then true else false",
        "(if(true, 1, 2) + if true then 10 else 20) == 11",
        "(if true then if(true, 1, 2) + 1 else if (1, 2, 3) == [0] then 5 else 6) == 2",
        "[k for k in 1..3 if (k, 0, 0) != [2, 0, 0]] == [1, 3]",
    ]);
    eval("value if(1, 2) + 1").fails("expected `then`");
}

#[test]
fn many_ifs_are_read_in_one_pass() {
    let long = vec!["if(true,1,0)"; 10_000].join("+");
    let deep = (0..30).fold("1".to_string(), |inner, _| format!("if(true, {inner}, 0) + 1"));
    all_hold(&[&format!("{long} == 10000"), &format!("{deep} == 31")]);
}

#[test]
fn an_option_given_twice_is_refused_at_the_second() {
    Book::of("<<value tour(6, seed=1, seed=2)>>")
        .run("check")
        .fails("`seed=` is given twice")
        .says("content/a.md:1:25");
    eval("value tour(6, seed=1, Seed=2)").fails("`Seed=` is given twice");
    holds("tour(6, seed=1) == tour(6, seed=1)");
}
