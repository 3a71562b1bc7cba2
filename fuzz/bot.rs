#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ichor::internals::fuzz_bot(bytes));
