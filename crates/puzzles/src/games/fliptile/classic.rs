//! The classic solver: try every first line of presses, and chase the lights across the board.
//!
//! A light that a line leaves on can only be put out from the next line, so the first line decides
//! all others, and it works if nothing is left on at the far end. What the two halves of a first
//! line leave there adds up, so each half is enumerated alone and the halves are paired by what
//! they leave. Only the first lines that work are chased in full, to count their presses.

use std::mem;

use gf2::{Backend, Best, Monitor, Search};

use crate::board::Board;
use crate::error::Error;
use crate::method::Method;

/// The cells across the board's short side, the first in the lowest bit.
type Line = u32;

/// The lines chased between two looks at the clock: about a tenth of a millisecond.
const LINES_PER_POLL: usize = 1 << 16;

/// The most cells that one press toggles.
const CELLS_PER_PRESS: usize = 5;

pub(super) fn fewest_presses(board: &Board, search: &Search) -> Result<Option<Best<Board>>, Error> {
    let monitor = Monitor::start(search);
    let (width, length) = (board.nrows().min(board.ncols()), board.nrows().max(board.ncols()));
    if width > Line::BITS as usize {
        let reason = format!("the short side is {width}, and at most {} fits", Line::BITS);
        return Err(Error::TooLarge { method: Method::Enumeration, reason });
    }
    // The lights, the best presses and their rival; then a pair of lines for each half line.
    let lines = 3 * length as u128 + (4 << width.div_ceil(2));
    search.memory().check(lines * size_of::<Line>() as u128)?;

    let strip = Strip::new(board);
    let Some(first_lines) = FirstLines::that_clear(&strip) else { return Ok(None) };
    let lower_bound = board.count_ones().div_ceil(CELLS_PER_PRESS);
    let best = Backend::current().run(
        #[inline(always)]
        || lightest(&strip, &first_lines, lower_bound, &monitor),
    );
    Ok(Some(best.map(|presses| strip.to_board(&presses))))
}

/// Chases each first line in full, and keeps the fewest presses.
#[inline(always)]
fn lightest(
    strip: &Strip,
    first_lines: &FirstLines,
    lower_bound: usize,
    monitor: &Monitor,
) -> Best<Vec<Line>> {
    let length = strip.lights.len();
    let (mut best, mut rival, mut fewest) = (vec![0; length], vec![0; length], usize::MAX);
    let mut unpolled = 0;
    for index in 0..first_lines.len() {
        if unpolled >= LINES_PER_POLL {
            unpolled = 0;
            let to_do = (first_lines.len() - index) as f64 / index as f64;
            let time_left = Some(monitor.elapsed().mul_f64(to_do));
            monitor.report(fewest as u64, lower_bound as u64, time_left);
            if let Some(stop) = monitor.should_stop() {
                return Best::bounded(best, fewest as u64, lower_bound as u64)
                    .stopped(stop, time_left);
            }
        }
        unpolled += length;
        let count = strip.chase_into(first_lines.get(index), &mut rival);
        if count < fewest || (count == fewest && strip.reads_earlier(&rival, &best)) {
            fewest = count;
            mem::swap(&mut best, &mut rival);
        }
    }
    Best::canonical(best, fewest as u64)
}

/// A board as lines across its short side.
struct Strip {
    lights: Vec<Line>,
    width: usize,
    lines_are_columns: bool,
}

impl Strip {
    fn new(board: &Board) -> Self {
        let (nrows, ncols) = (board.nrows(), board.ncols());
        let lines_are_columns = ncols > nrows;
        let mut lights = vec![0; nrows.max(ncols)];
        for (row, cells) in board.rows().enumerate() {
            for (index, word) in cells.words().enumerate() {
                if lines_are_columns {
                    for (bit, line) in lights[64 * index..].iter_mut().take(64).enumerate() {
                        *line |= ((word >> bit) as Line & 1) << row;
                    }
                } else {
                    lights[row] = word as Line;
                }
            }
        }
        Self { lights, width: nrows.min(ncols), lines_are_columns }
    }

