//! A record's binary fields as text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gf2::BitVec;
use gf2::shard::Fingerprint;

pub(super) fn hex(fingerprint: Fingerprint) -> String {
    format!("{:016x}", u64::from(fingerprint))
}

pub(super) fn from_hex(text: &str) -> Option<Fingerprint> {
    u64::from_str_radix(text, 16).ok().map(Fingerprint::from)
}

/// Entry `i` is bit `i % 8` of byte `i / 8`.
pub(super) fn bits(vector: &BitVec) -> String {
    let bytes = vector.as_words().iter().flat_map(|word| word.to_le_bytes());
    STANDARD.encode(Vec::from_iter(bytes.take(vector.len().div_ceil(8))))
}

pub(super) fn from_bits(text: &str, len: usize) -> Option<BitVec> {
    let bytes = STANDARD.decode(text).ok().filter(|bytes| bytes.len() == len.div_ceil(8))?;
    Some(BitVec::from_fn(len, |at| bytes[at / 8] >> (at % 8) & 1 == 1))
}

/// The difference of each number from the one before, in LEB128.
pub(super) fn rising(numbers: &[u64]) -> String {
    let (mut bytes, mut previous) = (Vec::new(), 0);
    for &number in numbers {
        let mut rest = number.wrapping_sub(std::mem::replace(&mut previous, number));
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }
    STANDARD.encode(bytes)
}

pub(super) fn from_rising(text: &str) -> Option<Vec<u64>> {
    let add = |previous: &mut u64, digits: &[u8]| {
        let gap = digits.iter().rev().fold(0, |gap, digit| gap << 7 | u64::from(digit & 0x7f));
        *previous = previous.wrapping_add(gap);
        Some(*previous)
    };
    Some(STANDARD.decode(text).ok()?.split_inclusive(|&byte| byte < 0x80).scan(0, add).collect())
}
