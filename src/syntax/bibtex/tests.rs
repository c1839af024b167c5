//! Any text must come out as records and fields, or as a message.

use super::*;
use crate::base::diagnostic::Diagnostic;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RECORD_PIECES: &str =
    "@¦@a{¦@a(¦@string{¦@comment{¦@preamble{¦k,¦x=¦{¦}¦(¦)¦\"¦,¦#¦%¦\\¦ ¦\n¦1¦é";
const FIELD_PIECES: &str = "\
    {¦}¦[¦]¦\\¦$¦\\(¦\\)¦\\'¦\\c¦\\i¦\\em¦\\emph¦\\url¦\\href¦\\verb¦\\cite¦\\kern¦\\x¦\\y¦\\def\\x\
    ¦\\newcommand\\y[2][é]¦\\let\\y¦#1¦#¦ ¦~¦,¦ and ¦family=¦-¦`¦'¦é¦a¦1¦http://¦\n";

fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    let piece = prop::sample::select(pieces.split('¦').collect::<Vec<_>>()).prop_map(String::from);
    let piece = prop_oneof![12 => piece, 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_record_reads_the_same_from_its_place(text in soup(RECORD_PIECES)) {
        for record in Records::of(&text) {
            prop_assert_eq!(format!("{:?}", record.place.read(&text)), format!("{record:?}"));
        }
    }

    #[test]
    fn no_field_gives_control_characters(
        preamble in soup(FIELD_PIECES),
        field in soup(FIELD_PIECES),
    ) {
        let mut macros = PreambleMacros::default();
        macros.learn(&preamble);

        let mut left = 500usize;
        let expanded = macros.expand(&field, &mut |bytes| {
            left = left.checked_sub(bytes).ok_or_else(|| Diagnostic::error("too much"))?;
            Ok(())
        });
        let tex = expanded.unwrap_or(field);

        let mut shown = verbatim(&tex);
        for part in split_names(&tex).into_iter().map(|name| name.family).chain([tex]) {
            let pieces = FieldText::read(&part).unwrap_or_default().pieces;
            shown += &plain_words(&pieces, &mut |_| String::new());
        }
        prop_assert!(!shown.contains(char::is_control), "{shown:?}");
    }

    #[test]
    fn a_field_without_macros_is_left_as_it_is(field in soup(FIELD_PIECES)) {
        let expanded = PreambleMacros::default().expand(&field, &mut |_| Ok(()));
        prop_assert_eq!(expanded.ok(), Some(field));
    }
}
