//! The answers that are matrices: the reduced form, the null space and the inverse.
//!
//! With its pivot columns first, the echelon form is `[U F]`. The reduced form is then `[I U⁻¹F]`
//! and the null space `[(U⁻¹F)ᵀ I]`, so only the free columns are ever substituted into.

use super::Factorization;
use super::panel::Panel;
use super::triangular::{solve_lower, solve_upper};
use crate::bits::BitMatrix;
use crate::dense::engine::{Engine, Halt, work};
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::gather::Columns;
use crate::kernel::pages;
use crate::kernel::view::ViewMut;
use crate::kernel::words::{self, low_bits, words_for};
use crate::memory::{MemoryLimit, allocated, matrix_bytes};
use crate::watch::Stage;

/// Up to so many free columns, substituting for each costs less than one triangular solve for all.
const FEW: usize = 4;

impl Factorization {
    pub(crate) fn into_rref(self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        if self.pivots.panels.len() <= 1 {
            // Rows are reduced within their panel, so a single one leaves only L to clear.
            let (used, mut factors) = (self.rank() * self.factors.stride(), self.factors);
            factors.words_mut()[used..].fill(0);
            Ok(factors)
        } else if self.nullity() <= FEW {
            Ok(self.rref_by_vectors())
        } else {
            self.rref_by_blocks(limit)
        }
    }

    /// A free column of the reduced form is its null vector, read at the pivots.
    fn rref_by_vectors(self) -> BitMatrix {
        let free: Vec<_> = self.free_columns().zip(self.null_vectors()).collect();
        let Self { mut factors, pivot_columns, .. } = self;
        factors.words_mut().fill(0);
        factors.rows_mut().zip(&pivot_columns).for_each(|(row, &pivot)| words::flip(row, pivot));
        for (column, x) in free {
            let (word, bit, x) = (column / 64, column % 64, x.as_words());
            for (row, &pivot) in factors.rows_mut().zip(&pivot_columns) {
                row[word] |= u64::from(words::get(x, pivot)) << bit;
            }
        }
        factors
    }

    fn rref_by_blocks(self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        let (rank, Self { mut factors, pivots, pivot_columns }) = (self.rank(), self);
        // The words past the last pivot are free as a whole, and are solved where they stand.
        let mixed = pivots.panels.last().map_or(0, |panel| panel.word + 1);
        let split = Split::new(&pivots.panels, factors.ncols().min(mixed * 64));
        let (mut rows, _) = factors.view_mut().split_at_row(rank);
        let free = split.reduce(rows.reborrow(), limit, None)?;
        Backend::current().vectorised(
            #[inline(always)]
            || {
                let sources = pivot_columns.into_iter().zip(free.view().iter());
                for (row, (pivot, free)) in rows.words(0..mixed).iter_mut().zip(sources) {
                    row.fill(0);
                    split.free.scatter(free, row);
                    words::flip(row, pivot);
                }
            },
        );
        let used = rank * factors.stride();
        factors.words_mut()[used..].fill(0);
        Ok(factors)
    }

    /// A matrix whose rows are a basis of the `x` with `A·x = 0`. Which basis is unspecified.
    pub fn null_space(&self) -> BitMatrix {
        allocated(self.try_null_space(MemoryLimit::UNLIMITED))
    }

    /// [`null_space`](Self::null_space) within a memory limit.
    pub fn try_null_space(&self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        Ok(self.null_space_until(limit, None)?.expect("nothing halts it"))
    }

    /// [`try_null_space`](Self::try_null_space), or `None` soon after `halt` says so.
    pub(crate) fn null_space_until(
        &self,
        limit: MemoryLimit,
        halt: Option<Halt<'_>>,
    ) -> Result<Option<BitMatrix>, Error> {
        let (rank, nullity, ncols) = (self.rank(), self.nullity(), self.ncols());
        if nullity <= FEW {
            let mut basis = BitMatrix::try_zeros(nullity, ncols, limit)?;
            basis
                .rows_mut()
                .zip(self.null_vectors())
                .for_each(|(row, x)| row.copy_from_slice(x.as_words()));
            return Ok(Some(basis));
        }
        // Of the echelon form, `U⁻¹F`, its transpose and the basis, each is made from the one before.
        let shapes = [(rank, ncols), (rank, nullity), (nullity, rank), (nullity, ncols)];
        let [echelon, free, transposed, basis] =
            shapes.map(|(rows, cols)| matrix_bytes(rows, cols));
        limit.check((echelon + free).max(transposed + free.max(basis)))?;
        let is_halted = || halt.is_some_and(|halt| halt());
        let split = Split::new(&self.pivots.panels, ncols);
        let at_pivots = {
            let used = rank * words_for(ncols);
            let mut rows = limit.with_capacity(used)?;
            rows.extend_from_slice(&self.factors.as_words()[..used]);
            let view = ViewMut::new(&mut rows, rank, words_for(ncols));
            let reduced = split.reduce(view, limit.beside(echelon), halt)?;
            drop(rows);
            if is_halted() {
                return Ok(None);
            }
            reduced.try_transpose(limit.beside(free))?
        };
        let mut basis = BitMatrix::try_zeros(nullity, ncols, limit.beside(transposed))?;
        let pivots = split.pivots_from(0);
        let sources = at_pivots.rows().zip(self.free_columns());
        for (index, (row, (at_pivots, column))) in basis.rows_mut().zip(sources).enumerate() {
            if index % 64 == 63 && is_halted() {
                return Ok(None);
            }
            pivots.scatter(at_pivots.as_words(), row);
            words::flip(row, column);
        }
        Ok(Some(basis))
    }

