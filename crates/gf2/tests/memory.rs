//! The ledger's arithmetic, and what a refusal says.

use gf2::{Error, Ledger, MemoryLimit};

#[test]
fn a_refusal_quotes_the_whole_limit_and_charges_nothing() {
    let mut ledger = Ledger::new(MemoryLimit::bytes(1000).beside(100));
    ledger.charge(200).unwrap();
    for refusal in [ledger.left().check(701), ledger.charge(701), ledger.reserve(701).map(drop)] {
        assert!(matches!(refusal, Err(Error::OutOfMemory { needed: 1001, limit: Some(1000), .. })));
    }
    assert_eq!((ledger.total(), ledger.left().as_bytes()), (200, 700));
}

#[test]
fn a_growing_vector_is_charged_its_capacity() {
    let ledger = Ledger::new(MemoryLimit::bytes(1 << 16));
    let (mut scope, mut items) = (ledger.scope(), Vec::new());
    while scope.push(&mut items, 0_u32).is_ok() {}
    assert_eq!(ledger.total(), 4 * items.capacity());
    assert!(items.len() > 13_000);
    drop(scope);
    assert_eq!(ledger.total(), 0);
}
