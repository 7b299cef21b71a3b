//! The random numbers behind a seed.

use gf2::BitVec;

/// Steele, Lea and Flood's generator. Seeds are promised to last, so it is no dependency's.
pub(crate) struct SplitMix64(pub(crate) u64);

impl SplitMix64 {
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// Presses `count` more buttons, each of which `button_of` gives for a number below `bound`.
    pub(crate) fn press_more(
        &mut self,
        presses: &mut BitVec,
        mut count: usize,
        bound: usize,
        button_of: impl Fn(usize) -> Option<usize>,
    ) {
        while count > 0 {
            if let Some(button) = button_of(self.below(bound)).filter(|&it| !presses.get(it)) {
                presses.flip(button);
                count -= 1;
            }
        }
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
