//! The characters of untrusted bytes, and how a message shows them.

use std::ops::Range;

use bstr::ByteSlice;

/// Characters of a line that are shown on each side of a mistake, so that it fits 80 columns.
pub(crate) const CONTEXT: usize = 24;

/// The characters of a text with their bytes. What is not UTF-8 gives U+FFFD.
pub(crate) fn chars(text: &[u8]) -> impl Iterator<Item = (Range<usize>, char)> + '_ {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let (char, len) = first_char(&text[offset..])?;
        offset += len;
        Some((offset - len..offset, char))
    })
}

#[inline]
pub(crate) fn first_char(text: &[u8]) -> Option<(char, usize)> {
    match *text.first()? {
        byte @ ..0x80 => Some((byte.into(), 1)),
        _ => first_wide_char(text),
    }
}

/// Kept apart, so that the loops over ASCII stay small enough to inline.
#[inline(never)]
fn first_wide_char(text: &[u8]) -> Option<(char, usize)> {
    text.char_indices().next().map(|(_, len, char)| (char, len))
}

/// The start of a text, fit to print and in backticks.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    format!("`{}`", shortened(text.as_ref()))
}

pub(crate) fn shortened(text: &[u8]) -> String {
    let (mut shown, mut rest) = (String::new(), chars(text));
    rest.by_ref().take(CONTEXT).for_each(|(_, char)| push_printable(&mut shown, char));
    shown.extend(rest.next().map(|_| '…'));
    shown
}

/// The text with everything escaped that a terminal would obey or hide.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|char| push_printable(&mut shown, char));
    shown
}

pub(crate) fn push_printable(shown: &mut String, char: char) {
    let is_invisible = matches!(
        char,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    );
    if char.is_control() || is_invisible {
        shown.extend(char.escape_default());
    } else {
        shown.push(char);
    }
}
