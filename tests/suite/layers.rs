use crate::harness::*;
use std::collections::HashMap;

fn sources() -> impl Iterator<Item = (String, String)> {
    files(&repository("src"))
        .into_iter()
        .filter(|(name, _)| name.ends_with(".rs"))
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
}

/// The modules named after each `crate::`, including those of `crate::{a, b}`.
fn imports(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| {
        rest.strip_prefix('{')
            .map_or(vec![rest], |group| group.split('}').next().unwrap().split(',').collect())
    });
    paths
        .map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
        .collect()
}

#[test]
fn modules_import_only_from_their_own_layer_and_those_above() {
    let manual = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let table = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Modules"))
        .take_while(|line| line.starts_with('|'));
    let layer: HashMap<&str, usize> = table
        .enumerate()
        .flat_map(|(k, row)| {
            row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2).map(move |name| (name, k))
        })
        .collect();
    for (name, code) in
        sources().filter(|(name, _)| !["lib.rs", "main.rs", "fuzzing.rs"].contains(&name.as_str()))
    {
        let own = name.split(['/', '.']).next().unwrap();
        for other in imports(&code) {
            assert!(layer[other] <= layer[own], "{name} imports {other}");
        }
        assert!(own == "scene" || !code.contains("plotters"), "{name} uses plotters");
    }
}
