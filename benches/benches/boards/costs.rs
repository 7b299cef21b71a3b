//! What costs add to a search.

use std::time::Duration;

use flipsolve_benches::lights::plus;
use flipsolve_benches::{
    is_smoke_test, print_header, print_row, race, random_matrix, random_vector, ratio, show,
    threads,
};
use gf2::{Coset, Proof, Search, Strategy};
use puzzles::Board;

fn all_lit(side: usize) -> Coset {
    let outcome = plus(side).coset(&Board::lit(side, side)).expect("the patterns fit");
    outcome.solved().expect("all-lit boards are solvable")
}

pub(crate) fn against_the_sweep() {
    let (dim, side) = if is_smoke_test() { (16, 19) } else { (30, 47) };
    let random = |len| {
        let coset = Coset::new(random_vector(len, 1), random_matrix(dim, len, 2));
        (format!("random, length {len}"), coset.expect("the lengths agree"))
    };
    let cosets = [200, 1000, 10_000].map(random);
    let columns = ["Coset", "Sweep without costs", "Costs below 100", "Ratio", "Costs of 32 bits"];
    print_header(&format!("Dimension {dim}, one thread"), &columns);
    let (pool, mut rng) = (threads(1), fastrand::Rng::with_seed(3));
    for (name, coset) in
        cosets.into_iter().chain([(format!("{side}×{side}, all lit"), all_lit(side))])
    {
        assert_eq!(coset.dim(), dim);
        let [small, large] =
            [99, u32::MAX].map(|most| Vec::from_iter((0..coset.len()).map(|_| rng.u32(..=most))));
        let prove = |search: Search<'_>| {
            assert_eq!(pool.install(|| coset.search(&search)).proof(), Proof::Canonical);
        };
        let [plain, small, large] = race(
            Duration::from_secs(3),
            [
                &mut || prove(Search::new().strategy(Strategy::WalshHadamard)),
                &mut || prove(Search::new().costs(&small)),
                &mut || prove(Search::new().costs(&large)),
            ],
        );
        print_row(&[name, show(plain), show(small), ratio(small, plain), show(large)]);
    }
}
