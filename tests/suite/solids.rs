//! Labelled solids: their counts, their claims and their drawings.

use crate::harness::*;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository("tests/fixtures/solids").join(name)).unwrap()
}

#[test]
fn labellings_are_counted_by_enumeration() {
    let counts = |solid: &str| {
        value(&format!("[[s.labellings, s.count_rotations, s.count] for s in [solid({solid})]][1]"))
    };
    assert_eq!(counts("octahedron"), "[144, 6, 3]");
    assert_eq!(counts("cube"), "[144, 6, 3]");
    for (total, expected) in [
        (28, "[48, 2, 1]"),
        (29, "[0, 0, 0]"),
        (30, "[288, 12, 6]"),
        (31, "[0, 0, 0]"),
        (32, "[48, 2, 1]"),
    ] {
        assert_eq!(counts(&format!("cuboctahedron, total={total}")), expected);
    }
    assert_eq!(
        value("[solid(tetrahedron).count, solid(dodecahedron).count, solid(icosahedron).count]"),
        "[0, 0, 0]"
    );
    eval("solid compass expect=\"count > 0\" budget=200000000").fails("out of reach");
}

#[test]
fn the_solutions_are_the_known_ones_in_order() {
    let octahedra: Vec<String> = fixture("octahedra.txt")
        .lines()
        .skip(1)
        .map(|line| line.split("  #").next().unwrap().to_string())
        .collect();
    for (labels, k) in octahedra.iter().zip(1..) {
        assert_eq!(eval(&format!("solid octahedron solution={k}")).passes().stdout.trim(), labels);
    }
    for (line, k) in fixture("cuboctahedra.txt").lines().skip(1).zip([1, 1, 2, 3, 4, 5, 6, 1]) {
        let (total, labels) = line.split_once("  ").unwrap();
        assert_eq!(
            eval(&format!("solid cuboctahedron total={total} solution={k}")).passes().stdout.trim(),
            labels
        );
    }
    eval("solid octahedron solution=4").fails("there are 3");
}

#[test]
fn a_solid_without_a_labelling_builds_only_if_the_author_says_so() {
    eval("solid cuboctahedron total=29").fails("none with 29 at every vertex");
    eval("solid icosahedron").fails("each vertex would need 105/2");
    eval("solid cuboctahedron total=29 expect=\"count == 0\"").passes();
    eval("solid octahedron labels=1..8 expect=\"count == 3\"").fails("claim `magic` is false");
}

#[test]
fn the_compass_has_its_known_shape_and_labellings() {
    let facts = "[[c.faces, c.edges, c.nodes, c.circles, \
        count(c.degrees, 4), count(c.degrees, 6), count(c.degrees, 8), \
        1000 * c.angles, distinct(c.sums)] for c in [solid(compass)]][1]";
    assert_eq!(value(facts), "[48, 72, 26, 9, 12, 8, 6, [40880, 55777, 83343], [98, 147, 196]]");
    let book = Book::empty()
        .with("faces.txt", fixture("compass-faces.txt"))
        .with("nodes.txt", fixture("compass-nodes.txt"));
    book.eval("solid compass file=faces.txt").passes();
    book.write(
        "labels.txt",
        book.eval("solid compass label=nodes file=nodes.txt expect=\"total == 108\"")
            .passes()
            .stdout,
    );
    book.eval("solid compass label=nodes file=labels.txt").passes();
    book.edit("nodes.txt", "-1 -1 -1  3", "-1 -1 -1  4");
    book.eval("solid compass label=nodes file=nodes.txt").fails("3 is used 0 times");
}

#[test]
fn other_numbers_can_be_used() {
    eval("solid octahedron numbers=\"1..15 step 2\" expect=\"total == 32, count == 3\"").passes();
    eval("solid octahedron numbers=1..7").fails("8 faces");
}

