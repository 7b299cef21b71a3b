//! Error models, stabilizer and subsystem codes, and real costs, against brute force.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gf2::shard::{Done, Fingerprint, Job, Merge, Shard};
use gf2::{
    Best, BitMatrix, BitVec, Code, CssCode, ErrorModel, MemoryLimit, RealCosts, Search,
    SparseMatrix, StabilizerCode, Strategy,
};

use crate::cases::{random_matrix, random_vector};

const NO_LIMIT: MemoryLimit = MemoryLimit::UNLIMITED;
const STRATEGIES: [Strategy; 3] = [Strategy::Auto, Strategy::ConnectedClusters, Strategy::Lookup];

fn words(checks: &BitMatrix) -> Vec<BitVec> {
    checks.solutions(&BitVec::zeros(checks.nrows())).unwrap().iter().collect()
}

/// Two sectors of short columns, sums across them, and now and then a sum whose part is missing.
fn sectors(rng: &mut Rng) -> [BitMatrix; 2] {
    let (size, mut columns) = (rng.usize(2..=6), Vec::<BitVec>::new());
    for first in [0, size] {
        let is_observed = first == 0 || rng.bool();
        for _ in 0..rng.usize(2..=size + 2) {
            let mut column = BitVec::zeros(2 * size + 2);
            (0..rng.usize(1..=3)).for_each(|_| column.set(first + rng.usize(..size), true));
            column.set(2 * size + rng.usize(..2), is_observed && rng.usize(..3) == 0);
            columns.push(column);
        }
    }
    let atoms = columns.len();
    for _ in 0..rng.usize(..6) {
        let mut sum = &columns[rng.usize(..atoms)] ^ &columns[rng.usize(..atoms)];
        if rng.usize(..5) == 0 {
            sum.flip(rng.usize(..sum.len()));
        }
        columns.push(sum);
    }
    rng.shuffle(&mut columns);
    let (ncols, entry) = (columns.len(), |row, col: usize| columns[col].get(row));
    [
        BitMatrix::from_fn(2 * size, ncols, entry),
        BitMatrix::from_fn(2, ncols, |row, col| entry(2 * size + row, col)),
    ]
}

/// Two long chains, one with a gap, and a stray error or two that link them.
fn strays(rng: &mut Rng) -> [BitMatrix; 2] {
    let (size, gap) = (rng.usize(40..80), rng.usize(..160));
    let link = |at: usize| (at.max(1) - 1..=at).filter(move |&it| it < size);
    let mut columns = Vec::from_iter((0..=size).map(|at| Vec::from_iter(link(at))));
    columns.extend(
        (0..=size).filter(|&at| at != gap).map(|at| link(at).map(|it| size + it).collect()),
    );
    for _ in 0..rng.usize(1..=2) {
        columns.push(vec![rng.usize(..20), rng.usize(20..size), size + rng.usize(..size)]);
    }
    [
        BitMatrix::from_fn(2 * size, columns.len(), |row, col| columns[col].contains(&row)),
        BitMatrix::from_fn(1, columns.len(), |_, col| col == size / 2 || rng.usize(..size) == 0),
    ]
}

fn in_shards(search: impl Fn(&Search) -> Option<Best>, options: Search) -> Option<Best> {
    let problem = Fingerprint::new("model");
    let run =
        |job: Job| job.run(&options, |it| Ok::<_, gf2::shard::MergeError>(search(it))).unwrap();
    let records = Shard::all(3).map(|shard| match run(Job::Shard(shard, problem)) {
        Done::Record(record) => record,
        _ => panic!("a shard was stopped"),
    });
    match run(Job::Merge(Merge::new(problem, records).unwrap())) {
        Done::Answer(best) => best,
        _ => panic!("the merge was stopped"),
    }
}

#[test]
fn a_model_has_the_distance_of_brute_force_whether_its_parts_lift_or_not() {
    let cancel = AtomicBool::new(true);
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let [checks, observables] = if seed % 15 == 0 { strays(rng) } else { sectors(rng) };
        let counts = |word: &BitVec| (&checks * word).is_zero() && !(&observables * word).is_zero();
        let logical = Vec::from_iter(words(&checks).into_iter().filter(counts));
        let least = logical.iter().map(|word| word.count_ones() as u64).min();
        let model = ErrorModel::new(checks.clone(), observables.clone(), NO_LIMIT).unwrap();
        assert_eq!(model.dimension(), checks.vstack(&observables).unwrap().rank() - checks.rank());
        let search = |it: &Search| model.distance(it).unwrap();
        let is_near = |&it: &Strategy| it != Strategy::Lookup || checks.ncols() < 64;
        for options in STRATEGIES.into_iter().filter(is_near).map(|it| Search::new().strategy(it)) {
            let sharded = (seed % 8 == 0).then(|| in_shards(search, options));
            for best in sharded.into_iter().chain([search(&options)]) {
                assert_eq!(best.as_ref().map(Best::weight), least, "seed {seed}, {options:?}");
                assert!(best.is_none_or(|it| it.is_optimal() && counts(it.value())), "seed {seed}");
            }
        }
        for options in [Search::new().cancel_flag(&cancel), Search::new().enough(4)] {
            let Some(best) = search(&options) else { continue };
            assert!(counts(best.value()) && Some(best.lower_bound()) <= least, "seed {seed}");
        }
        let costs = Vec::from_iter((0..checks.ncols()).map(|_| rng.u32(..5)));
        let cost = |word: &BitVec| word.iter_ones().map(|at| u64::from(costs[at])).sum();
        let cheapest = search(&Search::new().costs(&costs)).map(|best| best.cost());
        assert_eq!(cheapest, logical.iter().map(cost).min(), "seed {seed}");
    }
}

