//! Describing a game, and checking the description.

use std::sync::{Arc, OnceLock};

use gf2::MemoryLimit;

use super::Puzzle;
use super::analysis::Analysis;
use super::rules::Rules;
use super::rules::mask::Mask;
use super::rules::moves::{Move, overhanging};
use super::rules::shape::Shape;
use super::rules::wiring::Wiring;
use super::solver::{self, Solver};
use crate::board::Board;
use crate::error::Error;

/// The boards that one call holds at once, as when a rectangle and its presses are transposed.
const BOARDS_HELD: u128 = 5;

/// The longest short side of a rectangle that is analysed without a board. It takes about a minute.
const WIDEST_ANALYSED: usize = 1_000_000;

/// A [`Puzzle`] that is being described. Mistakes are reported by [`build`](Self::build).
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
    cells: Shape,
    kind: Kind,
    holes: Option<Board>,
    locked: Option<Board>,
    ignored: Option<Board>,
    target: Option<Board>,
    costs: Option<Vec<u32>>,
    is_inside: bool,
    limit: MemoryLimit,
}

#[derive(Clone, Debug)]
enum Kind {
    Grid { step: Move, wraps: bool },
    Graph { edges: Vec<(usize, usize)> },
    Buttons { count: usize, pairs: Vec<(usize, usize)> },
}

impl Puzzle {
    /// A grid with a button on each cell. Moves are cut off at the edges.
    pub fn grid(nrows: usize, ncols: usize, step: Move) -> PuzzleBuilder {
        PuzzleBuilder::new(nrows, ncols, Kind::Grid { step, wraps: false })
    }

    /// A grid whose edges wrap around. A cell that one press reaches twice toggles once.
    pub fn torus(nrows: usize, ncols: usize, step: Move) -> PuzzleBuilder {
        PuzzleBuilder::new(nrows, ncols, Kind::Grid { step, wraps: true })
    }

    /// An undirected graph in which a press toggles a node and its neighbours.
    ///
    /// Nodes count from 0, and boards are one row. A repeated edge counts once.
    pub fn graph(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> PuzzleBuilder {
        PuzzleBuilder::new(1, nodes, Kind::Graph { edges: edges.into_iter().collect() })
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
        buttons: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> PuzzleBuilder {
        let (mut count, mut pairs) = (0, Vec::new());
        for cells in buttons {
            pairs.extend(cells.into_iter().map(|cell| (count, cell)));
            count += 1;
        }
        PuzzleBuilder::new(nrows, ncols, Kind::Buttons { count, pairs })
    }
}

impl PuzzleBuilder {
    fn new(nrows: usize, ncols: usize, kind: Kind) -> Self {
        let (cells, limit) = (Shape { nrows, ncols }, MemoryLimit::UNLIMITED);
        Self {
            cells,
            kind,
            holes: None,
            locked: None,
            ignored: None,
            target: None,
            costs: None,
            is_inside: false,
            limit,
        }
    }

    /// Places with no light and no button. Moves pass over them, and what a board has there is not
    /// read. [Listed buttons](Puzzle::buttons) have no place, so holes leave them all pressable.
    pub fn holes(self, holes: Board) -> Self {
        Self { holes: Some(holes), ..self }
    }

    /// Buttons that cannot be pressed, in the shape of the presses. Their cells still toggle.
    pub fn locked(self, locked: Board) -> Self {
        Self { locked: Some(locked), ..self }
    }

    /// Cells whose final state does not matter. Their buttons can still be pressed.
    pub fn ignored(self, ignored: Board) -> Self {
        Self { ignored: Some(ignored), ..self }
    }

    /// The board to reach, instead of the dark one.
    pub fn target(self, target: Board) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Locks each button whose move would reach past the edge of the grid, so that nothing is cut
    /// off or wraps around. Graphs and listed buttons have no edge.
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
        Self { is_inside: true, ..self }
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
        Self { costs: Some(costs.into()), ..self }
    }

    /// Keeps the factoring, and each later call, within `limit`.
    pub fn memory_limit(self, limit: MemoryLimit) -> Self {
        Self { limit, ..self }
    }

    /// Factors the puzzle.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] for an option of the wrong shape, [`Error::InvalidMove`],
    /// [`Error::NoSuchCell`], [`Error::CostCount`], or [`Error::Algebra`] if the puzzle does not
    /// fit in memory.
    pub fn build(self) -> Result<Puzzle, Error> {
        self.build_with(solver::choose)
    }

    /// The rank and the nullity alone.
    ///
    /// For a plain rectangle with the plus move these come from two polynomials, so no board has to
    /// fit in memory. The time grows with the square of the shorter side, which may be up to a
    /// million. Anything else is [built](Self::build).
    ///
    /// ```
    /// use puzzles::gf2::MemoryLimit;
    /// use puzzles::{Move, Puzzle};
    ///
    /// let vast = Puzzle::grid(9_999, 999_999_999, Move::Plus).memory_limit(MemoryLimit::bytes(1 << 20));
    /// assert!(vast.clone().build().is_err());
    /// assert_eq!(vast.analyze()?.nullity(), 64);
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`build`](Self::build).
    pub fn analyze(self) -> Result<Analysis, Error> {
        let Shape { nrows, ncols } = self.cells;
        let ncells = nrows.checked_mul(ncols).filter(|&ncells| isize::try_from(ncells).is_ok());
        let masks = [&self.holes, &self.locked, &self.ignored, &self.target];
        let is_bare =
            masks.iter().all(|mask| mask.is_none()) && self.costs.is_none() && !self.is_inside;
        if let (Some(ncells @ 1..), Kind::Grid { step, wraps }) = (ncells, &self.kind)
            && is_bare
            && nrows.min(ncols) <= WIDEST_ANALYSED
            && let Some(nullity) =
                solver::nullity_by_gcd(&Wiring::of_move(step, self.cells, *wraps)?, self.cells)?
        {
            return Ok(Analysis { nrows, ncols, ncells, nbuttons: ncells, nullity });
        }
        Ok(self.build()?.analysis())
    }

