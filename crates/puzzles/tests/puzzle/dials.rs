//! Games of several states, held to a search of every play.

use std::sync::Mutex;
use std::time::Duration;

use puzzles::gf2::{MemoryLimit, Progress, Search, Stop};
use puzzles::{Board, Digits, Error, Layout, Move, Outcome, Size, Spec, Target};

const LIMIT: MemoryLimit = MemoryLimit::UNLIMITED;

fn random_spec(states: u8, rng: &mut fastrand::Rng) -> Spec {
    let most = 5000_usize.ilog(states.into()) as usize;
    let nrows = rng.usize(1..=most.min(3));
    let size @ Size { ncols, .. } = Size { nrows, ncols: rng.usize(1..=most / nrows) };
    let ncells = nrows * ncols;
    let mut mask = || rng.bool().then(|| Board::from_fn(nrows, ncols, |_, _| rng.u8(..5) == 0));
    let (holes, locked, ignored) = (mask(), mask(), mask());
    let mut spec = Spec { states, holes, locked, ignored, ..Spec::new(size) };
    let mut cell = || rng.usize(..ncells);
    let pairs: Vec<_> = (0..ncells).map(|_| (cell(), cell())).collect();
    match rng.u8(..4) {
        0 => spec.layout = Layout::Graph(pairs),
        1 => spec.layout = Layout::Buttons(pairs.into_iter().map(|(a, b)| vec![a, b]).collect()),
        _ => {
            spec.step =
                rng.choice([Move::Plus, Move::Square, Move::Knight, Move::Lines, Move::Hex]);
            spec.wrap = rng.bool();
        }
    }
    spec.target = match rng.u8(..4) {
        0 => Target::Same,
        1 => Target::All(rng.u8(..states)),
        2 => Target::States { digits: random_digits(&spec, rng), holes: None },
        _ => Target::Off,
    };
    spec
}

fn random_digits(spec: &Spec, rng: &mut fastrand::Rng) -> Digits {
    let cells = (0..spec.size.nrows * spec.size.ncols).map(|_| rng.u8(..spec.states));
    Digits::new(spec.size, cells.collect()).unwrap()
}

fn has(mask: &Option<Board>, index: usize) -> bool {
    mask.as_ref().is_some_and(|mask| mask.get(index / mask.ncols(), index % mask.ncols()))
}

#[test]
fn answers_agree_with_a_search_of_every_play() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (round, states) in [2, 3, 4, 5, 6, 8, 9, 12].repeat(60).into_iter().enumerate() {
        let (spec, m) = (random_spec(states, &mut rng), usize::from(states));
        let (dials, n) = (spec.build_dials(LIMIT).unwrap(), spec.size.nrows * spec.size.ncols);
        let board = match rng.bool() {
            true => dials.random_board(1, round as u64, None).unwrap(),
            false => random_digits(&spec, &mut rng),
        };
        let digits = |cells| Digits::new(spec.size, cells).unwrap();
        let lights = || (0..n).filter(|&it| !has(&spec.holes, it) && !has(&spec.ignored, it));
        let is_listed = matches!(spec.layout, Layout::Buttons(_));
        let is_locked = |it| has(&spec.locked, it) || has(&spec.holes, it) && !is_listed;
        let goal = |end: &[u8], cell: usize| match &spec.target {
            Target::Same => end[lights().next().unwrap()],
            Target::All(state) => *state,
            Target::States { digits, .. } => digits.cells()[cell],
            _ => 0,
        };
        let after = |board: &Digits, play: &[u8]| dials.play(board, &digits(play.into())).unwrap();
        let plays = (0..m.pow(n as u32))
            .map(|code| Vec::from_iter((0..n).map(|it| (code / m.pow(it as u32) % m) as u8)))
            .filter(|play| (0..n).all(|it| play[it] == 0 || !is_locked(it)));
        let wins = plays.clone().filter(|play| {
            let end = after(&board, play);
            lights().all(|cell| end.cells()[cell] == goal(end.cells(), cell))
        });
        let wins: Vec<_> = wins.map(|it| (it.iter().map(|&n| u64::from(n)).sum(), it)).collect();

        match dials.fewest_presses(&board, &Search::new()).unwrap() {
            Outcome::Solved(best) => {
                let found = (best.weight(), best.value().cells().to_vec());
                assert_eq!(Some(&found), wins.iter().min(), "{spec:?}");
                assert_eq!(dials.solution_count(), wins.len().to_string());
            }
            Outcome::Unsolvable { witness } => {
                assert_eq!(wins, []);
                let weigh = |state: &dyn Fn(usize) -> u8| {
                    let term = |it| usize::from(state(it)) * usize::from(witness.cells()[it]);
                    (0..n).map(term).sum::<usize>() % m
                };
                let start = weigh(&|it| board.cells()[it]);
                let mut ends = plays.map(|play| after(&board, &play));
                assert!(ends.all(|end| weigh(&|it| end.cells()[it]) == start));
                assert!((0..states).all(|same| weigh(&|it| goal(&vec![same; n], it)) != start));
            }
        }
    }
}

#[test]
fn the_ways_to_all_dark_and_to_all_lit_share_one_time_limit() {
    let spec = Spec { target: Target::Same, ..Spec::new("159x159".parse().unwrap()) };
    let dials = spec.build_dials(LIMIT).unwrap();
    let times = Mutex::new(Vec::new());
    let log = |progress: Progress| times.lock().unwrap().push(progress.elapsed());
    let search = Search::new().time_limit(Duration::from_millis(400)).on_progress(&log);
    let best = dials.fewest_presses(&dials.random_board(1, 0, None).unwrap(), &search).unwrap();
    assert_eq!(best.solved().unwrap().stop(), Some(Stop::Deadline));
    let times = times.into_inner().unwrap();
    assert!(times.is_sorted(), "the clock started again: {times:?}");
}

#[test]
fn generated_boards_need_their_presses() {
    let dials = Spec { states: 3, ..Spec::new("5x5".parse().unwrap()) }.build_dials(LIMIT).unwrap();
    for presses in [0, 1, 9, 22] {
        let board = dials.random_board(7, 0, Some(presses)).unwrap();
        let best = dials.fewest_presses(&board, &Search::new()).unwrap().solved().unwrap();
        assert_eq!(best.weight(), presses as u64);
    }
    assert!(matches!(dials.random_board(7, 0, Some(51)), Err(Error::TooManyPresses { .. })));
}

#[test]
fn what_does_not_fit_the_states_is_refused() {
    let spec = Spec { states: 3, ..Spec::new("1x2".parse().unwrap()) };
    assert!(spec.build(LIMIT).is_err() && spec.analyze(LIMIT).is_err());
    assert!(Spec { states: 37, ..spec.clone() }.build_dials(LIMIT).is_err());
    assert!(Spec { target: Target::All(3), ..spec.clone() }.build_dials(LIMIT).is_err());
    assert!(spec.build_dials(MemoryLimit::bytes(64)).is_err());
    let board = Digits::new(spec.size, vec![0, 3]).unwrap();
    let refusal = spec.build_dials(LIMIT).unwrap().solve(&board);
    assert!(matches!(refusal, Err(Error::NoSuchState { col: 1, .. })));
}
