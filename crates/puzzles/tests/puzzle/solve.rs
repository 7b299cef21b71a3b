//! Every solver against the model. Sizes lie on both sides of 128 cells, where tables end.

use fastrand::Rng;
use gf2::{BitMatrix, Gf2, Search};
use nalgebra::DMatrix;
use puzzles::{Board, Move, Outcome, Puzzle};

use crate::model::{Model, random_board};

const NAMED: [Move; 6] = [Move::Plus, Move::X, Move::Square, Move::Knight, Move::Lines, Move::Hex];

#[test]
fn plain_rectangles() {
    let mut rng = Rng::with_seed(1);
    let sides = [0, 1, 2, 3, 4, 5, 8, 9, 11, 14, 17, 23];
    let long = [(1, 131), (2, 67), (5, 47), (4, 129), (64, 65)];
    for (nrows, ncols) in sides.into_iter().flat_map(|r| sides.map(|c| (r, c))).chain(long) {
        Model::grid(nrows, ncols, &Move::Plus, false).check(&mut rng);
        Model::grid(ncols, nrows, &Move::Plus, false).check(&mut rng);
    }
}

#[test]
fn every_move_with_holes_locks_and_targets() {
    let mut rng = Rng::with_seed(2);
    let shapes =
        [(0, 3), (1, 1), (1, 4), (2, 2), (4, 3), (8, 16), (1, 130), (70, 2), (13, 15), (24, 27)];
    for ((nrows, ncols), wraps) in
        shapes.into_iter().flat_map(|shape| [(shape, false), (shape, true)])
    {
        let drawn = [(1, 1), (3, 3), (3, 7), (1, 2), (4, 3)]
            .map(|(r, c)| Move::Drawn(random_board(r, c, 2, &mut rng)));
        for step in NAMED.iter().chain(&drawn) {
            Model::grid(nrows, ncols, step, wraps).check(&mut rng);
            Model::grid(nrows, ncols, step, wraps).varied(&mut rng).check(&mut rng);
            Model::grid(nrows, ncols, step, wraps).varied(&mut rng).inside(step).check(&mut rng);
        }
    }
}

#[test]
fn every_combination_of_rules_matches_trying_every_set_of_presses() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..600 {
        let (nrows, ncols) = (rng.usize(1..=3), rng.usize(1..=4));
        let drawn = Move::Drawn(random_board(rng.usize(1..=3), rng.usize(1..=4), 2, &mut rng));
        let step = NAMED.get(rng.usize(..9)).unwrap_or(&drawn);
        let model = Model::grid(nrows, ncols, step, rng.bool()).varied(&mut rng);
        let model = if rng.bool() { model.inside(step) } else { model };
        model.check_by_brute_force(&mut rng);
    }
}

#[test]
fn the_costs_of_a_search_replace_those_of_the_puzzle() {
    let puzzle = Puzzle::grid(1, 2, Move::Plus).costs([3, 5]).build().unwrap().clone();
    let cheapest = |costs| puzzle.fewest_presses(&Board::lit(1, 2), &Search::new().costs(costs));
    assert_eq!(cheapest(&[7, 4]).unwrap().solved().unwrap().cost(), 4);
    assert!(matches!(cheapest(&[7]), Err(puzzles::Error::CostCount { .. })));
}

#[test]
fn graphs_count_a_repeated_edge_once() {
    let mut rng = Rng::with_seed(3);
    for nodes in [0, 1, 2, 5, 6, 64, 128, 129, 500].repeat(3) {
        let edges = Vec::from_iter((0..nodes).map(|_| (rng.usize(..nodes), rng.usize(..nodes))));
        let mut toggles = BitMatrix::identity(nodes);
        for &(a, b) in &edges {
            toggles.set(a, b, true);
            toggles.set(b, a, true);
        }
        let builder = Puzzle::graph(nodes, edges.repeat(2));
        Model::new(builder, 1, nodes, toggles).varied(&mut rng).check(&mut rng);
    }
}

