//! Lights Out boards with large null spaces.

use std::time::Duration;

use flipsolve_benches::lights::plus;
use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, race, random_vector, ratio, show, threads,
};
use gf2::{Best, BitMatrix, BitVec, Coset, Proof, Search, Strategy};

/// What each button of a square board toggles.
fn buttons(side: usize) -> BitMatrix {
    plus(side).matrix().expect("the matrix fits").to_dense()
}

pub(crate) fn all_lit(side: usize) -> Coset {
    buttons(side).solutions(&BitVec::ones(side * side)).expect("all-lit boards are solvable")
}

fn random_presses(cells: usize, presses: usize, seed: u64) -> BitVec {
    let mut pressed = Vec::from_iter((0..cells).map(|cell| cell < presses));
    fastrand::Rng::with_seed(seed).shuffle(&mut pressed);
    BitVec::from_iter(pressed)
}

/// A random solvable board made of `tiles` boards of `side` each way, with blank lines between.
/// Mirrored copies of a small board's null space lie in the large one's, and at 999 they fill it.
fn random_tiled(side: usize, tiles: usize, seed: u64) -> Coset {
    let (small, large) = (buttons(side).null_space(), tiles * (side + 1) - 1);
    let fold = |index: usize| {
        let index = index % (2 * side + 2);
        Some(index.min((2 * side).wrapping_sub(index))).filter(|&index| index < side)
    };
    let basis = BitMatrix::from_fn(small.nrows(), large * large, |row, cell| {
        fold(cell / large)
            .zip(fold(cell % large))
            .is_some_and(|(y, x)| small.get(row, y * side + x))
    });
    Coset::new(random_vector(large * large, seed), basis).expect("the lengths agree")
}

/// The time of the whole Gray walk, scaled up from the candidates that it gets through in `slice`.
fn walking_time(coset: &Coset, slice: Duration) -> Duration {
    let options = Search::new().strategy(Strategy::GrayWalk).time_limit(slice);
    let (best, time) = once(|| coset.search(&options));
    time + best.time_left().unwrap_or_default()
}

/// The sweep against the walk, and on more threads.
pub(crate) fn sweep() {
    const SLICE: Duration = Duration::from_millis(500);
    let (side, fewest) = if is_smoke_test() { (19, 141) } else { (39, 561) };
    let coset = all_lit(side);
    let (one, another, two) = (threads(1), threads(1), threads(2));
    let prove = |strategy| {
        let best = coset.search(&Search::new().strategy(strategy));
        assert_eq!((best.weight(), best.proof()), (fewest, Proof::Canonical));
    };
    let mut walk = Duration::MAX;
    let [_, sweep, auto, both, pair] = race(
        Duration::from_secs(12),
        [
            &mut || walk = walk.min(one.install(|| walking_time(&coset, SLICE))),
            &mut || one.install(|| prove(Strategy::WalshHadamard)),
            &mut || one.install(|| prove(Strategy::Auto)),
            &mut || two.install(|| prove(Strategy::Auto)),
            // Two searches that share nothing show what a second thread can give on this machine.
            &mut || {
                std::thread::scope(|scope| {
                    scope.spawn(|| another.install(|| prove(Strategy::Auto)));
                    one.install(|| prove(Strategy::Auto));
                });
            },
        ],
    );
    print_header(
        &format!("All-lit {side}×{side}, dimension {}, proven at {fewest} presses", coset.dim()),
        &["Strategy", "Threads", "Time", "Per candidate", "Against the walk", "Against one thread"],
    );
    for (name, threads, time, alone) in [
        ("GrayWalk", 1, walk, walk),
        ("WalshHadamard", 1, sweep, sweep),
        ("Auto", 1, auto, auto),
        ("Auto", 2, both, auto),
        ("Auto, two separate searches at once, halved", 2, pair / 2, auto),
    ] {
        let each = time.as_secs_f64() * 1e9 / (coset.dim() as f64).exp2();
        print_row(&[
            name.into(),
            threads.to_string(),
            show(time),
            format!("{each:.3} ns"),
            ratio(walk, time),
            ratio(alone, time),
        ]);
    }
    println!("\nThe walk is timed on the candidates of its first {}, and scaled up.", show(SLICE));
}

/// Boards past the reach of any enumeration, or of any short one.
pub(crate) fn scrambled() {
    print_proof_header("Lights Out, on all threads");
    let (boards, seeds, side, tiles) = match is_smoke_test() {
        true => (&[(19, 30)][..], 1, 4, 3),
        false => (&[(79, 300), (79, 560), (123, 400), (123, 900)][..], 3, 39, 25),
    };
    let search = Search::new().time_limit(Duration::from_secs(60));
    for &(side, presses) in boards {
        let matrix = buttons(side);
        let factors = matrix.factor();
        for seed in 1..=seeds {
            let lights = &matrix * &random_presses(side * side, presses, seed);
            let coset = factors.solutions(&lights).expect("presses can be undone");
            let name = format!("{side}×{side}, scrambled by {presses}, seed {seed}");
            print_proof(&name, &coset, &search);
        }
    }
    for seed in 1..=seeds {
        let coset = random_tiled(side, tiles, seed);
        print_proof(&format!("{0}×{0}, random, seed {seed}", coset.len().isqrt()), &coset, &search);
    }
}

pub(crate) fn print_proof_header(title: &str) {
    print_header(title, &["Case", "Dimension", "Weight", "Lower bound", "Proof", "Time"]);
}

fn print_proof(name: &str, coset: &Coset, search: &Search) {
    print_result(name, coset.dim(), || coset.search(search));
}

pub(crate) fn print_result<T>(name: &str, dim: usize, search: impl FnOnce() -> Best<T>) {
    let (best, time) = once(search);
    let [dim, weight, bound] =
        [dim as u64, best.weight(), best.lower_bound()].map(|n| n.to_string());
    print_row(&[name.into(), dim, weight, bound, format!("{:?}", best.proof()), show(time)]);
}
