//! stim's detector error models, as its `doc/file_format_dem_detector_error_model.md` describes them.
//!
//! The lines are parsed into steps, which tells the unrolled size before any loop is run.

use std::ops::Range;

use gf2::{MemoryLimit, SparseMatrix};

use crate::error::{Error, Result};
use crate::rules::lines::Room;
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;

/// The most instructions and targets, with the loops unrolled.
const MOST_UNROLLED: u64 = 100_000_000;
/// What each of those takes at most, in the lists of ones and in a matrix.
const UNROLLED_BYTES: u128 = 32;
const LAST_INDEX: u64 = u32::MAX as u64 - 1;
/// What stim's `repr` puts around a model, with three quotes.
pub(super) const WRAPPER: &str = "DetectorErrorModel(";
const QUOTES: [&[u8]; 2] = [b"'''", br#"""""#];

/// A detector error model with its loops unrolled: a column for each `error` line, in order.
///
/// ```
/// let text = "error(0.1) D0 L0\nrepeat 2 {\n  error(0.2) D0 D1\n  shift_detectors 1\n}\n";
/// let model = flipsolve_io::Input::new("chain.dem", text.as_bytes()).detector_model()?;
/// assert_eq!(model.checks.to_dense().to_string(), "110\n011\n001");
/// assert_eq!(model.priors, [0.1, 0.2, 0.2]);
/// # Ok::<(), flipsolve_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetectorModel {
    /// A row for each detector.
    pub checks: SparseMatrix,
    /// A row for each logical observable.
    pub observables: SparseMatrix,
    /// The probability of each error.
    pub priors: Vec<f64>,
}

impl DetectorModel {
    /// The checks and the observables for a [distance](gf2::ErrorModel). As in stim's searches, an
    /// error of probability 0 flips nothing there.
    ///
    /// # Errors
    /// [`gf2::Error::OutOfMemory`].
    pub fn into_faults(self, limit: MemoryLimit) -> Result<[SparseMatrix; 2], gf2::Error> {
        let possible = |matrix: SparseMatrix| {
            if !self.priors.contains(&0.0) {
                return Ok(matrix);
            }
            let ones = matrix.entries().filter(|&(_, col)| self.priors[col] > 0.0);
            SparseMatrix::try_from_entries(matrix.nrows(), matrix.ncols(), ones, limit)
        };
        Ok([possible(self.checks)?, possible(self.observables)?])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Name {
    Error,
    Detector,
    Observable,
    Shift,
    Repeat,
}

impl Name {
    fn of(word: &[u8]) -> Option<Self> {
        let names = [
            ("error", Self::Error),
            ("detector", Self::Detector),
            ("logical_observable", Self::Observable),
            ("shift_detectors", Self::Shift),
            ("repeat", Self::Repeat),
        ];
        names
            .into_iter()
            .find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()))
            .map(|it| it.1)
    }
}

/// Whether a line looks like one of a model. It is taken whole, since a tag may hold a `#`.
pub(super) fn is_meant(line: &str) -> bool {
    let name = line.trim_start().split([' ', '\t', '(', '[']).next().unwrap_or_default();
    let has_digit = || line.contains(|char: char| char.is_ascii_digit());
    Name::of(name.as_bytes()).is_some() && has_digit()
}

/// The matrix that a target is a row of, and that row before any shift.
type Target = (usize, u64);
const DETECTOR: usize = 0;
const OBSERVABLE: usize = 1;

enum Step {
    /// An error with its probability, or without one a declaration.
    Targets {
        prior: Option<f64>,
        targets: Range<usize>,
        line: usize,
    },
    Shift(u64),
    Repeat(u64),
    End,
}

/// A loop whose `}` is still to come.
struct Open {
    /// Its first step and line.
    step: usize,
    line: usize,
    /// How often its body runs in all.
    runs: u64,
}

#[derive(Default)]
struct Program {
    steps: Vec<Step>,
    targets: Vec<Target>,
    open: Vec<Open>,
    unrolled: u64,
}

pub(super) fn read(mut scanner: Scanner<'_>, is_circuit: bool) -> Result<DetectorModel> {
    let (mut program, mut room, file) =
        (Program::default(), scanner.room(), scanner.name().to_owned());
    let (mut is_wrapped, mut is_over) = (false, false);
    while let Some(line) = scanner.next_line()? {
        let text = line.uncommented().text.trim_ascii();
        if is_wrapped && text.strip_suffix(b")").is_some_and(|rest| QUOTES.contains(&rest)) {
            (is_wrapped, is_over) = (false, true);
        } else if is_over && !text.is_empty() {
            return Err(line.expected(0..line.text.len(), "the end of the input"));
        } else if program.steps.is_empty() && opens_wrapper(text) {
            is_wrapped = true;
        } else {
            program.parse(line, &mut room).map_err(|error| match is_circuit {
                true => line
                    .refused("this is a circuit, and not its detector error model")
                    .with_help("`stim analyze_errors --in circuit.stim` converts it"),
                false => error,
            })?;
        }
    }
    if is_wrapped {
        return Err(scanner.ended("the quotes that close the model"));
    }
    if let Some(open) = program.open.last() {
        return Err(scanner.ended(format_args!("the `}}` of the loop on line {}", open.line)));
    }
    program.run(&file, scanner.memory())
}

