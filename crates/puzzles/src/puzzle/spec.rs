//! A game as plain data, and the one place where that is checked and built.

use std::sync::{Arc, OnceLock};

use gf2::MemoryLimit;

use super::Puzzle;
use super::analysis::Analysis;
use super::rules::Rules;
use super::rules::mask::Mask;
use super::rules::moves::{Move, overhanging};
use super::rules::wiring::Wiring;
use super::solver::{self, Solver};
use crate::board::Board;
use crate::digits::Digits;
use crate::error::{Error, invalid_spec};
use crate::size::Size;

/// The boards that one call holds at once, as when a rectangle and its presses are transposed.
const BOARDS_HELD: u128 = 5;

/// The longest short side of a rectangle that is analysed without a board. It takes about a minute.
const WIDEST_ANALYSED: usize = 1_000_000;

/// A game as plain data, for a program whose users choose the rules.
///
/// [`build`](Self::build) reports whatever does not fit together. Each mask is a board whose lit
/// cells are the ones meant.
///
/// ```
/// use puzzles::gf2::MemoryLimit;
/// use puzzles::{Board, Spec, Target};
///
/// let spec = Spec { wrap: true, target: Target::On, ..Spec::new("3x3".parse()?) };
/// let puzzle = spec.build(MemoryLimit::UNLIMITED)?;
/// assert!(puzzle.solve(&Board::dark(3, 3))?.is_solved());
/// # Ok::<(), puzzles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The size of a board.
    pub size: Size,
    /// How many states a cell has, from 2 to 36. More than two need [`build_dials`](Self::build_dials).
    pub states: u8,
    /// What the buttons are.
    pub layout: Layout,
    /// What a press toggles on a grid. `None` is [`Move::Plus`].
    pub step: Option<Move>,
    /// The edges of a grid wrap around. A cell that one press reaches twice toggles once.
    pub wrap: bool,
    /// A button is locked if its move would reach past the edge of the grid.
    pub inside: bool,
    /// Places with no light and no button. Moves pass over them, and what a board has there is not
    /// read. Listed buttons have no place, so holes leave them all pressable.
    pub holes: Option<Board>,
    /// Buttons that cannot be pressed, in the shape of the presses. Their cells still toggle.
    pub locked: Option<Board>,
    /// Cells whose final state does not matter. Their buttons can still be pressed.
    pub ignored: Option<Board>,
    /// The board to reach.
    pub target: Target,
    /// A cost for each button in reading order, holes and locked ones included.
    pub costs: Option<Vec<u32>>,
}

/// What the buttons of a game are. Cells count from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A button on each cell, which makes the game's [`Move`].
    Grid,
    /// The edges of an undirected graph. A press toggles a node and its neighbours, each once.
    Graph(Vec<(usize, usize)>),
    /// The cells that each button toggles, each once. Presses have the board's shape if there are as
    /// many buttons as cells, and are one row otherwise.
    Buttons(Vec<Vec<usize>>),
    /// The same for a game of Simon Tatham's Flip, whose boards have a 1 for each dark square.
    Flip(Vec<Vec<usize>>),
}

/// The board that a game is to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Every cell 0.
    Off,
    /// Every light on. In [Flip](Layout::Flip) that is the game's own win, with every cell 0.
    On,
    /// Exactly these cells.
    Drawn {
        /// The cells to end as 1.
        lights: Board,
        /// The holes of the drawing, which have to be holes of the game too.
        holes: Option<Board>,
    },
    /// Every cell in this state. Like the two below, it needs [`Spec::build_dials`].
    All(u8),
    /// Every cell in the same state, whichever that is.
    Same,
    /// Exactly these states.
    States {
        /// The state for each cell.
        digits: Digits,
        /// As for [`Drawn`](Self::Drawn).
        holes: Option<Board>,
    },
}

impl From<Board> for Target {
    fn from(lights: Board) -> Self {
        Self::Drawn { lights, holes: None }
    }
}

