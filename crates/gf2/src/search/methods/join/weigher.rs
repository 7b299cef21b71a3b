//! The exact lead of any one vector of a block, by the Method of Four Russians.

use super::block::Block;
use crate::kernel::words::{self, ones_of};
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::methods::walsh::terms::Term;
use crate::search::runtime::{Meter, Run, WORD, Work, filled};

/// The words that are summed and counted together: one register of AVX2.
const CHUNK: usize = 4;
type Chunk = [u64; CHUNK];

/// A vector has a bit for each binary digit of each term's amplitude, which is set where the term is
/// negative. The bits of one word stand for the same digit.
pub(super) struct Weigher {
    /// For each byte of the coefficients and each of its values, what that adds to the vector.
    tables: Vec<Chunk>,
    bytes: usize,
    /// The digit of each word.
    digits: Vec<Chunk>,
    reach: i64,
    _room: Ledger,
}

impl Weigher {
    pub(super) fn new(block: &Block, run: &Run, meter: &mut Meter) -> Result<Self, Stop> {
        let size = |term: &Term| term.amplitude.unsigned_abs();
        let (mut signs, mut digits, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for digit in ones_of(block.terms.iter().fold(0, |any, term| any | size(term))) {
            let terms =
                Vec::from_iter(block.terms.iter().filter(|term| size(term) >> digit & 1 == 1));
            for terms in terms.chunks(64) {
                let word = |bit: &dyn Fn(&Term) -> bool| {
                    terms.iter().rev().fold(0, |word, term| word << 1 | u64::from(bit(term)))
                };
                signs.push(word(&|term| term.amplitude < 0));
                digits.push(digit as u64);
                let generators =
                    (0..block.rank()).map(|bit| word(&|term| term.pattern >> bit & 1 == 1));
                columns.push(Vec::from_iter(generators));
                meter.spend(64.0 * block.rank() as Work)?;
            }
        }
        let (bytes, width) = (block.rank().div_ceil(8).max(1), signs.len().div_ceil(CHUNK));
        let room = run.reserve((bytes * 256 * width * size_of::<Chunk>()) as u128)?;
        let mut tables = filled([0; CHUNK], bytes * 256 * width)?;
        let entries = tables.as_flattened_mut();
        let at = |entry: usize, word: usize| entry * width * CHUNK + word;
        signs.iter().enumerate().for_each(|(word, &signs)| entries[word] = signs);
        for entry in (0..bytes * 256).filter(|entry| entry % 256 > 0) {
            let bit = entry / 256 * 8 + entry.trailing_zeros() as usize;
            for (word, generators) in columns.iter().enumerate() {
                let generator = generators.get(bit).copied().unwrap_or(0);
                entries[at(entry, word)] = entries[at(entry & (entry - 1), word)] ^ generator;
            }
            meter.spend(columns.len() as Work)?;
        }
        let digits = digits.chunks(CHUNK).map(words::padded).collect();
        Ok(Self { tables, bytes, digits, reach: block.reach, _room: room })
    }

    /// The work of weighing one vector of a block.
    pub(super) fn work(block: &Block) -> Work {
        5.0 + WORD * (block.terms.len() / 64 * (2 + block.rank() / 16)) as Work
    }

    #[inline(always)]
    pub(super) fn lead(&self, coefficients: u64) -> i64 {
        let width = self.digits.len();
        let starts: [usize; 8] = std::array::from_fn(|byte| {
            (256 * byte + (coefficients >> (8 * byte) & 255) as usize) * width
        });
        let mut negative = [0; CHUNK];
        for (chunk, digits) in self.digits.iter().enumerate() {
            let add = |sum, start: &usize| words::sum(sum, self.tables[start + chunk]);
            let vector = starts[..self.bytes].iter().fold([0; CHUNK], add);
            for word in 0..CHUNK {
                negative[word] += u64::from(vector[word].count_ones()) << digits[word];
            }
        }
        self.reach - 2 * negative.iter().sum::<u64>() as i64
    }
}
