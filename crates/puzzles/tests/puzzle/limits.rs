//! Mistakes, sizes that do not fit, and searches that are cut short.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use gf2::{MemoryLimit, Monitor, Progress, Search, Stop};
use puzzles::{Board, Error, Move, Puzzle, PuzzleBuilder};

fn refusal(builder: PuzzleBuilder) -> String {
    builder.build().unwrap_err().to_string()
}

#[test]
fn mistakes_are_named() {
    let grid = || Puzzle::grid(2, 3, Move::Plus);
    assert_eq!(refusal(grid().holes(Board::dark(3, 2))), "expected a 2x3 board, found 3x2");
    assert!(refusal(Puzzle::graph(3, [(0, 1), (3, 1)])).starts_with("edge 1 names cell 3"));
    assert!(refusal(Puzzle::buttons(2, 2, [[4]])).starts_with("button 0 names cell 4"));
    assert!(
        refusal(Puzzle::grid(2, 2, Move::Drawn(Board::lit(0, 3)))).contains("at least one cell")
    );
    assert_eq!(refusal(grid().costs([1; 5])), "expected a cost for each of 6 buttons, found 5");
    for (text, cause) in
        [("", "expected a move"), ("rook", "\"rook\""), ("1/", "row 2"), ("//", "3x0")]
    {
        assert!(text.parse::<Move>().unwrap_err().to_string().contains(cause), "{text}");
    }

    let puzzle = grid().locked("000\n001".parse().unwrap()).build().unwrap();
    assert!(matches!(puzzle.solve(&Board::dark(1, 6)), Err(Error::ShapeMismatch { .. })));
    let pressed = puzzle.press(&Board::dark(2, 3), &Board::lit(2, 3));
    assert!(matches!(pressed, Err(Error::Unpressable { row: 1, col: 2, .. })));
}

#[test]
fn oversized_puzzles_are_refused() {
    let limit = MemoryLimit::bytes(1 << 20);
    for builder in [
        Puzzle::grid(usize::MAX, usize::MAX, Move::Plus),
        Puzzle::torus(1 << 32, 1 << 32, Move::Lines),
        Puzzle::grid(10_000, 10_000, Move::Plus).memory_limit(limit),
        Puzzle::torus(300, 300, Move::Knight).memory_limit(limit),
        Puzzle::graph(1 << 20, [(0, 1)]).memory_limit(limit),
    ] {
        assert!(matches!(builder.build(), Err(Error::Algebra(gf2::Error::OutOfMemory { .. }))));
    }
}

#[test]
fn a_board_without_cells_may_have_any_other_side() {
    for (nrows, ncols) in [(0, usize::MAX), (usize::MAX, 0), (1 << 63, 0)] {
        for step in [Move::Knight, Move::Lines] {
            let puzzle = Puzzle::torus(nrows, ncols, step).build().unwrap();
            let board = puzzle.random_boards(0).next().unwrap();
            assert!(puzzle.solve(&board).unwrap().solved().is_some());
        }
    }
}

#[test]
fn without_room_for_a_proof_a_solution_still_improves() {
    let puzzle = Puzzle::grid(19, 19, Move::Plus).build().unwrap();
    let (mut first, mut improved) = (0, 0);
    for (board, bytes) in puzzle.random_boards(1).zip([0, 300, 700].repeat(3)) {
        let fewest = |search| puzzle.fewest_presses(&board, &search).unwrap().solved().unwrap();
        let cramped = fewest(Search::new().memory_limit(MemoryLimit::bytes(bytes)));
        assert_eq!(cramped.stop(), Some(Stop::Memory));
        assert_eq!(puzzle.press(&board, cramped.value()).unwrap(), Board::dark(19, 19));
        assert!((1..=fewest(Search::new()).weight()).contains(&cramped.lower_bound()));
        first += puzzle.solve(&board).unwrap().solved().unwrap().count_ones();
        improved += cramped.weight() as usize;
    }
    assert!(improved < first);
}

#[test]
fn bounds_stay_true_under_costs_when_a_search_is_cut_short() {
    let (mut rng, cancel) = (fastrand::Rng::with_seed(1), AtomicBool::new(true));
    for cheapest in [0, 5, u32::MAX - 9] {
        let costs = Vec::from_iter((0..19 * 19).map(|_| cheapest + rng.u32(..10)));
        let puzzle = Puzzle::grid(19, 19, Move::Plus).costs(costs.clone()).build().unwrap();
        let board = puzzle.random_boards(1).next().unwrap();
        let cheapest = |search| puzzle.fewest_presses(&board, &search).unwrap().solved().unwrap();
        let least = cheapest(Search::new()).cost();
        let cramped = Search::new().memory_limit(MemoryLimit::bytes(1000));
        for best in [cramped, Search::new().cancel_flag(&cancel)].map(cheapest) {
            let paid = best.value().cells().iter_ones().map(|button| u64::from(costs[button]));
            assert_eq!(best.cost(), paid.sum());
            assert!((best.lower_bound()..=best.cost()).contains(&least));
            assert_eq!(puzzle.press(&board, best.value()).unwrap(), Board::dark(19, 19));
        }
    }
}

