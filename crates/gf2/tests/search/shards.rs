//! Searches in shards, against brute force and against the whole search.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use gf2::shard::{Done, Fingerprint, Job, Merge, MergeError, Record, Shard};
use gf2::{
    Backend, Best, BitMatrix, BitVec, Code, Coset, CssCode, MemoryLimit, Proof, Search,
    SparseMatrix, Stop, Strategy,
};

use crate::cases::{
    brute_force, coin_flips, generators, offset, random_coset, random_matrix, random_vector,
};
use crate::costs::{cheapest, random_costs};
use crate::sparse_codes::Case;

const SPLIT: [Strategy; 6] = [
    Strategy::Auto,
    Strategy::GrayWalk,
    Strategy::WalshHadamard,
    Strategy::BrouwerZimmermann,
    Strategy::ConnectedClusters,
    Strategy::Join,
];

/// Each shard's record, from every back end in turn.
pub(crate) fn records<T>(
    count: u32,
    options: &Search,
    search: impl Fn(&Search) -> T,
) -> Vec<Record> {
    let backends = Vec::from_iter(Backend::available());
    let run = |(shard, backend): (Shard, &Backend)| {
        backend.run(|| shard.run(Fingerprint::default(), options, &search).1.unwrap())
    };
    Shard::all(count).zip(backends.iter().cycle()).map(run).collect()
}

pub(crate) fn merge<T>(
    records: Vec<Record>,
    options: &Search,
    search: impl Fn(&Search) -> T,
) -> Result<T, MergeError> {
    Merge::new(Fingerprint::default(), records)?.run(options, search)
}

/// Runs searches in random splits, and notes which methods had something to split.
#[derive(Default)]
pub(crate) struct Splitter {
    pub(crate) methods: BTreeSet<String>,
}

impl Splitter {
    /// The merged answer, from records in any order and with a repeat.
    pub(crate) fn run<T>(
        &mut self,
        rng: &mut Rng,
        options: &Search,
        search: impl Fn(&Search) -> T,
    ) -> T {
        let mut records = records(rng.u32(1..=6), options, &search);
        self.methods.extend(records[0].pieces.iter().map(|piece| piece.method.clone()));
        records.push(records[0].clone());
        rng.shuffle(&mut records);
        merge(records, options, search).unwrap()
    }
}

#[track_caller]
fn assert_proves(
    best: Option<Best>,
    expected: &Option<(u64, BitVec)>,
    is_canonical: bool,
    seed: u64,
) {
    let proven = best.as_ref().map(|best| (best.cost(), best.is_optimal(), best.stop()));
    assert_eq!(proven, expected.as_ref().map(|it| (it.0, true, None)), "seed {seed}");
    if let Some((best, expected)) = best.zip(expected.as_ref()).filter(|_| is_canonical) {
        assert_eq!((best.proof(), best.value()), (Proof::Canonical, &expected.1), "seed {seed}");
    }
}

#[test]
fn every_strategy_merges_to_the_lightest_vector_and_word() {
    let mut splitter = Splitter::default();
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (count, longest) = (rng.usize(..=14), [20, 40, 150][rng.usize(..3)]);
        let len = rng.usize(..=longest);
        let rows = if seed % 8 == 0 { coin_flips(rng, 8, 7) } else { generators(rng, count, len) };
        let coset = Coset::new(offset(rng, &rows), rows.clone()).unwrap();
        let code = Coset::new(BitVec::zeros(coset.len()), rows.clone()).unwrap();
        let has_costs = seed % 3 == 1;
        let costs = if has_costs { random_costs(rng, coset.len()) } else { vec![1; coset.len()] };
        let vector = cheapest(coset.iter(), &costs);
        let word = cheapest(code.iter().filter(|word| !word.is_zero()), &costs);
        for strategy in SPLIT {
            // Dense checks make long clusters hopeless.
            if strategy == Strategy::ConnectedClusters && coset.len() > 40 {
                continue;
            }
            let (options, is_canonical) = (Search::new().strategy(strategy), rng.usize(..4) > 0);
            let options = if has_costs { options.costs(&costs) } else { options };
            let options = if is_canonical { options } else { options.weight_only() };
            let best = splitter.run(rng, &options, |search| coset.search(search));
            assert_proves(Some(best), &vector, is_canonical, seed);
            let best = splitter.run(rng, &options, |search| rows.min_distance(search));
            assert_proves(best, &word, is_canonical, seed);
        }
    }
    for method in ["clusters", "greedy", "sweep", "walk", "zimmermann"] {
        assert!(splitter.methods.contains(method), "no case was split by {method}");
    }
}

