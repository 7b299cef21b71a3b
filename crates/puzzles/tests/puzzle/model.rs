//! A game as plainly as it can be written, and the checks that hold a `Puzzle` to it.

use std::collections::HashSet;

use fastrand::Rng;
use gf2::{BitMatrix, BitVec, Coset, Proof, Search};
use puzzles::{Board, Move, Outcome, Puzzle, PuzzleBuilder};

/// Up to this nullity the fewest presses are checked against every solution.
const ENUMERATED_NULLITY: usize = 14;

pub(crate) fn random_board(nrows: usize, ncols: usize, one_in: usize, rng: &mut Rng) -> Board {
    Board::from_fn(nrows, ncols, |_, _| rng.usize(..one_in) == 0)
}

fn drawing(nrows: usize, ncols: usize, step: &Move) -> Board {
    match step {
        Move::Plus => "010\n111\n010".parse().unwrap(),
        Move::X => "101\n010\n101".parse().unwrap(),
        Move::Square => Board::lit(3, 3),
        Move::Knight => "01010\n10001\n00100\n10001\n01010".parse().unwrap(),
        Move::Hex => "011\n111\n110".parse().unwrap(),
        Move::Drawn(drawing) => drawing.clone(),
        _ => Board::from_fn(2 * nrows + 1, 2 * ncols + 1, |row, col| row == nrows || col == ncols),
    }
}

/// A row for each cell and a column for each button.
pub(crate) fn grid_matrix(nrows: usize, ncols: usize, step: &Move, wraps: bool) -> BitMatrix {
    let drawing = drawing(nrows, ncols, step);
    let land = |from: usize, mark: usize, side: usize, len: usize| {
        let to = (from + mark) as isize - ((side - 1) / 2) as isize;
        let landed = to.rem_euclid(len as isize);
        (wraps || landed == to).then_some(landed as usize)
    };
    let (height, width) = (drawing.nrows(), drawing.ncols());
    let mut matrix = BitMatrix::zeros(nrows * ncols, nrows * ncols);
    for button in 0..nrows * ncols {
        for mark in drawing.cells().iter_ones() {
            let row = land(button / ncols, mark / width, height, nrows);
            if let Some((row, col)) = row.zip(land(button % ncols, mark % width, width, ncols)) {
                matrix.set(row * ncols + col, button, true);
            }
        }
    }
    matrix
}

pub(crate) struct Model {
    builder: PuzzleBuilder,
    toggles: BitMatrix,
    locked: Board,
    ignored: Board,
    target: Board,
    costs: Vec<u32>,
    /// Whether a hole takes a button with it.
    has_placed_buttons: bool,
}

impl Model {
    pub(crate) fn new(
        builder: PuzzleBuilder,
        nrows: usize,
        ncols: usize,
        toggles: BitMatrix,
    ) -> Self {
        let dark = Board::dark(nrows, ncols);
        let nbuttons = toggles.ncols();
        let locked =
            if nbuttons == nrows * ncols { dark.clone() } else { Board::dark(1, nbuttons) };
        Self {
            builder,
            toggles,
            locked,
            ignored: dark.clone(),
            target: dark,
            costs: vec![1; nbuttons],
            has_placed_buttons: true,
        }
    }

    pub(crate) fn with_listed_buttons(self) -> Self {
        Self { has_placed_buttons: false, ..self }
    }

    pub(crate) fn grid(nrows: usize, ncols: usize, step: &Move, wraps: bool) -> Self {
        let start = if wraps { Puzzle::torus } else { Puzzle::grid };
        let toggles = grid_matrix(nrows, ncols, step, wraps);
        Self::new(start(nrows, ncols, step.clone()), nrows, ncols, toggles)
    }

