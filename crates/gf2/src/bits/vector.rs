//! An owned vector, 64 entries to a word.

use std::cmp::Ordering;
use std::ops::Range;

use super::slice::{BitSlice, Ones, check_index, check_range};
use crate::error::Error;
use crate::kernel::words::{self, words_for};
use crate::memory::MemoryLimit;

/// A vector over GF(2). `^` adds, and `&`, `|` and `!` work entry by entry.
///
/// Vectors compare in reading order: entry 0 is the most significant, and 0 comes before 1.
///
/// ```
/// use gf2::BitVec;
///
/// let mut lights: BitVec = "01101".parse()?;
/// lights ^= &BitVec::from_fn(5, |i| i < 3);
/// assert_eq!(lights.to_string(), "10001");
/// assert_eq!(lights.iter_ones().collect::<Vec<_>>(), [0, 4]);
/// # Ok::<(), gf2::ParseError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BitVec {
    words: Vec<u64>,
    len: usize,
}

impl BitVec {
    /// A vector with no entries.
    pub const fn new() -> Self {
        Self { words: Vec::new(), len: 0 }
    }

    /// The zero vector of this length.
    #[inline]
    pub fn zeros(len: usize) -> Self {
        Self::from_raw(vec![0; words_for(len)], len)
    }

    /// [`zeros`](Self::zeros) within a memory limit.
    pub fn try_zeros(len: usize, limit: MemoryLimit) -> Result<Self, Error> {
        Ok(Self::from_raw(limit.zeroed(words_for(len) as u128)?, len))
    }

    /// The vector of this length whose every entry is 1.
    pub fn ones(len: usize) -> Self {
        !Self::zeros(len)
    }

    /// The vector with a one at each of these positions, in any order. A repeated one counts once.
    ///
    /// ```
    /// assert_eq!(gf2::BitVec::from_indices(5, [3, 0, 3]).to_string(), "10010");
    /// ```
    ///
    /// # Panics
    /// If a position is out of range.
    #[track_caller]
    pub fn from_indices(len: usize, ones: impl IntoIterator<Item = usize>) -> Self {
        let mut vector = Self::zeros(len);
        for index in ones {
            vector.set(index, true);
        }
        vector
    }

    /// The vector whose entry `i` is `entry(i)`.
    pub fn from_fn(len: usize, entry: impl FnMut(usize) -> bool) -> Self {
        (0..len).map(entry).collect()
    }

    /// The vector of this length whose entry `i` is bit `i` of `value`, from the lowest.
    ///
    /// ```
    /// assert_eq!(gf2::BitVec::from_int(5, 0b00110).to_string(), "01100");
    /// assert!(gf2::BitVec::from_int(200, 1 << 100).iter_ones().eq([100]));
    /// ```
    ///
    /// # Panics
    /// If `value` needs more than `len` bits.
    #[track_caller]
    pub fn from_int(len: usize, value: u128) -> Self {
        assert!(len >= 128 || value >> len == 0, "{value} does not fit {len} bits");
        let mut words = vec![value as u64, (value >> 64) as u64];
        words.resize(words_for(len), 0);
        Self::from_raw(words, len)
    }

    /// The vector whose entry `i` is bit `i % 64` of word `i / 64`. Spare bits are dropped.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless there are `len.div_ceil(64)` words.
    #[inline]
    pub fn from_words(len: usize, mut words: Vec<u64>) -> Result<Self, Error> {
        Error::check_size("words", words_for(len), words.len())?;
        words::clear_padding(&mut words, len);
        Ok(Self { words, len })
    }

    /// Wraps words whose padding is zero already.
    #[inline]
    pub(crate) fn from_raw(words: Vec<u64>, len: usize) -> Self {
        debug_assert_eq!(words.len(), words_for(len));
        Self { words, len }
    }