#[test]
fn both_sides_of_a_css_code_and_its_syndromes_merge() {
    let mut splitter = Splitter::default();
    for seed in 0..200 {
        let (case, rng) = (Case::new(seed), &mut Rng::with_seed(seed));
        let ([hx, hz], is_canonical) = (case.checks.clone(), rng.bool());
        let strategy =
            [Strategy::ConnectedClusters, SPLIT[rng.usize(..SPLIT.len())]][seed as usize % 2];
        let options = Search::new().strategy(strategy);
        let options = case.costs.as_deref().map_or(options, |costs| options.costs(costs));
        let options = if is_canonical { options } else { options.weight_only() };
        if hz.nrows() > 0 {
            let code = CssCode::new(hx.clone(), hz, MemoryLimit::UNLIMITED).unwrap();
            let sides = splitter.run(rng, &options, |search| code.distances(search)).unwrap();
            for side in 0..2 {
                let best = sides.as_ref().map(|sides| sides[side].clone());
                assert!(best.as_ref().is_none_or(|best| case.is_logical(side, best.value())));
                assert_proves(best, &case.lightest(side), is_canonical, seed);
            }
        }
        let syndrome = &hx * &random_vector(rng, hx.ncols());
        let expected = hx.solutions(&syndrome).unwrap().iter().map(|x| (case.cost(&x), x)).min();
        let code = Code::new(hx, MemoryLimit::UNLIMITED).unwrap();
        let best = splitter.run(rng, &options, |search| code.decode(&syndrome, search));
        assert_proves(best.ok(), &expected, is_canonical, seed);
    }
    assert!(splitter.methods.contains("clusters"));
}

#[cfg(feature = "parallel")]
#[test]
fn the_split_does_not_depend_on_the_threads() {
    let rng = &mut Rng::with_seed(1);
    let (coset, code) = (random_coset(rng, 23, 400), random_matrix(rng, 40, 80));
    let [hx, hz] = crate::codes::bravyi(90);
    let css = CssCode::new(hx, hz, MemoryLimit::UNLIMITED).unwrap();
    let [_, _, sweep, zimmermann, clusters, _] = SPLIT;
    type Run<'a> = &'a (dyn Fn(&Search) -> Best + Sync);
    let searches: [(&str, Run); 3] = [
        ("sweep", &|search| coset.search(&search.strategy(sweep))),
        ("zimmermann", &|search| code.min_distance(&search.strategy(zimmermann)).unwrap()),
        ("clusters", &|search| {
            css.distances(&search.strategy(clusters)).unwrap().unwrap()[0].clone()
        }),
    ];
    for (method, search) in searches {
        let run = |shard: Shard| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(shard.number() as usize);
            let run = || shard.run(Fingerprint::default(), &Search::new(), search).1.unwrap();
            pool.build().unwrap().install(run)
        };
        let records = Vec::from_iter(Shard::all(3).map(run));
        assert_eq!(records[0].pieces[0].method, method);
        assert_eq!(merge(records, &Search::new(), search).unwrap(), search(&Search::new()));
    }
}

#[test]
fn the_hard_parts_of_a_local_null_space_are_split() {
    // Two dense systems, beside too many small ones for a dense null space to fit.
    let rng = &mut Rng::with_seed(2);
    let dense = [random_matrix(rng, 40, 66), random_matrix(rng, 40, 66)];
    let blocks = dense.iter().zip([0, 66]).flat_map(|(block, first)| {
        block.rows().map(move |row| Vec::from_iter(row.iter_ones().map(|col| first + col)))
    });
    let pairs = (66..5066).map(|pair| vec![2 * pair, 2 * pair + 1]);
    let matrix = SparseMatrix::from_rows(2 * 5066, blocks.chain(pairs)).unwrap();
    let code = Code::new(matrix, MemoryLimit::bytes(16 << 20)).unwrap();
    let (b, options) =
        (random_vector(rng, 5080), Search::new().strategy(Strategy::BrouwerZimmermann));
    let search = |search: &Search| code.decode(&b, search).unwrap();
    let records = records(3, &options, search);
    assert_eq!(records[0].pieces.len(), 2);
    assert_eq!(merge(records, &options, search).unwrap(), search(&options));
}

fn swept() -> (Coset, Search<'static>) {
    (random_coset(&mut Rng::with_seed(3), 18, 300), Search::new().strategy(Strategy::WalshHadamard))
}

#[test]
fn just_one_shard_finds_the_answer_and_none_can_be_spared() {
    let (coset, options) = swept();
    let search = |search: &Search| coset.search(search);
    let (all, lightest) =
        (records(5, &options, search), brute_force(coset.offset(), coset.basis(), 0));
    let mut found = 0;
    for missing in 0..5 {
        let mut records = all.clone();
        records.remove(missing);
        let merge = Merge::new(Fingerprint::default(), records).unwrap();
        assert_eq!(merge.missing(), [missing as u32 + 1..=missing as u32 + 1]);
        let best = merge.run(&options, search).unwrap();
        assert_eq!((best.proof(), best.stop()), (Proof::Unproven, Some(Stop::Shards)));
        found += usize::from(Some(best.into_value()) == lightest);
    }
    assert_eq!(found, 4);
    assert_eq!(merge(Vec::new(), &options, search).unwrap().stop(), Some(Stop::Shards));
}

