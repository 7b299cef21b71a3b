//! The join and the other uses of partitions and symmetries, against brute force.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use gf2::shard::Shard;
use gf2::{
    Backend, BitMatrix, BitVec, Coset, MemoryLimit, PositionMap, Progress, Proof, Search, Stop,
    Strategy,
};

use crate::cases::{brute_force, generators, hidden, offset, random_matrix, random_vector};
use crate::costs::{cheapest, random_costs};
use crate::shards::{Splitter, merge, records};

/// Generators of low rank on each of some blocks, which depend on each other by chance or are copies.
fn planted(rng: &mut Rng, dim: usize, blocks: usize, longest: usize) -> (BitMatrix, Vec<usize>) {
    let (mut columns, mut labels, mut projection) =
        (Vec::new(), Vec::new(), random_matrix(rng, dim, 1));
    for label in 0..blocks {
        if rng.usize(..5) > 0 {
            let rank = [dim / 2, dim / 2, dim.div_ceil(2) + 1, rng.usize(1..=dim)][rng.usize(..4)];
            projection = random_matrix(rng, dim, rank);
        }
        let len = rng.usize(1..=longest);
        let block = (&projection * &random_matrix(rng, projection.ncols(), len)).transpose();
        // Few different columns make many ties.
        let copies = [1, 1, 2][rng.usize(..3)];
        for column in block.rows() {
            columns.extend(std::iter::repeat_n(column.to_vec(), copies));
            labels.extend(std::iter::repeat_n(7 * label, copies));
        }
    }
    let mut order = Vec::from_iter(0..labels.len());
    rng.shuffle(&mut order);
    let rows = BitMatrix::from_fn(dim, order.len(), |row, col| columns[order[col]].get(row));
    (rows, order.iter().map(|&col| labels[col]).collect())
}

#[test]
fn the_join_finds_the_first_lightest_vector_and_word() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (dim, blocks, longest) =
            (rng.usize(1..=14), rng.usize(1..=6), [4, 20, 90][rng.usize(..3)]);
        let (rows, mut labels) = planted(rng, dim, blocks, longest);
        if seed % 5 == 0 {
            // A useless partition.
            rng.shuffle(&mut labels);
        }
        let coset = Coset::new(offset(rng, &rows), rows.clone()).unwrap();
        let partitions: [PositionMap; 3] = [&|at| at, &|at| labels[at], &|_| 0];
        let options = Search::new().strategy(Strategy::Join).partitions(&partitions);
        let backends = Vec::from_iter(Backend::available());
        let found = backends[seed as usize % backends.len()]
            .run(|| [Some(coset.search(&options)), rows.min_distance(&options)]);
        let expected = [
            brute_force(coset.offset(), &rows, 0),
            brute_force(&BitVec::zeros(rows.ncols()), &rows, 1),
        ];
        for (best, expected) in found.into_iter().zip(expected) {
            assert!(
                best.as_ref().is_none_or(|best| best.proof() == Proof::Canonical),
                "seed {seed}"
            );
            assert_eq!(best.map(|best| best.into_value()), expected, "seed {seed}");
        }
    }
}

#[test]
fn the_join_is_exact_under_costs() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (dim, blocks) = (rng.usize(1..=11), rng.usize(2..=5));
        let (rows, labels) = planted(rng, dim, blocks, 30);
        let (coset, costs) =
            (Coset::new(offset(rng, &rows), rows).unwrap(), random_costs(rng, labels.len()));
        let partitions: [PositionMap; 1] = [&|at| labels[at]];
        let best = coset
            .search(&Search::new().strategy(Strategy::Join).partitions(&partitions).costs(&costs));
        assert_eq!(best.proof(), Proof::Canonical, "seed {seed}");
        assert_eq!(
            Some((best.cost(), best.into_value())),
            cheapest(coset.iter(), &costs),
            "seed {seed}"
        );
    }
}