/// Each label's box, and each piece of edge, from the SVG itself.
#[test]
fn no_label_overlaps_another_or_an_edge() {
    let shapes = [
        ("tetrahedron", [4, 4, 6]),
        ("cube", [6, 8, 12]),
        ("octahedron", [8, 6, 12]),
        ("dodecahedron", [12, 20, 30]),
        ("icosahedron", [20, 12, 30]),
        ("cuboctahedron", [14, 12, 24]),
        ("compass", [48, 26, 0]),
    ];
    for (shape, counts) in shapes {
        for (part, count) in
            ["faces", "vertices", "edges"].into_iter().zip(counts).filter(|(_, count)| *count > 0)
        {
            for show in ["", "show=flat"] {
                let directive = format!(
                    "solid {shape} label={part} labels=1..{count} expect=\"magic or true\" {show}"
                );
                let svg = Book::empty().eval_as(&directive, "svg").passes().stdout;
                let document = roxmltree::Document::parse(&svg).unwrap();
                let number = |node: roxmltree::Node, name| {
                    node.attribute(name).unwrap().parse::<f64>().unwrap()
                };
                let labels: Vec<_> = document
                    .descendants()
                    .filter(|node| {
                        node.has_tag_name("text") && node.text().unwrap().parse::<u8>().is_ok()
                    })
                    .collect();
                let shown: std::collections::HashSet<_> =
                    labels.iter().map(|label| label.text()).collect();
                assert_eq!(shown.len(), count, "{directive}");
                let boxes: Vec<_> = labels
                    .iter()
                    .map(|&label| {
                        (
                            number(label, "x"),
                            number(label, "y") - 5.6,
                            4.25 * label.text().unwrap().len() as f64,
                        )
                    })
                    .collect();
                for (k, a) in boxes.iter().enumerate() {
                    assert!(
                        boxes[..k]
                            .iter()
                            .all(|b| (a.0 - b.0).abs() > a.2 + b.2 || (a.1 - b.1).abs() > 12.0),
                        "{directive}"
                    );
                }
                for edge in document.descendants().filter(|node| node.has_tag_name("polyline")) {
                    let ends: Vec<f64> = edge
                        .attribute("points")
                        .unwrap()
                        .split([' ', ','])
                        .map(|n| n.parse().unwrap())
                        .collect();
                    for (p, t) in ends
                        .windows(4)
                        .step_by(2)
                        .flat_map(|p| (0..=100).map(move |t| (p, f64::from(t) / 100.0)))
                    {
                        let (x, y) = (p[0] + t * (p[2] - p[0]), p[1] + t * (p[3] - p[1]));
                        assert!(
                            boxes.iter().all(|b| (x - b.0).abs() > b.2 || (y - b.1).abs() > 6.0),
                            "{directive}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_labelling_with_a_wrong_sum_is_not_magic() {
    eval("solid cube labels=1..8").fails("the face with 1 + 2 + 3 + 4 sums to 10, not 18");
    eval("solid octahedron total=19 labels=\"solid(octahedron).labels\"").fails("18, not 19");
    eval("solid compass label=nodes labels=\"concat([2, 1], 3..26)\"").fails("107, not 108");
}

/// Squares count four times and triangles three, so the cuboctahedron has several possible totals.
#[test]
fn without_a_total_the_sums_need_only_be_equal() {
    let labels = "labels=\"solid(cuboctahedron, total=28).labels\"";
    eval(&format!("solid cuboctahedron {labels} expect=\"total == 28\"")).passes();
    eval(&format!("solid cuboctahedron {labels} total=30")).fails("28, not 30");
    eval("solid cuboctahedron labels=1..14").fails("claim `magic` is false");
}

#[test]
fn solids_without_labellings_are_not_congruent() {
    eval("check congruent(solid(icosahedron), solid(icosahedron, total=3))").exits(1);
    eval("check solid(tetrahedron).rotation_of(solid(tetrahedron).mirror_image)").exits(1);
}
