//! Pauli strings, such as `-XZZX_`: one on each line, or a pasted list of them.

use std::ops::Range;

use gf2::{BitMatrix, BitVec};
use memchr::memchr_iter;

use crate::cells::token::Kind;
use crate::error::Result;
use crate::quote::chars;
use crate::rules::words::comment;
use crate::shape::lists::label_len;
use crate::shape::scanner::Scanner;
use crate::text::lines::Line;
use crate::words::counted;

/// What stim's `repr` puts around a string.
const WRAPPER: &[u8] = b"stim.PauliString";

/// The Pauli string of an X half and a Z half.
pub fn pauli_string(halves: &BitVec) -> String {
    let qubits = halves.len() / 2;
    let index = |at| usize::from(halves.get(at)) + 2 * usize::from(halves.get(qubits + at));
    (0..qubits).map(|at| ['I', 'X', 'Z', 'Y'][index(at)]).collect()
}

/// A letter's X and Z parts.
fn parts(letter: u8) -> Option<[bool; 2]> {
    let letter = letter.to_ascii_uppercase();
    b"I_XYZ".contains(&letter).then(|| [b"XY", b"ZY"].map(|it| it.contains(&letter)))
}

/// The bytes of a label such as `S = ` before a list. A title may have a remark in round brackets.
fn label(line: Line<'_>) -> usize {
    let line = line.uncommented();
    let len = label_len(line);
    let (label, rest) = line.text.split_at(len);
    let is_string = |word: &[u8]| word.len() > 1 && word.iter().all(|it| b"_IXYZ".contains(it));
    let has_string = label.split(|&it| !it.is_ascii_alphanumeric() && it != b'_').any(is_string);
    if !has_string && rest.iter().any(|byte| b"['\"".contains(byte)) { len } else { 0 }
}

/// The words of a line between any label and any comment, each without its sign.
fn words(line: Line<'_>) -> impl Iterator<Item = Range<usize>> {
    let tokens = line.uncommented().tokens_from(label(line));
    let words = tokens.filter(|token| token.kind == Kind::Word).map(|word| word.span);
    let unsigned = words.filter(move |span| &line.text[span.clone()] != WRAPPER).map(move |span| {
        let text = &line.text[span.clone()];
        let sign = ["+", "-", "−"].iter().find(|sign| text.starts_with(sign.as_bytes()));
        let sign = sign.map_or(0, |sign| sign.len());
        let is_imaginary = matches!(text[sign..], [b'i', b'I' | b'X' | b'Y' | b'Z' | b'_', ..]);
        span.start
            + sign
            + usize::from(is_imaginary && !text[sign + 1..].iter().any(u8::is_ascii_lowercase))
            ..span.end
    });
    unsigned.filter(|span| !span.is_empty())
}

fn letters(line: Line<'_>) -> impl Iterator<Item = bool> {
    words(line).flat_map(move |word| line.text[word].iter().map(|&byte| parts(byte).is_some()))
}

/// Whether most of a line is Pauli letters, so that the rest may be slips.
pub(super) fn is_row(line: Line<'_>) -> bool {
    let balance: isize = letters(line).map(|is_letter| if is_letter { 1 } else { -1 }).sum();
    balance > 0 && !words(line).flat_map(|word| &line.text[word]).any(|byte| b"01".contains(byte))
}

/// A line of words, of which none is half made of Pauli letters.
fn is_title(line: Line<'_>) -> bool {
    let could_be_row = |word: Range<usize>| {
        let letters = line.text[word.clone()].iter().filter(|&&byte| parts(byte).is_some());
        word.len() > 1 && 2 * letters.count() >= word.len()
    };
    // Such as `X⊗Z` or `X0*Z1`, which is a row in a notation that is not read.
    let has_only_paulis = letters(line).any(|it| it)
        && !chars(line.text).any(|(_, char)| char.is_alphabetic() && !"IXYZixyz".contains(char));
    !is_row(line)
        && !has_only_paulis
        && !words(line).any(could_be_row)
        && letters(line).filter(|&it| it).count() * 3 <= letters(line).count()
}

/// Whether semicolons part all the words of a line, as a spreadsheet's do.
fn is_csv(line: Line<'_>) -> bool {
    let mut pairs = words(line).zip(words(line).skip(1));
    pairs.all(|(word, next)| line.text[word.end..next.start].contains(&b';'))
}

pub(super) fn read(mut scanner: Scanner<'_>) -> Result<BitMatrix> {
    let (mut matrix, mut room) = (BitMatrix::zeros(0, 0), scanner.room());
    let mut open_lists = 0;
    while let Some(line) = scanner.next_line()? {
        if comment(line).is_some() {
            continue;
        }
        if matrix.nrows() > 0 && label(line) > 0 {
            return Err(line.error(0..label(line), "expected one list of strings, found a second"));
        }
        if matrix.nrows() == 0 && words(line).next().is_some() && is_title(line) {
            scanner.note_as_title();
            continue;
        }
        let count = |bracket| memchr_iter(bracket, line.uncommented().text).count();
        open_lists = (open_lists + count(b'[')).saturating_sub(count(b']'));
        // Spaces, commas and quotes may stand between the letters of a string that is spelt out.
        let is_spelt = words(line).all(|word| word.len() == 1);
        if is_spelt && open_lists > 1 && words(line).next().is_some() {
            return Err(line.expected(line.end(), "`]`, as the letters of a string share one line"));
        }
        let ends: &[u8] = match is_spelt {
            true if is_csv(line) => b"])}",
            true => b";])}",
            false => b",;\"'",
        };
        let parts_strings = |gap: &[u8]| gap.iter().any(|byte| ends.contains(byte));
        let (mut words, mut halves, mut start) =
            (words(line).peekable(), [(); 2].map(|()| BitVec::new()), None);
        while let Some(word) = words.next() {
            let first = *start.get_or_insert(word.start);
            for at in word.clone() {
                let Some(parts) = parts(line.text[at]) else {
                    let len = chars(&line.text[at..]).next().map_or(1, |(span, _)| span.end);
                    return Err(line.expected(at..at + len, "`I`, `X`, `Y`, `Z` or `_`"));
                };
                halves.iter_mut().zip(parts).for_each(|(half, part)| half.push(part));
            }
            match words.peek() {
                Some(next) if !parts_strings(&line.text[word.end..next.start]) => {
                    if is_spelt {
                        continue;
                    }
                    return Err(
                        line.expected(next.clone(), "a comma or a new line between two strings")
                    );
                }
                _ => start = None,
            }
            let [mut row, z] = std::mem::take(&mut halves);
            row.extend_from_slice(&z);
            if matrix.nrows() == 0 {
                matrix = BitMatrix::zeros(0, row.len());
            }
            room.take(16 * row.as_words().len() as u128, line)?;
            if matrix.push_row(&row).is_err() {
                let expected = counted(matrix.ncols() / 2, "qubit");
                let message =
                    format_args!("expected {expected}, as in the first string, found {}", z.len());
                return Err(line.error(first..word.end, message));
            }
        }
    }
    match (matrix.nrows(), open_lists) {
        (0, _) => Err(scanner.ended("a Pauli string")),
        (_, 0) => Ok(matrix),
        _ => Err(scanner.ended("the `]` that closes the list")),
    }
}
