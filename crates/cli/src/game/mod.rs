//! The game that `solve`, `analyze` and `generate` play: on a grid, or with names.
//!
//! Its [`args`] are read once. A [`Game`] then gives the puzzle for each board, and a [`view`] of it.

mod args;
mod size;
mod view;

use std::path::Path;

use flipsolve_io::{CostTable, Mask, Network, Rules};
use puzzles::{Board, Move, Puzzle, PuzzleBuilder};

use self::args::read_mask;
pub(crate) use self::args::{Args, NAMED, Shape, maybe_empty, read_level, read_names};
pub(crate) use self::size::Size;
pub(crate) use self::view::View;
use crate::exit::{Failure, Result};
use crate::options::Options;
use crate::streams;

pub(crate) struct Game<'a> {
    args: &'a Args,
    options: &'a Options,
    kind: Kind,
}

enum Kind {
    /// These are fitted to each board.
    Grid { locked: Option<Mask>, ignored: Option<Mask>, costs: Option<CostTable> },
    Named {
        network: Box<Network>,
        locked: Option<Board>,
        ignored: Option<Board>,
        costs: Option<Vec<u32>>,
    },
}

impl<'a> Game<'a> {
    pub(crate) fn read(args: &'a Args, costs: Option<&Path>, options: &'a Options) -> Result<Self> {
        let open =
            |path: Option<&Path>| path.map(|path| streams::open(Some(path), options)).transpose();
        let graph = open(args.graph.as_deref())?.map(|input| input.graph());
        let network = graph.or(open(args.buttons.as_deref())?.map(|input| input.buttons()));
        let (locked, ignored) = (args.locked.as_deref(), args.ignore.as_deref());
        let kind = match network.transpose()? {
            None => {
                let mask = |flag, value: Option<_>| {
                    value.map(|value| read_mask(flag, value, options)).transpose()
                };
                Kind::Grid {
                    locked: mask("--locked", locked)?,
                    ignored: mask("--ignore", ignored)?,
                    costs: open(costs)?.map(|input| input.costs()).transpose()?,
                }
            }
            Some(network) => {
                let some = |flag, value: Option<_>, names| {
                    value.map(|value| read_names(flag, value, names, options)).transpose()
                };
                Kind::Named {
                    locked: some("--locked", locked, network.buttons())?,
                    ignored: some("--ignore", ignored, network.lights())?,
                    costs: open(costs)?
                        .map(|input| input.named_costs(network.buttons()))
                        .transpose()?,
                    network: Box::new(network),
                }
            }
        };
        Ok(Self { args, options, kind })
    }

    /// The game of a command that needs no lights, with the size and the rules of its boards.
    pub(crate) fn with_shape(
        args: &'a Args,
        shape: &Shape,
        options: &'a Options,
    ) -> Result<(Self, Size, Rules)> {
        shape.check(args)?;
        let game = Self::read(args, None, options)?;
        let ncols = game.network().map_or(0, |network| network.lights().count());
        let (size, rules) =
            shape.read(options)?.unwrap_or((Size { nrows: 1, ncols }, Rules::WHOLE_GRID));
        Ok((game, size, rules))
    }

    /// With names, a board is one row without holes.
    pub(crate) fn network(&self) -> Option<&Network> {
        match &self.kind {
            Kind::Grid { .. } => None,
            Kind::Named { network, .. } => Some(network),
        }
    }

    pub(crate) fn builder(&self, size: Size, rules: &Rules) -> Result<PuzzleBuilder> {
        let (mut builder, costs) = match &self.kind {
            Kind::Named { network, costs, .. } => (network.builder(), costs.clone()),
            Kind::Grid { costs, .. } => {
                let fitted =
                    |table: &CostTable| table.for_board(size.nrows, size.ncols, rules.holes());
                (self.on_grid(size, rules)?, costs.as_ref().map(fitted).transpose()?)
            }
        };
        let View { locked, ignored, .. } = self.view(size, rules)?;
        builder = locked.into_iter().cloned().fold(builder, PuzzleBuilder::locked);
        builder = ignored.into_iter().cloned().fold(builder, PuzzleBuilder::ignored);
        builder = costs.into_iter().fold(builder, PuzzleBuilder::costs);
        Ok(builder.memory_limit(self.options.memory()))
    }

    fn on_grid(&self, Size { nrows, ncols }: Size, rules: &Rules) -> Result<PuzzleBuilder> {
        let Args { step, wrap, inside, .. } = self.args;
        if let Rules::Listed(buttons) = rules {
            if step.is_some() || *wrap || *inside {
                let message = "a game ID has its own moves, so it takes neither --move nor --wrap nor --inside";
                return Err(Failure::refused(message));
            }
            return Ok(buttons.builder(self.options.memory())?);
        }
        let start = if *wrap { Puzzle::torus } else { Puzzle::grid };
        let builder = start(nrows, ncols, step.clone().unwrap_or_default());
        let builder = if *inside { builder.inside() } else { builder };
        Ok(rules.holes().into_iter().cloned().fold(builder, PuzzleBuilder::holes))
    }

    pub(crate) fn view<'v>(&'v self, size: Size, rules: &'v Rules) -> Result<View<'v>> {
        let fitted = |mask: &'v Option<Mask>| {
            mask.as_ref().map(|mask| mask.for_board(size.nrows, size.ncols)).transpose()
        };
        let (locked, ignored) = match &self.kind {
            Kind::Grid { locked, ignored, .. } => (fitted(locked)?, fitted(ignored)?),
            Kind::Named { locked, ignored, .. } => (locked.as_ref(), ignored.as_ref()),
        };
        let is_hexagonal = matches!(self.args.step, Some(Move::Hex));
        Ok(View { network: self.network(), rules, locked, ignored, is_hexagonal })
    }
}