    /// The whole vector, borrowed.
    #[inline]
    pub fn as_slice(&self) -> BitSlice<'_> {
        BitSlice::new(&self.words, self.len)
    }

    /// The entries, packed as [`from_words`](Self::from_words) takes them. Spare bits are zero.
    #[inline]
    pub fn as_words(&self) -> &[u64] {
        &self.words
    }

    /// [`as_words`](Self::as_words), owned.
    #[inline]
    pub fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// The caller keeps the padding zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// One entry.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    #[track_caller]
    pub fn get(&self, index: usize) -> bool {
        self.as_slice().get(index)
    }

    /// Sets one entry.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: bool) {
        check_index(index, self.len);
        words::set(&mut self.words, index, value);
    }

    /// Adds 1 to one entry.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    #[track_caller]
    pub fn flip(&mut self, index: usize) {
        check_index(index, self.len);
        words::flip(&mut self.words, index);
    }

    /// The weight: how many entries are 1.
    #[inline]
    pub fn count_ones(&self) -> usize {
        self.as_slice().count_ones()
    }

    /// Whether every entry is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.as_slice().is_zero()
    }

    /// The inner product: whether the two share an odd number of ones.
    ///
    /// # Panics
    /// If the lengths differ.
    #[track_caller]
    pub fn dot<'a>(&self, other: impl Into<BitSlice<'a>>) -> bool {
        self.as_slice().dot(other)
    }

    /// The Hamming distance: in how many entries the two differ.
    ///
    /// # Panics
    /// If the lengths differ.
    #[track_caller]
    pub fn distance<'a>(&self, other: impl Into<BitSlice<'a>>) -> usize {
        self.as_slice().distance(other)
    }

    /// Every entry, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone + '_ {
        self.as_slice().iter()
    }

    /// The positions of the ones, in order.
    #[inline]
    pub fn iter_ones(&self) -> Ones<'_> {
        self.as_slice().iter_ones()
    }

    /// A copy of the entries in `range`.
    ///
    /// # Panics
    /// If the range runs backwards or past the end.
    #[track_caller]
    pub fn subvector(&self, range: Range<usize>) -> Self {
        self.as_slice().subvector(range)
    }

    /// Adds the entries of `source` in `range` to those from `start` on.
    ///
    /// ```
    /// let (mut sum, source): (gf2::BitVec, gf2::BitVec) = ("11111".parse()?, "0101".parse()?);
    /// sum.add_range(2, &source, 1..4);
    /// assert_eq!(sum.to_string(), "11010");
    /// # Ok::<(), gf2::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the range runs backwards, or past the end of either vector.
    #[inline(always)]
    #[track_caller]
    pub fn add_range<'a>(
        &mut self,
        start: usize,
        source: impl Into<BitSlice<'a>>,
        range: Range<usize>,
    ) {
        let source = source.into();
        check_range(&range, source.len());
        check_range(&(start..start.saturating_add(range.len())), self.len);
        words::xor_bits(&mut self.words, start, source.as_words(), range.start, range.len());
    }

    /// Appends one entry.
    #[inline]
    pub fn push(&mut self, value: bool) {
        self.push_bits(u64::from(value), 1);
    }

    /// Appends the lowest `count` bits of a word whose other bits are zero.
    #[inline(always)]
    pub(crate) fn push_bits(&mut self, bits: u64, count: usize) {
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= bits << used;
                if used + count > 64 {
                    self.words.push(bits >> (64 - used));
                }
            }
            _ if count > 0 => self.words.push(bits),
            _ => {}
        }
        self.len += count;
    }

    /// Appends all of another vector.
    pub fn extend_from_slice<'a>(&mut self, other: impl Into<BitSlice<'a>>) {
        let (other, start) = (other.into(), self.len);
        self.resize(start + other.len());
        words::xor_bits(&mut self.words, start, other.as_words(), 0, other.len());
    }

    /// Cuts the vector short, or extends it with zeros.
    #[inline]
    pub fn resize(&mut self, len: usize) {
        self.words.resize(words_for(len), 0);
        words::clear_padding(&mut self.words, len);
        self.len = len;
    }

    /// Removes every entry, and keeps the allocation.
    #[inline]
    pub fn clear(&mut self) {
        self.resize(0);
    }
}

impl<'a> From<&'a BitVec> for BitSlice<'a> {
    #[inline]
    fn from(vector: &'a BitVec) -> Self {
        vector.as_slice()
    }
}

/// So that `a.solve(&b)` also compiles where `b` is a reference already.
impl<'a> From<&&'a BitVec> for BitSlice<'a> {
    #[inline]
    fn from(vector: &&'a BitVec) -> Self {
        vector.as_slice()
    }
}

impl From<BitSlice<'_>> for BitVec {
    fn from(slice: BitSlice<'_>) -> Self {
        slice.to_vec()
    }
}

impl Extend<bool> for BitVec {
    fn extend<I: IntoIterator<Item = bool>>(&mut self, entries: I) {
        let entries = entries.into_iter();
        self.words.reserve(words_for(entries.size_hint().0));
        let (word, count) = entries.fold((0, 0), |(word, count), entry| {
            let word = word | u64::from(entry) << count;
            if count < 63 {
                return (word, count + 1);
            }
            self.push_bits(word, 64);
            (0, 0)
        });
        self.push_bits(word, count);
    }
}

impl FromIterator<bool> for BitVec {
    fn from_iter<I: IntoIterator<Item = bool>>(entries: I) -> Self {
        let mut vector = Self::new();
        vector.extend(entries);
        vector
    }
}

impl Ord for BitVec {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_slice().cmp(&other.as_slice())
    }
}

impl PartialOrd for BitVec {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<BitSlice<'_>> for BitVec {
    fn eq(&self, other: &BitSlice<'_>) -> bool {
        self.as_slice() == *other
    }
}

impl PartialEq<BitVec> for BitSlice<'_> {
    fn eq(&self, other: &BitVec) -> bool {
        *self == other.as_slice()
    }
}
