//! The boards of an input: drawings, or game IDs of Flip with a line each.

use super::Input;
use crate::cells::alphabet::{Alphabet, Symbols};
use crate::cells::grid::Grid;
use crate::error::Result;
use crate::note::Advice;
use crate::shape::drawing::{ONE_BOARD, ONE_OF_A_PACK};
use crate::shape::level::Level;
use crate::shape::scanner::Scanner;

impl<'a> Input<'a> {
    /// Reads the whole input as one board, in these symbols or else the usual ones.
    ///
    /// Lit cells are `1 # * x X`, dark ones `0 . -`, and `_` is a hole. Without `symbols`, a game
    /// of Simon Tatham's Flip is read too.
    pub fn level(self, symbols: Option<Symbols>) -> Result<Level> {
        let Levels { mut scanner, form, .. } = self.levels(symbols)?;
        let level = match form {
            Form::Drawings(mut grid) => scanner.drawing(&mut grid, &ONE_BOARD)?,
            Form::GameIds => scanner.game_id()?,
        };
        let level = level.ok_or_else(|| scanner.ended("a board"))?;
        scanner.finish().map_err(|error| error.with_help(Advice::ReadPack))?;
        Ok(level)
    }

    /// Reads a pack of boards one at a time, each as [`level`](Self::level) does.
    pub fn levels(self, symbols: Option<Symbols>) -> Result<Levels<'a>> {
        let mut scanner = self.into_scanner()?;
        let form = match symbols.is_none() && scanner.starts_with_game_id()? {
            true => Form::GameIds,
            false => Form::Drawings(Box::new(Grid::new(Alphabet::Board(symbols), None))),
        };
        Ok(Levels { scanner, form, is_first: true, has_failed: false })
    }
}

/// The boards of a pack. It ends after an error, and a pack without any board is one.
pub struct Levels<'a> {
    scanner: Scanner<'a>,
    form: Form,
    is_first: bool,
    has_failed: bool,
}

enum Form {
    /// With the grid that each is read through.
    Drawings(Box<Grid>),
    GameIds,
}

impl Iterator for Levels<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        let mut next = match &mut self.form {
            _ if self.has_failed => return None,
            Form::Drawings(grid) => self.scanner.drawing(grid, &ONE_OF_A_PACK).transpose(),
            Form::GameIds => self.scanner.game_id().transpose(),
        };
        if std::mem::take(&mut self.is_first) {
            next.get_or_insert_with(|| Err(self.scanner.ended("a board")));
        }
        self.has_failed = matches!(next, Some(Err(_)));
        next
    }
}
