//! Cutting the columns of an error model into parts, which leaves far fewer columns.
//!
//! A column is an *atom* unless it is the disjoint sum of two others. Checks that share an atom form a
//! *sector*, such as the X or the Z checks of a circuit. Short atoms come first, and a few *strays* do not
//! join the large sectors that those have made. Each column is cut into a part for each sector, and
//! sectors in which no atom flips an observable are dropped.
//!
//! Whatever the sectors are, the parts of a word add up to a word in each, and one of those flips an
//! observable and is no heavier. So the distance of the parts is a lower bound. If every part is a
//! column of the model too, it is the distance. Hashes only choose the sectors and find equal parts.

use std::collections::HashMap;

use crate::bits::{BitMatrix, BitVec};
use crate::coset::matrix::Matrix;
use crate::error::Error;
use crate::kernel::words::mix;
use crate::memory::{Ledger, MemoryLimit, matrix_bytes};
use crate::search::problem::{self, Forest};
use crate::sparse::lists::{Lists, NONE};
use crate::sparse::matrix::SparseMatrix;
use crate::sparse::tanner::Tanner;

/// What each column takes in the hash tables and the lists of hashes.
const COLUMN_BYTES: u128 = 96;
/// A column is tried against so many others at most, and is then taken for an atom.
const MOST_TRIED: usize = 1 << 10;
/// Atoms of one length are strays if each sector that they would join has so many checks for each of them.
const CHECKS_PER_STRAY: usize = 32;

/// The distinct parts, as the columns of a model.
pub(super) struct Parts {
    pub(super) checks: SparseMatrix,
    pub(super) observables: BitMatrix,
    /// For each part, the first column that equals it, or [`NONE`].
    pub(super) origins: Vec<u32>,
}

/// A model by columns.
struct Columns {
    checks: Lists,
    nchecks: usize,
    /// A row for each column.
    flips: BitMatrix,
    /// The first column with each [`hash`] of its checks.
    index: HashMap<u64, u32>,
}

fn hash(checks: &[u32]) -> u64 {
    problem::hash(checks.iter().copied())
}

impl Parts {
    pub(super) fn of(
        checks: &Matrix,
        observables: &BitMatrix,
        limit: MemoryLimit,
    ) -> Result<Self, Error> {
        let (ledger, ncols) = (&mut Ledger::new(limit), checks.ncols());
        ledger
            .charge(COLUMN_BYTES * ncols as u128 + 3 * matrix_bytes(ncols, observables.nrows()))?;
        let graph = Tanner::new(ncols, checks.ones(), ledger)?;
        let mut index = HashMap::with_capacity(ncols);
        for (col, column) in (0..).zip(graph.columns.iter()) {
            index.entry(hash(column)).or_insert(col);
        }
        let (nchecks, flips) = (graph.nchecks(), observables.try_transpose(limit)?);
        let columns = Columns { checks: graph.columns, nchecks, flips, index };
        columns.cut(&columns.sectors(ledger)?, ledger)
    }
}

