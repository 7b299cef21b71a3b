//! The printed tables: every route side by side, and elimination against the plain solvers.

use std::hint::black_box;
use std::time::Duration;

use flipsolve_benches::{is_smoke_test, print_header, print_row, race, random_board, ratio, show};
use gf2::Search;
use puzzles::{Board, Method, fliptile};

use crate::cases::Case;
use crate::game::Game;
use crate::{general, plain};

/// The time spent on each row of a table.
const BUDGET: Duration = Duration::from_millis(150);

/// Past this side a dense system with an equation for each cell takes gigabytes.
const LONGEST_DENSE_SIDE: usize = 150;

/// Up to this many cells a `Puzzle` builds tables in place of the polynomial chase.
const MOST_TABLE_CELLS: usize = 128;

/// Past this side a plain solver that tries every first row takes seconds.
const LONGEST_PLAIN_SIDE: usize = 20;

/// One row for each board, with bare numbers in one unit, ready to chart. A route that does not
/// apply, or would take too long, has an empty cell.
///
/// Dense and sparse are gf2's two eliminations on the game's matrix, and polynomial is Fliptile's
/// polynomial chase. Elimination, classic and auto are the library's three methods, and plain is
/// the classic solver a cell at a time.
pub(crate) fn routes() {
    let columns = [
        "Game",
        "Side",
        "Solvable",
        "Dense",
        "Sparse",
        "Elimination",
        "Polynomial",
        "Classic",
        "Auto",
        "Plain",
    ];
    print_header("Elimination against enumeration, in µs", &columns);
    for case in Game::ALL.into_iter().flat_map(Game::cases) {
        let (case, game, side) = (&case, case.game, case.side());
        let (answer, grid) = (case.answer(Method::Auto), plain::grid(&case.board));
        let by = |method| move || black_box(case).answer(method);
        let is_linear_time = matches!(game, Game::Blocks | Game::Lamps);
        let routes: [(bool, &dyn Fn() -> Option<usize>); 7] = [
            (game == Game::Lamps || side <= LONGEST_DENSE_SIDE, &|| general::dense(case)),
            (game != Game::Coins, &|| general::sparse(case)),
            (true, &by(Method::Elimination)),
            (game == Game::Fliptile && side * side > MOST_TABLE_CELLS, &|| {
                general::polynomial(case)
            }),
            (case.can_be_enumerated(), &by(Method::Enumeration)),
            (true, &by(Method::Auto)),
            (is_linear_time || side <= LONGEST_PLAIN_SIDE, &|| plain::answer(game, &grid)),
        ];
        let solvable = if case.is_solvable { "yes" } else { "no" };
        let mut row = vec![game.name().to_owned(), side.to_string(), solvable.to_owned()];
        row.extend(routes.map(|(applies, solve)| {
            let time = || race(BUDGET / 2, [&mut || assert_eq!(solve(), answer)])[0];
            if applies { microseconds(time()) } else { String::new() }
        }));
        print_row(&row);
    }
}

fn microseconds(time: Duration) -> String {
    let value = time.as_secs_f64() * 1e6;
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// Long, thin boards, on which `auto` has to choose well too. Fliptile's are all lit, and have
/// nullities from none to the short side.
pub(crate) fn oblongs() {
    print_header("Oblong boards, in µs", &["Game", "Board", "Elimination", "Classic", "Auto"]);
    let fliptile = [
        (1, 10_000),
        (2, 9_999),
        (4, 9_999),
        (5, 10_007),
        (10_007, 5),
        (8, 23),
        (8, 55),
        (8, 1_007),
        (11, 47),
    ];
    let fliptile = fliptile.into_iter().chain([
        (10, 61),
        (14, 1_000),
        (14, 339),
        (16, 1_000),
        (1_000, 16),
        (20, 1_000),
        (20, 100_000),
    ]);
    let fliptile = fliptile.map(|(nrows, ncols)| (Game::Fliptile, Board::lit(nrows, ncols)));
    let coins = [(2, 1_000), (10, 1_000), (16, 200)];
    let coins = coins.map(|(nrows, ncols)| (Game::Coins, random_board(nrows, ncols, 1)));
    for (game, board) in fliptile.chain(coins).take(if is_smoke_test() { 1 } else { usize::MAX }) {
        let case = &Case { game, board, is_solvable: true };
        let answer = case.answer(Method::Auto);
        let [mut a, mut b, mut c] = [Method::Elimination, Method::Enumeration, Method::Auto]
            .map(|method| move || assert_eq!(case.answer(method), answer));
        let [a, b, c] = race(BUDGET, [&mut a, &mut b, &mut c]).map(microseconds);
        print_row(&[game.name().to_owned(), case.to_string(), a, b, c]);
    }
}

pub(crate) fn baselines() {
    let columns = ["Game", "Board", "Cell by cell", "`elimination`", "Speed-up"];
    print_header("Elimination against the plain classic solvers", &columns);
    let case = |game: Game, side| {
        let case = game.case(if is_smoke_test() { 5 } else { side }, true).expect("it is solvable");
        (plain::grid(&case.board), case)
    };

    let (grid, coins) = case(Game::Coins, 20);
    assert_eq!(plain::answer(Game::Coins, &grid), coins.answer(Method::Elimination));
    print_baseline(&coins, || plain::answer(Game::Coins, black_box(&grid)));

    for side in [14, 15] {
        let (grid, lights) = case(Game::Fliptile, side);
        let best = fliptile::fewest_presses(&lights.board, Method::Elimination, &Search::new());
        let presses = best.expect("the size fits").map(|best| plain::grid(best.value()));
        assert_eq!(plain::fewest_presses(&grid), presses);
        print_baseline(&lights, || plain::fewest_presses(black_box(&grid)));
    }
}

fn print_baseline<R>(case: &Case, baseline: impl Fn() -> R) {
    let [slow, fast] = race(
        4 * BUDGET,
        [&mut || _ = black_box(baseline()), &mut || {
            _ = black_box(case.answer(Method::Elimination))
        }],
    );
    let game = case.game.name().to_owned();
    print_row(&[game, case.to_string(), show(slow), show(fast), ratio(slow, fast)]);
}