    /// The same game with some of: holes, locked buttons, ignored cells, a target and costs.
    pub(crate) fn varied(mut self, rng: &mut Rng) -> Self {
        let mut sprinkle = |like: &Board, one_in| match rng.bool() {
            true => random_board(like.nrows(), like.ncols(), one_in, rng),
            false => Board::dark(like.nrows(), like.ncols()),
        };
        let one_in = self.costs.len().clamp(3, 12);
        let holes = sprinkle(&self.target, one_in);
        (self.locked, self.ignored) =
            (sprinkle(&self.locked, one_in), sprinkle(&self.target, one_in));
        self.target = sprinkle(&self.target, 2);
        self.builder = (self.builder.holes(holes.clone()).target(self.target.clone()))
            .locked(self.locked.clone())
            .ignored(self.ignored.clone());
        for hole in holes.cells().iter_ones() {
            let (row, col) = (hole / holes.ncols(), hole % holes.ncols());
            self.ignored.set(row, col, true);
            if self.has_placed_buttons {
                self.locked.set(row, col, true);
            }
            (0..self.toggles.ncols()).for_each(|button| self.toggles.set(hole, button, false));
        }
        if rng.bool() {
            // Small costs make ties and free presses, and large ones pass 32 bits in sum.
            let most = [2, 100, u32::MAX][rng.usize(..3)];
            self.costs.fill_with(|| rng.u32(..=most));
            self.builder = self.builder.costs(self.costs.clone());
        }
        self
    }

    /// The same game without the presses that a plain grid would cut short.
    pub(crate) fn inside(mut self, step: &Move) -> Self {
        let (nrows, ncols) = (self.locked.nrows(), self.locked.ncols());
        let whole = drawing(nrows, ncols, step).count_ones();
        let toggled = grid_matrix(nrows, ncols, step, false).transpose();
        for (button, cells) in toggled.rows().enumerate() {
            if *step != Move::Lines && cells.count_ones() < whole {
                self.locked.set(button / ncols, button % ncols, true);
            }
        }
        Self { builder: self.builder.inside(), ..self }
    }

    fn cost(&self, presses: &BitVec) -> u64 {
        presses.iter_ones().map(|button| u64::from(self.costs[button])).sum()
    }

    /// Plays every set of presses, with no linear algebra.
    pub(crate) fn check_by_brute_force(&self, rng: &mut Rng) {
        let (puzzle, nbuttons) = (self.builder.clone().build().unwrap(), self.costs.len());
        let generated = puzzle.random_boards(rng.u64(..)).next().unwrap();
        for board in [generated, random_board(puzzle.nrows(), puzzle.ncols(), 2, rng)] {
            let wins = |presses: &BitVec| {
                let wrong = (&self.toggles * presses) ^ board.cells() ^ self.target.cells();
                wrong.iter_ones().all(|cell| self.ignored.cells().get(cell))
                    && presses.iter_ones().all(|button| !self.locked.cells().get(button))
            };
            let plays = (0..1 << nbuttons).map(|bits| BitVec::from_int(nbuttons, bits));
            let winning = plays.filter(wins);
            let first = winning.map(|presses| (self.cost(&presses), presses)).min();
            let best = puzzle.fewest_presses(&board, &Search::new()).unwrap().solved();
            assert!(best.as_ref().is_none_or(|best| best.proof() == Proof::Canonical));
            let found = best.map(|best| (best.cost(), best.into_value().into_cells()));
            assert_eq!(found, first, "{:?} on {board:?}", self.builder);
        }
    }

    /// The equations of the cells that matter, and `x = 0` for each locked button.
    fn system(&self) -> BitMatrix {
        let (ncells, nbuttons) = (self.toggles.nrows(), self.toggles.ncols());
        let mut system = self.toggles.clone();
        for cell in self.ignored.cells().iter_ones() {
            (0..nbuttons).for_each(|button| system.set(cell, button, false));
        }
        for button in self.locked.cells().iter_ones() {
            system.push_row(&BitVec::from_fn(nbuttons, |other| other == button)).unwrap();
        }
        assert_eq!(system.nrows(), ncells + self.locked.count_ones());
        system
    }

