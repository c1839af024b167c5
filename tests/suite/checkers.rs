//! The checkers that decide claims are independent of the code that makes the figures.

use crate::harness::*;

fn sources() -> impl Iterator<Item = (String, String)> {
    files(&repository("src"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".rs"))
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
}

#[test]
fn checkers_share_no_code_with_constructions() {
    for (name, code) in sources().filter(|(name, _)| name.starts_with("maths/check/")) {
        for construction in
            ["magic::", "maths::tour", "solid::", "puzzle::", "form::", "super::tour"]
        {
            assert!(!code.contains(construction), "{name} uses {construction}");
        }
    }
    for (name, code) in sources().filter(|(name, _)| {
        name.starts_with("maths/magic/") || name.starts_with("maths/tour/search/")
    }) {
        assert!(!code.contains("check::"), "{name} uses a checker");
    }
}