#[test]
fn buttons_need_not_match_the_cells() {
    let mut rng = Rng::with_seed(4);
    let sizes = [(1, 4, 0), (2, 3, 6), (1, 5, 18), (1, 120, 130), (10, 13, 7), (20, 20, 400)];
    for (nrows, ncols, count) in sizes.repeat(4) {
        let mut button =
            |_| Vec::from_iter((0..rng.usize(..7)).map(|_| rng.usize(..nrows * ncols)));
        let buttons = Vec::from_iter((0..count).map(&mut button));
        let toggles =
            BitMatrix::from_fn(nrows * ncols, count, |cell, i| buttons[i].contains(&cell));
        let builder = Puzzle::buttons(nrows, ncols, buttons);
        Model::new(builder, nrows, ncols, toggles)
            .with_listed_buttons()
            .varied(&mut rng)
            .check(&mut rng);
    }
}

#[test]
fn a_hole_locks_no_listed_button_although_they_are_as_many_as_the_cells() {
    let rows_and_columns = Puzzle::buttons(2, 2, [[0, 1], [2, 3], [0, 2], [1, 3]]);
    let puzzle = rows_and_columns.holes("10\n00".parse().unwrap()).build().unwrap();
    let best = puzzle.fewest_presses(&"01\n00".parse().unwrap(), &Search::new()).unwrap();
    assert_eq!((puzzle.analysis().nbuttons, best.solved().unwrap().weight()), (4, 1));
}

#[test]
fn the_chase_agrees_with_peeling_on_rows_of_several_words() {
    let mut rng = Rng::with_seed(5);
    for (nrows, ncols) in [(79, 79), (128, 128), (129, 64), (65, 131), (143, 191), (59, 299)] {
        let chased = Puzzle::grid(nrows, ncols, Move::Plus).build().unwrap();
        let plus = |cell: usize| {
            let (row, col) = (cell / ncols, cell % ncols);
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            let near = [(row, col), (up, col), (row + 1, col), (row, left), (row, col + 1)];
            near.into_iter()
                .filter(move |&(r, c)| r < nrows && c < ncols)
                .map(move |(r, c)| r * ncols + c)
        };
        let peeled = Puzzle::buttons(nrows, ncols, (0..nrows * ncols).map(plus)).build().unwrap();
        assert_eq!(chased.nullity(), peeled.nullity());

        let dark = Board::dark(nrows, ncols);
        assert!(chased.quiet_patterns().all(|quiet| peeled.press(&dark, &quiet).unwrap() == dark));
        for board in
            [peeled.random_boards(1).next().unwrap(), random_board(nrows, ncols, 2, &mut rng)]
        {
            match chased.solve(&board).unwrap() {
                Outcome::Solved(presses) => {
                    assert_eq!(peeled.press(&board, &presses).unwrap(), dark)
                }
                Outcome::Unsolvable { witness } => {
                    assert!(witness.cells().dot(board.cells()));
                    assert_eq!(peeled.press(&dark, &witness).unwrap(), dark);
                }
            }
        }
    }
}

#[test]
fn the_plus_matrix_is_a_kronecker_sum() {
    let band = |n, distance| DMatrix::from_fn(n, n, |i, j| Gf2::from(i.abs_diff(j) == distance));
    for (nrows, ncols) in [(1, 1), (2, 5), (12, 11)] {
        let expected = band(nrows, 1).kronecker(&band(ncols, 0))
            + band(nrows, 0).kronecker(&band(ncols, 1))
            + band(nrows * ncols, 0);
        let puzzle = Puzzle::grid(nrows, ncols, Move::Plus).build().unwrap();
        for (button, column) in expected.column_iter().enumerate() {
            let press = Board::from_fn(nrows, ncols, |row, col| row * ncols + col == button);
            let toggled = puzzle.press(&Board::dark(nrows, ncols), &press).unwrap();
            assert!(toggled.cells().iter().map(Gf2::from).eq(column.iter().copied()));
        }
    }
}

#[test]
fn ties_go_to_the_first_in_reading_order() {
    let puzzle = Puzzle::grid(1, 2, Move::Plus).build().unwrap();
    let best = puzzle.fewest_presses(&Board::lit(1, 2), &Search::new()).unwrap().solved().unwrap();
    assert_eq!(best.value().to_string(), "01");
}

#[test]
fn moves_read_back_as_they_print() {
    for step in NAMED.into_iter().chain([Move::Drawn("010\n011\n000".parse().unwrap())]) {
        assert_eq!(step.to_string().parse(), Ok(step));
    }
}
