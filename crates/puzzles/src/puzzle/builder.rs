//! Describing a game a call at a time.

use std::borrow::Borrow;

use gf2::MemoryLimit;

use super::rules::moves::Move;
use super::spec::{Layout, Spec};
use super::{Puzzle, solver};
use crate::board::Board;
use crate::error::Error;
use crate::size::Size;

/// A [`Spec`] that is filled in a call at a time. Mistakes are reported by [`build`](Self::build).
///
/// Each option is a board whose lit cells are the ones meant.
///
/// ```
/// use puzzles::{Board, Move, Puzzle};
///
/// // Light a ring of eight cells.
/// let ring = Puzzle::grid(3, 3, Move::Plus)
///     .holes("000\n010\n000".parse()?)
///     .target(Board::lit(3, 3))
///     .build()?;
/// let presses = ring.solve(&Board::dark(3, 3))?.solved().unwrap();
/// assert_eq!(presses.to_string(), "111\n101\n111");
/// # Ok::<(), puzzles::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder {
    spec: Spec,
    limit: MemoryLimit,
}

impl Puzzle {
    /// A grid with a button on each cell. Moves are cut off at the edges.
    pub fn grid(nrows: usize, ncols: usize, step: Move) -> PuzzleBuilder {
        PuzzleBuilder::new(nrows, ncols, Layout::Grid).with(|spec| spec.step = Some(step))
    }

    /// A grid whose edges wrap around. A cell that one press reaches twice toggles once.
    pub fn torus(nrows: usize, ncols: usize, step: Move) -> PuzzleBuilder {
        Self::grid(nrows, ncols, step).with(|spec| spec.wrap = true)
    }

    /// An undirected graph in which a press toggles a node and its neighbours.
    ///
    /// Nodes count from 0, and boards are one row. A repeated edge counts once.
    ///
    /// ```
    /// let edges = vec![(0, 1), (1, 2)];
    /// assert_eq!(puzzles::Puzzle::graph(3, &edges).build()?.rank(), 3);
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    pub fn graph(
        nodes: usize,
        edges: impl IntoIterator<Item: Borrow<(usize, usize)>>,
    ) -> PuzzleBuilder {
        let edges = edges.into_iter().map(|edge| *edge.borrow());
        PuzzleBuilder::new(1, nodes, Layout::Graph(edges.collect()))
    }

    /// Any buttons, each the list of the cells that it toggles on a board of this shape.
    ///
    /// Cells count from 0 in reading order, and a repeated one counts once. Presses have the
    /// board's shape if there are as many buttons as cells, and are one row otherwise.
    ///
    /// ```
    /// let puzzle = puzzles::Puzzle::buttons(1, 3, [vec![0, 1], vec![1, 2]]).build()?;
    /// let presses = puzzle.solve(&"101".parse()?)?.solved().unwrap();
    /// assert_eq!(presses.to_string(), "11");
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    pub fn buttons(
        nrows: usize,
        ncols: usize,
        buttons: impl IntoIterator<Item: IntoIterator<Item: Borrow<usize>>>,
    ) -> PuzzleBuilder {
        let lists =
            buttons.into_iter().map(|cells| cells.into_iter().map(|it| *it.borrow()).collect());
        PuzzleBuilder::new(nrows, ncols, Layout::Buttons(lists.collect()))
    }
}

impl PuzzleBuilder {
    fn new(nrows: usize, ncols: usize, layout: Layout) -> Self {
        let spec = Spec { layout, ..Spec::new(Size { nrows, ncols }) };
        Self { spec, limit: MemoryLimit::UNLIMITED }
    }

    fn with(mut self, change: impl FnOnce(&mut Spec)) -> Self {
        change(&mut self.spec);
        self
    }

    /// [Places](Spec::holes) with no light and no button.
    pub fn holes(self, holes: Board) -> Self {
        self.with(|spec| spec.holes = Some(holes))
    }

    /// Buttons that cannot be pressed, in the shape of the presses. Their cells still toggle.
    pub fn locked(self, locked: Board) -> Self {
        self.with(|spec| spec.locked = Some(locked))
    }

    /// Cells whose final state does not matter. Their buttons can still be pressed.
    pub fn ignored(self, ignored: Board) -> Self {
        self.with(|spec| spec.ignored = Some(ignored))
    }

    /// The board to reach, instead of the dark one.
    pub fn target(self, target: Board) -> Self {
        self.with(|spec| spec.target = target.into())
    }

    /// Locks each button whose move would reach past the edge of the grid, so that nothing is cut
    /// off or wraps around.
    ///
    /// ```
    /// use puzzles::Puzzle;
    ///
    /// let pairs = Puzzle::grid(1, 4, "11".parse()?).inside().build()?;
    /// assert_eq!(pairs.solve(&"1001".parse()?)?.solved().unwrap().to_string(), "1110");
    /// assert!(!pairs.solve(&"0001".parse()?)?.is_solved());
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    pub fn inside(self) -> Self {
        self.with(|spec| spec.inside = true)
    }

    /// A cost for each button in reading order, holes and locked ones included.
    /// [`fewest_presses`](Puzzle::fewest_presses) then finds the least total.
    ///
    /// ```
    /// use puzzles::gf2::Search;
    /// use puzzles::{Board, Move, Puzzle};
    ///
    /// let puzzle = Puzzle::grid(1, 2, Move::Plus).costs([3, 5]).build()?;
    /// let best = puzzle.fewest_presses(&Board::lit(1, 2), &Search::new())?.solved().unwrap();
    /// assert_eq!((best.value().to_string(), best.weight(), best.cost()), ("10".into(), 1, 3));
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    pub fn costs(self, costs: impl Into<Vec<u32>>) -> Self {
        self.with(|spec| spec.costs = Some(costs.into()))
    }

    /// Keeps the factoring, and each later call, within `limit`.
    pub fn memory_limit(self, limit: MemoryLimit) -> Self {
        Self { limit, ..self }
    }

    /// Factors the puzzle.
    ///
    /// # Errors
    /// As for [`Spec::build`].
    pub fn build(self) -> Result<Puzzle, Error> {
        self.spec.build(self.limit)
    }

    /// [`build`](Self::build), by sparse elimination even where a quicker solver would do.
    pub(crate) fn build_by_elimination(self) -> Result<Puzzle, Error> {
        self.spec.build_with(self.limit, solver::eliminate)
    }
}

impl From<PuzzleBuilder> for Spec {
    fn from(builder: PuzzleBuilder) -> Self {
        builder.spec
    }
}
