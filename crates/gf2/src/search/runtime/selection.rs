//! Some of a vector's positions, to pack them side by side and to put them back. Packing keeps
//! their order, so a tie is settled the same way on either side.

use super::{Meter, Work, filled, no_room, room_for};
use crate::bits::{BitMatrix, BitSlice, BitVec};
use crate::kernel::gather::BitGather;
use crate::kernel::words::{self, ones_of, words_for};
use crate::search::Stop;

/// Words that are packed row by row before moving on, so that their plans stay in cache.
const STRIP_WORDS: usize = 256;
/// Packing one word.
pub(crate) const PACK: Work = 3.0;

/// A set of positions.
pub(crate) struct Selection {
    /// Each word that holds some, in order, with their mask. Empty if all are selected.
    masks: Vec<(usize, u64)>,
    len: usize,
}

impl Selection {
    /// The positions of the ones.
    pub(crate) fn of(mask: &[u64]) -> Result<Self, Stop> {
        let mut masks = room_for(mask.iter().filter(|&&word| word != 0).count())?;
        masks.extend(mask.iter().copied().enumerate().filter(|&(_, word)| word != 0));
        Ok(Self { masks, len: words::count_ones(mask) })
    }

    /// All of so many positions. It takes no memory, and does not pack or unpack.
    pub(crate) fn all(len: usize) -> Self {
        Self { masks: Vec::new(), len }
    }

    /// These positions, which rise.
    pub(crate) fn of_positions(positions: &[u32]) -> Self {
        let mask = |word: &[u32]| word.iter().fold(0, |mask, at| mask | 1 << (at % 64));
        let words = positions.chunk_by(|a, b| a / 64 == b / 64);
        let masks = words.map(|word| (word[0] as usize / 64, mask(word))).collect();
        Self { masks, len: positions.len() }
    }

    pub(crate) fn is_all(&self) -> bool {
        self.masks.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> + '_ {
        self.masks.iter().flat_map(|&(at, mask)| ones_of(mask).map(move |bit| 64 * at + bit))
    }

    pub(crate) fn bytes(&self) -> u128 {
        size_of_val(self.masks.as_slice()) as u128
    }

    /// The selected entries of `offset` and of these rows.
    pub(crate) fn pack(
        &self,
        offset: &BitVec,
        rows: &[BitSlice],
        meter: &mut Meter,
    ) -> Result<(BitVec, BitMatrix), Stop> {
        let mut packed =
            BitMatrix::try_zeros(rows.len(), self.len, Default::default()).map_err(no_room)?;
        let mut words = filled(0, words_for(self.len))?;
        let mut start = 0;
        for strip in self.masks.chunks(STRIP_WORDS) {
            let plans: Vec<_> = strip.iter().map(|&(at, mask)| Packing::new(at, mask)).collect();
            for (row, target) in rows.iter().zip(packed.rows_mut()) {
                append(&plans, row.as_words(), target, start);
                meter.spend(PACK * plans.len() as Work)?;
            }
            start = append(&plans, offset.as_words(), &mut words, start);
        }
        Ok((BitVec::from_raw(words, self.len), packed))
    }

    /// Overwrites the selected entries of `whole` with those of `packed`.
    pub(crate) fn unpack(&self, packed: &[u64], whole: &mut [u64]) {
        for (at, mask, bits) in self.unpacked(packed) {
            whole[at] = whole[at] & !mask | bits;
        }
    }

    /// The positions that `inner` selects among these.
    pub(crate) fn narrow(&self, inner: Self) -> Result<Self, Stop> {
        if self.is_all() {
            return Ok(inner);
        }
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
            Some((at, mask, if bits == 0 { 0 } else { BitGather::new(mask).scatter(bits) }))
        })
    }
}

/// Packs a strip of `source` into `target` from bit `start` on. Returns where it ends.
fn append(plans: &[Packing], source: &[u64], target: &mut [u64], start: usize) -> usize {
    plans.iter().fold(start, |start, Packing { at, count, gather }| {
        let bits = if *count == 64 { source[*at] } else { gather.gather(source[*at]) };
        words::xor_window(target, start, bits);
        start + count
    })
}

/// How to pack the selected bits of the word `at`.
struct Packing {
    at: usize,
    count: usize,
    gather: BitGather,
}

impl Packing {
    fn new(at: usize, mask: u64) -> Self {
        Self { at, count: mask.count_ones() as usize, gather: BitGather::new(mask) }
    }
}