impl Columns {
    /// The sector of each check, or [`NONE`] where that is dropped.
    fn sectors(&self, ledger: &mut Ledger) -> Result<Vec<u32>, Error> {
        let Self { checks, nchecks, flips, index } = self;
        let first_check = |col| checks.get(col).first().copied().unwrap_or(*nchecks as u32);
        let len_of = |col| checks.get(col).len();
        let longest = (0..checks.len()).map(len_of).max().unwrap_or(0);
        let by_len = Lists::grouped(longest + 1, checks.len(), |col| len_of(col) as u32, ledger)?;
        let by_first = Lists::grouped(nchecks + 1, checks.len(), first_check, ledger)?;
        let sketch = |column: &[u32]| column.iter().fold(0_u64, |bits, at| bits | 1 << (at % 64));
        let marks = Vec::from_iter(checks.iter().map(|column| (sketch(column), hash(column))));
        let is_atom = |&col: &usize| {
            let ((bits, sum), len) = (marks[col], len_of(col));
            let others = by_first.get(first_check(col) as usize).iter().take(MOST_TRIED);
            !others.map(|&other| other as usize).any(|other| {
                let is_rest = |&rest: &u32| len_of(other) + len_of(rest as usize) == len;
                marks[other].0 & !bits == 0
                    && len_of(other) < len
                    && index.get(&(sum ^ marks[other].1)).is_some_and(is_rest)
            })
        };
        let (mut forest, mut observed) = (Forest::new(*nchecks), Vec::new());
        ledger.charge(2 * size_of::<usize>() as u128 * *nchecks as u128)?;
        for alike in by_len.iter().skip(1).filter(|alike| !alike.is_empty()) {
            let roots = Vec::from_iter((0..*nchecks).map(|check| forest.root(check)));
            let mut sizes = vec![0; *nchecks];
            roots.iter().for_each(|&root| sizes[root] += 1);
            let met = |col| checks.get(col).iter().map(|&check| roots[check as usize]);
            let first = |col| roots[first_check(col) as usize];
            let mut atoms = Vec::from_iter(alike.iter().map(|&col| col as usize).filter(is_atom));
            observed.extend(
                atoms.iter().filter(|&&col| !flips.row(col).is_zero()).map(|&col| first(col)),
            );
            atoms.retain(|&col| met(col).any(|root| root != first(col)));
            for &col in &atoms {
                if met(col).any(|root| sizes[root] < CHECKS_PER_STRAY * atoms.len()) {
                    met(col).for_each(|root| forest.join(first(col), root));
                }
            }
        }
        let mut sectors = ledger.filled(NONE, *nchecks)?;
        for root in observed.into_iter().map(|check| forest.root(check)) {
            sectors[root] = root as u32;
        }
        ledger.collect((0..*nchecks).map(|check| sectors[forest.root(check)]))
    }

    fn cut(&self, sectors: &[u32], ledger: &mut Ledger) -> Result<Parts, Error> {
        let (mut parts, mut flips) = (Lists::new(), BitMatrix::zeros(0, self.flips.ncols()));
        let (mut origins, mut known) = (Vec::new(), HashMap::new());
        let mut add = |part: &[u32], own: &BitVec, origin: u32| {
            if part.is_empty() && own.is_zero() {
                return Ok(());
            }
            let key = own.as_words().iter().fold(hash(part), |key, &word| mix(key ^ word));
            let at = *known.entry(key).or_insert(parts.len());
            if at < parts.len() && parts.get(at) == part && flips.row(at) == own.as_slice() {
                origins[at] = origin.min(origins[at]);
                return Ok(());
            }
            ledger.push(&mut origins, origin)?;
            parts.push_list(part.iter().copied(), ledger)?;
            flips.push_row(own)
        };
        let (mut kept, mut left) = (Vec::new(), BitVec::new());
        for (col, column) in self.checks.iter().enumerate() {
            kept.clear();
            kept.extend(column.iter().filter(|&&check| sectors[check as usize] != NONE));
            kept.sort_by_key(|&check: &u32| sectors[check as usize]);
            left.clear();
            left.extend_from_slice(self.flips.row(col));
            // Each part flips what a column of the same checks does, and the last flips what is left.
            let mut pieces = kept.chunk_by(|&a, &b| sectors[a as usize] == sectors[b as usize]);
            let last = pieces.next_back().unwrap_or_default();
            for part in pieces {
                let twin = self.index.get(&hash(part)).map_or(col, |&twin| twin as usize);
                left ^= self.flips.row(twin);
                add(part, &self.flips.row(twin).to_vec(), NONE)?;
            }
            add(last, &left, if last.len() == column.len() { col as u32 } else { NONE })?;
        }
        let rows = parts.transpose(self.nchecks, ledger)?;
        let rows = rows.iter().filter(|row| !row.is_empty());
        let rows = rows.map(|row| row.iter().map(|&part| part as usize));
        let checks = SparseMatrix::try_from_rows(parts.len(), rows, ledger.left())?;
        Ok(Parts { checks, observables: flips.try_transpose(ledger.left())?, origins })
    }
}