    /// The inverse of a matrix that is known to be square.
    pub(crate) fn try_inverse(&self, limit: MemoryLimit) -> Result<BitMatrix, Error> {
        let (size, rank, pivots) = (self.nrows(), self.rank(), &self.pivots);
        if rank < size {
            return Err(Error::Singular { rank });
        }
        let mut inverse = BitMatrix::try_zeros(size, size, limit)?;
        pages::prepare(inverse.words_mut());
        let left = limit.beside(matrix_bytes(size, size));
        left.check(size_of::<usize>() as u128 * size as u128)?;
        let mut order: Vec<usize> = (0..size).collect();
        for (row, other) in pivots.swapped_rows() {
            order.swap(row, other);
            inverse.set(row, order[row], true);
        }
        drop(order);
        let stage = Stage::begin("inverting", work(size, size, size));
        Engine::run(work(size, size, size), |engine| {
            let engine = engine.within(left).reporting(&stage);
            solve_lower(
                engine,
                self.factors.view(),
                &pivots.panels,
                &pivots.transforms,
                inverse.view_mut(),
            );
            solve_upper(engine, self.factors.view(), &pivots.panels, inverse.view_mut());
        });
        Ok(inverse)
    }
}

/// The columns, told apart into pivots and free ones.
struct Split<'a> {
    panels: &'a [Panel],
    ncols: usize,
    free: Columns,
}

impl<'a> Split<'a> {
    fn new(panels: &'a [Panel], ncols: usize) -> Self {
        Self { panels, ncols, free: Columns::new(free_masks(panels, ncols)) }
    }

    /// The pivot columns of rows that are cut to start at `word`.
    fn pivots_from(&self, word: usize) -> Columns {
        Columns::new(pivot_masks(self.panels, self.ncols).skip(word))
    }

    /// Returns `U⁻¹F` for the pivot rows of the factors, and overwrites those. Any words past the
    /// columns that were told apart are multiplied by `U⁻¹` in place.
    fn reduce(
        &self,
        rows: ViewMut<'_>,
        limit: MemoryLimit,
        halt: Option<Halt<'_>>,
    ) -> Result<BitMatrix, Error> {
        let (rank, nullity) = (rows.nrows(), self.ncols - rows.nrows());
        let mut free = BitMatrix::try_zeros(rank, nullity, limit)?;
        let room = limit.beside(matrix_bytes(rank, nullity));
        let (mut rows, rest) = rows.split_at_word(words_for(self.ncols));
        let work = work(rank, rank / 2, nullity + rest.width() * 64);
        let stage = Stage::begin("substituting back", work);
        self.separate(rows.reborrow(), free.view_mut());
        Engine::run(work, |engine| {
            let engine = engine.within(room).reporting(&stage).until(halt);
            solve_upper(engine, rows.view(), self.panels, free.view_mut());
            solve_upper(engine, rows.view(), self.panels, rest);
        });
        Ok(free)
    }

    /// Copies `F` out of the rows, and closes up `U` in their first columns.
    fn separate(&self, mut rows: ViewMut<'_>, mut free: ViewMut<'_>) {
        // The leading words in which every column is a pivot hold nothing that has to move.
        let is_whole = |(index, panel): &(usize, &Panel)| panel.word == *index && panel.mask == !0;
        let settled = self.panels.iter().enumerate().take_while(is_whole).count();
        let pivots = self.pivots_from(settled);
        let mut upper = vec![0; words_for(rows.nrows()) - settled];
        Backend::current().vectorised(
            #[inline(always)]
            || {
                for panel in self.panels {
                    for index in panel.rows() {
                        let row = rows.row(index);
                        if panel.word > settled {
                            row[settled..panel.word].fill(0);
                        }
                        self.free.gather(row, free.row(index));
                        pivots.gather(&row[settled..], &mut upper);
                        for (word, gathered) in row[settled..].iter_mut().zip(&mut upper) {
                            *word = std::mem::take(gathered);
                        }
                    }
                }
            },
        );
    }
}

/// The pivot columns in each word of a row.
pub(super) fn pivot_masks(panels: &[Panel], ncols: usize) -> impl Iterator<Item = u64> {
    let mut panels = panels.iter().peekable();
    (0..words_for(ncols))
        .map(move |word| panels.next_if(|panel| panel.word == word).map_or(0, |panel| panel.mask))
}

/// The other columns in each word of a row.
pub(super) fn free_masks(panels: &[Panel], ncols: usize) -> impl Iterator<Item = u64> {
    pivot_masks(panels, ncols)
        .enumerate()
        .map(move |(word, mask)| !mask & low_bits(ncols - word * 64))
}
