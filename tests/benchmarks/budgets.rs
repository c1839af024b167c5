//! How long the default budget lasts on each kind of operation.

use crate::timing::Cost;
use crate::{books, on_one_core, row};
use std::path::Path;

/// Each line has a name, a value `a`, and what is done to it again and again.
const OPERATIONS: &str = include_str!("operations.txt");

/// Prints a row for each kind.
pub fn against_a_plain_loop(scratch: &Path) {
    let root = scratch.join("budgets");
    let plain = || spending(&root, "0", "for k in 1..10^12 { a += k % 7 }");
    let plain = Cost::median(&[plain(), plain(), plain()]);

    for line in OPERATIONS.lines().filter(|line| !line.is_empty()) {
        let parts: Vec<&str> = line.split(" | ").collect();
        let [kind, value, operation] = parts[..] else { panic!("`{line}` needs three parts") };

        let own = spending(&root, value, &format!("while true {{ let r = {operation} }}"));
        row(kind, own, "a plain loop", plain);
    }
}

fn spending(root: &Path, value: &str, work: &str) -> Cost {
    let cell = format!("```{{quadrille}}\nfn spend(a) {{ {work}; a }}\n```");
    books::write(&root.join("content/a.md"), &format!("{cell}\n\n<<value spend({value})>>"));
    Cost::of_refusal(on_one_core(&["check"]).current_dir(root), "budget of 500000000 steps")
}