/// Whether a line is like `model = stim.DetectorErrorModel('''`.
fn opens_wrapper(text: &[u8]) -> bool {
    let mut calls = QUOTES.iter().filter_map(|quotes| text.strip_suffix(*quotes));
    calls.any(|call| call.ends_with(WRAPPER.as_bytes()))
}

impl Program {
    /// Every instruction but `repeat` takes the rest of its line. As in stim, more may follow a brace.
    fn parse(&mut self, line: Line<'_>, room: &mut Room) -> Result<()> {
        let mut cursor = Cursor { line, at: 0 };
        while cursor.peek().is_some() {
            self.add_step(&mut cursor, room)?;
        }
        Ok(())
    }

    fn add_step(&mut self, cursor: &mut Cursor<'_>, room: &mut Room) -> Result<()> {
        let (line, before) = (cursor.line, self.targets.len());
        let runs = self.open.last().map_or(1, |open| open.runs);
        let step = if cursor.skip(b'}') {
            let open = self.open.pop().ok_or_else(|| line.refused("this `}` closes no loop"))?;
            if open.runs == 0 {
                self.steps.truncate(open.step);
                return Ok(());
            }
            Step::End
        } else {
            self.instruction(cursor, runs)?
        };
        self.steps.push(step);
        let size = 1 + (self.targets.len() - before) as u64;
        let unrolled = runs.saturating_mul(size);
        self.unrolled = self.unrolled.saturating_add(unrolled);
        if self.unrolled > MOST_UNROLLED {
            let message = "with its loops unrolled, the model is past the limit of 100 million instructions and targets";
            return Err(line.refused(message));
        }
        let held =
            2 * (size_of::<Step>() + size_of::<Open>() + size as usize * size_of::<Target>());
        room.take(held as u128 + UNROLLED_BYTES * u128::from(unrolled), line)
    }

    fn instruction(&mut self, cursor: &mut Cursor<'_>, runs: u64) -> Result<Step> {
        let (line, first) = (cursor.line, self.targets.len());
        let word = cursor.take(|byte| !b" \t([#".contains(&byte));
        let names = "`error`, `detector`, `logical_observable`, `shift_detectors` or `repeat`";
        let name = Name::of(&line.text[word.clone()])
            .ok_or_else(|| line.expected(cursor.word_from(word.start), names))?;
        cursor.enclosed(b'[', b']')?;
        let (arguments, mut prior) = (cursor.enclosed(b'(', b')')?, None);
        match (name, arguments) {
            (Name::Error, None) => {
                return Err(line.expected(cursor.word(), "a probability in brackets"));
            }
            (Name::Error, Some(span)) => {
                prior = cursor.real(span.clone()).filter(|it| (0.0..=1.0).contains(it));
                prior.ok_or_else(|| line.expected(span, "a probability from 0 to 1"))?;
            }
            (Name::Detector | Name::Shift, Some(span)) => cursor.check_coordinates(span)?,
            (_, Some(span)) => return Err(line.expected(span, "no arguments")),
            (_, None) => {}
        }
        let (kinds, expected): (&[_], _) = match name {
            Name::Shift => {
                let shift = cursor.count("the number of detectors to shift by")?;
                return match cursor.peek() {
                    None => Ok(Step::Shift(shift)),
                    Some(_) => Err(line.expected(cursor.word(), "the line to end")),
                };
            }
            Name::Repeat => {
                let count = cursor.count("the number of repetitions")?;
                if !cursor.skip(b'{') {
                    return Err(line.expected(cursor.word(), "`{`"));
                }
                let (step, runs) = (self.steps.len(), runs.saturating_mul(count));
                self.open.push(Open { step, line: line.number, runs });
                return Ok(Step::Repeat(count));
            }
            Name::Error => (&[DETECTOR, OBSERVABLE], "a target such as `D0` or `L0`"),
            Name::Detector => (&[DETECTOR], "a detector such as `D0`"),
            Name::Observable => (&[OBSERVABLE], "an observable such as `L0`"),
        };
        // A `^` only suggests parts, which add up.
        let mut is_due = name != Name::Error;
        while is_due || cursor.peek().is_some() {
            let word = cursor.word();
            let text = &line.text[word.clone()];
            is_due = text == b"^" && name == Name::Error && !is_due && self.targets.len() > first;
            if !is_due {
                let target = target(text).filter(|(kind, _)| kinds.contains(kind));
                self.targets.push(target.ok_or_else(|| line.expected(word, expected))?);
            }
        }
        Ok(Step::Targets { prior, targets: first..self.targets.len(), line: line.number })
    }

