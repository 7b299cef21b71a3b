//! From a board's rules and the target to a factored puzzle, which is kept for the boards to come.

use flipsolve_io::{Level, Rules};
use puzzles::{Puzzle, Size, Spec, Target};

use super::Args;
use crate::exit::{Failure, Result};
use crate::game::{self, Game, View};
use crate::options::Options;

/// The puzzles that are kept: enough for a pack that mixes its sizes, and quick to look through.
const KEPT_PUZZLES: usize = 16;
/// A puzzle with more cells is kept only until another is needed, as it may fill the memory.
const SMALL_PUZZLE: usize = 1 << 10;

pub(super) struct Games<'a> {
    game: &'a Game<'a>,
    target: Target,
    options: &'a Options,
    /// The oldest first.
    kept: Vec<(Spec, Rules, Puzzle)>,
}

impl<'a> Games<'a> {
    pub(super) fn new(args: &Args, game: &'a Game<'a>, options: &'a Options) -> Result<Self> {
        Ok(Self { game, target: read_target(args, game, options)?, options, kept: Vec::new() })
    }

    pub(super) fn puzzle(&mut self, size: Size, rules: &Rules) -> Result<(&Puzzle, View<'_>)> {
        let known = self.kept.iter().rposition(|kept| kept.0.size == size && kept.1 == *rules);
        if known.is_none() {
            self.kept.retain(|(Spec { size, .. }, ..)| size.nrows * size.ncols <= SMALL_PUZZLE);
            if self.kept.len() == KEPT_PUZZLES {
                self.kept.remove(0);
            }
            let spec = Spec { target: self.target.clone(), ..self.game.spec(size, rules)? };
            let puzzle = spec.build(self.options.memory())?;
            self.kept.push((spec, rules.clone(), puzzle));
        }
        let (spec, rules, puzzle) = &self.kept[known.unwrap_or(self.kept.len() - 1)];
        Ok((puzzle, self.game.view(spec, rules)))
    }
}

fn read_target(args: &Args, game: &Game<'_>, options: &Options) -> Result<Target> {
    match (args.target.as_path(), game.network()) {
        _ if args.is_target("off") => Ok(Target::Off),
        _ if args.is_target("on") => Ok(Target::On),
        (names, Some(network)) => {
            Ok(game::read_names("--target", names, network.lights(), options)?.into())
        }
        (path, None) => match game::read_level("--target", path, args.two_symbols(), options)? {
            Level { lights, rules: Rules::Grid { holes }, .. } => {
                Ok(Target::Drawn { lights, holes })
            }
            _ => Err(Failure::refused("expected a drawn board for --target, found a game ID")),
        },
    }
}
