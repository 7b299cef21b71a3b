#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    flipsolve_fuzz::readers::board(data);
    flipsolve_fuzz::readers::matrix(data);
    flipsolve_fuzz::readers::numbers(data);
});