    fn run(&self, file: &str, limit: MemoryLimit) -> Result<DetectorModel> {
        let (mut ones, mut nrows, mut priors) = ([Vec::new(), Vec::new()], [0; 2], Vec::new());
        let (mut at, mut shifts, mut loops) = (0, [0_u64; 2], Vec::new());
        while let Some(step) = self.steps.get(at) {
            at += 1;
            match step {
                Step::Shift(shift) => shifts[DETECTOR] = shifts[DETECTOR].saturating_add(*shift),
                Step::Repeat(count) => loops.push((at, count - 1)),
                Step::End => match loops.last_mut() {
                    Some((start, left @ 1..)) => (at, *left) = (*start, *left - 1),
                    _ => drop(loops.pop()),
                },
                Step::Targets { prior, targets, line } => {
                    for &(kind, index) in &self.targets[targets.clone()] {
                        let row = index.saturating_add(shifts[kind]);
                        if row > LAST_INDEX {
                            let message =
                                format_args!("with its shifts, a target here is past {LAST_INDEX}");
                            return Err(Error::in_line(file, *line, message));
                        }
                        nrows[kind] = nrows[kind].max(row as usize + 1);
                        ones[kind].extend(prior.map(|_| (row as u32, priors.len() as u32)));
                    }
                    priors.extend(*prior);
                }
            }
        }
        let mut matrix = |kind: usize| {
            let ones = std::mem::take(&mut ones[kind])
                .into_iter()
                .map(|(row, col)| (row as usize, col as usize));
            SparseMatrix::try_from_entries(nrows[kind], priors.len(), ones, limit)
                .map_err(|cause| Error::too_large(file, None, &cause))
        };
        Ok(DetectorModel { checks: matrix(DETECTOR)?, observables: matrix(OBSERVABLE)?, priors })
    }
}

fn target(word: &[u8]) -> Option<Target> {
    let (letter, index) = word.split_first()?;
    Some((b"DL".iter().position(|it| it.eq_ignore_ascii_case(letter))?, natural(index)?))
}

/// A number of any length. One past 64 bits is past every limit, and stays so.
fn natural(digits: &[u8]) -> Option<u64> {
    let append =
        |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then(|| digits.iter().fold(0, append))
}

struct Cursor<'a> {
    line: Line<'a>,
    at: usize,
}

impl Cursor<'_> {
    fn take(&mut self, belongs: impl Fn(u8) -> bool) -> Range<usize> {
        let start = self.at;
        self.at += self.line.text[start..].iter().take_while(|&&byte| belongs(byte)).count();
        start..self.at
    }

    /// Moves to the next byte that is no space, and gives it unless it starts a comment.
    fn peek(&mut self) -> Option<u8> {
        self.take(|byte| byte.is_ascii_whitespace());
        self.line.text.get(self.at).copied().filter(|&byte| byte != b'#')
    }

    /// Moves past this mark if it comes next.
    fn skip(&mut self, mark: u8) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += usize::from(is_next);
        is_next
    }

    fn word(&mut self) -> Range<usize> {
        self.peek();
        self.take(|byte| !byte.is_ascii_whitespace() && byte != b'#')
    }

    fn word_from(&mut self, start: usize) -> Range<usize> {
        self.at = start;
        self.word()
    }

    fn count(&mut self, expected: &str) -> Result<u64> {
        self.peek();
        let word = self.take(|byte| !byte.is_ascii_whitespace() && !b"#{".contains(&byte));
        natural(&self.line.text[word.clone()]).ok_or_else(|| self.line.expected(word, expected))
    }

    /// What stands between these brackets, if the first comes next.
    fn enclosed(&mut self, open: u8, close: u8) -> Result<Option<Range<usize>>> {
        if !self.skip(open) {
            return Ok(None);
        }
        let inside = self.take(|byte| byte != close);
        if self.at == self.line.text.len() {
            return Err(self
                .line
                .expected(self.line.end(), format_args!("`{}`", char::from(close))));
        }
        self.at += 1;
        Ok(Some(inside))
    }

    /// stim takes an empty argument for 0.
    fn real(&self, span: Range<usize>) -> Option<f64> {
        match self.line.text[span].trim_ascii() {
            [] => Some(0.0),
            text => str::from_utf8(text).ok()?.parse().ok(),
        }
    }

    fn check_coordinates(&self, span: Range<usize>) -> Result<()> {
        let mut start = span.start;
        for text in self.line.text[span.clone()].split(|&byte| byte == b',') {
            let own = start..start + text.len();
            start = own.end + 1;
            self.real(own.clone()).ok_or_else(|| self.line.expected(own, "a coordinate"))?;
        }
        Ok(())
    }
}