    fn to_board(&self, lines: &[Line]) -> Board {
        let is_set = |line: usize, bit: usize| lines[line] >> bit & 1 == 1;
        if self.lines_are_columns {
            Board::from_fn(self.width, lines.len(), |row, col| is_set(col, row))
        } else {
            Board::from_fn(lines.len(), self.width, is_set)
        }
    }

    /// What stays lit in a line after its own presses and those of the line before.
    #[inline(always)]
    fn still_lit(&self, lights: Line, presses: Line, before: Line) -> Line {
        let inside = Line::MAX >> (Line::BITS as usize - self.width);
        (lights ^ before ^ presses ^ (presses << 1) ^ (presses >> 1)) & inside
    }

    /// What stays lit in the last line after a chase through `lights`.
    fn leftover(&self, first: Line, lights: impl Iterator<Item = Line>) -> Line {
        let step = |(before, presses), lights| (presses, self.still_lit(lights, presses, before));
        lights.fold((0, first), step).1
    }

    /// Records the presses that follow from `first`, and counts them.
    #[inline(always)]
    fn chase_into(&self, first: Line, record: &mut [Line]) -> usize {
        let (mut before, mut presses, mut count) = (0, first, 0);
        for (slot, &lights) in record.iter_mut().zip(&self.lights) {
            *slot = presses;
            count += presses.count_ones() as usize;
            (before, presses) = (presses, self.still_lit(lights, presses, before));
        }
        count
    }

    /// Whether `a` has the 0 where the two first differ, in the board's own reading order.
    fn reads_earlier(&self, a: &[Line], b: &[Line]) -> bool {
        let differences = a.iter().zip(b).enumerate().filter(|(_, (a, b))| a != b);
        let places = differences.map(|(line, (a, b))| (line, (a ^ b).trailing_zeros() as usize));
        let first =
            places.min_by_key(
                |&(line, bit)| if self.lines_are_columns { (bit, line) } else { (line, bit) },
            );
        first.is_some_and(|(line, bit)| a[line] >> bit & 1 == 0)
    }
}

/// The first lines whose chase leaves nothing lit.
struct FirstLines {
    /// One for each high half that has any.
    samples: Vec<Line>,
    /// The low halves that change nothing at the far end, which give the rest.
    silent: Vec<Line>,
}

impl FirstLines {
    fn that_clear(strip: &Strip) -> Option<Self> {
        let split = strip.width / 2;
        let unpressed = strip.leftover(0, strip.lights.iter().copied());
        let mut lows = every_half(strip, 0..split, 0);
        lows.sort_unstable();
        let complete = |(leftover, high)| {
            let found = lows.binary_search_by_key(&leftover, |&(leftover, _)| leftover).ok()?;
            Some(high | lows[found].1)
        };
        let highs = every_half(strip, split..strip.width, unpressed);
        let samples: Vec<Line> = highs.into_iter().filter_map(complete).collect();
        let silent = lows.iter().map_while(|&(leftover, low)| (leftover == 0).then_some(low));
        (!samples.is_empty()).then(|| Self { samples, silent: silent.collect() })
    }

    fn len(&self) -> u64 {
        self.samples.len() as u64 * self.silent.len() as u64
    }

    #[inline(always)]
    fn get(&self, index: u64) -> Line {
        let count = self.silent.len() as u64;
        self.samples[(index / count) as usize] ^ self.silent[(index % count) as usize]
    }
}

/// Each way to press these cells of the first line, as `(leftover, presses)`.
fn every_half(strip: &Strip, cells: std::ops::Range<usize>, unpressed: Line) -> Vec<(Line, Line)> {
    let mut halves = Vec::with_capacity(1 << cells.len());
    halves.push((unpressed, 0));
    for press in cells.map(|cell| 1 << cell) {
        let change = strip.leftover(press, strip.lights.iter().map(|_| 0));
        for index in 0..halves.len() {
            let (leftover, presses) = halves[index];
            halves.push((leftover ^ change, presses | press));
        }
    }
    halves
}
