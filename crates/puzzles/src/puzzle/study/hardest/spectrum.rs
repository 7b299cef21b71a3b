//! All solutions of a board at once, as a Walsh–Hadamard spectrum.
//!
//! Buttons that are in the same quiet patterns form a *class*, and only the number of presses in each
//! class matters. Its *surplus* is its unpressed buttons less its pressed ones. A sum of patterns negates
//! the surplus of the classes that it covers, so the transform of the surpluses has the total surplus of
//! every solution. The greatest is the *peak*, and the board needs `(buttons − peak) / 2` presses.

use std::collections::BTreeMap;
use std::ops::{Add, Sub};

use gf2::MemoryLimit;

use crate::puzzle::generate::random::SplitMix64;
use crate::puzzle::study::parts::Part;

/// The low bits of an index choose a lane, and are transformed by a table.
pub(super) const LANES: usize = 16;
pub(super) type Row<T> = [T; LANES];

/// The Hadamard matrix.
pub(super) const SIGNS: [Row<i16>; LANES] = {
    let (mut signs, mut at) = ([[0; LANES]; LANES], 0);
    while at < LANES * LANES {
        signs[at / LANES][at % LANES] =
            1 - 2 * ((at / LANES) & at).count_ones().rem_euclid(2) as i16;
        at += 1;
    }
    signs
};

/// At this nullity a step takes some milliseconds, and a search needs a thousand.
const MOST_PATTERNS: usize = 22;
/// With so many classes, none of which passes [`MOST_SURPLUS`], every sum fits in 16 bits.
const MOST_CLASSES: usize = 4096;
pub(super) const MOST_SURPLUS: i16 = 7;

pub(super) struct Class {
    /// The quiet patterns that its buttons are in.
    pub(super) signature: usize,
    pub(super) buttons: Vec<usize>,
}

impl Class {
    /// The greatest surplus that it can have, up to `most`.
    pub(super) fn reach(&self, most: i16) -> i16 {
        let reach = self.buttons.len().min(most as usize);
        reach as i16 - ((self.buttons.len() - reach) % 2) as i16
    }

    pub(super) fn is_odd(&self) -> bool {
        self.buttons.len() % 2 == 1
    }
}

pub(super) struct Classes {
    pub(super) all: Vec<Class>,
    /// The number of rows in a spectrum.
    pub(super) nrows: usize,
}

/// A surplus for each class, and the peak of their spectrum.
pub(super) struct Play {
    pub(super) surpluses: Vec<i16>,
    pub(super) peak: usize,
}

impl Classes {
    /// `None` if the spectrum is too large.
    pub(super) fn of(part: &Part, limit: MemoryLimit) -> Option<Self> {
        let signatures = part.signatures.as_ref().filter(|_| part.nullity() <= MOST_PATTERNS)?;
        let nrows = (1_usize << part.nullity()).div_ceil(LANES);
        limit.check((nrows * (size_of::<Row<i16>>() + size_of::<Row<f32>>())) as u128).ok()?;
        let mut classes = BTreeMap::<usize, Vec<usize>>::new();
        for (&signature, &button) in signatures.iter().zip(&part.buttons) {
            classes.entry(signature as usize).or_default().push(button);
        }
        let all = classes.into_iter().map(|(signature, buttons)| Class { signature, buttons });
        (all.len() <= MOST_CLASSES).then(|| Self { all: all.collect(), nrows })
    }

    /// A spectrum has mean 0, so its peak is positive unless every surplus is 0.
    pub(super) fn least_peak(&self) -> usize {
        usize::from(self.all.iter().any(Class::is_odd))
    }

    /// Random buttons of each class, as many as give it its surplus.
    pub(super) fn presses(&self, play: &Play, random: &mut SplitMix64) -> Vec<usize> {
        let pressed = |(class, &surplus): (&Class, &i16)| {
            let mut buttons = class.buttons.clone();
            random.shuffle(&mut buttons);
            buttons.truncate(buttons.len().saturating_add_signed(-isize::from(surplus)) / 2);
            buttons
        };
        self.all.iter().zip(&play.surpluses).flat_map(pressed).collect()
    }
}

/// Fills `rows` with the transform of some values, each at its index.
#[inline(always)]
pub(super) fn spectrum(terms: impl Iterator<Item = (usize, i16)>, rows: &mut [Row<i16>]) {
    rows.fill([0; LANES]);
    for (index, value) in terms {
        add(&mut rows[index / LANES], &SIGNS[index % LANES], value);
    }
    transform(rows);
}

#[inline(always)]
pub(super) fn add(row: &mut Row<i16>, other: &Row<i16>, factor: i16) {
    let mut sum = *row;
    for lane in 0..LANES {
        sum[lane] += factor * other[lane];
    }
    *row = sum;
}

/// The transform over the high bits of the index.
#[inline(always)]
pub(super) fn transform<T: Copy + Add<Output = T> + Sub<Output = T>>(rows: &mut [Row<T>]) {
    let mut half = 1;
    while half < rows.len() {
        for start in (0..rows.len()).step_by(2 * half) {
            for at in start..start + half {
                let (mut low, mut high) = (rows[at], rows[at + half]);
                for lane in 0..LANES {
                    (low[lane], high[lane]) = (low[lane] + high[lane], low[lane] - high[lane]);
                }
                (rows[at], rows[at + half]) = (low, high);
            }
        }
        half *= 2;
    }
}

/// About how many nanoseconds a transform takes.
pub(super) fn transform_work(nrows: usize) -> u64 {
    nrows as u64 * u64::from(nrows.ilog2() + 2) / 2
}

#[inline(always)]
pub(super) fn peak(rows: &[Row<i16>]) -> i16 {
    let mut peak = i16::MIN;
    for &entry in rows.as_flattened() {
        peak = peak.max(entry);
    }
    peak
}
