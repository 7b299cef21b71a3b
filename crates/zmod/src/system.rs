//! Equations, and the same once they are factored.
//!
//! The chase leaves a core, which is factored modulo each prime power. The Chinese remainder theorem
//! joins the results.

use std::sync::OnceLock;

use gf2::{Best, Error, Ledger, MemoryLimit, Monitor, Search, Stop};

use crate::chase::Chase;
use crate::dense::Factors;
use crate::lightest::{Part, Walk, weight};
use crate::modulus::{Modulus, decimal_product};
use crate::rows::{Rows, Term};

/// The vectors that one call holds at once, each of a byte for every slot of the chase.
const VECTORS_HELD: u128 = 6;

/// The left-hand sides of a system, as they are collected.
#[derive(Debug)]
pub struct Equations {
    modulus: Modulus,
    nunknowns: usize,
    nauxiliary: usize,
    rows: Rows,
    ledger: Ledger,
}

impl Equations {
    /// No equations yet. Collecting and factoring them stays within `limit`.
    ///
    /// # Panics
    /// Unless the modulus is from 2 to 128.
    pub fn new(modulus: u8, nunknowns: usize, limit: MemoryLimit) -> Self {
        let (modulus, ledger) = (Modulus::new(modulus), Ledger::new(limit));
        Self { modulus, nunknowns, nauxiliary: 0, rows: Rows::default(), ledger }
    }

    /// Adds an unknown that no solution shows, and returns its index. The equations have to
    /// determine it from the others, or solutions are counted more than once.
    pub fn auxiliary(&mut self) -> usize {
        self.nauxiliary += 1;
        self.nunknowns + self.nauxiliary - 1
    }

    /// Adds an equation: unknowns, counted from 0, with their coefficients.
    ///
    /// # Errors
    /// If it does not fit in memory. The equations are then of no further use.
    ///
    /// # Panics
    /// If there is no such unknown.
    pub fn push(&mut self, terms: impl IntoIterator<Item = (usize, u8)>) -> Result<(), Error> {
        let (modulus, count) = (self.modulus, self.nunknowns + self.nauxiliary);
        let terms = terms.into_iter().map(|(unknown, factor)| {
            assert!(unknown < count, "there is no unknown {unknown} among {count}");
            Term::new(unknown, modulus.reduce(factor.into()))
        });
        self.rows.push(terms.filter(|term| term.factor != 0), &mut self.ledger)
    }

    /// Factors the system once, for any number of right-hand sides.
    ///
    /// # Errors
    /// If that does not fit in memory.
    pub fn factor(self) -> Result<System, Error> {
        let Self { modulus, nunknowns, nauxiliary, rows, ledger: of_rows } = self;
        // Indices have 32 bits, so no limit allows more of them.
        let nindices = nunknowns as u128 + (nauxiliary + rows.len()) as u128;
        MemoryLimit::bytes(u32::MAX as usize).check(nindices)?;
        let mut ledger = of_rows.scope();
        let chase = Chase::new(modulus, &rows, nunknowns + nauxiliary, &mut ledger)?;
        drop((rows, of_rows));
        ledger.charge(VECTORS_HELD * chase.nslots() as u128)?;

        let (core, shape) = (chase.core(&mut ledger)?, [chase.ncore(), chase.nfree]);
        let powers = modulus.prime_powers();
        let orders = (shape[0] + shape[1]) * size_of::<usize>();
        ledger.charge((core.len() + orders) as u128 * powers.len() as u128)?;
        let factor = |(prime, power)| Factors::new(prime, power, core.clone(), shape);
        let cores = powers.into_iter().map(factor).collect();
        Ok(System {
            modulus,
            nunknowns,
            chase,
            cores,
            spare: ledger.left(),
            parts: OnceLock::new(),
        })
    }
}

/// What solving comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A value for each unknown.
    Found(Vec<u8>),
    /// A weight for each equation, under which the left-hand sides sum to 0 and the right do not.
    Witness(Vec<u8>),
}

/// A factored system.
#[derive(Debug)]
pub struct System {
    modulus: Modulus,
    nunknowns: usize,
    chase: Chase,
    cores: Vec<Factors>,
    /// What the factors leave of the memory limit.
    spare: MemoryLimit,
    parts: OnceLock<Vec<Part>>,
}

