#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| quadrille::fuzzing::formula(text));
