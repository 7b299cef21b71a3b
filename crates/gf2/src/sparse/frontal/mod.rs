//! Multifrontal elimination: a sparse system as a tree of small dense ones.
//!
//! A *front* is a dense matrix of some equations over the unknowns that they have. The closed
//! unknowns, which no other equation has, come first, and the front is brought to echelon form.
//!
//! ```text
//!            closed   boundary
//!          ┌────────┬──────────┐
//!          │ ╲  U   │    V     │   stay, and give the closed unknowns from the boundary
//!          ├────────┼──────────┤
//!          │   0    │ ╲   W    │   pass on to the parent's front
//!          ├────────┴──────────┤
//!          │         0         │   check the right-hand side
//!          └───────────────────┘
//! ```
//!
//! A closed unknown without a pivot is free, so low rank costs nothing. A planar system of `n`
//! unknowns takes O(n^1.5) bit operations, and a thin one O(n). The scheme is that of multifrontal
//! QR: see Davis, "Algorithm 915, SuiteSparseQR" (2011).
//!
//! [`layout`] sizes the fronts, this file factors them, and [`solve`] substitutes through them.

pub(super) mod layout;
mod solve;

use std::ops::Range;

use super::cost;
use super::equations::Equations;
use super::lists::{Lists, NONE};
use crate::bits::{BitMatrix, BitVec};
use crate::dense::factor::Factorization;
use crate::error::Error;
use crate::kernel::backend::Backend;
use crate::kernel::gather::Columns;
use crate::kernel::words;
use crate::memory::{Ledger, MemoryLimit};
use crate::watch::Stage;
use layout::{Layout, front_bytes};

/// A system factored in fronts, each of which comes after its children.
#[derive(Clone, Debug)]
pub(super) struct Fronts {
    fronts: Vec<Front>,
    children: Lists,
    /// For each front, the rows of the matrix that enter there and the columns that it closes.
    /// [`NONE`] stands for those that stretching has added.
    rows: Lists,
    columns: Lists,
    nullity: usize,
}

/// Its rows are those that its children pass on, then its own.
#[derive(Clone, Debug)]
struct Front {
    factors: Factorization,
    /// The number of closed unknowns that have a pivot.
    settled: usize,
    /// Which of the parent's columns are this front's boundary.
    boundary: BitVec,
}

impl Front {
    /// The rows of the echelon form that go on to the parent.
    fn passed(&self) -> Range<usize> {
        self.settled..self.factors.rank()
    }
}

impl Fronts {
    pub(super) fn new(
        system: Equations,
        lists: &Lists,
        layout: &Layout,
        ledger: &mut Ledger,
    ) -> Result<Self, Error> {
        let mut assembly = Assembly::new(lists, layout, ledger)?;
        let (stage, mut nullity) = (Stage::begin("merging fronts", layout.cost as u64), 0);
        let mut fronts = ledger.with_capacity(layout.children.len())?;
        for (index, closed) in layout.closed.iter().enumerate() {
            let matrix = assembly.assemble(index, &mut fronts, ledger)?;
            let factors = matrix.try_into_factorization(ledger.left())?;
            stage.advance(cost::front(factors.nrows(), factors.ncols()) as u64);
            let settled = factors.pivots().partition_point(|&col| col < closed.len());
            nullity += closed.len() - settled;
            fronts.push(Front { factors, settled, boundary: BitVec::new() });
        }
        let named = |names: &[u32], index: u32| names.get(index as usize).copied().unwrap_or(NONE);
        Ok(Self {
            fronts,
            children: layout.children.map(|child| child, ledger)?,
            rows: layout.equations.map(|equation| named(system.rows, equation), ledger)?,
            columns: layout.closed.map(|unknown| named(system.columns, unknown), ledger)?,
            nullity,
        })
    }

    pub(super) fn nullity(&self) -> usize {
        self.nullity
    }
}

/// Fills in the fronts, one after the other.
///
/// Unknowns are labelled in the order in which they close, and every front has its columns in that
/// order. So a child's rows move into its parent a word at a time.
struct Assembly<'a> {
    lists: &'a Lists,
    layout: &'a Layout,
    labels: Vec<u32>,
    /// For each label, its column in the front in hand, or [`NONE`].
    places: Vec<u32>,
    /// The boundaries of the fronts that wait for their parent, end to end.
    waiting: Vec<u32>,
    /// The first label that is not closed yet.
    open: u32,
    boundary: Vec<u32>,
    memory: Ledger,
}