#[test]
fn a_join_in_shards_merges_to_the_lightest_vector_and_word() {
    let mut splitter = Splitter::default();
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (dim, blocks) = (rng.usize(4..=14), rng.usize(2..=5));
        let (rows, labels) = planted(rng, dim, blocks, [20, 90][seed as usize % 2]);
        let coset = Coset::new(offset(rng, &rows), rows.clone()).unwrap();
        let costs =
            if seed % 3 == 0 { random_costs(rng, labels.len()) } else { vec![1; labels.len()] };
        let partitions: [PositionMap; 1] = [&|at| labels[at]];
        let options = Search::new().strategy(Strategy::Join).partitions(&partitions);
        let best = splitter.run(rng, &options.costs(&costs), |search| coset.search(search));
        assert_eq!(best.proof(), Proof::Canonical, "seed {seed}");
        assert_eq!(
            Some((best.cost(), best.into_value())),
            cheapest(coset.iter(), &costs),
            "seed {seed}"
        );
        let word = splitter.run(rng, &options, |search| rows.min_distance(search));
        let expected = brute_force(&BitVec::zeros(rows.ncols()), &rows, 1);
        assert_eq!(word.map(|word| word.into_value()), expected, "seed {seed}");
    }
    for method in ["join lists", "join pairs"] {
        assert!(splitter.methods.contains(method), "no case was split by {method}");
    }
}

/// A block beside its complement has the same lead in every vector, so no short list proves anything.
#[test]
fn lists_that_are_too_short_are_lengthened() {
    let rng = &mut Rng::with_seed(1);
    for level_blocks in 1..=4 {
        let blocks = (0..4).map(|_| &random_matrix(rng, 15, 9) * &random_matrix(rng, 9, 20));
        let half = blocks.reduce(|left, right| left.hstack(&right).unwrap()).unwrap();
        let (rows, noise) = (half.hstack(&half).unwrap(), random_vector(rng, 160));
        let offset =
            BitVec::from_fn(
                160,
                |at| if at % 80 / 20 < level_blocks { at < 80 } else { noise.get(at) },
            );
        let coset = Coset::new(hidden(rng, offset, &rows), rows.clone()).unwrap();
        let best =
            coset.search(&Search::new().strategy(Strategy::Join).partitions(&[&|at| at % 80 / 20]));
        assert_eq!(best.proof(), Proof::Canonical);
        assert_eq!(Some(best.into_value()), brute_force(coset.offset(), &rows, 0));
    }
}

/// The symmetries are true ones, or true but for one entry or cost, or of an order that is no power of two.
#[test]
fn the_join_uses_only_symmetries_that_hold_everywhere() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        // Four blocks of `order` periods each, of which the last two are copies under a swap.
        let (order, period) = ([2, 3, 4][rng.usize(..3)], rng.usize(5..=12));
        let (size, count) = (order * period, 12 / order / 2);
        let turn = |at: usize| at / size * size + (at + period) % size;
        let swap = |at: usize| at + [0, 0, size, 0][at / size] - [0, 0, 0, size][at / size];
        let mut rows = random_matrix(rng, count + 1, 4 * size);
        rows = rows.vstack(&rows.select_columns((0..4 * size).map(swap))).unwrap();
        rows = (1..order).fold(rows.clone(), |all, _| {
            rows.vstack(&all.select_columns((0..4 * size).map(turn))).unwrap()
        });
        let (base, mut costs) = (random_vector(rng, 3 * period), vec![1; 4 * size]);
        let mut offset =
            BitVec::from_fn(4 * size, |at| base.get((at / size).min(2) * period + at % period));
        match seed % 4 {
            0 => offset.flip(rng.usize(..4 * size)),
            1 => costs[rng.usize(..4 * size)] = 5,
            _ => {}
        }
        let coset = Coset::new(hidden(rng, offset, &rows), rows).unwrap();
        let options = Search::new().costs(&costs);
        let (partitions, symmetries): ([PositionMap; 1], [PositionMap; 3]) =
            ([&|at| at / size], [&turn, &swap, &|_| 0]);
        let join = options.strategy(Strategy::Join).partitions(&partitions).symmetries(&symmetries);
        let joined = coset.search(&join);
        assert_eq!(
            joined,
            Splitter::default().run(rng, &join, |it| coset.search(it)),
            "seed {seed}"
        );
        assert_eq!(joined, coset.search(&options.strategy(Strategy::WalshHadamard)), "seed {seed}");
    }
}

/// Generators with half the rank on each of `4^depth` blocks, at each level. Position `at` is in
/// block `at % 4^level`.
fn nested(rng: &mut Rng, dim: usize, depth: u32, leaf_len: usize) -> BitMatrix {
    if depth == 0 {
        return random_matrix(rng, dim, leaf_len);
    }
    let parts = [(); 4]
        .map(|()| &random_matrix(rng, dim, dim / 2) * &nested(rng, dim / 2, depth - 1, leaf_len));
    BitMatrix::from_fn(dim, 4 * parts[0].ncols(), |row, col| parts[col % 4].get(row, col / 4))
}

