//! Some of a vector's positions, to pack them side by side and to put them back. Packing keeps
//! their order, so a tie is settled the same way on either side.

use super::best::Stop;
use super::run::{Meter, Work, filled, room_for};
use crate::bits::matrix::BitMatrix;
use crate::bits::slice::BitSlice;
use crate::bits::vector::BitVec;
use crate::coset::Coset;
use crate::kernel::words::{self, words_for};

/// Words that are packed row by row before moving on, so that their plans stay in cache.
const STRIP_WORDS: usize = 256;
/// Packing one word.
pub(super) const PACK: Work = 3.0;

/// A set of positions.
pub(super) struct Selection {
    /// Each word that holds some, in order, with their mask.
    masks: Vec<(usize, u64)>,
    len: usize,
}

impl Selection {
    /// The positions of the ones.
    pub(super) fn of(mask: &[u64]) -> Result<Self, Stop> {
        let mut masks = room_for(mask.iter().filter(|&&word| word != 0).count())?;
        masks.extend(mask.iter().copied().enumerate().filter(|&(_, word)| word != 0));
        Ok(Self { masks, len: words::count_ones(mask) })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> u128 {
        size_of_val(self.masks.as_slice()) as u128
    }

    /// The selected entries of `offset` and of these rows.
    pub(super) fn pack_coset(
        &self,
        offset: &BitVec,
        rows: &[BitSlice],
        meter: &mut Meter,
    ) -> Result<Coset, Stop> {
        let mut basis = BitMatrix::try_zeros(rows.len(), self.len, Default::default())
            .map_err(|_| Stop::Memory)?;
        let mut packed = BitVec::from_raw(filled(0, words_for(self.len))?, self.len);
        let mut start = 0;
        for strip in self.masks.chunks(STRIP_WORDS) {
            let plans: Vec<_> = strip.iter().map(|&(at, mask)| (at, Packing::new(mask))).collect();
            for (row, target) in rows.iter().zip(basis.rows_mut()) {
                append(&plans, row.as_words(), target, start);
                meter.spend(PACK * plans.len() as Work)?;
            }
            start = append(&plans, offset.as_words(), packed.words_mut(), start);
        }
        Ok(Coset::from_basis(packed, basis))
    }

    /// Overwrites the selected entries of `whole` with those of `packed`.
    pub(super) fn unpack(&self, packed: &[u64], whole: &mut [u64]) {
        for (at, mask, bits) in self.unpacked(packed) {
            whole[at] = whole[at] & !mask | bits;
        }
    }

    /// The positions that `inner` selects among these.
    pub(super) fn narrow(&self, inner: &Self) -> Result<Self, Stop> {
        let mut packed = filled(0, words_for(self.len))?;
        inner.masks.iter().for_each(|&(at, mask)| packed[at] = mask);
        let masks = self.unpacked(&packed).map(|(at, _, bits)| (at, bits));
        Ok(Self { masks: masks.filter(|&(_, mask)| mask != 0).collect(), len: inner.len })
    }

    /// Each word's index, its mask, and its share of `packed`.
    fn unpacked(&self, packed: &[u64]) -> impl Iterator<Item = (usize, u64, u64)> {
        self.masks.iter().scan(0, |start, &(at, mask)| {
            let count = mask.count_ones() as usize;
            let bits = words::window(packed, *start) & words::low_bits(count);
            *start += count;
            Some((at, mask, if bits == 0 { 0 } else { Packing::new(mask).unpack(bits) }))
        })
    }
}

/// Packs a strip of `source` into `target` from bit `start` on. Returns where it ends.
fn append(plans: &[(usize, Packing)], source: &[u64], target: &mut [u64], start: usize) -> usize {
    plans.iter().fold(start, |start, (at, plan)| {
        let bits = plan.pack(source[*at]);
        target[start / 64] |= bits << (start % 64);
        if start % 64 + plan.count > 64 {
            target[start / 64 + 1] = bits >> (64 - start % 64);
        }
        start + plan.count
    })
}

/// How to move the bits under a mask to the bottom of a word: each goes down by the number of gaps
/// below it, and round `i` moves those for which that number has bit `i` set.
struct Packing {
    mask: u64,
    count: usize,
    moving: [u64; 6],
}

impl Packing {
    fn new(mask: u64) -> Self {
        let mut moving = [0; 6];
        let (mut kept, mut gaps) = (mask, !mask << 1);
        for (round, moving) in moving.iter_mut().enumerate() {
            if gaps == 0 {
                break;
            }
            let odd = (0..6).fold(gaps, |parity, step| parity ^ parity << (1 << step));
            *moving = odd & kept;
            kept = kept ^ *moving | *moving >> (1 << round);
            gaps &= !odd;
        }
        Self { mask, count: mask.count_ones() as usize, moving }
    }

    #[inline(always)]
    fn pack(&self, word: u64) -> u64 {
        if self.count == 64 {
            return word;
        }
        self.moving.iter().enumerate().fold(word & self.mask, |word, (round, moving)| {
            word & !moving | (word & moving) >> (1 << round)
        })
    }

    fn unpack(&self, bits: u64) -> u64 {
        let rounds = self.moving.iter().enumerate().rev();
        self.mask
            & rounds
                .fold(bits, |word, (round, moving)| word & !moving | word << (1 << round) & moving)
    }
}