    /// [`build`](Self::build), by sparse elimination even where a quicker solver would do.
    pub(crate) fn build_by_elimination(self) -> Result<Puzzle, Error> {
        self.build_with(solver::eliminate)
    }

    fn build_with(
        self,
        factor: impl FnOnce(&Rules, MemoryLimit) -> Result<Box<dyn Solver>, Error>,
    ) -> Result<Puzzle, Error> {
        let Self { cells, limit, .. } = self;
        let ncells = cells.nrows as u128 * cells.ncols as u128;
        // This also leaves no number of cells that overflows.
        limit.check(ncells.div_ceil(8) * BOARDS_HELD)?;

        let buttons = match self.kind {
            Kind::Buttons { count, .. } if count != cells.len() => Shape { nrows: 1, ncols: count },
            _ => cells,
        };
        let is_listed = matches!(self.kind, Kind::Buttons { .. });
        let holes = Mask::new(self.holes, cells)?;
        let mut locked = Mask::new(self.locked, buttons)?;
        if let (true, Kind::Grid { step, .. }) = (self.is_inside && ncells > 0, &self.kind) {
            let edge = step.offsets()?.map(|offsets| overhanging(&offsets, cells));
            locked = locked.union(&Mask::new(edge, cells)?);
        }
        self.costs.as_deref().map_or(Ok(()), |costs| buttons.check_costs(costs))?;
        let rules = Rules {
            cells,
            buttons,
            locked: if is_listed { locked } else { locked.union(&holes) },
            ignored: Mask::new(self.ignored, cells)?.union(&holes),
            target: Mask::new(self.target, cells)?,
            costs: self.costs,
            holes,
            wiring: self.kind.into_wiring(cells, buttons, limit)?,
        };
        let solver = Arc::from(factor(&rules, limit)?);
        Ok(Puzzle { rules, solver, limit, quiet_basis: OnceLock::new() })
    }
}

impl Kind {
    fn into_wiring(
        self,
        cells: Shape,
        buttons: Shape,
        limit: MemoryLimit,
    ) -> Result<Wiring, Error> {
        let ncells = cells.len();
        let check = |what, index, cell| match cell < ncells {
            true => Ok(()),
            false => Err(Error::NoSuchCell { what, index, cell, ncells }),
        };
        let pairs = match self {
            Self::Grid { step, wraps } => return Wiring::of_move(&step, cells, wraps),
            Self::Buttons { pairs, .. } => {
                pairs.iter().try_for_each(|&(button, cell)| check("button", button, cell))?;
                pairs
            }
            Self::Graph { edges } => {
                (0..).zip(&edges).try_for_each(|(edge, &(a, b))| check("edge", edge, a.max(b)))?;
                let count = ncells as u128 + 2 * edges.len() as u128;
                limit.check(count * size_of::<(usize, usize)>() as u128)?;
                let mirrored = edges.iter().map(|&(a, b)| (b, a));
                let loops = (0..ncells).map(|node| (node, node));
                edges.iter().copied().chain(mirrored).chain(loops).collect()
            }
        };
        Wiring::of_pairs(pairs, cells, buttons, limit)
    }
}