/// Rounds of a cyclic code's checks, with wrong measurements, and faults on two qubits or in mid-round.
fn circuit(rng: &mut Rng) -> [BitMatrix; 2] {
    let (size, rounds) = (rng.usize(7..=12), rng.usize(2..=5));
    let mut term = || vec![0, rng.usize(1..size / 2), rng.usize(size / 2..size)];
    let (terms, mut columns) = ([term(), term()], Vec::new());
    let flips = random_matrix(rng, 2 * size, 2 * size);
    let (late, hook, holes) = (rng.usize(..3), rng.usize(..size), rng.usize(..3) * rng.usize(..2));
    for (round, at) in (0..rounds).flat_map(|round| (0..size).map(move |at| (round, at))) {
        let qubit = |side: usize, at: usize, late: usize| {
            let check =
                |(index, term)| (round + usize::from(index < late)) * size + (at + term) % size;
            let mut column = BitVec::from_indices(
                (rounds + 1) * size,
                terms[side].iter().enumerate().map(check),
            );
            column.extend_from_slice(&flips.column(side * size + at % size));
            column
        };
        columns.extend([qubit(0, at, 0), qubit(1, at, 0), qubit(0, at, late)]);
        columns.push(qubit(0, at, 0) ^ &qubit(1, at + hook, 0));
        columns.push(BitVec::from_indices(
            columns[0].len(),
            [round, round + 1].map(|it| it * size + at),
        ));
    }
    (0..holes).for_each(|_| drop(columns.remove(rng.usize(..columns.len()))));
    let all = BitMatrix::from_fn(columns[0].len(), columns.len(), |row, col| columns[col].get(row));
    let checks = all.submatrix(0..(rounds + 1) * size, 0..all.ncols());
    // Only what is even on every light word is kept of the observables, so that the distance is large.
    let light = BitMatrix::from_fn(size, 2 * size, |row, col| {
        terms[1 - col / size].contains(&((col + size - row) % size))
    });
    let even = (&light * &flips.transpose()).null_space();
    [checks, &even * &all.submatrix((rounds + 1) * size..all.nrows(), 0..all.ncols())]
}

#[test]
fn a_circuit_has_the_distance_that_a_search_of_its_generators_gives() {
    for seed in 0..150 {
        let [checks, observables] = circuit(&mut Rng::with_seed(seed));
        let trivial = checks.vstack(&observables).unwrap().null_space();
        let plain = Search::new().weight_only().strategy(Strategy::Lookup);
        let least = checks.null_space().min_distance_outside(&trivial, &plain).unwrap();
        let model = ErrorModel::new(checks, observables, NO_LIMIT).unwrap();
        let best = model.distance(&Search::new().strategy(Strategy::ConnectedClusters)).unwrap();
        assert_eq!(best.map(|it| it.lower_bound()), least.map(|it| it.weight()), "seed {seed}");
    }
}

fn exchanged(halves: &BitMatrix) -> BitMatrix {
    let width = halves.ncols();
    halves.select_columns((0..width).map(|col| (col + width / 2) % width))
}

/// Random operators, CSS half of the time, which commute unless they are to be gauge generators.
fn generators(rng: &mut Rng, is_gauge: bool) -> BitMatrix {
    let (qubits, is_css) = (rng.usize(1..=7), rng.bool());
    let mut rows = BitMatrix::zeros(0, 2 * qubits);
    for _ in 0..100 {
        let (half, random) = (rng.usize(..2), random_vector(rng, 2 * qubits));
        let row =
            BitVec::from_fn(2 * qubits, |at| random.get(at) && (!is_css || at / qubits == half));
        let is_free = is_gauge && rng.usize(..8) == 0;
        if rows.nrows() < qubits && (is_free || (&exchanged(&rows) * &row).is_zero()) {
            rows.push_row(&row).unwrap();
        }
    }
    rows
}

