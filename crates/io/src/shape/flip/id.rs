//! A game ID, `W[xH][c|r]:MATRIX,GRID`, alone or after the `#` of a link.
//!
//! The board has W columns and H rows. Both parts are bits in hex, high bit first, and padded only
//! at the end. Bit `i·WH + j` of the matrix says that button `i` toggles cell `j`.

use std::ops::Range;

use gf2::BitVec;
use puzzles::Board;

use crate::cells::token::Kind;
use crate::quote::first_char;
use crate::shape::level::{Buttons, Level, Rules};

/// The bytes in which the `#` of a link has to stand.
const LONGEST_LINK: usize = 512;

/// The bytes of a line that are at fault, and what was expected in their place.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Mistake {
    pub(super) span: Range<usize>,
    pub(super) expected: String,
}

/// Whether a line, or the start of one, is meant as a game ID. A title like `5x5: easy` is not.
pub(super) fn starts(line: &[u8]) -> bool {
    let mut reader = Reader::new(line);
    let start = reader.offset;
    if reader.size().is_err() {
        return false;
    }
    // A number alone is far more often that of a level.
    let is_bare = line[start..reader.offset].iter().all(u8::is_ascii_digit);
    let has_no_space = !reader.rest().iter().any(u8::is_ascii_whitespace);
    if reader.skip_mark(b'#') {
        return !is_bare && !reader.rest().is_empty() && has_no_space;
    }
    if !reader.skip_mark(b':') {
        return false;
    }
    let digits = reader.take_while(u8::is_ascii_hexdigit).len();
    let (is_cut_off, has_comma) = (reader.rest().is_empty(), reader.skip_mark(b','));
    match is_bare {
        true => {
            (is_cut_off && digits > 20)
                || (digits > 0 && has_comma && reader.rest().iter().all(u8::is_ascii_hexdigit))
        }
        false => {
            (digits > 0 && (is_cut_off || has_comma))
                || (has_no_space && (has_comma || reader.rest().contains(&b',')))
        }
    }
}

/// Reads a line that holds one game ID.
pub(super) fn parse(line: &[u8]) -> Result<Level, Mistake> {
    let mut reader = Reader::new(line);
    let size = reader.size()?;
    if reader.rest().starts_with(b"#") || reader.rest().starts_with(b"%23") {
        return Err(reader.mistake("`:` and a game ID, since only Flip can expand a random seed"));
    }
    reader.expect(b':', "`:` after the size")?;
    description(line, reader.offset..reader.text.len(), size)
}

/// Reads the bytes `span` of a line as a size: its rows and columns.
pub(super) fn size(line: &[u8], span: Range<usize>) -> Result<(u32, u32), Mistake> {
    Reader { text: &line[..span.end], offset: span.start }.size()
}

/// Reads the bytes `span` of a line as `MATRIX,GRID`.
pub(super) fn description(
    line: &[u8],
    span: Range<usize>,
    (nrows, ncols): (u32, u32),
) -> Result<Level, Mistake> {
    let mut reader = Reader { text: &line[..span.end], offset: span.start };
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
    Kind::of(char) != Kind::Word || matches!(char, '<' | '>')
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
        let text = &line[..end];
        let page = &text[offset..end.min(offset + LONGEST_LINK)];
        if let Some(hash) = page.iter().position(|&byte| byte == b'#')
            && page[..hash].contains(&b'/')
        {
            offset += hash + 1;
        }
        Self { text, offset }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    /// Blames the next character.
    fn mistake(&self, expected: &str) -> Mistake {
        let len = first_char(self.rest()).map_or(0, |(_, len)| len);
        Mistake { span: self.offset..self.offset + len, expected: expected.to_owned() }
    }

    /// Moves past the next byte if it is `wanted`, in either case.
    fn skip(&mut self, wanted: u8) -> bool {
        let is_next = self.rest().first().is_some_and(|byte| byte.eq_ignore_ascii_case(&wanted));
        self.offset += usize::from(is_next);
        is_next
    }

    /// Moves past a punctuation mark if it is next, also as a link escapes it.
    fn skip_mark(&mut self, wanted: u8) -> bool {
        let is_escaped = self.rest().starts_with(b"%")
            && self
                .rest()
                .get(1..3)
                .is_some_and(|code| code.eq_ignore_ascii_case(format!("{wanted:02x}").as_bytes()));
        self.offset += if is_escaped { 3 } else { 0 };
        is_escaped || self.skip(wanted)
    }

    fn expect(&mut self, wanted: u8, expected: &str) -> Result<(), Mistake> {
        if self.skip_mark(wanted) { Ok(()) } else { Err(self.mistake(expected)) }
    }

    fn take_while(&mut self, is_wanted: impl Fn(&u8) -> bool) -> Range<usize> {
        let start = self.offset;
        self.offset += self.rest().iter().take_while(|byte| is_wanted(byte)).count();
        start..self.offset
    }

    /// The rows and the columns, which the ID has the other way round.
    fn size(&mut self) -> Result<(u32, u32), Mistake> {
        let ncols = self.side("a game ID's width")?;
        let nrows = if self.skip(b'x') { self.side("a game ID's height")? } else { ncols };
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
            if !matches!(self.rest(), [] | [b',' | b'%', ..]) {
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
