//! The coin game's fast path, on boards far past the judge's 20×20.
//!
//! The filters `proofs`, `patterns`, `large`, `methods` and `deadline` each select one table.

mod patterns;

use std::time::Duration;

use flipsolve_benches::{
    is_smoke_test, once, print_header, print_row, print_selected, race, random_board, ratio, show,
    threads,
};
use gf2::Search;
use puzzles::{Board, Method, coins};

fn main() {
    print_selected(&[
        ("proofs", proofs),
        ("patterns", hard_patterns),
        ("large", large),
        ("methods", methods),
        ("deadline", deadline),
    ]);
}

/// A side at full size, or a quarter of it for a smoke test.
fn scaled(side: usize) -> usize {
    if is_smoke_test() { side / 4 } else { side }
}

fn prove(board: &Board) -> usize {
    let best =
        coins::fewest_tails(board, Method::Enumeration, &Search::new()).expect("the size fits");
    assert!(best.is_optimal());
    best.weight() as usize
}

fn name(kind: &str, board: &Board) -> String {
    format!("{kind} {}×{}", board.nrows(), board.ncols())
}

fn proofs() {
    let random = |nrows, ncols, seed| ("random", random_board(scaled(nrows), scaled(ncols), seed));
    let squares = (1..=5).map(|seed| random(32, 32, seed));
    let wide = [(20, 100_000), (100_000, 20), (24, 1_000), (24, 3_000), (26, 100_000), (32, 100)];
    let wide = wide.map(|(nrows, ncols)| random(nrows, ncols, 1));
    let boards = [random(20, 20, 1)].into_iter().chain(squares).chain(wide);
    print_proofs("Coins: time to a proof", boards);
}

fn hard_patterns() {
    let (sylvester, paley) = (patterns::sylvester(scaled(32)), patterns::paley(scaled(32)));
    let boards = [
        ("Hadamard", sylvester.clone()),
        ("shuffled Hadamard", patterns::disguised(&sylvester, 0)),
        ("Hadamard with 1 change", patterns::disguised(&sylvester, 1)),
        ("Hadamard with 5 changes", patterns::disguised(&sylvester, 5)),
        ("Hadamard with 30 changes", patterns::disguised(&sylvester, 30)),
        ("Paley", paley.clone()),
        ("Paley with 5 changes", patterns::disguised(&paley, 5)),
        ("bent function", patterns::bent(scaled(32))),
    ];
    print_proofs("Coins: structured patterns", boards);
}

fn print_proofs(title: &str, boards: impl IntoIterator<Item = (&'static str, Board)>) {
    print_header(title, &["Board", "Fewest tails", "One thread", "All threads"]);
    let one_thread = threads(1);
    for (kind, board) in boards {
        let (mut tails, mut serial_tails) = (0, 0);
        let times = race(
            Duration::from_millis(200),
            [&mut || serial_tails = one_thread.install(|| prove(&board)), &mut || {
                tails = prove(&board)
            }],
        );
        assert_eq!(tails, serial_tails);
        print_row(&[name(kind, &board), tails.to_string(), show(times[0]), show(times[1])]);
    }
}

fn large() {
    let columns = ["Board", "Seeds", "Fastest", "Median", "Slowest"];
    print_header("Coins: large random boards, all threads", &columns);
    for (nrows, ncols, seeds) in
        [(36, 36, 5), (40, 40, 5), (44, 44, 1), (32, 1_000, 1), (32, 100_000, 1)]
    {
        let boards: Vec<_> =
            (1..=seeds).map(|seed| random_board(scaled(nrows), scaled(ncols), seed)).collect();
        let mut times: Vec<_> = boards.iter().map(|board| once(|| prove(board)).1).collect();
        times.sort();
        let [fastest, median, slowest] =
            [0, times.len() / 2, times.len() - 1].map(|i| show(times[i]));
        print_row(&[name("random", &boards[0]), seeds.to_string(), fastest, median, slowest]);
    }
}

/// Elimination against the classic solver, which is left out where it would take minutes.
fn methods() {
    let columns = ["Board", "Fewest tails", "Elimination", "Classic", "Ratio"];
    print_header("Coins: the two methods, one thread", &columns);
    let squares = [32, 42, 50, 56, 64].map(|side| (side, side));
    let random = |(nrows, ncols)| ("random", random_board(scaled(nrows), scaled(ncols), 1));
    let boards = squares.into_iter().chain([(24, 1_000)]).map(random);
    let one_thread = threads(1);
    for (kind, board) in boards.chain([("Paley", patterns::paley(scaled(32)))]) {
        let by = |method| {
            let solve = || coins::fewest_tails(&board, method, &Search::new());
            once(|| one_thread.install(solve).expect("the size fits").weight())
        };
        let (tails, time) = by(Method::Elimination);
        let classic = (board.nrows() <= 42).then(|| by(Method::Enumeration));
        assert!(classic.is_none_or(|(own, _)| own == tails));
        let [classic, ratio] =
            classic.map_or(Default::default(), |(_, own)| [show(own), ratio(time, own)]);
        print_row(&[name(kind, &board), tails.to_string(), show(time), classic, ratio]);
    }
}

fn deadline() {
    let limit = Duration::from_millis(if is_smoke_test() { 5 } else { 300 });
    let columns = ["Board", "Method", "Returned after", "Best", "Lower bound", "Time left"];
    print_header(&format!("Coins: a time limit of {}", show(limit)), &columns);
    let classic = [(48, 48), (64, 64), (1_000, 1_000), (5_000, 5_000), (32, 100_000)];
    let huge = [(64, 4_000_000), (4_000_000, 64)];
    let linear = [(48, 48), (300, 300), (512, 512), (32, 2_000)];
    let classic = classic.into_iter().chain(huge).map(|shape| (shape, Method::Enumeration));
    for ((nrows, ncols), method) in classic.chain(linear.map(|shape| (shape, Method::Elimination)))
    {
        let board = random_board(scaled(nrows), scaled(ncols), 1);
        let search = Search::new().time_limit(limit);
        let (best, time) = once(|| coins::fewest_tails(&board, method, &search));
        let best = best.expect("the size fits");
        let left = best.time_left().map(|left| format!("{:.1e} s", left.as_secs_f64()));
        let [weight, bound] = [best.weight(), best.lower_bound()].map(|tails| tails.to_string());
        let (board, left) = (name("random", &board), left.unwrap_or_default());
        print_row(&[board, method.to_string(), show(time), weight, bound, left]);
    }
}
