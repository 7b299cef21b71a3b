//! Gathering a chosen set of columns side by side, and scattering them back.
//!
//! Within a word this is the parallel-suffix "compress" and "expand" of Warren's *Hacker's Delight*,
//! chapter 7: the work of `pext` and `pdep` in six shifts, on any CPU.

use super::words::{self, low_bits};

/// Gathers the bits of a word that a mask selects, in six shifts that are planned once.
#[derive(Clone, Copy)]
pub(crate) struct BitGather {
    mask: u64,
    /// Step `i` moves these bits down by `2^i`. In all, each moves by the number of gaps below it.
    steps: [u64; 6],
}

impl BitGather {
    pub(crate) fn new(mask: u64) -> Self {
        let (mut steps, mut placed, mut gaps) = ([0; 6], mask, !mask << 1);
        for (step, moved) in steps.iter_mut().enumerate() {
            if gaps == 0 {
                break;
            }
            // Whether the gaps below each bit are odd in number; then every second gap is dropped.
            let odd = (0..6).fold(gaps, |parity, doubling| parity ^ parity << (1 << doubling));
            *moved = placed & odd;
            placed = placed & !odd | *moved >> (1 << step);
            gaps &= !odd;
        }
        Self { mask, steps }
    }

    #[inline(always)]
    pub(crate) fn gather(&self, word: u64) -> u64 {
        let steps = self.steps.iter().enumerate();
        steps.fold(word & self.mask, |word, (step, moved)| {
            word & !moved | (word & moved) >> (1 << step)
        })
    }

    /// Undoes [`gather`](Self::gather), and ignores the bits above those gathered.
    #[inline(always)]
    pub(crate) fn scatter(&self, word: u64) -> u64 {
        let steps = self.steps.iter().enumerate().rev();
        steps.fold(word, |word, (step, moved)| word & !moved | word << (1 << step) & moved)
            & self.mask
    }
}

/// A set of columns, in pieces that each move at once.
pub(crate) struct Columns(Vec<Piece>);

struct Piece {
    /// Where the piece starts among all columns, and among the chosen ones.
    spread: usize,
    packed: usize,
    count: usize,
    /// For a word with gaps; a piece without is one run, of any length.
    gaps: Option<BitGather>,
}

impl Columns {
    /// The columns whose bits are set, given a word at a time.
    pub(crate) fn new(masks: impl IntoIterator<Item = u64>) -> Self {
        let (mut pieces, mut packed) = (Vec::<Piece>::new(), 0);
        for (word, mask) in masks.into_iter().enumerate().filter(|&(_, mask)| mask != 0) {
            let (count, first) = (mask.count_ones() as usize, mask.trailing_zeros() as usize);
            let spread = word * 64 + first;
            if mask >> first != low_bits(count) {
                pieces.push(Piece {
                    spread: word * 64,
                    packed,
                    count,
                    gaps: Some(BitGather::new(mask)),
                });
            } else if let Some(run) = pieces.last_mut().filter(|last| last.is_run_up_to(spread)) {
                run.count += count;
            } else {
                pieces.push(Piece { spread, packed, count, gaps: None });
            }
            packed += count;
        }
        Self(pieces)
    }

    /// Adds the chosen entries of `spread` to `packed`.
    #[inline(always)]
    pub(crate) fn gather(&self, spread: &[u64], packed: &mut [u64]) {
        for piece in &self.0 {
            match &piece.gaps {
                None => words::xor_bits(packed, piece.packed, spread, piece.spread, piece.count),
                Some(gaps) => {
                    words::xor_window(packed, piece.packed, gaps.gather(spread[piece.spread / 64]))
                }
            }
        }
    }

    /// Adds `packed` to the chosen entries of `spread`.
    #[inline(always)]
    pub(crate) fn scatter(&self, packed: &[u64], spread: &mut [u64]) {
        for piece in &self.0 {
            match &piece.gaps {
                None => words::xor_bits(spread, piece.spread, packed, piece.packed, piece.count),
                Some(gaps) => {
                    spread[piece.spread / 64] ^= gaps.scatter(words::window(packed, piece.packed))
                }
            }
        }
    }
}

impl Piece {
    fn is_run_up_to(&self, column: usize) -> bool {
        self.gaps.is_none() && self.spread + self.count == column
    }
}