impl Spec {
    /// The classic game on a grid of this size.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            states: 2,
            layout: Layout::Grid,
            step: None,
            wrap: false,
            inside: false,
            holes: None,
            locked: None,
            ignored: None,
            target: Target::Off,
            costs: None,
        }
    }

    /// Factors the puzzle, and keeps that and each later call within `limit`.
    ///
    /// # Errors
    /// One that names what does not fit together, or [`Error::Algebra`] if the puzzle does not fit
    /// in memory.
    pub fn build(&self, limit: MemoryLimit) -> Result<Puzzle, Error> {
        self.build_with(limit, solver::choose)
    }

    /// The rank and the nullity alone.
    ///
    /// For a plain rectangle with the plus move these come from two polynomials, so no board has to
    /// fit in memory. The time grows with the square of the shorter side, which may be up to a
    /// million. Anything else is [built](Self::build).
    ///
    /// ```
    /// use puzzles::Spec;
    /// use puzzles::gf2::MemoryLimit;
    ///
    /// let (vast, limit) = (Spec::new("9999x999999999".parse()?), MemoryLimit::bytes(1 << 20));
    /// assert!(vast.build(limit).is_err());
    /// assert_eq!(vast.analyze(limit)?.nullity, 64);
    /// # Ok::<(), puzzles::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`build`](Self::build).
    pub fn analyze(&self, limit: MemoryLimit) -> Result<Analysis, Error> {
        let size @ Size { nrows, ncols } = self.size;
        let ncells = nrows.checked_mul(ncols).filter(|&ncells| isize::try_from(ncells).is_ok());
        let bare = Self { step: self.step.clone(), wrap: self.wrap, ..Self::new(size) };
        if let Some(ncells @ 1..) = ncells
            && *self == bare
            && nrows.min(ncols) <= WIDEST_ANALYSED
            && let Some(nullity) = solver::nullity_by_gcd(&self.wiring(limit)?, size)?
        {
            let rank = ncells - nullity;
            return Ok(Analysis { size, ncells, nbuttons: ncells, rank, nullity });
        }
        Ok(self.build(limit)?.analysis())
    }

    pub(super) fn build_with(
        &self,
        limit: MemoryLimit,
        factor: impl FnOnce(&Rules, MemoryLimit) -> Result<Box<dyn Solver>, Error>,
    ) -> Result<Puzzle, Error> {
        let is_binary = matches!(self.target, Target::Off | Target::On | Target::Drawn { .. });
        if self.states != 2 || !is_binary {
            return Err(invalid_spec("these states or this target need `Spec::build_dials`"));
        }
        // This also leaves no number of cells that overflows.
        let ncells = self.size.nrows as u128 * self.size.ncols as u128;
        limit.check(ncells.div_ceil(8) * BOARDS_HELD)?;
        let rules = self.rules(limit)?;
        let solver = Arc::from(factor(&rules, limit)?);
        Ok(Puzzle { rules, solver, limit, quiet_basis: OnceLock::new() })
    }

    pub(super) fn rules(&self, limit: MemoryLimit) -> Result<Rules, Error> {
        self.check_grid_rules()?;
        let (cells, buttons) = (self.size, self.buttons());
        let holes = Mask::new(self.holes.clone(), cells)?;
        let mut locked = Mask::new(self.locked.clone(), buttons)?;
        if self.inside && cells.len() > 0 {
            let edge = self.step().offsets()?.map(|offsets| overhanging(&offsets, cells));
            locked = locked.union(&Mask::new(edge, cells)?);
        }
        if matches!(self.layout, Layout::Grid | Layout::Graph(_)) {
            locked = locked.union(&holes);
        }
        self.costs.as_deref().map_or(Ok(()), |costs| buttons.check_costs(costs))?;
        Ok(Rules {
            cells,
            buttons,
            locked,
            ignored: Mask::new(self.ignored.clone(), cells)?.union(&holes),
            target: Mask::new(self.target_cells(&holes)?, cells)?,
            costs: self.costs.clone(),
            holes,
            wiring: self.wiring(limit)?,
        })
    }

    fn check_grid_rules(&self) -> Result<(), Error> {
        let game = match self.layout {
            Layout::Graph(_) => "a graph",
            Layout::Buttons(_) => "a list of buttons",
            Layout::Flip(_) => "a game of Flip",
            Layout::Grid => return Ok(()),
        };
        if self.step.is_some() || self.wrap || self.inside {
            let reason = format!("{game} has its own moves, so it takes no move, wrap or inside");
            return Err(invalid_spec(reason));
        }
        Ok(())
    }

    fn step(&self) -> &Move {
        self.step.as_ref().unwrap_or(&Move::Plus)
    }

    /// The size of a set of presses.
    fn buttons(&self) -> Size {
        match &self.layout {
            Layout::Buttons(lists) | Layout::Flip(lists) if lists.len() != self.size.len() => {
                Size { nrows: 1, ncols: lists.len() }
            }
            _ => self.size,
        }
    }

    /// The cells to end as 1, if there are any.
    fn target_cells(&self, game_holes: &Mask) -> Result<Option<Board>, Error> {
        let size = self.size;
        let (drawn, lights, holes) = match (&self.target, &self.layout) {
            (Target::Off | Target::All(_) | Target::Same, _) | (Target::On, Layout::Flip(_)) => {
                return Ok(None);
            }
            (Target::On, _) => return Ok(Some(Board::lit(size.nrows, size.ncols))),
            (Target::Drawn { lights, holes }, _) => (lights.size(), Some(lights), holes),
            (Target::States { digits, holes }, _) => (digits.size(), None, holes),
        };
        if drawn != size {
            return Err(invalid_spec(format!("the target is {drawn}, but the board is {size}")));
        }
        let holes = Mask::new(holes.clone(), size)?;
        let Some(hole) = holes.iter().find(|&hole| !game_holes.contains(hole)) else {
            return Ok(lights.cloned());
        };
        let (row, col) = (hole / size.ncols + 1, hole % size.ncols + 1);
        let reason = format!(
            "the target has a hole in row {row}, column {col}, where the board has a light"
        );
        Err(invalid_spec(reason))
    }

    fn wiring(&self, limit: MemoryLimit) -> Result<Wiring, Error> {
        let ncells = self.size.len();
        let check = |what, index, cell| match cell < ncells {
            true => Ok(()),
            false => Err(Error::NoSuchCell { what, index, cell, ncells }),
        };
        let room_for = |count: u128| {
            limit.check(count * size_of::<(usize, usize)>() as u128)?;
            Ok::<_, Error>(Vec::with_capacity(count as usize))
        };
        let mut pairs;
        match &self.layout {
            Layout::Grid => return Wiring::of_move(self.step(), self.size, self.wrap),
            Layout::Buttons(lists) | Layout::Flip(lists) => {
                pairs = room_for(lists.iter().map(|cells| cells.len() as u128).sum())?;
                for (button, cells) in lists.iter().enumerate() {
                    cells.iter().try_for_each(|&cell| check("button", button, cell))?;
                    pairs.extend(cells.iter().map(|&cell| (button, cell)));
                }
            }
            Layout::Graph(edges) => {
                pairs = room_for(ncells as u128 + 2 * edges.len() as u128)?;
                pairs.extend((0..ncells).map(|node| (node, node)));
                for (edge, &(a, b)) in edges.iter().enumerate() {
                    check("edge", edge, a.max(b))?;
                    pairs.extend([(a, b), (b, a)]);
                }
            }
        }
        Wiring::of_pairs(pairs, self.size, self.buttons(), limit)
    }
}