impl<'a> Assembly<'a> {
    fn new(lists: &'a Lists, layout: &'a Layout, ledger: &Ledger) -> Result<Self, Error> {
        let (unknowns, mut memory) = (layout.closed.items(), ledger.scope());
        let mut labels: Vec<u32> = memory.zeroed(unknowns.len())?;
        (0..).zip(unknowns).for_each(|(label, &unknown)| labels[unknown as usize] = label);
        let (places, waiting, boundary) =
            (memory.filled(NONE, unknowns.len())?, Vec::new(), Vec::new());
        Ok(Self { lists, layout, labels, places, waiting, open: 0, boundary, memory })
    }

    /// The matrix of a front. Its children learn where their boundaries lie in it.
    fn assemble(
        &mut self,
        index: usize,
        fronts: &mut [Front],
        ledger: &mut Ledger,
    ) -> Result<BitMatrix, Error> {
        let layout = self.layout;
        let children = layout.children.get(index).iter().map(|&child| child as usize);
        let closed = |front: usize| layout.closed.get(front).len();
        let inherited: usize =
            children.clone().map(|child| fronts[child].factors.ncols() - closed(child)).sum();
        let first_inherited = self.waiting.len() - inherited;
        let ncols = self.place_columns(index, first_inherited)?;
        let passed: usize = children.clone().map(|child| fronts[child].passed().len()).sum();
        let equations = layout.equations.get(index);
        let nrows = passed + equations.len();
        ledger.charge(front_bytes(nrows + children.len(), ncols))?;
        let mut matrix = BitMatrix::try_zeros(nrows, ncols, MemoryLimit::UNLIMITED)?;

        let (mut rows, mut labels) = (matrix.rows_mut(), &self.waiting[first_inherited..]);
        for child in children {
            let (front, closed) = (&mut fronts[child], closed(child));
            let own;
            (own, labels) = labels.split_at(front.factors.ncols() - closed);
            front.boundary = BitVec::zeros(ncols);
            own.iter().for_each(|&label| front.boundary.flip(self.places[label as usize] as usize));
            pass_on(front, closed, &mut rows);
        }
        for (&equation, row) in equations.iter().zip(rows) {
            for &unknown in self.lists.get(equation as usize) {
                words::flip(row, self.places[self.labels[unknown as usize] as usize] as usize);
            }
        }
        self.boundary.iter().for_each(|&label| self.places[label as usize] = NONE);
        self.waiting.truncate(first_inherited);
        self.memory.grow(&mut self.waiting, self.boundary.len())?;
        self.waiting.append(&mut self.boundary);
        Ok(matrix)
    }

    /// Finds a front's boundary, gives each of its unknowns a column, and returns their number.
    fn place_columns(&mut self, index: usize, first_inherited: usize) -> Result<usize, Error> {
        let closed = self.layout.closed.get(index).len() as u32;
        (0..closed).for_each(|place| self.places[(self.open + place) as usize] = place);
        self.open += closed;
        let equations = self.layout.equations.get(index).iter();
        let unknowns = equations.flat_map(|&equation| self.lists.get(equation as usize));
        let own = unknowns.map(|&unknown| &self.labels[unknown as usize]);
        self.waiting[first_inherited..].iter().chain(own).try_for_each(|&label| {
            if self.places[label as usize] != NONE {
                return Ok(());
            }
            self.places[label as usize] = 0;
            self.memory.push(&mut self.boundary, label)
        })?;
        self.boundary.sort_unstable();
        (closed..)
            .zip(&self.boundary)
            .for_each(|(place, &label)| self.places[label as usize] = place);
        Ok(closed as usize + self.boundary.len())
    }
}

/// Copies the rows that a front passes on into the next `rows` of its parent.
fn pass_on<'a>(front: &Front, closed: usize, rows: &mut impl Iterator<Item = &'a mut [u64]>) {
    let columns = Columns::new(front.boundary.as_words().iter().copied());
    let count = front.factors.ncols() - closed;
    let mut packed = vec![0; words::words_for(count)];
    Backend::current().vectorised(
        #[inline(always)]
        || {
            for (source, target) in front.passed().zip(rows) {
                // What lies before the pivot belongs to the lower factor.
                let (row, pivot) =
                    (front.factors.stored_row(source), front.factors.pivots()[source]);
                packed.fill(0);
                words::xor_bits(&mut packed, pivot - closed, row, pivot, closed + count - pivot);
                columns.scatter(&packed, target);
            }
        },
    );
}
