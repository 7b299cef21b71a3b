//! Bits packed in 64-bit words: entry `i` is bit `i % 64` of word `i / 64`.
//!
//! Throughout the crate, the bits past the end of a vector or a row are zero.
//! The loops here are always inlined, so they take on the CPU features of their caller.

use std::cmp::Ordering;

/// The number of words that hold `bits` bits.
#[inline(always)]
pub(crate) const fn words_for(bits: usize) -> usize {
    bits.div_ceil(64)
}

/// A word whose lowest `count` bits are set, for `count` up to 64.
#[inline(always)]
pub(crate) const fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
pub(crate) fn get(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 == 1
}

#[inline(always)]
pub(crate) fn set(words: &mut [u64], index: usize, value: bool) {
    let word = &mut words[index / 64];
    *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
}

#[inline(always)]
pub(crate) fn flip(words: &mut [u64], index: usize) {
    words[index / 64] ^= 1 << (index % 64);
}

/// Zeroes what lies past bit `len` in the last word.
#[inline(always)]
pub(crate) fn clear_padding(words: &mut [u64], len: usize) {
    if !len.is_multiple_of(64) {
        words[len / 64] &= low_bits(len % 64);
    }
}

/// The 64 bits from `start` on; those past the last word read as zero.
#[inline(always)]
pub(crate) fn window(words: &[u64], start: usize) -> u64 {
    let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
    ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64
}

/// Adds `bits` from `start` on; those that would fall past the last word must be zero.
#[inline(always)]
pub(crate) fn xor_window(words: &mut [u64], start: usize, bits: u64) {
    let shifted = u128::from(bits) << (start % 64);
    words[start / 64] ^= shifted as u64;
    if let Some(next) = words.get_mut(start / 64 + 1) {
        *next ^= (shifted >> 64) as u64;
    }
}

/// Adds `count` bits of `source`, from bit `from` on, to `target` from bit `to` on.
#[inline(always)]
pub(crate) fn xor_bits(target: &mut [u64], to: usize, source: &[u64], from: usize, count: usize) {
    let head = (to.next_multiple_of(64) - to).min(count);
    if head > 0 {
        target[to / 64] ^= (window(source, from) & low_bits(head)) << (to % 64);
    }
    let (target, from, count) = (&mut target[words_for(to)..], from + head, count - head);
    let (whole, shift) = (count / 64, from % 64);
    let rest = &source[from / 64..];
    if shift == 0 {
        xor(&mut target[..whole], rest);
    } else if whole > 0 {
        for ((word, low), high) in target[..whole].iter_mut().zip(rest).zip(&rest[1..]) {
            *word ^= low >> shift | high << (64 - shift);
        }
    }
    if !count.is_multiple_of(64) {
        target[whole] ^= window(source, from + whole * 64) & low_bits(count % 64);
    }
}

#[inline(always)]
pub(crate) fn xor(target: &mut [u64], source: &[u64]) {
    for (word, other) in target.iter_mut().zip(source) {
        *word ^= other;
    }
}

#[inline(always)]
pub(crate) fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The weight of the sum of two vectors.
#[inline(always)]
pub(crate) fn distance(left: &[u64], right: &[u64]) -> usize {
    left.iter().zip(right).map(|(a, b)| (a ^ b).count_ones() as usize).sum()
}

#[inline(always)]
pub(crate) fn dot(left: &[u64], right: &[u64]) -> bool {
    let folded = left.iter().zip(right).fold(0, |sum, (a, b)| sum ^ a & b);
    folded.count_ones() % 2 == 1
}

#[inline(always)]
pub(crate) fn is_zero(words: &[u64]) -> bool {
    // A branch every eight words lets the rest vectorise.
    words.chunks(8).all(|chunk| chunk.iter().fold(0, |any, word| any | word) == 0)
}

/// Reading order on the words that both have: at the first entry that differs, 0 comes first.
#[inline(always)]
pub(crate) fn reading_order(left: &[u64], right: &[u64]) -> Ordering {
    let difference = left.iter().zip(right).find(|(a, b)| a != b);
    difference.map_or(Ordering::Equal, |(a, b)| a.reverse_bits().cmp(&b.reverse_bits()))
}

/// The first `N` words, with zeros for any that are missing.
#[inline(always)]
pub(crate) fn padded<const N: usize>(words: &[u64]) -> [u64; N] {
    match words.first_chunk() {
        Some(&whole) => whole,
        None => std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)),
    }
}

/// [`xor`] for a source of known length, which takes one instruction if the target is as long.
#[inline(always)]
pub(crate) fn xor_array<const N: usize>(target: &mut [u64], source: [u64; N]) {
    match target.first_chunk_mut::<N>() {
        Some(whole) => *whole = sum(*whole, source),
        None => xor(target, &source),
    }
}

#[inline(always)]
pub(crate) fn sum<const N: usize>(mut left: [u64; N], right: [u64; N]) -> [u64; N] {
    for index in 0..N {
        left[index] ^= right[index];
    }
    left
}

/// One step of SplitMix64 (Steele, Lea and Flood, *Fast splittable pseudorandom number generators*, 2014).
/// Stored fingerprints depend on it.
#[inline]
pub(crate) fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
