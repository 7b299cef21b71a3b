//! Sparse and quantum codes, and decoding. Rows and columns are shuffled.

use std::time::Duration;

use fastrand::Rng;
use flipsolve_benches::process::{self, Input, Job};
use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, random_matrix, random_vector, ratio, show,
    threads,
};
use gf2::{BitMatrix, Code, MemoryLimit, Search, SparseMatrix, Strategy};

/// A bivariate bicycle code: its parameters, its torus, and the exponents of two polynomials.
#[derive(Clone, Copy)]
pub(crate) struct Bicycle(&'static str, [usize; 2], [&'static [[usize; 2]]; 2]);

/// Bravyi et al., Nature 627 (2024).
const B: &[[usize; 2]] = &[[0, 3], [1, 0], [2, 0]];
pub(crate) const GROSS: Bicycle = Bicycle("[[144,12,12]]", [12, 6], [&[[3, 0], [0, 1], [0, 2]], B]);
const TWO_GROSS: Bicycle = Bicycle("[[288,12,18]]", [12, 12], [&[[3, 0], [0, 2], [0, 7]], B]);
const LONGEST: Bicycle =
    Bicycle("[[360,12,24]]", [30, 6], [&[[9, 0], [0, 1], [0, 2]], &[[0, 3], [25, 0], [26, 0]]]);
const TORIC: [&[[usize; 2]]; 2] = [&[[0, 0], [1, 0]], &[[0, 0], [0, 1]]];

impl Bicycle {
    pub(crate) fn checks(&self) -> [SparseMatrix; 2] {
        let (Self(_, [height, width], [a, b]), rng) = (*self, &mut Rng::with_seed(1));
        let size = height * width;
        let mut columns = Vec::from_iter(0..2 * size);
        rng.shuffle(&mut columns);
        [([a, b], 1), ([b, a], size - 1)].map(|(halves, sign)| {
            let mut cells = Vec::from_iter(0..size);
            rng.shuffle(&mut cells);
            let row = |cell: usize| {
                let moved = move |&[down, right]: &[usize; 2]| {
                    (cell / width + sign * down) % height * width + (cell + sign * right) % width
                };
                let second = halves[1].iter().map(move |term| size + moved(term));
                halves[0].iter().map(moved).chain(second).map(|col| columns[col])
            };
            SparseMatrix::from_rows(2 * size, cells.into_iter().map(row)).expect("they fit")
        })
    }
}

/// The name and the two files of the longest code, or in a smoke test of the shortest.
pub(crate) fn longest_css() -> (&'static str, [Input; 2]) {
    let code = if is_smoke_test() { GROSS } else { LONGEST };
    (code.0, code.checks().each_ref().map(Input::matrix_market))
}

/// Whole processes, each of which has to prove both sides.
pub(crate) fn css() {
    let torics = [("[[1250,2,25]]", 25), ("[[20402,2,101]]", 101)];
    let [small, large] = torics.map(|(name, side)| Bicycle(name, [side; 2], TORIC));
    let codes = [GROSS, small, large, TWO_GROSS, LONGEST];
    print_header("CSS distance", &["Code", "One thread", "Two threads", "One thread / `cat`"]);
    for code in &codes[..if is_smoke_test() { 2 } else { codes.len() }] {
        let [hx, hz] = code.checks().each_ref().map(Input::matrix_market);
        let [one, two] = [1, 2].map(|threads| {
            let args = format!("matrix distance --json --time-limit 0 --threads {threads} --css");
            Job::flipsolve(&args).on(&hz).on(&hx)
        });
        let distance = code.0.trim_end_matches(']').rsplit(',').next().expect("it has three parts");
        let answer = two.output();
        for key in ["distances", "lower_bounds"] {
            assert!(answer.contains(&format!("\"{key}\":[{distance},{distance}]")), "{answer}");
        }
        let cat = Job::tool("cat").on(&hx).on(&hz);
        let [one, two, cat] = process::race(Duration::from_secs(1), [&one, &two, &cat]);
        print_row(&[code.0.to_owned(), show(one), show(two), ratio(one, cat)]);
    }
}

/// The command's batch, beside a loop that searches each syndrome's coset without the checks. That
/// loop is cut short, so its time is a lower bound.
pub(crate) fn syndromes() {
    let (count, rng) = (if is_smoke_test() { 10 } else { 10_000 }, &mut Rng::with_seed(2));
    let [checks, _] = GROSS.checks();
    let errors = BitMatrix::from_fn(count, checks.ncols(), |_, _| rng.f64() < 0.03);
    let syndromes = &errors * &checks.to_dense().transpose();
    let (a, b) = (Input::matrix_market(&checks), Input::rows("", &[&syndromes]));
    let batch = Job::flipsolve("matrix solve --batch --min-weight --threads 1").on(&a).on(&b);
    let [batch] = process::race(Duration::from_secs(1), [&batch]);

    let (factors, options) = (checks.to_dense().factor(), Search::new().time_limit(batch / 200));
    let (proven, cosets) = once(|| {
        let search = |b| factors.solutions(b).expect("an error gave it").search(&options);
        threads(1).install(|| syndromes.rows().filter(|&b| search(b).stop().is_none()).count())
    });
    print_header(
        &format!("{count} syndromes of 3% errors against HX of {}, one thread", GROSS.0),
        &["Route", "Proven", "Time", "Ratio"],
    );
    for (route, proven, time) in [("`--batch`", count, batch), ("a coset each", proven, cosets)] {
        print_row(&[route.to_owned(), proven.to_string(), show(time), ratio(time, batch)]);
    }
}

/// Stern's step is part of `Auto`. Prange's alone is cut short, so its times are lower bounds.
pub(crate) fn decoding() {
    let (length, weight, count) = if is_smoke_test() { (100, 16, 1) } else { (250, 32, 15) };
    print_header(
        &format!("Random [{length}, {}] syndromes to weight {weight}, one thread", length / 2),
        &["Strategy", "Time limit", "Decoded", "Least", "Median", "Most"],
    );
    let (pool, mut limit) = (threads(1), Duration::from_secs(60));
    for strategy in [Strategy::Auto, Strategy::RandomInformationSets] {
        let options = Search::new().strategy(strategy).enough(weight).time_limit(limit);
        let decode = |seed| {
            let checks = random_matrix(length / 2, length, seed);
            let code = Code::new(checks, MemoryLimit::UNLIMITED).expect("there is no limit");
            let best = code.decode(&random_vector(length / 2, !seed), &options);
            best.expect("the rank is full").cost()
        };
        let mut runs = Vec::from_iter((0..count).map(|it| once(|| pool.install(|| decode(it)))));
        runs.sort_by_key(|&(_, time)| time);
        let decoded = runs.iter().filter(|&&(found, _)| found <= weight).count();
        let times = [0, runs.len() / 2, runs.len() - 1].map(|at| runs[at].1);
        let row = [format!("`{strategy:?}`"), show(limit), format!("{decoded} of {count}")];
        print_row(&[row, times.map(show)].concat());
        limit = 12 * times[1];
    }
}
