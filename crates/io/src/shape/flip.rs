//! Game IDs of Flip, from Simon Tatham's puzzle collection: `WxH[c|r]:MATRIX,GRID`.
//!
//! The board has W columns and H rows. Both parts are bits in hex, high bit first, and padded only
//! at the end. Bit `i·WH + j` of the matrix says that button `i` toggles cell `j`.

use std::ops::Range;

use gf2::BitVec;
use puzzles::Board;

use super::level::{Buttons, Level, Rules};
use super::scanner::Scanner;
use crate::cells::title::is_title;
use crate::cells::token::{Kind, is_separator};
use crate::error::Result;
use crate::quote::chars;

/// The bytes in which a game ID has to start, below its titles, to be recognised.
const LOOKAHEAD: usize = 1 << 12;
/// The hex digits of a 3×3 game's matrix. No word or date has so many in a row.
const SHORTEST_LONE_MATRIX: usize = 21;

impl Scanner<'_> {
    pub(crate) fn starts_with_game_id(&mut self) -> Result<bool> {
        let head = self.peek(LOOKAHEAD)?;
        let is_blank = |line| chars(line).all(|(_, char)| is_separator(char));
        let mut lines = head[..head.len().min(LOOKAHEAD)].split(|&byte| byte == b'\n');
        let first = lines.find(|line| !is_blank(line) && !is_title(line, || is_like_data(line)));
        Ok(first.is_some_and(is_game_id))
    }

    /// Reads a game ID below any titles. `None` at the end of the input.
    pub(crate) fn game_id(&mut self) -> Result<Option<Level>> {
        if self.is_at_end()? {
            return Ok(None);
        }
        self.skip_titles("a game ID", |line| is_like_data(line.text))?;
        self.line("a game ID", |line| {
            parse(line.text)
                .map(Some)
                .map_err(|mistake| line.expected(mistake.span, mistake.expected))
        })
    }
}

/// Neither a row of a drawing nor a game ID, even a mistyped one, may be skipped as a title.
fn is_like_data(bytes: &[u8]) -> bool {
    let is_like_id = |word: &str| {
        let parts = word.trim_end_matches(',').split_once(',');
        parts.is_some_and(|(front, _)| front.starts_with(char::is_numeric) && front.len() > 4)
    };
    let line = String::from_utf8_lossy(bytes);
    !line.contains(|char: char| !char.is_ascii() || (char.is_alphabetic() && !"xX".contains(char)))
        || is_game_id(bytes)
        || line.split_whitespace().take(1).any(is_like_id)
        || has_matrix(&line)
}

/// Whether a game ID's `:MATRIX,GRID`, or hex that is too long for a word, is anywhere in a line.
fn has_matrix(line: &str) -> bool {
    let is_hex = |char: char| char.is_ascii_hexdigit();
    let is_matrix = |part: &str| {
        let after = part.trim_start_matches(is_hex);
        after.len() < part.len()
            && after.strip_prefix(',').is_some_and(|grid| grid.starts_with(is_hex))
    };
    line.split(':').skip(1).any(is_matrix)
        || line.split(|char| !is_hex(char)).any(|run| run.len() >= SHORTEST_LONE_MATRIX)
}

/// The bytes of a line that are at fault, and what was expected in their place.
#[derive(Debug, PartialEq, Eq)]
struct Mistake {
    span: Range<usize>,
    expected: String,
}

/// Whether a line, or the start of one, is meant as a game ID. A title like `5x5: easy` is not.
pub(crate) fn is_game_id(line: &[u8]) -> bool {
    let mut reader = Reader::new(line);
    let (has_size, rest) = (reader.size().is_ok(), reader.rest());
    let has_no_space = !rest.iter().any(u8::is_ascii_whitespace);
    match rest {
        _ if !has_size => false,
        [b'#', seed @ ..] => !seed.is_empty() && has_no_space,
        [b':', parts @ ..] => {
            let digits = parts.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            let has_matrix = digits > 0 && matches!(parts.get(digits), None | Some(b','));
            has_matrix || (has_no_space && parts.contains(&b','))
        }
        _ => false,
    }
}

