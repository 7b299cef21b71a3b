//! Searches that are stopped early still tell the truth.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use gf2::{
    Best, BitMatrix, BitVec, Coset, Error, MemoryLimit, Monitor, Progress, Proof, Search, Stop,
};

use crate::cases::{EXACT, brute_force, generators, offset, random_coset, random_matrix};

/// Ends a search that should have been cancelled long before, so that its test fails and does not hang.
const WATCHDOG: Duration = Duration::from_secs(60);

#[track_caller]
fn check_claims(best: &Best, coset: &Coset, expected: &BitVec, allowed: Stop) {
    assert!(coset.contains(best.value()));
    assert_eq!(best.weight(), best.value().count_ones() as u64);
    assert!((best.lower_bound()..=best.weight()).contains(&(expected.count_ones() as u64)));
    match best.stop() {
        None => assert_eq!((best.value(), best.proof()), (expected, Proof::Canonical)),
        Some(stop) => assert!(stop == allowed && best.proof() < Proof::Canonical),
    }
}

/// Checks a coset and its code under each of `limits`, and counts the searches that were stopped.
fn count_stops(seed: u64, limits: &[Search], allowed: Stop) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let rows = generators(rng, 14, 200);
    let coset = Coset::new(offset(rng, &rows), rows.clone()).unwrap();
    let code = Coset::new(BitVec::zeros(200), rows.clone()).unwrap();
    let lightest = brute_force(coset.offset(), &rows, 0).unwrap();
    let word = brute_force(code.offset(), &rows, 1).unwrap();
    let mut stops = 0;
    for options in limits.iter().flat_map(|limit| EXACT.map(|strategy| limit.strategy(strategy))) {
        let (best, distance) = (coset.search(&options), rows.min_distance(&options).unwrap());
        check_claims(&best, &coset, &lightest, allowed);
        check_claims(&distance, &code, &word, allowed);
        stops += usize::from(best.stop().is_some());
    }
    stops
}

#[test]
fn bounds_hold_wherever_the_deadline_falls() {
    let limits =
        [0, 30, 100, 300, 1_000].map(|us| Search::new().time_limit(Duration::from_micros(us)));
    assert!((0..30).map(|seed| count_stops(seed, &limits, Stop::Deadline)).sum::<usize>() > 0);
}

#[test]
fn a_resumed_search_counts_the_time_of_its_preparation() {
    let (coset, limit) =
        (random_coset(&mut Rng::with_seed(3), 16, 200), Duration::from_millis(200));
    let monitor = Monitor::start(&Search::new().time_limit(limit));
    std::thread::sleep(limit);
    assert_eq!(coset.search(&monitor.resume()).stop(), Some(Stop::Deadline));
}

#[test]
fn bounds_hold_wherever_the_memory_runs_out() {
    let limits = [0, 100, 700, 1_500, 4_000, 20_000]
        .map(|bytes| Search::new().memory_limit(MemoryLimit::bytes(bytes)));
    assert!((0..30).map(|seed| count_stops(seed, &limits, Stop::Memory)).sum::<usize>() > 0);
}

#[test]
fn a_strategy_that_cannot_hold_a_problem_is_not_blamed_on_memory() {
    let coset = random_coset(&mut Rng::with_seed(1), 130, 400);
    assert_eq!(
        coset.search(&Search::new().strategy(gf2::Strategy::Join)).stop(),
        Some(Stop::Strategy)
    );
}

#[test]
fn the_lesser_of_two_results_has_the_lighter_value_and_the_weaker_bound() {
    let (proven, open) = (Best::canonical('a', 5), |bound| Best::bounded('b', 9, bound));
    let [low, high] = [3, 7].map(|bound| open(bound).stopped(Stop::Deadline, None));
    assert_eq!(proven.clone().lesser(low), Best::bounded('a', 5, 3).stopped(Stop::Deadline, None));
    assert_eq!(high.lesser(proven), Best::bounded('a', 5, 5));
}

#[test]
fn a_proof_that_does_not_fit_is_given_up() {
    let coset = random_coset(&mut Rng::with_seed(1), 100, 8_000);
    for bytes in [50_000, 150_000] {
        let best = coset.search(&Search::new().memory_limit(MemoryLimit::bytes(bytes)));
        assert_eq!((best.stop(), best.proof()), (Some(Stop::Memory), Proof::Unproven));
    }
}

#[test]
fn progress_closes_in_until_the_search_is_cancelled() {
    let coset = random_coset(&mut Rng::with_seed(2), 58, 1_000);
    for strategy in EXACT {
        let (cancel, reports) = (AtomicBool::new(false), Mutex::new(Vec::new()));
        let report = |progress: Progress| {
            reports.lock().unwrap().push((
                progress.lower_bound(),
                progress.best(),
                progress.vector().unwrap(),
            ));
            cancel.fetch_or(progress.time_left().is_some(), Relaxed);
        };
        let best = coset.search(
            &Search::new()
                .time_limit(WATCHDOG)
                .strategy(strategy)
                .cancel_flag(&cancel)
                .on_progress(&report),
        );
        assert_eq!(best.stop(), Some(Stop::Cancelled));
        assert!(best.time_left() > Some(Duration::from_secs(3_600)));
        let reports = reports.into_inner().unwrap();
        assert!(!reports.is_empty());
        for (lower_bound, weight, vector) in reports {
            assert!(lower_bound <= best.lower_bound() && coset.contains(&vector));
            assert!((best.weight()..=weight).contains(&(vector.count_ones() as u64)));
        }
    }
}

#[test]
fn a_hopeless_component_does_not_starve_the_others() {
    let rng = &mut Rng::with_seed(3);
    let (hard, easy) = (random_coset(rng, 150, 600), random_coset(rng, 16, 100));
    let top = hard.basis().hstack(&BitMatrix::zeros(150, 100)).unwrap();
    let rows = top.vstack(&BitMatrix::zeros(16, 600).hstack(easy.basis()).unwrap()).unwrap();
    let mut offset = hard.offset().clone();
    offset.extend_from_slice(easy.offset());
    let expected = easy.lightest().unwrap();

    // The hard part's bound cannot get this far on its own.
    let cancel = AtomicBool::new(false);
    let report = |now: Progress| {
        _ = cancel.fetch_or(now.lower_bound() >= expected.count_ones() as u64 + 6, Relaxed)
    };
    let best = Coset::new(offset, rows)
        .unwrap()
        .search(&Search::new().time_limit(WATCHDOG).cancel_flag(&cancel).on_progress(&report));
    assert_eq!(best.stop(), Some(Stop::Cancelled));
    assert_eq!(best.value().subvector(600..700), expected);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "spends the whole budget, which takes long unoptimised")]
fn lightest_gives_up_where_no_proof_is_in_reach() {
    let rng = &mut Rng::with_seed(4);
    let rows = random_matrix(rng, 200, 1_000);
    let coset = Coset::new(!BitVec::zeros(1_000), rows).unwrap();
    let Err(Error::BudgetExhausted { best, lower_bound, .. }) = coset.lightest() else {
        panic!("no proof is in reach");
    };
    assert!(coset.contains(&best) && (1..best.count_ones() as u64).contains(&lower_bound));
}
