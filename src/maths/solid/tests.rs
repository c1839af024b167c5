//! The checker against the search, in every scheme.

use super::shape::SolidShape;
use super::{Scheme, Solid, SolidPart};
use crate::maths::budget::Budget;
use crate::maths::random::Random;

fn schemes() -> Vec<Scheme> {
    let parts = [SolidPart::Faces, SolidPart::Vertices, SolidPart::Edges, SolidPart::Circles];
    let mut schemes = Vec::new();
    for (_, shape) in SolidShape::ALL {
        for label in parts {
            for around in parts {
                schemes.extend(Scheme::new(shape, Some(label), Some(around)));
            }
        }
    }
    schemes
}

#[test]
fn the_checker_finds_from_the_geometry_the_groups_that_the_search_uses() {
    assert_eq!(schemes().len(), 27);
    for scheme in schemes() {
        let sites = Solid { labels: (0..scheme.numbers.len() as i64).collect(), scheme };
        let as_labels = |group: Vec<usize>| group.into_iter().map(|site| site as i64).collect();
        let groups: Vec<Vec<i64>> = sites.scheme.groups().into_iter().map(as_labels).collect();
        assert_eq!(sites.sets(), groups, "{:?}", sites.scheme);
    }
}

#[test]
fn the_checker_passes_just_the_labellings_that_the_search_lists() {
    let scheme = Scheme::new(SolidShape::Octahedron, None, None).unwrap();
    let listed = scheme.counts(&Budget::default()).unwrap().distinct;
    let solid = |labels: &[i64]| Solid { scheme: scheme.clone(), labels: labels.to_vec() };

    let mut random = Random::new(1);
    let mut labels = scheme.numbers.clone();
    let mut magic = 0;
    for _ in 0..3000 {
        random.shuffle(&mut labels);
        let shuffled = solid(&labels);
        let is_listed = listed.iter().any(|known| solid(known).is_congruent(&shuffled, true));
        assert_eq!(shuffled.magic().is_ok(), is_listed, "{labels:?}");
        magic += usize::from(is_listed);
    }
    assert!(magic > 0);
}

#[test]
fn too_few_or_too_many_labels_are_not_magic() {
    let scheme = Scheme::new(SolidShape::Octahedron, None, None).unwrap();
    let labels = scheme.labelling(None, 0, &Budget::default()).unwrap();

    let surplus = Solid { scheme: scheme.clone(), labels: [&labels[..], &[9]].concat() };
    assert!(surplus.magic().is_err());

    let no_numbers = Solid { scheme: Scheme { numbers: Vec::new(), ..scheme }, labels: vec![1; 8] };
    assert!(no_numbers.magic().is_err());
}
