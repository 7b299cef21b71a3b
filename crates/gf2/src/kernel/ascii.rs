//! Text to bits and back: the loop that all back ends share, and the portable steps.

use super::words::low_bits;

/// The bytes that stand for 0 and for 1.
pub(crate) type Symbols = [u8; 2];

/// Multiplies a byte into all eight bytes of a word.
const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
const LOW_SEVEN_BITS: u64 = 0x7f * EVERY_BYTE;

/// Hands the leading run of symbols to `push(bits, count)`. `find` marks where a byte occurs.
#[inline(always)]
pub(super) fn pack(
    text: &[u8],
    [zero, one]: Symbols,
    mut push: impl FnMut(u64, usize),
    find: impl Fn(&[u8; 64], u8) -> u64,
) {
    let (blocks, tail) = text.as_chunks();
    for block in blocks {
        let ones = find(block, one);
        let count = (ones | find(block, zero)).trailing_ones() as usize;
        if count < 64 {
            return push(ones & low_bits(count), count);
        }
        push(ones, 64);
    }
    let run = tail.iter().take_while(|&&byte| byte == zero || byte == one);
    let (ones, count) = run
        .fold((0, 0), |(ones, count), &byte| (ones | u64::from(byte == one) << count, count + 1));
    push(ones, count);
}

/// The top bit of every byte that is not zero.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u64 {
    (((word & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | word) & !LOW_SEVEN_BITS
}

/// The leading run of symbols as `(bits, count)`, if it ends within two words. The row of a small
/// board does, and is read so before a vector's mask would be ready.
#[inline(always)]
pub(super) fn pack_short(text: &[u8], [zero, one]: Symbols) -> Option<(u64, usize)> {
    let (words, _) = text.first_chunk::<16>()?.as_chunks();
    let mut bits = 0;
    for (&word, start) in words.iter().zip([0, 8]) {
        let not_ones = other_bytes(word, one);
        let count = (not_ones & other_bytes(word, zero)).trailing_zeros() as usize / 8;
        bits |= gather(not_ones ^ !LOW_SEVEN_BITS) << start;
        if count < 8 {
            return Some((bits & low_bits(start + count), start + count));
        }
    }
    None
}

/// The top bit of every byte that is not `byte`.
#[inline(always)]
fn other_bytes(word: [u8; 8], byte: u8) -> u64 {
    nonzero_bytes(u64::from_le_bytes(word) ^ (u64::from(byte) * EVERY_BYTE))
}

/// The top bits of the eight bytes, which are all that is set, as one byte.
#[inline(always)]
fn gather(top_bits: u64) -> u64 {
    top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

/// Marks where `byte` occurs, eight bytes at a time.
#[inline(always)]
pub(super) fn find_by_words(block: &[u8; 64], byte: u8) -> u64 {
    let words = block.as_chunks().0.iter().enumerate();
    !words.fold(0, |others, (index, &word)| others | gather(other_bytes(word, byte)) << (8 * index))
}

/// Spells each word as 64 symbols, eight at a time.
pub(super) fn unpack_by_words(words: &[u64], [zero, one]: Symbols, text: &mut [[u8; 64]]) {
    let (zeros, difference) = (u64::from(zero) * EVERY_BYTE, u64::from(zero ^ one));
    for (word, block) in words.iter().zip(text) {
        for (bits, eight) in word.to_le_bytes().into_iter().zip(block.as_chunks_mut().0) {
            let set = nonzero_bytes((u64::from(bits) * EVERY_BYTE) & BIT_PER_BYTE) >> 7;
            *eight = (zeros ^ (set * difference)).to_le_bytes();
        }
    }
}

/// Bit `i` of byte `i`.
pub(super) const BIT_PER_BYTE: u64 = 0x8040_2010_0804_0201;