const NESTED: [PositionMap; 3] = [&|at| at % 4, &|at| at % 16, &|at| at % 64];

#[test]
fn blocks_listed_by_joins_of_their_own_give_the_same_answer_as_swept_ones() {
    let rng = &mut Rng::with_seed(2);
    let rows = nested(rng, 52, 2, 60);
    let coset = Coset::new(random_vector(rng, rows.ncols()), rows).unwrap();
    let [swept, joined] =
        [1, 2].map(|levels| coset.search(&Search::new().partitions(&NESTED[..levels])));
    assert_eq!((swept.proof(), &swept), (Proof::Canonical, &joined));
}

/// Blocks of more than half the rank, so that listing them is most of the work.
fn tall_blocks(rng: &mut Rng, rank: usize, depth: u32) -> Coset {
    let parts =
        [(); 4].map(|()| &random_matrix(rng, 2 * rank - 8, rank) * &nested(rng, rank, depth, 60));
    let rows = BitMatrix::from_fn(2 * rank - 8, 4 * parts[0].ncols(), |row, col| {
        parts[col % 4].get(row, col / 4)
    });
    Coset::new(random_vector(rng, rows.ncols()), rows).unwrap()
}

#[test]
fn the_shards_lists_add_up_to_those_of_one_and_are_checked() {
    for (rank, depth) in [(18, 0), (26, 1)] {
        let coset = tall_blocks(&mut Rng::with_seed(7), rank, depth);
        let options = Search::new().strategy(Strategy::Join).partitions(&NESTED[..2]);
        let search = |search: &Search| coset.search(search);
        let [whole, mut thirds] = [1, 3].map(|count| records(count, &options, search));
        assert_eq!(thirds[0].pieces[0].method, "join lists");
        for (index, list) in whole[0].pieces[0].lists.iter().enumerate() {
            let own = thirds.iter().flat_map(|record| &record.pieces[0].lists[index].entries);
            let mut entries = Vec::from_iter(own.copied());
            entries.sort_unstable();
            assert!(!entries.is_empty() && entries == list.entries);
        }
        assert_eq!(merge(thirds.clone(), &options, search), Ok(search(&options)));
        for wrong in [0, u64::MAX] {
            thirds[1].pieces[0].lists[0].entries = vec![wrong];
            assert!(merge(thirds.clone(), &options, search).is_err());
        }
    }
}

#[test]
fn a_memory_limit_stops_a_shard_or_leaves_its_record_as_it_is() {
    let coset = tall_blocks(&mut Rng::with_seed(8), 18, 0);
    for strategy in [Strategy::Join, Strategy::WalshHadamard] {
        let options = Search::new().strategy(strategy).partitions(&NESTED[..1]);
        let run = |options: Search| {
            let shard = Shard::new(2, 64).unwrap();
            shard.run(coset.fingerprint(), &options, |search| coset.search(search)).1
        };
        let ends = Vec::from_iter(
            (12..27).map(|bits| run(options.memory_limit(MemoryLimit::bytes(1 << bits)))),
        );
        let expected = [Err(Stop::Memory), run(options)];
        assert!(
            ends.iter().all(|end| expected.contains(end))
                && expected.iter().all(|end| ends.contains(end))
        );
    }
}

#[test]
fn a_stopped_join_tells_the_truth() {
    let (rng, mut stops) = (&mut Rng::with_seed(3), Vec::new());
    for _ in 0..4 {
        let rows = nested(rng, 24, 1, 80);
        let coset = Coset::new(random_vector(rng, 320), rows).unwrap();
        let expected = coset.search(&Search::new().strategy(Strategy::WalshHadamard));
        let options = Search::new().strategy(Strategy::Join).partitions(&NESTED);
        let times = [0, 300, 1_000, 3_000].map(|us| options.time_limit(Duration::from_micros(us)));
        let rooms = [10, 40, 100, 200, 10_000]
            .map(|kib| options.memory_limit(MemoryLimit::bytes(kib << 10)));
        for best in times.iter().chain(&rooms).map(|options| coset.search(options)) {
            assert!(coset.contains(best.value()));
            assert!((best.lower_bound()..=best.weight()).contains(&expected.weight()));
            assert!(best.stop().is_some() || best == expected);
            stops.push(best.stop());
        }
    }
    assert!(
        [None, Some(Stop::Deadline), Some(Stop::Memory)].iter().all(|stop| stops.contains(stop))
    );
}

