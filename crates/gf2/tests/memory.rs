//! The ledger's arithmetic, and what a refusal says.

use gf2::{Error, Ledger, MemoryLimit};

#[test]
fn a_refusal_quotes_the_whole_limit_and_charges_nothing() {
    let mut ledger = Ledger::new(MemoryLimit::bytes(1000).beside(100));
    ledger.charge(200).unwrap();
    for refusal in
        [ledger.left().check(701), ledger.charge(701), ledger.filled(0_u8, 701).map(drop)]
    {
        assert!(matches!(refusal, Err(Error::OutOfMemory { needed: 1001, limit: Some(1000), .. })));
    }
    assert_eq!(ledger.left().as_bytes(), 700);
}

#[test]
fn a_growing_vector_is_charged_its_capacity() {
    let ledger = Ledger::new(MemoryLimit::bytes(1 << 16));
    let (mut scope, mut items) = (ledger.scope(), Vec::new());
    while scope.push(&mut items, 0_u32).is_ok() {}
    assert_eq!(ledger.left().as_bytes(), (1 << 16) - 4 * items.capacity());
    assert!(items.len() > 13_000);
    drop(scope);
    assert_eq!(ledger.left().as_bytes(), 1 << 16);
}

#[test]
fn a_refusal_tells_its_two_sizes_apart() {
    let refusal = |needed, limit| MemoryLimit::bytes(limit).check(needed).unwrap_err().to_string();
    assert_eq!(
        refusal(3 << 20, 1 << 20),
        "this needs 3.0 MiB of memory, past the limit of 1.0 MiB"
    );
    assert_eq!(
        refusal((64 << 20) + 2048, 64 << 20),
        "this needs 64.0 MiB of memory, 2.0 KiB past the limit of 64.0 MiB"
    );
    assert_eq!(
        refusal(1 << 30, (1 << 30) - 1),
        "this needs 1.0 GiB of memory, 1 byte past the limit of 1.0 GiB"
    );
    // What the caller holds counts in full, even where that is past the limit already.
    let refusal = MemoryLimit::bytes(100).beside(300).check(1).unwrap_err();
    assert_eq!(refusal.to_string(), "this needs 301 bytes of memory, past the limit of 100 bytes");
}
