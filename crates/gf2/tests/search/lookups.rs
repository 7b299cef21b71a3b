//! Lookups on codes that are long enough for windows and symmetries, against methods that know neither.

use fastrand::Rng;
use gf2::{Best, BitMatrix, BitVec, Code, Coset, CssCode, MemoryLimit, Search, Strategy};

use crate::cases::{brute_force, random_matrix, random_vector};
use crate::codes::bicycle;
use crate::cyclic::{cyclic_code, with_parity};
use crate::shards::Splitter;

/// Holds whole, merged and stopped searches to the first lightest vector.
#[track_caller]
fn assert_finds(expected: &BitVec, seed: u64, search: impl Fn(&Search) -> Best) {
    let (options, least) = (Search::new().strategy(Strategy::Lookup), expected.count_ones());
    let is_canonical = seed.is_multiple_of(3);
    let options = if is_canonical { options } else { options.weight_only() };
    let merged = Splitter::default().run(&mut Rng::with_seed(seed), &options, &search);
    for best in [search(&options), merged] {
        assert_eq!(
            (best.weight(), best.lower_bound()),
            (least as u64, least as u64),
            "seed {seed}"
        );
        assert!(!is_canonical || best.value() == expected, "seed {seed}");
    }
    assert!(search(&options.work_limit(1 << (16 + seed % 6))).lower_bound() <= least as u64);
}

#[test]
fn random_codes_and_cosets_agree_with_brute_force() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let (dim, len) = (rng.usize(10..=14), rng.usize(36..=60));
        let rows = random_matrix(rng, dim, len);
        let rows = if rng.bool() { with_parity(&rows) } else { rows };
        let word = brute_force(&BitVec::zeros(rows.ncols()), &rows, 1).unwrap();
        assert_finds(&word, seed, |it| rows.min_distance(it).unwrap());

        // Light generators are zero in some windows.
        let light = BitMatrix::from_fn(3, rows.ncols(), |_, _| rng.usize(..len) < 3);
        let rows = if seed % 2 == 0 { rows.vstack(&light).unwrap() } else { rows };
        let offset = random_vector(rng, rows.ncols());
        let lightest = brute_force(&offset, &rows, 0).unwrap();
        let coset = Coset::new(offset, rows).unwrap();
        assert_finds(&lightest, seed, |it| coset.search(it));
    }
}

#[test]
fn cyclic_codes_and_nearly_cyclic_ones_agree_with_brute_force() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let rows = cyclic_code(rng, [42, 45, 51, 63][seed as usize % 4], 12..=18);
        let mut rows = if rng.bool() { with_parity(&rows) } else { rows };
        if seed % 5 == 0 {
            rows.flip(rng.usize(..12), rng.usize(..42));
        }
        let word = brute_force(&BitVec::zeros(rows.ncols()), &rows, 1).unwrap();
        assert_finds(&word, seed, |it| rows.min_distance(it).unwrap());
    }
}

#[test]
fn bicycle_codes_agree_with_information_sets() {
    let (plain, mut far) = (Search::new().strategy(Strategy::BrouwerZimmermann), 0);
    for seed in 0..90 {
        let rng = &mut Rng::with_seed(seed);
        let torus = [[7, 5], [6, 5], [31, 1], [9, 3]][seed as usize % 4];
        let mut terms = || Vec::from_iter((0..6).map(|_| torus.map(|side| rng.usize(..side))));
        let [hx, hz] = bicycle(torus, [&terms(), &terms()]);
        let classical = Code::new(hx.clone(), MemoryLimit::UNLIMITED).unwrap();
        let search = |it: &Search| classical.min_distance(it).unwrap().unwrap();
        assert_finds(search(&plain).value(), seed, search);

        let quantum = CssCode::new(hx, hz, MemoryLimit::UNLIMITED).unwrap();
        if let Some([first, _]) = quantum.distances(&plain).unwrap() {
            far += usize::from(first.weight() >= 8);
            assert_finds(first.value(), seed, |it| {
                quantum.distances(it).unwrap().unwrap()[0].clone()
            });
        }
    }
    assert!(far > 10, "only {far} had a distance of 8 or more");
}