#[test]
fn out_of_reach_the_bound_is_the_sum_of_the_minima_of_the_blocks() {
    let rng = &mut Rng::with_seed(4);
    let rows = nested(rng, 80, 3, 60);
    let coset = Coset::new(random_vector(rng, rows.ncols()), rows.clone()).unwrap();
    for highest in [1, 9] {
        let costs = Vec::from_iter((0..coset.len()).map(|_| rng.u32(1..=highest)));
        let least_on = |block| {
            let positions = || (block..coset.len()).step_by(64);
            let offset = BitVec::from_iter(positions().map(|at| coset.offset().get(at)));
            let part = Coset::new(offset, rows.select_columns(positions())).unwrap();
            cheapest(part.iter(), &Vec::from_iter(positions().map(|at| costs[at]))).unwrap().0
        };
        let sum = (0..64).map(least_on).sum::<u64>() as usize;
        // No other method gets anywhere near it.
        let cancel = AtomicBool::new(false);
        let report = |now: Progress| _ = cancel.fetch_or(now.lower_bound() >= sum as u64, Relaxed);
        let options = Search::new().partitions(&NESTED[2..]).time_limit(Duration::from_secs(60));
        let options = if highest == 1 { options } else { options.costs(&costs) };
        let best = coset.search(&options.cancel_flag(&cancel).on_progress(&report));
        assert_eq!(best.lower_bound(), sum as u64);
    }
}

#[test]
fn out_of_reach_a_planted_symmetric_vector_is_found() {
    let rng = &mut Rng::with_seed(5);
    // Of 2⁹⁶ vectors, 2¹² are the same in each eighth.
    let eighth = random_matrix(rng, 12, 1600);
    let rows =
        BitMatrix::from_fn(96, 1600, |row, col| eighth.get(row / 8, (col + 200 * row) % 1600));
    let period = BitVec::from_fn(200, |_| rng.f64() < 0.25);
    let light = BitVec::from_fn(1600, |at| period.get(at % 200));
    let coset = Coset::new(hidden(rng, light.clone(), &rows), rows).unwrap();
    let cancel = AtomicBool::new(false);
    let report =
        |now: Progress| _ = cancel.fetch_or(now.best() <= light.count_ones() as u64, Relaxed);
    let symmetries: [PositionMap; 2] = [&|at| 7 * at, &|at| (at + 200) % 1600];
    let options = Search::new().symmetries(&symmetries).time_limit(Duration::from_secs(60));
    assert_eq!(
        coset.search(&options.cancel_flag(&cancel).on_progress(&report)).into_value(),
        light
    );
}

#[test]
fn blocks_that_flip_alone_or_in_pairs_are_decided_greedily() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (blocks, free) = (rng.usize(14..=16), rng.usize(..3));
        let len = blocks * rng.usize(2..=5);
        let mut labels = Vec::from_iter((0..len).map(|at| at % blocks));
        rng.shuffle(&mut labels);
        let flips = BitMatrix::from_fn(blocks, len, |row, at| {
            labels[at] == row || (row >= free && labels[at] == free)
        });
        let rows = flips
            .select_rows((0..blocks).filter(|&row| row != free))
            .vstack(&generators(rng, 5, len))
            .unwrap();
        let coset =
            Coset::new(random_vector(rng, len), &random_matrix(rng, 40, rows.nrows()) * &rows)
                .unwrap();
        let best = coset
            .search(&Search::new().strategy(Strategy::GrayWalk).partitions(&[&|at| labels[at]]));
        assert_eq!(
            best,
            coset.search(&Search::new().strategy(Strategy::WalshHadamard)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_light_vector_of_long_rows_is_proven_by_windows() {
    let rng = &mut Rng::with_seed(6);
    for weight in [0, 1, 30] {
        let (rows, mut light) = (random_matrix(rng, 130, 60_000), BitVec::zeros(60_000));
        // They crowd the first windows.
        (0..weight).for_each(|one| light.flip(one * one));
        let coset = Coset::new(hidden(rng, light.clone(), &rows), rows).unwrap();
        assert_eq!(coset.lightest(), Ok(light));
    }
}
