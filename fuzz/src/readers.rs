//! The tolerant readers: the same text, however it was saved, has the same meaning.

use std::fmt::Debug;
use std::io::Write;

use flipsolve_io::{Equations, Error, Format, Input, Level, Rules, States, Writer};
use gf2::{BitVec, System};
use puzzles::Board;

use crate::library::sparse;
use crate::{MEMORY, Pipe, check_message};

/// A matrix in any format, and a right-hand side. A plain one reads back from its size and rows.
pub fn matrix(data: &[u8]) {
    if let Some(arrays) = data.strip_prefix(b"npz") {
        return matrix(&npz(arrays));
    }
    let reduced = invariant(data, |input| Ok(sparse(input.mod2(true).matrix(None)?.0)));
    let Some(matrix) = invariant(data, |input| Ok(sparse(input.matrix(None)?.0))) else { return };
    // Only a word such as `10` has a second reading, as a number.
    let is_ambiguous = data.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
    // And a title such as `Code 5` or `1e1` may then be a mistyped row, which is refused.
    let has_number = data.iter().any(|byte| (b'2'..=b'9').contains(byte))
        || data.windows(2).any(|pair| matches!(pair, [b'0' | b'1' | b'.', b'e' | b'E']));
    let is_doubted = reduced.is_none() && has_number;
    if !is_ambiguous && !is_doubted {
        assert_eq!(reduced.as_ref(), Some(&matrix), "mod 2");
    }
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

/// Integers, positions and equations. A solution of written equations, read as such, is its own.
pub fn numbers(data: &[u8]) {
    for format in [Format::Integers, Format::Positions] {
        invariant(data, |input| Ok(sparse(input.matrix(Some(format))?.0)));
    }
    let solved = |input: Input<'static>| {
        let Equations { matrix, sides, names, .. } = input.equations(None)?;
        let values = System::new(matrix, MEMORY).and_then(|system| sides.solve(&system)).ok();
        Ok(values.filter(|_| names.is_some()).map(|values| {
            let mut out = Writer::new(Vec::new());
            out.values(&values, names.as_ref()).unwrap();
            out.into_inner().unwrap()
        }))
    };
    if let Some(Some(printed)) = invariant(data, solved) {
        let again = solved(input(Pipe::whole(&printed))).ok().flatten();
        assert!(again.is_none_or(|again| again == printed));
    }
}

/// One board and a batch, in the usual symbols or named ones. A batch of one is that board.
pub fn board(data: &[u8]) {
    dials(data);
    let symbols =
        ["#O", "⬛👍🏽"].into_iter().find(|pair| data.contains(pair.as_bytes().last().unwrap()));
    let symbols = symbols.map(|pair| pair.parse().unwrap());
    let one = invariant(data, |input| input.level(symbols));
    let batch = invariant(data, |input| input.levels(symbols)?.collect::<Result<Vec<_>, _>>());
    one.iter().for_each(|level| check_game_id(data, level));
    if let (Some(one), Some([only])) = (&one, batch.as_deref()) {
        assert_eq!(one, only);
    }
    for level in one.iter().chain(batch.iter().flatten()) {
        let clean = input(Pipe::whole(level.lights.to_string().as_bytes()));
        assert_eq!(clean.level(None).unwrap().lights, level.lights);
    }
}

/// The same for several states. In digits, every digit of the input is a cell.
fn dials(data: &[u8]) {
    for states in [States::digits(10), States::digits(36), "NE⬆👍🏽".parse().ok()].iter().flatten()
    {
        let one = invariant(data, |input| input.dial_level(states));
        let batch =
            invariant(data, |input| input.dial_levels(states)?.collect::<Result<Vec<_>, _>>());
        let Some(one) = one else { continue };
        assert_eq!(batch.as_deref(), Some(std::slice::from_ref(&one)));
        let is_plain = |byte: &u8| byte.is_ascii_digit() || b" \t\n,;|/[]()".contains(byte);
        if states.count() == 10 && data.iter().all(is_plain) {
            let digits = data.iter().filter(|byte| byte.is_ascii_digit()).map(|byte| byte - b'0');
            assert_eq!(one.digits.cells(), digits.collect::<Vec<_>>());
        }
    }
}

