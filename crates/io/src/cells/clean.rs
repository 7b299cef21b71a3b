//! The fast way through a clean row: two symbols, unspaced or with one separator between them.
//!
//! Both readers either take a whole row or leave the grid as it was, so they report no errors.
//! Whatever they turn down goes to [`Row`](super::row::Row), which reads it or says what is wrong.

use super::grid::{Grid, Layout, Separator};
use crate::text::lines::Line;

/// Cells gathered from between their separators at a time: a few vectors' worth, on the stack.
const BATCH: usize = 256;

/// Takes an unspaced row, whose line end need not have been found yet, from the start of `text`.
/// Returns its length.
#[inline]
pub(crate) fn unspaced_row(text: &[u8], number: usize, grid: &mut Grid) -> Option<usize> {
    let [dark, lit] = grid.clean_symbols()?;
    let before = grid.lit.len();
    let width = grid.lit.extend_from_ascii(text, dark, lit);
    if text.get(width) != Some(&b'\n') || !fits(grid, width) {
        grid.lit.resize(before);
        return None;
    }
    let separator = (width > 1).then_some(Separator::Nothing);
    grid.end_row(width, Layout { separator, ..Layout::default() }, number);
    Some(width)
}

/// Takes a line that is a clean row, perhaps with spaces around it, and says whether it was.
pub(crate) fn padded_row(line: Line<'_>, grid: &mut Grid) -> bool {
    let Some(symbols) = grid.clean_symbols() else { return false };
    let indent = line.text.iter().take_while(|&&byte| byte == b' ').count();
    let text = &line.text[indent..];
    let is_padded = text.ends_with(b" ");
    let text = &text[..text.len() - text.iter().rev().take_while(|&&byte| byte == b' ').count()];
    let separator = text.get(1).map(|byte| match byte {
        b' ' => Separator::Space,
        b'\t' => Separator::Tab,
        b',' => Separator::Comma,
        b';' => Separator::Semicolon,
        _ => Separator::Nothing,
    });

    let before = grid.lit.len();
    let is_clean = match separator {
        None | Some(Separator::Nothing) => take_all(text, symbols, grid),
        // A first row's last field may be empty by mistake, so its place has to be kept.
        Some(_) if grid.nrows == 0 && text.len().is_multiple_of(2) => false,
        Some(_) => take_separated(text, symbols, grid),
    };
    let width = grid.lit.len() - before;
    if !is_clean || !fits(grid, width) {
        grid.lit.resize(before);
        return false;
    }
    let widest_gap = usize::from(separator == Some(Separator::Space));
    let layout = Layout { separator, indent, widest_gap, is_padded, ..Layout::default() };
    grid.end_row(width, layout, line.number);
    true
}

#[inline]
fn fits(grid: &Grid, width: usize) -> bool {
    width > 0 && grid.ncols.is_none_or(|ncols| ncols == width)
}

fn take_all(text: &[u8], [dark, lit]: [u8; 2], grid: &mut Grid) -> bool {
    grid.lit.extend_from_ascii(text, dark, lit) == text.len()
}

/// Takes the even bytes of `text` as cells, if the odd ones are all the same.
fn take_separated(text: &[u8], symbols: [u8; 2], grid: &mut Grid) -> bool {
    let (pairs, last) = text.as_chunks();
    let separator = u16::from(text[1]);
    let mut cells = [0; BATCH];
    let all_pairs = pairs.chunks(BATCH).all(|pairs| {
        let mut strays = 0;
        for (cell, &pair) in cells.iter_mut().zip(pairs) {
            let pair = u16::from_le_bytes(pair);
            *cell = pair as u8;
            strays |= (pair >> 8) ^ separator;
        }
        strays == 0 && take_all(&cells[..pairs.len()], symbols, grid)
    });
    all_pairs && take_all(last, symbols, grid)
}