#[test]
fn pauli_codes_have_the_distance_and_the_operators_of_brute_force() {
    for seed in 0..600 {
        let (is_gauge, rng) = (seed % 2 == 0, &mut Rng::with_seed(seed));
        let rows = generators(rng, is_gauge);
        let (qubits, bare) = (rows.ncols() / 2, exchanged(&rows).null_space());
        let commuting = (&rows * &exchanged(&rows).transpose()).null_space();
        let (checks, observables) = (exchanged(&(&commuting * &rows)), exchanged(&bare));
        let counts = |it: &BitVec| (&checks * it).is_zero() && !(&observables * it).is_zero();
        let weight = |it: &BitVec| {
            (0..qubits).filter(|&at| it.get(at) || it.get(qubits + at)).count() as u64
        };
        let least = words(&checks).iter().filter(|it| counts(it)).map(weight).min();

        let build = if is_gauge { StabilizerCode::subsystem } else { StabilizerCode::new };
        let code = build(rows.clone(), NO_LIMIT).unwrap();
        for strategy in STRATEGIES {
            let best = code.distance(&Search::new().strategy(strategy)).unwrap();
            assert_eq!(best.as_ref().map(Best::lower_bound), least, "seed {seed}");
            assert!(best.is_none_or(|it| counts(it.value()) && Some(weight(it.value())) == least));
        }
        let [x, z] = code.logicals().unwrap();
        let product = |a: &BitMatrix, b: &BitMatrix| a * &exchanged(b).transpose();
        assert_eq!(2 * code.dimension(), product(&bare, &bare).rank());
        assert_eq!(product(&x, &z), BitMatrix::identity(code.dimension()));
        assert!(
            [&x, &z].iter().all(|it| product(it, it).is_zero() && product(it, &rows).is_zero())
        );
    }
}

#[test]
fn subsystem_css_codes_have_the_sides_of_brute_force() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let qubits = rng.usize(2..=11);
        let gauge = [(); 2]
            .map(|()| rng.usize(..=qubits * 2 / 3))
            .map(|nrows| random_matrix(rng, nrows, qubits));
        let least = [0, 1].map(|side| {
            let (own, other) = (&gauge[side], &gauge[1 - side]);
            let (checks, bare) =
                (&(other * &own.transpose()).null_space() * own, other.null_space());
            let logical = words(&checks).into_iter().filter(|word| !(&bare * word).is_zero());
            logical.map(|word| word.count_ones() as u64).min()
        });
        let code = CssCode::subsystem(gauge[0].clone(), gauge[1].clone(), NO_LIMIT).unwrap();
        let sides = code.distances(&Search::new().weight_only()).unwrap();
        assert_eq!([0, 1].map(|side| sides.as_ref().map(|it| it[side].lower_bound())), least);
        let [x, z] = code.logicals().unwrap();
        assert_eq!(&x * &z.transpose(), BitMatrix::identity(code.dimension()));
        assert!((&gauge[1] * &x.transpose()).is_zero() && (&gauge[0] * &z.transpose()).is_zero());
    }
}

#[test]
fn thousands_of_logical_operators_are_not_held() {
    // 4000 Steane codes: their logical operators would take 70 MB to find.
    let rows = (0..4000).flat_map(|block| {
        [[0, 2, 4, 6], [1, 2, 5, 6], [3, 4, 5, 6]].map(|row| row.map(|at| 7 * block + at))
    });
    let checks = SparseMatrix::from_rows(28_000, rows).unwrap();
    let code = CssCode::new(checks.clone(), checks, MemoryLimit::bytes(40 << 20)).unwrap();
    let sides = code.distances(&Search::new().weight_only()).unwrap().unwrap();
    assert!(sides.iter().all(|side| side.is_optimal() && side.weight() == 3));
}

#[test]
fn real_costs_give_the_least_total() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (checks, scale) = (random_matrix(rng, 5, 12), 10_f64.powi(rng.i32(-12..8)));
        let values = Vec::from_iter((0..12).map(|_| scale * (rng.f64() - 0.3)));
        let (syndrome, costs) =
            (&checks * &random_vector(rng, 12), RealCosts::new(&values).unwrap());
        let total = |error: &BitVec| error.iter_ones().map(|at| values[at]).sum::<f64>();
        let solutions = checks.solutions(&syndrome).unwrap();
        let least = solutions.iter().min_by(|a, b| total(a).total_cmp(&total(b))).unwrap();
        let best = Code::new(checks, NO_LIMIT)
            .unwrap()
            .decode_real(&syndrome, &costs, &Search::new())
            .unwrap();
        assert_eq!((best.value(), best.weight()), (&least, least.count_ones() as u64));
        assert!((costs.unit().value(best.lower_bound()) - total(&least)).abs() < 1e-7 * scale);
    }
    let costs = RealCosts::new(&[0.1, 0.25, -0.07]).unwrap();
    assert_eq!((costs.sizes(), costs.unit().at_most(0.29)), (&[10, 25, 7][..], Some(36)));
    assert_eq!((costs.unit().at_most(-0.08), RealCosts::new(&[f64::NAN])), (None, None));
    assert_eq!(RealCosts::new(&[0.1, 0.4, 1e9]), None);
    assert_eq!(RealCosts::new(&[0.1, 0.4, 1e8]).unwrap().sizes(), [1, 4, 1_000_000_000]);
    assert_eq!(RealCosts::new(&[1e-13, 40.0]).unwrap().sizes(), [0, 4_000_000_000]);
}
