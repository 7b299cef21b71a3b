#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| flipsolve_fuzz::quantum::code(data));
