//! Fuzzes the engine.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| knight_distance::fuzz::check_engine(bytes));