impl System {
    /// Any solution for these right-hand sides, or the proof that there is none.
    ///
    /// # Panics
    /// Unless there is one for each equation.
    pub fn solve(&self, sides: &[u8]) -> Solution {
        let (modulus, chase) = (self.modulus, &self.chase);
        assert_eq!(sides.len(), chase.nequations(), "one right-hand side for each equation");
        let slots = chase.slots(&[], |row| sides[row]);
        let wanted: Vec<_> = chase.residuals(&slots).iter().map(|&it| modulus.neg(it)).collect();
        let mut free = vec![0; chase.nfree];
        for core in &self.cores {
            match core.solve(&wanted) {
                Ok(share) => modulus.add_multiple(&mut free, self.idempotent(core), &share),
                Err(weights) => {
                    return Solution::Witness(chase.pull_back(&self.lift(core, weights)));
                }
            }
        }
        Solution::Found(chase.unknowns(&chase.slots(&free, |row| sides[row]), self.nunknowns))
    }

    /// The number that is 1 modulo this core's prime power, and 0 modulo the others.
    fn idempotent(&self, core: &Factors) -> u8 {
        let others = self.modulus.value / core.modulus.value;
        others * core.modulus.inverse(others).expect("powers of different primes are coprime")
    }

    fn lift(&self, core: &Factors, mut vector: Vec<u8>) -> Vec<u8> {
        let idempotent = self.idempotent(core);
        vector.iter_mut().for_each(|entry| *entry = self.modulus.mul(*entry, idempotent));
        vector
    }

    /// Generators of the null space, each with its order. Every null vector is one sum of their
    /// multiples below those orders.
    pub fn null_space(&self) -> impl Iterator<Item = (Vec<u8>, u8)> {
        self.cores.iter().flat_map(move |core| {
            core.kernel().map(move |(col, order)| {
                let slots = self.chase.slots(&self.lift(core, core.generator(col)), |_| 0);
                (self.chase.unknowns(&slots, self.nunknowns), order)
            })
        })
    }

    /// How many solutions there are whenever there is one, in decimal.
    pub fn solution_count(&self) -> String {
        decimal_product(self.cores.iter().flat_map(Factors::kernel).map(|(_, order)| order))
    }

    /// One in how many right-hand sides has a solution, in decimal.
    pub fn solvable_one_in(&self) -> String {
        decimal_product(self.cores.iter().flat_map(Factors::cokernel))
    }

    /// From one solution to the one with the least sum of entries; of several, the first in
    /// lexicographic order.
    ///
    /// Of `search` this honours the time, the memory, cancelling and progress. A search that is
    /// stopped has a lower bound of at least `lower_bound`, which the caller has to have proven.
    ///
    /// # Panics
    /// Unless `solution` has a residue for each unknown.
    pub fn lightest(
        &self,
        solution: Vec<u8>,
        lower_bound: u64,
        search: &Search<'_>,
    ) -> Best<Vec<u8>> {
        let are_residues = solution.iter().all(|&entry| entry < self.modulus.value);
        assert!(are_residues && solution.len() == self.nunknowns, "a residue for each unknown");
        if solution.iter().all(|&entry| entry == 0) {
            return Best::canonical(solution, 0);
        }
        let monitor = Monitor::start(search);
        match self.parts(search.memory(), &monitor) {
            Ok(parts) => Walk::run(self.modulus, parts, solution, lower_bound, &monitor),
            Err(stop) => {
                let weight = weight(&solution);
                Best::bounded(solution, weight, lower_bound).stopped(stop, None)
            }
        }
    }

    /// About how many bytes [`lightest`](Self::lightest) adds up, which is the same on every
    /// machine. It is infinite if the search does not fit in memory.
    pub fn search_work(&self) -> f64 {
        let parts = self.parts(self.spare, &Monitor::start(&Search::new()));
        parts.map_or(f64::INFINITY, |parts| parts.iter().map(Part::work).sum())
    }

    fn parts(&self, limit: MemoryLimit, monitor: &Monitor<'_>) -> Result<&[Part], Stop> {
        if let Some(parts) = self.parts.get() {
            return Ok(parts);
        }
        let mut ledger = Ledger::new(limit.min(self.spare));
        let count = self.cores.iter().flat_map(Factors::kernel).count();
        let each = self.nunknowns + 2 * size_of::<Part>();
        ledger.charge(count as u128 * each as u128).map_err(|_| Stop::Memory)?;
        let polled = |generator| monitor.should_stop().map_or(Ok(generator), Err);
        let generators = self.null_space().map(polled).collect::<Result<_, _>>()?;
        let parts = Part::split(generators, &mut ledger).map_err(|_| Stop::Memory)?;
        Ok(self.parts.get_or_init(|| parts))
    }
}
