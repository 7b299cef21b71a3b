//! The sets of so many positions whose hashes are of one class, without trying the others.
//!
//! A set is a *head*, its first positions, and a *tail*. Tails are listed by class, with the latest
//! first. So those that complete a head are the start of one list.

use std::ops::Range;

use super::tuning::{HEAD, LISTED, MOST_LISTED};
use crate::kernel::words::low_bits;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{Meter, Work, binomial, no_room};

#[derive(Clone, Copy, Default)]
pub(super) struct Subset {
    pub(super) hash: u64,
    /// Its positions as the digits of a number, the first one highest.
    pub(super) positions: u64,
}

/// The top bits of a hash.
#[inline(always)]
pub(super) fn class_of(hash: u64, bits: u32) -> u64 {
    hash >> 32 >> (32 - bits)
}

/// The bits of one digit of [`Subset::positions`].
#[derive(Clone, Copy)]
pub(super) struct Packing(usize);

impl Packing {
    /// For so many positions. A digit holds their number too.
    pub(super) fn new(len: usize) -> Self {
        Self(len.max(1).ilog2() as usize + 1)
    }

    /// The size of the largest set that fits a word.
    pub(super) fn most_ones(self) -> usize {
        63 / self.0
    }

    fn digit(self, positions: u64, from_last: usize) -> usize {
        (positions >> (self.0 * from_last) & low_bits(self.0)) as usize
    }

    /// The positions of two sets of these sizes, if one ends before the other starts.
    #[inline(always)]
    pub(super) fn joined(
        self,
        pair: [u64; 2],
        sizes: [usize; 2],
    ) -> Option<impl Iterator<Item = usize>> {
        let precedes =
            |a: usize, b: usize| self.digit(pair[a], 0) < self.digit(pair[b], sizes[b] - 1);
        let digits = move |side: usize| (0..sizes[side]).map(move |at| self.digit(pair[side], at));
        (sizes.contains(&0) || precedes(0, 1) || precedes(1, 0)).then(|| digits(0).chain(digits(1)))
    }
}

/// Which sets a [`Family`] has, and how many of their positions are the tail.
pub(super) struct Shape {
    pub(super) range: Range<usize>,
    pub(super) size: usize,
    pub(super) count: f64,
    tail: usize,
}

impl Shape {
    pub(super) fn new(range: Range<usize>, size: usize) -> Self {
        Self { count: binomial(range.len(), size).round(), range, size, tail: size }
    }

    /// The number of heads and of tails, if a tail has so many positions.
    fn lists(&self, tail: usize) -> [f64; 2] {
        [self.size - tail, tail].map(|size| binomial(self.range.len(), size))
    }

    /// Takes the cheapest tail. Returns the work of the lists, and of going through the heads.
    pub(super) fn choose_tail(&mut self, class_bits: u32) -> Work {
        let work = |tail: usize| {
            let [heads, tails] = self.lists(tail);
            let work = LISTED * (tails + heads) + HEAD * heads * Work::from(1 << class_bits);
            (tail, if tails + heads <= MOST_LISTED { work } else { Work::INFINITY })
        };
        let cheapest =
            (self.size.div_ceil(2)..=self.size).map(work).min_by(|a, b| a.1.total_cmp(&b.1));
        let (tail, work) = cheapest.expect("the whole set is a tail");
        self.tail = tail;
        work
    }

    pub(super) fn bytes(&self, class_bits: u32) -> u128 {
        let [heads, tails] = self.lists(self.tail);
        (48.0 * heads + 16.0 * tails + Work::from(4 << class_bits)) as u128
    }
}

pub(super) struct Family {
    /// Each with the least [`positions`](Subset::positions) of a tail that comes after it.
    heads: Vec<(Subset, u64)>,
    tails: Vec<Subset>,
    /// Where each class starts in the tails.
    starts: Vec<u32>,
    class_bits: u32,
}

impl Family {
    pub(super) fn new(
        shape: &Shape,
        hashes: &[u64],
        Packing(bits): Packing,
        class_bits: u32,
        room: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let Shape { ref range, size, tail, .. } = *shape;
        let lister = Lister { hashes: &hashes[..range.end], bits };
        let class = |set: Subset| class_of(set.hash, class_bits) as usize;
        let mut starts: Vec<u32> = room.zeroed((1 << class_bits) + 1).map_err(no_room)?;
        lister.each(Subset::default(), range.start, tail, &mut |set, _| {
            starts[class(set)] += 1;
            Ok(())
        })?;
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut tails =
            room.filled(Subset::default(), starts[1 << class_bits] as usize).map_err(no_room)?;
        lister.each(Subset::default(), range.start, tail, &mut |set, _| {
            starts[class(set)] -= 1;
            tails[starts[class(set)] as usize] = set;
            meter.spend(LISTED)
        })?;
        let mut heads = Vec::new();
        lister.each(Subset::default(), range.start, size - tail, &mut |set, next| {
            let head = Subset { positions: set.positions << (bits * tail), ..set };
            let least = tail.checked_sub(1).map_or(0, |rest| (next as u64) << (bits * rest));
            room.push(&mut heads, (head, least)).map_err(no_room)?;
            meter.spend(LISTED)
        })?;
        Ok(Self { heads, tails, starts, class_bits })
    }

    /// Each head, with the tails that make it a set of this class.
    #[inline(always)]
    pub(super) fn runs(&self, class: u64) -> impl Iterator<Item = (Subset, &[Subset])> {
        self.heads.iter().map(move |&(head, least)| {
            let class = (class ^ class_of(head.hash, self.class_bits)) as usize;
            let tails = &self.tails[self.starts[class] as usize..self.starts[class + 1] as usize];
            // A scan from the front brings in the lines that are needed next, where a bisection would miss.
            let near =
                8 * tails.iter().skip(7).step_by(8).take_while(|it| it.positions >= least).count();
            let rest = tails[near..].iter().take(7).filter(|it| it.positions >= least).count();
            (head, &tails[..near + rest])
        })
    }
}

struct Lister<'a> {
    hashes: &'a [u64],
    bits: usize,
}

impl Lister<'_> {
    /// Shows `set` with any `more` positions from `next` on, in rising order, and the position after those.
    fn each(
        &self,
        set: Subset,
        next: usize,
        more: usize,
        show: &mut impl FnMut(Subset, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if more == 0 {
            return show(set, next);
        }
        for (at, hash) in self.hashes.iter().enumerate().skip(next) {
            let set =
                Subset { hash: set.hash ^ hash, positions: set.positions << self.bits | at as u64 };
            if more == 1 { show(set, at + 1) } else { self.each(set, at + 1, more - 1, show) }?;
        }
        Ok(())
    }
}
