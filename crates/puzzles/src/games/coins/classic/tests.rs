//! Each route, forced, against trying every set of row flips.

use gf2::{Backend, BitMatrix, BitVec, Search};

use super::band::{self, Band, Gains, LANES};
use super::{Bounds, Route, enumerate, overlap, transform, tree};
use crate::board::Board;

const ROUTES: [Route; 2] = [Route::Tree, Route::Transform];

fn brute_force(board: &Board) -> usize {
    let column = |col| (0..board.nrows()).map(|row| u32::from(board.get(row, col)) << row).sum();
    let columns: Vec<u32> = (0..board.ncols()).map(column).collect();
    let better_face = |tails: u32| (tails as usize).min(board.nrows() - tails as usize);
    let tails = |flips: u32| columns.iter().map(|c| better_face((c ^ flips).count_ones())).sum();
    (0..1 << (board.nrows() - 1)).map(tails).min().unwrap()
}

/// The tails left by these flips of the long lines, with each line across on its better face.
fn tails_after(board: &Board, flips: &BitVec) -> usize {
    let across = if board.nrows() <= board.ncols() { board.transpose() } else { board.clone() };
    let tails = across.rows().map(|line| flips.distance(&line.to_vec()));
    tails.map(|tails| tails.min(flips.len() - tails)).sum()
}

fn random_board(nrows: usize, ncols: usize, rng: &mut fastrand::Rng) -> Board {
    let percent = [50, 50, 30, 5, 97][rng.usize(..5)];
    Board::from_fn(nrows, ncols, |_, _| rng.u32(..100) < percent)
}

fn assert_routes_find(board: &Board, tails: usize) {
    for (route, backend) in
        ROUTES.into_iter().flat_map(|r| Backend::available().map(move |b| (r, b)))
    {
        let best = backend.run(|| enumerate(board, route, &Search::new())).unwrap();
        assert_eq!(
            (best.weight(), best.lower_bound()),
            (tails as u64, tails as u64),
            "{route:?} on {backend}"
        );
        assert_eq!(tails_after(board, best.value()), tails, "{route:?} on {backend}");
    }
}

#[test]
fn routes_match_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    for nrows in 1..=16 {
        for ncols in [nrows, 31, 32, 33, rng.usize(34..100)] {
            let board = random_board(nrows, ncols, &mut rng);
            assert_routes_find(&board, brute_force(&board));
        }
    }
}

#[test]
fn weights_pass_sixteen_bits() {
    let mut rng = fastrand::Rng::with_seed(2);
    for percent in [50, 1] {
        let board = Board::from_fn(8, band::MOST_COLUMNS, |_, _| rng.u32(..100) < percent);
        assert_routes_find(&board, brute_force(&board));
    }
    let board = Board::from_fn(7, 70_000, |_, _| rng.bool());
    let best = enumerate(&board, Route::Transform, &Search::new()).unwrap();
    assert!(best.weight() > 1 << 16);
    assert_eq!(best.weight() as usize, brute_force(&board));
}

#[test]
fn a_band_gives_the_lead_of_every_lane() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (nrows, ncols) in (1..=band::ROWS).flat_map(|nrows| [1, 32, 45].map(|n| (nrows, n))) {
        let board = random_board(nrows, ncols, &mut rng);
        let mut balances = band::level(ncols);
        balances.as_flattened_mut()[..ncols].fill_with(|| rng.i16(-12..=12));
        let flat = &balances.as_flattened()[..ncols];
        let before = flat.iter().map(|balance| usize::from(balance.unsigned_abs())).sum();
        let (band, mut gains) = (Band::new(&BitMatrix::from(&board), 0..nrows), Gains::new());
        let greatest = band.weigh(&balances, 0, &mut gains);
        assert_eq!(greatest, (0..LANES).map(|lane| gains.of(lane)).max());
        for lane in 0..LANES {
            let face =
                |row, col| if board.get(row, col) == (lane >> row & 1 == 1) { 1 } else { -1 };
            let column = |col| flat[col] + (0..nrows).map(|row| face(row, col)).sum::<i16>();
            let after: usize = (0..ncols).map(|col| usize::from(column(col).unsigned_abs())).sum();
            assert_eq!(band.lead_with(before, gains.of(lane)), after);
        }
    }
}

/// Local search alone finds most answers, and would hide a tree that prunes too much.
#[test]
fn the_tree_finds_the_answer_without_a_head_start() {
    let mut rng = fastrand::Rng::with_seed(4);
    let search = Search::new();
    for nrows in (1..=23).chain([15, 16, 17, 18].repeat(10)) {
        let rows = BitMatrix::from(&random_board(nrows, rng.usize(nrows..40), &mut rng));
        let [pruned, swept] = [(); 2].map(|()| Bounds::start(nrows * rows.ncols(), &search));
        let bands = tree::tabulate(&rows, &pruned, search.memory()).unwrap();
        tree::solve_suffixes(&bands, &pruned, |_, _| {});
        transform::solve(&rows, &swept, search.memory());
        let (pruned, swept) = (pruned.finish(), swept.finish());
        assert_eq!(
            tails_after(&Board::from(&rows), pruned.value()),
            pruned.weight() as usize,
            "{rows:?}"
        );
        assert_eq!(pruned.map(drop), swept.map(drop), "{rows:?}");
    }
}

#[test]
fn overlaps_bound_the_answer_from_both_sides() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let board = random_board(rng.usize(1..9), rng.usize(1..80), &mut rng);
        let bounds = Bounds::start(board.cells().len(), &Search::new());
        overlap::bound(&BitMatrix::from(&board), &bounds);
        bounds.stop(gf2::Stop::Cancelled, None);
        let best = bounds.finish();
        assert!((best.lower_bound()..=best.weight()).contains(&(brute_force(&board) as u64)));
    }
}

#[test]
fn the_transform_is_right_for_every_split_and_width() {
    let (mut rng, search) = (fastrand::Rng::with_seed(6), Search::new());
    for (nrows, inner) in (1..=12).flat_map(|nrows| (0..nrows).map(move |inner| (nrows, inner))) {
        let board = random_board(nrows, rng.usize(1..40), &mut rng);
        let (rows, split) =
            (BitMatrix::from(&board), transform::Split { inner, outer: nrows - inner });
        for weigh in
            [transform::weigh_all_blocks::<i16, i32>, transform::weigh_all_blocks::<i32, i64>]
        {
            let bounds = Bounds::start(board.cells().len(), &search);
            weigh(&rows, split, &bounds, search.memory());
            assert_eq!(
                bounds.finish().weight() as usize,
                brute_force(&board),
                "{inner} inner: {board:?}"
            );
        }
    }
}

/// One repeated column makes the counts and the leads as large as they get.
#[test]
fn the_transform_does_not_overflow() {
    let search = Search::new();
    for (nrows, ncols) in [(64, 8191), (64, 8192), (17, 40_000)] {
        let (rows, bounds) =
            (BitMatrix::zeros(nrows, ncols), Bounds::start(nrows * ncols, &search));
        transform::solve(&rows, &bounds, search.memory());
        assert_eq!(bounds.reached(), nrows * ncols);
    }
}
