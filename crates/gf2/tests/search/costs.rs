//! Every strategy under costs against brute force, ties and bounds included.

use std::time::Duration;

use fastrand::Rng;
use gf2::{BitMatrix, BitVec, Coset, Proof, Search, Stop, Strategy};

use crate::cases::{EXACT, generators, offset, random_coset};
use crate::shards::Splitter;

/// Costs that are equal, often zero, small, or as large as they come.
pub(crate) fn random_costs(rng: &mut Rng, len: usize) -> Vec<u32> {
    let range = [1..=1, 0..=0, 0..=1, 0..=3, 1..=99, 0..=u32::MAX, u32::MAX - 1..=u32::MAX];
    let range = &range[rng.usize(..range.len())];
    (0..len).map(|_| rng.u32(range.clone())).collect()
}

pub(crate) fn cheapest(
    vectors: impl Iterator<Item = BitVec>,
    costs: &[u32],
) -> Option<(u64, BitVec)> {
    vectors.map(|vector| (vector.iter_ones().map(|at| u64::from(costs[at])).sum(), vector)).min()
}

fn case(seed: u64) -> (BitMatrix, Coset, Vec<u32>) {
    let rng = &mut Rng::with_seed(seed);
    let longest = [12, 40, 200][rng.usize(..3)];
    let (count, len) = (rng.usize(..=11), rng.usize(..=longest));
    let rows = generators(rng, count, len);
    (rows.clone(), Coset::new(offset(rng, &rows), rows).unwrap(), random_costs(rng, len))
}

#[test]
fn the_cheapest_vector_and_word_are_found_and_proven() {
    for seed in 0..300 {
        let (rows, coset, costs) = case(seed);
        let code = Coset::new(BitVec::zeros(coset.len()), rows.clone()).unwrap();
        let expected = [
            cheapest(coset.iter(), &costs),
            cheapest(code.iter().filter(|word| !word.is_zero()), &costs),
        ];
        for strategy in EXACT {
            let options = Search::new().strategy(strategy).costs(&costs);
            let found = [Some(coset.search(&options)), rows.min_distance(&options)];
            for (best, expected) in found.into_iter().zip(&expected) {
                assert_eq!(&best.clone().map(|best| (best.cost(), best.into_value())), expected);
                let Some(best) = best else { continue };
                assert_eq!(
                    (best.proof(), best.weight()),
                    (Proof::Canonical, best.value().count_ones() as u64)
                );
            }
            let best = coset.search(&options.weight_only());
            assert!(best.is_optimal() && best.cost() == expected[0].as_ref().unwrap().0);
        }
    }
}

#[test]
fn bounds_on_the_cost_hold_wherever_the_search_stops() {
    for seed in 0..150 {
        let (_, coset, costs) = case(seed);
        let least = cheapest(coset.iter(), &costs).unwrap().0;
        for strategy in EXACT.into_iter().chain([Strategy::RandomInformationSets]) {
            let limit = Duration::from_micros(seed);
            let best =
                coset.search(&Search::new().strategy(strategy).costs(&costs).time_limit(limit));
            assert!(coset.contains(best.value()));
            assert_eq!(
                best.cost(),
                cheapest([best.value().clone()].into_iter(), &costs).unwrap().0
            );
            assert!((best.lower_bound()..=best.cost()).contains(&least));
        }
    }
}

#[test]
fn erasures_are_projected_out() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (coset, erased) = (random_coset(rng, 16, 60), rng.f64());
        let costs = Vec::from_iter((0..60).map(|_| u32::from(rng.f64() > erased) * rng.u32(1..3)));
        let expected = cheapest(coset.iter(), &costs).unwrap();
        for strategy in EXACT {
            let options = Search::new().strategy(strategy).costs(&costs);
            let merged = Splitter::default().run(rng, &options, |options| coset.search(options));
            for best in [coset.search(&options), merged] {
                assert_eq!((best.cost(), best.into_value()), expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn many_erasures_leave_a_large_coset_in_reach() {
    let coset = random_coset(&mut Rng::with_seed(1), 80, 160);
    for erased in [56, 100] {
        let costs = Vec::from_iter((0..160).map(|at| u32::from(at * 7 % 160 >= erased)));
        let best = coset.search(&Search::new().costs(&costs).work_limit(1_000_000_000));
        assert!(best.proof() == Proof::Canonical && coset.contains(best.value()), "{best:?}");
        let paid = (0..160).filter(|&at| costs[at] > 0);
        let offset = paid.clone().map(|at| best.value().get(at)).collect();
        let projected = Coset::new(offset, coset.basis().select_columns(paid)).unwrap();
        assert_eq!(projected.lightest().unwrap().count_ones() as u64, best.cost());
    }
}

#[test]
#[should_panic = "one cost for each position"]
fn costs_of_another_length_panic() {
    random_coset(&mut Rng::with_seed(1), 2, 5).search(&Search::new().costs(&[1, 2]));
}

#[test]
fn a_tie_far_out_of_reach_is_not_waited_for() {
    let coset = random_coset(&mut Rng::with_seed(2), 150, 600);
    let options = Search::new().lower_bound(250).time_limit(Duration::from_secs(60));
    let options = options.on_progress(&|now| assert!(now.elapsed().as_secs() < 50));
    for (options, stop) in [(options, Stop::Budget), (options.wait_for_tie(), Stop::Deadline)] {
        let best = coset.search(&options);
        assert_eq!((best.proof(), best.stop()), (Proof::Weight, Some(stop)));
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "spends the tie's work, which takes long unoptimised")]
fn a_tie_within_the_deadline_gets_only_its_share_of_work() {
    let coset = random_coset(&mut Rng::with_seed(2), 37, 2_000);
    let best = coset.search(&Search::new().lower_bound(990).time_limit(Duration::from_secs(600)));
    assert_eq!((best.proof(), best.stop()), (Proof::Weight, Some(Stop::Budget)));
}

#[test]
fn a_known_bound_that_is_met_ends_the_search() {
    let coset = random_coset(&mut Rng::with_seed(3), 150, 600);
    let options = Search::new().lower_bound(250).weight_only().time_limit(Duration::from_secs(60));
    let best = coset.search(&options);
    assert_eq!((best.proof(), best.stop()), (Proof::Weight, None));
}