#[test]
fn a_job_proves_nothing_with_a_shard_missing_and_keeps_no_record_of_a_failure() {
    // So small a search is left to the merge, which could prove it alone.
    let coset = random_coset(&mut Rng::with_seed(5), 4, 60);
    let search = |search: &Search| Ok::<_, MergeError>(coset.search(search));
    let mut records = records(2, &Search::new(), search);
    records.pop();
    let job = Job::Merge(Merge::new(Fingerprint::default(), records).unwrap());
    let Ok(Done::Answer(best)) = job.run(&Search::new(), search) else {
        panic!("it has an answer")
    };
    assert!(job.lacks_shards() && !best.is_optimal() && best.stop() == Some(Stop::Shards));

    let job = Job::Shard(Shard::default(), Fingerprint::default());
    let failed =
        job.run(&Search::new(), |_| Err::<(), Box<dyn std::error::Error>>("no input".into()));
    assert_eq!(failed.unwrap_err().to_string(), "no input");
}

#[test]
fn a_merge_takes_the_shards_word_and_does_not_search_again() {
    let (coset, options) = swept();
    let search = |search: &Search| coset.search(search);
    let mut records = records(2, &options, search);
    records.iter_mut().for_each(|record| record.pieces[0].vector = coset.offset().clone());
    assert!(merge(records, &options, search).unwrap().weight() > search(&options).weight());
}

#[test]
fn records_that_do_not_add_up_are_refused() {
    let (coset, options) = swept();
    let search = |search: &Search| coset.search(search);
    let spoilt = |spoil: &dyn Fn(&mut Record)| {
        let mut records = records(3, &options, search);
        spoil(&mut records[1]);
        merge(records, &options, search).unwrap_err().to_string()
    };
    let other = |count, options| records(count, &options, search).remove(1);
    let (halves, walked) = (other(2, options), other(3, options.strategy(Strategy::GrayWalk)));
    assert!(spoilt(&|record| record.problem = coset.fingerprint()).contains("2/3 is of another"));
    assert!(spoilt(&|record| *record = halves.clone()).contains("1/3 and 2/2 count"));
    assert!(spoilt(&|record| *record = walked.clone()).contains("1/3 and 2/3 split"));
    assert!(spoilt(&|record| record.pieces.clear()).contains("1/3 and 2/3 split"));
    assert!(spoilt(&|record| record.pieces[0].vector.flip(7)).contains("2/3 holds a vector"));
    assert!(spoilt(&|record| record.pieces[0].vector.push(false)).contains("2/3 holds a vector"));

    let distance = |search: &Search| coset.basis().min_distance(search);
    let mut records = records(2, &options, distance);
    records[0].pieces[0].vector = BitVec::zeros(300);
    assert!(matches!(merge(records, &options, distance), Err(MergeError::WrongVector { .. })));
}

#[test]
fn the_records_of_another_search_prove_nothing_under_the_same_fingerprint() {
    let (coset, options) = swept();
    let (costs, other) = (Vec::from_iter(1..=300), random_vector(&mut Rng::with_seed(4), 300));
    let records = records(2, &options, |search| coset.search(search));
    let searches: [&dyn Fn(&Search) -> Best; 2] =
        [&|search| coset.search(&search.costs(&costs)), &|search| {
            coset.search_from(&other, search).unwrap()
        }];
    for search in searches {
        assert_eq!(merge(records.clone(), &options, search).unwrap(), search(&options));
    }
}

#[test]
fn a_stopped_shard_has_no_record() {
    let (coset, options) = swept();
    let (shard, flag) = (Shard::new(1, 2).unwrap(), AtomicBool::new(true));
    let run = |options| shard.run(coset.fingerprint(), &options, |it| coset.search(it)).1;
    assert_eq!(run(options.cancel_flag(&flag)), Err(Stop::Cancelled));
    assert_eq!(run(options.time_limit(Default::default())), Err(Stop::Deadline));
    assert_eq!(run(options.memory_limit(MemoryLimit::bytes(100))), Err(Stop::Memory));
    assert_eq!(run(options.enough(300)), run(options));
}

#[test]
fn missing_shards_are_named_in_runs() {
    let record = |number| {
        let mut record = Record::default();
        record.shard = Shard::new(number, u32::MAX).unwrap();
        record
    };
    let missing = |numbers: [u32; 3]| {
        Merge::new(Fingerprint::default(), numbers.map(record)).unwrap().missing()
    };
    assert_eq!(missing([7, 3, 4]), [1..=2, 5..=6, 8..=u32::MAX]);
    assert_eq!(missing([1, u32::MAX, 3]), [2..=2, 4..=u32::MAX - 1]);
}

#[test]
fn a_fingerprint_tells_problems_apart_and_never_changes() {
    let matrix = |text: &str| {
        Fingerprint::new("distance").matrix(&text.parse::<BitMatrix>().unwrap().into())
    };
    assert_eq!(u64::from(matrix("110\n011")), 0x7546_9194_3491_bf79);
    let others = ["011\n110", "110\n010", "1100\n0110", "110\n011\n000", "10\n11\n01"].map(matrix);
    assert!(!others.contains(&matrix("110\n011")));
}