/// Reads a line that holds one game ID.
fn parse(line: &[u8]) -> Result<Level, Mistake> {
    let mut reader = Reader::new(line);
    let (nrows, ncols) = reader.size()?;
    if reader.rest().starts_with(b"#") {
        return Err(reader.mistake("`:` and a game ID, since only Flip can expand a random seed"));
    }
    reader.expect(b':', "`:` after the size")?;
    let ncells = u128::from(nrows) * u128::from(ncols);
    let toggles = reader.bits(ncells * ncells, "matrix")?;
    reader.expect(b',', "`,` and the grid after the matrix")?;
    let cells = reader.bits(ncells, "grid")?;
    if !reader.rest().is_empty() {
        return Err(reader.mistake("the game ID to end after the grid"));
    }
    let (nrows, ncols) = (nrows as usize, ncols as usize);
    let lights = Board::new(nrows, ncols, cells).expect("the grid was read to this size");
    Ok(Level::new(lights, Rules::Listed(Buttons { nrows, ncols, toggles })))
}

/// What pasting, or a spreadsheet, leaves around an ID.
fn is_padding(char: char) -> bool {
    Kind::of(char) != Kind::Word
}

struct Reader<'a> {
    /// The line, up to the end of the ID.
    text: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    fn new(line: &'a [u8]) -> Self {
        let (mut offset, mut end) = (0, line.len());
        if let Some(first) = line.utf8_chunks().next().map(|chunk| chunk.valid()) {
            offset = first.len() - first.trim_start_matches(is_padding).len();
            if first.len() == line.len() {
                end = first.trim_end_matches(is_padding).len().max(offset);
            }
        }
        Self { text: &line[..end], offset }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    /// Blames the next character.
    fn mistake(&self, expected: &str) -> Mistake {
        let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
        let len = match self.rest() {
            [] => 0,
            [_, more @ ..] => 1 + more.iter().take_while(is_continuation).count(),
        };
        Mistake { span: self.offset..self.offset + len, expected: expected.to_owned() }
    }

    /// Moves past the next byte if it is `wanted`, in either case.
    fn skip(&mut self, wanted: u8) -> bool {
        let is_next = self.rest().first().is_some_and(|byte| byte.eq_ignore_ascii_case(&wanted));
        self.offset += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, wanted: u8, expected: &str) -> Result<(), Mistake> {
        if self.skip(wanted) { Ok(()) } else { Err(self.mistake(expected)) }
    }

    fn take_while(&mut self, is_wanted: impl Fn(&u8) -> bool) -> Range<usize> {
        let start = self.offset;
        self.offset += self.rest().iter().take_while(|byte| is_wanted(byte)).count();
        start..self.offset
    }

    /// The rows and the columns, which the ID has the other way round.
    fn size(&mut self) -> Result<(u32, u32), Mistake> {
        let ncols = self.side("a game ID's width")?;
        self.expect(b'x', "`x` after the width")?;
        let nrows = self.side("a game ID's height")?;
        // The letter says how the matrix was chosen, which the matrix itself makes needless.
        let _ = self.skip(b'c') || self.skip(b'r');
        Ok((nrows, ncols))
    }

    fn side(&mut self, name: &str) -> Result<u32, Mistake> {
        let span = self.take_while(u8::is_ascii_digit);
        if span.is_empty() {
            return Err(self.mistake(name));
        }
        let digits = str::from_utf8(&self.text[span.clone()]).ok();
        let side = digits.and_then(|digits| digits.parse().ok()).filter(|&side| side > 0);
        side.ok_or_else(|| Mistake { span, expected: format!("{name} (from 1 to {})", u32::MAX) })
    }

    /// Reads the hex digits for exactly `count` bits.
    fn bits(&mut self, count: u128, part: &str) -> Result<BitVec, Mistake> {
        let (span, needed) = (self.take_while(u8::is_ascii_hexdigit), count.div_ceil(4));
        if span.len() as u128 != needed {
            if !matches!(self.rest(), [] | [b',', ..]) {
                return Err(self.mistake(&format!("a hex digit of the {part}")));
            }
            let found = span.len();
            let expected = format!("a {part} of length {needed} for this size, not {found}");
            return Err(Mistake { span, expected });
        }
        let values = self.text[span].iter().filter_map(|&digit| char::from(digit).to_digit(16));
        let bits = values.flat_map(|value| [8, 4, 2, 1].map(|bit| value & bit != 0));
        Ok(bits.take(count as usize).collect())
    }
}
