//! The boards of an input: drawings, or games of Flip.

use super::Input;
use crate::cells::alphabet::Alphabet;
use crate::cells::census;
use crate::cells::grid::Grid;
use crate::cells::symbols::Symbols;
use crate::error::{Error, Result};
use crate::note::Advice;
use crate::shape::drawing::Drawings;
use crate::shape::level::{Level, Pack};
use crate::shape::scanner::Scanner;

/// The start of the input that is kept, to tell what its symbols are if they turn out unknown.
const HEAD: usize = 1 << 12;
/// Boards with sizes that have to fit before the first is given, as the rest confirms that reading.
const CONFIRMING: usize = 1 << 10;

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
    /// How the pack ends, once that has been read.
    ending: Option<Option<Error>>,
}

impl<'a> Levels<'a> {
    fn new(mut scanner: Scanner<'a>, symbols: Option<Symbols>) -> Result<Self> {
        let alphabet = Alphabet::Board(symbols);
        scanner.rows.skips_fences = alphabet.cell('`').or(alphabet.cell('~')).is_none();
        let is_flip = symbols.is_none() && scanner.starts_with_game_id()?;
        let drawings = (!is_flip).then(|| Box::new(Drawings::new(Grid::new(alphabet, None))));
        let head = scanner.peek(HEAD)?.iter().copied().take(HEAD).collect();
        Ok(Self { scanner, drawings, head, is_first: true, ending: None })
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

    /// Queues a board that was read, or notes how the pack ends.
    fn hold(&mut self, read: Result<Option<Level>>) {
        let queued = read.and_then(|level| match level.zip(self.queue()) {
            Some((level, pack)) => {
                pack.push(level).map(|()| true).map_err(|cause| self.scanner.too_large(&cause))
            }
            None => Ok(false),
        });
        self.ending = match queued {
            Ok(true) => None,
            Ok(false) => Some(None),
            Err(error) => Some(Some(error)),
        };
    }

    /// Reads ahead while the boards so far may yet turn out to be misread. If they do, none is given.
    fn confirm(&mut self) {
        let drawings = self.drawings.as_mut();
        let (count, has_sizes) =
            drawings.map_or((None, false), |it| (it.maybe_count.take(), it.has_sizes()));
        let mut left = if has_sizes { CONFIRMING } else { 0 };
        let is_open = left > 0 || self.scanner.awaits_dark_cell();
        while self.ending.is_none() && (left > 0 || self.scanner.awaits_dark_cell()) {
            let read = self.read();
            self.hold(read);
            left = left.saturating_sub(1);
        }
        let count = count.filter(|count| self.starts_with_count(count.boards));
        if let Some(count) = &count {
            self.ending = Some(Some(count.refusal()));
        }
        if matches!(self.ending, Some(Some(_)))
            && (is_open || count.is_some())
            && let Some(pack) = self.queue()
        {
            pack.levels.clear();
        }
    }

    /// Whether the first line, which is cells, is also the `count` of the boards: it is a board of
    /// one row among taller ones, or it makes the first board taller than all the others.
    fn starts_with_count(&mut self, count: usize) -> bool {
        let height = |levels: &mut Self, index| {
            levels.queue()?.levels.get(index).map(|level: &Level| level.lights.nrows())
        };
        let Some(first) = height(self, 0) else { return false };
        let total = if first == 1 { count + 1 } else { count };
        for index in 1..=total {
            if height(self, index).is_none() && self.ending.is_none() {
                let read = self.read();
                self.hold(read);
            }
            match height(self, index) {
                None => return index == total && index > 1 && matches!(self.ending, Some(None)),
                Some(nrows) if (first == 1 && nrows > 1) || nrows + 1 == first => {}
                Some(_) => break,
            }
        }
        false
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Result<Level>> {
        if self.ending.is_none() && self.queue()?.levels.is_empty() {
            match self.read() {
                // Most boards come one at a time, and need no queue.
                Ok(Some(level))
                    if !self.is_first
                        && !self.scanner.awaits_dark_cell()
                        && self.queue()?.levels.is_empty() =>
                {
                    return Some(Ok(level));
                }
                read => self.hold(read),
            }
        }
        if std::mem::take(&mut self.is_first) || self.scanner.awaits_dark_cell() {
            self.confirm();
            if self.queue()?.levels.is_empty() && matches!(self.ending, Some(None)) {
                self.ending = Some(Some(self.scanner.ended("a board")));
            }
        }
        self.queue()?.pop().map(Ok).or_else(|| self.ending.as_mut()?.take().map(Err))
    }
}
