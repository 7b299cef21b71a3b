//! The lines of judge formats that are neither sizes nor rows of a grid.

use std::ops::Range;

use gf2::{BitVec, Ledger};
use memchr::memmem;

use super::instance::Machine;
use crate::error::Result;
use crate::shape::scanner::{Number, Scanner};
use crate::text::lines::Line;

pub(super) const MACHINE: &str = "a machine, such as `[#..#] (0,3) (1,2) {4,1,1,4}`";

/// A line `I J` of switches from 1 to `count`, as counted from 0. `None` for the closing `0 0`.
pub(super) fn switch_pair(input: &mut Scanner<'_>, count: usize) -> Result<Option<(usize, usize)>> {
    input.line("two switches, or `0 0`", |line| {
        let mut words = line.words();
        let mut number = |name, range| {
            Number::new(name, range).parse(line, words.next().map_or(line.end(), |word| word.span))
        };
        let first = number("a switch, or `0 0`", 0..=count as u64)?;
        let second = match first {
            0 => number("the second half of `0 0`", 0..=0)?,
            _ => number("a switch", 1..=count as u64)?,
        };
        match words.next() {
            Some(word) => Err(line.expected(word.span, "the line to end after two switches")),
            None => Ok((first > 0).then(|| (first as usize - 1, second as usize - 1))),
        }
    })
}

/// Whether a line is meant as a machine, although it has a letter.
pub(super) fn is_machine(line: Line<'_>) -> bool {
    let has = |text: &str| memmem::find(line.text, text.as_bytes()).is_some();
    has("[.") || has("[#") || (has("]") && has("("))
}

/// Reads a machine, whose wiring is charged to `ledger`.
pub(super) fn machine(input: &mut Scanner<'_>, ledger: &mut Ledger) -> Result<Machine> {
    input.line(MACHINE, |line| {
        let mut marks = line.marks_from(0);
        let mut next = || marks.next().map_or(line.end(), |mark| mark.span);
        let is = |mark: &Range<usize>, text: &str| line.text[mark.clone()] == *text.as_bytes();
        let expect = |mark, text, expected| match is(&mark, text) {
            true => Ok(()),
            false => Err(line.expected(mark, expected)),
        };

        expect(next(), "[", MACHINE)?;
        let (mut lights, mut mark) = (BitVec::new(), next());
        while !is(&mark, "]") || lights.is_empty() {
            let read = lights.extend_from_ascii(&line.text[mark.clone()], b'.', b'#');
            if read == 0 || read < mark.len() {
                return Err(
                    line.expected(mark.start + read..mark.end, "a light, `.` or `#`, up to `]`")
                );
            }
            mark = next();
        }

        let (light, mut wiring) =
            (Number::new("`)` or a light", 0..=lights.len() as u64 - 1), Vec::new());
        let mut wire = |light| {
            // The puzzle copies the list.
            let kept = ledger.charge(size_of_val(&light) as u128);
            kept.and_then(|()| ledger.push(&mut wiring, light))
                .map_err(|cause| line.too_large(&cause))
        };
        mark = next();
        while is(&mark, "(") {
            for word in std::iter::repeat_with(&mut next).take_while(|mark| !is(mark, ")")) {
                wire(Some(light.parse(line, word)? as usize))?;
            }
            wire(None)?;
            mark = next();
        }

        if is(&mark, "{") {
            for level in std::iter::repeat_with(&mut next).take_while(|mark| !is(mark, "}")) {
                Number::new("`}` or a number", 0..=u64::MAX).parse(line, level)?;
            }
            expect(next(), "", "the line to end after `}`")?;
        } else {
            expect(mark, "", "`(`, `{` or the end of the line")?;
        }
        Ok(Machine { line: line.number, lights: lights.into(), wiring })
    })
}
