//! Whole numbers of any length, and their bits as the rows of a matrix.

use std::ops::Range;

use gf2::{BitMatrix, Ledger, MemoryLimit};
use num_bigint::BigUint;

use crate::error::Result;
use crate::text::lines::Line;

/// Up to so many decimal digits, the library's quadratic conversion is the quicker one.
const SHORT: usize = 1 << 12;

/// The number that the bytes `word` spell: decimal, `0x` or `0b`.
pub(crate) fn parse(line: Line<'_>, word: Range<usize>) -> Result<BigUint> {
    let number = match &line.text[word.clone()] {
        [b'0', b'x' | b'X', digits @ ..] => in_radix(digits, 16),
        [b'0', b'b' | b'B', digits @ ..] => in_radix(digits, 2),
        [b'0', b'0'..=b'9', ..] => {
            let error = line.expected(word, "a number with no leading zero");
            return Err(error.with_help("binary starts with `0b`, and hexadecimal with `0x`"));
        }
        digits => in_radix(digits, 10),
    };
    number.ok_or_else(|| line.expected(word, "a whole number from 0: decimal, `0x` or `0b`"))
}

fn in_radix(digits: &[u8], radix: u32) -> Option<BigUint> {
    if radix == 10 && digits.len() > SHORT && digits.iter().all(u8::is_ascii_digit) {
        let (high, low) = digits.split_at(digits.len() / 2);
        let scale = BigUint::from(10_u8).pow(low.len() as u32);
        return Some(in_radix(high, radix)? * scale + in_radix(low, radix)?);
    }
    BigUint::parse_bytes(digits, radix).filter(|_| digits[0] != b'+')
}

/// What a number takes in a list that doubles.
pub(crate) fn bytes(number: &BigUint) -> u128 {
    3 * size_of::<BigUint>() as u128 + u128::from(number.bits() / 8)
}

/// The bits of the longest number.
pub(crate) fn width<'a>(numbers: impl IntoIterator<Item = &'a BigUint>) -> usize {
    numbers.into_iter().map(|number| number.bits() as usize).max().unwrap_or(0)
}

/// A row for each number, with bit j in column j. None has more than `ncols` bits.
pub(crate) fn rows(
    numbers: &[BigUint],
    ncols: usize,
    limit: MemoryLimit,
) -> Result<BitMatrix, gf2::Error> {
    let stride = ncols.div_ceil(64);
    let mut words = Ledger::new(limit).with_capacity(numbers.len().saturating_mul(stride))?;
    for (index, number) in numbers.iter().enumerate() {
        words.extend(number.iter_u64_digits());
        words.resize((index + 1) * stride, 0);
    }
    BitMatrix::from_words(numbers.len(), ncols, words)
}

/// The number whose bit j is entry j.
pub(crate) fn from_bits(bits: gf2::BitSlice<'_>) -> BigUint {
    BigUint::new(
        bits.as_words().iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect(),
    )
}
