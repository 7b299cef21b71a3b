//! The game that `solve`, `analyze` and `generate` play: on a grid, or with names.
//!
//! Its [`args`] are read once. A [`Game`] then gives the [`Spec`] for each board, and a [`view`] of it.

mod args;
mod cells;
mod view;

use std::path::Path;

use flipsolve_io::{CostTable, Mask, Network, Rules, States};
use puzzles::{Board, Layout, Size, Spec};

use self::args::read_mask;
pub(crate) use self::args::{
    Args, MANY_STATES, NAMED, Shape, maybe_empty, read_dials, read_level, read_names,
    typed_or_in_file,
};
pub(crate) use self::cells::{Cells, Marks};
pub(crate) use self::view::View;
use crate::exit::Result;
use crate::options::Options;
use crate::{search, streams};

pub(crate) struct Game<'a> {
    args: &'a Args,
    options: &'a Options,
    kind: Kind,
}

enum Kind {
    /// These are fitted to each board.
    Grid { locked: Option<Mask>, ignored: Option<Mask>, costs: Option<Box<CostTable>> },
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
                    costs: open(costs)?
                        .map(|input| input.costs().map(Box::new))
                        .transpose()?
                        .inspect(|table| search::set_unit(table.unit())),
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
                        .map(|input| input.named_costs(network.buttons(), false))
                        .transpose()?
                        .inspect(|costs| search::set_unit(costs.unit()))
                        .map(|costs| costs.sizes().to_vec()),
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
        let (size, rules) = shape
            .read(args.many_states(), options)?
            .unwrap_or((Size { nrows: 1, ncols }, Rules::WHOLE_GRID));
        Ok((game, size, rules))
    }

    /// With names, a board is one row without holes.
    pub(crate) fn network(&self) -> Option<&Network> {
        match &self.kind {
            Kind::Grid { .. } => None,
            Kind::Named { network, .. } => Some(network),
        }
    }

    fn states(&self) -> u8 {
        self.args.many_states().map_or(2, States::count)
    }

    pub(crate) fn spec(&self, size: Size, rules: &Rules) -> Result<Spec> {
        let (locked, ignored, costs) = match &self.kind {
            Kind::Grid { locked, ignored, costs } => (locked, ignored, costs),
            Kind::Named { network, locked, ignored, costs } => {
                let (locked, ignored, costs) = (locked.clone(), ignored.clone(), costs.clone());
                return Ok(Spec {
                    states: self.states(),
                    locked,
                    ignored,
                    costs,
                    ..network.builder().into()
                });
            }
        };
        let Size { nrows, ncols } = size;
        let fitted = |mask: &Option<Mask>| {
            mask.as_ref().map(|mask| mask.for_board(nrows, ncols).cloned()).transpose()
        };
        Ok(Spec {
            layout: match rules {
                Rules::Grid { .. } => Layout::Grid,
                Rules::Listed(flip) => Layout::Flip(flip.lists(self.options.memory())?.collect()),
            },
            states: self.states(),
            step: self.args.step.clone(),
            wrap: self.args.wrap,
            inside: self.args.inside,
            holes: rules.holes().cloned(),
            locked: fitted(locked)?,
            ignored: fitted(ignored)?,
            costs: costs
                .as_ref()
                .map(|it| it.for_board(nrows, ncols, rules.holes()))
                .transpose()?,
            ..Spec::new(size)
        })
    }

    pub(crate) fn view<'v>(&'v self, spec: &'v Spec, rules: &'v Rules) -> View<'v> {
        View { network: self.network(), spec, rules }
    }
}
