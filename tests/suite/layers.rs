//! Holds the source to the shape that docs/architecture.md describes.

use crate::harness::*;
use crate::imports::{Crate, circles};
use std::collections::{BTreeMap, HashMap};

/// The Rust files under a folder, by their names from it.
fn rust_files(folder: &str) -> BTreeMap<String, String> {
    let root = repository(folder);
    let is_ours = |entry: &walkdir::DirEntry| {
        !["target", "node_modules"].iter().any(|made| entry.file_name() == *made)
    };

    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root).into_iter().filter_entry(is_ours).flatten() {
        let name = entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") {
            files.insert(name, std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

/// The row of each module in the manual's table.
fn layers(manual: &str) -> HashMap<&str, usize> {
    let table = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Modules"))
        .take_while(|line| line.starts_with('|'));

    let mut layers = HashMap::new();
    for (layer, row) in table.enumerate() {
        let modules = row.split('|').nth(1).unwrap();
        layers.extend(modules.split('`').skip(1).step_by(2).map(|name| (name, layer)));
    }
    layers
}

fn top_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

#[track_caller]
fn assert_none(what: &str, faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{what}:\n{}", faults.join("\n"));
}

#[test]
fn modules_import_only_from_their_own_layer_and_those_above() {
    let manual = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let layers = layers(&manual);
    let layer = |file: &str| match top_module(file) {
        "lib" | "fuzzing" => usize::MAX,
        module => *layers.get(module).unwrap_or_else(|| panic!("`{module}` is in no layer")),
    };

    let mut faults = Vec::new();
    for (file, used) in Crate::read(rust_files("src")).graph() {
        let below = used.iter().filter(|other| layer(other) > layer(&file));
        faults.extend(below.map(|other| format!("{file} uses {other}")));
    }
    assert_none("these import from a later layer", faults);
}

#[test]
fn renderers_know_a_book_only_as_a_document() {
    let mut faults = Vec::new();
    for (file, used) in Crate::read(rust_files("src")).graph() {
        let allowed: &[&str] = match top_module(&file) {
            "document" => &["document", "base"],
            "render" => &["render", "document", "scene", "syntax", "base"],
            _ => continue,
        };
        let is_allowed =
            |other: &str| allowed.contains(&top_module(other)) || other.starts_with("syntax/tex/");
        let others = used.iter().filter(|other| !is_allowed(other));
        faults.extend(others.map(|other| format!("{file} uses {other}")));
    }
    assert_none("these reach behind the document", faults);
}

#[test]
fn only_the_scene_uses_plotters() {
    for (file, code) in rust_files("src") {
        assert!(top_module(&file) == "scene" || !code.contains("plotters"), "{file} uses plotters");
    }
}

#[test]
fn files_import_each_other_in_no_circle() {
    assert_none("these files import each other", circles(&Crate::read(rust_files("src")).graph()));
}

#[test]
fn every_type_has_a_name_of_its_own() {
    let code = Crate::read(rust_files("src"));
    let repeated = code.types().into_iter().filter(|(_, files)| files.len() > 1);
    let faults = repeated.map(|(name, files)| format!("{name}: {}", files.join(", ")));
    assert_none("these types are defined more than once", faults);
}

#[test]
fn no_line_passes_100_columns() {
    let mut faults = Vec::new();
    for folder in ["src", "tests"] {
        for (file, code) in rust_files(folder) {
            let long = (1..).zip(code.lines()).filter(|(_, line)| line.chars().count() > 100);
            faults.extend(long.map(|(number, _)| format!("{folder}/{file}:{number}")));
        }
    }
    assert_none("these lines are too long", faults);
}

#[test]
fn every_source_file_opens_by_saying_what_it_is_for() {
    let silent = rust_files("src").into_iter().filter(|(_, code)| !code.starts_with("//! "));
    assert_none("these files do not open with `//!`", silent.map(|(file, _)| file));
}

/// A crate in which `a/one.rs` defines `One` and has some more code, and `b.rs` uses `One`.
fn example(more: &str) -> Crate {
    let one = format!("pub struct One; {more}");
    let files = [
        ("lib.rs", "mod a; mod b; #[cfg(test)] mod absent;"),
        ("a/mod.rs", "mod one; pub mod two; pub use one::One as First; pub use self::two::*;"),
        ("a/one.rs", &one),
        ("a/two.rs", "pub fn two() -> crate::b::Bee { todo!() } pub fn three() {}"),
        ("b.rs", "use crate::a::First; pub struct Bee(First); pub mod inner { pub fn f() {} }"),
    ];
    Crate::read(files.into_iter().map(|(file, code)| (file.into(), code.into())).collect())
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let short = "a/one.rs -> b.rs -> a/one.rs";
    let long = "a/one.rs -> a/two.rs -> b.rs -> a/one.rs";
    for (code, circle) in [
        ("use crate::b::Bee;", short),
        ("use crate::{b::{inner::{f as g}, self}};", short),
        ("use crate::b::*;", short),
        ("use crate::b as other; fn f(_: other::Bee) {}", short),
        ("fn f() { println!(\"{:?}\", super::super::b::inner::f()); }", short),
        ("fn f() { use crate::b::Bee; }", short),
        ("mod inline { use super::super::super::b::Bee; }", short),
        ("#[cfg(test)] mod tests {} use crate::b::Bee;", short),
        ("use super::two::two;", long),
        ("use crate::a::three;", long),
        ("use crate::a; fn f() { a::three() }", long),
    ] {
        assert_eq!(Vec::from_iter(circles(&example(code).graph())), [circle], "{code}");
    }
}

#[test]
fn what_is_no_import_makes_no_circle() {
    for code in [
        "",
        "// use crate::b::Bee;\n const TEXT: &str = \"crate::b::Bee\";",
        "#[cfg(test)] mod tests { use crate::b::Bee; }",
        "use crate::a; fn f() -> a::First { self::One }",
        "use std::fmt; fn f<'a>() -> impl fmt::Debug + use<'a> {}",
    ] {
        assert_none(code, circles(&example(code).graph()));
    }
}

#[test]
fn associated_types_are_not_counted_as_definitions() {
    let members = example("impl Add for One { type Bee = u8; } trait T { type Bee; }");
    assert_eq!(members.types()["Bee"], ["b.rs"]);

    let local = example("fn f() -> impl Sized { type Bee = u8; }");
    assert_eq!(local.types()["Bee"], ["a/one.rs", "b.rs"]);
}
