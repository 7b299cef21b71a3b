//! From a board's rules and the target to a factored puzzle, which is kept for the boards to come.

use flipsolve_io::{Level, Rules};
use gf2::MemoryLimit;
use puzzles::{Board, Puzzle};

use super::Args;
use crate::exit::{Failure, Result};
use crate::game::{self, Game, Size};
use crate::options::Options;

/// The puzzles that are kept: enough for a pack that mixes its sizes, and quick to look through.
const KEPT_PUZZLES: usize = 16;
/// A puzzle with more cells is kept only until another is needed, as it may fill the memory.
const SMALL_PUZZLE: usize = 1 << 10;

/// The value of `--target`.
enum Target {
    Off,
    On,
    Drawn(Level),
}

impl Target {
    fn read(args: &Args, game: &Game<'_>, options: &Options) -> Result<Self> {
        match (args.target.as_path(), game.network()) {
            (path, _) if path.as_os_str().eq_ignore_ascii_case("off") => Ok(Self::Off),
            (path, _) if path.as_os_str().eq_ignore_ascii_case("on") => Ok(Self::On),
            (names, Some(network)) => {
                let lights = game::read_names("--target", names, network.lights(), options)?;
                Ok(Self::Drawn(Level::new(lights, Rules::WHOLE_GRID)))
            }
            (path, None) => match game::read_level("--target", path, args.symbols, options)? {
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
    game: &'a Game<'a>,
    target: Target,
    options: &'a Options,
    /// The oldest first.
    kept: Vec<(Size, Rules, Puzzle)>,
}

impl<'a> Games<'a> {
    pub(super) fn new(args: &Args, game: &'a Game<'a>, options: &'a Options) -> Result<Self> {
        Ok(Self { game, target: Target::read(args, game, options)?, options, kept: Vec::new() })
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
        let target = self.target.lights(size, rules, self.options.memory())?;
        let builder = self.game.builder(size, rules)?;
        let puzzle = target.into_iter().fold(builder, puzzles::PuzzleBuilder::target).build()?;
        self.kept.push((size, rules.clone(), puzzle));
        Ok(&self.kept[self.kept.len() - 1].2)
    }
}