    pub(crate) fn check(&self, rng: &mut Rng) {
        let (puzzle, system) = (self.builder.clone().build().unwrap(), self.system());
        let context = format!("{:?}", self.builder);
        let quiet: Vec<_> = puzzle.quiet_patterns().map(Board::into_cells).collect();
        let quiet = BitMatrix::from_rows(system.ncols(), &quiet).unwrap();
        assert_eq!(quiet.rref(), system.null_space().rref(), "{context}");
        assert_eq!(puzzle.nullity(), quiet.nrows(), "{context}");
        assert_eq!(puzzle.rank(), system.rank() - self.locked.count_ones(), "{context}");
        assert_eq!(puzzle.analysis().ncells, self.toggles.nrows() - self.ignored.count_ones());

        let is_live =
            |cell, button| !self.ignored.cells().get(cell) && !self.locked.cells().get(button);
        let live =
            BitMatrix::from_fn(self.toggles.nrows(), self.toggles.ncols(), |cell, button| {
                self.toggles.get(cell, button) && is_live(cell, button)
            });
        assert_eq!(puzzle.matrix().unwrap().to_dense(), live, "{context}");

        let (nrows, ncols) = (self.locked.nrows(), self.locked.ncols());
        let presses = Board::from_fn(nrows, ncols, |r, c| !self.locked.get(r, c) && rng.bool());
        let pressed = puzzle.press(&self.target, &presses).unwrap();
        assert_eq!(pressed.cells(), &((&self.toggles * presses.cells()) ^ self.target.cells()));

        let generated = puzzle.random_boards(rng.u64(..)).next().unwrap();
        assert!(puzzle.solve(&generated).unwrap().solved().is_some(), "{context}");
        for board in [pressed, random_board(puzzle.nrows(), puzzle.ncols(), 2, rng)] {
            self.check_board(&puzzle, &system, &board, &context);
        }
    }

    fn check_board(&self, puzzle: &Puzzle, system: &BitMatrix, board: &Board, context: &str) {
        let differs = board.cells() ^ self.target.cells();
        let ignored = self.ignored.cells();
        let change = BitVec::from_fn(differs.len(), |cell| differs.get(cell) && !ignored.get(cell));
        let mut b = change.clone();
        b.resize(system.nrows());
        match puzzle.solve(board).unwrap() {
            Outcome::Solved(presses) => assert_eq!(system * presses.cells(), b, "{context}"),
            Outcome::Unsolvable { witness } => {
                assert!(witness.cells().dot(&change), "{context}");
                assert!(witness.cells().iter_ones().all(|cell| !ignored.get(cell)), "{context}");
                let odd = &self.toggles.transpose() * witness.cells();
                assert!(odd.iter_ones().all(|button| self.locked.cells().get(button)), "{context}");
                return;
            }
        }
        if puzzle.nullity() > ENUMERATED_NULLITY {
            return;
        }
        let coset = Coset::new(system.solve(&b).unwrap(), system.null_space()).unwrap();
        let expected: HashSet<BitVec> = coset.iter().collect();
        let solutions = puzzle.solutions(board).unwrap().solved().unwrap();
        let solutions: Vec<_> = solutions.map(Board::into_cells).collect();
        assert_eq!(solutions.len(), expected.len(), "{context}");
        assert!(HashSet::from_iter(solutions) == expected, "{context}");
        let coset = puzzle.coset(board).unwrap().solved().unwrap();
        assert!(HashSet::from_iter(&coset) == expected, "{context}");

        let first = expected.iter().min_by_key(|presses| (self.cost(presses), *presses)).unwrap();
        let best = puzzle.fewest_presses(board, &Search::new()).unwrap().solved().unwrap();
        assert_eq!(best.value().cells(), first, "{context}");
        assert_eq!((best.weight(), best.proof()), (first.count_ones() as u64, Proof::Canonical));
        assert_eq!((best.cost(), best.lower_bound()), (self.cost(first), self.cost(first)));
    }
}