#[test]
fn a_cancelled_search_gives_a_solution() {
    let cancel = AtomicBool::new(true);
    let puzzle = Puzzle::grid(639, 639, Move::Plus).build().unwrap();
    let board = puzzle.random_boards(1).next().unwrap();
    for limit in [MemoryLimit::UNLIMITED, MemoryLimit::bytes(1 << 20)] {
        let search = Search::new().cancel_flag(&cancel).memory_limit(limit);
        let best = puzzle.fewest_presses(&board, &search).unwrap().solved().unwrap();
        assert_eq!((best.stop(), best.is_optimal()), (Some(Stop::Cancelled), false));
        assert_eq!(puzzle.press(&board, best.value()).unwrap().count_ones(), 0);
    }
}

#[test]
fn progress_carries_a_solution_on_every_way_through_the_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    let holes = Board::from_fn(500, 500, |_, _| rng.f64() < 0.4);
    let plain = || Puzzle::grid(639, 639, Move::Plus);
    for (builder, limit) in [
        (plain(), MemoryLimit::UNLIMITED),
        (plain(), MemoryLimit::bytes(1 << 20)),
        (Puzzle::grid(500, 500, Move::Plus).holes(holes), MemoryLimit::UNLIMITED),
    ] {
        let puzzle = builder.build().unwrap();
        let (board, cancel) = (puzzle.random_boards(1).next().unwrap(), AtomicBool::new(false));
        let report = |progress: Progress| {
            let presses =
                Board::new(board.nrows(), board.ncols(), progress.vector().unwrap()).unwrap();
            assert!(presses.count_ones() as u64 <= progress.best());
            assert_eq!(puzzle.press(&board, &presses).unwrap().count_ones(), 0);
            cancel.store(true, Relaxed);
        };
        // The first report is due once this much time has passed, however quick the search is.
        let clock = Monitor::start(&Search::new().on_progress(&report).cancel_flag(&cancel));
        thread::sleep(Duration::from_millis(20));
        let best = puzzle.fewest_presses(&board, &clock.resume().memory_limit(limit));
        assert_eq!(best.unwrap().solved().unwrap().stop(), Some(Stop::Cancelled));
    }
}

#[test]
fn a_vast_null_space_is_never_expanded() {
    let idle = Puzzle::grid(500, 500, Move::Drawn(Board::dark(1, 1)));
    let puzzle = idle.memory_limit(MemoryLimit::bytes(32 << 20)).build().unwrap();
    assert_eq!(puzzle.nullity(), 250_000);
    let solutions = puzzle.solutions(&Board::dark(500, 500)).unwrap().solved().unwrap();
    assert_eq!(solutions.take(100).collect::<std::collections::HashSet<_>>().len(), 100);
}

#[test]
fn a_slow_set_up_counts_towards_the_search() {
    let puzzle = Puzzle::grid(639, 639, Move::Plus).build().unwrap();
    let board = puzzle.random_boards(1).next().unwrap();
    let (cancel, reports) = (AtomicBool::new(false), Mutex::new(Vec::new()));
    let report = |progress: Progress| {
        let (count, first) = {
            let mut reports = reports.lock().unwrap();
            reports.push((progress.elapsed(), progress.best()));
            (reports.len(), reports[0])
        };
        // After this pause, a clock that started again with the search would run backwards.
        if count == 1 {
            thread::sleep(Duration::from_millis(200));
        }
        // A lighter solution shows that the set-up is over.
        cancel.fetch_or(progress.best() < first.1, Relaxed);
    };
    // The time limit only keeps a failure from hanging.
    let search = Search::new().on_progress(&report).time_limit(Duration::from_secs(120));
    let outcome = puzzle.fewest_presses(&board, &search.cancel_flag(&cancel));
    assert_eq!(outcome.unwrap().solved().unwrap().stop(), Some(Stop::Cancelled));
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 1 && reports.is_sorted_by_key(|report| report.0), "{reports:?}");
}

#[test]
fn a_spec_names_what_does_not_fit_together() {
    use puzzles::{Layout, Spec, Target};

    let board = |text: &str| text.parse::<Board>().unwrap();
    let pair = Spec::new("1x2".parse().unwrap());
    let holed = Target::Drawn { lights: board("10"), holes: Some(board("01")) };
    for (spec, words) in [
        (Spec { layout: Layout::Graph(vec![]), wrap: true, ..pair.clone() }, "a graph has its own"),
        (Spec { target: board("1\n0").into(), ..pair.clone() }, "the target is 2x1"),
        (Spec { target: holed.clone(), ..pair.clone() }, "a hole in row 1, column 2"),
    ] {
        let refusal = spec.build(MemoryLimit::UNLIMITED).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    let fitting = Spec { target: holed, holes: Some(board("01")), ..pair };
    let presses = fitting.build(MemoryLimit::UNLIMITED).unwrap().solve(&board("00")).unwrap();
    assert_eq!(presses.solved(), Some(board("10")));
}
