//! From a board's rules and the target to a factored puzzle, which is kept for the boards to come.

use flipsolve_io::{Level, Rules};
use gf2::MemoryLimit;
use puzzles::{Board, Puzzle};

use super::Args;
use crate::exit::{Failure, Result};
use crate::game::{self, Size};
use crate::options::Options;
use crate::streams::{self, is_stdin};

/// The puzzles that are kept: enough for a pack that mixes its sizes, and quick to look through.
const KEPT_PUZZLES: usize = 16;
/// A puzzle with more cells is kept only until another is needed, as it may fill the memory.
const SMALL_PUZZLE: usize = 1 << 10;

/// The value of `--target`.
pub(super) enum Target {
    Off,
    On,
    Drawn(Level),
}

impl Target {
    pub(super) fn read(args: &Args, options: &Options) -> Result<Self> {
        let board_is_stdin = args.size.is_none() && is_stdin(args.file.as_deref());
        match args.target.as_path() {
            path if path.as_os_str().eq_ignore_ascii_case("off") => Ok(Self::Off),
            path if path.as_os_str().eq_ignore_ascii_case("on") => Ok(Self::On),
            path if is_stdin(Some(path)) && board_is_stdin => {
                Err(Failure::refused("the board and --target cannot both be standard input"))
            }
            path => match streams::open(Some(path), options.memory)?.level(args.symbols)? {
                Level { rules: Rules::Listed(_), .. } => {
                    Err(Failure::refused("expected a drawn board for --target, found a game ID"))
                }
                level => Ok(Self::Drawn(level)),
            },
        }
    }

    /// The cells to light on a board of this size and with these holes, if there are any.
    fn lights(&self, size: Size, rules: &Rules, memory: MemoryLimit) -> Result<Option<Board>> {
        let (lights, holes) = match self {
            Self::Off => return Ok(None),
            Self::On => return size.lit(memory).map(Some),
            Self::Drawn(level) => (&level.lights, level.rules.holes()),
        };
        if Size::of(lights) != size {
            let message = format!("the target is {}, but the board is {size}", Size::of(lights));
            return Err(Failure::refused(message));
        }
        let is_cell = |&place: &usize| rules.holes().is_none_or(|holes| !holes.cells().get(place));
        if let Some(place) = holes.iter().flat_map(|holes| holes.cells().iter_ones()).find(is_cell)
        {
            let (row, col) = (place / size.ncols + 1, place % size.ncols + 1);
            return Err(Failure::refused(format_args!(
                "the target has a hole in row {row}, column {col}, where the board has a light"
            )));
        }
        Ok(Some(lights.clone()))
    }
}

pub(super) struct Games<'a> {
    game: &'a game::Args,
    target: Target,
    memory: MemoryLimit,
    /// The oldest first.
    kept: Vec<(Size, Rules, Puzzle)>,
}

impl<'a> Games<'a> {
    pub(super) fn new(game: &'a game::Args, target: Target, memory: MemoryLimit) -> Self {
        Self { game, target, memory, kept: Vec::new() }
    }

    pub(super) fn puzzle(&mut self, size: Size, rules: &Rules) -> Result<&Puzzle> {
        let known = self.kept.iter().rposition(|kept| kept.0 == size && kept.1 == *rules);
        if let Some(index) = known {
            return Ok(&self.kept[index].2);
        }
        self.kept.retain(|(size, ..)| size.ncells() <= SMALL_PUZZLE);
        if self.kept.len() == KEPT_PUZZLES {
            self.kept.remove(0);
        }
        let puzzle = self.factor(size, rules)?;
        self.kept.push((size, rules.clone(), puzzle));
        Ok(&self.kept[self.kept.len() - 1].2)
    }

    fn factor(&self, size: Size, rules: &Rules) -> Result<Puzzle> {
        let mut builder = match rules {
            Rules::Grid { holes: None } => self.game.builder(size),
            Rules::Grid { holes: Some(holes) } => self.game.builder(size).holes(holes.clone()),
            Rules::Listed(_) if self.game.is_given() => {
                let message = "a game ID has its own moves, so it takes neither --move nor --wrap";
                return Err(Failure::refused(message));
            }
            Rules::Listed(buttons) => buttons.builder(self.memory)?,
        };
        if let Some(target) = self.target.lights(size, rules, self.memory)? {
            builder = builder.target(target);
        }
        Ok(builder.memory_limit(self.memory).build()?)
    }
}
