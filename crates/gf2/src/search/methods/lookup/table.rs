//! The sets of one class, chained by key.
//!
//! About every other lookup finds a chain, which no branch predictor can foresee. So a batch of them follows its
//! chains in step, and those that have ended are dropped without a branch.

use super::subsets::Subset;
use super::tuning::CHAINS_EACH;
use crate::error::Error;
use crate::kernel::words::low_bits;
use crate::memory::Ledger;
use crate::sparse::lists::NONE;

const BATCH: usize = 256;

pub(super) struct Table {
    /// The last set of each chain.
    lasts: Vec<u32>,
    /// For each set its hash, with the one before it in its chain, and apart from those its positions.
    links: Vec<Link>,
    positions: Vec<u64>,
    chains: Chains,
    /// The lookups of a batch before and after a step, each as the index of its tail above that of its next link.
    open: [u64; BATCH],
    next: [u64; BATCH],
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Link {
    hash: u64,
    before: u32,
}

#[derive(Clone, Copy)]
struct Chains {
    key: u64,
    shift: u32,
}

impl Chains {
    /// A key may be short, and its top is the same throughout a class. A product spreads it.
    #[inline(always)]
    fn of(self, hash: u64) -> usize {
        ((hash & self.key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }
}

impl Table {
    pub(super) fn bytes(expected: usize) -> u128 {
        (24 + 8 * CHAINS_EACH as u128) * (expected as u128 + 16)
    }

    pub(super) fn new(expected: usize, screen_bits: u32) -> Self {
        let (count, room) = ((CHAINS_EACH * (expected + 1)).next_power_of_two(), expected / 8 * 9);
        Self {
            lasts: vec![NONE; count],
            links: Vec::with_capacity(room),
            positions: Vec::with_capacity(room),
            chains: Chains { key: !low_bits(screen_bits as usize), shift: 64 - count.ilog2() },
            open: [0; BATCH],
            next: [0; BATCH],
        }
    }

    pub(super) fn clear(&mut self) {
        self.lasts.fill(NONE);
        self.links.clear();
        self.positions.clear();
    }

    /// Adds `head` with each tail. A class far larger than expected is charged to `overflow`.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        head: Subset,
        tails: &[Subset],
        overflow: &mut Ledger,
    ) -> Result<(), Error> {
        let (first, chains, lasts) = (self.links.len(), self.chains, &mut self.lasts[..]);
        if self.links.capacity() - first < tails.len() {
            overflow.grow(&mut self.links, tails.len())?;
            overflow.grow(&mut self.positions, tails.len())?;
        }
        self.positions.extend(tails.iter().map(|tail| head.positions | tail.positions));
        self.links.extend(tails.iter().enumerate().map(|(at, tail)| {
            let hash = head.hash ^ tail.hash;
            Link {
                hash,
                before: std::mem::replace(&mut lasts[chains.of(hash)], (first + at) as u32),
            }
        }));
        Ok(())
    }

    /// Shows the positions of each set here and of `head` with a tail, if they have the same key and their hashes differ
    /// in `spare` bits at most, and of a few others. Returns the number of links that were followed.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        head: Subset,
        tails: &[Subset],
        spare: u32,
        mut show: impl FnMut([u64; 2]),
    ) -> usize {
        let (lasts, links, chains) = (&self.lasts[..], &self.links[..], self.chains);
        let (open, next, mut followed) = (&mut self.open, &mut self.next, 0);
        for tails in tails.chunks(BATCH) {
            let mut count = tails.len();
            for (index, tail) in tails.iter().enumerate() {
                next[index] =
                    (index as u64) << 32 | u64::from(lasts[chains.of(head.hash ^ tail.hash)]);
            }
            while count > 0 {
                for &lookup in &next[..std::mem::take(&mut count)] {
                    open[count % BATCH] = lookup;
                    count += usize::from(lookup as u32 != NONE);
                }
                for (&lookup, next) in open[..count].iter().zip(&mut *next) {
                    let (tail, at) = (&tails[(lookup >> 32) as usize], lookup as u32 as usize);
                    let link = links[at];
                    *next = lookup >> 32 << 32 | u64::from(link.before);
                    if (head.hash ^ tail.hash ^ link.hash).count_ones() <= spare {
                        show([self.positions[at], head.positions | tail.positions]);
                    }
                }
                followed += count;
            }
        }
        followed
    }
}
