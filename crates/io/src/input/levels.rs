//! The boards of an input: drawings, or games of Flip.

use super::Input;
use crate::cells::alphabet::Alphabet;
use crate::cells::census;
use crate::cells::grid::Grid;
use crate::cells::symbols::Symbols;
use crate::error::Result;
use crate::note::Advice;
use crate::shape::drawing::Drawings;
use crate::shape::level::{Level, Pack};
use crate::shape::scanner::Scanner;

/// The start of the input that is kept, to tell what its symbols are if they turn out unknown.
const HEAD: usize = 1 << 12;

impl<'a> Input<'a> {
    /// Reads the whole input as one board, in these symbols or else the usual ones.
    ///
    /// Lit cells are `1 # * x X`, dark ones `0 . -`, and `_` is a hole. Without `symbols`, a game
    /// of Simon Tatham's Flip is read too.
    pub fn level(self, symbols: Option<Symbols>) -> Result<Level> {
        let mut levels = Levels::new(self.into_scanner()?, symbols)?;
        let level = levels.read()?.ok_or_else(|| levels.scanner.ended("a board"))?;
        levels.scanner.finish().map_err(|error| error.with_help(Advice::ReadPack))?;
        levels.drawings.map_or(Ok(()), |drawings| drawings.finish(&mut levels.scanner))?;
        Ok(level)
    }

    /// Reads a pack of boards one at a time, each as [`level`](Self::level) does.
    ///
    /// Blank lines, titles or their size lines part them, or they are a JSON list.
    pub fn levels(self, symbols: Option<Symbols>) -> Result<Levels<'a>> {
        let mut scanner = self.into_scanner()?;
        scanner.rows.pack = Some(Pack::new(scanner.source().ledger().scope()));
        Levels::new(scanner, symbols)
    }
}

/// The boards of a pack. It ends after an error, and a pack without any board is one.
pub struct Levels<'a> {
    scanner: Scanner<'a>,
    /// `None` for games of Flip.
    drawings: Option<Box<Drawings>>,
    head: Vec<u8>,
    is_first: bool,
    has_ended: bool,
}

impl<'a> Levels<'a> {
    fn new(mut scanner: Scanner<'a>, symbols: Option<Symbols>) -> Result<Self> {
        let alphabet = Alphabet::Board(symbols);
        scanner.rows.skips_fences = alphabet.cell('`').or(alphabet.cell('~')).is_none();
        let is_flip = symbols.is_none() && scanner.starts_with_game_id()?;
        let drawings = (!is_flip).then(|| Box::new(Drawings::new(Grid::new(alphabet, None))));
        let head = scanner.peek(HEAD)?.to_vec();
        Ok(Self { scanner, drawings, head, is_first: true, has_ended: false })
    }

    /// The next board of the input. Of a list of boards it is the last, and the rest are queued.
    #[inline]
    fn read(&mut self) -> Result<Option<Level>> {
        let queued = self.queue().map(|pack| pack.levels.len());
        let mut level = match &mut self.drawings {
            Some(drawings) => drawings
                .read(&mut self.scanner)
                .map_err(|error| census::fit_advice(error, &self.head))?,
            None => self.scanner.game_id()?,
        };
        // The title of a list is that of none of its boards.
        if let Some(title) = self.scanner.take_title()
            && self.queue().map(|pack| pack.levels.len()) == queued
            && let Some(level) = &mut level
        {
            level.title.get_or_insert(title);
        }
        Ok(level)
    }

    fn queue(&mut self) -> Option<&mut Pack> {
        self.scanner.rows.pack.as_mut()
    }

    /// The next board, once no later line can show that it was misread. Boards that are read
    /// ahead for that are queued.
    #[inline]
    fn read_confirmed(&mut self) -> Result<Option<Level>> {
        while let Some(level) = self.read()? {
            self.is_first = false;
            let is_open = self.drawings.as_ref().is_some_and(|it| it.is_open(&self.scanner));
            let Some(pack) = self.queue().filter(|pack| is_open || !pack.levels.is_empty()) else {
                return Ok(Some(level));
            };
            pack.push(level).map_err(|cause| self.scanner.too_large(&cause))?;
            if !is_open {
                return Ok(self.queue().and_then(Pack::pop));
            }
        }
        self.has_ended = true;
        if self.is_first {
            Err(self.scanner.ended("a board"))
        } else {
            Ok(self.queue().and_then(Pack::pop))
        }
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        match self.queue()?.pop() {
            None if !self.has_ended => {
                self.read_confirmed().inspect_err(|_| self.scanner.rows.pack = None).transpose()
            }
            queued => queued.map(Ok),
        }
    }
}