/// An accepted game ID has the lights and buttons that its digits spell.
fn check_game_id(data: &[u8], id: &Level) {
    let Rules::Listed(buttons) = &id.rules else { return };
    if !data.iter().all(|byte| byte.is_ascii_alphanumeric() || b":,".contains(byte)) {
        return;
    }
    let text = str::from_utf8(data).unwrap().trim_matches(|char: char| !char.is_ascii_hexdigit());
    let parts: Vec<_> = text.split([':', ',']).collect();
    let bit = |part: usize, index: usize| {
        u8::from_str_radix(&parts[part][index / 4..][..1], 16).unwrap() << (index % 4) & 8 != 0
    };
    let mut sides = parts[0].split(char::is_alphabetic).map(|side| side.parse().ok());
    let ncols: usize = sides.next().flatten().unwrap();
    let nrows = sides.next().flatten().unwrap_or(ncols);
    let cells = nrows * ncols;
    let board = |lit: &dyn Fn(usize) -> bool| {
        Board::new(nrows, ncols, BitVec::from_fn(cells, lit)).unwrap()
    };
    assert_eq!(id.lights, board(&|cell| bit(2, cell)));
    let puzzle =
        puzzles::Puzzle::buttons(nrows, ncols, buttons.lists(MEMORY).unwrap()).build().unwrap();
    for button in 0..cells {
        let toggled = puzzle.press(&board(&|_| false), &board(&|cell| cell == button));
        assert_eq!(toggled.unwrap(), board(&|cell| bit(1, button * cells + cell)));
    }
}

/// What `read` makes of `data`, which is the same in small pieces, with CR LF, and in UTF-16.
pub(crate) fn invariant<T: PartialEq + Debug>(
    data: &[u8],
    read: impl Fn(Input<'static>) -> Result<T, Error>,
) -> Option<T> {
    let read = |pipe| checked(data, pipe, &read);
    let whole = read(Pipe::whole(data));
    assert_eq!(whole, read(Pipe::trickle(data)), "in small pieces");
    if let Ok(text) = str::from_utf8(data)
        && !text.contains(['\r', '\u{feff}', '\0'])
        && !text.starts_with("PK")
        && !whole.as_ref().is_err_and(|error| error.contains("expected text"))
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

/// An archive as scipy saves one. A fuzzer could not keep its checksums and lengths right.
///
/// The first byte picks the layout, and the rest are the arrays, with 255 between them.
fn npz(data: &[u8]) -> Vec<u8> {
    let layout = ["csr", "csc", "coo"][data.first().map_or(0, |&byte| usize::from(byte) % 3)];
    let indices = if layout == "coo" { ["row", "col"] } else { ["indices", "indptr"] };
    let arrays = ["shape", "data"]
        .into_iter()
        .chain(indices)
        .zip(data.get(1..).unwrap_or_default().split(|&byte| byte == 255));
    let arrays =
        arrays.map(|(name, bytes)| (name, format!("'|i1', 'shape': ({},)", bytes.len()), bytes));
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, kind, bytes) in
        arrays.chain([("format", "'|S3', 'shape': ()".into(), layout.as_bytes())])
    {
        let header = format!("{{'fortran_order': False, 'descr': {kind}}}\n");
        let name = format!("{name}.npy");
        let (mut entry, config) = zip.new_file(name.as_str()).start().unwrap();
        let mut member = config.wrap(&mut entry);
        member
            .write_all(
                &[b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), bytes]
                    .concat(),
            )
            .unwrap();
        let (_, descriptor) = member.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}

fn check_note(note: &str) {
    assert!(!note.contains(char::is_control), "{note:?}");
}
