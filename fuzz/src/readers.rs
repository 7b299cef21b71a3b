//! The tolerant readers: the same text, however it was saved, has the same meaning.

use std::fmt::Debug;

use flipsolve_io::{Error, Input, Rules};
use gf2::BitVec;
use puzzles::Board;

use crate::library::sparse;
use crate::{MEMORY, Pipe, check_message};

/// A matrix in any format, and a right-hand side. A plain one reads back from its size and rows.
pub fn matrix(data: &[u8]) {
    let Some(matrix) = invariant(data, |input| Ok(sparse(input.matrix(None)?.0))) else { return };
    let (nrows, ncols) = (matrix.nrows(), matrix.ncols());
    if nrows * ncols > 1 << 16 || nrows * ncols == 0 {
        return;
    }
    let dense = matrix.to_dense();
    let clean = format!("{nrows} {ncols}\n{dense}");
    assert_eq!(input(Pipe::whole(clean.as_bytes())).matrix(None).unwrap().0.into_dense(), dense);

    let vector = input(Pipe::whole(data)).vector(nrows * ncols);
    let cells = dense.rows().flat_map(|row| row.iter()).collect();
    assert_eq!(vector.ok(), (nrows == 1 || ncols == 1).then_some(cells));
}

/// One board and a batch, in the usual symbols or named ones. A batch of one is that board.
pub fn board(data: &[u8]) {
    let symbols = data.contains(&b'O').then_some("#O".parse().unwrap());
    let one = invariant(data, |input| input.level(symbols));
    let batch = invariant(data, |input| input.levels(symbols)?.collect::<Result<Vec<_>, _>>());
    if let (Some(one), Some([only])) = (&one, batch.as_deref()) {
        assert_eq!(one, only);
    }
    for level in one.iter().chain(batch.iter().flatten()) {
        let clean = input(Pipe::whole(level.lights.to_string().as_bytes()));
        assert_eq!(clean.level(None).unwrap().lights, level.lights);
    }
}

/// An accepted game ID has the lights and buttons that its digits spell.
pub fn tatham(data: &[u8]) {
    let Some(id) = invariant(data, |input| input.level(None)) else { return };
    let Rules::Listed(buttons) = &id.rules else { return };
    if !data.is_ascii() || data.contains(&b'\n') || data.contains(&b'\r') {
        return;
    }
    let text = str::from_utf8(data).unwrap().trim_matches(|char: char| !char.is_ascii_hexdigit());
    let parts: Vec<_> = text.split([':', ',']).collect();
    let bit = |part: usize, index: usize| {
        u8::from_str_radix(&parts[part][index / 4..][..1], 16).unwrap() << (index % 4) & 8 != 0
    };
    let mut sides = parts[0].split(char::is_alphabetic).map(|side| side.parse().unwrap());
    let (ncols, nrows): (usize, usize) = (sides.next().unwrap(), sides.next().unwrap());
    let cells = nrows * ncols;
    let board = |lit: &dyn Fn(usize) -> bool| {
        Board::new(nrows, ncols, BitVec::from_fn(cells, lit)).unwrap()
    };
    assert_eq!(id.lights, board(&|cell| bit(2, cell)));
    let puzzle = buttons.builder(MEMORY).unwrap().build().unwrap();
    for button in 0..cells {
        let toggled = puzzle.press(&board(&|_| false), &board(&|cell| cell == button));
        assert_eq!(toggled.unwrap(), board(&|cell| bit(1, button * cells + cell)));
    }
}

/// What `read` makes of `data`, which is the same in small pieces, with CR LF, and in UTF-16.
fn invariant<T: PartialEq + Debug>(
    data: &[u8],
    read: impl Fn(Input<'static>) -> Result<T, Error>,
) -> Option<T> {
    let read = |pipe| checked(data, pipe, &read);
    let whole = read(Pipe::whole(data));
    assert_eq!(whole, read(Pipe::trickle(data)), "in small pieces");
    if let Ok(text) = str::from_utf8(data)
        && !text.contains(['\r', '\u{feff}'])
    {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(whole, read(Pipe::whole(&saved)), "as Windows saves it");
    }
    whole.ok()
}

/// What `read` makes of a pipe that holds `data`, with any error checked and in words.
pub(crate) fn checked<T>(
    data: &[u8],
    pipe: Pipe,
    read: impl Fn(Input<'static>) -> Result<T, Error>,
) -> Result<T, String> {
    read(input(pipe)).map_err(|error| {
        check_message(data, error.place().map_or(1, |place| place.line), &error.to_string());
        error.place().inspect(|place| check_note(&place.excerpt[place.span.clone()]));
        error.to_string()
    })
}

fn input(pipe: Pipe) -> Input<'static> {
    Input::new("input", pipe).memory_limit(MEMORY).on_note(|note| check_note(&note.to_string()))
}

fn check_note(note: &str) {
    assert!(!note.contains(char::is_control), "{note:?}");
}
